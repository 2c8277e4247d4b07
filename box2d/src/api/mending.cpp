#include "api/mending.h"

#include "model/mass.h"

namespace manybox {

float mendDensity(const b2Shape& shape, float density) {
    if (density <= 0.0f) return 0.0f;
    if (isFinite(density) && hasFiniteMass(shape, density)) return density;
    return hasFiniteMass(shape, immenseMass) ? immenseMass : 0.0f;
}

} // namespace manybox
