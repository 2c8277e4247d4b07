// One-way fixtures hold what comes from their solid side, and let all else through.
#include "support/callbacks.h"
#include "support/captured_errors.h"
#include "support/dice.h"
#include "support/sandbox.h"
#include "support/seeds.h"

#include <cmath>

namespace manybox::testing {
namespace {

/// The platforms' tops are at y = 0.
struct OneWayLevel : Sandbox {
    explicit OneWayLevel(b2Solver solver = b2Solver::classic) { world.SetSolver(solver); }

    b2Body* addPlatform(const b2Shape& shape, b2BodyType type = b2_staticBody) {
        b2FixtureDef def;
        def.shape = &shape;
        def.density = 1;
        def.oneWayNormal.Set(0, 3);
        b2Body* body = addBody({0, 0}, type);
        body->CreateFixture(&def);
        return body;
    }

    b2Body* addPlank(float x = 0, float halfWidth = 3) { return addPlatform(rectangle(halfWidth, 0.1f, {x, -0.1f})); }

    b2Body* launch(bool round, b2Vec2 position, b2Vec2 velocity) {
        b2Body* body = round ? addBall(position) : addBox(position);
        body->SetLinearVelocity(velocity);
        return body;
    }

    /// Steps, and returns whether the body has flown as if nothing were there.
    bool fliesFreely(const b2Body* body, int steps) {
        b2Vec2 position = body->GetPosition(), velocity = body->GetLinearVelocity();
        for (int i = 0; i < steps; ++i) {
            velocity += tick * world.GetGravity();
            position += tick * velocity;
        }
        step(steps);
        return gap(body->GetPosition(), position) < 1e-3f;
    }
};

TEST_CASE("a body jumps up through a one-way platform unheard, and lands on it") {
    for (int variant = 0; variant < 24; ++variant) {
        CAPTURE(variant);
        OneWayLevel level(variant % 2 == 0 ? b2Solver::classic : b2Solver::rigid);
        level.world.SetContinuousPhysics(variant / 4 % 2 == 0);
        const b2Vec2 path[] = {{3, 0}, {0.2f, 0}, {-3, 0}};
        b2ChainShape chain;
        chain.CreateChain(path, 3, {4, 0}, {-4, 0});
        if (variant / 8 == 0) level.addPlank();
        if (variant / 8 == 1) level.addPlatform(segment({-3, 0}, {3, 0}));
        if (variant / 8 == 2) level.addPlatform(chain);
        Events events(level.world);
        const b2Body* body = level.launch(variant / 2 % 2 == 0, {0, -2}, {0, 10});
        CHECK(level.fliesFreely(body, 60));
        CHECK(events.log.empty());
        level.settle();
        CHECK(heightOf(body) == about(0.51, 0.011));
    }
}

TEST_CASE("a jump that ends half-way through a one-way platform falls back, and one that clears it lands") {
    forEachSeed(300, [](uint32_t seed) {
        Dice dice(seed);
        OneWayLevel level(dice.coin() ? b2Solver::classic : b2Solver::rigid);
        level.world.SetContinuousPhysics(dice.coin());
        dice.coin() ? level.addPlank() : level.addPlatform(segment({-3, 0}, {3, 0}));
        const float apex = dice.coin() ? dice.between(-0.9f, -0.03f) : dice.between(0.005f, 0.1f); // of its underside
        const float speed = std::sqrt(20 * (apex + 2)) + 5 * tick;
        b2Body* body = level.launch(dice.coin(), {0, -1.5f}, {0, speed});
        if (apex < 0) {
            CHECK(level.fliesFreely(body, 90));
        } else {
            level.step(90);
            CHECK(heightOf(body) == about(0.51, 0.02));
        }
    });
}

TEST_CASE("a figure whose head alone clears a one-way platform does not hang by it") {
    for (const bool thin : {false, true}) {
        OneWayLevel level;
        thin ? level.addPlatform(segment({-3, 0}, {3, 0})) : level.addPlank();
        b2Body* figure = level.launch(false, {0, -2}, {0, 6});
        const b2CircleShape head = circle(0.25f, {0, 0.75f});
        figure->CreateFixture(&head, 1);
        CHECK(level.fliesFreely(figure, 90));

        figure->SetTransform({0, 2}, 0);
        level.settle();
        CHECK(heightOf(figure) == about(0.515, 0.01));
    }
}

TEST_CASE("what enters a one-way platform from the side, or is made inside it, is not lifted") {
    for (const bool round : {false, true}) {
        for (const bool continuous : {false, true}) {
            OneWayLevel level;
            level.world.SetContinuousPhysics(continuous);
            level.addPlank();
            CHECK(level.fliesFreely(level.launch(round, {-4, 0.2f}, {10, -1}), 40));
            CHECK(level.fliesFreely(level.launch(round, {2, 0.4f}, {0, 0}), 40));
        }
    }
}

TEST_CASE("a body that is teleported along its platform stays on it, and one that is teleported into it falls") {
    OneWayLevel level;
    level.addPlank();
    b2Body* box = level.launch(false, {0, 0.515f}, {0, 0});
    level.step(10);
    Events events(level.world);
    box->SetTransform({0.1f, 0.5f}, 0);
    level.step(10);
    CHECK(events.count('E') == 0);
    box->SetTransform({0.1f, 0.4f}, 0);
    CHECK(level.fliesFreely(box, 40));
}

TEST_CASE("a capsule or a rounded box jumps through a rounded one-way platform, lands, and drops again") {
    b2CapsuleShape capsule, rail;
    capsule.Set({0, -0.25f}, {0, 0.25f}, 0.25f);
    rail.Set({-3, -0.1f}, {3, -0.1f}, 0.1f);
    b2PolygonShape crate;
    crate.SetAsRoundedBox(0.5f, 0.5f, 0.1f);
    for (const b2Shape* shape : std::initializer_list<const b2Shape*>{&capsule, &crate}) {
        OneWayLevel level;
        level.addPlatform(rail);
        b2Body* body = level.add(*shape, {0, -2});
        body->SetFixedRotation(true);
        body->SetLinearVelocity({0, 10});
        CHECK(level.fliesFreely(body, 60));
        level.settle();
        CHECK(heightOf(body) == about(0.5, 0.02));
        body->DropThrough();
        CHECK(level.fliesFreely(body, 40));
    }
}

TEST_CASE("a bullet crosses a one-way plank from behind, and is stopped by it on the rebound") {
    forEachSeed(100, [](uint32_t seed) {
        Dice dice(seed);
        OneWayLevel level(dice.coin() ? b2Solver::classic : b2Solver::rigid);
        level.removeGravity();
        b2Body* plank = level.addPlatform(rectangle(30, 0.02f, {0, -0.02f}), b2BodyType(dice.below(3)));
        fixtureOf(plank)->SetDensity(1e5f);
        plank->ResetMassData();
        const float ceiling = dice.between(0.3f, 3);
        fixtureOf(level.add(rectangle(30, 0.5f), {0, ceiling + 0.5f}, b2_staticBody))->SetRestitution(1);
        b2Body* bullet = level.add(circle(0.05f), {0, dice.between(-3, -1)});
        bullet->SetBullet(true);
        bullet->SetLinearVelocity({0, dice.between(30, 110)});
        level.step(30);
        CHECK(heightOf(bullet) == about(0.055, 0.02));
    });
}

TEST_CASE("a box slides over one-way tiles and solid ones as over one slab") {
    for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
        for (const float speed : {0.5f, 3.0f, 20.0f}) {
            OneWayLevel level(solver);
            for (int tile = 0; tile < 45; ++tile) {
                b2Fixture* fixture = fixtureOf(level.addPlank(float(tile), 0.5f));
                if (tile % 5 >= 3) fixture->SetOneWayNormal({0, 0});
            }
            b2Body* box = level.launch(false, {0, 0.515f}, {speed, 0});
            fixtureOf(box)->SetFriction(0);
            level.step(int(120 * b2Min(1.0f, 6 / speed) + 300 / speed));
            CHECK(box->GetLinearVelocity().x == about(speed, 1e-3));
            CHECK(heightOf(box) == about(0.512, 0.005));
        }
    }
}

TEST_CASE("a one-way platform does not hide the wall beside it from a body that is passing through") {
    OneWayLevel level;
    level.removeGravity();
    level.addPlank(-3);
    level.add(rectangle(3, 0.1f), {3, -0.1f}, b2_staticBody);
    b2Body* box = level.launch(false, {-2, 0.3f}, {3, 0});
    box->SetFixedRotation(true);
    level.step(60);
    CHECK(gap(box->GetPosition(), {-0.515f, 0.3f}) < 0.01f);
}

TEST_CASE("a body drops through one row of tiles, at rest or on the run, and lands on the next") {
    forEachSeed(60, [](uint32_t seed) {
        Dice dice(seed);
        OneWayLevel level(dice.coin() ? b2Solver::classic : b2Solver::rigid);
        for (int tile = -2; tile < 30; ++tile) level.addPlank(float(tile), 0.5f);
        level.addPlatform(segment({-5, -1.5f}, {50, -1.5f}));
        b2Body* body = level.launch(dice.coin(), {dice.within(0.5f), 0.51f}, {0, 0});
        level.settle();
        if (dice.coin()) body->SetLinearVelocity({dice.between(1, 12), 0});
        level.step(dice.below(4));
        body->DropThrough();
        level.step(90);
        CHECK(heightOf(body) == about(-0.99, 0.02));
    });
}

TEST_CASE("a ball that is half-way through a row of one-way tiles does not ride up on their corners") {
    for (const float depth : {0.03f, 0.1f, 0.2f}) {
        OneWayLevel level;
        level.removeGravity();
        for (int tile = 0; tile < 8; ++tile) level.addPlank(float(tile), 0.5f);
        CHECK(level.fliesFreely(level.launch(true, {0, 0.5f - depth}, {5, 0}), 60));
    }
}

TEST_CASE("a drop that solid ground prevents, or that is asked for in the air, is forgotten") {
    OneWayLevel level;
    level.addPlank(3);
    level.add(rectangle(3, 0.1f), {-3, -0.1f}, b2_staticBody);
    b2Body* box = level.launch(false, {-0.3f, 0.6f}, {0, 0});
    fixtureOf(box)->SetFriction(0);
    box->DropThrough();
    level.step(20);
    box->DropThrough();
    level.step(10);
    box->SetLinearVelocity({2, 0});
    level.step(60);
    CHECK(gap(box->GetPosition(), {1.7f, 0.515f}) < 0.02f);
}

TEST_CASE("a one-way normal turns with its body, and a new one applies at once") {
    OneWayLevel level;
    b2Body* platform = level.addPlank();
    b2Body* box = level.launch(false, {0, 1}, {0, 0});
    level.settle();
    fixtureOf(platform)->SetOneWayNormal({0, -1e-30f});
    CHECK(level.fliesFreely(box, 60));

    platform->SetTransform({0, -7}, b2_pi);
    level.settle();
    CHECK(heightOf(box) == about(-6.285, 0.01));

    CapturedErrors errors;
    fixtureOf(platform)->SetOneWayNormal({NAN, 1});
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2Fixture::SetOneWayNormal"));
    CHECK((fixtureOf(platform)->GetOneWayNormal() == b2Vec2(0, -1e-30f)));
}

TEST_CASE("a rising one-way lift picks a box up, and a sinking one passes it") {
    OneWayLevel level;
    level.add(rectangle(3, 0.1f), {0, 0.9f}, b2_staticBody);
    b2Body* box = level.launch(false, {0, 1.515f}, {0, 0});
    b2Body* lift = level.addPlatform(rectangle(1, 0.1f, {0, -0.1f}), b2_kinematicBody);
    lift->SetTransform({0, 3}, 0);
    lift->SetLinearVelocity({0, -3});
    level.step(60);
    CHECK(heightOf(box) == about(1.515, 0.005));
    lift->SetLinearVelocity({0, 2});
    level.step(90);
    CHECK(heightOf(box) == about(3.515, 0.01));
}

} // namespace
} // namespace manybox::testing
