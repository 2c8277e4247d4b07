// b2_seamlessGround: contacts take their normals from the outline of all the ground, not from one tile's.
//
// Shapes overlap a little, so one that slides over flush tiles meets the side of the next, or a face that lies just
// under the surface, and the least overlap is along that face's normal. Such a contact is a ghost collision: other
// ground covers all its points. Its manifold is then made anew against the exposed face that the slider is furthest
// outside, as a separating-axis test on the union of the shapes would.
//
// Chains solve the same problem with ghost vertices (Catto, "Ghost Collisions"). Here a tile's neighbours are the other
// ground with which the slider has a contact, so tiles may be any polygons and edges, on any bodies, and may come and
// go. Ground that the filters, PreSolve or a one-way normal let the slider through covers nothing.
#pragma once

#include "model/world.h"

namespace manybox {

/// Mends a manifold that has points, of a pair with a static or kinematic body or a piece of an outline. It loses them
/// only if the slider is clear of the surface. `time` is the fraction of the step at which the pair's bodies stand, and
/// `before` the contact's last manifold. Returns true if the result must not be kept, because it would be wrong once a
/// neighbour came or went. It only reads the world, so workers may call it.
bool smoothSeam(const World& world, const Pair& pair, float time, const b2Manifold& before, b2Manifold& manifold);

/// The same with either shape as the tile. On a dynamic body, the ground is that body's other shapes.
bool smoothSeamOf(bool tileIsA, const World& world, const Pair& pair, float time, const b2Manifold& before,
                  b2Manifold& manifold);

/// After a contact's PreSolve in an impact.
inline void noteVeto(World& world, uint32_t contact) {
    if (world.pairs[contact].has(Pair::enabled)) return;
    world.vetoedContacts.add(contact);
    world.changedByGame.set(true);
}

/// After the narrow phase's PreSolve: gives back the corners that newly vetoed ground has covered.
void updateSeamsAfterPreSolve(World& world);

} // namespace manybox
