// From a handle to its record, for writing.
#pragma once

#include "api/exposing.h"

namespace manybox {

// Each returns the record that it was given. A destroyed one has lost its index, and must not lead to another's.

MANYBOX_INLINE Body& edit(const Body& body) {
    body.world->bodies.edit(body.index());
    return const_cast<Body&>(body);
}

MANYBOX_INLINE Fixture& edit(const Fixture& fixture) {
    fixture.world->fixtures.edit(fixture.index());
    return const_cast<Fixture&>(fixture);
}

MANYBOX_INLINE Joint& edit(const Joint& joint) {
    joint.world->joints.edit(joint.index());
    return const_cast<Joint&>(joint);
}

MANYBOX_INLINE Contact& edit(const Contact& contact) { return contact.world->contacts.edit(contact.index); }

/// prefetchAhead for a whole record.
template <class Record>
MANYBOX_INLINE void readAhead(const Record& record) {
    for (size_t offset = 0; offset < sizeof(Record); offset += cacheLineBytes)
        prefetchAhead(reinterpret_cast<const char*>(&record) + offset, sizeof(Record));
}

/// Null for nullIndex.
template <class Record>
MANYBOX_INLINE auto handleAt(const Pool<Record>& pool, uint32_t index) {
    return index == nullIndex ? nullptr : handleOf(pool[index]);
}

/// The next of a list that runs through `pool`, or null.
template <class Record>
MANYBOX_INLINE auto nextOf(const Record& record, Pool<Record> World::*pool) {
    return handleAt(record.world->*pool, record.older);
}

template <class Record>
auto findHandle(const Pool<Record>& pool, uint64_t id) {
    const Record* record = findById(pool, id);
    return record == nullptr ? nullptr : handleOf(*record);
}

} // namespace manybox
