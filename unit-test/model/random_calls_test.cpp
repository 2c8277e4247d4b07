// Random calls from the whole API. To search further, set MANYBOX_SEEDS to "FIRST COUNT".
#include "support/captured_errors.h"
#include "support/random_game.h"
#include "support/seeds.h"
#include "support/unstamped_change.h"

#include <doctest/doctest.h>

namespace manybox {
namespace {

constexpr int movesPerGame = 400;

/// Each game returns what went wrong, or nothing.
void playGames(std::string (*playGame)(uint32_t seed)) {
    forEachSeed(30, [&](uint32_t seed) { CHECK_EQ(playGame(seed), ""); });
}

/// A game whose every move is checked.
class Referee {
public:
    explicit Referee(uint32_t seed) : game(seed), model_(*recordOf(game.world.GetBodyList()).world) {
        stamped_.save(model_);
    }

    std::string findFault() {
        if (!game.complaint.empty()) return game.complaint;
        game.world.Validate();
        size_t refusals = 0;
        for (size_t i = 0; i < errors_.count(); ++i) {
            if (errors_[i].status == b2Status::locked)
                ++refusals;
            else if (errors_[i].status != b2Status::invalidArgument || !game.memory.hasLostBody)
                return errors_[i].call + ": " + errors_[i].message;
        }
        if (refusals != game.refusalCount) return "the calls that are refused are not those that are forbidden";
        errors_.clear();
        game.refusalCount = 0;
        if (const char* store = findUnstampedChange(model_, stamped_)) return std::string("no stamp for ") + store;
        stamped_.save(model_);
        return "";
    }

    RandomGame game;

private:
    CapturedErrors errors_;
    World& model_;
    Snapshot stamped_;
};

std::string atMove(int move, const std::string& fault) { return "move " + std::to_string(move) + ": " + fault; }

/// A saved moment, and what followed it until the next restore.
struct Branch {
    struct Move {
        uint32_t seed;
        bool thenSaved;
        uint64_t hash, trace;
    };

    b2Snapshot snapshot;
    RandomGame::Memory memory;
    uint64_t hash = 0;
    std::vector<Move> moves;
    bool growing = false;
};

std::string replay(Referee& referee, const Branch& branch, size_t moveCount) {
    RandomGame& game = referee.game;
    game.world.RestoreSnapshot(branch.snapshot);
    game.memory = branch.memory;
    if (game.world.ComputeHash() != branch.hash) return "a restore gives another hash";
    b2Snapshot scratch;
    for (size_t i = 0; i < moveCount; ++i) {
        const Branch::Move& move = branch.moves[i];
        game.play(move.seed);
        if (move.thenSaved) game.world.SaveSnapshot(scratch); // It commits edits of shapes.
        if (game.world.ComputeHash() != move.hash) return "a replay gives another hash";
        if (game.memory.trace != move.trace) return "a replay tells the game something else";
    }
    return referee.findFault();
}

std::string playWithRollbacks(uint32_t seed) {
    Referee referee(seed);
    RandomGame& game = referee.game;
    Dice dice(~seed);
    Branch branches[4];
    for (int move = 0; move < movesPerGame; ++move) {
        const uint32_t moveSeed = dice.bits();
        game.play(moveSeed);
        Branch& chosen = branches[dice.below(4)];
        const bool saves = dice.oneIn(10);
        if (saves) game.world.SaveSnapshot(chosen.snapshot);
        std::string fault = referee.findFault();
        if (!fault.empty()) return atMove(move, fault);

        const uint64_t hash = game.world.ComputeHash();
        for (Branch& branch : branches)
            if (branch.growing) branch.moves.push_back({moveSeed, saves, hash, game.memory.trace});
        if (saves) {
            chosen = {std::move(chosen.snapshot), game.memory, hash, {}, true};
        } else if (!chosen.snapshot.IsEmpty() && dice.oneIn(20)) {
            for (Branch& branch : branches) branch.growing = false;
            fault = replay(referee, chosen, dice.oneIn(4) ? 0 : chosen.moves.size());
            if (!fault.empty()) return atMove(move, fault);
        }
    }
    return "";
}

struct Onlooker : b2Draw {
    void DrawPoint(const b2Vec2&, float, const b2Color&) override {}
    void DrawSegment(const b2Vec2&, const b2Vec2&, const b2Color&) override {}
    void DrawCircle(const b2Vec2&, float, const b2Color&) override {}
    void DrawSolidCircle(const b2Vec2&, float, const b2Vec2&, const b2Color&) override {}
    void DrawPolygon(const b2Vec2*, int32, const b2Color&) override {}
    void DrawSolidPolygon(const b2Vec2*, int32, const b2Color&) override {}
    void DrawTransform(const b2Transform&) override {}

    /// Fetches all that could be edited, and edits nothing.
    void lookAt(b2World& world) {
        SetFlags(~0U);
        world.SetDebugDraw(this);
        world.DebugDraw();
        for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext())
            contact->GetManifold();
        for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext())
            for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
                fixture->GetShape();
    }
};

std::string playTwins(uint32_t seed) {
    const CapturedErrors refusals;
    b2ThreadPoolOptions options;
    options.totalThreadCount = 3;
    b2ThreadPoolTaskExecutor executor(options);
    Onlooker onlooker;
    RandomGame plain(seed), watched(seed);
    watched.executor = &executor;
    Dice dice(seed + 1);
    for (int move = 0; move < movesPerGame; ++move) {
        const uint32_t moveSeed = dice.bits();
        plain.play(moveSeed);
        watched.play(moveSeed);
        onlooker.lookAt(watched.world);
        if (!plain.complaint.empty()) return atMove(move, plain.complaint);
        if (plain.world.ComputeHash() != watched.world.ComputeHash()) return atMove(move, "the hashes differ");
        if (plain.memory.trace != watched.memory.trace) return atMove(move, "the games are told different things");
    }
    return "";
}

TEST_CASE("random calls keep every invariant, and replay to the bit after a restore") { playGames(&playWithRollbacks); }
TEST_CASE("neither threads nor getters change what random calls lead to") { playGames(&playTwins); }

} // namespace
} // namespace manybox
