// Rays and points against one convex shape.
#include "geometry/convex.h"

namespace manybox {
namespace {

/// The points origin + t direction, for t from 0 to `limit`.
struct Ray {
    b2Vec2 origin;
    b2Vec2 direction;
    float limit;
};

/// The ray is relative to the circle's centre.
bool castAtCircle(float radius, const Ray& ray, b2RayCastOutput& hit) {
    // Written with the ray's distance from the centre, the discriminant does not cancel for a distant origin.
    const float lengthSquared = ray.direction.LengthSquared();
    const float offCentre = b2Cross(ray.origin, ray.direction);
    const float discriminant = lengthSquared * radius * radius - offCentre * offCentre;
    if (!(discriminant >= 0.0f && lengthSquared >= b2_epsilon)) return false;

    const float entry = (-b2Dot(ray.origin, ray.direction) - sqrtf(discriminant)) / lengthSquared;
    if (!(entry >= 0.0f && entry <= ray.limit)) return false;
    hit = {ray.origin + entry * ray.direction, entry};
    hit.normal.Normalize();
    return true;
}

bool castAtEdge(const Convex& edge, const Ray& ray, b2RayCastOutput& hit) {
    // Neighbouring edges compute the same number for the vertex they share, so no ray slips between them.
    const b2Vec2 toStart = edge.vertex(0) - ray.origin;
    const float startSide = b2Cross(ray.direction, toStart);
    const float endSide = b2Cross(ray.direction, edge.vertex(1) - ray.origin);
    if (b2Min(startSide, endSide) > 0.0f || b2Max(startSide, endSide) < 0.0f) return false;

    // Vertices that differ only by rounding give their edge no normal, and a ray must not slip between those either.
    const b2Vec2 normal =
        edge.normal(0) != b2Vec2(0.0f, 0.0f) ? edge.normal(0) : rightNormal(edge.vertex(0), edge.vertex(1));
    const float depth = b2Dot(normal, toStart);
    const float climb = b2Dot(normal, ray.direction);
    const bool fromLeft = depth > 0.0f;
    if (climb == 0.0f || (fromLeft && edge.oneSided && !edge.fromChain)) return false;

    const float crossing = depth / climb;
    if (!(crossing >= 0.0f && crossing <= ray.limit)) return false;
    hit = {fromLeft ? -normal : normal, crossing};
    return true;
}

/// Cyrus and Beck's clipping: the ray is inside from its last entry through a face's line to its first exit.
bool castAtPolygon(const Convex& polygon, const Ray& ray, b2RayCastOutput& hit) {
    Quad exits = ray.limit;
    const Best entry = bestCorner(polygon, polygon.groupCount(), [&](const Convex::Corners& group) {
        const QuadVector normals = normalsOf(group);
        const Quad depth = dot(normals, verticesOf(group) - inEveryLane(ray.origin));
        const Quad climb = dot(normals, inEveryLane(ray.direction));
        const Quad::Mask parallel = climb == 0.0f;
        const Quad crossing = depth / select(parallel, 1.0f, climb);
        const Quad::Mask staysOutside = parallel & (depth < 0.0f);
        exits = min(select((climb > 0.0f) | staysOutside, crossing, exits), exits);
        return select(climb < 0.0f, crossing, 0.0f);
    });
    if (!(entry.score > 0.0f && entry.score <= firstLane(leastLane(exits)))) return false;
    hit = {polygon.normal(entry.index), entry.score};
    return true;
}

} // namespace

bool castRay(const Convex& convex, const b2RayCastInput& ray, const b2Transform& frame, b2RayCastOutput& hit) {
    const b2Vec2 direction = ray.p2 - ray.p1;
    if (convex.kind == Convex::Kind::circle)
        return castAtCircle(convex.radius, {ray.p1 - b2Mul(frame, convex.centroid), direction, ray.maxFraction}, hit);

    const Ray local{b2MulT(frame, ray.p1), b2MulT(frame.q, direction), ray.maxFraction};
    const bool enters =
        convex.kind == Convex::Kind::edge ? castAtEdge(convex, local, hit) : castAtPolygon(convex, local, hit);
    if (enters) hit.normal = b2Mul(frame.q, hit.normal);
    return enters;
}

bool containsPoint(const Convex& convex, const b2Transform& frame, b2Vec2 point) {
    if (convex.kind == Convex::Kind::edge || convex.count == 0) return false;
    if (convex.kind == Convex::Kind::circle)
        return b2DistanceSquared(point, b2Mul(frame, convex.centroid)) <= convex.radius * convex.radius;

    const QuadVector local = inEveryLane(b2MulT(frame, point));
    for (uint32_t i = 0; i < convex.groupCount(); ++i) {
        const Convex::Corners& group = convex.corners[i];
        if (bits(~(dot(normalsOf(group), local - verticesOf(group)) <= 0.0f)) != 0) return false;
    }
    return true;
}

} // namespace manybox
