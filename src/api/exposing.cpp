#include "api/exposing.h"

#include <box2d/b2_snapshot.h>
#include <box2d/b2_world.h>

namespace manybox {

bool exposesAnyway(World& world) {
    // Bodies and fixtures, all of which a save compares in some 20 microseconds.
    constexpr uint32_t smallWorld = 1024;
    if (world.bodies.size() + world.fixtures.size() <= smallWorld) return true;
    if (!world.exposure.isIncomplete.get()) world.exposure.isIncomplete.set(true);
    return false;
}

b2Shape& exposeNewShape(const Fixture& fixture) {
    World& world = *fixture.world;
    if (!isOnlyReading(world) && !world.hooks.isBetweenTicks) return fetchShape(fixture);
    // The next step must not compare a shape that is fetched to draw. That decides when an edit takes effect, and a
    // peer that draws must keep in step with one that does not.
    if (!isOnlyReading(world) || exposesAnyway(world)) {
        world.exposure.shapes.add(fixture.index());
        world.exposure.shapeOwners.add(fixture.body);
    }
    return world.mirrors[fixture.index()];
}

} // namespace manybox

b2ReadScope::b2ReadScope(const b2World& world) : m_world(&world) { world.m_world->hooks.readScopes.add(1); }
b2ReadScope::~b2ReadScope() { m_world->m_world->hooks.readScopes.add(-1); }
