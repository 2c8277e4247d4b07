#include "step/impact_search.h"

#include "geometry/manifold.h"
#include "geometry/time_of_impact.h"
#include "step/contact_update.h"
#include "step/outline_contacts.h"

namespace manybox {
namespace {

/// A kinematic body that crushes another against a wall would strike it for ever. In the end it passes through.
constexpr uint32_t maxCrushingImpacts = 64;

/// An upper bound on how far any point of the probe has been, during the sweeps, from where it is now, as the other
/// body sees it.
float travelOf(const Pair& pair, const Body& probe, const Body& frame) {
    const float probeRadius = (pair.probeCentroid - probe.localCenter).Length() + pair.probeExtent;
    const float probeTravel =
        (probe.center - probe.sweepCenter).Length() + b2Abs(probe.angle - probe.sweepAngle) * probeRadius;
    if (!frame.awake) return probeTravel;
    const float frameRadius = (probe.center - frame.center).Length() + probeRadius;
    return probeTravel + (frame.center - frame.sweepCenter).Length() +
           b2Abs(frame.angle - frame.sweepAngle) * frameRadius;
}

/// An impact needs an overlap of nearly three slops. What the narrow phase measured usually rules that out.
bool staysClear(const Pair& pair, const Body& probe, const Body& frame) {
    if (pair.slack < 0.0f) return false;
    const float impactSeparation = (pair.has(Pair::thinSkinned) ? 1.25f : -2.75f) * b2_linearSlop;
    return leastSeparation(pair, probe, frame) > impactSeparation;
}

b2Sweep sweepFrom(const Body& body, float time) {
    const SweepPoint start = sweepOf(body).at(time);
    return {body.localCenter, start.center, body.center, start.angle, body.angle, time};
}

b2Transform poseAt(const b2Sweep& sweep, float share) {
    const b2Rot rotation = rotationOf(sweep.a0 + share * (sweep.a - sweep.a0));
    return {sweep.c0 + share * (sweep.c - sweep.c0) - b2Mul(rotation, sweep.localCenter), rotation};
}

/// An edge with ghosts leaves a touch near its end to its neighbour. But a time of impact has a tolerance, within which
/// each of the two can leave it to the other.
bool isPassedOn(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB, b2TOIOutput hit) {
    if (!(a.oneSided || a.hasTwoSidedSeam()) || hit.state != b2TOIOutput::e_touching) return false;
    b2Manifold manifold{};
    collide(manifold, a, b, b2MulT(poseAt(sweepA, hit.t), poseAt(sweepB, hit.t)));
    return manifold.pointCount == 0;
}

} // namespace

float leastSeparation(const Pair& pair, const Body& probe, const Body& frame) {
    ProbePose pose;
    return pair.separation - measureDrift(pair, probe, frame, pose) - travelOf(pair, probe, frame);
}

float findImpactTime(const World& world, uint32_t index) {
    const Pair& pair = world.pairs[index];
    const Body &probe = world.bodies[pair.probeBody], &frame = world.bodies[pair.frameBody];
    if ((pair.flags & (Pair::enabled | Pair::passing)) != Pair::enabled || (!probe.awake && !frame.awake))
        return noImpact;
    if (!world.sweptBounds[pair.proxyA].meets(world.sweptBounds[pair.proxyB]) || staysClear(pair, probe, frame))
        return noImpact;
    const uint32_t count = pair.impactStep == world.state.stepCount ? pair.impactCount : 0;
    const bool hasWall = !probe.isDynamic() || !frame.isDynamic();
    if (count >= (hasWall ? maxCrushingImpacts : maxFreeImpacts) && !probe.isStatic() && !frame.isStatic())
        return noImpact;

    const Proxy &proxyA = world.proxies[pair.proxyA], &proxyB = world.proxies[pair.proxyB];
    const Convex &a = world.convexes[proxyA.convex], &b = world.convexes[proxyB.convex];
    const float start = b2Max(probe.sweepStart, frame.sweepStart);
    const b2Sweep sweepA = sweepFrom(world.bodies[proxyA.body], start);
    const b2Sweep sweepB = sweepFrom(world.bodies[proxyB.body], start);
    b2TOIOutput hit = timeOfImpact(a, sweepA, b, sweepB);
    if (hasWall) {
        // A lock may keep any impact from pushing it out.
        const bool tooDeep = hit.t == 0.0f && (hit.state == b2TOIOutput::e_overlapped || count >= maxFreeImpacts ||
                                               probe.hasLock() || frame.hasLock());
        const auto searchAgain = [&](auto search) {
            return proxyA.bodyType == b2_dynamicBody ? search(b, sweepB, a, sweepA) : search(a, sweepA, b, sweepB);
        };
        if (tooDeep && travelOf(pair, probe, frame) < leastSinking) return noImpact; // as under a heavy pile
        if (tooDeep) hit = searchAgain(timeOfSinking);
        if (isPassedOn(a, sweepA, b, sweepB, hit)) hit = searchAgain(timeOfPassage);
    }
    if (hit.state != b2TOIOutput::e_touching) return noImpact;
    if (pair.has(Pair::outlined) && isOnItsWayOut(world, pair, poseAt(sweepA, hit.t), poseAt(sweepB, hit.t)))
        return noImpact;
    const float time = start + (1.0f - start) * hit.t;
    return time < 1.0f - 10.0f * b2_epsilon ? time : noImpact;
}

} // namespace manybox
