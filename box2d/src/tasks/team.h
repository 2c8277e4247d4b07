// Parallel loops on top of any b2TaskExecutor.
//
// Handing a task to an executor costs microseconds, and a step has hundreds of short loops. So the team submits one
// helper task for each extra thread, once, and the helpers stay for loop after loop until they are dismissed. A loop
// is cut into blocks, which the calling thread and the helpers claim. The caller waits only for blocks that have been
// claimed, never for a helper to arrive, so it finishes alone if the executor is busy or runs tasks only inside Wait.
#pragma once

#include "base/memory.h"
#include "base/race_annotations.h"

#include <box2d/b2_task.h>
#include <box2d/b2_task_executor.h>

#include <atomic>

namespace manybox {

class Timeline;

class Team {
public:
    Team();
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    ~Team();

    /// Null leaves all the work to the calling thread.
    void hire(b2TaskExecutor* executor);

    /// The number of slots. Slot 0 is the calling thread's; a slot runs one block at a time.
    uint32_t size() const { return size_; }

    /// Calls `body(begin, end, slot)` on blocks that cover [0, count). `grain` items should take a few microseconds.
    /// `body` must not throw. Each slot starts on its own share of the range, so data stays in one core's cache from
    /// loop to loop.
    template <class Body>
    void forEach(uint32_t count, uint32_t grain, const Body& body) {
        if (size_ > 1 && count > grain && (mustered_ || count >= grainsWorthMustering * grain)) {
            share({count, grain, &body, [](const void* closure, uint32_t begin, uint32_t end, uint32_t slot) {
                       (*static_cast<const Body*>(closure))(begin, end, slot);
                   }});
        } else if (count > 0) {
            body(0U, count, 0U);
        }
    }

    /// Runs a part of a loop that more slots could not shorten, so that the timeline counts it as serial. Only one slot
    /// at a time may.
    template <class Code>
    void solo(const Code& code) {
        const float start = beginSolo();
        code();
        endSolo(start);
    }

    /// Submits the helpers now, for a caller that knows that its many small loops add up.
    void muster();
    bool isMustered() const { return mustered_; }

    /// Returns once no task is in flight. Helpers are mustered again when needed.
    void dismiss();

    /// Owned, and null unless a tool has asked for one. Change it only while the helpers are dismissed.
    Timeline*& timeline() { return timeline_; }

private:
    static constexpr uint32_t grainsWorthMustering = checkingRaces ? 1 : 16;

    struct Loop {
        uint32_t count;
        uint32_t blockSize;
        const void* closure;
        void (*run)(const void* closure, uint32_t begin, uint32_t end, uint32_t slot);
    };

    struct Helper final : b2Task {
        Team* team = nullptr;
        uint32_t slot = 0;

        void Execute(const b2ThreadContext& /*context*/) override { team->serve(slot); }
        Type GetType() const override { return e_solve; }
    };

    /// The unclaimed blocks of one slot: the first in the low half, the end in the high.
    struct alignas(cacheLineBytes) Share {
        std::atomic<uint64_t> blocks{0};
    };

    enum class Phase : uint32_t { submitting, open, dismissed };

    void share(Loop loop);
    float beginSolo() const;
    void endSolo(float start);
    void serve(uint32_t slot);
    void work(uint32_t slot);
    bool claim(uint32_t owner, bool fromFront, uint32_t& block);

    // What a helper reads to start on a loop, in one cache line.
    alignas(cacheLineBytes) std::atomic<uint32_t> loopNumber_{0};
    std::atomic<Phase> phase_{Phase::dismissed};
    Loop loop_{};
    uint32_t size_ = 1;
    Timeline* timeline_ = nullptr;

    alignas(cacheLineBytes) std::atomic<uint32_t> finishedBlocks_{0};
    Share shares_[b2_maxThreads];

    b2TaskExecutor* executor_ = nullptr;
    b2TaskGroup* group_ = nullptr;
    b2StackAllocator* stack_ = nullptr; ///< For the game's own tasks, which Wait may run.
    const void* callingThread_ = nullptr;
    bool mustered_ = false;
    Helper helpers_[b2_maxThreads];
};

/// A value that names the running thread among those alive.
const void* thisThread();

} // namespace manybox
