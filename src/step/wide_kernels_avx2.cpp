// The wide kernels in eight lanes. What they share with the rest of the library is included before the AVX2 region.
#include "base/lanes_avx2.h"
#include "step/wide_kernels.h"

#ifdef MANYBOX_AVX2
MANYBOX_BEGIN_AVX2
#include "step/drift.h"
#include "step/sweep_lanes.h"
MANYBOX_END_AVX2
#endif

namespace manybox {

const WideKernels* avx2WideKernels() {
#ifdef MANYBOX_AVX2
    static constexpr WideKernels inAvx2{findDrifted<FloatAvx2>, sweepProxies<FloatAvx2>, rotationsInAvx2, true};
    return &inAvx2;
#else
    return nullptr;
#endif
}

} // namespace manybox
