// The step: its stages in order.
#include "step/step.h"

#include "model/shapes.h"
#include "model/trimming.h"
#include "step/arrivals.h"
#include "step/corrections/seamless_ground.h"
#include "step/filtering.h"
#include "step/idle.h"
#include "step/one_way_contacts.h"
#include "step/particle_stage.h"
#include "step/pipeline.h"

namespace manybox {

void Pipeline::run(const SolveSettings& settings, b2TaskExecutor* executor) {
    const bool timePasses = settings.timeStep > 0.0f;
    begin(executor);
    finishInterruptedStep();
    if (isMostlyFree(world_)) trim(world_);

    step_.nextStage();
    if (!world_.isReplayed()) findActiveEdits(world_, world_.shapesToCompare);
    takeShapeEdits();
    if (world_.follows(b2_wakeOnArrival)) wakeAroundArrivals(world_);
    const bool hasParticles = timePasses && world_.particles != nullptr;
    if (hasParticles) stepParticles(step_, world_.state.progress != Progress::paused ? settings.timeStep : 0.0f);
    if (timePasses) wakeHelpers();
    findPairs();
    updateContacts(); // begin, end and preSolve events

    if (timePasses && world_.state.progress != Progress::paused) {
        solve(settings); // solve events
        sleep();
        if (hasCharacters(world_)) characters_.push(world_, settings.timeStep);
        if (world_.uses(Feature::breaking)) breaking_.destroyOverloaded(step_);
        findPairs();
        if (hasCharacters(world_)) characters_.releaseGrounds();
    }
    if (timePasses) collideContinuously(); // impact events, and more begin, end and preSolve events
    if (hasParticles) sweepParticles(step_);
    if (timePasses && world_.uses(Feature::surfaces)) endDrops(world_);

    finish();
    if (timePasses && step_.team.timeline() == nullptr) noteIfIdle(world_);
    end();
}

/// Helpers that the solver needs can share the smaller loops around it too. A listener's turn sends them away.
void Pipeline::wakeHelpers() {
    if (solver_.isParallel()) step_.team.startHelpers();
}

void Pipeline::takeShapeEdits() {
    if (!world_.shapesToCompare.wasUsed() && !step_.isObserved()) return;
    step_.runClassic([&] { step_.atSite({CallbackSite::shapeEdits}, [&] { commitShapeEdits(world_); }); });
}

void Pipeline::findPairs() {
    step_.nextStage();
    const uint32_t oldCount = world_.contacts.liveCount();
    broadPhase_.findNewContacts(step_);
    const uint32_t newCount = world_.contacts.liveCount() - oldCount;
    if (world_.isReplayed() || findEditsInNewContacts(world_, newCount, world_.shapesToCompare)) takeShapeEdits();
    step_.addProfileTime(&b2Profile::broadphaseFindContacts);
}

void Pipeline::updateContacts() {
    world_.state.steppedSerial = world_.state.nextSerial;
    refilterContacts(step_);
    step_.runObservedStage([&] { narrowPhase_.updateContacts(step_); });
    narrowPhase_.deliverEvents(step_);
    updateSeamsAfterPreSolve(world_);
    step_.addProfileTime(&b2Profile::collide);
}

void Pipeline::solve(const SolveSettings& settings) {
    const bool withCharacters = hasCharacters(world_);
    const bool withHits = world_.hooks.events.gathers(b2_hitEvents);
    wakeHelpers();
    if (withCharacters) characters_.prepare(world_);
    if (withHits) step_.hits.findApproaches(world_, step_.team, narrowPhase_.changedContacts());
    postSolve_.makeRoom(world_);
    timers_.plan(world_);
    islands_.settle(world_, step_.team);
    step_.addProfileTime(&b2Profile::solveTraversal);
    const auto solveIslands = [&] { solver_.solve(step_, settings, timers_); };
    step_.runObservedStage(
        [&] { withCharacters ? characters_.solveLoaded(world_, settings.timeStep, solveIslands) : solveIslands(); });
    world_.state.progress = Progress::solved;
    if (!step_.isObserved()) world_.inlineWrites.set(InlineWrites::velocities);
    countStep(world_.state, settings.timeStep, settings.velocityIterations);
    step_.overflows.investigate(solver_.context(), settings.velocityIterations, settings.positionIterations);
    if (withHits) step_.hits.takeImpulses(world_);
    if (withCharacters) characters_.move(step_, settings.timeStep);
    if (world_.hooks.events.gathers(b2_moveEvents)) moves_.noteAwake(world_);
    postSolve_.report(step_, timers_, solver_.verdicts());
    if (world_.uses(Feature::breaking)) breaking_.findOverloaded(world_);
    step_.addProfileTime(&b2Profile::solve);
}

void Pipeline::sleep() {
    wakeHelpers();
    timers_.finish(world_, step_.team, solver_.verdicts());
    step_.overflows.haltCulprits(world_);
    islands_.splitAndSleep(world_, step_.team, solver_.verdicts());
    step_.addProfileTime(&b2Profile::solveTraversal);
}

void Pipeline::collideContinuously() {
    world_.state.progress = Progress::continuous;
    if (world_.hooks.events.gathers(b2_moveEvents)) moves_.noteAwake(world_); // a paused step has had no solve
    continuous_.forgetPaths();
    const bool finished = !world_.state.continuous || continuous_.run(step_, broadPhase_);
    if (finished && SensorSweep::isNeeded(world_)) continuous_.sweepSensors(step_);
    world_.state.progress = finished ? Progress::finished : Progress::paused;
    step_.addProfileTime(&b2Profile::solveTOI);
}

void Pipeline::finish() {
    if (world_.state.progress != Progress::paused) world_.state.progress = Progress::finished;
    if (world_.state.autoClearForces) clearForces(world_);
    step_.overflows.disableCulprits(step_);
    step_.atSite({CallbackSite::stepEnd});
    gatherEvents({&step_.team});
}

void Pipeline::gatherEvents(Workers workers) {
    step_.hits.gather(world_, workers);
    moves_.gather(world_, workers);
}

void clearForces(World& world) {
    if (!world.state.forcesApplied.get()) return;
    world.state.forcesApplied.set(false);
    world.inlineWrites.set(b2Min(world.inlineWrites.get(), InlineWrites::velocities));
    world.awakeBodies.forEach([&](uint32_t index) {
        Body& body = world.bodies.edit(index);
        body.force = b2Vec2(0.0f, 0.0f);
        body.torque = 0.0f;
    });
}

} // namespace manybox
