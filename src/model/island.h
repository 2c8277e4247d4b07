// An island: bodies that are solved, put to sleep and woken together, and the constraints among them.
#pragma once

#include "base/index_lists.h"

namespace manybox {

/// Two constraints of one colour share no dynamic body, so they can be solved at once. Colours are solved in rising
/// order. Constraints against a body that cannot be pushed come last, where they have the last word. Each range ends
/// in a spill colour, whose constraints may share bodies: it is for hubs, and for bodies that have used up the
/// others.
constexpr uint32_t freeSpillColour = 20;
constexpr uint32_t anchoredSpillColour = 31;
constexpr uint32_t colourCount = 32;

constexpr bool isSpillColour(uint32_t colour) { return colour == freeSpillColour || colour == anchoredSpillColour; }

/// An entry of an island's list holds a constraint's index, and above it the key by which the solver sorts: the
/// colour, then a kind. Sorting needs no visit to the constraint.
template <uint32_t KindBits>
struct ConstraintEntry {
    static constexpr uint32_t kindCount = 1U << KindBits;
    static constexpr uint32_t indexBits = 32 - 5 - KindBits;
    static constexpr uint32_t maxCount = 1U << indexBits;

    static uint32_t make(uint32_t index, uint32_t colour, uint32_t kind) {
        return (colour << KindBits | kind) << indexBits | index;
    }
    static uint32_t index(uint32_t entry) { return entry & (maxCount - 1); }
    static uint32_t key(uint32_t entry) { return entry >> indexBits; }
};

/// The kind is 1 for two points. It is a hint: a batch of one-point contacts does half the work.
using ContactEntry = ConstraintEntry<1>;

/// The kind is the b2JointType.
using JointEntry = ConstraintEntry<4>;

struct alignas(cacheLineBytes) Island {
    IndexList bodies; ///< Dynamic and kinematic. Empty in a free slot.
    IndexList contacts;
    IndexList joints;
    uint32_t awakeBodyCount;
    uint32_t cutCount;    ///< Constraints removed since the last split. With none, the island is connected.
    uint32_t splitStep;   ///< When it was last split.
    bool mayHideSleepers; ///< A part that has been cut off may hold no awake body, and must then be left asleep.
    uint8_t heldSteps;    ///< How much longer b2_holdingJoints, or a lock, gives it to the direct solver.
};

} // namespace manybox
