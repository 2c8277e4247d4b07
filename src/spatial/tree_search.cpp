// Takes many box queries through a tree at once. One query waits for each node before it knows the next; many keep
// the processor busy.
#include "base/lanes_avx2.h"
#include "spatial/tree.h"

namespace manybox {

class TreeSearch {
public:
    /// `append(to, children, tag, hits)` writes the children that have a bit in `hits`, each with the bits of `tag`,
    /// and returns how many those are. It may write all four.
    template <class Append>
    static MANYBOX_INLINE void run(const Tree& tree, Span<const b2AABB> boxes, Tree::LeafSink sink, Append append) {
        constexpr uint32_t roundSize = Tree::maxBatchedQueries, indexMask = (1U << Tree::queryShift) - 1;
        const Tree::Node* const nodes = tree.nodes_.begin();
        Quad wide[Tree::maxBatchedQueries][4];
        uint32_t stack[roundSize * Tree::stackSize]; // a child, with its query's number in the spare bits
        uint32_t leaves[leafCapacity + roundSize];
        size_t top = 0, leafCount = 0;
        for (; top < boxes.count; ++top) {
            const b2AABB& box = boxes.first[top];
            wide[top][0] = box.lowerBound.x, wide[top][1] = box.lowerBound.y;
            wide[top][2] = box.upperBound.x, wide[top][3] = box.upperBound.y;
            stack[top] = tree.header().root | uint32_t(top) << Tree::queryShift;
        }
        while (top > 0) {
            uint32_t inner[roundSize];
            size_t innerCount = 0;
            const size_t bottom = top - b2Min<size_t>(top, roundSize);
            for (size_t i = bottom; i < top; ++i) {
                const size_t isLeaf = stack[i] / Tree::leafBit;
                inner[innerCount] = leaves[leafCount] = stack[i];
                innerCount += 1 - isLeaf;
                leafCount += isLeaf;
            }
            top = bottom;
            for (size_t i = 0; i < innerCount; ++i) {
                const Tree::Node& node = nodes[inner[i] & indexMask];
                const Quad* box = wide[inner[i] >> Tree::queryShift];
                const uint32_t hits = node.overlaps(box[0], box[1], box[2], box[3]);
                top += append(stack + top, node.children, inner[i] & ~indexMask, hits);
            }
            if (leafCount >= leafCapacity || (top == 0 && leafCount > 0))
                sink.take(sink.context, {leaves, uint32_t(std::exchange(leafCount, 0))});
        }
    }

private:
    static constexpr uint32_t leafCapacity = 128;
};

namespace {

MANYBOX_NOINLINE void searchPlainly(const Tree& tree, Span<const b2AABB> boxes, Tree::LeafSink sink) {
    TreeSearch::run(tree, boxes, sink,
                    [](uint32_t* to, const uint32_t* children, uint32_t tag, uint32_t hits) MANYBOX_INLINE_LAMBDA {
                        size_t count = 0;
                        for (uint32_t slot = 0; slot < 4; ++slot) {
                            to[count] = children[slot] | tag;
                            count += hits >> slot & 1U;
                        }
                        return count;
                    });
}

#ifdef MANYBOX_AVX2
/// For each mask of four bits, the positions of those that are set, and their number.
struct Packings {
    uint32_t slots[16][4] = {};
    uint8_t counts[16] = {};

    constexpr Packings() {
        for (uint32_t mask = 0; mask < 16; ++mask)
            for (uint32_t slot = 0; slot < 4; ++slot)
                if ((mask >> slot & 1U) != 0) slots[mask][counts[mask]++] = slot;
    }
};

constexpr Packings packings;

MANYBOX_BEGIN_AVX2
struct AppendInAvx2 {
    size_t operator()(uint32_t* to, const uint32_t* children, uint32_t tag, uint32_t hits) const {
        const __m128 tagged = _mm_or_ps(Quad::load(children).value, _mm_castsi128_ps(_mm_set1_epi32(int32_t(tag))));
        Quad(_mm_permutevar_ps(tagged, _mm_castps_si128(Quad::load(packings.slots[hits]).value))).store(to);
        return packings.counts[hits];
    }
};

MANYBOX_NOINLINE void searchInAvx2(const Tree& tree, Span<const b2AABB> boxes, Tree::LeafSink sink) {
    TreeSearch::run(tree, boxes, sink, AppendInAvx2());
}
MANYBOX_END_AVX2
#endif

} // namespace

void Tree::searchTogether(Span<const b2AABB> boxes, [[maybe_unused]] bool withAvx2, LeafSink sink) const {
    if (itemCount() == 0) return;
#ifdef MANYBOX_AVX2
    if (withAvx2) return searchInAvx2(*this, boxes, sink);
#endif
    searchPlainly(*this, boxes, sink);
}

} // namespace manybox
