// Manifolds in eight lanes. What they share with the rest of the library is included before the AVX2 region.
#include "base/lanes_avx2.h"
#include "geometry/clipping.h"

#ifdef MANYBOX_AVX2
MANYBOX_BEGIN_AVX2
#include "geometry/core_manifolds.h"
#include "geometry/polygon_lanes.h"

namespace manybox {
namespace {

MANYBOX_NOINLINE void collideCoresInAvx2(Collision* collisions) {
    collideCores<FloatAvx2>(collisions);
    leaveLanes<FloatAvx2::width>();
}

template <uint32_t size>
MANYBOX_NOINLINE void collidePolygonsInAvx2(Collision* const* pairs) {
    collidePolygonLanes<FloatAvx2, size>(pairs);
    leaveLanes<FloatAvx2::width>();
}

} // namespace
} // namespace manybox
MANYBOX_END_AVX2
#endif

namespace manybox {

const WideColliders* avx2Colliders() {
#ifdef MANYBOX_AVX2
    static constexpr WideColliders wide{collideCoresInAvx2, collidePolygonsInAvx2<4>, collidePolygonsInAvx2<8>};
    return &wide;
#else
    return nullptr;
#endif
}

} // namespace manybox
