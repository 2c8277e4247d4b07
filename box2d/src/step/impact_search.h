// When, if at all, a contact's shapes strike each other in what is left of the step.
#pragma once

#include "model/world.h"

namespace manybox {

constexpr float noImpact = 1.0f;

/// Box2D gives a contact this many impacts in a step, and then lets its shapes pass through each other.
constexpr uint32_t maxFreeImpacts = b2_maxSubSteps + 1;

/// The fraction of the step at which they do, or noImpact. It only reads, so workers may call it.
///
/// A wall, which is any static or kinematic shape, gets further impacts. Each halts the body, so they end when nothing
/// else sets it moving. A body that is wedged must still slide, so it is halted only when it would sink in further.
float findImpactTime(const World& world, uint32_t contactIndex);

/// A lower bound on how far apart the shapes are during their bodies' sweeps. The pair's slack must not be negative.
float leastSeparation(const Pair& pair, const Body& probe, const Body& frame);

/// Where a body is at a fraction of the step, from `sweepStart` on.
struct SweepPoint {
    b2Vec2 center;
    float angle;
};
SweepPoint sweepPointOf(const Body& body, float time);

} // namespace manybox
