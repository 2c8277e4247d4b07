// What is meant to move keeps moving, however slowly, and what is stuck falls asleep.
#include "numbers/rig.h"

namespace manybox::testing {
namespace {

constexpr float slowSpin = 1.5f * b2_pi / 180;

TEST_CASE_FIXTURE(Rig, "a slow kinematic wheel keeps turning, and sleeps once it is stopped") {
    b2Body* wheel = add(circle(20), {0, 0}, b2_kinematicBody);
    wheel->SetAngularVelocity(slowSpin);
    run(600);
    CHECK(wheel->GetAngle() == about(0.2618, 1e-4));
    wheel->SetAngularVelocity(0);
    run(32);
    CHECK(!wheel->IsAwake());
}

TEST_CASE_FIXTURE(Rig, "a slow platform carries its rider, near the origin or far from it") {
    for (const float x : {0.0f, 200.0f, -3000.0f, 10000.0f}) {
        INFO("x ", x);
        b2Body* platform = add(rectangle(3, 0.5f), {x, -0.5f}, b2_kinematicBody);
        b2Body* rider = addRestingBox(x);
        platform->SetLinearVelocity({0.005f, 0});
        run(1200);
        CHECK(platform->GetPosition().x - x == about(0.1, 0.003));
        CHECK(rider->GetPosition().x - x == about(0.1, 0.003));
    }
}

TEST_CASE_FIXTURE(Rig, "the hour hand of a clock keeps time") {
    b2Body* hand = add(rectangle(1, 0.1f), {0, 0}, b2_kinematicBody);
    hand->SetTransform({0, 0}, 6);
    hand->SetAngularVelocity(2 * b2_pi / 43200);
    run(3600);
    CHECK(hand->GetAngle() - 6 == about(2 * b2_pi / 720, 1e-5));
}

TEST_CASE_FIXTURE(Rig, "a slow motor keeps its wheel awake until it stalls") {
    b2Body* wheel = addGhost(circle(20), {0, 0});
    b2RevoluteJoint* motor = addMotor(wheel, -slowSpin, 1e9f);
    motor->SetLimits(-0.3f, 0);
    motor->EnableLimit(true);
    run(600);
    CHECK(wheel->GetAngle() == about(-0.2618, 1e-4));
    run(100);
    CHECK(wheel->GetAngle() == about(-0.3, 1e-3));
    CHECK(!wheel->IsAwake());
}

TEST_CASE_FIXTURE(Rig, "a weak motor brings a heavy wheel up to speed") {
    b2Body* wheel = addGhost(circle(20), {0, 0});
    addMotor(wheel, 1, 0.01f * wheel->GetInertia());
    run(600);
    CHECK(wheel->GetAngularVelocity() == about(0.1, 1e-3));
}

TEST_CASE_FIXTURE(Rig, "a slow piston pushes a crate until a wall stalls it") {
    addGround();
    add(rectangle(0.5f, 2), {2.08f, 2}, b2_staticBody);
    b2Body *piston = addBox({0, 0.7f}), *crate = addRestingBox(1.015f);
    b2PrismaticJointDef def;
    def.Initialize(anchor(), piston, piston->GetPosition(), {1, 0});
    def.enableMotor = true;
    def.motorSpeed = 0.005f;
    def.maxMotorForce = 50;
    world.CreateJoint(&def);
    run(480);
    CHECK(crate->GetPosition().x == about(1.055, 0.003));
    run(300);
    CHECK(allAsleep());
}

TEST_CASE_FIXTURE(Rig, "a slow belt carries a crate until a wall stops it") {
    struct Belt : b2ContactListener {
        b2Body* belt = nullptr;
        void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
            if (involves(contact, belt)) contact->SetTangentSpeed(0.005f);
        }
    } listener;
    listener.belt = addGround();
    world.SetContactListener(&listener);
    add(rectangle(0.5f, 2), {1.07f, 2}, b2_staticBody);
    b2Body* crate = addRestingBox();
    run(480);
    CHECK(crate->GetPosition().x == about(0.04, 0.002));
    run(300);
    CHECK(allAsleep());
    world.SetContactListener(nullptr);
}

TEST_CASE_FIXTURE(Rig, "a brake, or a slow drift that nothing drives, lets a body sleep") {
    removeGravity();
    addMotor(addGhost(circle(1), {0, 0}), 0, 100);
    addGhost(circle(1), {0, 0})->SetAngularVelocity(slowSpin);
    run(32);
    CHECK(allAsleep());
}

} // namespace
} // namespace manybox::testing
