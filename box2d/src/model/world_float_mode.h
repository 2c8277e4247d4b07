// How the game's code gets its own floating-point mode back in the middle of a change to a world.
#pragma once

#include "base/float_mode.h"
#include "model/world.h"

namespace manybox {

/// Makes `mode` known to inGameFloatMode while it lives. A longjmp from the game's code may skip the destructor, and
/// that of the mode, since inGameFloatMode has done the work of both.
class WorldFloatMode {
public:
    MANYBOX_INLINE WorldFloatMode(World& world, const EngineFloatMode& mode)
        : world_(world), outer_(std::exchange(world.floatMode, &mode)) {}
    WorldFloatMode(const WorldFloatMode&) = delete;
    WorldFloatMode& operator=(const WorldFloatMode&) = delete;
    MANYBOX_INLINE ~WorldFloatMode() { world_.floatMode = outer_; }

private:
    World& world_;
    const EngineFloatMode* outer_;
};

/// Runs a listener or the error handler. Where there is no WorldFloatMode, the mode is the game's already.
template <class Code>
void inGameFloatMode(World& world, Code code) {
    const EngineFloatMode* mode = std::exchange(world.floatMode, nullptr);
    if (mode != nullptr) mode->suspend();
    code();
    if (mode != nullptr) mode->resume();
    world.floatMode = mode;
}

} // namespace manybox
