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

} // namespace

MANYBOX_NOINLINE const b2Contact*& immediateContact() {
    static thread_local const b2Contact* contact = nullptr;
    return ofThisThread(contact);
}

bool callImmediateHere(World& world, const Event& event) {
    if (!hasListener(world)) return true;
    return observeAnswer(world.hooks.observer, siteOf(CallbackSite::immediate, event), [&] {
        const ImmediateScope scope(world, event.contact);
        const WriteUnlock unlock(world);
        return callImmediate(*world.hooks.contactListener, event, 0);
    });
}

bool askFilter(World& world, uint32_t proxyA, uint32_t proxyB, bool passed) {
    return observeAnswer(world.hooks.observer, {CallbackSite::filter, proxyA, proxyB}, [&] {
        if (!passed) return false;
        b2Fixture *fixtureA = world.proxies[proxyA].fixture, *fixtureB = world.proxies[proxyB].fixture;
        b2ContactFilter* filter = world.hooks.contactFilter;
        if (filter == nullptr) return filtersAllowContact(recordOf(fixtureA).filter, recordOf(fixtureB).filter);
        bool answer = false;
        callGame(world, [&] { answer = filter->ShouldCollide(fixtureA, fixtureB); });
        return answer;
    });
}

} // namespace manybox
