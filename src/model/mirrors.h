// Where the fixtures' b2Shape objects live. See shapes.h.
#pragma once

#include "base/journal.h"
#include "model/spare_vertices.h"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

namespace manybox {

/// One slot for each slot of World::fixtures.
class Mirrors : NonCopyable {
public:
    ~Mirrors();

    MANYBOX_INLINE b2Shape& operator[](uint32_t slot) const {
        return *std::launder(reinterpret_cast<b2Shape*>(placeOf(slots_[slot])));
    }

    void prefetchSlot(uint32_t slot) const {
        if (slot < slots_.size()) prefetchToWrite(&slots_[slot].type);
    }

    /// Makes the slot hold a shape of this type, which it keeps if it has one.
    b2Shape& occupy(uint32_t slot, b2Shape::Type type);
    void vacate(uint32_t slot);
    bool holdsChain(uint32_t slot, uint32_t vertexCount) const;

    SpareVertices spareVertices;

private:
    static constexpr uint8_t vacant = UINT8_MAX;

    template <class Shape>
    struct Place {
        alignas(Shape) char bytes[sizeof(Shape)];
    };

    /// A circle needs a sixth of a polygon's memory. A slot gets a place of either size when it first needs one, and
    /// keeps it, so that a restore finds each shape at its old address and allocates nothing for it.
    struct Slot {
        char* smallPlace = nullptr;
        char* largePlace = nullptr;
        uint8_t type = vacant; ///< Our own copy: the game can write to b2Shape::m_type.
    };

    static MANYBOX_INLINE char* placeOf(const Slot& slot) {
        return slot.type == b2Shape::e_circle ? slot.smallPlace : slot.largePlace;
    }

    Journal journal_; ///< No snapshot reads it.
    StableArray<Slot> slots_{journal_};
    StableArray<Place<b2CircleShape>> smallPlaces_{journal_};
    StableArray<Place<b2PolygonShape>> largePlaces_{journal_};
};

} // namespace manybox
