// Shapes as bytes: every public member, bit for bit, so that nothing is computed again on reading.
#pragma once

#include "snapshot/bytes.h"

#include <box2d/b2_chain_shape.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

namespace manybox {

/// Room for a shape of any type.
struct AnyShape {
    b2CircleShape circle;
    b2EdgeShape edge;
    b2PolygonShape polygon;
    b2ChainShape chain;

    b2Shape& ofType(b2Shape::Type type) {
        b2Shape* const byType[] = {&circle, &edge, &polygon, &chain};
        return *byType[type];
    }
};

/// findShapeFault must accept the shape.
void writeShape(ByteWriter& writer, const b2Shape& shape);

/// Returns a member of `room` that findShapeFault accepts, or fails the reader and returns null.
const b2Shape* readShape(ByteReader& reader, AnyShape& room);

/// Reads a shape of this one's type in its place, unchecked. A chain that has as many vertices keeps its array.
bool readShapeOver(ByteReader& reader, b2Shape& shape);

} // namespace manybox
