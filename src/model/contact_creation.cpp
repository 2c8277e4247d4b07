// The making of contacts.
//
// Slots are taken in order. Then threads fill in the records, which is most of the work and concerns each contact
// alone. Last the contacts join the world's lists and sets, in order again.
#include "model/contacts.h"

#include "model/corrections/wake_on_change.h"
#include "model/edges.h"
#include "model/prefetch.h"
#include "model/sensing.h"
#include "model/surfaces.h"

namespace manybox {
namespace {

/// This many are made together: few enough to stay in the cache, and on the stack.
constexpr uint32_t batchSize = 512;
constexpr uint32_t grain = checkingRaces ? 4 : 64;

/// What the calling thread needs of a new contact, so that it waits for no record that another thread has written.
struct NewContact {
    uint64_t key;
    uint32_t index;
    uint32_t bodyA, bodyB;
    bool takesImpacts;
    bool sensor;
};

void fillIn(World& world, NewContact& made) {
    const Proxy *proxyA = &world.proxies[firstProxyOf(made.key)], *proxyB = &world.proxies[secondProxyOf(made.key)];
    const Convex &convex = world.convexes[proxyA->convex], &otherConvex = world.convexes[proxyB->convex];
    const Fixture &first = recordOf(proxyA->fixture), &second = recordOf(proxyB->fixture);
    if (first.shapeType != second.shapeType ? !collideInOrder(convex, otherConvex) : first.id > second.id)
        std::swap(proxyA, proxyB);
    const Fixture &fixtureA = recordOf(proxyA->fixture), &fixtureB = recordOf(proxyB->fixture);

    Pair& pair = world.pairs.construct(made.index);
    pair.flags = Pair::alive | Pair::enabled;
    made.sensor = fixtureA.sensor || fixtureB.sensor;
    pair.set(Pair::sensor, made.sensor);
    pair.set(Pair::outlined, fixtureA.outlinePiece || fixtureB.outlinePiece);
    pair.proxyA = uint32_t(proxyA->proxyId);
    pair.proxyB = uint32_t(proxyB->proxyId);

    // Not zeroed first: a thread that still points to the slot's last contact finds its read lock by way of `world`.
    Contact& contact = world.contacts.edit(made.index);
    std::memset(static_cast<void*>(&contact.manifold), 0, sizeof contact.manifold);
    contact.tangentSpeed = 0.0f;
    contact.touching = false;
    contact.friction = b2MixFriction(fixtureA.friction, fixtureB.friction);
    contact.restitution = b2MixRestitution(fixtureA.restitution, fixtureB.restitution);
    contact.restitutionThreshold =
        b2MixRestitutionThreshold(fixtureA.restitutionThreshold, fixtureB.restitutionThreshold);
    contact.bodyA = &world.bodies[made.bodyA = proxyA->body];
    contact.bodyB = &world.bodies[made.bodyB = proxyB->body];
    contact.world = &world;
    contact.index = made.index;
    contact.edgeA = {handleOf(*contact.bodyB), &contact, nullptr, nullptr};
    contact.edgeB = {handleOf(*contact.bodyA), &contact, nullptr, nullptr};
    reshapeContact(world, made.index);
    made.takesImpacts = takesImpacts(contact, fixtureA, fixtureB);
}

void enlist(World& world, const NewContact& made) {
    Body &bodyA = world.bodies.edit(made.bodyA), &bodyB = world.bodies.edit(made.bodyB);
    Contact& contact = world.contacts.edit(made.index);
    pushEdge(world, bodyA.contacts, contact.edgeA);
    pushEdge(world, bodyB.contacts, contact.edgeB);
    pushNewest(world.contacts, world.state.newestContact, made.index);
    world.pairKeys.insert(made.key);
    world.fixtureContacts.noteNewContact();
    if (made.takesImpacts) world.impactContacts.add(made.index);
    if (made.sensor) {
        world.sensorContacts.add(made.index);
        world.state.hasSensors = true; // a partial restore can keep a sensor that the snapshot lacks
    }
    if (world.awakeBodies.contains(made.bodyA) || world.awakeBodies.contains(made.bodyB)) {
        world.awakeContacts.add(made.index);
    } else {
        disturbByNewContact(world, made.index);
    }
}

void createBatch(World& world, Span<const uint64_t> keys, Workers workers) {
    world.pairKeys.makeRoomToAdd(keys.count);
    world.contacts.makeRoomToAdd(keys.count);
    NewContact batch[batchSize];
    for (uint32_t i = 0; i < keys.count; ++i) {
        batch[i].key = keys[i];
        world.pairs.include(batch[i].index = world.contacts.takeSlot());
    }
    workers.forEach(keys.count, grain, [&](uint32_t begin, uint32_t end) {
        forEachInWaves(
            Span<NewContact>{batch + begin, end - begin},
            [&](const NewContact& made) { prefetchProxies(world, made.key); },
            [&](const NewContact& made) { prefetchOwners(world, made.key); },
            [&](NewContact& made) { fillIn(world, made); });
    });
    forEachInWaves(
        Span<NewContact>{batch, keys.count},
        [&](const NewContact& made) {
            world.pairKeys.prefetchKey(made.key);
            prefetchEdge(&world.contacts[made.index].edgeA);
            for (const uint32_t body : {made.bodyA, made.bodyB}) prefetchToWrite(&world.bodies[body].contacts);
        },
        [&](const NewContact& made) {
            for (const uint32_t body : {made.bodyA, made.bodyB}) prefetchEdge(world.bodies[body].contacts);
        },
        [&](const NewContact& made) { enlist(world, made); });
    if (world.state.features == 0) return;
    for (const NewContact& made : Span<NewContact>{batch, keys.count}) {
        if (world.uses(Feature::surfaces)) takeSurfaces(world, made.index);
        if (made.sensor) senseAgain(world, made.index);
    }
}

} // namespace

void createContacts(World& world, Span<const uint64_t> keys, Workers workers) {
    for (uint32_t first = 0; first < keys.count; first += batchSize)
        createBatch(world, {keys.first + first, b2Min(batchSize, keys.count - first)}, workers);
}

} // namespace manybox
