// A quick proof that a shape needs no closer check.
#pragma once

#include "base/argument_checks.h"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <cstring>

namespace manybox {

/// An inertia is a density times four lengths, and five such factors are far from overflowing a float.
constexpr float safeMagnitude = 131072.0f;

/// True for a circle or a polygon whose radius is not negative and whose numbers are all below safeMagnitude.
inline bool isInSafeRange(const b2Shape& shape) {
    // Without their signs, floats compare as their bits do, with infinity and NaN above all. A sum with `headroom`
    // carries into the sign of each half that is not below the limit.
    const auto bitsOf = [](b2Vec2 vector) {
        uint64_t bits = 0;
        std::memcpy(&bits, &vector, sizeof bits);
        return bits;
    };
    constexpr uint64_t signs = 0x8000000080000000U;
    const uint64_t headroom = signs - bitsOf({safeMagnitude, safeMagnitude});
    uint64_t faults = bitsOf({shape.m_radius, 0.0f});
    const auto include = [&](b2Vec2 vector) { faults |= (bitsOf(vector) & ~signs) + headroom; };
    include({shape.m_radius, 0.0f});
    if (shape.m_type == b2Shape::e_circle) {
        include(static_cast<const b2CircleShape&>(shape).m_p);
    } else if (shape.m_type == b2Shape::e_polygon) {
        const auto& polygon = static_cast<const b2PolygonShape&>(shape);
        if (polygon.m_count < 3 || polygon.m_count > b2_maxPolygonVertices) return false;
        include(polygon.m_centroid);
        for (int i = 0; i < polygon.m_count; ++i) {
            include(polygon.m_vertices[i]);
            include(polygon.m_normals[i]);
        }
    } else {
        return false;
    }
    return (faults & signs) == 0;
}

/// The same, and the density is neither negative nor so great that the mass could overflow.
inline bool isInSafeRange(const b2Shape& shape, float density) {
    return isFinite(density) && 0.0f <= density && density <= safeMagnitude && isInSafeRange(shape);
}

} // namespace manybox
