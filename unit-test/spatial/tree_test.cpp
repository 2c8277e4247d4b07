// The four-wide tree, against brute force.
#include "spatial/brute_force.h"
#include "spatial/tree_outline.h"
#include "support/dice.h"
#include "support/sorted.h"

#include <box2d/b2_simd.h>
#include <doctest/doctest.h>

#include <string>

namespace manybox {
namespace {

struct Forest {
    Journal journal;
    Tree tree{journal};
    Boxes boxes;
    b2AABB lastBox{{0.0f, 0.0f}, {1.0f, 1.0f}};

    void insert(int item, const b2AABB& box) { tree.insert(uint32_t(item), boxes[item] = lastBox = box); }

    /// As in a game that builds things piece by piece, most lie beside the last.
    b2AABB nextBox(Dice& dice) const {
        const b2Vec2 offset = dice.vector(1.0f);
        return dice.oneIn(3) ? dice.box(20.0f, 4.0f) : b2AABB{lastBox.lowerBound + offset, lastBox.upperBound + offset};
    }

    uint64_t room() const {
        uint64_t sum = 0;
        for (const Store* store = journal.first; store != nullptr; store = store->next()) sum += store->capacity();
        return sum;
    }

    std::string fault() const {
        const char* text = tree.findFault();
        return text != nullptr ? text : "";
    }

    std::vector<int> query(const b2AABB& box) const {
        std::vector<int> items;
        tree.query(box, [&](uint32_t item) { return items.push_back(int(item)), true; });
        return sorted(items);
    }

    std::vector<int> cast(const b2RayCastInput& ray) const {
        std::vector<int> items;
        tree.castRay(ray.p1, ray.p2, ray.maxFraction,
                     [&](uint32_t item, float end) { return items.push_back(int(item)), end; });
        return items;
    }

    void change(Dice& dice, int itemLimit) {
        const int item = dice.below(itemLimit), choice = dice.below(100);
        if (boxes.count(item) == 0) {
            insert(item, nextBox(dice));
        } else if (choice < 45) {
            tree.remove(uint32_t(item));
            boxes.erase(item);
        } else if (choice < 70) {
            tree.makeRoomToAdd(1, uint32_t(itemLimit));
            const uint64_t before = room();
            tree.relocate(uint32_t(item), boxes[item] = dice.box(20.0f, 4.0f));
            REQUIRE(room() == before);
        } else if (choice < 85) {
            tree.move(uint32_t(item), boxes[item] = dice.box(20.0f, 4.0f));
        } else if (choice < 95) {
            for (auto& [id, box] : boxes)
                if (dice.oneIn(4)) tree.moveLater(uint32_t(id), box = dice.box(20.0f, 4.0f));
            dice.coin() ? tree.refit() : tree.maintain();
        } else if (choice < 98) {
            const b2Vec2 origin = dice.vector(1.0f);
            tree.shiftOrigin(origin);
            for (auto& [id, box] : boxes) box = {box.lowerBound - origin, box.upperBound - origin};
        } else {
            tree.rebuild();
        }
    }
};

TEST_CASE("queries made together find what each would find alone") {
    Dice dice(7);
    Forest forest;
    for (int item = 0; item < 1500; ++item) forest.insert(item, dice.box(20.0f, 4.0f));
    for (const uint32_t count : {1U, 5U, Tree::maxBatchedQueries, 2U, 6U, Tree::maxBatchedQueries - 1}) {
        for (const float size : {1.0f, 100.0f}) {
            std::vector<b2AABB> queries(count);
            for (b2AABB& query : queries) query = dice.box(20.0f, size);
            std::vector<std::vector<int>> found(count);
            forest.tree.queryTogether({queries.data(), count}, count % 2 == 0 && b2IsSimdSupported(b2Simd::avx2),
                                      [&](uint32_t query, uint32_t item) { found[query].push_back(int(item)); });
            for (uint32_t query = 0; query < count; ++query)
                CHECK((sorted(found[query]) == overlapping(forest.boxes, queries[query])));
        }
    }
}

TEST_CASE("a tree finds what brute force finds, whatever is done to it") {
    for (uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Forest forest;
        for (int turn = 0; turn < 600; ++turn) {
            forest.change(dice, 2 << seed % 9);
            REQUIRE(forest.fault() == "");
            REQUIRE(forest.tree.itemCount() == forest.boxes.size());
            const b2AABB box = dice.box(20.0f, 10.0f);
            REQUIRE(forest.query(box) == overlapping(forest.boxes, box));
            b2RayCastInput ray{dice.vector(25.0f), dice.vector(25.0f), dice.between(0.1f, 2.0f)};
            if (dice.oneIn(3)) ray.p2(turn % 2) = ray.p1(turn % 2);
            REQUIRE(areBoxesOnRay(forest.boxes, ray, forest.cast(ray)));
        }
    }
}

TEST_CASE("insertions for which room was made allocate nothing") {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Forest forest;
        for (int item = 0; item < 3000;) {
            const int end = item + 1 + dice.below(1 << seed % 10);
            if (dice.oneIn(20)) forest.tree.rebuild(); // which fills the nodes
            forest.tree.makeRoomToAdd(uint32_t(end - item), uint32_t(end));
            const uint64_t room = forest.room();
            for (; item < end; ++item) forest.insert(item, forest.nextBox(dice));
            REQUIRE(forest.room() == room);
        }
    }
}

TEST_CASE("a copy made from a tree's outline takes the next items as the tree does") {
    Dice dice(3);
    Forest forest, copy;
    Array<b2AABB> boxes;
    for (int item = 0; item < 200; ++item) {
        forest.insert(item, forest.nextBox(dice));
        boxes.push(forest.lastBox);
    }
    TreeOutline outline;
    outline.trace(forest.tree);
    REQUIRE(outline.build(copy.tree, boxes));
    CHECK(outline.lastItem == 199);
    for (int item = 200; item < 300; ++item) {
        forest.insert(item, item < 210 ? forest.lastBox : forest.nextBox(dice));
        copy.insert(item, forest.lastBox);
    }
    const auto orderIn = [](const Tree& tree) {
        std::vector<uint32_t> items;
        tree.query(tree.bounds(), [&](uint32_t item) { return items.push_back(item), true; });
        return items;
    };
    CHECK(orderIn(copy.tree) == orderIn(forest.tree));
}

TEST_CASE("a tree stays shallow in any order of insertion") {
    constexpr int count = 4096;
    b2AABB (*const orders[])(float) = {
        [](float i) {
            return b2AABB{{i, 0.0f}, {i + 1.0f, 1.0f}};
        },
        [](float i) {
            return b2AABB{{-i, -i}, {1.0f - i, 1.0f - i}};
        },
        [](float i) {
            return b2AABB{{-i, -i}, {i, i}};
        },
        [](float /*i*/) {
            return b2AABB{{0.0f, 0.0f}, {1.0f, 1.0f}};
        },
        [](float /*i*/) {
            return b2AABB{{3.0f, 3.0f}, {3.0f, 3.0f}};
        },
    };
    for (const auto& boxAt : orders) {
        CAPTURE(&boxAt - orders);
        Forest forest;
        for (int i = 0; i < count; ++i) forest.insert(i, boxAt(float(i)));
        for (int pass = 0; pass < 2; ++pass, forest.tree.rebuild()) {
            CHECK(forest.fault() == "");
            CHECK(forest.tree.height() <= 12); // That of a perfect binary tree.
            CHECK(forest.query(boxAt(5.0f)) == overlapping(forest.boxes, boxAt(5.0f)));
        }
        for (uint32_t i = 0; i < count; ++i) forest.tree.remove(i);
        CHECK(forest.fault() == "");
        CHECK(forest.query(boxAt(5.0f)).empty());
    }
}

TEST_CASE("a ray along the side of a box meets it") {
    Forest forest;
    forest.insert(0, {{0.0f, 0.0f}, {1.0f, 1.0f}});
    for (const float side : {0.0f, 1.0f}) {
        CAPTURE(side);
        CHECK(forest.cast({{-1.0f, side}, {2.0f, side}, 1.0f}).size() == 1);
        CHECK(forest.cast({{side, 2.0f}, {side, -1.0f}, 1.0f}).size() == 1);
    }
}

} // namespace
} // namespace manybox
