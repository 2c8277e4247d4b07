// Manifolds whose shape B is a polygon. Separating-axis tests, four faces at a time, find the face that the other shape
// is furthest outside, and clipping.h makes the points. The rules that choose between close candidates are Box2D's.
#include "geometry/clipping.h"
#include "geometry/edge_seam.h"
#include "geometry/manifold_pairs.h"
#include "geometry/polygon_lanes.h"

namespace manybox {
namespace {

/// Like polygonBias, for a face of a polygon against a side of an edge.
constexpr float edgeBias = 0.2f * b2_linearSlop;
constexpr float edgeDepthShare = 0.98f;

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

/// What the separating-axis test finds of two polygons.
struct ClearestFaces {
    b2Transform aInB;
    Best ofA, ofB;
    float separation;
};

template <class Polygon>
MANYBOX_INLINE ClearestFaces clearestFaces(Polygon a, Polygon b, const b2Transform& bInA) {
    const b2Transform aInB = inverseOf(bInA);
    const Best ofA = clearestFace(a, b, bInA), ofB = clearestFace(b, a, aInB);
    return {aInB, ofA, ofB, b2Max(ofA.score, ofB.score) - (a.convex.radius + b.convex.radius)};
}

/// For polygons that overlap. Returns the slack.
template <class Polygon>
MANYBOX_INLINE float clipPolygons(b2Manifold& manifold, Polygon a, Polygon b, const b2Transform& bInA,
                                  const ClearestFaces& faces) {
    const float radii = a.convex.radius + b.convex.radius;

    // Which shape has the reference face is a coin toss, so it is looked up rather than branched on.
    const bool flipped = faces.ofB.score > faces.ofA.score + polygonBias;
    const auto owner = uint32_t(flipped);
    const Polygon shapes[] = {a, b};
    const b2Transform* const inOther[] = {&faces.aInB, &bInA};
    const Polygon reference = shapes[owner];
    const uint32_t index = blend(0 - owner, faces.ofB.index, faces.ofA.index);

    const ReferenceFace face = referenceFace(reference, index, *inOther[owner], radii);
    const IncidentSegment segment = faceAgainst(shapes[1 - owner], face.normal, index);
    const b2Vec2 middle = 0.5f * (reference.vertex(index) + reference.vertex(face.endIndex));
    manifold.localNormal = reference.normal(index);
    manifold.localPoint = middle;
    manifold.type = b2Manifold::Type(b2Manifold::e_faceA + owner);
    return clip(manifold, face, segment, radii, flipped);
}

template <class Polygon>
MANYBOX_NOINLINE Proximity collideSized(b2Manifold& manifold, Polygon a, Polygon b, const b2Transform& bInA) {
    const ClearestFaces faces = clearestFaces(a, b, bInA);
    if (faces.separation > 0.0f) return noPoints(manifold, faces.separation);
    return {faces.separation, clipPolygons(manifold, a, b, bInA, faces)};
}

template <uint32_t size>
MANYBOX_NOINLINE void collideInQuads(Collision* const* pairs) {
    collidePolygonLanes<Quad, size>(pairs);
}

/// `pairs` has room to be filled up to whole batches. The last two cost less alone.
template <uint32_t size>
void collideInBatches(Collision** pairs, uint32_t count, bool withAvx2) {
    if (count == 0) return;
    for (uint32_t spare = 0; spare < maxCollisionLanes; ++spare) pairs[count + spare] = pairs[count - 1];
    uint32_t first = 0;
    for (; withAvx2 && first + Quad::width < count; first += maxCollisionLanes)
        (size == 4 ? avx2Colliders()->smallPolygons : avx2Colliders()->largePolygons)(pairs + first);
    for (; first + 2 < count; first += Quad::width) collideInQuads<size>(pairs + first);
    for (; first < count; ++first) {
        Collision& pair = *pairs[first];
        pair.proximity = collidePolygons(pair.manifold, *pair.a, *pair.b, pair.bInA);
    }
}

/// The side of an edge that the core of `polygon` is furthest outside, and how far.
Best clearestSide(const Convex& polygon, b2Vec2 edgeStart, b2Vec2 edgeNormal) {
    Quad lowest = b2_maxFloat;
    Quad highest = -b2_maxFloat;
    for (uint32_t i = 0; i < polygon.groupCount(); ++i) {
        const Quad heights = dot(inEveryLane(edgeNormal), verticesOf(polygon.corners[i]) - inEveryLane(edgeStart));
        lowest = min(lowest, heights);
        highest = max(highest, heights);
    }
    const float right = firstLane(leastLane(lowest));
    const float left = -firstLane(greatestLane(highest));
    return {b2Max(left, right), uint32_t(left > right)};
}

/// Whether a one-sided edge may push along `normal`. Round a convex vertex it answers for the normals up to its
/// neighbour's. A concave vertex has no normals of its own: a shape that met one would catch on a flat seam.
SeamVerdict judgeAtSeam(const Convex& edge, b2Vec2 normal) {
    const EdgeSeam seam = seamTowards(edge, normal);
    if (seam.isConcave) return SeamVerdict::useEdgeNormal;
    return seam.overshoot > seamLeeway ? SeamVerdict::leaveToNeighbour : SeamVerdict::admit;
}

float clipToEdge(b2Manifold& manifold, const Convex& edge, uint32_t side, const Convex& polygon,
                 const b2Transform& edgeInPolygon) {
    // Both sides run from the edge's first vertex to its second.
    ReferenceFace face = referenceFace(AnySize{edge}, 0, edgeInPolygon, 0.0f);
    if (side != 0) face.normal = -face.normal;
    manifold.type = b2Manifold::e_faceA;
    manifold.localNormal = edge.normal(side);
    manifold.localPoint = edge.vertex(0);
    const IncidentSegment segment = faceAgainst(AnySize{polygon}, face.normal, 0);
    return clip(manifold, face, segment, edge.radius + polygon.radius, false);
}

float clipToPolygon(b2Manifold& manifold, const Convex& edge, const Convex& polygon, uint32_t index,
                    const b2Transform& polygonInEdge) {
    manifold.type = b2Manifold::e_faceB;
    manifold.localNormal = polygon.normal(index);
    manifold.localPoint = polygon.vertex(index);
    const IncidentSegment segment{pairOf(edge.vertex(1), edge.vertex(0)),
                                  {featureKey(1, b2ContactFeature::e_vertex, index, b2ContactFeature::e_face),
                                   featureKey(0, b2ContactFeature::e_vertex, index, b2ContactFeature::e_face)},
                                  {index, index}};
    const ReferenceFace face = referenceFace(AnySize{polygon}, index, polygonInEdge, 0.0f);
    return clip(manifold, face, segment, edge.radius + polygon.radius, true);
}

} // namespace

Proximity collidePolygons(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    return a.count <= 4 && b.count <= 4 ? collideSized<Sized<true>>(manifold, {a}, {b}, bInA)
                                        : collideSized<AnySize>(manifold, {a}, {b}, bInA);
}

void collideEach(Span<Collision> collisions, bool withAvx2) {
    Collision *small[maxCollisions + maxCollisionLanes], *large[maxCollisions + maxCollisionLanes],
        *others[maxCollisions];
    uint32_t smallCount = 0, largeCount = 0, otherCount = 0;
    for (Collision& pair : collisions) {
        const uint32_t corners = b2Max(pair.a->count, pair.b->count);
        const uint32_t inLanes = uint32_t(pair.a->type == b2Shape::e_polygon) &
                                 uint32_t(pair.b->type == b2Shape::e_polygon) & uint32_t(corners <= 8);
        const uint32_t isSmall = inLanes & uint32_t(corners <= 4);
        small[smallCount] = large[largeCount] = others[otherCount] = &pair;
        smallCount += isSmall;
        largeCount += inLanes - isSmall;
        otherCount += 1 - inLanes;
    }
    collideInBatches<4>(small, smallCount, withAvx2);
    collideInBatches<8>(large, largeCount, withAvx2);
    for (Collision* pair : Span<Collision*>{others, otherCount})
        pair->proximity = collide(pair->manifold, *pair->a, *pair->b, pair->bInA);
}

Proximity collideEdgeAndPolygon(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    const b2Transform aInB = inverseOf(bInA);
    const b2Vec2 start = b2Mul(aInB, a.vertex(0));
    const b2Vec2 end = b2Mul(aInB, a.vertex(1));
    const b2Vec2 normal = b2Mul(aInB.q, a.normal(0));
    const Best side = clearestSide(b, start, normal);
    const Best face = bestCorner(b, b.groupCount(), [&](const Convex::Corners& group) {
        const QuadVector normals = normalsOf(group);
        const QuadVector vertices = verticesOf(group);
        return min(dot(normals, inEveryLane(start) - vertices), dot(normals, inEveryLane(end) - vertices));
    });

    const float radii = a.radius + b.radius;
    const bool hasSides = normal != b2Vec2(0.0f, 0.0f);
    const float separation = (hasSides ? b2Max(side.score, face.score) : face.score) - radii;
    const float centroidBehind = a.oneSided ? b2Dot(normal, start - b.centroid) : 0.0f;
    if (separation > 0.0f || centroidBehind > 0.0f || (!hasSides && (a.oneSided || a.fromChain)))
        return noPoints(manifold, separation, b2Max(centroidBehind, 0.0f));

    bool usePolygonFace = !hasSides || face.score - radii > edgeDepthShare * (side.score - radii) + edgeBias;
    if (a.oneSided) {
        const b2Vec2 push = usePolygonFace ? -b2Mul(bInA.q, b.normal(face.index)) : a.normal(side.index);
        const SeamVerdict verdict = judgeAtSeam(a, push);
        if (verdict == SeamVerdict::leaveToNeighbour) return noPoints(manifold, separation);
        if (verdict == SeamVerdict::useEdgeNormal) usePolygonFace = false;
    } else if (usePolygonFace && hasSides && a.hasTwoSidedSeam()) {
        const b2Vec2 centroid = b2Mul(bInA, b.centroid);
        const SeamVerdict verdict = judgeTwoSided(a, -b2Mul(bInA.q, b.normal(face.index)), centroid, seamLeeway);
        if (verdict == SeamVerdict::leaveToNeighbour) return noPoints(manifold, separation);
        if (verdict == SeamVerdict::useEdgeNormal)
            return {separation, clipToEdge(manifold, a, sideFacing(a, centroid), b, aInB)};
    }
    return {separation, usePolygonFace ? clipToPolygon(manifold, a, b, face.index, bInA)
                                       : clipToEdge(manifold, a, side.index, b, aInB)};
}

} // namespace manybox
