// Outlines of the kinds that games bring, and slow but plain answers about them.
#pragma once

#include "support/dice.h"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace manybox::outlines {

using Path = std::vector<b2Vec2>;
using Paths = std::vector<Path>; ///< The boundary, and then the holes.

inline double turnAt(b2Vec2 a, b2Vec2 b, b2Vec2 c) {
    return (double(b.x) - double(a.x)) * (double(c.y) - double(a.y)) -
           (double(b.y) - double(a.y)) * (double(c.x) - double(a.x));
}

inline b2Vec2 after(const Path& path, size_t i) { return path[(i + 1) % path.size()]; }

inline double signedArea(const Path& path) {
    double twice = 0;
    for (size_t i = 0; i < path.size(); ++i) twice += turnAt(path[0], path[i], after(path, i));
    return twice / 2;
}

inline double solidArea(const Paths& paths) {
    double area = 2 * std::abs(signedArea(paths[0]));
    for (const Path& path : paths) area -= std::abs(signedArea(path));
    return area;
}

/// 1 in the solid and 0 outside it, if the outline is a valid one.
inline int windingAt(const Paths& paths, b2Vec2 point) {
    int winding = 0;
    for (const Path& path : paths) {
        const int sense = (signedArea(path) >= 0) == (&path == paths.data()) ? 1 : -1;
        for (size_t i = 0; i < path.size(); ++i) {
            const b2Vec2 from = path[i], to = after(path, i);
            if (from.y <= point.y && point.y < to.y && turnAt(from, to, point) > 0) winding += sense;
            if (to.y <= point.y && point.y < from.y && turnAt(from, to, point) < 0) winding -= sense;
        }
    }
    return winding;
}

inline float distanceToEdges(const Paths& paths, b2Vec2 point) {
    float nearest = b2_maxFloat;
    for (const Path& path : paths) {
        for (size_t i = 0; i < path.size(); ++i) {
            const b2Vec2 run = after(path, i) - path[i], offset = point - path[i];
            const float share = b2Clamp(b2Dot(offset, run) / b2Max(run.LengthSquared(), 1e-30f), 0.0f, 1.0f);
            nearest = b2Min(nearest, (offset - share * run).Length());
        }
    }
    return nearest;
}

inline bool crossProperly(b2Vec2 a, b2Vec2 b, b2Vec2 c, b2Vec2 d) {
    return turnAt(a, b, c) * turnAt(a, b, d) < 0 && turnAt(c, d, a) * turnAt(c, d, b) < 0;
}

inline Path rectanglePath(b2Vec2 low, b2Vec2 high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

inline Path starPath(Dice& dice, int count, b2Vec2 centre, float least, float greatest) {
    Path path(static_cast<size_t>(count));
    for (size_t i = 0; i < path.size(); ++i) {
        const b2Rot turn(2 * b2_pi * float(i) / float(count));
        path[i] = centre + dice.between(least, greatest) * b2Vec2(turn.c, turn.s);
    }
    return path;
}

/// A tour of random points, whose crossings are undone one by one. It winds about like a maze.
inline Path tourPath(Dice& dice, int count, float reach) {
    Path path(static_cast<size_t>(count));
    for (b2Vec2& point : path) point = dice.vector(reach);
    for (bool tangled = true; std::exchange(tangled, false);) {
        for (size_t i = 0; i < path.size(); ++i) {
            for (size_t j = i + 2; j < path.size(); ++j) {
                if (!crossProperly(path[i], after(path, i), path[j], after(path, j))) continue;
                std::reverse(path.begin() + long(i) + 1, path.begin() + long(j) + 1);
                tangled = true;
            }
        }
    }
    return path;
}

/// Adds holes where they fit.
inline Paths withHoles(Dice& dice, const Path& boundary, int tries) {
    Paths paths{boundary};
    for (; tries > 0; --tries) {
        const b2Vec2 centre = dice.vector(8);
        const float room = distanceToEdges(paths, centre);
        if (room > 0.2f && windingAt(paths, centre) == 1)
            paths.push_back(starPath(dice, 3 + dice.below(9), centre, 0.3f * room, 0.8f * room));
    }
    return paths;
}

/// A picture's empty pixels as holes, which touch each other and the frame at corners and along edges.
inline Paths pixelPaths(Dice& dice, int size) {
    Paths paths{rectanglePath({0, 0}, {float(size), float(size)})};
    for (int x = 0; x < size; ++x)
        for (int y = x == 0 ? 1 : 0; y < size; ++y)
            if (dice.below(5) < 2) paths.push_back(rectanglePath({float(x), float(y)}, {float(x + 1), float(y + 1)}));
    return paths;
}

/// The same shape with another start and winding, and with repeated, collinear and closing points.
inline Path dirtied(Dice& dice, Path path) {
    std::rotate(path.begin(), path.begin() + dice.below(int(path.size())), path.end());
    if (dice.coin()) std::reverse(path.begin(), path.end());
    Path dirty;
    for (size_t i = 0; i < path.size(); ++i) {
        dirty.insert(dirty.end(), dice.oneIn(6) ? 2 : 1, path[i]);
        for (int part = dice.oneIn(4) ? 1 : 4; part < 4; ++part)
            dirty.push_back(path[i] + 0.25f * float(part) * (after(path, i) - path[i]));
    }
    if (dice.coin()) dirty.push_back(path[0]);
    return dirty;
}

inline b2Outline outlineOf(const Paths& paths) {
    b2Outline outline;
    outline.Set(paths[0].data(), int32(paths[0].size()));
    for (size_t hole = 1; hole < paths.size(); ++hole) outline.AddHole(paths[hole].data(), int32(paths[hole].size()));
    return outline;
}

inline int32 attach(b2Body* body, const Paths& paths, float friction = 0.6f) {
    b2FixtureDef def;
    def.density = 1;
    def.friction = friction;
    return body->CreateFixtures(&def, outlineOf(paths));
}

inline Paths piecesOf(const b2Body* body) {
    Paths pieces;
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        const auto* polygon = static_cast<const b2PolygonShape*>(fixture->GetShape());
        pieces.emplace_back(polygon->m_vertices, polygon->m_vertices + polygon->m_count);
    }
    return pieces;
}

} // namespace manybox::outlines
