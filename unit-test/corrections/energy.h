// The energy of a world's dynamic bodies.
#pragma once

#include "support/sandbox.h"

namespace manybox::testing {

/// Kinetic, and potential from y = 0. Each body must have its centre of mass at its origin.
inline double energyOf(const b2World& world, float timeStep = tick) {
    double energy = 0;
    for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
        // The stored velocity is half a step behind the position.
        const b2Vec2 velocity = body->GetLinearVelocity() + 0.5f * timeStep * world.GetGravity();
        energy += body->GetMass() * (0.5f * velocity.LengthSquared() - b2Dot(world.GetGravity(), body->GetPosition())) +
                  0.5f * body->GetInertia() * body->GetAngularVelocity() * body->GetAngularVelocity();
    }
    return energy;
}

} // namespace manybox::testing
