// How far the probe of a contact has moved since its manifold was computed, over any lane type. See Pair.
#pragma once

#include "base/lane_math.h"
#include "step/wide_kernels.h"

namespace manybox {

/// Finds the probe's pose for a pair in each lane. Returns an upper bound on how far any point of the probe has moved
/// since the manifold was computed, and gives the pair's slack.
template <class F>
MANYBOX_INLINE F measureDrift(const Pair* const* pairs, const Body* const* probes, const Body* const* frames,
                              ProbePose* poses, F& slack) {
    Vector<F> probeOrigin, frameOrigin, centroid, seenCentroid, seenTurn;
    Rotation<F> probeTurn, frameTurn;
    F extent;
    F::gather([&](int lane) { return &probes[lane]->transform; }, probeOrigin.x, probeOrigin.y, probeTurn.sine,
              probeTurn.cosine);
    F::gather([&](int lane) { return &frames[lane]->transform; }, frameOrigin.x, frameOrigin.y, frameTurn.sine,
              frameTurn.cosine);
    F::gather([&](int lane) { return &pairs[lane]->probeCentroid; }, centroid.x, centroid.y, seenCentroid.x,
              seenCentroid.y);
    F::gather([&](int lane) { return &pairs[lane]->seenRotation; }, seenTurn.y, seenTurn.x, extent, slack);

    const Rotation<F> intoFrame{-frameTurn.sine, frameTurn.cosine};
    centroid = rotate(intoFrame, (probeOrigin - frameOrigin) + rotate(probeTurn, centroid));
    const Vector<F> turn = rotate(intoFrame, Vector<F>{probeTurn.cosine, probeTurn.sine});
    F::scatter([&](int lane) { return poses + lane; }, centroid.x, centroid.y, turn.y, turn.x);
    return length(centroid - seenCentroid) + extent * length(turn - seenTurn);
}

/// Returns a bit for each pair that has drifted beyond its slack. The arrays are filled up to whole batches.
template <class F>
uint64_t findDrifted(const PairRecords& records, uint32_t count, ProbePose* poses) {
    uint64_t drifted = 0;
    for (size_t first = 0; first < count; first += F::width) {
        F slack;
        const F drift =
            measureDrift(records.pairs + first, records.probes + first, records.frames + first, poses + first, slack);
        drifted |= uint64_t(bits(~(drift <= slack))) << first;
    }
    leaveLanes<F::width>();
    return drifted;
}

} // namespace manybox
