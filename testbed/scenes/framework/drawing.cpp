// Figures made of b2Draw's primitives.
#include "scenes/framework/drawing.h"

#include <array>

namespace scenes {

#ifdef MANYBOX_VERSION
namespace {

bool isRounded(const b2Shape& shape) {
    if (shape.GetType() != b2Shape::e_polygon) return shape.GetType() == b2Shape::e_capsule;
    return static_cast<const b2PolygonShape&>(shape).m_rounded;
}

/// As the polygon through the shape's furthest points in many directions.
void fillRounded(b2Draw& draw, const b2Shape& shape, const b2Transform& pose, Ink ink) {
    b2DistanceProxy core;
    core.Set(&shape, 0);
    std::array<b2Vec2, 48> outline{};
    for (size_t i = 0; i < outline.size(); ++i) {
        const b2Vec2 outward = b2Rot(2 * b2_pi * (float(i) + 0.5f) / float(outline.size())).GetXAxis();
        outline[i] = b2Mul(pose, core.GetSupportVertex(outward) + core.m_radius * outward);
    }
    draw.DrawSolidPolygon(outline.data(), int32(outline.size()), color(ink));
}

} // namespace
#endif

b2Color color(Ink ink) {
    switch (ink) {
    case Ink::white: break;
    case Ink::grey: return {0.45f, 0.48f, 0.52f};
    case Ink::red: return {1.0f, 0.35f, 0.3f};
    case Ink::yellow: return {1.0f, 0.82f, 0.25f};
    case Ink::green: return {0.35f, 0.9f, 0.5f};
    case Ink::blue: return {0.35f, 0.68f, 1.0f};
    }
    return {0.95f, 0.95f, 0.95f};
}

void drawArrow(b2Draw& draw, b2Vec2 from, b2Vec2 to, Ink ink) {
    b2Vec2 back = from - to;
    float barb = b2Min(0.3f * back.Normalize(), 0.4f);
    draw.DrawSegment(from, to, color(ink));
    for (float side : {-0.5f, 0.5f}) draw.DrawSegment(to, to + barb * (back + side * back.Skew()), color(ink));
}

void drawBounds(b2Draw& draw, const b2AABB& bounds, Ink ink) {
    b2Vec2 lower = bounds.lowerBound;
    b2Vec2 upper = bounds.upperBound;
    std::array<b2Vec2, 4> corners{lower, b2Vec2(upper.x, lower.y), upper, b2Vec2(lower.x, upper.y)};
    draw.DrawPolygon(corners.data(), int32(corners.size()), color(ink));
}

void fillShape(b2Draw& draw, const b2Shape& shape, const b2Transform& pose, Ink ink) {
#ifdef MANYBOX_VERSION
    if (isRounded(shape)) return fillRounded(draw, shape, pose, ink);
#endif
    if (shape.GetType() == b2Shape::e_circle) {
        const auto& circle = static_cast<const b2CircleShape&>(shape);
        draw.DrawSolidCircle(b2Mul(pose, circle.m_p), circle.m_radius, pose.q.GetXAxis(), color(ink));
    } else if (shape.GetType() == b2Shape::e_polygon) {
        const auto& polygon = static_cast<const b2PolygonShape&>(shape);
        std::array<b2Vec2, b2_maxPolygonVertices> corners{};
        for (int32 i = 0; i < polygon.m_count; ++i) corners[size_t(i)] = b2Mul(pose, polygon.m_vertices[i]);
        draw.DrawSolidPolygon(corners.data(), polygon.m_count, color(ink));
    }
}

void fillFixture(b2Draw& draw, const b2Fixture* fixture, Ink ink) {
    fillShape(draw, *fixture->GetShape(), fixture->GetBody()->GetTransform(), ink);
}

void fillBody(b2Draw& draw, const b2Body* body, Ink ink) {
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
        fillFixture(draw, fixture, ink);
}

} // namespace scenes
