#include "step/early_collisions.h"

#include "step/contact_update.h"
#include "step/rewinder.h"

namespace manybox {

void EarlyCollisions::find(World& world, const SurveyedImpact& impact) {
    count_ = 0;
    Rewinder rewinder;
    rewinder.rewind(world, impact.loneBody, impact.time);
    if (collide(world, impact.contact, impact.time)) {
        const bool isA = world.pairs[impact.contact].bodyA() == impact.loneBody;
        for (const uint32_t contact : isA ? impact.ofBodyA : impact.ofBodyB)
            if (contact != impact.contact) collide(world, contact, impact.time);
    }
    rewinder.unwind(world);
}

/// Returns false if the shapes are known not to touch.
bool EarlyCollisions::collide(const World& world, uint32_t contact, float time) {
    const Pair& pair = world.pairs[contact];
    // The manifold of an outline's piece depends on its neighbours', which the impact may renew first.
    if (pair.has(Pair::sensor) || pair.has(Pair::outlined)) return true;
    ProbePose pose;
    if (measureDrift(pair, world.bodies[pair.probeBody], world.bodies[pair.frameBody], pose) <= pair.slack)
        return pair.has(Pair::touching);
    Found& found = found_[count_++];
    found.contact = contact;
    found.oldChecksum = checksumOf(world.contacts[contact].manifold);
    findCollision(world, contact, time, found.collision);
    return found.collision.manifold.pointCount > 0;
}

Collision* EarlyCollisions::of(const World& world, uint32_t contact) {
    if (world.changedByGame.get()) return nullptr;
    for (Found& found : Span<Found>{found_, count_}) {
        if (found.contact == contact && found.oldChecksum == checksumOf(world.contacts[contact].manifold))
            return &found.collision;
    }
    return nullptr;
}

} // namespace manybox
