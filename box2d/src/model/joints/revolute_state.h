// The revolute joint, a hinge. One without limit or motor reads only the first 32 bytes.
#pragma once

#include "model/joints/sketch.h"

namespace manybox {

struct RevoluteState {
    Anchors anchors;
    b2Vec2 impulse; // row
    Drive drive;
    float referenceAngle, residue;

    using Handle = b2RevoluteJoint;
    using Def = b2RevoluteJointDef;
    static constexpr JointKind kind{e_revoluteJoint, "Revolute", Strength::unlimited, MotorAxis::angular};
    static constexpr Table calls{
        Property<&Handle::EnableLimit, &Handle::IsLimitEnabled>{128, "b2RevoluteJoint::EnableLimit", "joint flag"},
        Property<&Handle::SetLimits, &Handle::GetLowerLimit, &Handle::GetUpperLimit>{129, "b2RevoluteJoint::SetLimits",
                                                                                     "joint lower upper"},
        Property<&Handle::EnableMotor, &Handle::IsMotorEnabled>{130, "b2RevoluteJoint::EnableMotor", "joint flag"},
        Property<&Handle::SetMotorSpeed, &Handle::GetMotorSpeed>{131, "b2RevoluteJoint::SetMotorSpeed", "joint speed"},
        Property<&Handle::SetMaxMotorTorque, &Handle::GetMaxMotorTorque>{132, "b2RevoluteJoint::SetMaxMotorTorque",
                                                                         "joint torque"}};

    template <class Visit>
    void forEachField(Visit visit) {
        anchors.forEachField<Def>(visit);
        visit("referenceAngle", referenceAngle, FromDef(&Def::referenceAngle));
        drive.forEachField<Def>(visit, {"lowerAngle", &Def::lowerAngle}, {"upperAngle", &Def::upperAngle},
                                {"maxMotorTorque", &Def::maxMotorTorque});
        visit("impulse", impulse, FieldRole::impulse);
        visit("residue", residue, FieldRole::added);
    }

    void initialize(const Body& bodyA, const Body& bodyB) { residue = residueOf(bodyA, bodyB, referenceAngle); }
    Activity activity() const { return drive.isRunning() ? Activity::driving : Activity::passive; }
    bool allowsSpin(bool isB, b2Vec2 center) const { return isCentred(anchors.on(isB), center); }
    void draw(const Sketch& sketch) const { sketch.hinge(referenceAngle, residue, drive); }
};
MANYBOX_ADJACENT(RevoluteState, anchors, impulse);

} // namespace manybox
