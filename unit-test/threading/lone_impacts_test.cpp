// Workers set up the impacts of lone bodies only while nobody listens, so a listener gives the result to compare with.
#include "support/dice.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr int stepCount = 24;

/// Sticks and balls hail onto tiles so narrow that a body has several impacts at once. Those on the left meet a
/// kinematic lift, those on the right more tiles than a shortlist holds, and a late bullet ends the workers' part.
std::vector<uint64_t> hashesOfHail(int threads, b2ContactListener* listener) {
    Sandbox sandbox;
    sandbox.world.SetContactListener(listener);
    b2Body* ground = sandbox.addBody({0, 0}, b2_staticBody);
    for (float x = -30; x < 30;) {
        const float width = x < 20 ? 0.75f : 0.125f;
        const b2PolygonShape tile = rectangle(0.5f * width, 0.1f, {x + 0.5f * width, 0});
        ground->CreateFixture(&tile, 0);
        x += width;
    }
    sandbox.add(rectangle(3, 0.1f), {-26, 0.1f}, b2_kinematicBody)->SetLinearVelocity({0, 0.5f});

    Dice dice(7);
    for (int i = 0; i < 240; ++i) {
        const int column = i % 60, row = i / 60;
        const b2Vec2 position(0.95f * float(column) - 28, 1.2f * float(row + 1));
        b2Body* body = i % 3 == 0 ? sandbox.add(circle(0.2f), position) : sandbox.add(rectangle(0.4f, 0.05f), position);
        fixtureOf(body)->SetRestitution(dice.between(0, 0.6f));
        body->SetLinearVelocity({dice.between(-5, 5), dice.between(-40, -20)});
        body->SetAngularVelocity(dice.between(-30, 30));
    }

    b2ThreadPoolTaskExecutor executor(b2ThreadPoolOptions{threads});
    std::vector<uint64_t> hashes;
    for (int i = 0; i < stepCount; ++i) {
        if (i == stepCount / 2) {
            b2Body* bullet = sandbox.add(circle(0.1f), {-29, 0.4f});
            bullet->SetBullet(true);
            bullet->SetLinearVelocity({80, -2});
        }
        sandbox.world.Step(tick, 4, 2, executor);
        hashes.push_back(sandbox.world.ComputeHash());
    }
    return hashes;
}

} // namespace

TEST_CASE("impacts that workers set up have the result of those that are staged in turn") {
    b2ContactListener listener;
    const std::vector<uint64_t> expected = hashesOfHail(1, &listener);
    for (const int threads : {1, 3}) CHECK((hashesOfHail(threads, nullptr) == expected));
}
