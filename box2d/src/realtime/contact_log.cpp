#include "realtime/contact_log.h"

namespace manybox {
namespace {

b2ContactEvent contactEventOf(const EventRecord& record) {
    b2ContactEvent event{};
    event.type = record.kind == EventKind::begin ? b2ContactEvent::e_begin
                 : record.kind == EventKind::end ? b2ContactEvent::e_end
                                                 : b2ContactEvent::e_hit;
    event.pointCount = record.pointCount;
    event.tick = record.tick;
    event.bodyIdA = record.bodyIdA;
    event.bodyIdB = record.bodyIdB;
    event.fixtureIdA = record.fixtureIdA;
    event.fixtureIdB = record.fixtureIdB;
    event.childIndexA = record.childIndexA;
    event.childIndexB = record.childIndexB;
    event.normal = record.normal;
    for (int32_t i = 0; i < record.pointCount; ++i) event.points[i] = record.points[i];
    for (int32_t i = 0; i < b2Min(record.pointCount, record.impulse.count); ++i) {
        event.normalImpulses[i] = record.impulse.normalImpulses[i];
        event.tangentImpulses[i] = record.impulse.tangentImpulses[i];
    }
    return event;
}

} // namespace

void moveEvents(EventLog& from, Array<b2ContactEvent>& to) {
    to.reserve(to.size() + from.records().size());
    for (const EventRecord& record : from.records()) to.push(contactEventOf(record));
    from.clear();
    if (from.missingBytes != 0) reportOutOfMemory("b2Stepper::GetContactEvents", std::exchange(from.missingBytes, 0));
}

void moveEvents(Array<b2ContactEvent>& from, Array<b2ContactEvent>& to) {
    to.reserve(to.size() + from.size());
    for (const b2ContactEvent& event : from) to.push(event);
    from.clear();
}

} // namespace manybox
