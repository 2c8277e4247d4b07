// The impacts that need no turn on the calling thread.
//
// A body is lone if it is awake and no bullet, and its shortlist shows that all it must not pass through is static. Its
// impacts then neither wait for another body's nor change them. So a worker can set them up as well as solve them, with
// the result that staging would have had. Most impacts of a pile are of this kind. Where the order of time matters, as
// it does to a listener, workers still find their manifolds, and leave the rest to staging: see early_collisions.h.
#pragma once

#include "step/impact_setup.h"

namespace manybox {

class LoneImpacts {
public:
    /// Takes on those of a round's impacts that workers may set up, and lists the others. All are in order of time.
    void beginRound(StepContext& step, const Array<SurveyedImpact>& impacts, Array<uint32_t>& others);

    uint32_t count() const { return keys_.size(); }

    /// Null, or what workers have found for one of the others.
    EarlyCollisions* collisionsOf(uint32_t position) {
        return position < earlySlots_.size() && earlySlots_[position] != nullIndex ? &early_[earlySlots_[position]]
                                                                                   : nullptr;
    }

    /// Calls `solve(scene, bodies)` for each body whose earliest impact is in this stretch, with the first of its
    /// impacts that holds. Threads may call it for distinct stretches.
    template <class Solve>
    void setUp(StepContext& step, Claims& claims, uint32_t begin, uint32_t end, Solve solve);

    void endRound(World& world) { unsettled_.addTo(world.unsettledContacts); }

private:
    uint32_t bodyAt(uint32_t item) const { return uint32_t(keys_[item] >> 32); }
    const SurveyedImpact& impactAt(uint32_t item) const { return impacts_[uint32_t(keys_[item])]; }
    bool isEarliest(uint32_t item) const { return item == 0 || bodyAt(item - 1) != bodyAt(item); }
    void collideEarly(StepContext& step, uint32_t room);
    bool assembleFirst(World& world, uint32_t first, ImpactSetup& setup, Rewinder& rewinder) const;

    Span<const SurveyedImpact> impacts_{};
    Array<uint64_t> keys_; ///< A body above a position in `impacts_`, sorted.
    Array<uint64_t> sortScratch_;
    SharedIndices unsettled_;
    Array<EarlyCollisions> early_;
    Array<uint32_t> earlySlots_; ///< By position in `impacts_`.
};

template <class Solve>
void LoneImpacts::setUp(StepContext& step, Claims& claims, uint32_t begin, uint32_t end, Solve solve) {
    SharedIndices::Writer unsettled(unsettled_);
    Rewinder rewinder;
    ImpactSetup setup(step, claims, rewinder, &unsettled);
    for (uint32_t item = begin; item < end; ++item) {
        if (item + 2 < end) impactAt(item + 2).prefetchContacts(step.world);
        if (item + 1 < end) impactAt(item + 1).prefetchBodies(step.world);
        if (!isEarliest(item) || !assembleFirst(step.world, item, setup, rewinder)) continue;
        claims.claimToMove(bodyAt(item));
        solve(setup.scene(), setup.bodies());
    }
}

} // namespace manybox
