// Where the bodies of a solved impact go in the rest of the step.
#pragma once

#include "solver/impact_solver.h"
#include "step/escapes.h"

namespace manybox {

/// Gives the scene's dynamic bodies, whose indices are `bodies`, their new velocities, sweeps and bounds.
void sendOn(World& world, const ImpactScene& scene, Span<const uint32_t> bodies, Escapes::Writer& escaped);

/// For an impact whose solution has overflowed. It will be found again, and this sees to it that that comes to an end.
void abandonImpact(World& world, const ImpactScene& scene, Span<const uint32_t> bodies);

} // namespace manybox
