#ifndef B2_CONTACT_H
#define B2_CONTACT_H

#include "b2_api.h"
#include "b2_collision.h"
#include "b2_fixture.h"
#include "b2_internals.h"
#include "b2_math.h"
#include "b2_shape.h"

class b2ContactListener;
class b2StackAllocator;

/// A contact's friction is the geometric mean of its fixtures', so that everything slides on ice.
B2_INLINE float b2MixFriction(float frictionA, float frictionB) { return b2Sqrt(frictionA * frictionB); }

/// A contact's restitution is the greater of its fixtures', so that a ball bounces on any floor.
B2_INLINE float b2MixRestitution(float restitutionA, float restitutionB) { return b2Max(restitutionA, restitutionB); }

/// A contact's restitution threshold is the lesser of its fixtures'.
B2_INLINE float b2MixRestitutionThreshold(float thresholdA, float thresholdB) { return b2Min(thresholdA, thresholdB); }

/// Box2D's contact factory. Manybox does not use it; the three names are here for generated bindings.
typedef b2Contact* b2ContactCreateFcn(b2Fixture*, int32, b2Fixture*, int32, b2BlockAllocator*);
/// See b2ContactCreateFcn.
typedef void b2ContactDestroyFcn(b2Contact*, b2BlockAllocator*);
/// See b2ContactCreateFcn.
struct B2_API b2ContactRegister {
    b2ContactCreateFcn* createFcn;   ///< Makes a contact for one pair of shape types.
    b2ContactDestroyFcn* destroyFcn; ///< Frees it.
    bool primary;                    ///< False if the fixtures must be swapped first.
};

/// A link in a body's list of contacts. Each contact has two, one for each body.
struct B2_API b2ContactEdge {
    b2Body* other;       ///< The body at the far end.
    b2Contact* contact;  ///< The contact between the two.
    b2ContactEdge* prev; ///< The next newer link of this body, or null.
    b2ContactEdge* next; ///< The next older link of this body, or null.
};

/// Two fixture children that are near each other, and may or may not touch. The world creates and frees contacts; one
/// keeps its address while it exists, and a pointer to a touching one is good until its EndContact returns.
///
/// One thread may change it, between steps or from a classic callback. An immediate callback may read and change only
/// its own contact. Between steps, any number of threads may read.
class B2_API b2Contact {
public:
    /// The contact points, in body coordinates, and their impulses. Edits made in PreSolve hold for that step. A
    /// sensor's contact has no points.
    B2_INLINE b2Manifold* GetManifold();
    B2_INLINE const b2Manifold* GetManifold() const;
    /// The same points at the bodies' present poses, in world coordinates. The normal points from A to B.
    void GetWorldManifold(b2WorldManifold* worldManifold) const;
    /// Whether the shapes, with their skins, overlapped when the contact was last updated.
    B2_INLINE bool IsTouching() const;

    /// False, from PreSolve, lets the shapes pass through each other. Every update enables the contact again.
    void SetEnabled(bool flag);
    /// See SetEnabled.
    bool IsEnabled() const;

    /// The next older contact of the world, or null.
    B2_INLINE b2Contact* GetNext();
    B2_INLINE const b2Contact* GetNext() const;

    /// Of two shape types, A has the earlier in: chain or edge, polygon, circle. Among equals it is the older fixture.
    b2Fixture* GetFixtureA();
    const b2Fixture* GetFixtureA() const;
    /// Which edge of fixture A, if that is a chain; otherwise zero.
    int32 GetChildIndexA() const;
    /// The other fixture.
    b2Fixture* GetFixtureB();
    const b2Fixture* GetFixtureB() const;
    /// Which child of fixture B.
    int32 GetChildIndexB() const;

    /// Overrides the mixed friction for as long as the contact exists.
    void SetFriction(float friction);
    /// The coefficient that the solver uses.
    float GetFriction() const;
    /// Mixes the fixtures' present frictions again.
    void ResetFriction();

    /// Overrides the mixed restitution for as long as the contact exists.
    void SetRestitution(float restitution);
    /// The restitution that the solver uses.
    float GetRestitution() const;
    /// Mixes the fixtures' present restitutions again.
    void ResetRestitution();

    /// Overrides the mixed threshold, in m/s, for as long as the contact exists.
    void SetRestitutionThreshold(float threshold);
    /// The approach speed above which the contact bounces, in m/s.
    float GetRestitutionThreshold() const;
    /// Mixes the fixtures' present thresholds again.
    void ResetRestitutionThreshold();

    /// Makes a conveyor: friction drives B, relative to A, at this speed in m/s along the normal turned a quarter
    /// clockwise. Lasts as long as the contact.
    void SetTangentSpeed(float speed);
    /// See SetTangentSpeed.
    float GetTangentSpeed() const;

    /// Computes the manifold that the two shapes would have at the given poses. The contact is left as it is.
    void Evaluate(b2Manifold* manifold, const b2Transform& xfA, const b2Transform& xfB);

protected:
    // Only the engine makes contacts: this class is the public face of its own record.
    b2Contact() = default;
    b2Contact(const b2Contact&) = default;
    b2Contact& operator=(const b2Contact&) = default;
    ~b2Contact() = default;
};

#ifndef SWIG
B2_INLINE b2Manifold* b2Contact::GetManifold() { return manybox::internals::manifoldOf(this); }
B2_INLINE const b2Manifold* b2Contact::GetManifold() const {
    return &manybox::internals::get<manybox::internals::ContactLayout::Manifold>(this);
}
B2_INLINE bool b2Contact::IsTouching() const { return manybox::internals::touches(this); }
B2_INLINE b2Contact* b2Contact::GetNext() { return manybox::internals::nextOf(this); }
B2_INLINE const b2Contact* b2Contact::GetNext() const { return manybox::internals::nextOf(this); }
#endif

#endif
