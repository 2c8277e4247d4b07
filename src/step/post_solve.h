// Stage: a solve event for every contact that the solver saw. Workers choose among them, and the calling thread
// delivers them in order of contact index. Without a consumer it costs nothing.
#pragma once

#include "step/context.h"
#include "step/sleep_timers.h"

namespace manybox {

class PostSolve {
public:
    /// Call it before the solver: a report that ran out of memory could not be made up for.
    void makeRoom(const World& world);

    void report(StepContext& step, SleepTimers& timers, Span<IslandVerdict> verdicts);

private:
    void keepWanted(StepContext& step);
    void collectSolved(const World& world);

    Array<uint32_t> contacts_;
    Array<bool> wanted_; ///< Whether the event is to be delivered.
};

} // namespace manybox
