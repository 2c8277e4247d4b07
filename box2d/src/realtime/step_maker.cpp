#include "realtime/step_maker.h"

#include <box2d/b2_world.h>

namespace manybox {

#ifdef MANYBOX_EXCEPTIONS

template <class Code>
bool StepMaker::attempt(Code code) {
    try {
        code();
        return true;
    } catch (...) {
        if (!failure_) failure_ = std::current_exception();
        return false;
    }
}

bool StepMaker::hasFailed() const { return bool(failure_); }

void StepMaker::raiseFailure() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

#else

template <class Code>
bool StepMaker::attempt(Code code) {
    code();
    return true;
}

bool StepMaker::hasFailed() const { return false; }
void StepMaker::raiseFailure() {}

#endif

void StepMaker::stepWorld() const {
    if (def_.executor != nullptr) {
        world().Step(def_.timeStep, def_.velocityIterations, def_.positionIterations, *def_.executor);
    } else {
        world().Step(def_.timeStep, def_.velocityIterations, def_.positionIterations);
    }
}

// What cannot be written down for lack of memory stays with the tracker or the log, and goes into a later report.
bool StepMaker::make(uint64_t tick, StepReport& report) {
    const bool prepared = attempt([&] {
        commands.run(tick, world());
        if (def_.hooks != nullptr) def_.hooks->BeforeStep(world(), tick);
        tracker_.collect(report.poses);
    });
    if (!prepared) return false;

    attempt([&] { stepWorld(); });
    events.tick = tick + 1;
    attempt([&] { tracker_.collect(report.poses, def_.timeStep); });
    if (def_.hooks != nullptr) attempt([&] { def_.hooks->AfterStep(world(), tick + 1); });
    attempt([&] {
        tracker_.collect(report.poses);
        moveEvents(events, report.events);
    });
    report.slotCount = tracker_.slotCount();
    return true;
}

} // namespace manybox
