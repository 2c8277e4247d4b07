// Proxies that are swept in lanes get the bits that each gets alone.
#include "model/proxy_sweep.h"
#include "step/wide_kernels.h"
#include "support/dice.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

b2PolygonShape regularPolygon(int corners, float radius, b2Vec2 center) {
    b2Vec2 points[b2_maxPolygonVertices];
    for (int i = 0; i < corners; ++i)
        points[i] = center + b2Mul(b2Rot(2 * b2_pi * float(i) / float(corners)), b2Vec2(radius, 0));
    b2PolygonShape polygon;
    polygon.Set(points, corners);
    return polygon;
}

/// Gives each body a new pose, as a step would, and lists its proxy.
void moveAndList(World& world, Dice& dice, SweepList& list) {
    list.count = SweepList::capacity;
    list.mostCorners = b2_maxPolygonVertices;
    for (uint32_t i = 0; i < list.count; ++i) {
        Body& body = world.bodies.edit(i);
        const float reach = dice.coin() ? 0.01f : 0.6f;
        body.resetSweep();
        body.moveTo(body.center + b2Vec2(dice.between(-reach, reach), dice.between(-reach, reach)),
                    body.angle + dice.between(-reach, reach));
        list.proxies[i] = &world.proxies.edit(i);
        list.bounds[i] = &world.sweptBounds.edit(i);
        list.convexes[i] = &world.convexes[world.proxies[i].convex];
        list.bodies[i] = &body;
        list.turns[i] = body.angle - body.sweepAngle;
    }
}

void checkSweeps(const WideKernels& kernels, bool forSensors) {
    Dice dice(3);
    b2World handle({0, 0});
    b2BodyDef def;
    def.type = b2_dynamicBody;
    for (uint32_t i = 0; i < SweepList::capacity; ++i) {
        const b2Vec2 offset(dice.between(-1, 1), dice.between(-1, 1));
        const b2CircleShape disc = circle(dice.between(0.01f, 1), offset);
        const b2PolygonShape polygon =
            regularPolygon(3 + dice.below(b2_maxPolygonVertices - 2), disc.m_radius + 0.1f, offset);
        handle.CreateBody(&def)->CreateFixture(i % 4 == 0 ? static_cast<const b2Shape*>(&disc) : &polygon,
                                               float(i % 2));
    }
    World& world = *recordOf(handle.GetBodyList()).world;
    int escapes = 0, stays = 0;
    for (world.state.stepCount = 0; world.state.stepCount < 12; ++world.state.stepCount) {
        SweepList list;
        moveAndList(world, dice, list);
        const std::vector<SweptBounds> before(world.sweptBounds.begin(), world.sweptBounds.end());
        kernels.sweepProxies(list, {forSensors, tightensFatBoxes(world)});
        REQUIRE(list.skipped == 0);
        for (uint32_t i = 0; i < list.count; ++i) {
            Proxy& proxy = *list.proxies[i];
            const b2AABB aabb = proxy.aabb;
            const SweptBounds inLanes = std::exchange(*list.bounds[i], before[i]);
            QuadBox fitting;
            const auto sweep = forSensors ? sweepBounds<true> : sweepBounds<false>;
            const bool escaped = sweep(world, i, proxy, *list.bodies[i], identityTransform(), true, fitting);
            CHECK((sameBytes(inLanes, *list.bounds[i]) && sameBytes(aabb, proxy.aabb)));
            REQUIRE(escaped == ((list.escaped >> i & 1U) != 0));
            ++(escaped ? escapes : stays);
            if (!escaped) continue;
            CHECK(sameBytes(fitting, list.fitting[i]));
            fitting.storeIn(proxy.fat);
        }
    }
    CHECK((escapes > 100 && stays > 100));
}

TEST_CASE("proxies that are swept together get the bounds and fat boxes that each gets alone") {
    const b2Simd usual = b2GetSimd();
    for (const b2Simd simd : {b2Simd::scalar, usual}) {
        b2SetSimd(simd);
        for (const bool forSensors : {false, true}) checkSweeps(chosenWideKernels(), forSensors);
    }
}

} // namespace
