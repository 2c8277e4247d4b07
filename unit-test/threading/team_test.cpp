// Parallel loops, relays of them, and the list that gathers their output.
#include "tasks/relay.h"
#include "tasks/shared_list.h"
#include "tasks/team.h"
#include "threading/odd_executors.h"

#include <doctest/doctest.h>

using namespace manybox;
using namespace manybox::testing;

namespace {

/// A team at work on an executor, until the end of the scope.
struct ScopedTeam : Team {
    explicit ScopedTeam(b2TaskExecutor* executor) { setExecutor(executor); }
    ~ScopedTeam() { joinHelpers(); }
};

void checkLoopsCoverTheirRanges(b2TaskExecutor* executor) {
    ScopedTeam team(executor);
    for (const uint32_t count : {0U, 1U, 2U, 63U, 64U, 65U, 1000U, 4099U}) {
        for (const uint32_t grain : {1U, 7U, 64U}) {
            std::vector<int> visits(count);
            Relaxed<int> faults;
            team.forEach(count, grain, [&](uint32_t begin, uint32_t end, uint32_t slot) {
                faults.add(begin < end && end <= count && slot < team.size() ? 0 : 1);
                for (uint32_t i = begin; i < end && i < count; ++i) ++visits[i];
            });
            INFO(count, " items, grain ", grain);
            CHECK(faults.get() == 0);
            CHECK((visits == std::vector<int>(count, 1)));
        }
    }
}

/// Pushes the numbers below `count` from several threads.
void fill(SharedList<uint32_t>& list, uint32_t count) {
    b2ThreadPoolTaskExecutor executor(threads(3));
    ScopedTeam team(&executor);
    Attendance attendance;
    team.forEach(count, 8, [&](uint32_t begin, uint32_t end, uint32_t slot) {
        SharedList<uint32_t>::Writer writer(list);
        for (uint32_t i = begin; i < end; ++i) {
            attendance.sign(slot);
            writer.push(i);
        }
    });
    CHECK(attendance.workerCalls() > 0);
}

} // namespace

TEST_CASE("a team's loop visits each index once, on any executor") {
    b2ThreadPoolTaskExecutor pool(threads(3));
    InlineExecutor atOnce;
    LazyExecutor lazy;
    BlockingExecutor blocking;
    ReversingExecutor reversing;
    DelayingExecutor delaying;
    BoastingExecutor boasting(1000);
    b2TaskExecutor* const executors[] = {nullptr, &pool, &atOnce, &lazy, &blocking, &reversing, &delaying, &boasting};
    for (b2TaskExecutor* executor : executors) checkLoopsCoverTheirRanges(executor);
}

TEST_CASE("a team has at least one slot, and at most b2_maxThreads") {
    BoastingExecutor none(0), some(5), many(1000);
    CHECK(ScopedTeam(nullptr).size() == 1);
    CHECK(ScopedTeam(&none).size() == 1);
    CHECK(ScopedTeam(&some).size() == 5);
    CHECK(ScopedTeam(&many).size() == b2_maxThreads);
}

TEST_CASE("helpers are submitted once for many loops, and not for a loop of one grain") {
    WatchedExecutor executor;
    ScopedTeam team(&executor);
    const auto idle = [](uint32_t /*begin*/, uint32_t /*end*/, uint32_t /*slot*/) {};
    team.forEach(64, 64, idle);
    CHECK(executor.batches == 0);
    for (int loop = 0; loop < 5; ++loop) team.forEach(1000, 1, idle);
    CHECK(executor.batches == 1);
    team.joinHelpers();
    CHECK_FALSE(executor.inFlight);
    team.forEach(1000, 1, idle);
    CHECK(executor.batches == 2);
}

TEST_CASE("a loop sees all that the loop before it wrote") {
    constexpr uint32_t count = 2000, loops = 20;
    b2ThreadPoolTaskExecutor executor(threads(3));
    ScopedTeam team(&executor);
    std::vector<uint32_t> from(count), to(count);
    for (uint32_t loop = 0; loop < loops; ++loop) {
        Attendance attendance;
        team.forEach(count, 16, [&](uint32_t begin, uint32_t end, uint32_t slot) {
            for (uint32_t i = begin; i < end; ++i) {
                attendance.sign(slot);
                to[i] = from[count - 1 - i] + 1; // from another slot's share
            }
        });
        CHECK(attendance.workerCalls() > 0);
        from.swap(to);
    }
    CHECK((from == std::vector<uint32_t>(count, loops)));
}

TEST_CASE("a relay runs each share of a stage once, after all of the stage before, whoever turns up") {
    constexpr uint32_t stages = 30, shares = 3;
    b2ThreadPoolTaskExecutor pool(threads(shares));
    BoastingExecutor boasting(shares);
    LazyExecutor lazy;
    DelayingExecutor delaying;
    b2TaskExecutor* const executors[] = {&pool, &boasting, &lazy, &delaying};
    Relay relay;
    relay.balance.setShareCount(shares);
    for (b2TaskExecutor* executor : executors) {
        ScopedTeam team(executor);
        uint64_t sums[stages + 1][shares] = {{1, 1, 1}};
        relay.run(team, stages, [&](uint32_t stage, uint32_t share) {
            for (const uint64_t earlier : sums[stage]) sums[stage + 1][share] += earlier;
            std::this_thread::sleep_for(std::chrono::microseconds(100)); // time for helpers to arrive
            return true;
        });
        for (const uint64_t sum : sums[stages]) CHECK(sum == 205891132094649U); // 3^30
    }
}

TEST_CASE("a relay tells its balance which share the other waits for, in the stages that are cut by it") {
    b2ThreadPoolTaskExecutor pool(threads(2));
    ScopedTeam team(&pool);
    Relay relay;
    relay.balance.setShareCount(2);
    const auto dawdleInFirstShare = [&](bool isBalanced) {
        Relaxed<int> begun[2];
        relay.run(team, 1, [&](uint32_t /*stage*/, uint32_t share) {
            begun[share].set(1);
            const auto nap = [] { std::this_thread::sleep_for(std::chrono::milliseconds(1)); };
            for (int naps = 0; naps < 100 && begun[1 - share].get() == 0; ++naps) nap(); // a helper need not come
            if (share == 0) nap(), nap(), nap();
            return isBalanced;
        });
        team.joinHelpers();
        relay.balance.adjust();
    };
    for (int i = 0; i < 4; ++i) dawdleInFirstShare(false);
    CHECK(relay.balance.startOf(1, 1000) == 500);
    for (int i = 0; i < 500 && relay.balance.startOf(1, 1000) > 450; ++i) dawdleInFirstShare(true);
    CHECK(relay.balance.startOf(1, 1000) <= 450);
}

TEST_CASE("a shared list that overflows says how much room it needs, and then holds every item once") {
    constexpr uint32_t count = 10000;
    SharedList<uint32_t> list;
    list.reset(100);
    fill(list, count);
    CHECK(list.isTruncated());
    REQUIRE(list.count() == count);

    list.reset(count);
    CHECK(list.count() == 0);
    fill(list, count);
    REQUIRE_FALSE(list.isTruncated());
    std::vector<int> copies(count);
    for (const uint32_t item : list.items()) ++copies.at(item);
    CHECK((copies == std::vector<int>(count, 1)));
}
