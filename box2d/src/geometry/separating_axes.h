// The choice of a reference face, as the manifolds of polygons and of rounded shapes share it.
#pragma once

#include "geometry/clipping.h"

namespace manybox {

/// A face of B replaces a face of A only if it is clearly better, so that rounding cannot flip a resting contact.
constexpr float polygonBias = 0.1f * b2_linearSlop;

/// The sine of the angle by which a normal may lean past that of a neighbouring edge and still belong to this one.
constexpr float seamLeeway = 0.1f;

MANYBOX_INLINE b2Transform inverseOf(const b2Transform& frame) {
    b2Rot back = frame.q;
    back.s = -back.s;
    return {-b2Mul(back, frame.p), back};
}

template <int lane>
MANYBOX_INLINE QuadVector spread(QuadVector v) {
    return {shuffle<lane, lane, lane, lane>(v.x), shuffle<lane, lane, lane, lane>(v.y)};
}

/// For each of four directions, the least projection of four points.
MANYBOX_INLINE Quad lowestAlong(QuadVector directions, QuadVector points) {
    return min(min(dot(directions, spread<0>(points)), dot(directions, spread<1>(points))),
               min(dot(directions, spread<2>(points)), dot(directions, spread<3>(points))));
}

/// The face of `polygon` that the core of `other` is furthest outside, and how far.
template <class Polygon>
MANYBOX_INLINE Best clearestFace(Polygon polygon, Polygon other, const b2Transform& otherInPolygon) {
    const auto placed = [&](uint32_t group) MANYBOX_INLINE_LAMBDA {
        return transformed(otherInPolygon, verticesOf(other.convex.corners[group]));
    };
    const auto clearance = [&](const Convex::Corners& faces) MANYBOX_INLINE_LAMBDA {
        const QuadVector normals = normalsOf(faces);
        Quad lowest = lowestAlong(normals, placed(0));
        for (uint32_t i = 1; i < other.groupCount(); ++i) lowest = min(lowest, lowestAlong(normals, placed(i)));
        return lowest - dot(normals, verticesOf(faces));
    };
    return bestCorner(polygon.convex, polygon.groupCount(), clearance);
}

/// A face of `shape` as seen from the other shape, lengthened at both ends by `overhang`.
template <class Shape>
MANYBOX_INLINE ReferenceFace referenceFace(Shape shape, uint32_t index, const b2Transform& shapeInOther,
                                           float overhang) {
    const uint32_t next = shape.convex.after(index);
    const float length = b2Cross(shape.normal(index), shape.vertex(next) - shape.vertex(index));
    const b2Vec2 normal = b2Mul(shapeInOther.q, shape.normal(index));
    return {b2Mul(shapeInOther, shape.vertex(index)), normal, normal.Skew(), -overhang, length + overhang, index, next};
}

/// The vertex of a one-sided edge towards which a normal leans.
struct EdgeSeam {
    b2Vec2 neighbour; ///< The normal of the edge beyond it, or zero if there is none.
    bool isConcave;
    float overshoot; ///< The sine of the angle by which the normal leans past the neighbour's.
};

MANYBOX_INLINE EdgeSeam seamTowards(const Convex& edge, b2Vec2 normal) {
    const b2Vec2 own = edge.normal(0);
    const bool leansToStart = b2Cross(own, normal) <= 0.0f;
    const b2Vec2 neighbour = edge.normal(leansToStart ? Convex::faceBefore : Convex::faceAfter);
    const float outwards = leansToStart ? -1.0f : 1.0f;
    return {neighbour, outwards * b2Cross(own, neighbour) < 0.0f, outwards * b2Cross(neighbour, normal)};
}

enum class SeamVerdict { admit, useEdgeNormal, leaveToNeighbour };

} // namespace manybox
