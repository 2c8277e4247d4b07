// What a fixture's surface does to the bodies on it, against mechanics and under both solvers.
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

} // namespace
} // namespace manybox::testing
