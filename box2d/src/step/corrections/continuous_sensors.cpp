#include "step/corrections/continuous_sensors.h"

#include "geometry/distance.h"
#include "geometry/time_of_impact.h"
#include "model/edges.h"
#include "step/impact_search.h"
#include "step/impact_staging.h"

#include <algorithm>

namespace manybox {
namespace {

constexpr uint32_t sensorGrain = 64;

// A sensor has no impacts and no separation, so those fields of its pair say how far it has been followed in this step.
// That is state: a step that a callback has left abruptly must not report a crossing again.

float followedUntil(const World& world, const Pair& pair) {
    return pair.impactStep == world.state.stepCount ? pair.separation : 0.0f;
}

void noteFollowed(const World& world, Pair& pair, float until) {
    pair.impactStep = world.state.stepCount;
    pair.impactCount = 0;
    pair.separation = until;
}

bool isLiveSensor(const Pair& pair) { return pair.has(Pair::sensor) && !pair.has(Pair::farewellSaid); }

b2Sweep sweepBetween(const Body& body, float from, float to) {
    const SweepPoint start = sweepPointOf(body, from), end = sweepPointOf(body, to);
    b2Sweep sweep{};
    sweep.localCenter = body.localCenter;
    sweep.c0 = start.center;
    sweep.a0 = start.angle;
    sweep.c = end.center;
    sweep.a = end.angle;
    return sweep;
}

/// At the end of the step it is the very pose that the narrow phase will see.
b2Transform poseAt(const Body& body, float time) {
    if (time == 1.0f || !body.awake) return body.transform;
    Motion motion = body;
    const SweepPoint point = sweepPointOf(body, time);
    motion.moveTo(point.center, point.angle);
    return motion.transform;
}

} // namespace

/// Calls `add(crossing)` at most twice. Shapes that leave and meet again on one stretch count as having stayed.
template <class Add>
void SensorSweep::findCrossings(const World& world, uint32_t contact, float until, Add add) {
    const Pair& pair = world.pairs[contact];
    const Body &a = world.bodies[pair.bodyA()], &b = world.bodies[pair.bodyB()];
    float from = b2Max(b2Max(a.sweepStart, b.sweepStart), followedUntil(world, pair));
    if (from >= until || (!a.awake && !b.awake)) return;
    const Convex& convexA = world.convexes[world.proxies[pair.proxyA].convex];
    const Convex& convexB = world.convexes[world.proxies[pair.proxyB].convex];
    const auto firstOverlap = [&](float start, float end, float& time) {
        const b2TOIOutput hit =
            timeOfOverlap(convexA, sweepBetween(a, start, end), convexB, sweepBetween(b, start, end));
        if (hit.state != b2TOIOutput::e_separated) time = b2Clamp(start + hit.t * (end - start), from, until);
        return hit.state != b2TOIOutput::e_separated;
    };

    if (!pair.has(Pair::touching)) {
        if (!world.reaches[pair.proxyA].meets(world.reaches[pair.proxyB]) || !firstOverlap(from, until, from)) return;
        add(Crossing{from, contact, true});
    }
    if (overlaps(convexA, poseAt(a, until), convexB, poseAt(b, until))) return;
    firstOverlap(until, from, from);
    add(Crossing{from, contact, false});
}

void SensorSweep::followToImpact(StepContext& step, ImpactStaging& staging, uint32_t contact, float time) {
    const World& world = step.world;
    crossings_.clear();
    const uint32_t first = world.pairs[contact].probeBody, second = world.pairs[contact].frameBody;
    for (const uint32_t body : {first, second}) {
        if (!world.bodies[body].isDynamic()) continue;
        forEachContactOf(world.bodies[body], [&](uint32_t index) {
            const Pair& pair = world.pairs[index];
            const uint32_t other = pair.probeBody == body ? pair.frameBody : pair.probeBody;
            // The sweep of a body with an earlier impact in this round is out of date.
            if (!isLiveSensor(pair) || staging.claims.moves(other)) return;
            if (other == first && world.bodies[first].isDynamic()) return; // seen from there
            findCrossings(world, index, time, [&](const Crossing& crossing) { crossings_.push(crossing); });
        });
    }
    deliver(step, staging, time);
}

void SensorSweep::followToEnd(StepContext& step, ImpactStaging& staging) {
    const World& world = step.world;
    contacts_.clear();
    world.awakeContacts.forEach([&](uint32_t contact) {
        if (isLiveSensor(world.pairs[contact])) contacts_.push(contact);
    });
    found_.reset(2 * contacts_.size());
    step.team.forEach(contacts_.size(), sensorGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        SharedList<Crossing>::Writer writer(found_);
        for (uint32_t i = begin; i < end; ++i)
            findCrossings(world, contacts_[i], 1.0f, [&](const Crossing& crossing) { writer.push(crossing); });
    });
    crossings_.clear();
    for (const Crossing& crossing : found_.items()) crossings_.push(crossing);
    deliver(step, staging, 1.0f);
}

void SensorSweep::deliver(StepContext& step, ImpactStaging& staging, float until) {
    World& world = step.world;
    std::sort(crossings_.begin(), crossings_.end(), [](const Crossing& a, const Crossing& b) {
        if (a.time != b.time) return a.time < b.time;
        return a.contact != b.contact ? a.contact < b.contact : a.enters && !b.enters;
    });
    for (const Crossing& crossing : crossings_) {
        Pair& pair = world.pairs.edit(crossing.contact);
        if (!isLiveSensor(pair) || pair.has(Pair::touching) == crossing.enters) continue; // a callback's doing
        pair.set(Pair::touching, crossing.enters);
        pair.slack = -1.0f;
        noteFollowed(world, pair, crossing.enters ? crossing.time : until);
        world.unsettledContacts.add(crossing.contact);
        markMoment(world.hooks.observer);
        if (!hasAudience(world)) continue;
        staging.rewinder.rewind(world, pair.probeBody, crossing.time);
        staging.rewinder.rewind(world, pair.frameBody, crossing.time);
        step.runClassic([&] { announceTouchChange(world, crossing.contact); });
        staging.rewinder.unwind(world);
    }
}

} // namespace manybox
