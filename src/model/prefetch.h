// Starts to load what making, linking and destroying a contact will touch. These are stages for forEachInWaves.
#pragma once

#include "base/waves.h"
#include "model/contacts.h"

#include <initializer_list>

namespace manybox {

/// The manifold, and the line that leads to the contact's world and index.
MANYBOX_INLINE void prefetchForListener(const Contact& contact) {
    prefetch(&contact.manifold);
    prefetch(&contact.index);
}

/// All three cache lines.
MANYBOX_INLINE void prefetchBody(const Body& body) {
    prefetchMotion(body);
    prefetchToWrite(&body.contactColours);
}

/// An edge, and the index in its contact that the write barrier reads. Null will do, since a prefetch cannot fault.
MANYBOX_INLINE void prefetchEdge(const b2ContactEdge* edge) {
    prefetchToWrite(edge);
    prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(edge) - cacheLineBytes));
}

MANYBOX_INLINE void prefetchProxies(const World& world, uint64_t key) {
    prefetch(&world.proxies[firstProxyOf(key)]);
    prefetch(&world.proxies[secondProxyOf(key)]);
}

/// After prefetchProxies.
MANYBOX_INLINE void prefetchOwners(const World& world, uint64_t key) {
    for (const uint32_t index : {firstProxyOf(key), secondProxyOf(key)}) {
        const Proxy& proxy = world.proxies[index];
        prefetch(&recordOf(proxy.fixture).filter);
        prefetch(&world.bodies[proxy.body].contacts);
    }
}

/// The pair, and the contact's place in the lists.
MANYBOX_INLINE void prefetchContact(const World& world, uint32_t index) {
    prefetchToWrite(&world.pairs[index]);
    prefetchToWrite(&world.contacts[index].index);
    prefetchToWrite(world.contactPositions.begin() + index);
}

/// After prefetchContact.
MANYBOX_INLINE void prefetchBodies(const World& world, uint32_t index) {
    prefetchBody(world.bodies[world.pairs[index].probeBody]);
    prefetchBody(world.bodies[world.pairs[index].frameBody]);
}

/// After prefetchContact, and the contact's edges.
MANYBOX_INLINE void prefetchDestruction(const World& world, uint32_t index) {
    const Contact& contact = world.contacts[index];
    world.pairKeys.prefetchKey(pairKey(world.pairs[index].proxyA, world.pairs[index].proxyB));
    for (const b2ContactEdge* edge : {contact.edgeA.prev, contact.edgeA.next, contact.edgeB.prev, contact.edgeB.next})
        prefetchEdge(edge != nullptr ? edge : &contact.edgeA);
    for (const uint32_t neighbour : {contact.newer, contact.older})
        prefetchToWrite(&world.contacts[neighbour != nullIndex ? neighbour : index].newer);
}

} // namespace manybox
