// Hooks, commands, edits and errors, for both steppers.
#include "support/captured_errors.h"
#include "support/dice.h"
#include "support/frames.h"

#include <stdexcept>
#include <string>

namespace manybox::testing {
namespace {

constexpr uint64_t scriptTicks = 90;

/// The commands of a small game, some of which create and destroy.
void playTick(b2World& world, uint64_t at) {
    b2Body* newest = world.GetBodyList();
    newest->ApplyForceToCenter({float(at % 7) * 20 - 60, 10}, true);
    if (at % 25 == 24) world.DestroyBody(newest);
    if (at % 10 != 3) return;
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = {-3, 1 + float(at % 3)};
    def.linearVelocity = {40, 0};
    const b2CircleShape shot = circle(0.3f);
    world.CreateBody(&def)->CreateFixture(&shot, 2);
}

std::vector<uint64_t> hashesOfPlainSteps() {
    Sandbox game;
    game.addGround();
    game.addStack(5);
    std::vector<uint64_t> hashes;
    for (uint64_t at = 0; at < scriptTicks; ++at) {
        playTick(game.world, at);
        game.step();
        hashes.push_back(game.world.ComputeHash());
    }
    return hashes;
}

} // namespace

TEST_CASE("the same commands at the same ticks give the hashes of plain steps, whatever the frames") {
    const std::vector<uint64_t> expected = hashesOfPlainSteps();
    for (const Loop loop : everyLoop) {
        for (const float longestFrame : {0.005f, 0.04f, 0.6f}) {
            Frames game;
            game.addGround();
            game.addStack(5);
            std::vector<uint64_t> hashes;
            game.hooks.afterStep = [&](uint64_t at) {
                if (at <= scriptTicks) hashes.push_back(game.world.ComputeHash());
            };
            game.hooks.beforeBatch = [&](uint64_t first, int) {
                for (uint64_t at = scriptTicks; first == 0 && at-- > 0;)
                    game.stepper->QueueAt(at, [at](b2World& world) { playTick(world, at); });
            };
            game.start(loop);
            Dice dice{7};
            while (game.stepper->GetTick() < scriptTicks) game.frame(double(dice.between(0, longestFrame)));
            game.stepper.reset();
            CHECK(hashes == expected);
        }
    }
}

TEST_CASE("a recording made under a stepper replays to the same world") {
    for (const Loop loop : everyLoop) {
        b2Recording recording;
        Frames game;
        game.addGround();
        game.addStack(5);
        game.hooks.beforeStep = [&](uint64_t at) { playTick(game.world, at); };
        game.hooks.afterBatch = [&](uint64_t) { game.world.GetBodyList()->ApplyAngularImpulse(0.01f, true); };
        REQUIRE(game.world.StartRecording(recording) == b2Status::ok);
        game.start(loop);
        while (game.stepper->GetTick() < scriptTicks) game.frame(0.04);
        game.flush();
        REQUIRE(game.world.StopRecording() == b2Status::ok);

        b2ReplayPlayer player(recording);
        while (player.StepFrame()) {
        }
        while (player.StepCall()) {
        }
        CHECK_FALSE(player.HasDiverged());
        CHECK(uint64_t(player.GetFrameCount()) == game.stepper->GetTick());
        CHECK(player.GetWorld().ComputeHash() == game.world.ComputeHash());
    }
}

TEST_CASE("hooks and commands come in order, at the ticks that they are told") {
    for (const Loop loop : everyLoop) {
        Frames game;
        game.def.timeStep = 1.0f / 128;
        std::string story;
        const auto note = [&](const char* what, uint64_t at) { story += what + std::to_string(at) + " "; };
        game.start(loop);
        game.frame(2.0 / 128);
        game.stepper->Wait();
        uint64_t queuedFor = 0;
        game.hooks.beforeBatch = [&](uint64_t first, int count) {
            CHECK(first == queuedFor);
            note("batch of ", uint64_t(count));
        };
        game.hooks.beforeStep = [&](uint64_t at) { note("before ", at - queuedFor); };
        game.hooks.afterStep = [&](uint64_t at) { note("after ", at - queuedFor); };
        game.hooks.afterBatch = [&](uint64_t at) { note("end ", at - queuedFor); };
        queuedFor = game.stepper->Queue([&](b2World&) {
            game.stepper->Queue([&](b2World&) { story += "c "; });
            story += "a ";
        });
        CHECK(game.stepper->QueueAt(queuedFor, [&](b2World&) { story += "b "; }));
        game.frame(2.0 / 128);
        game.stepper->Wait();
        CHECK(story == "batch of 2 a b before 0 after 1 c before 1 after 2 end 2 ");

        CapturedErrors errors;
        CHECK_FALSE(game.stepper->QueueAt(queuedFor + 1, [](b2World&) {}));
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2Stepper::QueueAt"));
    }
}

TEST_CASE_FIXTURE(Frames, "a command may own things, which are freed whether or not it runs") {
    start(Loop::fixed);
    const auto token = std::make_shared<int>(0);
    stepper->Queue([token, only = std::make_unique<int>(5)](b2World&) { *token += *only; });
    stepper->QueueAt(1000, [token](b2World&) { *token += 100; });
    frame(0.1);
    CHECK(token.use_count() == 2);
    stepper.reset();
    CHECK(token.use_count() == 1);
    CHECK(*token == 5);
}

TEST_CASE("what the game's thread does shows at once, and steps made earlier do not undo it") {
    for (const Loop loop : everyLoop) {
        Frames game;
        game.def.lookAhead = 0.1f;
        b2Body* thrown = game.addDrifter({0, 0}, {1, 0});
        b2Body* doomed = game.addDrifter({0, 0}, {1, 0});
        const uint64_t thrownId = thrown->GetId(), doomedId = doomed->GetId();
        const uint64_t bystander = game.addDrifter({0, 0}, {1, 0})->GetId();
        game.start(loop);
        for (int i = 0; i < 10; ++i) game.frame();
        game.stepper->Wait();
        float expected = game.drawnX(bystander) - 50;
        thrown->SetTransform({550, 0}, 0);
        game.world.DestroyBody(doomed);
        const uint64_t spawned = game.addDrifter({-450, 0}, {-1, 0})->GetId();
        game.world.ShiftOrigin({50, 0});
        for (int i = 0; i < 15; ++i) {
            CHECK(game.drawnX(thrownId) == about(500.125, 0.126));
            CHECK(game.drawnX(spawned) == about(-500.125, 0.126));
            CHECK(game.drawnX(bystander) == about(double(expected), 1e-3));
            CHECK_FALSE(game.stepper->Contains(doomedId));
            game.frame();
            expected += tick;
        }
        CHECK(game.drawnX(thrownId) > 500.1f);
    }
}

TEST_CASE("motion goes on smoothly through a shift of the origin between two frames of one step") {
    for (const Loop loop : everyLoop) {
        Frames game;
        game.def.timeStep = 0.05f;
        const uint64_t id = game.addDrifter({0, 0}, {1, 0})->GetId();
        game.start(loop);
        for (int frame = 1; frame < 30; ++frame) {
            if (frame == 17) game.stepper->Wait(), game.world.ShiftOrigin({-100, 0});
            game.frame(0.0071);
            const double travelled = std::fmax(0.0071 * frame - 0.05, 0);
            CHECK(game.drawnX(id) == about((frame < 17 ? 0 : 100) + travelled, 1e-4));
        }
    }
}

TEST_CASE("what a command does shows with its tick, and does not smear") {
    for (const Loop loop : everyLoop) {
        Frames game;
        game.def.timeStep = 0.05f;
        b2Body* body = game.addDrifter({0, 0}, {1, 0});
        b2Body* wall = game.addBody({0, 0}, b2_staticBody);
        const uint64_t id = body->GetId(), wallId = wall->GetId();
        b2Snapshot snapshot;
        game.start(loop);
        game.stepper->QueueAt(2, [&](b2World& world) { world.SaveSnapshot(snapshot); });
        game.stepper->QueueAt(4, [&](b2World&) { body->SetTransform({100, 0}, 0), wall->SetTransform({100, 0}, 0); });
        game.stepper->QueueAt(6, [&](b2World& world) { world.ShiftOrigin({-100, 0}); });
        game.stepper->QueueAt(8, [&](b2World& world) { world.RestoreSnapshot(snapshot); });
        for (int frame = 1; frame < 80; ++frame) {
            game.frame(0.0071);
            const double time = std::fmax(0.0071 * frame - 0.05, 0);
            const double offset = time < 0.2 ? 0 : time < 0.3 ? 100 : time < 0.4 ? 200 : 0;
            const double travelled = time < 0.2 ? time : time < 0.4 ? time - 0.2 : time - 0.3;
            CHECK(game.drawnX(id) == about(offset + travelled, 1e-4));
            CHECK(game.drawnX(wallId) == about(offset, 0));
        }
        game.stepper.reset();
    }
}

TEST_CASE("a stepper goes on with a world that is loaded under it") {
    for (const Loop loop : everyLoop) {
        Frames game;
        game.addGround();
        const uint64_t ball = game.addBall({0, 2})->GetId();
        b2Buffer bytes;
        game.world.Serialize(bytes);
        game.start(loop);
        for (int i = 0; i < 60; ++i) game.frame();
        game.stepper->Wait();
        REQUIRE(game.world.Deserialize(bytes.GetData(), bytes.GetSize()) == b2Status::ok);
        CHECK(game.stepper->GetTransform(ball).p.y == 2);
        for (int i = 0; i < 60; ++i) game.frame();
        CHECK(game.stepper->GetTransform(ball).p.y == about(0.5, 0.02));
        CHECK(game.events.size() == 2);
    }
}

TEST_CASE("an exception comes out of the stepper, which goes on with no command lost") {
    for (const Loop loop : everyLoop) {
        Frames game;
        const uint64_t id = game.addDrifter({0, 0}, {60, 0})->GetId();
        game.start(loop);
        game.stepper->Wait();
        int batchesOpen = 0, laterCommands = 0;
        game.hooks.beforeBatch = [&](uint64_t, int) { ++batchesOpen; };
        game.hooks.afterBatch = [&](uint64_t) { --batchesOpen; };
        game.hooks.afterStep = [](uint64_t at) { at == 9 ? throw std::runtime_error("hook ") : void(); };
        game.stepper->QueueAt(5, [](b2World&) { throw std::runtime_error("command "); });
        game.stepper->QueueAt(5, [&](b2World&) { ++laterCommands; });
        std::string caught;
        for (int i = 0; i < 10; ++i) {
            try {
                game.frame(0.05);
            } catch (const std::runtime_error& error) {
                caught += error.what();
            }
        }
        game.flush();
        CHECK(caught == "command hook ");
        CHECK(laterCommands == 1);
        CHECK(batchesOpen == 0);
        CHECK(game.stepper->GetTick() > 20);
        CHECK(game.drawnX(id) == about(double(game.stepper->GetTick()), 1e-3));
    }
}

TEST_CASE_FIXTURE(Frames, "a bad definition is refused by name") {
    CapturedErrors errors;
    const std::pair<const char*, void (*)(b2StepperDef&)> faults[] = {
        {"timeStep", [](b2StepperDef& bad) { bad.timeStep = 0; }},
        {"timeStep", [](b2StepperDef& bad) { bad.timeStep = NAN; }},
        {"velocityIterations", [](b2StepperDef& bad) { bad.velocityIterations = -1; }},
        {"positionIterations", [](b2StepperDef& bad) { bad.positionIterations = -1; }},
        {"lagPolicy", [](b2StepperDef& bad) { bad.lagPolicy = b2LagPolicy(2); }},
        {"maxLag", [](b2StepperDef& bad) { bad.maxLag = -1; }},
        {"maxBatchSteps", [](b2StepperDef& bad) { bad.maxBatchSteps = 0; }},
        {"start", [](b2StepperDef& bad) { bad.start = b2StepStart(-1); }},
        {"lookAhead", [](b2StepperDef& bad) { bad.lookAhead = INFINITY; }},
        {"smoothing", [](b2StepperDef& bad) { bad.smoothing = b2Smoothing(3); }},
        {"hitImpulse", [](b2StepperDef& bad) { bad.hitImpulse = NAN; }}};
    for (const auto& [name, spoil] : faults) {
        b2StepperDef bad;
        spoil(bad);
        b2BackgroundStepper refused(world, bad);
        CHECK(refused.GetStatus() == b2Status::invalidArgument);
        REQUIRE(errors.count() == 1);
        CHECK(errors[0].message.find(name) == 0);
        errors.clear();
        refused.Update();
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2Stepper::Update"));
        CHECK(refused.Queue([](b2World&) {}) == UINT64_MAX);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2Stepper::Queue"));
    }
}

TEST_CASE_FIXTURE(Frames, "misuse of a stepper is reported") {
    CapturedErrors errors;
    start(Loop::fixed);
    CHECK(b2FixedStepper(world).GetStatus() == b2Status::invalidArgument);
    CHECK(errors.takeOne(b2Status::invalidArgument));
    stepper->SetTimeScale(-1);
    CHECK(errors.takeOne(b2Status::invalidArgument));
    CHECK(stepper->GetTimeScale() == 1);
    stepper->GetTransform(12345);
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2Stepper::GetTransform"));
    stepper->Queue([&](b2World&) { stepper->Update(); });
    frame(0.02);
    CHECK(errors.takeOne(b2Status::locked, "b2Stepper::Update"));
    stepper.reset();
    CHECK(b2FixedStepper(world).GetStatus() == b2Status::ok);
}

} // namespace manybox::testing
