#include "model/islands.h"

#include "model/edges.h"
#include "model/island_lists.h"
#include "model/proxies.h"
#include "model/zones.h"

namespace manybox {
namespace {

/// Relabels the smaller island, and returns the larger.
uint32_t merge(World& world, uint32_t index, uint32_t otherIndex) {
    if (sizeOf(world.islands[index]) < sizeOf(world.islands[otherIndex])) std::swap(index, otherIndex);
    Island &kept = world.islands.edit(index), &gone = world.islands.edit(otherIndex);
    for (uint32_t i = 0; i < gone.bodies.count; ++i) appendBody(world, index, world.lists[gone.bodies][i]);
    for (uint32_t i = 0; i < gone.contacts.count; ++i) appendContact(world, kept, world.lists[gone.contacts][i]);
    for (uint32_t i = 0; i < gone.joints.count; ++i) appendJoint(world, kept, world.lists[gone.joints][i]);
    kept.cutCount += gone.cutCount;
    kept.mayHideSleepers |= gone.mayHideSleepers;
    kept.heldSteps = b2Max(kept.heldSteps, gone.heldSteps);
    releaseIsland(world, otherIndex);
    return index;
}

/// Puts a constraint's bodies in one island, and returns it.
MANYBOX_INLINE uint32_t unite(World& world, Ends bodies) {
    uint32_t island = nullIndex;
    for (const Body* body : bodies) {
        const uint32_t own = body->island;
        if (own != nullIndex && own != island) island = island == nullIndex ? own : merge(world, island, own);
    }
    return island;
}

/// Where, among the first four colours, a contact starts to look for a free one. Were it always the first, all contacts
/// of a regular stack that lean one way would be solved before those that lean the other, and the stack would creep
/// sideways: the top of a 40-row pyramid by 0.8 m in ten seconds, against 1 cm or less when the start is scrambled.
uint32_t scrambledColour(const Pair& pair) {
    const uint32_t mixed = (pair.proxyA * 0x9E3779B1U + pair.proxyB) * 0x85EBCA6BU;
    return (mixed ^ mixed >> 15) * 0xC2B2AE35U >> 30;
}

/// A body that is so many times heavier than the other, and has so many contacts, is likely to be a hub. Its high
/// colours would hold one contact each, whereas the solver can take its spill colour in lanes.
constexpr float hubMassRatio = 64.0f;
constexpr uint32_t hubColours = 0xFF;

bool involvesHub(const Body& body, const Body& other) {
    const bool heavier = body.inverseMass < other.inverseMass;
    const Body &heavy = heavier ? body : other, &light = heavier ? other : body;
    return (heavy.contactColours & hubColours) == hubColours && hubMassRatio * heavy.inverseMass < light.inverseMass;
}

/// Greedy colouring: the first colour of the range that none of the dynamic bodies has, trying those from `preferred`
/// to 3 before the others.
MANYBOX_INLINE uint8_t takeColour(Ends bodies, uint32_t Body::*colours, uint32_t preferred) {
    uint32_t taken = 0;
    for (const Body* body : bodies) taken |= body->isDynamic() ? body->*colours : (2U << freeSpillColour) - 1;
    const uint32_t freePreferred = ~taken & 0xFU << preferred & 0xFU;
    const uint32_t colour = lowestBit(freePreferred != 0 ? freePreferred : ~taken);
    for (Body* body : bodies) body->*colours |= uint32_t(body->isDynamic() && !isSpillColour(colour)) << colour;
    return uint8_t(colour);
}

Ends openEnds(World& world, const Joint& joint, Body* (&room)[4]) {
    for (uint32_t i = 0; i < joint.bodyCount(); ++i) room[i] = &world.bodies.edit(joint.bodies[i]);
    return {room, joint.bodyCount()};
}

uint32_t entryOf(const World& world, uint32_t contact) {
    return ContactEntry::make(contact, world.pairs[contact].colour,
                              world.contacts[contact].manifold.pointCount > 1 ? 1 : 0);
}

} // namespace

void enterIsland(World& world, uint32_t index) {
    const Body& body = world.bodies[index];
    if (body.enabled && !body.isStatic() && body.island == nullIndex)
        appendBody(world, world.islands.allocate(), index);
}

void leaveIsland(World& world, uint32_t index) {
    const uint32_t island = world.bodies[index].island;
    if (island == nullIndex) return;
    if (world.islands[island].bodies.count > 1) return removeBody(world, index);
    world.bodies.edit(index).island = nullIndex;
    world.islands.edit(island).awakeBodyCount = 0;
    releaseIsland(world, island);
}

void relinkContact(World& world, uint32_t index) {
    if (!world.pairs[index].constrains()) return unlinkContact(world, index);
    if (world.pairs[index].has(Pair::linked)) return;
    Pair& pair = world.pairs.edit(index);
    const uint32_t indices[] = {pair.probeBody, pair.frameBody};
    Body* const bodies[] = {&world.bodies.edit(indices[0]), &world.bodies.edit(indices[1])};
    world.lists.makeRoom(sizeOfIslands(world, {indices, 2}) + 1);
    pair.set(Pair::linked, true);
    world.linkedContacts.add(index);
    pair.colour = involvesHub(*bodies[0], *bodies[1])
                      ? freeSpillColour
                      : takeColour({bodies, 2}, &Body::contactColours, scrambledColour(pair));
    appendContact(world, world.islands.edit(unite(world, {bodies, 2})), entryOf(world, index));
    world.contactZones.growTo(index + 1, 0); // see noteContactZones
}

void unlinkContact(World& world, uint32_t index) {
    if (!world.pairs[index].has(Pair::linked)) return;
    Pair& pair = world.pairs.edit(index);
    unlinkContact(world, index, pair, world.bodies.edit(pair.probeBody), world.bodies.edit(pair.frameBody));
}

void collectToggledContacts(World& world, Span<const uint32_t> contacts) {
    if (!world.toggledOnWorker.get()) return;
    world.toggledOnWorker.set(false);
    for (const uint32_t index : contacts)
        if (world.pairs[index].constrains() != world.pairs[index].has(Pair::linked)) world.unsettledContacts.add(index);
}

void refreshContactEntry(World& world, uint32_t index) {
    const Contact& contact = world.contacts[index];
    const uint32_t island = (contact.bodyA->isStatic() ? contact.bodyB : contact.bodyA)->island;
    world.lists.edit(world.islands.edit(island).contacts, world.contactPositions[index]) = entryOf(world, index);
}

void linkJoint(World& world, uint32_t index) {
    Joint& joint = world.joints.edit(index);
    Body* room[4];
    const Ends bodies = openEnds(world, joint, room);
    bool anyMoves = false;
    for (const Body* body : bodies) {
        if (!body->enabled) return;
        anyMoves |= !body->isStatic();
    }
    if (joint.linked || !anyMoves) return;
    joint.linked = true;
    joint.colour = takeColour(bodies, &Body::jointColours, 0);
    appendJoint(world, world.islands.edit(unite(world, bodies)), JointEntry::make(index, joint.colour, joint.type));
    noteZone(world, world.jointZones, index, *bodies[0], *bodies[1]);
}

void unlinkJoint(World& world, uint32_t index) {
    if (!world.joints[index].linked) return;
    Joint& joint = world.joints.edit(index);
    Body* room[4];
    const Ends bodies = openEnds(world, joint, room);
    joint.linked = false;
    releaseColour(bodies, &Body::jointColours, joint.colour);
    removeJoint(world, cut(world, bodies), joint.islandPosition);
}

void wakeBody(World& world, uint32_t index) {
    if (world.bodies[index].isStatic()) return;
    Body& body = world.bodies.edit(index);
    body.sleepTime = 0.0f;
    if (body.awake) return;
    body.awake = true;
    world.awakeBodies.add(index);
    // A step that is under way may move it, and watchers expect that only of bodies that were awake before.
    if (world.lock != Lock::open || world.state.progress != Progress::finished) world.noteChangedBodies(index);
    if (body.island != nullIndex) countAwake(world, body.island, +1);
    wakeProxies(world, body);
    forEachContactOf(body, [&](uint32_t contact) { world.awakeContacts.add(contact); });
}

void sleepBody(World& world, uint32_t index) {
    if (world.bodies[index].isStatic()) return;
    Body& body = world.bodies.edit(index);
    body.sleepTime = 0.0f;
    body.linearVelocity = body.force = b2Vec2(0.0f, 0.0f);
    body.angularVelocity = body.torque = 0.0f;
    body.resetSweep();
    if (!body.awake) return;
    body.awake = false;
    world.state.bodiesFellAsleep = true;
    world.awakeBodies.remove(index);
    if (body.island == nullIndex) return;
    countAwake(world, body.island, -1);
    if (world.islands[body.island].cutCount > 0) world.islands.edit(body.island).mayHideSleepers = true;
}

} // namespace manybox
