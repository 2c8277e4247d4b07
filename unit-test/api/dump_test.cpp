// The numbers by which Dump names single bodies.
#include "api/sandbox.h"
#include "support/dice.h"

#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>

namespace manybox::apitest {
namespace {

TEST_CASE_FIXTURE(Sandbox, "a dumped body is numbered from the oldest, whatever has come and gone") {
    const char* path = "dumped_body.inl";
    Dice dice(1);
    b2Snapshot snapshot;
    std::vector<b2Body*> bodies{addCrate(0)}, saved = bodies;
    world.SaveSnapshot(snapshot);
    for (int turn = 0; turn < 300; ++turn) {
        const int choice = dice.below(20), count = int(bodies.size());
        if (choice == 0) world.SaveSnapshot(snapshot), saved = bodies;
        if (choice == 1) world.RestoreSnapshot(snapshot), bodies = saved;
        if (choice >= 2 && choice < 10 && count > 1) {
            const auto doomed = bodies.begin() + (choice < 5 ? 0 : choice < 8 ? count - 1 : dice.below(count));
            world.DestroyBody(*doomed);
            bodies.erase(doomed);
        }
        if (choice >= 10) bodies.push_back(addCrate(0));
        if (dice.coin()) continue;

        const int number = dice.below(int(bodies.size()));
        b2OpenDump(path);
        bodies[size_t(number)]->Dump();
        b2CloseDump();
        std::stringstream text;
        text << std::ifstream(path).rdbuf();
        REQUIRE(text.str().find("bodies[" + std::to_string(number) + "] = m_world") != std::string::npos);
    }
    std::remove(path);
}

} // namespace
} // namespace manybox::apitest
