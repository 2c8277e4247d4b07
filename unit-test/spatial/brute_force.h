// What a tree should find, by looking at every box.
#pragma once

#include <box2d/b2_collision.h>

#include <algorithm>
#include <map>
#include <vector>

namespace manybox {

using Boxes = std::map<int, b2AABB>;

inline std::vector<int> overlapping(const Boxes& boxes, const b2AABB& query) {
    std::vector<int> ids;
    for (const auto& [id, box] : boxes)
        if (b2TestOverlap(box, query)) ids.push_back(id);
    return ids;
}

/// Whether the ray meets the box, grown by `margin`: no axis separates them, nor does the ray's line.
inline bool meets(const b2RayCastInput& ray, const b2AABB& box, float margin) {
    const b2Vec2 half = 0.5f * ray.maxFraction * (ray.p2 - ray.p1), gap = ray.p1 + half - box.GetCenter();
    const b2Vec2 extents = box.GetExtents() + b2Vec2(margin, margin);
    return b2Abs(gap.x) <= extents.x + b2Abs(half.x) && b2Abs(gap.y) <= extents.y + b2Abs(half.y) &&
           b2Abs(b2Cross(half, gap)) <= extents.x * b2Abs(half.y) + extents.y * b2Abs(half.x);
}

/// Boxes that the ray only grazes may go either way.
inline bool areBoxesOnRay(const Boxes& boxes, const b2RayCastInput& ray, const std::vector<int>& ids) {
    constexpr float rounding = 1e-4f;
    return std::all_of(boxes.begin(), boxes.end(), [&](const auto& entry) {
        const auto count = std::count(ids.begin(), ids.end(), entry.first);
        return count == 0 ? !meets(ray, entry.second, -rounding) : count == 1 && meets(ray, entry.second, rounding);
    });
}

} // namespace manybox
