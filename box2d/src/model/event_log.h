// Records of contact events, for reading after the step. It runs none of the game's code, and is not simulation state.
#pragma once

#include "base/array.h"
#include "model/event.h"

namespace manybox {

/// A copy of an event, which stays good whatever becomes of the contact.
struct EventRecord {
    EventKind kind;
    uint32_t contact; ///< The index that it had then.
    uint64_t tick;
    uint64_t bodyIdA, bodyIdB;
    uint64_t fixtureIdA, fixtureIdB;
    int32_t childIndexA, childIndexB;
    int32_t pointCount; ///< Zero for an end, and for a sensor.
    b2Vec2 normal;
    b2Vec2 points[b2_maxManifoldPoints];
    b2ContactImpulse impulse; ///< A begin gets that of the contact's first solve or impact, if the same step has one.
};

class EventLog {
public:
    /// It keeps every begin and end, and the solves and impacts whose normal impulses add up to `hitImpulse`.
    explicit EventLog(float hitImpulse) : hitImpulse_(hitImpulse) {}

    bool keepsHits() const { return hitImpulse_ < b2_maxFloat; }

    /// Workers may ask.
    bool keeps(const Event& event) const {
        if (event.impulse == nullptr) return event.kind != EventKind::preSolve;
        const float* normal = event.impulse->normalImpulses;
        return event.impulse->count > 0 && normal[0] + (event.impulse->count > 1 ? normal[1] : 0.0f) >= hitImpulse_;
    }

    void beginStep() { firstOfStep_ = records_.size(); }

    /// Records the event if it is one to keep. A lack of memory costs the record, since DestroyBody cannot stop here.
    void add(const Event& event);

    /// Gives impulses to this step's begin record of the contact, if it has none yet.
    void completeBegin(uint32_t contact, const b2ContactImpulse& impulse);

    /// The same for all contacts that the solver has just solved.
    void completeBegins(const World& world);

    /// In the order in which a listener hears the events.
    const Array<EventRecord>& records() const { return records_; }

    void clear() {
        records_.clear();
        firstOfStep_ = 0;
    }

    uint64_t tick = 0;         ///< What new records are stamped with.
    uint64_t missingBytes = 0; ///< Of the last allocation that failed. The reader reports it.

private:
    void append(const Event& event);

    float hitImpulse_;
    Array<EventRecord> records_;
    Array<uint32_t> latestTouch_; ///< By contact: the position of its last begin or end record, which may be stale.
    uint32_t firstOfStep_ = 0;
};

} // namespace manybox
