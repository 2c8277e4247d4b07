// Manifolds of capsules and rounded polygons.
//
// The signed distance between two cores is their greatest clearance along any axis. That axis is the normal of a face,
// or else the line through the two corners that are nearest each other. So a separating-axis test with this one more
// axis is exact at any depth, and needs no iteration. A face gives up to two points by clipping, and corners give one.
#include "geometry/manifold_pairs.h"
#include "geometry/rounded.h"
#include "geometry/separating_axes.h"

namespace manybox {
namespace {

/// A face gives way to corners only if they are clearly further apart: by more than rounding, and by more than a lean
/// of 0.02 radians explains. So equal shapes that are stacked end over end keep both their points.
constexpr float cornerBias = 0.01f * b2_linearSlop;
constexpr float cornerBiasShare = 2e-4f;

/// A kept manifold's normal turns with its face, so a face may drift by only this share of the size of its core.
constexpr float keptShareOfCore = 0.02f;

/// The cosine of the sharpest bend at which one-sided edges still count as one smooth surface.
constexpr float gentleBend = 0.7f;

/// For each of four points, the squared distance to the nearest of four others.
MANYBOX_INLINE Quad squaresToNearest(QuadVector points, QuadVector others) {
    const auto squaresTo = [&](QuadVector other) MANYBOX_INLINE_LAMBDA { return dot(other - points, other - points); };
    return min(min(squaresTo(spread<0>(others)), squaresTo(spread<1>(others))),
               min(squaresTo(spread<2>(others)), squaresTo(spread<3>(others))));
}

/// One point, of a corner of each shape. Like that of two circles, its normal does not turn with either.
MANYBOX_INLINE Proximity touchAtCorners(b2Manifold& manifold, const Convex& a, uint32_t cornerA, const Convex& b,
                                        uint32_t cornerB, float separation) {
    manifold.type = b2Manifold::e_circles;
    manifold.localPoint = a.vertex(cornerA);
    manifold.localNormal.SetZero();
    manifold.points[0].localPoint = b.vertex(cornerB);
    manifold.points[0].id.key = featureKey(cornerA, b2ContactFeature::e_vertex, cornerB, b2ContactFeature::e_vertex);
    manifold.pointCount = int32(separation <= 0.0f);
    return {separation, fabsf(separation)};
}

/// The search for the axis between two cores, and the manifold that follows from it.
template <class Core>
class CoreAxis {
public:
    MANYBOX_INLINE CoreAxis(Core a, Core b, const b2Transform& bInA)
        : a_(a), b_(b), bInA_(bInA), aInB_(inverseOf(bInA)), radii_(a.convex.radius + b.convex.radius),
          faceOfA_(clearestFace(a, b, bInA)), faceOfB_(clearestFace(b, a, aInB_)),
          distance_(b2Max(faceOfA_.score, faceOfB_.score)) {
        if (distance_ <= radii_) tryCorners();
    }

    /// Exact if the shapes touch, and otherwise a lower bound.
    MANYBOX_INLINE float separation() const { return distance_ - radii_; }
    MANYBOX_INLINE uint32_t faceOfA() const { return faceOfA_.index; }
    MANYBOX_INLINE bool isAtCorners() const { return atCorners_; }
    MANYBOX_INLINE bool isFaceOfB() const { return !atCorners_ && faceOfB_.score > faceOfA_.score + polygonBias; }

    /// From A towards B, in A's frame.
    MANYBOX_INLINE b2Vec2 normal() const {
        if (atCorners_) return cornerNormal_;
        return isFaceOfB() ? -b2Mul(bInA_.q, b_.normal(faceOfB_.index)) : a_.normal(faceOfA_.index);
    }

    MANYBOX_INLINE Proximity touch(b2Manifold& manifold) const {
        if (atCorners_) return touchAtCorners(manifold, a_.convex, cornerA_, b_.convex, cornerB_, separation());
        // A face that has won by a bias has the nearest point beside it, at a distance that Pythagoras gives.
        const bool flipped = isFaceOfB();
        const Best faces[] = {faceOfA_, faceOfB_}, face = faces[uint32_t(flipped)];
        const float beside = sqrtf(fabsf(distance_ * distance_ - face.score * face.score));
        return clipToFace(manifold, flipped, face.index, beside + b2_linearSlop);
    }

    /// Against a face of A or, if `flipped`, of B, lengthened at both ends by `overhang`.
    MANYBOX_INLINE Proximity clipToFace(b2Manifold& manifold, bool flipped, uint32_t index, float overhang) const {
        const auto owner = uint32_t(flipped);
        const Core shapes[] = {a_, b_};
        const b2Transform* const inOther[] = {&aInB_, &bInA_};
        const Core reference = shapes[owner];

        const ReferenceFace face = referenceFace(reference, index, *inOther[owner], overhang);
        const IncidentSegment segment = faceAgainst(shapes[1 - owner], face.normal, index);
        manifold.localNormal = reference.normal(index);
        manifold.localPoint = reference.vertex(index);
        manifold.type = b2Manifold::Type(b2Manifold::e_faceA + owner);
        const float slack = clip(manifold, face, segment, radii_, flipped);
        return {separation(), b2Min(slack, keptShareOfCore * reference.convex.extent)};
    }

private:
    MANYBOX_INLINE QuadVector placed(const Convex::Corners& groupOfB) const {
        return transformed(bInA_, verticesOf(groupOfB));
    }

    MANYBOX_INLINE void findNearestCorners() {
        const auto nearnessToB = [&](const Convex::Corners& group) MANYBOX_INLINE_LAMBDA {
            Quad least = squaresToNearest(verticesOf(group), placed(b_.convex.corners[0]));
            for (uint32_t i = 1; i < b_.groupCount(); ++i)
                least = min(least, squaresToNearest(verticesOf(group), placed(b_.convex.corners[i])));
            return -least;
        };
        cornerA_ = bestCorner(a_.convex, a_.groupCount(), nearnessToB).index;
        const auto nearnessToCorner = [&](const Convex::Corners& group) MANYBOX_INLINE_LAMBDA {
            const QuadVector arms = placed(group) - inEveryLane(a_.vertex(cornerA_));
            return -dot(arms, arms);
        };
        cornerB_ = bestCorner(b_.convex, b_.groupCount(), nearnessToCorner).index;
    }

    MANYBOX_INLINE void tryCorners() {
        findNearestCorners();
        const QuadVector origin = inEveryLane(a_.vertex(cornerA_));
        cornerNormal_ = b2Mul(bInA_, b_.vertex(cornerB_)) - a_.vertex(cornerA_);
        if (cornerNormal_.Normalize() == 0.0f) return;
        Quad endOfA = 0.0f, startOfB = b2_maxFloat;
        for (uint32_t i = 0; i < a_.groupCount(); ++i)
            endOfA = max(endOfA, dot(inEveryLane(cornerNormal_), verticesOf(a_.convex.corners[i]) - origin));
        for (uint32_t i = 0; i < b_.groupCount(); ++i)
            startOfB = min(startOfB, dot(inEveryLane(cornerNormal_), placed(b_.convex.corners[i]) - origin));
        const float clearance = firstLane(leastLane(startOfB) - greatestLane(endOfA));
        atCorners_ = clearance > (1.0f + cornerBiasShare) * b2Max(distance_, 0.0f) + cornerBias;
        distance_ = b2Max(distance_, clearance);
    }

    Core a_, b_;
    const b2Transform& bInA_;
    b2Transform aInB_;
    float radii_;
    Best faceOfA_, faceOfB_;
    float distance_; ///< Between the cores, negative if they overlap.
    bool atCorners_ = false;
    uint32_t cornerA_ = 0, cornerB_ = 0;
    b2Vec2 cornerNormal_{0.0f, 0.0f};
};

template <class Core>
MANYBOX_NOINLINE Proximity collideCores(b2Manifold& manifold, Core a, Core b, const b2Transform& bInA) {
    const CoreAxis<Core> axis(a, b, bInA);
    return axis.separation() > 0.0f ? noPoints(manifold, axis.separation()) : axis.touch(manifold);
}

/// Round a convex vertex, a one-sided edge answers for the normals up to its neighbour's. A rounded shape reaches the
/// vertex while it is still over the neighbour, and would bump on any normal beyond. If the surface goes on gently, the
/// edge still holds up whatever is over it.
SeamVerdict judgeRoundedAtSeam(const Convex& edge, b2Vec2 normal, bool atCorners) {
    const EdgeSeam seam = seamTowards(edge, normal);
    if (seam.isConcave) return SeamVerdict::useEdgeNormal;
    if (seam.overshoot <= 0.0f) return SeamVerdict::admit;
    if (b2Dot(edge.normal(0), seam.neighbour) > gentleBend) return SeamVerdict::useEdgeNormal;
    return atCorners || seam.overshoot > seamLeeway ? SeamVerdict::leaveToNeighbour : SeamVerdict::admit;
}

Proximity collideOneSidedEdge(b2Manifold& manifold, const Convex& edge, const Convex& b, const b2Transform& bInA) {
    const b2Vec2 front = edge.normal(0);
    Convex core = edge;
    core.setNormal(Convex::faceBefore, -front); // spare lanes repeat the last face
    core.setNormal(Convex::faceAfter, -front);
    const CoreAxis<AnySize> axis({core}, {b}, bInA);
    const float centroidBehind = b2Dot(front, edge.vertex(0) - b2Mul(bInA, b.centroid));
    if (axis.separation() > 0.0f || centroidBehind > 0.0f || front == b2Vec2(0.0f, 0.0f))
        return noPoints(manifold, axis.separation(), b2Max(centroidBehind, 0.0f));

    SeamVerdict verdict = axis.faceOfA() == 0 ? SeamVerdict::admit : SeamVerdict::useEdgeNormal;
    if (axis.isAtCorners() || axis.isFaceOfB()) verdict = judgeRoundedAtSeam(edge, axis.normal(), axis.isAtCorners());
    if (verdict == SeamVerdict::leaveToNeighbour) return noPoints(manifold, axis.separation());
    return verdict == SeamVerdict::admit ? axis.touch(manifold) : axis.clipToFace(manifold, false, 0, 0.0f);
}

} // namespace

Proximity collideRounded(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    return a.count <= 4 && b.count <= 4 ? collideCores<Sized<true>>(manifold, {a}, {b}, bInA)
                                        : collideCores<AnySize>(manifold, {a}, {b}, bInA);
}

Proximity collideEdgeAndRounded(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    if (a.oneSided) return collideOneSidedEdge(manifold, a, b, bInA);
    return collideRounded(manifold, makeCapsule(a.vertex(0), a.vertex(1), a.radius), b, bInA);
}

Proximity collideRoundedAndCircle(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    const NearestFeature nearest = nearestFeature(a, b2Mul(bInA, b.centroid));
    const float separation = nearest.distance - (a.radius + b.radius);
    const Proximity proximity = touchAtCorners(manifold, a, nearest.index, b, 0, separation);
    manifold.points[0].id.key = 0; // the one point lasts as the circle rolls from a face to a corner
    if (nearest.isCorner) return proximity;
    manifold.type = b2Manifold::e_faceA;
    manifold.localNormal = a.normal(nearest.index);
    return proximity;
}

} // namespace manybox
