// b2Body: mass, centre and inertia.
#include "api/checks.h"
#include "api/doors.h"
#include "api/read_lock.h"
#include "base/float_mode.h"
#include "model/mass.h"
#include "record/hooks.h"

using namespace manybox;

namespace {

/// What the game's inertia about the origin leaves about the centre of mass.
float centralInertia(const Body& body, float mass, b2Vec2 center, float inertia) {
    const EngineFloatMode mode;
    // Far from the origin, the sum that GetInertia returns has lost the body's own inertia to rounding.
    if (mass == body.mass && center == body.localCenter && inertia == body.GetInertia()) return body.inertia;
    return fenced(inertia - mass * b2Vec2(fenced(center.x), fenced(center.y)).LengthSquared());
}

} // namespace

float b2Body::GetMass() const { return readLock(this)->mass; }

float b2Body::GetInertia() const {
    const auto lock = readLock(this);
    const Body& body = *lock;
    const EngineFloatMode mode;
    return fenced(body.inertia + body.mass * body.localCenter.LengthSquared());
}

b2MassData b2Body::GetMassData() const { return {GetMass(), GetLocalCenter(), GetInertia()}; }

void b2Body::GetMassData(b2MassData* data) const {
    if (checkNotNull("b2Body::GetMassData", "data", data)) *data = GetMassData();
}

void b2Body::SetMassData(const b2MassData* data) {
    const char* call = "b2Body::SetMassData";
    const Body& body = recordOf(this);
    if (!checkUnlocked(call, body) || !checkNotNull(call, "data", data) || !body.isDynamic()) return;
    if (!checkFinite(call, "mass", data->mass) || !checkPoint(call, "center", data->center)) return;
    if (!body.fixedRotation && !checkFinite(call, "I", data->I)) return;

    const float mass = data->mass > 0.0f ? data->mass : 1.0f;
    const bool turns = !body.fixedRotation && data->I > 0.0f;
    const float inertia = turns ? centralInertia(body, mass, data->center, data->I) : 0.0f;
    if (inertia < 0.0f) {
        refuseNumber(call, "I", data->I, "at least mass * |center|^2, since it is about the body's origin");
        return;
    }
    record<&b2Body::SetMassData>(this, data);
    setMass(*body.world, body.index(), mass, data->center, inertia);
}

void b2Body::ResetMassData() {
    const Body& body = recordOf(this);
    if (!checkEditable("b2Body::ResetMassData", body)) return;
    record<&b2Body::ResetMassData>(this);
    resetMass(*body.world, body.index());
}

void b2Body::SetFixedRotation(bool flag) {
    const Body& body = recordOf(this);
    if (!checkEditable("b2Body::SetFixedRotation", body) || body.fixedRotation == flag) return;
    record<&b2Body::SetFixedRotation>(this, flag);
    Body& changed = edit(body);
    changed.fixedRotation = flag;
    changed.angularVelocity = 0.0f;
    resetMass(*body.world, body.index());
}

bool b2Body::IsFixedRotation() const { return readLock(this)->fixedRotation; }
