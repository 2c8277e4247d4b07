#include "step/context.h"

namespace manybox {

// A helper may be queued behind a job of the game's that is waiting to read the world.
void StepContext::dismissHelpers() {
    const WriteUnlock unlock(world);
    team.dismiss();
}

bool StepContext::hasMishaps() const {
    bool any = false;
    for (const Mishaps& slot : Span<const Mishaps>{mishaps_, team.size()}) {
        any |= slot.error.status != b2Status::ok;
#ifdef MANYBOX_EXCEPTIONS
        any |= slot.exceptionItem != nullIndex;
#endif
    }
    return any;
}

void StepContext::raiseMishaps() {
    const Span<Mishaps> slots{mishaps_, team.size()};
    for (Mishaps& slot : slots) {
        const b2Status status = std::exchange(slot.error.status, b2Status::ok);
        if (status != b2Status::ok) runClassic([&] { reportError(status, slot.error.call, "%s", slot.error.message); });
    }
#ifdef MANYBOX_EXCEPTIONS
    Mishaps* first = mishaps_;
    for (Mishaps& slot : slots) first = slot.exceptionItem < first->exceptionItem ? &slot : first;
    if (first->exceptionItem == nullIndex) return;
    const std::exception_ptr exception = first->exception;
    for (Mishaps& slot : slots) {
        slot.exception = nullptr;
        slot.exceptionItem = nullIndex;
    }
    std::rethrow_exception(exception);
#endif
}

} // namespace manybox
