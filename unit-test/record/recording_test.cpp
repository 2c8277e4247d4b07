// The life of a b2Recording: misuse, files and streams.
#include "record/recorded_sandbox.h"
#include "support/callbacks.h"
#include "support/captured_errors.h"

#include <filesystem>
#include <memory>
#include <random>

using namespace manybox;
using namespace manybox::testing;

namespace {

/// A path that is free, and is again afterwards.
struct ScratchFile {
    std::string path =
        (std::filesystem::temp_directory_path() / ("manybox-" + std::to_string(std::random_device()()) + ".mbr"))
            .string();
    ~ScratchFile() { std::remove(path.c_str()); }
};

} // namespace

TEST_CASE_FIXTURE(RecordedSandbox, "a world or a recording that is in use is refused, and carries on") {
    CapturedErrors errors;
    b2World other({0, 0});
    b2Recording spare;
    start();
    addBall({0, 0});
    step();
    CHECK(other.StartRecording(recording) == b2Status::locked);
    CHECK(world.StartRecording(spare) == b2Status::locked);
    CHECK(recording.Load("x", 1) == b2Status::locked);
    CHECK(recording.SaveToFile("never written") == b2Status::locked);
    CHECK(errors.count() == 4);
    CHECK(b2ReplayPlayer(recording).GetStatus() == b2Status::locked);
    CHECK(other.StopRecording() == b2Status::ok);
    CHECK(recording.IsRecording());
    step();
    stopAndCheck();

    b2ReplayPlayer player(recording);
    CHECK(player.GetFrameCount() == 2);
    CHECK(player.GetWorld().StartRecording(spare) == b2Status::unsupported);
}

TEST_CASE_FIXTURE(RecordedSandbox, "a recording cannot start inside a step") {
    addGround();
    addRestingBox();
    Events events(world);
    CapturedErrors errors;
    events.onBegin = [&](b2Contact*) { CHECK(world.StartRecording(recording) == b2Status::locked); };
    step();
    CHECK(errors.takeOne(b2Status::locked, "b2World::StartRecording"));
}

TEST_CASE("a player of an empty recording fails, and does nothing") {
    b2ReplayPlayer player{b2Recording()};
    CHECK(player.GetStatus() == b2Status::invalidArgument);
    CHECK_FALSE(player.StepFrame());
    CHECK_FALSE(player.Seek(0));
    CHECK(player.Validate() == b2Status::invalidArgument);
    CHECK(player.GetBody(0) == nullptr);
}

TEST_CASE_FIXTURE(RecordedSandbox, "destroying either the world or the recording stops it first") {
    auto doomed = std::make_unique<b2World>(b2Vec2(0, -1));
    doomed->StartRecording(recording);
    doomed->Step(tick, 1, 1);
    const uint64_t hash = doomed->ComputeHash();
    doomed.reset();
    CHECK_FALSE(recording.IsRecording());
    checkReplay(recording, hash);

    start();
    b2Recording moved(std::move(recording));
    step();
    CHECK(moved.IsRecording());
    moved = b2Recording();
    addBall({0, 0});
    step();
    recording = b2Recording();
    start();
    stopAndCheck();
}

TEST_CASE_FIXTURE(RecordedSandbox, "user data is left out, so addresses cannot make two recordings differ") {
    b2Body* body = addBall({0, 0});
    start();
    stopAndCheck();
    const std::string without = bytesOf(recording);
    body->GetUserData().pointer = reinterpret_cast<uintptr_t>(this);
    start();
    stopAndCheck();
    CHECK((bytesOf(recording) == without));
}

TEST_CASE("a stream has the bytes of a recording in memory, and until it stops only recovery opens it") {
    const ScratchFile saved, streamed;
    RecordedSandbox inMemory, streaming;
    CapturedErrors errors;
    inMemory.start();
    REQUIRE(streaming.world.StartRecording(streaming.recording, streamed.path.c_str()) == b2Status::ok);
    for (RecordedSandbox* sandbox : {&inMemory, &streaming}) {
        sandbox->addGround();
        sandbox->addStack(2);
        sandbox->step(70);
    }
    const uint64_t hash = streaming.world.ComputeHash();
    for (RecordedSandbox* sandbox : {&inMemory, &streaming}) sandbox->addBall({4, 4});

    b2Recording loaded;
    CHECK(loaded.LoadFromFile(streamed.path.c_str()) == b2Status::truncated);
    CHECK(errors.takeOne(b2Status::truncated));
    REQUIRE(loaded.RecoverFromFile(streamed.path.c_str()) == b2Status::ok);
    checkReplay(loaded, hash);

    inMemory.stopAndCheck();
    REQUIRE(streaming.world.StopRecording() == b2Status::ok);
    CHECK(streaming.recording.GetSize() == 0);
    REQUIRE(inMemory.recording.SaveToFile(saved.path.c_str()) == b2Status::ok);
    for (const ScratchFile* file : {&saved, &streamed}) {
        REQUIRE(loaded.LoadFromFile(file->path.c_str()) == b2Status::ok);
        CHECK((bytesOf(loaded) == bytesOf(inMemory.recording)));
    }
}

TEST_CASE_FIXTURE(RecordedSandbox, "a file that cannot be written is reported, and the recording keeps what it held") {
    start();
    step();
    stopAndCheck();
    CapturedErrors errors;
    const ScratchFile absent;
    CHECK(world.StartRecording(recording, (absent.path + "/in/no/folder").c_str()) == b2Status::io);
    CHECK(errors.takeOne(b2Status::io, "b2World::StartRecording"));
    CHECK(recording.LoadFromFile(absent.path.c_str()) == b2Status::io);
    CHECK_FALSE(recording.IsRecording());
    checkReplay(recording, world.ComputeHash());
}

#ifdef __linux__
#include <csignal>
#include <sys/resource.h>

namespace {

/// While it lives, no file grows beyond a size.
class FullDisk {
public:
    explicit FullDisk(rlim_t size) {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit tight{size, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &usual_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit usual_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

} // namespace

TEST_CASE_FIXTURE(RecordedSandbox, "when the disk fills up the game goes on, and the whole frames can be recovered") {
    const ScratchFile file;
    b2Body* ball = addBall({0, 0});
    CapturedErrors errors;
    REQUIRE(world.StartRecording(recording, file.path.c_str()) == b2Status::ok);

    {
        const FullDisk full(std::filesystem::file_size(file.path) + 400);
        step(60);
    }

    CHECK(errors.takeOne(b2Status::io, "b2World::Step"));
    CHECK(recording.GetStatus() == b2Status::io);
    CHECK(world.StopRecording() == b2Status::io);
    CHECK(errors.empty());
    CHECK(ball->GetLinearVelocity().y == about(-10, 1e-3));
    REQUIRE(recording.RecoverFromFile(file.path.c_str()) == b2Status::ok);
    b2ReplayPlayer player(recording);
    CHECK(player.GetFrameCount() > 10);
    CHECK(player.Validate() == b2Status::ok);
}

TEST_CASE("a stream that fails as it is completed says so, whatever ends it") {
    const ScratchFile file;
    CapturedErrors errors;
    auto world = std::make_unique<b2World>(b2Vec2(0, -10));
    auto recording = std::make_unique<b2Recording>();
    REQUIRE(world->StartRecording(*recording, file.path.c_str()) == b2Status::ok);
    const FullDisk full(std::filesystem::file_size(file.path));
    SUBCASE("StopRecording") { CHECK(world->StopRecording() == b2Status::io); }
    SUBCASE("the end of the world") { world.reset(); }
    SUBCASE("the end of the recording") { recording.reset(); }
    CHECK(errors.takeOne(b2Status::io));
}
#endif
