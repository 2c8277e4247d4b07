// The methods of b2World that create, destroy and find joints.
#include "api/handles.h"
#include "api/joints/definitions.h"
#include "api/read_lock.h"
#include "base/float_mode.h"
#include "model/joints.h"
#include "record/hooks.h"

using namespace manybox;

namespace {

constexpr const char* createJointCall = "b2World::CreateJoint";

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

// Each stores a member of a definition in a field, mended if need be, or reports it and returns false.

bool takeMember(const char* name, float value, Allowed allowed, float& field) {
    return takeNumber(createJointCall, name, value, allowed, field);
}

bool takeMember(const char* name, b2Vec2 value, Allowed /*allowed*/, b2Vec2& field) {
    field = value;
    return checkPoint(createJointCall, name, value);
}

bool takeMember(const char* /*name*/, bool value, Allowed /*allowed*/, bool& field) {
    field = value;
    return true;
}

bool takeMember(const char* name, const b2Joint* joint, Allowed /*allowed*/, JointReference& field) {
    field.id = joint->GetId();
    if (joint->GetType() == e_revoluteJoint || joint->GetType() == e_prismaticJoint) return true;
    reportError(b2Status::invalidArgument, createJointCall, "%s has type %d, but must be revolute or prismatic", name,
                int(joint->GetType()));
    return false;
}

bool readDefinition(const World& world, const b2JointDef& def, JointState& state) {
    if (!JointKinds::has(def.type)) {
        reportError(b2Status::invalidArgument, createJointCall, "type %d is not a kind of joint", int(def.type));
        return false;
    }
    bool good = checkMembers(world, def);
    visitKind(def.type, [&](auto blank) {
        using State = decltype(blank);
        const auto& own = static_cast<const typename State::Def&>(def);
        forEachDefField(state.emplace<State>(), [&](const char* name, auto& field, auto from) {
            good = good && takeMember(name, own.*from.member, from.allowed, field);
        });
    });
    return good;
}

} // namespace

b2Joint* b2World::CreateJoint(const b2JointDef* def) {
    World& world = *m_world;
    if (!checkUnlocked(createJointCall, world) || !checkNotNull(createJointCall, "def", def) ||
        !checkRoom(createJointCall, "joints", world.joints.liveCount(), 1, JointEntry::maxCount))
        return nullptr;

    const WriteLock lock(world);
    JointState state{};
    if (!readDefinition(world, *def, state)) return nullptr;
    record<&b2World::CreateJoint>(world, def);
    b2Joint* joint = nullptr;
    guardMemory(createJointCall, [&] {
        const EngineFloatMode mode;
        joint = handleOf(recordCreated(world.joints[createJoint(world, *def, state)]));
    });
    return joint;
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
