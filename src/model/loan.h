// A world that a background stepper has borrowed, and the lock that lets other threads read it.
//
// Other threads may not change a lent world, which World::lent tells them. They may read it whenever the engine is not
// changing it: between batches, and while the stepping thread runs the game's code. The second keeps callbacks from
// deadlock, since nothing tells a job that a callback waits for from any other reader.
#pragma once

#include "model/world.h"

#include <type_traits>

namespace manybox {

/// A readers-writer lock whose only writer is the stepping thread. That one unlocks it around every callback, so
/// unlocking is one store and wakes nobody: those who wait look again after a nap.
class Loan : NonCopyable {
public:
    Loan();
    ~Loan();

    // For the game's thread.
    void addStepper();
    void removeStepper();
    void announceBatch();

    // For the stepping thread.
    void beginBatch();
    void endBatch();
    /// Waits for the readers if `writing`. Returns what was set before.
    bool setWriting(bool writing) noexcept;

    // For any other.
    /// Whether this is the game's thread between batches, where none can begin unless it calls Update.
    bool isIdleForThisThread() const;
    void lockForReading();
    void unlockForReading();
    void awaitBatch() const;

private:
    void lockForWriting() noexcept;
    bool tryToRead(uint64_t obstacles);
    void awaitBatchUnlessNeeded();

    std::atomic<uint64_t> state_{0}; ///< See loan.cpp.
    std::atomic<uint32_t> waitingReaders_{0};
    Relaxed<const void*> gameThread_;
    Relaxed<bool> gameThreadRunsJobs_;
    std::atomic<bool> waitReported_{false};
};

MANYBOX_INLINE bool anyLoans() { return !internals::isUnshared(); }

/// Returns once this thread may read `world`, which may be null, with what to unlock afterwards, if anything. A read
/// that runs no callback is `brief`.
MANYBOX_COLD Loan* lockForReading(const World* world, bool brief);

/// Returns whether this thread held the lock. If not, it does nothing.
MANYBOX_COLD bool unlockForReading(Loan& loan) noexcept;

/// The world that this thread steps in the background, or whose immediate callbacks it runs for the thread that does.
/// Otherwise null.
const World*& borrowedWorld();

/// Out of line, so that a setter need keep no register across the call.
bool hasBorrowed(const World& world);

/// Whether this thread must keep out. Ask before reading World::lock, or anything else that a step writes.
MANYBOX_INLINE bool isLentAway(const World& world) { return world.lent.get() && !hasBorrowed(world); }

/// For the destructor of something that the world's steps use, which can neither be refused nor make do with a lock.
inline void awaitBatch(const World& world) {
    if (isLentAway(world)) world.hooks.loan->awaitBatch();
}

/// The slot of a lent world never loses its `world`, even for a moment: by way of that, a thread which still points to
/// the slot's last object finds its read lock.
template <class Record>
MANYBOX_COLD Record& constructLentRecord(World& world, Pool<Record>& pool, uint32_t index) {
    auto blank = Record();
    blank.world = &world;
    pool.include(index);
    Record& record = pool.edit(index);
    std::memcpy(static_cast<void*>(&record), static_cast<const void*>(&blank), sizeof record);
    new (&record.userData) decltype(Record::userData)();
    return record;
}

/// Makes a blank body or fixture of this world.
template <class Record>
MANYBOX_INLINE Record& constructRecord(World& world, Pool<Record>& pool, uint32_t index) {
    if (world.lent.get()) return constructLentRecord(world, pool, index);
    Record& record = pool.construct(index);
    record.world = &world;
    return record;
}

/// Leads to a record or a world, which no background stepper changes while the lock lasts. As a temporary, that is
/// until the end of the statement. While the process has no background stepper it costs one test, of one global.
template <class Subject>
class ReadLock : NonCopyable {
public:
    MANYBOX_INLINE explicit ReadLock(const Subject& subject)
        : held_(anyLoans() ? lock(subject) : Held{&subject, nullptr}) {}
    MANYBOX_INLINE ~ReadLock() {
        if (held_.loan != nullptr) unlockForReading(*held_.loan);
    }

    MANYBOX_INLINE const Subject& operator*() const { return *held_.subject; }
    MANYBOX_INLINE const Subject* operator->() const { return held_.subject; }

    /// For the functions that take a joint by its handle.
    MANYBOX_INLINE operator const b2Joint*() const { return handleOf(*held_.subject); }

private:
    struct Held {
        const Subject* subject;
        Loan* loan;
    };

    /// It hands the subject back, so that a getter need save no register on its usual path.
    static MANYBOX_COLD Held lock(const Subject& subject) {
        if constexpr (std::is_same_v<Subject, World>) {
            return {&subject, lockForReading(&subject, false)};
        } else {
            return {&subject, lockForReading(subject.world, true)};
        }
    }

    Held held_;
};

/// Says whether the engine is changing a lent world, until the end of the scope. It does nothing to any other world or
/// on any thread but the stepping one, so a longjmp, which no stepper allows, skips nothing that matters.
template <bool writing>
class LoanScope : NonCopyable {
public:
    MANYBOX_INLINE explicit LoanScope(const World& world, bool needed = true)
        : loan_(needed && world.lent.get() && hasBorrowed(world) ? world.hooks.loan : nullptr),
          before_(loan_ != nullptr && loan_->setWriting(writing)) {}
    MANYBOX_INLINE ~LoanScope() {
        if (loan_ != nullptr) loan_->setWriting(before_);
    }

private:
    Loan* loan_;
    bool before_;
};

/// For a call that steps, or that adds, removes or moves objects. Readers of other changes at worst see an old value.
using WriteLock = LoanScope<true>;

/// For the game's code within such a call.
using WriteUnlock = LoanScope<false>;

} // namespace manybox
