#include "step/corrections/continuous_sensors.h"

#include "geometry/gjk.h"
#include "geometry/time_of_impact.h"
#include "model/edges.h"
#include "step/impact_staging.h"

#include <algorithm>

namespace manybox {
namespace {

constexpr uint32_t sensorGrain = 64;

// A sensor has no impacts, and a pair without slack no separation. So those fields say whether a visit is open, and how
// far they have been reported in this step. That is state: after a callback has left the step abruptly, no event may be
// lost or come again.

bool hasReported(const World& world, const Pair& pair) {
    return pair.impactStep == world.state.stepCount && pair.slack < 0.0f;
}

float reportedUntil(const World& world, const Pair& pair) { return hasReported(world, pair) ? pair.separation : 0.0f; }
bool hasOpenVisit(const World& world, const Pair& pair) { return hasReported(world, pair) && pair.impactCount != 0; }

void noteReported(World& world, uint32_t index, float until, bool open) {
    Pair& pair = world.pairs.edit(index);
    setTouching(world, index, pair, open);
    pair.slack = -1.0f;
    pair.impactStep = world.state.stepCount;
    pair.impactCount = open ? 1 : 0;
    pair.separation = until;
}

/// A visit that the narrow phase has begun is also its to end.
bool isFollowed(const World& world, const Pair& pair) {
    return pair.has(Pair::sensor) && !pair.has(Pair::endReported) &&
           pair.has(Pair::touching) == hasOpenVisit(world, pair);
}

/// Rules out most visits, by bounds or by the distance that the narrow phase measured.
bool staysApart(const World& world, const Pair& pair) {
    if (!world.sweptBounds[pair.proxyA].meets(world.sweptBounds[pair.proxyB])) return true;
    const Body &probe = world.bodies[pair.probeBody], &frame = world.bodies[pair.frameBody];
    const bool hadImpact = probe.sweepStart > 0.0f || frame.sweepStart > 0.0f;
    return pair.slack >= 0.0f && !hadImpact && leastSeparation(pair, probe, frame) > 0.0f;
}

/// One shape on one leg of its body's path.
struct Traveller {
    const Body& body;
    const Convex& convex;
    Leg leg;

    b2Sweep sweep(float from, float to) const {
        const SweepPoint start = leg.at(from), end = leg.at(to);
        return {body.localCenter, start.center, end.center, start.angle, end.angle, 0.0f};
    }

    /// At the end of the step it is the very pose that the narrow phase will see.
    b2Transform poseAt(float time) const {
        if (time == 1.0f || !body.awake) return body.transform;
        Motion motion = body;
        const SweepPoint point = leg.at(time);
        motion.moveTo(point.center, point.angle);
        return motion.transform;
    }
};

/// Looks for the first overlap on the way from one time to another, which may be earlier.
bool findOverlap(const Traveller& a, const Traveller& b, float from, float to, float& time) {
    const b2TOIOutput hit = timeOfOverlap(a.convex, a.sweep(from, to), b.convex, b.sweep(from, to));
    if (hit.state == b2TOIOutput::e_separated) return false;
    time = b2Clamp(from + hit.t * (to - from), b2Min(from, to), b2Max(from, to));
    return true;
}

} // namespace

void Paths::clear() {
    for (const Erased& erased : erased_) latest_[erased.body] = nullIndex;
    erased_.clear();
}

void Paths::keep(const World& world, const Body& body, float time) {
    if (time <= body.sweepStart) return;
    latest_.growTo(world.bodies.size(), nullIndex);
    const Leg leg{body.sweepStart, time, {body.sweepCenter, body.sweepAngle}, sweepOf(body).at(time)};
    erased_.push({leg, body.index(), latest_[body.index()]});
    latest_[body.index()] = erased_.size() - 1;
}

Leg Paths::legAt(const Body& body, float time) const {
    Leg leg = sweepOf(body);
    if (time >= leg.start || body.index() >= latest_.size()) return leg;
    for (uint32_t at = latest_[body.index()]; at != nullIndex && time < leg.start; at = erased_[at].earlier) {
        if (erased_[at].leg.end <= time) break; // The stretch between the two is not known.
        leg = erased_[at].leg;
    }
    return leg;
}

/// Calls `add(visit)` for those that are over by `until`. Shapes that leave and meet again on one stretch count as
/// having stayed.
template <class Add>
void SensorSweep::findVisits(const World& world, uint32_t contact, float until, Add add) const {
    const Pair& pair = world.pairs[contact];
    if (!isFollowed(world, pair) || staysApart(world, pair)) return;
    const auto traveller = [&](uint32_t index, float time) {
        const Proxy& proxy = world.proxies[index];
        const Body& body = world.bodies[proxy.body];
        return Traveller{body, world.convexes[proxy.convex], paths_.legAt(body, time)};
    };

    float from = reportedUntil(world, pair), entry = from;
    bool inside = pair.has(Pair::touching);
    while (from < until) {
        const Traveller a = traveller(pair.proxyA, from), b = traveller(pair.proxyB, from);
        if (!a.body.awake && !b.body.awake) return;
        const float known = b2Max(a.leg.start, b.leg.start), to = b2Min(until, b2Min(a.leg.end, b.leg.end));
        if (from < known) {
            from = known;
            continue;
        }
        inside = inside || findOverlap(a, b, from, to, entry);
        if (inside && !overlaps(a.convex, a.poseAt(to), b.convex, b.poseAt(to))) {
            float exit = b2Max(from, entry);
            findOverlap(a, b, to, exit, exit);
            add(Visit{entry, exit, to, contact});
            inside = false;
        }
        from = to;
    }
}

void SensorSweep::followToImpact(StepContext& step, ImpactStaging& staging, uint32_t contact, float time) {
    const World& world = step.world;
    visits_.clear();
    const uint32_t first = world.pairs[contact].probeBody, second = world.pairs[contact].frameBody;
    for (const uint32_t body : {first, second}) {
        if (!world.bodies[body].isDynamic()) continue;
        forEachContactOf(world.bodies[body], [&](uint32_t index) {
            const Pair& pair = world.pairs[index];
            const uint32_t other = pair.probeBody == body ? pair.frameBody : pair.probeBody;
            // The path of a body with an earlier impact in this round is not known yet.
            if (!pair.has(Pair::sensor) || staging.claims.isClaimed(other)) return;
            if (other == first && world.bodies[first].isDynamic()) return; // seen from there
            findVisits(world, index, time, [&](const Visit& visit) { visits_.push(visit); });
        });
    }
    deliver(step, staging);
}

void SensorSweep::keepSweeps(const World& world, ImpactStaging& staging) {
    for (uint32_t staged = 0; staged < staging.count(); ++staged) {
        const ImpactScene scene = staging.sceneOf(staged);
        const Span<const uint32_t> bodies = staging.bodiesOf(staged);
        for (uint32_t i = 0; i < bodies.count; ++i)
            if (scene.bodies[i].isDynamic() && i != scene.target)
                paths_.keep(world, world.bodies[bodies[i]], scene.time);
    }
}

void SensorSweep::followToEnd(StepContext& step, ImpactStaging& staging) {
    const World& world = step.world;
    world.awakeContacts.collectCommon(world.sensorContacts, contacts_);
    uint32_t room = contacts_.size();
    do {
        found_.reset(room);
        step.team.forEach(contacts_.size(), sensorGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
            SharedList<Visit>::Writer writer(found_);
            for (uint32_t i = begin; i < end; ++i)
                findVisits(world, contacts_[i], 1.0f, [&](const Visit& visit) { writer.push(visit); });
        });
        room = found_.count();
    } while (found_.isTruncated());
    visits_.clear();
    for (const Visit& visit : found_.items()) visits_.push(visit);
    deliver(step, staging);
}

void SensorSweep::deliver(StepContext& step, ImpactStaging& staging) {
    World& world = step.world;
    crossings_.clear();
    for (uint32_t i = 0; i < visits_.size(); ++i) {
        crossings_.push({visits_[i].entry, i, true});
        crossings_.push({visits_[i].exit, i, false});
    }
    std::sort(crossings_.begin(), crossings_.end(), [&](const Crossing& a, const Crossing& b) {
        const Visit &visitA = visits_[a.visit], &visitB = visits_[b.visit];
        if (a.time != b.time) return a.time < b.time;
        if (visitA.contact != visitB.contact) return visitA.contact < visitB.contact;
        if (visitA.followed != visitB.followed) return visitA.followed < visitB.followed;
        return a.enters && !b.enters;
    });

    for (const Crossing& crossing : crossings_) {
        const Visit& visit = visits_[crossing.visit];
        const Pair& pair = world.pairs[visit.contact];
        if (!isFollowed(world, pair) || pair.has(Pair::touching) == crossing.enters) continue; // a callback's doing
        noteReported(world, visit.contact, crossing.enters ? visit.entry : visit.followed, crossing.enters);
        step.nextStage();
        if (!isWanted(world, EventKind::begin)) continue;
        for (const uint32_t index : {pair.probeBody, pair.frameBody}) {
            if (!world.bodies[index].awake) continue;
            const SweepPoint point = paths_.legAt(world.bodies[index], crossing.time).at(crossing.time);
            staging.rewinder.rewind(world, index, crossing.time);
            world.bodies.edit(index).moveTo(point.center, point.angle);
        }
        step.deliverEvents([&] { deliverTouchChange(world, visit.contact); });
        staging.rewinder.unwind(world);
    }
}

} // namespace manybox
