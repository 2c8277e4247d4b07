// Motors and conveyors that move an island more slowly than the sleep tolerances. It must stay awake, or they would
// stop for good. One that is stalled lets it sleep.
#pragma once

#include "model/world.h"

namespace manybox {

/// It visits every constraint, so ask only about an island that is otherwise ready to sleep.
bool isBeingDriven(const World& world, const Island& island);

} // namespace manybox
