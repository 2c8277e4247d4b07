// b2Body: pose, velocity, forces and impulses.
#include "api/guard.h"
#include "api/read_lock.h"
#include "model/angles.h"
#include "model/bodies.h"
#include "model/islands.h"
#include "model/one_way.h"

using namespace manybox;

namespace {

MANYBOX_INLINE Body& editForces(const Body& body) {
    body.world->state.forcesApplied.set(true);
    return edit(body);
}

} // namespace

void b2Body::SetTransform(const b2Vec2& position, float angle) {
    const UnlockedGuard<&b2Body::SetTransform> call(this);
    if (!call || !checkPoint(call, "position", position) || !checkFinite(call, "angle", angle)) return;
    if (!call.takeShapeEdits()) return;
    call.apply(position, angle, [&](const Body& body) { teleportBody(*body.world, body.index(), position, angle); });
}

const b2Transform& b2Body::GetTransform() const { return readLock(this)->transform; }
const b2Vec2& b2Body::GetPosition() const { return readLock(this)->transform.p; }
float b2Body::GetAngle() const { return angleOf(*readLock(this)); }
const b2Vec2& b2Body::GetWorldCenter() const { return readLock(this)->center; }
const b2Vec2& b2Body::GetLocalCenter() const { return readLock(this)->localCenter; }
const b2Vec2& b2Body::GetLinearVelocity() const { return readLock(this)->linearVelocity; }
float b2Body::GetAngularVelocity() const { return readLock(this)->angularVelocity; }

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

void b2Body::SetLinearVelocity(const b2Vec2& v) {
    const SetterGuard<&b2Body::SetLinearVelocity> call(this);
    if (!call || !checkFinite(call, "the velocity", v) || call->isStatic()) return;
    call.apply(v, [&](const Body& body) {
        Body& changed = edit(body);
        if (v.LengthSquared() > 0.0f) wakeBody(*body.world, changed);
        changed.linearVelocity = v;
    });
}

void b2Body::SetAngularVelocity(float omega) {
    const SetterGuard<&b2Body::SetAngularVelocity> call(this);
    if (!call || !checkFinite(call, "the velocity", omega) || call->isStatic()) return;
    call.apply(omega, [&](const Body& body) {
        Body& changed = edit(body);
        if (fenced(omega) * omega > 0.0f) wakeBody(*body.world, changed);
        changed.angularVelocity = omega;
    });
}

void b2Body::ApplyForce(const b2Vec2& force, const b2Vec2& point, bool wake) {
    const SetterGuard<&b2Body::ApplyForce> call(this);
    if (!call || !checkFinite(call, "force", force) || !checkPoint(call, "point", point)) return;
    call.applyPush(Recorder::force, force, point, wake, [&](const Body& body) {
        Body& pushed = editForces(body);
        pushed.torque += b2Cross(point - body.center, force);
        pushed.force += force;
    });
}

void b2Body::ApplyForceToCenter(const b2Vec2& force, bool wake) {
    const SetterGuard<&b2Body::ApplyForceToCenter> call(this);
    if (!call || !checkFinite(call, "force", force)) return;
    call.applyPush(Recorder::force, force, wake, [&](const Body& body) { editForces(body).force += force; });
}

void b2Body::ApplyTorque(float torque, bool wake) {
    const SetterGuard<&b2Body::ApplyTorque> call(this);
    if (!call || !checkFinite(call, "torque", torque)) return;
    call.applyPush(Recorder::force, torque, wake, [&](const Body& body) { editForces(body).torque += torque; });
}

void b2Body::ApplyLinearImpulse(const b2Vec2& impulse, const b2Vec2& point, bool wake) {
    const SetterGuard<&b2Body::ApplyLinearImpulse> call(this);
    if (!call || !checkFinite(call, "impulse", impulse) || !checkPoint(call, "point", point)) return;
    call.applyPush(Recorder::impulse, impulse, point, wake, [&](const Body& body) {
        Body& pushed = edit(body);
        // The spin goes first: `impulse` may be a reference to the linear velocity.
        pushed.angularVelocity += body.inverseInertia * b2Cross(point - body.center, impulse);
        pushed.linearVelocity += body.inverseMass * impulse;
    });
}

void b2Body::ApplyLinearImpulseToCenter(const b2Vec2& impulse, bool wake) {
    const SetterGuard<&b2Body::ApplyLinearImpulseToCenter> call(this);
    if (!call || !checkFinite(call, "impulse", impulse)) return;
    call.applyPush(Recorder::impulse, impulse, wake, [&](const Body& body) {
        Body& pushed = edit(body);
        pushed.linearVelocity += body.inverseMass * impulse;
    });
}

void b2Body::ApplyAngularImpulse(float impulse, bool wake) {
    const SetterGuard<&b2Body::ApplyAngularImpulse> call(this);
    if (!call || !checkFinite(call, "impulse", impulse)) return;
    call.applyPush(Recorder::impulse, impulse, wake, [&](const Body& body) {
        Body& pushed = edit(body);
        pushed.angularVelocity += body.inverseInertia * impulse;
    });
}

void b2Body::DropThrough() {
    const SetterGuard<&b2Body::DropThrough> call(this);
    if (call) call.apply([](const Body& body) { beginDrop(*body.world, body); });
}
