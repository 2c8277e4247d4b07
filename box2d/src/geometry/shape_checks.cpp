#include "geometry/shape_checks.h"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <cstdio>

namespace manybox {
namespace {

class NumberCheck {
public:
    NumberCheck(const char* call, float limit) : call_(call), limit_(limit) {}

    bool operator()(const char* name, b2Vec2 point) const {
        if (isWithin(point)) return true;
        reportError(b2Status::invalidArgument, call_, "%s is (%g, %g), and must be finite and within %g of the origin",
                    name, double(point.x), double(point.y), double(limit_));
        return false;
    }

    bool operator()(const char* name, const b2Vec2* points, int count) const {
        for (int i = 0; i < count; ++i) {
            if (isWithin(points[i])) continue;
            char element[40];
            std::snprintf(element, sizeof element, "%s[%d]", name, i);
            return (*this)(element, points[i]);
        }
        return true;
    }

private:
    bool isWithin(b2Vec2 point) const {
        return b2Max(magnitudeBits(point.x), magnitudeBits(point.y)) <= magnitudeBits(limit_);
    }

    const char* call_;
    float limit_;
};

} // namespace

bool checkShapeNumbers(const char* call, const b2Shape& shape, float limit) {
    const NumberCheck check(call, limit);
    if (!checkRange(call, "m_radius", shape.m_radius, -limit, limit)) return false;
    if (shape.m_type == b2Shape::e_circle) return check("m_p", static_cast<const b2CircleShape&>(shape).m_p);
    if (shape.m_type == b2Shape::e_edge) {
        const auto& edge = static_cast<const b2EdgeShape&>(shape);
        return check("m_vertex1", edge.m_vertex1) && check("m_vertex2", edge.m_vertex2);
    }
    if (shape.m_type == b2Shape::e_polygon) {
        const auto& polygon = static_cast<const b2PolygonShape&>(shape);
        const int count = b2Min<int>(polygon.m_count, b2_maxPolygonVertices);
        return check("m_vertices", polygon.m_vertices, count) && check("m_normals", polygon.m_normals, count) &&
               check("m_centroid", polygon.m_centroid);
    }
    if (shape.m_type != b2Shape::e_chain) return true;
    const auto& chain = static_cast<const b2ChainShape&>(shape);
    return check("m_vertices", chain.m_vertices, chain.m_vertices != nullptr ? chain.m_count : 0);
}

bool checkVertices(const char* call, const char* name, const b2Vec2* vertices, int count) {
    return NumberCheck(call, greatestSize)(name, vertices, count);
}

bool takeChild(const char* call, const char* name, const b2Shape* shape, int child, Convex& convex) {
    if (!checkNotNull(call, name, shape)) return false;
    if (shape->m_type == b2Shape::e_chain && !checkChainChild(call, *static_cast<const b2ChainShape*>(shape), child))
        return false;
    convex = toConvex(*shape, child);
    if (isFinite(convex)) return true;
    if (checkShapeNumbers(call, *shape, greatestSize))
        reportError(b2Status::invalidArgument, call, "%s has no valid type, vertex count or size", name);
    return false;
}

bool checkChainChild(const char* call, const b2ChainShape& chain, int child) {
    if (chain.m_vertices != nullptr && child >= 0 && child < chain.GetChildCount()) return true;
    reportError(b2Status::invalidArgument, call, "a chain of %d vertices has no child %d", chain.m_count, child);
    return false;
}

bool checkProxy(const char* call, const char* name, const b2DistanceProxy& proxy) {
    if (proxy.m_vertices == nullptr || proxy.m_count <= 0) {
        reportError(b2Status::invalidArgument, call, "%s has no vertices (its count is %d)", name, proxy.m_count);
        return false;
    }
    return checkFinite(call, "m_radius", proxy.m_radius) &&
           checkVertices(call, "m_vertices", proxy.m_vertices, proxy.m_count);
}

bool checkRay(const char* call, const b2RayCastInput& input, const b2RayCastOutput* output) {
    return checkNotNull(call, "output", output) && checkFinite(call, "p1", input.p1) &&
           checkFinite(call, "p2", input.p2) && checkNumber(call, "maxFraction", input.maxFraction);
}

} // namespace manybox
