// The methods of b2World that create, destroy and find joints.
#include "api/handles.h"
#include "api/joints/definitions.h"
#include "api/read_lock.h"
#include "base/float_mode.h"
#include "model/joints.h"
#include "record/hooks.h"

using namespace manybox;

namespace {

/// A gear's members are its two joints; any other joint's are its two bodies.
bool checkMembers(const World& world, const b2JointDef& def) {
    if (def.type == e_gearJoint) {
        const auto& gear = static_cast<const b2GearJointDef&>(def);
        return checkMember(createJointCall, "joint1", world, gear.joint1) &&
               checkMember(createJointCall, "joint2", world, gear.joint2);
    }
    return checkMember(createJointCall, "bodyA", world, def.bodyA) &&
           checkMember(createJointCall, "bodyB", world, def.bodyB);
}

/// Returns the room for the new joint's handle, or null.
template <class Def, class State>
void* create(World& world, const b2JointDef& def, State JointState::*kind) {
    JointState state{};
    if (!checkMembers(world, def) || !readDefinition(static_cast<const Def&>(def), state.*kind)) return nullptr;
    record<&b2World::CreateJoint>(world, &def);
    void* room = nullptr;
    guardMemory(createJointCall, [&] {
        const EngineFloatMode mode;
        room = edit(recordCreated(world.joints[createJoint(world, def, state)])).handle;
    });
    return room;
}

} // namespace

b2Joint* b2World::CreateJoint(const b2JointDef* def) {
    World& world = *m_world;
    if (!checkUnlocked(createJointCall, world) || !checkNotNull(createJointCall, "def", def) ||
        !checkRoom(createJointCall, "joints", world.joints.liveCount(), 1, JointEntry::maxCount))
        return nullptr;

    const WriteLock lock(world);
    void* room = nullptr;
    switch (def->type) {
    case e_revoluteJoint:
        room = create<b2RevoluteJointDef>(world, *def, &JointState::revolute);
        return room == nullptr ? nullptr : new (room) b2RevoluteJoint;
    case e_prismaticJoint:
        room = create<b2PrismaticJointDef>(world, *def, &JointState::prismatic);
        return room == nullptr ? nullptr : new (room) b2PrismaticJoint;
    case e_distanceJoint:
        room = create<b2DistanceJointDef>(world, *def, &JointState::distance);
        return room == nullptr ? nullptr : new (room) b2DistanceJoint;
    case e_pulleyJoint:
        room = create<b2PulleyJointDef>(world, *def, &JointState::pulley);
        return room == nullptr ? nullptr : new (room) b2PulleyJoint;
    case e_mouseJoint:
        room = create<b2MouseJointDef>(world, *def, &JointState::mouse);
        return room == nullptr ? nullptr : new (room) b2MouseJoint;
    case e_gearJoint:
        room = create<b2GearJointDef>(world, *def, &JointState::gear);
        return room == nullptr ? nullptr : new (room) b2GearJoint;
    case e_wheelJoint:
        room = create<b2WheelJointDef>(world, *def, &JointState::wheel);
        return room == nullptr ? nullptr : new (room) b2WheelJoint;
    case e_weldJoint:
        room = create<b2WeldJointDef>(world, *def, &JointState::weld);
        return room == nullptr ? nullptr : new (room) b2WeldJoint;
    case e_frictionJoint:
        room = create<b2FrictionJointDef>(world, *def, &JointState::friction);
        return room == nullptr ? nullptr : new (room) b2FrictionJoint;
    case e_motorJoint:
        room = create<b2MotorJointDef>(world, *def, &JointState::motor);
        return room == nullptr ? nullptr : new (room) b2MotorJoint;
    default:
        reportError(b2Status::invalidArgument, createJointCall, "type %d is not one of the ten joints", int(def->type));
        return nullptr;
    }
}

void b2World::DestroyJoint(b2Joint* joint) {
    const char* call = "b2World::DestroyJoint";
    if (!checkUnlocked(call, *m_world) || !checkMember(call, "joint", *m_world, joint)) return;
    const WriteLock lock(*m_world);
    record<&b2World::DestroyJoint>(*m_world, joint);
    destroyJoint(*m_world, recordOf(joint).index());
}

b2Joint* b2World::FindJoint(uint64_t id) { return findHandle(readLock(m_world)->joints, id); }
const b2Joint* b2World::FindJoint(uint64_t id) const { return findHandle(readLock(m_world)->joints, id); }
b2Joint* b2World::GetJointList() {
    const auto world = readLock(m_world);
    return handleAt(world->joints, world->state.newestJoint);
}
const b2Joint* b2World::GetJointList() const {
    const auto world = readLock(m_world);
    return handleAt(world->joints, world->state.newestJoint);
}
int32 b2World::GetJointCount() const { return int32(readLock(m_world)->joints.liveCount()); }
