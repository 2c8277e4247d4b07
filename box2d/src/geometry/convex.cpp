// Conversion between the public shape classes and Convex.
#include "geometry/convex.h"

#include "geometry/rounding.h"
#include "geometry/shape_checks.h"

#include <box2d/b2_chain_shape.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <type_traits>

namespace manybox {
namespace {

static_assert(std::is_trivially_copyable_v<Convex>);
static_assert(sizeof(Convex) == 4 + 2 * sizeof(float) + 3 * sizeof(b2Vec2) + sizeof(Convex::corners), "has padding");

void setNormal(Convex& convex, uint32_t i, b2Vec2 normal) {
    convex.corners[i / 4].normalX[i % 4] = normal.x;
    convex.corners[i / 4].normalY[i % 4] = normal.y;
}

/// Four of `count` vectors from `first` on, with the last one repeated.
MANYBOX_INLINE QuadVector fourOf(const b2Vec2* vectors, uint32_t first, uint32_t count) {
    const auto at = [&](uint32_t lane) { return vectors[b2Min(first + lane, count - 1)]; };
    return {{at(0).x, at(1).x, at(2).x, at(3).x}, {at(0).y, at(1).y, at(2).y, at(3).y}};
}

/// Everything but the normals.
MANYBOX_INLINE Convex withCorners(Convex::Kind kind, const b2Vec2* vertices, uint32_t count, b2Vec2 centroid,
                                  float radius) {
    Convex convex{};
    convex.kind = kind;
    convex.count = uint8_t(count);
    convex.radius = radius;
    convex.centroid = centroid;
    Quad extentSquared = 0.0f;
    for (uint32_t group = 0; group < convex.groupCount(); ++group) {
        const QuadVector corners = fourOf(vertices, 4 * group, count), arms = corners - inEveryLane(centroid);
        corners.x.store(convex.corners[group].x);
        corners.y.store(convex.corners[group].y);
        extentSquared = max(extentSquared, dot(arms, arms));
    }
    convex.extent = sqrtf(firstLane(greatestLane(extentSquared)));
    return convex;
}

/// A child between repeated vertices has no normals, and so collides with nothing. Its neighbours take their ghosts
/// from beyond it, and join as if it were not there.
Convex childOf(const b2ChainShape& chain, int child) {
    if (child < 0 || child >= chain.m_count - 1) return withCorners(Convex::Kind::edge, nullptr, 0, {0, 0}, 0.0f);
    b2EdgeShape edge;
    chain.GetChildEdge(&edge, child);
    const bool hasLength = !coincide(edge.m_vertex1, edge.m_vertex2);
    for (int at = child - 1; hasLength && at >= 0 && coincide(chain.m_vertices[at], chain.m_vertices[at + 1]); --at)
        edge.m_vertex0 = at > 0 ? chain.m_vertices[at - 1] : chain.m_prevVertex;
    const int last = chain.m_count - 1;
    for (int at = child + 2; hasLength && at <= last && coincide(chain.m_vertices[at], chain.m_vertices[at - 1]); ++at)
        edge.m_vertex3 = at < last ? chain.m_vertices[at + 1] : chain.m_nextVertex;

    Convex convex = toConvex(edge);
    convex.fromChain = true;
    for (uint32_t face = 0; face < 4 && !hasLength; ++face) setNormal(convex, face, {0.0f, 0.0f});
    return convex;
}

} // namespace

b2Vec2 rightNormal(b2Vec2 from, b2Vec2 to) {
    b2Vec2 normal(to.y - from.y, from.x - to.x);
    return normal.Normalize() > 0.0f ? normal : b2Vec2(0.0f, 0.0f);
}

Convex toConvex(const b2CircleShape& circle) {
    return withCorners(Convex::Kind::circle, &circle.m_p, 1, circle.m_p, fabsf(circle.m_radius));
}

Convex toConvex(const b2EdgeShape& edge) {
    const b2Vec2 ends[] = {edge.m_vertex1, edge.m_vertex2};
    Convex convex = withCorners(Convex::Kind::edge, ends, 2, 0.5f * (ends[0] + ends[1]), b2Max(0.0f, edge.m_radius));
    convex.oneSided = edge.m_oneSided;
    convex.ghostBefore = edge.m_vertex0;
    convex.ghostAfter = edge.m_vertex3;
    setNormal(convex, 0, rightNormal(ends[0], ends[1]));
    setNormal(convex, 1, -convex.normal(0));
    if (edge.m_oneSided) {
        // A game with no neighbour to name may pass a vector that it never set. A ghost on its end means none.
        if (!hasFiniteSquare(convex.ghostBefore)) convex.ghostBefore = ends[0];
        if (!hasFiniteSquare(convex.ghostAfter)) convex.ghostAfter = ends[1];
        setNormal(convex, Convex::faceBefore, rightNormal(convex.ghostBefore, ends[0]));
        setNormal(convex, Convex::faceAfter, rightNormal(ends[1], convex.ghostAfter));
    }
    return convex;
}

Convex toConvex(const b2PolygonShape& polygon) {
    const auto count = uint32_t(polygon.m_count > 0 && polygon.m_count <= b2_maxPolygonVertices ? polygon.m_count : 0);
    Convex convex = withCorners(Convex::Kind::polygon, polygon.m_vertices, count, polygon.m_centroid, polygon.m_radius);
    for (uint32_t group = 0; group < convex.groupCount(); ++group) {
        const QuadVector normals = fourOf(polygon.m_normals, 4 * group, count);
        normals.x.store(convex.corners[group].normalX);
        normals.y.store(convex.corners[group].normalY);
    }
    return convex;
}

Convex toConvex(const b2Shape& shape, int child) {
    switch (shape.m_type) {
    case b2Shape::e_circle: return toConvex(static_cast<const b2CircleShape&>(shape));
    case b2Shape::e_edge: return toConvex(static_cast<const b2EdgeShape&>(shape));
    case b2Shape::e_polygon: return toConvex(static_cast<const b2PolygonShape&>(shape));
    case b2Shape::e_chain: return childOf(static_cast<const b2ChainShape&>(shape), child);
    default: return {};
    }
}

bool isFinite(const Convex& convex) {
    bool finite = convex.count > 0 && b2IsValid(convex.radius) && b2IsValid(convex.extent) && convex.centroid.IsValid();
    for (uint32_t i = 0; i < convex.count; ++i)
        finite = finite && convex.vertex(i).IsValid() && convex.normal(i).IsValid();
    return finite;
}

void toShape(const Convex& convex, b2CircleShape& circle) {
    circle.m_radius = convex.radius;
    circle.m_p = convex.centroid;
}

void toShape(const Convex& convex, b2EdgeShape& edge) {
    edge.SetOneSided(convex.ghostBefore, convex.vertex(0), convex.vertex(1), convex.ghostAfter);
    edge.m_oneSided = convex.oneSided;
    edge.m_radius = convex.radius;
}

void toShape(const Convex& convex, b2PolygonShape& polygon) {
    polygon.m_radius = convex.radius;
    polygon.m_centroid = convex.centroid;
    polygon.m_count = convex.count;
    for (uint32_t i = 0; i < convex.count; ++i) {
        polygon.m_vertices[i] = convex.vertex(i);
        polygon.m_normals[i] = convex.normal(i);
    }
}

} // namespace manybox
