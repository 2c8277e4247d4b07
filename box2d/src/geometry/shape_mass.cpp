// The mass and inertia of a shape of even density.
#include "geometry/area.h"
#include "geometry/convex.h"
#include "geometry/rounding.h"

namespace manybox {
namespace {

MANYBOX_INLINE Area areaOf(const Convex& convex) {
    const b2Vec2 centre = convex.centroid;
    if (convex.kind == Convex::Kind::circle) {
        const double radiusSquared = double(convex.radius) * double(convex.radius);
        return {double(b2_pi) * radiusSquared, centre.x, centre.y, radiusSquared / 2};
    }
    const auto vertexAt = [&](uint32_t i) { return convex.vertex(i); };
    Area area = convex.count < 3 ? Area{} : manybox::areaOf(convex.count, vertexAt);
    if (area.size < 0.0) area.size = -area.size;
    const double extentSquared = double(convex.extent) * double(convex.extent);
    if (area.size > b2Min(extentSquared * double(b2_epsilon), double(sliverArea))) return area; // not mere rounding
    if (convex.kind == Convex::Kind::edge) return {0.0, centre.x, centre.y, 0.0};
    return {double(sliverArea), centre.x, centre.y, extentSquared / 3 + double(sliverArea) / 6}; // as a rod
}

} // namespace

b2MassData massOf(const Convex& convex, float density) {
    const Area area = areaOf(convex);
    const double mass = double(density) * area.size;
    const double offsetSquared = area.centroidX * area.centroidX + area.centroidY * area.centroidY;
    return {float(mass), b2Vec2(float(area.centroidX), float(area.centroidY)),
            float(mass * (area.gyrationSquared + offsetSquared))};
}

b2MassData centralMassOf(const Convex& convex, float density) {
    const Area area = areaOf(convex);
    const double mass = double(density) * area.size;
    return {float(mass), b2Vec2(float(area.centroidX), float(area.centroidY)), float(mass * area.gyrationSquared)};
}

} // namespace manybox
