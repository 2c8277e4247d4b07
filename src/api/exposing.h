// Handing out mutable pointers and references. See model/exposure.h.
#pragma once

#include "model/shapes.h"

#include <type_traits>

namespace manybox {

/// Whether a b2ReadScope says that the game fetches only to read. That never holds for a step's callbacks, nor for a
/// background stepper's thread.
MANYBOX_INLINE bool isOnlyReading(const World& world) {
    return world.hooks.readScopes.get() != 0 && !world.lent.get() && world.lock == Lock::open;
}

/// For an object that is fetched only to read. Returns whether to expose it all the same, since that costs little.
bool exposesAnyway(World& world);

MANYBOX_INLINE void expose(World& world, AtomicIndexSet& exposed, uint32_t index) {
    if (!exposed.contains(index) && (!isOnlyReading(world) || exposesAnyway(world))) exposed.add(index);
}

/// For a game that may write to it now or later. Snapshots find that by comparison.
template <class Record>
MANYBOX_INLINE auto& exposeUserData(const Record& record, AtomicIndexSet Exposure::*exposed) {
    World& world = *record.world;
    if constexpr (std::is_trivially_copyable_v<decltype(record.userData)>) {
        expose(world, world.exposure.*exposed, record.index());
    } else {
        (world.exposure.*exposed).add(record.index()); // no comparison could find a stray edit of it
    }
    return const_cast<Record&>(record).userData;
}

/// Starts to load the object a few slots on. Games mostly go through their objects in
/// order of creation or against it, and a loop of calls is too long for the processor to overlap many misses. There may
/// be no object there, but a prefetch cannot fault.
MANYBOX_INLINE void prefetchAhead(const void* address, size_t stride) {
    prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(address) + 24 * stride));
}

b2Shape& exposeNewShape(const Fixture& fixture);

/// A draw loop fetches the same shapes in every frame, and for those this needs no stack frame.
MANYBOX_INLINE b2Shape& exposeShape(const Fixture& fixture) {
    World& world = *fixture.world;
    const uint32_t slot = fixture.index();
    if (world.hooks.readScopes.get() != 0 || world.hooks.isBetweenTicks || !world.exposure.shapes.contains(slot) ||
        !world.exposure.shapeOwners.contains(fixture.body))
        return exposeNewShape(fixture);
    b2Shape& shape = world.mirrors[slot];
    prefetchAhead(&shape, sizeof(b2PolygonShape));
    world.shapesToCompare.add(slot);
    return shape;
}

} // namespace manybox
