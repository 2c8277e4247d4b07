// What the game has been handed a mutable pointer or reference to, and may therefore edit at any later time.
//
// No call tells of such an edit, so it is found by comparison, and these sets spare the comparison of all else. No
// result depends on them. They never lose a member, since a restore can bring back an object with its old pointers.
//
// A save has to read all that is exposed: nothing else tells an edit before it from one after it. So what the game says
// that it fetches only to read is left out of these sets. See api/exposing.h.
#pragma once

#include "base/atomic_index_set.h"

namespace manybox {

struct Exposure {
    Exposure(Store& bodies, Store& fixtures, Store& joints, Store& contacts, const void*& userDataFlags,
             const void*& manifoldFlags)
        : bodyUserData(bodies, &userDataFlags), fixtureUserData(fixtures), jointUserData(joints),
          manifolds(contacts, &manifoldFlags), shapes(fixtures), shapeOwners(bodies) {}

    AtomicIndexSet bodyUserData;
    AtomicIndexSet fixtureUserData;
    AtomicIndexSet jointUserData;
    AtomicIndexSet manifolds;
    AtomicIndexSet shapes;      ///< By fixture.
    AtomicIndexSet shapeOwners; ///< The bodies of those fixtures.

    Relaxed<bool> isIncomplete; ///< Something was fetched in a b2ReadScope, and left out.
    uint32_t searchCount = 0;   ///< See snapshot/stray_edits.h.
};

/// Calls `visit(index)` for the indices below `count` whose turn it is in this step. What sleeps is compared in turns,
/// so that an edit is found soon and a step's cost stays bounded. In a small world every step is everything's turn.
template <class Visit>
void forEachInTurn(uint32_t count, uint32_t step, Visit visit, uint32_t perStep = 256) {
    if (count == 0) return;
    const uint32_t first = step % ((count - 1) / perStep + 1) * perStep;
    for (uint32_t index = first; index < count && index < first + perStep; ++index) visit(index);
}

} // namespace manybox
