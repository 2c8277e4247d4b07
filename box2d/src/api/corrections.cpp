// b2World: the corrections, and the caps on a step's motion.
#include "api/guard.h"
#include "api/read_lock.h"
#include "model/proxies.h"

#include <box2d/b2_world.h>

using namespace manybox;

namespace {

/// A manifold that is kept from before would hold a body at a seam for as long as it stood still.
void forgetManifolds(World& world) {
    for (uint32_t contact = world.state.newestContact; contact != nullIndex; contact = world.contacts[contact].older)
        world.pairs.edit(contact).slack = -1.0f;
}

void sweepBoundsOfSensors(World& world) {
    for (uint32_t index = world.state.newestBody; index != nullIndex; index = world.bodies[index].older) {
        for (uint32_t at = world.bodies[index].newestFixture; at != nullIndex; at = world.fixtures[at].older)
            if (world.fixtures[at].sensor) useSweptBounds(world, world.fixtures[at]);
    }
}

} // namespace

void b2World::SetCorrections(uint32 corrections) {
    const UnlockedGuard<&b2World::SetCorrections> call(m_world);
    if (!call) return;
    if ((corrections & ~uint32_t(b2_allCorrections)) != 0) {
        reportError(b2Status::invalidArgument, call, "corrections is 0x%x, and must combine b2Correction flags",
                    unsigned(corrections));
        return;
    }
    call.apply(corrections, [&](World& world) {
        const uint32_t switched = world.state.corrections ^ corrections;
        world.state.corrections = corrections;
        if ((switched & b2_seamlessGround) != 0) forgetManifolds(world);
        if ((switched & corrections & b2_continuousSensors) != 0) sweepBoundsOfSensors(world);
    });
}

void b2World::SetMaxTranslation(float distance) {
    const UnlockedGuard<&b2World::SetMaxTranslation> call(m_world);
    if (!call || !checkRange(call, "distance", distance, minTranslationCap, maxTranslationCap)) return;
    call.apply(distance, [&](World& world) { world.state.maxTranslation = distance; });
}

void b2World::SetMaxRotation(float angle) {
    const UnlockedGuard<&b2World::SetMaxRotation> call(m_world);
    if (!call || !checkRange(call, "angle", angle, minRotationCap, maxRotationCap)) return;
    call.apply(angle, [&](World& world) { world.state.maxRotation = angle; });
}

uint32 b2World::GetCorrections() const { return readLock(m_world)->state.corrections; }
float b2World::GetMaxTranslation() const { return readLock(m_world)->state.maxTranslation; }
float b2World::GetMaxRotation() const { return readLock(m_world)->state.maxRotation; }
