// How every method that reads a world begins, so that it never meets a background step half way. See model/loan.h.
#pragma once

#include "api/checks.h"

namespace manybox {

/// Leads to a record or a world, which no background stepper changes while the lock lasts. As a temporary, that is
/// until the end of the statement. While the process has no background stepper it costs one test, of one global.
template <class Subject>
class ReadLock {
public:
    MANYBOX_INLINE explicit ReadLock(const Subject& subject)
        : subject_(subject), loan_(anyLoans() ? lockForReading(worldOf(subject)) : nullptr) {}
    ReadLock(const ReadLock&) = delete;
    ReadLock& operator=(const ReadLock&) = delete;
    MANYBOX_INLINE ~ReadLock() {
        if (loan_ != nullptr) unlockForReading(*loan_);
    }

    MANYBOX_INLINE const Subject& operator*() const { return subject_; }
    MANYBOX_INLINE const Subject* operator->() const { return &subject_; }

    /// For the functions that take a joint by its handle.
    MANYBOX_INLINE operator const b2Joint*() const { return handleOf(subject_); }

private:
    static const World* worldOf(const World& world) { return &world; }
    template <class Record>
    static const World* worldOf(const Record& record) {
        return record.world;
    }

    const Subject& subject_;
    Loan* loan_;
};

MANYBOX_INLINE ReadLock<World> readLock(const World* world) { return ReadLock<World>(*world); }
MANYBOX_INLINE ReadLock<Body> readLock(const b2Body* body) { return ReadLock<Body>(recordOf(body)); }
MANYBOX_INLINE ReadLock<Fixture> readLock(const b2Fixture* fixture) { return ReadLock<Fixture>(recordOf(fixture)); }
MANYBOX_INLINE ReadLock<Joint> readLock(const b2Joint* joint) { return ReadLock<Joint>(recordOf(joint)); }
MANYBOX_INLINE ReadLock<Contact> readLock(const b2Contact* contact) { return ReadLock<Contact>(recordOf(contact)); }

/// For a method that reads the whole world between steps, and can say no. It is false if the call has been refused.
class UnlockedRead {
public:
    // A batch may begin between the first check and the lock.
    UnlockedRead(const char* call, const World& world)
        : allowed_(checkUnlocked(call, world)), loan_(allowed_ && anyLoans() ? lockForReading(&world) : nullptr) {
        if (loan_ != nullptr && isLentAway(world)) {
            unlockForReading(*std::exchange(loan_, nullptr));
            allowed_ = refuseLocked(call, world);
        }
    }
    UnlockedRead(const UnlockedRead&) = delete;
    UnlockedRead& operator=(const UnlockedRead&) = delete;
    ~UnlockedRead() {
        if (loan_ != nullptr) unlockForReading(*loan_);
    }

    explicit operator bool() const { return allowed_; }

private:
    bool allowed_;
    Loan* loan_;
};

} // namespace manybox
