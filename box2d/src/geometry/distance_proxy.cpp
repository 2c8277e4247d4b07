// b2DistanceProxy: a view of a shape's vertices.
#include "base/argument_checks.h"
#include "base/float_mode.h"
#include "geometry/shape_kinds.h"

#include <box2d/b2_distance.h>

using namespace manybox;

void b2DistanceProxy::Set(const b2Shape* shape, int32 index) {
    constexpr const char* call = "b2DistanceProxy::Set";
    if (!checkNotNull(call, "shape", shape)) return;
    const auto points =
        visitShape(*shape, [&](auto kind, const auto& typed) { return kind.points(typed, index, m_buffer); });
    if (points.first != nullptr)
        Set(points.first, int32(points.count), shape->m_radius);
    else
        reportError(b2Status::invalidArgument, call, "the shape has no child %d", index);
}

void b2DistanceProxy::Set(const b2Vec2* vertices, int32 count, float radius) {
    m_radius = radius;
    m_count = count;
    m_vertices = vertices;
}

int32 b2DistanceProxy::GetSupport(const b2Vec2& d) const {
    const EngineFloatMode mode;
    int32 furthest = 0;
    float record = -b2_maxFloat;
    for (int32 i = 0; i < m_count; ++i) {
        const float height = b2Dot(m_vertices[i], d);
        furthest = height > record ? i : furthest;
        record = b2Max(height, record);
    }
    return fenced(furthest);
}
