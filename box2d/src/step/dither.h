// Slow motion that rounding would swallow.
//
// A platform at 5 mm/s moves 0.08 mm in a step. From 2 km out that is less than half the spacing of floats, so rounding
// to the nearest would hold it still, and closer in would falsify its speed. Dithering rounds up in just the right
// share of steps instead. It needs no state, and a platform and its riders round up in the same steps.
#pragma once

#include "solver/kernel.h"

namespace manybox {

/// Nearer the origin, rounding changes a speed by less than 3% of the sleep tolerance, at 60 Hz.
constexpr float ditherDistance = 128.0f * b2_lengthUnitsPerMeter;

/// A kinematic body may be as slow as it likes.
MANYBOX_INLINE bool needsDither(const Body& body) {
    return b2Max(fabsf(body.center.x), fabsf(body.center.y)) >= ditherDistance || !body.isDynamic();
}

/// Adds up to half the spacing of floats to each part of the displacement that is only a few such spacings long.
void dither(const Body& body, uint32_t stepCount, Displacement& displacement);

} // namespace manybox
