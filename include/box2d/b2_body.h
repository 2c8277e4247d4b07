#ifndef B2_BODY_H
#define B2_BODY_H

#include "b2_api.h"
#include "b2_internals.h"
#include "b2_math.h"
#include "b2_shape.h"

#include <stdint.h>

class b2Contact;
class b2Controller;
class b2Fixture;
class b2Joint;
class b2Outline;
class b2World;
struct b2ContactEdge;
struct b2FixtureDef;
struct b2JointEdge;

/// What moves a body. A pair of bodies collides only if at least one of them is dynamic.
enum b2BodyType {
    b2_staticBody = 0, ///< Stays where the game puts it.
    b2_kinematicBody,  ///< Follows the velocity that the game sets, whatever is in its way.
    b2_dynamicBody     ///< Responds to gravity, forces, contacts and joints.
};

/// The initial state of a body. b2World::CreateBody copies it, so one definition can serve many bodies.
struct B2_API b2BodyDef {
    /// A static body at rest at the origin.
    B2_INLINE b2BodyDef() : position(0.0f, 0.0f), linearVelocity(0.0f, 0.0f) {}

    b2BodyType type = b2_staticBody; ///< What moves the body.
    b2Vec2 position;                 ///< Where the body's origin is, in metres.
    float angle = 0.0f;              ///< Radians, counter-clockwise.
    b2Vec2 linearVelocity;           ///< Of the body's origin, in m/s.
    float angularVelocity = 0.0f;    ///< In rad/s.
    float linearDamping = 0.0f;      ///< In 1/s: each step divides the velocity by 1 + damping * timeStep.
    float angularDamping = 0.0f;     ///< The same for the angular velocity.
    bool allowSleep = true;          ///< False keeps the body awake, and with it all that it touches.
    bool awake = true;               ///< False makes the body wait until something wakes it.
    bool fixedRotation = false;      ///< True gives it infinite rotational inertia, as characters usually have.
    bool bullet = false;             ///< See b2Body::SetBullet.
    bool enabled = true;             ///< See b2Body::SetEnabled.
    b2BodyUserData userData;         ///< Belongs to the game.
    float gravityScale = 1.0f;       ///< Multiplies the world's gravity for this body.
    bool lockX = false; ///< True keeps a dynamic body's centre of mass from moving along the world's x axis.
    bool lockY = false; ///< The same for the y axis.
    /// What b2Body::GetId is to return. It is refused if a body of the world has it. Zero lets the world choose, which
    /// takes numbers from 2^26 to below 2^63.
    uint64_t id = 0;
    bool active = true; ///< Box2D 2.3's name for `enabled`. The body is disabled if either is false.

#ifdef B2_PLAIN_FLOAT_FORMS
    /// Assigns `position`.
    void SetPosition(float x, float y) { position.Set(x, y); }
#endif
};

/// A rigid body, owned by its world: see b2World::CreateBody. Its address, and the references that its getters return,
/// stay valid until it is destroyed.
///
/// Methods marked "Not during a step" are refused, with b2Status::locked, from inside the step's callbacks. Between
/// steps, any number of threads may read, and each may apply forces to bodies of its own with `wake` false.
///
/// Where a method of any class "wakes nothing", that is without the correction b2_wakeOnChange.
class B2_API b2Body {
public:
    /// Attaches a copy of the definition's shape, and recomputes the body's mass if the density is positive. Contacts
    /// appear in the next step. Returns null if refused. Not during a step.
    b2Fixture* CreateFixture(const b2FixtureDef* def);
    /// The same with a default b2FixtureDef, apart from the shape and the density in kg/m^2.
    b2Fixture* CreateFixture(const b2Shape* shape, float density);
    /// Cuts the outline, which is in body coordinates, into convex polygons that act as one solid, and attaches each
    /// with this definition, whose shape is not read. Returns how many there are: they come first in GetFixtureList.
    /// Returns 0, and changes nothing, if refused, as for an outline that crosses itself. Not during a step.
    int32 CreateFixtures(const b2FixtureDef* def, const b2Outline& outline);
    /// Frees one of this body's fixtures. Its touching contacts get EndContact at once, and the body's mass is
    /// recomputed if the fixture had density. The destruction listener is not called. Not during a step.
    void DestroyFixture(b2Fixture* fixture);

    /// Teleports the body's origin, to metres and radians. Queries see the move at once and contacts follow in the next
    /// step. Wakes nothing. Not during a step.
    void SetTransform(const b2Vec2& position, float angle);
    /// Maps body coordinates to world coordinates.
    B2_INLINE const b2Transform& GetTransform() const;
    /// The body's origin in world coordinates, in metres.
    B2_INLINE const b2Vec2& GetPosition() const;
    /// In radians. Whole turns accumulate: the angle is never wrapped. After many turns this float is
    /// coarse, but the body and GetTransform keep their precision.
    B2_INLINE float GetAngle() const;
    /// The centre of mass in world coordinates.
    B2_INLINE const b2Vec2& GetWorldCenter() const;
    /// The centre of mass in body coordinates.
    const b2Vec2& GetLocalCenter() const;

    /// Sets the velocity of the centre of mass, in m/s. Any value but zero wakes the body. A static body ignores it.
    B2_INLINE void SetLinearVelocity(const b2Vec2& v);
    /// The velocity of the centre of mass, in m/s.
    B2_INLINE const b2Vec2& GetLinearVelocity() const;
    /// Sets the spin in rad/s. Any value but zero wakes the body. A static body ignores it.
    B2_INLINE void SetAngularVelocity(float omega);
    /// The spin in rad/s, counter-clockwise.
    B2_INLINE float GetAngularVelocity() const;
    /// Sets the two velocities that take the body to this pose in `timeStep` seconds, turning the shorter way. Unlike a
    /// teleport, that carries riders and pushes what is in the way. The velocities stay, so call it before each step.
    /// It is meant for kinematic bodies, and a static one ignores it.
    void SetTargetTransform(const b2Transform& target, float timeStep);

    /// Adds a force in newtons, acting at a world point, to the next step. Like all the Apply methods, it affects only
    /// a dynamic body, and a sleeping one only if `wake` is true.
    void ApplyForce(const b2Vec2& force, const b2Vec2& point, bool wake);
    /// Adds a force that causes no torque.
    B2_INLINE void ApplyForceToCenter(const b2Vec2& force, bool wake);
    /// Adds a torque in N m to the next step.
    void ApplyTorque(float torque, bool wake);
    /// Changes both velocities at once, by an impulse in N s acting at a world point.
    void ApplyLinearImpulse(const b2Vec2& impulse, const b2Vec2& point, bool wake);
    /// Changes the linear velocity at once, by impulse / mass.
    void ApplyLinearImpulseToCenter(const b2Vec2& impulse, bool wake);
    /// Changes the spin at once, by an angular impulse in N m s.
    void ApplyAngularImpulse(float impulse, bool wake);

    /// Wakes the body, and lets it fall through the one-way fixtures that it rests on. They are solid again once it has
    /// passed, or if something else holds it up. Does nothing if it touches none. See b2FixtureDef::oneWayNormal.
    void DropThrough();

    /// In kilograms; zero unless the body is dynamic.
    float GetMass() const;
    /// In kg m^2, about the body's origin, not its centre of mass.
    float GetInertia() const;
    /// GetMass, GetLocalCenter and GetInertia together.
    b2MassData GetMassData() const;
    /// The same in Box2D 2.4.1's form.
    void GetMassData(b2MassData* data) const;
    /// Overrides what a dynamic body's fixtures imply, until the mass is next recomputed. A mass of zero or less means
    /// 1 kg, and an infinite inertia that it does not turn. Not during a step.
    void SetMassData(const b2MassData* data);
    /// Recomputes mass, centre and inertia from the fixtures, as is needed after b2Fixture::SetDensity.
    void ResetMassData();

    /// Converts a point from body to world coordinates.
    b2Vec2 GetWorldPoint(const b2Vec2& localPoint) const;
    /// Converts a direction from body to world coordinates.
    b2Vec2 GetWorldVector(const b2Vec2& localVector) const;
    /// Converts a point from world to body coordinates.
    b2Vec2 GetLocalPoint(const b2Vec2& worldPoint) const;
    /// Converts a direction from world to body coordinates.
    b2Vec2 GetLocalVector(const b2Vec2& worldVector) const;
    /// How fast the part of the body that lies at a world point is moving, in world coordinates and m/s.
    b2Vec2 GetLinearVelocityFromWorldPoint(const b2Vec2& worldPoint) const;
    /// The same for a point in body coordinates.
    b2Vec2 GetLinearVelocityFromLocalPoint(const b2Vec2& localPoint) const;

    /// See b2BodyDef::linearDamping.
    float GetLinearDamping() const;
    /// Changes the linear damping, in 1/s. Wakes nothing.
    void SetLinearDamping(float linearDamping);
    /// See b2BodyDef::angularDamping.
    float GetAngularDamping() const;
    /// Changes the angular damping, in 1/s. Wakes nothing.
    void SetAngularDamping(float angularDamping);
    /// See b2BodyDef::gravityScale.
    float GetGravityScale() const;
    /// Changes how strongly gravity pulls this body. Wakes nothing.
    void SetGravityScale(float scale);

    /// Changes the type, which recomputes the mass, drops pending forces and ends the body's contacts at once. A body
    /// that becomes static stops; any other wakes. Not during a step.
    void SetType(b2BodyType type);
    /// What moves the body.
    b2BodyType GetType() const;

    /// Continuous collision always keeps a dynamic body from crossing static and kinematic ones. A bullet is also kept
    /// from crossing dynamic ones, at some cost in time.
    void SetBullet(bool flag);
    /// See SetBullet.
    bool IsBullet() const;

    /// False wakes the body and keeps it awake.
    void SetSleepingAllowed(bool flag);
    /// Whether the body may fall asleep by itself.
    bool IsSleepingAllowed() const;
    /// True wakes the body and restarts its sleep timer; what it touches or is jointed to follows in the next step.
    /// False puts it to sleep and zeroes its velocities and forces, but an awake neighbour wakes it again.
    void SetAwake(bool flag);
    /// A sleeping body costs no time in a step. A static body is never awake, but see b2_awakeStatics.
    bool IsAwake() const;

    /// A disabled body keeps its fixtures and joints, but does not move, collide, pull on joints or show up in queries.
    /// Disabling ends its contacts at once. Not during a step.
    void SetEnabled(bool flag);
    /// See SetEnabled.
    bool IsEnabled() const;

    /// A change stops the spin and recomputes the mass.
    void SetFixedRotation(bool flag);
    /// See b2BodyDef::fixedRotation.
    bool IsFixedRotation() const;
    /// See b2BodyDef::lockX. A change wakes the body. Each step drops any velocity that the game has set along the
    /// axis, but SetTransform still moves it.
    void SetLockX(bool flag);
    bool GetLockX() const;
    /// The same for b2BodyDef::lockY.
    void SetLockY(bool flag);
    bool GetLockY() const;

    /// The newest fixture, or null. Continue with b2Fixture::GetNext.
    b2Fixture* GetFixtureList();
    const b2Fixture* GetFixtureList() const;
    /// The link to the newest joint on this body, or null.
    b2JointEdge* GetJointList();
    const b2JointEdge* GetJointList() const;
    /// The link to the newest contact of this body, or null. Not every contact touches: ask b2Contact::IsTouching.
    B2_INLINE b2ContactEdge* GetContactList();
    B2_INLINE const b2ContactEdge* GetContactList() const;
    /// The next older body of the world, or null.
    B2_INLINE b2Body* GetNext();
    B2_INLINE const b2Body* GetNext() const;

#ifdef B2_PLAIN_FLOAT_FORMS
    /// GetPosition and SetTransform.
    float GetPositionX() const { return GetPosition().x; }
    float GetPositionY() const { return GetPosition().y; }
    void SetTransform(float x, float y, float angle) { SetTransform(b2Vec2(x, y), angle); }
#endif

#ifdef MANYBOX_BOX2D_23
    /// The game's own pointer, first copied from the definition.
    B2_LINK_NAME_23 void* GetUserData() const;
    /// SetEnabled and IsEnabled.
    void SetActive(bool flag) { SetEnabled(flag); }
    bool IsActive() const { return IsEnabled(); }
#else
    /// The game's own data, first copied from b2BodyDef::userData.
    B2_INLINE b2BodyUserData& GetUserData();
    const b2BodyUserData& GetUserData() const;
#endif
    /// Stores an address in the default user data's `pointer`. Box2D 2.4.1 declares this; prefer GetUserData.
    void SetUserData(void* data);

    /// The world that owns the body.
    b2World* GetWorld();
    const b2World* GetWorld() const;
    /// Names the body for b2World::FindBody. Never zero, and the same after a rollback. See b2BodyDef::id.
    uint64_t GetId() const;

    /// Writes C++ that recreates the body and its fixtures, through b2Dump.
    void Dump();

protected:
    // Only the engine makes bodies: this class is the public face of its own record.
    b2Body() = default;
    b2Body(const b2Body&) = default;
    b2Body& operator=(const b2Body&) = default;
    ~b2Body() = default;
};

#ifndef SWIG
B2_INLINE const b2Transform& b2Body::GetTransform() const {
    return manybox::internals::get<manybox::internals::BodyLayout::Transform>(this);
}
B2_INLINE const b2Vec2& b2Body::GetPosition() const { return GetTransform().p; }
B2_INLINE float b2Body::GetAngle() const { return manybox::internals::angleOf(this); }
B2_INLINE const b2Vec2& b2Body::GetWorldCenter() const {
    return manybox::internals::get<manybox::internals::BodyLayout::Center>(this);
}
B2_INLINE const b2Vec2& b2Body::GetLinearVelocity() const {
    return manybox::internals::get<manybox::internals::BodyLayout::LinearVelocity>(this);
}
B2_INLINE float b2Body::GetAngularVelocity() const { return manybox::internals::angularVelocityOf(this); }
B2_INLINE b2ContactEdge* b2Body::GetContactList() { return manybox::internals::contactListOf(this); }
B2_INLINE const b2ContactEdge* b2Body::GetContactList() const { return manybox::internals::contactListOf(this); }
B2_INLINE b2Body* b2Body::GetNext() { return manybox::internals::nextOf(this); }
B2_INLINE const b2Body* b2Body::GetNext() const { return manybox::internals::nextOf(this); }

#ifndef MANYBOX_BOX2D_23
B2_INLINE b2BodyUserData& b2Body::GetUserData() { return manybox::internals::userDataOf(this); }
#endif

B2_INLINE void b2Body::SetLinearVelocity(const b2Vec2& v) {
    if (!B2_USUALLY(manybox::internals::trySetVelocity<manybox::internals::BodyLayout::LinearVelocity>(this, v)))
        manybox::internals::setLinearVelocity(this, v);
}

B2_INLINE void b2Body::SetAngularVelocity(float omega) {
    if (!B2_USUALLY(manybox::internals::trySetVelocity<manybox::internals::BodyLayout::AngularVelocity>(this, omega)))
        manybox::internals::setAngularVelocity(this, omega);
}

B2_INLINE void b2Body::ApplyForceToCenter(const b2Vec2& force, bool wake) {
    if (!B2_USUALLY(manybox::internals::tryApplyFirstForce(this, force)))
        manybox::internals::applyForceToCenter(this, force, wake);
}
#endif

#endif
