// The reproducibility check: a scene must give the same bits at every step, however it is run.
#pragma once

#include "scenes/framework/controls.h"
#include "scenes/framework/simulation.h"
#include "scenes/reproducibility/detours.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace scenes {

/// The lane widths that this build can use on this processor, narrowest first.
std::vector<b2Simd> supportedSimd();

struct CheckOptions {
    std::optional<int> steps; ///< The scene's own count by default.
    std::vector<Setting> settings;
    std::optional<b2Solver> solver; ///< The scene's own by default.
    std::vector<int> threadCounts{1, 2, 3, 8};
    std::vector<b2Simd> laneWidths = supportedSimd();
    bool rollback = true;
    std::vector<int> detourThreadCounts{1, 4};
    std::vector<int> replayThreadCounts{1, 4};
};

struct Difference {
    int step;           ///< The number of steps taken when it first showed. Zero is the scene as built.
    std::string run;    ///< Such as "3 threads".
    std::string detail; ///< What differs, with both values.
};

/// Runs the scene on the calling thread alone for reference, then once for each thread count, once for each other
/// lane width, with Detours, and with a rollback from the end to a third of the way. After every step it compares the
/// world's hash and the scene's outcome. Last, a recording of the reference is replayed without the scene, and must
/// match its own hashes. It works a step at a time, so that a caller can draw frames or give up.
class ReproducibilityCheck {
public:
    explicit ReproducibilityCheck(const SceneType& type, const CheckOptions& options = {});

    /// Takes one step of one run, and returns whether there is more to do. It switches the lane width for the
    /// length of the call, so no other world may be stepping meanwhile.
    bool advance();

    /// From 0 to 1.
    double progress() const;

    /// The earliest difference of any run so far. Among equals, that of the first run.
    const std::optional<Difference>& difference() const { return difference_; }

    int steps() const { return steps_; }

    /// The hash after the reference run's latest step.
    std::uint64_t referenceHash() const { return reference_.empty() ? 0 : reference_.back().hash; }

private:
    struct Run {
        std::string name;
        int threadCount; // zero steps without an executor
        b2Simd simd;
        bool rollsBack;
        bool takesDetours = false;
        bool replays = false;
    };

    struct Fingerprint {
        std::uint64_t hash;
        double outcome;
    };

    void startRun();
    void takeStep();
    void replayFrame();
    void rollBack();
    void observe();
    void require(b2Status status, const char* action);
    void noteDifference(std::string detail);
    void endRun();

    const SceneType* type_;
    std::vector<Setting> settings_;
    std::optional<b2Solver> solver_;
    int steps_;
    std::vector<Run> runs_;
    std::vector<Fingerprint> reference_; // by number of steps taken
    std::optional<Difference> difference_;

    size_t runIndex_ = 0;
    std::unique_ptr<b2ThreadPoolTaskExecutor> executor_;
    std::optional<Simulation> simulation_;
    b2Recording recording_;
    std::unique_ptr<b2ReplayPlayer> player_;
    Checkpoint checkpoint_;
    Detours detours_;
    bool rolledBack_ = false;
};

/// Runs a whole check. Empty if the scene is reproducible.
std::optional<Difference> findDifference(const SceneType& type, const CheckOptions& options = {});

/// Such as "step 12, 3 threads: hash 00ab... instead of 73cd...".
std::string describe(const Difference& difference);

/// 16 hex digits.
std::string formatHash(std::uint64_t hash);

} // namespace scenes
