// The invariants of islands and colours, and of who is awake.
#include "model/validation.h"

namespace manybox {
namespace {

/// A linked contact or joint.
struct Link {
    Span<const uint32_t> bodies;
    uint32_t colour;
    uint32_t position;
    IndexList Island::*list;
    uint32_t entry;    ///< What the island's list should hold,
    uint32_t hintBits; ///< but for these bits.
};

/// Replays the links on bodies that have none, and compares the outcome with what the world has kept up to date.
class IslandAudit {
public:
    explicit IslandAudit(const World& world) : world_(world) {
        contactColours_.assign(world.bodies.size(), 0);
        jointColours_.assign(world.bodies.size(), 0);
        for (uint32_t body = 0; body < world.bodies.size(); ++body) parents_.push(body);
    }

    const char* checkContact(uint32_t index);
    const char* checkJoint(uint32_t index);
    const char* checkBody(uint32_t index);
    const char* checkIsland(uint32_t index);

    /// Every member was found at its position, so equal totals leave no room for a stranger in a list.
    bool listsHoldNothingElse() const { return listedCount_ == memberCount_; }
    uint32_t islandCount() const { return islandCount_; }

private:
    const char* checkLink(const Link& link, Array<uint32_t>& colours);
    uint32_t rootOf(uint32_t body);

    const World& world_;
    Array<uint32_t> contactColours_, jointColours_, parents_;
    uint64_t memberCount_ = 0, listedCount_ = 0;
    uint32_t islandCount_ = 0;
};

uint32_t IslandAudit::rootOf(uint32_t body) {
    while (parents_[body] != body) body = parents_[body] = parents_[parents_[body]];
    return body;
}

const char* IslandAudit::checkLink(const Link& link, Array<uint32_t>& colours) {
    if (link.colour >= colourCount) return "its colour is unknown";
    bool allDynamic = true;
    for (const uint32_t index : link.bodies) allDynamic = allDynamic && world_.bodies[index].isDynamic();
    if (allDynamic != (link.colour <= freeSpillColour)) return "its colour is for bodies of other types";
    const uint32_t colourBit = isSpillColour(link.colour) ? 0 : 1U << link.colour;
    uint32_t first = nullIndex;
    for (const uint32_t index : link.bodies) {
        const Body& body = world_.bodies[index];
        if (body.isStatic()) continue;
        if (first == nullIndex) first = index;
        if (body.island != world_.bodies[first].island) return "its bodies are in different islands";
        if ((colours[index] & colourBit) != 0) return "it shares a body with another of its colour";
        parents_[rootOf(index)] = rootOf(first);
    }
    for (const uint32_t index : link.bodies)
        if (world_.bodies[index].isDynamic()) colours[index] |= colourBit;

    if (first == nullIndex || world_.bodies[first].island >= world_.islands.size()) return "it is linked to no island";
    const auto entries = world_.lists[world_.islands[world_.bodies[first].island].*link.list];
    if (link.position >= entries.count || (entries[link.position] & ~link.hintBits) != link.entry)
        return "its island does not list it at its position";
    ++memberCount_;
    return nullptr;
}

const char* IslandAudit::checkContact(uint32_t index) {
    if (!holdsContact(world_, index)) return nullptr;
    const Pair& pair = world_.pairs[index];
    if (pair.has(Pair::linked) != pair.constrains() && !world_.unsettledContacts.contains(index))
        return "it must be linked exactly if it constrains";
    if (!pair.has(Pair::linked)) return nullptr;
    const uint32_t bodies[] = {pair.bodyA(), pair.bodyB()};
    return checkLink({{bodies, 2},
                      pair.colour,
                      index < world_.contactPositions.size() ? world_.contactPositions[index] : nullIndex,
                      &Island::contacts,
                      ContactEntry::make(index, pair.colour, 0),
                      ContactEntry::make(0, 0, 1)},
                     contactColours_);
}

const char* IslandAudit::checkJoint(uint32_t index) {
    if (!holds(world_.joints, index)) return nullptr;
    const Joint& joint = world_.joints[index];
    const Span<const uint32_t> bodies = {joint.bodies, joint.bodyCount()};
    bool allEnabled = true, allStatic = true;
    for (const uint32_t body : bodies) {
        allEnabled = allEnabled && world_.bodies[body].enabled;
        allStatic = allStatic && world_.bodies[body].isStatic();
    }
    if (joint.linked != (allEnabled && !allStatic && !joint.isInert()))
        return "it must be linked exactly if it can act";
    if (!joint.linked) return nullptr;
    return checkLink({bodies, joint.colour, joint.islandPosition, &Island::joints,
                      JointEntry::make(index, joint.colour, joint.type), 0},
                     jointColours_);
}

const char* IslandAudit::checkBody(uint32_t index) {
    if (!holds(world_.bodies, index)) return nullptr;
    const Body& body = world_.bodies[index];
    if (body.awake != world_.awakeBodies.contains(index)) return "its awake flag disagrees with the set";
    if (body.contactColours != contactColours_[index]) return "its colours are not its contacts'";
    if (body.jointColours != jointColours_[index]) return "its colours are not its joints'";
    if (body.isStatic() || !body.enabled) return body.island == nullIndex ? nullptr : "it should have no island";
    if (body.island >= world_.islands.size()) return "it has no island";
    const auto members = world_.lists[world_.islands[body.island].bodies];
    if (world_.islandPositions[index] >= members.count || members[world_.islandPositions[index]] != index)
        return "its island does not list it at its position";
    ++memberCount_;
    return nullptr;
}

const char* IslandAudit::checkIsland(uint32_t index) {
    const Island& island = world_.islands[index];
    listedCount_ += uint64_t(island.bodies.count) + island.contacts.count + island.joints.count;
    if (island.bodies.count == 0) return nullptr;
    ++islandCount_;
    const auto bodies = world_.lists[island.bodies];
    uint32_t awakeCount = 0;
    for (const uint32_t body : bodies) {
        if (!holds(world_.bodies, body)) return "it lists a body that is gone";
        if (island.cutCount == 0 && rootOf(body) != rootOf(bodies[0])) return "it is in pieces, and counts no cut";
        awakeCount += world_.bodies[body].awake ? 1 : 0;
    }
    if (awakeCount != island.awakeBodyCount) return "its awake bodies are miscounted";
    return (awakeCount > 0) == world_.awakeIslands.contains(index) ? nullptr : "it must be awake exactly if a body is";
}

} // namespace

Fault findIslandFault(const World& world) {
    IslandAudit audit(world);
    const auto findIn = [&](const char* part, const Store& store, const char* (IslandAudit::*check)(uint32_t)) {
        return findInSlots(part, store, [&](uint32_t index) { return (audit.*check)(index); });
    };
    if (const Fault fault = findIn("contacts", world.contacts, &IslandAudit::checkContact)) return fault;
    if (const Fault fault = findIn("joints", world.joints, &IslandAudit::checkJoint)) return fault;
    if (const Fault fault = findIn("bodies", world.bodies, &IslandAudit::checkBody)) return fault;
    if (const Fault fault = findIn("islands", world.islands, &IslandAudit::checkIsland)) return fault;
    if (!audit.listsHoldNothingElse()) return {"one lists what is not in it", "islands"};
    if (audit.islandCount() != world.islands.liveCount()) return {"some are neither used nor free", "islands"};

    const auto isBody = [&](uint32_t index) { return holds(world.bodies, index); };
    if (const Fault fault = findStranger("awakeBodies", world.awakeBodies, isBody)) return fault;
    return findStranger("awakeIslands", world.awakeIslands, [&](uint32_t index) {
        return index < world.islands.size() && world.islands[index].bodies.count > 0;
    });
}

} // namespace manybox
