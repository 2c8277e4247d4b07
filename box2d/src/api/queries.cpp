// b2World's box queries and ray casts. They write nothing, so any number of threads may run them at once.
#include "api/checks.h"
#include "api/read_lock.h"
#include "model/shapes.h"

#include <box2d/b2_world.h>

using namespace manybox;

namespace {

/// Changes when a walk over the trees can no longer go on.
MANYBOX_INLINE uint64_t revisionOf(const World& world) {
    return world.staticTree.revision() + world.movingTree.revision();
}

/// Loading a file frees the world that the walk began in.
MANYBOX_INLINE bool isUnchanged(const World* present, const World* walked, uint64_t revision) {
    return present == walked && revisionOf(*walked) == revision;
}

MANYBOX_NOINLINE bool refuseToGoOn(const char* call) {
    reportError(b2Status::worldChanged, call, "the callback added or removed a fixture, and did not stop the query");
    return false;
}

/// A box may be infinite.
bool checkBound(const char* call, const char* name, b2Vec2 bound) {
    return (!isNaN(bound.x) && !isNaN(bound.y)) || refuseVector(call, name, bound, "a number");
}

} // namespace

void b2World::QueryAABB(b2QueryCallback* callback, const b2AABB& aabb) const {
    const auto lock = readLock(m_world);
    const char* call = "b2World::QueryAABB";
    if (!checkNotNull(call, "callback", callback) || !checkBound(call, "lowerBound", aabb.lowerBound) ||
        !checkBound(call, "upperBound", aabb.upperBound))
        return;
    const World& world = *m_world;
    const b2AABB box = aabb; // the callback may change the game's
    const uint64_t revision = revisionOf(world);
    const auto report = [&](uint32_t proxy) {
        return callback->ReportFixture(world.proxies[proxy].fixture) &&
               (isUnchanged(m_world, &world, revision) || refuseToGoOn(call));
    };
    if (world.staticTree.query(box, report)) world.movingTree.query(box, report);
}

void b2World::RayCast(b2RayCastCallback* callback, const b2Vec2& point1, const b2Vec2& point2) const {
    const auto lock = readLock(m_world);
    const char* call = "b2World::RayCast";
    if (!checkNotNull(call, "callback", callback) || !checkPoint(call, "point1", point1) ||
        !checkPoint(call, "point2", point2))
        return;
    if (point1 == point2) {
        refuseVector(call, "point2", point2, "different from point1");
        return;
    }
    const World& world = *m_world;
    const uint64_t revision = revisionOf(world);
    b2RayCastInput ray = {point1, point2, 1.0f};
    const auto test = [&](uint32_t index, float maxFraction) {
        const Proxy& proxy = world.proxies[index];
        Convex scratch;
        b2RayCastOutput hit;
        ray.maxFraction = maxFraction;
        if (!castRay(currentConvex(world, proxy, scratch), ray, world.bodies[proxy.body].transform, hit))
            return maxFraction;

        const b2Vec2 point = (1.0f - hit.fraction) * ray.p1 + hit.fraction * ray.p2;
        const float wanted = callback->ReportFixture(proxy.fixture, point, hit.normal, hit.fraction);
        if (wanted == 0.0f || !(isUnchanged(m_world, &world, revision) || refuseToGoOn(call))) return 0.0f;
        return wanted > 0.0f ? b2Min(wanted, 1.0f) : maxFraction;
    };
    const float remaining = world.staticTree.castRay(ray.p1, ray.p2, 1.0f, test);
    if (remaining > 0.0f) world.movingTree.castRay(ray.p1, ray.p2, remaining, test);
}
