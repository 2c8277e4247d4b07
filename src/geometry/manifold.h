// Where two convex shapes touch.
#pragma once

#include "base/array.h"
#include "geometry/convex.h"

#include <cassert>

namespace manybox {

struct Proximity {
    /// A lower bound on the distance between the surfaces, negative if they overlap. It holds with or without points.
    float separation;

    /// How far the shapes can move against each other before a point appears or vanishes by crossing the other's
    /// surface; 0 if that cannot be told. Points that slide off the end of a face are not foreseen.
    float slack;
};

using Collider = Proximity (*)(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA);

/// The rows of manifold_pairs.h, by the types of A and B.
struct ColliderTable {
    static constexpr int typeLimit = 8;
    Collider byTypes[typeLimit][typeLimit];
    uint8_t passesThrough[typeLimit]; ///< For each type, a bit for each that it has no collider with.
};

extern const ColliderTable colliders;

inline bool canCollide(const Convex& a, const Convex& b) {
    const uint32_t types = colliders.passesThrough[a.type];
    return types == 0 || (types >> b.type & 1U) == 0; // most pairs spare the load of b
}

/// Whether `a` can be shape A of a contact with `b`. Shapes of different classes collide in one order at most.
inline bool collideInOrder(const Convex& a, const Convex& b) { return colliders.byTypes[a.type][b.type] != nullptr; }

/// Leaves the impulses alone. If pointCount comes out 0, the other fields mean nothing. `bInA` is b2MulT(frameA,
/// frameB).
inline Proximity collide(b2Manifold& manifold, const Convex& a, const Convex& b, const b2Transform& bInA) {
    assert(collideInOrder(a, b));
    return colliders.byTypes[a.type][b.type](manifold, a, b, bInA);
}

/// The arguments and the results of collide.
struct Collision {
    const Convex *a, *b;
    b2Transform bInA;
    b2Manifold manifold;
    Proximity proximity;
};

/// As many as collideEach takes.
constexpr uint32_t maxCollisions = 64;

/// Gives each what collide would, and sooner, since it takes pairs of polygons in lanes. Their impulses must be zero.
void collideEach(Span<Collision> collisions, bool withAvx2);

/// Whether collideInLanes takes the pair: capsules and polygons of up to four corners, of which one is rounded.
inline bool collidesInLanes(const Convex& a, const Convex& b) {
    return (a.isRounded() || b.isRounded()) && a.type != b2Shape::e_edge && b.hasFaces() &&
           b2Max(a.count, b.count) <= 4;
}

constexpr uint32_t maxCollisionLanes = 8;

/// Gives the first `count`, at least one, the bits that collide would, and sooner. It overwrites the others.
void collideInLanes(Collision (&collisions)[maxCollisionLanes], uint32_t count, bool withAvx2);

/// Each takes maxCollisionLanes pairs.
struct WideColliders {
    void (*cores)(Collision* collisions);
    void (*smallPolygons)(Collision* const* pairs); ///< Of up to four corners.
    void (*largePolygons)(Collision* const* pairs); ///< Of up to eight.
};

/// Null in a build for another processor.
const WideColliders* avx2Colliders();

} // namespace manybox
