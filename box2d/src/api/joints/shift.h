// The points of the world that joints hold, which move with its origin.
#pragma once

#include "api/handles.h"
#include "base/float_mode.h"

namespace manybox {

inline void shiftJoint(const Joint& joint, b2Vec2 origin) {
    const EngineFloatMode mode;
    if (joint.type == e_mouseJoint) edit(joint).state.mouse.target -= origin;
    if (joint.type != e_pulleyJoint) return;
    PulleyState& pulley = edit(joint).state.pulley;
    pulley.groundAnchorA -= origin;
    pulley.groundAnchorB -= origin;
}

} // namespace manybox
