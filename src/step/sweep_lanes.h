// sweepBounds, of model/proxy_sweep.h, for a proxy in each lane and with the same bits.
#pragma once

#include "base/lane_math.h"
#include "step/wide_kernels.h"

namespace manybox {

/// A QuadBox in each lane.
template <class F>
struct BoxLanes {
    F sides[4];

    template <class Row>
    static MANYBOX_INLINE BoxLanes load(Row row) {
        BoxLanes box;
        F::gather(row, box.sides[0], box.sides[1], box.sides[2], box.sides[3]);
        return box;
    }

    template <class Row>
    MANYBOX_INLINE void store(Row row) const {
        F::scatter(row, sides[0], sides[1], sides[2], sides[3]);
    }

    /// From or to the form of a b2AABB.
    MANYBOX_INLINE BoxLanes withUpperNegated() const { return {{sides[0], sides[1], -sides[2], -sides[3]}}; }

    MANYBOX_INLINE F halfPerimeter() const { return -((sides[0] + sides[2]) + (sides[1] + sides[3])); }
};

/// QuadBox::around, but for the radius.
template <class F>
MANYBOX_INLINE BoxLanes<F> boxesAround(const Convex* const* convexes, const Body* const* bodies, uint32_t groupCount) {
    Vector<F> origin, low{b2_maxFloat, b2_maxFloat}, high = -low;
    Rotation<F> rotation;
    F::gather([&](int lane) { return &bodies[lane]->transform; }, origin.x, origin.y, rotation.sine, rotation.cosine);
    const auto cover = [&](auto cornersOf) MANYBOX_INLINE_LAMBDA {
        Vector<F> corners[4];
        F::gather([&](int lane) { return cornersOf(lane).x; }, corners[0].x, corners[1].x, corners[2].x, corners[3].x);
        F::gather([&](int lane) { return cornersOf(lane).y; }, corners[0].y, corners[1].y, corners[2].y, corners[3].y);
        for (const Vector<F>& corner : corners) {
            const Vector<F> point = rotate(rotation, corner) + origin;
            low = {min(low.x, point.x), min(low.y, point.y)}; // a NaN stays
            high = {max(high.x, point.x), max(high.y, point.y)};
        }
    };
    cover([&](int lane) -> const Convex::Corners& { return convexes[lane]->corners[0]; });
    for (uint32_t group = 1; group < groupCount; ++group)
        cover([&](int lane) -> const Convex::Corners& {
            return convexes[lane]->corners[4 * group < convexes[lane]->count ? group : 0];
        });
    return {{low.x, low.y, -high.x, -high.y}};
}

/// Sweeps one batch. It writes nothing, and returns false, if a box does not fit a tree.
template <class F>
MANYBOX_INLINE bool sweepBatch(SweepList& list, size_t first, SweepOptions options) {
    const Convex* const* convexes = list.convexes + first;
    const Body* const* bodies = list.bodies + first;
    Proxy* const* proxies = list.proxies + first;
    SweptBounds* const* bounds = list.bounds + first;

    F radius, extent;
    Vector<F> centroid;
    F::gather([&](int lane) { return &convexes[lane]->radius; }, radius, centroid.x, centroid.y, extent);
    const auto start = BoxLanes<F>::load([&](int lane) { return &bounds[lane]->end; });
    BoxLanes<F> end = boxesAround<F>(convexes, bodies, (list.mostCorners + 3) / 4), swept;
    auto fits = radius <= b2_maxFloat;
    for (int i = 0; i < 4; ++i) {
        end.sides[i] = end.sides[i] - radius;
        swept.sides[i] = min(start.sides[i], end.sides[i]);
        fits = fits & (abs(start.sides[i]) <= maxTreeCoordinate) & (abs(end.sides[i]) <= maxTreeCoordinate);
    }
    constexpr uint32_t allLanes = (1U << F::width) - 1;
    if (bits(fits) != allLanes) return false;
    swept.withUpperNegated().store([&](int lane) { return &proxies[lane]->aabb; });

    const F turn = min(abs(F::load(list.turns + first)), F(b2_pi));
    const auto bulges = turn > (options.alwaysBulges ? -1.0f : minBulgingTurn);
    if (bits(bulges) != 0) {
        F unused[2];
        Vector<F> localCenter;
        F::gather([&](int lane) { return &bodies[lane]->inverseMass; }, unused[0], unused[1], localCenter.x,
                  localCenter.y);
        const F bulge = 0.125f * turn * turn * (length(centroid - localCenter) + extent);
        for (F& side : swept.sides) side = select(bulges, side - bulge, side);
    }
    swept.store([&](int lane) { return &bounds[lane]->swept; });
    end.store([&](int lane) { return &bounds[lane]->end; });

    const auto fat = BoxLanes<F>::load([&](int lane) { return &proxies[lane]->fat; }).withUpperNegated();
    auto stays = fits;
    for (int i = 0; i < 4; ++i) stays = stays & (fat.sides[i] <= swept.sides[i]);
    if (!options.tightens && bits(stays) == allLanes) return true;

    const F margin = max(F(leastMargin), min(marginShareOfSize * (extent + radius), F(b2_aabbExtension)));
    BoxLanes<F> fitting;
    for (int i = 0; i < 4; ++i) {
        const F offset = 0.5f * ((end.sides[i] - start.sides[i]) - (end.sides[i ^ 2] - start.sides[i ^ 2]));
        fitting.sides[i] = swept.sides[i] - (margin - min(predictedSteps * offset, F(0.0f)));
    }
    if (options.tightens) stays = stays & (fat.halfPerimeter() < fitting.halfPerimeter() + maxSpareMargins * margin);
    fitting.store([&](int lane) { return list.fitting + first + lane; });
    list.escaped |= uint64_t(bits(~stays)) << first;
    return true;
}

/// The list is filled up to whole batches.
template <class F>
void sweepProxies(SweepList& list, SweepOptions options) {
    list.escaped = list.skipped = 0;
    for (size_t first = 0; first < list.count; first += F::width)
        if (!sweepBatch<F>(list, first, options)) list.skipped |= uint64_t((1U << F::width) - 1) << first;
    leaveLanes<F::width>();
}

} // namespace manybox
