// Manifolds, and the separation and slack that come with them.
#include "geometry/manifold.h"

#include "geometry/brute_force.h"

using namespace manybox;

namespace {

struct Pair {
    Convex a, b;
};

Convex oneSidedEdge(b2Vec2 before, b2Vec2 start, b2Vec2 end, b2Vec2 after) {
    b2EdgeShape edge;
    edge.SetOneSided(before, start, end, after);
    return toConvex(edge);
}

Convex anyOneSidedEdge() {
    const Convex edge = anyEdge();
    const b2Vec2 before = anyPoint(3.0f);
    return oneSidedEdge(before, edge.vertex(0), edge.vertex(1), anyPoint(3.0f));
}

Pair anyPair() {
    const int kind = anyInt(0, 3);
    if (kind == 0) return {anyCircle(), anyCircle()};
    return {kind == 1   ? anyPolygon()
            : kind == 2 ? anyEdge()
                        : anyOneSidedEdge(),
            anyInt(0, 2) == 0 ? anyCircle() : anyPolygon()};
}

struct Contact {
    Contact(const Convex& a, const Convex& b, const b2Transform& bInA) : proximity(collide(manifold, a, b, bInA)) {
        world.Initialize(&manifold, frameAt(0, 0), a.radius, bInA, b.radius);
    }

    b2Manifold manifold{};
    b2WorldManifold world{};
    Proximity proximity;
};

/// How far `b` lies beyond `a` along a direction. Negative if their shadows on it overlap.
float clearanceAlong(b2Vec2 direction, const Outline& a, const Outline& b) {
    float least = INFINITY;
    for (const b2Vec2 onA : a)
        for (const b2Vec2 onB : b) least = std::min(least, b2Dot(direction, onB - onA));
    return least;
}

/// The greatest over the normals of all sides. For outlines that overlap, it is minus the shortest move that parts
/// them.
float greatestClearance(const Outline& a, const Outline& b) {
    float greatest = -INFINITY;
    for (const Outline* outline : {&a, &b}) {
        for (size_t i = 0; i < outline->size(); ++i) {
            b2Vec2 across = ((*outline)[(i + 1) % outline->size()] - (*outline)[i]).Skew();
            across.Normalize();
            greatest = std::max({greatest, clearanceAlong(across, a, b), clearanceAlong(-across, a, b)});
        }
    }
    return greatest;
}

/// Unlike distanceToOutline, it is not zero inside.
float distanceToSides(b2Vec2 point, const Outline& outline) {
    float nearest = INFINITY;
    for (size_t i = 0; i < outline.size(); ++i)
        nearest = std::min(nearest, distanceToSegment(point, outline[i], outline[(i + 1) % outline.size()]));
    return nearest;
}

constexpr float rounding = 1e-4f;

} // namespace

TEST_CASE("separation never exceeds the true distance, and only shapes that overlap have points") {
    checkProperty(
        [] {
            const auto [a, b] = anyPair();
            const b2Transform bInA = anyFrame(1.5f);
            const Contact contact(a, b, bInA);
            const float gap = coreDistance(a, frameAt(0, 0), b, bInA) - a.radius - b.radius;
            RC_ASSERT(contact.proximity.separation <= gap + 1e-5f);
            RC_ASSERT(contact.proximity.slack >= std::max(contact.proximity.separation, 0.0f));
            if (contact.proximity.separation > 0.0f) RC_ASSERT(contact.manifold.pointCount == 0);
            for (int i = 0; i < contact.manifold.pointCount; ++i) {
                RC_ASSERT(contact.world.separations[i] <= 1e-5f);
                RC_ASSERT(contact.proximity.slack <= 1e-5f - contact.world.separations[i]);
            }
        },
        1000);
}

TEST_CASE("a circle has a point just when it overlaps, at the true depth and along the shortest way out") {
    checkProperty(
        [] {
            const Convex a = anyConvex(), b = anyCircle();
            const b2Transform bInA = anyFrame(1.0f);
            const Outline outline = outlineOf(a, frameAt(0, 0));
            const b2Vec2 centre = b2Mul(bInA, b.centroid);
            const float distance = distanceToSides(centre, outline);
            const float height = distanceToOutline(centre, outline) > 0.0f ? distance : -distance;
            const float gap = height - a.radius - b.radius;
            RC_PRE(std::abs(gap) > rounding && distance > 0.01f);

            const Contact contact(a, b, bInA);
            RC_ASSERT(contact.manifold.pointCount == (gap < 0.0f ? 1 : 0));
            for (int i = 0; i < contact.manifold.pointCount; ++i) {
                RC_ASSERT(std::abs(contact.world.separations[i] - gap) < rounding);
                RC_ASSERT(std::abs(clearanceAlong(contact.world.normal, outline, {centre}) - height) < rounding);
                const b2Vec2 midway = centre - (b.radius + 0.5f * gap) * contact.world.normal;
                RC_ASSERT(b2Distance(contact.world.points[i], midway) < rounding);
            }
        },
        1000);
}

TEST_CASE("a polygon that overlaps has points on its way out, each as deep as it lies") {
    checkProperty(
        [] {
            const Convex a = anyInt(0, 2) == 0 ? anyEdge() : anyPolygon(), b = anyPolygon();
            const b2Transform bInA = anyFrame(0.8f);
            const Outline outlineA = outlineOf(a, frameAt(0, 0)), outlineB = outlineOf(b, bInA);
            RC_PRE(distanceBetween(outlineA, outlineB) == 0.0f);

            const Contact contact(a, b, bInA);
            const float radii = a.radius + b.radius;
            const float gap = greatestClearance(outlineA, outlineB) - radii;
            RC_ASSERT(contact.manifold.pointCount > 0);
            RC_ASSERT(std::abs(contact.proximity.separation - gap) < rounding);

            // As in Box2D, a face of A is kept while it is within 2% and a fifth of a slop of the best.
            const float gapAlongNormal = clearanceAlong(contact.world.normal, outlineA, outlineB) - radii;
            RC_ASSERT(gapAlongNormal > (gap - 0.2f * b2_linearSlop) / 0.98f - rounding);

            const bool onA = contact.manifold.type == b2Manifold::e_faceB;
            float deepest = 0.0f;
            for (int i = 0; i < contact.manifold.pointCount; ++i) {
                const b2Vec2 local = contact.manifold.points[i].localPoint;
                const b2Vec2 point = onA ? local : b2Mul(bInA, local);
                RC_ASSERT(distanceToSides(point, onA ? outlineA : outlineB) < rounding);
                const float height = onA ? clearanceAlong(contact.world.normal, {point}, outlineB)
                                         : clearanceAlong(contact.world.normal, outlineA, {point});
                RC_ASSERT(std::abs(contact.world.separations[i] - (height - radii)) < rounding);
                deepest = std::min(deepest, height - radii);
            }
            // Along the very best normal, the deepest corner is abreast of the face, and no clipping loses it.
            RC_ASSERT(gapAlongNormal < gap - 1e-6f || std::abs(deepest - gap) < rounding);
        },
        1000);
}

TEST_CASE("shapes without points gain none by moving less than their slack") {
    checkProperty(
        [] {
            const auto [a, b] = anyPair();
            b2Transform bInA = anyFrame(1.5f);
            const Contact before(a, b, bInA);
            RC_PRE(before.manifold.pointCount == 0 && before.proximity.slack > 1e-3f);
            for (int i = 0; i < 16; ++i) {
                const b2Vec2 shift = 0.99f * before.proximity.slack * b2Rot(0.125f * b2_pi * float(i)).GetXAxis();
                RC_ASSERT(Contact(a, b, {bInA.p + shift, bInA.q}).manifold.pointCount == 0);
            }
        },
        500);
}

TEST_CASE("the slack of a tilted box is the travel that lands or lifts its nearer corner") {
    checkProperty([] {
        const Convex ground = anyInt(0, 1) == 0 ? boxOf(5, 0) : edgeOf({-5, 0}, {5, 0});
        const float tilt = anyFloat(-0.03f, 0.03f);
        const float height = anyFloat(0.5f, 0.53f);
        const auto at = [&](float y) { return Contact(ground, boxOf(0.5f, 0.5f), frameAt(0, y, tilt)); };
        const float slack = at(height).proximity.slack;
        const auto changesWithin = [&](float travel) {
            return at(height - travel).manifold.pointCount != at(height + travel).manifold.pointCount;
        };
        RC_PRE(slack > 1e-4f);
        RC_ASSERT(!changesWithin(slack - 1e-5f));
        RC_ASSERT(changesWithin(slack + 1e-5f));
    });
}

TEST_CASE("the id of a point names the corner and the side that make it") {
    checkProperty(
        [] {
            const Convex a = anyPolygon(), b = anyPolygon();
            const b2Transform bInA = anyFrame(0.8f);
            const Contact contact(a, b, bInA);
            RC_PRE(contact.manifold.pointCount > 0);

            const bool flipped = contact.manifold.type == b2Manifold::e_faceB;
            const Outline reference = flipped ? outlineOf(b, bInA) : outlineOf(a, frameAt(0, 0));
            const Outline incident = flipped ? outlineOf(a, frameAt(0, 0)) : outlineOf(b, bInA);
            const b2Vec2 along = contact.world.normal.Skew();
            for (int i = 0; i < contact.manifold.pointCount; ++i) {
                const b2ManifoldPoint& stored = contact.manifold.points[i];
                const b2Vec2 point = flipped ? stored.localPoint : b2Mul(bInA, stored.localPoint);
                const b2ContactFeature id = stored.id.cf;
                const size_t onReference = flipped ? id.indexB : id.indexA,
                             onIncident = flipped ? id.indexA : id.indexB;
                RC_ASSERT(id.typeA != id.typeB);
                if ((flipped ? id.typeB : id.typeA) == b2ContactFeature::e_face) {
                    // A corner of the incident polygon, against a face that is square to the normal.
                    const b2Vec2 face = reference.at((onReference + 1) % reference.size()) - reference.at(onReference);
                    RC_ASSERT(std::abs(b2Dot(face, contact.world.normal)) < rounding);
                    RC_ASSERT(b2Distance(point, incident.at(onIncident)) < rounding);
                } else {
                    // A side, named by either end, cut where it passes a corner of the face by the two skins.
                    const float overhang = std::abs(b2Dot(along, point - reference.at(onReference)));
                    RC_ASSERT(std::abs(overhang - a.radius - b.radius) < rounding);
                    const b2Vec2 next = incident.at((onIncident + 1) % incident.size());
                    const b2Vec2 previous = incident.at((onIncident + incident.size() - 1) % incident.size());
                    RC_ASSERT(std::min(distanceToSegment(point, incident.at(onIncident), next),
                                       distanceToSegment(point, incident.at(onIncident), previous)) < rounding);
                }
            }
        },
        1000);
}

TEST_CASE("a box on a box has Box2D's points, in its order, wherever it overhangs") {
    // The top of A is its face 2, from corner 2 on the right to corner 3. The bottom of B runs from its corner 0 on the
    // left to corner 1. Box2D cuts on the right and then on the left, and each cut puts its point last.
    struct Point {
        float x;
        b2ContactFeature id;
    };
    constexpr uint8 vertex = b2ContactFeature::e_vertex, face = b2ContactFeature::e_face;
    const Point rightCut{0.52f, {2, 0, vertex, face}}, leftCut{-0.52f, {3, 0, vertex, face}};
    const struct {
        float centre, halfWidth;
        Point points[2];
    } cases[] = {{0.0f, 0.25f, {{-0.25f, {2, 0, face, vertex}}, {0.25f, {2, 1, face, vertex}}}},
                 {0.5f, 0.25f, {{0.25f, {2, 0, face, vertex}}, rightCut}},
                 {-0.5f, 0.25f, {{-0.25f, {2, 1, face, vertex}}, leftCut}},
                 {0.0f, 1.0f, {rightCut, leftCut}}};
    for (const auto& one : cases) {
        CAPTURE(&one - cases);
        const Contact contact(boxOf(0.5f, 0.5f), boxOf(one.halfWidth, 0.5f), frameAt(one.centre, 1.015f));
        REQUIRE(contact.manifold.pointCount == 2);
        for (int i = 0; i < 2; ++i) {
            CHECK(contact.world.points[i].x == doctest::Approx(one.points[i].x));
            CHECK(contact.manifold.points[i].id.key == b2ContactID{one.points[i].id}.key);
        }
    }
}

TEST_CASE("stacked boxes meet on the face of A at two points") {
    const Contact contact(boxOf(0.5f, 0.5f), boxOf(0.5f, 0.5f), frameAt(0.25f, 1.015f));
    REQUIRE(contact.manifold.pointCount == 2);
    CHECK(contact.manifold.type == b2Manifold::e_faceA);
    CHECK(contact.world.normal == b2Vec2(0, 1));
    CHECK(b2Distance(contact.world.points[0], {-0.25f, 0.5075f}) < 1e-6f);
    CHECK(b2Distance(contact.world.points[1], {0.52f, 0.5075f}) < 1e-6f);
    CHECK(contact.world.separations[0] == doctest::Approx(-0.005f));
}

TEST_CASE("a one-sided edge lets shapes through from its left") {
    const Convex floor = oneSidedEdge({2, 0}, {1, 0}, {-1, 0}, {-2, 0});
    for (const Convex& shape : {boxOf(0.5f, 0.5f), circleOf(0.5f)}) {
        CHECK(Contact(floor, shape, frameAt(0, 0.4f)).manifold.pointCount > 0);
        CHECK(Contact(floor, shape, frameAt(0, -0.4f)).manifold.pointCount == 0);
    }
}

TEST_CASE("ghosts keep a box and a ball from catching on a seam") {
    const Convex seamless = oneSidedEdge({2, 0}, {1, 0}, {0, 0}, {-1, 0});
    const Convex bare = edgeOf({1, 0}, {0, 0});
    const b2Transform arriving = frameAt(-0.515f, 0.49f);
    CHECK(Contact(bare, boxOf(0.5f, 0.5f), arriving).world.normal == b2Vec2(-1, 0));
    CHECK(Contact(seamless, boxOf(0.5f, 0.5f), arriving).manifold.pointCount == 0);
    CHECK(Contact(bare, circleOf(0.5f), frameAt(-0.1f, 0.49f)).manifold.pointCount == 1);
    CHECK(Contact(seamless, circleOf(0.5f), frameAt(-0.1f, 0.49f)).manifold.pointCount == 0);

    const Convex cliff = oneSidedEdge({2, 0}, {1, 0}, {0, 0}, {0, -1});
    CHECK(Contact(cliff, boxOf(0.5f, 0.5f), arriving).world.normal == b2Vec2(-1, 0));
}

TEST_CASE("an edge without length pushes a box along a real normal") {
    const Contact contact(edgeOf({0, 0}, {0, 0}), boxOf(0.5f, 0.5f), frameAt(0.1f, 0.45f));
    REQUIRE(contact.manifold.pointCount > 0);
    CHECK(contact.world.normal == b2Vec2(0, 1));
}

TEST_CASE("point states match points by id") {
    b2Manifold older{};
    b2Manifold newer{};
    older.pointCount = 2;
    older.points[0].id.key = 7;
    older.points[1].id.key = 8;
    newer.pointCount = 1;
    newer.points[0].id.key = 8;
    b2PointState first[2];
    b2PointState second[2];
    b2GetPointStates(first, second, &older, &newer);
    CHECK((first[0] == b2_removeState && first[1] == b2_persistState));
    CHECK((second[0] == b2_persistState && second[1] == b2_nullState));
    b2GetPointStates(first, second, &newer, &older);
    CHECK(second[0] == b2_addState);
}
