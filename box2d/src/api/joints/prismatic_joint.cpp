// b2PrismaticJoint: the slider.
#include "api/joints/setter.h"
#include "base/float_mode.h"

using namespace manybox;

namespace {

const PrismaticState& prismaticOf(const b2Joint* joint) { return stateOf(joint).prismatic; }

} // namespace

void b2PrismaticJointDef::Initialize(b2Body* first, b2Body* second, const b2Vec2& anchor, const b2Vec2& axis) {
    if (!takeBodies("b2PrismaticJointDef::Initialize", *this, first, second)) return;
    const EngineFloatMode mode;
    localAnchorA = first->GetLocalPoint(anchor);
    localAnchorB = second->GetLocalPoint(anchor);
    localAxisA = first->GetLocalVector(axis);
    referenceAngle = second->GetAngle() - first->GetAngle();
}

b2Vec2 b2PrismaticJoint::GetAnchorA() const { return anchorAOf(readLock(this), prismaticOf(this).anchors); }
b2Vec2 b2PrismaticJoint::GetAnchorB() const { return anchorBOf(readLock(this), prismaticOf(this).anchors); }
const b2Vec2& b2PrismaticJoint::GetLocalAnchorA() const { return prismaticOf(readLock(this)).anchors.localA; }
const b2Vec2& b2PrismaticJoint::GetLocalAnchorB() const { return prismaticOf(readLock(this)).anchors.localB; }
float b2PrismaticJoint::GetReferenceAngle() const { return prismaticOf(readLock(this)).referenceAngle; }
const b2Vec2& b2PrismaticJoint::GetLocalAxisA() const { return prismaticOf(readLock(this)).localAxis; }
float b2PrismaticJoint::GetJointTranslation() const { return coordinateOf(*readLock(this)); }
float b2PrismaticJoint::GetJointSpeed() const {
    return slideSpeedOf(readLock(this), prismaticOf(this).anchors, prismaticOf(this).localAxis);
}
bool b2PrismaticJoint::IsLimitEnabled() const { return prismaticOf(readLock(this)).drive.enableLimit; }
float b2PrismaticJoint::GetLowerLimit() const { return prismaticOf(readLock(this)).drive.lower; }
float b2PrismaticJoint::GetUpperLimit() const { return prismaticOf(readLock(this)).drive.upper; }
bool b2PrismaticJoint::IsMotorEnabled() const { return prismaticOf(readLock(this)).drive.enableMotor; }
float b2PrismaticJoint::GetMotorSpeed() const { return prismaticOf(readLock(this)).drive.motorSpeed; }
float b2PrismaticJoint::GetMaxMotorForce() const { return prismaticOf(readLock(this)).drive.maxEffort; }
float b2PrismaticJoint::GetMotorForce(float inv_dt) const {
    return inv_dt * prismaticOf(readLock(this)).drive.motorImpulse;
}

b2Vec2 b2PrismaticJoint::GetReactionForce(float inv_dt) const {
    const auto lock = readLock(this);
    const PrismaticState& state = prismaticOf(this);
    return inv_dt * (state.lateralImpulse * state.worldAxis.Skew() + state.drive.totalImpulse() * state.worldAxis);
}
float b2PrismaticJoint::GetReactionTorque(float inv_dt) const {
    return inv_dt * prismaticOf(readLock(this)).angularImpulse;
}

void b2PrismaticJoint::EnableLimit(bool flag) {
    const Setter setter("b2PrismaticJoint::EnableLimit", this, e_prismaticJoint);
    if (setter.enableLimit(prismaticOf(this).drive, flag)) record<&b2PrismaticJoint::EnableLimit>(this, flag);
}

void b2PrismaticJoint::SetLimits(float lower, float upper) {
    const Setter setter("b2PrismaticJoint::SetLimits", this, e_prismaticJoint);
    if (setter.setLimits(prismaticOf(this).drive, lower, upper))
        record<&b2PrismaticJoint::SetLimits>(this, lower, upper);
}

void b2PrismaticJoint::EnableMotor(bool flag) {
    const Setter setter("b2PrismaticJoint::EnableMotor", this, e_prismaticJoint);
    if (setter.enableMotor(prismaticOf(this).drive, flag)) record<&b2PrismaticJoint::EnableMotor>(this, flag);
}

void b2PrismaticJoint::SetMotorSpeed(float speed) {
    const Setter setter("b2PrismaticJoint::SetMotorSpeed", this, e_prismaticJoint);
    if (setter.set(prismaticOf(this).drive.motorSpeed, "speed", speed, Allowed::bound, Wake::both))
        record<&b2PrismaticJoint::SetMotorSpeed>(this, speed);
}

void b2PrismaticJoint::SetMaxMotorForce(float force) {
    const Setter setter("b2PrismaticJoint::SetMaxMotorForce", this, e_prismaticJoint);
    if (setter.set(prismaticOf(this).drive.maxEffort, "force", force, Allowed::bound, Wake::both))
        record<&b2PrismaticJoint::SetMaxMotorForce>(this, force);
}
