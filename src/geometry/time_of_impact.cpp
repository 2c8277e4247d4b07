// Conservative advancement (Mirtich) with a second-order bound. Each round finds the closest points, fixes the line
// that separates them to one shape, and advances to the earliest time at which a vertex of the other could come within
// the target distance of that line. No advance can pass an impact, however fast the shapes spin, and near one the
// search converges like Newton's method. Most misses are proved by a guessed line, before any search.
#include "geometry/time_of_impact.h"

#include "base/call_guard.h"
#include "base/trigonometry.h"
#include "geometry/gjk.h"
#include "geometry/shape_checks.h"

#include <initializer_list>

namespace manybox {
namespace {

constexpr float tolerance = impactTolerance;

/// A core on its way through a sweep. Rates are per whole sweep.
template <class Core>
struct SweptCore {
    /// Positions are taken from `origin`, so that they keep their precision far out in the world.
    MANYBOX_INLINE SweptCore(const Core& shape, const b2Sweep& sweep, b2Vec2 origin)
        : core(shape), pivot(sweep.localCenter), start(sweep.c0 - origin), travel(sweep.c - sweep.c0), centre(start) {
        const bool isCentredPoint = countOf(core) == 1 && vertexOf(core, 0) == pivot;
        turn = isCentredPoint ? 0.0f : sweep.a - sweep.a0;
        startRotation.SetIdentity();
        if (!isCentredPoint && sweep.a0 != 0.0f) startRotation = rotationOf(sweep.a0);
        rotation = startRotation;
    }

    MANYBOX_INLINE void moveTo(float time) {
        centre = start + time * travel;
        if (turn != 0.0f) rotation = b2Mul(startRotation, rotationOf(time * turn));
    }

    MANYBOX_INLINE b2Transform frame() const { return {centre - b2Mul(rotation, pivot), rotation}; }

    const Core& core;
    b2Vec2 pivot;
    b2Vec2 start, travel;
    b2Rot startRotation;
    float turn;
    b2Vec2 centre;
    b2Rot rotation;
};

/// Bounds the gap between each vertex of one shape and a line that supports the other, the holder, and turns with it.
///
/// With n the line's normal, D the offset between the centres, r a vertex's arm, w the holder's turn and W the other's:
///     gap    = n.D + n.r - constant
///     gap'   = n.D' + w (n x D) + (W - w) (r x n)
///    |gap''| <= w^2 |D| + 2 |w| |D'| + (W - w)^2 |r|
/// So after a time t the gap is at least gap + rate t - bend t^2 / 2.
struct GapBound {
    /// `normal` is in the world, out of the holder. A gap ends `target` short of the line. Times go up to 1.
    template <class Core>
    MANYBOX_INLINE GapBound(const SweptCore<Core>& holder, const SweptCore<Core>& other, b2Vec2 normal, float line,
                            float target)
        : normalInOther(b2MulT(other.rotation, normal)), relativeTurn(other.turn - holder.turn) {
        const b2Vec2 offset = other.centre - holder.centre;
        const b2Vec2 travel = other.travel - holder.travel;
        centreGap = b2Dot(normal, offset) - line - target;
        centreRate = b2Dot(normal, travel) + holder.turn * b2Cross(normal, offset);
        if (holder.turn == 0.0f) return;
        const float speed = travel.Length();
        centreBend = holder.turn * holder.turn * (offset.Length() + speed) + 2.0f * fabsf(holder.turn) * speed;
    }

    /// For one arm, or for four.
    template <class Number>
    MANYBOX_INLINE Number gap(Number x, Number y) const {
        return centreGap + (x * normalInOther.x + y * normalInOther.y);
    }
    template <class Number>
    MANYBOX_INLINE Number rate(Number x, Number y) const {
        return centreRate + relativeTurn * (x * normalInOther.y - y * normalInOther.x);
    }
    template <class Number>
    MANYBOX_INLINE Number bend(Number length) const {
        return centreBend + relativeTurn * relativeTurn * length;
    }

    b2Vec2 normalInOther;
    float relativeTurn;
    float centreGap, centreRate;
    float centreBend = 0.0f;
};

/// How long, up to `limit`, `other` surely stays `target` away from `holder` along the world direction `normal`.
template <class Core>
float safeTime(const SweptCore<Core>& holder, const SweptCore<Core>& other, b2Vec2 normal, float target, float limit) {
    const b2Vec2 inHolder = b2MulT(holder.rotation, normal);
    const float line = b2Dot(inHolder, vertexOf(holder.core, supportOf(holder.core, inHolder)) - holder.pivot);
    const GapBound bound(holder, other, normal, line, target);
    for (uint32_t i = 0; i < countOf(other.core); ++i) {
        const b2Vec2 arm = vertexOf(other.core, i) - other.pivot;
        const float gap = b2Max(bound.gap(arm.x, arm.y), tolerance); // it is more, but for rounding
        const float rate = bound.rate(arm.x, arm.y);
        const float bend = bound.bend(arm.Length());
        if (gap + limit * (rate - 0.5f * bend * limit) >= 0.0f) continue;

        // The positive root, in whichever form does not cancel.
        const float root = sqrtf(rate * rate + 2.0f * bend * gap);
        limit = b2Min(rate <= 0.0f ? 2.0f * gap / (root - rate) : (root + rate) / bend, limit);
    }
    return limit;
}

/// The face that a local point is furthest outside.
MANYBOX_INLINE uint32_t faceTowards(const Convex& convex, b2Vec2 point) {
    if (convex.type == b2Shape::e_edge) return uint32_t(b2Dot(convex.normal(0), point - convex.vertex(0)) < 0.0f);
    const auto height = [&](const Convex::Corners& group) {
        return dot(normalsOf(group), inEveryLane(point) - verticesOf(group));
    };
    return bestCorner(convex, convex.groupCount(), height).index;
}

/// Whether `other` stays clear, for the whole sweep, of the face of `holder` that looks towards it. The bound is
/// concave in time, so only its two ends need a test.
bool staysOutsideFace(const SweptCore<Convex>& holder, const SweptCore<Convex>& other, float target) {
    if (!holder.core.hasFaces()) return false;
    const uint32_t face =
        faceTowards(holder.core, b2MulT(holder.rotation, other.centre - holder.centre) + holder.pivot);
    const b2Vec2 normal = holder.core.normal(face);
    const float line = b2Dot(normal, holder.core.vertex(face) - holder.pivot);
    const GapBound bound(holder, other, b2Mul(holder.rotation, normal), line, target);
    for (uint32_t i = 0; i < other.core.groupCount(); ++i) {
        const QuadVector arms = verticesOf(other.core.corners[i]) - inEveryLane(other.pivot);
        const Quad first = bound.gap(arms.x, arms.y);
        const Quad last = first + bound.rate(arms.x, arms.y) - 0.5f * bound.bend(sqrt(dot(arms, arms)));
        if (bits((first >= tolerance) & (last >= 0.0f)) != 15) return false;
    }
    return true;
}

/// A line along a face must turn with that face, or the face's far end would hold the search back. Between two
/// vertices, the steadier shape gives the tighter bound.
bool lineBelongsToB(const Simplex& simplex, float turnA, float turnB) {
    const bool faceOfA = simplex.count == 2 && simplex.corners[0].indexA != simplex.corners[1].indexA;
    const bool faceOfB = simplex.count == 2 && simplex.corners[0].indexB != simplex.corners[1].indexB;
    return faceOfA != faceOfB ? faceOfB : fabsf(turnB) < fabsf(turnA);
}

/// A shape that spins close to another is followed a small angle at a time.
int roundLimitFor(float turns) { return 64 + int(64.0f * b2Min(turns, 1000.0f)); }

float targetFor(float radii) { return b2Max(b2_linearSlop, radii - 3.0f * b2_linearSlop); }

template <class Core>
b2TOIOutput search(SweptCore<Core>& a, SweptCore<Core>& b, float target, float endTime) {
    const int roundLimit = roundLimitFor(fabsf(a.turn) + fabsf(b.turn));

    Simplex simplex;
    float time = 0.0f;
    for (int round = 0; round < roundLimit; ++round) {
        const ClosestPoints cores = closestPoints(a.core, b.core, b2MulT(a.frame(), b.frame()), simplex);
        if (round == 0 && cores.distance == 0.0f) return {b2TOIOutput::e_overlapped, 0.0f};
        if (cores.distance < target + tolerance) break;

        const b2Vec2 normal = b2Mul(a.rotation, cores.normal);
        const float remaining = endTime - time;
        const float advance = lineBelongsToB(simplex, a.turn, b.turn) ? safeTime(b, a, -normal, target, remaining)
                                                                      : safeTime(a, b, normal, target, remaining);
        if (advance >= remaining) return {b2TOIOutput::e_separated, endTime};
        time += advance;
        a.moveTo(time);
        b.moveTo(time);
    }
    return {b2TOIOutput::e_touching, time};
}

bool checkSweep(ApiCall call, const b2Sweep& sweep) {
    return checkFinite(call, "a sweep's localCenter", sweep.localCenter) &&
           checkFinite(call, "a sweep's c - c0", sweep.c - sweep.c0) &&
           checkFinite(call, "a sweep's a - a0", sweep.a - sweep.a0);
}

MANYBOX_INLINE b2TOIOutput timeOfDistance(const Convex& a, const b2Sweep& sweepA, const Convex& b,
                                          const b2Sweep& sweepB, float target) {
    SweptCore<Convex> sweptA(a, sweepA, sweepA.c0);
    SweptCore<Convex> sweptB(b, sweepB, sweepA.c0);
    const bool misses =
        a.extent >= b.extent ? staysOutsideFace(sweptA, sweptB, target) : staysOutsideFace(sweptB, sweptA, target);
    return misses ? b2TOIOutput{b2TOIOutput::e_separated, 1.0f} : search(sweptA, sweptB, target, 1.0f);
}

float innerRadiusOf(const Convex& convex) {
    if (!convex.hasFaces() || convex.type == b2Shape::e_edge) return convex.radius;
    const auto height = [&](const Convex::Corners& group) {
        return dot(normalsOf(group), inEveryLane(convex.centroid) - verticesOf(group));
    };
    return convex.radius - bestCorner(convex, convex.groupCount(), height).score;
}

/// About its centroid.
Convex shrunk(Convex convex, float scale) {
    for (Convex::Corners& group : convex.corners) {
        for (float& x : group.x) x = convex.centroid.x + scale * (x - convex.centroid.x);
        for (float& y : group.y) y = convex.centroid.y + scale * (y - convex.centroid.y);
    }
    convex.extent *= scale;
    return convex;
}

/// When the cores are no more than half as far apart as they start, or `maxTarget`. It is e_overlapped if they start
/// too close to tell.
b2TOIOutput timeOfClosingIn(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB,
                            float maxTarget) {
    SweptCore<Convex> sweptA(a, sweepA, sweepA.c0), sweptB(b, sweepB, sweepA.c0);
    Simplex simplex;
    const float distance = closestPoints(a, b, b2MulT(sweptA.frame(), sweptB.frame()), simplex).distance;
    if (distance < 3.0f * tolerance) return {b2TOIOutput::e_overlapped, 0.0f};
    return search(sweptA, sweptB, b2Min(0.5f * distance, maxTarget), 1.0f);
}

} // namespace

b2TOIOutput timeOfImpact(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB) {
    return timeOfDistance(a, sweepA, b, sweepB, targetFor(a.radius + b.radius));
}

b2TOIOutput timeOfOverlap(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB) {
    // A search ends up to one tolerance early, and the second keeps rounding from reporting shapes that only graze.
    return timeOfDistance(a, sweepA, b, sweepB, b2Max(a.radius + b.radius - 2.0f * tolerance, 0.0f));
}

b2TOIOutput timeOfSinking(const Convex& wall, const b2Sweep& wallSweep, const Convex& shape, const b2Sweep& sweep) {
    const float target = targetFor(wall.radius + shape.radius);
    for (const float scale : {1.0f, 0.9375f, 0.75f, 0.5f}) {
        const b2TOIOutput hit = timeOfClosingIn(wall, wallSweep, shrunk(shape, scale), sweep, target);
        if (hit.state != b2TOIOutput::e_overlapped) return hit;
    }
    return timeOfPassage(wall, wallSweep, shape, sweep);
}

b2TOIOutput timeOfPassage(const Convex& wall, const b2Sweep& wallSweep, const Convex& shape, const b2Sweep& sweep) {
    const Convex centroid = makeConvex(b2Shape::e_circle, &shape.centroid, 1, shape.centroid, 0.0f);
    return timeOfClosingIn(wall, wallSweep, centroid, sweep, 0.5f * targetFor(wall.radius + innerRadiusOf(shape)));
}

} // namespace manybox

void b2TimeOfImpact(b2TOIOutput* output, const b2TOIInput* input) {
    using namespace manybox;
    const CallGuard call("b2TimeOfImpact");
    if (!checkNotNull(call, "output", output) || !checkNotNull(call, "input", input)) return;
    const b2DistanceProxy& a = input->proxyA;
    const b2DistanceProxy& b = input->proxyB;
    *output = {b2TOIOutput::e_unknown, input->tMax};
    if (!checkProxy(call, "proxyA", a) || !checkProxy(call, "proxyB", b) || !checkSweep(call, input->sweepA) ||
        !checkSweep(call, input->sweepB) || !checkFinite(call, "tMax", input->tMax))
        return;
    SweptCore<b2DistanceProxy> sweptA(a, input->sweepA, input->sweepA.c0);
    SweptCore<b2DistanceProxy> sweptB(b, input->sweepB, input->sweepA.c0);
    *output = search(sweptA, sweptB, targetFor(a.m_radius + b.m_radius), input->tMax);
}
