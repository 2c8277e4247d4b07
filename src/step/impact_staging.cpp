#include "step/impact_staging.h"

#include "model/contacts.h"
#include "step/impact_linkage.h"

#include <initializer_list>

namespace manybox {

void ImpactStaging::beginRound(const World& world, Span<const SurveyedImpact> impacts) {
    claims.beginRound(world.bodies.size());
    volleys_.beginRound(world, impacts);
    staged_.clear();
    joints_.clear();
    bodies_.clear();
    motions_.clear();
    links_.clear();
}

bool ImpactStaging::offer(StepContext& step, const SurveyedImpact& impact, EarlyCollisions* early) {
    const World& world = step.world;
    const Pair& pair = world.pairs[impact.contact];
    if (!impact.isPending(world)) return false;
    const uint32_t target = volleys_.takeTarget(impact, pair);
    if (!mustWait(world, impact, target)) {
        stage(step, impact, target, early);
        return false;
    }
    // Its other body may yet be struck at this time, so that body's later impacts must wait too.
    for (const uint32_t body : {pair.probeBody, pair.frameBody})
        if (world.bodies[body].isDynamic()) claims.claimToWait(body);
    return true;
}

bool ImpactStaging::mustWait(const World& world, const SurveyedImpact& impact, uint32_t target) const {
    const Pair& pair = world.pairs[impact.contact];
    if (target != nullIndex)
        return claims.moves(target) || claims.isClaimed(pair.probeBody == target ? pair.frameBody : pair.probeBody);
    return !isFree(pair) ||
           (impact.mayShareBounce && Linkage(world, claims, world.contacts[impact.contact]).isBlocked());
}

void ImpactStaging::stage(StepContext& step, const SurveyedImpact& impact, uint32_t target, EarlyCollisions* early) {
    World& world = step.world;
    const Pair& pair = world.pairs[impact.contact];
    ImpactSetup setup(step, claims, rewinder);
    if (target != nullIndex) claims.claimToWait(target);
    if (setup.assemble(impact, target, early)) {
        keep(setup.scene(), setup.bodies());
        const auto rebounds = [&](uint32_t body) { return world.bodies[body].bullet && body != target; };
        if (rebounds(pair.probeBody)) holdTargets(world, pair.probeBody, pair.frameBody, impact.time);
        if (rebounds(pair.frameBody)) holdTargets(world, pair.frameBody, pair.probeBody, impact.time);
    }
    rewinder.unwind(world);
}

void ImpactStaging::keep(const ImpactScene& scene, Span<const uint32_t> bodies) {
    staged_.push({scene.time, scene.target, bodies_.size(), bodies.count, links_.size(), scene.links.count,
                  joints_.size(), scene.joints.count});
    for (uint32_t i = 0; i < bodies.count; ++i) {
        bodies_.push(bodies[i]);
        motions_.push(scene.bodies[i]);
        if (scene.bodies[i].isDynamic() && i != scene.target) claims.claimToMove(bodies[i]);
    }
    for (const ImpactScene::Link& link : scene.links) links_.push(link);
    for (const uint32_t joint : scene.joints) joints_.push(joint);
    impulses_.reset(links_.size());
}

/// An impact erases the earlier part of a body's sweep. So what a bullet may strike on its rebound must keep its sweep,
/// and wait with its own later impacts, until the next round has searched the bullet's new path. The masks
/// count even under a custom filter, whose presence must change no result: they let a spray of pellets share a round.
void ImpactStaging::holdTargets(const World& world, uint32_t bullet, uint32_t struck, float time) {
    const Body& body = world.bodies[bullet];
    if (!body.isDynamic()) return;
    const float speed = body.linearVelocity.Length() + 2.0f * world.bodies[struck].linearVelocity.Length();
    const float range = b2Min(speed * (1.0f - time) * world.state.lastTimeStep, world.state.maxTranslation);
    for (uint32_t index = body.firstProxy; index != nullIndex; index = world.proxies[index].next) {
        const Proxy& proxy = world.proxies[index];
        b2AABB box;
        QuadBox::around(world.convexes[proxy.convex], body.transform).widened(range).storeIn(box);
        world.movingTree.query(box, [&](uint32_t found) {
            const Proxy& target = world.proxies[found];
            if (target.bodyType == b2_dynamicBody && !claims.isClaimed(target.body) &&
                b2TestOverlap(target.aabb, box) &&
                filtersAllowContact(recordOf(proxy.fixture).filter, recordOf(target.fixture).filter))
                claims.claimToWait(target.body);
            return true;
        });
    }
}

ImpactScene ImpactStaging::sceneOf(uint32_t index) {
    const Staged& staged = staged_[index];
    return {staged.time,
            staged.target,
            {&motions_[staged.firstBody], staged.bodyCount},
            {&links_[staged.firstLink], staged.linkCount},
            {joints_.begin() + staged.firstJoint, staged.jointCount},
            {&impulses_[staged.firstLink], staged.linkCount}};
}

} // namespace manybox
