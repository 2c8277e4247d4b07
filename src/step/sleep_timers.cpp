#include "step/sleep_timers.h"

#include "model/callbacks.h"
#include "model/characters.h"
#include "tasks/workers.h"

namespace manybox {
namespace {

constexpr uint32_t bodyLookAhead = 12;
constexpr uint32_t islandGrain = 128;
constexpr uint32_t bodyGrain = 512;

/// Returns how many of the bodies could sleep.
MANYBOX_INLINE uint32_t runTimers(World& world, Span<const uint32_t> bodies) {
    uint32_t sleepyCount = 0;
    for (uint32_t i = 0; i < bodies.count; ++i) {
        if (i + bodyLookAhead < bodies.count) prefetchMotion(world.bodies[bodies[i + bodyLookAhead]]);
        Body& body = world.bodies.edit(bodies[i]);
        if (body.awake) sleepyCount += uint32_t(runSleepTimer(body, world.state.lastTimeStep));
    }
    return sleepyCount;
}

} // namespace

void SleepTimers::plan(const World& world) {
    const bool mayBeDisturbed = hasListener(world);
    if (mayBeDisturbed) previous_.reset(world.bodies.size());
    // A player makes the game's calls unannounced.
    const bool likelyUndisturbed = !std::exchange(gameCodeRan_, false) && world.hooks.observer == nullptr;
    // Characters get their velocities after the solver.
    early_ = world.state.allowSleep && (!mayBeDisturbed || likelyUndisturbed) && !hasCharacters(world);
    undoable_ = early_ && mayBeDisturbed;
}

void SleepTimers::windBack(World& world, Span<IslandVerdict> verdicts) {
    gameCodeRan_ = true;
    if (!std::exchange(undoable_, false)) return;
    early_ = false;
    for (IslandVerdict& verdict : verdicts) {
        verdict.sleepyCount.set(0);
        for (const uint32_t body : world.lists[world.islands[verdict.island].bodies])
            world.bodies.edit(body).sleepTime = previous_[body];
    }
}

void SleepTimers::finish(World& world, Team& team, Span<IslandVerdict> verdicts) const {
    if (early_ || !world.state.allowSleep) return;
    Relaxed<bool> anyLarge;
    team.forEach(verdicts.count, islandGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        for (uint32_t i = begin; i < end; ++i) {
            const Span<const uint32_t> bodies = world.lists[world.islands[verdicts[i].island].bodies];
            bodies.count > bodyGrain ? anyLarge.set(true) : verdicts[i].sleepyCount.set(runTimers(world, bodies));
        }
    });
    for (uint32_t i = 0; anyLarge.get() && i < verdicts.count; ++i) {
        const Span<const uint32_t> bodies = world.lists[world.islands[verdicts[i].island].bodies];
        if (bodies.count <= bodyGrain) continue;
        team.forEach(bodies.count, bodyGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
            verdicts[i].sleepyCount.add(runTimers(world, {bodies.first + begin, end - begin}));
        });
    }
}

} // namespace manybox
