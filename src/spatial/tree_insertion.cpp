// Adds items to a tree one at a time, and puts back those that have strayed.
#include "spatial/tree.h"

namespace manybox {
namespace {

/// Two boxes are near if the one around both has at most this many times the perimeter of the smaller.
constexpr float maxNearPerimeterRatio = 3.0f;

/// One insertion in so many searches even if it is near the last. A slanting row would otherwise become one subtree,
/// whose box covers the other rows.
constexpr uint32_t insertionsPerSearch = 4;

/// A relocated leaf stays in place while no ancestor grows beyond this many times the perimeter it was built with.
constexpr float maxStretch = 2.0f;

} // namespace

void Tree::makeRoomToAdd(uint32_t count, uint32_t itemLimit) {
    if (height() + 1 >= maxHeight) rebuild(); // so that no insertion has to
    // Each split uses up one child that some node has beyond two. A node starts with at most two such. An insertion
    // adds one, and may begin a node and a new root besides.
    const uint64_t nodesOnPaths = b2Min<uint64_t>(nodes_.size(), uint64_t(count) * nodes_[header().root].height);
    nodes_.makeRoom(nodes_.size() + 2 * (count + nodesOnPaths) + b2Min<uint32_t>(count, maxHeight));
    places_.makeRoom(itemLimit);
}

void Tree::insert(uint32_t item, const b2AABB& box) {
    if (height() == maxHeight) rebuild();
    places_.growTo(item + 1, nullIndex);
    const uint32_t nearNode = itemCount() % insertionsPerSearch != 0 ? nodeOfLastItemIfNear(box) : nullIndex;
    insertUnder(nearNode != nullIndex ? nearNode : chooseNode(box, nodeAroundLastItemAnd(box)), item, box,
                nearNode != nullIndex);
}

void Tree::relocate(uint32_t item, const b2AABB& box) {
    if (height() == maxHeight || !wouldStretch(places_[item] / 4, box)) return move(item, box);
    remove(item);
    insertUnder(chooseNode(box, header().root), item, box, false);
}

/// Whether a node, or one of its ancestors, would be too loose if it held the box.
bool Tree::wouldStretch(uint32_t index, const b2AABB& box) const {
    for (const Node* node = &nodes_[index]; node->place != nullIndex; node = &nodes_[node->place / 4]) {
        b2AABB held = nodes_[node->place / 4].box(node->place % 4);
        if (held.Contains(box)) return false;
        held.Combine(box);
        if (held.GetPerimeter() > maxStretch * node->builtPerimeter) return true;
    }
    return false;
}

MANYBOX_INLINE void Tree::insertUnder(uint32_t index, uint32_t item, const b2AABB& box, bool continuesRow) {
    ++revision_;
    touch(index);
    growUpwards(addChild(index, {box, item | leafBit}, continuesRow), box);

    Header& header = header_.edit(0);
    ++header.itemCount;
    header.lastItem = item;
    header.debt += rebuildCostPerNode;
}

/// nullIndex otherwise.
uint32_t Tree::nodeOfLastItemIfNear(const b2AABB& box) const {
    const uint32_t place = placeOfLastItem();
    if (place == nullIndex) return nullIndex;
    const b2AABB last = nodes_[place / 4].box(place % 4);
    b2AABB both;
    both.Combine(last, box);
    const bool isNear = both.GetPerimeter() <= maxNearPerimeterRatio * b2Min(last.GetPerimeter(), box.GetPerimeter());
    return isNear ? place / 4 : nullIndex;
}

/// The lowest ancestor of the last item that holds the box, or the root. A search from there adds as little to the
/// levels above as one from the root could, and spares the way down through them.
uint32_t Tree::nodeAroundLastItemAnd(const b2AABB& box) const {
    uint32_t place = placeOfLastItem();
    if (place == nullIndex) return header().root;
    for (uint32_t above = nodes_[place / 4].place; above != nullIndex; above = nodes_[place / 4].place) {
        if (nodes_[above / 4].box(above % 4).Contains(box)) break;
        place = above;
    }
    return place / 4;
}

/// Returns the highest node that has changed. No height changes but the root's, since siblings share out the children.
uint32_t Tree::addChild(uint32_t index, Entry entry, bool continuesRow) {
    while (nodes_[index].count == 4) {
        if (continuesRow && nodes_[index].height == 1) {
            // The rest of the row will fill the new node, and the full one may stay as it is.
            const uint32_t sibling = allocateNode();
            entry = {fill(sibling, &entry, 1), sibling};
            touch(sibling);
        } else {
            entry = split(index, entry);
        }
        const Entry remainder{nodes_[index].bounds(), index};
        const uint32_t place = nodes_[index].place;
        if (place == nullIndex) {
            const Entry halves[] = {remainder, entry};
            const uint32_t root = header_.edit(0).root = allocateNode();
            fill(root, halves, 2);
            touch(root);
            return root;
        }
        index = place / 4;
        nodes_.edit(index).setBox(place % 4, remainder.box);
    }
    Node& node = nodes_.edit(index);
    node.setCount(node.count + 1U);
    setChild(index, node.count - 1U, entry);
    return index;
}

void Tree::growUpwards(uint32_t index, const b2AABB& box) {
    for (uint32_t place = nodes_[index].place; place != nullIndex; place = nodes_[place / 4].place) {
        b2AABB held = nodes_[place / 4].box(place % 4);
        if (held.Contains(box)) return;
        held.Combine(box);
        nodes_.edit(place / 4).setBox(place % 4, held);
    }
}

/// Descends from a node by least growth in perimeter, until the best child is a leaf.
uint32_t Tree::chooseNode(const b2AABB& box, uint32_t index) const {
    while (nodes_[index].height > 1) {
        const Node& node = nodes_[index];
        for (const uint32_t child : node.children)
            (nodes_.begin() + (child < nodes_.size() ? child : index))->prefetchLines();
        const Quad lowerX = Quad::load(node.lowerX), lowerY = Quad::load(node.lowerY);
        const Quad upperX = Quad::load(node.upperX), upperY = Quad::load(node.upperY);
        const Quad grown = (max(upperX, box.upperBound.x) - min(lowerX, box.lowerBound.x)) +
                           (max(upperY, box.upperBound.y) - min(lowerY, box.lowerBound.y));
        constexpr float preferSmaller = 0.99f; // among children that hold the box already
        float costs[4];
        (grown - preferSmaller * ((upperX - lowerX) + (upperY - lowerY))).store(costs);
        uint32_t best = 0;
        for (uint32_t slot = 1; slot < node.count; ++slot) best = costs[slot] < costs[best] ? slot : best;
        if ((node.children[best] & leafBit) != 0) break;
        index = node.children[best];
    }
    return index;
}

/// Shares a full node's children and one more between it and a new sibling, which it returns.
Tree::Entry Tree::split(uint32_t index, const Entry& extra) {
    const Node& node = nodes_[index];
    b2AABB bounds = node.bounds();
    bounds.Combine(extra.box);
    const b2Vec2 size = bounds.upperBound - bounds.lowerBound;
    const auto position = [alongX = size.x > size.y](const Entry& entry) {
        return alongX ? entry.box.GetCenter().x : entry.box.GetCenter().y;
    };

    Entry entries[5] = {extra};
    for (uint32_t slot = 0; slot < 4; ++slot) {
        const Entry entry{node.box(slot), node.children[slot]};
        uint32_t at = slot + 1;
        for (; at > 0 && position(entry) < position(entries[at - 1]); --at) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
    const bool middleIsLow = position(entries[2]) - position(entries[1]) <= position(entries[3]) - position(entries[2]);
    const uint32_t kept = middleIsLow ? 3 : 2;
    const uint32_t sibling = allocateNode();
    fill(index, entries, kept);
    const b2AABB siblingBounds = fill(sibling, entries + kept, 5 - kept);
    touch(sibling);
    return {siblingBounds, sibling};
}

} // namespace manybox
