// --solver, which the command and the window share.
#pragma once

#include <CLI/CLI.hpp>
#include <box2d/b2_solver.h>

#include <optional>

namespace cli {

inline CLI::Option* addSolverOption(CLI::App& command, std::optional<b2Solver>& solver) {
    const auto take = [&solver](const std::string& name) {
        solver = name == "rigid" ? b2Solver::rigid : b2Solver::classic;
    };
    return command.add_option_function<std::string>("--solver", take, "The solver (default: the scene's own)")
        ->check(CLI::IsMember({"classic", "rigid"}))
        ->type_name("NAME");
}

} // namespace cli
