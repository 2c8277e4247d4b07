#include "geometry/shape_methods.h"

#include "base/float_mode.h"
#include "geometry/shape_checks.h"

namespace manybox {

bool testPoint(const char* call, const b2Shape& shape, const b2Transform& transform, b2Vec2 point) {
    Convex convex;
    return checkFinite(call, "transform", transform) && checkFinite(call, "the point", point) &&
           convertChild(call, "the shape", &shape, 0, convex) && containsPoint(convex, transform, point);
}

bool rayCast(const char* call, const b2Shape& shape, int child, const b2Transform& transform,
             const b2RayCastInput& input, b2RayCastOutput* output) {
    Convex convex;
    return checkRay(call, input, output) && checkFinite(call, "transform", transform) &&
           convertChild(call, "the shape", &shape, child, convex) && castRay(convex, input, transform, *output);
}

void computeBounds(const char* call, const b2Shape& shape, int child, const b2Transform& transform, b2AABB* aabb) {
    if (!checkNotNull(call, "aabb", aabb)) return;
    Convex convex;
    const bool valid =
        checkFinite(call, "transform", transform) && convertChild(call, "the shape", &shape, child, convex);
    *aabb = valid ? boundsOf(convex, transform) : b2AABB{};
}

void computeMass(const char* call, const b2Shape& shape, float density, b2MassData* massData) {
    if (!checkNotNull(call, "massData", massData)) return;
    *massData = b2MassData();
    Convex convex;
    if (!checkFinite(call, "density", density) || !convertChild(call, "the shape", &shape, 0, convex)) return;
    const EngineFloatMode mode;
    *massData = massOf(convex, density);
}

} // namespace manybox
