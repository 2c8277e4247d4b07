// manybox run
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/measurement.h"
#include "cli/progress_bar.h"
#include "cli/refusals.h"
#include "cli/saved_world_argument.h"
#include "scenes/reproducibility/check.h"

#include <algorithm>
#include <cstdio>

namespace cli {
namespace {

struct RunReport {
    Trial trial;
    Measurement result;
    std::optional<Measurement> onOneThread;

    double speedUp() const { return ratio(onOneThread->totalTime, result.totalTime); }
};

Measurement measureWithBar(const Trial& trial, const std::string& label) {
    ProgressBar bar(label);
    return measure(trial, [&](double fraction) { bar.show(fraction); });
}

const char* pluralEnding(int count) { return count == 1 ? "" : "s"; }

void printStages(const Measurement& result, int steps) {
    auto row = [&](const char* label, double time, int indent = 0) {
        std::printf("%*s%-*s %10.1f %10.3f %6.1f%%\n", indent, "", 18 - indent, label, time, ratio(time, steps),
                    100 * ratio(time, result.totalTime));
    };
    std::printf("%-18s %10s %10s %7s\n", "stage", "ms", "ms a step", "share");
    double unaccounted = result.stepTime;
    for (size_t i = 0; i < stages.size(); ++i) {
        double time = result.stageTimes[i];
        // As in Box2D, the profile counts the broad phase within `solve`. The table gives it a row of its own.
        if (stages[i].field == &b2Profile::solve) time -= result.timeOf(&b2Profile::broadphase);
        row(stages[i].label, time, stages[i].isPart ? 2 : 0);
        if (!stages[i].isPart) unaccounted -= time;
    }
    row("rest of the step", std::max(unaccounted, 0.0));
    row("the scene's code", std::max(result.totalTime - result.stepTime, 0.0));
    row("total", result.totalTime);
}

void printRun(const RunReport& report) {
    const Measurement& result = report.result;
    int steps = report.trial.steps;
    std::printf("%s: %d step%s on %d thread%s, %s lanes\n", report.trial.type->name, steps, pluralEnding(steps),
                result.threads, pluralEnding(result.threads), b2GetSimdName(b2GetSimd()));
    std::printf("at the end: %d bodies, %d joints, %d contacts\n\n", result.bodies, result.joints, result.contacts);
    printStages(result, steps);
    std::printf("\nslowest step %.3f ms\n", result.slowestStep);
    if (report.onOneThread)
        std::printf("speed-up %.2f over one thread, which took %.1f ms\n", report.speedUp(),
                    report.onOneThread->totalTime);
    for (const scenes::Control& control : result.panel.controls) {
        if (control.isToggle)
            std::printf("control %s=%s\n", control.name.c_str(), control.value != 0 ? "on" : "off");
        else
            std::printf("control %s=%g (%g to %g)\n", control.name.c_str(), control.value, control.low, control.high);
    }
    if (result.outcome.meaning != nullptr)
        std::printf("outcome %.6g: %s\n", result.outcome.value, result.outcome.meaning);
    std::printf("hash %s\n", scenes::formatHash(result.hash).c_str());
}

Json runAsJson(const RunReport& report) {
    const Measurement& result = report.result;
    Json profile = {{"step", result.stepTime}};
    for (size_t i = 0; i < stages.size(); ++i) profile[stages[i].key] = result.stageTimes[i];
    Json controls = Json::object();
    for (const scenes::Control& control : result.panel.controls)
        controls[control.name] = control.isToggle ? Json(control.value != 0) : Json(control.value);

    Json document = {{"scene", report.trial.type->name},
                     {"steps", report.trial.steps},
                     {"threads", result.threads},
                     {"simd", b2GetSimdName(b2GetSimd())},
                     {"controls", controls},
                     {"bodies", result.bodies},
                     {"joints", result.joints},
                     {"contacts", result.contacts},
                     {"totalMs", result.totalTime},
                     {"slowestStepMs", result.slowestStep},
                     {"profileMs", profile}};
    if (report.onOneThread) {
        document["oneThreadMs"] = report.onOneThread->totalTime;
        document["speedUp"] = report.speedUp();
    }
    document["outcome"] = toJson(result.outcome);
    document["hash"] = scenes::formatHash(result.hash);
    return document;
}

/// They need not exist yet.
bool areSameFile(const std::string& name, const std::string& otherName) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const auto resolved = [&](const std::string& text) {
        return fs::weakly_canonical(fs::absolute(fs::u8path(text), ignored), ignored);
    };
    const fs::path path = resolved(name), otherPath = resolved(otherName);
    return (!path.empty() && path == otherPath) || fs::equivalent(path, otherPath, ignored);
}

void checkFiles(const RunArguments& arguments, bool readsFile) {
    if (!arguments.record) return;
    if (arguments.save && areSameFile(*arguments.record, *arguments.save))
        throw UsageError("--record and --save name the same file.");
    if (readsFile && areSameFile(*arguments.record, arguments.scene))
        throw UsageError("--record names the world file that is to be run.");
}

void addFiles(Trial& trial, const RunArguments& arguments, b2Recording& recording) {
    const std::optional<std::string>&record = arguments.record, &save = arguments.save;
    const std::string cannotRecord = "cannot record to '" + record.value_or("") + "'";
    trial.atStart = [&, cannotRecord](b2World& world) {
        if (record) requireSuccess(cannotRecord, [&] { return world.StartRecording(recording, record->c_str()); });
    };
    trial.atEnd = [&, cannotRecord](b2World& world) {
        requireSuccess(cannotRecord, [&] { return world.StopRecording(); });
        if (save) requireSuccess("cannot save '" + *save + "'", [&] { return world.SaveToFile(save->c_str()); });
        if (recording.GetStatus() != b2Status::ok)
            throw UsageError(cannotRecord + " to the end: " + b2GetStatusString(recording.GetStatus()) + ".");
    };
}

} // namespace

ExitCode run(const RunArguments& arguments) {
    const std::unique_ptr<scenes::SavedWorld> file = openIfFile(arguments.scene);
    const scenes::SceneType& type = file ? file->type() : sceneNamed(arguments.scene);
    checkFiles(arguments, file != nullptr);
    selectSimd(arguments.simd);
    Trial trial{&type,
                arguments.threads ? *arguments.threads : availableThreads(),
                arguments.steps.value_or(type.steps),
                0,
                parseSettings(type, arguments.assignments),
                arguments.solver};
    b2Recording recording;
    addFiles(trial, arguments, recording);

    RunReport report{trial, measureWithBar(trial, type.name), {}};
    if (arguments.speedUp) {
        trial.threads = 1;
        trial.atStart = trial.atEnd = nullptr;
        report.onOneThread = measureWithBar(trial, std::string(type.name) + " on one thread");
    }

    if (arguments.json)
        printJson(runAsJson(report));
    else
        printRun(report);

    if (!report.onOneThread || report.onOneThread->hash == report.result.hash) return ExitCode::success;
    std::fprintf(stderr, "manybox: one thread ended with another hash, %s. 'manybox check %s' finds the step.\n",
                 scenes::formatHash(report.onOneThread->hash).c_str(), type.name);
    return ExitCode::failedCheck;
}

} // namespace cli
