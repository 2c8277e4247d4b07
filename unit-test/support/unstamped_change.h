// The check that every write to a store goes through edit().
#pragma once

#include "snapshot/snapshot.h"

namespace manybox {

inline const char* nameOfStore(const World& world, const Store* store) {
    const auto isIn = [&](const auto& member) {
        return reinterpret_cast<uintptr_t>(store) - reinterpret_cast<uintptr_t>(&member) < sizeof member;
    };
    if (isIn(world.bodies)) return "bodies";
    if (isIn(world.fixtures)) return "fixtures";
    if (isIn(world.proxies)) return "proxies";
    if (isIn(world.joints)) return "joints";
    if (isIn(world.contacts)) return "contacts";
    if (isIn(world.pairs)) return "pairs";
    if (isIn(world.islands)) return "islands";
    if (isIn(world.lists)) return "lists";
    if (isIn(world.convexes)) return "convexes";
    if (isIn(world.massSums)) return "massSums";
    if (isIn(world.staticTree) || isIn(world.movingTree)) return "trees";
    return "sets";
}

/// Whether all chunks that have no later stamp are the same in both.
inline bool matchesUnstamped(const StoreCopy& copy, const Store& store, uint64_t agreedEpoch) {
    const uint32_t used = b2Min(copy.size(), store.size()), common = copy.chunksFor(used);
    uint32_t next = 0;
    bool same = true;
    const auto compareUpTo = [&](uint32_t stamped, uint32_t count) {
        for (; next < stamped; ++next) {
            const size_t elements = b2Min(copy.elementsPerChunk(), used - next * copy.elementsPerChunk());
            same = same && std::memcmp(store.chunk(next), copy.chunk(next), elements * copy.layout().elementBytes) == 0;
        }
        next += count;
    };
    store.forEachChangeSince(agreedEpoch, common, compareUpTo);
    compareUpTo(common, 0);
    return same;
}

/// Returns null, or the name of a store in which a chunk has no new stamp and yet differs from the snapshot's. The
/// snapshot must be of this world.
inline const char* findUnstampedChange(World& world, const Snapshot& snapshot) {
    snapshot.stampEditsInPlace(world);
    for (const Store* store = world.journal.first; store != nullptr; store = store->next())
        if (!matchesUnstamped(snapshot.copyOf(*store), *store, snapshot.agreedEpoch()))
            return nameOfStore(world, store);
    return nullptr;
}

} // namespace manybox
