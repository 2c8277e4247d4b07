// The order of the solver's passes, from velocities that hold the step's forces to the bodies' displacements.
#pragma once

#include "solver/passes.h"

namespace manybox {

struct ScheduledPass {
    GroupPass* run;
    float b2Profile::*profileField = nullptr; ///< Gets the time since the last pass that has one.
};

/// Box2D 2.4's method.
inline constexpr ScheduledPass classicSchedule[] = {
    {prepareAndWarmStart, &b2Profile::solveInit}, {iterateVelocities},  {storeImpulses},
    {correctBounces, &b2Profile::solveVelocity},  {integratePositions}, {iteratePositions},
    {smoothJoints, &b2Profile::solvePosition},
};

} // namespace manybox
