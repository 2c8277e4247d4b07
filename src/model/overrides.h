// Which callbacks a listener overrides.
//
// PreSolve, PostSolve and their immediate twins come for every touching contact in every step, and most listeners
// override few of them. To call the others would take up to a fifth of a step, and change nothing.
#pragma once

#include "base/compiler.h"

#include <box2d/b2_world_callbacks.h>

namespace manybox {

/// Each is true unless the listener is known to have b2ContactListener's own.
struct Overrides {
    bool preSolve = true;
    bool postSolve = true;
    bool preSolveImmediate = true;
    bool postSolveImmediate = true;
};

/// The answer holds only for now: a base class's constructor may hand over an object that is not yet whole.
Overrides overridesOf(const b2ContactListener& listener);

} // namespace manybox
