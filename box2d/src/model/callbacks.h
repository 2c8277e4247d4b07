// The only places where the engine calls the game's contact listener and filter.
#pragma once

#include "model/loan.h"
#include "model/world_float_mode.h"

namespace manybox {

/// Whether anyone wants to hear of contacts. The answer must change no result: a replay has its own.
inline bool hasListener(const World& world) { return world.hooks.contactListener != nullptr; }

/// Whether the game itself has a listener or a filter. A stepper's listener does not count.
inline bool hasGameCallbacks(const World& world) {
    const Hooks& hooks = world.hooks;
    return hooks.contactFilter != nullptr ||
           (hooks.relayedListener != nullptr ? *hooks.relayedListener : hooks.contactListener) != nullptr;
}

/// The contact whose immediate callback this thread is running, which is all that it may change; otherwise null.
const b2Contact*& immediateContact();

/// A contact callback and its argument, if it has one.
struct Event {
    Callback callback;
    b2Contact* contact;
    const b2Manifold* oldManifold = nullptr;
    const b2ContactImpulse* impulse = nullptr;
};

MANYBOX_INLINE CallbackSite siteOf(CallbackSite::Kind family, const Event& event) {
    return {CallbackSite::Kind(family + uint8_t(event.callback)), recordOf(event.contact).index};
}

/// Runs the immediate callback, and returns whether the classic one is to follow.
MANYBOX_INLINE bool callImmediate(b2ContactListener& listener, const Event& event, uint32_t threadId) {
    switch (event.callback) {
    case Callback::beginContact: return listener.BeginContactImmediate(event.contact, threadId);
    case Callback::endContact: return listener.EndContactImmediate(event.contact, threadId);
    case Callback::preSolve: return listener.PreSolveImmediate(event.contact, event.oldManifold, threadId);
    case Callback::postSolve: return listener.PostSolveImmediate(event.contact, event.impulse, threadId);
    }
    return true;
}

MANYBOX_INLINE void callListener(b2ContactListener& listener, const Event& event) {
    switch (event.callback) {
    case Callback::beginContact: return listener.BeginContact(event.contact);
    case Callback::endContact: return listener.EndContact(event.contact);
    case Callback::preSolve: return listener.PreSolve(event.contact, event.oldManifold);
    case Callback::postSolve: return listener.PostSolve(event.contact, event.impulse);
    }
}

/// Runs the classic callback, which may throw or jump.
MANYBOX_INLINE void callClassic(World& world, const Event& event) {
    observe(world.hooks.observer, siteOf(CallbackSite::classic, event), [&]() MANYBOX_INLINE_LAMBDA {
        const WriteUnlock unlock(world);
        if (b2ContactListener* listener = world.hooks.contactListener) callListener(*listener, event);
    });
}

/// Runs the immediate callback on this thread, as thread 0 and under its rules. For events that arise one at a time.
bool callImmediateHere(World& world, const Event& event);

/// Runs code that calls a listener while an object is being destroyed or changed. The listener may change the world,
/// but not replace it. After a longjmp that holds until the next step.
template <class Code>
void callMidChange(World& world, Code code) {
    const bool outer = std::exchange(world.midChange, true);
#ifdef MANYBOX_EXCEPTIONS
    try {
        inGameFloatMode(world, code);
    } catch (...) {
        world.midChange = outer;
        throw;
    }
#else
    inGameFloatMode(world, code);
#endif
    world.midChange = outer;
}

/// Tells the destruction listener, which must exist.
template <class Handle>
void callGoodbye(World& world, Handle* handle) {
    const WriteUnlock unlock(world);
    world.hooks.destructionListener->SayGoodbye(handle);
}

/// Delivers the contact's BeginContact, EndContact or PostSolve if one is due.
void deliverDueEvents(World& world, uint32_t contactIndex);

/// Runs both forms of BeginContact or EndContact, whichever Pair::touching calls for.
void announceTouchChange(World& world, uint32_t contactIndex);

/// The impulses that the solver left in the manifold.
inline b2ContactImpulse impulseOf(const b2Manifold& manifold) {
    const b2ManifoldPoint* points = manifold.points;
    return {{points[0].normalImpulse, points[1].normalImpulse},
            {points[0].tangentImpulse, points[1].tangentImpulse},
            manifold.pointCount};
}

inline void deliverPostSolve(World& world, uint32_t index) {
    world.postSolveDue.remove(index);
    const b2ContactImpulse impulse = impulseOf(world.contacts[index].manifold);
    callClassic(world, {Callback::postSolve, handleOf(world.contacts[index]), nullptr, &impulse});
}

/// If the pair has `passed` the filter's parallel form, asks its classic form, or tests the masks if there is no
/// filter.
bool askFilter(World& world, uint32_t proxyA, uint32_t proxyB, bool passed);

} // namespace manybox
