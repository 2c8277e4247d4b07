// The end of a solve: bodies take their new velocities and poses, and their proxies new bounds.
#pragma once

#include "solver/constraint_group.h"
#include "step/move_buffer.h"
#include "step/sleep_timers.h"
#include "step/wide_kernels.h"

namespace manybox {

/// For one block of a group's slots.
class BodyMover {
public:
    /// As many as `move` takes.
    static constexpr uint32_t capacity = 64;

    BodyMover(const ConstraintGroup& solver, const WideKernels& kernels, SleepTimers& timers, MoveBuffer& buffer)
        : world_(*solver.context().world), solver_(solver), kernels_(kernels), timers_(timers),
          escaped_(buffer, world_) {}

    /// Moves the bodies in these slots, in short loops that the processor can overlap. If it is to run their timers, it
    /// returns a bit for each that has been still for long enough to sleep.
    uint64_t move(uint32_t begin, uint32_t end);

private:
    uint64_t takeSolution(uint32_t begin, uint32_t end);

    template <bool forSensors>
    void place(uint32_t count, uint32_t nextSlot);

    template <bool forSensors>
    void sweepAlone(uint32_t proxy, const Body& body, const b2Transform& start);

    template <bool forSensors>
    void sweepListed(uint32_t count, uint32_t mostCorners);

    World& world_;
    const ConstraintGroup& solver_;
    const WideKernels& kernels_;
    SleepTimers& timers_;
    MoveBuffer::Writer escaped_;
    Body* bodies_[capacity];
    float angles_[capacity];
    b2Rot rotations_[capacity];
    SweepList list_;
};

} // namespace manybox
