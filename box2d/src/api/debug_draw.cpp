// b2World::DebugDraw.
#include "api/checks.h"
#include "api/read_lock.h"
#include "api/visit_shape.h"

#include <box2d/box2d.h>

using namespace manybox;

namespace {

constexpr float edgeEndPixels = 4.0f;

b2Color colourOf(const Body& body) {
    if (body.isDynamic() && body.mass == 0.0f) return {1.0f, 0.0f, 0.0f}; // Usually a forgotten density.
    if (!body.enabled) return {0.5f, 0.5f, 0.3f};
    if (body.isStatic()) return {0.5f, 0.9f, 0.5f};
    if (!body.isDynamic()) return {0.5f, 0.5f, 0.9f};
    return body.awake ? b2Color(0.9f, 0.7f, 0.7f) : b2Color(0.6f, 0.6f, 0.6f);
}

void drawShape(b2Draw& draw, const b2CircleShape& circle, const b2Transform& frame, const b2Color& colour) {
    draw.DrawSolidCircle(b2Mul(frame, circle.m_p), circle.m_radius, frame.q.GetXAxis(), colour);
}

void drawShape(b2Draw& draw, const b2EdgeShape& edge, const b2Transform& frame, const b2Color& colour) {
    const b2Vec2 ends[] = {b2Mul(frame, edge.m_vertex1), b2Mul(frame, edge.m_vertex2)};
    draw.DrawSegment(ends[0], ends[1], colour);
    if (edge.m_oneSided) return;
    for (const b2Vec2& end : ends) draw.DrawPoint(end, edgeEndPixels, colour);
}

void drawShape(b2Draw& draw, const b2PolygonShape& polygon, const b2Transform& frame, const b2Color& colour) {
    b2Vec2 corners[b2_maxPolygonVertices];
    const int count = b2Min(polygon.m_count, b2_maxPolygonVertices);
    for (int i = 0; i < count; ++i) corners[i] = b2Mul(frame, polygon.m_vertices[i]);
    if (count > 0) draw.DrawSolidPolygon(corners, count, colour);
}

/// Walks a world's lists while the game draws. The game may change the world meanwhile; if that takes away the object
/// which the walk stands on, the walk is over.
class Painter {
public:
    /// `present` is the handle's pointer, which loading a file replaces.
    Painter(World* const& present, b2Draw& draw) : present_(present), world_(present), draw_(draw) {}

    bool isLost() const { return lost_; }

    /// It draws the shapes that the game sees, so an edit shows before any step has taken it.
    void drawShapes() {
        forEachBody([&](const Body& body) {
            const b2Color colour = colourOf(body);
            const b2Transform frame = body.transform;
            forEach(&World::fixtures, body.newestFixture, [&](const Fixture& fixture) {
                visitShape(fixture, [&](const auto& shape) { drawFixture(fixture, shape, frame, colour); });
            });
        });
    }

    void drawJoints() {
        if (!lost_)
            forEach(&World::joints, world_->state.newestJoint,
                    [&](const Joint& joint) { handleOf(joint)->Draw(&draw_); });
    }

    void drawPairs() {
        for (uint32_t index = lost_ ? nullIndex : world_->state.newestContact; index != nullIndex;
             index = world_->contacts[index].older) {
            const Pair& pair = world_->pairs[index];
            draw_.DrawSegment(world_->proxies[pair.proxyA].aabb.GetCenter(),
                              world_->proxies[pair.proxyB].aabb.GetCenter(), {0.3f, 0.9f, 0.9f});
            lost_ = present_ != world_ || index >= world_->contacts.size() || !pair.has(Pair::alive);
            if (lost_) return;
        }
    }

    void drawFatBoxes() {
        forEachBody([&](const Body& body) {
            forEach(&World::fixtures, body.newestFixture, [&](const Fixture& fixture) {
                const uint64_t id = fixture.id;
                for (uint32_t child = 0; standsOn(&World::fixtures, id) && child < fixture.proxies.count; ++child)
                    drawFatBox(world_->proxies[world_->lists[fixture.proxies][child]]);
            });
        });
    }

    void drawCenters() {
        forEachBody([&](const Body& body) { draw_.DrawTransform({body.center, body.transform.q}); });
    }

private:
    template <class Record>
    bool standsOn(Pool<Record> World::*pool, uint64_t id) {
        lost_ = lost_ || present_ != world_ || findById(world_->*pool, id) == nullptr;
        return !lost_;
    }

    template <class Record, class Visit>
    void forEach(Pool<Record> World::*pool, uint32_t newest, Visit visit) {
        for (uint32_t index = newest; index != nullIndex; index = (world_->*pool)[index].older) {
            const uint64_t id = (world_->*pool)[index].id;
            visit((world_->*pool)[index]);
            if (!standsOn(pool, id)) return;
        }
    }

    template <class Visit>
    void forEachBody(Visit visit) {
        if (!lost_) forEach(&World::bodies, world_->state.newestBody, visit);
    }

    /// From a copy, since an edge takes several calls.
    template <class Shape>
    void drawFixture(const Fixture& /*fixture*/, Shape shape, const b2Transform& frame, const b2Color& colour) {
        drawShape(draw_, shape, frame, colour);
    }

    void drawFixture(const Fixture& fixture, const b2ChainShape& chain, const b2Transform& frame,
                     const b2Color& colour) {
        const uint64_t id = fixture.id;
        for (int i = 1; standsOn(&World::fixtures, id) && i < chain.m_count; ++i)
            draw_.DrawSegment(b2Mul(frame, chain.m_vertices[i - 1]), b2Mul(frame, chain.m_vertices[i]), colour);
    }

    void drawFatBox(const Proxy& proxy) {
        if (!proxy.placed) return;
        const auto [lower, upper] = proxy.fat;
        const b2Vec2 corners[] = {lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
        draw_.DrawPolygon(corners, 4, {0.9f, 0.3f, 0.9f});
    }

    World* const& present_;
    const World* world_;
    b2Draw& draw_;
    bool lost_ = false;
};

} // namespace

void b2World::DebugDraw() {
    const auto lock = readLock(m_world);
    if (m_world->hooks.draw == nullptr) return;
    const uint32 flags = m_world->hooks.draw->GetFlags();
    Painter painter(m_world, *m_world->hooks.draw);
    if ((flags & b2Draw::e_shapeBit) != 0) painter.drawShapes();
    if ((flags & b2Draw::e_jointBit) != 0) painter.drawJoints();
    if ((flags & b2Draw::e_pairBit) != 0) painter.drawPairs();
    if ((flags & b2Draw::e_aabbBit) != 0) painter.drawFatBoxes();
    if ((flags & b2Draw::e_centerOfMassBit) != 0) painter.drawCenters();
    if (painter.isLost())
        reportError(b2Status::worldChanged, "b2World::DebugDraw",
                    "a callback destroyed the object that it was drawing");
}
