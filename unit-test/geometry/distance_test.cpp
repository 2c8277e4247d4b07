// Distance, overlap and shape casts against brute force.
#include "geometry/gjk.h"

#include "geometry/brute_force.h"
#include "support/captured_errors.h"

#include <box2d/b2_distance.h>

using namespace manybox;

namespace {

b2DistanceProxy proxyOf(const Outline& points, float radius) {
    b2DistanceProxy proxy;
    proxy.Set(points.data(), int32(points.size()), radius);
    return proxy;
}

} // namespace

TEST_CASE("b2Distance finds the closest points, from an empty cache or a stale one") {
    checkProperty(
        [] {
            const Convex a = anyConvex();
            const Convex b = anyConvex();
            const Outline localA = outlineOf(a, frameAt(0, 0));
            const Outline localB = outlineOf(b, frameAt(0, 0));
            b2SimplexCache cache{};
            for (int pose = 0; pose < 3; ++pose) {
                const b2DistanceInput input{proxyOf(localA, a.radius), proxyOf(localB, b.radius), anyFrame(1.5f),
                                            anyFrame(1.5f), false};
                b2DistanceOutput output;
                b2Distance(&output, &cache, &input);
                RC_ASSERT(std::abs(output.distance - coreDistance(a, input.transformA, b, input.transformB)) < 1e-5f);
                RC_ASSERT(std::abs(output.distance - b2Distance(output.pointA, output.pointB)) < 1e-5f);
                RC_ASSERT(distanceToOutline(output.pointA, outlineOf(a, input.transformA)) < 1e-4f);
                RC_ASSERT(distanceToOutline(output.pointB, outlineOf(b, input.transformB)) < 1e-4f);
            }
        },
        500);
}

TEST_CASE("a proxy may have more vertices than a byte can count") {
    Outline ring;
    for (int i = 0; i < 1000; ++i) ring.push_back(b2Rot(float(i) * 0.002f * b2_pi).GetXAxis());
    const b2DistanceInput input{proxyOf(ring, 0.5f), proxyOf(ring, 0.25f), frameAt(0, 0), frameAt(-3, -4), true};
    b2SimplexCache cache{};
    for (int call = 0; call < 2; ++call) {
        b2DistanceOutput output;
        b2Distance(&output, &cache, &input);
        CHECK(output.distance == doctest::Approx(5.0f - 2.75f));
        CHECK(output.pointA.Length() == doctest::Approx(1.5f));
    }
}

TEST_CASE("shapes overlap when their cores are within their radii") {
    checkProperty(
        [] {
            const Convex a = anyConvex();
            const Convex b = anyConvex();
            const b2Transform frameA = anyFrame(1.0f);
            const b2Transform frameB = anyFrame(1.0f);
            const float gap = coreDistance(a, frameA, b, frameB) - a.radius - b.radius;
            RC_PRE(std::abs(gap) > 1e-5f);
            RC_ASSERT(overlaps(a, frameA, b, frameB) == (gap < 0.0f));
        },
        500);
}

TEST_CASE("collinear and coincident shapes overlap only where they meet") {
    const Convex edge = edgeOf({0, 0}, {1, 0});
    CHECK(overlaps(edge, frameAt(0, 0), edge, frameAt(0, 0)));
    CHECK(overlaps(edge, frameAt(0, 0), edge, frameAt(0.5f, 0)));
    CHECK_FALSE(overlaps(edge, frameAt(0, 0), edge, frameAt(1.5f, 0)));
    CHECK(overlaps(boxOf(1, 1), frameAt(0, 0), circleOf(0.1f), frameAt(0, 0)));
}

TEST_CASE("a shape cast stops where the surfaces first overlap by a skin") {
    checkProperty(
        [] {
            const Convex a = anyConvex();
            const Convex b = anyConvex();
            const Outline localA = outlineOf(a, frameAt(0, 0));
            const Outline localB = outlineOf(b, frameAt(0, 0));
            b2ShapeCastInput input{proxyOf(localA, a.radius), proxyOf(localB, b.radius), anyFrame(0.5f), anyFrame(4.0f),
                                   anyPoint(1.5f)};
            input.translationB -= input.transformB.p;
            const auto gapAt = [&](float share) {
                const b2Transform moved(input.transformB.p + share * input.translationB, input.transformB.q);
                return coreDistance(a, input.transformA, b, moved) - (a.radius + b.radius - b2_polygonRadius);
            };
            b2ShapeCastOutput output;
            const bool hits = b2ShapeCast(&output, &input);
            if (gapAt(0.0f) < 0.5f * b2_linearSlop) {
                RC_ASSERT(!hits || output.lambda == 0.0f);
                return;
            }
            for (int i = 0; i <= 40; ++i) RC_ASSERT(gapAt(output.lambda * float(i) / 40) > -1e-4f);
            if (!hits) return;
            RC_ASSERT(gapAt(output.lambda) < 0.51f * b2_linearSlop);
            const b2Vec2 onCore = output.point - a.radius * output.normal;
            RC_ASSERT(distanceToOutline(onCore, outlineOf(a, input.transformA)) < 1e-4f);
        },
        300);
}

TEST_CASE("a proxy without vertices is reported") {
    CapturedErrors errors;
    const b2DistanceInput input{{}, {}, frameAt(0, 0), frameAt(1, 0), false};
    b2SimplexCache cache{};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2Distance"));
}
