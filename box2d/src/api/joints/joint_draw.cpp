// b2Joint::Draw: a sketch of each kind of joint, in segments and points.
#include "api/joints/access.h"
#include "api/read_lock.h"
#include "api/world_checks.h"
#include "base/trigonometry.h"

#include <box2d/box2d.h>

using namespace manybox;

namespace {

constexpr float markPixels = 4.0f;
constexpr float dialRadius = 0.5f * b2_lengthUnitsPerMeter;
constexpr float stopHalfWidth = 0.25f * b2_lengthUnitsPerMeter;

/// A joint's anchors, and the pens to draw it with.
struct Sketch {
    b2Draw& draw;
    b2Vec2 anchorA, anchorB;
    b2Color link{0.5f, 0.8f, 0.8f};
    b2Color guide{0.7f, 0.7f, 0.7f};
    b2Color lower{0.3f, 0.9f, 0.3f};
    b2Color upper{0.9f, 0.3f, 0.3f};

    void markAnchors() const {
        draw.DrawPoint(anchorA, markPixels, link);
        draw.DrawPoint(anchorB, markPixels, link);
    }

    /// From anchor A to anchor B by way of two other points.
    void thread(b2Vec2 first, b2Vec2 second) const {
        draw.DrawSegment(anchorA, first, link);
        draw.DrawSegment(first, second, link);
        draw.DrawSegment(second, anchorB, link);
    }

    /// From each body's origin to its anchor, and between the anchors.
    void tie(b2Vec2 originA, b2Vec2 originB) const {
        draw.DrawSegment(originA, anchorA, link);
        draw.DrawSegment(anchorA, anchorB, link);
        draw.DrawSegment(anchorB, originB, link);
    }

    void hand(float angle, const b2Color& colour) const {
        draw.DrawSegment(anchorB, anchorB + dialRadius * rotationOf(angle).GetXAxis(), colour);
    }

    void dial(float angle, const Drive& drive) const {
        draw.DrawCircle(anchorB, dialRadius, guide);
        hand(angle, guide);
        if (!drive.enableLimit) return;
        hand(drive.lower, lower);
        hand(drive.upper, upper);
    }

    /// A bar across the axis, unless the bound is no bound.
    void stop(b2Vec2 axis, float bound, const b2Color& colour) const {
        if (b2Abs(bound) == b2_maxFloat) return;
        const b2Vec2 middle = anchorA + bound * axis, across = stopHalfWidth * axis.Skew();
        draw.DrawSegment(middle - across, middle + across, colour);
    }

    void rail(b2Vec2 axis, const Drive& drive) const {
        draw.DrawSegment(anchorA, anchorB, link);
        draw.DrawSegment(anchorA - dialRadius * axis, anchorA + dialRadius * axis, guide);
        markAnchors();
        if (!drive.enableLimit) return;
        stop(axis, drive.lower, lower);
        stop(axis, drive.upper, upper);
    }

    void rod(const DistanceState& state) const {
        draw.DrawSegment(anchorA, anchorB, link);
        if (state.minLength == state.maxLength) return;
        b2Vec2 axis = anchorB - anchorA;
        axis.Normalize();
        draw.DrawPoint(anchorA + state.length * axis, markPixels, guide);
        if (state.minLength > b2_linearSlop) stop(axis, state.minLength, lower);
        stop(axis, state.maxLength, upper);
    }
};

} // namespace

void b2Joint::Draw(b2Draw* draw) const {
    const auto lock = readLock(this);
    constexpr const char* call = "b2Joint::Draw";
    if (!checkAlive(call, "the joint", recordOf(this)) || !checkNotNull(call, "draw", draw)) return;
    // Copies, since drawing may destroy the joint.
    const Sketch sketch{*draw, GetAnchorA(), GetAnchorB()};
    const JointState state = stateOf(this);
    const b2Transform frameA = bodyAOf(this).transform, frameB = bodyBOf(this).transform;
    switch (GetType()) {
    case e_revoluteJoint: {
        const float angle = coordinateOf(recordOf(this));
        sketch.tie(frameA.p, frameB.p);
        sketch.dial(angle, state.revolute.drive);
        break;
    }
    case e_prismaticJoint: sketch.rail(b2Mul(frameA.q, state.prismatic.localAxis), state.prismatic.drive); break;
    case e_wheelJoint: sketch.rail(b2Mul(frameA.q, state.wheel.localAxis), state.wheel.drive); break;
    case e_distanceJoint: sketch.rod(state.distance); break;
    case e_pulleyJoint: sketch.thread(state.pulley.groundAnchorA, state.pulley.groundAnchorB); break;
    case e_mouseJoint:
        draw->DrawSegment(sketch.anchorA, sketch.anchorB, sketch.guide);
        sketch.markAnchors();
        break;
    default: sketch.tie(frameA.p, frameB.p);
    }
}
