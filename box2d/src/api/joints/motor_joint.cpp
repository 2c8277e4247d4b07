// b2MotorJoint: the drive towards a pose.
#include "api/joints/setter.h"
#include "base/float_mode.h"

using namespace manybox;

namespace {

const MotorState& motorOf(const b2Joint* joint) { return stateOf(joint).motor; }

} // namespace

void b2MotorJointDef::Initialize(b2Body* first, b2Body* second) {
    if (!takeBodies("b2MotorJointDef::Initialize", *this, first, second)) return;
    const EngineFloatMode mode;
    linearOffset = first->GetLocalPoint(second->GetPosition());
    angularOffset = second->GetAngle() - first->GetAngle();
}

b2Vec2 b2MotorJoint::GetAnchorA() const { return bodyAOf(readLock(this)).transform.p; }
b2Vec2 b2MotorJoint::GetAnchorB() const { return bodyBOf(readLock(this)).transform.p; }
const b2Vec2& b2MotorJoint::GetLinearOffset() const { return motorOf(readLock(this)).linearOffset; }
float b2MotorJoint::GetAngularOffset() const { return motorOf(readLock(this)).angularOffset; }
float b2MotorJoint::GetCorrectionFactor() const { return motorOf(readLock(this)).correctionFactor; }
float b2MotorJoint::GetMaxForce() const { return motorOf(readLock(this)).grip.maxForce; }
float b2MotorJoint::GetMaxTorque() const { return motorOf(readLock(this)).grip.maxTorque; }
b2Vec2 b2MotorJoint::GetReactionForce(float inv_dt) const {
    return inv_dt * motorOf(readLock(this)).grip.linearImpulse;
}
float b2MotorJoint::GetReactionTorque(float inv_dt) const {
    return inv_dt * motorOf(readLock(this)).grip.angularImpulse;
}

void b2MotorJoint::SetLinearOffset(const b2Vec2& linearOffset) {
    const Setter setter("b2MotorJoint::SetLinearOffset", this, e_motorJoint);
    if (setter.set(motorOf(this).linearOffset, "linearOffset", linearOffset, Wake::both))
        record<&b2MotorJoint::SetLinearOffset>(this, linearOffset);
}

void b2MotorJoint::SetAngularOffset(float angularOffset) {
    const Setter setter("b2MotorJoint::SetAngularOffset", this, e_motorJoint);
    const MotorState& motor = motorOf(this);
    const float oldOffset = motor.angularOffset;
    if (!setter.set(motor.angularOffset, "angularOffset", angularOffset, Allowed::coordinate, Wake::both)) return;
    record<&b2MotorJoint::SetAngularOffset>(this, angularOffset);
    if (motor.angularOffset != oldOffset) setter.store(motor.residue, 0.0f);
}

void b2MotorJoint::SetCorrectionFactor(float factor) {
    const Setter setter("b2MotorJoint::SetCorrectionFactor", this, e_motorJoint);
    if (setter.set(motorOf(this).correctionFactor, "factor", factor, Allowed::share))
        record<&b2MotorJoint::SetCorrectionFactor>(this, factor);
}

void b2MotorJoint::SetMaxForce(float force) {
    const Setter setter("b2MotorJoint::SetMaxForce", this, e_motorJoint);
    if (setter.set(motorOf(this).grip.maxForce, "force", force, Allowed::effort))
        record<&b2MotorJoint::SetMaxForce>(this, force);
}

void b2MotorJoint::SetMaxTorque(float torque) {
    const Setter setter("b2MotorJoint::SetMaxTorque", this, e_motorJoint);
    if (setter.set(motorOf(this).grip.maxTorque, "torque", torque, Allowed::effort))
        record<&b2MotorJoint::SetMaxTorque>(this, torque);
}
