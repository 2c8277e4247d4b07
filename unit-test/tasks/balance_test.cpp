// Shares of work follow the speed of the threads that run them.
#include "tasks/balance.h"

#include <doctest/doctest.h>

#include <vector>

using namespace manybox;

namespace {

constexpr uint32_t itemCount = 6000;

uint32_t sizeOf(const Balance& balance, uint32_t share) {
    return balance.startOf(share + 1, itemCount) - balance.startOf(share, itemCount);
}

/// Plays steps of a few stages on threads with these times for an item, and returns how long the last stage took.
double settle(Balance& balance, const std::vector<double>& itemTimes) {
    balance.setShareCount(uint32_t(itemTimes.size()));
    double longest = 0;
    for (int step = 0; step < 200; ++step) {
        const auto timeOf = [&](uint32_t share) { return itemTimes[share] * sizeOf(balance, share); };
        uint32_t last = 0;
        for (uint32_t share = 0; share < balance.shareCount(); ++share)
            last = timeOf(share) > timeOf(last) ? share : last;
        longest = timeOf(last);
        balance.noteLast(last, 10);
        balance.adjust();
        REQUIRE(balance.startOf(0, itemCount) == 0);
        REQUIRE(balance.startOf(balance.shareCount(), itemCount) == itemCount);
    }
    return longest;
}

} // namespace

TEST_CASE("a balance comes within 5% of the best cuts for unequal threads, and follows when they change") {
    Balance balance;
    for (const std::vector<double>& itemTimes : std::vector<std::vector<double>>{
             {1, 1.5}, {1.5, 1}, {1, 1}, {1, 2, 1}, {2, 1, 1}, {1, 1, 1, 1, 1.5, 1.5, 1.5, 1.5}}) {
        CAPTURE(itemTimes.size());
        double speed = 0;
        for (const double time : itemTimes) speed += 1 / time;
        CHECK(settle(balance, itemTimes) < 1.05 * itemCount / speed);
    }
}

TEST_CASE("the slowest thread keeps a quarter of an even share") {
    Balance balance;
    settle(balance, {1, 1000, 1});
    CHECK(sizeOf(balance, 1) >= itemCount / 12);
    CHECK(sizeOf(balance, 1) < itemCount / 10);
}

TEST_CASE("threads that take turns at being last keep their shares") {
    Balance balance;
    balance.setShareCount(2);
    balance.noteLast(0, 12);
    balance.noteLast(1, 8);
    balance.adjust();
    CHECK(sizeOf(balance, 0) == itemCount / 2);
}
