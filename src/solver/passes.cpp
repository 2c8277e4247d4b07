#include "solver/passes.h"

#include "base/quad.h"
#include "solver/corrections/bounce_clusters.h"
#include "solver/corrections/holding_joints.h"
#include "solver/direct/direct_solver.h"

#include <algorithm>

namespace manybox {
namespace {

/// A relay counts stages in 32 bits.
constexpr int maxIterationsPerSweep = 1024;

constexpr uint32_t bodyGrain = 512;
constexpr uint32_t bodyLookAhead = 16;

/// A thread warm starts so many batches while they are still in its first cache.
constexpr uint32_t batchesPerWarmStart = 16;

constexpr auto backward = ConstraintGroup::Order::backward;

/// A visitor for ConstraintGroup::sweep that runs one of the kernels' passes.
template <auto pass>
auto running(const SolverContext& context) {
    return [&context](const Run& run, uint32_t begin, uint32_t end) { (run.kernel->*pass)(context, run, begin, end); };
}

void integrate(const ConstraintGroup& group, uint32_t begin, uint32_t end) {
    const SolverContext context = group.context();
    const World& world = *context.world;
    const float h = context.timeStep;
    // Most bodies are well within the caps, which one comparison shows.
    const float side = 0.7f * world.state.maxTranslation;
    const Quad uncapped(side, side, b2Min(world.state.maxRotation, maxWheelRotation), Displacement::iterating);
    const Quad scale(h, h, h, 0.0f), status(0.0f, 0.0f, 0.0f, Displacement::iterating);
    for (uint32_t slot = begin; slot < end; ++slot) {
        const Quad displacement = scale * Quad::load(&context.velocities[slot]) + status;
        displacement.store(&context.displacements[slot]);
        if (bits(abs(displacement) <= uncapped) == 15U) continue;
        context.displacements[slot] =
            advance(world, world.bodies[group.bodies()[slot]], context.velocities[slot], h, Displacement::iterating);
    }
}

/// One iteration. Returns whether any constraint was out of tolerance.
bool correctPositions(const ConstraintGroup& group) {
    struct alignas(cacheLineBytes) {
        Relaxed<bool> any;
    } faults;
    group.sweep(group.allStages(), [&](const Run& run, uint32_t begin, uint32_t end) {
        if (run.kernel->solvePosition(group.context(), run, begin, end)) faults.any.set(true);
    });
    return faults.any.get();
}

/// Takes the islands in which no constraint found a fault out of later iterations.
void settleIslands(const ConstraintGroup& group) {
    const Span<bool> converged = group.converged();
    const Span<const uint32_t> starts = group.islandStarts();
    const uint32_t islandGrain = 1 + uint32_t(uint64_t(bodyGrain) * converged.count / group.bodies().count);
    group.workers().forEach(converged.count, islandGrain, [&](uint32_t begin, uint32_t end) {
        for (uint32_t island = begin; island < end; ++island) {
            if (converged[island]) continue;
            const Span<Displacement> slots{group.displacements() + starts[island], starts[island + 1] - starts[island]};
            Quad worst = Displacement::settled;
            for (const Displacement& slot : slots) worst = max(Quad::load(&slot), worst);
            const bool faulted = bits(worst >= Displacement::faulted) >> 3 != 0; // The last lane has the status.
            const float next = float(faulted) * Displacement::iterating;
            // The direct solver may have settled some.
            for (Displacement& slot : slots) slot.status = b2Min(slot.status, next);
            converged[island] = !faulted;
        }
    });
}

bool hasFourJoints(const Body& body) {
    uint32_t colours = body.jointColours;
    for (int i = 0; i < 3; ++i) colours &= colours - 1;
    return colours != 0;
}

/// The inside of a net has most of its joints, and each shares its load with others. Smoothing those would cost a third
/// more position passes, and make the net a tenth stiffer than a game has tuned it to be. So only its rim is smoothed.
void markNet(const ConstraintGroup& group, uint32_t island) {
    const World& world = *group.context().world;
    const uint32_t first = group.islandStarts()[island], count = group.islandStarts()[island + 1] - first;
    if (world.islands[group.islands()[island]].joints.count <= count) return; // It has hardly a loop.
    const uint32_t* const bodies = group.bodies().first;
    Displacement* const displacements = group.displacements();
    group.workers().forEach(count, bodyGrain, [&](uint32_t begin, uint32_t end) {
        for (uint32_t slot = first + begin; slot < first + end; ++slot) {
            prefetch(&world.bodies[bodies[b2Min(slot + bodyLookAhead, first + end - 1)]].jointColours);
            float& status = displacements[slot].status;
            if (status != Displacement::settled && hasFourJoints(world.bodies[bodies[slot]]))
                status = Displacement::inNet;
        }
    });
}

} // namespace

MANYBOX_NOINLINE Displacement advanceKinematic(const SolverContext& context, const Body& body) {
    Velocity velocity{body.linearVelocity.x, body.linearVelocity.y, body.angularVelocity, 0.0f};
    return advance(*context.world, body, velocity, context.timeStep, Displacement::settled);
}

void prepareAndWarmStart(ConstraintGroup& group, const SolveSettings& /*settings*/) {
    group.planRuns();
    group.sweep(group.allStages(), [&](const Run& run, uint32_t begin, uint32_t end) {
        for (; begin < end; begin += batchesPerWarmStart) {
            const uint32_t stop = b2Min(begin + batchesPerWarmStart, end);
            run.kernel->prepare(group.context(), run, begin, stop);
            run.kernel->warmStart(group.context(), run, begin, stop);
        }
    });
}

/// Joints go first. As in Box2D, contacts have the last word on velocities, and joints on positions.
///
/// A gear and the joints that it couples push the same bodies in nearly the same way. Solved in one order, again and
/// again, they pass an error round among themselves, and warm starting amplifies such an oscillation until the machine
/// flies apart. So their joints are solved forward and then backward. This is symmetric Gauss-Seidel, whose errors only
/// decay.
void iterateVelocities(ConstraintGroup& group, const SolveSettings& settings) {
    const auto solve = running<&Kernel::solveVelocity>(group.context());
    if (!group.isGeared()) {
        for (int left = settings.velocityIterations; left > 0; left -= maxIterationsPerSweep) {
            const uint32_t count = group.allStages().count * uint32_t(b2Min(left, maxIterationsPerSweep));
            group.sweep({group.jointStages().first, count}, solve);
        }
        return;
    }
    for (int left = settings.velocityIterations; left > 0; --left) {
        group.sweep(group.jointStages(), solve);
        group.sweep<backward>(group.jointStages(), solve);
        if (group.contactStages().count > 0) group.sweep(group.contactStages(), solve);
    }
}

void storeImpulses(ConstraintGroup& group, const SolveSettings& /*settings*/) {
    group.sweep(group.allStages(), running<&Kernel::store>(group.context()));
}

void correctBounces(ConstraintGroup& group, const SolveSettings& /*settings*/) {
    if (group.context().bounces->count() > 0) finishBounces(group.context(), group.spareSlot());
}

void solveDirectly(ConstraintGroup& group, const SolveSettings& settings) {
    group.direct->solve(group, settings.positionIterations);
}

void applyDirectCorrections(ConstraintGroup& group, const SolveSettings& /*settings*/) {
    group.direct->applyCorrections(group);
}

void judgeDirectCorrections(ConstraintGroup& group, const SolveSettings& /*settings*/) { group.direct->judge(group); }

void integratePositions(ConstraintGroup& group, const SolveSettings& /*settings*/) {
    group.workers().forEach(group.bodies().count, bodyGrain,
                            [&](uint32_t begin, uint32_t end) { integrate(group, begin, end); });
}

void iteratePositions(ConstraintGroup& group, const SolveSettings& settings) {
    const Span<bool> converged = group.converged();
    std::fill(converged.begin(), converged.end(), false);
    for (int iteration = 0; iteration < settings.positionIterations; ++iteration) {
        if (!correctPositions(group)) return std::fill(converged.begin(), converged.end(), true);
        if (converged.count > 1) settleIslands(group);
    }
}

void smoothJoints(ConstraintGroup& group, const SolveSettings& settings) {
    const Span<bool> converged = group.converged();
    if (settings.positionIterations <= 0 || group.jointStages().count == 0) return;
    if (std::find(converged.begin(), converged.end(), false) == converged.end()) return;
    for (uint32_t island = 0; island < converged.count; ++island) markNet(group, island);
    SolverContext context = group.context();
    context.smoothing = true;
    context.holdsJoints = holdsJoints(*context.world);
    Relaxed<bool> anyStrained;
    group.sweep<backward>(group.jointStages(), [&](const Run& run, uint32_t begin, uint32_t end) {
        if (run.kernel->solvePosition(context, run, begin, end)) anyStrained.set(true);
    });
    if (anyStrained.get()) holdStrainedIslands(group);
}

} // namespace manybox
