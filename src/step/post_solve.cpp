#include "step/post_solve.h"

#include "model/contacts.h"
#include "model/islands.h"
#include "model/prefetch.h"

namespace manybox {
namespace {

constexpr uint32_t contactGrain = 512;
constexpr ptrdiff_t lookAhead = 24;
constexpr uint32_t pieceSize = 64;

/// Runs the immediate callbacks of a few contacts, after starting to load all their manifolds.
MANYBOX_NOINLINE void raiseSolves(const World& world, Span<const uint32_t> indices, bool* wanted,
                                  ImmediateCalls& calls) {
    const Contact* contacts[pieceSize];
    MANYBOX_UNROLL
    for (uint32_t i = 0; i < indices.count; ++i) prefetch(contacts[i] = &world.contacts[indices[i]]);
    calls.callEach(indices.count, [&](size_t i, auto call) MANYBOX_INLINE_LAMBDA {
        const b2ContactImpulse impulse = impulseOf(contacts[i]->manifold);
        wanted[i] = call({EventKind::solve, handleOf(*contacts[i]), nullptr, &impulse});
    });
}

template <bool plainly>
MANYBOX_NOINLINE void deliverSolves(World& world, Span<const uint32_t> contacts) {
    [[maybe_unused]] StepFrame& frame = *world.activeStep;
    for (const uint32_t* next = contacts.begin(); next != contacts.end(); ++next) {
        if (contacts.end() - next > lookAhead) prefetchForListener(world.contacts[next[lookAhead]]);
        if constexpr (plainly) {
            const Contact& contact = world.contacts[*next];
            world.postSolveDue.remove(*next);
            const b2ContactImpulse impulse = impulseOf(contact.manifold);
            callPlainly(world, frame, {EventKind::solve, handleOf(contact), nullptr, &impulse});
        } else {
            deliverSolve(world, *next);
        }
    }
}

} // namespace

void PostSolve::makeRoom(const World& world) {
    if (!isWanted(world, EventKind::solve)) return;
    contacts_.reserve(world.contacts.liveCount() + 64); // collectCommon writes a word's worth at a time
    wanted_.reserve(world.contacts.liveCount());
}

void PostSolve::report(StepContext& step, SleepTimers& timers, Span<IslandVerdict> verdicts) {
    World& world = step.world;
    world.events.completeBegins(world);
    if (!isWanted(world, EventKind::solve)) return;
    collectSolved(world);
    const Overrides overrides = contacts_.empty() ? Overrides() : step.overrides();
    if (overrides.postSolveImmediate) keepWanted(step);
    const Span<const uint32_t> contacts{contacts_.begin(), contacts_.size()};
    const uint32_t dueCount = overrides.postSolve || step.hasDeferredErrors() ? contacts.count : 0;
    world.postSolveDue.addRising({contacts.first, dueCount});
    if (dueCount > 0 || step.hasDeferredErrors()) timers.windBack(world, verdicts);
    step.raiseDeferredErrors({CallbackSite::solveReports});
    if (dueCount == 0) return;
    step.deliverEvents(
        [&] { callsPlainly(world) ? deliverSolves<true>(world, contacts) : deliverSolves<false>(world, contacts); });
}

/// Runs the immediate callbacks, and drops the contacts that they decline.
void PostSolve::keepWanted(StepContext& step) {
    World& world = step.world;
    const Span<const uint32_t> contacts{contacts_.begin(), contacts_.size()};
    wanted_.reset(contacts.count);
    step.forEachImmediate(contacts.count, contactGrain, [&](uint32_t begin, uint32_t end, ImmediateCalls& calls) {
        calls.beforeManifoldEdits({&contacts[begin], end - begin});
        for (; begin < end; begin += pieceSize)
            raiseSolves(world, {&contacts[begin], b2Min(pieceSize, end - begin)}, &wanted_[begin], calls);
    });
    collectToggledContacts(world, contacts);

    uint32_t kept = 0;
    if (contacts.count > 0 && std::memchr(wanted_.begin(), 1, contacts.count) != nullptr)
        for (uint32_t item = 0; item < contacts.count; ++item)
            if (wanted_[item]) contacts_[kept++] = contacts[item];
    contacts_.resize(kept);
}

void PostSolve::collectSolved(const World& world) {
    world.awakeContacts.collectCommon(world.linkedContacts, contacts_);
    if (!world.state.bodiesFellAsleep) return;
    uint32_t kept = 0;
    for (const uint32_t index : contacts_)
        if (wasSolved(world, index)) contacts_[kept++] = index;
    contacts_.resize(kept);
}

} // namespace manybox
