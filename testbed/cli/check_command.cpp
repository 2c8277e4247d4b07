// manybox check
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/progress_bar.h"
#include "scenes/framework/catalog.h"
#include "scenes/reproducibility/check.h"

#include <cstdio>

namespace cli {
namespace {

void printCheckHeading(const scenes::CheckOptions& options) {
    std::printf("Comparing every step across threads (");
    for (size_t i = 0; i < options.threadCounts.size(); ++i)
        std::printf("%s%d", i > 0 ? ", " : "", options.threadCounts[i]);
    std::printf("), lanes (");
    for (size_t i = 0; i < options.laneWidths.size(); ++i)
        std::printf("%s%s", i > 0 ? ", " : "", b2GetSimdName(options.laneWidths[i]));
    std::printf("), rollbacks and replays\n\n");
}

void completeWithBar(scenes::ReproducibilityCheck& job, const char* label) {
    ProgressBar bar(label);
    while (job.advance()) bar.show(job.progress());
}

void printVerdict(const char* name, const scenes::ReproducibilityCheck& job) {
    std::printf("%-20s %6d steps  ", name, job.steps());
    if (job.difference())
        std::printf("DIFFERS at %s\n", scenes::describe(*job.difference()).c_str());
    else
        std::printf("same  %s\n", scenes::formatHash(job.referenceHash()).c_str());
    std::fflush(stdout);
}

Json verdictAsJson(const char* name, const scenes::ReproducibilityCheck& job) {
    Json difference = nullptr;
    if (const auto& found = job.difference())
        difference = {{"step", found->step}, {"run", found->run}, {"detail", found->detail}};
    return {{"scene", name},
            {"steps", job.steps()},
            {"hash", scenes::formatHash(job.referenceHash())},
            {"difference", difference}};
}

} // namespace

ExitCode check(const CheckArguments& arguments) {
    auto types = arguments.scenes.empty() ? scenes::catalog() : scenesNamed(arguments.scenes);
    scenes::CheckOptions options;
    options.steps = arguments.steps;
    options.solver = arguments.solver;

    if (!arguments.json) printCheckHeading(options);
    Json verdicts = Json::array();
    size_t reproducible = 0;
    for (const scenes::SceneType* type : types) {
        scenes::ReproducibilityCheck job(*type, options);
        completeWithBar(job, type->name);
        if (!job.difference()) ++reproducible;
        if (arguments.json)
            verdicts.push_back(verdictAsJson(type->name, job));
        else
            printVerdict(type->name, job);
    }

    bool passed = reproducible == types.size();
    if (arguments.json)
        printJson({{"reproducible", passed}, {"scenes", verdicts}});
    else
        std::printf("\n%zu of %zu reproducible\n", reproducible, types.size());
    return passed ? ExitCode::success : ExitCode::failedCheck;
}

} // namespace cli
