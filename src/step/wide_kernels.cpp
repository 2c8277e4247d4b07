// The wide kernels in four lanes, and the choice.
#include "step/wide_kernels.h"

#include "step/drift.h"
#include "step/sweep_lanes.h"

#include <box2d/b2_simd.h>

namespace manybox {

const WideKernels& chosenWideKernels() {
    static constexpr WideKernels inQuads{findDrifted<Quad>, sweepProxies<Quad>, rotationsOf, false};
    const b2Simd simd = b2GetSimd();
    return simd == b2Simd::avx2 || simd == b2Simd::avx512 ? *avx2WideKernels() : inQuads;
}

} // namespace manybox
