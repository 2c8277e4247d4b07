// Solves the contacts and joints of a group of islands, colour by colour.
//
// The order in which one body meets its constraints is that of their colours, whatever else is in the group and
// whoever runs which batch. So neither grouping, nor threads, nor the lane width changes a result.
#pragma once

#include "solver/constraint_sort.h"
#include "solver/extra_colours.h"
#include "solver/mass_splitting.h"

namespace manybox {

struct GroupSize {
    uint32_t bodies = 0;
    uint32_t contacts = 0;
    uint32_t joints = 0;
};

struct alignas(cacheLineBytes) BatchLine {
    char bytes[cacheLineBytes];
};

/// A gear and the joints that it couples push the same bodies in nearly the same way. Solved in one order, again and
/// again, they pass an error round among themselves, and warm starting amplifies such an oscillation until the machine
/// flies apart. So each velocity iteration of an island with a gear goes through its joints forward and then backward.
/// This is symmetric Gauss-Seidel, whose errors only decay. A group must not mix such islands with others.
bool hasGear(const World& world, const Island& island);

class alignas(cacheLineBytes) ConstraintSolver {
public:
    /// Makes room for any group up to this size, and returns how many lines its batches may need. Nothing else here
    /// allocates.
    uint32_t reserve(const KernelSet& kernels, GroupSize size, uint32_t threads = 1);

    /// The solver needs them only from `prepare` to the end of `solvePositions`.
    void keepBatchesIn(BatchLine* lines) { batches_ = lines; }

    /// Gives the islands' bodies the first slots, island after island. The list of islands must outlast the solve.
    void begin(const SolverContext& settings, const KernelSet& kernels, Span<const uint32_t> islands, Workers workers);

    Span<const uint32_t> bodies() const { return {bodies_.begin(), bodies_.size()}; }

    /// The first slot of each island, and the end of the last.
    Span<const uint32_t> islandStarts() const { return {islandStarts_.begin(), islandStarts_.size()}; }

    Velocity* velocities() const { return context_.velocities; }
    Displacement* displacements() const { return context_.displacements; }

    /// Sorts the constraints into runs, and warm starts them. Each body must know its slot, and have its velocity both
    /// there and in itself.
    void prepare();

    /// Iterates, and stores the impulses in the contacts and joints.
    void solveVelocities(int iterations);

    /// Moves the bodies by their velocities, then corrects their positions. Each island stops once its own constraints
    /// are within tolerance, and its entry in `converged` says whether it did.
    void solvePositions(int iterations, bool* converged);

private:
    /// Runs that threads solve between two waits for each other: one that they share, or several for one of them.
    struct Stage {
        uint32_t firstRun, runCount;
        bool shared;
    };

    void planRuns();
    void addFreeSpill(Span<uint32_t> contacts);
    void addContacts(Span<uint32_t> contacts, bool independent);
    void addConstraints(const Kernel& kernel, Span<uint32_t> constraints, bool independent);
    void addRun(const Run& run, bool shared);

    enum class Order { forward, backward };

    template <Order order = Order::forward, class Pass>
    void sweep(uint32_t firstStage, uint32_t stageCount, const Pass& pass) const;
    void advanceBodies(uint32_t begin, uint32_t end) const;
    bool correctPositions() const;
    void markNet(uint32_t island) const;
    void smoothJoints() const;
    void settleIslands(bool* converged);

    SolverContext context_{};
    const KernelSet* kernels_ = nullptr;
    Span<const uint32_t> islands_{};
    GroupSize size_;
    Workers workers_;
    uint32_t shareCount_ = 1;
    Array<uint32_t> bodies_;
    Array<uint32_t> islandStarts_;
    ConstraintSort sort_;
    MassSplitting splitting_;
    ExtraColours extraColours_;
    Array<uint32_t> constraints_;
    Array<Run> runs_; ///< Contacts, then joints.
    Array<Stage> stages_;
    uint32_t contactStageCount_ = 0;
    bool geared_ = false;
    uint32_t slotCount_ = 0;
    size_t batchBytes_ = 0;
    SharedList<ListedBounce> bounces_;
    Array<Velocity> velocities_;
    Array<Displacement> displacements_;
    BatchLine* batches_ = nullptr;
};

} // namespace manybox
