#include "snapshot/shape_bytes.h"

#include "model/shape_faults.h"
#include "model/shapes.h"

#include <initializer_list>

namespace manybox {
namespace {

constexpr size_t pointBytes = 8;

void writeEdge(ByteWriter& writer, const b2EdgeShape& edge) {
    writer.boolean(edge.m_oneSided);
    for (const b2Vec2* point : {&edge.m_vertex0, &edge.m_vertex1, &edge.m_vertex2, &edge.m_vertex3})
        writer.vec2(*point);
}

void readEdge(ByteReader& reader, b2EdgeShape& edge) {
    edge.m_oneSided = reader.boolean();
    for (b2Vec2* point : {&edge.m_vertex0, &edge.m_vertex1, &edge.m_vertex2, &edge.m_vertex3}) *point = reader.vec2();
}

void writePolygon(ByteWriter& writer, const b2PolygonShape& polygon) {
    writer.vec2(polygon.m_centroid);
    writer.varint(uint32_t(polygon.m_count));
    for (int32 i = 0; i < polygon.m_count; ++i) {
        writer.vec2(polygon.m_vertices[i]);
        writer.vec2(polygon.m_normals[i]);
    }
}

void readPolygon(ByteReader& reader, b2PolygonShape& polygon) {
    polygon.m_centroid = reader.vec2();
    const uint32_t count = reader.count(2 * pointBytes);
    if (count > b2_maxPolygonVertices) {
        reader.fail(makeProblem(b2Status::tooLarge, "a polygon has %u vertices, and b2_maxPolygonVertices is %d", count,
                                int(b2_maxPolygonVertices)));
        return;
    }
    polygon.m_count = int32(count);
    for (uint32_t i = 0; i < count; ++i) {
        polygon.m_vertices[i] = reader.vec2();
        polygon.m_normals[i] = reader.vec2();
    }
}

void writeChain(ByteWriter& writer, const b2ChainShape& chain) {
    writer.vec2(chain.m_prevVertex);
    writer.vec2(chain.m_nextVertex);
    writer.varint(uint32_t(chain.m_count));
    for (int32 i = 0; i < chain.m_count; ++i) writer.vec2(chain.m_vertices[i]);
}

void readChain(ByteReader& reader, b2ChainShape& chain) {
    chain.m_prevVertex = reader.vec2();
    chain.m_nextVertex = reader.vec2();
    const uint32_t count = reader.count(pointBytes);
    count > 0 ? resizeChain(chain, int32_t(count)) : chain.Clear();
    for (uint32_t i = 0; i < count; ++i) chain.m_vertices[i] = reader.vec2();
}

/// Those of the shape's own class.
bool readMembers(ByteReader& reader, b2Shape& shape) {
    switch (shape.m_type) {
    case b2Shape::e_circle: static_cast<b2CircleShape&>(shape).m_p = reader.vec2(); break;
    case b2Shape::e_edge: readEdge(reader, static_cast<b2EdgeShape&>(shape)); break;
    case b2Shape::e_polygon: readPolygon(reader, static_cast<b2PolygonShape&>(shape)); break;
    default: readChain(reader, static_cast<b2ChainShape&>(shape)); break;
    }
    return !reader.failed();
}

} // namespace

void writeShape(ByteWriter& writer, const b2Shape& shape) {
    writer.u8(uint8_t(shape.m_type));
    writer.f32(shape.m_radius);
    switch (shape.m_type) {
    case b2Shape::e_circle: return writer.vec2(static_cast<const b2CircleShape&>(shape).m_p);
    case b2Shape::e_edge: return writeEdge(writer, static_cast<const b2EdgeShape&>(shape));
    case b2Shape::e_polygon: return writePolygon(writer, static_cast<const b2PolygonShape&>(shape));
    default: return writeChain(writer, static_cast<const b2ChainShape&>(shape));
    }
}

bool readShapeOver(ByteReader& reader, b2Shape& shape) {
    if (reader.u8() != shape.m_type) return reader.fail("a shape is of another type");
    shape.m_radius = reader.f32();
    return readMembers(reader, shape);
}

const b2Shape* readShape(ByteReader& reader, AnyShape& room) {
    const uint8_t type = reader.u8();
    if (type >= b2Shape::e_typeCount) return reader.fail("a shape's type is unknown"), nullptr;
    b2Shape* shape = &room.ofType(b2Shape::Type(type));
    shape->m_radius = reader.f32();
    if (!readMembers(reader, *shape)) return nullptr;
    const char* fault = findShapeFault(*shape);
    if (fault == nullptr) return shape;
    reader.fail(makeProblem(b2Status::corrupt, "a shape %s", fault));
    return nullptr;
}

} // namespace manybox
