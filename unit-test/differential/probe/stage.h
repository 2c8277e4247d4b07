// A small world for the probe's experiments.
#pragma once

#include <box2d/box2d.h>

namespace probe {

constexpr float tick = 1.0f / 60.0f;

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

struct Stage {
    b2World world{b2Vec2(0, -10)};
    b2Body* base = nullptr; ///< Static, without fixtures, and neither at the origin nor upright.

    /// Sleep is off, because the step at which it comes is not promised.
    Stage() {
        world.SetAllowSleeping(false);
        b2BodyDef def;
        def.position.Set(-1, 0.5f);
        def.angle = 0.25f;
        base = world.CreateBody(&def);
    }

    /// For an experiment whose result in Box2D is one that Manybox corrects.
    void keepQuirks() {
#ifndef PROBE_REFERENCE
        world.SetCorrections(0);
#endif
    }

    b2Body* add(const b2Shape& shape, b2Vec2 position, float angle = 0, b2BodyType type = b2_dynamicBody) {
        b2BodyDef def;
        def.type = type;
        def.position = position;
        def.angle = angle;
        b2Body* body = world.CreateBody(&def);
        body->CreateFixture(&shape, 1);
        return body;
    }

    /// A slab whose top passes through the origin.
    b2Body* addGround(float slope = 0) { return add(rectangle(40, 0.5f, {0, -0.5f}), {0, 0}, slope, b2_staticBody); }

    void step(int count = 1) {
        for (int i = 0; i < count; ++i) world.Step(tick, 8, 3);
    }
};

} // namespace probe
