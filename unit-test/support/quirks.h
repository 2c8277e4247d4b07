// For a test that pins what Box2D 2.4 does and a correction changes. It also compiles against Box2D.
#pragma once

#include <box2d/box2d.h>

namespace manybox::testing {

inline void keepQuirks([[maybe_unused]] b2World& world) {
#ifdef MANYBOX_VERSION
    world.SetCorrections(0);
#endif
}

} // namespace manybox::testing
