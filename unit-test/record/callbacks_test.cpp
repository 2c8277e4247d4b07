// What is recorded of the things that a game does inside the engine's callbacks.
#include "record/recorded_sandbox.h"
#include "support/callbacks.h"
#include "support/captured_errors.h"

#include <csetjmp>

using namespace manybox;
using namespace manybox::testing;

namespace {

struct GameError {};

/// Edits contacts on the workers, and asks for only some of the classic calls, in which it pushes.
struct Hasty : b2ContactListener, b2ContactFilter {
    static uint64_t tagOf(b2Fixture* a, b2Fixture* b) { return (a->GetId() * 7 + b->GetId()) % 5; }
    static uint64_t tagOf(b2Contact* contact) { return tagOf(contact->GetFixtureA(), contact->GetFixtureB()); }

    bool BeginContactImmediate(b2Contact* contact, uint32) override {
        contact->SetRestitution(0.1f * float(tagOf(contact)));
        if (throws && tagOf(contact) == 4) throw GameError();
        return tagOf(contact) == 1;
    }
    bool PreSolveImmediate(b2Contact* contact, const b2Manifold* old, uint32) override {
        if (tagOf(contact) == 2) contact->SetEnabled(old->pointCount > 0);
        if (tagOf(contact) == 3) contact->GetManifold()->points[0].tangentImpulse = 0;
        return old->pointCount == 1;
    }
    bool PostSolveImmediate(b2Contact* contact, const b2ContactImpulse* impulse, uint32) override {
        contact->SetTangentSpeed(b2Min(impulse->normalImpulses[0], 1.0f));
        return false;
    }
    void BeginContact(b2Contact* contact) override { contact->GetFixtureB()->GetBody()->SetAngularVelocity(3); }
    void PreSolve(b2Contact* contact, const b2Manifold*) override {
        contact->SetFriction(0.9f * contact->GetFriction());
    }

    using b2ContactFilter::ShouldCollide;
    bool ShouldCollide(b2Fixture* a, b2Fixture* b, uint32) override {
        return tagOf(a, b) != 0 || a->GetBody()->GetType() == b2_staticBody;
    }

    bool throws = false;
};

} // namespace

TEST_CASE("callbacks that change nothing cost no bytes") {
    const auto record = [](bool listens) {
        RecordedSandbox sandbox;
        sandbox.addGround();
        sandbox.addStack(3);
        Events events(sandbox.world);
        ScriptedFilter filter(sandbox.world);
        events.onPreSolve = [](b2Contact* contact, const b2Manifold*) {
            contact->SetEnabled(contact->GetManifold()->pointCount > 0);
            contact->ResetFriction();
        };
        if (!listens) sandbox.world.SetContactListener(nullptr);
        sandbox.start();
        sandbox.step(10);
        sandbox.stopAndCheck();
        CHECK((events.count('P') > 0) == listens);
        return bytesOf(sandbox.recording);
    };
    CHECK((record(true) == record(false)));
}

TEST_CASE("immediate callbacks and parallel filters record alike on any threads") {
    bool throws = false;
    SUBCASE("that return") {}
    SUBCASE("that throw") { throws = true; }
    const auto record = [&](int threadCount) {
        b2ThreadPoolTaskExecutor pool(b2ThreadPoolOptions{threadCount});
        RecordedSandbox sandbox;
        Hasty hasty;
        hasty.throws = throws;
        sandbox.world.SetContactListener(&hasty);
        sandbox.world.SetContactFilter(&hasty);
        sandbox.addGround();
        for (int row = 0; row < 5; ++row)
            for (int column = -30; column < 30; ++column) sandbox.addBall({float(column), 0.7f + 0.9f * float(row)});
        for (int i = 0; i < 5; ++i) sandbox.addBall({float(35 + 2 * i), 4})->SetLinearVelocity({0, -90});
        sandbox.start();
        for (int i = 0; i < 25; ++i) {
            try {
                sandbox.world.Step(tick, 4, 2, pool);
            } catch (const GameError&) {
                CHECK(throws);
            }
        }
        sandbox.stopAndCheck();
        checkReplay(sandbox.recording, sandbox.world.ComputeHash(), &pool);
        CHECK(sandbox.lists(" in the narrow phase's immediate callbacks\n  b2Contact::"));
        CHECK(sandbox.lists(" in PostSolveImmediate\n  b2Contact::SetTangentSpeed"));
        CHECK(sandbox.lists(" in ShouldCollide\n  filter answered"));
        CHECK(sandbox.lists("left abruptly") == throws);
        return bytesOf(sandbox.recording);
    };
    CHECK((record(4) == record(1)));
}

TEST_CASE_FIXTURE(RecordedSandbox, "without a filter every pair collides, in the replay too") {
    addGround();
    b2Body* box = addRestingBox();
    b2Filter nothing;
    nothing.maskBits = 0;
    fixtureOf(box)->SetFilterData(nothing);
    world.SetContactFilter(nullptr);
    start();
    step(30);
    CHECK(heightOf(box) > 0.4f);
    stopAndCheck();
}

TEST_CASE_FIXTURE(RecordedSandbox, "calls from the listeners of a destruction are replayed inside it") {
    addGround();
    const std::vector<b2Body*> stack = addStack(3);
    b2Body* chained = addBall({5, 5});
    addHinge(stack[0], chained, {5, 5});
    step();
    Events events(world);
    events.onJointGoodbye = [&](b2Joint*) {
        if (chained != nullptr) world.DestroyBody(std::exchange(chained, nullptr));
    };
    events.onFixtureGoodbye = [&](b2Fixture*) { addBall({9, 9}); };
    events.onEnd = [&](b2Contact*) { stack[2]->SetLinearVelocity({0, 4}); };
    start();
    world.DestroyBody(stack[0]);
    step(5);
    stopAndCheck();
    CHECK(lists(
        "b2World::DestroyBody\n in SayGoodbye\n  b2World::DestroyBody\n   in SayGoodbye\n    b2World::CreateBody"));
    CHECK(lists(" in EndContact\n  b2Body::SetLinearVelocity"));
}

TEST_CASE_FIXTURE(RecordedSandbox, "a destruction that an immediate callback leaves by a throw replays") {
    struct Thrower : b2ContactListener {
        bool EndContactImmediate(b2Contact* contact, uint32) override {
            contact->SetFriction(0);
            throw GameError();
        }
    } thrower;
    addGround();
    const std::vector<b2Body*> stack = addStack(2);
    step();
    world.SetContactListener(&thrower);
    start();
    CHECK_THROWS_AS(world.DestroyBody(stack[1]), GameError);
    stack[0]->ApplyTorque(1, false);
    SUBCASE("before a call") { stack[0]->SetGravityScale(2); }
    SUBCASE("before a step") {}
    step(3);
    stopAndCheck();
    CHECK(lists(" in EndContactImmediate\n  b2Contact::SetFriction\n  left abruptly\nforces applied\n"));
}

TEST_CASE_FIXTURE(RecordedSandbox, "a contact that outlives its EndContact, and then parts, leaves the solver") {
    addGround();
    b2Body* box = addRestingBox();
    step();
    Events events(world);
    events.onEnd = [](b2Contact*) { throw GameError(); };
    start();
    CHECK_THROWS_AS(world.DestroyBody(box), GameError);
    box->SetTransform({0, 0.56f}, 0);
    step();
    CHECK(world.Validate() == b2Status::ok);
    stopAndCheck();
}

TEST_CASE_FIXTURE(RecordedSandbox, "a query's callback may destroy a body") {
    addBall({0, 0});
    start();
    query(world, {-1, -1}, {1, 1}, [&](b2Fixture* fixture) { return world.DestroyBody(fixture->GetBody()), false; });
    stopAndCheck();
    CHECK(listing() == "b2World::DestroyBody\n");
}

TEST_CASE("a step that is left by a jump, from any of its callbacks, replays") {
    for (int chosen = 1; chosen < 40; ++chosen) {
        CAPTURE(chosen);
        RecordedSandbox sandbox;
        sandbox.addGround();
        b2Body* top = sandbox.addStack(2).back();
        sandbox.addBall({4, 1})->SetLinearVelocity({0, -60});
        Events events(sandbox.world);
        std::jmp_buf exit;
        int calls = 0;
        const auto count = [&](auto...) {
            if (++calls == chosen) std::longjmp(exit, 1); // NOLINT(cert-err52-cpp)
        };
        events.onBegin = events.onEnd = count;
        events.onPreSolve = count;
        events.onPostSolve = count;
        sandbox.start();
        const auto step = [&] {
            if (setjmp(exit) == 0) sandbox.step(); // NOLINT(cert-err52-cpp)
        };
        for (int frame = 0; frame < 12; ++frame) {
            top->ApplyForceToCenter({1, 0}, frame % 2 == 0);
            step();
        }
        sandbox.stopAndCheck();
        REQUIRE(sandbox.lists("left abruptly"));
        b2ReplayPlayer player(sandbox.recording);
        player.SetKeyframePolicy(1, SIZE_MAX);
        for (int frame = 12; frame >= 0; --frame) REQUIRE(player.Seek(frame));
        REQUIRE(player.Validate() == b2Status::ok);
    }
}

TEST_CASE_FIXTURE(RecordedSandbox, "sub-steps and their callbacks replay") {
    addGround();
    world.SetSubStepping(true);
    for (int i = 0; i < 3; ++i) addBall({0, float(1 + 2 * i)})->SetLinearVelocity({0, -100});
    Events events(world);
    events.onPreSolve = [&](b2Contact* contact, const b2Manifold*) { contact->SetEnabled(events.count('P') % 3 != 0); };
    start();
    step(15);
    stopAndCheck();
    CHECK(lists(" in PreSolve\n  b2Contact::SetEnabled"));
}

TEST_CASE_FIXTURE(RecordedSandbox, "a body that overflows is disabled in the replay, which does not fail") {
    b2Body* body = addBall({0, 0});
    CapturedErrors errors;
    start();
    for (int i = 0; i < 2; ++i) body->ApplyLinearImpulseToCenter({b2_maxFloat, 0}, false);
    step(2);
    CHECK(errors.takeOne(b2Status::overflow));
    stopAndCheck();
    CHECK(errors.empty());
}

TEST_CASE_FIXTURE(RecordedSandbox, "a recording that is stopped from a callback ends at that point") {
    addGround();
    addBall({0, 0.8f});
    uint64_t hash = 0;
    Events events(world);
    events.onBegin = [&](b2Contact* contact) {
        contact->SetRestitution(1);
        hash = world.ComputeHash();
        world.StopRecording();
    };
    start();
    step(30);
    checkReplay(recording, hash);
}

TEST_CASE_FIXTURE(RecordedSandbox, "a step from a destruction listener ends the recording, and not the game") {
    b2Body* doomed = addBall({0, 0});
    Events events(world);
    events.onFixtureGoodbye = [&](b2Fixture*) { step(); };
    CapturedErrors errors;
    start();
    step(3);
    world.DestroyBody(doomed);
    step();
    CHECK(errors.takeOne(b2Status::unsupported, "b2World::Step"));
    CHECK(recording.GetStatus() == b2Status::unsupported);
    CHECK(world.GetBodyCount() == 0);
    CHECK(b2ReplayPlayer(recording).Validate() == b2Status::ok);
}
