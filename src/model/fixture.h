// A fixture, and the proxies that stand for its shape's children.
#pragma once

#include "base/index_lists.h"
#include "model/body.h"

#include <box2d/b2_fixture.h>

namespace manybox {

/// Like BodyHandle.
struct FixtureHandle : b2Fixture {};

/// Each member is listed in fields.h.
struct alignas(cacheLineBytes) Fixture : FixtureHandle {
    uint32_t older = nullIndex; ///< First, for b2_internals.h.
    uint32_t newer = nullIndex;
    World* world;
    uint64_t id; ///< Zero once destroyed.
    uint32_t body;
    b2Filter filter;
    bool sensor;
    bool sensesAll;
    bool thick;
    uint8_t shapeType; ///< A b2Shape::Type.
    bool goodbyeSaid;  ///< The destruction listener has been told.
    bool outlinePiece;
    float friction;
    float restitution;
    float restitutionThreshold;
    float density;
    IndexList proxies; ///< One for each child, in World::lists, for the fixture's whole life.
    b2FixtureUserData userData;
    b2Vec2 oneWayNormal; ///< Of any length. See one_way.h.
    float tangentSpeed;
    float rollingResistance;

    uint32_t index() const { return slotOf(id); }
};

/// In the base, `aabb` covers the last step's motion and `proxyId` is this proxy's index.
struct alignas(cacheLineBytes) Proxy : b2FixtureProxy {
    b2AABB fat; ///< What the tree holds: `aabb` with room to move.
    uint32_t body;
    uint32_t convex; ///< The committed geometry, in World::convexes.
    uint32_t next = nullIndex;
    uint8_t bodyType;
    bool placed; ///< In a tree, which it is while its body is enabled.
    bool alive;  ///< A freed one keeps its `fixture`, for a thread that is still reading a contact of a lent world.
};

inline const Fixture& recordOf(const b2Fixture* handle) { return *static_cast<const Fixture*>(handle); }
inline b2Fixture* handleOf(const Fixture& fixture) { return const_cast<Fixture*>(&fixture); }

} // namespace manybox
