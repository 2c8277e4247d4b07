// Random games, with listeners that meddle and throw, are recorded and replayed.
#include "record/recorded_sandbox.h"
#include "support/captured_errors.h"
#include "support/random_game.h"
#include "support/seeds.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

/// Plays a game that also rolls back, and starts the recording, if there is one, some way into it.
void playWithRollbacks(RandomGame& game, uint32_t seed, b2Recording* recording) {
    Dice dice(seed);
    b2Snapshot ring[3];
    RandomGame::Memory memories[3];
    const int start = dice.below(60);
    for (int turn = 0; turn < 200 && !game.memory.hasLostBody; ++turn) {
        if (turn == start && recording != nullptr) REQUIRE(game.world.StartRecording(*recording) == b2Status::ok);
        const int slot = dice.below(3);
        const b2BodySelection selection = dice.oneIn(5) ? b2BodySelection::Movable() : b2BodySelection::All();
        if (dice.oneIn(12)) {
            if (game.world.SaveSnapshot(ring[slot], selection) == b2Status::ok) memories[slot] = game.memory;
        } else if (dice.oneIn(25)) {
            if (game.world.RestoreSnapshot(ring[slot], selection) == b2Status::ok) game.memory = memories[slot];
        }
        game.play(seed * 1000 + uint32_t(turn));
    }
    if (recording != nullptr && !recording->IsRecording() && recording->GetSize() == 0)
        REQUIRE(game.world.StartRecording(*recording) == b2Status::ok);
    REQUIRE(game.world.StopRecording() == b2Status::ok);
}

} // namespace

TEST_CASE("a random game replays exactly, is unchanged by its recording, and records alike on any threads") {
    b2ThreadPoolOptions options;
    options.totalThreadCount = 3;
    b2ThreadPoolTaskExecutor pool(options);
    const CapturedErrors refusals;
    forEachSeed(40, [&](uint32_t seed) {
        RandomGame plain(seed), recorded(seed), threaded(seed);
        b2Recording recording, threadedRecording;
        threaded.executor = &pool;
        playWithRollbacks(plain, seed, nullptr);
        playWithRollbacks(recorded, seed, &recording);
        playWithRollbacks(threaded, seed, &threadedRecording);
        REQUIRE(recorded.memory.trace == plain.memory.trace);
        REQUIRE(recorded.world.ComputeHash() == plain.world.ComputeHash());
        REQUIRE((bytesOf(threadedRecording) == bytesOf(recording)));
        checkReplay(recording, plain.world.ComputeHash(), seed % 2 == 0 ? &pool : nullptr);
    });
}

TEST_CASE("seeking in a random game agrees with straight play") {
    const CapturedErrors refusals;
    forEachSeed(40, [&](uint32_t seed) {
        RandomGame game(seed);
        b2Recording recording;
        playWithRollbacks(game, seed, &recording);

        b2ReplayPlayer straight(recording), seeker(recording);
        straight.SetKeyframePolicy(0, 0);
        std::vector<uint64_t> hashes{straight.GetWorld().ComputeHash()};
        while (straight.StepFrame()) hashes.push_back(straight.GetWorld().ComputeHash());

        Dice dice(seed);
        seeker.SetKeyframePolicy(1 + dice.below(8), dice.coin() ? SIZE_MAX : 4 * seeker.GetKeyframeBytes());
        for (int seek = 0; seek < 12; ++seek) {
            const int frame = dice.below(int(hashes.size()));
            REQUIRE(seeker.Seek(frame));
            REQUIRE(seeker.GetWorld().ComputeHash() == hashes[size_t(frame)]);
            for (int calls = dice.below(4); calls > 0; --calls) seeker.StepCall();
        }
        REQUIRE(seeker.Validate() == b2Status::ok);
    });
}
