// A Step while another is in a callback: nested in it, after it has jumped, or while it waits on another fibre.
#ifdef __linux__

#include "support/callbacks.h"
#include "support/captured_errors.h"
#include "support/sandbox.h"
#include "threading/fibre.h"

#include <csetjmp>
#include <thread>

namespace manybox::testing {
namespace {

using Action = std::function<void()>;
using Place = std::function<void(const Action&)>;

constexpr char everyCallback[] = {'B', 'E', 'P', 'S', '?'};
constexpr int lowLevel = 0, middleLevel = 1, highLevel = 2;

/// Two slow and two fast balls bounce off a thin floor, so that the narrow phase, the solver and continuous collision
/// all have events. The callbacks of one kind run `action`.
struct Bounces : Sandbox {
    Events events{world};
    ScriptedFilter filter{world};
    Action action = [] {};
    std::jmp_buf target{};

    explicit Bounces(char callback) {
        removeGravity();
        add(segment({-50, 0}, {50, 0}), {0, 0}, b2_staticBody);
        for (int i = 0; i < 4; ++i) {
            b2Body* ball = add(circle(0.1f), {float(i), i < 2 ? 0.105f : 0.5f});
            ball->SetLinearVelocity({0, i < 2 ? -3.0f : -60.0f});
            fixtureOf(ball)->SetRestitution(1);
        }
        if (callback == 'B') events.onBegin = [this](b2Contact*) { action(); };
        if (callback == 'E') events.onEnd = [this](b2Contact*) { action(); };
        if (callback == 'P') events.onPreSolve = [this](b2Contact*, const b2Manifold*) { action(); };
        if (callback == 'S') events.onPostSolve = [this](b2Contact*, const b2ContactImpulse*) { action(); };
        if (callback == '?') filter.decide = [this](b2Fixture*, b2Fixture*) { return action(), true; };
    }

    void jump() { std::longjmp(target, 1); } // NOLINT(cert-err52-cpp)

    /// Returns whether the step was left by `jump`.
    bool stepOrJump() {
        if (setjmp(target) != 0) return true; // NOLINT(cert-err52-cpp)
        step();
        return false;
    }

    /// Steps until the callback has come `count` times before, and then leaves it by `jump`.
    void stepUntilJump(int count) {
        action = [this, count]() mutable { count-- == 0 ? jump() : void(); };
        for (int i = 0; i < 6 && !stepOrJump();) ++i;
    }

    void checkSameAs(Bounces& twin) {
        CHECK(world.ComputeHash() == twin.world.ComputeHash());
        CHECK(events.log == twin.events.log);
        CHECK(events.count('B') == 4);
        CHECK(events.count('E') == 4);
    }
};

__attribute__((noinline)) void deeper(int kibibytes, const Action& action) {
    volatile char filler[1024];
    filler[0] = 0;
    kibibytes > 0 ? deeper(kibibytes - 1, action) : action();
    filler[1] = filler[0];
}

Place atDepth(int kibibytes) {
    return [=](const Action& action) { deeper(kibibytes, action); };
}

Place onFibre(int level) {
    return [=](const Action& action) { Fibre(level, action).resume(); };
}

void onThread(const Action& action) { std::thread(action).join(); }

} // namespace

TEST_CASE("a Step from any callback is refused and changes nothing, on a thread or a fibre") {
    for (const char callback : everyCallback) {
        for (const Place& place : {atDepth(0), onFibre(middleLevel)}) {
            CAPTURE(callback);
            Bounces twin(callback), game(callback);
            twin.step(6);
            CapturedErrors errors;
            size_t attempts = 0;
            game.action = [&] { deeper(attempts++ % 2 == 0 ? 0 : 40, [&] { game.step(); }); };
            place([&] { game.step(6); });
            CHECK(attempts >= 4);
            REQUIRE(errors.count() == attempts);
            for (size_t i = 0; i < attempts; ++i) CHECK(errors[i].status == b2Status::locked);
            game.checkSameAs(twin);
        }
    }
}

TEST_CASE("after a longjmp the next Step works from any depth, fibre or thread") {
    const Place places[] = {atDepth(0), atDepth(64), onFibre(lowLevel), onFibre(highLevel), onThread};
    for (const char callback : everyCallback) {
        for (const int count : {0, 3}) {
            Bounces twin(callback);
            twin.stepUntilJump(count);
            twin.step(6);
            for (const Place& first : places) {
                for (const Place& next : places) {
                    INFO(callback, " ", count, ", from place ", &first - places, " to ", &next - places);
                    Bounces game(callback);
                    first([&] { game.stepUntilJump(count); });
                    REQUIRE(game.world.IsLocked());
                    next([&] { game.step(6); });
                    game.checkSameAs(twin);
                }
            }
        }
    }
}

TEST_CASE("a callback that always jumps is called in every step, however deep each begins") {
    Bounces game('P');
    game.action = [&] { game.jump(); };
    for (int depth = 0; depth < 100; ++depth) deeper(depth, [&] { CHECK(game.stepOrJump()); });
    game.action = [] {};
    game.step();
}

TEST_CASE("a world that was left by longjmp can be stepped from the callback of one whose step lies in its place") {
    Bounces left('P'), other('P');
    left.action = [&] { left.jump(); };
    other.action = [&] {
        left.action = [] {};
        left.step();
    };
    for (Bounces* game : {&left, &other}) deeper(0, [&] { game->stepOrJump(); });
    CHECK_FALSE(left.world.IsLocked());
}

TEST_CASE("a callback may switch fibres, step another world there, and go on on another thread") {
    b2ThreadPoolOptions options;
    options.totalThreadCount = 2;
    b2ThreadPoolTaskExecutor pool(options);
    for (const char callback : everyCallback) {
        for (const int otherLevel : {lowLevel, highLevel}) {
            INFO(callback, ", level ", otherLevel);
            Bounces twin(callback), other(callback), game(callback);
            twin.step(6);
            Fibre fibre(middleLevel, [&] {
                for (int i = 0; i < 6; ++i) game.world.Step(tick, 8, 3, pool);
            });
            game.action = [&] { fibre.yield(); };
            int switches = 0;
            for (bool ended = fibre.resume(); !ended; ++switches) {
                onFibre(otherLevel)([&] { other.step(); });
                switches % 2 == 0 ? onThread([&] { ended = fibre.resume(); }) : void(ended = fibre.resume());
            }
            CHECK(switches >= 4);
            game.checkSameAs(twin);
        }
    }
}

TEST_CASE("a Step from another fibre takes over from a suspended callback, whose step reports that and leaves") {
    enum Then { returns, throws, isLoadedFirst };
    struct Thrown {};
    for (const char callback : everyCallback) {
        for (const int level : {lowLevel, highLevel}) {
            for (const Then then : {returns, throws, isLoadedFirst}) {
                INFO(callback, ", level ", level, ", then ", int(then));
                Bounces twin(callback), game(callback);
                twin.stepUntilJump(3);
                twin.step(6);

                CapturedErrors errors;
                b2Recording recording;
                REQUIRE(game.world.StartRecording(recording) == b2Status::ok);
                int calls = 0;
                bool caught = false;
                Fibre fibre(middleLevel, [&] {
                    try {
                        for (int i = 0; i < 6 && calls <= 3; ++i) game.step();
                    } catch (const Thrown&) {
                        caught = true;
                    }
                });
                game.action = [&] {
                    if (calls++ != 3) return;
                    fibre.yield();
                    if (then == throws) throw Thrown();
                };
                REQUIRE_FALSE(fibre.resume());
                onFibre(level)([&] { game.step(6); });
                if (then == isLoadedFirst) {
                    b2Buffer bytes;
                    game.world.Serialize(bytes);
                    game.world.Deserialize(bytes.GetData(), bytes.GetSize());
                }
                CHECK(errors.empty());

                REQUIRE(fibre.resume());
                CHECK((then == throws ? caught : errors.takeOne(b2Status::locked, "b2World::Step")));
                game.checkSameAs(twin);
                REQUIRE(game.world.StopRecording() == b2Status::ok);
                b2ReplayPlayer player(recording);
                while (player.StepFrame()) {
                }
                CHECK_FALSE(player.HasDiverged());
                CHECK(player.GetWorld().ComputeHash() == twin.world.ComputeHash());
            }
        }
    }
}

TEST_CASE("a step that was taken over leaves its successor alone, even if that is suspended too") {
    Bounces twin('P'), game('P');
    twin.stepUntilJump(0);
    twin.step(6);
    CapturedErrors errors;
    Fibre first(highLevel, [&] { game.step(); }), second(lowLevel, [&] { game.step(6); });
    int calls = 0;
    game.action = [&] { ++calls == 1 ? first.yield() : calls == 2 ? second.yield() : void(); };
    REQUIRE_FALSE(first.resume());
    REQUIRE_FALSE(second.resume());
    CHECK(first.resume());
    CHECK(errors.takeOne(b2Status::locked));
    CHECK(game.world.IsLocked());
    CHECK(second.resume());
    CHECK(errors.empty());
    game.checkSameAs(twin);
}

// Each fibre lies below the last and hides its callers, as frames without unwind tables would on one stack.
TEST_CASE("nesting that cannot be proved is bounded") {
    Bounces game('P');
    CapturedErrors errors;
    int depth = 0, deepest = 0;
    game.action = [&] {
        deepest = std::max(deepest, ++depth);
        if (depth < Fibre::levelCount) onFibre(Fibre::levelCount - depth)([&] { game.step(); });
        --depth;
    };
    game.step();
    CHECK(deepest > 1);
    CHECK(deepest < Fibre::levelCount);
    CHECK_FALSE(game.world.IsLocked());
    for (size_t i = 0; i < errors.count(); ++i) CHECK(errors[i].status == b2Status::locked);
    CHECK(errors.count() >= size_t(deepest));
}

TEST_CASE_FIXTURE(Sandbox, "a Step from another fibre is refused while the engine waits for its executor") {
    struct Switching : b2ThreadPoolTaskExecutor {
        Action action;
        using b2ThreadPoolTaskExecutor::b2ThreadPoolTaskExecutor;
        b2TaskGroup* AcquireTaskGroup() override {
            action();
            return b2ThreadPoolTaskExecutor::AcquireTaskGroup();
        }
    };
    b2ThreadPoolOptions options;
    options.totalThreadCount = 2;
    Switching executor(options);
    addGround();
    for (int i = 0; i < 1500; ++i) addRestingBox(1.5f * float(i));
    CapturedErrors errors;
    size_t attempts = 0;
    executor.action = [&] {
        ++attempts;
        onFibre(lowLevel)([&] { step(); });
    };
    for (int i = 0; i < 2; ++i) world.Step(tick, 8, 3, executor);
    CHECK(attempts > 0);
    CHECK(errors.count() == attempts);
}

} // namespace manybox::testing

#endif
