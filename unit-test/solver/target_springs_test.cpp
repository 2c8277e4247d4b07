// The springs of hinges and sliders, against mechanics and under both solvers.
#include "support/captured_errors.h"
#include "support/sandbox.h"

#include <cmath>

namespace manybox::testing {
namespace {

TEST_CASE("a slider's spring follows the implicit Euler steps of a damped oscillator") {
    for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
        Sandbox box;
        box.world.SetSolver(solver);
        b2PrismaticJointDef def;
        def.Initialize(box.addBody({0, 0}, b2_staticBody), box.addBox({0, 0}), {0, 0}, {0, 1});
        def.stiffness = 40;
        def.damping = 3;
        def.targetTranslation = 1;
        auto* slider = static_cast<b2PrismaticJoint*>(box.world.CreateJoint(&def));
        double x = 0, v = 0;
        for (int i = 0; i < 90; ++i) {
            const double h = tick;
            v = (v + h * (-10 + 40 * (1 - x))) / (1 + h * 3 + h * h * 40);
            x += h * v;
            box.step();
            REQUIRE(slider->GetJointTranslation() == about(x, 1e-4));
        }
        box.settle();
        CHECK(slider->GetReactionForce(1 / tick).y == about(10, 0.1));

        slider->SetTargetTranslation(-2);
        slider->SetLimits(-1, 5);
        slider->EnableLimit(true);
        box.settle();
        CHECK(slider->GetJointTranslation() == about(-1, b2_linearSlop));

        slider->SetStiffness(0);
        slider->EnableLimit(false);
        box.step(240);
        CHECK(slider->GetJointSpeed() == about(-10.0 / 3, 0.01)); // the damper alone
    }
}

TEST_CASE("a hinge's spring holds an arm where its torque balances the weight's") {
    for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
        Sandbox box;
        box.world.SetSolver(solver);
        b2Body* arm = box.add(rectangle(1, 0.25f), {1, 0});
        b2RevoluteJoint* hinge = box.addHinge(box.addBody({0, 0}, b2_staticBody), arm, {0, 0});
        hinge->SetStiffness(50);
        hinge->SetDamping(12);
        for (const float target : {0.7f, 8.0f}) {
            hinge->SetTargetAngle(target);
            box.settle();
            const double angle = hinge->GetJointAngle();
            CHECK(50 * (target - angle) == about(10 * std::cos(angle), 0.1));
            CHECK(hinge->GetReactionTorque(1 / tick) == about(10 * std::cos(angle), 0.1));
        }
        hinge->SetStiffness(0);
        hinge->SetDamping(0);
        box.step();
        CHECK(hinge->GetReactionTorque(1 / tick) == 0);

        CapturedErrors errors;
        hinge->SetTargetAngle(NAN);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2RevoluteJoint::SetTargetAngle"));
        CHECK(hinge->GetTargetAngle() == 8);
    }
}

TEST_CASE_FIXTURE(Sandbox,
                  "under the rigid solver, a light arm with a spring, a motor and a limit holds a heavy load") {
    world.SetSolver(b2Solver::rigid);
    b2Body *arm = add(rectangle(1, 0.25f), {1, 0}), *load = add(rectangle(0.5f, 0.5f), {2, -1}, b2_dynamicBody, 1000);
    addHinge(arm, load, {2, 0});
    b2RevoluteJoint* shoulder = addHinge(addBody({0, 0}, b2_staticBody), arm, {0, 0});
    shoulder->SetStiffness(4e5f);
    shoulder->SetDamping(6e4f);
    shoulder->EnableMotor(true);
    shoulder->SetLimits(-1, 1);
    shoulder->EnableLimit(true);
    step(180);
    CHECK(shoulder->GetJointAngle() == about(-20010 / 4e5, 5e-4));
}

} // namespace
} // namespace manybox::testing
