// b2RevoluteJoint: the hinge.
#include "api/joints/setter.h"
#include "base/float_mode.h"

using namespace manybox;

namespace {

const RevoluteState& revoluteOf(const b2Joint* joint) { return stateOf(joint).revolute; }

} // namespace

void b2RevoluteJointDef::Initialize(b2Body* first, b2Body* second, const b2Vec2& anchor) {
    if (!takeBodies("b2RevoluteJointDef::Initialize", *this, first, second)) return;
    const EngineFloatMode mode;
    localAnchorA = first->GetLocalPoint(anchor);
    localAnchorB = second->GetLocalPoint(anchor);
    referenceAngle = second->GetAngle() - first->GetAngle();
}

b2Vec2 b2RevoluteJoint::GetAnchorA() const { return anchorAOf(readLock(this), revoluteOf(this).anchors); }
b2Vec2 b2RevoluteJoint::GetAnchorB() const { return anchorBOf(readLock(this), revoluteOf(this).anchors); }
const b2Vec2& b2RevoluteJoint::GetLocalAnchorA() const { return revoluteOf(readLock(this)).anchors.localA; }
const b2Vec2& b2RevoluteJoint::GetLocalAnchorB() const { return revoluteOf(readLock(this)).anchors.localB; }
float b2RevoluteJoint::GetReferenceAngle() const { return revoluteOf(readLock(this)).referenceAngle; }
float b2RevoluteJoint::GetJointAngle() const { return coordinateOf(*readLock(this)); }
float b2RevoluteJoint::GetJointSpeed() const { return spinOf(readLock(this)); }
bool b2RevoluteJoint::IsLimitEnabled() const { return revoluteOf(readLock(this)).drive.enableLimit; }
float b2RevoluteJoint::GetLowerLimit() const { return revoluteOf(readLock(this)).drive.lower; }
float b2RevoluteJoint::GetUpperLimit() const { return revoluteOf(readLock(this)).drive.upper; }
bool b2RevoluteJoint::IsMotorEnabled() const { return revoluteOf(readLock(this)).drive.enableMotor; }
float b2RevoluteJoint::GetMotorSpeed() const { return revoluteOf(readLock(this)).drive.motorSpeed; }
float b2RevoluteJoint::GetMaxMotorTorque() const { return revoluteOf(readLock(this)).drive.maxEffort; }
float b2RevoluteJoint::GetMotorTorque(float inv_dt) const {
    return inv_dt * revoluteOf(readLock(this)).drive.motorImpulse;
}
b2Vec2 b2RevoluteJoint::GetReactionForce(float inv_dt) const { return inv_dt * revoluteOf(readLock(this)).impulse; }
float b2RevoluteJoint::GetReactionTorque(float inv_dt) const {
    return inv_dt * revoluteOf(readLock(this)).drive.totalImpulse();
}

void b2RevoluteJoint::EnableLimit(bool flag) {
    const Setter setter("b2RevoluteJoint::EnableLimit", this, e_revoluteJoint);
    if (setter.enableLimit(revoluteOf(this).drive, flag)) record<&b2RevoluteJoint::EnableLimit>(this, flag);
}

void b2RevoluteJoint::SetLimits(float lower, float upper) {
    const Setter setter("b2RevoluteJoint::SetLimits", this, e_revoluteJoint);
    if (setter.setLimits(revoluteOf(this).drive, lower, upper)) record<&b2RevoluteJoint::SetLimits>(this, lower, upper);
}

void b2RevoluteJoint::EnableMotor(bool flag) {
    const Setter setter("b2RevoluteJoint::EnableMotor", this, e_revoluteJoint);
    if (setter.enableMotor(revoluteOf(this).drive, flag)) record<&b2RevoluteJoint::EnableMotor>(this, flag);
}

void b2RevoluteJoint::SetMotorSpeed(float speed) {
    const Setter setter("b2RevoluteJoint::SetMotorSpeed", this, e_revoluteJoint);
    if (setter.set(revoluteOf(this).drive.motorSpeed, "speed", speed, Allowed::bound, Wake::both))
        record<&b2RevoluteJoint::SetMotorSpeed>(this, speed);
}

void b2RevoluteJoint::SetMaxMotorTorque(float torque) {
    const Setter setter("b2RevoluteJoint::SetMaxMotorTorque", this, e_revoluteJoint);
    if (setter.set(revoluteOf(this).drive.maxEffort, "torque", torque, Allowed::bound, Wake::both))
        record<&b2RevoluteJoint::SetMaxMotorTorque>(this, torque);
}
