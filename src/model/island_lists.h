// Moving members in and out of an island's three lists, so that each knows its position.
#pragma once

#include "model/world.h"

namespace manybox {

inline void countAwake(World& world, uint32_t index, int change) {
    uint32_t& count = world.islands.edit(index).awakeBodyCount;
    count += uint32_t(change);
    world.awakeIslands.assign(index, count > 0);
}

inline void appendBody(World& world, uint32_t island, uint32_t index) {
    Body& body = world.bodies.edit(index);
    body.island = island;
    world.islandPositions.edit(index) = world.lists.push(world.islands.edit(island).bodies, index);
    if (body.awake) countAwake(world, island, +1);
}

inline void removeBody(World& world, uint32_t index) {
    Body& body = world.bodies.edit(index);
    const uint32_t position = world.islandPositions[index];
    world.islandPositions.edit(world.lists.swapRemove(world.islands.edit(body.island).bodies, position)) = position;
    if (body.awake) countAwake(world, body.island, -1);
    body.island = nullIndex;
}

inline void appendContact(World& world, Island& island, uint32_t entry) {
    world.contactPositions.growTo(ContactEntry::index(entry) + 1, 0);
    world.contactPositions.edit(ContactEntry::index(entry)) = world.lists.push(island.contacts, entry);
}

inline void removeContact(World& world, Island& island, uint32_t position) {
    world.contactPositions.edit(ContactEntry::index(world.lists.swapRemove(island.contacts, position))) = position;
}

inline void appendJoint(World& world, Island& island, uint32_t entry) {
    world.mayHaveGears |= JointEntry::key(entry) % JointEntry::kindCount == e_gearJoint;
    world.joints.edit(JointEntry::index(entry)).islandPosition = world.lists.push(island.joints, entry);
}

inline void removeJoint(World& world, Island& island, uint32_t position) {
    world.joints.edit(JointEntry::index(world.lists.swapRemove(island.joints, position))).islandPosition = position;
}

inline void releaseIsland(World& world, uint32_t index) {
    Island& island = world.islands.edit(index);
    world.lists.release(island.bodies);
    world.lists.release(island.contacts);
    world.lists.release(island.joints);
    world.awakeIslands.remove(index);
    world.islands.release(index);
}

// Taking a constraint out of its colour and its island, for callers that have its records open.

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
MANYBOX_INLINE void unlinkContact(World& world, uint32_t index, Pair& pair, Body& body, Body& other) {
    Body* const bodies[] = {&body, &other};
    pair.set(Pair::linked, false);
    world.linkedContacts.remove(index);
    releaseColour({bodies, 2}, &Body::contactColours, pair.colour);
    removeContact(world, cut(world, {bodies, 2}), world.contactPositions[index]);
}

} // namespace manybox
