#include "solver/extra_colours.h"

namespace manybox {

void ExtraColours::reserve(uint32_t bodyCount, uint32_t contactCount) {
    items_.reserve(contactCount);
    taken_.reserve(bodyCount);
}

Span<const uint32_t> ExtraColours::sort(const World& world, Span<uint32_t> contacts) {
    items_.clear();
    for (const uint32_t contact : contacts) {
        const Pair& pair = world.pairs[contact];
        items_.push({contact, {world.bodies[pair.probeBody].solverSlot, world.bodies[pair.frameBody].solverSlot}, 0});
        for (const uint32_t slot : items_.back().slots) taken_[slot] = 0;
    }

    constexpr uint32_t spillBit = 1U << (count - 1);
    for (Item& item : items_) {
        item.colour = lowestBit(~(taken_[item.slots[0]] | taken_[item.slots[1]]) | spillBit);
        for (const uint32_t slot : item.slots) taken_[slot] |= 1U << item.colour;
    }
    return sortByColour({items_.begin(), items_.size()}, contacts.first);
}

Span<const uint32_t> ExtraColours::compress(const World& world, Span<uint32_t> contacts) {
    static_assert(colourCount <= count);
    Item items[maxCompressed];
    uint32_t* const nextColours = taken_.begin();
    for (uint32_t i = 0; i < contacts.count; ++i) {
        const Contact& contact = world.contacts[contacts[i]];
        const Body &a = *contact.bodyA, &b = *contact.bodyB;
        items[i] = {contacts[i], {(a.isDynamic() ? a : b).solverSlot, (b.isDynamic() ? b : a).solverSlot}, 0};
        for (const uint32_t slot : items[i].slots) nextColours[slot] = 0;
    }
    for (Item& item : Span<Item>{items, contacts.count}) {
        item.colour = b2Max(nextColours[item.slots[0]], nextColours[item.slots[1]]);
        for (const uint32_t slot : item.slots) nextColours[slot] = item.colour + 1;
    }
    return sortByColour({items, contacts.count}, contacts.first);
}

Span<const uint32_t> ExtraColours::sortByColour(Span<Item> items, uint32_t* contacts) {
    uint32_t usedCount = 0;
    std::memset(sizes_, 0, sizeof sizes_);
    for (const Item& item : items) {
        ++sizes_[item.colour];
        usedCount = b2Max(usedCount, item.colour + 1);
    }
    uint32_t cursors[count] = {};
    for (uint32_t colour = 1; colour < usedCount; ++colour) cursors[colour] = cursors[colour - 1] + sizes_[colour - 1];
    for (const Item& item : items) contacts[cursors[item.colour]++] = item.contact;
    return {sizes_, usedCount};
}

} // namespace manybox
