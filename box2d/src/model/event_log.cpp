#include "model/event_log.h"

#include "base/float_mode.h"
#include "model/contacts.h"

namespace manybox {
namespace {

EventRecord copyOf(const Event& event, uint64_t tick) {
    const Contact& contact = recordOf(event.contact);
    const World& world = *contact.world;
    const Pair& pair = world.pairs[contact.index];
    const Proxy &proxyA = world.proxies[pair.proxyA], &proxyB = world.proxies[pair.proxyB];
    EventRecord record{};
    record.kind = event.kind;
    record.contact = contact.index;
    record.tick = tick;
    record.bodyIdA = contact.bodyA->id;
    record.bodyIdB = contact.bodyB->id;
    record.fixtureIdA = recordOf(proxyA.fixture).id;
    record.fixtureIdB = recordOf(proxyB.fixture).id;
    record.childIndexA = int32_t(proxyA.childIndex);
    record.childIndexB = int32_t(proxyB.childIndex);
    if (event.impulse != nullptr) record.impulse = *event.impulse;
    if (event.kind == EventKind::end || contact.manifold.pointCount <= 0) return record;

    const EngineFloatMode mode;
    b2WorldManifold placed;
    placed.Initialize(&contact.manifold, contact.bodyA->transform, contact.radiusA, contact.bodyB->transform,
                      contact.radiusB);
    record.pointCount = b2Min(contact.manifold.pointCount, b2_maxManifoldPoints);
    record.normal = placed.normal;
    for (int32_t i = 0; i < record.pointCount; ++i) record.points[i] = placed.points[i];
    return record;
}

} // namespace

void EventLog::add(const Event& event) {
    if (!keeps(event)) return;
#ifdef MANYBOX_EXCEPTIONS
    try {
        append(event);
    } catch (const OutOfMemory& failure) {
        missingBytes = failure.byteCount;
    }
#else
    append(event);
#endif
}

void EventLog::append(const Event& event) {
    const EventRecord record = copyOf(event, tick);
    while (latestTouch_.size() <= record.contact) latestTouch_.push(nullIndex);
    records_.push(record);
    if (event.impulse == nullptr) latestTouch_[record.contact] = records_.size() - 1;
}

void EventLog::completeBegin(uint32_t contact, const b2ContactImpulse& impulse) {
    const uint32_t position = contact < latestTouch_.size() ? latestTouch_[contact] : nullIndex;
    if (position < firstOfStep_ || position >= records_.size()) return;
    EventRecord& record = records_[position];
    if (record.kind == EventKind::begin && record.contact == contact && record.impulse.count == 0)
        record.impulse = impulse;
}

void EventLog::completeBegins(const World& world) {
    for (uint32_t position = firstOfStep_; position < records_.size(); ++position) {
        const uint32_t contact = records_[position].contact;
        if (wasSolved(world, contact)) completeBegin(contact, impulseOf(world.contacts[contact].manifold));
    }
}

} // namespace manybox
