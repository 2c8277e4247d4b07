// A worker may rebuild the moving tree, and workers may not allocate.
#include "memory/heap.h"
#include "spatial/tree.h"
#include "support/dice.h"

#include <doctest/doctest.h>

namespace manybox {
namespace {

TEST_CASE("a tree that is prepared to tighten does so without allocating") {
    for (const uint32_t count : {20U, 300U, 5000U}) {
        CAPTURE(count);
        Journal journal;
        Tree tree(journal);
        Dice dice(count);
        for (uint32_t item = 0; item < count; ++item) tree.insert(item, dice.box(10.0f, 1.0f));
        tree.rebuild();
        for (uint32_t item = count; item < 4 * count; ++item) tree.insert(item, dice.box(10.0f, 1.0f));
        for (uint32_t item = 0; item < 4 * count; ++item) tree.move(item, dice.box(1000.0f, 1.0f));

        REQUIRE(tree.prepareToTighten());
        const int64_t before = heap.requests;
        tree.tighten();
        CHECK(heap.requests == before);
        CHECK_FALSE(tree.prepareToTighten());
        CHECK(tree.findFault() == nullptr);
    }
}

} // namespace
} // namespace manybox
