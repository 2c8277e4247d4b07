#include "solver/rotation_cap.h"

namespace manybox {
namespace {

/// Enough for the rounding of an anchor that was given in world coordinates, some kilometres from the origin.
constexpr float maxEccentricity = 0.2f * b2_linearSlop;

bool isCentred(const Body& body, b2Vec2 localPoint) {
    return b2DistanceSquared(localPoint, body.localCenter) <= maxEccentricity * maxEccentricity;
}

/// Whether the joint looks the same at any angle of the body.
bool allowsSpin(const Joint& joint, const Body& body) {
    const bool isB = joint.bodies[1] == body.index();
    const auto atCentre = [&](const Anchors& anchors) {
        return isCentred(body, isB ? anchors.localB : anchors.localA);
    };
    const JointState& state = joint.state;
    switch (joint.type) {
    case e_revoluteJoint: return atCentre(state.revolute.anchors);
    case e_distanceJoint: return atCentre(state.distance.anchors);
    case e_pulleyJoint: return atCentre(state.pulley.anchors);
    case e_frictionJoint: return atCentre(state.friction.anchors);
    case e_motorJoint: return atCentre({state.motor.linearOffset, b2Vec2(0.0f, 0.0f)});
    case e_wheelJoint: return isB && atCentre(state.wheel.anchors); // The axis turns with A.
    case e_mouseJoint: return !isB || isCentred(body, state.mouse.localAnchorB);
    case e_gearJoint: return true; // Its hinge or slider is a joint of this body too.
    default: return false;         // A weld or a slider turns the other body along.
    }
}

bool isWheel(const World& world, const Body& body) {
    for (uint32_t proxy = body.firstProxy; proxy != nullIndex; proxy = world.proxies[proxy].next) {
        const Convex& convex = world.convexes[world.proxies[proxy].convex];
        if (convex.kind != Convex::Kind::circle || !isCentred(body, convex.centroid)) return false;
    }
    for (const b2JointEdge* edge = body.joints; edge != nullptr; edge = edge->next)
        if (!allowsSpin(recordOf(edge->joint), body)) return false;
    return body.firstProxy != nullIndex;
}

} // namespace

float rotationCapOf(const World& world, const Body& body) {
    return isWheel(world, body) ? maxWheelRotation : b2Min(world.state.maxRotation, maxWheelRotation);
}

} // namespace manybox
