// b2DistanceJoint: the rod, the spring and the rope.
#include "api/joints/setter.h"
#include "base/float_mode.h"

using namespace manybox;

namespace {

const DistanceState& distanceOf(const b2Joint* joint) { return stateOf(joint).distance; }

} // namespace

void b2DistanceJointDef::Initialize(b2Body* first, b2Body* second, const b2Vec2& anchorA, const b2Vec2& anchorB) {
    if (!takeBodies("b2DistanceJointDef::Initialize", *this, first, second)) return;
    const EngineFloatMode mode;
    localAnchorA = first->GetLocalPoint(anchorA);
    localAnchorB = second->GetLocalPoint(anchorB);
    length = minLength = maxLength = b2Max(b2Distance(anchorA, anchorB), b2_linearSlop);
}

b2Vec2 b2DistanceJoint::GetAnchorA() const { return anchorAOf(readLock(this), distanceOf(this).anchors); }
b2Vec2 b2DistanceJoint::GetAnchorB() const { return anchorBOf(readLock(this), distanceOf(this).anchors); }
const b2Vec2& b2DistanceJoint::GetLocalAnchorA() const { return distanceOf(readLock(this)).anchors.localA; }
const b2Vec2& b2DistanceJoint::GetLocalAnchorB() const { return distanceOf(readLock(this)).anchors.localB; }
float b2DistanceJoint::GetLength() const { return distanceOf(readLock(this)).length; }
float b2DistanceJoint::GetMinLength() const { return distanceOf(readLock(this)).minLength; }
float b2DistanceJoint::GetMaxLength() const { return distanceOf(readLock(this)).maxLength; }
float b2DistanceJoint::GetCurrentLength() const { return b2Distance(GetAnchorA(), GetAnchorB()); }
float b2DistanceJoint::GetStiffness() const { return distanceOf(readLock(this)).spring.stiffness; }
float b2DistanceJoint::GetDamping() const { return distanceOf(readLock(this)).spring.damping; }

b2Vec2 b2DistanceJoint::GetReactionForce(float inv_dt) const {
    const auto lock = readLock(this);
    const DistanceState& state = distanceOf(this);
    return inv_dt * (state.impulse + state.lowerImpulse - state.upperImpulse) * state.direction;
}
float b2DistanceJoint::GetReactionTorque(float /*inv_dt*/) const { return 0.0f; }

float b2DistanceJoint::SetLength(float length) {
    const Setter setter("b2DistanceJoint::SetLength", this, e_distanceJoint);
    if (setter.accepts("length", length, Allowed::length, length)) {
        record<&b2DistanceJoint::SetLength>(this, length);
        DistanceState& state = setter.edit(distanceOf(this));
        setter.store(state.length, b2Max(length, b2_linearSlop));
        state.impulse = 0.0f;
    }
    return distanceOf(this).length;
}

float b2DistanceJoint::SetMinLength(float minLength) {
    const Setter setter("b2DistanceJoint::SetMinLength", this, e_distanceJoint);
    if (setter.accepts("minLength", minLength, Allowed::bound, minLength)) {
        record<&b2DistanceJoint::SetMinLength>(this, minLength);
        DistanceState& state = setter.edit(distanceOf(this));
        setter.store(state.minLength, b2Clamp(minLength, b2_linearSlop, state.maxLength));
        state.lowerImpulse = 0.0f;
    }
    return distanceOf(this).minLength;
}

float b2DistanceJoint::SetMaxLength(float maxLength) {
    const Setter setter("b2DistanceJoint::SetMaxLength", this, e_distanceJoint);
    if (setter.accepts("maxLength", maxLength, Allowed::bound, maxLength)) {
        record<&b2DistanceJoint::SetMaxLength>(this, maxLength);
        DistanceState& state = setter.edit(distanceOf(this));
        setter.store(state.maxLength, b2Max(maxLength, state.minLength));
        state.upperImpulse = 0.0f;
    }
    return distanceOf(this).maxLength;
}

void b2DistanceJoint::SetStiffness(float stiffness) {
    const Setter setter("b2DistanceJoint::SetStiffness", this, e_distanceJoint);
    if (setter.set(distanceOf(this).spring.stiffness, "stiffness", stiffness, Allowed::spring))
        record<&b2DistanceJoint::SetStiffness>(this, stiffness);
}

void b2DistanceJoint::SetDamping(float damping) {
    const Setter setter("b2DistanceJoint::SetDamping", this, e_distanceJoint);
    if (setter.set(distanceOf(this).spring.damping, "damping", damping, Allowed::spring))
        record<&b2DistanceJoint::SetDamping>(this, damping);
}
