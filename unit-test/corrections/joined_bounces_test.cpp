// b2_conservativeRestitution: bodies that are joined bounce as one, in continuous collision too.
#include "support/callbacks.h"
#include "support/sandbox.h"

#include <algorithm>

namespace manybox::testing {
namespace {

enum class Toy { weldedBalls, dumbbell, cart, totem };

struct Toys : Sandbox {
    Toys() { addGround(); }

    b2Body* addElasticBall(b2Vec2 position, float restitution) {
        b2Body* ball = addBall(position);
        fixtureOf(ball)->SetRestitution(restitution);
        return ball;
    }

    void weld(b2Body* a, b2Body* b) {
        b2WeldJointDef def;
        def.Initialize(a, b, 0.5f * (a->GetPosition() + b->GetPosition()));
        world.CreateJoint(&def);
    }

    /// Returns one of its lowest balls, which is `at` that place.
    b2Body* addToy(Toy toy, b2Vec2 at, float restitution) {
        b2Body* first = addElasticBall(at, restitution);
        if (toy == Toy::cart) {
            b2Body* chassis = add(rectangle(2, 0.25f), at + b2Vec2(1.5f, 1), b2_dynamicBody, 8);
            for (b2Body* wheel : {first, addElasticBall(at + b2Vec2(3, 0), restitution)})
                addHinge(chassis, wheel, wheel->GetPosition());
        } else if (toy == Toy::dumbbell) {
            b2Body* upper = addElasticBall(at + b2Vec2(0, 2), restitution);
            b2DistanceJointDef rod;
            rod.Initialize(first, upper, at, upper->GetPosition());
            world.CreateJoint(&rod);
        } else {
            b2Body* below = first;
            for (int i = 1; i < (toy == Toy::totem ? 5 : 2); ++i) {
                b2Body* ball = addElasticBall(at + b2Vec2(0, float(i)), restitution);
                weld(std::exchange(below, ball), ball);
            }
        }
        return first;
    }

    /// The clearance under a ball at the top of its next bounce.
    float nextPeak(b2Body* ball) {
        stepUntil([&] { return ball->GetLinearVelocity().y > 1; });
        stepUntil([&] { return ball->GetLinearVelocity().y <= 0; });
        return heightOf(ball) - 0.5f;
    }
};

TEST_CASE("joined bodies return to e squared of their height") {
    for (const Toy toy : {Toy::weldedBalls, Toy::dumbbell, Toy::cart, Toy::totem}) {
        for (const float restitution : {1.0f, 0.6f}) {
            for (const float height : {1.3f, 2.0f, 3.0f, 4.4f, 7.1f}) {
                INFO("toy ", int(toy), ", e ", restitution, ", height ", height);
                Toys toys;
                toys.world.SetContinuousPhysics(height != 2.0f);
                b2Body* ball = toys.addToy(toy, {0, 0.5f + height}, restitution);
                float expected = height;
                // Like any elastic body that lands flat, it begins to tumble after a few bounces.
                for (int bounce = 0; bounce < (restitution == 1 ? 2 : 1); ++bounce) {
                    expected *= restitution * restitution;
                    const float peak = toys.nextPeak(ball);
                    CHECK(peak < 1.02f * expected);
                    CHECK(peak > 0.9f * expected);
                }
            }
        }
    }
}

TEST_CASE_FIXTURE(Toys, "PostSolve reports the impulse that turns all the joined bodies round") {
    removeGravity();
    b2Body* ball = addToy(Toy::weldedBalls, {0, 0.6f}, 1);
    for (b2Body* body : {ball, ball->GetJointList()->other}) body->SetLinearVelocity({0, -10});
    Events events(world);
    float total = 0;
    events.onPostSolve = [&](b2Contact*, const b2ContactImpulse* impulse) { total += impulse->normalImpulses[0]; };
    step(3);
    CHECK(total == about(2 * 10 * 2 * ball->GetMass(), 0.05));
}

TEST_CASE_FIXTURE(Toys, "a bullet bounces off a light plate that is welded to the ground") {
    removeGravity();
    b2Body* plate = add(rectangle(1, 0.05f), {0, 3});
    weld(addBody({0, 3}, b2_staticBody), plate);
    b2Body* ball = addElasticBall({0.3f, 4}, 1);
    ball->SetBullet(true);
    ball->SetLinearVelocity({0, -40});
    step(3);
    CHECK(ball->GetLinearVelocity().y == about(40, 0.4));
}

TEST_CASE_FIXTURE(Toys, "a spring passes on none of a bounce at once") {
    removeGravity();
    b2Body *wheel = addElasticBall({0, 0.6f}, 1), *chassis = addBox({0, 2});
    b2WheelJointDef def;
    def.Initialize(chassis, wheel, wheel->GetPosition(), {0, 1});
    b2LinearStiffness(def.stiffness, def.damping, 4, 0.7f, chassis, wheel);
    world.CreateJoint(&def);
    for (b2Body* body : {wheel, chassis}) body->SetLinearVelocity({0, -10});
    step();
    CHECK(wheel->GetLinearVelocity().y == about(10, 0.05));
    CHECK(chassis->GetLinearVelocity().y == about(-10, 0.05));
}

TEST_CASE("joined bodies bounce alike on any number of threads, in any lanes, and with a listener") {
    const auto hashOf = [](int threads, b2ContactListener* listener) {
        Toys toys;
        toys.world.SetContactListener(listener);
        for (int i = 0; i < 20; ++i) {
            b2Body* ball = toys.addToy(Toy(i % 4), {4.6f * float(i) - 46, 2}, i % 5 == 0 ? 0 : 0.9f);
            ball->SetLinearVelocity({float(i % 3), 0});
        }
        b2ThreadPoolTaskExecutor executor(b2ThreadPoolOptions{threads});
        for (int i = 0; i < 240; ++i) {
            toys.world.SetContinuousPhysics(i < 120);
            toys.world.Step(tick, 8, 3, executor);
        }
        return toys.world.ComputeHash();
    };
    b2ContactListener listener;
    const uint64_t expected = hashOf(1, nullptr);
    CHECK(hashOf(3, nullptr) == expected);
    CHECK(hashOf(3, &listener) == expected);
    const b2Simd chosen = b2GetSimd();
    b2SetSimd(b2Simd::scalar);
    CHECK(hashOf(1, nullptr) == expected);
    b2SetSimd(chosen);
}

} // namespace
} // namespace manybox::testing
