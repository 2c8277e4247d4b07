// What an occasion is about, as a recording names it.
#pragma once

#include "model/contacts.h"
#include "record/arguments.h"

namespace manybox {

inline PairName nameOfPair(const World& world, uint32_t first, uint32_t second) {
    const Proxy &a = world.proxies[first], &b = world.proxies[second];
    return {recordOf(a.fixture).id, recordOf(b.fixture).id, uint32_t(a.childIndex), uint32_t(b.childIndex)};
}

inline PairName nameOfContact(const World& world, uint32_t contact) {
    return nameOfPair(world, world.pairs[contact].proxyA, world.pairs[contact].proxyB);
}

inline bool isImmediate(uint32_t kind) { return Occasion::immediate <= kind && kind < Occasion::contactUpdates; }

/// In these, the engine is in the middle of a computation, and no game code runs.
inline bool isEnginesOwn(uint32_t kind) { return kind == Occasion::weighing || kind == Occasion::massSums; }

/// The arguments of mark::enter.
struct OccasionName {
    uint32_t kind;
    uint32_t moment;
    PairName subject; ///< A lone fixture or joint is in `fixtureA`. What is unused is zero.

    bool isAboutContact() const {
        return kind < Occasion::contactUpdates || kind == Occasion::pairReview || kind == Occasion::manifoldEdit;
    }
    bool isAboutPair() const { return isAboutContact() || kind == Occasion::filter; }
    bool isAboutFixture() const { return kind == Occasion::fixtureGoodbye || kind == Occasion::weighing; }
};

inline OccasionName nameOf(const World& world, const Occasion& occasion, uint32_t moment) {
    OccasionName name{occasion.kind, moment, {}};
    if (name.isAboutContact()) name.subject = nameOfContact(world, occasion.first);
    if (name.isAboutFixture()) name.subject.fixtureA = world.fixtures[occasion.first].id;
    if (occasion.kind == Occasion::jointGoodbye) name.subject.fixtureA = world.joints[occasion.first].id;
    if (occasion.kind == Occasion::filter) name.subject = nameOfPair(world, occasion.first, occasion.second);
    return name;
}

template <class Io>
void transfer(Io& io, const char* /*name*/, OccasionName& name) {
    io(nullptr, name.kind), io("moment", name.moment);
    if (name.isAboutPair()) transfer(io, "pair", name.subject);
    if (name.isAboutFixture()) io("fixture", name.subject.fixtureA);
    if (name.kind == Occasion::jointGoodbye) io("joint", name.subject.fixtureA);
}

/// What a world without a filter answers on an Occasion::filter.
inline bool masksAllow(const World& world, const Occasion& occasion) {
    return filtersAllowContact(recordOf(world.proxies[occasion.first].fixture).filter,
                               recordOf(world.proxies[occasion.second].fixture).filter);
}

} // namespace manybox
