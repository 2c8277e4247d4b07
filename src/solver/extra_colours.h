// Colours for contacts that last for one step: more of them for the spill colour, and fewer for a small group.
//
// In a crush, many bodies run out of colours at once. Their remaining contacts seldom share a body, so most can go
// through the lanes after all. Keeping these colours would cost every body a wider mask, for a state that soon passes.
#pragma once

#include "model/world.h"

namespace manybox {

class ExtraColours {
public:
    /// The last is again a spill colour.
    static constexpr uint32_t count = 32;

    /// More contacts fill most of their batches anyway.
    static constexpr uint32_t maxCompressed = 64;

    /// Makes room for a group of this size. Nothing else here allocates.
    void reserve(uint32_t bodyCount, uint32_t contactCount);

    /// Colours contacts between dynamic bodies greedily, sorts them stably by colour, and returns how many have each
    /// of the colours that are used. Each body must know its slot.
    Span<const uint32_t> sort(const World& world, Span<uint32_t> contacts);

    /// The same for contacts that are in order of their own colours, of which none is a spill colour. Each gets the
    /// first colour after those of its bodies' earlier contacts. So every body meets its contacts in the same order as
    /// before.
    Span<const uint32_t> compress(const World& world, Span<uint32_t> contacts);

    void prefetchScratch() const { prefetch(taken_.begin()); }

private:
    struct Item {
        uint32_t contact;
        uint32_t slots[2];
        uint32_t colour;
    };

    Span<const uint32_t> sortByColour(Span<Item> items, uint32_t* contacts);

    Array<Item> items_;
    Array<uint32_t> taken_; ///< A mask for each slot, valid only for the contacts' bodies.
    uint32_t sizes_[count];
};

} // namespace manybox
