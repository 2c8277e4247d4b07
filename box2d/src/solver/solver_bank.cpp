#include "solver/solver_bank.h"

namespace manybox {

SolverBank::~SolverBank() {
    for (ConstraintSolver* solver : solvers_) destroyObject(solver);
}

void SolverBank::reserve(const KernelSet& kernels, uint32_t threads, GroupSize shared, GroupSize largest) {
    const Span<ConstraintSolver*> solvers{solvers_, threads};
    uint32_t lineCount = 0;
    for (ConstraintSolver*& solver : solvers) {
        if (solver == nullptr) solver = createObject<ConstraintSolver>();
        lineCount += solver->reserve(kernels, largest);
    }
    if (shared.bodies > 0) lineCount = b2Max(lineCount, solvers[0]->reserve(kernels, shared, threads));
    batches_.reserve(lineCount);

    // Cutting up the capacity keeps each thread's part in its cache from step to step.
    for (uint32_t slot = 0; slot < threads; ++slot)
        solvers[slot]->keepBatchesIn(batches_.begin() + size_t(slot) * (batches_.capacity() / threads));
}

} // namespace manybox
