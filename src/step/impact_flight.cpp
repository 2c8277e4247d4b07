#include "step/impact_flight.h"

#include "step/impact_search.h"
#include "step/integration.h"

namespace manybox {
namespace {

/// How a point at `place` moves from now to the end of the step, if it is fixed to a body that is now at `pose`.
Displacement carriedBy(const Body& carrier, const Motion& pose, b2Vec2 place) {
    if (!carrier.awake) return {};
    const b2Vec2 arm = place - pose.center;
    const b2Vec2 shift =
        carrier.center - pose.center + (b2Mul(carrier.transform.q, b2MulT(pose.transform.q, arm)) - arm);
    return {shift.x, shift.y, carrier.angle - pose.angle, Displacement::settled};
}

/// What a bullet of a volley must add to its path, since its target has not yet taken up its new velocity.
b2Vec2 lagOf(const Body& target, const Motion& solved, b2Vec2 place, float timeLeft) {
    const b2Vec2 arm = place - solved.center;
    const b2Vec2 course = target.center - solved.center + b2Cross(target.angle - solved.angle, arm);
    return course - timeLeft * (solved.linearVelocity + b2Cross(solved.angularVelocity, arm));
}

uint32_t impactCountOf(const World& world, const ImpactScene& scene) {
    return world.pairs[scene.links[0].contact->index].impactCount;
}

/// See findImpactTime. All the bodies then stay with the wall until the next step: one that flew on could set the
/// others going again, without end.
bool halts(const World& world, const ImpactScene& scene) { return impactCountOf(world, scene) > maxFreeImpacts; }

Displacement flightOf(const World& world, const ImpactScene& scene, Span<const uint32_t> bodies, uint32_t position,
                      Velocity& velocity, float start) {
    const Motion& body = scene.bodies[position];
    if (halts(world, scene)) {
        const uint32_t wall = scene.bodies[0].isDynamic() ? 1 : 0;
        return carriedBy(world.bodies[bodies[wall]], scene.bodies[wall], body.center);
    }

    // Under a raised translation cap, a bullet can use up its impacts by rattling between two dynamic bodies. It then
    // waits too, or it would leave through one.
    const float timeStep = world.state.lastTimeStep;
    const bool waits = impactCountOf(world, scene) == maxFreeImpacts &&
                       world.state.maxTranslation > b2_maxTranslation &&
                       timeStep * body.linearVelocity.Length() > b2_maxTranslation;
    const float timeLeft = waits ? 0.0f : (1.0f - start) * timeStep;
    Displacement flight = advance(world, world.bodies[bodies[position]], velocity, timeLeft, Displacement::settled);
    if (scene.target != nullIndex) {
        const b2Vec2 lag = lagOf(world.bodies[bodies[scene.target]], scene.bodies[scene.target], body.center, timeLeft);
        flight.x += lag.x;
        flight.y += lag.y;
    }
    return flight;
}

} // namespace

void sendOn(World& world, const ImpactScene& scene, Span<const uint32_t> bodies, MoveBuffer::Writer& escaped) {
    for (uint32_t i = 0; i < bodies.count; ++i) {
        const Motion& motion = scene.bodies[i];
        if (!motion.isDynamic() || !world.bodies[bodies[i]].awake) continue;
        Body& body = world.bodies.edit(bodies[i]);
        if (i == scene.target) {
            body.linearVelocity = motion.linearVelocity;
            body.angularVelocity = motion.angularVelocity;
            continue;
        }
        // A joined body may have had a later impact, from before which it cannot be wound back.
        const float start = b2Max(scene.time, body.sweepStart);
        body.transform = motion.transform;
        body.center = motion.center;
        body.angle = motion.angle;
        Velocity velocity{motion.linearVelocity.x, motion.linearVelocity.y, motion.angularVelocity, 0.0f};
        Displacement flight = flightOf(world, scene, bodies, i, velocity, start);
        dropLockedAxes(body, flight);
        beginMove(body, velocity, flight, start);
        const b2Rot rotation = rotationOf(body.angle);
        world.followsSensors() ? finishMove<true>(world, body, rotation, escaped)
                               : finishMove<false>(world, body, rotation, escaped);
    }
}

void abandonImpact(World& world, const ImpactScene& scene, Span<const uint32_t> bodies) {
    if (!halts(world, scene)) return;
    for (const uint32_t body : bodies)
        if (world.bodies[body].isDynamic()) world.bodies.edit(body).resetSweep();
}

} // namespace manybox
