// Nodes, removal and refitting. Insertion, rebuilding, searching and inspection have a file each.
#include "spatial/tree.h"

namespace manybox {
namespace {

MANYBOX_INLINE b2AABB invertedBox() { return {{b2_maxFloat, b2_maxFloat}, {-b2_maxFloat, -b2_maxFloat}}; }

/// How much more often queries visit a node than when it was built. One runaway node must not decide alone.
float loosenessOf(const b2AABB& bounds, float builtPerimeter) {
    constexpr float cap = 4.0f;
    const float growth = bounds.GetPerimeter() - builtPerimeter;
    if (!(growth > 0.0f)) return 0.0f;
    return growth < cap * builtPerimeter ? growth / builtPerimeter : cap;
}

} // namespace

Tree::Tree(Journal& journal, const Store* records)
    : nodes_(journal), places_(journal), header_(journal), records_(records) {
    header_.push({0, nullIndex, 0, 0, nullIndex, 0.0f});
    fill(allocateNode(), nullptr, 0);
}

void Tree::remove(uint32_t item) {
    ++revision_;
    const uint32_t leafPlace = std::exchange(places_.edit(item), nullIndex);
    uint32_t place = leafPlace;
    touch(place / 4);
    while (nodes_[place / 4].count == 1 && place / 4 != header().root) {
        const uint32_t emptied = place / 4;
        place = nodes_[emptied].place;
        freeNode(emptied);
    }
    Node& node = nodes_.edit(place / 4);
    const uint32_t last = node.count - 1U;
    if (place % 4 != last) setChild(place / 4, place % 4, {node.box(last), node.children[last]});
    node.setBox(last, invertedBox());
    node.setCount(last);
    if (place != leafPlace) renewHeights(place / 4);
    refitUpwards(place / 4);

    Header& header = header_.edit(0);
    --header.itemCount;
    header.debt += rebuildCostPerNode / 2;
}

void Tree::move(uint32_t item, const b2AABB& box) {
    ++revision_;
    const uint32_t place = places_[item];
    touch(place / 4);
    nodes_.edit(place / 4).setBox(place % 4, box);
    header_.edit(0).debt += refitUpwards(place / 4);
}

void Tree::moveLater(uint32_t item, const b2AABB& box) {
    uint32_t place = places_[item];
    nodes_.edit(place / 4).setBox(place % 4, box);
    // Whoever marks a slot goes on upwards. Two threads may both do so, which costs less than an atomic change would.
    while (place != nullIndex && nodes_[place / 4].unfitted[place % 4].get() == 0) {
        Node& node = nodes_.edit(place / 4);
        node.unfitted[place % 4] = 1;
        place = node.place;
    }
}

/// Lists the subtrees at a depth that need a refit, and returns the end of the list.
Tree::Refit* Tree::listUnfitted(uint32_t index, int depth, Refit* next) const {
    if (depth == 0) {
        *next = {{}, 0, 0, index};
        return next + 1;
    }
    const Node& node = nodes_[index];
    for (uint32_t slots = node.unfittedSlots(); slots != 0; slots &= slots - 1) {
        const uint32_t child = node.children[lowestBit(slots)];
        if ((child & leafBit) == 0) next = listUnfitted(child, depth - 1, next);
    }
    return next;
}

void Tree::finishRefit(Span<const Refit> finished) {
    if (nodes_[header().root].unfittedSlots() == 0) return;
    ++revision_;
    Refit sums{};
    for (const Refit& part : finished) {
        const uint32_t place = nodes_[part.root].place;
        Node& parent = nodes_.edit(place / 4);
        parent.setBox(place % 4, part.bounds);
        parent.unfitted[place % 4] = 0;
        sums.looseness += part.looseness;
        sums.newlyTouched += part.newlyTouched;
    }
    refitDownwards(header().root, sums);
    Header& header = header_.edit(0);
    header.debt += float(sums.looseness) * loosenessUnit;
    header.touchedCount += sums.newlyTouched;
}

bool Tree::prepareToTighten() {
    refit();
    const bool isLoose = header().debt > rebuildCostPerNode * float(header().touchedCount);
    if (isLoose) makeRoomToRebuild();
    return isLoose;
}

void Tree::maintain() {
    if (prepareToTighten()) tighten();
    if (height() > maxHeight) rebuild();
}

void Tree::rebuild() {
    refit();
    makeRoomToRebuild();
    rebuildTouched(true);
}

void Tree::shiftOrigin(b2Vec2 origin) {
    ++revision_;
    for (uint32_t index = 0; index < nodes_.size(); ++index) {
        Node& node = nodes_.edit(index);
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            const b2AABB box = node.box(slot);
            node.setBox(slot, {box.lowerBound - origin, box.upperBound - origin});
        }
    }
}

void Tree::pack(uint32_t itemLimit) {
    ++revision_;
    const auto isFree = [&](uint32_t index) { return nodes_[index].count == 0 && index != header().root; };
    uint32_t end = nodes_.size();
    for (uint32_t to = 0; to < end; ++to) {
        while (isFree(end - 1)) --end;
        if (to >= end || !isFree(to)) continue;
        const Node& node = nodes_.edit(to) = nodes_[--end];
        (node.place == nullIndex ? header_.edit(0).root : nodes_.edit(node.place / 4).children[node.place % 4]) = to;
        for (uint32_t slot = 0; slot < node.count; ++slot) setChild(to, slot, {node.box(slot), node.children[slot]});
    }
    header_.edit(0).freeNode = nullIndex;
    nodes_.truncate(end);
    places_.truncate(itemLimit);
}

uint32_t Tree::allocateNode() {
    uint32_t index = header().freeNode;
    if (index == nullIndex) {
        index = nodes_.size();
        nodes_.push({});
    } else {
        header_.edit(0).freeNode = nodes_[index].place;
    }
    nodes_.edit(index).place = nullIndex;
    return index;
}

void Tree::freeNode(uint32_t index) {
    Node& node = nodes_.edit(index);
    Header& header = header_.edit(0);
    header.touchedCount -= node.touched ? 1 : 0;
    node.touched = false;
    node.setCount(0);
    node.place = header.freeNode;
    header.freeNode = index;
}

void Tree::touchUpwards(uint32_t index) {
    while (!nodes_[index].touched) {
        Node& node = nodes_.edit(index);
        node.touched = true;
        ++header_.edit(0).touchedCount;
        if (node.place == nullIndex) break;
        index = node.place / 4;
    }
}

b2AABB Tree::fill(uint32_t index, const Entry* entries, uint32_t count) {
    Node& node = nodes_.edit(index);
    b2AABB bounds = invertedBox();
    int childHeight = 0;
    for (uint32_t slot = 0; slot < count; ++slot) {
        setChild(index, slot, entries[slot]);
        bounds.Combine(entries[slot].box);
        childHeight = b2Max(childHeight, heightOf(entries[slot].child));
    }
    for (uint32_t slot = count; slot < 4; ++slot) node.setBox(slot, invertedBox());
    node.setCount(count);
    node.height = uint8_t(childHeight + 1);
    node.builtPerimeter = count > 0 ? bounds.GetPerimeter() : 0.0f;
    return bounds;
}

/// From a node that has lost a child, up to the first ancestor that stays as it is.
void Tree::renewHeights(uint32_t index) {
    while (true) {
        const Node& node = nodes_[index];
        int childHeight = 0;
        for (uint32_t slot = 0; slot < node.count; ++slot)
            childHeight = b2Max(childHeight, heightOf(node.children[slot]));
        if (node.height == childHeight + 1) return;
        nodes_.edit(index).height = uint8_t(childHeight + 1);
        if (node.place == nullIndex) return;
        index = node.place / 4;
    }
}

/// Renews boxes from a node up to the first ancestor that stays as it is. Returns their looseness.
float Tree::refitUpwards(uint32_t index) {
    float looseness = 0.0f;
    for (const Node* node = &nodes_[index]; node->place != nullIndex; node = &nodes_[node->place / 4]) {
        const b2AABB bounds = node->bounds();
        const uint32_t parent = node->place / 4, slot = node->place % 4;
        const b2AABB held = nodes_[parent].box(slot);
        if (held.lowerBound == bounds.lowerBound && held.upperBound == bounds.upperBound) break;
        nodes_.edit(parent).setBox(slot, bounds);
        looseness += loosenessOf(bounds, node->builtPerimeter);
    }
    return looseness;
}

b2AABB Tree::refitDownwards(uint32_t index, Refit& sums) {
    Node& node = nodes_.edit(index);
    const uint32_t unfitted = node.height > 1 ? node.unfittedSlots() : 0U;
    for (uint32_t slots = unfitted; slots != 0; slots &= slots - 1) {
        const uint32_t child = node.children[lowestBit(slots)];
        nodes_[(child & leafBit) == 0 ? child : index].prefetchLines();
    }
    for (uint32_t slots = unfitted; slots != 0; slots &= slots - 1) {
        const uint32_t slot = lowestBit(slots);
        if ((node.children[slot] & leafBit) == 0) node.setBox(slot, refitDownwards(node.children[slot], sums));
    }
    for (Relaxed<uint8_t>& mark : node.unfitted) mark = 0;
    sums.newlyTouched += std::exchange(node.touched, true) ? 0 : 1;
    const b2AABB bounds = node.bounds();
    sums.looseness += uint32_t(loosenessOf(bounds, node.builtPerimeter) * (1.0f / loosenessUnit));
    return bounds;
}

} // namespace manybox
