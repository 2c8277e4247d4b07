// A few constraints that are solved one at a time, outside the step's colours, by the step's own kernels.
#pragma once

#include "solver/constraint_solver.h"
#include "solver/impact_solver.h"

namespace manybox {

class ScalarRuns {
public:
    static constexpr uint32_t capacity = ImpactScene::maxContacts + ImpactScene::maxJoints;
    static constexpr uint32_t ghostCount = ImpactScene::maxContacts + 4 * ImpactScene::maxJoints;

    /// The context must have `ghostCount` slots to spare, from `firstGhost`.
    ScalarRuns(const SolverContext& context, uint32_t firstGhost) : context_(context), ghost_(firstGhost) {}

    /// Prepares and warm starts it, if there is room. Its index must stay where it is.
    void add(const Kernel& kernel, const uint32_t& constraint) {
        const auto lines = uint32_t(roundUp(kernel.batchBytes, cacheLineBytes) / cacheLineBytes);
        if (line_ + lines > lineCount) return;
        const Run& run = runs_[count_++] = {&kernel, &constraint, &lines_[line_], 1, 1, ghost_};
        kernel.prepare(context_, run, 0, 1);
        line_ += lines;
        ghost_ += kernel.ghostsPerConstraint;
    }

    /// One iteration.
    void solveVelocities() const {
        for (const Run& run : runs()) run.kernel->solveVelocity(context_, run, 0, 1);
    }

    void store() const {
        for (const Run& run : runs()) run.kernel->store(context_, run, 0, 1);
    }

private:
    static constexpr uint32_t lineCount = 4 * capacity;

    Span<const Run> runs() const { return {runs_, count_}; }

    SolverContext context_;
    uint32_t ghost_;
    uint32_t count_ = 0, line_ = 0;
    Run runs_[capacity];
    BatchLine lines_[lineCount];
};

} // namespace manybox
