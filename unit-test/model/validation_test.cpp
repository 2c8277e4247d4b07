// Validate must find faults that are planted for it.
#include "model/contacts.h"
#include "support/captured_errors.h"
#include "support/yard.h"

#include <doctest/doctest.h>

namespace manybox {
namespace {

TEST_CASE("Validate reports a broken invariant, and says where it is") {
    const struct {
        const char* report;
        void (*plant)(World&);
    } faults[] = {
        {"bodies: their list", [](World& world) { world.bodies.edit(1).older = 2; }},
        {"bodies[1]: its proxies", [](World& world) { world.bodies.edit(1).firstProxy = 2; }},
        {"bodies[1]: a proxy's tree", [](World& world) { world.proxies.edit(1).fat.upperBound.x += 1.0f; }},
        {"bodies[1]: its list of contacts", [](World& world) { world.bodies[1].contacts->other = nullptr; }},
        {"bodies[1]: its awake flag", [](World& world) { world.awakeBodies.remove(1); }},
        {"bodies[1]: its colours", [](World& world) { world.bodies.edit(1).contactColours = 0; }},
        {"bodies[1]: its island", [](World& world) { world.islandPositions.edit(1) = 7; }},
        {"convexes[0]", [](World& world) { world.convexes.acquire(world.convexes[0]); }},
        {"contacts[0]: its key", [](World& world) { world.pairKeys.erase(pairKey(0, world.pairs[0].proxyB)); }},
        {"contacts[0]: it sleeps", [](World& world) { world.awakeContacts.remove(0); }},
        {"contacts[0]: it must be linked", [](World& world) { world.pairs.edit(0).set(Pair::enabled, false); }},
        {"contacts[0]: its colour is for", [](World& world) { world.pairs.edit(0).colour = freeSpillColour; }},
        {"joints[0]: its colour is for", [](World& world) { world.joints.edit(0).colour = 0; }},
        {"pairKeys", [](World& world) { world.pairKeys.insert(pairKey(1, 3)); }},
        {"joints: an edge", [](World& world) { world.bodies.edit(0).joints = nullptr; }},
        {"joints[0]: it must be linked", [](World& world) { world.joints.edit(0).linked = false; }},
        {"islands[0]: its awake bodies", [](World& world) { ++world.islands.edit(0).awakeBodyCount; }},
        {"refilterContacts[99]", [](World& world) { world.refilterContacts.add(99); }},
        {"movedProxies[99]", [](World& world) { world.movedProxies.add(99); }},
    };
    for (const auto& fault : faults) {
        const CapturedErrors errors;
        Yard yard;
        yard.run(2);
        REQUIRE(yard.world.Validate() == b2Status::ok);
        fault.plant(*recordOf(yard.ground).world);
        const std::string expected = fault.report;
        CAPTURE(expected);
        REQUIRE(yard.world.Validate() == b2Status::corrupt);
        CHECK(errors[0].message.substr(0, expected.size()) == expected);
    }
}

TEST_CASE("Validate finds an island that has come apart without counting a cut") {
    const CapturedErrors errors;
    Yard yard;
    b2WeldJointDef weld;
    weld.Initialize(yard.crates[0], yard.crates[1], b2Vec2_zero);
    yard.world.DestroyJoint(yard.world.CreateJoint(&weld));
    REQUIRE(yard.world.Validate() == b2Status::ok);
    const Body& crate = recordOf(yard.crates[0]);
    crate.world->islands.edit(crate.island).cutCount = 0;
    CHECK(yard.world.Validate() == b2Status::corrupt);
}

} // namespace
} // namespace manybox
