// Each measurement has a fresh world and a fresh pool, whose making is not timed.
#include "cli/measurement.h"

#include "scenes/framework/simulation.h"

#include <algorithm>
#include <chrono>

namespace cli {
namespace {

void timeOneStep(scenes::Simulation& simulation, b2TaskExecutor& executor, Measurement& result) {
    auto start = std::chrono::steady_clock::now();
    simulation.step({&executor});
    double elapsed = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();

    const b2Profile& profile = simulation.world().GetProfile();
    result.totalTime += elapsed;
    result.slowestStep = std::max(result.slowestStep, elapsed);
    result.stepTime += profile.step;
    for (size_t i = 0; i < stages.size(); ++i) result.stageTimes[i] += profile.*stages[i].field;
}

} // namespace

double Measurement::timeOf(float b2Profile::*field) const {
    for (size_t i = 0; i < stages.size(); ++i)
        if (stages[i].field == field) return stageTimes[i];
    return 0;
}

Measurement measure(const Trial& trial, const std::function<void(double)>& onProgress) {
    b2ThreadPoolOptions pool;
    pool.totalThreadCount = trial.threads;
    b2ThreadPoolTaskExecutor executor(pool);
    scenes::Simulation simulation(*trial.type);
    scenes::applySettings(simulation.scene(), trial.settings);
    if (trial.solver) simulation.world().SetSolver(*trial.solver);
    if (trial.atStart) trial.atStart(simulation.world());

    Measurement result;
    for (int step = -trial.warmUpSteps; step < trial.steps; ++step) {
        if (step < 0)
            simulation.step({&executor});
        else
            timeOneStep(simulation, executor, result);
        onProgress(ratio(simulation.stepIndex(), double(trial.warmUpSteps) + trial.steps));
    }

    if (trial.atEnd) trial.atEnd(simulation.world());
    const b2World& world = simulation.world();
    result.threads = int(executor.GetThreadCount());
    result.bodies = world.GetBodyCount();
    result.joints = world.GetJointCount();
    result.contacts = world.GetContactCount();
    result.outcome = simulation.scene().outcome();
    result.panel = scenes::readPanel(simulation.scene());
    result.hash = world.ComputeHash();
    return result;
}

int availableThreads() { return b2ThreadPool().GetThreadCount(); }

} // namespace cli
