// What a worker does to a few contacts in the narrow phase.
#pragma once

#include "step/contact_update.h"
#include "step/context.h"
#include "tasks/shared_list.h"

namespace manybox::narrow {

/// What must follow on the calling thread.
enum Outcome : uint8_t {
    asleep = 1U << 0,   ///< Neither body is awake.
    parted = 1U << 1,   ///< The fat boxes no longer overlap.
    wakes = 1U << 2,    ///< It began or ceased to touch, and one of its bodies sleeps or is about to.
    eventDue = 1U << 3, ///< BeginContact or EndContact.
    preSolveDue = 1U << 4,
    oldManifoldSaved = 1U << 5,
    updatedAsleep = 1U << 6 ///< See Pair::displaced.
};

/// Contacts that are apart look at their fat boxes, which lie far off in memory, only in one of this many steps.
constexpr uint32_t stepsBetweenPartings = 4;

/// A kept manifold is its own predecessor. PreSolve gets a copy, since it may edit the present one.
inline const b2Manifold& oldManifoldOf(const Contact& contact, uint8_t outcome, const b2Manifold& saved) {
    return *((outcome & oldManifoldSaved) != 0 ? &saved : &contact.manifold);
}

inline bool fatBoxesOverlap(const World& world, const Pair& pair) {
    const QuadBox fatA = QuadBox::of(world.proxies[pair.proxyA].fat),
                  fatB = QuadBox::of(world.proxies[pair.proxyB].fat);
    return bits(fatA.gapsTo(fatB) > 0.0f) == 0;
}

/// Updates a few contacts in passes. Each pass is a short loop that drops the contacts which need no more, and starts
/// to load what the next will read of the others.
class Piece {
public:
    static constexpr uint32_t capacity = maxCollisions;

    Piece(World& world, Span<const uint32_t> contacts, uint8_t* outcomes)
        : world_(world), contacts_(contacts), outcomes_(outcomes) {}

    /// Lists the contacts that are new or have drifted beyond their slack. `next` are those of the piece to come.
    void findStale(Span<const uint32_t> next, const WideKernels& kernels) {
        const uint32_t count = contacts_.count;
        std::memset(outcomes_, 0, count);
        uint32_t commonFlags = Pair::enabled;
        for (size_t item = 0; item < count; ++item) {
            const Pair& pair = *(records_.pairs[item] = &world_.pairs[contacts_.first[item]]);
            prefetch(records_.probes[item] = &world_.bodies[pair.probeBody]);
            prefetch(records_.frames[item] = &world_.bodies[pair.frameBody]);
            commonFlags &= pair.flags;
            if (item < next.count) prefetch(&world_.pairs[next.first[item]]);
        }
        for (uint32_t spare = count; spare % wideLaneCount != 0; ++spare)
            records_.pairs[spare] = records_.pairs[0],
            records_.probes[spare] = records_.frames[spare] = records_.probes[0];
        stale_ = kernels.findDrifted(records_, count, poses_) & UINT64_MAX >> (64 - count);
        if (world_.state.bodiesFellAsleep || world_.exposure.manifolds.wasUsed() || commonFlags == 0) review();
    }

    /// Shapes that did not overlap, and whose bounds are apart, still do not.
    void skipDistant() {
        const SweptBounds* const bounds = world_.sweptBounds.begin();
        const uint32_t stepCount = world_.state.stepCount;
        uint64_t near = 0, distant = 0;
        forEachItem(stale_, [&](uint32_t item) {
            const Pair& pair = *records_.pairs[item];
            const uint32_t meet = bounds[pair.proxyA].meetsAsBit(bounds[pair.proxyB]);
            const uint32_t overlapped = (pair.flags & (Pair::touching | Pair::passing)) != 0 ? 1 : 0;
            const uint32_t due = (contacts_[item] + stepCount) % stepsBetweenPartings == 0 ? 1 : 0;
            near |= uint64_t(meet | overlapped) << item;
            distant |= uint64_t((meet ^ 1U) & (overlapped | due)) << item;
        });
        forEachItem(near | distant, [&](uint32_t item) {
            const Pair& pair = *records_.pairs[item];
            prefetch(&world_.proxies[pair.proxyA]);
            prefetch(&world_.proxies[pair.proxyB]);
        });
        forEachItem(distant, [&](uint32_t item) {
            const uint32_t gone = fatBoxesOverlap(world_, *records_.pairs[item]) ? 0 : 1;
            outcomes_[item] = uint8_t((outcomes_[item] & (gone - 1)) | gone * parted);
            near &= ~(uint64_t(gone) << item);
        });
        stale_ = near;
    }

    /// `oldManifolds` is null if no preSolve is wanted.
    void recompute(b2Manifold* oldManifolds, bool withAvx2) {
        if (oldManifolds != nullptr) forEachItem(stale_, [&](uint32_t item) { prefetchManifold(item); });
        if (world_.convexes.mayBeRounded()) recomputeInLanes(oldManifolds, withAvx2);
        if (stale_ == 0) return;
        uint32_t items[capacity], count = 0;
        forEachItem(stale_, [&](uint32_t item) {
            saveManifold(item, oldManifolds);
            items[count++] = item;
        });
        forEachItem(recomputeManifolds(world_, {items, count}, contacts_.first, poses_, withAvx2),
                    [&](uint32_t item) { noteChange(item); });
    }

    /// Notes the contacts whose links may be out of date, and those that have a body to wake. Most have none.
    void noteChanges(SharedIndices::Writer& unsettled) {
        for (uint64_t rest = changed_ | enabledAgain_; rest != 0; rest &= rest - 1)
            unsettled.add(contacts_[lowestBit(rest)]);
        const auto needsWaking = [&](uint32_t index) {
            const Body& body = world_.bodies[index];
            return uint32_t(body.sleepTime != 0.0f) | uint32_t(body.awake == body.isStatic()); // Or asleep.
        };
        for (uint64_t rest = changed_; rest != 0; rest &= rest - 1) {
            const uint32_t item = lowestBit(rest);
            const Pair& pair = *records_.pairs[item];
            if (!pair.has(Pair::sensor))
                outcomes_[item] |= (needsWaking(pair.probeBody) | needsWaking(pair.frameBody)) * wakes;
        }
    }

    /// For the event log of a world without a listener.
    void markTouchChanges() {
        for (; changed_ != 0; changed_ &= changed_ - 1) outcomes_[lowestBit(changed_)] |= eventDue;
    }

    /// Makes the begin and end events due that their immediate callbacks do not decline.
    void raiseTouchChanges(b2Manifold* oldManifolds, ImmediateCalls& calls) {
        for (; changed_ != 0; changed_ &= changed_ - 1) {
            const uint32_t item = lowestBit(changed_);
            if (oldManifolds != nullptr && (outcomes_[item] & oldManifoldSaved) == 0) oldManifolds[item] = {};
            outcomes_[item] |= oldManifoldSaved;
            const bool touching = records_.pairs[item]->has(Pair::touching);
            if (!calls.call({touching ? EventKind::begin : EventKind::end, handleOf(world_.contacts[contacts_[item]])}))
                continue;
            world_.pairs.edit(contacts_[item]).set(touching ? Pair::beginDue : Pair::endDue, true);
            outcomes_[item] |= eventDue;
        }
    }

    /// For a listener that has no PreSolveImmediate of its own.
    void markPreSolves() {
        uint8_t* const outcomes = outcomes_;
        for (size_t item = 0; item < contacts_.count; ++item) {
            const bool touches = (records_.pairs[item]->flags & (Pair::touching | Pair::sensor)) == Pair::touching;
            outcomes[item] |= (uint32_t(touches) & uint32_t((outcomes[item] & (asleep | parted)) == 0)) * preSolveDue;
        }
    }

    MANYBOX_NOINLINE void raisePreSolves(const b2Manifold* oldManifolds, ImmediateCalls& calls) {
        uint8_t* const outcomes = outcomes_;
        const Contact* touching[capacity];
        uint32_t items[capacity];
        size_t count = 0;
        MANYBOX_UNROLL
        for (size_t item = 0; item < contacts_.count; ++item) {
            items[count] = uint32_t(item);
            count += (records_.pairs[item]->flags & (Pair::touching | Pair::sensor)) == Pair::touching ? 1 : 0;
        }
        MANYBOX_UNROLL
        for (size_t i = 0; i < count; ++i) prefetch(touching[i] = &world_.contacts[contacts_[items[i]]]);
        calls.callEach(uint32_t(count), [&](size_t i, auto call) MANYBOX_INLINE_LAMBDA {
            const size_t item = items[i];
            if ((outcomes[item] & (asleep | parted)) != 0) return;
            const b2Manifold oldManifold = oldManifoldOf(*touching[i], outcomes[item], oldManifolds[item]);
            if (call({EventKind::preSolve, handleOf(*touching[i]), &oldManifold})) outcomes[item] |= preSolveDue;
        });
    }

private:
    template <class Visit>
    static MANYBOX_INLINE void forEachItem(uint64_t items, Visit visit) {
        for (; items != 0; items &= items - 1) visit(lowestBit(items));
    }

    MANYBOX_INLINE void prefetchManifold(uint32_t item) const {
        const void* lines[] = {records_.pairs[item],
                               &world_.contacts[contacts_[item]]}; // a branch would be mispredicted
        prefetch(lines[records_.pairs[item]->has(Pair::touching) ? 1 : 0]);
    }

    MANYBOX_INLINE void saveManifold(uint32_t item, b2Manifold* oldManifolds) {
        if (oldManifolds == nullptr || !records_.pairs[item]->has(Pair::touching)) return;
        oldManifolds[item] = world_.contacts[contacts_[item]].manifold;
        outcomes_[item] |= oldManifoldSaved;
    }

    MANYBOX_INLINE void noteChange(uint32_t item) {
        changed_ |= uint64_t(1) << item;
        prefetch(&world_.bodies[records_.pairs[item]->probeBody].sleepTime);
        prefetch(&world_.bodies[records_.pairs[item]->frameBody].sleepTime);
    }

    /// Takes the pairs of rounded shapes off the stale list, and updates them several at a time.
    MANYBOX_NOINLINE void recomputeInLanes(b2Manifold* oldManifolds, bool withAvx2) {
        const auto convexOf = [&](uint32_t proxy) { return &world_.convexes[world_.proxies[proxy].convex]; };
        uint32_t items[capacity], count = 0;
        forEachItem(stale_, [&](uint32_t item) {
            const Pair& pair = *records_.pairs[item];
            if (pair.has(Pair::sensor) || !collidesInLanes(*convexOf(pair.proxyA), *convexOf(pair.proxyB))) return;
            items[count++] = item;
            stale_ &= ~(uint64_t(1) << item);
        });

        Collision collisions[maxCollisionLanes] = {};
        for (uint32_t first = 0; first < count; first += maxCollisionLanes) {
            const uint32_t lanes = b2Min(count - first, maxCollisionLanes);
            for (uint32_t lane = 0; lane < lanes; ++lane) {
                const Pair& pair = *records_.pairs[items[first + lane]];
                const uint32_t bodyA = world_.proxies[pair.proxyA].body, bodyB = world_.proxies[pair.proxyB].body;
                collisions[lane].a = convexOf(pair.proxyA);
                collisions[lane].b = convexOf(pair.proxyB);
                collisions[lane].bInA = b2MulT(world_.bodies[bodyA].transform, world_.bodies[bodyB].transform);
            }
            collideInLanes(collisions, lanes, withAvx2);
            for (uint32_t lane = 0; lane < lanes; ++lane) {
                const uint32_t item = items[first + lane];
                saveManifold(item, oldManifolds);
                if (adoptManifold(world_, contacts_[item], poses_[item], collisions[lane])) noteChange(item);
            }
        }
    }

    /// The rare cases: asleep, disabled or edited. It also runs for reasons that are not state, such as what is exposed
    /// and what else is in the piece, so those must decide nothing here.
    void review() {
        const bool reviewsSleepers = world_.state.bodiesFellAsleep;
        for (uint32_t item = 0; item < contacts_.count; ++item) {
            const uint32_t index = contacts_[item];
            const Pair& pair = *records_.pairs[item];
            const uint64_t bit = uint64_t(1) << item;
            const bool awake = records_.probes[item]->awake || records_.frames[item]->awake;
            if (reviewsSleepers && pair.has(Pair::displaced)) {
                world_.pairs.edit(index).set(Pair::displaced, false);
                outcomes_[item] = updatedAsleep;
                stale_ |= bit;
            } else if (reviewsSleepers && !awake && !pair.has(Pair::endReported)) {
                outcomes_[item] = asleep;
                stale_ &= ~bit;
                continue;
            }
            if (!pair.has(Pair::enabled)) {
                world_.pairs.edit(index).set(Pair::enabled, true);
                enabledAgain_ |= bit;
            }
            if (wasEdited(world_, index, pair)) stale_ |= bit;
        }
    }

    World& world_;
    Span<const uint32_t> contacts_;
    uint8_t* outcomes_;
    PairRecords records_;
    ProbePose poses_[capacity];
    // Each has a bit for each contact.
    uint64_t stale_ = 0;
    uint64_t changed_ = 0; ///< It began or ceased to touch.
    uint64_t enabledAgain_ = 0;
};

} // namespace manybox::narrow
