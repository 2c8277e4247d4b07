// When two moving convex shapes first touch.
#pragma once

#include "geometry/convex.h"

#include <box2d/b2_time_of_impact.h>

namespace manybox {

/// A search ends when the shapes are within this of the distance that it aims for.
constexpr float impactTolerance = 0.25f * b2_linearSlop;

/// Neither timeOfSinking nor timeOfPassage finds an impact unless the shapes close in by more than this.
constexpr float leastSinking = 0.4f * impactTolerance;

/// b2TimeOfImpact over the whole of both sweeps, whose alpha0 it ignores. The state is e_overlapped, e_touching or
/// e_separated: a search that runs out of rounds reports a touch at the last time known to be safe.
b2TOIOutput timeOfImpact(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB);

/// The same for sensors: it stops as soon as the surfaces overlap, where an impact waits for three slops.
b2TOIOutput timeOfOverlap(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB);

/// For a shape that is in a wall from the start, and so has no time of impact: when it sinks in further, by a fraction
/// of its size. One that only slides is e_separated.
b2TOIOutput timeOfSinking(const Convex& wall, const b2Sweep& wallSweep, const Convex& shape, const b2Sweep& sweep);

/// The last resort: when its centroid is about half of its inner radius from the wall or, if it is nearer than that
/// already, comes nearer still.
b2TOIOutput timeOfPassage(const Convex& wall, const b2Sweep& wallSweep, const Convex& shape, const b2Sweep& sweep);

} // namespace manybox
