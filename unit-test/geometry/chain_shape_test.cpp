// b2ChainShape: its children, its copies, and what it refuses.
#include "support/captured_errors.h"

#include <box2d/b2_block_allocator.h>
#include <box2d/b2_chain_shape.h>
#include <box2d/b2_edge_shape.h>
#include <doctest/doctest.h>

using namespace manybox;

namespace {

const b2Vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

} // namespace

TEST_CASE("the children of a loop have their neighbours for ghosts") {
    b2ChainShape loop;
    loop.CreateLoop(square, 4);
    REQUIRE(loop.GetChildCount() == 4);
    for (int i = 0; i < 4; ++i) {
        b2EdgeShape edge;
        loop.GetChildEdge(&edge, i);
        CHECK(edge.m_oneSided);
        CHECK((edge.m_vertex0 == square[(i + 3) % 4] && edge.m_vertex1 == square[i]));
        CHECK((edge.m_vertex2 == square[(i + 1) % 4] && edge.m_vertex3 == square[(i + 2) % 4]));
    }
}

TEST_CASE("a ray hits a chain from behind, but not a one-sided edge") {
    b2ChainShape loop;
    loop.CreateLoop(square, 4);
    const b2Transform identity(b2Vec2_zero, b2Rot(0.0f));
    const b2RayCastInput outwards{{0.5f, 0.5f}, {0.5f, -0.5f}, 1.0f};
    b2RayCastOutput hit;
    REQUIRE(loop.RayCast(&hit, outwards, identity, 0));
    CHECK(hit.normal == b2Vec2(0, 1));

    b2EdgeShape edge;
    loop.GetChildEdge(&edge, 0);
    CHECK_FALSE(edge.RayCast(&hit, outwards, identity, 0));
    CHECK(edge.RayCast(&hit, {outwards.p2, outwards.p1, 1.0f}, identity, 0));
}

TEST_CASE("copies and clones of a chain own their vertices") {
    b2ChainShape original;
    original.CreateChain(square, 3, {-1, 0}, {5, 5});
    b2BlockAllocator allocator;
    auto* clone = static_cast<b2ChainShape*>(original.Clone(&allocator));
    b2ChainShape copied(original);
    b2ChainShape assigned;
    assigned.CreateLoop(square, 4);
    assigned = original;
    original.m_vertices[2].Set(9, 9);
    original.Clear();
    for (const b2ChainShape* chain : {clone, &copied, &assigned}) {
        REQUIRE(chain->m_count == 3);
        CHECK((chain->m_vertices[2] == square[2] && chain->m_nextVertex == b2Vec2(5, 5)));
    }
    clone->~b2ChainShape();
    allocator.Free(clone, sizeof(b2ChainShape));
}

TEST_CASE("a bad path or child index is reported and changes nothing") {
    CapturedErrors errors;
    b2ChainShape chain;
    chain.CreateLoop(square, 4);
    const b2Vec2 infinite[] = {{0, 0}, {1, 0}, {INFINITY, 0}};
    chain.CreateChain(infinite, 3, {-1, 0}, {3, 0});
    chain.CreateLoop(infinite, 3);
    chain.CreateLoop(square, 0);
    chain.CreateLoop(nullptr, 3);
    b2EdgeShape edge;
    chain.GetChildEdge(&edge, 4);
    CHECK(errors.count() == 5);
    CHECK(chain.m_count == 5);
}

TEST_CASE("a loop may be given with its first vertex repeated at the end") {
    CapturedErrors errors;
    const b2Vec2 closed[] = {{0, 0}, {1, 0}, {0, 1}, {0, 0}};
    b2ChainShape loop;
    loop.CreateLoop(closed, 4);
    CHECK(errors.empty());
    CHECK(loop.GetChildCount() == 3); // a triangle, with no edge of zero length
}
