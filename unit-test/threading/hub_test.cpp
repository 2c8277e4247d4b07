// Threads that share an island also share the contacts that push the parts of its hub.
#include "model/zones.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

uint64_t hashOfWallOnRaft(int threads) {
    constexpr int columns = 60, rows = 10;
    constexpr float pitch = 1 + restingGap;
    Sandbox sandbox;
    sandbox.addGround();
    b2Body* raft = sandbox.add(rectangle(33, 0.5f), {0, pitch - 0.5f}, b2_dynamicBody, 100);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            sandbox.addBox({1.05f * float(column) + 0.5f * float(row % 2) - 31, float(row + 2) * pitch - 0.5f});

    b2ThreadPoolTaskExecutor executor(b2ThreadPoolOptions{threads});
    for (int i = 0; i < 3; ++i) sandbox.world.Step(tick, 4, 2, executor);

    const World& world = *recordOf(raft).world;
    CHECK(isZoned(world.islands[recordOf(raft).island]));
    int spillCount = 0;
    for (const b2ContactEdge* edge = raft->GetContactList(); edge != nullptr; edge = edge->next)
        spillCount += world.pairs[recordOf(edge->contact).index].colour == freeSpillColour ? 1 : 0;
    CHECK(spillCount > 48);
    return sandbox.world.ComputeHash();
}

} // namespace

TEST_CASE("a shared island with a hub has one result for any thread count") {
    const uint64_t expected = hashOfWallOnRaft(1);
    for (const int threads : {2, 3}) CHECK(hashOfWallOnRaft(threads) == expected);
}
