// When two moving convex shapes first touch.
#pragma once

#include "geometry/convex.h"

#include <box2d/b2_time_of_impact.h>

namespace manybox {

/// b2TimeOfImpact over the whole of both sweeps, whose alpha0 it ignores. The state is e_overlapped, e_touching or
/// e_separated: a search that runs out of rounds reports a touch at the last time known to be safe.
b2TOIOutput timeOfImpact(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB);

/// The same for sensors: it stops as soon as the surfaces overlap, where an impact waits for three slops.
b2TOIOutput timeOfOverlap(const Convex& a, const b2Sweep& sweepA, const Convex& b, const b2Sweep& sweepB);

/// The last resort, for a shape that is too deep in a wall to have a time of impact: when its centroid, on its way
/// through, comes within half of its inner radius of the wall or, if it is within that already, any nearer.
b2TOIOutput timeOfPassage(const Convex& wall, const b2Sweep& wallSweep, const Convex& shape, const b2Sweep& sweep);

} // namespace manybox
