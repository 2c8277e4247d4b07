// What is recorded of the calls that a game makes between steps.
#include "record/every_call.h"
#include "record/recorded_sandbox.h"
#include "record/splicer.h"
#include "support/captured_errors.h"

#include <thread>

extern B2_API bool g_blockSolve;

using namespace manybox;
using namespace manybox::testing;

TEST_CASE("one game records every opcode, and replays to the same world") {
    const CapturedErrors errors;
    EveryCall game;
    b2Recording recording;
    REQUIRE(game.record(recording));
    Splicer records(recording);
    const auto checkRecorded = [&](const Call& call) {
        INFO(std::string(call.name));
        CHECK((records.find(call.opcode) != records.pieces.end()));
    };
    callTable.forEach([&](const Call& call) { checkRecorded(call); });
    for (uint32_t opcode = mark::end; opcode <= mark::bounds; ++opcode) checkRecorded({opcode, "a mark", ""});

    b2ReplayPlayer player(recording);
    CHECK(player.Validate() == b2Status::ok);
    b2WorldDifference difference{};
    b2FindDifference(game.world, player.GetWorld(), &difference);
    CHECK(std::string(difference.object) + difference.field == "");
    CHECK(errors.empty());
}

TEST_CASE_FIXTURE(RecordedSandbox, "calls are listed with their arguments, and a creation with its id") {
    start();
    b2Body* body = addBody({1.5f, 0.1f});
    body->SetTransform({0, 1.5f}, 0.33333334f);
    step();
    stopAndCheck();
    const std::string id = std::to_string(body->GetId()), text = listingOf(b2ReplayPlayer(recording), 1, true);
    CHECK(text.find("b2World::CreateBody: type 2, position (1.5, 0.1), angle 0, ") == 0);
    CHECK(text.find("gravityScale 1, lockX false, lockY false, id " + id + "\n") != std::string::npos);
    CHECK(text.find("b2Body::SetTransform: body " + id + ", position (0, 1.5), angle 0.33333334\n") !=
          std::string::npos);
}

TEST_CASE_FIXTURE(RecordedSandbox, "a call that makes another is recorded once, and a refused one not at all") {
    b2MouseJointDef grip;
    grip.bodyA = addGround();
    grip.bodyB = addBall({0, 3});
    world.CreateJoint(&grip);
    start();
    world.ShiftOrigin({1, 2});
    const b2CircleShape shape = circle(1);
    grip.bodyB->CreateFixture(&shape, 1);
    {
        const CapturedErrors errors;
        grip.bodyB->SetAngularVelocity(NAN);
        CHECK(errors.count() == 1);
    }
    stopAndCheck();
    CHECK(listing() == "b2World::ShiftOrigin\nb2Body::CreateFixture\n");
}

TEST_CASE_FIXTURE(RecordedSandbox, "each distinct shape is stored once") {
    start();
    for (int i = 0; i < 300; ++i) add(circle(0.25f + float(i % 100)), {float(300 * i), 0});
    stopAndCheck();
    CHECK(b2ReplayPlayer(recording).GetInfo().shapeCount == 100);
}

TEST_CASE("pushes from several threads give the bytes of one thread, in any order") {
    const auto record = [](size_t threadCount) {
        RecordedSandbox sandbox;
        std::vector<b2Body*> bodies(64);
        for (size_t i = 0; i < bodies.size(); ++i) bodies[i] = sandbox.addBall({float(2 * i), 0});
        sandbox.start();
        for (int frame = 0; frame < 3; ++frame) {
            const auto push = [&](size_t first) {
                for (size_t i = first; i < bodies.size(); i += threadCount) {
                    bodies[i]->ApplyForceToCenter({float(i), 1}, false);
                    bodies[i]->ApplyAngularImpulse(0.5f, false);
                    bodies[i]->ApplyTorque(2, false);
                }
            };
            std::vector<std::thread> threads;
            for (size_t thread = threadCount; thread-- > 0;) threads.emplace_back(push, thread);
            for (std::thread& thread : threads) thread.join();
            sandbox.step();
        }
        sandbox.stopAndCheck();
        CHECK(sandbox.lists("forces applied\nimpulses applied\n"));
        return bytesOf(sandbox.recording);
    };
    CHECK((record(4) == record(1)));
}

TEST_CASE_FIXTURE(RecordedSandbox, "shapes edited in place are replayed as the engine saw them") {
    addGround();
    b2Body* ball = addBall({0, 0.5f});
    b2Shape* kept = fixtureOf(ball)->GetShape();
    settle();
    start();
    SUBCASE("through a kept pointer") {
        kept->m_radius = 0.8f;
        step(22);
        CHECK(heightOf(ball) > 0.7f);
        stopAndCheck();
        CHECK(listingOf(b2ReplayPlayer(recording), 1) == "b2World::Step\n in taking edited shapes\n  shape edited\n");
        CHECK(listingOf(b2ReplayPlayer(recording), 2) == "b2World::Step\n");
    }
    SUBCASE("weighed, and put back before any step") {
        kept->m_radius = 2;
        ball->ResetMassData();
        kept->m_radius = 0.5f;
        step();
        CHECK(ball->GetMass() == about(4 * b2_pi, 1e-3));
        stopAndCheck();
    }
    SUBCASE("left pending by a save") {
        b2Snapshot snapshot;
        fixtureOf(ball)->GetShape()->m_radius = 0.25f;
        world.SaveSnapshot(snapshot);
        stopAndCheck();
        CHECK(listing() == "b2World::SaveSnapshot\nshape edits pending\n");
    }
}

TEST_CASE_FIXTURE(RecordedSandbox, "g_blockSolve is recorded, and a player neither reads nor writes it") {
    addGround();
    addStack(3);
    start();
    step(5);
    g_blockSolve = false;
    step(5);
    stopAndCheck();
    CHECK_FALSE(g_blockSolve);
    g_blockSolve = true;
    checkReplay(recording, world.ComputeHash());
}

TEST_CASE_FIXTURE(RecordedSandbox,
                  "a snapshot older than the recording is written once, however often it is restored") {
    addGround();
    addStack(4);
    b2Snapshot older;
    world.SaveSnapshot(older);
    step(5);
    start();
    for (int attempt = 0; attempt < 3; ++attempt) {
        addBall({3, 3});
        step(5);
        world.RestoreSnapshot(older);
    }
    stopAndCheck();
    Splicer records(recording);
    CHECK((records.find(opcodeOf<&Playback::loadWorld>, 1) != records.pieces.end()));
    CHECK((records.find(opcodeOf<&Playback::loadWorld>, 2) == records.pieces.end()));
}

TEST_CASE_FIXTURE(RecordedSandbox, "a partial restore that leaves out a body of another type and shape replays") {
    b2Body* ledge = addBox({0, 0}, b2_staticBody);
    b2Snapshot older, newer;
    world.SaveSnapshot(older);
    start();
    world.SaveSnapshot(newer);
    ledge->SetType(b2_dynamicBody);
    static_cast<b2PolygonShape*>(fixtureOf(ledge)->GetShape())->SetAsBox(0.6f, 0.5f);
    for (const b2Snapshot* snapshot : {&newer, &older}) {
        step();
        REQUIRE(world.RestoreSnapshot(*snapshot, b2BodySelection::Movable()) == b2Status::ok);
    }
    step();
    stopAndCheck();
}

TEST_CASE_FIXTURE(RecordedSandbox, "a recording goes on through a load and a move of its world") {
    addGround();
    addStack(2);
    b2Buffer level;
    world.Serialize(level);
    b2World first({0, -5});
    REQUIRE(first.StartRecording(recording) == b2Status::ok);
    first.Step(tick, 8, 3);
    first.Deserialize(level.GetData(), level.GetSize());
    first.GetBodyList()->ApplyForceToCenter({30, 0}, false);
    b2World second(std::move(first));
    for (int i = 0; i < 20; ++i) second.Step(tick, 8, 3);
    REQUIRE(second.StopRecording() == b2Status::ok);
    checkReplay(recording, second.ComputeHash());

    b2ReplayPlayer player(recording);
    for (const int frame : {21, 1, 2, 0, 18}) {
        REQUIRE(player.Seek(frame));
        CHECK(player.GetWorld().GetBodyCount() == (frame < 2 ? 0 : 3));
    }
    CHECK_FALSE(player.HasDiverged());
}
