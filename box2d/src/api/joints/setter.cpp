#include "api/joints/setter.h"

#include "model/corrections/wake_on_change.h"

namespace manybox {

void wakeAfterChange(const Joint& joint, Wake wake) {
    World& world = *joint.world;
    if (wake == Wake::both) wakeBodiesOf(world, joint);
    if (wake == Wake::bodyB && !world.bodies[joint.bodies[1]].isStatic()) wakeBody(world, joint.bodies[1]);
    disturbJoint(world, joint);
}

void clearLimitImpulses(const Joint& joint, const Drive& drive) {
    edit(joint);
    auto& changed = const_cast<Drive&>(drive);
    changed.lowerImpulse = changed.upperImpulse = 0.0f;
}

} // namespace manybox
