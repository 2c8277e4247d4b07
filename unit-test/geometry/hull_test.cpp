// Convex hulls, and what b2PolygonShape::Set accepts.
#include "geometry/brute_force.h"
#include "support/captured_errors.h"

using namespace manybox;

namespace {

float areaOf(const b2PolygonShape& polygon) { return massOf(toConvex(polygon), 1.0f).mass; }

/// On a coarse grid half of the time, for repeated and collinear points.
Outline anyCloud() {
    Outline points(size_t(anyInt(3, b2_maxPolygonVertices)));
    const bool onGrid = anyInt(0, 1) == 0;
    for (b2Vec2& point : points) point = onGrid ? b2Vec2{float(anyInt(0, 3)), float(anyInt(0, 3))} : anyPoint(1.0f);
    return points;
}

float largestTriangle(const Outline& points) {
    float largest = 0.0f;
    for (const b2Vec2 a : points)
        for (const b2Vec2 b : points) largest = std::max(largest, 0.5f * b2Cross(a - points[0], b - points[0]));
    return largest;
}

} // namespace

TEST_CASE("a hull is valid, is made of the given points, and covers them all") {
    checkProperty(
        [] {
            const Outline points = anyCloud();
            const b2Hull hull = b2ComputeHull(points.data(), int32(points.size()));
            if (hull.count == 0) {
                RC_ASSERT(largestTriangle(points) < 0.05f);
                return;
            }
            RC_ASSERT(b2ValidateHull(hull));
            const Outline corners(hull.points, hull.points + hull.count);
            for (const b2Vec2 corner : corners) RC_ASSERT(std::count(points.begin(), points.end(), corner) > 0);
            for (const b2Vec2 point : points) RC_ASSERT(distanceToOutline(point, corners) < 6.0f * b2_linearSlop);
        },
        500);
}

TEST_CASE("clockwise, flat and star-shaped hulls are not valid") {
    CHECK(b2ValidateHull({{{0, 0}, {1, 0}, {0, 1}}, 3}));
    CHECK_FALSE(b2ValidateHull({{{0, 0}, {0, 1}, {1, 0}}, 3}));
    CHECK_FALSE(b2ValidateHull({{{0, 0}, {1, -0.001f}, {2, 0}, {1, 1}}, 4}));
    b2Hull star{{}, 5};
    for (int i = 0; i < star.count; ++i) star.points[i] = b2Rot(0.8f * b2_pi * float(i)).GetXAxis();
    CHECK_FALSE(b2ValidateHull(star));
}

TEST_CASE("points that are collinear but for rounding make no corners") {
    const uint32_t patterns[] = {0xC1078533, 0x3F0BAB5E, 0xC0F5B2E8, 0x3F28AF8C, 0xC0E2B14A, 0x3F3E72AE,
                                 0xC0EBC298, 0x402E521E, 0xC1158EA9, 0x401C2F82, 0xC1110602, 0x3EEBD078};
    b2Vec2 points[6];
    std::memcpy(static_cast<void*>(points), patterns, sizeof points);
    b2PolygonShape square;
    REQUIRE(square.Set(points, 6));
    CHECK(square.m_count == 4);
    CHECK(areaOf(square) == doctest::Approx(4).epsilon(1e-4));
    CHECK(square.Validate());
}

TEST_CASE("a thin plank and a tiny octagon keep all their corners") {
    const b2Vec2 plank[] = {{0, 0}, {2, 0}, {2, 0.015f}, {0, 0.015f}};
    b2PolygonShape polygon;
    CHECK(polygon.Set(plank, 4));
    CHECK(areaOf(polygon) == doctest::Approx(0.03));

    b2Vec2 octagon[8];
    for (int i = 0; i < 8; ++i) octagon[i] = 0.025f * b2Rot(0.25f * b2_pi * float(i)).GetXAxis();
    CHECK(polygon.Set(octagon, 8));
    CHECK(polygon.m_count == 8);
}

TEST_CASE("points that enclose no area give a sliver along them") {
    const CapturedErrors errors;
    const Outline clouds[] = {{{0, 0}, {10, 10}, {5, 5}, {3, 3}},
                              {{0, 0}, {0.001f, 0}, {0, 0.001f}},
                              {{1, 0}, {0, 0}},
                              {{7, 7}, {7, 7}, {7, 7}},
                              {}};
    for (const Outline& points : clouds) {
        b2PolygonShape polygon;
        polygon.SetAsBox(1.5f, 1);
        CHECK_FALSE(polygon.Set(points.data(), int32(points.size())));
        CHECK((areaOf(polygon) > 0.0f && areaOf(polygon) < 1e-4f));
        const Outline corners(polygon.m_vertices, polygon.m_vertices + polygon.m_count);
        for (const b2Vec2 point : points) CHECK(distanceToOutline(point, corners) < 1e-4f);

        polygon.SetAsBox(1.5f, 1);
        polygon.Set(b2ComputeHull(points.data(), int32(points.size())));
        CHECK((areaOf(polygon) > 0.0f && areaOf(polygon) < 1e-4f));
    }
    CHECK(errors.empty());
}

TEST_CASE("any number of points give their hull if it has few enough corners") {
    const CapturedErrors errors;
    Outline grid;
    for (int x = 0; x <= 10; ++x)
        for (int y = 0; y <= 10; ++y) grid.emplace_back(float(x), float(y));
    b2PolygonShape polygon;
    CHECK(polygon.Set(grid.data(), int32(grid.size())));
    CHECK((polygon.m_count == 4 && areaOf(polygon) == 100.0f && errors.empty()));
}

TEST_CASE("a hull of too many corners is reported, and keeps nearly all of its area") {
    CapturedErrors errors;
    for (const int count : {9, 12, 32, 100}) {
        Outline points;
        for (int i = 0; i < count; ++i) points.push_back(b2Rot(2 * b2_pi * float(i) / float(count)).GetXAxis());
        b2PolygonShape polygon;
        CHECK_FALSE(polygon.Set(points.data(), count));
        CHECK(errors.takeOne(b2Status::tooLarge));
        CHECK(polygon.m_count == b2_maxPolygonVertices);
        CHECK(areaOf(polygon) > 0.95f * std::sqrt(8.0f)); // of the regular octagon, the best that there is
    }
}
