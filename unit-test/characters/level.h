// A world with a character in it, and short ways to build around it.
#pragma once

#include "support/captured_errors.h"

#include <box2d/box2d.h>
#include <doctest/doctest.h>

#include <cmath>
#include <vector>

namespace manybox::testing {

constexpr float degree = b2_pi / 180;

/// A character's feet are this close to the outline of what it stands on: that shape's skin, and a gap.
constexpr float footing = b2_polygonRadius + b2_linearSlop;

struct Level {
    explicit Level(int stepsPerSecond = 60, b2Solver solver = b2Solver::classic) : hertz(stepsPerSecond) {
        world.SetSolver(solver);
    }
    ~Level() {
        CHECK(world.Validate() == b2Status::ok);
        CHECK(errors.empty());
    }

    b2Body* addBody(b2BodyType type, b2Vec2 position) {
        b2BodyDef def;
        def.type = type;
        def.position = position;
        return world.CreateBody(&def);
    }

    b2Fixture* addBlock(float left, float bottom, float right, float top) const {
        b2PolygonShape box;
        box.SetAsBox((right - left) / 2, (top - bottom) / 2, {(left + right) / 2, (bottom + top) / 2}, 0);
        return ground->CreateFixture(&box, 0);
    }

    b2Fixture* addFloor() const { return addBlock(-100, -1, 100, 0); }

    b2Fixture* addEdge(b2Vec2 from, b2Vec2 to) const {
        b2EdgeShape edge;
        edge.SetTwoSided(from, to);
        return ground->CreateFixture(&edge, 0);
    }

    /// Solid from above, for points that run to the right.
    void addChain(const std::vector<b2Vec2>& points) const {
        const std::vector<b2Vec2> reversed(points.rbegin(), points.rend());
        b2ChainShape chain;
        chain.CreateChain(reversed.data(), int(points.size()), points.back() + b2Vec2(1, 0), points[0] - b2Vec2(1, 0));
        ground->CreateFixture(&chain, 0);
    }

    b2Body* addBox(b2BodyType type, b2Vec2 centre, b2Vec2 half, float mass = 0) {
        b2Body* body = addBody(type, centre);
        b2PolygonShape box;
        box.SetAsBox(half.x, half.y);
        body->CreateFixture(&box, mass / (4 * half.x * half.y))->SetFriction(0.8f);
        return body;
    }

    b2Character* addCharacter(b2Vec2 feet, b2CharacterDef def = {}) {
        def.position = feet;
        return world.CreateCharacter(&def);
    }

    /// Makes the hero, and lets it come to stand.
    void enter(b2Vec2 feet, const b2CharacterDef& def = {}) {
        hero = addCharacter(feet, def);
        run(0.5f);
    }

    float timeStep() const { return 1.0f / float(hertz); }
    void step() { world.Step(timeStep(), 8, 3); }

    /// Calls `check` after each step.
    template <class Check>
    void run(float seconds, Check check) {
        for (long i = std::lround(seconds * float(hertz)); i > 0; --i) step(), check();
    }
    void run(float seconds) {
        run(seconds, [] {});
    }

    b2Vec2 at() const { return hero->GetPosition(); }

    CapturedErrors errors;
    b2World world{b2Vec2(0, -10)};
    b2Body* ground = addBody(b2_staticBody, {0, 0});
    b2Character* hero = nullptr;
    int hertz;
};

/// Calls `play(level)` on a new level for each rate of steps and each solver.
template <class Play>
void atEveryRate(Play play) {
    for (const int hertz : {30, 60, 144}) {
        for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
            CAPTURE(hertz);
            CAPTURE(int(solver));
            Level level(hertz, solver);
            play(level);
        }
    }
}

/// Counts the begin and end events of one body.
struct VisitCounter : b2ContactListener {
    void BeginContact(b2Contact* contact) override { begins += involves(*contact) ? 1 : 0; }
    void EndContact(b2Contact* contact) override { ends += involves(*contact) ? 1 : 0; }
    bool involves(const b2Contact& contact) const {
        const b2Fixture *a = contact.GetFixtureA(), *b = contact.GetFixtureB();
        return (a->IsSensor() && b->GetBody() == visitor) || (b->IsSensor() && a->GetBody() == visitor);
    }

    const b2Body* visitor = nullptr;
    int begins = 0, ends = 0;
};

} // namespace manybox::testing

#define CHECK_WITHIN(value, expected, tolerance)                                                                       \
    CHECK_MESSAGE(std::fabs((value) - (expected)) <= (tolerance), (value), " should be ", (expected))
