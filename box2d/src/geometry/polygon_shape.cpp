// b2PolygonShape.
#include "base/errors.h"
#include "base/float_mode.h"
#include "geometry/area.h"
#include "geometry/convex.h"
#include "geometry/hull.h"
#include "geometry/shape_methods.h"

#include <box2d/b2_polygon_shape.h>

#include <cstring>

using namespace manybox;

namespace {

constexpr const char* setCall = "b2PolygonShape::Set";
constexpr float smallestArea = b2_epsilon * b2_lengthUnitsPerMeter * b2_lengthUnitsPerMeter;

bool refuse(const char* problem, int number) {
    reportError(b2Status::invalidArgument, setCall, "%s %d", problem, number);
    return false;
}

/// Small and thin polygons are welcome, so a corner counts as flat only if the rounding of its coordinates explains it.
HullTolerance finestTolerance(const b2Vec2* points, int count) {
    float largest = 0.0f;
    for (int i = 0; i < count; ++i) largest = b2Max(largest, b2Max(fabsf(points[i].x), fabsf(points[i].y)));
    return {0.5f * b2_linearSlop, b2Min(4.0f * b2_epsilon * largest, 0.1f * b2_linearSlop)};
}

/// Returns false, and changes nothing, unless the corners go anticlockwise round some area.
bool takeCorners(b2PolygonShape& polygon, const b2Hull& hull) {
    if (hull.count < 3 || hull.count > b2_maxPolygonVertices) return false;
    const EngineFloatMode mode;
    const Area area = areaOf(uint32_t(hull.count), [&](uint32_t i) { return hull.points[i]; });
    if (!(area.size > double(smallestArea) && area.size < double(b2_maxFloat))) return false;

    polygon.m_count = hull.count;
    polygon.m_centroid.Set(float(area.centroidX), float(area.centroidY));
    for (int i = 0; i < hull.count; ++i) {
        polygon.m_vertices[i] = hull.points[i];
        polygon.m_normals[i] = rightNormal(hull.points[i], hull.points[(i + 1) % hull.count]);
    }
    return true;
}

bool takeHullOf(b2PolygonShape& polygon, const b2Vec2* points, int count) {
    const EngineFloatMode mode;
    return takeCorners(polygon, hullOf(points, count, finestTolerance(points, count)));
}

} // namespace

b2PolygonShape::b2PolygonShape(manybox::Build) : m_centroid(), m_vertices(), m_normals(), m_count(0) {
    m_radius = b2_polygonRadius;
    m_type = e_polygon;
}

bool b2PolygonShape::Set(const b2Vec2* points, int32 count) {
    const int used = b2Min<int>(count, b2_maxPolygonVertices);
    if (count > 0 && !checkNotNull(setCall, "points", points)) return false;
    if (const int bad = firstNonFinite(points, used); bad < used) {
        reportError(b2Status::invalidArgument, setCall, "points[%d] is (%g, %g), and must be finite", bad,
                    double(points[bad].x), double(points[bad].y));
        return false;
    }
    if (!takeHullOf(*this, points, used)) return refuse("the points enclose no area, with count", count);
    if (used < count)
        reportError(b2Status::tooLarge, setCall, "only the first %d of the %d points were used", used, count);
    return used == count;
}

void b2PolygonShape::Set(const b2Hull& hull) {
    if (!takeCorners(*this, hull)) refuse("the hull encloses no area, with count", hull.count);
}

void b2PolygonShape::SetAsBox(float hx, float hy) {
    const b2Vec2 corners[] = {{-hx, -hy}, {hx, -hy}, {hx, hy}, {-hx, hy}};
    const b2Vec2 outwards[] = {{0.0f, -1.0f}, {1.0f, 0.0f}, {0.0f, 1.0f}, {-1.0f, 0.0f}};
    std::memcpy(m_vertices, corners, sizeof corners);
    std::memcpy(m_normals, outwards, sizeof outwards);
    m_count = 4;
    m_centroid.SetZero();
}

void b2PolygonShape::SetAsBox(float hx, float hy, const b2Vec2& center, float angle) {
    const EngineFloatMode mode;
    const b2Transform placement(center, b2Rot(angle));
    SetAsBox(hx, hy);
    m_centroid = placement.p;
    for (int corner = 0; corner < 4; ++corner) {
        m_normals[corner] = b2Mul(placement.q, m_normals[corner]);
        m_vertices[corner] = b2Mul(placement, m_vertices[corner]);
    }
}

bool b2PolygonShape::Validate() const {
    b2Hull hull;
    std::memcpy(hull.points, m_vertices, sizeof hull.points);
    hull.count = m_count;
    return b2ValidateHull(hull);
}

b2Shape* b2PolygonShape::Clone(b2BlockAllocator* allocator) const {
    return cloneInto("b2PolygonShape::Clone", *this, allocator);
}

int32 b2PolygonShape::GetChildCount() const { return 1; }

bool b2PolygonShape::TestPoint(const b2Transform& transform, const b2Vec2& p) const {
    return testPoint("b2PolygonShape::TestPoint", *this, transform, p);
}

bool b2PolygonShape::RayCast(b2RayCastOutput* output, const b2RayCastInput& input, const b2Transform& transform,
                             int32 childIndex) const {
    return rayCast("b2PolygonShape::RayCast", *this, childIndex, transform, input, output);
}

void b2PolygonShape::ComputeAABB(b2AABB* aabb, const b2Transform& transform, int32 childIndex) const {
    computeBounds("b2PolygonShape::ComputeAABB", *this, childIndex, transform, aabb);
}

void b2PolygonShape::ComputeMass(b2MassData* massData, float density) const {
    computeMass("b2PolygonShape::ComputeMass", *this, density, massData);
}
