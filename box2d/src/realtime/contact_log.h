// A stepper's contact events: the records of the world's event log, as b2ContactEvents.
#pragma once

#include "model/event_log.h"

#include <box2d/b2_stepper.h>

namespace manybox {

/// Appends all of `from`, and empties it. It also reports the records that found no memory.
void moveEvents(EventLog& from, Array<b2ContactEvent>& to);

void moveEvents(Array<b2ContactEvent>& from, Array<b2ContactEvent>& to);

} // namespace manybox
