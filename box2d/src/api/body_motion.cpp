// b2Body: pose, velocity, forces and impulses.
#include "api/handles.h"
#include "api/read_lock.h"
#include "api/world_checks.h"
#include "base/float_mode.h"
#include "model/angles.h"
#include "model/bodies.h"
#include "model/islands.h"
#include "record/hooks.h"

using namespace manybox;

namespace {

/// Whether a force or an impulse has any effect. Unlike SetAwake, `wake` leaves a running sleep timer alone.
MANYBOX_INLINE bool respondsToPush(const Body& body, bool wake) {
    if (!body.isDynamic()) return false;
    if (wake && !body.awake) wakeBody(*body.world, body.index());
    return body.awake;
}

MANYBOX_INLINE Body& editForces(const Body& body) {
    body.world->state.forcesApplied.set(true);
    return edit(body);
}

} // namespace

void b2Body::SetTransform(const b2Vec2& position, float angle) {
    const char* call = "b2Body::SetTransform";
    const Body& body = recordOf(this);
    if (!checkUnlocked(call, body) || !checkPoint(call, "position", position) || !checkFinite(call, "angle", angle))
        return;
    if (!takeShapeEdits(call, body)) return;
    record<&b2Body::SetTransform>(this, position, angle);
    guardRecorded(call, *body.world, [&] { teleportBody(*body.world, body.index(), position, angle); });
}

const b2Transform& b2Body::GetTransform() const { return readLock(this)->transform; }
const b2Vec2& b2Body::GetPosition() const { return readLock(this)->transform.p; }
float b2Body::GetAngle() const { return angleOf(*readLock(this)); }
const b2Vec2& b2Body::GetWorldCenter() const { return readLock(this)->center; }
const b2Vec2& b2Body::GetLocalCenter() const { return readLock(this)->localCenter; }
const b2Vec2& b2Body::GetLinearVelocity() const { return readLock(this)->linearVelocity; }
float b2Body::GetAngularVelocity() const { return readLock(this)->angularVelocity; }

b2Vec2 b2Body::GetWorldPoint(const b2Vec2& localPoint) const { return b2Mul(readLock(this)->transform, localPoint); }
b2Vec2 b2Body::GetLocalPoint(const b2Vec2& worldPoint) const { return b2MulT(readLock(this)->transform, worldPoint); }

b2Vec2 b2Body::GetWorldVector(const b2Vec2& localVector) const {
    return b2Mul(readLock(this)->transform.q, localVector);
}

b2Vec2 b2Body::GetLocalVector(const b2Vec2& worldVector) const {
    return b2MulT(readLock(this)->transform.q, worldVector);
}

b2Vec2 b2Body::GetLinearVelocityFromWorldPoint(const b2Vec2& worldPoint) const {
    const auto lock = readLock(this);
    const Body& body = *lock;
    return body.linearVelocity + b2Cross(body.angularVelocity, worldPoint - body.center);
}

b2Vec2 b2Body::GetLinearVelocityFromLocalPoint(const b2Vec2& localPoint) const {
    const b2Vec2 point = GetWorldPoint(localPoint);
    return GetLinearVelocityFromWorldPoint(point);
}

void b2Body::SetLinearVelocity(const b2Vec2& v) {
    const char* call = "b2Body::SetLinearVelocity";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "the velocity", v) || body.isStatic()) return;
    record<&b2Body::SetLinearVelocity>(this, v);
    const EngineFloatMode mode;
    if (v.LengthSquared() > 0.0f) wakeBody(*body.world, body.index());
    edit(body).linearVelocity = v;
}

void b2Body::SetAngularVelocity(float omega) {
    const char* call = "b2Body::SetAngularVelocity";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "the velocity", omega) || body.isStatic()) return;
    record<&b2Body::SetAngularVelocity>(this, omega);
    const EngineFloatMode mode;
    if (fenced(omega) * omega > 0.0f) wakeBody(*body.world, body.index());
    edit(body).angularVelocity = omega;
}

void b2Body::ApplyForce(const b2Vec2& force, const b2Vec2& point, bool wake) {
    const char* call = "b2Body::ApplyForce";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "force", force) || !checkPoint(call, "point", point)) return;
    recordPush<&b2Body::ApplyForce>(this, Recorder::force, wake, force, point);
    if (!respondsToPush(body, wake)) return;
    const EngineFloatMode mode;
    Body& pushed = editForces(body);
    pushed.torque += b2Cross(point - body.center, force);
    pushed.force += force;
}

void b2Body::ApplyForceToCenter(const b2Vec2& force, bool wake) {
    const char* call = "b2Body::ApplyForceToCenter";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "force", force)) return;
    recordPush<&b2Body::ApplyForceToCenter>(this, Recorder::force, wake, force);
    if (!respondsToPush(body, wake)) return;
    const EngineFloatMode mode;
    editForces(body).force += force;
}

void b2Body::ApplyTorque(float torque, bool wake) {
    const char* call = "b2Body::ApplyTorque";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "torque", torque)) return;
    recordPush<&b2Body::ApplyTorque>(this, Recorder::force, wake, torque);
    if (!respondsToPush(body, wake)) return;
    const EngineFloatMode mode;
    editForces(body).torque += torque;
}

void b2Body::ApplyLinearImpulse(const b2Vec2& impulse, const b2Vec2& point, bool wake) {
    const char* call = "b2Body::ApplyLinearImpulse";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "impulse", impulse) || !checkPoint(call, "point", point))
        return;
    recordPush<&b2Body::ApplyLinearImpulse>(this, Recorder::impulse, wake, impulse, point);
    if (!respondsToPush(body, wake)) return;
    const EngineFloatMode mode;
    Body& pushed = edit(body);
    // The spin goes first: `impulse` may be a reference to the linear velocity.
    pushed.angularVelocity += body.inverseInertia * b2Cross(point - body.center, impulse);
    pushed.linearVelocity += body.inverseMass * impulse;
}

void b2Body::ApplyLinearImpulseToCenter(const b2Vec2& impulse, bool wake) {
    const char* call = "b2Body::ApplyLinearImpulseToCenter";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "impulse", impulse)) return;
    recordPush<&b2Body::ApplyLinearImpulseToCenter>(this, Recorder::impulse, wake, impulse);
    if (!respondsToPush(body, wake)) return;
    const EngineFloatMode mode;
    edit(body).linearVelocity += body.inverseMass * impulse;
}

void b2Body::ApplyAngularImpulse(float impulse, bool wake) {
    const char* call = "b2Body::ApplyAngularImpulse";
    const Body& body = recordOf(this);
    if (!checkEditable(call, body) || !checkFinite(call, "impulse", impulse)) return;
    recordPush<&b2Body::ApplyAngularImpulse>(this, Recorder::impulse, wake, impulse);
    if (!respondsToPush(body, wake)) return;
    const EngineFloatMode mode;
    edit(body).angularVelocity += body.inverseInertia * impulse;
}
