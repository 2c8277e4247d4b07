// A rigid body.
#pragma once

#include "base/memory.h"
#include "base/trigonometry.h"

#include <box2d/b2_body.h>

namespace manybox {

struct World;

/// An id is a serial number above a pool index, so ids rise in order of creation and lead straight to their object.
constexpr uint32_t idIndexBits = 26;
constexpr uint32_t maxObjects = 1U << idIndexBits;
inline uint32_t slotOf(uint64_t id) { return uint32_t(id) & (maxObjects - 1); }

/// The furthest that anything may be from its origin, in length units. Squares of distances still fit in a float.
constexpr float maxCoordinate = 1e18f;

/// The one cache line of a body that contacts and joints read. The solver loads it in rows of four floats: see
/// gathered_rows.h.
struct Motion {
    b2Transform transform;
    b2Vec2 center; ///< Of mass, in the world.
    float angle;   ///< Without Body::turns.
    uint8_t type;  ///< A b2BodyType.
    bool awake;    ///< Never set on a static body. Set only by wakeBody, and clear once the body is gone.
    bool enabled;
    bool bullet;
    b2Vec2 linearVelocity;
    float angularVelocity;
    uint32_t solverSlot; ///< Scratch: meaningful only while the body's island is being solved.
    float inverseMass;
    float inverseInertia;
    b2Vec2 localCenter;

    bool isStatic() const { return type == b2_staticBody; }
    bool isDynamic() const { return type == b2_dynamicBody; }

    /// Places the centre of mass, and derives the transform.
    void moveTo(b2Vec2 newCenter, float newAngle) {
        if (newAngle != angle) transform.q = rotationOf(newAngle);
        center = newCenter;
        angle = newAngle;
        transform.p = center - b2Mul(transform.q, localCenter);
    }
};
static_assert(sizeof(Motion) == cacheLineBytes);

/// With public constructors, which fields.cpp needs of a base to count the members of a Body.
struct BodyHandle : b2Body {};

/// Each member is listed in fields.h, and b2_internals.h has the offsets of some.
struct alignas(cacheLineBytes) Body : BodyHandle, Motion {
    b2Vec2 force;
    float torque;
    float sleepTime;
    float linearDamping;
    float angularDamping;
    float gravityScale;
    float mass;

    /// Where the body was at the fraction `sweepStart` of the last step; it went straight from there to its present
    /// pose. A body that is asleep, static or just placed has its present pose here.
    b2Vec2 sweepCenter;
    float sweepAngle;
    float sweepStart;

    uint32_t firstProxy = nullIndex; ///< The proxies of all fixtures, in the fixtures' order, through Proxy::next.
    bool sleepAllowed;
    bool fixedRotation;
    bool lockX, lockY; ///< They count only on a dynamic body. See solver/axis_locks.h.
    World* world;

    alignas(8) uint64_t id; ///< Zero once destroyed.
    uint32_t older = nullIndex;
    int32_t turns; ///< The whole turns that have been taken out of `angle`. See angles.h.
    uint32_t newer = nullIndex;
    uint32_t island = nullIndex; ///< Every enabled body that is not static has one.
    uint32_t contactColours;     ///< One bit for each colour that a contact of this dynamic body has taken.
    uint32_t jointColours;
    float inertia; ///< About the centre of mass.
    uint32_t newestFixture = nullIndex;
    b2ContactEdge* contacts;
    b2JointEdge* joints;
    b2BodyUserData userData;

    uint32_t index() const { return slotOf(id); }
    bool hasLock() const { return (lockX || lockY) && isDynamic(); }

    /// Records that the body has not moved since the last step.
    void resetSweep() {
        sweepCenter = center;
        sweepAngle = angle;
        sweepStart = 0.0f;
    }
};

/// Zeroes what a velocity, a displacement or an impulse has along the axes that `locks` has locked.
template <class Locks, class Change>
MANYBOX_INLINE void dropLockedAxes(const Locks& locks, Change& change) {
    if (locks.lockX) change.x = 0;
    if (locks.lockY) change.y = 0;
}

/// Starts to load the two cache lines that every step writes.
inline void prefetchMotion(const Body& body) {
    prefetchToWrite(&body.transform);
    prefetchToWrite(&body.force);
}

inline const Body& recordOf(const b2Body* handle) { return *static_cast<const Body*>(handle); }

/// Handles have no data. Their inline setters write only to bodies that are stamped already: see InlineWrites.
inline b2Body* handleOf(const Body& body) { return const_cast<Body*>(&body); }

} // namespace manybox
