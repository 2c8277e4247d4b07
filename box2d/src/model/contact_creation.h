// The making of contacts.
//
// Slots are taken in order. Then threads fill in the records, which is most of the work and concerns each contact
// alone. Last the contacts join the world's lists and sets, in order again.
#pragma once

#include "geometry/manifold.h"
#include "model/contacts.h"
#include "tasks/workers.h"

namespace manybox {

inline bool canHaveContact(const World& world, const Proxy& proxy, const Proxy& other) {
    return canCollide(world.convexes[proxy.convex], world.convexes[other.convex]);
}

/// Makes a contact for each key, with its proxies in Box2D's order. They must be able to have one, and have none.
void createContacts(World& world, Span<const uint64_t> keys, Workers workers = {});

} // namespace manybox
