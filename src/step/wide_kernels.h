// The loops of the step, outside the solver, that take eight contacts or proxies at a time where there is AVX2.
//
// Each is written once over a lane type, and gives the same bits in four lanes. Sixteen would mostly be half empty.
#pragma once

#include "geometry/manifold.h"
#include "model/proxy_sweep.h"

namespace manybox {

constexpr uint32_t wideLaneCount = 8;

/// The probe as the other body sees it. See Pair.
struct ProbePose {
    b2Vec2 centroid;
    b2Rot rotation;
};

struct PairRecords {
    const Pair* pairs[maxCollisions];
    const Body *probes[maxCollisions], *frames[maxCollisions];
};

/// Proxies that have moved on from where their swept bounds end, and whose paths do not matter.
struct SweepList {
    static constexpr uint32_t capacity = 64;

    uint32_t count;
    uint32_t mostCorners; ///< Of any of the convexes.
    Proxy* proxies[capacity];
    SweptBounds* bounds[capacity];
    const Convex* convexes[capacity];
    const Body* bodies[capacity];
    float turns[capacity]; ///< Of the bodies, in this move.

    // The results. Each mask has a bit for each proxy.
    uint64_t escaped; ///< It needs its `fitting` box for a fat one.
    uint64_t skipped; ///< Nothing has been written for it.
    QuadBox fitting[capacity];
};

struct SweepOptions {
    bool alwaysBulges; ///< The world follows sensors.
    bool tightens;     ///< Fat boxes that have become much too large are replaced.
};

struct WideKernels {
    /// See drift.h.
    uint64_t (*findDrifted)(const PairRecords& records, uint32_t count, ProbePose* poses);

    /// See sweep_lanes.h.
    void (*sweepProxies)(SweepList& list, SweepOptions options);

    /// See base/trigonometry.h.
    void (*rotationsOf)(const float* angles, b2Rot* rotations, size_t count);

    bool withAvx2; ///< For manifolds and trees, which have their own.
};

/// Those that go with the solver's lanes.
const WideKernels& chosenWideKernels();

/// Null in a build for another processor.
const WideKernels* avx2WideKernels();

} // namespace manybox
