// What the public methods call to have themselves recorded. Each costs one comparison when nothing records.
#pragma once

#include "model/loan.h"
#include "model/shapes.h"
#include "record/recorder.h"

namespace manybox {

/// For a method of b2World. Call it after the checks, and before any of the game's code can run.
template <auto method, class... Arguments>
MANYBOX_INLINE void record(const World& world, const Arguments&... arguments) {
    if (Recorder* recorder = recorderOf(world)) recorder->call<method>(arguments...);
}

/// The same for a method of a body, a fixture or a joint.
template <auto method, class Handle, class... Arguments>
MANYBOX_INLINE void record(Handle* handle, const Arguments&... arguments) {
    record<method>(*recordOf(handle).world, handle, arguments...);
}

/// Follows the `record` of a creation that has succeeded.
template <class Record>
MANYBOX_INLINE const Record& recordCreated(const Record& created) {
    if (Recorder* recorder = recorderOf(*created.world)) recorder->created(created.id);
    return created;
}

} // namespace manybox
