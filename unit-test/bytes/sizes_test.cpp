// The bytes per object that docs/world-files.md and docs/snapshots.md state.
#include "bytes/sample_world.h"
#include "memory/heap.h"

#include <doctest/doctest.h>

#include <fstream>
#include <functional>

namespace manybox {
namespace {

double statedBytes(const std::string& pageName, const std::string& object) {
    std::ifstream page(SOURCE_FOLDER "/docs/" + pageName);
    const std::string start = "| " + object + " | ";
    for (std::string line; std::getline(page, line);)
        if (line.compare(0, start.size(), start) == 0) return std::stod(line.substr(start.size()));
    return -1;
}

using Add = std::function<void(b2World& world, float x)>;

/// What the second thousand add to the file, each.
double bytesEach(const Add& add) {
    constexpr int count = 1000;
    b2World world({0.0f, 0.0f});
    size_t sizes[2] = {};
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < count; ++i) add(world, 10.0f * float(round * count + i));
        stepOn(world, 1);
        sizes[round] = bytesOf(world).size();
    }
    return double(sizes[1] - sizes[0]) / count;
}

b2Body* addBody(b2World& world, b2Vec2 position, b2BodyType type = b2_dynamicBody) {
    b2BodyDef def;
    def.type = type;
    def.position = position;
    return world.CreateBody(&def);
}

void addBox(b2World& world, b2Vec2 position, float halfWidth = 0.5f) {
    b2PolygonShape box;
    box.SetAsBox(halfWidth, 0.5f);
    addBody(world, position)->CreateFixture(&box, 1.0f);
}

double chainBytes(int edgeCount) {
    return bytesEach([=](b2World& world, float x) {
        const b2Vec2 points[] = {{x, 0.0f}, {x + 1.0f, 0.0f}, {x + 2.0f, 0.0f}};
        b2ChainShape chain;
        chain.CreateChain(points, edgeCount + 1, {x - 1.0f, 0.0f}, {x + 3.0f, 0.0f});
        addBody(world, {0.0f, 0.0f}, b2_staticBody)->CreateFixture(&chain, 0.0f);
    });
}

TEST_CASE("a file takes the bytes per object that the manual says") {
    const auto check = [](const std::string& object, double measured) {
        CHECK_MESSAGE(b2Abs(statedBytes("world-files.md", object) - measured) < 3.0, object, " takes ", measured);
    };
    b2World empty({0.0f, 0.0f});
    check("An empty world", double(bytesOf(empty).size()));
    check("A static body", bytesEach([](b2World& world, float x) { addBody(world, {x, 0.0f}, b2_staticBody); }));
    const double body = bytesEach([](b2World& world, float x) { addBody(world, {x, 0.0f}); });
    check("An awake body", body);
    const double box = bytesEach([](b2World& world, float x) { addBox(world, {x, 0.0f}); });
    check("A fixture", box - body);
    check("Each distinct box", bytesEach([](b2World& world, float x) {
                                   addBox(world, {x, 0.0f}, 0.5f + 1e-5f * x);
                               }) - box);
    check("Each further edge of a chain", chainBytes(2) - chainBytes(1));
    check("A revolute joint", bytesEach([](b2World& world, float x) {
                                  b2RevoluteJointDef def;
                                  def.bodyA = addBody(world, {x, 0.0f});
                                  def.bodyB = addBody(world, {x, 0.0f});
                                  world.CreateJoint(&def);
                              }) - 2 * body);
    check("A contact with two points", bytesEach([](b2World& world, float x) {
                                           addBox(world, {x, 0.0f});
                                           addBox(world, {x, 1.015f});
                                       }) - 2 * box);
}

TEST_CASE("a snapshot takes from the heap what it reports, and what the manual says" *
          doctest::skip(sizeof(void*) != 8)) {
    constexpr int count = 6000;
    b2World world(b2Vec2_zero);
    const auto snapshotBytes = [&] {
        b2Snapshot first, snapshot;
        world.SaveSnapshot(first); // The world itself takes some memory for its first.
        const int64_t before = heap.liveBytes;
        world.SaveSnapshot(snapshot);
        const auto taken = double(heap.liveBytes - before);
        if (world.GetBodyCount() > count)
            CHECK(double(snapshot.GetByteCount()) == doctest::Approx(taken).epsilon(0.02));
        return taken;
    };
    const auto check = [&](const std::string& object, const std::function<void(size_t)>& add) {
        const double before = snapshotBytes();
        for (size_t i = 0; i < count; ++i) add(i);
        stepOn(world, 1);
        CAPTURE(object);
        CHECK((snapshotBytes() - before) / count == doctest::Approx(statedBytes("snapshots.md", object)).epsilon(0.1));
    };
    b2CircleShape circle;
    circle.m_radius = 0.5f;
    b2PolygonShape floor;
    floor.SetAsBox(2.0f * count, 0.5f, {0.0f, -1.0f}, 0.0f);
    b2Body* ground = addBody(world, b2Vec2_zero, b2_staticBody);
    std::vector<b2Body*> bodies;

    check("Dynamic body", [&](size_t i) { bodies.push_back(addBody(world, {2.0f * float(i), 0.0f})); });
    check("Fixture of one child", [&](size_t i) { bodies[i]->CreateFixture(&circle, 1.0f); });
    check("Distinct shape, or edge of a chain",
          [&](size_t i) { bodies[i]->GetFixtureList()->GetShape()->m_radius += 1e-5f * float(i); });
    check("Contact", [&](size_t i) {
        if (i == 0) ground->CreateFixture(&floor, 0.0f);
    });
    CHECK(world.GetContactCount() == count);
    check("Joint", [&](size_t i) {
        b2RevoluteJointDef def;
        def.Initialize(ground, bodies[i], b2Vec2_zero);
        world.CreateJoint(&def);
    });
}

} // namespace
} // namespace manybox
