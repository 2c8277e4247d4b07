// The construction and destruction of shape mirrors.
#include "model/mirrors.h"

namespace manybox {
namespace {

template <class Place>
void ensurePlace(StableArray<Place>& places, uint32_t& index) {
    if (index != nullIndex) return;
    places.include(places.size());
    index = places.size() - 1;
}

} // namespace

Mirrors::~Mirrors() {
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) vacate(slot);
}

b2Shape& Mirrors::occupy(uint32_t slot, b2Shape::Type type) {
    if (slot == slots_.size()) slots_.construct(slot);
    if (slots_[slot].type != type) {
        Slot& record = slots_.edit(slot);
        type == b2Shape::e_circle ? ensurePlace(smallPlaces_, record.smallPlace)
                                  : ensurePlace(largePlaces_, record.largePlace);
        vacate(slot);
        record.type = uint8_t(type);
        char* place = placeOf(record);
        switch (type) {
        case b2Shape::e_circle: new (place) b2CircleShape(); break;
        case b2Shape::e_edge: new (place) b2EdgeShape(); break;
        case b2Shape::e_polygon: new (place) b2PolygonShape(); break;
        default: new (place) b2ChainShape(); break;
        }
    }
    (*this)[slot].m_type = type;
    return (*this)[slot];
}

void Mirrors::vacate(uint32_t slot) {
    if (slot >= slots_.size() || slots_[slot].type == b2Shape::e_typeCount) return;
    if (slots_[slot].type == b2Shape::e_chain) { // The others own nothing, and are seldom in the cache.
        auto& chain = static_cast<b2ChainShape&>((*this)[slot]);
        spareVertices.takeFrom(chain);
        chain.~b2ChainShape();
    }
    slots_.edit(slot).type = b2Shape::e_typeCount;
}

bool Mirrors::holdsChain(uint32_t slot, uint32_t vertexCount) const {
    if (slots_[slot].type != b2Shape::e_chain) return false;
    const auto& chain = static_cast<const b2ChainShape&>((*this)[slot]);
    return chain.m_vertices != nullptr && uint32_t(chain.m_count) == vertexCount;
}

} // namespace manybox
