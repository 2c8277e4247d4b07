#include "step/narrow_phase.h"

#include "model/islands.h"
#include "model/prefetch.h"
#include "step/narrow_piece.h"

namespace manybox {
namespace {

using namespace narrow;

constexpr uint32_t contactGrain = 128;
constexpr uint32_t lookAhead = 24;

} // namespace

void NarrowPhase::updateContacts(StepContext& step) {
    World& world = step.world;
    contacts_.reset(world.awakeContacts.collectWords(awakeWords_));
    unsettled_.reset(contacts_.size());
    eventfulItems_.reset(contacts_.size());
    outcomes_.reset(uint32_t(roundUp(contacts_.size(), sizeof(uint64_t))));
    for (uint32_t item = contacts_.size(); item < outcomes_.size(); ++item) outcomes_[item] = 0;
    if (isWanted(world, EventKind::preSolve)) oldManifolds_.reset(contacts_.size());
    listens_ = hasListener(world);
    if (listens_ && !contacts_.empty()) overrides_ = step.overrides();
    if (!listens_ && isWanted(world, EventKind::begin)) touchChanges_.reserve(contacts_.size());
    if (world.events.newPoints.wasUsed()) world.events.newPoints.drain([](uint32_t /*contact*/) {});
    kernels_ = &chosenWideKernels();

    world.state.progress = world.state.progress == Progress::paused ? Progress::paused : Progress::contactEvents;
    step.forEachImmediate(contacts_.size(), contactGrain, [&](uint32_t begin, uint32_t end, ImmediateCalls& calls) {
        IndexSet::expand(awakeWords_, begin, end, contacts_.begin());
        SharedIndices::Writer unsettled(unsettled_);
        for (; begin < end; begin += Piece::capacity) updatePiece(world, begin, end, unsettled, calls);
    });
    world.state.bodiesFellAsleep = false;
    collectToggledContacts(world, {contacts_.begin(), contacts_.size()});
    applyOutcomes(step);
    step.raiseDeferredErrors({CallbackSite::contactUpdates});
}

/// The first piece of what is left of a block.
void NarrowPhase::updatePiece(World& world, uint32_t begin, uint32_t blockEnd, SharedIndices::Writer& unsettled,
                              ImmediateCalls& calls) {
    const uint32_t end = b2Min(blockEnd, begin + Piece::capacity);
    b2Manifold* const oldManifolds = isWanted(world, EventKind::preSolve) ? &oldManifolds_[begin] : nullptr;
    Piece piece(world, {&contacts_[begin], end - begin}, &outcomes_[begin]);
    piece.findStale({contacts_.begin() + end, blockEnd - end}, *kernels_);
    piece.skipDistant();
    piece.recompute(oldManifolds, kernels_->withAvx2);
    piece.noteChanges(unsettled);
    if (!isWanted(world, EventKind::begin)) return;
    if (!listens_) return piece.markTouchChanges();
    calls.beforeManifoldEdits({&contacts_[begin], end - begin});
    piece.raiseTouchChanges(oldManifolds, calls);
    overrides_.preSolveImmediate ? piece.raisePreSolves(oldManifolds, calls) : piece.markPreSolves();
}

/// Calls `visit(item)` for each outcome with a bit of `mask`. Most have none, so it looks at eight at a time.
template <class Visit>
void NarrowPhase::forEachOutcome(uint8_t mask, Visit visit) const {
    for (uint32_t first = 0; first < outcomes_.size(); first += 8) {
        uint64_t eight = 0;
        for (uint32_t i = 0; i < 8; ++i) eight |= uint64_t((outcomes_.begin() + first)[i]) << 8 * i;
        constexpr uint64_t everyByte = 0x0101010101010101U;
        uint64_t found = ((eight & everyByte * mask) + everyByte * 0x7F) & everyByte * 0x80;
        for (; found != 0; found &= found - 1) visit(first + lowestBit(found) / 8);
    }
}

void NarrowPhase::applyOutcomes(StepContext& step) {
    World& world = step.world;
    unsettled_.addTo(world.unsettledContacts);
    uint32_t count = 0;
    forEachOutcome(asleep | parted | wakes | updatedAsleep, [&](uint32_t item) { eventfulItems_[count++] = item; });
    forEachInWaves(
        Span<uint32_t>{eventfulItems_.begin(), count},
        [&](uint32_t item) {
            prefetchContact(world, contacts_[item]);
            prefetchToWrite(&world.contacts[contacts_[item]].edgeA);
        },
        [&](uint32_t item) {
            const uint32_t index = contacts_[item];
            (outcomes_[item] & parted) != 0 ? prefetchDestruction(world, index) : prefetchBodies(world, index);
        },
        [&](uint32_t item) { applyOutcome(world, item); });

    // Those that touched go last, as they do after an EndContact: the order of freeing decides new contacts' slots.
    if (listens_) return;
    if (isWanted(world, EventKind::end)) logTouchChanges(step);
    for (const uint32_t item : Span<uint32_t>{eventfulItems_.begin(), count})
        if (outcomes_[item] == (parted | eventDue)) destroyContact(world, contacts_[item]);
}

void NarrowPhase::logTouchChanges(StepContext& step) {
    World& world = step.world;
    touchChanges_.clear();
    forEachOutcome(eventDue, [&](uint32_t item) {
        const Pair& pair = world.pairs[contacts_[item]];
        if ((outcomes_[item] & parted) == 0) return touchChanges_.push({contacts_[item], pair.has(Pair::touching)});
        if (!pair.has(Pair::endReported)) touchChanges_.push({contacts_[item], false});
    });
    world.events.addTouches(world, {touchChanges_.begin(), touchChanges_.size()}, {&step.team});
}

void NarrowPhase::applyOutcome(World& world, uint32_t item) {
    const uint32_t index = contacts_[item];
    const Pair& pair = world.pairs[index];
    uint8_t& outcome = outcomes_[item];
    if ((outcome & asleep) != 0) {
        // An earlier contact may just have woken one of the bodies.
        if (!world.bodies[pair.probeBody].awake && !world.bodies[pair.frameBody].awake)
            world.awakeContacts.remove(index);
    } else if ((outcome & wakes) != 0) {
        wakeBody(world, pair.probeBody);
        wakeBody(world, pair.frameBody);
    } else if ((outcome & updatedAsleep) != 0) {
        world.state.bodiesFellAsleep = true; // so that the next step drops it
    } else if (pair.has(Pair::touching)) {
        outcome |= eventDue;
        world.unsettledContacts.add(index); // it lives on if a callback throws
        if (world.bodies[pair.probeBody].awake || world.bodies[pair.frameBody].awake) return;
        world.pairs.edit(index).set(Pair::displaced, true); // and must then be updated again, although it sleeps
        world.state.bodiesFellAsleep = true;
    } else {
        destroyContact(world, index);
    }
}

/// Lists the items from `first` on whose outcomes have a bit of `mask`, since that is hard to predict. Returns how
/// many.
uint32_t NarrowPhase::listDue(uint32_t first, uint8_t mask) {
    uint32_t* const due = eventfulItems_.begin();
    const uint8_t* const outcomes = outcomes_.begin();
    size_t count = 0;
    for (uint32_t item = first, end = contacts_.size(); item < end; ++item) {
        due[count] = item;
        count += (outcomes[item] & mask) != 0 ? 1 : 0;
    }
    return uint32_t(count);
}

/// For a listener without a PreSolve. Should it hand over to another, this returns the item at which that takes over.
uint32_t NarrowPhase::deliverTouchChanges(StepContext& step) {
    World& world = step.world;
    const b2ContactListener* const listener = world.hooks.contactListener;
    uint32_t count = 0, rest = contacts_.size();
    forEachOutcome(eventDue, [&](uint32_t item) { eventfulItems_[count++] = item; });
    if (count == 0) return rest;
    step.deliverEvents([&] {
        for (uint32_t i = 0; i < count && rest == contacts_.size(); ++i) {
            prefetchForListener(world.contacts[contacts_[eventfulItems_[b2Min(i + lookAhead, count - 1)]]]);
            deliverOutcome(world, eventfulItems_[i]);
            if (world.hooks.contactListener != listener) rest = eventfulItems_[i] + 1;
        }
    });
    return rest;
}

void NarrowPhase::deliverEvents(StepContext& step) {
    World& world = step.world;
    if (!listens_ || contacts_.empty()) return;
    const uint32_t first = step.overrides().preSolve ? 0 : deliverTouchChanges(step);
    const uint32_t count = listDue(first, eventDue | preSolveDue);
    if (count == 0) return;
    step.deliverEvents([&] { deliverListed(world, count); });
}

/// Most have only a PreSolve.
void NarrowPhase::deliverListed(World& world, size_t count) {
    const uint32_t *const due = eventfulItems_.begin(), *const indices = contacts_.begin();
    const uint8_t* const outcomes = outcomes_.begin();
    const b2Manifold* const saved = oldManifolds_.begin();
    const uint8_t unusual = callsPlainly(world) ? parted | eventDue : UINT8_MAX;
    StepFrame& frame = *world.activeStep;
    for (size_t i = 0; i < count; ++i) {
        if (i + lookAhead < count) {
            const size_t later = due[i + lookAhead];
            prefetchForListener(world.contacts[indices[later]]);
            prefetch((outcomes[later] & oldManifoldSaved) != 0 ? saved + later : saved);
        }
        const size_t item = due[i];
        if ((outcomes[item] & unusual) != 0) {
            deliverOutcome(world, uint32_t(item));
            continue;
        }
        const Contact& contact = world.contacts[indices[item]];
        const b2Manifold oldManifold = oldManifoldOf(contact, outcomes[item], saved[item]);
        callPlainly(world, frame, {EventKind::preSolve, handleOf(contact), &oldManifold});
    }
}

MANYBOX_NOINLINE void NarrowPhase::deliverOutcome(World& world, uint32_t item) {
    const uint32_t index = contacts_[item];
    const uint8_t outcome = outcomes_[item];
    if ((outcome & parted) != 0) return endContact(world, index);
    const Contact& contact = world.contacts[index];
    if ((outcome & eventDue) != 0) deliverDueEvents(world, index);
    if ((outcome & preSolveDue) == 0) return;
    const b2Manifold oldManifold = oldManifoldOf(contact, outcome, oldManifolds_[item]);
    deliver(world, {EventKind::preSolve, handleOf(contact), &oldManifold});
}

} // namespace manybox
