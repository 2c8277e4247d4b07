// The boundary between the engine and the game's listeners and filter.
#pragma once

#include "model/event.h"
#include "model/loan.h"
#include "model/step_frame.h"

namespace manybox {

/// Whether contact events run the game's code. A stage that only needs to know of a consumer asks isWanted.
inline bool hasListener(const World& world) { return world.hooks.contactListener != nullptr; }

/// The contact whose immediate callback this thread is running, which is all that it may change; otherwise null.
const b2Contact*& immediateContact();

MANYBOX_INLINE void resumeStep(World& world, StepFrame& step) {
    if (step.isTakenOver()) std::longjmp(step.exit, 1); // NOLINT(cert-err52-cpp): games may build without exceptions
    world.activeStep = &step;
}

/// Runs one classic callback, or the error handler, which may throw, jump, or switch fibres and come back on another
/// thread. So in a step no caller may have a destructor pending or hold on to anything of the thread's, and the world
/// must be consistent. That also lets a step that has been taken over meanwhile leave as if the callback had jumped.
template <class Code>
MANYBOX_INLINE void callGame(World& world, Code code) {
    StepFrame* const step = std::exchange(world.activeStep, nullptr);
    {
        const WriteUnlock unlock(world);
        code();
    }
    if (step != nullptr) resumeStep(world, *step);
}

/// Whether a step's callbacks need nothing but callPlainly. That cannot cease to hold during the step.
inline bool callsPlainly(const World& world) { return world.hooks.observer == nullptr && !world.lent.get(); }

MANYBOX_INLINE CallbackSite siteOf(CallbackSite::Kind family, const Event& event) {
    const EventKind callback = event.kind == EventKind::impact ? EventKind::solve : event.kind;
    return {CallbackSite::Kind(family + uint8_t(callback)), recordOf(event.contact).index};
}

/// Runs the immediate callback, and returns whether the classic one is to follow.
MANYBOX_INLINE bool callImmediate(b2ContactListener& listener, const Event& event, uint32_t threadId) {
    switch (event.kind) {
    case EventKind::begin: return listener.BeginContactImmediate(event.contact, threadId);
    case EventKind::end: return listener.EndContactImmediate(event.contact, threadId);
    case EventKind::preSolve: return listener.PreSolveImmediate(event.contact, event.oldManifold, threadId);
    case EventKind::solve:
    case EventKind::impact: return listener.PostSolveImmediate(event.contact, event.impulse, threadId);
    }
    return true;
}

MANYBOX_INLINE void callListener(b2ContactListener& listener, const Event& event) {
    switch (event.kind) {
    case EventKind::begin: return listener.BeginContact(event.contact);
    case EventKind::end: return listener.EndContact(event.contact);
    case EventKind::preSolve: return listener.PreSolve(event.contact, event.oldManifold);
    case EventKind::solve:
    case EventKind::impact: return listener.PostSolve(event.contact, event.impulse);
    }
}

MANYBOX_INLINE void callClassic(World& world, const Event& event) {
    observe(world.hooks.observer, siteOf(CallbackSite::classic, event), [&]() MANYBOX_INLINE_LAMBDA {
        if (b2ContactListener* listener = world.hooks.contactListener)
            callGame(world, [&]() MANYBOX_INLINE_LAMBDA { callListener(*listener, event); });
    });
}

/// callClassic, for the loops that call PreSolve and PostSolve for every contact. `step` is the world's active step.
MANYBOX_INLINE void callPlainly(World& world, StepFrame& step, const Event& event) {
    b2ContactListener* const listener = world.hooks.contactListener;
    if (listener == nullptr) return;
    world.activeStep = nullptr;
    callListener(*listener, event);
    resumeStep(world, step);
}

/// Runs the immediate callback on this thread, as thread 0 and under its rules. For events that arise one at a time.
bool callImmediateHere(World& world, const Event& event);

/// Makes `mode` known to inGameFloatMode for a scope. A longjmp from the game's code may skip the destructor, and
/// that of the mode, since inGameFloatMode has done the work of both.
MANYBOX_INLINE ScopedValue<const EngineFloatMode*> shareFloatMode(World& world, const EngineFloatMode& mode) {
    return {world.floatMode, &mode};
}

/// Runs a listener or the error handler. Without shareFloatMode, the mode is the game's already.
template <class Code>
void inGameFloatMode(World& world, Code code) {
    const EngineFloatMode* mode = std::exchange(world.floatMode, nullptr);
    if (mode != nullptr) mode->suspend();
    code();
    if (mode != nullptr) mode->resume();
    world.floatMode = mode;
}

/// Runs code that calls a listener while an object is being destroyed or changed. The listener may change the world,
/// but not replace it. After a longjmp that holds until the next step.
template <class Code>
void callMidChange(World& world, Code code) {
    if (world.lock != Lock::open) return inGameFloatMode(world, code); // a step's lock forbids more
    const bool outer = std::exchange(world.midChange, true);
    tryCatch([&] { inGameFloatMode(world, code); }, [&] { world.midChange = outer, rethrow(); });
    world.midChange = outer;
}

/// What the filter's parallel form has said of a pair.
enum class FilterAnswer : uint8_t { open, no, yes };

/// If that has left it open, asks the classic form, or tests the masks if there is no filter.
bool askFilter(World& world, uint32_t proxyA, uint32_t proxyB, FilterAnswer parallel);

} // namespace manybox
