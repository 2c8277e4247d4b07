#include "spatial/proxy_view.h"

#include "base/errors.h"

namespace manybox {

bool checkProxy(const char* call, const ProxyView& view, int32 proxyId) {
    if (proxyId >= 0 && view.contains(uint32_t(proxyId))) return true;
    reportError(b2Status::invalidArgument, call, "no proxy has the id %d", proxyId);
    return false;
}

const b2AABB& checkedFatBox(const char* call, const ProxyView& view, int32 proxyId) {
    static const b2AABB nothing = {};
    return checkProxy(call, view, proxyId) ? view.fatBox(uint32_t(proxyId)) : nothing;
}

void* checkedUserData(const char* call, const ProxyView& view, int32 proxyId) {
    return checkProxy(call, view, proxyId) ? view.userData(uint32_t(proxyId)) : nullptr;
}

void checkedQuery(const char* call, const ProxyView& view, QueryThunk thunk, void* callback, const b2AABB& box) {
    // An infinite box asks for everything, and one that is inside out finds what spans it, as in Box2D.
    const auto isNumber = [](float value) { return value <= 0.0f || value > 0.0f; };
    const b2Vec2 lower = box.lowerBound, upper = box.upperBound;
    if (!(isNumber(lower.x) && isNumber(lower.y) && isNumber(upper.x) && isNumber(upper.y)))
        reportError(b2Status::invalidArgument, call, "the box from (%g, %g) to (%g, %g) has a NaN", double(lower.x),
                    double(lower.y), double(upper.x), double(upper.y));
    else
        view.query(thunk, callback, {lower, upper}); // a copy, since the callback may change the game's
}

void checkedRayCast(const char* call, const ProxyView& view, RayThunk thunk, void* callback,
                    const b2RayCastInput& ray) {
    if (!(ray.p1.IsValid() && ray.p2.IsValid() && ray.maxFraction >= 0.0f))
        reportError(b2Status::invalidArgument, call,
                    "the ray from (%g, %g) to (%g, %g) must be finite, and its maxFraction, %g, not negative",
                    double(ray.p1.x), double(ray.p1.y), double(ray.p2.x), double(ray.p2.y), double(ray.maxFraction));
    else
        view.castRay(thunk, callback, ray);
}

} // namespace manybox
