// The stepping thread's half of a stepper: it makes a step with all that surrounds it, and writes down what happened.
#pragma once

#include "realtime/command_queue.h"
#include "realtime/contact_log.h"
#include "realtime/pose_tracker.h"

#ifdef MANYBOX_EXCEPTIONS
#include <exception>
#endif

namespace manybox {

/// All that the game's thread needs to show a step without the world.
struct StepReport {
    Array<PoseChange> poses;
    Array<b2ContactEvent> events;
    uint32_t slotCount = 0; ///< See PoseTracker::slotCount.
};

/// It belongs to whichever thread has the world, apart from `commands`.
class StepMaker {
public:
    StepMaker(PoseTracker& tracker, const b2StepperDef& def) : events(def.hitImpulse), tracker_(tracker), def_(def) {}

    /// Makes the step that starts at `tick`, and throws nothing. Returns false if the game's code threw before the step
    /// began. One that had begun counts, as it does in a plain loop: the next delivers what it left undone.
    bool make(uint64_t tick, StepReport& report);

    bool hasFailed() const;

    /// Throws what was caught, if anything, and forgets it.
    void raiseFailure();

    CommandQueue commands;
    EventLog events;

private:
    /// Returns whether `code` ran to its end.
    template <class Code>
    bool attempt(Code code);

    b2World& world() const { return *tracker_.world()->handle; }
    void stepWorld() const;

    PoseTracker& tracker_;
    const b2StepperDef& def_;
#ifdef MANYBOX_EXCEPTIONS
    std::exception_ptr failure_;
#endif
};

} // namespace manybox
