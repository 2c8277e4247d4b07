// b2Body: type, flags, damping, user data, and the ways to what it is linked with.
#include "api/guard.h"
#include "api/read_lock.h"
#include "model/bodies.h"
#include "model/contacts.h"
#include "model/corrections/wake_on_change.h"
#include "model/edges.h"
#include "model/islands.h"
#include "model/proxies.h"

using namespace manybox;

namespace {

template <class Guard>
void setLock(const Guard& call, bool Body::*lock, bool flag) {
    if (!call || (*call).*lock == flag) return;
    call.apply(flag, [&](const Body& body) {
        Body& changed = edit(body);
        changed.*lock = flag;
        noteFeaturesOf(*body.world, body);
        if (!body.isDynamic()) return;
        dropLockedAxes(body, changed.linearVelocity);
        wakeBody(*body.world, changed);
    });
}

} // namespace

float b2Body::GetLinearDamping() const { return readLock(this)->linearDamping; }
float b2Body::GetAngularDamping() const { return readLock(this)->angularDamping; }
float b2Body::GetGravityScale() const { return readLock(this)->gravityScale; }

void b2Body::SetLinearDamping(float linearDamping) {
    const SetterGuard<&b2Body::SetLinearDamping> call(this);
    if (!call || !checkNumber(call, "the value", linearDamping)) return; // an infinite one stops the body
    call.apply(linearDamping, [&](const Body& body) { edit(body).linearDamping = linearDamping; });
}

void b2Body::SetAngularDamping(float angularDamping) {
    const SetterGuard<&b2Body::SetAngularDamping> call(this);
    if (!call || !checkNumber(call, "the value", angularDamping)) return;
    call.apply(angularDamping, [&](const Body& body) { edit(body).angularDamping = angularDamping; });
}

void b2Body::SetGravityScale(float scale) {
    const SetterGuard<&b2Body::SetGravityScale> call(this);
    if (!call || !checkFinite(call, "the value", scale)) return;
    call.apply(scale, [&](const Body& body) {
        if (body.gravityScale != scale) disturbBody(*body.world, body);
        edit(body).gravityScale = scale;
    });
}

b2BodyType b2Body::GetType() const {
    return getFrom(this, [](const Body& body) { return b2BodyType(body.type); });
}
bool b2Body::IsBullet() const { return readLock(this)->bullet; }
bool b2Body::IsSleepingAllowed() const { return readLock(this)->sleepAllowed; }
bool b2Body::IsAwake() const {
    return getFrom(
        this, [](const Body& body) { return body.awake || (body.isStatic() && body.world->follows(b2_awakeStatics)); });
}
bool b2Body::IsEnabled() const { return readLock(this)->enabled; }

void b2Body::SetType(b2BodyType type) {
    const UnlockedGuard<&b2Body::SetType> call(this);
    if (!call || !checkBodyType(call, type) || !call.takeShapeEdits()) return;
    call.apply(type, [&](const Body& body) { setBodyType(*body.world, body, type); });
}

void b2Body::SetEnabled(bool flag) {
    const UnlockedGuard<&b2Body::SetEnabled> call(this);
    if (!call || (flag && !call.takeShapeEdits())) return;
    call.apply(flag, [&](const Body& body) { setBodyEnabled(*body.world, body, flag); });
}

void b2Body::SetBullet(bool flag) {
    const SetterGuard<&b2Body::SetBullet> call(this);
    if (!call || call->bullet == flag) return;
    call.apply(flag, [&](const Body& body) {
        edit(body).bullet = flag;
        if (flag) useSweptBounds(*body.world, body);
        forEachContactOf(body, [&](uint32_t contact) { reclassifyContact(*body.world, contact); });
    });
}

bool b2Body::GetLockX() const { return readLock(this)->lockX; }
bool b2Body::GetLockY() const { return readLock(this)->lockY; }

void b2Body::SetLockX(bool flag) {
    const SetterGuard<&b2Body::SetLockX> call(this);
    setLock(call, &Body::lockX, flag);
}

void b2Body::SetLockY(bool flag) {
    const SetterGuard<&b2Body::SetLockY> call(this);
    setLock(call, &Body::lockY, flag);
}

void b2Body::SetSleepingAllowed(bool flag) {
    const SetterGuard<&b2Body::SetSleepingAllowed> call(this);
    if (!call) return;
    call.apply(flag, [&](const Body& body) {
        edit(body).sleepAllowed = flag;
        if (!flag && !body.isStatic()) wakeBody(*body.world, body.index());
    });
}

void b2Body::SetAwake(bool flag) {
    const SetterGuard<&b2Body::SetAwake> call(this);
    if (!call || call->isStatic()) return;
    if (flag && call->awake && call.world().follows(b2_keptSleepTimers)) return;
    call.apply(flag, [&](const Body& body) {
        flag ? wakeBody(*body.world, edit(body)) : sleepBody(*body.world, body.index());
    });
}

b2Fixture* b2Body::GetFixtureList() {
    return getFrom(this, [](const Body& body) {
        readAhead(body);
        return handleAt(body.world->fixtures, body.newestFixture);
    });
}
const b2Fixture* b2Body::GetFixtureList() const { return const_cast<b2Body*>(this)->GetFixtureList(); }
b2JointEdge* b2Body::GetJointList() { return readLock(this)->joints; }
const b2JointEdge* b2Body::GetJointList() const { return readLock(this)->joints; }
b2ContactEdge* internals::getContactList(const b2Body* self) { return readLock(self)->contacts; }
b2Body* internals::getNext(const b2Body* self) {
    return getFrom(self, [](const Body& body) { return manybox::nextOf(body, &World::bodies); });
}
b2World* b2Body::GetWorld() { return readLock(this)->world->handle; }
const b2World* b2Body::GetWorld() const { return readLock(this)->world->handle; }
uint64_t b2Body::GetId() const { return idOf(*readLock(this)); }

void internals::exposeUserData(b2Body* self) {
    getFrom(self, [](const Body& body) { manybox::exposeUserData(body, &Exposure::bodyUserData); });
}
const b2BodyUserData& b2Body::GetUserData() const { return getMember<&Body::userData>(this); }
