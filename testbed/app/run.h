// The three things that the program does: run the window, take a screenshot, or time the preparation of frames.
#pragma once

#include <box2d/b2_solver.h>

#include <optional>
#include <string>
#include <vector>

namespace app {

/// The command line. What it leaves out comes from the settings.
struct Options {
    std::string scene;
    std::string file; ///< A world or a recording to open instead.
    bool recover = false;
    std::string record;
    std::optional<int> steps;
    std::optional<int> threads;
    std::optional<b2Solver> solver;
    std::vector<std::string> assignments;
    std::vector<std::string> overlays;
    std::vector<int> size;
    std::vector<float> view;
    float scale = 0;
    bool paused = false;
    bool background = false;
    std::optional<int> stepDelay;
    bool noPanels = false;
    std::string screenshot;
    std::string status;
    int timedFrames = 0;
};

/// Throws an exception whose text is for the user.
void run(const Options& options);

} // namespace app
