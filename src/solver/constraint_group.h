// The bodies, contacts and joints of a group of islands, laid out for passes that go through them colour by colour.
//
// The order in which one body meets its constraints is that of their colours, whatever else is in the group and
// whoever runs which batch. So neither grouping, nor threads, nor the lane width changes a result.
#pragma once

#include "solver/constraint_sort.h"
#include "solver/extra_colours.h"
#include "solver/mass_splitting.h"

namespace manybox {

class DirectSolver;

struct GroupSize {
    uint32_t bodies = 0;
    uint32_t contacts = 0;
    uint32_t joints = 0;

    /// Grows to be at least `other` in each count.
    void cover(GroupSize other) {
        *this = {b2Max(bodies, other.bodies), b2Max(contacts, other.contacts), b2Max(joints, other.joints)};
    }
};

struct alignas(cacheLineBytes) BatchLine {
    char bytes[cacheLineBytes];
};

struct SolveSettings {
    float timeStep;
    int velocityIterations;
    int positionIterations;
};

/// An island with a gear is solved in another order, so a group must not mix such islands with others.
bool hasGear(const World& world, const Island& island);

class alignas(cacheLineBytes) ConstraintGroup {
public:
    /// Consecutive stages. A stage is what threads solve between two waits for each other.
    struct Stages {
        uint32_t first, count;
    };

    enum class Order { forward, backward };

    /// Makes room for any group up to this size, and returns how many lines its batches may need. Nothing else here
    /// allocates.
    uint32_t reserve(const World& world, const KernelSet& kernels, GroupSize size, uint32_t threads = 1);

    /// Null, or the one that a schedule may use.
    DirectSolver* direct = nullptr;

    /// The group needs them only while a schedule runs.
    void keepBatchesIn(BatchLine* lines) { batches_ = lines; }

    /// The next planRuns puts the runs that fit here instead.
    void keepFirstBatchesIn(Span<BatchLine> lines) { nearLines_ = lines; }

    /// Starts to load as much as the last group used, but for the batches.
    void prefetchScratch() const;

    /// Gives the islands' bodies the first slots, island after island. The list of islands must outlast the solve.
    /// `converged` has an entry for each.
    void begin(const SolverContext& context, const KernelSet& kernels, Span<const uint32_t> islands, bool* converged,
               Workers workers);

    /// Sorts the constraints into runs. Each body must know its slot.
    void planRuns();

    const SolverContext& context() const { return context_; }
    Workers workers() const { return workers_; }
    Span<const uint32_t> islands() const { return islands_; }
    Span<const uint32_t> bodies() const { return {bodies_.begin(), bodies_.size()}; }

    /// The first slot of each island, and the end of the last.
    Span<const uint32_t> islandStarts() const { return {islandStarts_.begin(), islandStarts_.size()}; }

    Velocity* velocities() const { return context_.velocities; }
    Displacement* displacements() const { return context_.displacements; }

    /// For each island, whether its constraints have ended within tolerance.
    Span<bool> converged() const { return {converged_, islands_.count}; }

    /// The first slot that no run uses.
    uint32_t spareSlot() const { return slotCount_; }
    bool isGeared() const { return geared_; }

    Stages allStages() const { return {0, stages_.size()}; }
    Stages contactStages() const { return {0, contactStageCount_}; }
    Stages jointStages() const { return {contactStageCount_, stages_.size() - contactStageCount_}; }

    /// Calls `visit(run, firstBatch, endBatch)` for the runs of these stages. Forward, the first stage follows the
    /// last, as often as it takes.
    template <Order order = Order::forward, class Visit>
    void sweep(Stages stages, const Visit& visit) const;

private:
    /// One run that the threads share, or several for one of them.
    struct Stage {
        uint32_t firstRun, runCount;
        bool shared;
    };

    const KernelSet& kernelsFor(uint32_t count, bool independent) const;
    void addContacts(Workers sorters, uint32_t* contacts);
    void addJoints(Workers sorters, uint32_t* joints);
    void addFreeSpill(Span<uint32_t> contacts);
    void addColour(Span<uint32_t> contacts, bool independent);

    /// `choose(kernels)` picks the kernel for the kind of constraint.
    template <class Choose>
    void addRuns(Span<uint32_t> constraints, bool independent, Choose choose);

    void addConstraints(const Kernel& kernel, Span<uint32_t> constraints, bool independent);
    BatchLine* takeLines(size_t count);
    void addRun(const Run& run, bool shared);

    /// The order within a run matters only if its constraints share bodies, and then it has the scalar kernel.
    template <class Visit>
    static void visitBackward(const Run& run, const Visit& visit) {
        if (run.kernel->width > 1) return visit(run, 0U, run.batchCount);
        for (uint32_t batch = run.batchCount; batch-- > 0;) visit(run, batch, batch + 1);
    }

    SolverContext context_{};
    const KernelSet* kernels_ = nullptr;
    Span<const uint32_t> islands_{};
    bool* converged_ = nullptr;
    GroupSize size_;
    Workers workers_;
    uint32_t shareCount_ = 1;
    Array<uint32_t> bodies_;
    Array<uint32_t> islandStarts_;
    Array<uint32_t> contactIslands_, jointIslands_; ///< Those that have any.
    Array<uint32_t> lockedBodies_;                  ///< Only those with joints.
    ConstraintSort sort_;
    MassSplitting splitting_;
    ExtraColours extraColours_;
    Array<uint32_t> constraints_;
    Array<Run> runs_; ///< Contacts, then joints.
    Array<Stage> stages_;
    uint32_t contactStageCount_ = 0;
    bool geared_ = false;
    uint32_t slotCount_ = 0;
    size_t batchLineCount_ = 0;
    SharedList<ListedBounce> bounces_;
    Array<Velocity> velocities_;
    Array<Displacement> displacements_;
    BatchLine* batches_ = nullptr;
    Span<BatchLine> nearLines_{};
};

template <ConstraintGroup::Order order, class Visit>
void ConstraintGroup::sweep(Stages stages, const Visit& visit) const {
    const auto runShare = [&](uint32_t step, uint32_t share) {
        constexpr bool forward = order == Order::forward;
        const Stage& stage =
            stages_[forward ? (stages.first + step) % stages_.size() : stages.first + stages.count - 1 - step];
        const Span<const Run> runs{&runs_[stage.firstRun], stage.runCount};
        const auto runWhole = [&] {
            if constexpr (forward) {
                for (const Run& run : runs) visit(run, 0U, run.batchCount);
            } else {
                for (uint32_t i = runs.count; i-- > 0;) visitBackward(runs[i], visit);
            }
        };
        if (stage.shared) {
            const Balance& balance = workers_.relay->balance;
            visit(runs[0], balance.startOf(share, runs[0].batchCount), balance.startOf(share + 1, runs[0].batchCount));
        } else if (share == 0) {
            shareCount_ > 1 ? workers_.team->solo(runWhole) : runWhole();
        }
        return stage.shared;
    };
    if (shareCount_ > 1) return workers_.relay->run(*workers_.team, stages.count, runShare);
    for (uint32_t step = 0; step < stages.count; ++step) runShare(step, 0);
}

} // namespace manybox
