// b2DynamicTree and b2BroadPhase, used without a world.
#include "spatial/brute_force.h"
#include "support/captured_errors.h"
#include "support/dice.h"
#include "support/sorted.h"

#include <box2d/b2_broad_phase.h>
#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <set>
#include <utility>

namespace manybox {
namespace {

const b2AABB unitBox = {{0.0f, 0.0f}, {1.0f, 1.0f}};
const b2AABB everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

b2AABB shifted(const b2AABB& box, b2Vec2 by) { return {box.lowerBound + by, box.upperBound + by}; }

struct Collector {
    std::function<float(int)> answer = [](int) { return -1.0f; };
    std::vector<int> ids;
    std::vector<float> ends;
    std::multiset<std::pair<void*, void*>> pairs;

    bool QueryCallback(int32 id) { return ids.push_back(id), answer(id) != 0.0f; }
    float RayCastCallback(const b2RayCastInput& ray, int32 id) {
        ids.push_back(id);
        ends.push_back(ray.maxFraction);
        return answer(id);
    }
    void AddPair(void* a, void* b) { pairs.insert({a, b}); }
};

TEST_CASE("a proxy keeps its fat box until it leaves it, or the box is far too large") {
    b2DynamicTree tree;
    const int32 id = tree.CreateProxy(unitBox, &tree);
    CHECK(tree.GetUserData(id) == &tree);
    CHECK(tree.GetFatAABB(id).lowerBound == b2Vec2(-0.1f, -0.1f));
    CHECK(tree.GetFatAABB(id).upperBound == b2Vec2(1.1f, 1.1f));
    CHECK(tree.WasMoved(id));
    tree.ClearMoved(id);

    CHECK_FALSE(tree.MoveProxy(id, shifted(unitBox, {0.05f, 0.0f}), {0.05f, 0.0f}));
    CHECK_FALSE(tree.WasMoved(id));

    const b2AABB box = shifted(unitBox, {1.0f, 0.0f});
    CHECK(tree.MoveProxy(id, box, {1.0f, -0.5f}));
    CHECK(tree.WasMoved(id));
    CHECK(tree.GetFatAABB(id).lowerBound == b2Vec2(0.9f, -2.1f));
    CHECK(tree.GetFatAABB(id).upperBound == b2Vec2(6.1f, 1.1f));
    CHECK_FALSE(tree.MoveProxy(id, box, {0.95f, -0.45f}));
    CHECK(tree.MoveProxy(id, box, b2Vec2_zero));
    CHECK(tree.GetFatAABB(id).upperBound == b2Vec2(2.1f, 1.1f));

    tree.DestroyProxy(id);
    CHECK(tree.CreateProxy(unitBox, nullptr) == id);
}

TEST_CASE("a ray's callback stops it, shortens it or leaves it alone") {
    b2DynamicTree tree;
    for (int i = 0; i < 10; ++i) tree.CreateProxy(shifted(unitBox, {float(10 * i + 2), 0.0f}), nullptr);
    const auto cast = [&](float answer) {
        Collector collector;
        collector.answer = [=](int) { return answer; };
        tree.RayCast(&collector, {{0.0f, 0.5f}, {100.0f, 0.5f}, 0.8f});
        return collector.ends;
    };
    CHECK(cast(0.0f) == std::vector<float>{0.8f});
    CHECK(cast(-1.0f) == std::vector<float>(8, 0.8f));
    CHECK(cast(0.3f) == std::vector<float>{0.8f, 0.3f, 0.3f});
}

TEST_CASE("a query reports each proxy once though its callback moves and destroys them") {
    b2DynamicTree tree;
    Dice dice(1);
    std::vector<int> all;
    all.reserve(500);
    for (int i = 0; i < 500; ++i) all.push_back(tree.CreateProxy(dice.box(30.0f, 1.0f), nullptr));
    Collector collector;
    collector.answer = [&](int id) {
        if (id % 2 == 0)
            tree.DestroyProxy(id);
        else
            tree.MoveProxy(id, dice.box(30.0f, 1.0f), b2Vec2_zero);
        return 1.0f;
    };
    tree.Query(&collector, everywhere);
    CHECK(sorted(collector.ids) == all);
}

TEST_CASE("a query or a ray ends though each report makes a new proxy in the place of the old") {
    for (const int count : {100, 2000}) {
        b2DynamicTree tree;
        std::vector<int> all(static_cast<size_t>(count));
        for (size_t i = 0; i < all.size(); ++i) all[i] = tree.CreateProxy(shifted(unitBox, {float(i), 0.0f}), nullptr);
        Collector collector;
        collector.answer = [&](int id) {
            tree.DestroyProxy(id);
            REQUIRE(tree.CreateProxy(unitBox, nullptr) == id);
            return -1.0f;
        };
        tree.RayCast(&collector, {{-1.0f, 0.5f}, {1e4f, 0.5f}, 1.0f});
        CHECK(sorted(std::exchange(collector.ids, {})) == all);
        tree.Query(&collector, everywhere);
        CHECK(sorted(collector.ids) == all);
    }
}

TEST_CASE("a query reports each of very many proxies once, and stops when it is asked to") {
    b2DynamicTree tree;
    std::vector<int> all(140000);
    for (size_t i = 0; i < all.size(); ++i) all[i] = tree.CreateProxy(shifted(unitBox, {float(i), 0.0f}), nullptr);
    Collector collector;
    tree.Query(&collector, everywhere);
    CHECK((sorted(std::exchange(collector.ids, {})) == all));
    collector.answer = [&](int) { return collector.ids.size() < 1000 ? 1.0f : 0.0f; };
    tree.Query(&collector, everywhere);
    CHECK(collector.ids.size() == 1000);
}

TEST_CASE("a proxy's box may be infinite or inside out") {
    const CapturedErrors errors;
    b2DynamicTree tree;
    const std::vector<int> both = {tree.CreateProxy(everywhere, nullptr),
                                   tree.CreateProxy({{9.0f, 0.0f}, {-9.0f, 1.0f}}, nullptr)};
    Collector collector;
    tree.Query(&collector, unitBox);
    CHECK((sorted(collector.ids) == both && errors.empty()));
}

TEST_CASE("a tree on its own stays nearly as tight as a rebuilt one") {
    const CapturedErrors errors;
    b2DynamicTree tree;
    Dice dice(2);
    std::vector<b2Vec2> positions, velocities;
    for (int i = 0; i < 2000; ++i) {
        positions.push_back(dice.vector(50.0f));
        velocities.push_back(dice.vector(0.3f));
        tree.CreateProxy(shifted(unitBox, positions.back()), nullptr);
    }
    int frameCount = 0;
    SUBCASE("after creation") {}
    SUBCASE("after all have crossed the field") { frameCount = 200; }
    for (int frame = 0; frame < frameCount; ++frame)
        for (size_t i = 0; i < positions.size(); ++i)
            tree.MoveProxy(int(i), shifted(unitBox, positions[i] + float(frame) * velocities[i]), velocities[i]);
    const float ratio = tree.GetAreaRatio();
    tree.Validate();
    tree.RebuildBottomUp();
    CHECK(ratio < 1.5f * tree.GetAreaRatio());
    CHECK(errors.empty());
}

TEST_CASE("a bad id, box or ray is reported and changes nothing") {
    CapturedErrors errors;
    const auto refused = [&](const char* call) { return errors.takeOne(b2Status::invalidArgument, call); };
    b2DynamicTree tree;
    const int32 id = tree.CreateProxy(unitBox, nullptr), dead = tree.CreateProxy(unitBox, nullptr);
    tree.DestroyProxy(dead);
    for (const int32 bad : {-1, dead, 99}) {
        tree.DestroyProxy(bad);
        CHECK(refused("b2DynamicTree::DestroyProxy"));
        CHECK((!tree.MoveProxy(bad, unitBox, b2Vec2_zero) && refused("b2DynamicTree::MoveProxy")));
        CHECK((tree.GetUserData(bad) == nullptr && refused("b2DynamicTree::GetUserData")));
        CHECK((tree.GetFatAABB(bad).GetPerimeter() == 0.0f && refused("b2DynamicTree::GetFatAABB")));
        CHECK((!tree.WasMoved(bad) && refused("b2DynamicTree::WasMoved")));
    }
    for (const b2AABB& bad : {shifted(unitBox, {NAN, 0.0f}), b2AABB{{0.0f, 0.0f}, {1.0f, NAN}}}) {
        CHECK((tree.CreateProxy(bad, nullptr) == b2_nullNode && refused("b2DynamicTree::CreateProxy")));
        CHECK((!tree.MoveProxy(id, bad, b2Vec2_zero) && refused("b2DynamicTree::MoveProxy")));
    }
    tree.ShiftOrigin({NAN, 0.0f});
    CHECK(refused("b2DynamicTree::ShiftOrigin"));
    Collector collector;
    tree.RayCast(&collector, {{NAN, 0.0f}, {1.0f, 1.0f}, 1.0f});
    CHECK(refused("b2DynamicTree::RayCast"));
    tree.Query(&collector, shifted(unitBox, {NAN, 0.0f}));
    CHECK(refused("b2DynamicTree::Query"));

    tree.Query(&collector, unitBox);
    CHECK(collector.ids == std::vector<int>{id});
    tree.Validate();
    CHECK(errors.empty());
}

/// A broad phase, and what it should know. A proxy's user data is its place in `tags`.
struct Twin {
    b2BroadPhase broadPhase;
    Boxes boxes;
    std::set<int> moved;
    char tags[1000] = {};
    std::map<int, void*> tagOf;

    void change(Dice& dice, int turn) {
        const int choice = boxes.empty() ? 0 : dice.below(10);
        int id = choice < 3 ? 0 : std::next(boxes.begin(), dice.below(int(boxes.size())))->first;
        if (choice < 3) {
            id = broadPhase.CreateProxy(dice.box(10.0f, 3.0f), &tags[turn]);
            tagOf[id] = &tags[turn];
        } else if (choice < 5) {
            broadPhase.DestroyProxy(id);
            boxes.erase(id);
            moved.erase(id);
            return;
        } else if (choice < 6) {
            broadPhase.TouchProxy(id);
        } else {
            broadPhase.MoveProxy(id, shifted(boxes[id], dice.vector(3.0f)), b2Vec2_zero);
        }
        boxes[id] = broadPhase.GetFatAABB(id);
        moved.insert(id);
    }

    std::multiset<std::pair<void*, void*>> takePairs() {
        std::multiset<std::pair<void*, void*>> pairs;
        for (const auto& [id, box] : boxes)
            for (const int other : overlapping(boxes, box))
                if (id < other && moved.count(id) + moved.count(other) > 0) pairs.insert({tagOf[id], tagOf[other]});
        moved.clear();
        return pairs;
    }
};

TEST_CASE("a broad phase reports the pairs, boxes and rays that brute force finds") {
    Dice dice(3);
    Twin twin;
    for (int turn = 0; turn < 1000; ++turn) {
        twin.change(dice, turn);
        REQUIRE(twin.broadPhase.GetProxyCount() == int(twin.boxes.size()));
        if (!dice.oneIn(8)) continue;
        Collector collector, rayCollector;
        twin.broadPhase.UpdatePairs(&collector);
        REQUIRE((collector.pairs == twin.takePairs()));
        const b2AABB box = dice.box(10.0f, 5.0f);
        twin.broadPhase.Query(&collector, box);
        REQUIRE(sorted(collector.ids) == overlapping(twin.boxes, box));
        const b2RayCastInput ray{dice.vector(10.0f), dice.vector(10.0f), 1.0f};
        twin.broadPhase.RayCast(&rayCollector, ray);
        REQUIRE(areBoxesOnRay(twin.boxes, ray, rayCollector.ids));
    }
}

} // namespace
} // namespace manybox
