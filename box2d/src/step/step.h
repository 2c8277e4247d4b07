// The step, as the public API sees it.
#pragma once

#include "model/world.h"

class b2TaskExecutor;

namespace manybox {

class Timeline;

/// The scratch memory of a world's steps.
Pipeline* createPipeline(World& world);
void destroyPipeline(Pipeline* pipeline);

/// What createPipeline allocates, at most.
constexpr size_t maxPipelineBytes = 40 * size_t(1024);

/// See Team::timeline.
Timeline*& timelineOf(Pipeline& pipeline);

/// Whether a step of this world is really under way, as opposed to one that a callback left with longjmp. Call it
/// straight from b2World::Step: it judges by the depth of the stack.
bool isInsideStep(const World& world);

/// The arguments have been checked. `executor` may be null.
void step(World& world, float timeStep, int32_t velocityIterations, int32_t positionIterations,
          b2TaskExecutor* executor);

/// For a player that has jumped out of a step: leaves the world as the game's exception did, or else as its jump did.
void leaveStep(World& world, bool thrown);

void clearForces(World& world);

} // namespace manybox
