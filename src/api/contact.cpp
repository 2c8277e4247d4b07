// b2Contact.
#include "api/guard.h"
#include "api/mending.h"
#include "api/read_lock.h"
#include "geometry/manifold.h"
#include "model/corrections/wake_on_change.h"
#include "model/shapes.h"

using namespace manybox;

namespace {

MANYBOX_INLINE const Pair& pairOf(const Contact& contact) { return contact.world->pairs[contact.index]; }
MANYBOX_INLINE const Proxy& proxyA(const Contact& contact) { return contact.world->proxies[pairOf(contact).proxyA]; }
MANYBOX_INLINE const Proxy& proxyB(const Contact& contact) { return contact.world->proxies[pairOf(contact).proxyB]; }

template <class Guard>
MANYBOX_INLINE void assign(const Guard& call, float Contact::*field, float value) {
    call.apply(value, [&](const Contact& contact) {
        const bool holdsBodies = field == &Contact::friction || field == &Contact::tangentSpeed;
        if (holdsBodies && contact.*field != value) disturbContact(*contact.world, contact);
        edit(contact).*field = value;
    });
}

MANYBOX_INLINE const Fixture& fixtureA(const Contact& contact) { return recordOf(proxyA(contact).fixture); }
MANYBOX_INLINE const Fixture& fixtureB(const Contact& contact) { return recordOf(proxyB(contact).fixture); }

} // namespace

void internals::exposeManifold(b2Contact* self) {
    getFrom(self, [](const Contact& contact) {
        expose(*contact.world, contact.world->exposure.manifolds, contact.index);
        if (Recorder* recorder = recorderOf(*contact.world)) recorder->beforeContactEdit(contact);
    });
}

void b2Contact::GetWorldManifold(b2WorldManifold* worldManifold) const {
    const auto lock = readLock(this);
    const Contact& contact = *lock;
    if (!checkNotNull("b2Contact::GetWorldManifold", "worldManifold", worldManifold)) return;
    worldManifold->Initialize(&contact.manifold, contact.bodyA->transform, contact.radiusA, contact.bodyB->transform,
                              contact.radiusB);
}

bool internals::isTouching(const b2Contact* self) { return readLock(self)->touching; }
bool b2Contact::IsEnabled() const { return pairOf(*readLock(this)).has(Pair::enabled); }

void b2Contact::SetEnabled(bool flag) {
    const SetterGuard<&b2Contact::SetEnabled> call(this);
    if (!call || pairOf(*call).has(Pair::enabled) == flag) return;
    call.apply(flag, [&](const Contact& contact) {
        World& world = *contact.world;
        // Workers cannot share the set, so the step looks at their contacts afterwards.
        if (world.lock == Lock::parallel) {
            world.toggledOnWorker.set(true);
        } else {
            world.unsettledContacts.add(contact.index);
        }
        world.pairs.edit(contact.index).set(Pair::enabled, flag);
    });
}

b2Contact* internals::getNext(const b2Contact* self) {
    return getFrom(self, [](const Contact& contact) { return manybox::nextOf(contact, &World::contacts); });
}
b2Fixture* b2Contact::GetFixtureA() {
    return getFrom(this, [](const Contact& contact) { return proxyA(contact).fixture; });
}
const b2Fixture* b2Contact::GetFixtureA() const { return const_cast<b2Contact*>(this)->GetFixtureA(); }
b2Fixture* b2Contact::GetFixtureB() {
    return getFrom(this, [](const Contact& contact) { return proxyB(contact).fixture; });
}
const b2Fixture* b2Contact::GetFixtureB() const { return const_cast<b2Contact*>(this)->GetFixtureB(); }
int32 b2Contact::GetChildIndexA() const { return proxyA(*readLock(this)).childIndex; }
int32 b2Contact::GetChildIndexB() const { return proxyB(*readLock(this)).childIndex; }

float b2Contact::GetFriction() const { return readLock(this)->friction; }
float b2Contact::GetRestitution() const { return readLock(this)->restitution; }
float b2Contact::GetRestitutionThreshold() const { return readLock(this)->restitutionThreshold; }
float b2Contact::GetTangentSpeed() const { return readLock(this)->tangentSpeed; }

void b2Contact::SetFriction(float friction) {
    const SetterGuard<&b2Contact::SetFriction> call(this);
    if (!call || !checkNumber(call, "the value", friction)) return;
    assign(call, &Contact::friction, isFinite(friction) ? friction : mendFriction(friction));
}

void b2Contact::SetRestitution(float restitution) {
    const SetterGuard<&b2Contact::SetRestitution> call(this);
    if (call && checkFinite(call, "the value", restitution)) assign(call, &Contact::restitution, restitution);
}

void b2Contact::SetRestitutionThreshold(float threshold) {
    const SetterGuard<&b2Contact::SetRestitutionThreshold> call(this);
    if (!call || !checkNumber(call, "the value", threshold)) return;
    assign(call, &Contact::restitutionThreshold, withinFloatRange(fenced(threshold)));
}

void b2Contact::SetTangentSpeed(float speed) {
    const SetterGuard<&b2Contact::SetTangentSpeed> call(this);
    if (call && checkFinite(call, "the value", speed)) assign(call, &Contact::tangentSpeed, speed);
}

void b2Contact::ResetFriction() {
    const SetterGuard<&b2Contact::SetFriction> call(this, "b2Contact::ResetFriction");
    if (call) assign(call, &Contact::friction, b2MixFriction(fixtureA(*call).friction, fixtureB(*call).friction));
}

void b2Contact::ResetRestitution() {
    const SetterGuard<&b2Contact::SetRestitution> call(this, "b2Contact::ResetRestitution");
    if (!call) return;
    assign(call, &Contact::restitution, b2MixRestitution(fixtureA(*call).restitution, fixtureB(*call).restitution));
}

void b2Contact::ResetRestitutionThreshold() {
    const SetterGuard<&b2Contact::SetRestitutionThreshold> call(this, "b2Contact::ResetRestitutionThreshold");
    if (!call) return;
    assign(call, &Contact::restitutionThreshold,
           b2MixRestitutionThreshold(fixtureA(*call).restitutionThreshold, fixtureB(*call).restitutionThreshold));
}

void b2Contact::Evaluate(b2Manifold* manifold, const b2Transform& xfA, const b2Transform& xfB) {
    const auto lock = readLock(this);
    const CallGuard call("b2Contact::Evaluate");
    const Contact& contact = recordOf(this);
    if (!checkAlive(call, "the contact", contact) || !checkNotNull(call, "manifold", manifold)) return;
    Convex scratchA, scratchB;
    const Convex& a = currentConvex(*contact.world, proxyA(contact), scratchA);
    const Convex& b = currentConvex(*contact.world, proxyB(contact), scratchB);
    collide(*manifold, a, b, b2MulT(xfA, xfB));
}
