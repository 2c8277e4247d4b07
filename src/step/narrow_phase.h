// Stage: manifolds, and the events that come before the solver.
//
// Workers update the awake contacts, each writing only its own contact and one byte that says what else must follow.
// The calling thread reads those bytes in order of contact index: it wakes bodies, drops contacts and delivers
// the events.
#pragma once

#include "step/context.h"
#include "step/wide_kernels.h"
#include "tasks/shared_list.h"

namespace manybox {

class NarrowPhase {
public:
    void updateContacts(StepContext& step);

    /// Begin, end and preSolve.
    void deliverEvents(StepContext& step);

    /// Those that began or ceased to touch, or are enabled again.
    SharedIndices& changedContacts() { return unsettled_; }

    void prefetchScratch() const { awakeWords_.prefetchItems(), contacts_.prefetchItems(), outcomes_.prefetchItems(); }

private:
    void updatePiece(World& world, uint32_t begin, uint32_t blockEnd, SharedIndices::Writer& unsettled,
                     ImmediateCalls& calls);
    void applyOutcome(World& world, uint32_t item);
    void applyOutcomes(StepContext& step);
    uint32_t listDue(uint32_t first, uint8_t mask);
    uint32_t deliverTouchChanges(StepContext& step);
    void deliverListed(World& world, size_t count);
    void deliverOutcome(World& world, uint32_t item);
    void logTouchChanges(StepContext& step);

    template <class Visit>
    void forEachOutcome(uint8_t mask, Visit visit) const;

    Array<IndexWord> awakeWords_;
    Array<uint32_t> contacts_;
    SharedIndices unsettled_;
    Array<uint32_t> eventfulItems_;
    Array<uint8_t> outcomes_;
    Array<b2Manifold> oldManifolds_; ///< For PreSolve, where the manifold has changed.
    Array<TouchChange> touchChanges_;
    const WideKernels* kernels_ = nullptr;
    Overrides overrides_;
    bool listens_ = false; ///< Whether the world had a listener when its contacts were updated.
};

} // namespace manybox
