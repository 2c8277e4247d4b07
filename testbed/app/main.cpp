// manybox-testbed: declares the options.
#include "app/run.h"
#include "app/settings.h"
#include "cli/solver_option.h"
#include "cli/whole_number.h"

#include <CLI/CLI.hpp>
#include <box2d/box2d.h>

#include <cstdio>

namespace app {
namespace {

constexpr int badUsage = 2;
constexpr int maxCount = 1'000'000'000;

void addSceneOptions(CLI::App& command, Options& options) {
    command.add_option("FILE", options.file, "A world (.mbw) or a recording (.mbr) to open instead of a scene")
        ->type_name("");
    command.add_flag("--recover", options.recover, "Play the whole frames of a recording whose end is missing");
    command.add_option("--scene", options.scene, "A name from 'manybox list' (default: the last one opened)")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
        ->type_name("NAME");
    command
        .add_option("--steps", options.steps,
                    "Steps to take first (default: 0, or for a screenshot the scene's own count)")
        ->transform(cli::wholeNumber(0, maxCount))
        ->type_name("N");
    command.add_option("--threads", options.threads, "Thread count")
        ->transform(cli::wholeNumber(1, b2_maxThreads))
        ->type_name("N");
    command.add_option("--set", options.assignments, "Set one of the scene's controls; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
    cli::addSolverOption(command, options.solver);
    command.add_flag("--paused", options.paused, "Start paused");
    command.add_flag("--background", options.background, "Step in the background, with interpolation");
    command.add_option("--step-delay", options.stepDelay, "Milliseconds to add to each step")
        ->transform(cli::wholeNumber(stepDelayRange.low, stepDelayRange.high))
        ->type_name("MS");
}

void addPictureOptions(CLI::App& command, Options& options) {
    std::vector<std::string> overlayNames;
    for (const OverlayInfo& info : overlayInfos) overlayNames.emplace_back(info.name);
    command.add_option("--show", options.overlays, "Overlays to turn on")
        ->delimiter(',')
        ->check(CLI::IsMember(overlayNames))
        ->type_name("NAME,NAME");
    command.add_option("--size", options.size, "The window's size, such as 1280x720")
        ->delimiter('x')
        ->expected(2)
        ->transform(cli::wholeNumber(sizeRange.low, sizeRange.high))
        ->type_name("WxH");
    command.add_option("--view", options.view, "The rectangle to frame, in metres: left, bottom, right, top")
        ->delimiter(',')
        ->expected(4)
        ->type_name("L,B,R,T");
    command.add_option("--scale", options.scale, "Magnifies the interface, from 0.5 to 4 (default: the display's)")
        ->type_name("X");
    command.add_flag("--no-panels", options.noPanels, "Show the picture alone");
}

void addOutputOptions(CLI::App& command, Options& options) {
    const auto notEmpty = [](const std::string& name) { return name.empty() ? "the file's name is empty." : ""; };
    command.add_option("--record", options.record, "Record from the start, and save to this file or folder")
        ->check(notEmpty)
        ->type_name("PATH");
    command.add_option("--screenshot", options.screenshot, "Write a PNG file and exit")
        ->check(notEmpty)
        ->type_name("FILE");
    command.add_option("--time-frames", options.timedFrames, "Print the processor time of preparing a frame, and exit")
        ->transform(cli::wholeNumber(1, 1'000'000))
        ->type_name("N");
    command.add_option("--status", options.status, "Write the window's state as JSON after every frame")
        ->check(notEmpty)
        ->type_name("FILE");
}

/// The comparisons are written so that a NaN fails them.
void checkRanges(const CLI::App& command, const Options& options) {
    if (command.count("--scale") > 0 && !(options.scale >= 0.5f && options.scale <= 4))
        throw CLI::ValidationError("--scale", "it must be from 0.5 to 4.");
    for (size_t axis = 0; axis < options.view.size() / 2; ++axis) {
        const float low = options.view[axis], high = options.view[axis + 2];
        if (!(low >= -1e6f && high <= 1e6f && high - low >= 0.01f))
            throw CLI::ValidationError("--view", "it must be at least 0.01 m wide and high, and within 1000 km.");
    }
}

int parseAndRun(int argc, char** argv) {
    CLI::App command("Shows the scenes of the Manybox physics engine in a window. Press H there for the keys.",
                     "manybox-testbed");
    command.set_version_flag("--version", "manybox-testbed " MANYBOX_VERSION, "Print the version and exit");
    command.failure_message([](const CLI::App*, const CLI::Error& error) {
        return std::string("manybox-testbed: ") + error.what() + "\nAdd --help to see the options.\n";
    });
    Options options;
    addSceneOptions(command, options);
    addPictureOptions(command, options);
    addOutputOptions(command, options);
    try {
        command.parse(argc, argv);
        checkRanges(command, options);
    } catch (const CLI::ParseError& error) {
        return command.exit(error) == 0 ? 0 : badUsage; // --help and --version come this way
    }
    run(options);
    return 0;
}

} // namespace
} // namespace app

int main(int argc, char** argv) {
    try {
        return app::parseAndRun(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "manybox-testbed: %s\n", error.what());
        return app::badUsage;
    }
}
