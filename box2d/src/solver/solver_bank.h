// A solver for each thread, and the memory for their batches.
//
// The threads first solve one group together and then others apart, so both use the same memory.
#pragma once

#include "solver/constraint_solver.h"

namespace manybox {

class SolverBank {
public:
    SolverBank() = default;
    SolverBank(const SolverBank&) = delete;
    SolverBank& operator=(const SolverBank&) = delete;
    ~SolverBank();

    /// Makes room for so many threads to share a group in the first solver, and to solve one each up to `largest`.
    void reserve(const KernelSet& kernels, uint32_t threads, GroupSize shared, GroupSize largest);

    ConstraintSolver& operator[](uint32_t slot) { return *solvers_[slot]; }

private:
    ConstraintSolver* solvers_[b2_maxThreads] = {};
    Array<BatchLine> batches_;
};

} // namespace manybox
