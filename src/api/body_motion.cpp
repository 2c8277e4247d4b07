// b2Body: pose, velocity, forces and impulses.
#include "api/guard.h"
#include "api/read_lock.h"
#include "model/angles.h"
#include "model/bodies.h"
#include "model/islands.h"
#include "model/one_way.h"

using namespace manybox;

namespace {

bool checkPush(ApiCall call, const char* name, float amount) { return checkFinite(call, name, amount); }
bool checkPush(ApiCall call, const char* name, b2Vec2 amount) { return checkFinite(call, name, amount); }
bool checkPush(ApiCall call, const char* name, b2Vec2 amount, b2Vec2 point) {
    return checkFinite(call, name, amount) && checkPoint(call, "point", point);
}

/// The write barrier comes last, where its rare call needs no stack frame.
template <class Change>
MANYBOX_INLINE void changeBody(const Body& body, Change change) {
    readAhead(body);
    change(const_cast<Body&>(body));
    edit(body);
}

MANYBOX_INLINE void noteForce(World& world) {
    world.state.forcesApplied.set(true);
    if (world.inlineWrites.get() == InlineWrites::velocities) world.inlineWrites.set(InlineWrites::velocitiesAndForces);
}

template <Recorder::Push kind, class Change, class... Arguments>
MANYBOX_INLINE void pushBody(const Body& body, Change change, Arguments... arguments) {
    if (kind == Recorder::force) noteForce(*body.world);
    changeBody(body, [&](Body& pushed) { change(pushed, arguments...); });
}

template <auto method, Recorder::Push kind, class Change, class... Arguments>
MANYBOX_NOINLINE void pushGuarded(b2Body* self, const char* name, bool wake, Change change, Arguments... arguments) {
    const SetterGuard<method> call(self);
    if (!call || !checkPush(call, name, arguments...)) return;
    call.applyPush(kind, arguments..., wake, [&](const Body& body) { pushBody<kind>(body, change, arguments...); });
}

/// All of a method that applies a force or an impulse, by `change(body, amount, point)`. There may be no point.
template <auto method>
struct PushGuard {
    template <Recorder::Push kind, class Change, class Amount, class... Point>
    static MANYBOX_INLINE void apply(b2Body* self, const char* name, bool wake, Change change, Amount amount,
                                     Point... point) {
        const Body& body = recordOf(self);
        if (isAwakeAndFreeToEdit(body) && body.isDynamic() && isFinite(amount) && (isPoint(point) && ...) &&
            isEngineFloatMode())
            return pushBody<kind>(body, change, amount, point...);
        pushGuarded<method, kind>(self, name, wake, change, amount, point...);
    }
};

/// What the inline setter does, with the write barrier that is needed after a save.
template <class Velocity>
MANYBOX_INLINE bool trySetOnAwake(const Body& body, Velocity Motion::*member, Velocity velocity) {
    const internals::FloatBits speed(velocity);
    if (!internals::isOrdinarySpeed(speed) || !isAwakeAndFreeToEdit(body)) return false;
    changeBody(body, [&](Body& changed) {
        changed.*member = velocity;
        if (speed.hasNonzeroSquare()) changed.sleepTime = 0.0f;
    });
    return true;
}

MANYBOX_NOINLINE void setLinearVelocityGuarded(b2Body* self, b2Vec2 v) {
    const SetterGuard<&b2Body::SetLinearVelocity> call(self);
    if (!call || !checkFinite(call, "the velocity", v) || call->isStatic()) return;
    call.apply(v, [&](const Body& body) {
        Body& changed = edit(body);
        if (v.LengthSquared() > 0.0f) wakeBody(*body.world, changed);
        changed.linearVelocity = v;
    });
}

MANYBOX_NOINLINE void setAngularVelocityGuarded(b2Body* self, float omega) {
    const SetterGuard<&b2Body::SetAngularVelocity> call(self);
    if (!call || !checkFinite(call, "the velocity", omega) || call->isStatic()) return;
    call.apply(omega, [&](const Body& body) {
        Body& changed = edit(body);
        if (fenced(omega) * omega > 0.0f) wakeBody(*body.world, changed);
        changed.angularVelocity = omega;
    });
}

/// A step arrives only to within rounding, and a kinematic body that went on correcting that would never sleep.
float beyondRounding(float change, float size) { return b2Abs(change) > 2.0f * b2_epsilon * size ? change : 0.0f; }

struct Course {
    b2Vec2 velocity;
    float spin;
};

Course courseTo(const Body& body, const b2Transform& target, float timeStep) {
    const b2Rot between = b2MulT(body.transform.q, target.q);
    const float turn = beyondRounding(arctangent(between.s, between.c), 1.0f + b2Abs(body.angle));
    const b2Vec2 center = target.p + b2Mul(rotationOf(body.angle + turn), body.localCenter);
    const auto speed = [&](float from, float to) {
        return beyondRounding(to - from, b2_lengthUnitsPerMeter + b2Abs(from)) / timeStep;
    };
    return {{speed(body.center.x, center.x), speed(body.center.y, center.y)}, turn / timeStep};
}

bool checkTarget(ApiCall call, const b2Transform& target, float timeStep) {
    return checkPoint(call, "the target's position", target.p) &&
           checkPoint(call, "the target's rotation", {target.q.s, target.q.c}) &&
           ((isFinite(timeStep) && timeStep > 0.0f) || refuseNumber(call, "timeStep", timeStep, "finite and positive"));
}

} // namespace

void b2Body::SetTransform(const b2Vec2& position, float angle) {
    const UnlockedGuard<&b2Body::SetTransform> call(this);
    if (!call || !checkPoint(call, "position", position) || !checkFinite(call, "angle", angle)) return;
    if (!call.takeShapeEdits()) return;
    call.apply(position, angle, [&](const Body& body) { teleportBody(*body.world, body.index(), position, angle); });
}

float internals::getAngle(const b2Body* self) { return manybox::angleOf(*readLock(self)); }
float internals::getAngularVelocity(const b2Body* self) { return readLock(self)->angularVelocity; }
const b2Vec2& b2Body::GetLocalCenter() const { return readLock(this)->localCenter; }

b2Vec2 b2Body::GetWorldPoint(const b2Vec2& localPoint) const {
    return inEngineFloatMode([&] { return b2Mul(readLock(this)->transform, localPoint); });
}

b2Vec2 b2Body::GetLocalPoint(const b2Vec2& worldPoint) const {
    return inEngineFloatMode([&] { return b2MulT(readLock(this)->transform, worldPoint); });
}

b2Vec2 b2Body::GetWorldVector(const b2Vec2& localVector) const {
    return inEngineFloatMode([&] { return b2Mul(readLock(this)->transform.q, localVector); });
}

b2Vec2 b2Body::GetLocalVector(const b2Vec2& worldVector) const {
    return inEngineFloatMode([&] { return b2MulT(readLock(this)->transform.q, worldVector); });
}

b2Vec2 b2Body::GetLinearVelocityFromWorldPoint(const b2Vec2& worldPoint) const {
    const auto body = readLock(this);
    return inEngineFloatMode(
        [&] { return body->linearVelocity + b2Cross(body->angularVelocity, worldPoint - body->center); });
}

b2Vec2 b2Body::GetLinearVelocityFromLocalPoint(const b2Vec2& localPoint) const {
    const b2Vec2 point = GetWorldPoint(localPoint);
    return GetLinearVelocityFromWorldPoint(point);
}

void internals::setLinearVelocity(b2Body* self, b2Vec2 velocity) {
    if (!trySetOnAwake(recordOf(self), &Body::linearVelocity, velocity)) setLinearVelocityGuarded(self, velocity);
}

void internals::setAngularVelocity(b2Body* self, float omega) {
    if (!trySetOnAwake(recordOf(self), &Body::angularVelocity, omega)) setAngularVelocityGuarded(self, omega);
}

void b2Body::SetTargetTransform(const b2Transform& target, float timeStep) {
    const SetterGuard<&b2Body::SetTargetTransform> call(this);
    if (!call || !checkTarget(call, target, fenced(timeStep)) || call->isStatic()) return;
    const Course course = courseTo(*call, target, fenced(timeStep));
    if (!checkFinite(call, "the resulting velocity", course.velocity) ||
        !checkFinite(call, "the resulting spin", course.spin))
        return;
    call.apply(target, timeStep, [&](const Body& body) {
        Body& changed = edit(body);
        if (course.velocity != b2Vec2(0.0f, 0.0f) || course.spin != 0.0f) wakeBody(*body.world, changed);
        changed.linearVelocity = course.velocity;
        changed.angularVelocity = course.spin;
    });
}

void b2Body::ApplyForce(const b2Vec2& force, const b2Vec2& point, bool wake) {
    const auto add = [](Body& body, b2Vec2 amount, b2Vec2 at) {
        body.torque += b2Cross(at - body.center, amount);
        body.force += amount;
    };
    PushGuard<&b2Body::ApplyForce>::apply<Recorder::force>(this, "force", wake, add, force, point);
}

void internals::applyForceToCenter(b2Body* self, b2Vec2 force, bool wake) {
    const auto add = [](Body& body, b2Vec2 amount) { body.force += amount; };
    PushGuard<&b2Body::ApplyForceToCenter>::apply<Recorder::force>(self, "force", wake, add, force);
}

void b2Body::ApplyTorque(float torque, bool wake) {
    const auto add = [](Body& body, float amount) { body.torque += amount; };
    PushGuard<&b2Body::ApplyTorque>::apply<Recorder::force>(this, "torque", wake, add, torque);
}

void b2Body::ApplyLinearImpulse(const b2Vec2& impulse, const b2Vec2& point, bool wake) {
    const auto add = [](Body& body, b2Vec2 amount, b2Vec2 at) {
        body.angularVelocity += body.inverseInertia * b2Cross(at - body.center, amount);
        body.linearVelocity += body.inverseMass * amount;
    };
    PushGuard<&b2Body::ApplyLinearImpulse>::apply<Recorder::impulse>(this, "impulse", wake, add, impulse, point);
}

void b2Body::ApplyLinearImpulseToCenter(const b2Vec2& impulse, bool wake) {
    const auto add = [](Body& body, b2Vec2 amount) { body.linearVelocity += body.inverseMass * amount; };
    PushGuard<&b2Body::ApplyLinearImpulseToCenter>::apply<Recorder::impulse>(this, "impulse", wake, add, impulse);
}

void b2Body::ApplyAngularImpulse(float impulse, bool wake) {
    const auto add = [](Body& body, float amount) { body.angularVelocity += body.inverseInertia * amount; };
    PushGuard<&b2Body::ApplyAngularImpulse>::apply<Recorder::impulse>(this, "impulse", wake, add, impulse);
}

void b2Body::DropThrough() {
    const SetterGuard<&b2Body::DropThrough> call(this);
    if (call) call.apply([](const Body& body) { beginDrop(*body.world, body); });
}
