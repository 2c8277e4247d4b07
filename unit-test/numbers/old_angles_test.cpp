// Bodies that have made many turns are as precise as new ones.
#include "numbers/rig.h"

namespace manybox::testing {
namespace {

constexpr float twoHours = 30.0f * 7200.0f; ///< Of turning at 30 rad/s. Floats there are 1/64 rad apart.

struct Fans : Rig {
    Fans() { removeGravity(); }

    /// Its angle is one that no float holds.
    b2Body* addOldFan(b2Vec2 position, float angle = twoHours) {
        b2Body* fan = addGhost(rectangle(1, 0.1f), position);
        fan->SetTransform(position, angle);
        fan->SetAngularVelocity(0.4f);
        run(1);
        fan->SetAngularVelocity(0);
        return fan;
    }

    template <class EachStep>
    void checkTurnsOneRadian(b2Body* fan, EachStep eachStep) {
        const b2Rot start = fan->GetTransform().q;
        const auto startAngle = double(fan->GetAngle());
        fan->SetAngularVelocity(0.25f);
        float worst = 0;
        for (int i = 1; i <= 240; ++i) {
            run(1);
            eachStep();
            worst = b2Max(worst, b2Abs(turnBetween(start, fan->GetTransform().q) - float(i) / 240));
        }
        CHECK(worst < 1e-4f);
        CHECK(fan->GetAngle() == about(startAngle + 1, std::fabs(startAngle) * 1.2e-7));
    }
};

TEST_CASE_FIXTURE(Fans, "a fan that has run for two hours still turns slowly, and its angle is not wrapped") {
    b2Body* fan = add(rectangle(1, 0.1f), {0, 0}, b2_kinematicBody);
    fan->SetAngularVelocity(30);
    for (int i = 0; i < 7200 * 20; ++i) world.Step(0.05f, 1, 1);
    CHECK(fan->GetAngle() == about(twoHours, 0.05));
    checkTurnsOneRadian(fan, [] {});
}

TEST_CASE_FIXTURE(Fans, "a body that is put at a large angle reports it, and turns on from there") {
    for (const b2BodyType type : {b2_kinematicBody, b2_dynamicBody}) {
        for (const float angle : {twoHours, -twoHours, 3e6f, -1e10f}) {
            INFO("angle ", angle);
            b2Body* fan = addGhost(rectangle(1, 0.1f), {0, 0});
            fan->SetType(type);
            fan->SetTransform({0, 0}, angle);
            run(1);
            CHECK(fan->GetAngle() == angle);
            CHECK(turnBetween(b2Rot(angle), fan->GetTransform().q) == about(0, 1e-6));
            checkTurnsOneRadian(fan, [] {});
        }
    }
}

TEST_CASE_FIXTURE(Fans, "passing GetAngle back to SetTransform loses nothing") {
    b2Body* fan = addOldFan({0, 0});
    checkTurnsOneRadian(fan, [&] { fan->SetTransform(fan->GetPosition() + b2Vec2(0.01f, 0), fan->GetAngle()); });
    fan->SetTransform({0, 0}, 1);
    CHECK(fan->GetAngle() == 1);
}

TEST_CASE_FIXTURE(Fans, "a new joint holds old bodies as they are") {
    const auto check = [&](const auto& join) {
        b2Body *first = addOldFan({0, 0}, 0.3f), *second = addOldFan({0, 0});
        const b2Rot before = b2MulT(first->GetTransform().q, second->GetTransform().q);
        join(first, second);
        first->SetAngularVelocity(10);
        second->SetAngularVelocity(10);
        run(120);
        CHECK(first->GetAngle() == about(20.3, 0.02));
        CHECK(turnBetween(before, b2MulT(first->GetTransform().q, second->GetTransform().q)) == about(0, 1e-4));
    };
    const auto checkDefinition = [&](auto def, auto... arguments) {
        check([&](b2Body* first, b2Body* second) {
            def.Initialize(first, second, arguments...);
            world.CreateJoint(&def);
        });
    };
    b2RevoluteJointDef locked;
    locked.enableLimit = true;
    checkDefinition(locked, b2Vec2(0, 0));
    checkDefinition(b2WeldJointDef(), b2Vec2(0, 0));
    checkDefinition(b2PrismaticJointDef(), b2Vec2(0, 0), b2Vec2(1, 0));
    checkDefinition(b2MotorJointDef());
    check([&](b2Body* first, b2Body* second) { addGear(addAxle(anchor(), first), addAxle(anchor(), second), -1); });
}

TEST_CASE_FIXTURE(Fans, "a hinge on an old body measures small angles, and stops at its limit") {
    b2RevoluteJoint* hinge = addMotor(addOldFan({0, 0}), 0.1f, 100);
    hinge->SetLimits(-1, 0.15f);
    hinge->EnableLimit(true);
    run(3);
    CHECK(hinge->GetJointAngle() == about(0.005, 1e-5));
    run(200);
    CHECK(hinge->GetJointAngle() == about(0.15, 1e-4));
}

TEST_CASE_FIXTURE(Fans, "old gears keep their ratio") {
    b2Body *driver = addGhost(rectangle(1, 1), {0, 0}), *driven = addGhost(rectangle(1, 1), {3, 0});
    b2RevoluteJoint* motor = addMotor(driver, 0, 1e4f);
    addGear(motor, addAxle(anchor(), driven), 4);
    driver->SetTransform({0, 0}, twoHours);
    driven->SetTransform({3, 0}, -twoHours / 4);
    const b2Rot start = driven->GetTransform().q;
    motor->SetMotorSpeed(0.25f);
    run(240);
    CHECK(turnBetween(start, driven->GetTransform().q) == about(-0.25, 1e-3));
}

TEST_CASE_FIXTURE(Fans, "the interpolator follows an old body, also in a step that wraps its angle") {
    b2Body* fan = addOldFan({0, 0});
    const b2Interpolator interpolator(world);
    fan->SetAngularVelocity(6);
    float worst = 0;
    for (int i = 0; i < 200; ++i) {
        const b2Rot before = fan->GetTransform().q;
        run(1);
        worst = b2Max(worst, b2Abs(turnBetween(before, interpolator.GetTransform(fan->GetId(), 0.3f).q) - 0.03f));
    }
    CHECK(worst < 1e-5f);
}

TEST_CASE_FIXTURE(Fans, "an old bar strikes a wall where a new one does") {
    b2Vec2 ends[2];
    for (int old = 0; old < 2; ++old) {
        const float x = 10.0f * float(old);
        add(segment({x - 4, -0.5f}, {x + 4, -0.5f}), {0, 0}, b2_staticBody);
        b2Body* bar = add(rectangle(1, 0.05f), {x, 1});
        bar->SetTransform({x, 1}, old == 1 ? twoHours : b2Rot(twoHours).GetAngle());
        bar->SetLinearVelocity({0, -50});
        bar->SetAngularVelocity(3);
        run(3);
        ends[old] = bar->GetWorldPoint({1, 0}) - b2Vec2(x, 0);
    }
    CHECK(gap(ends[0], ends[1]) < 1e-3f);
}

TEST_CASE_FIXTURE(Fans, "old bodies and their joints go on bit for bit after a restore or a load") {
    b2Body* fan = addOldFan({0, 0});
    addMotor(fan, 20, 100);
    b2Snapshot snapshot;
    b2Buffer bytes;
    b2World loaded({0, 0});
    REQUIRE(world.SaveSnapshot(snapshot) == b2Status::ok);
    REQUIRE(world.Serialize(bytes) == b2Status::ok);
    REQUIRE(loaded.Deserialize(bytes.GetData(), bytes.GetSize()) == b2Status::ok);
    CHECK(loaded.FindBody(fan->GetId())->GetAngle() == fan->GetAngle());
    run(60);
    for (int i = 0; i < 60; ++i) loaded.Step(tick, 8, 3);
    CHECK(loaded.ComputeHash() == world.ComputeHash());
    REQUIRE(world.RestoreSnapshot(snapshot) == b2Status::ok);
    run(60);
    CHECK(loaded.ComputeHash() == world.ComputeHash());
}

} // namespace
} // namespace manybox::testing
