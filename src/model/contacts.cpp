#include "model/contacts.h"

#include "model/corrections/wake_on_change.h"
#include "model/edges.h"
#include "model/event_delivery.h"
#include "model/island_lists.h"
#include "model/islands.h"
#include "model/sensing.h"
#include "model/surfaces.h"

namespace manybox {
namespace {

bool hasDueEvents(const World& world, uint32_t index) {
    return (world.pairs[index].flags & (Pair::beginDue | Pair::endDue)) != 0 || world.postSolveDue.contains(index);
}

/// If so, callLastEvents would call nothing.
MANYBOX_INLINE bool endsUnheard(const World& world, uint32_t index) {
    return !hasDueEvents(world, index) && !(isWanted(world, EventKind::end) && world.pairs[index].has(Pair::touching));
}

/// All of destroying a contact but taking its edges out of the bodies' lists.
MANYBOX_INLINE void release(World& world, const Contact& contact, Pair& pair, Body& body, Body& other) {
    const uint32_t index = contact.index;
    if (pair.has(Pair::touching) && !pair.has(Pair::sensor)) {
        wakeBody(world, body);
        wakeBody(world, other);
    } else if (!body.awake && !other.awake) {
        disturbByLostContact(world, pair);
    }
    if (pair.has(Pair::linked)) unlinkContact(world, index, pair, body, other);
    removeFromList(world.contacts, world.state.newestContact, index);
    world.awakeContacts.remove(index);
    world.impactContacts.remove(index);
    if (pair.has(Pair::sensor)) world.sensorContacts.remove(index);
    world.vetoedContacts.remove(index);
    world.unsettledContacts.remove(index);
    world.refilterContacts.remove(index);
    world.postSolveDue.remove(index);
    for (uint32_t i = 0; i < world.impactReports.size(); ++i)
        if (world.impactReports[i].contact == index) world.impactReports.edit(i).contact = nullIndex;
    setTouching(world, index, pair, false);
    pair.flags = 0;
    world.contacts.release(index);
    world.pairKeys.erase(pairKey(pair.proxyA, pair.proxyB)); // last, since its slot is the last to arrive
}

/// Returns whether the contact still exists.
MANYBOX_NOINLINE bool callLastEvents(World& world, uint32_t index) {
    const Pair& pair = world.pairs[index];
    // Between steps, the listener may destroy the contact, or restore a snapshot that ends before its slot.
    const auto exists = [&] { return index < world.pairs.size() && pair.has(Pair::alive); };
    if (hasDueEvents(world, index)) callMidChange(world, [&] { deliverDueEvents(world, index); });
    if (exists() && pair.has(Pair::touching) && !pair.has(Pair::endReported) && isWanted(world, EventKind::end)) {
        // Should the listener throw and the contact live on, its next update begins it again.
        world.pairs.edit(index).set(Pair::endReported, true);
        world.pairs.edit(index).slack = -1.0f;
        world.unsettledContacts.add(index);
        world.awakeContacts.add(index);
        callMidChange(world, [&] { offerAndDeliver(world, {EventKind::end, handleOf(world.contacts[index])}); });
    }
    return exists();
}

MANYBOX_INLINE bool acceptsCategoryOf(const b2Filter& filter, const b2Filter& other) {
    return (filter.maskBits & other.categoryBits) != 0 ||
           (other.upperCategories != 0 && (filter.GetMask() & other.GetCategories()) != 0);
}

} // namespace

bool filtersAllowContact(const b2Filter& filter, const b2Filter& other) {
    const bool sameGroup = filter.groupIndex != 0 && filter.groupIndex == other.groupIndex;
    if (sameGroup) return filter.groupIndex > 0;
    return acceptsCategoryOf(filter, other) && acceptsCategoryOf(other, filter);
}

void destroyContact(World& world, uint32_t index) {
    const Contact& contact = world.contacts[index];
    Pair& pair = world.pairs.edit(index);
    Body &bodyA = world.bodies.edit(pair.bodyA()), &bodyB = world.bodies.edit(pair.bodyB());
    release(world, contact, pair, bodyA, bodyB);
    removeEdge(world, bodyA.contacts, contact.edgeA);
    removeEdge(world, bodyB.contacts, contact.edgeB);
}

void endContact(World& world, uint32_t index) {
    if (endsUnheard(world, index) || callLastEvents(world, index)) destroyContact(world, index);
}

void endNextContactsOf(World& world, uint32_t bodyIndex) {
    Body& body = world.bodies.edit(bodyIndex);
    for (; body.contacts != nullptr; body.contacts = body.contacts->next) {
        const Contact& contact = recordOf(body.contacts->contact);
        if (!endsUnheard(world, contact.index)) {
            editEdge(world, body.contacts).prev = nullptr;
            return endContact(world, contact.index);
        }
        Pair& pair = world.pairs.edit(contact.index);
        Body& other = world.bodies.edit(pair.probeBody == bodyIndex ? pair.frameBody : pair.probeBody);
        release(world, contact, pair, body, other);
        removeEdge(world, other.contacts, body.contacts == &contact.edgeA ? contact.edgeB : contact.edgeA);
    }
}

void reclassifyContact(World& world, uint32_t index) {
    Pair& pair = world.pairs.edit(index);
    const Contact& contact = world.contacts[index];
    const Fixture& fixtureA = recordOf(world.proxies[pair.proxyA].fixture);
    const Fixture& fixtureB = recordOf(world.proxies[pair.proxyB].fixture);
    const bool sensor = fixtureA.sensor || fixtureB.sensor || !hasDynamicBody(contact);
    if (sensor != pair.has(Pair::sensor)) {
        pair.set(Pair::sensor, sensor);
        world.sensorContacts.assign(index, sensor);
        pair.impactStep = 0; // sensors and solids count different things
        pair.slack = -1.0f;
        if (pair.has(Pair::touching)) world.unsettledContacts.add(index);
        takeOneWay(world, index);
    }
    if (pair.has(Pair::outlined) || fixtureA.outlinePiece || fixtureB.outlinePiece) pair.slack = -1.0f;
    pair.set(Pair::outlined, fixtureA.outlinePiece || fixtureB.outlinePiece);
    world.impactContacts.assign(index, !sensor && takesImpacts(contact, fixtureA, fixtureB));
}

void reshapeContact(World& world, uint32_t index) {
    Pair& pair = world.pairs.edit(index);
    const Proxy &proxyA = world.proxies[pair.proxyA], &proxyB = world.proxies[pair.proxyB];
    const Convex &convexA = world.convexes[proxyA.convex], &convexB = world.convexes[proxyB.convex];
    const bool probeIsA = convexA.extent < convexB.extent;
    pair.set(Pair::probeIsA, probeIsA);
    pair.set(Pair::thinSkinned, convexA.radius + convexB.radius < 2.0f * b2_polygonRadius);
    pair.probeBody = probeIsA ? proxyA.body : proxyB.body;
    pair.frameBody = probeIsA ? proxyB.body : proxyA.body;
    pair.probeCentroid = probeIsA ? convexA.centroid : convexB.centroid;
    pair.probeExtent = probeIsA ? convexA.extent : convexB.extent;
    pair.slack = -1.0f;

    Contact& contact = world.contacts.edit(index);
    contact.radiusA = convexA.radius;
    contact.radiusB = convexB.radius;
}

} // namespace manybox
