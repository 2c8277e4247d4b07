#include "step/island_solve.h"

#include "solver/axis_locks.h"
#include "solver/corrections/holding_joints.h"
#include "solver/direct/component.h"
#include "solver/schedule.h"
#include "step/body_mover.h"
#include "step/integration.h"

#include <numeric>

namespace manybox {
namespace {

// In the world's cost units, where by default a constraint is 10 and a body 1.
constexpr uint64_t minGroupCost = 2500;    // Smaller groups fill their lanes poorly, and are not worth a thread.
constexpr uint64_t maxGroupCost = 10000;   // Larger ones fall out of a 512 KiB cache.
constexpr uint64_t minSharedCost = 10000;  // Below this, a colour is over before a second thread has started on it.
constexpr uint64_t minSideGroupCost = 250; // For the groups beside a shared island, for which threads are at hand.

/// After a step this much shorter than the next, the impulses say nothing, and scaling them could overflow.
constexpr float maxWarmStartScale = 1e6f;

constexpr uint32_t bodyGrain = BodyMover::capacity;
constexpr uint32_t bodyLookAhead = 12;

/// Enough for the batches of a small world. The stack is in the cache, whichever world used it last.
constexpr uint32_t stackLineCount = 128;

/// A copy of the world's scales, which a loop can keep in registers.
class CostScales {
public:
    explicit CostScales(const WorldState& state)
        : body_(state.bodyCost + bodyOverhead), contact_(state.contactCost), joint_(state.jointCost) {}

    uint64_t costOf(GroupSize size) const {
        return body_ * size.bodies + contact_ * size.contacts + joint_ * size.joints;
    }

private:
    /// A body alone costs more than its share of a constraint suggests: it has bounds to renew.
    static constexpr uint64_t bodyOverhead = 3;

    uint64_t body_, contact_, joint_;
};

} // namespace

void IslandSolve::solve(StepContext& step, const SolveSettings& settings, SleepTimers& timers) {
    World& world = step.world;
    const WorldState& state = world.state;
    const bool warm = state.warmStarting && settings.timeStep <= maxWarmStartScale * state.lastTimeStep;
    const float warmStartScale = warm ? settings.timeStep / state.lastTimeStep : 0.0f;
    settings_ = settings;
    timers_ = &timers;
    context_ = {&world,         nullptr,         nullptr, settings.timeStep, 1.0f / settings.timeStep,
                warmStartScale, state.blockSolve};
    context_.isRigid = state.solver == b2Solver::rigid;
    context_.limitSlop = world.follows(b2_limitSlop) && !context_.isRigid;
    context_.motorsAtOrigins = world.follows(b2_motorsAtOrigins);
    kernels_ = &chosenKernels();
    wideKernels_ = &chosenWideKernels();
    if (world.uses(Feature::locks)) holdOverloadedLocks(world);
    formGroups(world, step.team.size());
    moveBuffer_.beginStage(world);
    step.overflows.beginStage(world);

    const bool parallel = isParallel();
    solvers_.reserve(world, *kernels_, parallel ? step.team.size() : 1, largestOf(shared_), largestOf(groups_));
    if (anyDirect_) reserveDirect(world, parallel ? step.team.size() : 1);
    if (!shared_.empty() && relay_ == nullptr) relay_ = createObject<Relay>();
    if (parallel) step.team.startHelpers();

    for (const Group& group : shared_) solveGroup(step, group, 0, {&step.team, relay_});
    step.team.forEach(groups_.size(), parallel ? 1 : groups_.size(), [&](uint32_t begin, uint32_t end, uint32_t slot) {
        for (uint32_t i = begin; i < end; ++i) solveGroup(step, groups_[i], slot, {});
    });
    step.addProfileTime(&b2Profile::solve);

    moveBuffer_.endStage(world, step.team);
    world.state.boundsChanged = true;
    step.addProfileTime(&b2Profile::broadphaseSyncFixtures);
}

void IslandSolve::prefetchScratch() const {
    verdicts_.prefetchItems(), loads_.prefetchItems(), groups_.prefetchItems();
    members_.prefetchItems(), memberVerdicts_.prefetchItems(), memberConverged_.prefetchItems();
    moveBuffer_.prefetchScratch(), solvers_.prefetchScratch();
}

void IslandSolve::reserveDirect(const World& world, uint32_t threads) {
    GroupSize largest;
    for (const IslandVerdict& verdict : verdicts_) {
        const Island& island = world.islands[verdict.island];
        if (isSolvedDirectly(world, island)) largest.cover(ComponentFinder::largestIn(world, island));
    }
    solvers_.reserveDirect(threads, b2Max(largestOf(shared_).bodies, largestOf(groups_).bodies), largest);
}

GroupSize IslandSolve::largestOf(const Array<Group>& groups) {
    GroupSize largest;
    for (const Group& group : groups) largest.cover(group.size);
    return largest;
}

void IslandSolve::formGroups(const World& world, uint32_t threads) {
    world.awakeIslands.collect(members_);
    verdicts_.reset(members_.size());
    loads_.reset(members_.size());
    uint64_t largestCost = 0;
    bool anyGeared = false;
    uint32_t held = 0;
    GroupSize total;
    const CostScales scales(world.state);
    IslandVerdict* verdict = verdicts_.begin();
    Load* load = loads_.begin();
    for (const uint32_t index : members_) {
        const Island& island = world.islands[index];
        const GroupSize size{island.bodies.count, island.contacts.count, island.joints.count};
        const uint64_t cost = scales.costOf(size);
        const bool geared = size.joints > 0 && hasGear(world, island);
        held |= island.heldSteps;
        new (verdict++) IslandVerdict{index, 0, false};
        *load++ = {cost, size, geared};
        anyGeared |= geared;
        total = {total.bodies + size.bodies, total.contacts + size.contacts, total.joints + size.joints};
        largestCost = b2Max(largestCost, cost);
    }
    anyDirect_ = world.state.solver == b2Solver::rigid || held != 0;

    memberVerdicts_.reset(verdicts_.size());
    memberConverged_.reset(verdicts_.size());
    memberCount_ = 0;
    groups_.clear();
    shared_.clear();
    shared_.reserve(2);
    uint64_t totalCost = scales.costOf(total);
    if (totalCost <= minGroupCost && !anyGeared) {
        std::iota(memberVerdicts_.begin(), memberVerdicts_.end(), 0U);
        if (!members_.empty()) groups_.push({0, members_.size(), total});
        return;
    }

    const uint64_t sharedCost = threads > 1 ? b2Max(minSharedCost, totalCost / threads / 2) : UINT64_MAX;
    for (const bool geared : {false, true}) {
        if (largestCost < sharedCost) break;
        uint32_t next = 0;
        const Group group = takeGroup(next, UINT64_MAX,
                                      [=](const Load& one) { return one.geared == geared && one.cost >= sharedCost; });
        if (group.count > 0) shared_.push(group);
        totalCost -= scales.costOf(group.size);
    }
    if (anyGeared) packGroups(world, threads, totalCost, sharedCost, true);
    packGroups(world, threads, totalCost, sharedCost, false);
}

/// Packs the islands that cost less than `sharedCost`, and are `geared` or not. Both kinds cost `totalCost` in all.
/// Groups shrink towards the end of each thread's share, so that no thread waits long for another's last.
void IslandSolve::packGroups(const World& world, uint32_t threads, uint64_t totalCost, uint64_t sharedCost,
                             bool geared) {
    const uint64_t share = totalCost / threads + 1;
    const uint64_t least = shared_.empty() ? minGroupCost : minSideGroupCost;
    uint64_t packed = 0;
    for (uint32_t next = 0; next < verdicts_.size();) {
        const uint64_t wanted = threads > 1 ? (share - packed % share) / 2 : maxGroupCost;
        const uint64_t cost = b2Max<uint64_t>(b2Clamp(wanted, least, maxGroupCost), world.state.taskCostThreshold);
        const Group group =
            takeGroup(next, cost, [=](const Load& one) { return one.cost < sharedCost && one.geared == geared; });
        if (group.count > 0) groups_.push(group);
        packed += CostScales(world.state).costOf(group.size);
    }
}

/// Makes members of the islands that `fits` accepts, from the verdict `next` on, until they cost so much.
template <class Fits>
MANYBOX_INLINE IslandSolve::Group IslandSolve::takeGroup(uint32_t& next, uint64_t cost, Fits fits) {
    const IslandVerdict* const verdicts = verdicts_.begin();
    const Load* const loads = loads_.begin();
    uint32_t *const members = members_.begin() + memberCount_, *const places = memberVerdicts_.begin() + memberCount_;
    GroupSize size;
    size_t count = 0, at = next;
    for (uint64_t taken = 0, end = verdicts_.size(); at < end && taken < cost; ++at) {
        const Load& load = loads[at];
        if (!fits(load)) continue;
        taken += load.cost;
        size = {size.bodies + load.size.bodies, size.contacts + load.size.contacts, size.joints + load.size.joints};
        members[count] = verdicts[at].island;
        places[count++] = uint32_t(at);
    }
    next = uint32_t(at);
    return {std::exchange(memberCount_, memberCount_ + uint32_t(count)), uint32_t(count), size};
}

void IslandSolve::solveGroup(StepContext& step, const Group& group, uint32_t slot, Workers workers) {
    World& world = step.world;
    ConstraintGroup& solver = solvers_[slot];
    const Span<const uint32_t> islands{&members_[group.first], group.count};
    const auto addProfileTime = [&](float b2Profile::*field) {
        if (slot == 0) step.addProfileTime(field);
    };

    solver.begin(context_, *kernels_, islands, &memberConverged_[group.first], workers);
    const Span<const uint32_t> bodies = solver.bodies();
    workers.forEach(bodies.count, 4 * bodyGrain, [&](uint32_t begin, uint32_t end) {
        const b2Vec2 gravity = world.state.gravity;
        const float timeStep = settings_.timeStep;
        Velocity* const velocities = solver.velocities();
        for (uint32_t i = begin; i < end; ++i) {
            if (i + bodyLookAhead < end) prefetchMotion(world.bodies[bodies[i + bodyLookAhead]]);
            velocities[i] = applyForces(world.bodies.edit(bodies[i]), i, gravity, timeStep);
        }
        if (world.uses(Feature::locks)) holdLockedBodies(solver.context(), {bodies.first + begin, end - begin});
        step.overflows.screenVelocities(world, solver, begin, end);
    });
    BatchLine stackLines[stackLineCount];
    solver.keepFirstBatchesIn({stackLines, workers.size() == 1 ? stackLineCount : 0});
    for (const ScheduledPass& pass : scheduleOf(anyDirect_)) {
        pass.run(solver, settings_);
        if (pass.profileField != nullptr) addProfileTime(pass.profileField);
    }
    step.overflows.screenDisplacements(world, solver);

    workers.forEach(bodies.count, bodyGrain, [&](uint32_t begin, uint32_t end) {
        BodyMover mover(solver, *wideKernels_, *timers_, moveBuffer_);
        for (; begin < end; begin += bodyGrain) {
            const uint32_t stop = b2Min(begin + bodyGrain, end);
            const uint64_t sleepy = mover.move(begin, stop);
            if (sleepy != 0) noteSleepy(group, solver, begin, stop, sleepy);
        }
    });
    for (uint32_t member = group.first; member < group.first + group.count; ++member)
        verdicts_[memberVerdicts_[member]].converged = memberConverged_[member];
    addProfileTime(&b2Profile::broadphaseSyncFixtures);
}

/// Adds the sleepy bodies among some slots to their islands' verdicts.
void IslandSolve::noteSleepy(const Group& group, const ConstraintGroup& solver, uint32_t begin, uint32_t end,
                             uint64_t sleepy) {
    const Span<const uint32_t> starts = solver.islandStarts();
    auto member = uint32_t(std::upper_bound(starts.begin(), starts.end(), begin) - starts.begin()) - 1;
    for (; starts[member] < end; ++member) {
        uint32_t count = 0;
        for (uint32_t slot = b2Max(starts[member], begin); slot < b2Min(starts[member + 1], end); ++slot)
            count += uint32_t(sleepy >> (slot - begin)) & 1U;
        if (count > 0) verdicts_[memberVerdicts_[group.first + member]].sleepyCount.add(count);
    }
}

} // namespace manybox
