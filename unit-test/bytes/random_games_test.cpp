// Random calls from the whole API, with loads in between. To search further, set MANYBOX_SEEDS to "FIRST COUNT".
#include "bytes/difference_text.h"
#include "bytes/sample_world.h"
#include "support/captured_errors.h"
#include "support/random_game.h"
#include "support/seeds.h"

#include <doctest/doctest.h>

#include <algorithm>

namespace manybox {
namespace {

constexpr int movesPerGame = 300;

/// Each game returns what went wrong, or nothing.
void playSeeds(std::string (*playGame)(uint32_t seed)) {
    forEachSeed(25, [&](uint32_t seed) { CHECK_EQ(playGame(seed), ""); });
}

std::string lastMessage(const CapturedErrors& errors) { return errors[errors.count() - 1].message; }

/// The games throw from callbacks, pause in mid-impact, and trace ids, lists, callbacks and queries.
std::string playWithReloads(uint32_t seed) {
    const CapturedErrors errors;
    RandomGame original(seed), reloaded(seed);
    Dice dice(~seed);
    for (int move = 0; move < movesPerGame; ++move) {
        const std::string when = "move " + std::to_string(move) + ": ";
        const uint32_t moveSeed = dice.bits();
        original.play(moveSeed);
        reloaded.play(moveSeed);
        if (original.world.ComputeHash() != reloaded.world.ComputeHash())
            return when + differenceOf(original.world, reloaded.world);
        if (original.memory.trace != reloaded.memory.trace) return when + "the games are told different things";
        if (!dice.oneIn(4)) continue;

        const Bytes bytes = bytesOf(original.world);
        if (bytesOf(reloaded.world) != bytes)
            return when + "other bytes: " + differenceOf(original.world, reloaded.world);
        if (load(reloaded.world, bytes) != b2Status::ok) return when + lastMessage(errors);
        if (bytesOf(reloaded.world) != bytes)
            return when + "saved anew: " + differenceOf(original.world, reloaded.world);
    }
    return "";
}

std::string playAcrossVersions(uint32_t seed) {
    const CapturedErrors errors;
    RandomGame game(seed);
    Dice dice(~seed);
    for (int move = 0; move < movesPerGame; ++move) {
        const std::string when = "move " + std::to_string(move) + ": ";
        game.play(dice.bits());
        if (!game.complaint.empty()) return when + game.complaint;
        if (!dice.oneIn(8)) continue;
        const Bytes before = bytesOf(game.world);
        if (load(game.world, ofAnotherSimulationVersion(before)) != b2Status::ok) return when + lastMessage(errors);

        const char tag[] = "CONT";
        const auto sceneEnd = std::search(before.begin() + envelopeBytes, before.end(), tag, tag + 4);
        const Bytes after = bytesOf(game.world);
        if (!std::equal(before.begin() + envelopeBytes, sceneEnd, after.begin() + envelopeBytes))
            return when + "the scene has changed";
    }
    return "";
}

TEST_CASE("a game cannot tell that its world was saved and loaded") { playSeeds(&playWithReloads); }

TEST_CASE("another simulation version keeps the scene, and the pairing of BeginContact with EndContact") {
    playSeeds(&playAcrossVersions);
}

} // namespace
} // namespace manybox
