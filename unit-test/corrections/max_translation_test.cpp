// b2World::SetMaxTranslation.
#include "support/captured_errors.h"
#include "support/dice.h"
#include "support/sandbox.h"

#include <limits>

namespace manybox::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "a body is slowed to the translation cap, which is 2 m until it is set") {
    removeGravity();
    b2Body* body = addBall({0, 0});
    float expected = 10000;
    SUBCASE("default") { expected = 2000; }
    SUBCASE("raised") { world.SetMaxTranslation(20); }
    SUBCASE("none") { world.SetMaxTranslation(b2_maxFloat); }
    SUBCASE("lowered") {
        world.SetMaxTranslation(0.5f);
        expected = 500;
    }
    SUBCASE("kinematic") {
        world.SetMaxTranslation(20);
        body->SetType(b2_kinematicBody);
    }
    body->SetLinearVelocity({10000, 0});
    world.Step(0.001f, 8, 3);
    CHECK(body->GetLinearVelocity().x == about(expected, 0.01));
    CHECK(body->GetPosition().x == about(expected / 1000, 1e-4));
}

TEST_CASE_FIXTURE(Sandbox, "a bad cap or an unknown correction is refused") {
    CapturedErrors errors;
    using Limits = std::numeric_limits<float>;
    for (const float distance : {0.0f, -1.0f, Limits::infinity(), Limits::quiet_NaN()}) {
        world.SetMaxTranslation(distance);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::SetMaxTranslation"));
    }
    world.SetCorrections(b2_wakeOnChange | 1U << 20);
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::SetCorrections"));
    CHECK(world.GetMaxTranslation() == b2_maxTranslation);
    CHECK(world.GetCorrections() == b2_allCorrections);
}

TEST_CASE("under a raised cap, nothing passes through a thin wall and no bullet through a body") {
    for (const float stride : {5.0f, 50.0f, 1000.0f}) {
        for (int variant = 0; variant < 6; ++variant) {
            INFO("stride ", stride, ", variant ", variant);
            Sandbox sandbox;
            sandbox.removeGravity();
            sandbox.world.SetMaxTranslation(stride);
            const b2Vec2 at(1.7f * stride, 0);
            b2Body* wall = variant < 2 ? sandbox.add(segment({0, -50}, {0, 50}), at, b2_staticBody)
                                       : sandbox.add(rectangle(0.05f, 50), at, b2BodyType(variant / 2));
            b2Body* shot =
                variant % 2 == 0 ? sandbox.add(circle(0.1f), {0, 0}) : sandbox.add(rectangle(0.1f, 0.1f), {0, 0});
            shot->SetBullet(wall->GetType() == b2_dynamicBody);
            shot->SetLinearVelocity({stride / tick, 0});
            sandbox.step(4);
            CHECK(shot->GetPosition().x < wall->GetPosition().x);
        }
    }
}

TEST_CASE("a shot that rattles round a small room many times a step stays inside") {
    for (uint32_t seed = 0; seed < 8; ++seed) {
        Dice dice(seed);
        Sandbox sandbox;
        sandbox.world.SetMaxTranslation(200);
        const b2Vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
        for (int i = 0; i < 4; ++i) sandbox.add(segment(corners[i], corners[i + 1]), {0, 0}, b2_staticBody);
        b2Body* shot = seed % 2 == 0 ? sandbox.add(circle(0.1f), {0, 0}) : sandbox.add(rectangle(0.1f, 0.1f), {0, 0});
        fixtureOf(shot)->SetRestitution(1);
        fixtureOf(shot)->SetFriction(0);
        shot->SetLinearVelocity(dice.vector(8000));
        sandbox.step(60);
        INFO("seed ", seed);
        CHECK(b2Max(b2Abs(shot->GetPosition().x), b2Abs(heightOf(shot))) < 1);
    }
}

} // namespace
} // namespace manybox::testing
