// Bounds, rays, points and mass of one shape, and its conversion to and from the public classes.
#include "geometry/brute_force.h"

using namespace manybox;

namespace {

template <class Shape>
bool survivesRoundTrip(const Convex& convex) {
    Shape shape;
    toShape(convex, shape);
    const Convex again = toConvex(shape, 0);
    return std::memcmp(&convex, &again, sizeof convex) == 0;
}

} // namespace

TEST_CASE("a Convex turns back into the shape it came from") {
    checkProperty([] {
        RC_ASSERT(survivesRoundTrip<b2CircleShape>(anyCircle()));
        RC_ASSERT(survivesRoundTrip<b2PolygonShape>(anyPolygon()));
        RC_ASSERT(survivesRoundTrip<b2EdgeShape>(anyEdge()));
    });
    b2EdgeShape edge;
    edge.SetOneSided({-1, 1}, {0, 0}, {1, 0}, {2, 3});
    b2EdgeShape again;
    toShape(toConvex(edge), again);
    CHECK((again.m_oneSided && again.m_vertex0 == edge.m_vertex0 && again.m_vertex3 == edge.m_vertex3));
}

TEST_CASE("a polygon's unused vertices leave no trace in its Convex") {
    b2PolygonShape used;
    for (b2Vec2& vertex : used.m_vertices) vertex.Set(NAN, 7.0f);
    used.SetAsBox(1, 2);
    const Convex fromUsed = toConvex(used);
    const Convex fresh = boxOf(1, 2);
    CHECK(std::memcmp(&fromUsed, &fresh, sizeof fresh) == 0);
}

TEST_CASE("a shape that is unset or not finite is recognised") {
    CHECK(isFinite(boxOf(1, 1)));
    CHECK_FALSE(isFinite(toConvex(b2PolygonShape())));
    CHECK_FALSE(isFinite(boxOf(NAN, 1)));
    CHECK_FALSE(isFinite(circleOf(INFINITY)));
    CHECK_FALSE(isFinite(edgeOf({0, 0}, {0, NAN})));
}

TEST_CASE("bounds are those of the vertices and the radius") {
    checkProperty([] {
        const Convex shape = anyConvex();
        const b2Transform frame = anyFrame(10.0f);
        const b2Vec2 margin(shape.radius, shape.radius);
        b2AABB expected{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
        for (const b2Vec2 point : outlineOf(shape, frame)) expected.Combine({point - margin, point + margin});
        RC_ASSERT(boundsOf(shape, frame).Contains(expected) && expected.Contains(boundsOf(shape, frame)));
    });
}

TEST_CASE("a ray hits where it first meets the shape, unless it starts inside") {
    checkProperty(
        [] {
            const Convex shape = anyConvex();
            const b2Transform frame = anyFrame(0.5f);
            const Outline outline = outlineOf(shape, frame);
            const float radius = shape.type == b2Shape::e_circle ? shape.radius : 0.0f;
            const b2RayCastInput ray{anyPoint(2.0f), anyPoint(1.0f), anyFloat(0.5f, 2.0f)};
            const auto at = [&](float fraction) { return ray.p1 + fraction * (ray.p2 - ray.p1); };
            const bool startsInside = distanceToOutline(ray.p1, outline) <= radius;
            RC_ASSERT(containsPoint(shape, frame, ray.p1) == startsInside);

            b2RayCastOutput hit;
            const bool meets = distanceBetween({ray.p1, at(ray.maxFraction)}, outline) <= radius;
            RC_ASSERT(castRay(shape, ray, frame, hit) == (meets && !startsInside));
            if (!meets || startsInside) return;
            const b2Vec2 outside = at(hit.fraction) + 0.5f * hit.normal;
            RC_ASSERT(std::abs(distanceToOutline(outside, outline) - radius - 0.5f) < 1e-4f);
            RC_ASSERT(b2Dot(hit.normal, ray.p2 - ray.p1) < 0.0f);
        },
        1000);
}

TEST_CASE("a ray without length, or not finite, hits nothing") {
    b2RayCastOutput hit;
    for (const Convex& shape : {boxOf(1, 1), circleOf(1), edgeOf({1, -1}, {1, 1})}) {
        CHECK_FALSE(castRay(shape, {{1, 0}, {1, 0}, 1}, frameAt(0, 0), hit));
        CHECK_FALSE(castRay(shape, {{3, 0}, {NAN, 0}, 1}, frameAt(0, 0), hit));
    }
}

TEST_CASE("a ray enters a b2AABB as it enters the same box") {
    checkProperty([] {
        const b2RayCastInput ray{anyPoint(3.0f), anyPoint(2.0f), 1.0f};
        b2RayCastOutput expected;
        b2RayCastOutput hit;
        const bool enters = castRay(boxOf(1.0f, 0.5f), ray, frameAt(0, 0), expected);
        RC_ASSERT(b2AABB({{-1.0f, -0.5f}, {1.0f, 0.5f}}).RayCast(&hit, ray) == enters);
        if (enters) RC_ASSERT(hit.normal == expected.normal && std::abs(hit.fraction - expected.fraction) < 1e-5f);
    });
}

TEST_CASE("a box and a disc have the mass and inertia of mechanics") {
    b2PolygonShape box;
    box.SetAsBox(1.0f, 0.5f, {3, 4}, 0.7f);
    const b2MassData ofBox = massOf(toConvex(box), 3.0f);
    CHECK(ofBox.mass == doctest::Approx(6));
    CHECK(b2Distance(ofBox.center, {3, 4}) < 1e-6f);
    CHECK(centralMassOf(toConvex(box), 3.0f).I == doctest::Approx(6.0 * (4 + 1) / 12));
    CHECK(ofBox.I == doctest::Approx(2.5 + 6 * 25));

    const Convex disc = circleOf(2.0f, {3, 4});
    CHECK(massOf(disc, 0.5f).mass == doctest::Approx(2 * b2_pi));
    CHECK(centralMassOf(disc, 0.5f).I == doctest::Approx(4 * b2_pi));
    CHECK(massOf(disc, 0.5f).I == doctest::Approx(54 * b2_pi));
}

TEST_CASE("an edge weighs nothing, and a flat box is a very light rod") {
    const b2MassData edge = massOf(edgeOf({-1, 0}, {1, 0}), 1.0f), rod = massOf(boxOf(1, 0), 1.0f);
    CHECK((edge.mass == 0.0f && edge.I == 0.0f && edge.center == b2Vec2_zero));
    CHECK((rod.mass > 0.0f && rod.mass < 1e-4f && rod.center == b2Vec2_zero));
    CHECK(rod.I / rod.mass == doctest::Approx(4.0 / 12).epsilon(1e-3));
}

TEST_CASE("a small triangle far from the origin keeps its area and inertia") {
    const b2Vec2 corners[] = {{-71.27648926f, 36.0f}, {-71.35301208f, 36.07653427f}, {-71.37351990f, 36.0f}};
    b2PolygonShape triangle;
    REQUIRE(triangle.Set(corners, 3));
    CHECK(massOf(toConvex(triangle), 1.0f).mass / 0.003713 == doctest::Approx(1).epsilon(0.001));
    CHECK(centralMassOf(toConvex(triangle), 1.0f).I / 2.827e-6 == doctest::Approx(1).epsilon(0.001));
}
