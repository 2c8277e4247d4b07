// The guard with which every method that changes a world begins:
//
//     void b2Fixture::SetRestitution(float restitution) {
//         const SetterGuard<&b2Fixture::SetRestitution> call(this);
//         if (!call || !checkFinite(call, "restitution", restitution)) return;
//         call.apply(restitution, [&](const Fixture& fixture) { edit(fixture).restitution = restitution; });
//     }
//
// The guard sets the floating-point mode, and is false if it has refused the call: the object is destroyed, or its
// world is locked or lent. The method checks its own arguments. Then `apply` records the call and makes the change.
// The method's name and opcode come from record/calls.h, so one that has no row there does not compile.
#pragma once

#include "api/handles.h"
#include "api/world_checks.h"
#include "base/call_guard.h"
#include "model/callbacks.h"
#include "model/islands.h"
#include "model/shapes.h"
#include "model/trimming.h"
#include "record/recorder.h"

#include <tuple>

namespace manybox {

/// Destroys what callbacks have given to b2World::DestroyLater. The world is unlocked.
void destroyDoomed(World& world);

MANYBOX_INLINE World& recordOf(World* world) { return *world; }
MANYBOX_INLINE World& worldOf(World& world) { return world; }

template <class Record>
MANYBOX_INLINE World& worldOf(const Record& record) {
    return *record.world;
}

/// For a handler of OutOfMemory in a change that is half made. No replay could fail in the same way.
inline void failRecordingAndRethrow(const World& world) {
    if (Recorder* recorder = recorderOf(world)) recorder->fail(b2Status::outOfMemory, "a call ran out of memory");
    rethrow();
}

/// Runs `create`, first trimming the world if that is due, so that a new level starts in the first slots.
template <class Create>
MANYBOX_INLINE void trimAndCreate(World& world, Create create) {
    const bool trims = isMostlyFree(world);
    catchOutOfMemory(
        [&]() MANYBOX_INLINE_LAMBDA {
            if (trims) trim(world);
            create();
        },
        [&](OutOfMemory /*failure*/) { trims ? failRecordingAndRethrow(world) : rethrow(); });
}

/// Whether the body is awake, and a SetterGuard would allow a change and have nothing to record. The setters that games
/// call for every body in every frame then skip the guard, which costs more than the change.
MANYBOX_INLINE bool isAwakeAndFreeToEdit(const Body& body) {
    const World* world = body.world;
    return world != nullptr && !world->lent.get() && world->lock != Lock::parallel &&
           world->hooks.observer == nullptr && body.awake && isAlive(world->bodies, body);
}

/// What the two guards below share. The second parameter only gives names to the method's class and parameters.
template <auto method, class Type = decltype(method)>
class MethodGuard;

template <auto method, class Result, class Handle, class... Parameters>
class MethodGuard<method, Result (Handle::*)(Parameters...)> : public CallGuard {
public:
    /// `this`, or for a b2World its `m_world`.
    using Self = std::conditional_t<std::is_same_v<Handle, b2World>, World*, Handle*>;

    MANYBOX_INLINE explicit operator bool() const { return allowed_; }

    /// The record of the object, or the World.
    MANYBOX_INLINE auto& operator*() const { return recordOf(self_); }
    MANYBOX_INLINE auto* operator->() const { return &recordOf(self_); }
    MANYBOX_INLINE World& world() const { return worldOf(**this); }

protected:
    MANYBOX_INLINE MethodGuard(Self self, const char* name) : CallGuard(name), self_(self) {}
    MANYBOX_INLINE ~MethodGuard() = default;

    MANYBOX_INLINE void record(Recorder& recorder, Parameters... arguments) const {
        if constexpr (std::is_same_v<Handle, b2World>) {
            recorder.call<method>(arguments...);
        } else {
            recorder.call<method>(self_, arguments...);
        }
    }

    Self self_;
    bool allowed_ = false;
};

/// For a change that classic callbacks may make too. It must neither allocate nor call the game's code.
template <auto method, class Type = decltype(method)>
class SetterGuard;

template <auto method, class Result, class Handle, class... Parameters>
class SetterGuard<method, Result (Handle::*)(Parameters...)> : public MethodGuard<method> {
public:
    /// A method that is recorded as another gives its own name.
    MANYBOX_INLINE explicit SetterGuard(typename MethodGuard<method>::Self self, const char* name = rowOf<method>.name)
        : MethodGuard<method>(self, name) {
        this->allowed_ = checkEditable(*this, **this);
        // A stale pointer may lead to a joint of another kind, whose state must not be written as this one's.
        if constexpr (std::is_base_of_v<b2Joint, Handle>)
            if (this->allowed_ && !JointKinds::matches<Handle>((*this)->type))
                this->allowed_ = refuseDestroyed(*this, "the object");
    }
    MANYBOX_INLINE ~SetterGuard() = default;

    /// Records the method with these arguments, and runs `change` on the object's record.
    template <class Change>
    MANYBOX_INLINE void apply(Parameters... arguments, Change change) const {
        if (Recorder* recorder = recorderOf(this->world())) {
            if constexpr (std::is_same_v<Handle, b2Contact>) {
                // In a step this may be any thread, so only the outcome is recorded.
                this->world().lock == Lock::open ? this->record(*recorder, arguments...)
                                                 : recorder->beforeContactEdit(**this);
            } else {
                this->record(*recorder, arguments...);
            }
        }
        if constexpr (!std::is_same_v<Handle, b2Contact>) this->world().changedByGame.set(true);
        change(**this);
    }

    /// The same for a force or an impulse, which acts only on a dynamic body that is awake. Unlike SetAwake, `wake`
    /// leaves a running sleep timer alone. A call without it may come from any thread, so only its outcome is recorded.
    template <class Change>
    MANYBOX_INLINE void applyPush(Recorder::Push push, Parameters... arguments, Change change) const {
        const bool wake = std::get<bool&>(std::tie(arguments...));
        const Body& body = **this;
        if (Recorder* recorder = recorderOf(*body.world)) {
            if (wake) {
                this->record(*recorder, arguments...);
            } else if (body.awake && body.isDynamic()) {
                recorder->notePush(body, push);
            }
        }
        if (!body.isDynamic()) return;
        if (!body.awake) {
            if (!wake) return;
            wakeBody(*body.world, body.index());
        }
        change(body);
    }
};

/// For a change that needs the world unlocked, such as creating, destroying or teleporting. It may allocate, if it does
/// so before it changes anything, and may call listeners.
template <auto method, class Type = decltype(method)>
class UnlockedGuard;

template <auto method, class Result, class Handle, class... Parameters>
class UnlockedGuard<method, Result (Handle::*)(Parameters...)> : public MethodGuard<method> {
public:
    MANYBOX_INLINE explicit UnlockedGuard(typename MethodGuard<method>::Self self)
        : MethodGuard<method>(self, rowOf<method>.name) {
        this->allowed_ = checkUnlocked(*this, **this);
    }
    MANYBOX_INLINE ~UnlockedGuard() = default;

    /// Records the method with these arguments, and runs `change` on the object's record.
    template <class Change>
    MANYBOX_INLINE void apply(Parameters... arguments, Change change) const {
        run([&]() MANYBOX_INLINE_LAMBDA {
            if (Recorder* recorder = recorderOf(this->world())) this->record(*recorder, arguments...);
            World& world = this->world();
            failRecordingIfOutOfMemory([&] { change(**this); });
            if (world.doomed.any.get() && !world.midChange) destroyDoomed(world);
        });
    }

    /// The same for a creation, where `change` returns the new record's address. Returns that, or null if memory ran
    /// out, which is recorded as an id of zero.
    template <class Change>
    MANYBOX_INLINE auto* create(Parameters... arguments, Change change) const {
        decltype(change(**this)) created = nullptr;
        run([&]() MANYBOX_INLINE_LAMBDA {
            if (Recorder* recorder = recorderOf(this->world())) this->record(*recorder, arguments...);
            trimAndCreate(this->world(), [&]() MANYBOX_INLINE_LAMBDA { created = change(**this); });
            if (Recorder* recorder = recorderOf(this->world())) recorder->created(idOf(*created));
        });
        return created;
    }

    /// Comes before `apply` in a method that renews a body's bounds, and must use its shapes as the game sees them.
    /// Returns whether to go on: memory may run out, and a listener may destroy the body.
    MANYBOX_INLINE bool takeShapeEdits() const {
        const Body& body = **this;
        if (!body.world->exposure.shapeOwners.contains(body.index())) return true;
        bool exists = false;
        run([&] { failRecordingIfOutOfMemory([&] { exists = commitShapeEdits(*body.world, body, this->name()); }); });
        if (!exists) finishListening();
        return exists;
    }

    /// For a call that has run a listener, and may end without `apply`: carries out what it gave to DestroyLater.
    void finishListening() const {
        World& world = this->world();
        if (world.doomed.any.get() && !world.midChange) run([&] { destroyDoomed(world); });
    }

private:
    template <class Action>
    MANYBOX_INLINE void run(Action action) const {
        World& world = this->world();
        const WriteLock lock(world);
        guardMemory(*this, [&]() MANYBOX_INLINE_LAMBDA {
            const auto mode = shareFloatMode(world, *this);
            action();
        });
    }

    template <class Action>
    MANYBOX_INLINE void failRecordingIfOutOfMemory(Action action) const {
        catchOutOfMemory(action, [&world = this->world()](OutOfMemory /*failure*/) { failRecordingAndRethrow(world); });
    }
};

} // namespace manybox
