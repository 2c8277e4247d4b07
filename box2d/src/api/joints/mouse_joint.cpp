// b2MouseJoint: the grip that follows a pointer.
#include "api/joints/setter.h"
#include "base/float_mode.h"

using namespace manybox;

namespace {

const MouseState& mouseOf(const b2Joint* joint) { return stateOf(joint).mouse; }

} // namespace

b2Vec2 b2MouseJoint::GetAnchorA() const { return mouseOf(readLock(this)).target; }
b2Vec2 b2MouseJoint::GetAnchorB() const {
    return b2Mul(bodyBOf(readLock(this)).transform, mouseOf(readLock(this)).localAnchorB);
}
const b2Vec2& b2MouseJoint::GetTarget() const { return mouseOf(readLock(this)).target; }
float b2MouseJoint::GetMaxForce() const { return mouseOf(readLock(this)).maxForce; }
float b2MouseJoint::GetStiffness() const { return mouseOf(readLock(this)).spring.stiffness; }
float b2MouseJoint::GetDamping() const { return mouseOf(readLock(this)).spring.damping; }
b2Vec2 b2MouseJoint::GetReactionForce(float inv_dt) const { return inv_dt * mouseOf(readLock(this)).impulse; }
float b2MouseJoint::GetReactionTorque(float /*inv_dt*/) const { return 0.0f; }

void b2MouseJoint::ShiftOrigin(const b2Vec2& newOrigin) {
    const char* call = "b2MouseJoint::ShiftOrigin";
    if (!checkEditable(call, recordOf(this)) || !checkPoint(call, "newOrigin", newOrigin)) return;
    record<&b2MouseJoint::ShiftOrigin>(this, newOrigin);
    shiftJoint(recordOf(this), newOrigin);
}

void b2MouseJoint::SetTarget(const b2Vec2& target) {
    const Setter setter("b2MouseJoint::SetTarget", this, e_mouseJoint);
    if (setter.set(mouseOf(this).target, "target", target, Wake::bodyB)) record<&b2MouseJoint::SetTarget>(this, target);
}

void b2MouseJoint::SetMaxForce(float force) {
    const Setter setter("b2MouseJoint::SetMaxForce", this, e_mouseJoint);
    if (setter.set(mouseOf(this).maxForce, "force", force, Allowed::effort))
        record<&b2MouseJoint::SetMaxForce>(this, force);
}

void b2MouseJoint::SetStiffness(float stiffness) {
    const Setter setter("b2MouseJoint::SetStiffness", this, e_mouseJoint);
    if (setter.set(mouseOf(this).spring.stiffness, "stiffness", stiffness, Allowed::pull))
        record<&b2MouseJoint::SetStiffness>(this, stiffness);
}

void b2MouseJoint::SetDamping(float damping) {
    const Setter setter("b2MouseJoint::SetDamping", this, e_mouseJoint);
    if (setter.set(mouseOf(this).spring.damping, "damping", damping, Allowed::pull))
        record<&b2MouseJoint::SetDamping>(this, damping);
}
