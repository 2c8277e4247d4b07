// The setters that skip their guard for an awake body do what the guarded ones do. A recording makes them take it.
#include "base/float_mode.h"
#include "model/world.h"
#include "support/captured_errors.h"
#include "support/yard.h"

#include <doctest/doctest.h>

#include <cmath>
#include <limits>

namespace manybox {
namespace {

using QuickSetter = void (*)(b2Body& body, b2Vec2 value);

const QuickSetter quickSetters[] = {
    [](b2Body& body, b2Vec2 value) { body.SetLinearVelocity(value); },
    [](b2Body& body, b2Vec2 value) { body.SetAngularVelocity(value.x); },
    [](b2Body& body, b2Vec2 value) {
        body.ApplyForce(value, {1, 2}, true);
    },
    [](b2Body& body, b2Vec2 value) {
        body.ApplyForce({1, 2}, value, false);
    },
    [](b2Body& body, b2Vec2 value) { body.ApplyForceToCenter(value, true); },
    [](b2Body& body, b2Vec2 value) {
        body.ApplyForceToCenter({0.1f, 0.3f}, true), body.ApplyForceToCenter(value, true);
    },
    [](b2Body& body, b2Vec2 value) { body.ApplyTorque(value.x, false); },
    [](b2Body& body, b2Vec2 value) {
        body.ApplyLinearImpulse(value, {1, 2}, true);
    },
    [](b2Body& body, b2Vec2 value) { body.ApplyLinearImpulseToCenter(value, true); },
    [](b2Body& body, b2Vec2 value) { body.ApplyAngularImpulse(value.x, true); },
};

/// The world's bytes, and the number of refusals. Only after a step may the setters write inline.
std::string outcomeOf(Yard& yard, QuickSetter set, b2Body& body, b2Vec2 value, FloatMode mode, bool guarded,
                      bool afterStep) {
    const CapturedErrors errors;
    b2Snapshot before;
    b2Recording recording;
    b2Buffer bytes;
    const uint64_t hash = yard.world.ComputeHash();
    yard.world.SaveSnapshot(before);
    if (afterStep) yard.run(1);
    yard.crates[2]->ApplyForceToCenter({1, 0}, true); // A frame's first force is never inline.
    REQUIRE((recordOf(&body).world->inlineWrites.get() == InlineWrites::velocitiesAndForces) == afterStep);
    if (guarded) yard.world.StartRecording(recording);
    setFloatMode(mode);
    set(body, value);
    setFloatMode(engineFloatMode);
    if (guarded) yard.world.StopRecording();
    CHECK(yard.world.Validate() == b2Status::ok);
    yard.world.Serialize(bytes);
    yard.world.RestoreSnapshot(before);
    CHECK(yard.world.ComputeHash() == hash);
    return std::string(reinterpret_cast<const char*>(bytes.GetData()), bytes.GetSize()) +
           std::to_string(errors.count());
}

TEST_CASE("setting a velocity or applying a force gives the same bits and refusals with and without the guard") {
#ifdef MANYBOX_X86
    constexpr FloatMode gameMode = engineFloatMode | 0xA040; // Rounds down, and flushes denormals.
#else
    constexpr FloatMode gameMode = engineFloatMode;
#endif
    Yard yard(3);
    yard.crates[1]->SetType(b2_kinematicBody);
    yard.run(10); // so that the sleep timers are running
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const QuickSetter set : quickSetters) {
        for (b2Body* body : {yard.crates[0], yard.crates[1], yard.ground}) {
            for (const float x :
                 {0.0f, -0.0f, 1e-40f, 1e-25f, 1e-19f, 1.1e-19f, -0.7f, 2e18f, b2_maxFloat, infinity, NAN}) {
                for (const b2Vec2 value : {b2Vec2(x, 0), b2Vec2(-0.0f, x)}) {
                    CAPTURE(x);
                    for (const bool stepped : {false, true}) {
                        const std::string expected = outcomeOf(yard, set, *body, value, engineFloatMode, true, stepped);
                        CHECK((outcomeOf(yard, set, *body, value, engineFloatMode, false, stepped) == expected));
                        CHECK((outcomeOf(yard, set, *body, value, gameMode, false, stepped) == expected));
                    }
                }
            }
        }
    }
}

TEST_CASE("an awake body that is destroyed, or that a restore has taken away, refuses every setter") {
    Yard yard;
    b2Snapshot before;
    yard.world.SaveSnapshot(before);
    b2Body* undone = yard.addCrate({0, 5});
    yard.world.RestoreSnapshot(before);
    yard.world.DestroyBody(yard.crates[0]);
    yard.run(1);
    yard.crates[1]->ApplyForceToCenter({1, 0}, true);
    for (const QuickSetter set : quickSetters) {
        for (b2Body* body : {undone, yard.crates[0]}) {
            const CapturedErrors errors;
            set(*body, {1, 1});
            REQUIRE(!errors.empty());
            CHECK(errors[0].status == b2Status::invalidArgument);
        }
    }
}

TEST_CASE("a restore takes back what was set on an awake body that is disabled, and so is in no step") {
    Yard yard(3);
    yard.crates[0]->SetEnabled(false);
    REQUIRE(yard.crates[0]->IsAwake());
    b2Snapshot before;
    yard.world.SaveSnapshot(before);
    yard.run(1);
    yard.crates[0]->SetLinearVelocity({3, 0});
    yard.world.RestoreSnapshot(before);
    CHECK(yard.crates[0]->GetLinearVelocity().x == 0);
}

TEST_CASE("every force lasts for one step, also after ClearForces") {
    b2World world({0, 0});
    b2BodyDef def;
    def.type = b2_dynamicBody;
    b2Body* body = world.CreateBody(&def);
    const b2MassData twoKilos{2, {0, 0}, 0};
    body->SetMassData(&twoKilos);
    world.Step(0.25f, 1, 1);
    body->ApplyForceToCenter({100, 0}, true);
    world.ClearForces();
    for (int push = 1; push <= 2; ++push) {
        body->ApplyForceToCenter({8, 0}, true);
        for (int i = 0; i < 2; ++i) world.Step(0.25f, 1, 1);
        CHECK(body->GetLinearVelocity().x == float(push));
    }
}

TEST_CASE("the setters are refused while the world is being serialized") {
    struct Meddler : b2UserDataHooks {
        uint64_t SaveBody(b2Body* body) override {
            body->SetLinearVelocity({5, 0});
            return 0;
        }
    } meddler;
    Yard yard(1);
    yard.run(1);
    const CapturedErrors errors;
    b2Buffer bytes;
    yard.world.Serialize(bytes, &meddler);
    CHECK(errors.count() == size_t(yard.world.GetBodyCount()));
    CHECK(yard.crates[0]->GetLinearVelocity().x < 1);
}

} // namespace
} // namespace manybox
