// What every stage of a step works with: the world, the threads, and its ways to the game's code and to an observer.
#pragma once

#include "base/errors.h"
#include "base/float_mode.h"
#include "model/event_delivery.h"
#include "model/overrides.h"
#include "step/hits.h"
#include "step/overflow.h"
#include "tasks/team.h"
#include "tasks/timeline.h"

#include <box2d/b2_timer.h>

#include <cassert>

namespace manybox {

/// What immediate callbacks on one slot have thrown or been refused, kept for the calling thread.
struct alignas(cacheLineBytes) DeferredErrors {
    HeldError error;
    std::exception_ptr exception;
    uint32_t exceptionItem = nullIndex;
};

/// One block's licence to run immediate callbacks. An error or an exception waits for StepContext::raiseDeferredErrors,
/// so that the loop always completes and leaves the world consistent.
class ImmediateCalls {
public:
    ImmediateCalls(const World& world, DeferredErrors& deferred, uint32_t slot)
        : hooks_(world.hooks), deferred_(deferred), slot_(slot) {
        if (world.lent.get()) borrowedWorld() = &world;
    }

    uint32_t slot() const { return slot_; }

    /// Comes before the callbacks of these contacts, which may edit them.
    void beforeManifoldEdits(Span<const uint32_t> contacts) const {
        if (hooks_.observer != nullptr) hooks_.observer->beforeManifoldEdits(contacts);
    }

    /// The world has a listener. Returns whether it is to be delivered.
    MANYBOX_INLINE bool call(const Event& event) {
        b2ContactListener* const listener = hooks_.contactListener;
        contact_ = event.contact;
        return guarded(recordOf(event.contact).index, [&] { return callImmediate(*listener, event, slot_); });
    }

    /// The same for `count` events, which `visit(i, call)` passes to `call`. PreSolve and PostSolve come for every
    /// contact in every step, so this keeps all but the call itself out of the loop.
    template <class Visit>
    MANYBOX_INLINE void callEach(uint32_t count, Visit visit) {
        b2ContactListener* const listener = hooks_.contactListener;
        const b2Contact** const current = &contact_;
        const uint32_t slot = slot_;
        for (size_t i = 0; i < count; ++i) {
            visit(i, [&](const Event& event) MANYBOX_INLINE_LAMBDA {
                *current = event.contact;
                return guarded(recordOf(event.contact).index, [&] { return callImmediate(*listener, event, slot); });
            });
        }
    }

    /// Runs `callback`, and answers true for it if it throws. The exception of the lowest item is the one raised.
    template <class Call>
    MANYBOX_INLINE bool guarded([[maybe_unused]] const uint32_t& item, Call callback) {
#ifdef MANYBOX_EXCEPTIONS
        try {
            return callback();
        } catch (...) {
            if (item < deferred_.exceptionItem) {
                deferred_.exception = std::current_exception();
                deferred_.exceptionItem = item;
            }
            return true;
        }
#else
        return callback();
#endif
    }

private:
    const Hooks& hooks_;
    DeferredErrors& deferred_;
    const b2Contact*& contact_ = immediateContact();
    uint32_t slot_;
    // The thread gets back what it had: a callback may step another world.
    ScopedValue<const b2Contact*> outerContact_{contact_, contact_};
    ScopedValue<const World*> outerWorld_{borrowedWorld(), borrowedWorld()};
    ErrorRedirect errors_{&deferred_.error};
};

/// Whether a consumer or an observer must have the events of continuous collision, one at a time.
inline bool followsEvents(const World& world) {
    return isWanted(world, EventKind::begin) || world.hooks.observer != nullptr;
}

class StepContext : NonCopyable {
public:
    explicit StepContext(World& owner) : world(owner) {}
    ~StepContext() { destroyObject(teamErrors_); }

    World& world;
    Team team;
    Overflows overflows;
    Hits hits;

    /// Null leaves all the work to the calling thread.
    void setExecutor(b2TaskExecutor* executor);

    /// Between these two the floating-point mode is the engine's, and helpers may be at work.
    void enterEngine() {
        assert(!inEngine_);
        gameFloatMode_ = enterEngineFloatMode();
        inEngine_ = true;
    }

    void leaveEngine() {
        if (!inEngine_) return;
        inEngine_ = false;
        if (team.hasStartedHelpers()) joinHelpers();
        leaveEngineFloatMode(gameFloatMode_);
    }

    /// Runs code that leads to callGame.
    template <class Code>
    void runClassic(Code code) {
        leaveEngine();
        code();
        enterEngine();
    }

    /// Runs code that delivers events. The event log alone needs no leaving.
    template <class Code>
    void deliverEvents(Code code) {
        const bool runsGame = hasListener(world);
        if (runsGame) leaveEngine();
        code();
        if (runsGame) enterEngine();
    }

    /// A parallel loop whose `body(begin, end, ImmediateCalls&)` may run immediate callbacks.
    template <class Body>
    void forEachImmediate(uint32_t count, uint32_t grain, const Body& body) {
        assert(world.lock == Lock::stepping && world.activeStep != nullptr);
        world.lock = Lock::parallel;
        if (checkingRaces) grain = b2Min(grain, 8U); // so that a small test level shows the races of a large one
        {
            const WriteUnlock unlock(world, hasListener(world) || world.hooks.contactFilter != nullptr);
            team.forEach(count, grain, [&](uint32_t begin, uint32_t end, uint32_t slot) {
                ImmediateCalls calls(world, deferred_[slot], slot);
                body(begin, end, calls);
            });
        }
        world.lock = Lock::stepping;
    }

    /// Those of the world's listener. An observer follows the immediate callbacks whether or not they do anything.
    Overrides overrides() const {
        return hasListener(world) && !isObserved() ? overridesOf(*world.hooks.contactListener) : Overrides();
    }

    /// Whether raiseDeferredErrors has something to report or rethrow.
    bool hasDeferredErrors() const;

    /// Reports an error that immediate callbacks caused, and rethrows their exception. See runClassic. An observer
    /// takes all that those callbacks did as done at this callback site.
    MANYBOX_INLINE void raiseDeferredErrors(const CallbackSite site) {
        atSite(site, [&] { raiseDeferredErrors(); });
    }

    // What a recorder or a player is told. See model/observer.h.

    bool isObserved() const { return world.hooks.observer != nullptr; }

    void nextStage() {
        if (isObserved()) world.hooks.observer->nextStage();
    }

    template <class Code>
    MANYBOX_INLINE void atSite(const CallbackSite site, Code code) {
        observe(world.hooks.observer, site, code);
    }

    MANYBOX_INLINE void atSite(const CallbackSite site) {
        atSite(site, [] {});
    }

    /// Runs a stage that reads and writes the manifolds of awake contacts.
    template <class Stage>
    void runObservedStage(Stage stage) {
        nextStage();
        atSite({CallbackSite::manifoldEdits});
        stage();
        if (isObserved()) world.hooks.observer->manifoldsWritten();
    }

    /// Adds the time since the last call to a field of the profile.
    void addProfileTime(float b2Profile::*field) {
        if (!isTimed_) return;
        const float now = timer_.GetMilliseconds();
        world.profile.*field += now - world.profile.step;
        world.profile.step = now;
        if (Timeline* timeline = team.timeline()) timeline->mark(field);
    }

    void prefetchMembers() const {
        prefetch(this), team.prefetchMembers(), prefetch(&overflows), prefetch(&hits), prefetch(&timer_);
        prefetch(&ownErrors_.error), prefetch(&ownErrors_.exceptionItem);
    }

    void startProfile();
    void endProfile();

private:
    struct TeamErrors {
        DeferredErrors slots[b2_maxThreads];
    };

    void joinHelpers();
    void raiseDeferredErrors();

    b2Timer timer_;
    FloatMode gameFloatMode_ = engineFloatMode;
    bool inEngine_ = false;
    bool isTimed_ = false;
    uint8_t stepsUntilTimed_ = 0;
    DeferredErrors* deferred_ = &ownErrors_; ///< By slot.
    TeamErrors* teamErrors_ = nullptr;       ///< Null until a step has threads.
    DeferredErrors ownErrors_;
};

} // namespace manybox
