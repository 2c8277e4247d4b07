#ifndef B2_TBB_EXECUTOR_H
#define B2_TBB_EXECUTOR_H

// All of it is in this header, so only a game that includes it depends on oneTBB.

#include <box2d/b2_task_executor.h>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>

/// Runs steps on oneTBB's threads. Any thread, and any task, may use it, for any number of worlds at once.
class b2TbbTaskExecutor : public b2TaskExecutor {
public:
    /// The arena sets the number of threads, and must outlive the executor.
    explicit b2TbbTaskExecutor(tbb::task_arena& arena) : m_arena(arena) { arena.initialize(); }

    uint32 GetThreadCount() const override { return static_cast<uint32>(m_arena.max_concurrency()); }

    b2TaskGroup* AcquireTaskGroup() override { return new Group; }

    void ReleaseTaskGroup(b2TaskGroup* group) override { delete static_cast<Group*>(group); }

    void SubmitTask(b2TaskGroup* group, b2Task* task) override { SubmitTasks(group, &task, 1); }

    void SubmitTasks(b2TaskGroup* group, b2Task** tasks, uint32 count) override {
        Group& own = *static_cast<Group*>(group);
        for (uint32 index = 0; index < count; ++index) {
            b2Task* task = tasks[index];
            ++own.needingArena;
            if (task->GetType() == b2Task::e_solve) {
                m_arena.enqueue(own.tasks.defer([this, task, &own] {
                    --own.needingArena;
                    Run(*task);
                }));
            } else {
                m_arena.execute([&] { own.tasks.run([this, task] { Run(*task); }); });
            }
        }
    }

    /// Rethrows an exception that left a task. oneTBB then drops the group's tasks that have not started.
    void Wait(b2TaskGroup* group, const b2ThreadContext& /*context*/) override {
        Group& own = *static_cast<Group*>(group);
        const auto wait = [&own] { own.tasks.wait(); };
        own.needingArena == 0 ? tbb::this_task_arena::isolate(wait) : m_arena.execute(wait);
    }

    /// Makes one piece for each thread.
    void PartitionRange(b2Task::Type /*type*/, uint32 begin, uint32 end, b2PartitionedRange& output) override {
        b2PartitionRange(begin, end, GetThreadCount(), 1, output);
    }

private:
    /// Entering the arena blocks while it is full, and a wait in it may take on a long task of the game's. So a step,
    /// which submits and waits many times, enters only to run helpers that nobody has started.
    struct Group : b2TaskGroup {
        tbb::task_group tasks;
        std::atomic<int> needingArena{0}; ///< Those helpers, and all of the game's own tasks.
    };

    /// A thread's id is its place in the arena, which no other thread has meanwhile, even if several are waiting.
    void Run(b2Task& task) {
        const uint32 threadId = static_cast<uint32>(tbb::this_task_arena::current_thread_index());
        task.Execute(b2ThreadContext{&m_stacks.local(), threadId});
    }

    tbb::task_arena& m_arena;
    tbb::enumerable_thread_specific<b2StackAllocator> m_stacks;
};

#endif
