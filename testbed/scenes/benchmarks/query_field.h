// A field of pebbles to ask questions of, and the questions as each engine takes them.
#pragma once

#include "scenes/framework/scene.h"

#include <box2d/b2_distance.h>

namespace scenes {

#if defined(MANYBOX_VERSION) || defined(STOPWATCH_ON_V3)

inline float freeShareOfRay(const b2World& world, b2Vec2 from, b2Vec2 to) { return world.CastRay(from, to).fraction; }

inline float freeShareOfCast(const b2World& world, const b2Shape& shape, const b2Transform& pose, b2Vec2 way) {
    return world.CastShape(shape, pose, way).fraction;
}

inline int countOverlaps(const b2World& world, const b2Shape& shape, const b2Transform& pose) {
    int count = 0;
    world.OverlapShape(shape, pose, [&](b2Fixture* /*fixture*/) { return ++count > 0; });
    return count;
}

#else // Box2D 2.4 offers the fixtures in a box, and leaves the rest to the game.

template <class Visit>
void forEachFixtureOnWay(const b2World& world, const b2Shape& shape, const b2Transform& pose, b2Vec2 way, Visit visit) {
    struct Callback : b2QueryCallback {
        explicit Callback(Visit given) : each(given) {}
        bool ReportFixture(b2Fixture* fixture) override { return each(*fixture), true; }
        Visit each;
    } callback(visit);
    b2AABB box;
    shape.ComputeAABB(&box, pose, 0);
    box.Combine({box.lowerBound + way, box.upperBound + way});
    world.QueryAABB(&callback, box);
}

inline float freeShareOfRay(const b2World& world, b2Vec2 from, b2Vec2 to) { return castRay(world, from, to).fraction; }

inline float freeShareOfCast(const b2World& world, const b2Shape& shape, const b2Transform& pose, b2Vec2 way) {
    b2ShapeCastInput input;
    input.proxyB.Set(&shape, 0);
    input.transformB = pose;
    input.translationB = way;
    float share = 1;
    forEachFixtureOnWay(world, shape, pose, way, [&](const b2Fixture& fixture) {
        input.proxyA.Set(fixture.GetShape(), 0);
        input.transformA = fixture.GetBody()->GetTransform();
        b2ShapeCastOutput output;
        if (b2ShapeCast(&output, &input)) share = b2Min(share, output.lambda);
    });
    return share;
}

inline int countOverlaps(const b2World& world, const b2Shape& shape, const b2Transform& pose) {
    int count = 0;
    forEachFixtureOnWay(world, shape, pose, {0, 0}, [&](const b2Fixture& fixture) {
        if (b2TestOverlap(&shape, 0, fixture.GetShape(), 0, pose, fixture.GetBody()->GetTransform())) ++count;
    });
    return count;
}

#endif

/// Each pebble is a body of its own, turned at random. One in three is dynamic, and asleep.
struct QueryField : Scene {
    static constexpr int side = 100, queriesPerStep = 2000;
    static constexpr float spacing = 2;
    static constexpr View view = {-5, -5, 205, 205};
    b2CircleShape disc;
    b2PolygonShape box;
    b2Rot turns[3] = {b2Rot(0), b2Rot(pi / 4), b2Rot(2)};
    double mean = 0;

    /// Returns the figure that is averaged. `pose` is half way between four pebbles.
    virtual float ask(const b2Shape& shape, const b2Transform& pose) = 0;

    void buildField(float probeRadius) {
        world().SetGravity({0, 0});
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                b2Vec2 at =
                    spacing * b2Vec2(float(column), float(row)) + random().between({-0.3f, -0.3f}, {0.3f, 0.3f});
                float angle = random().between(-pi, pi);
                b2Body* pebble = column % 3 == 0 ? dynamicBody(world(), at, angle) : staticBody(world(), at, angle);
                addPebble(pebble, random().below(4), 0.55f);
                pebble->SetAwake(false);
            }
        }
        disc.m_radius = probeRadius;
        box.Set(ring(4, probeRadius).data(), 4);
    }

    void beforeStep() override {
        double sum = 0;
        for (int i = 0; i < queriesPerStep; ++i) {
            float x = float(random().below(side)) + 0.5f;
            float y = float(random().below(side)) + 0.5f;
            const b2Transform pose(spacing * b2Vec2(x, y), turns[i % 3]);
            sum += i % 2 == 0 ? ask(disc, pose) : ask(box, pose);
        }
        mean = sum / queriesPerStep;
    }
};

} // namespace scenes
