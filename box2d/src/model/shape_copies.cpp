// Fills mirrors, from a game's shape or from committed geometry.
#include "model/shapes.h"

namespace manybox {
namespace {

/// Unlike assignment, it does not return if there is no memory.
void copyChain(const b2ChainShape& source, b2ChainShape& chain) {
    resizeChain(chain, source.m_count);
    std::memmove(chain.m_vertices, source.m_vertices, size_t(source.m_count) * sizeof(b2Vec2));
    chain.m_prevVertex = source.m_prevVertex;
    chain.m_nextVertex = source.m_nextVertex;
    chain.m_radius = source.m_radius;
}

void revertChain(const World& world, const Fixture& fixture, b2ChainShape& chain) {
    const uint32_t edgeCount = fixture.proxies.count;
    resizeChain(chain, int32_t(edgeCount + 1));
    for (uint32_t i = 0; i < edgeCount; ++i) chain.m_vertices[i] = committedChild(world, fixture, i).vertex(0);
    const Convex& last = committedChild(world, fixture, edgeCount - 1);
    chain.m_vertices[edgeCount] = last.vertex(1);
    chain.m_prevVertex = committedChild(world, fixture, 0).ghostBefore;
    chain.m_nextVertex = last.ghostAfter;
    chain.m_radius = last.radius;
}

} // namespace

void resizeChain(b2ChainShape& chain, int32_t count) {
    if (chain.m_vertices != nullptr && chain.m_count == count) return;
    auto* vertices = static_cast<b2Vec2*>(allocateUnaligned(size_t(count) * sizeof(b2Vec2)));
    chain.Clear();
    chain.m_vertices = vertices;
    chain.m_count = count;
}

void copyShape(const b2Shape& shape, b2Shape& mirror) {
    switch (shape.m_type) {
    case b2Shape::e_circle: static_cast<b2CircleShape&>(mirror) = static_cast<const b2CircleShape&>(shape); break;
    case b2Shape::e_edge: static_cast<b2EdgeShape&>(mirror) = static_cast<const b2EdgeShape&>(shape); break;
    case b2Shape::e_polygon: static_cast<b2PolygonShape&>(mirror) = static_cast<const b2PolygonShape&>(shape); break;
    default: copyChain(static_cast<const b2ChainShape&>(shape), static_cast<b2ChainShape&>(mirror)); break;
    }
}

void revertMirror(World& world, const Fixture& fixture) {
    showCommitted(world, fixture, world.mirrors.occupy(fixture.index(), b2Shape::Type(fixture.shapeType)));
}

void showCommitted(const World& world, const Fixture& fixture, b2Shape& shape) {
    const Convex& convex = committedChild(world, fixture, 0);
    switch (shape.m_type) {
    case b2Shape::e_circle: toShape(convex, static_cast<b2CircleShape&>(shape)); break;
    case b2Shape::e_edge: toShape(convex, static_cast<b2EdgeShape&>(shape)); break;
    case b2Shape::e_polygon: toShape(convex, static_cast<b2PolygonShape&>(shape)); break;
    default: revertChain(world, fixture, static_cast<b2ChainShape&>(shape)); break;
    }
}

void createMirror(World& world, uint32_t fixture, const b2Shape& shape) {
    world.mirrors.vacate(fixture); // A restore may have left a chain there, which a later one could want back.
    copyShape(shape, world.mirrors.occupy(fixture, shape.m_type));
}

} // namespace manybox
