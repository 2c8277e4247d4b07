#include "tasks/team.h"

#include "base/float_mode.h"
#include "base/race_annotations.h"
#include "tasks/spin.h"
#include "tasks/timeline.h"

#include <box2d/b2_stack_allocator.h>

namespace manybox {
namespace {

/// Enough blocks to even out the load, and few enough that claiming them costs little.
constexpr uint32_t maxBlocksPerSlot = 32;

/// How long a helper waits for SubmitTasks to return: about a millisecond. The executor may be waiting for the helper.
constexpr uint32_t maxPausesWhileSubmitting = 2000;

float timeOn(const Timeline* timeline) { return timeline != nullptr ? timeline->now() : 0.0f; }

} // namespace

const void* thisThread() {
    static thread_local char marker;
    return &marker;
}

Team::Team() {
    ignoreRacesOn(&loopNumber_, sizeof loopNumber_);
    ignoreRacesOn(&phase_, sizeof phase_);
    ignoreRacesOn(&finishedBlocks_, sizeof finishedBlocks_);
    ignoreRacesOn(shares_, sizeof shares_);
}

Team::~Team() {
    destroyObject(stack_);
    destroyObject(timeline_);
    watchRacesOn(this, sizeof *this);
}

void Team::hire(b2TaskExecutor* executor) {
    const uint32_t threads = executor != nullptr ? executor->GetThreadCount() : 1;
    executor_ = executor;
    size_ = threads < 1 ? 1 : threads > b2_maxThreads ? b2_maxThreads : threads;
    if (size_ > 1 && stack_ == nullptr) stack_ = createObject<b2StackAllocator>();
    if (timeline_ != nullptr) timeline_->restart(size_);
}

void Team::muster() {
    if (mustered_ || size_ == 1) return;
    group_ = executor_->AcquireTaskGroup();
    b2Task* tasks[b2_maxThreads];
    for (uint32_t slot = 1; slot < size_; ++slot) {
        Helper& helper = helpers_[slot];
        helper.team = this;
        helper.slot = slot;
        helper.SetTaskGroup(group_);
        tasks[slot - 1] = &helper;
    }
    mustered_ = true;
    callingThread_ = thisThread();
    phase_.store(Phase::submitting, std::memory_order_relaxed);
    executor_->SubmitTasks(group_, tasks, size_ - 1);
    phase_.store(Phase::open, std::memory_order_relaxed);
}

void Team::dismiss() {
    if (!mustered_) return;
    mustered_ = false;
    phase_.store(Phase::dismissed, std::memory_order_relaxed);
    const float idleSince = timeOn(timeline_);
    executor_->Wait(group_, {stack_, 0});
    if (timeline_ != nullptr) timeline_->noteWait(idleSince);
    executor_->ReleaseTaskGroup(group_);
}

void Team::share(Loop loop) {
    muster();
    const uint32_t evenSize = (loop.count - 1) / (size_ * maxBlocksPerSlot) + 1;
    loop.blockSize = loop.blockSize > evenSize ? loop.blockSize : evenSize;
    const uint32_t blockCount = (loop.count - 1) / loop.blockSize + 1;
    loop_ = loop;
    finishedBlocks_.store(0, std::memory_order_relaxed);
    happensBefore(shares_);
    for (uint32_t slot = 0; slot < size_; ++slot) {
        const uint64_t first = (blockCount * slot + size_ - 1) / size_,
                       end = (blockCount * (slot + 1) + size_ - 1) / size_;
        shares_[slot].blocks.store(end << 32 | first, std::memory_order_release);
    }
    loopNumber_.store(loopNumber_.load(std::memory_order_relaxed) + 1, std::memory_order_release);

    const float start = timeOn(timeline_);
    work(0);
    const float idleSince = timeOn(timeline_);
    for (Backoff backoff; finishedBlocks_.load(std::memory_order_acquire) != blockCount;) backoff.pause();
    happensAfter(&finishedBlocks_);
    if (timeline_ == nullptr) return;
    timeline_->noteWait(idleSince);
    timeline_->sharedTime += timeline_->now() - start;
}

float Team::beginSolo() const { return timeOn(timeline_); }

void Team::endSolo(float start) {
    if (timeline_ != nullptr) timeline_->sharedTime -= timeline_->now() - start;
}

void Team::serve(uint32_t slot) {
    if (thisThread() == callingThread_) return; // run inside SubmitTasks or Wait, where there is nothing to help with
    const EngineFloatMode floatMode;
    uint32_t patience = maxPausesWhileSubmitting;
    while (true) {
        const uint32_t seen = loopNumber_.load(std::memory_order_acquire);
        work(slot);
        for (Backoff backoff; loopNumber_.load(std::memory_order_relaxed) == seen; backoff.pause()) {
            const Phase phase = phase_.load(std::memory_order_relaxed);
            if (phase == Phase::dismissed || (phase == Phase::submitting && --patience == 0)) return;
        }
    }
}

/// Runs the slot's own blocks from the front, then takes the others' from the back.
void Team::work(uint32_t slot) {
    const float busySince = timeOn(timeline_);
    uint32_t finished = 0;
    for (uint32_t i = 0; i < size_; ++i) {
        if (checkingRaces && i == 1) yieldThread(); // valgrind runs one thread at a time, which would take every block
        const uint32_t owner = slot + i < size_ ? slot + i : slot + i - size_;
        for (uint32_t block = 0; claim(owner, i == 0, block); ++finished) {
            // The loop cannot end, and so cannot change, while we hold a block of it.
            const uint32_t begin = block * loop_.blockSize;
            const uint32_t end = loop_.count - begin < loop_.blockSize ? loop_.count : begin + loop_.blockSize;
            loop_.run(loop_.closure, begin, end, slot);
        }
    }
    if (finished == 0) return;
    if (timeline_ != nullptr) timeline_->noteWork(slot, busySince);
    happensBefore(&finishedBlocks_);
    finishedBlocks_.fetch_add(finished, std::memory_order_release);
}

bool Team::claim(uint32_t owner, bool fromFront, uint32_t& block) {
    std::atomic<uint64_t>& blocks = shares_[owner].blocks;
    uint64_t range = blocks.load(std::memory_order_relaxed);
    while (uint32_t(range) < range >> 32) {
        const uint64_t rest = fromFront ? range + 1 : range - (uint64_t(1) << 32);
        if (!blocks.compare_exchange_weak(range, rest, std::memory_order_acquire, std::memory_order_relaxed)) continue;
        happensAfter(shares_);
        block = uint32_t(fromFront ? range : rest >> 32);
        return true;
    }
    return false;
}

} // namespace manybox
