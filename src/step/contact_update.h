// Bringing one contact up to date with its bodies' poses. The narrow phase and continuous collision share this.
#pragma once

#include "base/lanes_scalar.h"
#include "geometry/manifold.h"
#include "model/world.h"
#include "step/drift.h"

namespace manybox {

inline float measureDrift(const Pair& pair, const Body& probe, const Body& frame, ProbePose& pose) {
    const Pair* pairs = &pair;
    const Body *probes = &probe, *frames = &frame;
    FloatScalar slack;
    return measureDrift(&pairs, &probes, &frames, &pose, slack).value;
}

/// Covers all but the impulses, which the solver rewrites.
MANYBOX_INLINE uint32_t checksumOf(const b2Manifold& manifold) {
    const auto word = [](const b2Vec2& vector) {
        const auto bits = bitCast<uint64_t>(vector);
        return bits ^ bits >> 29;
    };
    const uint64_t sum = word(manifold.points[0].localPoint) * 0x9E3779B97F4A7C15U +
                         word(manifold.points[1].localPoint) * 0xC2B2AE3D27D4EB4FU +
                         word(manifold.localNormal) * 0x165667B19E3779F9U +
                         word(manifold.localPoint) * 0xD6E8FEB86659FD93U;
    return uint32_t(sum >> 32) + uint32_t(manifold.pointCount) * 4 + uint32_t(manifold.type);
}

/// Such a manifold cannot be kept: the game's edit lasts for one step, as in Box2D.
MANYBOX_INLINE bool wasEdited(const World& world, uint32_t index, const Pair& pair) {
    return world.exposure.manifolds.wasUsed() && world.exposure.manifolds.contains(index) && pair.has(Pair::touching) &&
           checksumOf(world.contacts[index].manifold) != pair.manifoldChecksum;
}

/// Computes the manifold, carries over the impulses of points that persist, and sets Pair::touching. Returns whether
/// the game should hear that it changed. Workers may call it for distinct contacts. `time` is the fraction of the
/// step to which its bodies are wound back.
bool recomputeManifold(World& world, uint32_t index, const ProbePose& pose, float time = 1.0f);

/// Its two halves, for a contact that is no sensor. The first only reads the world.
void findCollision(const World& world, uint32_t index, float time, Collision& made);
bool adoptCollision(World& world, uint32_t index, const ProbePose& pose, Collision& made);

/// recomputeManifold for some of at most maxCollisions contacts, at the end of the step. `items` are positions in
/// `contacts` and `poses`. Returns a bit for each position whose change the game should hear of.
uint64_t recomputeManifolds(World& world, Span<const uint32_t> items, const uint32_t* contacts, const ProbePose* poses,
                            bool withAvx2);

/// The same for a pair that has been through collideInLanes.
bool adoptManifold(World& world, uint32_t index, const ProbePose& pose, Collision& made);

/// Gives a touching contact other points, and carries over the impulses of those that persist.
void replaceManifold(World& world, uint32_t index, b2Manifold manifold);

} // namespace manybox
