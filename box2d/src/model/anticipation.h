// Starts to load what making, linking and destroying a contact will touch. These are stages for forEachInWaves.
#pragma once

#include "base/waves.h"
#include "model/contacts.h"

#include <initializer_list>

namespace manybox {

/// All three cache lines.
MANYBOX_INLINE void anticipateWhole(const Body& body) {
    anticipate(body);
    prefetchToWrite(&body.contactColours);
}

/// An edge, and the index in its contact that the door reads. Null will do, since a prefetch cannot fault.
MANYBOX_INLINE void anticipateEdge(const b2ContactEdge* edge) {
    prefetchToWrite(edge);
    prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(edge) - cacheLineBytes));
}

MANYBOX_INLINE void anticipateProxies(const World& world, uint64_t key) {
    prefetch(&world.proxies[firstProxyOf(key)]);
    prefetch(&world.proxies[secondProxyOf(key)]);
}

/// After anticipateProxies.
MANYBOX_INLINE void anticipateOwners(const World& world, uint64_t key) {
    for (const uint32_t index : {firstProxyOf(key), secondProxyOf(key)}) {
        const Proxy& proxy = world.proxies[index];
        prefetch(&recordOf(proxy.fixture).filter);
        prefetch(&world.bodies[proxy.body].contacts);
    }
}

/// The pair, and the contact's place in the lists.
MANYBOX_INLINE void anticipateContact(const World& world, uint32_t index) {
    prefetchToWrite(&world.pairs[index]);
    prefetchToWrite(&world.contacts[index].index);
}

/// After anticipateContact.
MANYBOX_INLINE void anticipateBodies(const World& world, uint32_t index) {
    anticipateWhole(world.bodies[world.pairs[index].probeBody]);
    anticipateWhole(world.bodies[world.pairs[index].frameBody]);
}

/// After anticipateContact, and the contact's edges.
MANYBOX_INLINE void anticipateDestruction(const World& world, uint32_t index) {
    const Contact& contact = world.contacts[index];
    for (const b2ContactEdge* edge : {contact.edgeA.prev, contact.edgeA.next, contact.edgeB.prev, contact.edgeB.next})
        anticipateEdge(edge != nullptr ? edge : &contact.edgeA);
    for (const uint32_t neighbour : {contact.newer, contact.older})
        prefetchToWrite(&world.contacts[neighbour != nullIndex ? neighbour : index].newer);
    world.pairKeys.anticipate(pairKey(world.pairs[index].proxyA, world.pairs[index].proxyB));
}

} // namespace manybox
