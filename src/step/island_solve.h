// Stage: forces, constraints, motion and new bounds, for every awake island.
//
// Small islands are packed into groups that fit a core's cache, and one thread takes a group from start to end. Islands
// too large to balance that way form a group that all threads share, colour by colour. Islands do not affect each
// other, so the grouping, which does depend on the thread count, changes no result.
#pragma once

#include "model/proxies.h"
#include "solver/group_bank.h"
#include "step/context.h"
#include "step/move_buffer.h"
#include "step/sleep_timers.h"
#include "step/wide_kernels.h"

namespace manybox {

class IslandSolve : NonCopyable {
public:
    ~IslandSolve() { destroyObject(relay_); }

    void solve(StepContext& step, const SolveSettings& settings, SleepTimers& timers);

    /// In order of island index.
    Span<IslandVerdict> verdicts() { return {verdicts_.begin(), verdicts_.size()}; }

    /// Of the last solve.
    const SolverContext& context() const { return context_; }
    bool isParallel() const { return !shared_.empty() || groups_.size() > 2; }

    void prefetchMembers() const { prefetchBytes(this, sizeof *this - sizeof solvers_), solvers_.prefetchMembers(); }
    void prefetchScratch() const;

private:
    /// A stretch of `members_`.
    struct Group {
        uint32_t first = 0;
        uint32_t count = 0;
        GroupSize size;
    };

    /// What grouping needs to know of an island.
    struct Load {
        uint64_t cost;
        GroupSize size;
        bool geared; ///< See hasGear.
    };

    static GroupSize largestOf(const Array<Group>& groups);
    void reserveDirect(const World& world, uint32_t threads);
    void formGroups(const World& world, uint32_t threads);
    void packGroups(const World& world, uint32_t threads, uint64_t totalCost, uint64_t sharedCost, bool geared);

    template <class Fits>
    MANYBOX_INLINE Group takeGroup(uint32_t& next, uint64_t cost, Fits fits);

    void solveGroup(StepContext& step, const Group& group, uint32_t slot, Workers workers);
    void noteSleepy(const Group& group, const ConstraintGroup& solver, uint32_t begin, uint32_t end, uint64_t sleepy);

    SolveSettings settings_{};
    SolverContext context_{};
    const KernelSet* kernels_ = nullptr;
    const WideKernels* wideKernels_ = nullptr;
    SleepTimers* timers_ = nullptr;
    Array<IslandVerdict> verdicts_;
    Array<Load> loads_;              ///< By verdict.
    Array<uint32_t> members_;        ///< Islands, group after group.
    Array<uint32_t> memberVerdicts_; ///< Where each has its verdict.
    Array<bool> memberConverged_;
    uint32_t memberCount_ = 0; ///< So far, while groups are formed.
    Array<Group> groups_;
    Array<Group> shared_; ///< At most one with gears, and one without.
    MoveBuffer moveBuffer_;
    bool anyDirect_ = false; ///< Some island may go to the direct solver.
    Relay* relay_ = nullptr; ///< Null until threads first share a group.
    GroupBank solvers_;
};

} // namespace manybox
