// What b2World::ComputeHash sees, and what it ignores.
#include "model/world.h"
#include "support/yard.h"

#include <doctest/doctest.h>

#include <set>

namespace manybox {
namespace {

b2Fixture& fixtureOf(Yard& yard) { return *yard.crates[0]->GetFixtureList(); }

b2Contact& touchingContact(Yard& yard) { return *yard.crates[0]->GetContactList()->contact; }

TEST_CASE("each change that matters to the simulation gives another hash") {
    void (*const changes[])(Yard&) = {
        [](Yard&) {},
        [](Yard& yard) {
            yard.world.SetGravity({0.0f, -9.0f});
        },
        [](Yard& yard) { yard.world.SetWarmStarting(false); },
        [](Yard& yard) { yard.crates[0]->SetAngularVelocity(1.0f); },
        [](Yard& yard) { yard.crates[1]->SetAngularVelocity(1.0f); },
        [](Yard& yard) { yard.crates[0]->ApplyTorque(1.0f, false); },
        [](Yard& yard) { yard.crates[0]->SetBullet(true); },
        [](Yard& yard) { yard.crates[0]->SetAwake(false); },
        [](Yard& yard) { yard.crates[0]->SetGravityScale(2.0f); },
        [](Yard& yard) { fixtureOf(yard).SetFriction(0.3f); },
        [](Yard& yard) { fixtureOf(yard).SetThickShape(true); },
        [](Yard& yard) { fixtureOf(yard).SetOutlinePiece(true); },
        [](Yard& yard) { yard.hinge->SetMaxMotorTorque(1.0f); },
        [](Yard& yard) { yard.hinge->SetStiffness(1.0f); },
        [](Yard& yard) { yard.hinge->SetDamping(1.0f); },
        [](Yard& yard) { yard.hinge->SetTargetAngle(1.0f); },
        [](Yard& yard) { yard.world.DestroyJoint(yard.hinge); },
        [](Yard& yard) { touchingContact(yard).SetFriction(1.0f); },
        [](Yard& yard) { touchingContact(yard).SetRestitution(1.0f); },
        [](Yard& yard) { touchingContact(yard).SetRestitutionThreshold(2.0f); },
        [](Yard& yard) { touchingContact(yard).SetTangentSpeed(1.0f); },
        [](Yard& yard) { touchingContact(yard).SetEnabled(false); },
        [](Yard& yard) { touchingContact(yard).GetManifold()->points[1].tangentImpulse += 1.0f; },
        [](Yard& yard) {
            fixtureOf(yard).GetShape()->m_radius = 0.02f;
            b2Snapshot commitsEdits;
            yard.world.SaveSnapshot(commitsEdits);
        },
    };
    std::set<uint64_t> hashes;
    for (const auto& change : changes) {
        CAPTURE(&change - changes);
        Yard yard;
        yard.run(3);
        // A change that wakes a body resets its sleep timer, which alone would give another hash.
        for (b2Body* crate : yard.crates) crate->SetAwake(true);
        change(yard);
        CHECK(hashes.insert(yard.world.ComputeHash()).second);
    }
}

TEST_CASE("the hash ignores addresses, user data, scratch, layout and unused manifold points") {
    Yard plain, other;
    for (Yard* yard : {&plain, &other}) {
        yard->run(3);
        touchingContact(*yard).GetManifold()->pointCount = 1;
    }
    touchingContact(other).GetManifold()->points[1].normalImpulse = 9.0f;
    other.crates[0]->GetUserData().pointer = 1;
    fixtureOf(other).GetUserData().pointer = 2;
    other.hinge->GetUserData().pointer = 3;
    other.world.SetBodyCostScale(9);
    World& model = *recordOf(other.ground).world;
    model.bodies.edit(1).solverSlot += 5;
    model.movingTree.rebuild();
    CHECK(plain.world.ComputeHash() == other.world.ComputeHash());
}

} // namespace
} // namespace manybox
