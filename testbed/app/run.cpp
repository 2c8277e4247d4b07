// Puts the parts together, and loops over frames.
#include "app/run.h"

#include "app/input.h"
#include "app/renderer.h"
#include "app/status.h"
#include "cli/refusals.h"
#include "scenes/framework/catalog.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <utility>

namespace app {
namespace {

constexpr float shortestFrameSeconds = 1.0f / 240; // for displays that do not wait for their refresh
constexpr float idleFrameSeconds = 0.1f;
constexpr int framesToSettle = 4; // ImGui sizes some things by the previous frame.

/// The processor time of this thread, which other programs' load does not inflate. Elsewhere, the process's.
double threadMilliseconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * double(time.tv_sec) + 1e-6 * double(time.tv_nsec);
#else
    return 1e3 * double(std::clock()) / CLOCKS_PER_SEC;
#endif
}

Settings withOptions(Settings settings, const Options& options) {
    if (!options.scene.empty()) {
        settings.scene = cli::sceneNamed(options.scene).name;
    } else if (scenes::findScene(settings.scene) == nullptr) {
        settings.scene = Settings().scene;
    }
    if (options.threads) settings.threads = *options.threads;
    if (!options.size.empty()) settings.width = options.size[0], settings.height = options.size[1];
    if (options.background) settings.background = settings.interpolation = true;
    if (options.stepDelay) settings.stepDelay = *options.stepDelay;
    if (options.noPanels) settings.showPanels = false;
    for (const OverlayInfo& info : overlayInfos)
        if (std::count(options.overlays.begin(), options.overlays.end(), info.name) > 0)
            settings.overlays.*info.flag = true;
    return settings;
}

/// Without `interactive` nobody could answer the offer to recover.
OpenedFile readNamedFile(const Options& options, bool interactive) {
    if (options.file.empty()) return {};
    OpenedFile file = readFile(options.file);
    if (options.recover) file.incomplete = false;
    if (file.incomplete && !interactive)
        throw cli::UsageError(cli::cannotOpen(options.file) +
                              ": its end is missing. Add --recover to play its whole frames.");
    if (file.replay && !(options.assignments.empty() && options.record.empty()))
        throw cli::UsageError("--set and --record need a scene or a world, and '" + options.file + "' is a recording.");
    if (file.replay && options.solver)
        throw cli::UsageError("--solver needs a scene or a world, and '" + options.file + "' is a recording.");
    return file;
}

std::vector<scenes::Setting> parseAssignments(const Options& options, const LiveScene* live) {
    return live != nullptr ? cli::parseSettings(live->type(), options.assignments) : std::vector<scenes::Setting>();
}

class Testbed {
public:
    Testbed(const Options& options, const Settings& settings, bool visible)
        : bench_(settings, readNamedFile(options, visible)), assignments_(parseAssignments(options, bench_.live())),
          window_(settings.width, settings.height, options.scale, visible) {
        if (LiveScene* live = bench_.live()) {
            scenes::applySettings(live->simulation().scene(), assignments_);
            if (options.solver) live->world().SetSolver(*options.solver);
        }
        bench_.recorder.path = options.record;
        if (!options.record.empty()) bench_.toggleRecording();
        const bool usesOwnCount = !options.screenshot.empty() && !bench_.isFromFile();
        int steps = options.steps.value_or(usesOwnCount ? bench_.live()->type().steps : 0);
        while (steps > 0 && bench_.step()) --steps;
        bench_.paused = options.paused;
        for (int i = 0; i < framesToSettle; ++i) screen_.prepare(window_, bench_);
        if (const auto& view = options.view; !view.empty()) screen_.camera.frame({view[0], view[1], view[2], view[3]});
    }
    Testbed(const Testbed&) = delete;
    Testbed& operator=(const Testbed&) = delete;
    ~Testbed() { bench_.realTime.stop(); }

    void showNotice(const std::string& message) { bench_.notice.show(message); }

    /// Throws if there is a recording that cannot be saved.
    void finishRecording() {
        if (!saveRecording()) throw std::runtime_error("the recording was not saved.");
    }

    /// Returns the settings as the user left them.
    Settings interact(const std::string& statusPath) {
        Input input(window_, screen_, bench_);
        b2Timer frameTimer;
        bool busy = true;
        for (int quietFrames = 0; !isDone();) {
            const bool idle = window_.isMinimized() || (!busy && quietFrames > framesToSettle);
            const float pause = (idle ? idleFrameSeconds : shortestFrameSeconds) - 1e-3f * frameTimer.GetMilliseconds();
            const std::vector<Event> events = window_.takeEvents(double(pause));
            const float elapsed = 1e-3f * frameTimer.GetMilliseconds();
            const float seconds = idle ? 0 : b2Min(elapsed, idleFrameSeconds);
            frameTimer.Reset();
            if (window_.isMinimized()) continue;
            if (!idle) screen_.framePlot.add(elapsed);

            const bool worldIsIdle = bench_.realTime.takeBack();
            const b2Vec2 center = screen_.camera.center();
            input.apply(events, seconds, worldIsIdle);
            quietFrames = events.empty() && center == screen_.camera.center() ? b2Min(quietFrames + 1, 1000) : 0;
            if (worldIsIdle) { // Otherwise the panels are drawn as they were.
                bench_.advance(double(seconds));
                screen_.prepare(window_, bench_);
                busy = bench_.isBusy();
                if (!statusPath.empty()) writeStatus(statusPath, screen_, bench_);
            }
            bench_.realTime.update(worldIsIdle);
            draw();
            window_.present();
        }
        const Metrics metrics = window_.metrics();
        const auto points = [&](float units) {
            return b2Clamp(int(std::lround(units / metrics.unitsPerPoint)), sizeRange.low, sizeRange.high);
        };
        bench_.settings.width = points(metrics.size.x);
        bench_.settings.height = points(metrics.size.y);
        return bench_.settings;
    }

    void takeScreenshot(const std::string& path) {
        screen_.prepare(window_, bench_);
        window_.capture(path, [&] { draw(); });
    }

    /// A step comes between frames, as in use, so that each frame meets the caches as a step leaves them.
    void timeFrames(int count) {
        std::vector<double> times;
        for (int i = 0; i < count; ++i) {
            bench_.step();
            const double start = threadMilliseconds();
            screen_.prepare(window_, bench_);
            times.push_back(threadMilliseconds() - start);
        }
        std::sort(times.begin(), times.end());
        std::printf("%zu figures; median %.3f ms, slowest %.3f ms\n", screen_.canvas.figures().size(),
                    times[times.size() / 2], times.back());
    }

private:
    bool saveRecording() {
        bench_.realTime.stop();
        bench_.recorder.stop();
        return bench_.recorder.save();
    }

    /// The first wish to quit is refused if it would lose a recording.
    bool isDone() {
        if (!window_.shouldClose()) return false;
        if (saveRecording() || std::exchange(warnedOfLoss_, true)) return true;
        window_.stayOpen();
        showNotice(
            "The recording could not be saved. Give it another place in the File tab, or quit again to lose it.");
        return false;
    }

    void draw() {
        renderer_.draw(screen_.figures(bench_.realTime.stepper()), window_.metrics());
        window_.drawInterface();
    }

    Workbench bench_;
    std::vector<scenes::Setting> assignments_; // Before the window, so that bad input is named even without a display.
    Window window_;
    Renderer renderer_;
    Screen screen_;
    bool warnedOfLoss_ = false;
};

} // namespace

void run(const Options& options) {
    if (!options.screenshot.empty() || options.timedFrames > 0) { // These do not depend on the user's settings.
        Testbed testbed(options, withOptions({}, options), false);
        if (options.timedFrames > 0) testbed.timeFrames(options.timedFrames);
        if (!options.screenshot.empty()) testbed.takeScreenshot(options.screenshot);
        return testbed.finishRecording();
    }
    const std::filesystem::path path = settingsPath();
    std::string problem;
    const Settings stored = loadSettings(path, problem);
    Testbed testbed(options, withOptions(stored, options), true);
    if (!problem.empty()) testbed.showNotice(problem);
    const Settings settings = testbed.interact(options.status);
    try {
        if (!path.empty()) saveSettings(path, settings);
    } catch (const std::exception& error) {
        warn(std::string("the settings were not saved: ") + error.what());
    }
}

} // namespace app
