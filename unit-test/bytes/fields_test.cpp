// A tripwire. If this fails, or does not compile, a record has gained or lost a member. Decide whether that is stored
// or derived, see to it in snapshot/world_fields.h or the readers, and then bring this file up to date.
#include "model/world.h"

#include <doctest/doctest.h>

namespace manybox {
namespace {

/// Unlike a size, a structured binding also notices a member that fits into padding.
[[maybe_unused]] void nameEveryMember(const World& world) {
    [[maybe_unused]] const auto& [gravity, allowSleep, warmStarting, continuous, subStepping, autoClearForces,
                                  blockSolve, bodiesFellAsleep, boundsChanged, hasSensors, progress, forcesApplied,
                                  corrections, maxTranslation, maxRotation, lastTimeStep, lastVelocityIterations,
                                  stepCount, nextSerial, steppedSerial, newestBody, newestJoint, newestContact,
                                  bodyCost, contactCost, jointCost, taskCostThreshold] = world.state;
    {
        [[maybe_unused]] const auto& [transform, center, angle, type, awake, enabled, bullet, linearVelocity,
                                      angularVelocity, solverSlot, inverseMass, inverseInertia, localCenter] =
            static_cast<const Motion&>(world.bodies[0]);
    }
    {
        [[maybe_unused]] const auto& [owner, id, body, filter, sensor, thick, shapeType, farewellSaid, friction,
                                      restitution, restitutionThreshold, density, newer, older, proxies, userData] =
            world.fixtures[0];
    }
    {
        [[maybe_unused]] const auto& [handle, bodies, type, colour, linked, collideConnected, islandPosition, state,
                                      newer, older, gears, farewellSaid, edgeA, edgeB, owner, id, userData] =
            world.joints[0];
    }
    {
        [[maybe_unused]] const auto& [manifold, friction, restitution, restitutionThreshold, tangentSpeed, radiusA,
                                      radiusB, bodyA, bodyB, owner, index, islandPosition, newer, older, edgeA, edgeB] =
            world.contacts[0];
        [[maybe_unused]] const auto& [probeBody, frameBody, probeCentroid, seenCentroid, seenRotation, probeExtent,
                                      slack, separation, proxyA, proxyB, manifoldChecksum, impactStep, impactCount,
                                      colour, flags] = world.pairs[0];
    }
    [[maybe_unused]] const auto& [bodies, contacts, joints, awakeBodyCount, cutCount, splitStep, mayHideSleepers] =
        world.islands[0];
    [[maybe_unused]] const auto& [bodyId, pivot, mass, momentX, momentY, inertia, peakMass, peakInertia] =
        world.massSums[0];
}

// These two have members in a base too, which rules a binding out. Both fill their cache lines but for two bytes.
static_assert(sizeof(Body) == 3 * cacheLineBytes && sizeof(Proxy) == cacheLineBytes);

TEST_CASE("every store of a world has been considered for its file") {
    World world;
    int count = 0;
    for (const Store* store = world.journal.first; store != nullptr; store = store->next()) ++count;
    CHECK(count == 59);
}

} // namespace
} // namespace manybox
