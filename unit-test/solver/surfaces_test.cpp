// What a fixture's surface does to the bodies on it, against mechanics and under both solvers.
#include "support/captured_errors.h"
#include "support/sandbox.h"

namespace manybox::testing {
namespace {

TEST_CASE("a belt speeds a box up by friction until it keeps pace, whichever was made first") {
    for (int variant = 0; variant < 4; ++variant) {
        Sandbox box;
        box.world.SetSolver(variant % 2 == 0 ? b2Solver::classic : b2Solver::rigid);
        b2Body* parcel = variant < 2 ? box.addRestingBox() : nullptr;
        const b2PolygonShape slab = rectangle(50, 0.5f);
        b2FixtureDef def;
        def.shape = &slab;
        def.tangentSpeed = 2;
        b2Fixture* belt = box.addBody({0, -0.5f}, b2_staticBody)->CreateFixture(&def);
        if (parcel == nullptr) parcel = box.addRestingBox();
        box.step(30);
        CHECK(parcel->GetLinearVelocity().x == about(0.2 * 10 * 0.5, 0.01));
        box.step(60);
        CHECK(parcel->GetLinearVelocity().x == about(2, 1e-3));

        belt->SetTangentSpeed(0);
        box.settle();
        belt->SetTangentSpeed(-0.5f);
        box.step(30);
        CHECK(parcel->GetLinearVelocity().x == about(-0.5, 1e-3));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a box whose own surface runs clockwise drives to the right, like a wheel") {
    fixtureOf(addGround())->SetTangentSpeed(0.25f);
    b2Body* tank = addRestingBox();
    fixtureOf(tank)->SetTangentSpeed(1);
    step(60);
    CHECK(tank->GetLinearVelocity().x == about(1.25, 1e-3));
}

// For a disc, m a = -F and I a / r = F r - resistance r m g, so a = -2/3 resistance g, whatever its size.
TEST_CASE("rolling resistance slows a disc at two thirds of resistance times gravity, and lets it sleep") {
    for (int variant = 0; variant < 8; ++variant) {
        CAPTURE(variant);
        Sandbox box;
        box.world.SetSolver(variant % 2 == 0 ? b2Solver::classic : b2Solver::rigid);
        const float radius = variant / 2 % 2 == 0 ? 0.25f : 2.0f;
        b2Body* ground = box.addGround();
        b2Body* disc = box.add(circle(radius), {0, radius + 0.005f});
        fixtureOf(variant < 4 ? ground : disc)->SetRollingResistance(0.1f);
        disc->SetLinearVelocity({3, 0});
        disc->SetAngularVelocity(-3 / radius);
        box.step(120);
        CHECK(disc->GetLinearVelocity().x == about(3 - 2 * (2.0 / 3), 0.03));
        box.settle();
        CHECK(disc->GetPosition().x == about(9 / (2 * (2.0 / 3)), 0.15));
    }
}

TEST_CASE("a disc rests on a slope whose gradient is below its rolling resistance, and rolls down a steeper one") {
    for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
        Sandbox box;
        box.world.SetSolver(solver);
        box.world.SetGravity({1.5f, -10});
        box.addGround();
        b2Body* disc = box.addBall({0, 0.505f});
        fixtureOf(disc)->SetRollingResistance(0.16f);
        box.settle();
        CHECK(disc->GetPosition().x == about(0, 0.002));
        fixtureOf(disc)->SetRollingResistance(0.12f);
        box.step(60);
        CHECK(disc->GetLinearVelocity().x == about(2.0 / 3 * (1.5 - 1.2), 0.01));
    }
}

// The wheels are light, so the cart slows as if each wheel were braked by resistance times its load.
TEST_CASE("under the rigid solver, rolling resistance slows a heavy cart on light wheels") {
    Sandbox box;
    box.world.SetSolver(b2Solver::rigid);
    fixtureOf(box.addGround())->SetRollingResistance(0.05f);
    b2Body* cart = box.add(rectangle(1.5f, 0.2f), {0, 0.8f}, b2_dynamicBody, 1000);
    cart->SetLinearVelocity({3, 0});
    for (const float x : {-1.0f, 1.0f}) {
        b2Body* wheel = box.addBall({x, 0.5f});
        box.addHinge(cart, wheel, wheel->GetPosition());
    }
    box.step(120);
    CHECK(cart->GetLinearVelocity().x == about(3 - 2 * 0.5, 0.03));
}

TEST_CASE_FIXTURE(Sandbox, "in an impact, rolling resistance takes spin in proportion to the normal impulse") {
    removeGravity();
    fixtureOf(addGround())->SetRollingResistance(0.01f);
    b2Body* disc = addBall({0, 1.5f});
    fixtureOf(disc)->SetFriction(0);
    disc->SetLinearVelocity({0, -100});
    disc->SetAngularVelocity(10);
    step();
    CHECK(disc->GetAngularVelocity() == about(10 - 0.01 * 0.5 * 100 / (0.5 * 0.5 * 0.5), 0.01));

    CapturedErrors errors;
    fixtureOf(disc)->SetRollingResistance(-1);
    CHECK(errors.takeOne(b2Status::invalidArgument));
    CHECK(fixtureOf(disc)->GetRollingResistance() == 0);
}

} // namespace
} // namespace manybox::testing
