// From a definition to a state. Each joint's file has its own readDefinition, built from the checks here.
#pragma once

#include "api/world_checks.h"

#include <box2d/box2d.h>

namespace manybox {

constexpr const char* createJointCall = "b2World::CreateJoint";

// Each fills in a state that starts as zeros, or reports and returns false. The bodies have been checked.
bool readDefinition(const b2RevoluteJointDef& def, RevoluteState& state);
bool readDefinition(const b2PrismaticJointDef& def, PrismaticState& state);
bool readDefinition(const b2DistanceJointDef& def, DistanceState& state);
bool readDefinition(const b2PulleyJointDef& def, PulleyState& state);
bool readDefinition(const b2MouseJointDef& def, MouseState& state);
bool readDefinition(const b2GearJointDef& def, GearState& state);
bool readDefinition(const b2WheelJointDef& def, WheelState& state);
bool readDefinition(const b2WeldJointDef& def, WeldState& state);
bool readDefinition(const b2FrictionJointDef& def, FrictionState& state);
bool readDefinition(const b2MotorJointDef& def, MotorState& state);

/// What a number of a joint may be. Only NaN is refused, but for a coordinate: the rest is brought into range.
enum class Allowed : uint8_t {
    coordinate, ///< An angle, a ratio or a length that must be within maxCoordinate.
    length,     ///< Beyond maxCoordinate, it is taken as that.
    bound,      ///< Or a speed. Games write infinity for "no bound", which is taken as the greatest float.
    effort,     ///< A bound that is not negative.
    spring,     ///< An infinite stiffness or damping is taken as maxCoordinate, which is rigid.
    pull,       ///< A spring that is not negative.
    share       ///< Not negative, and 1 for infinity.
};

/// Stores `value` in `field`, mended if need be, or reports it and returns false.
bool takeNumber(const char* call, const char* name, float value, Allowed allowed, float& field);

inline bool take(const char* name, float value, Allowed allowed, float& field) {
    return takeNumber(createJointCall, name, value, allowed, field);
}

inline bool take(const char* name, b2Vec2 value, b2Vec2& field) {
    field = value;
    return checkPoint(createJointCall, name, value);
}

template <class Def>
bool takeAnchors(const Def& def, Anchors& anchors) {
    return take("localAnchorA", def.localAnchorA, anchors.localA) &&
           take("localAnchorB", def.localAnchorB, anchors.localB);
}

template <class Def>
bool takeSpring(const Def& def, Allowed allowed, Spring& spring) {
    return take("stiffness", def.stiffness, allowed, spring.stiffness) &&
           take("damping", def.damping, allowed, spring.damping);
}

template <class Def>
bool takeGrip(const Def& def, Grip& grip) {
    return take("maxForce", def.maxForce, Allowed::effort, grip.maxForce) &&
           take("maxTorque", def.maxTorque, Allowed::effort, grip.maxTorque);
}

/// The members of a drive that have the same name in every definition.
template <class Def>
bool takeDrive(const Def& def, Drive& drive) {
    drive.enableLimit = def.enableLimit;
    drive.enableMotor = def.enableMotor;
    return take("motorSpeed", def.motorSpeed, Allowed::bound, drive.motorSpeed);
}

/// How every Initialize begins: sets the definition's bodies, if both exist.
bool takeBodies(const char* call, b2JointDef& def, b2Body* bodyA, b2Body* bodyB);

} // namespace manybox
