#include "model/callbacks.h"

#include "base/float_mode.h"
#include "model/contacts.h"

namespace manybox {
namespace {

class ImmediateScope {
public:
    ImmediateScope(World& world, const b2Contact* contact)
        : world_(world), lock_(std::exchange(world.lock, Lock::parallel)),
          outer_(std::exchange(immediateContact(), contact)) {}
    ImmediateScope(const ImmediateScope&) = delete;
    ImmediateScope& operator=(const ImmediateScope&) = delete;
    ~ImmediateScope() {
        if (world_.toggledOnWorker.get()) world_.unsettledContacts.add(recordOf(immediateContact()).index);
        world_.toggledOnWorker.set(false);
        immediateContact() = outer_;
        world_.lock = lock_;
    }

private:
    World& world_;
    Lock lock_;
    const b2Contact* outer_;    ///< Of another world, whose callback is stepping this one.
    EngineFloatMode floatMode_; ///< As on a worker.
};

/// Clears a due flag before its callback, so that one which throws is not called twice.
bool take(World& world, uint32_t contact, Pair::Flag due) {
    if (contact >= world.pairs.size() || !world.pairs[contact].has(due)) return false;
    world.pairs.edit(contact).set(due, false);
    return true;
}

} // namespace

const b2Contact*& immediateContact() {
    static thread_local const b2Contact* contact = nullptr;
    return contact;
}

bool callImmediateHere(World& world, const Event& event) {
    if (world.hooks.contactListener == nullptr) return true;
    return observeAnswer(world.hooks.observer, siteOf(CallbackSite::immediate, event), [&] {
        const ImmediateScope scope(world, event.contact);
        const WriteUnlock unlock(world);
        return callImmediate(*world.hooks.contactListener, event, 0);
    });
}

void deliverDueEvents(World& world, uint32_t index) {
    const Contact& contact = world.contacts[index];
    if (take(world, index, Pair::beginDue)) callClassic(world, {Callback::beginContact, handleOf(contact)});
    if (world.postSolveDue.contains(index)) deliverPostSolve(world, index);
    if (take(world, index, Pair::endDue)) callClassic(world, {Callback::endContact, handleOf(contact)});
}

void announceTouchChange(World& world, uint32_t index) {
    const bool touching = world.pairs[index].has(Pair::touching);
    const Pair::Flag due = touching ? Pair::beginDue : Pair::endDue;
    world.pairs.edit(index).set(due, true); // still owed if the immediate callback throws
    const Event event{touching ? Callback::beginContact : Callback::endContact, handleOf(world.contacts[index])};
    if (!callImmediateHere(world, event)) world.pairs.edit(index).set(due, false);
    deliverDueEvents(world, index);
}

bool askFilter(World& world, uint32_t proxyA, uint32_t proxyB, bool passed) {
    return observeAnswer(world.hooks.observer, {CallbackSite::filter, proxyA, proxyB}, [&] {
        if (!passed) return false;
        b2Fixture *fixtureA = world.proxies[proxyA].fixture, *fixtureB = world.proxies[proxyB].fixture;
        if (b2ContactFilter* filter = world.hooks.contactFilter) {
            const WriteUnlock unlock(world);
            return filter->ShouldCollide(fixtureA, fixtureB);
        }
        return filtersAllowContact(recordOf(fixtureA).filter, recordOf(fixtureB).filter);
    });
}

} // namespace manybox
