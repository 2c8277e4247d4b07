#include "step/idle.h"

#include "model/characters.h"
#include "model/trimming.h"

namespace manybox {
namespace {

bool leavesWork(const World& world) {
    if (!world.awakeBodies.empty()) return true;
    for (const IndexSet* set :
         {&world.awakeIslands, &world.awakeContacts, &world.unsettledContacts, &world.vetoedContacts,
          &world.refilterContacts, &world.movedProxies, &world.searchingProxies})
        if (!set->empty()) return true;
    return !world.neighbours.empty() || !world.events.lists.empty() || !world.events.held.empty() ||
           hasCharacters(world) || isMostlyFree(world);
}

} // namespace

void noteIfIdle(World& world) {
    if (leavesWork(world) || (world.idleEpoch == world.journal.epoch && !world.journal.written.get())) return;
    world.endEpoch();
    world.idleEpoch = world.journal.epoch;
}

} // namespace manybox
