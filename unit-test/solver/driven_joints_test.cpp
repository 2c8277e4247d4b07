// The hinge, the slider and the wheel, against mechanics.
#include "solver/joint_rig.h"

using namespace manybox;

TEST_CASE_FIXTURE(JointRig, "a hinged disc swings with the period of a physical pendulum") {
    constexpr float arm = 2.0f, swing = 0.05f;
    b2Body* disc = addDisc({arm * std::sin(swing), -arm * std::cos(swing)});
    const b2RevoluteJoint* hinge = addHinge(ground, disc, {0.0f, 0.0f});
    const float inertiaOverMass = 0.5f + arm * arm;
    CHECK(periodOf([&] { return disc->GetPosition().x; }) ==
          roughly(2.0f * b2_pi * std::sqrt(inertiaOverMass / (gravity * arm)), 3e-3));
    CHECK(b2Distance(hinge->GetAnchorA(), hinge->GetAnchorB()) < 1e-4f);
}

TEST_CASE_FIXTURE(JointRig, "a hinge carries the weight below it from the first step on") {
    const b2RevoluteJoint* hinge = addHinge(ground, addDisc({0.0f, -2.0f}, 3.0f), {0.0f, 0.0f});
    step();
    CHECK(hinge->GetReactionForce(rate).y == roughly(3.0f * gravity));
    CHECK(hinge->GetReactionTorque(rate) == 0.0f);
}

TEST_CASE_FIXTURE(JointRig, "a hinge between free bodies conserves their momentum") {
    removeGravity();
    b2Body *light = addDisc({-1.0f, 0.0f}), *heavy = addDisc({1.0f, 0.0f}, 4.0f);
    const b2RevoluteJoint* hinge = addHinge(light, heavy, {0.0f, 0.5f});
    light->SetLinearVelocity({1.0f, 5.0f});
    step(60);
    CHECK(b2Distance(light->GetLinearVelocity() + 4.0f * heavy->GetLinearVelocity(), {1.0f, 5.0f}) < 1e-3f);
    CHECK(b2Distance(hinge->GetAnchorA(), hinge->GetAnchorB()) < b2_linearSlop);
}

TEST_CASE_FIXTURE(JointRig, "a hinge's motor accelerates at its greatest torque, and then holds its speed") {
    b2RevoluteJoint* hinge = addHinge(ground, addDisc({0.0f, 0.0f}, 4.0f), {0.0f, 0.0f});
    hinge->EnableMotor(true);
    hinge->SetMaxMotorTorque(6.0f);
    hinge->SetMotorSpeed(-4.0f);
    step(60);
    CHECK(hinge->GetJointSpeed() == roughly(-6.0f / 2.0f));
    CHECK(hinge->GetMotorTorque(rate) == roughly(-6.0f));

    SUBCASE("left on") {
        step(60);
        CHECK(hinge->GetJointSpeed() == roughly(-4.0f));
    }
    SUBCASE("switched off") {
        hinge->EnableMotor(false);
        step(2);
        CHECK(hinge->GetJointSpeed() == roughly(-3.0f));
        CHECK(hinge->GetMotorTorque(rate) == 0.0f);
    }
}

TEST_CASE("either limit of a hinge holds up a lever, with the torque of its weight") {
    for (const float side : {-1.0f, 1.0f}) {
        JointRig rig;
        b2RevoluteJoint* hinge = rig.addHinge(rig.ground, rig.addDisc({0.5f * side, 0.0f}), {0.0f, 0.0f});
        hinge->SetLimits(-0.3f, 0.3f);
        hinge->EnableLimit(true);
        rig.step(90);
        CHECK(std::fabs(hinge->GetJointAngle() + 0.3f * side) < b2_angularSlop);
        CHECK(hinge->GetReactionTorque(rig.rate) ==
              roughly(side * rig.gravity * 0.5f * std::cos(hinge->GetJointAngle()), 0.01));
    }
}

TEST_CASE("a limit that is moved away or switched off pushes no more") {
    for (const float side : {-1.0f, 1.0f}) {
        for (const bool moved : {false, true}) {
            JointRig rig;
            b2RevoluteJoint* hinge = rig.addHinge(rig.ground, rig.addDisc({0.5f * side, 0.0f}), {0.0f, 0.0f});
            hinge->SetLimits(-0.3f, 0.3f);
            hinge->EnableLimit(true);
            rig.step(90);
            REQUIRE(side * hinge->GetReactionTorque(rig.rate) > 1.0f);
            moved ? hinge->SetLimits(-1.0f, 1.0f) : hinge->EnableLimit(false);
            CHECK(hinge->GetReactionTorque(rig.rate) == 0.0f);
        }
    }
}

TEST_CASE_FIXTURE(JointRig, "a body on a tilted slider accelerates as on a frictionless slope") {
    const b2PrismaticJoint* slider = addSlider(ground, addDisc({0.0f, 0.0f}, 2.0f), {4.0f, 3.0f});
    step(60);
    CHECK(slider->GetJointSpeed() == roughly(-0.6f * gravity));
    CHECK(b2Distance(slider->GetReactionForce(rate), 2.0f * gravity * 0.8f * b2Vec2(-0.6f, 0.8f)) < 0.01f);
}

TEST_CASE_FIXTURE(JointRig, "a slider holds the angle of a body that hangs to one side") {
    b2Body* disc = addDisc({3.0f, 0.0f});
    b2PrismaticJointDef def;
    def.Initialize(ground, disc, {0.0f, 0.0f}, {1.0f, 0.0f});
    const auto* slider = add<b2PrismaticJoint>(def);
    step(10);
    CHECK(std::fabs(disc->GetAngle()) < 1e-5f);
    CHECK(slider->GetReactionTorque(rate) == roughly(3.0f * gravity));
}

TEST_CASE_FIXTURE(JointRig, "a slider's motor lifts a load to the upper limit, and a weak one lets it sink") {
    b2PrismaticJoint* slider = addSlider(ground, addDisc({0.0f, 0.0f}), {0.0f, 1.0f});
    slider->SetLimits(-0.5f, 1.0f);
    slider->EnableLimit(true);
    slider->EnableMotor(true);
    slider->SetMotorSpeed(2.0f);
    slider->SetMaxMotorForce(100.0f);
    step(15);
    CHECK(slider->GetJointSpeed() == roughly(2.0f));
    CHECK(slider->GetMotorForce(rate) == roughly(gravity));
    step(45);
    CHECK(slider->GetJointTranslation() == roughly(1.0f));

    slider->SetMaxMotorForce(4.0f);
    step(90);
    CHECK(slider->GetJointTranslation() == roughly(-0.5f));
    CHECK(slider->GetReactionForce(rate).y == roughly(gravity));
}

TEST_CASE_FIXTURE(JointRig, "a wheel's spring, limit and motor") {
    b2Body* disc = addDisc({0.0f, 0.0f}, 2.0f);
    b2WheelJointDef def;
    def.Initialize(ground, disc, {0.0f, 0.0f}, {0.0f, 1.0f});

    SUBCASE("it bounces at the frequency asked for") {
        b2LinearStiffness(def.stiffness, def.damping, 2.0f, 0.0f, ground, disc);
        const auto* wheel = add<b2WheelJoint>(def);
        CHECK(periodOf([&] { return wheel->GetJointLinearSpeed(); }) == roughly(0.5f, 0.01));
    }
    SUBCASE("it sags by Hooke's law, and stays on its axis") {
        def.stiffness = 80.0f;
        def.damping = 25.0f;
        const auto* wheel = add<b2WheelJoint>(def);
        world.SetGravity({3.0f, -gravity});
        world.SetAllowSleeping(false);
        step(180);
        CHECK(wheel->GetJointTranslation() == roughly(-2.0f * gravity / 80.0f));
        CHECK(b2Distance(wheel->GetReactionForce(rate), -2.0f * world.GetGravity()) < 0.01f);
    }
    SUBCASE("it rests on its limit while the motor turns it") {
        def.enableLimit = def.enableMotor = true;
        def.lowerTranslation = -0.25f;
        def.motorSpeed = 100.0f;
        def.maxMotorTorque = 3.0f;
        const auto* wheel = add<b2WheelJoint>(def);
        step(60);
        CHECK(wheel->GetJointTranslation() == roughly(-0.25f));
        CHECK(wheel->GetReactionForce(rate).y == roughly(2.0f * gravity));
        CHECK(wheel->GetJointAngularSpeed() == roughly(3.0f));
        CHECK(wheel->GetReactionTorque(rate) == roughly(3.0f));
    }
}
