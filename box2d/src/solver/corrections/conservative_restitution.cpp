#include "solver/corrections/conservative_restitution.h"

namespace manybox {
namespace {

constexpr int frictionBisections = 16;

/// One of the two bodies, and what this step's forces have added to its velocity.
struct Party {
    const Motion& motion;
    b2Vec2 kick;
    float angularKick;
};

Party partyOf(const Body& body, const Motion& motion, float timeStep) {
    const b2Vec2 force = body.gravityScale * body.mass * body.world->state.gravity + body.force;
    return {motion, timeStep * body.inverseMass * force, timeStep * body.inverseInertia * body.torque};
}

bool isConstrained(const Body& body) {
    if ((body.contactColours | body.jointColours) != 0) return true;
    // An overflow colour has no bit.
    for (const b2ContactEdge* edge = body.contacts; edge != nullptr; edge = edge->next)
        if (body.world->linkedContacts.contains(recordOf(edge->contact).index)) return true;
    for (const b2JointEdge* edge = body.joints; edge != nullptr; edge = edge->next)
        if (recordOf(edge->joint).linked) return true;
    return false;
}

/// Impacts come after the solver, which has taken the kick back from a body that rests on something or hangs from it.
Party partyAfterSolving(const Body& body, const Motion& motion, float timeStep) {
    const Party party = partyOf(body, motion, timeStep);
    const bool held =
        b2Abs(b2Dot(motion.linearVelocity, party.kick)) < 0.5f * party.kick.LengthSquared() && isConstrained(body);
    return held || !body.awake ? Party{motion, b2Vec2(0.0f, 0.0f), 0.0f} : party;
}

/// The motion of B against A at a point, along one direction.
struct Axis {
    Axis(const Party& a, const Party& b, b2Vec2 point, b2Vec2 direction, float time)
        : leverA(b2Cross(point - a.motion.center, direction)), leverB(b2Cross(point - b.motion.center, direction)),
          stored(b2Dot(b.motion.linearVelocity - a.motion.linearVelocity, direction) +
                 b.motion.angularVelocity * leverB - a.motion.angularVelocity * leverA),
          kick(b2Dot(b.kick - a.kick, direction) + b.angularKick * leverB - a.angularKick * leverA),
          lead(kick * (time - 0.5f)) {}

    float leverA, leverB;
    float stored; ///< v
    float kick;   ///< k
    float lead;   ///< u - v
};

class Collision {
public:
    Collision(const Contact& contact, Party a, Party b, float timeStep, float time)
        : contact_(contact), a_(a), b_(b), timeStep_(timeStep), time_(time) {}

    Bounces bounces(const b2WorldManifold& arrival, const b2WorldManifold& present) const {
        const int count = contact_.manifold.pointCount;
        const Axis normals[] = {Axis(a_, b_, present.points[0], present.normal, time_),
                                Axis(a_, b_, present.points[count - 1], present.normal, time_)};
        const float threshold = b2Max(contact_.restitutionThreshold, 0.0f);
        const bool strikes[] = {normals[0].stored<-threshold, count> 1 && normals[1].stored < -threshold};

        Bounces result{};
        for (int i = 0; i < count; ++i) {
            const Axis& normal = normals[i];
            if (strikes[i]) {
                const float arrivalDepth = -arrival.separations[i], depth = -present.separations[i];
                result.speeds[i] = rebound(normal, contact_.restitution, arrivalDepth, depth);
                // Two points that strike together keep the body from turning, and so from reversing its slip.
                if (!strikes[1 - i] && contact_.friction > 0.0f) {
                    const Axis tangent(a_, b_, present.points[i], b2Cross(present.normal, 1.0f), time_);
                    result.speeds[i] = limitedByFriction(normal, tangent, rebound(normal, 1.0f, arrivalDepth, depth),
                                                         result.speeds[i]);
                }
            } else if (normal.stored > (strikes[1 - i] ? 0.0f : b2Max(threshold, b2Abs(normal.kick)))) {
                result.speeds[i] = b2Min(-contact_.restitution * (normal.stored + normal.lead) - normal.lead, 0.0f);
            }
        }
        return result;
    }

private:
    float rebound(const Axis& normal, float e, float arrivalDepth, float depth) const {
        const float speed = b2Max(-(normal.stored + normal.lead), 0.0f);
        const float twiceG = -2.0f * normal.kick / timeStep_;
        // The position solver lifts it out of whatever overlap a step of the rebound leaves.
        const float leavingDepth = b2Min(depth, b2_linearSlop + timeStep_ * b2Max(e * speed - normal.lead, 0.0f));
        const float squared = e * e * b2Max(speed * speed - twiceG * arrivalDepth, 0.0f) + twiceG * leavingDepth;
        const float limit = b2Max(e, 1.0f) * sqrtf(b2Max(speed * speed + twiceG * (depth - arrivalDepth), 0.0f));
        return b2Max(b2Min(sqrtf(b2Max(squared, 0.0f)), limit) - normal.lead, 0.0f);
    }

    float coupling(const Axis& row, const Axis& other) const {
        return a_.motion.inverseInertia * row.leverA * other.leverA +
               b_.motion.inverseInertia * row.leverB * other.leverB;
    }

    /// Twice the work that the solver will do at a lone point to give it this bounce, by Coulomb's law. Without
    /// friction, the bounce `elastic` would take none.
    float workFor(const Axis& normal, const Axis& tangent, float elastic, float bounce) const {
        const float inverseMass = a_.motion.inverseMass + b_.motion.inverseMass;
        const float knn = inverseMass + coupling(normal, normal), ktt = inverseMass + coupling(tangent, tangent);
        const float knt = coupling(normal, tangent), determinant = knn * ktt - knt * knt;
        if (determinant <= 0.0f) return 0.0f;
        const float change = bounce - normal.stored, slip = tangent.stored - contact_.tangentSpeed;
        float push = (ktt * change + knt * slip) / determinant, drag = -(knn * slip + knt * change) / determinant;
        if (b2Abs(drag) > contact_.friction * push) {
            const float ratio = drag > 0.0f ? contact_.friction : -contact_.friction;
            if (knn + ratio * knt <= 0.0f) return 0.0f;
            push = change / (knn + ratio * knt);
            drag = ratio * push;
        }
        return push * (bounce - elastic) + drag * (2.0f * (slip + tangent.lead) + knt * push + ktt * drag);
    }

    float limitedByFriction(const Axis& normal, const Axis& tangent, float elastic, float bounce) const {
        if (contact_.restitution > 1.0f || workFor(normal, tangent, elastic, bounce) <= 0.0f) return bounce;
        float low = 0.0f, high = bounce;
        for (int i = 0; i < frictionBisections; ++i) {
            const float middle = 0.5f * (low + high);
            (workFor(normal, tangent, elastic, middle) <= 0.0f ? low : high) = middle;
        }
        return low;
    }

    const Contact& contact_;
    Party a_, b_;
    float timeStep_, time_;
};

bool bounces(const Contact& contact) { return contact.restitution > 0.0f && contact.manifold.pointCount > 0; }

b2WorldManifold manifoldAt(const Contact& contact, const b2Transform& frameA, const b2Transform& frameB) {
    b2WorldManifold manifold;
    manifold.Initialize(&contact.manifold, frameA, contact.radiusA, frameB, contact.radiusB);
    return manifold;
}

} // namespace

void findConservativeBounces(const Contact* const* contacts, int count, float timeStep, Bounces* results) {
    for (int i = 0; i < count; ++i) {
        const Contact& contact = *contacts[i];
        results[i] = {};
        if (!bounces(contact)) continue;
        const Body &a = *contact.bodyA, &b = *contact.bodyB;
        const b2WorldManifold manifold = manifoldAt(contact, a.transform, b.transform);
        const Collision collision(contact, partyOf(a, a, timeStep), partyOf(b, b, timeStep), timeStep, 0.0f);
        results[i] = collision.bounces(manifold, manifold);
    }
}

Bounces conservativeBounces(const Contact& contact, Struck a, Struck b, float time) {
    if (!bounces(contact)) return {};
    const float timeStep = contact.world->state.lastTimeStep;
    return Collision(contact, partyAfterSolving(*contact.bodyA, a.motion, timeStep),
                     partyAfterSolving(*contact.bodyB, b.motion, timeStep), timeStep, time)
        .bounces(manifoldAt(contact, a.arrival, b.arrival),
                 manifoldAt(contact, a.motion.transform, b.motion.transform));
}

} // namespace manybox
