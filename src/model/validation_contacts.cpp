// The invariants of contacts, and of the edges by which bodies list their contacts and joints.
#include "model/contacts.h"
#include "model/sensing.h"
#include "model/validation.h"

#include <initializer_list>

namespace manybox {
namespace {

const char* checkContact(const World& world, uint32_t index) {
    const Pair& pair = world.pairs[index];
    const Contact& contact = world.contacts[index];
    if (contact.index != index || contact.world != &world) return "it names another slot";
    for (const uint32_t proxy : {pair.proxyA, pair.proxyB})
        if (proxy >= world.proxies.size() || !world.proxies[proxy].placed) return "one of its proxies is in no tree";
    if (!world.pairKeys.contains(pairKey(pair.proxyA, pair.proxyB))) return "its key is missing";

    const Proxy& proxyA = world.proxies[pair.proxyA];
    const Proxy& proxyB = world.proxies[pair.proxyB];
    const Body& bodyA = world.bodies[proxyA.body];
    const Body& bodyB = world.bodies[proxyB.body];
    if (pair.bodyA() != proxyA.body || pair.bodyB() != proxyB.body || contact.bodyA != &bodyA ||
        contact.bodyB != &bodyB)
        return "its bodies are not its proxies'";
    if (&bodyA == &bodyB || !(hasDynamicBody(contact) || world.uses(Feature::sensesAll)))
        return "its bodies cannot collide";
    if (contact.radiusA != world.convexes[proxyA.convex].radius ||
        contact.radiusB != world.convexes[proxyB.convex].radius)
        return "its radii are not its shapes'";
    if (pair.has(Pair::outlined) != (recordOf(proxyA.fixture).outlinePiece || recordOf(proxyB.fixture).outlinePiece))
        return "it must be outlined exactly if a fixture is a piece";
    if (pair.has(Pair::sensor) !=
        (recordOf(proxyA.fixture).sensor || recordOf(proxyB.fixture).sensor || !hasDynamicBody(contact)))
        return "it must be a sensor exactly if a fixture is, or if no body is dynamic";
    if (pair.has(Pair::sensor) != world.sensorContacts.contains(index)) return "the set of sensors is wrong about it";
    if (pair.has(Pair::touching) != contact.touching) return "its two records disagree on whether it touches";
    if ((bodyA.awake || bodyB.awake) && !world.awakeContacts.contains(index)) return "it sleeps beside an awake body";
    if (pair.has(Pair::endReported) && !(pair.slack < 0.0f && world.unsettledContacts.contains(index)))
        return "it has outlived its EndContact, and awaits no update";
    return nullptr;
}

/// The edge of the contact or joint that should stand in this body's list, and the body at its far end.
struct ExpectedEdge {
    const void* edge = nullptr;
    const b2Body* other = nullptr;
};

ExpectedEdge expectedEdge(const World& world, const Body& body, const b2ContactEdge& edge) {
    const Contact& contact = recordOf(edge.contact);
    if (!holdsContact(world, contact.index)) return {};
    if (contact.bodyA == &body) return {&contact.edgeA, contact.bodyB};
    return contact.bodyB == &body ? ExpectedEdge{&contact.edgeB, contact.bodyA} : ExpectedEdge{};
}

ExpectedEdge expectedEdge(const World& world, const Body& body, const b2JointEdge& edge) {
    const Joint& joint = recordOf(edge.joint);
    if (!isAlive(world.joints, joint)) return {};
    // A gear may have one body at both ends.
    const bool isA = &edge == &joint.edgeA;
    if (joint.bodies[isA ? 0 : 1] != body.index()) return {};
    return {isA ? &joint.edgeA : &joint.edgeB, &world.bodies[joint.bodies[isA ? 1 : 0]]};
}

template <class Edge>
bool countEdges(const World& world, const Body& body, const Edge* head, uint32_t& count) {
    for (const Edge *edge = head, *previous = nullptr; edge != nullptr; previous = edge, edge = edge->next, ++count) {
        const ExpectedEdge expected = expectedEdge(world, body, *edge);
        if (edge->prev != previous || expected.edge != edge || expected.other != edge->other) return false;
    }
    return true;
}

Fault findEdgeFault(const World& world) {
    uint32_t contactEdges = 0, jointEdges = 0;
    const Fault fault = findInSlots("bodies", world.bodies, [&](uint32_t index) -> const char* {
        const Body& body = world.bodies[index];
        if (body.id == 0) return nullptr;
        if (!countEdges(world, body, body.contacts, contactEdges)) return "its list of contacts is broken";
        return countEdges(world, body, body.joints, jointEdges) ? nullptr : "its list of joints is broken";
    });
    if (fault) return fault;
    if (contactEdges != 2 * world.contacts.liveCount()) return {"an edge is in no body's list", "contacts"};
    if (jointEdges != 2 * world.joints.liveCount()) return {"an edge is in no body's list", "joints"};
    return {};
}

Fault findSetFault(const World& world) {
    const auto isContact = [&](uint32_t index) { return holdsContact(world, index); };
    if (const Fault fault = findStranger("awakeContacts", world.awakeContacts, isContact)) return fault;
    if (const Fault fault = findStranger("sensorContacts", world.sensorContacts, isContact)) return fault;
    if (const Fault fault = findStranger("vetoedContacts", world.vetoedContacts, isContact)) return fault;
    if (const Fault fault = findStranger("impactContacts", world.impactContacts, isContact)) return fault;
    if (const Fault fault = findStranger("unsettledContacts", world.unsettledContacts, isContact)) return fault;
    if (const Fault fault = findStranger("postSolveDue", world.postSolveDue, isContact)) return fault;
    if (const Fault fault = findStranger("linkedContacts", world.linkedContacts, isContact)) return fault;
    if (const Fault fault = findStranger("refilterContacts", world.refilterContacts, isContact)) return fault;
    return findInSlots("impactReports", world.impactReports, [&](uint32_t index) {
        const uint32_t contact = world.impactReports[index].contact;
        return contact == nullIndex || isContact(contact) ? nullptr : "its contact is gone";
    });
}

} // namespace

Fault findContactFault(const World& world) {
    if (world.pairs.size() != world.contacts.size()) return {"there must be one for each contact", "pairs"};
    const auto isContact = [&](uint32_t index) { return holdsContact(world, index); };
    uint32_t count = 0;
    const Fault fault = findInSlots("contacts", world.contacts, [&](uint32_t index) {
        count += isContact(index) ? 1 : 0;
        return isContact(index) ? checkContact(world, index) : nullptr;
    });
    if (fault) return fault;
    if (count != world.contacts.liveCount() ||
        count != checkedLength(world.contacts, world.state.newestContact, isContact))
        return {"their list is broken", "contacts"};
    if (count != world.pairKeys.size()) return {"there must be one for each contact", "pairKeys"};
    if (const Fault edgeFault = findEdgeFault(world)) return edgeFault;
    return findSetFault(world);
}

} // namespace manybox
