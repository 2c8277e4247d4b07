// Capsules and rounded polygons, against brute force.
#include "base/memory.h"
#include "geometry/brute_force.h"
#include "geometry/gjk.h"
#include "geometry/manifold.h"
#include "geometry/time_of_impact.h"
#include "support/about.h"
#include "support/captured_errors.h"
#include "support/dice.h"
#include "support/seeds.h"

#include <box2d/b2_capsule_shape.h>
#include <box2d/b2_simd.h>

using namespace manybox;
using testing::about;

namespace {

enum class Sort { capsule, roundedPolygon, polygon, edge, circle };

b2Transform drawFrame(Dice& dice, float reach) {
    const b2Vec2 position = dice.vector(reach);
    // Faces that are parallel, or nearly so, are the hard case.
    const float square = 0.5f * b2_pi * float(dice.below(4));
    return {position, b2Rot(square + (dice.oneIn(4) ? 0.0f : dice.within(dice.coin() ? 0.03f : 1.0f)))};
}

b2PolygonShape drawPolygon(Dice& dice, float radius) {
    b2PolygonShape polygon;
    const b2Vec2 size{dice.between(0.05f, 1.0f), dice.between(0.3f, 1.0f)};
    if (dice.oneIn(4)) { // with a corner that is all but flat
        const b2Vec2 house[] = {
            size, {0, size.y + dice.between(1e-5f, 0.003f)}, {-size.x, size.y}, -size, {size.x, -size.y}};
        polygon.SetRounded(house, 5, radius);
        return polygon;
    }
    if (dice.coin()) {
        polygon.SetAsRoundedBox(size.x + radius, size.y + radius, radius);
        return polygon;
    }
    const int count = 3 + dice.below(b2_maxPolygonVertices - 2);
    const b2Transform placement = drawFrame(dice, 0.3f);
    b2Vec2 points[b2_maxPolygonVertices];
    for (int i = 0; i < count; ++i) {
        const b2Rot at((float(i) + dice.between(0.0f, 0.6f)) * 2.0f * b2_pi / float(count));
        points[i] = b2Mul(placement, b2Vec2(size.x * at.c, size.y * at.s));
    }
    polygon.SetRounded(points, count, radius);
    return polygon;
}

Convex drawShape(Dice& dice, Sort sort) {
    const float radius = dice.between(0.02f, 0.6f);
    const b2Transform along = drawFrame(dice, 0.3f);
    const b2Vec2 end = b2Mul(along, b2Vec2(dice.oneIn(20) ? 0.0f : dice.between(0.0f, 2.0f), 0.0f));
    switch (sort) {
    case Sort::capsule: return makeCapsule(along.p, end, radius);
    case Sort::roundedPolygon: return toConvex(drawPolygon(dice, radius));
    case Sort::polygon: return toConvex(drawPolygon(dice, 0.0f));
    case Sort::edge: return edgeOf(along.p, end);
    case Sort::circle: break;
    }
    return circleOf(radius, along.p);
}

Convex drawRoundedShape(Dice& dice) { return drawShape(dice, dice.coin() ? Sort::capsule : Sort::roundedPolygon); }

float shadowGap(b2Vec2 direction, const Outline& a, const Outline& b) {
    float least = INFINITY;
    for (const b2Vec2 onA : a)
        for (const b2Vec2 onB : b) least = std::min(least, b2Dot(direction, onB - onA));
    return least;
}

/// The greatest gap along the normal of any side, or along the line between any two corners. For outlines that
/// overlap, it is minus the shortest move that parts them.
float signedDistance(const Outline& a, const Outline& b) {
    float greatest = -INFINITY;
    const auto tryAxis = [&](b2Vec2 axis) {
        if (axis.Normalize() > 0.0f) greatest = std::max({greatest, shadowGap(axis, a, b), shadowGap(-axis, a, b)});
    };
    for (const Outline* outline : {&a, &b})
        for (size_t i = 0; i < outline->size(); ++i)
            tryAxis(((*outline)[(i + 1) % outline->size()] - (*outline)[i]).Skew());
    for (const b2Vec2 onA : a)
        for (const b2Vec2 onB : b) tryAxis(onB - onA);
    return greatest;
}

/// How much shallower than the truth a manifold may be, since it prefers a face to corners and A's face to B's.
constexpr float faceLeeway = 0.2f * b2_linearSlop;
constexpr float roundingError = 2e-5f;

void checkManifold(const Convex& a, const Convex& b, const b2Transform& bInA) {
    const Outline coreA = outlineOf(a, frameAt(0, 0)), coreB = outlineOf(b, bInA);
    const float radii = a.radius + b.radius, distance = signedDistance(coreA, coreB), gap = distance - radii;
    if (distance > 0.01f) {
        REQUIRE(separationOf(a, frameAt(0, 0), b, bInA) == about(gap, roundingError));
    }

    b2Manifold manifold{};
    const Proximity proximity = collide(manifold, a, b, bInA);
    REQUIRE(proximity.separation <= gap + roundingError);
    if (gap > roundingError) {
        REQUIRE(manifold.pointCount == 0);
        REQUIRE(proximity.slack <= gap + roundingError);
    }
    if (gap < -faceLeeway) REQUIRE(manifold.pointCount > 0);
    if (manifold.pointCount == 0) return;

    b2WorldManifold placed{};
    placed.Initialize(&manifold, frameAt(0, 0), a.radius, bInA, b.radius);
    REQUIRE(shadowGap(placed.normal, coreA, coreB) == about(distance, faceLeeway));
    REQUIRE(std::min(placed.separations[0], placed.separations[manifold.pointCount - 1]) == about(gap, faceLeeway));
    // A point of a shallow contact is on both surfaces, or as far beside as a round one stays within the leeway.
    const float beside = 0.015f + std::sqrt(radii * faceLeeway);
    for (int i = 0; i < manifold.pointCount && gap > -0.02f; ++i) {
        REQUIRE(distanceToOutline(placed.points[i], coreA) == about(a.radius, beside));
        REQUIRE(distanceToOutline(placed.points[i], coreB) == about(b.radius, beside));
    }
}

/// Moves B until the surfaces are about `gap` apart.
b2Transform withGap(const Convex& a, const Convex& b, b2Transform bInA, float gap) {
    Simplex simplex;
    const ClosestPoints cores = closestPoints(a, b, bInA, simplex);
    bInA.p += (gap + a.radius + b.radius - cores.distance) * cores.normal;
    return bInA;
}

} // namespace

TEST_CASE(
    "a rounded shape touches any other just when they overlap, at the true depth and along the shortest way out") {
    forEachSeed(10, [](uint32_t seed) {
        Dice dice(seed);
        for (int trial = 0; trial < 2000; ++trial) {
            CAPTURE(trial);
            Convex a = drawRoundedShape(dice), b = drawShape(dice, Sort(trial % 5));
            if (!collideInOrder(a, b) || (collideInOrder(b, a) && dice.coin())) std::swap(a, b);
            const b2Transform bInA = drawFrame(dice, 2.0f);
            checkManifold(a, b, bInA);
            checkManifold(a, b, withGap(a, b, bInA, dice.between(-0.015f, 0.003f)));
        }
    });
}

TEST_CASE("pairs that collide in lanes get the bits that each gets alone") {
    forEachSeed(2000, [](uint32_t seed) {
        Dice dice(seed);
        Convex shapes[maxCollisionLanes][2];
        Collision collisions[maxCollisionLanes] = {};
        const uint32_t count = 1 + seed % maxCollisionLanes;
        for (uint32_t lane = 0; lane < count; ++lane) {
            Convex &a = shapes[lane][0], &b = shapes[lane][1];
            do {
                a = drawShape(dice, Sort(dice.below(5)));
                b = drawShape(dice, Sort(dice.below(5)));
            } while (!collideInOrder(a, b) || !collidesInLanes(a, b));
            collisions[lane] = {&a, &b, withGap(a, b, drawFrame(dice, 2.0f), -0.005f), {}, {}};
        }
        collideInLanes(collisions, count, dice.coin() && b2IsSimdSupported(b2Simd::avx2));
        for (const Collision& made : Span<Collision>{collisions, count}) {
            b2Manifold alone{};
            REQUIRE(sameBytes(collide(alone, *made.a, *made.b, made.bInA), made.proximity));
            REQUIRE(sameBytes(alone, made.manifold));
        }
    });
}

TEST_CASE("pairs of any kinds that collide together get the bits that each gets alone") {
    forEachSeed(100, [](uint32_t seed) {
        Dice dice(seed);
        Convex shapes[maxCollisions][2];
        Collision collisions[maxCollisions] = {};
        const Span<Collision> pairs{collisions, 1 + uint32_t(dice.below(int(maxCollisions)))};
        const auto draw = [&] { return drawShape(dice, dice.coin() ? Sort::polygon : Sort(dice.below(5))); };
        for (uint32_t i = 0; i < pairs.count; ++i) {
            Convex &a = shapes[i][0], &b = shapes[i][1];
            do {
                a = draw();
                b = draw();
            } while (!collideInOrder(a, b));
            pairs[i] = {&a, &b, drawFrame(dice, 1.5f), {}, {}};
        }
        collideEach(pairs, dice.coin() && b2IsSimdSupported(b2Simd::avx2));
        for (const Collision& made : pairs) {
            b2Manifold alone{};
            REQUIRE(sameBytes(collide(alone, *made.a, *made.b, made.bInA), made.proximity));
            REQUIRE(sameBytes(alone, made.manifold));
        }
    });
}

TEST_CASE("capsules in line meet end to end, and side by side they rest on two points") {
    b2CapsuleShape capsule;
    capsule.Set({-1, 0}, {1, 0}, 0.5f);
    b2Manifold manifold{};
    b2WorldManifold placed{};
    const auto touchAt = [&](float x, float y) {
        b2CollideCapsules(&manifold, &capsule, frameAt(0, 0), &capsule, frameAt(x, y));
        placed.Initialize(&manifold, frameAt(0, 0), 0.5f, frameAt(x, y), 0.5f);
        return manifold.pointCount;
    };
    CHECK(touchAt(3.01f, 0) == 0);
    REQUIRE(touchAt(2.99f, 0) == 1);
    CHECK(testing::gap(placed.normal, {1, 0}) < 1e-6f);
    CHECK(testing::gap(placed.points[0], {1.495f, 0}) < 1e-6f);
    REQUIRE(touchAt(0, 0.99f) == 2);
    CHECK(b2Distance(placed.points[0], placed.points[1]) == about(2, 1e-6));
    CHECK(touchAt(0, 0) == 2);
}

TEST_CASE("a point keeps its id when the other capsule's face becomes the reference") {
    const Convex capsule = makeCapsule({-1, 0}, {1, 0}, 0.5f);
    b2Manifold onA{}, onB{};
    collide(onA, capsule, capsule, frameAt(1, 0.98f, -0.004f));
    collide(onB, capsule, capsule, frameAt(1, 0.98f, 0.004f));
    REQUIRE(onA.type != onB.type);
    b2PointState before[2], after[2];
    b2GetPointStates(before, after, &onA, &onB);
    CHECK(after[0] == b2_persistState);
    CHECK(after[1] == b2_persistState);
}

TEST_CASE("a chain of flat or gently bent edges pushes a rounded shape as its nearest edge would, and never sideways") {
    forEachSeed(10, [](uint32_t seed) {
        Dice dice(seed);
        for (int trial = 0; trial < 1000; ++trial) {
            CAPTURE(trial);
            const float slope = dice.oneIn(3) ? 0.0f : dice.within(0.6f);
            const b2Vec2 path[] = {{20, 0}, {10, 0}, {0, 0}, {-10, 10 * slope}, {-20, 20 * slope}};
            const Convex shape = drawRoundedShape(dice);
            b2Transform frame = drawFrame(dice, 1.0f);
            Convex edges[2];
            for (int i = 0; i < 2; ++i) {
                b2EdgeShape edge;
                edge.SetOneSided(path[i], path[i + 1], path[i + 2], path[i + 3]);
                edges[i] = toConvex(edge);
            }
            const auto gapTo = [&](const Convex& edge) {
                return coreDistance(edge, frameAt(0, 0), shape, frame) - edge.radius - shape.radius;
            };
            frame.p.y += 6;
            for (int round = 0; round < 20; ++round) frame.p.y -= std::min(gapTo(edges[0]), gapTo(edges[1])) + 0.008f;

            float deepest = INFINITY;
            for (const Convex& edge : edges) {
                b2Manifold manifold{};
                b2WorldManifold placed{};
                collide(manifold, edge, shape, frame);
                placed.Initialize(&manifold, frameAt(0, 0), edge.radius, frame, shape.radius);
                for (int i = 0; i < manifold.pointCount; ++i) {
                    deepest = std::min(deepest, placed.separations[i]);
                    REQUIRE(placed.normal.x >= std::min(0.0f, edges[1].normal(0).x) - 1e-5f);
                    REQUIRE(placed.normal.x <= std::max(0.0f, edges[1].normal(0).x) + 1e-5f);
                }
            }
            REQUIRE(deepest == about(-0.008, faceLeeway));
        }
    });
}

TEST_CASE("points and rays meet a rounded shape at its radius from the core") {
    forEachSeed(10, [](uint32_t seed) {
        Dice dice(seed);
        for (int trial = 0; trial < 300; ++trial) {
            CAPTURE(trial);
            const Convex shape = drawRoundedShape(dice);
            const b2Transform frame = drawFrame(dice, 1.0f);
            const Outline core = outlineOf(shape, frame);
            const auto height = [&](b2Vec2 point) { return distanceToOutline(point, core) - shape.radius; };
            const b2RayCastInput ray{dice.vector(3.0f), dice.vector(2.0f), dice.between(0.5f, 1.5f)};
            const auto pointAt = [&](float fraction) { return ray.p1 + fraction * (ray.p2 - ray.p1); };
            if (std::abs(height(ray.p1)) < roundingError) continue;
            REQUIRE(containsPoint(shape, frame, ray.p1) == (height(ray.p1) < 0.0f));

            b2RayCastOutput hit{{0, 0}, ray.maxFraction};
            const bool found = castRay(shape, ray, frame, hit);
            if (height(ray.p1) < 0.0f) {
                REQUIRE_FALSE(found);
                continue;
            }
            float lowest = INFINITY;
            for (int i = 0; i <= 200; ++i) lowest = std::min(lowest, height(pointAt(hit.fraction * float(i) / 200)));
            REQUIRE(lowest > -roundingError);
            if (!found) continue;
            REQUIRE(height(pointAt(hit.fraction)) == about(0, roundingError));
            REQUIRE(height(pointAt(hit.fraction) + hit.normal) == about(1, roundingError));
        }
    });
}

TEST_CASE("a rounded shape has the mass of a polygon with very many corners") {
    forEachSeed(100, [](uint32_t seed) {
        Dice dice(seed);
        const Convex shape = drawRoundedShape(dice);
        const Outline core = outlineOf(shape, frameAt(0, 0));
        const auto furthest = [&](int turn) {
            const b2Vec2 out = b2Rot(float(turn % 4000) * b2_pi / 2000).GetXAxis();
            const auto lower = [&](b2Vec2 a, b2Vec2 b) { return b2Dot(a, out) < b2Dot(b, out); };
            return *std::max_element(core.begin(), core.end(), lower) + shape.radius * out;
        };
        double area = 0, x = 0, y = 0, inertia = 0;
        for (int turn = 0; turn < 4000; ++turn) {
            const b2Vec2 p = furthest(turn), q = furthest(turn + 1);
            const double part = (double(p.x) * double(q.y) - double(p.y) * double(q.x)) / 2;
            area += part;
            x += part * double(p.x + q.x) / 3;
            y += part * double(p.y + q.y) / 3;
            inertia += part * double(b2Dot(p, p) + b2Dot(p, q) + b2Dot(q, q)) / 6;
        }
        const b2MassData mass = massOf(shape, 3.0f);
        CHECK(mass.mass == about(3 * area, 1e-4 * area));
        CHECK(testing::gap(mass.center, {float(x / area), float(y / area)}) < 1e-4f);
        CHECK(mass.I == about(3 * inertia, 3e-4 * inertia));
    });
}

TEST_CASE("a rounded shape that flies and spins is stopped when it first overlaps another by three slops") {
    int impacts = 0;
    forEachSeed(500, [&](uint32_t seed) {
        Dice dice(seed);
        const Convex a = drawShape(dice, Sort(seed % 5)), b = drawRoundedShape(dice);
        const b2Sweep still{{0, 0}, {0, 0}, {0, 0}, 0, 0, 0};
        const b2Sweep flight{{0, 0}, {-6, dice.within(2)}, {6, dice.within(2)}, dice.within(3), dice.within(3), 0};
        const auto gapAt = [&](float time) {
            b2Transform frame;
            flight.GetTransform(&frame, time);
            return coreDistance(a, frameAt(0, 0), b, frame) - a.radius - b.radius;
        };
        const b2TOIOutput hit = timeOfImpact(a, still, b, flight);
        float least = INFINITY;
        for (int i = 0; i <= 100; ++i) least = std::min(least, gapAt(hit.t * float(i) / 100));
        CHECK(least > -3.3f * b2_linearSlop);
        if (hit.state == b2TOIOutput::e_separated) return;
        CHECK(gapAt(hit.t) == about(-3 * b2_linearSlop, 0.3 * b2_linearSlop));
        ++impacts;
    });
    CHECK(impacts > 0);
}

TEST_CASE("a rounded box reaches to its half sizes, whatever its radius") {
    for (const float radius : {0.0f, 0.005f, 0.2f, 0.5f}) {
        CAPTURE(radius);
        b2PolygonShape box;
        box.SetAsRoundedBox(-2, 0.5f, radius, {1, 1}, b2_pi / 2);
        b2RayCastOutput hit{};
        REQUIRE(box.RayCast(&hit, {{1, 4}, {1, 0}, 1}, frameAt(0, 0), 0));
        CHECK(hit.fraction == about(0.25, 1e-6));
        REQUIRE(box.RayCast(&hit, {{2, 1}, {1, 1}, 1}, frameAt(0, 0), 0));
        CHECK(hit.fraction == about(0.5, 1e-6));
        b2MassData mass{};
        box.ComputeMass(&mass, 1);
        CHECK(mass.mass == about(4 - (4 - b2_pi) * radius * radius, 1e-3));
    }
}

TEST_CASE("a radius that is set by hand stays a skin, and new corners end a rounding") {
    b2PolygonShape box;
    box.m_radius = 0.3f;
    box.SetAsBox(1, 1);
    b2MassData mass{};
    box.ComputeMass(&mass, 1);
    CHECK(box.m_radius == 0.3f);
    CHECK(mass.mass == 4);
    CHECK_FALSE(box.TestPoint(frameAt(0, 0), {1.1f, 0}));

    const b2Vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    CHECK(box.SetRounded(corners, 4, 0.3f));
    CHECK(box.TestPoint(frameAt(0, 0), {1.1f, 0}));
    SUBCASE("by Set") { box.Set(corners, 4); }
    SUBCASE("by SetAsBox") { box.SetAsBox(1, 1); }
    CHECK(box.m_radius == b2_polygonRadius);
    CHECK_FALSE(box.TestPoint(frameAt(0, 0), {1.005f, 0}));
}

TEST_CASE("bad numbers for a rounded shape are reported, and change nothing") {
    CapturedErrors errors;
    b2CapsuleShape capsule;
    capsule.Set({0, 0}, {1, 0}, 0.5f);
    b2PolygonShape box;
    box.SetAsRoundedBox(1, 2, 0.5f);
    const Convex capsuleBefore = toConvex(capsule), boxBefore = toConvex(box);
    const b2Vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}, {NAN, 0}};
    for (const float radius : {-0.1f, NAN, INFINITY}) {
        capsule.Set({2, 2}, {3, 3}, radius);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2CapsuleShape::Set"));
        box.SetAsRoundedBox(3, 3, radius);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2PolygonShape::SetAsRoundedBox"));
        CHECK_FALSE(box.SetRounded(corners, 3, radius));
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2PolygonShape::SetRounded"));
    }
    capsule.Set(corners[0], corners[3], 1);
    box.SetAsRoundedBox(3, 0.4f, 0.5f);
    CHECK_FALSE(box.SetRounded(corners, 4, 1));
    CHECK(errors.count() == 3);
    CHECK(sameBytes(toConvex(capsule), capsuleBefore));
    CHECK(sameBytes(toConvex(box), boxBefore));
}
