// b2Contact.
#include "api/handles.h"
#include "api/mending.h"
#include "api/read_lock.h"
#include "api/world_checks.h"
#include "base/float_mode.h"
#include "geometry/manifold.h"
#include "model/callbacks.h"
#include "model/corrections/wake_on_change.h"
#include "model/shapes.h"
#include "record/hooks.h"

using namespace manybox;

namespace {

MANYBOX_INLINE const Pair& pairOf(const Contact& contact) { return contact.world->pairs[contact.index]; }
MANYBOX_INLINE const Proxy& proxyA(const Contact& contact) { return contact.world->proxies[pairOf(contact).proxyA]; }
MANYBOX_INLINE const Proxy& proxyB(const Contact& contact) { return contact.world->proxies[pairOf(contact).proxyB]; }

MANYBOX_INLINE bool checkExists(const char* call, const Contact& contact) {
    return (contact.world != nullptr && contact.index < contact.world->contacts.size() &&
            pairOf(contact).has(Pair::alive)) ||
           refuseDestroyed(call, "the contact");
}

MANYBOX_INLINE bool checkSettable(const char* call, const Contact& contact) {
    if (immediateContact() == &contact) return true;
    // Whether it exists comes last, since another thread may be writing that flag.
    return (contact.world == nullptr || checkNotParallel(call, *contact.world)) && checkExists(call, contact);
}

template <auto method>
MANYBOX_INLINE void assign(const Contact& contact, float Contact::*field, float value) {
    recordContactEdit<method>(contact, value);
    const bool holdsBodies = field == &Contact::friction || field == &Contact::tangentSpeed;
    if (holdsBodies && contact.*field != value) disturbContact(*contact.world, contact);
    edit(contact).*field = value;
}

template <auto method>
MANYBOX_INLINE void setNumber(const char* call, const Contact& contact, float Contact::*field, float value) {
    if (checkSettable(call, contact) && checkFinite(call, "the value", value)) assign<method>(contact, field, value);
}

template <auto method, class Mix>
void mixAgain(const char* call, const Contact& contact, float Contact::*field, float Fixture::*source, Mix mix) {
    if (!checkSettable(call, contact)) return;
    const EngineFloatMode mode;
    assign<method>(contact, field,
                   mix(recordOf(proxyA(contact).fixture).*source, recordOf(proxyB(contact).fixture).*source));
}

} // namespace

b2Manifold* b2Contact::GetManifold() {
    const auto lock = readLock(this);
    const Contact& contact = *lock;
    contact.world->exposure.manifolds.add(contact.index);
    recordManifoldLoan(contact);
    return &const_cast<Contact&>(contact).manifold;
}

const b2Manifold* b2Contact::GetManifold() const { return &readLock(this)->manifold; }

void b2Contact::GetWorldManifold(b2WorldManifold* worldManifold) const {
    const auto lock = readLock(this);
    const Contact& contact = *lock;
    if (!checkNotNull("b2Contact::GetWorldManifold", "worldManifold", worldManifold)) return;
    worldManifold->Initialize(&contact.manifold, contact.bodyA->transform, contact.radiusA, contact.bodyB->transform,
                              contact.radiusB);
}

bool b2Contact::IsTouching() const { return pairOf(*readLock(this)).has(Pair::touching); }
bool b2Contact::IsEnabled() const { return pairOf(*readLock(this)).has(Pair::enabled); }

void b2Contact::SetEnabled(bool flag) {
    const Contact& contact = recordOf(this);
    if (!checkSettable("b2Contact::SetEnabled", contact) || IsEnabled() == flag) return;
    recordContactEdit<&b2Contact::SetEnabled>(contact, flag);
    World& world = *contact.world;
    // Workers cannot share the set, so the step looks at their contacts afterwards.
    if (world.lock == Lock::parallel) {
        world.toggledOnWorker.set(true);
    } else {
        world.unsettledContacts.add(contact.index);
    }
    world.pairs.edit(contact.index).set(Pair::enabled, flag);
}

b2Contact* b2Contact::GetNext() { return nextOf(*readLock(this), &World::contacts); }
const b2Contact* b2Contact::GetNext() const { return nextOf(*readLock(this), &World::contacts); }
b2Fixture* b2Contact::GetFixtureA() { return proxyA(*readLock(this)).fixture; }
const b2Fixture* b2Contact::GetFixtureA() const { return proxyA(*readLock(this)).fixture; }
b2Fixture* b2Contact::GetFixtureB() { return proxyB(*readLock(this)).fixture; }
const b2Fixture* b2Contact::GetFixtureB() const { return proxyB(*readLock(this)).fixture; }
int32 b2Contact::GetChildIndexA() const { return proxyA(*readLock(this)).childIndex; }
int32 b2Contact::GetChildIndexB() const { return proxyB(*readLock(this)).childIndex; }

float b2Contact::GetFriction() const { return readLock(this)->friction; }
float b2Contact::GetRestitution() const { return readLock(this)->restitution; }
float b2Contact::GetRestitutionThreshold() const { return readLock(this)->restitutionThreshold; }
float b2Contact::GetTangentSpeed() const { return readLock(this)->tangentSpeed; }

void b2Contact::SetFriction(float friction) {
    if (!isFinite(friction) && !isNaN(friction)) friction = mendFriction(friction);
    setNumber<&b2Contact::SetFriction>("b2Contact::SetFriction", recordOf(this), &Contact::friction, friction);
}

void b2Contact::SetRestitution(float restitution) {
    setNumber<&b2Contact::SetRestitution>("b2Contact::SetRestitution", recordOf(this), &Contact::restitution,
                                          restitution);
}

void b2Contact::SetRestitutionThreshold(float threshold) {
    if (!isNaN(threshold)) threshold = withinFloatRange(threshold);
    setNumber<&b2Contact::SetRestitutionThreshold>("b2Contact::SetRestitutionThreshold", recordOf(this),
                                                   &Contact::restitutionThreshold, threshold);
}

void b2Contact::SetTangentSpeed(float speed) {
    setNumber<&b2Contact::SetTangentSpeed>("b2Contact::SetTangentSpeed", recordOf(this), &Contact::tangentSpeed, speed);
}

// The lambdas keep the mixing functions inline: the address of one might lead to the game's own copy.

void b2Contact::ResetFriction() {
    mixAgain<&b2Contact::SetFriction>("b2Contact::ResetFriction", recordOf(this), &Contact::friction,
                                      &Fixture::friction, [](float a, float b) { return b2MixFriction(a, b); });
}

void b2Contact::ResetRestitution() {
    mixAgain<&b2Contact::SetRestitution>("b2Contact::ResetRestitution", recordOf(this), &Contact::restitution,
                                         &Fixture::restitution,
                                         [](float a, float b) { return b2MixRestitution(a, b); });
}

void b2Contact::ResetRestitutionThreshold() {
    mixAgain<&b2Contact::SetRestitutionThreshold>("b2Contact::ResetRestitutionThreshold", recordOf(this),
                                                  &Contact::restitutionThreshold, &Fixture::restitutionThreshold,
                                                  [](float a, float b) { return b2MixRestitutionThreshold(a, b); });
}

void b2Contact::Evaluate(b2Manifold* manifold, const b2Transform& xfA, const b2Transform& xfB) {
    const auto lock = readLock(this);
    const char* call = "b2Contact::Evaluate";
    const Contact& contact = recordOf(this);
    if (!checkExists(call, contact) || !checkNotNull(call, "manifold", manifold)) return;
    const EngineFloatMode mode;
    Convex scratchA, scratchB;
    const Convex& a = currentConvex(*contact.world, proxyA(contact), scratchA);
    const Convex& b = currentConvex(*contact.world, proxyB(contact), scratchB);
    collide(*manifold, a, b, b2MulT(xfA, xfB));
}
