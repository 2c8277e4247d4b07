#include "solver/constraint_solver.h"

#include "base/quad.h"
#include "solver/corrections/bounce_clusters.h"

namespace manybox {
namespace {

/// A thread's share of a group, and of a colour, below which it would mostly wait.
constexpr uint32_t minConstraintsPerShare = minZonedConstraints / 2;
constexpr uint32_t minSharedRun = 32;

/// A relay counts stages in 32 bits.
constexpr int maxIterationsPerSweep = 1024;

constexpr uint32_t bodyGrain = 512;
constexpr uint32_t maxDummiesPerConstraint = 4;
constexpr uint32_t runsOfSplitting = 3;

size_t bytesPerLane(const Kernel& kernel) {
    return kernel.width == 0 ? 0 : (kernel.batchBytes + kernel.width - 1) / kernel.width;
}

bool hasFourJoints(const Body& body) {
    uint32_t colours = body.jointColours;
    for (int i = 0; i < 3; ++i) colours &= colours - 1;
    return colours != 0;
}

/// The order within a run matters only if its constraints share bodies, and then it has the scalar kernel.
template <class Pass>
void passBackward(const Run& run, const Pass& pass) {
    if (run.kernel->width > 1) return pass(run, 0U, run.batchCount);
    for (uint32_t batch = run.batchCount; batch-- > 0;) pass(run, batch, batch + 1);
}

} // namespace

bool hasGear(const World& world, const Island& island) {
    uint32_t count = 0; // A sum vectorises, and a search would not.
    for (const uint32_t entry : world.lists[island.joints])
        count += JointEntry::key(entry) % JointEntry::kindCount == e_gearJoint ? 1 : 0;
    return count > 0;
}

uint32_t ConstraintSolver::reserve(const KernelSet& kernels, GroupSize size, uint32_t threads) {
    const size_t contactBytes = b2Max(bytesPerLane(kernels.contact), bytesPerLane(scalarKernels().contact));
    size_t jointBytes = 0;
    for (uint32_t kind = 0; kind < JointEntry::kindCount && size.joints > 0; ++kind)
        jointBytes =
            b2Max(jointBytes, b2Max(bytesPerLane(kernels.joints[kind]), bytesPerLane(scalarKernels().joints[kind])));

    // At worst every run ends in a batch that is all padding but one lane.
    const uint32_t contactRuns = b2Min(size.contacts, colourCount + ExtraColours::count) + runsOfSplitting;
    const uint32_t jointRuns = b2Min(size.joints, colourCount * JointEntry::kindCount);
    const uint32_t contactLanes = size.contacts + contactRuns * (kernels.contact.width - 1);
    const uint32_t jointLanes = size.joints + jointRuns * (kernels.contact.width - 1);
    const uint32_t slots = size.bodies + contactLanes + maxDummiesPerConstraint * jointLanes + ClusterRuns::dummyCount;
    bodies_.reserve(size.bodies);
    islandStarts_.reserve(size.bodies + 1);
    sort_.reserve(b2Max(size.contacts, size.joints), threads);
    splitting_.reserve(size.bodies, size.contacts);
    extraColours_.reserve(size.bodies, size.contacts);
    constraints_.reserve(size.contacts + size.joints);
    runs_.reserve(contactRuns + jointRuns);
    stages_.reserve(contactRuns + jointRuns);
    bounces_.reset(size.contacts);
    velocities_.reserve(slots);
    displacements_.reserve(slots);
    return uint32_t((contactLanes * contactBytes + jointLanes * jointBytes) / cacheLineBytes) + contactRuns + jointRuns;
}

void ConstraintSolver::begin(const SolverContext& settings, const KernelSet& kernels, Span<const uint32_t> islands,
                             Workers workers) {
    workers_ = workers;
    kernels_ = &kernels;
    islands_ = islands;
    context_ = settings;
    context_.velocities = velocities_.begin();
    context_.displacements = displacements_.begin();
    context_.bounces = &bounces_;
    const World& world = *context_.world;
    bounces_.reset(0);
    bodies_.clear();
    islandStarts_.clear();
    size_ = {};
    for (const uint32_t index : islands) {
        const Island& island = world.islands[index];
        islandStarts_.push(size_.bodies);
        bodies_.resize(size_.bodies + island.bodies.count);
        uint32_t* slot = &bodies_[size_.bodies];
        for (const uint32_t body : world.lists[island.bodies]) *slot++ = body;
        size_ = {bodies_.size(), size_.contacts + island.contacts.count, size_.joints + island.joints.count};
    }
    islandStarts_.push(size_.bodies);
}

void ConstraintSolver::planRuns() {
    const World& world = *context_.world;
    shareCount_ = b2Clamp((size_.contacts + size_.joints) / minConstraintsPerShare, 1U, workers_.size());
    if (shareCount_ > 1) {
        workers_.relay->balance.setShareCount(shareCount_);
        workers_.relay->balance.adjust();
    }
    const Workers sorters = shareCount_ > 1 ? workers_ : Workers{};
    slotCount_ = size_.bodies;
    batchBytes_ = 0;
    runs_.clear();
    stages_.clear();
    contactStageCount_ = 0;
    geared_ = false;
    uint32_t *contacts = constraints_.begin(), *joints = contacts + size_.contacts;
    if (size_.contacts > 0) {
        for (const auto& stretch : sort_.sortContacts(world, islands_, size_.contacts, sorters, contacts)) {
            const Span<uint32_t> run{contacts + stretch.first, stretch.count};
            stretch.colour == freeSpillColour ? addFreeSpill(run) : addContacts(run, !isSpillColour(stretch.colour));
        }
    }
    contactStageCount_ = stages_.size();
    if (size_.joints == 0) return;
    for (const auto& stretch : sort_.sortJoints(world, islands_, size_.joints, sorters, joints)) {
        const bool independent = !isSpillColour(stretch.colour);
        geared_ |= stretch.jointType == e_gearJoint;
        addConstraints((independent ? *kernels_ : scalarKernels()).joints[stretch.jointType],
                       {joints + stretch.first, stretch.count}, independent);
    }
}

void ConstraintSolver::addFreeSpill(Span<uint32_t> contacts) {
    const World& world = *context_.world;
    uint32_t next = splitting_.choose(world, contacts);
    if (next > 0) {
        const uint32_t firstDummy = slotCount_;
        addRun(splitting_.splitRun(firstDummy), false);
        addContacts({contacts.first, next}, true);
        runs_.back().parts = splitting_.parts();
        addRun(splitting_.joinRun(firstDummy), false);
    }
    const Span<const uint32_t> sizes = extraColours_.sort(world, {contacts.first + next, contacts.count - next});
    for (uint32_t colour = 0; colour < sizes.count; next += sizes[colour++])
        addContacts({contacts.first + next, sizes[colour]}, colour + 1 < ExtraColours::count);
}

void ConstraintSolver::addContacts(Span<uint32_t> contacts, bool independent) {
    const bool wide = independent && contacts.count > 1;
    addConstraints((wide ? *kernels_ : scalarKernels()).contact, contacts, independent);
}

/// Constraints are `independent` if no two of them write to one slot.
void ConstraintSolver::addConstraints(const Kernel& kernel, Span<uint32_t> constraints, bool independent) {
    const uint32_t batchCount = (constraints.count + kernel.width - 1) / kernel.width;
    addRun({&kernel, constraints.first, batches_ + batchBytes_ / cacheLineBytes, constraints.count, batchCount,
            slotCount_},
           independent && shareCount_ > 1 && constraints.count >= minSharedRun);
    slotCount_ += batchCount * kernel.width * kernel.dummiesPerConstraint;
    batchBytes_ += roundUp(size_t(batchCount) * kernel.batchBytes, cacheLineBytes);
}

void ConstraintSolver::addRun(const Run& run, bool shared) {
    if (shared || stages_.size() == contactStageCount_ || stages_.back().shared)
        stages_.push({runs_.size(), 0, shared});
    ++stages_.back().runCount;
    runs_.push(run);
}

/// Calls `pass(run, firstBatch, endBatch)` for the runs of some stages in order. Forward, it goes round as often as it
/// takes.
template <ConstraintSolver::Order order, class Pass>
void ConstraintSolver::sweep(uint32_t firstStage, uint32_t stageCount, const Pass& pass) const {
    const auto runShare = [&](uint32_t step, uint32_t share) {
        constexpr bool forward = order == Order::forward;
        const Stage& stage = stages_[forward ? (firstStage + step) % stages_.size() : firstStage - step];
        const Span<const Run> runs{&runs_[stage.firstRun], stage.runCount};
        const auto runWhole = [&] {
            if constexpr (forward) {
                for (const Run& run : runs) pass(run, 0U, run.batchCount);
            } else {
                for (uint32_t i = runs.count; i-- > 0;) passBackward(runs[i], pass);
            }
        };
        if (stage.shared) {
            const Balance& balance = workers_.relay->balance;
            pass(runs[0], balance.startOf(share, runs[0].batchCount), balance.startOf(share + 1, runs[0].batchCount));
        } else if (share == 0) {
            shareCount_ > 1 ? workers_.team->solo(runWhole) : runWhole();
        }
        return stage.shared;
    };
    if (shareCount_ > 1) return workers_.relay->run(*workers_.team, stageCount, runShare);
    for (uint32_t step = 0; step < stageCount; ++step) runShare(step, 0);
}

void ConstraintSolver::prepare() {
    planRuns();
    sweep(0, stages_.size(),
          [this](const Run& run, uint32_t begin, uint32_t end) { run.kernel->prepare(context_, run, begin, end); });
}

void ConstraintSolver::solveVelocities(int iterations) {
    // Joints go first. As in Box2D, contacts have the last word on velocities, and joints on positions.
    const auto solve = [this](const Run& run, uint32_t begin, uint32_t end) {
        run.kernel->solveVelocity(context_, run, begin, end);
    };
    if (!geared_) {
        for (; iterations > 0; iterations -= maxIterationsPerSweep)
            sweep(contactStageCount_, stages_.size() * uint32_t(b2Min(iterations, maxIterationsPerSweep)), solve);
    } else {
        const uint32_t jointStageCount = stages_.size() - contactStageCount_;
        for (; iterations > 0; --iterations) {
            sweep(contactStageCount_, jointStageCount, solve);
            sweep<Order::backward>(stages_.size() - 1, jointStageCount, solve);
            if (contactStageCount_ > 0) sweep(0, contactStageCount_, solve);
        }
    }
    sweep(0, stages_.size(),
          [this](const Run& run, uint32_t begin, uint32_t end) { run.kernel->store(context_, run, begin, end); });
    if (bounces_.count() > 0) finishBounces(context_, slotCount_);
}

void ConstraintSolver::advanceBodies(uint32_t begin, uint32_t end) const {
    const SolverContext context = context_;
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
            advance(world, world.bodies[bodies_[slot]], context.velocities[slot], h, Displacement::iterating);
    }
}

void ConstraintSolver::solvePositions(int iterations, bool* converged) {
    workers_.forEach(bodies_.size(), bodyGrain, [this](uint32_t begin, uint32_t end) { advanceBodies(begin, end); });
    const uint32_t islandCount = islandStarts_.size() - 1;
    std::memset(converged, 0, islandCount);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        if (!correctPositions()) {
            std::memset(converged, 1, islandCount);
            return;
        }
        if (islandCount > 1) settleIslands(converged);
    }
    if (iterations > 0 && size_.joints > 0) smoothJoints();
}

/// The inside of a net has most of its joints, and each shares its load with others. Smoothing those would cost a third
/// more position passes, and make the net a tenth stiffer than a game has tuned it to be. So only its rim is smoothed.
void ConstraintSolver::markNet(uint32_t island) const {
    const World& world = *context_.world;
    const uint32_t first = islandStarts_[island], count = islandStarts_[island + 1] - first;
    if (world.islands[islands_[island]].joints.count <= count) return; // It has hardly a loop.
    workers_.forEach(count, bodyGrain, [&](uint32_t begin, uint32_t end) {
        for (uint32_t slot = first + begin; slot < first + end; ++slot) {
            float& status = context_.displacements[slot].status;
            if (status != Displacement::settled && hasFourJoints(world.bodies[bodies_[slot]]))
                status = Displacement::inNet;
        }
    });
}

/// Spreads out the error that the iterations have left. Each joint closes its gap by opening its neighbours', so those
/// of the last colour end with none, and those of the first with twice their share: gaps that objects can fall through.
/// Going back through the colours, each joint makes half of its correction, which leaves a chain's gaps even.
void ConstraintSolver::smoothJoints() const {
    for (uint32_t island = 0; island < islands_.count; ++island) markNet(island);
    SolverContext context = context_;
    context.smoothing = true;
    sweep<Order::backward>(
        stages_.size() - 1, stages_.size() - contactStageCount_,
        [&](const Run& run, uint32_t begin, uint32_t end) { run.kernel->solvePosition(context, run, begin, end); });
}

/// One iteration. Returns whether any constraint was out of tolerance.
bool ConstraintSolver::correctPositions() const {
    struct alignas(cacheLineBytes) {
        Relaxed<bool> any;
    } faults;
    sweep(0, stages_.size(), [&](const Run& run, uint32_t begin, uint32_t end) {
        if (run.kernel->solvePosition(context_, run, begin, end)) faults.any.set(true);
    });
    return faults.any.get();
}

/// Takes the islands in which no constraint found a fault out of later iterations.
void ConstraintSolver::settleIslands(bool* converged) {
    const uint32_t islandCount = islandStarts_.size() - 1;
    const uint32_t islandGrain = 1 + uint32_t(uint64_t(bodyGrain) * islandCount / bodies_.size());
    workers_.forEach(islandCount, islandGrain, [&](uint32_t begin, uint32_t end) {
        for (uint32_t island = begin; island < end; ++island) {
            if (converged[island]) continue;
            const uint32_t first = islandStarts_[island];
            const Span<Displacement> slots{context_.displacements + first, islandStarts_[island + 1] - first};
            bool faulted = false;
            for (const Displacement& slot : slots) faulted |= slot.status == Displacement::faulted;
            for (Displacement& slot : slots) slot.status = faulted ? Displacement::iterating : Displacement::settled;
            converged[island] = !faulted;
        }
    });
}

} // namespace manybox
