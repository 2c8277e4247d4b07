// Stages: islands before the solver, and sleep after it. Islands change on the calling thread, in order of index.
#pragma once

#include "model/islands.h"
#include "model/world.h"
#include "model/zones.h"
#include "step/sleep_timers.h"

namespace manybox {

class IslandUpkeep {
public:
    /// Links the contacts that now constrain, unlinks those that do not, and wakes every island with an awake body.
    void settle(World& world, Team& team);

    /// Splits the islands that are due, and puts to sleep those that are still.
    void splitAndSleep(World& world, Team& team, Span<IslandVerdict> verdicts);

    void prefetchMembers() const { prefetch(&unsettled_); }

private:
    void relinkContacts(World& world, Team& team);
    void wake(World& world, Team& team, uint32_t islandIndex);
    void split(World& world, Team& team, uint32_t island);

    SplitScratch scratch_;
    ZoneScratch zoneScratch_;
    Array<uint32_t> parts_;
    Array<uint32_t> unsettled_;
};

/// Whether a motor or a conveyor moves the island more slowly than the sleep tolerances. It must then stay awake, or
/// they would stop for good. One that is stalled lets it sleep. It visits every constraint, so ask only about an island
/// that is otherwise ready to sleep.
bool isBeingDriven(const World& world, const Island& island);

} // namespace manybox
