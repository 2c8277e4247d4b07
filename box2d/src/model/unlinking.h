// Takes a constraint out of its colour and its island, for callers that have its records open.
#pragma once

#include "model/island_lists.h"

namespace manybox {

/// The bodies of a constraint, open for writing. A gear may name one twice.
using Ends = Span<Body* const>;

/// Notes that a constraint between these bodies has gone, and returns their island.
MANYBOX_INLINE Island& cut(World& world, Ends bodies) {
    uint32_t index = nullIndex, members = 0;
    bool anyAsleep = false;
    for (const Body* body : bodies) {
        if (body->island == nullIndex) continue;
        index = body->island;
        ++members;
        anyAsleep |= !body->awake;
    }
    Island& island = world.islands.edit(index);
    if (members > 1) {
        ++island.cutCount;
        island.mayHideSleepers |= anyAsleep;
    }
    return island;
}

MANYBOX_INLINE void releaseColour(Ends bodies, uint32_t Body::*colours, uint32_t colour) {
    for (Body* body : bodies) body->*colours &= ~(1U << colour);
}

/// The contact must be linked.
MANYBOX_INLINE void unlinkContact(World& world, const Contact& contact, Pair& pair, Body& body, Body& other) {
    Body* const bodies[] = {&body, &other};
    pair.set(Pair::linked, false);
    world.linkedContacts.remove(contact.index);
    releaseColour({bodies, 2}, &Body::contactColours, pair.colour);
    removeContact(world, cut(world, {bodies, 2}), contact.islandPosition);
}

} // namespace manybox
