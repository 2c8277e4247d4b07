// A step that shares its threads with the game's own jobs. Most of these would hang rather than fail.
#include "support/captured_errors.h"
#include "tasks/relay.h"
#include "threading/job_system.h"
#include "threading/trial.h"

#include <stdexcept>

using namespace manybox;
using namespace manybox::testing;

namespace {

struct CallingFilter final : b2ContactFilter {
    using b2ContactFilter::ShouldCollide;
    bool ShouldCollide(b2Fixture* /*a*/, b2Fixture* /*b*/, uint32 threadId) override {
        call(threadId);
        return true;
    }

    std::function<void(uint32)> call;
};

/// Has one callback in 64, of every kind, call `runJob(threadId, job)`, which may also decline.
void checkCallbacksMayWait(b2TaskExecutor& executor,
                           const std::function<void(uint32, const std::function<void()>&)>& runJob) {
    Trial trial;
    Relaxed<int> calls, jobs;
    CallingFilter filter;
    filter.call = [&](uint32 threadId) {
        if (calls.add(1) % 64 == 0) runJob(threadId, [&] { jobs.add(1); });
    };
    trial.crowd.world.SetContactFilter(&filter);
    trial.witness.classic = [&] { filter.call(0); };
    trial.witness.immediate = [&](Callback /*callback*/, b2Contact* /*contact*/, uint32 threadId) {
        filter.call(threadId);
        return true;
    };
    trial.attendance.patient = false;
    trial.run(&executor);
    trial.checkSameAs(unthreadedTrial());
    CHECK(jobs.get() > 20);
}

struct Job : b2RangeTask {
    explicit Job(std::function<void()> code) : b2RangeTask({0, 3}), run(std::move(code)) {}

    using b2RangeTask::Execute;
    void Execute(const b2ThreadContext& /*context*/, const b2RangeTaskRange& /*range*/) override { run(); }

    std::function<void()> run;
};

thread_local int blocksInThisTask = 0;

/// A team whose blocks last longer than any shift.
struct SlowBlocks {
    SlowBlocks() {
        jobs.beforeTask = [] { blocksInThisTask = 0; };
        team.setExecutor(&jobs);
    }
    ~SlowBlocks() { team.joinHelpers(); }

    void runBlock() {
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
        if (std::this_thread::get_id() == caller) return;
        helped.add(1);
        if (++blocksInThisTask > 1) overstayed.add(1);
    }

    JobSystem jobs{1, JobSystem::Waiters::help};
    Team team;
    std::thread::id caller = std::this_thread::get_id();
    Relaxed<int> helped, overstayed;
};

} // namespace

TEST_CASE("a callback may wait in a job system whose waiting threads take any job") {
    JobSystem jobs(3, JobSystem::Waiters::help);
    checkCallbacksMayWait(jobs, [&](uint32 /*threadId*/, const auto& job) { jobs.run(job); });
    CHECK(jobs.brokenPromises.get() == 0);
}

TEST_CASE("a callback may sleep until a job is done for which only a helper's thread is free") {
    SUBCASE("in the game's job system") {
        JobSystem jobs(1, JobSystem::Waiters::sleep);
        checkCallbacksMayWait(jobs, [&](uint32 threadId, const auto& job) {
            if (threadId == 0) jobs.run(job);
        });
    }
    SUBCASE("in the pool") {
        b2ThreadPoolTaskExecutor pool(threads(2));
        checkCallbacksMayWait(pool, [&](uint32 threadId, const auto& job) {
            if (threadId != 0) return;
            Relaxed<int> done;
            Job task([&] { job(), done.add(1); });
            b2ThreadPoolTaskGroup group(*pool.GetThreadPool());
            pool.SubmitTask(&group, &task);
            while (done.get() == 0) std::this_thread::yield();
        });
    }
}

TEST_CASE("a callback may run a range task on the step's pool") {
    b2ThreadPoolTaskExecutor pool(threads(3));
    checkCallbacksMayWait(pool, [&](uint32 /*threadId*/, const auto& job) {
        Job task(job);
        b2ExecuteRangeTask(pool, task);
    });
}

TEST_CASE("an immediate callback may step another world on the same executor, and then change its own contact") {
    JobSystem jobs(2, JobSystem::Waiters::help);
    Crowd outer;
    Trial inner;
    inner.attendance.patient = false;
    Witness witness(outer.world);
    Relaxed<int> calls;
    float friction = 0;
    witness.immediate = [&](Callback /*callback*/, b2Contact* contact, uint32 /*threadId*/) {
        if (calls.add(1) != 100) return false;
        inner.run(&jobs);
        contact->SetFriction(0.125f);
        friction = contact->GetFriction();
        return false;
    };
    const CapturedErrors errors;
    outer.step(&jobs, 2);
    CHECK(errors.empty());
    CHECK(friction == 0.125f);
    inner.checkSameAs(unthreadedTrial());
}

TEST_CASE_FIXTURE(SlowBlocks, "a task on the game's thread ends with its block, and others follow it") {
    for (int loop = 0; loop < 50 && helped.get() < 8; ++loop)
        team.forEach(16, 1, [&](uint32_t /*begin*/, uint32_t /*end*/, uint32_t /*slot*/) { runBlock(); });
    CHECK(helped.get() >= 8);
    CHECK(overstayed.get() == 0);
    CHECK(jobs.brokenPromises.get() == 0);
}

TEST_CASE_FIXTURE(SlowBlocks, "a task on the game's thread leaves a relay after one stage, and others follow it") {
    constexpr uint32_t stages = 16;
    Relay relay;
    relay.balance.setShareCount(2);
    for (int run = 0; run < 50 && helped.get() < 8; ++run) {
        uint32_t sums[stages + 1][2] = {{1, 1}};
        relay.run(team, stages, [&](uint32_t stage, uint32_t share) {
            runBlock();
            sums[stage + 1][share] += sums[stage][0] + sums[stage][1];
            return true;
        });
        CHECK(sums[stages][0] + sums[stages][1] == 2U << stages);
    }
    CHECK(helped.get() >= 8);
    CHECK(overstayed.get() == 0);
}

TEST_CASE("a loop is finished if the executor throws when its helpers are submitted again") {
    struct Failing : JobSystem {
        Failing() : JobSystem(1, Waiters::sleep) {}
        void SubmitTask(b2TaskGroup* group, b2Task* task) override {
            if (++submissions > 1) throw std::runtime_error("no more threads");
            JobSystem::SubmitTask(group, task);
        }
        int submissions = 0;
    } jobs;
    Team team;
    team.setExecutor(&jobs);
    std::vector<int> visits(32);
    int loops = 0;
    for (; loops < 100 && jobs.submissions < 2; ++loops) {
        team.forEach(32, 1, [&](uint32_t begin, uint32_t /*end*/, uint32_t /*slot*/) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            ++visits[begin];
        });
    }
    team.joinHelpers();
    CHECK(jobs.submissions == 2);
    CHECK((visits == std::vector<int>(32, loops)));
}
