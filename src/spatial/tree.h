// A bounding-volume tree with four children to a node, tested together with one vector comparison (as in Jolt).
//
// Insertion splits full nodes like an R-tree's, so the tree stays shallow in any order of creation. Games build rows,
// chains and ragdolls piece by piece, so an item that lies near the last one mostly joins it without a search.
//
// A leaf that a step moves stays where it is in the tree, and its ancestors are refitted. That loosens them, so
// maintain() adds up what the looseness costs queries, and rebuilds the touched nodes once that exceeds the cost of
// doing so. Untouched subtrees are reused whole: the work follows what moved. Between steps no rebuild is in sight, so
// relocate() takes out a leaf that has strayed, and inserts it again.
#pragma once

#include "base/journal.h"
#include "base/quad.h"

#include <box2d/b2_collision.h>

namespace manybox {

class Tree {
public:
    /// `records` is null, or holds what a visitor will read of each item.
    explicit Tree(Journal& journal, const Store* records = nullptr);

    /// After this, so many insertions or relocations of items below `itemLimit` allocate nothing. Removals and moves
    /// never do.
    void makeRoomToAdd(uint32_t count, uint32_t itemLimit);

    /// Items are the caller's indices, below 2^31.
    void insert(uint32_t item, const b2AABB& box);
    void remove(uint32_t item);

    /// Gives an item a new box, at once.
    void move(uint32_t item, const b2AABB& box);

    /// The same for a box that may be anywhere. Queries stay logarithmic after any number of these.
    void relocate(uint32_t item, const b2AABB& box);

    /// The cheaper form for many items: queries are wrong until the next refit() or maintain(). Threads may call it
    /// for distinct items.
    void moveLater(uint32_t item, const b2AABB& box);

    /// Starts to load what a move of this item will write.
    void prefetchLeaf(uint32_t item) const { nodes_[places_[item] / 4].prefetchLines(); }

    /// Once that has arrived, the node above it, which a removal refits.
    void prefetchAboveLeaf(uint32_t item) const {
        const uint32_t place = nodes_[places_[item] / 4].place;
        if (place != nullIndex) nodes_[place / 4].prefetchLines();
    }

    /// For prefetching.
    const Store& placeStore() const { return places_; }
    const Store& nodeStore() const { return nodes_; }
    const Store& headerStore() const { return header_; }

    void refit() { finishRefit({}); }

    /// The same, for threads to share: `forEach(count, body)` must call `body(begin, end)` on blocks of [0, count).
    template <class ForEach>
    void refit(const ForEach& forEach);

    /// Refits, then rebuilds what has become too loose. If memory runs out, the tree is only refitted.
    void maintain();

    /// The long part of maintain(), for an owner that has other work for its threads meanwhile. The first refits, and
    /// says whether the second is worth it. That one allocates nothing, so any thread may run it. Then call maintain().
    bool prepareToTighten();
    void tighten() { rebuildTouched(false); }

    void rebuild();
    void shiftOrigin(b2Vec2 origin);

    /// Gives up the free nodes, and the room for items from `itemLimit` on. The tree keeps its shape.
    void pack(uint32_t itemLimit);

    /// Calls `visit(item)` for each box that overlaps `box`, until it returns false. Returns false in that case.
    template <class Visit>
    bool query(const b2AABB& box, Visit visit) const;

    static constexpr uint32_t maxBatchedQueries = 32;

    /// Calls `visit(query, item)` for each overlap of up to maxBatchedQueries boxes, in no particular order, for items
    /// below 2^26. It is faster than one query after another.
    template <class Visit>
    void queryTogether(Span<const b2AABB> boxes, bool withAvx2, Visit visit) const;

    /// Takes some of what that finds: items, each with its query's number above.
    struct LeafSink {
        void (*take)(const void* context, Span<const uint32_t> leaves);
        const void* context;
    };

    /// Calls `visit(item, maxFraction)` for boxes on the ray, roughly nearest first. It returns the new end of the
    /// ray, and 0 to stop. Returns the last end.
    template <class Visit>
    float castRay(b2Vec2 from, b2Vec2 to, float maxFraction, Visit visit) const;

    /// The same for a box that moves by `travel`. It leaves out the boxes that it has passed by `minFraction`.
    template <class Visit>
    float castBox(const b2AABB& start, b2Vec2 travel, float minFraction, float maxFraction, Visit visit) const;

    /// The same for the boxes within a distance of `box`. `visit(item, maxDistance)` returns the new distance.
    template <class Visit>
    float findNearest(const b2AABB& box, float maxDistance, Visit visit) const;

    uint32_t itemCount() const { return header().itemCount; }
    int height() const { return itemCount() == 0 ? 0 : nodes_[header().root].height; }

    /// Around all items, as of the last refit. The tree must not be empty.
    b2AABB bounds() const { return nodes_[header().root].bounds(); }

    /// The largest difference in height between two children of a node.
    int imbalance() const;

    /// The perimeters of all boxes over the root's.
    float perimeterRatio() const;

    bool contains(uint32_t item) const {
        const uint32_t place = item < places_.size() ? places_[item] : nullIndex;
        return place / 4 < nodes_.size() && place % 4 < nodes_[place / 4].count &&
               nodes_[place / 4].children[place % 4] == (item | leafBit);
    }

    /// The box that the tree holds for an item, which must be in it.
    b2AABB boxOf(uint32_t item) const { return nodes_[places_[item] / 4].box(places_[item] % 4); }

    /// Rises with every change. A walk that is under way cannot go on after one: see query.h.
    uint64_t revision() const { return revision_; }

    /// For an owner that has restored the stores.
    void noteRestored() { ++revision_; }

    /// For an owner that puts this tree in the place of another, so that no revision comes twice.
    void noteReplacing(const Tree& old) { revision_ += old.revision_ + 1; }

    /// Null, or a description of the first broken invariant.
    const char* findFault() const;

private:
    friend class TreeBuilder;
    friend class TreeOutline;
    friend class TreeOwners;
    friend class TreeSearch;

    static constexpr uint32_t leafBit = 1U << 31;
    static constexpr uint32_t queryShift = 26;

    /// A taller tree is rebuilt whole, which keeps traversal stacks and recursion within a fixed size.
    static constexpr int maxHeight = 40;
    static constexpr int stackSize = 3 * (maxHeight + 1) + 4;

    /// In the unit of debt: what a node of twice its proper size costs the queries of one step.
    static constexpr float rebuildCostPerNode = 1.0f;

    struct alignas(32) Node {
        float lowerX[4], lowerY[4], upperX[4], upperY[4]; ///< Unused slots hold an inverted box.
        uint32_t children[4];                             ///< A node, or an item with leafBit.
        uint32_t place;                                   ///< Parent * 4 + slot, or the next free node.
        float builtPerimeter;
        uint8_t count;
        uint8_t usedSlots;            ///< One bit for each of the first `count` slots.
        uint8_t height;               ///< 1 above leaves.
        Relaxed<uint8_t> unfitted[4]; ///< 1 if a box under that slot has changed since the last refit.
        bool touched;                 ///< Changed since it was built. So are all its ancestors.

        void prefetchLines() const {
            prefetchToWrite(&lowerX);
            prefetchToWrite(&place);
        }

        /// One bit for each.
        MANYBOX_INLINE uint32_t unfittedSlots() const {
            return uint32_t(unfitted[0].get() | unfitted[1].get() << 1U | unfitted[2].get() << 2U |
                            unfitted[3].get() << 3U);
        }

        b2AABB box(uint32_t slot) const { return {{lowerX[slot], lowerY[slot]}, {upperX[slot], upperY[slot]}}; }

        void setBox(uint32_t slot, const b2AABB& box) {
            lowerX[slot] = box.lowerBound.x;
            lowerY[slot] = box.lowerBound.y;
            upperX[slot] = box.upperBound.x;
            upperY[slot] = box.upperBound.y;
        }

        /// One bit for each child that overlaps a box.
        MANYBOX_INLINE uint32_t overlaps(Quad fromX, Quad fromY, Quad toX, Quad toY) const {
            return usedSlots & bits((Quad::load(lowerX) <= toX) & (Quad::load(lowerY) <= toY) &
                                    (fromX <= Quad::load(upperX)) & (fromY <= Quad::load(upperY)));
        }

        void setCount(uint32_t value) {
            count = uint8_t(value);
            usedSlots = uint8_t((1U << value) - 1);
        }

        b2AABB bounds() const {
            const auto least = [](const float* row) { return b2Min(b2Min(row[0], row[1]), b2Min(row[2], row[3])); };
            const auto most = [](const float* row) { return b2Max(b2Max(row[0], row[1]), b2Max(row[2], row[3])); };
            return {{least(lowerX), least(lowerY)}, {most(upperX), most(upperY)}};
        }
    };

    /// A child on its way to a node.
    struct Entry {
        b2AABB box;
        uint32_t child;
    };

    /// What the builder sorts: twice the centre of an entry's box.
    struct Center {
        float along[2];
        uint32_t entry;
    };

    struct Header {
        uint32_t root;
        uint32_t freeNode;
        uint32_t itemCount;
        uint32_t touchedCount;
        uint32_t lastItem; ///< To be inserted. It may have been removed since.
        float debt;        ///< What looseness has cost queries since the last rebuild, estimated.
    };

    /// A subtree's refit. Its sums are integers, so the tree is the same however the work is cut up.
    struct alignas(cacheLineBytes) Refit {
        b2AABB bounds;
        uint64_t looseness; ///< In units of `loosenessUnit`.
        uint32_t newlyTouched;
        uint32_t root;
    };

    static constexpr float loosenessUnit = 1.0f / 4096;
    static constexpr int sharedRefitDepth = 3;

    /// `measure(node, limit, entry)` writes how far off each child is, and returns a mask of those within the limit.
    template <class Measure, class Visit>
    float walkNearestFirst(float limit, Measure measure, Visit visit) const;

    void searchTogether(Span<const b2AABB> boxes, bool withAvx2, LeafSink sink) const;
    MANYBOX_INLINE void prefetchChildren(const Node& node) const;

    const Header& header() const { return header_[0]; }
    uint32_t placeOfLastItem() const {
        return header().lastItem < places_.size() ? places_[header().lastItem] : nullIndex;
    }
    int heightOf(uint32_t child) const { return (child & leafBit) != 0 ? 0 : nodes_[child].height; }
    uint32_t allocateNode();
    void freeNode(uint32_t index);
    void touch(uint32_t index) {
        if (!nodes_[index].touched) touchUpwards(index);
    }
    void touchUpwards(uint32_t index);
    b2AABB fill(uint32_t index, const Entry* entries, uint32_t count);
    void setChild(uint32_t index, uint32_t slot, const Entry& entry);
    bool wouldStretch(uint32_t index, const b2AABB& box) const;
    void insertUnder(uint32_t index, uint32_t item, const b2AABB& box, bool continuesRow);
    uint32_t nodeOfLastItemIfNear(const b2AABB& box) const;
    uint32_t nodeAroundLastItemAnd(const b2AABB& box) const;
    uint32_t chooseNode(const b2AABB& box, uint32_t index) const;
    uint32_t addChild(uint32_t index, Entry entry, bool continuesRow);
    Entry split(uint32_t index, const Entry& extra);
    void growUpwards(uint32_t index, const b2AABB& box);
    void renewHeights(uint32_t index);
    float refitUpwards(uint32_t index);
    b2AABB refitDownwards(uint32_t index, Refit& sums);
    Refit* listUnfitted(uint32_t index, int depth, Refit* next) const;
    void finishRefit(Span<const Refit> finished);
    void makeRoomToRebuild();
    void rebuildTouched(bool everything);
    const char* findFaultUnder(uint32_t index, uint32_t& items, uint32_t& touched) const;

    TrackedArray<Node> nodes_;
    TrackedArray<uint32_t> places_; ///< Node * 4 + slot, by item.
    TrackedArray<Header> header_;
    Array<Entry> buildEntries_;
    Array<Center> buildCenters_;
    uint64_t revision_ = 0;
    const Store* records_;
};

MANYBOX_INLINE void Tree::setChild(uint32_t index, uint32_t slot, const Entry& entry) {
    Node& node = nodes_.edit(index);
    node.setBox(slot, entry.box);
    node.children[slot] = entry.child;
    ((entry.child & leafBit) != 0 ? places_.edit(entry.child & ~leafBit) : nodes_.edit(entry.child).place) =
        index * 4 + slot;
}

template <class ForEach>
void Tree::refit(const ForEach& forEach) {
    Refit parts[1U << 2 * sharedRefitDepth];
    const auto count = uint32_t(listUnfitted(header().root, sharedRefitDepth, parts) - parts);
    forEach(count, [&](uint32_t begin, uint32_t end) {
        for (Refit& part : Span<Refit>{parts + begin, end - begin}) part.bounds = refitDownwards(part.root, part);
    });
    finishRefit({parts, count});
}

template <class Visit>
bool Tree::query(const b2AABB& box, Visit visit) const {
    const Quad lowerX = box.lowerBound.x, lowerY = box.lowerBound.y;
    const Quad upperX = box.upperBound.x, upperY = box.upperBound.y;
    uint32_t stack[stackSize];
    stack[0] = header().root;
    for (int top = 1; top > 0;) {
        const uint32_t child = stack[--top];
        if ((child & leafBit) != 0) {
            if (!visit(child & ~leafBit)) return false;
            continue;
        }
        const Node& node = nodes_[child];
        const uint32_t hits = node.overlaps(lowerX, lowerY, upperX, upperY);
        // Pushing all and counting the hits has no branch to mispredict.
        for (uint32_t slot = 0; slot < 4; ++slot) {
            stack[top] = node.children[slot];
            top += int(hits >> slot & 1U);
        }
    }
    return true;
}

template <class Visit>
void Tree::queryTogether(Span<const b2AABB> boxes, bool withAvx2, Visit visit) const {
    const auto take = [](const void* context, Span<const uint32_t> leaves) {
        const Visit local = *static_cast<const Visit*>(context); // a copy, which no store of its own can change
        for (const uint32_t leaf : leaves) local((leaf & ~leafBit) >> queryShift, leaf & ((1U << queryShift) - 1));
    };
    searchTogether(boxes, withAvx2, {take, &visit});
}

/// A walk waits for each node, and for each item's record. This lets that begin before it knows which it needs.
MANYBOX_INLINE void Tree::prefetchChildren(const Node& node) const {
    if (node.height > 1) {
        for (const uint32_t child : node.children) {
            const Node& next = nodes_[child < nodes_.size() ? child : 0];
            prefetchNear(&next.lowerX), prefetchNear(&next.place);
        }
    } else if (records_ != nullptr && node.count > 0) {
        for (const uint32_t child : node.children)
            prefetchNear(records_->element((child & ~leafBit) < records_->size() ? child & ~leafBit : 0));
    }
}

template <class Measure, class Visit>
MANYBOX_INLINE float Tree::walkNearestFirst(float limit, Measure measure, Visit visit) const {
    // Two arrays, since a pair that is stored in halves and loaded whole stalls the processor.
    uint32_t pending[stackSize];
    float pendingEntries[stackSize];
    size_t top = 0;
    uint32_t child = header().root;
    while (true) {
        if ((child & leafBit) != 0) {
            limit = visit(child & ~leafBit, limit);
            if (limit == 0.0f) return limit;
        } else {
            const Node& node = nodes_[child];
            prefetchChildren(node);
            Quad entry = 0.0f;
            uint32_t hits = node.usedSlots & bits(measure(node, limit, entry));
            if (hits != 0) {
                // The nearest child is next, and the others wait in order.
                float entries[4];
                entry.store(entries);
                uint32_t nearest = lowestBit(hits);
                for (const size_t bottom = top; (hits &= hits - 1) != 0;) {
                    uint32_t slot = lowestBit(hits);
                    if (entries[slot] <= entries[nearest]) std::swap(slot, nearest);
                    size_t at = top++;
                    for (; at > bottom && pendingEntries[at - 1] < entries[slot]; --at) {
                        pending[at] = pending[at - 1];
                        pendingEntries[at] = pendingEntries[at - 1];
                    }
                    pending[at] = node.children[slot];
                    pendingEntries[at] = entries[slot];
                }
                child = node.children[nearest];
                continue;
            }
        }
        do {
            if (top == 0) return limit;
        } while (pendingEntries[--top] > limit);
        child = pending[top];
    }
}

template <class Visit>
MANYBOX_INLINE float Tree::castBox(const b2AABB& start, b2Vec2 travel, float minFraction, float maxFraction,
                                   Visit visit) const {
    // The slab test. Motion along an axis gets a huge slope rather than an infinite one, which could give a NaN.
    const auto slope = [](float run) { return run > 1e-30f || run < -1e-30f ? 1.0f / run : 1e30f; };
    const Quad slopeX = slope(travel.x), slopeY = slope(travel.y);
    const Quad lowerX = start.lowerBound.x, lowerY = start.lowerBound.y;
    const Quad upperX = start.upperBound.x, upperY = start.upperBound.y;
    const auto measure = [&](const Node& node, float limit, Quad& entry) MANYBOX_INLINE_LAMBDA {
        const Quad x1 = (Quad::load(node.lowerX) - upperX) * slopeX, x2 = (Quad::load(node.upperX) - lowerX) * slopeX;
        const Quad y1 = (Quad::load(node.lowerY) - upperY) * slopeY, y2 = (Quad::load(node.upperY) - lowerY) * slopeY;
        entry = max(max(min(x1, x2), min(y1, y2)), Quad(minFraction));
        return entry <= min(min(max(x1, x2), max(y1, y2)), Quad(limit));
    };
    return walkNearestFirst(maxFraction, measure, visit);
}

template <class Visit>
float Tree::castRay(b2Vec2 from, b2Vec2 to, float maxFraction, Visit visit) const {
    // A ray along an axis would leave a box at once if it ran along its upper side, so for that side it starts a hair
    // lower.
    const auto lowered = [](float start, float end) {
        return start == end ? start - (b2Abs(start) * 2e-7f + 1e-20f) : start;
    };
    return castBox({{lowered(from.x, to.x), lowered(from.y, to.y)}, from}, to - from, 0.0f, maxFraction, visit);
}

template <class Visit>
float Tree::findNearest(const b2AABB& box, float maxDistance, Visit visit) const {
    const auto measure = [&](const Node& node, float limit, Quad& entry) MANYBOX_INLINE_LAMBDA {
        const Quad x = max(Quad::load(node.lowerX) - box.upperBound.x, box.lowerBound.x - Quad::load(node.upperX));
        const Quad y = max(Quad::load(node.lowerY) - box.upperBound.y, box.lowerBound.y - Quad::load(node.upperY));
        const Quad gapX = max(x, Quad(0.0f)), gapY = max(y, Quad(0.0f));
        entry = sqrt(gapX * gapX + gapY * gapY);
        return entry <= limit;
    };
    return walkNearestFirst(maxDistance, measure, visit);
}

} // namespace manybox
