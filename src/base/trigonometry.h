// Sine, cosine and arctangent that give the same bits everywhere. They are worked out in double precision from the
// four basic operations, and rounded once.
#pragma once

#include "base/compiler.h"

#include <box2d/b2_math.h>

namespace manybox {

constexpr double radiansPerTurn = 6.28318530717958647692;

/// The sine and cosine of any finite angle, in radians. Both are NaN for an angle that is not finite.
b2Rot rotationOf(float angle);

/// The same bits for many angles, in a loop that vectorises.
void rotationsOf(const float* angles, b2Rot* rotations, size_t count);

/// The same, where b2IsSimdSupported allows it.
void rotationsInAvx2(const float* angles, b2Rot* rotations, size_t count);

/// The same direction as a finite angle, from -pi to pi.
double principalAngle(float angle);

/// The angle of (x, y), from -pi to pi, with atan2's conventions for zeros.
float arctangent(float y, float x);

inline b2Transform identityTransform() {
    b2Transform identity;
    identity.SetIdentity();
    return identity;
}

} // namespace manybox
