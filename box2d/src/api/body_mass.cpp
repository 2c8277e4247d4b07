// b2Body: mass, centre and inertia.
#include "api/handles.h"
#include "api/mending.h"
#include "api/read_lock.h"
#include "api/world_checks.h"
#include "base/float_mode.h"
#include "model/mass.h"
#include "record/hooks.h"

using namespace manybox;

namespace {

/// What the game's inertia about the origin leaves about the centre of mass. Less than nothing means that
/// the game has moved the centre, or raised the mass, and meant the inertia to be about the centre.
float centralInertia(const Body& body, float mass, b2Vec2 center, float inertia) {
    const EngineFloatMode mode;
    // Far from the origin, the sum that GetInertia returns has lost the body's own inertia to rounding.
    if (mass == body.mass && center == body.localCenter && inertia == body.GetInertia()) return body.inertia;
    const float central = fenced(inertia - mass * b2Vec2(fenced(center.x), fenced(center.y)).LengthSquared());
    return central < 0.0f ? inertia : central;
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
    if (!checkNumber(call, "mass", data->mass) || !checkPoint(call, "center", data->center)) return;
    if (!body.fixedRotation && !checkNumber(call, "I", data->I)) return;

    const bool immense = data->mass >= b2_maxFloat;
    const float mass = immense ? immenseMass : data->mass > 0.0f ? data->mass : 1.0f;
    const bool turns = !body.fixedRotation && data->I > 0.0f && isFinite(data->I);
    float inertia = turns ? centralInertia(body, mass, data->center, data->I) : 0.0f;
    // With the inertia of an ordinary body, it would spin out of its contacts and fall through the ground.
    if (immense && turns) inertia = b2Max(inertia, immenseMass);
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
