// The executor for oneTBB.
#include "support/captured_errors.h"
#include "threading/trial.h"

#include <box2d/b2_tbb_executor.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <array>

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr uint32 threadCount = 4;

struct OnTbb {
    tbb::global_control evenOnOneCore{tbb::global_control::max_allowed_parallelism, threadCount};
    tbb::task_arena arena{threadCount};
    b2TbbTaskExecutor executor{arena};
};

/// Adds up its indices, by way of its thread's stack.
struct Sum : b2RangeTask {
    using Totals = std::array<uint32, threadCount>;

    Sum(uint32 count, Totals& target) : b2RangeTask({0, count}), totals(&target) {}

    using b2RangeTask::Execute;
    void Execute(const b2ThreadContext& context, const b2RangeTaskRange& range) override {
        auto* sum = static_cast<uint32*>(context.stack->Allocate(sizeof(uint32)));
        *sum = 0;
        for (uint32 i = range.begin; i < range.end; ++i) *sum += i;
        totals->at(context.threadId) += *sum;
        context.stack->Free(sum);
    }

    Totals* totals;
};

} // namespace

TEST_CASE_FIXTURE(OnTbb, "oneTBB's workers take part in a step, and change no result") {
    CHECK(executor.GetThreadCount() == threadCount);
    Trial trial;
    trial.run(&executor);
    trial.checkSameAs(unthreadedTrial());
    CHECK(trial.attendance.workerCalls() > 0);
}

TEST_CASE_FIXTURE(OnTbb, "more worlds than oneTBB has threads step at once, from its tasks and from other threads") {
    std::array<Trial, threadCount + 2> trials;
    for (Trial& trial : trials) trial.attendance.patient = false;
    std::thread outsider([&] { trials[0].run(&executor); });
    arena.execute([&] {
        tbb::task_group group;
        for (size_t i = 1; i < trials.size(); ++i) group.run([&, i] { trials[i].run(&executor); });
        group.wait();
    });
    outsider.join();
    for (const Trial& trial : trials) trial.checkSameAs(unthreadedTrial());
}

TEST_CASE_FIXTURE(OnTbb, "immediate and classic callbacks may wait for a parallel_for in the step's arena") {
    std::atomic<int> started{0}, finished{0};
    const auto loop = [&] {
        started += 8;
        tbb::parallel_for(0, 8, [&](int /*index*/) { ++finished; });
    };
    for (int run = 0; run < 4; ++run) {
        Trial trial;
        trial.witness.classic = loop;
        trial.witness.immediate = [&](Callback /*callback*/, b2Contact* /*contact*/, uint32 /*threadId*/) {
            loop();
            return true;
        };
        trial.attendance.patient = false;
        arena.execute([&] { trial.run(&executor); });
        trial.checkSameAs(unthreadedTrial());
    }
    CHECK(finished == started);
}

TEST_CASE_FIXTURE(OnTbb, "a thread that waits in the arena, and so helps with a step, returns before the step does") {
    tbb::task_arena noWorkers(2, 2);
    b2TbbTaskExecutor onWaiters(noWorkers);
    tbb::task_group group;
    tbb::task_handle awaited = group.defer([] {});
    std::atomic<bool> helped{false}, returned{false};
    std::thread waiter([&] {
        noWorkers.execute([&] { group.wait(); });
        returned = true;
    });

    Trial trial;
    trial.witness.immediate = [&](Callback /*callback*/, b2Contact* /*contact*/, uint32 threadId) {
        if (threadId != 0) helped = true;
        if (threadId != 0 || !helped || !awaited) return true;
        awaited = {}; // which is all that the waiter waits for
        while (!returned) std::this_thread::yield();
        return true;
    };
    trial.run(&onWaiters);
    CHECK(returned);
    awaited = {};
    waiter.join();
    trial.checkSameAs(unthreadedTrial());
}

TEST_CASE_FIXTURE(OnTbb, "a background step goes on while the arena is full of threads that wait to read its world") {
    const CapturedErrors errors;
    Crowd crowd;
    b2StepperDef def;
    def.executor = &executor;
    b2BackgroundStepper stepper(crowd.world, def);
    std::atomic<bool> done{false};
    std::atomic<int> misreads{0};
    const int bodyCount = crowd.world.GetBodyCount();
    const auto read = [&] { misreads += crowd.world.GetBodyCount() == bodyCount ? 0 : 1; };
    stepper.Update();
    stepper.Wait();
    std::thread readers([&] {
        arena.execute([&] {
            while (!done) tbb::parallel_for(0, 1000, [&](int /*index*/) { read(); });
        });
    });
    while (stepper.GetTick() < 10) {
        stepper.Update();
        std::this_thread::yield();
    }
    done = true;
    readers.join();
    stepper.Wait();
    CHECK(misreads == 0);
}

TEST_CASE_FIXTURE(OnTbb, "the game's own range tasks run on oneTBB, each with a thread id and a stack") {
    Sum::Totals totals{};
    Sum task(1001, totals);
    b2ExecuteRangeTask(executor, task);
    CHECK(totals[0] + totals[1] + totals[2] + totals[3] == 500500);
}
