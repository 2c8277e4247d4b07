// b2FrictionJoint: the brake.
#include "api/joints/setter.h"
#include "base/float_mode.h"

using namespace manybox;

namespace {

const FrictionState& frictionOf(const b2Joint* joint) { return stateOf(joint).friction; }

} // namespace

void b2FrictionJointDef::Initialize(b2Body* first, b2Body* second, const b2Vec2& anchor) {
    if (!takeBodies("b2FrictionJointDef::Initialize", *this, first, second)) return;
    const EngineFloatMode mode;
    localAnchorA = first->GetLocalPoint(anchor);
    localAnchorB = second->GetLocalPoint(anchor);
}

b2Vec2 b2FrictionJoint::GetAnchorA() const { return anchorAOf(readLock(this), frictionOf(this).anchors); }
b2Vec2 b2FrictionJoint::GetAnchorB() const { return anchorBOf(readLock(this), frictionOf(this).anchors); }
const b2Vec2& b2FrictionJoint::GetLocalAnchorA() const { return frictionOf(readLock(this)).anchors.localA; }
const b2Vec2& b2FrictionJoint::GetLocalAnchorB() const { return frictionOf(readLock(this)).anchors.localB; }
float b2FrictionJoint::GetMaxForce() const { return frictionOf(readLock(this)).grip.maxForce; }
float b2FrictionJoint::GetMaxTorque() const { return frictionOf(readLock(this)).grip.maxTorque; }
b2Vec2 b2FrictionJoint::GetReactionForce(float inv_dt) const {
    return inv_dt * frictionOf(readLock(this)).grip.linearImpulse;
}
float b2FrictionJoint::GetReactionTorque(float inv_dt) const {
    return inv_dt * frictionOf(readLock(this)).grip.angularImpulse;
}

void b2FrictionJoint::SetMaxForce(float force) {
    const Setter setter("b2FrictionJoint::SetMaxForce", this, e_frictionJoint);
    if (setter.set(frictionOf(this).grip.maxForce, "force", force, Allowed::effort))
        record<&b2FrictionJoint::SetMaxForce>(this, force);
}

void b2FrictionJoint::SetMaxTorque(float torque) {
    const Setter setter("b2FrictionJoint::SetMaxTorque", this, e_frictionJoint);
    if (setter.set(frictionOf(this).grip.maxTorque, "torque", torque, Allowed::effort))
        record<&b2FrictionJoint::SetMaxTorque>(this, torque);
}
