// A world that a background stepper has borrowed. Other threads may look at nothing in it but World::lent.
#pragma once

#include "model/world.h"

namespace manybox {

/// How many worlds of the process have a background stepper.
extern std::atomic<uint32_t> loanCount;

MANYBOX_INLINE bool anyLoans() { return loanCount.load(std::memory_order_relaxed) != 0; }

/// Returns once this thread may read `world`, which may be null, with what to unlock afterwards, if anything.
MANYBOX_COLD Loan* lockForReading(const World* world);
MANYBOX_COLD void unlockForReading(Loan& loan) noexcept;

/// The world that this thread steps in the background, or null.
const World*& borrowedWorld();

/// Whether this thread must keep out. Ask before reading World::lock, or anything else that a step writes.
MANYBOX_INLINE bool isLentAway(const World& world) { return world.lent.get() && borrowedWorld() != &world; }

} // namespace manybox
