// The world's queries in random levels, against answers found by trying every fixture and every separating axis.
#include "support/dice.h"
#include "support/sandbox.h"
#include "support/seeds.h"

#include <algorithm>
#include <memory>
#include <set>

namespace manybox::querytest {
namespace {

using testing::about;
using testing::Sandbox;

constexpr double tolerance = 1e-3;

/// Points in the world, and a radius.
struct Figure {
    std::vector<b2Vec2> points;
    double radius;
};

Figure figureOf(const b2Shape& shape, int child, const b2Transform& frame) {
    b2DistanceProxy proxy;
    proxy.Set(&shape, child);
    Figure figure{{}, proxy.m_radius};
    figure.points.reserve(size_t(proxy.m_count));
    for (int i = 0; i < proxy.m_count; ++i) figure.points.push_back(b2Mul(frame, proxy.m_vertices[i]));
    return figure;
}

Figure withoutSkin(Figure figure) {
    if (figure.radius == double(b2_polygonRadius)) figure.radius = 0;
    return figure;
}

/// All that a figure covers on its way.
Figure swept(const Figure& figure, b2Vec2 travel) {
    Figure both = figure;
    for (const b2Vec2 point : figure.points) both.points.push_back(point + travel);
    return both;
}

Figure moved(Figure figure, b2Vec2 travel) {
    for (b2Vec2& point : figure.points) point += travel;
    return figure;
}

double gapAlong(b2Vec2 axis, const Figure& a, const Figure& b) {
    const double length = std::hypot(double(axis.x), double(axis.y));
    if (length == 0) return -1e9;
    const auto height = [&](b2Vec2 p) { return (double(p.x) * axis.x + double(p.y) * axis.y) / length; };
    double top = -1e9, bottom = 1e9;
    for (const b2Vec2 point : a.points) top = std::max(top, height(point));
    for (const b2Vec2 point : b.points) bottom = std::min(bottom, height(point));
    return bottom - top - a.radius - b.radius;
}

/// The distance, or the depth negated. The best axis joins two corners, or is square to two of one figure.
double gapOf(const Figure& a, const Figure& b) {
    const b2Vec2 between = b.points[0] - a.points[0];
    double best = gapAlong(between, a, b);
    for (const b2Vec2 p : a.points)
        for (const b2Vec2 q : b.points) best = std::max(best, gapAlong(q - p, a, b));
    for (const Figure* figure : {&a, &b})
        for (const b2Vec2 p : figure->points)
            for (const b2Vec2 q : figure->points) best = std::max(best, gapAlong((q - p).Skew(), a, b));
    return best;
}

/// A quick proof that two figures are apart.
bool areFar(const Figure& a, const Figure& b) {
    for (const b2Vec2 axis : {b2Vec2(1, 0), b2Vec2(-1, 0), b2Vec2(0, 1), b2Vec2(0, -1)})
        if (gapAlong(axis, a, b) > 0.1) return true;
    return false;
}

std::shared_ptr<b2Shape> anyShape(Dice& dice) {
    const int kind = dice.below(5);
    const b2Vec2 centre = dice.vector(0.3f), arm = dice.between(0.1f, 1) * b2Rot(0.7f).GetXAxis();
    const float radius = dice.between(0.05f, 0.6f);
    if (kind == 0) return std::make_shared<b2CircleShape>(testing::circle(radius, centre));
    if (kind == 1) return std::make_shared<b2EdgeShape>(testing::segment(centre - arm, centre + arm));
    if (kind == 2) {
        auto capsule = std::make_shared<b2CapsuleShape>();
        capsule->Set(centre - arm, centre + arm, radius);
        return capsule;
    }

    const int count = 3 + dice.below(b2_maxPolygonVertices - 2);
    const b2Vec2 size{dice.between(0.1f, 1), dice.between(0.3f, 1)};
    b2Vec2 corners[b2_maxPolygonVertices];
    for (int i = 0; i < count; ++i) {
        const b2Rot at((float(i) + dice.between(0, 0.6f)) * 2 * b2_pi / float(count));
        corners[i] = centre + b2Vec2(size.x * at.c, size.y * at.s);
    }
    auto polygon = std::make_shared<b2PolygonShape>();
    polygon->SetRounded(corners, count, kind == 3 ? 0.5f * radius : 0);
    return polygon;
}

/// Fixtures of every kind, on bodies of every type, and a query filter.
struct Level : Sandbox {
    struct Piece {
        b2Fixture* fixture;
        Figure figure;
    };

    explicit Level(uint32_t seed) : dice(seed), origin(dice.vector(seed % 2 == 0 ? 0.0f : 200.0f)) {
        filter.mask = dice.coin() ? ~uint64_t(0) : uint64_t(1) | uint64_t(1) << 40;
        filter.sensors = dice.coin();
        for (int i = 0; i < 60; ++i) {
            b2Body* body = addBody({0, 0}, b2BodyType(dice.below(3)));
            if (i == 0) filter.ignoredBody = body;
            const std::shared_ptr<b2Shape> shape = anyShape(dice);
            b2FixtureDef def;
            def.shape = shape.get();
            def.isSensor = dice.oneIn(8);
            const int category = 20 * dice.below(3);
            def.filter.SetCategories(uint64_t(1) << category);
            b2Fixture* fixture = body->CreateFixture(&def);
            const b2Transform frame = anyFrame();
            body->SetTransform(frame.p, frame.q.GetAngle());
            if (i > 0 && (filter.sensors || !def.isSensor) && (filter.mask >> category & 1U) != 0)
                seen.push_back({fixture, figureOf(*shape, 0, body->GetTransform())});
        }
    }

    b2Transform anyFrame() { return b2Transform{origin + dice.vector(10), b2Rot(dice.within(b2_pi))}; }

    const Figure& figureOfHit(const b2Hit& hit) const {
        const auto piece = std::find_if(seen.begin(), seen.end(), [&](auto& p) { return p.fixture == hit.fixture; });
        REQUIRE(piece != seen.end());
        return piece->figure;
    }

    /// The hit's point is on the surface, with the whole fixture behind its normal.
    void checkSurface(const b2Hit& hit) const {
        const Figure visible = withoutSkin(figureOfHit(hit)), point{{hit.point}, 0};
        CHECK(hit.normal.Length() == about(1, 1e-5));
        CHECK(gapOf(visible, point) == about(0, tolerance));
        CHECK(gapAlong(hit.normal, visible, point) == about(0, 3 * tolerance));
    }

    Dice dice;
    b2Vec2 origin;
    b2QueryFilter filter;
    std::vector<Piece> seen;
};

/// Returns whether the cast began in an overlap.
bool checkCastFromOverlap(const Level& level, const Figure& start, const b2Hit& hit) {
    double deepest = 1;
    for (const Level::Piece& piece : level.seen)
        if (!areFar(piece.figure, start)) deepest = std::min(deepest, gapOf(piece.figure, start));
    if (deepest < -0.025 - tolerance) {
        CHECK(hit.fraction == 0);
        CHECK(gapAlong(hit.normal, level.figureOfHit(hit), start) == about(deepest, tolerance));
    }
    return deepest < tolerance;
}

TEST_CASE("a shape cast stops where brute force finds the first touch, or leads out of the deepest overlap") {
    int hits = 0, misses = 0, overlaps = 0;
    forEachSeed(40, [&](uint32_t seed) {
        Level level(seed);
        for (int turn = 0; turn < 60; ++turn) {
            const std::shared_ptr<b2Shape> shape = anyShape(level.dice);
            const b2Transform frame = level.anyFrame();
            const b2Vec2 travel = level.dice.vector(turn % 4 == 0 ? 40 : 6);
            const b2Hit hit = level.world.CastShape(*shape, frame, travel, level.filter);
            const Figure start = figureOf(*shape, 0, frame);
            if (checkCastFromOverlap(level, start, hit)) {
                ++overlaps;
                continue;
            }
            const Figure path = swept(start, hit.fraction * travel), end = moved(start, hit.fraction * travel);
            for (const Level::Piece& piece : level.seen)
                if (!areFar(piece.figure, path)) CHECK(gapOf(piece.figure, path) > -tolerance);
            ++(hit.fixture != nullptr ? hits : misses);
            if (hit.fixture == nullptr) {
                CHECK(hit.fraction == 1);
                continue;
            }
            level.checkSurface(hit);
            CHECK(gapAlong(hit.normal, level.figureOfHit(hit), end) == about(0, 3 * tolerance));
            CHECK(gapOf(end, {{hit.point}, 0}) < b2_polygonRadius + tolerance);
        }
    });
    CHECK(std::min({hits, misses, overlaps}) > 0);
}

TEST_CASE("an overlap query reports what brute force finds, once each") {
    size_t total = 0;
    forEachSeed(40, [&](uint32_t seed) {
        Level level(seed);
        for (int turn = 0; turn < 60; ++turn) {
            const std::shared_ptr<b2Shape> shape = anyShape(level.dice);
            const b2Transform frame = level.anyFrame();
            std::set<const b2Fixture*> found;
            level.world.OverlapShape(*shape, frame, level.filter, [&](b2Fixture* fixture) {
                CHECK(found.insert(fixture).second);
                return true;
            });
            total += found.size();
            const Figure figure = figureOf(*shape, 0, frame);
            for (const Level::Piece& piece : level.seen) {
                const double gap = areFar(piece.figure, figure) ? 1 : gapOf(piece.figure, figure);
                const bool reported = found.erase(piece.fixture) > 0;
                if (std::fabs(gap) > 1e-4) CHECK(reported == (gap < 0));
            }
            CHECK(found.empty());
        }
    });
    CHECK(total > 0);
}

TEST_CASE("a ray reports, in order, each fixture that brute force says it enters, and CastRay the first of them") {
    size_t total = 0;
    forEachSeed(40, [&](uint32_t seed) {
        Level level(seed);
        for (int turn = 0; turn < 60; ++turn) {
            const b2Vec2 from = level.anyFrame().p, to = level.anyFrame().p;
            const Figure start{{from}, 0}, ray{{from, to}, 0};
            std::vector<b2Hit> hits;
            level.world.CastRayAll(from, to, level.filter, [&](const b2Hit& hit) { return hits.push_back(hit), true; });
            total += hits.size();
            CHECK(std::is_sorted(hits.begin(), hits.end(), [](auto& a, auto& b) { return a.fraction < b.fraction; }));
            for (const b2Hit& hit : hits) {
                level.checkSurface(hit);
                CHECK(b2Dot(hit.normal, to - from) <= tolerance);
                CHECK(testing::gap(hit.point, from + hit.fraction * (to - from)) < tolerance);
            }
            for (const Level::Piece& piece : level.seen) {
                const Figure visible = withoutSkin(piece.figure);
                const auto count =
                    std::count_if(hits.begin(), hits.end(), [&](auto& h) { return h.fixture == piece.fixture; });
                const double onRay = areFar(visible, ray) ? 1 : gapOf(visible, ray), atStart = gapOf(visible, start);
                if (onRay > tolerance || atStart < -tolerance) CHECK(count == 0);
                if (onRay < -tolerance && atStart > tolerance) CHECK(count == 1);
            }
            const b2Hit first = level.world.CastRay(from, to, level.filter);
            CHECK(first.fixture == (hits.empty() ? nullptr : hits[0].fixture));
            CHECK(first.fraction == (hits.empty() ? 1 : hits[0].fraction));
        }
    });
    CHECK(total > 0);
}

TEST_CASE("the nearest fixture is the one that brute force finds") {
    forEachSeed(40, [&](uint32_t seed) {
        Level level(seed);
        for (int turn = 0; turn < 30; ++turn) {
            const b2Vec2 point = level.anyFrame().p;
            const float reach = level.dice.between(0, 3);
            double least = 1e9;
            for (const Level::Piece& piece : level.seen)
                least = std::min(least, gapOf(withoutSkin(piece.figure), {{point}, 0}));
            const b2Hit hit = level.world.FindNearest(point, reach, level.filter);
            if (std::fabs(least - reach) > tolerance) CHECK((hit.fixture != nullptr) == (least < reach));
            if (hit.fixture == nullptr) continue;
            CHECK(gapAlong(hit.normal, withoutSkin(level.figureOfHit(hit)), {{point}, 0}) == about(least, tolerance));
            CHECK(hit.fraction * reach == about(std::max(least, 0.0), tolerance));
            CHECK(testing::gap(hit.point, point) == about(std::max(least, 0.0), tolerance));
            if (least > 0) level.checkSurface(hit);
        }
    });
}

} // namespace
} // namespace manybox::querytest
