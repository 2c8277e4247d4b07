#include "step/contact_update.h"

#include "geometry/gjk.h"
#include "geometry/manifold.h"
#include "model/islands.h"
#include "step/corrections/seamless_ground.h"
#include "step/one_way_contacts.h"

namespace manybox {
namespace {

/// How far touching shapes may slide before their manifold is renewed: within the slop, and little beside the probe.
constexpr float maxKeptDrift = 0.5f * b2_linearSlop;
constexpr float maxKeptShareOfSize = 0.02f;

/// Which points persist is hard to predict, so it is looked up.
MANYBOX_INLINE void carryImpulses(const b2Manifold& from, const b2Manifold& fresh, b2Vec2 (&impulses)[2]) {
    const b2ManifoldPoint* const old = from.points;
    const b2Vec2 sources[] = {{0.0f, 0.0f},
                              {old[0].normalImpulse, old[0].tangentImpulse},
                              {old[1].normalImpulse, old[1].tangentImpulse},
                              {old[0].normalImpulse, old[0].tangentImpulse}};
    const uint32_t present = uint32_t(from.pointCount > 0) | uint32_t(from.pointCount > 1) << 1;
    for (int i = 0; i < 2; ++i) {
        const uint32_t key = fresh.points[i].id.key;
        impulses[i] = sources[(uint32_t(old[0].id.key == key) | uint32_t(old[1].id.key == key) << 1) & present];
    }
}

MANYBOX_INLINE void keepManifold(World& world, uint32_t index, Pair& pair, const b2Manifold& manifold) {
    b2Manifold& kept = world.contacts.edit(index).manifold;
    const bool pointCountChanged = kept.pointCount != manifold.pointCount;
    b2Vec2 impulses[2];
    carryImpulses(kept, manifold, impulses);
    kept = manifold;
    for (int i = 0; i < 2; ++i) {
        kept.points[i].normalImpulse = impulses[i].x;
        kept.points[i].tangentImpulse = impulses[i].y;
    }
    pair.manifoldChecksum = checksumOf(manifold);
    if (!pointCountChanged || !pair.has(Pair::linked)) return;
    refreshContactEntry(world, index);
    if (manifold.pointCount > 1 && world.hooks.events.gathers(b2_hitEvents)) world.events.newPoints.add(index);
}

/// A rounded shape's one point gets another id as it rolls between a face and a corner, and should keep its impulse.
void followRolling(b2Manifold& kept, const b2Manifold& manifold) {
    const bool atCorner = kept.type == b2Manifold::e_circles || manifold.type == b2Manifold::e_circles;
    if (atCorner && kept.pointCount == 1 && manifold.pointCount == 1) kept.points[0].id = manifold.points[0].id;
}

bool mayHaveSeam(const World& world, const Pair& pair) {
    return !(world.bodies[pair.probeBody].isDynamic() && world.bodies[pair.frameBody].isDynamic()) &&
           world.corrects(b2_seamlessGround);
}

/// Fills in the arguments of collide, and clears the manifold.
MANYBOX_INLINE void poseCollision(const World& world, const Pair& pair, Collision& collision) {
    const Proxy &proxyA = world.proxies[pair.proxyA], &proxyB = world.proxies[pair.proxyB];
    collision.a = &world.convexes[proxyA.convex];
    collision.b = &world.convexes[proxyB.convex];
    collision.bInA = b2MulT(world.bodies[proxyA.body].transform, world.bodies[proxyB.body].transform);
    collision.manifold = {};
}

MANYBOX_INLINE void smoothCollision(const World& world, uint32_t index, const Pair& pair, float time, Collision& made) {
    if (made.manifold.pointCount == 0 || !(pair.has(Pair::outlined) || mayHaveSeam(world, pair))) return;
    const bool unsure = smoothSeam(world, pair, time, world.contacts[index].manifold, made.manifold);
    made.proximity.slack = unsure ? -1.0f : b2Min(made.proximity.slack, maxKeptDrift);
}

/// Returns whether the shapes touch. Leaves the contact's own cache lines alone when they stay apart.
MANYBOX_INLINE bool takeCollision(World& world, uint32_t index, Pair& pair, Collision& made) {
    const Convex &convexA = *made.a, &convexB = *made.b;
    b2Manifold& manifold = made.manifold;
    pair.separation = made.proximity.separation;
    pair.slack = made.proximity.slack;
    if (pair.has(Pair::oneWay)) applyOneWay(world, pair, manifold);
    if (manifold.pointCount == 0) {
        if (pair.has(Pair::touching)) world.contacts.edit(index).manifold.pointCount = 0;
        return false;
    }

    const float size = pair.probeExtent + (pair.has(Pair::probeIsA) ? made.a : made.b)->radius;
    pair.slack = b2Min(pair.slack, b2Min(maxKeptDrift, maxKeptShareOfSize * size));
    if (convexA.isRounded() || convexB.isRounded()) followRolling(world.contacts.edit(index).manifold, manifold);
    keepManifold(world, index, pair, manifold);
    return true;
}

bool overlapSensor(World& world, uint32_t index, Pair& pair) {
    const Convex& convexA = world.convexes[world.proxies[pair.proxyA].convex];
    const Convex& convexB = world.convexes[world.proxies[pair.proxyB].convex];
    if (world.contacts[index].manifold.pointCount != 0) world.contacts.edit(index).manifold.pointCount = 0;
    pair.manifoldChecksum = checksumOf(world.contacts[index].manifold);
    pair.slack = 0.0f;
    pair.separation =
        separationOf(convexA, world.bodies[pair.bodyA()].transform, convexB, world.bodies[pair.bodyB()].transform);
    return isOverlap(pair.separation);
}

/// Returns whether the game should hear of a change.
MANYBOX_INLINE bool finishUpdate(World& world, uint32_t index, Pair& pair, const ProbePose& pose, bool touching) {
    const bool wasTouching = (pair.flags & (Pair::touching | Pair::endReported)) == Pair::touching;
    pair.seenCentroid = pose.centroid;
    pair.seenRotation = pose.rotation;
    setTouching(world, index, pair, touching);
    pair.set(Pair::endReported, false);
    return touching != wasTouching;
}

} // namespace

void replaceManifold(World& world, uint32_t index, b2Manifold manifold) {
    Pair& pair = world.pairs.edit(index);
    pair.slack = -1.0f;
    keepManifold(world, index, pair, manifold);
}

bool recomputeManifold(World& world, uint32_t index, const ProbePose& pose, float time) {
    Pair& pair = world.pairs.edit(index);
    if (pair.has(Pair::sensor)) return finishUpdate(world, index, pair, pose, overlapSensor(world, index, pair));
    Collision made;
    findCollision(world, index, time, made);
    return adoptCollision(world, index, pose, made);
}

void findCollision(const World& world, uint32_t index, float time, Collision& made) {
    const Pair& pair = world.pairs[index];
    poseCollision(world, pair, made);
    made.proximity = collide(made.manifold, *made.a, *made.b, made.bInA);
    smoothCollision(world, index, pair, time, made);
}

bool adoptCollision(World& world, uint32_t index, const ProbePose& pose, Collision& made) {
    Pair& pair = world.pairs.edit(index);
    return finishUpdate(world, index, pair, pose, takeCollision(world, index, pair, made));
}

uint64_t recomputeManifolds(World& world, Span<const uint32_t> items, const uint32_t* contacts, const ProbePose* poses,
                            bool withAvx2) {
    Collision collisions[maxCollisions];
    Pair* pairs[maxCollisions];
    uint32_t solids[maxCollisions], count = 0;
    uint64_t changed = 0;
    for (const uint32_t item : items) {
        Pair& pair = world.pairs.edit(contacts[item]);
        if (pair.has(Pair::sensor)) {
            changed |= uint64_t(recomputeManifold(world, contacts[item], poses[item])) << item;
            continue;
        }
        const void* lines[] = {&pair, &world.contacts[contacts[item]]}; // a branch would be mispredicted
        prefetchToWrite(lines[pair.has(Pair::touching) ? 1 : 0]);
        poseCollision(world, pair, collisions[count]);
        pairs[count] = &pair;
        solids[count++] = item;
    }
    collideEach({collisions, count}, withAvx2);

    // Those with points go first, so that the branches on that are predictable.
    uint32_t order[maxCollisions], front = 0;
    for (uint32_t i = 0; i < count; ++i) {
        order[front] = order[count - 1 - (i - front)] = i;
        front += collisions[i].manifold.pointCount > 0 ? 1 : 0;
    }
    for (const uint32_t i : Span<uint32_t>{order, count}) {
        const uint32_t item = solids[i];
        smoothCollision(world, contacts[item], *pairs[i], 1.0f, collisions[i]);
        const bool touching = takeCollision(world, contacts[item], *pairs[i], collisions[i]);
        changed |= uint64_t(finishUpdate(world, contacts[item], *pairs[i], poses[item], touching)) << item;
    }
    return changed;
}

bool adoptManifold(World& world, uint32_t index, const ProbePose& pose, Collision& made) {
    smoothCollision(world, index, world.pairs[index], 1.0f, made);
    return adoptCollision(world, index, pose, made);
}

} // namespace manybox
