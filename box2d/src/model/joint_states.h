// The settings and accumulated impulses of each kind of joint.
//
// The solver loads four consecutive floats at a time, so the order of members matters: each row is marked. Each state
// lists its fields once, in forEachField, which calls `visit(name, value, FieldRole)`. A value is a reference to a
// float, a bool, a b2Vec2 or a JointReference. World files store them in that order, so a new field goes last.
//
// A `residue` is what a float could not hold of the reference angle, or of a gear's constant. See angles.h.
#pragma once

#include <box2d/b2_math.h>

#include <cstdint>

namespace manybox {

enum class FieldRole : uint8_t {
    definition, ///< A member of the kind's b2JointDef, under that member's name.
    solver,     ///< Derived at creation, or left by the last step.
    added       ///< The same, and zero if a world file of an earlier revision ends before it.
};

/// Names another joint.
struct JointReference {
    uint64_t id; ///< Zero once that joint is destroyed.
};

/// A point of each body, from its origin and in its frame. One row.
struct Anchors {
    b2Vec2 localA, localB;

    template <class Visit>
    void forEachField(Visit&& visit, FieldRole role = FieldRole::definition) const {
        visit("localAnchorA", localA, role);
        visit("localAnchorB", localB, role);
    }
};

struct Spring {
    float stiffness, damping;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        visit("stiffness", stiffness, FieldRole::definition);
        visit("damping", damping, FieldRole::definition);
    }
};

/// The limit and the motor of a hinge, a slider or a wheel.
struct Drive {
    bool enableLimit, enableMotor;
    float motorImpulse, lowerImpulse, upperImpulse; // row
    float lower, upper, motorSpeed, maxEffort;      // row; the effort is a force or a torque

    /// What the limit and the motor did together, where they act on one coordinate.
    float totalImpulse() const { return motorImpulse + lowerImpulse - upperImpulse; }

    template <class Visit>
    void forEachField(Visit&& visit, const char* lowerName, const char* upperName, const char* effortName) const {
        visit("enableLimit", enableLimit, FieldRole::definition);
        visit(lowerName, lower, FieldRole::definition);
        visit(upperName, upper, FieldRole::definition);
        visit("enableMotor", enableMotor, FieldRole::definition);
        visit("motorSpeed", motorSpeed, FieldRole::definition);
        visit(effortName, maxEffort, FieldRole::definition);
        visit("motorImpulse", motorImpulse, FieldRole::solver);
        visit("lowerImpulse", lowerImpulse, FieldRole::solver);
        visit("upperImpulse", upperImpulse, FieldRole::solver);
    }
};

/// A bounded force and torque against relative motion: all of a friction joint, and most of a motor joint.
struct Grip {
    b2Vec2 linearImpulse; // row
    float maxForce, maxTorque;
    float angularImpulse;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        visit("maxForce", maxForce, FieldRole::definition);
        visit("maxTorque", maxTorque, FieldRole::definition);
        visit("linearImpulse", linearImpulse, FieldRole::solver);
        visit("angularImpulse", angularImpulse, FieldRole::solver);
    }
};

/// A hinge without limit or motor reads only the first 32 bytes.
struct RevoluteState {
    Anchors anchors;
    b2Vec2 impulse; // row
    Drive drive;
    float referenceAngle, residue;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        anchors.forEachField(visit);
        visit("referenceAngle", referenceAngle, FieldRole::definition);
        drive.forEachField(visit, "lowerAngle", "upperAngle", "maxMotorTorque");
        visit("impulse", impulse, FieldRole::solver);
        visit("residue", residue, FieldRole::added);
    }
};

struct PrismaticState {
    Anchors anchors;
    b2Vec2 localAxis; // row
    float lateralImpulse, angularImpulse;
    Drive drive;
    float referenceAngle, residue;
    b2Vec2 worldAxis; ///< As the last step began.

    template <class Visit>
    void forEachField(Visit&& visit) const {
        anchors.forEachField(visit);
        visit("localAxisA", localAxis, FieldRole::definition);
        visit("referenceAngle", referenceAngle, FieldRole::definition);
        drive.forEachField(visit, "lowerTranslation", "upperTranslation", "maxMotorForce");
        visit("lateralImpulse", lateralImpulse, FieldRole::solver);
        visit("angularImpulse", angularImpulse, FieldRole::solver);
        visit("worldAxis", worldAxis, FieldRole::solver);
        visit("residue", residue, FieldRole::added);
    }
};

struct WheelState {
    Anchors anchors;
    b2Vec2 localAxis; // row
    Spring spring;
    Drive drive;
    float lateralImpulse, springImpulse; // row
    b2Vec2 worldAxis;                    ///< As the last step began.

    template <class Visit>
    void forEachField(Visit&& visit) const {
        anchors.forEachField(visit);
        visit("localAxisA", localAxis, FieldRole::definition);
        spring.forEachField(visit);
        drive.forEachField(visit, "lowerTranslation", "upperTranslation", "maxMotorTorque");
        visit("lateralImpulse", lateralImpulse, FieldRole::solver);
        visit("springImpulse", springImpulse, FieldRole::solver);
        visit("worldAxis", worldAxis, FieldRole::solver);
    }
};

struct DistanceState {
    Anchors anchors;
    float length, impulse, lowerImpulse, upperImpulse; // row
    float minLength, maxLength;                        // row
    Spring spring;
    b2Vec2 direction; ///< From anchor A to anchor B, as the last step began.

    template <class Visit>
    void forEachField(Visit&& visit) const {
        anchors.forEachField(visit);
        visit("length", length, FieldRole::definition);
        visit("minLength", minLength, FieldRole::definition);
        visit("maxLength", maxLength, FieldRole::definition);
        spring.forEachField(visit);
        visit("impulse", impulse, FieldRole::solver);
        visit("lowerImpulse", lowerImpulse, FieldRole::solver);
        visit("upperImpulse", upperImpulse, FieldRole::solver);
        visit("direction", direction, FieldRole::solver);
    }
};

struct WeldState {
    Anchors anchors;
    b2Vec2 linearImpulse; // row
    float angularImpulse, referenceAngle;
    Spring spring;
    float residue;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        anchors.forEachField(visit);
        visit("referenceAngle", referenceAngle, FieldRole::definition);
        spring.forEachField(visit);
        visit("linearImpulse", linearImpulse, FieldRole::solver);
        visit("angularImpulse", angularImpulse, FieldRole::solver);
        visit("residue", residue, FieldRole::added);
    }
};

struct FrictionState {
    Anchors anchors;
    Grip grip;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        anchors.forEachField(visit);
        grip.forEachField(visit);
    }
};

struct MotorState {
    b2Vec2 linearOffset; // row
    float angularOffset, correctionFactor;
    Grip grip;
    float residue;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        visit("linearOffset", linearOffset, FieldRole::definition);
        visit("angularOffset", angularOffset, FieldRole::definition);
        visit("correctionFactor", correctionFactor, FieldRole::definition);
        grip.forEachField(visit);
        visit("residue", residue, FieldRole::added);
    }
};

struct MouseState {
    b2Vec2 target, localAnchorB; // row
    b2Vec2 impulse;              // row
    Spring spring;
    float maxForce;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        visit("target", target, FieldRole::definition);
        visit("maxForce", maxForce, FieldRole::definition);
        spring.forEachField(visit);
        visit("localAnchorB", localAnchorB, FieldRole::solver);
        visit("impulse", impulse, FieldRole::solver);
    }
};

struct PulleyState {
    Anchors anchors;
    b2Vec2 groundAnchorA, groundAnchorB;    // row
    float lengthA, lengthB, ratio, impulse; // row
    b2Vec2 directionB;                      ///< From ground anchor B to anchor B, as the last step began.

    template <class Visit>
    void forEachField(Visit&& visit) const {
        anchors.forEachField(visit);
        visit("groundAnchorA", groundAnchorA, FieldRole::definition);
        visit("groundAnchorB", groundAnchorB, FieldRole::definition);
        visit("lengthA", lengthA, FieldRole::definition);
        visit("lengthB", lengthB, FieldRole::definition);
        visit("ratio", ratio, FieldRole::definition);
        visit("impulse", impulse, FieldRole::solver);
        visit("directionB", directionB, FieldRole::solver);
    }
};

/// The solver takes the geometry from the two joints.
struct GearState {
    Anchors anchors;
    float ratio, constant, impulse; // row
    float angularReaction;          ///< The impulses on body A in the last step.
    b2Vec2 linearReaction;
    JointReference joints[2];
    uint32_t listPositions[2]; ///< In each joint's Joint::gears.
    float residue;

    template <class Visit>
    void forEachField(Visit&& visit) const {
        visit("joint1", joints[0], FieldRole::definition);
        visit("joint2", joints[1], FieldRole::definition);
        visit("ratio", ratio, FieldRole::definition);
        anchors.forEachField(visit, FieldRole::solver);
        visit("constant", constant, FieldRole::solver);
        visit("impulse", impulse, FieldRole::solver);
        visit("linearReaction", linearReaction, FieldRole::solver);
        visit("angularReaction", angularReaction, FieldRole::solver);
        visit("residue", residue, FieldRole::added);
    }
};

union JointState {
    WheelState wheel; ///< First because it is the largest, so that `JointState{}` is all zeros.
    RevoluteState revolute;
    PrismaticState prismatic;
    DistanceState distance;
    WeldState weld;
    FrictionState friction;
    MotorState motor;
    MouseState mouse;
    PulleyState pulley;
    GearState gear;
};
static_assert(sizeof(JointState) == sizeof(WheelState));

} // namespace manybox
