// What a step does to one body: semi-implicit Euler, exactly as in Box2D 2.4, since jump heights depend on it.
#pragma once

#include "model/proxy_sweep.h"
#include "solver/kernel.h"
#include "step/move_buffer.h"

namespace manybox {

/// Applies gravity, forces and damping to the body's velocity, and returns it for the given slot of the solver.
MANYBOX_INLINE Velocity applyForces(Body& body, uint32_t slot, b2Vec2 gravity, float timeStep) {
    b2Vec2 velocity = body.linearVelocity;
    float spin = body.angularVelocity;
    if (body.isDynamic()) {
        velocity += timeStep * body.inverseMass * (body.gravityScale * body.mass * gravity + body.force);
        spin += timeStep * body.inverseInertia * body.torque;
        // 1 / (1 + c h) follows exp(-c h) for small steps, and unlike 1 - c h it cannot change sign.
        if (bitCast<uint64_t>(b2Vec2(body.linearDamping, body.angularDamping)) != 0) {
            velocity *= 1.0f / (1.0f + timeStep * body.linearDamping);
            spin *= 1.0f / (1.0f + timeStep * body.angularDamping);
        }
    }
    body.linearVelocity = velocity;
    body.angularVelocity = spin;
    body.solverSlot = slot;
    return {velocity.x, velocity.y, spin, 0.0f};
}

/// Begins a new sweep at the body's present pose, which it had at the fraction `start` of the step, and leaves the
/// transform to the caller. Adding zero removes a negative zero, the only trace of the batches that it was solved in.
MANYBOX_INLINE void beginMove(Body& body, const Velocity& velocity, const Displacement& displacement, float start) {
    body.resetSweep();
    body.sweepStart = start;
    body.linearVelocity = b2Vec2(velocity.x + 0.0f, velocity.y + 0.0f);
    body.angularVelocity = velocity.angular + 0.0f;
    body.center += b2Vec2(displacement.x + 0.0f, displacement.y + 0.0f);
    body.angle += displacement.angle + 0.0f;
}

/// After an impact: sets the transform, renews the bounds, and lists the proxies that have left their fat boxes. See
/// sweepBounds.
template <bool forSensors>
MANYBOX_INLINE void finishMove(World& world, Body& body, b2Rot rotation, MoveBuffer::Writer& escaped) {
    const b2Transform start = body.transform;
    body.transform = {body.center - b2Mul(rotation, body.localCenter), rotation};
    for (uint32_t index = body.firstProxy; index != nullIndex;) {
        Proxy& proxy = world.proxies.edit(index);
        QuadBox fitting;
        const bool escapes = sweepBounds<forSensors>(world, index, proxy, body, start, false, fitting);
        escaped.pushIf(escapes, index, fitting);
        index = proxy.next;
    }
}

} // namespace manybox
