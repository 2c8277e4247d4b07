// The stages of a world's step, with their scratch memory.
#pragma once

#include "step/breaking.h"
#include "step/characters/character_stage.h"
#include "step/continuous.h"
#include "step/island_solve.h"
#include "step/island_upkeep.h"
#include "step/moves.h"
#include "step/narrow_phase.h"
#include "step/post_solve.h"

namespace manybox {

class Pipeline {
public:
    explicit Pipeline(World& world) : world_(world), step_(world) {}

    /// All of a step. A callback may leave it at any point, by an exception or a jump.
    void run(const SolveSettings& settings, b2TaskExecutor* executor);

    /// For an exception: the game gets its world back at once, and the next step delivers what is still due.
    void abandon();

    /// Before a step. `world` is its own, which it would otherwise have to wait for. See prefetching.cpp.
    void prefetchSmallWorld(const World& world) const;

    StepContext& context() { return step_; }

private:
    // In step.cpp.
    void wakeHelpers();
    void takeShapeEdits();
    void findPairs();
    void updateContacts();
    void solve(const SolveSettings& settings);
    void sleep();
    void collideContinuously();
    void finish();
    void gatherEvents(Workers workers);

    // In step_entry.cpp.
    void begin(b2TaskExecutor* executor);
    void finishInterruptedStep();
    void end();

    World& world_;
    StepContext step_;
    PairSearch broadPhase_;
    NarrowPhase narrowPhase_;
    IslandUpkeep islands_;
    IslandSolve solver_;
    CharacterStage characters_;
    SleepTimers timers_;
    PostSolve postSolve_;
    Breaking breaking_;
    Continuous continuous_;
    Moves moves_;
};

} // namespace manybox
