// The seeds of a test that plays random games. MANYBOX_SEEDS="FIRST COUNT" chooses others.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <cstdlib>
#include <sstream>

namespace manybox {

template <class Play>
void forEachSeed(uint32_t count, Play play) {
    uint32_t first = 0;
    if (const char* range = std::getenv("MANYBOX_SEEDS")) std::istringstream(range) >> first >> count;
    for (uint32_t seed = first; seed - first < count; ++seed) {
        CAPTURE(seed);
        play(seed);
    }
}

} // namespace manybox
