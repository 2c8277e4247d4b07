// b2World's box queries and ray casts. They write nothing, so any number of threads may run them at once.
#include "api/read_lock.h"
#include "api/world_checks.h"
#include "base/call_guard.h"
#include "geometry/shape_checks.h"
#include "model/shapes.h"
#include "model/world_space.h"

#include <box2d/b2_world.h>

using namespace manybox;

namespace {

/// Games aim at b2_maxFloat for a ray without end. Only so much of one is cast, since its length gets squared.
constexpr float longestRay = 1e12f;

} // namespace

void b2World::QueryAABB(b2QueryCallback* callback, const b2AABB& aabb) const {
    const auto lock = readLock(m_world);
    const CallGuard call("b2World::QueryAABB");
    if (!checkNotNull(call, "callback", callback) || !checkBox(call, aabb)) return;
    const World& world = *m_world;
    const b2AABB box = aabb; // the callback may change the game's
    runBoxQuery(WorldSpace(&m_world), box, [&call, &world, callback](uint32_t proxy) {
        return call.callGame([&] { return callback->ReportFixture(world.proxies[proxy].fixture); });
    });
}

void b2World::RayCast(b2RayCastCallback* callback, const b2Vec2& point1, const b2Vec2& point2) const {
    const auto lock = readLock(m_world);
    const CallGuard call("b2World::RayCast");
    if (!checkNotNull(call, "callback", callback) || !checkPoint(call, "point1", point1) ||
        !checkFinite(call, "point2", point2) || point1 == point2)
        return;
    const World& world = *m_world;
    const b2Vec2 from = point1;
    const float share = isPoint(point2) ? 1.0f : longestRay / b2Max(b2Abs(point2.x), b2Abs(point2.y));
    const b2Vec2 to = isPoint(point2) ? point2 : from + share * (point2 - from);
    const auto test = [&call, &world, callback, from, to, share](uint32_t index, float maxFraction, float& end) {
        const Proxy& proxy = world.proxies[index];
        const b2Transform& frame = world.bodies[proxy.body].transform;
        Convex scratch;
        b2RayCastOutput hit;
        if (!castRay(currentConvex(world, proxy, scratch), {from, to, maxFraction}, frame, hit)) return false;

        const b2Vec2 point = fenced((1.0f - hit.fraction) * from + hit.fraction * to);
        const float fraction = fenced(share * hit.fraction);
        const float wanted =
            call.callGame([&] { return callback->ReportFixture(proxy.fixture, point, hit.normal, fraction); });
        if (wanted >= 0.0f) end = wanted == fraction ? hit.fraction : b2Min(wanted, share) / share;
        return true;
    };
    runRayCast(WorldSpace(&m_world), {from, to, 1.0f}, test);
}
