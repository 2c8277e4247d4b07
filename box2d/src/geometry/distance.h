// The distance between two convex shapes.
#pragma once

#include "geometry/convex.h"

namespace manybox {

/// The distance between the surfaces of two shapes of any kinds. It does not tell how far their cores overlap.
float separationOf(const Convex& a, const b2Transform& frameA, const Convex& b, const b2Transform& frameB);

inline bool isOverlap(float separation) { return separation < 10.0f * b2_epsilon; }

/// Whether they meet, radii included.
inline bool overlaps(const Convex& a, const b2Transform& frameA, const Convex& b, const b2Transform& frameB) {
    return isOverlap(separationOf(a, frameA, b, frameB));
}

} // namespace manybox
