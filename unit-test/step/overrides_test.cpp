// A step spares itself the callbacks that a listener does not override, and the listener cannot tell.
#include "model/overrides.h"
#include "support/callbacks.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

struct Toucher : b2ContactListener {
    std::function<void()> onBegin;
    int begins = 0;

    void BeginContact(b2Contact* /*contact*/) override {
        ++begins;
        if (onBegin) onBegin();
    }
};

struct Owner {
    virtual ~Owner() = default;
};

/// Its listener is not its first base.
struct Solver : Owner, Toucher {
    int preSolves = 0, postSolves = 0;

    void PreSolve(b2Contact* contact, const b2Manifold* old) override {
        b2ContactListener::PreSolve(contact, old);
        ++preSolves;
    }
    void PostSolve(b2Contact* /*contact*/, const b2ContactImpulse* /*impulse*/) override { ++postSolves; }
};

#if defined(__linux__) && defined(MANYBOX_X86)
TEST_CASE("a listener's overrides are told from the callbacks that it inherits") {
    struct Immediate : b2ContactListener {
        bool PostSolveImmediate(b2Contact* /*contact*/, const b2ContactImpulse* /*impulse*/,
                                uint32 /*threadId*/) override {
            return false;
        }
    };
    const auto spell = [](Overrides has) {
        return std::vector<bool>{has.preSolve, has.postSolve, has.preSolveImmediate, has.postSolveImmediate};
    };
    CHECK((spell(overridesOf(Toucher())) == std::vector<bool>{false, false, false, false}));
    CHECK((spell(overridesOf(Solver())) == std::vector<bool>{true, true, false, false}));
    CHECK((spell(overridesOf(Immediate())) == std::vector<bool>{false, false, false, true}));
}
#endif

TEST_CASE_FIXTURE(Sandbox, "a listener that a base class's constructor has set hears what the whole object overrides") {
    struct Base : b2ContactListener {
        explicit Base(b2World& world) {
            world.SetContactListener(this);
            world.Step(tick, 8, 3);
        }
    };
    struct Whole : Base {
        using Base::Base;
        int preSolves = 0;
        void PreSolve(b2Contact* /*contact*/, const b2Manifold* /*oldManifold*/) override { ++preSolves; }
    };
    addGround();
    addRestingBox();
    const Whole listener(world);
    step(3);
    CHECK(listener.preSolves == 3);
    world.SetContactListener(nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "a listener that takes over in BeginContact gets PreSolve for the rest of that step") {
    addGround();
    for (int i = 0; i < 5; ++i) addRestingBox(2.0f * float(i));
    Toucher first;
    Solver second;
    first.onBegin = [&] {
        if (first.begins == 2) world.SetContactListener(&second);
    };
    world.SetContactListener(&first);
    step();
    CHECK(first.begins == 2);
    CHECK(second.begins == 3);
    CHECK(second.preSolves == 4);
    CHECK(second.postSolves == 5);
    world.SetContactListener(nullptr);
}

TEST_CASE("a world goes the same way whichever callbacks its listener overrides") {
    const auto hashWith = [](b2ContactListener* listener) {
        Sandbox box;
        box.addGround();
        box.addStack(6);
        box.addBall({-6, 3})->SetLinearVelocity({30, 0});
        box.world.SetContactListener(listener);
        box.step(200);
        box.world.SetContactListener(nullptr);
        return box.world.ComputeHash();
    };
    Toucher toucher;
    Solver solver;
    CHECK(hashWith(&toucher) == hashWith(&solver));
    CHECK(toucher.begins == solver.begins);
    CHECK(toucher.begins > 6);
}

} // namespace
