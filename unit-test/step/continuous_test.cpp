// Fast bodies do not pass through what they must not.
#include "support/captured_errors.h"
#include "support/dice.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr float arenaReach = 3;

enum class Walls { edges, loop, thinBoxes };

b2Body* addArena(Sandbox& sandbox, Walls walls) {
    b2Body* arena = sandbox.addBody({0, 0}, b2_staticBody);
    // Clockwise, so that a loop faces inwards.
    const b2Vec2 corners[] = {
        {-arenaReach, -arenaReach}, {-arenaReach, arenaReach}, {arenaReach, arenaReach}, {arenaReach, -arenaReach}};
    if (walls == Walls::loop) {
        b2ChainShape loop;
        loop.CreateLoop(corners, 4);
        arena->CreateFixture(&loop, 0);
        return arena;
    }
    for (int i = 0; i < 4; ++i) {
        const b2Vec2 from = corners[i], to = corners[(i + 1) % 4];
        const b2EdgeShape edge = segment(from, to);
        const b2PolygonShape box = rectangle(0.02f, arenaReach, 0.5f * (from + to), 0.5f * b2_pi * float(i));
        arena->CreateFixture(walls == Walls::edges ? static_cast<const b2Shape*>(&edge) : &box, 0);
    }
    return arena;
}

/// A ball, a box, a stick or a wedge, on a grid.
b2Body* addMissile(Sandbox& sandbox, Dice& dice, int number) {
    const int column = number % 4, row = number / 4;
    const b2Vec2 position(1.5f * float(column) - 2.25f, 1.5f * float(row) - 2.25f);
    const float size = dice.between(0.1f, 0.3f);
    const b2Vec2 corners[] = {{-size, -size}, {size, -size}, {0, 2 * size}};
    b2PolygonShape polygon = column == 1 ? rectangle(size, size) : rectangle(2 * size, 0.05f);
    if (column == 3) polygon.Set(corners, 3);
    b2Body* body = column == 0 ? sandbox.add(circle(size), position) : sandbox.add(polygon, position);
    fixtureOf(body)->SetRestitution(dice.between(0, 0.9f));
    return body;
}

void checkThatNothingEscapes(Walls walls, uint32_t seed, bool moving) {
    CAPTURE(walls);
    CAPTURE(seed);
    Sandbox sandbox;
    Dice dice(seed);
    b2Body* arena = addArena(sandbox, walls);
    if (moving) {
        arena->SetType(b2_kinematicBody);
        arena->SetLinearVelocity(dice.vector(20));
        arena->SetAngularVelocity(dice.within(2));
    }
    std::vector<b2Body*> missiles(16);
    for (int i = 0; i < 16; ++i) missiles[size_t(i)] = addMissile(sandbox, dice, i);
    for (b2Body* missile : missiles) {
        missile->SetBullet(dice.oneIn(3));
        if (missile->IsBullet()) fixtureOf(missile)->SetDensity(dice.between(1, 200));
        missile->ResetMassData();
    }
    for (int volley = 0; volley < 8; ++volley) {
        for (b2Body* missile : missiles) {
            missile->SetLinearVelocity(dice.vector(100));
            missile->SetAngularVelocity(dice.within(30));
        }
        for (int i = 0; i < 12; ++i) {
            sandbox.step();
            for (const b2Body* missile : missiles) {
                const b2Vec2 distance = b2Abs(arena->GetLocalPoint(missile->GetWorldCenter()));
                REQUIRE(b2Max(distance.x, distance.y) < arenaReach);
            }
        }
    }
}

} // namespace

TEST_CASE("fast bodies stay inside thin walls, even when heavy bullets pin them there") {
    for (const Walls walls : {Walls::edges, Walls::loop, Walls::thinBoxes})
        for (uint32_t seed = 0; seed < 6; ++seed) checkThatNothingEscapes(walls, seed, seed % 3 == 2);
}

TEST_CASE("a ball that grazes a chain at a vertex does not slip between its edges") {
    const b2Vec2 vertices[] = {{4, 0}, {0, 0}, {-4, 0}};
    b2ChainShape chain;
    chain.CreateChain(vertices, 3, {8, 0}, {-8, 0});
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        Sandbox sandbox;
        sandbox.removeGravity();
        sandbox.add(chain, {0, 0}, b2_staticBody);
        b2Body* ball = sandbox.add(circle(0.03f), {0.0005f * float(i) - 0.6f, 0.075f});
        ball->SetLinearVelocity({100, -10});
        sandbox.step();
        REQUIRE(heightOf(ball) > 0);
    }
}

TEST_CASE_FIXTURE(Sandbox, "an impact with a wall that overflows each time it is tried comes to an end") {
    const CapturedErrors errors;
    b2BodyDef belt;
    belt.linearVelocity.Set(-1e17f, 0);
    const b2PolygonShape wall = rectangle(0.1f, 2, {1, 0});
    world.CreateBody(&belt)->CreateFixture(&wall, 0)->SetRestitution(1e17f);
    b2Body* ball = add(circle(0.1f), {0, 0});
    ball->SetLinearVelocity({90, 0});
    step();
    CHECK_FALSE(ball->IsEnabled());
}

TEST_CASE("a body that is wedged between two walls still slides") {
    const b2CircleShape ball = circle(0.5f);
    const b2PolygonShape box = rectangle(0.5f, 0.5f);
    for (const b2Shape* shape : std::initializer_list<const b2Shape*>{&ball, &box}) {
        for (const float halfGap : {0.502f, 0.5f, 0.45f, 0.2f}) {
            CAPTURE(halfGap);
            Sandbox sandbox;
            sandbox.removeGravity();
            for (const float y : {-halfGap, halfGap}) sandbox.add(segment({-50, y}, {50, y}), {0, 0}, b2_staticBody);
            b2Body* body = sandbox.add(*shape, {0, 0});
            body->SetFixedRotation(true);
            fixtureOf(body)->SetFriction(0);
            body->SetLinearVelocity({10, 0});
            sandbox.step(60);
            CHECK(body->GetPosition().x == about(10, 0.01));
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a body that is made a bullet in its sleep stops a fast body") {
    removeGravity();
    b2Body* plate = add(rectangle(0.05f, 2), {0, 0});
    settle();
    plate->SetBullet(true);
    b2Body* pellet = add(circle(0.05f), {-0.8f, 0});
    pellet->SetLinearVelocity({100, 0});
    step();
    CHECK(pellet->GetPosition().x < plate->GetPosition().x);
    CHECK(plate->GetLinearVelocity().x > 1);
}

TEST_CASE_FIXTURE(Sandbox, "a bullet's ricochet strikes a body that meets a wall later in the same step") {
    removeGravity();
    b2Body* mirror = add(segment({0, -5}, {0, 5}), {0, 0}, b2_staticBody);
    fixtureOf(mirror)->SetRestitution(1);
    add(segment({-5, -2.09f}, {0, -2.09f}), {0, 0}, b2_staticBody);
    b2Body* plate = add(rectangle(0.05f, 2), {-0.7f, 0});
    plate->SetLinearVelocity({0, -6});
    b2Body* bullet = add(circle(0.05f), {-0.3f, 0});
    bullet->SetBullet(true);
    bullet->SetLinearVelocity({110, 0});
    step();
    CHECK(bullet->GetPosition().x > plate->GetPosition().x);
}
