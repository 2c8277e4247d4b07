// What b2Body::CreateFixtures makes of an outline, and what it refuses.
#include "geometry/orientation.h"
#include "outlines/random_outlines.h"
#include "support/captured_errors.h"
#include "support/sandbox.h"
#include "support/seeds.h"

#include <sstream>

namespace manybox::outlines {
namespace {

using testing::Sandbox;

bool isStrictlyConvex(const Path& piece) {
    for (size_t i = 0; i < piece.size(); ++i)
        for (size_t ahead = 2; ahead < piece.size(); ++ahead)
            if (turnAt(piece[i], after(piece, i), piece[(i + ahead) % piece.size()]) <= 0) return false;
    return piece.size() >= 3 && piece.size() <= b2_maxPolygonVertices;
}

bool hasSideThatParts(const Path& piece, const Path& other) {
    for (size_t i = 0; i < piece.size(); ++i) {
        const auto isOutside = [&](b2Vec2 point) { return turnAt(piece[i], after(piece, i), point) <= 0; };
        if (std::all_of(other.begin(), other.end(), isOutside)) return true;
    }
    return false;
}

void checkPieces(Dice& dice, const Paths& paths, const b2Body* body) {
    const Paths pieces = piecesOf(body);
    double area = 0;
    int concave = 0, overlaps = 0, wrongPoints = 0;
    for (size_t i = 0; i < pieces.size(); ++i) {
        area += signedArea(pieces[i]);
        concave += isStrictlyConvex(pieces[i]) ? 0 : 1;
        for (size_t j = 0; j < i; ++j)
            overlaps += hasSideThatParts(pieces[i], pieces[j]) || hasSideThatParts(pieces[j], pieces[i]) ? 0 : 1;
    }
    for (int sample = 0; sample < 30; ++sample) {
        const b2Vec2 corner = paths[0][size_t(dice.below(int(paths[0].size())))];
        const b2Vec2 point = corner + dice.vector(b2Distance(corner, paths[0][0]));
        int inside = 0;
        for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
            inside = b2Max(inside, fixture->TestPoint(point) ? 1 : 0);
        wrongPoints += inside != windingAt(paths, point) && distanceToEdges(paths, point) > 1e-3f ? 1 : 0;
    }
    CHECK(concave == 0);
    CHECK(overlaps == 0);
    CHECK(wrongPoints == 0);
    CHECK(std::abs(area / solidArea(paths) - 1) < 0.001);
}

TEST_CASE("the pieces of a random outline are convex, do not overlap, and cover it") {
    forEachSeed(500, [](uint32_t seed) {
        Dice dice(seed);
        const int count = 4 + dice.below(60);
        Paths paths = seed % 3 == 0   ? withHoles(dice, starPath(dice, count, {0, 0}, dice.between(1, 10), 10), 8)
                      : seed % 3 == 1 ? withHoles(dice, tourPath(dice, count, 10), 8)
                                      : pixelPaths(dice, 2 + count / 7);
        const float scale = dice.coin() ? 1 : dice.between(0.05f, 20);
        const b2Vec2 offset = dice.vector(dice.coin() ? 0 : 10 * scale);
        for (Path& path : paths) {
            for (b2Vec2& point : path) point = scale * point + offset;
            path = dirtied(dice, path);
        }
        Sandbox box;
        b2Body* body = box.addBody({0, 0});
        const int32 pieces = attach(body, paths);
        REQUIRE(pieces > 0);
        CHECK(size_t(pieces) == piecesOf(body).size());
        checkPieces(dice, paths, body);
        CHECK(std::abs(double(body->GetMass()) / solidArea(paths) - 1) < 0.001);
    });
}

/// For whole coordinates, which round nothing.
bool meet(b2Vec2 a, b2Vec2 b, b2Vec2 c, b2Vec2 d) {
    const b2AABB first{b2Min(a, b), b2Max(a, b)}, second{b2Min(c, d), b2Max(c, d)};
    return turnAt(a, b, c) * turnAt(a, b, d) <= 0 && turnAt(c, d, a) * turnAt(c, d, b) <= 0 &&
           b2TestOverlap(first, second);
}

TEST_CASE("a scribble on a small grid is either cut up rightly or refused with reason") {
    int accepted = 0, crossed = 0;
    forEachSeed(3000, [&](uint32_t seed) {
        Dice dice(seed);
        Paths paths(size_t(dice.oneIn(3) ? 2 : 1));
        for (Path& path : paths) {
            path.resize(size_t(3) + size_t(dice.below(5)));
            for (b2Vec2& point : path) point = b2Vec2{float(dice.below(4)), float(dice.below(4))};
        }
        bool isValid = true, hasArea = false;
        for (int sample = 0; sample < 3600; ++sample) {
            const int column = sample % 60, row = sample / 60;
            const int winding = windingAt(paths, {0.05f * float(column) + 0.0137f, 0.05f * float(row) + 0.0291f});
            isValid = isValid && (winding == 0 || winding == 1);
            hasArea = hasArea || winding == 1;
        }
        Sandbox box;
        const CapturedErrors errors;
        b2Body* body = box.addBody({0, 0});
        if (attach(body, paths) > 0) {
            ++accepted;
            CHECK(isValid);
            return checkPieces(dice, paths, body);
        }
        REQUIRE(errors.count() == 1);
        const std::string& message = errors[0].message;
        if (message.find("crosses") == std::string::npos) {
            CHECK(!(isValid && hasArea));
            return;
        }
        ++crossed;
        size_t i = 0, j = 0;
        std::string word, rings[2];
        std::istringstream(message) >> word >> i >> word >> rings[0] >> word >> word >> word >> j >> word >> rings[1];
        const Path &first = paths[rings[0] == "hole" ? 1 : 0], &second = paths[rings[1] == "hole" ? 1 : 0];
        CHECK((i != j || &first != &second));
        CHECK(meet(first[i], after(first, i), second[j], after(second, j)));
    });
    CHECK(accepted > 0);
    CHECK(crossed > 0);
}

TEST_CASE_FIXTURE(Sandbox, "an outline becomes few pieces") {
    const auto countOf = [&](const Paths& paths) { return attach(addBody({0, 0}), paths); };
    Dice dice(1);
    Path turned = rectanglePath({1, 1}, {4, 2});
    for (b2Vec2& point : turned) point = b2Mul(b2Rot(0.4f), point);
    for (int i = 0; i < 20; ++i) CHECK(countOf({dirtied(dice, dirtied(dice, turned))}) == 1);
    CHECK(countOf({starPath(dice, b2_maxPolygonVertices, {0, 0}, 1, 1)}) == 1);
    CHECK(countOf({{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}}) == 2);
    CHECK(countOf({rectanglePath({0, 0}, {9, 9}), rectanglePath({1, 1}, {8, 8})}) == 4);

    // No piece can have a reflex corner, and each needs at most two cuts.
    const Path maze = tourPath(dice, 200, 10);
    int reflex = 0;
    for (size_t i = 0; i < maze.size(); ++i)
        reflex += turnAt(maze[i], after(maze, i), after(maze, i + 1)) * signedArea(maze) < 0 ? 1 : 0;
    CHECK(countOf({maze}) < reflex * 3 / 2);
}

TEST_CASE_FIXTURE(Sandbox, "pinches, slits, whiskers and a closing point that overshoots are welcome") {
    const Paths outlines[] = {
        {{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}},
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}},
        {{{0, 0}, {2, 0}, {2, 1}, {5, 1}, {2, 1}, {2, 2}, {0, 2}}},
        {{{4, 0}, {0, 4}, {-4, 0}, {0, -4}, {3.9999998f, 7e-7f}}},
        {rectanglePath({0, 0}, {4, 4}), {{2, 0}, {3, 1}, {1, 1}}},
    };
    Dice dice(2);
    for (const Paths& paths : outlines) {
        b2Body* body = addBody({0, 0});
        REQUIRE(attach(body, paths) > 0);
        checkPieces(dice, paths, body);
    }
}

TEST_CASE_FIXTURE(Sandbox, "a refused outline says why, and changes nothing") {
    b2Body* body = addBox({0, 0});
    const uint64_t hash = world.ComputeHash();
    CapturedErrors errors;
    const auto checkRefusal = [&](const Paths& paths, const std::string& words) {
        CHECK(attach(body, paths) == 0);
        CHECK_MESSAGE(errors[0].message.find(words) != std::string::npos, errors[0].message);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2Body::CreateFixtures"));
        CHECK(world.ComputeHash() == hash);
    };
    const Path frame = rectanglePath({0, 0}, {9, 9});
    checkRefusal({{{0, 0}, {0, 0}, {5, 2}, {5, -2}, {0, 1}}}, "edge 1 of the boundary crosses edge 3 of the boundary");
    checkRefusal({{{0, 0}, {1, 1}, {3, 3}, {3, -1}, {1, 1}, {0, 2}}}, "crosses");
    checkRefusal({frame, rectanglePath({1, 1}, {2, 2}), {{8, 4}, {10, 4}, {9, 5}}},
                 "edge 1 of the boundary crosses edge 0 of hole 1");
    checkRefusal({frame, rectanglePath({11, 1}, {12, 2})}, "of hole 0");
    checkRefusal({frame, rectanglePath({1, 1}, {8, 8}), rectanglePath({2, 2}, {3, 3})}, "of hole 1");
    checkRefusal({{{0, 0}, {1, 1}, {2, 2}}}, "no area");
    checkRefusal({{{0, 0}, {5e18f, 0}, {0, 1}}}, "1e18");

    b2FixtureDef def;
    CHECK(body->CreateFixtures(&def, b2Outline()) == 0);
    CHECK(body->CreateFixtures(nullptr, outlineOf({frame})) == 0);
    def.friction = NAN;
    CHECK(body->CreateFixtures(&def, outlineOf({frame})) == 0);
    CHECK(errors.count() == 3);
    CHECK(world.ComputeHash() == hash);
}

TEST_CASE("an outline keeps a copy of its points, and refuses those that make no ring") {
    Path points = rectanglePath({0, 0}, {9, 9});
    const CapturedErrors errors;
    b2Outline outline;
    CHECK(!outline.AddHole(points.data(), 4));
    CHECK(outline.Set(points.data(), 4));
    CHECK(outline.AddHole(outline.GetPoints(0), 3));
    points[2].x = NAN;
    CHECK(!outline.Set(points.data(), 4));
    CHECK(!outline.Set(points.data(), 2));
    CHECK(!outline.Set(nullptr, 4));
    CHECK(!outline.AddHole(points.data(), INT32_MAX));
    CHECK(outline.GetPoints(2) == nullptr);
    CHECK(errors.count() == 6);

    const b2Outline copy = outline;
    CHECK(outline.Set(outline.GetPoints(1), 3));
    CHECK(outline.GetRingCount() == 1);
    REQUIRE(copy.GetRingCount() == 2);
    CHECK(copy.GetPointCount(1) == 3);
    CHECK(copy.GetPoints(0)[2].x == 9);
}

TEST_CASE("a turn is judged rightly where doubles round") {
    // The first point is a hair off the diagonal, which no difference from the others can hold.
    for (int x = -2; x <= 2; ++x) {
        for (int y = -2; y <= 2; ++y) {
            const b2Vec2 near(1e-30f * float(x), 1e-30f * float(y));
            CHECK(orientation(near, {12.1f, 12.1f}, {24.7f, 24.7f}) == (y > x) - (y < x));
        }
    }
}

} // namespace
} // namespace manybox::outlines
