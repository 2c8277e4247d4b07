// b2Fixture, and the default test of b2ContactFilter.
#include "api/guard.h"
#include "api/mending.h"
#include "api/read_lock.h"
#include "geometry/shape_checks.h"
#include "model/characters.h"
#include "model/contacts.h"
#include "model/corrections/wake_on_change.h"
#include "model/fixtures.h"
#include "model/islands.h"
#include "model/mass.h"
#include "model/proxies.h"
#include "model/shapes.h"
#include "model/surfaces.h"

using namespace manybox;

namespace {

const Body& bodyOf(const Fixture& fixture) { return fixture.world->bodies[fixture.body]; }
MANYBOX_INLINE const b2Shape& shapeOf(const Fixture& fixture) { return fixture.world->mirrors[fixture.index()]; }

MANYBOX_COLD b2Shape* refuseShape() {
    refuseDestroyed("b2Fixture::GetShape", "the fixture");
    return nullptr;
}

bool checkChild(ApiCall call, int32_t child, int32_t childCount) {
    return checkInteger(call, "childIndex", child, 0, childCount - 1);
}

void reclassifyContactsOf(const Fixture& fixture) {
    World& world = *fixture.world;
    forEachContactOf(world, fixture, [&](uint32_t contact) { reclassifyContact(world, contact); });
}

} // namespace

b2Shape::Type b2Fixture::GetType() const {
    return getFrom(this, [](const Fixture& fixture) { return b2Shape::Type(fixture.shapeType); });
}

b2Shape* b2Fixture::GetShape() {
    return getFrom(this, [](const Fixture& fixture) {
        if (!isAlive(fixture)) return refuseShape();
        prefetchAhead(&fixture, sizeof fixture);
        return &exposeShape(fixture);
    });
}

const b2Shape* b2Fixture::GetShape() const {
    return getFrom(this, [](const Fixture& fixture) { return isAlive(fixture) ? &shapeOf(fixture) : refuseShape(); });
}

b2Body* b2Fixture::GetBody() {
    return getFrom(this, [](const Fixture& fixture) { return handleOf(bodyOf(fixture)); });
}
const b2Body* b2Fixture::GetBody() const { return const_cast<b2Fixture*>(this)->GetBody(); }
b2Fixture* internals::getNext(const b2Fixture* self) {
    return getFrom(self, [](const Fixture& fixture) { return manybox::nextOf(fixture, &World::fixtures); });
}
b2FixtureUserData& b2Fixture::GetUserData() {
    return getFrom(
        this, [](const Fixture& fixture) -> auto& {
            prefetchAhead(&fixture.userData, sizeof fixture);
            return exposeUserData(fixture, &Exposure::fixtureUserData);
        });
}
const b2FixtureUserData& b2Fixture::GetUserData() const { return readLock(this)->userData; }
uint64_t b2Fixture::GetId() const { return readLock(this)->id; }

bool b2Fixture::IsSensor() const { return readLock(this)->sensor; }
bool b2Fixture::IsThickShape() const { return readLock(this)->thick; }
bool b2Fixture::IsOutlinePiece() const { return readLock(this)->outlinePiece; }
const b2Filter& b2Fixture::GetFilterData() const { return readLock(this)->filter; }
float b2Fixture::GetDensity() const { return readLock(this)->density; }
float b2Fixture::GetFriction() const { return readLock(this)->friction; }
float b2Fixture::GetRestitution() const { return readLock(this)->restitution; }
float b2Fixture::GetRestitutionThreshold() const { return readLock(this)->restitutionThreshold; }
const b2Vec2& b2Fixture::GetOneWayNormal() const { return readLock(this)->oneWayNormal; }
float b2Fixture::GetTangentSpeed() const { return readLock(this)->tangentSpeed; }
float b2Fixture::GetRollingResistance() const { return readLock(this)->rollingResistance; }
bool b2Fixture::GetSensesAll() const { return readLock(this)->sensesAll; }

void b2Fixture::SetSensor(bool sensor) {
    const SetterGuard<&b2Fixture::SetSensor> call(this);
    if (!call || call->sensor == sensor) return;
    call.apply(sensor, [&](const Fixture& fixture) {
        edit(fixture).sensor = sensor;
        if (!bodyOf(fixture).isStatic()) wakeBody(*fixture.world, fixture.body);
        reclassifyContactsOf(fixture);
        disturbContactsOf(*fixture.world, fixture);
        const bool maySeeCharacter = hasCharacters(*fixture.world) && !bodyOf(fixture).isDynamic();
        if (fixture.sensesAll || maySeeCharacter) refilter(*fixture.world, fixture);
        if (sensor && fixture.world->corrects(b2_continuousSensors)) useSweptBounds(*fixture.world, fixture);
    });
}

void b2Fixture::SetSensesAll(bool flag) {
    const SetterGuard<&b2Fixture::SetSensesAll> call(this);
    if (!call || call->sensesAll == flag) return;
    call.apply(flag, [&](const Fixture& fixture) {
        edit(fixture).sensesAll = flag;
        noteFeaturesOf(*fixture.world, fixture);
        if (fixture.sensor) refilter(*fixture.world, fixture);
    });
}

void b2Fixture::SetThickShape(bool flag) {
    const SetterGuard<&b2Fixture::SetThickShape> call(this);
    if (!call || call->thick == flag) return;
    call.apply(flag, [&](const Fixture& fixture) {
        edit(fixture).thick = flag;
        reclassifyContactsOf(fixture);
    });
}

void b2Fixture::SetOutlinePiece(bool flag) {
    const SetterGuard<&b2Fixture::SetOutlinePiece> call(this);
    if (!call || call->outlinePiece == flag) return;
    call.apply(flag, [&](const Fixture& fixture) {
        edit(fixture).outlinePiece = flag;
        reclassifyContactsOf(fixture);
        disturbContactsOf(*fixture.world, fixture);
    });
}

void b2Fixture::SetFilterData(const b2Filter& filter) {
    const SetterGuard<&b2Fixture::SetFilterData> call(this);
    if (!call) return;
    call.apply(filter, [&](const Fixture& fixture) {
        edit(fixture).filter = filter;
        refilter(*fixture.world, fixture);
    });
}

void b2Fixture::Refilter() {
    const SetterGuard<&b2Fixture::Refilter> call(this);
    if (call) call.apply([](const Fixture& fixture) { refilter(*fixture.world, fixture); });
}

void b2Fixture::SetDensity(float density) {
    const SetterGuard<&b2Fixture::SetDensity> call(this);
    if (!call || !checkNumber(call, "density", density)) return;
    density = mendDensity(shapeOf(*call), fenced(density));
    call.apply(density, [&](const Fixture& fixture) { setDensity(*fixture.world, fixture.index(), density); });
}

void b2Fixture::SetFriction(float friction) {
    const SetterGuard<&b2Fixture::SetFriction> call(this);
    if (!call || !checkNumber(call, "friction", friction)) return;
    friction = mendFriction(fenced(friction));
    call.apply(friction, [&](const Fixture& fixture) { edit(fixture).friction = friction; });
}

void b2Fixture::SetRestitution(float restitution) {
    const SetterGuard<&b2Fixture::SetRestitution> call(this);
    if (!call || !checkFinite(call, "restitution", restitution)) return;
    call.apply(restitution, [&](const Fixture& fixture) { edit(fixture).restitution = restitution; });
}

void b2Fixture::SetRestitutionThreshold(float threshold) {
    const SetterGuard<&b2Fixture::SetRestitutionThreshold> call(this);
    if (!call || !checkNumber(call, "threshold", threshold)) return;
    threshold = withinFloatRange(fenced(threshold));
    call.apply(threshold, [&](const Fixture& fixture) { edit(fixture).restitutionThreshold = threshold; });
}

void b2Fixture::SetOneWayNormal(const b2Vec2& normal) {
    const SetterGuard<&b2Fixture::SetOneWayNormal> call(this);
    if (!call || !checkFinite(call, "normal", normal) || sameBytes(call->oneWayNormal, normal)) return;
    call.apply(normal, [&](const Fixture& fixture) {
        edit(fixture).oneWayNormal = normal;
        changeSurface(*fixture.world, fixture, takeOneWay);
    });
}

void b2Fixture::SetTangentSpeed(float speed) {
    const SetterGuard<&b2Fixture::SetTangentSpeed> call(this);
    if (!call || !checkFinite(call, "speed", speed) || sameBytes(call->tangentSpeed, speed)) return;
    call.apply(speed, [&](const Fixture& fixture) {
        edit(fixture).tangentSpeed = speed;
        changeSurface(*fixture.world, fixture, takeTangentSpeed);
    });
}

void b2Fixture::SetRollingResistance(float resistance) {
    const SetterGuard<&b2Fixture::SetRollingResistance> call(this);
    if (!call || !checkNonNegative(call, "resistance", resistance) || sameBytes(call->rollingResistance, resistance))
        return;
    call.apply(resistance, [&](const Fixture& fixture) {
        edit(fixture).rollingResistance = resistance;
        changeSurface(*fixture.world, fixture, takeRollingResistance);
    });
}

bool b2Fixture::TestPoint(const b2Vec2& p) const {
    const auto lock = readLock(this);
    const CallGuard call("b2Fixture::TestPoint");
    const Fixture& fixture = recordOf(this);
    Convex scratch;
    return checkAlive(call, "the fixture", fixture) && checkFinite(call, "the point", p) &&
           fenced(containsPoint(currentConvex(fixture, scratch), bodyOf(fixture).transform, p));
}

bool b2Fixture::RayCast(b2RayCastOutput* output, const b2RayCastInput& input, int32 childIndex) const {
    const auto lock = readLock(this);
    const char* call = "b2Fixture::RayCast";
    const Fixture& fixture = recordOf(this);
    if (!checkAlive(call, "the fixture", fixture) || !checkRay(call, input, output)) return false;
    const b2Transform& frame = bodyOf(fixture).transform;
    if (fixture.shapeType == b2Shape::e_chain) {
        const b2Shape& chain = shapeOf(fixture);
        return checkChild(call, childIndex, chain.GetChildCount()) && chain.RayCast(output, input, frame, childIndex);
    }
    Convex scratch; // Box2D ignores the index too
    return inEngineFloatMode([&] { return castRay(currentConvex(fixture, scratch), input, frame, *output); });
}

void b2Fixture::GetMassData(b2MassData* massData) const {
    const auto lock = readLock(this);
    const char* call = "b2Fixture::GetMassData";
    const Fixture& fixture = *lock;
    if (checkAlive(call, "the fixture", fixture) && checkNotNull(call, "massData", massData))
        shapeOf(fixture).ComputeMass(massData, fixture.density);
}

const b2AABB& b2Fixture::GetAABB(int32 childIndex) const {
    const auto lock = readLock(this);
    static const b2AABB nowhere = {};
    const char* call = "b2Fixture::GetAABB";
    const Fixture& fixture = *lock;
    if (!checkAlive(call, "the fixture", fixture) || !checkChild(call, childIndex, int32_t(fixture.proxies.count)))
        return nowhere;
    return fixture.world->proxies[fixture.world->lists[fixture.proxies][uint32_t(childIndex)]].aabb;
}

bool b2ContactFilter::ShouldCollide(b2Fixture* fixtureA, b2Fixture* fixtureB) {
    return filtersAllowContact(recordOf(fixtureA).filter, recordOf(fixtureB).filter);
}
