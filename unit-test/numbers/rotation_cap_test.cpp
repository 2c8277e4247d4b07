// The cap on a step's rotation, and the wheels that it spares.
#include "numbers/rig.h"
#include "support/captured_errors.h"

#include <limits>

namespace manybox::testing {
namespace {

constexpr double capped = 30 * double(b2_pi); ///< A quarter turn a step, in rad/s.

TEST_CASE_FIXTURE(Rig, "a motor spins a wheel at 150 rad/s") {
    b2Body* wheel = add(circle(0.3f), {500, 3});
    addMotor(wheel, 150, 1000);
    run(60);
    CHECK(wheel->GetAngularVelocity() == about(150, 1e-3));
    CHECK(wheel->GetAngle() == about(150, 1e-3));
    CHECK(gap(wheel->GetPosition(), {500, 3}) < 1e-4f);
}

TEST_CASE_FIXTURE(Rig, "a car on small wheels reaches 162 km/h, and stops at a thin wall") {
    add(segment({-10, 0}, {2000, 0}), {0, 0}, b2_staticBody);
    add(segment({700, 0}, {700, 50}), {0, 0}, b2_staticBody);
    b2Body* chassis = add(rectangle(1.5f, 0.15f), {0, 0.55f}, b2_dynamicBody, 20);
    for (const float x : {-1.3f, 1.3f}) {
        b2Body* wheel = add(circle(0.3f), {x, 0.305f}, b2_dynamicBody, 10);
        fixtureOf(wheel)->SetFriction(2);
        b2WheelJointDef def;
        def.Initialize(chassis, wheel, wheel->GetPosition(), {0, 1});
        b2LinearStiffness(def.stiffness, def.damping, 8, 0.7f, chassis, wheel);
        def.enableMotor = true;
        def.motorSpeed = -150;
        def.maxMotorTorque = 16;
        world.CreateJoint(&def);
    }
    run(900);
    const float x = chassis->GetPosition().x;
    run(60);
    CHECK(chassis->GetPosition().x - x == about(45, 0.5));
    CHECK(chassis->GetAngle() == about(0, 0.05));
    run(400);
    for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext())
        CHECK(body->GetPosition().x < 700);
}

TEST_CASE_FIXTURE(Rig, "the cap applies to whatever changes as it turns") {
    removeGravity();
    const auto spin = [&](b2Body* body) {
        body->SetAngularVelocity(300);
        run(1);
        return body->GetAngularVelocity();
    };
    const auto addWheel = [&] { return addGhost(circle(1), {0, 0}); };
    CHECK(spin(addWheel()) == 300);
    CHECK(spin(addGhost(circle(1, {2, 0}), {0, 0})) == 300); // Its centre of mass is the circle's.
    CHECK(spin(add(circle(1), {9, 0}, b2_kinematicBody)) == 300);
    CHECK(spin(add(circle(1, {2, 0}), {9, 9}, b2_kinematicBody)) == about(capped, 0.01));
    CHECK(spin(addGhost(rectangle(1, 1), {0, 0})) == about(capped, 0.01));

    b2Body* lopsided = addWheel();
    const b2CircleShape weight = circle(0.2f, {0.5f, 0});
    lopsided->CreateFixture(&weight, 1);
    CHECK(spin(lopsided) == about(capped, 0.01));
    b2Body* bob = addWheel();
    addHinge(anchor(), bob, {0.2f, 0});
    CHECK(spin(bob) == about(capped, 0.01));
}

TEST_CASE_FIXTURE(Rig, "SetMaxRotation raises and lowers the cap") {
    CHECK(world.GetMaxRotation() == b2_maxRotation);
    b2Body *bar = addGhost(rectangle(1, 0.1f), {0, 0}), *wheel = addGhost(circle(1), {0, 0});
    for (const float cap : {3.0f, 0.1f, b2_maxFloat}) {
        world.SetMaxRotation(cap);
        CHECK(world.GetMaxRotation() == cap);
        bar->SetAngularVelocity(-600);
        wheel->SetAngularVelocity(-600);
        run(1);
        CHECK(bar->GetAngularVelocity() == about(-60 * b2Min(cap, 10.0f), 0.01));
        CHECK(wheel->GetAngularVelocity() == -600);
    }
    wheel->SetAngularVelocity(1e15f);
    run(1);
    CHECK(wheel->GetAngularVelocity() == about(60000, 0.1));
}

TEST_CASE_FIXTURE(Sandbox, "a bad rotation cap is refused") {
    CapturedErrors errors;
    using Limits = std::numeric_limits<float>;
    for (const float angle : {0.0f, -1.0f, Limits::infinity(), Limits::quiet_NaN()}) {
        world.SetMaxRotation(angle);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::SetMaxRotation"));
    }
    CHECK(world.GetMaxRotation() == b2_maxRotation);
}

TEST_CASE_FIXTURE(Sandbox, "the rotation cap is in the hash, in snapshots and in files") {
    const uint64_t plain = world.ComputeHash();
    world.SetMaxRotation(3);
    CHECK(world.ComputeHash() != plain);
    b2Snapshot snapshot;
    b2Buffer bytes;
    REQUIRE(world.SaveSnapshot(snapshot) == b2Status::ok);
    REQUIRE(world.Serialize(bytes) == b2Status::ok);
    world.SetMaxRotation(1);
    SUBCASE("snapshot") { REQUIRE(world.RestoreSnapshot(snapshot) == b2Status::ok); }
    SUBCASE("file") { REQUIRE(world.Deserialize(bytes.GetData(), bytes.GetSize()) == b2Status::ok); }
    CHECK(world.GetMaxRotation() == 3);
}

} // namespace
} // namespace manybox::testing
