// A joint: what all kinds share, and the state of its own kind.
#pragma once

#include "base/index_lists.h"
#include "model/body.h"
#include "model/joint_states.h"

#include <box2d/b2_joint.h>

namespace manybox {

struct alignas(32) Joint {
    /// The b2RevoluteJoint or sibling that the game sees, which is only a pointer to its virtual table.
    alignas(b2Joint) char handle[sizeof(b2Joint)];

    /// A and B, then for a gear the other body of each of its two joints. One body may appear twice.
    uint32_t bodies[4] = {nullIndex, nullIndex, nullIndex, nullIndex};
    uint8_t type; ///< A b2JointType.
    uint8_t colour;
    bool linked; ///< It has a colour and is in an island's list.
    bool collideConnected;
    uint32_t islandPosition;
    JointState state;

    uint32_t newer = nullIndex;
    uint32_t older = nullIndex;
    IndexList gears; ///< Those that couple this joint, in World::lists: twice the gear's index, plus 1 for its joint2.
    bool farewellSaid; ///< The destruction listener has been told.
    b2JointEdge edgeA;
    b2JointEdge edgeB;
    World* world;
    uint64_t id; ///< Zero once destroyed.
    b2JointUserData userData;

    uint32_t index() const { return uint32_t(id) & (maxObjects - 1); }
    uint32_t bodyCount() const { return bodies[2] == nullIndex ? 2 : 4; }

    /// Such a joint is never linked. It is a gear that has lost one of its joints, and keeps only bodies A and B; or it
    /// joins a body to itself, and is not a mouse joint, in which A takes no part.
    bool isInert() const {
        return type == e_gearJoint ? bodyCount() == 2 : bodies[0] == bodies[1] && type != e_mouseJoint;
    }
};

inline uint32_t indexOf(JointReference joint) { return uint32_t(joint.id) & (maxObjects - 1); }

inline const Joint& recordOf(const b2Joint* handle) { return *reinterpret_cast<const Joint*>(handle); }
inline b2Joint* handleOf(const Joint& joint) { return reinterpret_cast<b2Joint*>(const_cast<char*>(joint.handle)); }

/// Calls `visit(state)` with the member of JointState that the joint uses.
template <class Visit>
void visitState(const Joint& joint, Visit&& visit) {
    switch (joint.type) {
    case e_revoluteJoint: visit(joint.state.revolute); break;
    case e_prismaticJoint: visit(joint.state.prismatic); break;
    case e_distanceJoint: visit(joint.state.distance); break;
    case e_pulleyJoint: visit(joint.state.pulley); break;
    case e_mouseJoint: visit(joint.state.mouse); break;
    case e_gearJoint: visit(joint.state.gear); break;
    case e_wheelJoint: visit(joint.state.wheel); break;
    case e_weldJoint: visit(joint.state.weld); break;
    case e_frictionJoint: visit(joint.state.friction); break;
    case e_motorJoint: visit(joint.state.motor); break;
    default: break;
    }
}

/// Calls `visit(name, value, FieldRole)` for each field of the joint's own kind.
template <class Visit>
void forEachField(const Joint& joint, Visit&& visit) {
    visitState(joint, [&](const auto& state) { state.forEachField(visit); });
}

} // namespace manybox
