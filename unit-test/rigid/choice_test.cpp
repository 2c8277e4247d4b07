// b2World::SetSolver, and the classic solver's own use of the direct one.
#include "rigid/site.h"
#include "support/captured_errors.h"

namespace manybox::testing {
namespace {

struct Classic : BuildingSite {
    Classic() : BuildingSite(b2Solver::classic) {}
};

TEST_CASE_FIXTURE(Sandbox, "the solver is classic until it is set, and is part of the world's state") {
    CHECK(world.GetSolver() == b2Solver::classic);
    const uint64_t classic = world.ComputeHash();
    world.SetSolver(b2Solver::rigid);
    CHECK(world.ComputeHash() != classic);
    b2Snapshot snapshot;
    b2Buffer file;
    REQUIRE(world.SaveSnapshot(snapshot) == b2Status::ok);
    REQUIRE(world.Serialize(file) == b2Status::ok);
    world.SetSolver(b2Solver::classic);
    SUBCASE("snapshot") { REQUIRE(world.RestoreSnapshot(snapshot) == b2Status::ok); }
    SUBCASE("file") { REQUIRE(world.Deserialize(file.GetData(), file.GetSize()) == b2Status::ok); }
    CHECK(world.GetSolver() == b2Solver::rigid);
}

TEST_CASE_FIXTURE(BuildingSite, "a solver that does not exist is refused") {
    CapturedErrors errors;
    world.SetSolver(b2Solver(7));
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::SetSolver"));
    CHECK(world.GetSolver() == b2Solver::rigid);
}

TEST_CASE_FIXTURE(Classic, "the solver can be switched while a chain swings") {
    const b2Body* ball = addPendulum({20, 0}, 20, 1, 10);
    const auto stretch = [&] { return ball->GetPosition().Length() - 20; };
    for (int turn = 0; turn < 2; ++turn) {
        world.SetSolver(b2Solver::classic);
        CHECK(greatest(150, stretch) > 0.1f);
        world.SetSolver(b2Solver::rigid);
        step(20);
        CHECK(greatest(100, stretch) < 0.005f);
    }
}

TEST_CASE_FIXTURE(Classic, "the classic solver does not let go of a player on a rope") {
    const b2Body* player = addPendulum(b2Mul(b2Rot(b2_pi / 3), {0, -10}), 20, 0.25f, 70);
    const auto stretch = [&] { return player->GetPosition().Length() - 10; };
    SUBCASE("by default") {
        CHECK(greatest(120, stretch) < 2.5f);
        CHECK(greatest(1200, stretch) < 0.05f);
    }
    SUBCASE("unless it keeps Box2D's quirk") {
        world.SetCorrections(b2_allCorrections & ~b2_holdingJoints);
        CHECK(greatest(600, stretch) > 5);
    }
}

TEST_CASE("the classic solver does not let a crate through a bridge") {
    for (const float mass : {30.0f, 100.0f, 1000.0f}) {
        for (const float plank : {0.4f, 1.0f}) {
            INFO(mass, " kg on planks of ", plank, " m");
            Classic site;
            site.addBridge(20 * plank, 20);
            const b2Body* crate = site.addCrate({9 * plank, 1.14f * plank + 3}, mass, plank);
            CHECK(site.greatest(600, [&] { return -heightOf(crate); }) < 5 * plank);
        }
    }
}

TEST_CASE("holding one island changes no bit of another, in which a chain gives as in Box2D") {
    const auto pathOfLightChain = [](uint32_t corrections) {
        Classic site;
        site.world.SetCorrections(corrections);
        const b2Body *light = site.addPendulum({30, 0}, 30, 1, 10), *heavy = site.addPendulum({-9, 0}, 9, 1, 1000);
        std::vector<b2Vec2> path;
        CHECK(site.greatest(400, [&] { return path.emplace_back(light->GetPosition()).Length() - 30; }) > 0.5f);
        CHECK((heavy->GetPosition().Length() < 9.1f) == (corrections != 0));
        return path;
    };
    CHECK(pathOfLightChain(b2_holdingJoints) == pathOfLightChain(0));
}

TEST_CASE_FIXTURE(Classic, "a chain that has lost its load gives again") {
    b2Body* ball = addPendulum({0, -10}, 10, 1, 1000);
    b2Body* end = ball->GetJointList()->other;
    step(100);
    CHECK(heightOf(end) == about(-9.5, 0.005));
    world.DestroyBody(ball);
    world.SetAllowSleeping(false);
    step(100);
    end->SetLinearVelocity({0, -30});
    CHECK(greatest(10, [&] { return -9.5f - heightOf(end); }) > 0.03f);
}

} // namespace
} // namespace manybox::testing
