// The checks and the writes that the setters of all joints share.
#include "api/joints/setter.h"

#include "model/corrections/wake_on_change.h"
#include "model/islands.h"

namespace manybox {

// A stale pointer may lead to a joint of another type, whose state must not be written as this one's.
Setter::Setter(const char* call, const b2Joint* joint, b2JointType type)
    : call_(call), joint_(recordOf(joint)),
      editable_(checkEditable(call, joint_) && (joint_.type == type || refuseDestroyed(call, "the object"))) {}

template <class Field>
bool Setter::change(const Field& field, Field value, Wake wake) const {
    if (field == value) return false;
    edit(field) = value;
    World& world = *joint_.world;
    if (wake == Wake::both) wakeBodiesOf(world, joint_);
    if (wake == Wake::bodyB && !world.bodies[joint_.bodies[1]].isStatic()) wakeBody(world, joint_.bodies[1]);
    disturbJoint(world, joint_);
    return true;
}

bool Setter::accepts(const char* name, float value, Allowed allowed, float& taken) const {
    return editable_ && takeNumber(call_, name, value, allowed, taken);
}

bool Setter::set(const float& field, const char* name, float value, Allowed allowed, Wake wake) const {
    if (!accepts(name, value, allowed, value)) return false;
    change(field, value, wake);
    return true;
}

bool Setter::set(const b2Vec2& field, const char* name, b2Vec2 value, Wake wake) const {
    if (!editable_ || !checkPoint(call_, name, value)) return false;
    change(field, value, wake);
    return true;
}

void Setter::store(const float& field, float value) const { change(field, value, Wake::nobody); }

bool Setter::enableMotor(const Drive& drive, bool flag) const {
    if (editable_) change(drive.enableMotor, flag, Wake::both);
    return editable_;
}

bool Setter::enableLimit(const Drive& drive, bool flag) const {
    if (editable_ && change(drive.enableLimit, flag, Wake::both))
        edit(drive.lowerImpulse) = edit(drive.upperImpulse) = 0.0f;
    return editable_;
}

bool Setter::setLimits(const Drive& drive, float lower, float upper) const {
    if (!accepts("lower", lower, Allowed::bound, lower) || !accepts("upper", upper, Allowed::bound, upper))
        return false;
    // Reversed limits are kept as they are, since a game that moves one at a time passes through them.
    const bool lowerChanged = change(drive.lower, lower, Wake::both);
    if (change(drive.upper, upper, Wake::both) || lowerChanged)
        edit(drive.lowerImpulse) = edit(drive.upperImpulse) = 0.0f;
    return true;
}

} // namespace manybox
