// Every row that is loaded from a record into lanes: four consecutive floats, which may span several members.
#pragma once

#include "model/contact.h"
#include "model/joint_kinds.h"

#include <cstddef>

namespace manybox {

/// Asserts that member `next` begins where member `first` ends. Both consist of floats.
#define MANYBOX_ADJACENT(Record, first, next)                                                                          \
    static_assert(offsetof(Record, first) + sizeof(Record::first) == offsetof(Record, next))

MANYBOX_ADJACENT(b2Vec2, x, y);
MANYBOX_ADJACENT(b2Rot, s, c);
MANYBOX_ADJACENT(b2Transform, p, q);
MANYBOX_ADJACENT(b2AABB, lowerBound, upperBound);
MANYBOX_ADJACENT(b2Manifold, localNormal, localPoint);
MANYBOX_ADJACENT(b2ManifoldPoint, localPoint, normalImpulse);
MANYBOX_ADJACENT(b2ManifoldPoint, normalImpulse, tangentImpulse);

MANYBOX_ADJACENT(Motion, transform, center);
MANYBOX_ADJACENT(Motion, center, angle);
MANYBOX_ADJACENT(Motion, inverseMass, inverseInertia);
MANYBOX_ADJACENT(Motion, inverseInertia, localCenter);
MANYBOX_ADJACENT(Pair, probeCentroid, seenCentroid);
MANYBOX_ADJACENT(Pair, seenRotation, probeExtent);
MANYBOX_ADJACENT(Pair, probeExtent, slack);
MANYBOX_ADJACENT(Contact, friction, restitution);
MANYBOX_ADJACENT(Contact, restitution, restitutionThreshold);
MANYBOX_ADJACENT(Contact, restitutionThreshold, tangentSpeed);
MANYBOX_ADJACENT(Contact, tangentSpeed, radiusA);
MANYBOX_ADJACENT(Contact, radiusA, radiusB);

MANYBOX_ADJACENT(Anchors, localA, localB);
MANYBOX_ADJACENT(Spring, stiffness, damping);
MANYBOX_ADJACENT(Drive, motorImpulse, lowerImpulse);
MANYBOX_ADJACENT(Drive, lowerImpulse, upperImpulse);
MANYBOX_ADJACENT(Drive, upperImpulse, lower);
MANYBOX_ADJACENT(Drive, lower, upper);
MANYBOX_ADJACENT(Drive, upper, motorSpeed);
MANYBOX_ADJACENT(Drive, motorSpeed, maxEffort);
MANYBOX_ADJACENT(Grip, linearImpulse, maxForce);
MANYBOX_ADJACENT(Grip, maxForce, maxTorque);
MANYBOX_ADJACENT(RevoluteState, anchors, impulse);
MANYBOX_ADJACENT(PrismaticState, localAxis, lateralImpulse);
MANYBOX_ADJACENT(PrismaticState, lateralImpulse, angularImpulse);
MANYBOX_ADJACENT(WheelState, localAxis, spring);
MANYBOX_ADJACENT(WheelState, lateralImpulse, springImpulse);
MANYBOX_ADJACENT(WheelState, springImpulse, worldAxis);
MANYBOX_ADJACENT(DistanceState, length, impulse);
MANYBOX_ADJACENT(DistanceState, impulse, lowerImpulse);
MANYBOX_ADJACENT(DistanceState, lowerImpulse, upperImpulse);
MANYBOX_ADJACENT(DistanceState, minLength, maxLength);
MANYBOX_ADJACENT(DistanceState, maxLength, spring);
MANYBOX_ADJACENT(WeldState, linearImpulse, angularImpulse);
MANYBOX_ADJACENT(WeldState, angularImpulse, referenceAngle);
MANYBOX_ADJACENT(WeldState, referenceAngle, spring);
MANYBOX_ADJACENT(MotorState, linearOffset, angularOffset);
MANYBOX_ADJACENT(MotorState, angularOffset, correctionFactor);
MANYBOX_ADJACENT(MouseState, target, localAnchorB);
MANYBOX_ADJACENT(MouseState, impulse, spring);
MANYBOX_ADJACENT(PulleyState, groundAnchorA, groundAnchorB);
MANYBOX_ADJACENT(PulleyState, lengthA, lengthB);
MANYBOX_ADJACENT(PulleyState, lengthB, ratio);
MANYBOX_ADJACENT(PulleyState, ratio, impulse);

#undef MANYBOX_ADJACENT

} // namespace manybox
