// Recordings that are cut short, damaged, newer or greedy.
#include "record/recorded_sandbox.h"
#include "record/splicer.h"
#include "support/callbacks.h"
#include "support/captured_errors.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

/// Ten frames of a ball that rises through a one-way platform. The third pushes it, the fifth changes the sleeping
/// ground, and the seventh makes another ball.
struct Sample : RecordedSandbox {
    static constexpr int frameCount = 10;
    CapturedErrors errors;

    Sample() {
        b2Body* ground = addGround();
        b2Body* ball = addBall({0, -1.6f});
        ball->SetLinearVelocity({0, 20});
        Events events(world);
        events.onPreSolve = [](b2Contact* contact, const b2Manifold*) { contact->SetEnabled(false); };
        start();
        for (int frame = 1; frame <= frameCount; ++frame) {
            if (frame == 3) ball->ApplyTorque(1, true);
            if (frame == 5) fixtureOf(ground)->SetFriction(0.5f);
            if (frame == 7) addBall({9, 9});
            step();
        }
        REQUIRE(heightOf(ball) > 1);
        stopAndCheck();
    }

    /// Plays to the end, or to a failure.
    struct Played : b2ReplayPlayer {
        explicit Played(const Splicer& records, const b2ReplayLimits& limits = {})
            : b2ReplayPlayer(records.load(), limits) {
            while (StepFrame()) {
            }
        }

        bool failedAt(int frame, b2Status status, const char* cause) const {
            INFO(std::string(GetFailure()));
            CHECK(GetFailedFrame() == frame);
            return GetStatus() == status && std::string(GetFailure()).find(cause) != std::string::npos;
        }
    };
};

} // namespace

TEST_CASE_FIXTURE(Sample, "every truncation is refused, and recovers to its last whole frame") {
    const std::string bytes = bytesOf(recording);
    int frames = -1;
    for (size_t size = 0; size < bytes.size(); ++size) {
        b2Recording cut;
        REQUIRE(cut.Load(bytes.data(), size) == b2Status::truncated);
        REQUIRE(cut.GetSize() == 0);
        if (cut.Recover(bytes.data(), size) != b2Status::ok) {
            REQUIRE(frames == -1);
            continue;
        }
        b2ReplayPlayer player(cut);
        REQUIRE(player.GetInfo().recovered);
        REQUIRE((player.GetFrameCount() == frames || player.GetFrameCount() == frames + 1));
        if (std::exchange(frames, player.GetFrameCount()) != frames) REQUIRE(player.Validate() == b2Status::ok);
    }
    CHECK(frames == frameCount);
}

TEST_CASE_FIXTURE(Sample, "every changed byte is refused, and the recording keeps what it held") {
    const std::string bytes = bytesOf(recording);
    for (size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] ^= 0x10;
        REQUIRE(recording.Load(changed.data(), changed.size()) == b2Status::corrupt);
        REQUIRE(recording.Recover(changed.data(), changed.size()) == b2Status::corrupt);
    }
    CHECK((bytesOf(recording) == bytes));
}

TEST_CASE_FIXTURE(Sample, "behind a correct checksum, damage is caught at its frame") {
    Splicer records(recording);
    const auto checkDivergesAt = [&](int frame) {
        const Played played(records);
        CHECK(played.GetDivergedFrame() == frame);
        CHECK(played.GetFrame() == frameCount);
        CHECK_FALSE(played.HasFailed());
    };
    SUBCASE("a dropped push") {
        records.pieces.erase(records.find(opcodeOf<&b2Body::ApplyTorque>));
        checkDivergesAt(3);
    }
    SUBCASE("a dropped call that moves nothing") {
        records.pieces.erase(records.find(opcodeOf<&b2Fixture::SetFriction>));
        checkDivergesAt(5);
    }
    SUBCASE("a changed hash") {
        records.find(mark::frameEnd, 5)->arguments[3] ^= 1;
        checkDivergesAt(6);
        CHECK(b2ReplayPlayer(records.load()).Validate() == b2Status::corrupt);
    }
    SUBCASE("a changed first or last hash") {
        records.pieces.back().arguments.back() ^= 1;
        checkDivergesAt(frameCount);
        records.pieces.front().arguments.front() ^= 1;
        checkDivergesAt(0);
    }
    SUBCASE("a dropped creation") {
        records.pieces.erase(records.find(opcodeOf<&b2World::CreateBody>));
        CHECK(Played(records).failedAt(7, b2Status::corrupt, "b2Body::CreateFixture: there is no body"));
    }
    SUBCASE("a changed id") {
        records.find(opcodeOf<&b2World::CreateBody>)->arguments.rbegin()[2] ^= 1; // the two locks follow it
        CHECK(Played(records).failedAt(7, b2Status::corrupt, "b2World::CreateBody: it gave the id"));
        CHECK(errors.takeOne(b2Status::corrupt, "b2ReplayPlayer::StepFrame"));
    }
    SUBCASE("a short record") {
        records.find(opcodeOf<&b2Body::ApplyTorque>)->arguments.pop_back();
        Played played(records);
        CHECK(played.failedAt(3, b2Status::corrupt, "b2Body::ApplyTorque: a record is shorter"));
        CHECK(played.Seek(2));
        CHECK_FALSE(played.Seek(3));
    }
    SUBCASE("an invalid argument") {
        auto& arguments = records.find(opcodeOf<&b2Fixture::SetFriction>)->arguments;
        std::fill(arguments.end() - 2, arguments.end(), char(0xFF)); // the float's upper half
        CHECK(Played(records).failedAt(5, b2Status::corrupt, "SetFriction was refused: friction is"));
    }
    SUBCASE("a dropped step") {
        records.pieces.erase(records.find(opcodeOf<&Playback::step>, 9));
        CHECK(Played(records).failedAt(0, b2Status::corrupt, "follows no step"));
    }
}

TEST_CASE_FIXTURE(Sample, "versions") {
    Splicer records(recording);
    SUBCASE("an unknown record is skipped only in a newer minor version") {
        records.pieces.insert(records.find(mark::enter), {1000, "from the future"});
        records.find(opcodeOf<&b2Body::ApplyTorque>)->arguments += "one more field";
        CHECK(Played(records).failedAt(0, b2Status::corrupt, "opcode 1000"));
        ++records.format.revision;
        Played played(records);
        CHECK(played.Validate() == b2Status::ok);
        CHECK(played.GetInfo().skippedRecords == 1);
    }
    SUBCASE("a newer major version is refused by name") {
        records.format.version = 7;
        CHECK(records.load().GetSize() == 0);
        REQUIRE(errors.count() == 1);
        CHECK(errors[0].status == b2Status::newerVersion);
        CHECK(errors[0].message.find("format 7") != std::string::npos);
    }
    SUBCASE("another simulation version plays, with its callbacks at other stages") {
        ++records.simulationVersion;
        for (Splicer::Piece& piece : records.pieces) {
            if (piece.opcode == mark::frameEnd) piece.arguments[0] ^= 1;
            if (piece.opcode == mark::enter) piece.arguments[1] += 40;
        }
        Played played(records);
        CHECK_FALSE(played.GetInfo().hashesComparable);
        CHECK(played.Validate() == b2Status::ok);
        CHECK(heightOf(played.GetBody(1)) > 1);
    }
}

TEST_CASE_FIXTURE(RecordedSandbox, "a recording of another simulation version plays whatever its callbacks now free") {
    b2Body *first = addBall({0, 0}), *second = addBall({2, 0}), *third = addBall({4, 0});
    start();
    world.DestroyBody(first);
    world.DestroyBody(second);
    third->SetAwake(false);
    third->CreateFixture(fixtureOf(third)->GetShape(), 1);
    addBall({6, 0})->SetLinearVelocity({0, 7});
    REQUIRE(world.StopRecording() == b2Status::ok);

    Splicer records(recording);
    ++records.simulationVersion;
    constexpr uint32_t destroy = opcodeOf<&b2World::DestroyBody>;
    SUBCASE("in another order") { std::swap(*records.find(destroy, 0), *records.find(destroy, 1)); }
    SUBCASE("or too soon") {
        Splicer::Piece& sleep = *records.find(opcodeOf<&b2Body::SetAwake>);
        sleep.opcode = destroy;
        sleep.arguments.pop_back();
    }
    Sample::Played played(records);
    REQUIRE(played.Validate() == b2Status::ok);
    CHECK(played.GetWorld().GetBodyList()->GetLinearVelocity().y == 7);
}

TEST_CASE_FIXTURE(Sample, "absurd work or memory is refused against the limits") {
    Splicer records(recording);
    b2ReplayLimits limits;
    SUBCASE("iterations") {
        records.find(opcodeOf<&Playback::step>, 1)->arguments.replace(4, 1, "\xFF\xFF\xFF\xFF\x07");
        CHECK(Played(records).failedAt(2, b2Status::tooLarge, "2147483647 iterations, and the limit is 1000"));
    }
    SUBCASE("proxies") {
        limits.maxProxies = 2;
        CHECK(Played(records, limits).failedAt(7, b2Status::tooLarge, "limit of 2"));
    }
    SUBCASE("contacts") {
        limits.maxContacts = 0;
        CHECK(Played(records, limits).failedAt(1, b2Status::tooLarge, "contacts"));
    }
    SUBCASE("snapshots") {
        const std::string all(2, '\0');
        records.pieces.insert(records.find(opcodeOf<&Playback::step>), {opcodeOf<&Playback::saveSnapshot>, all});
        records.pieces.insert(records.find(mark::end), {opcodeOf<&Playback::restoreSnapshot>, '\0' + all});
        limits.maxSnapshotBytes = 1000;
        CHECK(Played(records, limits).failedAt(1, b2Status::tooLarge, "snapshots"));
    }
    SUBCASE("nesting") {
        const Splicer::Piece enter = *records.find(mark::enter), call = *records.find(opcodeOf<&b2Body::ApplyTorque>);
        for (int depth = 0; depth < 300; ++depth) records.pieces.insert(records.find(mark::enter), {enter, call});
        CHECK(Played(records).failedAt(0, b2Status::tooLarge, "nested"));
    }
}
