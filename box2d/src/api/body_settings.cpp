// b2Body: type, flags, damping, user data, and the ways to what it is linked with.
#include "api/handles.h"
#include "api/read_lock.h"
#include "api/world_checks.h"
#include "model/bodies.h"
#include "model/contacts.h"
#include "model/corrections/wake_on_change.h"
#include "model/edges.h"
#include "model/islands.h"
#include "model/proxies.h"
#include "record/hooks.h"

#include <type_traits>

using namespace manybox;

namespace {

template <auto method>
void setNumber(const char* call, const Body& body, float Body::*field, float value) {
    const bool isDamping = field != &Body::gravityScale; // an infinite one stops the body
    if (!checkEditable(call, body) ||
        !(isDamping ? checkNumber(call, "the value", value) : checkFinite(call, "the value", value)))
        return;
    record<method>(handleOf(body), value);
    if (field == &Body::gravityScale && body.*field != value) disturbBody(*body.world, body);
    edit(body).*field = value;
}

/// The first form is chosen if the user data has an integer named `pointer`, as the default has.
template <class UserData>
auto storeAddress(UserData& userData, void* address, int /*preferred*/)
    -> std::enable_if_t<std::is_integral_v<decltype(userData.pointer)>> {
    userData.pointer = reinterpret_cast<uintptr_t>(address);
}

template <class UserData>
void storeAddress(UserData& /*userData*/, void* /*address*/, long /*fallback*/) {
    reportError(b2Status::unsupported, "b2Body::SetUserData", "b2BodyUserData has no integer named pointer");
}

} // namespace

float b2Body::GetLinearDamping() const { return readLock(this)->linearDamping; }
float b2Body::GetAngularDamping() const { return readLock(this)->angularDamping; }
float b2Body::GetGravityScale() const { return readLock(this)->gravityScale; }

void b2Body::SetLinearDamping(float linearDamping) {
    setNumber<&b2Body::SetLinearDamping>("b2Body::SetLinearDamping", recordOf(this), &Body::linearDamping,
                                         linearDamping);
}

void b2Body::SetAngularDamping(float angularDamping) {
    setNumber<&b2Body::SetAngularDamping>("b2Body::SetAngularDamping", recordOf(this), &Body::angularDamping,
                                          angularDamping);
}

void b2Body::SetGravityScale(float scale) {
    setNumber<&b2Body::SetGravityScale>("b2Body::SetGravityScale", recordOf(this), &Body::gravityScale, scale);
}

b2BodyType b2Body::GetType() const { return b2BodyType(readLock(this)->type); }
bool b2Body::IsBullet() const { return readLock(this)->bullet; }
bool b2Body::IsSleepingAllowed() const { return readLock(this)->sleepAllowed; }
bool b2Body::IsAwake() const { return readLock(this)->awake; }
bool b2Body::IsEnabled() const { return readLock(this)->enabled; }

void b2Body::SetType(b2BodyType type) {
    const char* call = "b2Body::SetType";
    const Body& body = recordOf(this);
    if (!checkUnlocked(call, body) || !checkBodyType(call, type) || !takeShapeEdits(call, body)) return;
    record<&b2Body::SetType>(this, type);
    guardRecorded(call, *body.world, [&] { setBodyType(*body.world, body, type); });
}

void b2Body::SetEnabled(bool flag) {
    const char* call = "b2Body::SetEnabled";
    const Body& body = recordOf(this);
    if (!checkUnlocked(call, body) || (flag && !takeShapeEdits(call, body))) return;
    record<&b2Body::SetEnabled>(this, flag);
    guardRecorded(call, *body.world, [&] { setBodyEnabled(*body.world, body, flag); });
}

void b2Body::SetBullet(bool flag) {
    const Body& body = recordOf(this);
    if (!checkEditable("b2Body::SetBullet", body) || body.bullet == flag) return;
    record<&b2Body::SetBullet>(this, flag);
    edit(body).bullet = flag;
    if (flag) useSweptBounds(*body.world, body);
    forEachContactOf(body, [&](uint32_t contact) { reclassifyContact(*body.world, contact); });
}

void b2Body::SetSleepingAllowed(bool flag) {
    const Body& body = recordOf(this);
    if (!checkEditable("b2Body::SetSleepingAllowed", body)) return;
    record<&b2Body::SetSleepingAllowed>(this, flag);
    edit(body).sleepAllowed = flag;
    if (!flag && !body.isStatic()) wakeBody(*body.world, body.index());
}

void b2Body::SetAwake(bool flag) {
    const Body& body = recordOf(this);
    if (!checkEditable("b2Body::SetAwake", body) || body.isStatic()) return;
    record<&b2Body::SetAwake>(this, flag);
    flag ? wakeBody(*body.world, body.index()) : sleepBody(*body.world, body.index());
}

b2Fixture* b2Body::GetFixtureList() {
    const auto lock = readLock(this);
    return handleAt(lock->world->fixtures, lock->newestFixture);
}
const b2Fixture* b2Body::GetFixtureList() const { return const_cast<b2Body*>(this)->GetFixtureList(); }
b2JointEdge* b2Body::GetJointList() { return readLock(this)->joints; }
const b2JointEdge* b2Body::GetJointList() const { return readLock(this)->joints; }
b2ContactEdge* b2Body::GetContactList() { return readLock(this)->contacts; }
const b2ContactEdge* b2Body::GetContactList() const { return readLock(this)->contacts; }
b2Body* b2Body::GetNext() { return nextOf(*readLock(this), &World::bodies); }
const b2Body* b2Body::GetNext() const { return nextOf(*readLock(this), &World::bodies); }
b2World* b2Body::GetWorld() { return readLock(this)->world->handle; }
const b2World* b2Body::GetWorld() const { return readLock(this)->world->handle; }
uint64_t b2Body::GetId() const { return readLock(this)->id; }

b2BodyUserData& b2Body::GetUserData() { return exposeUserData(*readLock(this), &Exposure::bodyUserData); }
const b2BodyUserData& b2Body::GetUserData() const { return readLock(this)->userData; }

void b2Body::SetUserData(void* data) {
    if (checkEditable("b2Body::SetUserData", recordOf(this))) storeAddress(GetUserData(), data, 0);
}
