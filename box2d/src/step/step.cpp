// The step: its stages in order, and how it is taken up again after a callback has left it abruptly.
#include "step/step.h"

#include "model/shapes.h"
#include "step/continuous.h"
#include "step/corrections/seamless_ground.h"
#include "step/filtering.h"
#include "step/island_solve.h"
#include "step/island_upkeep.h"
#include "step/narrow_phase.h"
#include "step/post_solve.h"

/// Box2D's switch for the two-point block solver. No header declares it; games do so themselves.
extern B2_API bool g_blockSolve;
bool g_blockSolve = true;

namespace manybox {

class Pipeline {
public:
    explicit Pipeline(World& world) : world_(world), step_(world) {}

    void run(const SolveSettings& settings, b2TaskExecutor* executor) {
        begin(executor);
        finishInterruptedStep();
        markMoment(world_.hooks.observer);
        if (!world_.isReplayed()) findActiveEdits(world_, world_.shapesToCompare);
        takeShapeEdits();
        // Helpers that the solver is likely to need can wake now, and share the smaller loops before it.
        if (solver_.isParallel() && settings.timeStep > 0.0f) step_.team.startHelpers();
        findPairs();
        world_.state.steppedSerial = world_.state.nextSerial;
        collide();
        if (settings.timeStep > 0.0f) {
            if (world_.state.progress != Progress::paused) solve(settings);
            collideContinuously();
        }
        if (world_.state.progress != Progress::paused) world_.state.progress = Progress::finished;
        if (world_.state.autoClearForces) clearForces(world_);
        step_.overflows.disableCulprits(step_);
        observe(world_.hooks.observer, {CallbackSite::stepEnd}, [] {});
        end();
    }

    /// For an exception: the game gets its world back at once, and the next step delivers what is still due.
    void abandon() {
        continuous_.unwind(world_);
        const bool forcesUsed =
            world_.state.progress == Progress::solved || world_.state.progress == Progress::continuous;
        if (forcesUsed && world_.state.autoClearForces) clearForces(world_);
        end();
    }

    void leaveEngine() { step_.leaveEngine(); }
    Team& team() { return step_.team; }

    const void* thread = nullptr;
    uintptr_t stackAtEntry = 0;

private:
    void begin(b2TaskExecutor* executor) {
        world_.lock = Lock::stepping;
        world_.midChange = false;
        step_.startProfile();
        step_.overflows.beginStep();
        step_.team.setExecutor(executor);
        step_.enterEngine();
    }

    void takeShapeEdits() {
        if (!world_.shapesToCompare.wasUsed() && world_.hooks.observer == nullptr) return;
        step_.runClassic(
            [&] { observe(world_.hooks.observer, {CallbackSite::shapeEdits}, [&] { commitShapeEdits(world_); }); });
    }

    void findPairs() {
        markMoment(world_.hooks.observer);
        const uint32_t oldCount = world_.contacts.liveCount();
        pairs_.findNewContacts(step_);
        const uint32_t newCount = world_.contacts.liveCount() - oldCount;
        if (world_.isReplayed() || findEditsInNewContacts(world_, newCount, world_.shapesToCompare)) takeShapeEdits();
        step_.charge(&b2Profile::broadphaseFindContacts);
    }

    void collide() {
        refilterContacts(step_);
        observeManifoldEdits(world_.hooks.observer);
        narrowPhase_.updateContacts(step_);
        markManifoldsWritten(world_.hooks.observer);
        narrowPhase_.deliverEvents(step_);
        applyVetoes(world_);
        step_.charge(&b2Profile::collide);
    }

    void solve(const SolveSettings& settings) {
        postSolve_.makeRoom(world_);
        timers_.plan(world_);
        islands_.settle(world_, step_.team);
        step_.charge(&b2Profile::solveTraversal);
        observeManifoldEdits(world_.hooks.observer);
        solver_.solve(step_, settings, timers_);
        markManifoldsWritten(world_.hooks.observer);
        world_.state.progress = Progress::solved;
        world_.state.lastTimeStep = settings.timeStep;
        world_.state.lastVelocityIterations = settings.velocityIterations;
        ++world_.state.stepCount;
        step_.overflows.investigate(solver_.context(), settings.velocityIterations, settings.positionIterations);
        postSolve_.report(step_, timers_, solver_.verdicts());
        step_.charge(&b2Profile::solve);
        timers_.finish(world_, step_.team, solver_.verdicts());
        step_.overflows.haltCulprits(world_);
        islands_.splitAndSleep(world_, step_.team, solver_.verdicts());
        step_.charge(&b2Profile::solveTraversal);
        findPairs();
    }

    void collideContinuously() {
        world_.state.progress = Progress::continuous;
        continuous_.forgetPaths();
        const bool finished = !world_.state.continuous || continuous_.run(step_, pairs_);
        if (finished && SensorSweep::isNeeded(world_)) continuous_.sweepSensors(step_);
        world_.state.progress = finished ? Progress::finished : Progress::paused;
        step_.charge(&b2Profile::solveTOI);
    }

    /// Delivers the callbacks that are still due. If bodies had moved, they also get their continuous collision.
    void finishInterruptedStep() {
        const Progress progress = world_.state.progress;
        if (progress == Progress::finished) return;
        continuous_.unwind(world_);
        step_.runClassic(
            [&] { world_.awakeContacts.forEach([&](uint32_t contact) { deliverDueEvents(world_, contact); }); });
        deliverImpactReports(step_);
        if (progress != Progress::solved && progress != Progress::continuous) return;
        world_.state.boundsChanged = true;
        findPairs();
        collideContinuously();
    }

    void end() {
        step_.leaveEngine();
        world_.lock = Lock::open;

        // Box2D's fields include their parts, and its `solve` includes the broad phase.
        step_.charge(&b2Profile::solve);
        b2Profile& profile = world_.profile;
        profile.broadphase = profile.broadphaseSyncFixtures + profile.broadphaseFindContacts;
        profile.solve += profile.solveTraversal + profile.solveInit + profile.solveVelocity + profile.solvePosition +
                         profile.broadphase;
        profile.solveTOI += profile.solveTOIFindMinContact;
    }

    World& world_;
    StepContext step_;
    PairSearch pairs_;
    NarrowPhase narrowPhase_;
    IslandUpkeep islands_;
    IslandSolve solver_;
    SleepTimers timers_;
    PostSolve postSolve_;
    Continuous continuous_;
};

namespace {

/// A longjmp out of a callback leaves the world locked, just as it is for a Step called from a callback. To tell the
/// two apart, a step runs this far down the stack: the second lies below the gap, and the first above it.
constexpr size_t stackGapBytes = 8192;

MANYBOX_INLINE uintptr_t stackPosition() {
#if defined(_MSC_VER) && !defined(__clang__)
    return reinterpret_cast<uintptr_t>(_AddressOfReturnAddress());
#else
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
#endif
}

MANYBOX_NO_ADDRESS_SANITIZER MANYBOX_NOINLINE void runBelowGap(Pipeline& pipeline, const SolveSettings& settings,
                                                               b2TaskExecutor* executor) {
    volatile char gap[stackGapBytes];
    [[maybe_unused]] volatile char* volatile escape = gap; // or the compiler would shrink it
    pipeline.run(settings, executor);
    gap[0] = 0;
}

} // namespace

static_assert(sizeof(Pipeline) <= maxPipelineBytes);

Pipeline* createPipeline(World& world) { return createObject<Pipeline>(world); }

void destroyPipeline(Pipeline* pipeline) { destroyObject(pipeline); }

Timeline*& timelineOf(Pipeline& pipeline) { return pipeline.team().timeline(); }

bool isInsideStep(const World& world) {
    if (world.lock == Lock::open) return false;
    const Pipeline& pipeline = *world.pipeline;
    return pipeline.thread != thisThread() || stackPosition() + stackGapBytes < pipeline.stackAtEntry;
}

void step(World& world, float timeStep, int32_t velocityIterations, int32_t positionIterations,
          b2TaskExecutor* executor) {
    Pipeline& pipeline = *world.pipeline;
    pipeline.thread = thisThread();
    pipeline.stackAtEntry = stackPosition();
    const SolveSettings settings{timeStep, velocityIterations, positionIterations};
    Observer* const& observer = world.hooks.observer; // a callback may stop the recording
    world.state.blockSolve = observer == nullptr
                                 ? g_blockSolve
                                 : observer->beginStep(timeStep, velocityIterations, positionIterations, g_blockSolve);
#ifdef MANYBOX_EXCEPTIONS
    try {
        runBelowGap(pipeline, settings, executor);
    } catch (...) {
        pipeline.abandon();
        if (observer != nullptr) observer->endStep(true);
        throw;
    }
#else
    runBelowGap(pipeline, settings, executor);
#endif
    if (observer != nullptr) observer->endStep(false);
}

void leaveStep(World& world, bool thrown) { thrown ? world.pipeline->abandon() : world.pipeline->leaveEngine(); }

void clearForces(World& world) {
    if (!world.state.forcesApplied.get()) return;
    world.state.forcesApplied.set(false);
    world.awakeBodies.forEach([&](uint32_t index) {
        Body& body = world.bodies.edit(index);
        body.force = b2Vec2(0.0f, 0.0f);
        body.torque = 0.0f;
    });
}

} // namespace manybox
