// A game's job system, with an executor on it that relies on all that the manual promises.
#pragma once

#include "tasks/threads.h"
#include "threading/witness.h"

#include <deque>

namespace manybox::testing {

/// One queue for all. A thread that waits either runs any job meanwhile, as in a work-stealing system, or sleeps.
class JobSystem : public b2TaskExecutor {
public:
    enum class Waiters { help, sleep };

    struct Counter : b2TaskGroup {
        int unfinished = 0;
        uint32 tasks = 0;
        std::thread::id owner = std::this_thread::get_id();
    };

    JobSystem(uint32 workerCount, Waiters waiters) : threadCount_(workerCount + 1), waiters_(waiters) {
        for (uint32 i = 0; i < workerCount; ++i) workers_.emplace_back([this] { wait(life_, Waiters::help); });
    }

    ~JobSystem() override {
        MutexLock lock = lockOf(mutex_);
        life_.unfinished = 0;
        changed_.notify_all();
        lock.unlock();
        for (std::thread& worker : workers_) worker.join();
    }

    /// Returns when `job` has run.
    void run(const std::function<void()>& job) {
        Counter counter;
        push(counter, job);
        wait(counter, waiters_);
    }

    void push(Counter& counter, const std::function<void()>& job) {
        const MutexLock lock = lockOf(mutex_);
        ++counter.unfinished;
        queue_.emplace_back(&counter, job);
        changed_.notify_all();
    }

    uint32 GetThreadCount() const override { return threadCount_; }
    b2TaskGroup* AcquireTaskGroup() override { return new Counter; }
    void ReleaseTaskGroup(b2TaskGroup* group) override { delete static_cast<Counter*>(group); }

    void SubmitTask(b2TaskGroup* group, b2Task* task) override {
        auto& counter = static_cast<Counter&>(*group);
        if (counter.owner != std::this_thread::get_id() || ++counter.tasks >= threadCount_) brokenPromises.add(1);
        push(counter, [this, task] {
            beforeTask();
            task->Execute({nullptr, 1});
        });
    }

    void Wait(b2TaskGroup* group, const b2ThreadContext& /*context*/) override {
        wait(static_cast<Counter&>(*group), waiters_);
    }

    std::function<void()> beforeTask = [] {};
    Relaxed<int> brokenPromises;

private:
    void wait(const Counter& counter, Waiters manner) {
        MutexLock lock = lockOf(mutex_);
        while (counter.unfinished > 0) {
            if (manner == Waiters::sleep || queue_.empty()) {
                changed_.wait(lock);
                continue;
            }
            const std::pair<Counter*, std::function<void()>> job = std::move(queue_.front());
            queue_.pop_front();
            lock.unlock();
            job.second();
            lock.lock();
            --job.first->unfinished;
            changed_.notify_all();
        }
    }

    uint32 threadCount_;
    Waiters waiters_;
    Mutex mutex_;
    Condition changed_;
    std::deque<std::pair<Counter*, std::function<void()>>> queue_;
    Counter life_{{}, 1};
    std::vector<std::thread> workers_;
};

} // namespace manybox::testing
