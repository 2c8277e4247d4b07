// What the public methods call to have themselves recorded. Each costs one comparison when nothing records.
#pragma once

#include "model/loan.h"
#include "model/shapes.h"
#include "record/recorder.h"

namespace manybox {

MANYBOX_INLINE Recorder* recorderOf(const World& world) {
    Observer* observer = world.hooks.observer;
    return observer != nullptr && observer->records ? static_cast<Recorder*>(observer) : nullptr;
}

/// For a method of b2World. Call it after the checks, and before any of the game's code can run.
template <auto method, class... Arguments>
MANYBOX_INLINE void record(const World& world, const Arguments&... arguments) {
    if (Recorder* recorder = recorderOf(world)) recorder->call<method>(arguments...);
}

/// The same for a method of a body, a fixture or a joint.
template <auto method, class Handle, class... Arguments>
MANYBOX_INLINE void record(Handle* handle, const Arguments&... arguments) {
    record<method>(*recordOf(handle).world, handle, arguments...);
}

/// Follows the `record` of a creation that has succeeded.
template <class Record>
MANYBOX_INLINE const Record& recordCreated(const Record& created) {
    if (Recorder* recorder = recorderOf(*created.world)) recorder->created(created.id);
    return created;
}

/// For a force or an impulse. One that wakes nothing may come from any thread, so only its outcome is recorded.
template <auto method, class... Arguments>
MANYBOX_INLINE void recordPush(b2Body* handle, Recorder::Push push, bool wake, const Arguments&... arguments) {
    const Body& body = recordOf(handle);
    Recorder* recorder = recorderOf(*body.world);
    if (recorder == nullptr) return;
    if (wake) {
        recorder->call<method>(handle, arguments..., wake);
    } else if (body.awake && body.isDynamic()) {
        recorder->notePush(body, push);
    }
}

/// Before a contact is changed. In a step that may be on any thread, so only the outcome is recorded.
template <auto method, class Value>
MANYBOX_INLINE void recordContactEdit(const Contact& contact, Value value) {
    Recorder* recorder = recorderOf(*contact.world);
    if (recorder == nullptr) return;
    contact.world->lock == Lock::open ? recorder->call<method>(handleOf(contact), value) : recorder->lend(contact);
}

/// Before the game is handed a mutable manifold.
MANYBOX_INLINE void recordManifoldLoan(const Contact& contact) {
    if (Recorder* recorder = recorderOf(*contact.world)) recorder->lend(contact);
}

/// guardMemory, for what has been recorded already. No replay could fail in the same way, so that ends the recording.
template <class Action>
MANYBOX_INLINE b2Status guardRecorded(const char* call, const World& world, Action action) {
    const WriteLock lock(world);
    return guardMemory(call, [&] {
#ifdef MANYBOX_EXCEPTIONS
        try {
            action();
        } catch (const OutOfMemory&) {
            if (Recorder* recorder = recorderOf(world))
                recorder->fail(b2Status::outOfMemory, "a call ran out of memory");
            throw;
        }
#else
        static_cast<void>(world);
        action();
#endif
    });
}

/// For a method that renews a body's bounds, and must use its shapes as the game sees them. It comes before `record`.
/// Returns whether to go on: memory may run out, and a listener may destroy the body.
inline bool takeShapeEdits(const char* call, const Body& body) {
    World& world = *body.world;
    if (!world.exposure.shapeOwners.contains(body.index())) return true;
    bool exists = false;
    guardRecorded(call, world, [&] { exists = commitShapeEdits(world, body, call); });
    return exists;
}

} // namespace manybox
