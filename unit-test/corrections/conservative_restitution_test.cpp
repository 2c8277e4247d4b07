// b2_conservativeRestitution.
#include "corrections/energy.h"
#include "support/callbacks.h"
#include "support/dice.h"

#include <algorithm>
#include <cmath>

namespace manybox::testing {
namespace {

enum class Floor { polygon, edge, kinematic, restingBody, bodyOnHub };

struct Drop {
    Floor floor = Floor::polygon;
    bool box = false;
    bool bullet = false;
    bool continuous = true;
    float height = 2;
    float restitution = 1;
    float timeStep = tick;
    float gravity = 10;
    int bounces = 50;
    bool thick = false;
    bool corrected = true;
    b2TaskExecutor* executor = nullptr;
};

/// Of the peaks, as shares of the first height.
struct Peaks {
    float lowest = 1e9f, highest = 0;
};

/// Returns the height of its top.
float addFloor(Sandbox& sandbox, Floor floor) {
    if (floor == Floor::edge) {
        sandbox.add(segment({-50, 0}, {50, 0}), {0, 0}, b2_staticBody);
    } else {
        sandbox.addGround(floor == Floor::kinematic ? b2_kinematicBody : b2_staticBody);
    }
    if (floor != Floor::restingBody && floor != Floor::bodyOnHub) return 0;
    float top = 0;
    const auto addSlab = [&](float halfWidth, float density) {
        sandbox.add(rectangle(halfWidth, 0.5f), {0, top + 0.5f + restingGap}, b2_dynamicBody, density);
        top += 1 + restingGap;
    };
    if (floor == Floor::bodyOnHub) { // whose colours the crates take first
        addSlab(30, 1e7f);
        for (int i = 0; i < 12; ++i) sandbox.addBox({5 + 2 * float(i), top + 0.5f + restingGap});
    }
    addSlab(3, 1e5f);
    return top;
}

Peaks peaksOf(const Drop& drop) {
    Sandbox sandbox;
    if (!drop.corrected) sandbox.world.SetCorrections(0);
    sandbox.world.SetGravity({0, -drop.gravity});
    sandbox.world.SetContinuousPhysics(drop.continuous);
    const float touching = addFloor(sandbox, drop.floor) + 0.5f + (drop.box ? 2.0f : 1.0f) * b2_polygonRadius;
    const b2Vec2 start(0, touching + drop.height);
    b2Body* body = drop.box ? sandbox.addBox(start) : sandbox.addBall(start);
    body->SetFixedRotation(drop.box);
    body->SetBullet(drop.bullet);
    fixtureOf(body)->SetRestitution(drop.restitution);
    fixtureOf(body)->SetThickShape(drop.thick);

    Peaks peaks;
    int count = 0;
    for (int i = 0; count < drop.bounces && i < 100000; ++i) {
        const float speed = body->GetLinearVelocity().y, share = (heightOf(body) - touching) / drop.height;
        drop.executor != nullptr ? sandbox.world.Step(drop.timeStep, 8, 3, *drop.executor)
                                 : sandbox.world.Step(drop.timeStep, 8, 3);
        if (speed <= 0 || body->GetLinearVelocity().y > 0) continue;
        peaks = {std::min(peaks.lowest, share), std::max(peaks.highest, share)};
        ++count;
    }
    CHECK(count == drop.bounces);
    return peaks;
}

void checkKeepsHeight(const Drop& drop) {
    INFO("floor ", int(drop.floor), ", box ", drop.box, ", continuous ", drop.continuous, ", height ", drop.height);
    const Peaks peaks = peaksOf(drop);
    CHECK(peaks.highest < 1.02f);
    CHECK(peaks.lowest > 0.9f);
}

TEST_CASE("an elastic ball keeps its height for 50 bounces, but climbs without the correction") {
    b2ThreadPoolTaskExecutor executor(b2ThreadPoolOptions{2});
    float highestUncorrected = 0;
    for (int height = 1; height <= 8; ++height) {
        Drop drop;
        drop.height = float(height);
        checkKeepsHeight(drop);
        drop.executor = &executor;
        checkKeepsHeight(drop);
        drop.corrected = false;
        highestUncorrected = std::max(highestUncorrected, peaksOf(drop).highest);
    }
    CHECK(highestUncorrected > 2);
}

TEST_CASE("balls and boxes keep their height on any floor, with continuous collision or without") {
    Drop drop;
    for (const Floor floor : {Floor::polygon, Floor::edge, Floor::kinematic, Floor::restingBody, Floor::bodyOnHub}) {
        for (int variant = 0; variant < 11; ++variant) {
            drop.thick = variant >= 8;
            drop.floor = floor;
            drop.box = (variant & 1) != 0;
            drop.continuous = (variant & 2) != 0;
            drop.bullet = (variant & 4) != 0;
            drop.height = 0.7f + 0.37f * float(variant);
            checkKeepsHeight(drop);
        }
    }
}

TEST_CASE("the height is kept at other time steps and gravities") {
    Drop drop;
    drop.bounces = 25;
    for (const float rate : {30.0f, 120.0f, 240.0f}) {
        for (const float gravity : {1.6f, 25.0f, 100.0f}) {
            INFO(rate, " Hz, ", gravity, " m/s^2");
            drop.timeStep = 1 / rate;
            drop.gravity = gravity;
            drop.box = !drop.box;
            checkKeepsHeight(drop);
        }
    }
}

TEST_CASE("a bounce returns to e squared of the height") {
    Drop drop;
    drop.bounces = 1;
    for (const float restitution : {0.2f, 0.3f, 0.5f, 0.8f, 0.95f}) {
        for (int variant = 0; variant < 12; ++variant) {
            drop.restitution = restitution;
            drop.box = (variant & 1) != 0;
            drop.continuous = (variant & 2) != 0;
            drop.height = 2 + 0.53f * float(variant);
            INFO("e ", restitution, ", variant ", variant);
            const double expected = restitution * restitution;
            const float peak = peaksOf(drop).highest;
            CHECK(peak < 1.01 * expected);
            CHECK(peak > 0.97 * expected - b2_linearSlop / drop.height);
        }
    }
}

TEST_CASE("a tumbling elastic box gains no energy, with friction or without") {
    for (uint32_t seed = 0; seed < 24; ++seed) {
        INFO("seed ", seed);
        Dice dice(seed);
        Sandbox sandbox;
        sandbox.world.SetContinuousPhysics(seed % 4 < 2);
        b2Body* ground = sandbox.add(rectangle(500, 1), {0, -1}, b2_staticBody);
        b2Body* box = sandbox.add(rectangle(dice.between(0.2f, 1), 0.4f), {0, 0});
        fixtureOf(ground)->SetFriction(seed % 2 == 0 ? 0 : dice.between(0.2f, 3));
        fixtureOf(box)->SetRestitution(1);
        box->SetTransform({0, dice.between(2, 6)}, 0.1f * float(seed));
        const double first = energyOf(sandbox.world);
        double greatest = 0;
        for (int i = 0; i < 2400; ++i) {
            sandbox.step();
            greatest = std::max(greatest, energyOf(sandbox.world));
        }
        CHECK(greatest < 1.02 * first);
    }
}

TEST_CASE("a body that strikes two surfaces at once gains next to no energy") {
    for (uint32_t seed = 0; seed < 16; ++seed) {
        INFO("seed ", seed);
        Dice dice(seed);
        Sandbox sandbox;
        sandbox.world.SetContinuousPhysics(seed % 4 < 2);
        for (int x = -4; x <= 4; ++x) sandbox.addBox({float(x), -0.5f}, b2_staticBody);
        for (const float x : {-5.0f, 5.0f}) sandbox.add(rectangle(1, 20), {x, 0}, b2_staticBody);
        b2Body* body = seed % 2 == 0 ? sandbox.addBall({0, 4}) : sandbox.addBox({0, 4});
        fixtureOf(body)->SetRestitution(1);
        fixtureOf(body)->SetFriction(0);
        body->SetLinearVelocity(dice.vector(3));
        const double first = energyOf(sandbox.world);
        for (int second = 0; second < 60; second += 5) {
            sandbox.step(300);
            CHECK(energyOf(sandbox.world) < 1.02 * first);
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "elastic balls in a bin gain no energy from each other") {
    addGround();
    for (const float x : {-4.0f, 4.0f}) add(rectangle(0.5f, 50), {x, 50}, b2_staticBody);
    Dice dice(1);
    for (int i = 0; i < 10; ++i) {
        b2Fixture* ball = fixtureOf(addBall({dice.within(2.5f), 1 + 1.2f * float(i)}));
        ball->SetRestitution(1);
        ball->SetRestitutionThreshold(0);
        ball->SetFriction(0);
    }
    const double first = energyOf(world);
    for (int second = 0; second < 30; ++second) {
        step(60);
        CHECK(energyOf(world) < 1.02 * first);
    }
    CHECK(energyOf(world) > 0.8 * first);
}

TEST_CASE_FIXTURE(Sandbox, "equal elastic balls exchange their velocities") {
    b2Body *first = addBall({0, 0}), *second = addBall({2, 0});
    fixtureOf(first)->SetRestitution(1);
    first->SetLinearVelocity({5, 0});
    step(30);
    CHECK(first->GetLinearVelocity().x == about(0, 1e-3));
    CHECK(second->GetLinearVelocity().x == about(5, 1e-3));
}

TEST_CASE_FIXTURE(Sandbox, "bouncy things still come to rest, and bumpers still kick") {
    addGround();
    for (b2Body* box : addStack(4)) fixtureOf(box)->SetRestitution(1);
    fixtureOf(addBall({5, 3}))->SetRestitution(0.6f);
    settle();

    Drop drop;
    drop.restitution = 1.5f;
    drop.bounces = 1;
    CHECK(peaksOf(drop).highest == about(2.25, 0.03));
}

TEST_CASE("a ball keeps its height above a floor that rises or sinks") {
    for (int variant = 0; variant < 8; ++variant) {
        CAPTURE(variant);
        Sandbox sandbox;
        sandbox.world.SetContinuousPhysics(variant % 2 == 0);
        const float height = 1.5f + 0.8f * float(variant);
        b2Body *floor = sandbox.addGround(b2_kinematicBody), *ball = sandbox.addBall({0, 0.5f + height});
        fixtureOf(ball)->SetRestitution(1);
        for (b2Body* body : {floor, ball}) body->SetLinearVelocity({0, 1.5f * float(variant) - 5});
        sandbox.step(1200);
        float peak = 0;
        for (int i = 0; i < 180; ++i) {
            sandbox.step();
            peak = std::max(peak, heightOf(ball) - heightOf(floor) - 1);
        }
        CHECK(peak == about(height, 0.02 * height));
    }
}

TEST_CASE("without gravity a ball keeps its speed among walls, and the impulses are Newton's") {
    for (int variant = 0; variant < 4; ++variant) {
        CAPTURE(variant);
        Sandbox sandbox;
        sandbox.removeGravity();
        sandbox.world.SetContinuousPhysics(variant % 2 == 0);
        for (const b2Vec2 wall : {b2Vec2(-7, 0), b2Vec2(7, 0), b2Vec2(0, -7), b2Vec2(0, 7)})
            sandbox.add(rectangle(5, 5), wall, b2_staticBody);
        b2Body* ball = variant < 2 ? sandbox.addBall({0, 0}) : sandbox.addBox({0, 0});
        fixtureOf(ball)->SetRestitution(1);
        fixtureOf(ball)->SetFriction(0);
        ball->SetFixedRotation(true);
        ball->SetLinearVelocity({12, 5});
        Events events(sandbox.world);
        int bounces = 0;
        events.onPostSolve = [&](b2Contact* contact, const b2ContactImpulse* impulse) {
            const float total = impulse->normalImpulses[0] + (impulse->count > 1 ? impulse->normalImpulses[1] : 0);
            if (total == 0) return;
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            CHECK(total == about(2 * ball->GetMass() * (b2Abs(manifold.normal.x) > 0.5f ? 12 : 5), 1e-2));
            ++bounces;
        };
        sandbox.step(3600);
        CHECK(bounces > 300);
        CHECK(ball->GetLinearVelocity().Length() == about(13, 1e-3));
    }
}

TEST_CASE("a ball bounces only if it arrives faster than the threshold") {
    for (const float speed : {0.9f, 1.1f}) {
        Sandbox sandbox;
        sandbox.removeGravity();
        sandbox.addGround();
        b2Body* ball = sandbox.addBall({0, 0.7f});
        fixtureOf(ball)->SetRestitution(0.8f);
        ball->SetLinearVelocity({0, -speed});
        sandbox.step(30);
        CHECK(ball->GetLinearVelocity().y == about(speed > 1 ? 0.8 * speed : 0, 1e-4));
    }
}

} // namespace
} // namespace manybox::testing
