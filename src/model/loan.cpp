#include "model/loan.h"

#include "base/clock.h"
#include "tasks/spin.h"
#include "tasks/team.h"

namespace manybox {

std::atomic<uint32_t> loanCount{0};

namespace {

// The parts of Loan::state_. While it is writing, only the stepping thread changes it.
constexpr uint64_t readerCountMask = (uint64_t(1) << 29) - 1;
constexpr uint64_t writingBit = uint64_t(1) << 29;
constexpr uint64_t writerWaitsBit = uint64_t(1) << 30; ///< New readers hold back, or they could starve the step.
constexpr uint64_t batchBit = uint64_t(1) << 31;
constexpr int unlockCountShift = 32; ///< The count tells one stretch of the game's code from the next.

// Times are integers, since a reader runs in the game's floating-point mode.
constexpr long long millisecond = 1'000'000;

/// A query's callback may be waiting for jobs that read too. So a writer holds readers back for this long, then lets
/// them in for as long, and so on.
constexpr long long writersTurn = 20 * millisecond;

/// The game's thread waits for the whole batch, so that nothing changes under it until its next Update. But it may be
/// running a job for a callback, which it takes to be so when one callback has lasted this long.
constexpr long long gameThreadsPatience = 250 * millisecond;

/// The locks that this thread holds for reading. A query's callback may query another world, so there are several.
thread_local Loan* heldLoans[8];

Loan** findHeld(const Loan* loan) {
    for (Loan*& held : heldLoans)
        if (held == loan) return &held;
    return nullptr;
}

void spinOrNap(Backoff& backoff) { backoff.isSpinning() ? backoff.pause() : nap(); }

} // namespace

MANYBOX_NOINLINE const World*& borrowedWorld() {
    static thread_local const World* world = nullptr;
    return ofThisThread(world);
}

bool hasBorrowed(const World& world) { return borrowedWorld() == &world; }

Loan* lockForReading(const World* world, bool brief) {
    if (world == nullptr || world == borrowedWorld()) return nullptr;
    Loan* const loan = world->hooks.loan;
    if (loan == nullptr || (brief && loan->isIdleForThisThread()) || findHeld(loan) != nullptr) return nullptr;
    loan->lockForReading();
    if (Loan** place = findHeld(nullptr)) return *place = loan;
    loan->unlockForReading();
    return nullptr;
}

bool unlockForReading(Loan& loan) noexcept {
    Loan** const place = findHeld(&loan);
    if (place != nullptr) std::exchange(*place, nullptr)->unlockForReading();
    return place != nullptr;
}

Loan::Loan() { ignoreRacesOn(this, sizeof *this); }

Loan::~Loan() {
    manybox::unlockForReading(*this); // A callback of a read may destroy the world.
    watchRacesOn(this, sizeof *this);
}

void Loan::addStepper() {
    gameThreadRunsJobs_.set(false);
    waitReported_.store(false, std::memory_order_relaxed);
    loanCount.fetch_add(1, std::memory_order_relaxed);
}

void Loan::removeStepper() {
    endBatch(); // One that was announced may never have begun.
    loanCount.fetch_sub(1, std::memory_order_relaxed);
}

void Loan::announceBatch() {
    gameThread_.set(thisThread());
    state_.fetch_or(batchBit, std::memory_order_relaxed);
}

// Those who waited for the last batch go first, or batches that follow each other closely would starve them.
void Loan::beginBatch() {
    for (Backoff backoff; waitingReaders_.load(std::memory_order_relaxed) != 0;) spinOrNap(backoff);
}

void Loan::endBatch() {
    happensBefore(&state_);
    state_.fetch_and(~batchBit, std::memory_order_release);
}

void Loan::awaitBatch() const {
    while ((state_.load(std::memory_order_acquire) & batchBit) != 0) nap();
    happensAfter(&state_);
}

bool Loan::setWriting(bool writing) noexcept {
    const uint64_t state = state_.load(std::memory_order_relaxed);
    const bool wasWriting = (state & writingBit) != 0;
    if (writing && !wasWriting) {
        lockForWriting();
    } else if (wasWriting && !writing) {
        happensBefore(&state_);
        state_.store(state - writingBit + (uint64_t(1) << unlockCountShift), std::memory_order_release);
    }
    return wasWriting;
}

void Loan::lockForWriting() noexcept {
    long long start = 0;
    for (Backoff backoff;; spinOrNap(backoff)) {
        uint64_t state = state_.load(std::memory_order_relaxed);
        if ((state & readerCountMask) == 0 &&
            state_.compare_exchange_strong(state, (state & ~writerWaitsBit) | writingBit, std::memory_order_acquire))
            return happensAfter(&state_);
        const long long now = nowInNanoseconds();
        if (start == 0) start = now;
        if ((now - start) / writersTurn % 2 == 0) {
            state_.fetch_or(writerWaitsBit, std::memory_order_relaxed);
        } else {
            state_.fetch_and(~writerWaitsBit, std::memory_order_relaxed);
        }
    }
}

void Loan::unlockForReading() {
    happensBefore(&state_);
    state_.fetch_sub(1, std::memory_order_release);
}

/// Gives up as soon as the state has a bit of `obstacles`.
bool Loan::tryToRead(uint64_t obstacles) {
    uint64_t state = state_.load(std::memory_order_acquire);
    while ((state & obstacles) == 0) {
        if (!state_.compare_exchange_weak(state, state + 1, std::memory_order_acquire)) continue;
        happensAfter(&state_);
        return true;
    }
    return false;
}

bool Loan::isIdleForThisThread() const {
    if (gameThread_.get() != thisThread() || (state_.load(std::memory_order_acquire) & batchBit) != 0) return false;
    happensAfter(&state_);
    return true;
}

void Loan::lockForReading() {
    constexpr uint64_t writer = writingBit | writerWaitsBit;
    const bool awaitsBatch = gameThread_.get() == thisThread() && !gameThreadRunsJobs_.get();
    if (tryToRead(awaitsBatch ? writer | batchBit : writer)) return;
    if (!waitReported_.exchange(true, std::memory_order_relaxed))
        reportError(b2Status::locked, "b2BackgroundStepper",
                    "a read of the world has to wait for the step: use poses, events or a hook, or call Wait first");
    if (awaitsBatch) awaitBatchUnlessNeeded();
    waitingReaders_.fetch_add(1, std::memory_order_relaxed);
    for (Backoff backoff; !tryToRead(writer);) spinOrNap(backoff);
    waitingReaders_.fetch_sub(1, std::memory_order_relaxed);
}

void Loan::awaitBatchUnlessNeeded() {
    uint64_t stretch = 0;
    long long since = nowInNanoseconds();
    for (uint64_t state = 0; ((state = state_.load(std::memory_order_relaxed)) & batchBit) != 0; nap()) {
        const long long now = nowInNanoseconds();
        if (state >> unlockCountShift != stretch || (state & writingBit) != 0) since = now;
        stretch = state >> unlockCountShift;
        if (now - since > gameThreadsPatience) return gameThreadRunsJobs_.set(true);
    }
}

} // namespace manybox
