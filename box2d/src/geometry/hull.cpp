// Andrew's monotone chain. Turns are judged in double precision, where the products of float differences hardly round,
// so that nearly collinear points cannot give contradictory answers.
#include "geometry/hull.h"
#include "base/float_mode.h"

namespace manybox {
namespace {

/// Twice the area of the triangle: positive if the path through the three points turns left.
double turnOf(b2Vec2 from, b2Vec2 via, b2Vec2 to) {
    const double x = from.x;
    const double y = from.y;
    return (double(via.x) - x) * (double(to.y) - y) - (double(via.y) - y) * (double(to.x) - x);
}

/// How far a corner stands out from the line through its neighbours.
double prominenceOf(const b2Hull& hull, int corner) {
    const b2Vec2 before = hull.points[(corner + hull.count - 1) % hull.count];
    const b2Vec2 after = hull.points[(corner + 1) % hull.count];
    const double base = b2Distance(before, after);
    return base > 0.0 ? turnOf(before, hull.points[corner], after) / base : 0.0;
}

/// The distinct points, from right to left and then upwards.
b2Hull weldAndSort(const b2Vec2* points, int count, float weld) {
    b2Hull sorted{};
    for (int i = 0; i < count; ++i) {
        const b2Vec2 point = points[i];
        bool repeats = false;
        for (int j = 0; j < sorted.count; ++j) repeats |= b2DistanceSquared(point, sorted.points[j]) < weld * weld;
        if (repeats) continue;

        const auto precedes = [&](b2Vec2 other) { return point.x != other.x ? point.x > other.x : point.y < other.y; };
        int slot = sorted.count++;
        for (; slot > 0 && precedes(sorted.points[slot - 1]); --slot) sorted.points[slot] = sorted.points[slot - 1];
        sorted.points[slot] = point;
    }
    return sorted;
}

/// Walks over the top of the sorted points and back underneath, undoing every step that does not turn left.
b2Hull wrap(const b2Hull& sorted) {
    b2Vec2 path[2 * b2_maxPolygonVertices];
    int length = 0;
    const auto extend = [&](b2Vec2 point, int settled) {
        while (length > settled && turnOf(path[length - 2], path[length - 1], point) <= 0.0) --length;
        path[length++] = point;
    };
    for (int i = 0; i < sorted.count; ++i) extend(sorted.points[i], 1);
    const int top = length;
    for (int i = sorted.count - 2; i >= 0; --i) extend(sorted.points[i], top);

    b2Hull hull{};
    hull.count = b2Min(length - 1, sorted.count); // the path ends where it began
    for (int i = 0; i < hull.count; ++i) hull.points[i] = path[i];
    return hull;
}

/// The flattest goes first, since that makes its neighbours stand out more.
void dropFlatCorners(b2Hull& hull, float flatness) {
    while (hull.count >= 3) {
        int flattest = 0;
        double least = prominenceOf(hull, 0);
        for (int i = 1; i < hull.count; ++i) {
            const double prominence = prominenceOf(hull, i);
            if (prominence < least) least = prominence, flattest = i;
        }
        if (least > double(flatness)) return;
        --hull.count;
        for (int i = flattest; i < hull.count; ++i) hull.points[i] = hull.points[i + 1];
    }
}

} // namespace

b2Hull hullOf(const b2Vec2* points, int count, HullTolerance tolerance) {
    const b2Hull sorted = weldAndSort(points, count, tolerance.weld);
    if (sorted.count < 3) return {};
    b2Hull hull = wrap(sorted);
    dropFlatCorners(hull, tolerance.flatness);
    return hull.count >= 3 ? hull : b2Hull{};
}

int firstNonFinite(const b2Vec2* points, int count) {
    int index = 0;
    while (index < count && points[index].IsValid()) ++index;
    return index;
}

b2Hull computeHull(const b2Vec2* points, int32 count, Build) {
    if (points == nullptr || count > b2_maxPolygonVertices || firstNonFinite(points, count) < count) return {};
    const EngineFloatMode mode;
    return hullOf(points, count, {4.0f * b2_linearSlop, 2.0f * b2_linearSlop});
}

bool validateHull(const b2Hull& hull, Build) {
    if (hull.count < 3 || hull.count > b2_maxPolygonVertices) return false;
    for (int start = 0; start < hull.count; ++start) {
        if (!(prominenceOf(hull, start) > double(b2_linearSlop))) return false;

        // Left turns alone would admit a star.
        const b2Vec2 end = hull.points[(start + 1) % hull.count];
        for (int ahead = 2; ahead < hull.count; ++ahead)
            if (turnOf(hull.points[start], end, hull.points[(start + ahead) % hull.count]) <= 0.0) return false;
    }
    return true;
}

} // namespace manybox
