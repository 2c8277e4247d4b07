#include "model/shape_faults.h"

#include "base/float_mode.h"
#include "geometry/safe_range.h"
#include "model/body.h"

#include <box2d/b2_chain_shape.h>

namespace manybox {

bool isUsable(const Convex& convex) {
    if (!isFinite(convex)) return false;
    b2Transform identity;
    identity.SetIdentity();
    const b2AABB box = boundsOf(convex, identity);
    const auto spans = [](float low, float high) {
        return -maxCoordinate <= low && low <= high && high <= maxCoordinate;
    };
    return spans(box.lowerBound.x, box.upperBound.x) && spans(box.lowerBound.y, box.upperBound.y);
}

const char* findShapeFault(const b2Shape& shape) {
    if (isInSafeRange(shape)) return nullptr;
    int childCount = 1;
    if (shape.m_type == b2Shape::e_chain) {
        const auto& chain = static_cast<const b2ChainShape&>(shape);
        if (chain.m_vertices == nullptr || chain.m_count < 2) return "is a chain of fewer than two vertices";
        if (uint32_t(chain.m_count) > maxObjects) return "is a chain of more edges than a world can hold";
        childCount = chain.m_count - 1;
    }
    const EngineFloatMode mode;
    for (int child = 0; child < childCount; ++child) {
        const Convex convex = toConvex(shape, child);
        if (convex.count == 0) return "has no valid type or vertex count";
        if (!isUsable(convex)) return "has a number that is not finite, a negative size or a point beyond 1e18";
    }
    return nullptr;
}

} // namespace manybox
