// Any bits as the points of a polygon: Set refuses them, or makes a convex polygon with a mass.
#include "fuzz/fuzzer.h"
#include "support/captured_errors.h"

#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <cstring>

namespace manybox::fuzz {

Plan makePlan() {
    const std::vector<b2Vec2> outlines[] = {
        {{0.0f, 0.0f}, {1.0f, 0.0f}, {1.0f, 1.0f}, {0.5f, 1.0f}, {0.0f, 1.0f}, {0.0f, 0.5f}},
        {{-71.276f, 36.0f}, {-71.353f, 36.077f}, {-71.374f, 36.0f}},
        {{0.0f, 0.0f}, {10.0f, 10.0f}, {5.0f, 5.0f}, {3.0f, 3.0f}}};
    Plan plan{{}, 50000};
    for (const std::vector<b2Vec2>& points : outlines) {
        const auto* bytes = reinterpret_cast<const uint8_t*>(points.data());
        plan.seeds.emplace_back(bytes, bytes + points.size() * sizeof(b2Vec2));
    }
    return plan;
}

} // namespace manybox::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using manybox::fuzz::require;
    b2Vec2 points[2 * b2_maxPolygonVertices];
    const size_t count = std::min(size, sizeof points) / sizeof(b2Vec2);
    if (count > 0) std::memcpy(static_cast<void*>(points), data, count * sizeof(b2Vec2));

    const manybox::CapturedErrors errors;
    b2PolygonShape polygon;
    const bool exact = polygon.Set(points, int32(count));
    require(!exact || errors.empty(), "Set reports nothing of a hull that it takes whole");
    require(polygon.m_count > 0 || !errors.empty(), "Set reports what it refuses");
    if (polygon.m_count == 0) return 0;
    for (int i = 0; i < polygon.m_count; ++i) {
        const b2Vec2 a = polygon.m_vertices[i], b = polygon.m_vertices[(i + 1) % polygon.m_count],
                     c = polygon.m_vertices[(i + 2) % polygon.m_count];
        require((double(b.x) - a.x) * (double(c.y) - a.y) > (double(b.y) - a.y) * (double(c.x) - a.x),
                "every corner turns left");
    }

    b2MassData mass;
    polygon.ComputeMass(&mass, 1.0f);
    require(!errors.empty() || (mass.mass > 0.0f && mass.center.IsValid()), "the polygon has a mass");
    return 0;
}
