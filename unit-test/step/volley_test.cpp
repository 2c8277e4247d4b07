// Many bullets that strike one dynamic body in one step.
#include "support/callbacks.h"
#include "support/dice.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr int bulletCount = 200;

/// An upright plank at x = 0, and bullets that all reach it within a step.
struct Volley : Sandbox {
    Volley(float density, float restitution, bool bothSides)
        : plank(add(rectangle(0.05f, 0.25f * bulletCount + 1), {0, 0}, b2_dynamicBody, density)) {
        removeGravity();
        fixtureOf(plank)->SetRestitution(restitution);
        Dice dice(3);
        for (int i = 0; i < bulletCount; ++i) {
            const float side = bothSides && dice.oneIn(3) ? 1.0f : -1.0f;
            const b2Vec2 start(side * dice.between(0.15f, 0.9f), 0.5f * float(i) - 0.25f * bulletCount);
            bullets.push_back(add(circle(0.05f), start));
            bullets.back()->SetBullet(true);
            bullets.back()->SetLinearVelocity({-60 * side, 0});
            sides.push_back(side);
        }
    }

    float momentum() const {
        float sum = plank->GetMass() * plank->GetLinearVelocity().x;
        for (const b2Body* bullet : bullets) sum += bullet->GetMass() * bullet->GetLinearVelocity().x;
        return sum;
    }

    int passedCount() const {
        int count = 0;
        for (size_t i = 0; i < bullets.size(); ++i)
            count += sides[i] * plank->GetLocalPoint(bullets[i]->GetPosition()).x < 0.05f ? 1 : 0;
        return count;
    }

    b2Body* plank;
    std::vector<b2Body*> bullets;
    std::vector<float> sides;
};

} // namespace

TEST_CASE("no bullet of a volley passes its target, and no momentum is lost") {
    for (const float density : {0.2f, 2.0f, 100.0f}) {
        for (int variant = 0; variant < 4; ++variant) {
            INFO("density ", density, ", variant ", variant);
            Volley volley(density, variant % 2 == 0 ? 0 : 0.8f, variant >= 2);
            const float before = volley.momentum();
            for (int i = 0; i < 3; ++i) {
                volley.step();
                CHECK(volley.passedCount() == 0);
                CHECK(volley.momentum() == about(before, 1e-3 * before));
            }
        }
    }
}

TEST_CASE("a heavy target takes up a volley's momentum, and moves, within the step") {
    Volley volley(10, 0, false);
    const float shared = volley.momentum() / (volley.plank->GetMass() + bulletCount * volley.bullets[0]->GetMass());
    Events events(volley.world);
    volley.step();
    CHECK(events.count('B') == bulletCount);
    CHECK(volley.plank->GetLinearVelocity().x == about(shared, 0.02 * shared));
    CHECK(volley.plank->GetPosition().x > 0);
}

TEST_CASE("a heavy bullet sweeps up many light bodies, and shares its momentum with them") {
    for (const float density : {0.1f, 50.0f}) {
        CAPTURE(density);
        Volley volley(density, 0, false);
        for (b2Body* body : volley.bullets) {
            body->SetBullet(false);
            body->SetLinearVelocity({0, 0});
        }
        volley.plank->SetBullet(true);
        volley.plank->SetLinearVelocity({-100, 0});
        const float before = volley.momentum();
        volley.step(2);
        CHECK(volley.passedCount() == 0);
        CHECK(volley.momentum() == about(before, -1e-3 * before));
    }
}

TEST_CASE("a volley drives its target through no wall") {
    Volley volley(0.2f, 0, false);
    volley.add(segment({0.1f, -100}, {0.1f, 100}), {0, 0}, b2_staticBody);
    volley.step(5);
    CHECK(volley.plank->GetPosition().x < 0.1f);
    CHECK(volley.passedCount() == 0);
}

TEST_CASE("a volley has the same result on any number of threads, and with a listener") {
    const auto hashOf = [](int threads, b2ContactListener* listener) {
        Volley volley(1, 0.5f, true);
        volley.world.SetContactListener(listener);
        b2ThreadPoolTaskExecutor executor(b2ThreadPoolOptions{threads});
        for (int i = 0; i < 3; ++i) volley.world.Step(tick, 8, 3, executor);
        return volley.world.ComputeHash();
    };
    b2ContactListener listener;
    CHECK(hashOf(1, nullptr) == hashOf(3, nullptr));
    CHECK(hashOf(1, nullptr) == hashOf(3, &listener));
}
