// manybox bench --rollback
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/measurement.h"
#include "cli/progress_bar.h"
#include "scenes/framework/simulation.h"

#include <chrono>
#include <cstdio>

namespace cli {
namespace {

constexpr int ringLength = 8;
constexpr int stepsBetweenRollbacks = 10;

/// The mean time of the calls that it has been given, in microseconds.
class MeanTime {
public:
    template <class Call>
    void time(Call call) {
        const auto start = std::chrono::steady_clock::now();
        call();
        total_ += std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
        count_ += 1;
    }

    double value() const { return ratio(total_, count_); }

private:
    double total_ = 0, count_ = 0;
};

struct RollbackCost {
    MeanTime step, save, restore;
    size_t byteCount = 0;

    double roundTrip() const { return save.value() + restore.value(); }
};

/// As a draw loop without const does. The game might edit them from then on, so each save compares them.
void fetchEverything(b2World& world) {
    for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
        body->GetUserData();
        for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
            fixture->GetUserData();
            fixture->GetShape();
        }
    }
}

/// Saves a simulation before each step. The scene's own state goes beside the snapshots, and is not timed.
class TimedRing {
public:
    TimedRing(const scenes::SceneType& type, int threads, bool mutablePointers)
        : executor_(poolOf(threads)), simulation_(type) {
        for (auto& scene : scenes_) scene.reset(type.create());
        if (mutablePointers) fetchEverything(simulation_.world());
        for (int step = 0; step < type.warmUpSteps; ++step) simulation_.step({&executor_});
        for (int step = 0; step < ringLength; ++step) advance();
        cost = {};
    }

    void advance() {
        b2Snapshot& snapshot = snapshots_[slotOf(simulation_.stepIndex())];
        simulation_.type().assign(*scenes_[slotOf(simulation_.stepIndex())], simulation_.scene());
        cost.save.time([&] { require(simulation_.world().SaveSnapshot(snapshot)); });
        cost.step.time([&] { simulation_.step({&executor_}); });
        cost.byteCount = snapshot.GetByteCount();
    }

    /// Goes as far back as the ring reaches, and steps to the present again.
    void rollBack() {
        const size_t slot = slotOf(simulation_.stepIndex() - (ringLength - 1));
        cost.restore.time([&] { require(simulation_.world().RestoreSnapshot(snapshots_[slot])); });
        simulation_.type().assign(simulation_.scene(), *scenes_[slot]);
        for (int step = 1; step < ringLength; ++step) advance();
    }

    RollbackCost cost;

private:
    static size_t slotOf(int step) { return size_t(step % ringLength); }

    static b2ThreadPoolOptions poolOf(int threads) {
        b2ThreadPoolOptions options;
        options.totalThreadCount = threads;
        return options;
    }

    static void require(b2Status status) {
        if (status != b2Status::ok) throw std::runtime_error(b2GetStatusString(status));
    }

    b2ThreadPoolTaskExecutor executor_;
    scenes::Simulation simulation_;
    std::array<b2Snapshot, ringLength> snapshots_;
    std::array<std::unique_ptr<scenes::Scene>, ringLength> scenes_;
};

RollbackCost cheapestRollback(const scenes::SceneType& type, int threads, const BenchArguments& arguments) {
    const int steps = arguments.steps.value_or(type.steps);
    ProgressBar bar(type.name);
    RollbackCost best;
    for (int repeat = 0; repeat < arguments.repeats; ++repeat) {
        TimedRing ring(type, threads, arguments.mutablePointers);
        for (int step = 0; step < steps; ++step) {
            ring.advance();
            if (step % stepsBetweenRollbacks == 0) ring.rollBack();
            bar.show((repeat + double(step) / steps) / arguments.repeats);
        }
        if (repeat == 0 || ring.cost.roundTrip() < best.roundTrip()) best = ring.cost;
    }
    return best;
}

} // namespace

ExitCode benchRollback(const BenchArguments& arguments) {
    const auto types =
        scenesNamed(!arguments.scenes.empty() ? arguments.scenes
                                              : std::vector<std::string>{"small_game", "large_pyramid", "ragdolls",
                                                                         "open_world", "scattered_world"});
    if (arguments.threadCounts.size() > 1) throw UsageError("--rollback takes one count for --threads.");
    const int threads = arguments.threadCounts.empty() ? 1 : arguments.threadCounts.front();
    selectSimd(arguments.simd);

    if (!arguments.json)
        std::printf("Mean microseconds with a ring of %d, best of %d\n\n%-20s %10s %9s %9s %9s %14s\n", ringLength,
                    arguments.repeats, "scene", "bytes", "step", "save", "restore", "both, in steps");
    Json rows = Json::array();
    for (const scenes::SceneType* type : types) {
        const RollbackCost cost = cheapestRollback(*type, threads, arguments);
        rows.push_back({{"scene", type->name},
                        {"bytes", cost.byteCount},
                        {"stepUs", cost.step.value()},
                        {"saveUs", cost.save.value()},
                        {"restoreUs", cost.restore.value()}});
        if (arguments.json) continue;
        std::printf("%-20s %10zu %9.1f %9.1f %9.1f %14.2f\n", type->name, cost.byteCount, cost.step.value(),
                    cost.save.value(), cost.restore.value(), ratio(cost.roundTrip(), cost.step.value()));
        std::fflush(stdout);
    }
    if (arguments.json) printJson({{"threads", threads}, {"repeats", arguments.repeats}, {"scenes", rows}});
    return ExitCode::success;
}

} // namespace cli
