// Loads what the step of a small world will read, all at once.
//
// Such a world has left the cache since its last step: the game has drawn a frame, or stepped a thousand others. Its
// loops are too short to read ahead, so it would wait for two hundred lines, mostly one after another.
#include "model/step_frame.h"
#include "step/pipeline.h"

namespace manybox {
namespace {

/// In slots. The stages of a larger world spend their time in loops, which read ahead themselves.
constexpr uint32_t maxSmallBodyCount = 64;

template <class Visit>
MANYBOX_INLINE void forEachWrittenStore(const World& world, Visit visit) {
    visit(world.pairs), visit(world.proxies), visit(world.sweptBounds);
}

template <class Visit>
MANYBOX_INLINE void forEachReadStore(const World& world, Visit visit) {
    for (const Tree* tree : {&world.staticTree, &world.movingTree})
        visit(tree->headerStore()), visit(tree->nodeStore());
    for (const IndexSet* set : {&world.movedProxies, &world.refilterContacts, &world.vetoedContacts,
                                &world.unsettledContacts, &world.awakeBodies})
        visit(set->summary());
    for (const IndexSet* set :
         {&world.awakeContacts, &world.awakeIslands, &world.impactContacts, &world.searchingProxies})
        visit(set->summary()), visit(set->words());
    visit(world.islands), visit(world.lists.arena()), visit(world.convexes.entries()), visit(world.neighbours);
}

/// Of each record's cache lines, a step seldom reads more than the first two.
template <class Record>
MANYBOX_INLINE void prefetchRecords(const Pool<Record>& pool, size_t lineCount = 2) {
    for (uint32_t index = 0, end = b2Min(pool.size(), maxSmallBodyCount); index < end; ++index)
        prefetchBytes(&pool[index], lineCount * cacheLineBytes);
    pool.prefetchStamps();
}

/// What else a step touches when proxies leave their fat boxes.
void prefetchForSearch(const World& world) {
    const Tree& tree = world.movingTree;
    const IndexSet& searching = world.searchingProxies;
    tree.placeStore().prefetchElements(), world.dormantProxies.words().prefetchElements();
    for (const Store* store : {&tree.nodeStore(), &tree.headerStore(), &searching.summary(), &searching.words()})
        store->prefetchStamps();
    world.neighbours.prefetchStamps();
}

template <class Object>
MANYBOX_INLINE void prefetchEnd(const Object& object) {
    prefetch(reinterpret_cast<const char*>(&object + 1) - 1);
}

template <class Object>
MANYBOX_INLINE void prefetchObject(const Object& object) {
    prefetchBytes(&object, sizeof object), prefetchEnd(object);
}

} // namespace

void Pipeline::prefetchSmallWorld(const World& world) const {
    // First the members, which lead to all else.
    prefetchObject(*world.hooks.stepOwner);
    prefetch(this), step_.prefetchMembers();
    prefetchObject(broadPhase_), prefetchObject(narrowPhase_), islands_.prefetchMembers();
    solver_.prefetchMembers(), prefetchObject(timers_), continuous_.prefetchMembers(), prefetchObject(moves_);
    prefetchObject(world.events), prefetch(&world.profile.locking), prefetch(&world.doomed.any),
        prefetch(&world.hubPairs);
    prefetchObject(world.exposure.manifolds), prefetchObject(world.exposure.shapes);
    prefetchObject(world.shapesToCompare), prefetchEnd(world.convexes);
    world.characters.prefetchMembers(), world.characters.freeSlots().prefetchMembers();
    world.contacts.freeSlots().prefetchMembers();
    const auto prefetchMembers = [](const Store& store) MANYBOX_INLINE_LAMBDA { store.prefetchMembers(); };
    prefetchMembers(world.bodies), prefetchMembers(world.contacts), prefetchMembers(world.joints);
    prefetchMembers(world.movingTree.placeStore()), prefetchMembers(world.dormantProxies.words());
    forEachWrittenStore(world, prefetchMembers);
    forEachReadStore(world, prefetchMembers);
    if (world.bodies.size() > maxSmallBodyCount) return;

    forEachReadStore(world, [](const Store& store) MANYBOX_INLINE_LAMBDA { store.prefetchElements(); });
    narrowPhase_.prefetchScratch();
    prefetchRecords(world.bodies, world.joints.empty() ? 2 : 3); // Joints read Body::turns.
    forEachWrittenStore(world, [](const Store& store)
                                   MANYBOX_INLINE_LAMBDA { store.prefetchElements(), store.prefetchStamps(); });
    prefetchRecords(world.contacts), prefetchRecords(world.joints);
    solver_.prefetchScratch();
    continuous_.prefetchScratch();
    broadPhase_.prefetchScratch();
    if (broadPhase_.hadSearchers()) prefetchForSearch(world);
}

} // namespace manybox
