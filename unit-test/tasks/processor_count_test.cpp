// The default thread count, under affinity masks and made-up control groups.
#include "tasks/processor_count.h"
#include "tasks/threads.h"

#include <box2d/box2d.h>

#include <doctest/doctest.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <thread>

#ifdef __linux__
#include <sched.h>
#include <unistd.h>

using namespace manybox;

namespace {

struct ControlGroups {
    ~ControlGroups() {
        std::error_code ignored;
        std::filesystem::remove_all(root, ignored);
    }

    void write(const char* file, const char* text) const {
        std::filesystem::create_directories((root / file).parent_path());
        std::ofstream(root / file) << text;
    }

    uint32_t limit() const { return controlGroupLimit((root / "membership").c_str(), root.c_str()); }

    std::filesystem::path root =
        std::filesystem::temp_directory_path() / ("manybox-groups-" + std::to_string(getpid()));
};

cpu_set_t ownAffinity() {
    cpu_set_t mask = {};
    sched_getaffinity(0, sizeof mask, &mask);
    return mask;
}

int ownProcessorCount() {
    const cpu_set_t mask = ownAffinity();
    return CPU_COUNT(&mask);
}

/// Keeps this thread on one processor until the end of the scope.
struct Pinned {
    Pinned() {
        cpu_set_t one = {};
        CPU_SET(sched_getcpu(), &one);
        sched_setaffinity(0, sizeof one, &one);
    }
    ~Pinned() { sched_setaffinity(0, sizeof before, &before); }

    cpu_set_t before = ownAffinity();
};

/// How many threads or processors each thing gets, if a pinned thread makes it.
struct MadeWhilePinned : b2Task {
    void make() {
        const Pinned pinned;
        defaultThreads = b2ThreadPool().GetThreadCount();

        b2ThreadPool pool(b2ThreadPoolOptions{2});
        b2ThreadPoolTaskGroup group(pool);
        pool.SubmitTask(group, this);
        while (worker == 0) std::this_thread::yield(); // Wait would run the task here.

        b2World world({0, 0});
        b2BackgroundStepper stepper(world);
        stepper.Queue([this](b2World& /*world*/) { background = ownProcessorCount(); });
        stepper.Update();
        stepper.Wait();
        maker = ownProcessorCount();
    }

    void Execute(const b2ThreadContext& /*context*/) override { worker = ownProcessorCount(); }

    int defaultThreads = 0, background = 0, maker = 0;
    std::atomic<int> worker{0};
};

} // namespace

TEST_CASE("a version 2 quota comes from the tightest ancestor, rounded down to at least one processor") {
    const ControlGroups groups;
    groups.write("membership", "0::/pod/game\n");
    groups.write("pod/game/cpu.max", "max 100000\n");
    groups.write("other/cpu.max", "100000 100000\n");
    CHECK(groups.limit() == noProcessorLimit);
    groups.write("cpu.max", "800000 100000\n");
    CHECK(groups.limit() == 8);
    groups.write("pod/cpu.max", "175000 50000\n");
    CHECK(groups.limit() == 3);
    groups.write("pod/game/cpu.max", "20000 100000\n");
    CHECK(groups.limit() == 1);
}

TEST_CASE("a version 1 quota is found in a container that sees only its own group") {
    const ControlGroups groups;
    groups.write("membership", "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n");
    groups.write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    groups.write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    CHECK(groups.limit() == noProcessorLimit);
    groups.write("cpu,cpuacct/cpu.cfs_quota_us", "400000\n");
    CHECK(groups.limit() == 4);
}

TEST_CASE("missing or garbled control group files set no limit") {
    const ControlGroups groups;
    CHECK(groups.limit() == noProcessorLimit);
    groups.write("membership", "nonsense\n:\n0::/\n");
    groups.write("cpu.max", "100000 0\n");
    CHECK(groups.limit() == noProcessorLimit);
}

TEST_CASE("threads that a pinned thread starts get the processors of the process" * doctest::skip(!hasThreads)) {
    MadeWhilePinned made;
    SUBCASE("the main thread") { made.make(); }
    SUBCASE("another") { std::thread(&MadeWhilePinned::make, &made).join(); }
    CHECK(made.defaultThreads == b2ThreadPool().GetThreadCount());
    CHECK(made.worker == ownProcessorCount());
    CHECK(made.background == ownProcessorCount());
    CHECK(made.maker == 1);
}

// The next test starts it.
TEST_CASE("within a confined process" * doctest::skip()) {
    MadeWhilePinned made;
    made.make();
    CHECK(made.defaultThreads == 1);
    CHECK(made.worker == 1);
    CHECK(made.background == 1);
}

// Under an emulator, the program cannot start itself.
#ifdef __x86_64__
TEST_CASE("a process that was started on one processor stays there" * doctest::skip(!hasThreads)) {
    const std::string command = "'" + std::filesystem::read_symlink("/proc/self/exe").string() +
                                "' --no-skip '--test-case=within a confined process' | grep -q '3 passed | 0 failed'";
    const Pinned forChildToInherit;
    CHECK(std::system(command.c_str()) == 0); // NOLINT(cert-env33-c)
}
#endif

#endif
