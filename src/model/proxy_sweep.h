// The bounds of a proxy that has moved. It is inline, since the step does this for every awake proxy.
#pragma once

#include "model/world.h"

namespace manybox {

/// A wider margin means fewer searches for pairs, and more neighbours to compare.
constexpr float marginShareOfSize = 0.25f, leastMargin = 2.0f * b2_linearSlop;

/// How many steps of straight motion a new fat box has room for.
constexpr float predictedSteps = b2_aabbMultiplier;

/// A fat box is replaced when its half perimeter exceeds a new one's by this many margins.
constexpr float maxSpareMargins = 8.0f;

/// In radians. A smaller turn takes a corner less than 0.3% of its arm outside the boxes at its ends.
constexpr float minBulgingTurn = 0.15f;

constexpr float maxTreeCoordinate = 8.0f * maxCoordinate;

/// It is the same in every lane.
MANYBOX_INLINE Quad marginOf(const Convex& convex) {
    return max(Quad(leastMargin),
               min(Quad(marginShareOfSize * (convex.extent + convex.radius)), Quad(b2_aabbExtension)));
}

/// A box that was stretched for a fast body is given up once the body has slowed, or it would gather neighbours. Not
/// every step looks for that.
MANYBOX_INLINE bool tightensFatBoxes(const World& world) {
    constexpr uint32_t stepsBetweenTightenings = 4;
    return world.state.stepCount % stepsBetweenTightenings == 0;
}

/// For each side. Joints that contradict each other can throw a body to infinity or NaN. Such a box would spoil its
/// ancestors, and with them the queries for other bodies.
MANYBOX_INLINE Quad::Mask fitsTree(QuadBox box) { return abs(box.sides) <= maxTreeCoordinate; }

MANYBOX_INLINE bool pathMatters(const Body& body) { return body.bullet || !body.isDynamic(); }

inline bool pathMatters(const World& world, const Proxy& proxy, const Body& body) {
    return pathMatters(body) || (world.corrects(b2_continuousSensors) && recordOf(proxy.fixture).sensor);
}

/// How far a turning shape can stray from the boxes at the two ends of its sweep: the height of its furthest arc.
MANYBOX_INLINE float bulgeOf(const Convex& convex, const Body& body) {
    const float turn = b2Min(fabsf(body.angle - body.sweepAngle), b2_pi);
    return 0.125f * turn * turn * (b2Distance(convex.centroid, body.localCenter) + convex.extent);
}

/// Like sweepProxy, but leaves it to the caller to make `fitting` the fat box if it returns true. `forSensors` is
/// World::followsSensors. step/sweep_lanes.h has the usual case in lanes.
template <bool forSensors>
MANYBOX_INLINE bool sweepBounds(World& world, uint32_t index, Proxy& proxy, const Body& body, const b2Transform& from,
                                bool fromLastEnd, QuadBox& fitting) {
    const Convex& convex = world.convexes[proxy.convex];
    SweptBounds& bounds = world.sweptBounds.edit(index);
    const QuadBox start = fromLastEnd && bounds.knowsEnd() ? bounds.end : QuadBox::around(convex, from);
    const QuadBox end = fitting = QuadBox::around(convex, body.transform);
    if (bits(fitsTree(start) & fitsTree(end)) != 15) return false;
    QuadBox swept = start.merged(end);
    swept.storeIn(proxy.aabb);
    if (forSensors || fabsf(body.angle - body.sweepAngle) > minBulgingTurn)
        swept = swept.widened(bulgeOf(convex, body));
    if (forSensors && body.sweepStart > 0.0f) swept = swept.merged(bounds.swept); // what came before an impact
    bounds = SweptBounds::of(swept, end, forSensors ? pathMatters(world, proxy, body) : pathMatters(body));

    const QuadBox fat = QuadBox::of(proxy.fat);
    if (fromLastEnd && !tightensFatBoxes(world) && fat.contains(swept)) return false;
    const Quad margin = marginOf(convex);
    fitting = swept.widened(margin - min(predictedSteps * end.offsetFrom(start), Quad(0.0f)));
    return bits((fat.sides <= swept.sides) &
                (fat.halfPerimeters() < fitting.halfPerimeters() + maxSpareMargins * margin)) != 15;
}

} // namespace manybox
