// A world with short ways to fill and step it, for TEST_CASE_FIXTURE. It also compiles against Box2D 2.4.1, so that
// tests can be shown to state what Box2D does.
#pragma once

#include "support/about.h"

#include <box2d/box2d.h>
#include <doctest/doctest.h>

#include <vector>

namespace manybox::testing {

constexpr float tick = 1.0f / 60.0f;

/// How far above a polygon another one rests: two skins, less the overlap that the solver leaves.
constexpr float restingGap = 2.0f * b2_polygonRadius - b2_linearSlop;

inline b2PolygonShape rectangle(float halfWidth, float halfHeight, b2Vec2 center = {0, 0}, float angle = 0) {
    b2PolygonShape shape;
    shape.SetAsBox(halfWidth, halfHeight, center, angle);
    return shape;
}

inline b2CircleShape circle(float radius, b2Vec2 center = {0, 0}) {
    b2CircleShape shape;
    shape.m_radius = radius;
    shape.m_p = center;
    return shape;
}

inline b2EdgeShape segment(b2Vec2 from, b2Vec2 to) {
    b2EdgeShape shape;
    shape.SetTwoSided(from, to);
    return shape;
}

/// A body's newest fixture.
inline b2Fixture* fixtureOf(b2Body* body) { return body->GetFixtureList(); }

inline float heightOf(const b2Body* body) { return body->GetPosition().y; }

inline bool involves(const b2Contact* contact, const b2Body* body) {
    return contact->GetFixtureA()->GetBody() == body || contact->GetFixtureB()->GetBody() == body;
}

/// A touching contact between two bodies, or null.
inline b2Contact* touch(b2Body* a, b2Body* b) {
    for (b2ContactEdge* edge = a->GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->other == b && edge->contact->IsTouching()) return edge->contact;
    }
    return nullptr;
}

inline size_t awakeCount(const std::vector<b2Body*>& bodies) {
    size_t count = 0;
    for (const b2Body* body : bodies) count += body->IsAwake() ? 1 : 0;
    return count;
}

/// Gravity is 10 m/s^2. The test fails if the world ends up invalid, or if the library reports an error while no
/// CapturedErrors, made after the sandbox, is there to take it.
class Sandbox {
public:
    b2World world{b2Vec2(0, -10)};

#ifdef MANYBOX_VERSION
    Sandbox() { b2SetErrorHandler(&failTest, nullptr); }
    ~Sandbox() {
        CHECK(world.Validate() == b2Status::ok);
        b2SetErrorHandler(nullptr, nullptr);
    }

    static void failTest(const b2Error& error, void*) {
        FAIL_CHECK(doctest::String(error.call), ": ", doctest::String(error.message));
    }
#endif

    void removeGravity() { world.SetGravity({0, 0}); }

    b2Body* addBody(b2Vec2 position, b2BodyType type = b2_dynamicBody) {
        b2BodyDef def;
        def.type = type;
        def.position = position;
        return world.CreateBody(&def);
    }

    /// A body with one fixture.
    b2Body* add(const b2Shape& shape, b2Vec2 position, b2BodyType type = b2_dynamicBody, float density = 1) {
        b2Body* body = addBody(position, type);
        body->CreateFixture(&shape, density);
        return body;
    }

    /// A square of 1 m and, if dynamic, 1 kg.
    b2Body* addBox(b2Vec2 position, b2BodyType type = b2_dynamicBody) {
        return add(rectangle(0.5f, 0.5f), position, type);
    }

    /// A dynamic ball that is 1 m across.
    b2Body* addBall(b2Vec2 position) { return add(circle(0.5f), position); }

    /// A slab 100 m wide whose top is at y = 0.
    b2Body* addGround(b2BodyType type = b2_staticBody) { return add(rectangle(50, 0.5f), {0, -0.5f}, type); }

    /// A box at its resting height on the ground.
    b2Body* addRestingBox(float x = 0) { return addBox({x, 0.5f + restingGap}); }

    /// Boxes resting on each other and on the ground, lowest first.
    std::vector<b2Body*> addStack(int count, float x = 0) {
        std::vector<b2Body*> stack;
        stack.reserve(size_t(count));
        for (int i = 0; i < count; ++i) stack.push_back(addBox({x, float(i + 1) * (1 + restingGap) - 0.5f}));
        return stack;
    }

    b2RevoluteJoint* addHinge(b2Body* a, b2Body* b, b2Vec2 anchor) {
        b2RevoluteJointDef def;
        def.Initialize(a, b, anchor);
        return static_cast<b2RevoluteJoint*>(world.CreateJoint(&def));
    }

    void step(int count = 1) {
        for (int i = 0; i < count; ++i) world.Step(tick, 8, 3);
    }

    /// Steps until `done` holds, which must be within ten seconds. Returns the number of steps.
    template <typename Condition>
    int stepUntil(Condition done) {
        int steps = 0;
        for (; steps < 600 && !done(); ++steps) step();
        REQUIRE(done());
        return steps;
    }

    bool allAsleep() const {
        for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            if (body->IsAwake() && body->IsEnabled()) return false;
        }
        return true;
    }

    int settle() {
        return stepUntil([this] { return allAsleep(); });
    }
};

} // namespace manybox::testing
