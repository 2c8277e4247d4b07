// Manifolds of capsules and rounded polygons.
#include "base/lanes_scalar.h"
#include "geometry/clipping.h"
#include "geometry/core_manifolds.h"
#include "geometry/edge_seam.h"
#include "geometry/manifold_pairs.h"
#include "geometry/rounded.h"

namespace manybox {
namespace {

/// Round a convex vertex, a one-sided edge answers for the normals up to its neighbour's. A rounded shape reaches the
/// vertex while it is still over the neighbour, and would bump on any normal beyond. If the surface goes on gently, the
/// edge still holds up whatever is over it.
SeamVerdict judgeRoundedAtSeam(const Convex& edge, const CoreContact<FloatScalar>& contact) {
    if (!contact.atCorners.set && !contact.flipped.set)
        return contact.reference.value == 0.0f ? SeamVerdict::admit : SeamVerdict::useEdgeNormal;
    const EdgeSeam seam = seamTowards(edge, {contact.normal.x.value, contact.normal.y.value});
    if (seam.isConcave) return SeamVerdict::useEdgeNormal;
    if (seam.overshoot <= 0.0f) return SeamVerdict::admit;
    if (b2Dot(edge.normal(0), seam.neighbour) > gentleBend) return SeamVerdict::useEdgeNormal;
    return contact.atCorners.set || seam.overshoot > seamLeeway ? SeamVerdict::leaveToNeighbour : SeamVerdict::admit;
}

Proximity collideOneSidedEdge(b2Manifold& manifold, const Convex& edge, const Convex& b, const b2Transform& bInA) {
    Collision collision{&edge, &b, bInA, manifold, {}};
    const PlacedCores<FloatScalar> cores(&collision);
    const CorePair<FloatScalar> pair(cores.a, cores.b);
    const CoreContact<FloatScalar> contact = pair.touch();
    const float separation = contact.separation.value;
    const float centroidBehind = b2Dot(edge.normal(0), edge.vertex(0) - b2Mul(bInA, b.centroid));
    if (separation > 0.0f || centroidBehind > 0.0f) return noPoints(manifold, separation, b2Max(centroidBehind, 0.0f));

    const SeamVerdict verdict = judgeRoundedAtSeam(edge, contact);
    if (verdict == SeamVerdict::leaveToNeighbour) return noPoints(manifold, separation);
    writeManifolds(verdict == SeamVerdict::admit ? contact : pair.touchFirstFace(separation), &collision);
    manifold = collision.manifold;
    return collision.proximity;
}

/// The edge is turned so that its first face is the one towards the shape.
Proximity collideTwoSidedEdge(b2Manifold& manifold, const Convex& edge, const Convex& b, const b2Transform& bInA) {
    const b2Vec2 centroid = b2Mul(bInA, b.centroid);
    const uint32_t side = sideFacing(edge, centroid);
    const Convex facing = makeCapsule(edge.vertex(side), edge.vertex(1 - side), edge.radius);
    Collision collision{&facing, &b, bInA, manifold, {}};
    const PlacedCores<FloatScalar> cores(&collision);
    const CorePair<FloatScalar> pair(cores.a, cores.b);
    const CoreContact<FloatScalar> contact = pair.touch();
    const float separation = contact.separation.value;

    SeamVerdict verdict = SeamVerdict::admit;
    if (separation <= 0.0f && (contact.atCorners.set || contact.flipped.set)) {
        b2Vec2 normal(contact.normal.x.value, contact.normal.y.value);
        normal.Normalize();
        verdict = judgeTwoSided(edge, normal, centroid, 0.0f);
    }
    if (verdict == SeamVerdict::leaveToNeighbour) return noPoints(manifold, separation);
    writeManifolds(verdict == SeamVerdict::admit ? contact : pair.touchFirstFace(separation), &collision);
    manifold = collision.manifold;
    return collision.proximity;
}

} // namespace

void collideInLanes(Collision (&collisions)[maxCollisionLanes], uint32_t count, bool withAvx2) {
    const uint32_t filled = count > Quad::width ? maxCollisionLanes : Quad::width;
    for (uint32_t lane = count; lane < filled; ++lane) collisions[lane] = collisions[0];
    if (withAvx2 && count > Quad::width) return avx2Colliders()->cores(collisions);
    for (uint32_t first = 0; first < count; first += Quad::width) collideCores<Quad>(collisions + first);
}

Proximity collideRounded(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    Collision collision{&a, &b, bInA, manifold, {}};
    collideCores<FloatScalar>(&collision);
    manifold = collision.manifold;
    return collision.proximity;
}

Proximity collideEdgeAndRounded(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    if (a.normal(0) != b2Vec2(0.0f, 0.0f)) {
        if (a.hasTwoSidedSeam()) return collideTwoSidedEdge(manifold, a, b, bInA);
        return a.oneSided ? collideOneSidedEdge(manifold, a, b, bInA) : collideRounded(manifold, a, b, bInA);
    }
    // An edge without length is a point. In a chain, its neighbours have that.
    const Proximity proximity = collideRounded(manifold, makeCapsule(a.vertex(0), a.vertex(1), a.radius), b, bInA);
    return a.oneSided || a.fromChain ? noPoints(manifold, proximity.separation) : proximity;
}

Proximity collideRoundedAndCircle(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    const NearestFeature nearest = nearestFeature(a, b2Mul(bInA, b.centroid));
    const float separation = nearest.distance - (a.radius + b.radius);
    manifold.type = nearest.isCorner ? b2Manifold::e_circles : b2Manifold::e_faceA;
    manifold.localPoint = a.vertex(nearest.index);
    manifold.localNormal = a.normal(nearest.index);
    manifold.points[0].localPoint = b.centroid;
    manifold.points[0].id.key = 0; // the one point lasts as the circle rolls from a face to a corner
    manifold.pointCount = int32(separation <= 0.0f);
    return {separation, fabsf(separation)};
}

} // namespace manybox
