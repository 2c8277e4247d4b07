// b2_conservativeRestitution: whatever bounces in a closed room, the room gains no energy.
#include "corrections/energy.h"
#include "support/dice.h"

#include <algorithm>

namespace manybox::testing {
namespace {

class Room : public Sandbox {
public:
    explicit Room(uint32_t seed) : dice_(seed) {
        world.SetContinuousPhysics(seed % 2 == 0);
        material_.density = material_.restitution = 1;
        material_.friction = dice_.oneIn(3) ? dice_.between(0.1f, 1.5f) : 0;
        material_.restitutionThreshold = dice_.coin() ? 0 : 1;
        for (const float x : {-7.0f, 7.0f}) attach(walls_, rectangle(2, 100, {x, 50}));
        // A shallow V, whose sides are nearly parallel.
        const float slope = dice_.between(0, 0.2f);
        for (const float angle : {-slope, slope}) attach(walls_, rectangle(10, 2, {0, -2}, angle));
    }

    b2Body* addThing(b2Vec2 position, float size) {
        b2Body* body = addBody(position);
        if (dice_.oneIn(3)) {
            attach(body, circle(size * dice_.between(0.5f, 1)));
        } else {
            const float halfWidth = size * dice_.between(0.4f, 1.4f);
            attach(body, rectangle(halfWidth, size * dice_.between(0.4f, 1)));
        }
        body->SetTransform(position, dice_.within(3));
        body->SetLinearVelocity(dice_.vector(3));
        return body;
    }

    void addJoinedPair(b2Vec2 position) {
        b2Body *first = addThing(position, 0.5f), *second = addThing(position + b2Vec2(0.5f, 0.3f), 0.5f);
        second->SetLinearVelocity(first->GetLinearVelocity());
        const b2Vec2 middle = position + b2Vec2(0.25f, 0.15f);
        b2WeldJointDef weld;
        weld.Initialize(first, second, middle);
        dice_.coin() ? world.CreateJoint(&weld) : addHinge(first, second, middle);
    }

    void checkGainsNothing(int steps) {
        const double first = energyOf(world);
        double greatest = 0;
        for (int i = 0; i < steps; ++i) {
            step();
            greatest = std::max(greatest, energyOf(world));
        }
        CHECK(greatest < 1.01 * first);
    }

private:
    void attach(b2Body* body, const b2Shape& shape) {
        material_.shape = &shape;
        body->CreateFixture(&material_);
        material_.shape = nullptr;
    }

    Dice dice_;
    b2FixtureDef material_;
    b2Body* walls_ = addBody({0, 0}, b2_staticBody);
};

TEST_CASE("a few elastic bodies in a room gain no energy in a minute") {
    for (uint32_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Room room(seed);
        for (uint32_t i = 0; i <= seed % 3; ++i) room.addThing({2.4f * float(i) - 3, 4}, 0.5f);
        room.checkGainsNothing(3600);
    }
}

TEST_CASE("joined elastic bodies in a room gain no energy") {
    for (uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Room room(seed);
        room.addJoinedPair({0, 4});
        room.checkGainsNothing(300);
    }
}

TEST_CASE("a heap of elastic bodies gains no energy") {
    for (uint32_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Room room(seed);
        for (int row = 0; row < 6; ++row)
            for (int column = 0; column < 9; ++column) room.addThing({float(column) - 4, 1.5f + float(row)}, 0.28f);
        room.checkGainsNothing(240);
    }
}

TEST_CASE("a ball that lands in a shallow crease of a large island leaves no faster than it came") {
    for (int i = 0; i < 10; ++i) {
        CAPTURE(i);
        Sandbox sandbox;
        sandbox.addGround();
        b2Body* tray = sandbox.add(rectangle(25, 0.5f), {0, 0.5f + restingGap}, b2_dynamicBody, 1e5f);
        for (const float angle : {-0.1f, 0.1f}) {
            const b2PolygonShape side = rectangle(2, 0.5f, {0, 0.5f}, angle);
            tray->CreateFixture(&side, 0);
        }
        for (int crate = 0; crate < 36; ++crate)
            sandbox.add(rectangle(0.2f, 0.2f), {4 + 0.5f * float(crate), 1.2f + 2 * restingGap});
        sandbox.step(5);
        b2Body* ball = sandbox.addBall({0, 1.99f});
        fixtureOf(ball)->SetRestitution(1);
        fixtureOf(ball)->SetFriction(0);
        const b2Vec2 velocity(2 * float(i) - 9, -10);
        ball->SetLinearVelocity(velocity);
        sandbox.step();
        CHECK(ball->GetLinearVelocity().y > 5);
        CHECK(ball->GetLinearVelocity().Length() < 1.001f * velocity.Length());
    }
}

} // namespace
} // namespace manybox::testing
