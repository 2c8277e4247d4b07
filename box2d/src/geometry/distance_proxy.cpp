// b2DistanceProxy: a view of a shape's vertices.
#include "base/argument_checks.h"

#include <box2d/b2_chain_shape.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

void b2DistanceProxy::Set(const b2Shape* shape, int32 index) {
    if (!manybox::checkNotNull("b2DistanceProxy::Set", "shape", shape)) return;
    const float radius = shape->m_radius;
    if (shape->m_type == b2Shape::e_circle) {
        Set(&static_cast<const b2CircleShape*>(shape)->m_p, 1, radius);
    } else if (shape->m_type == b2Shape::e_edge) {
        Set(&static_cast<const b2EdgeShape*>(shape)->m_vertex1, 2, radius); // m_vertex2 follows it
    } else if (shape->m_type == b2Shape::e_polygon) {
        const auto* polygon = static_cast<const b2PolygonShape*>(shape);
        Set(polygon->m_vertices, b2Min<int32>(polygon->m_count, b2_maxPolygonVertices), radius);
    } else if (const auto* chain = static_cast<const b2ChainShape*>(shape); index >= 0 && index < chain->m_count) {
        // The index past the last child means the segment that would close the chain.
        m_buffer[0] = chain->m_vertices[index];
        m_buffer[1] = chain->m_vertices[(index + 1) % chain->m_count];
        Set(m_buffer, 2, radius);
    } else {
        manybox::reportError(b2Status::invalidArgument, "b2DistanceProxy::Set", "the chain has no child %d", index);
    }
}

void b2DistanceProxy::Set(const b2Vec2* vertices, int32 count, float radius) {
    m_radius = radius;
    m_count = count;
    m_vertices = vertices;
}

int32 b2DistanceProxy::GetSupport(const b2Vec2& d) const {
    int32 furthest = 0;
    float record = -b2_maxFloat;
    for (int32 i = 0; i < m_count; ++i) {
        const float height = b2Dot(m_vertices[i], d);
        furthest = height > record ? i : furthest;
        record = b2Max(height, record);
    }
    return furthest;
}
