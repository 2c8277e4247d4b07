#ifndef B2_FIXTURE_H
#define B2_FIXTURE_H

#include "b2_api.h"
#include "b2_body.h"
#include "b2_collision.h"
#include "b2_internals.h"
#include "b2_shape.h"

#include <stdint.h>

class b2BlockAllocator;
class b2BroadPhase;

/// Decides which fixtures collide, unless the world has a b2ContactFilter of the game's own.
struct B2_API b2Filter {
    /// Collides with everything.
    B2_INLINE b2Filter() {}
    /// Box2D's three members, in their order.
    B2_INLINE b2Filter(uint16 categories, uint16 mask, int16 group = 0)
        : categoryBits(categories), maskBits(mask), groupIndex(group) {}

    /// Sets all 64 categories. The low 16 are `categoryBits`.
    B2_INLINE void SetCategories(uint64_t categories) {
        categoryBits = static_cast<uint16>(categories);
        upperCategories = categories >> 16;
    }
    /// All 64 categories.
    B2_INLINE uint64_t GetCategories() const { return upperCategories << 16 | categoryBits; }

    /// Sets all 64 bits of the mask. The low 16 are `maskBits`.
    B2_INLINE void SetMask(uint64_t mask) {
        maskBits = static_cast<uint16>(mask);
        hasWideMask = 1;
        wideMask = mask;
    }
    /// All 64 bits of the mask. Changing `maskBits` to 0 or 0xFFFF means none or all of them. Without SetMask, the
    /// upper 48 follow most of the lower 16, so that both `maskBits = a | b` and `maskBits = ~a` mean what they say.
    B2_INLINE uint64_t GetMask() const {
        const uint64_t upper = ~uint64_t(0xFFFF);
        const bool isAllOrNone = maskBits == 0 || maskBits == 0xFFFF;
        if (hasWideMask != 0 && (maskBits == (wideMask & 0xFFFF) || !isAllOrNone)) return (wideMask & upper) | maskBits;
        int accepted = 0;
        for (uint32 rest = maskBits; rest != 0; rest &= rest - 1) ++accepted;
        return (accepted > 8 ? upper : 0) | maskBits;
    }

    uint16 categoryBits = 0x0001; ///< What this fixture is.
    uint16 maskBits = 0xFFFF;     ///< What it collides with. Each fixture of a pair must accept the other.
    /// Overrules the bits between fixtures of the same group: a positive group always collides, a negative one never.
    /// Zero is no group.
    int16 groupIndex = 0;

    uint16 hasWideMask = 0;       ///< Written by SetMask. It is this wide so that a filter has no padding.
    uint64_t wideMask = 0;        ///< What SetMask was given.
    uint64_t upperCategories = 0; ///< The upper 48 of what SetCategories was given.
};

/// The initial state of a fixture. b2Body::CreateFixture copies it and its shape.
struct B2_API b2FixtureDef {
    /// Solid, massless and still without a shape.
    B2_INLINE b2FixtureDef() {}

    const b2Shape* shape = nullptr; ///< Required. In body coordinates.
    b2FixtureUserData userData;     ///< Belongs to the game.
    float friction = 0.2f;          ///< Coulomb's coefficient; see b2MixFriction.
    float restitution = 0.0f;       ///< The share of the approach speed that a bounce returns.
    /// Impacts at this speed or less, in m/s, do not bounce, so that bodies can come to rest.
    float restitutionThreshold = 1.0f * b2_lengthUnitsPerMeter;
    float density = 0.0f;      ///< In kg/m^2.
    bool isSensor = false;     ///< A sensor reports overlaps through BeginContact and EndContact, and pushes nothing.
    b2Filter filter;           ///< What it collides with.
    bool thickShape = false;   ///< See b2Fixture::SetThickShape.
    bool outlinePiece = false; ///< See b2Fixture::SetOutlinePiece.
    /// Makes the fixture solid only to what comes from this side. In body coordinates, of any length; zero is all
    /// sides.
    b2Vec2 oneWayNormal{0.0f, 0.0f};
    /// How fast the surface runs clockwise round the shape, in m/s, like a conveyor belt. It drags by friction.
    float tangentSpeed = 0.0f;
    /// Brakes rolling, with a torque of up to this times the rolling radius times the normal force. So a ball can rest
    /// on a slope of up to this gradient. Of two fixtures the greater counts.
    float rollingResistance = 0.0f;
    /// Lets a sensor on a static or kinematic body see other such bodies too, and not only dynamic ones.
    bool sensesAll = false;
};

/// One child of a fixture, as Box2D's broad phase names it.
struct B2_API b2FixtureProxy {
    b2AABB aabb;        ///< Bounds in world coordinates.
    b2Fixture* fixture; ///< The owner.
    int32 childIndex;   ///< Which edge of a chain; otherwise zero.
    int32 proxyId;      ///< The entry in the broad phase.
};

/// A shape fastened to a body, with its material and its filter. Owned by the body: see b2Body::CreateFixture. All its
/// setters may be called from the step's classic callbacks, but not from immediate ones. Between steps, any number of
/// threads may read.
class B2_API b2Fixture {
public:
    /// Public, as in Box2D, for bindings that need it to be. Use b2Body::DestroyFixture, never delete.
    ~b2Fixture() = default;

    /// Which class GetShape can be cast to.
    b2Shape::Type GetType() const;
    /// The fixture's own copy of the shape. It may be edited in place, now or later through a kept pointer, and the
    /// next step uses the new geometry. An edit wakes nothing, leaves the mass alone, and renews the bounds only when
    /// the body next moves. A chain that is given another vertex count loses its contacts and gets new bounds.
    b2Shape* GetShape();
    /// The shape, for reading only.
    const b2Shape* GetShape() const;

    /// See b2FixtureDef::isSensor. A change wakes the body.
    void SetSensor(bool sensor);
    /// Whether the fixture only reports overlaps.
    bool IsSensor() const;
    /// See b2FixtureDef::sensesAll. Overlaps begin or end in the next step.
    void SetSensesAll(bool flag);
    bool GetSensesAll() const;

    /// Replaces the filter and calls Refilter.
    void SetFilterData(const b2Filter& filter);
    /// The current filter.
    const b2Filter& GetFilterData() const;
    /// Has the next step ask the contact filter again about this fixture's pairs. Wakes nothing by itself.
    void Refilter();

    /// The body that owns the fixture.
    b2Body* GetBody();
    const b2Body* GetBody() const;
    /// The next older fixture of that body, or null.
    B2_INLINE b2Fixture* GetNext();
    B2_INLINE const b2Fixture* GetNext() const;
#ifdef MANYBOX_BOX2D_23
    /// The game's own pointer, first copied from the definition.
    B2_LINK_NAME_23 void* GetUserData() const;
    void SetUserData(void* data);
#else
    /// The game's own data, first copied from b2FixtureDef::userData.
    b2FixtureUserData& GetUserData();
    const b2FixtureUserData& GetUserData() const;
#endif
    /// Names the fixture for b2World::FindFixture. Never zero, and the same after a rollback.
    uint64_t GetId() const;

    /// Whether a world point is inside the shape. Edges and chains have no inside.
    bool TestPoint(const b2Vec2& p) const;
    /// b2Shape::ComputeDistance, at the body's pose.
    void ComputeDistance(const b2Vec2& p, float* distance, b2Vec2* normal, int32 childIndex) const;
    /// Casts a ray, given in world coordinates, at one child of the shape. `output` is written on a hit.
    bool RayCast(b2RayCastOutput* output, const b2RayCastInput& input, int32 childIndex) const;
    /// What the shape and the density add to the body. The inertia is about the body's origin.
    void GetMassData(b2MassData* massData) const;

    /// In kg/m^2. The body's mass follows only on b2Body::ResetMassData.
    void SetDensity(float density);
    /// In kg/m^2.
    float GetDensity() const;
    /// See b2FixtureDef::friction.
    float GetFriction() const;
    /// Applies to future contacts. Existing ones keep their value until b2Contact::ResetFriction.
    void SetFriction(float friction);
    /// See b2FixtureDef::restitution.
    float GetRestitution() const;
    /// Applies to future contacts. Existing ones keep their value until b2Contact::ResetRestitution.
    void SetRestitution(float restitution);
    /// See b2FixtureDef::restitutionThreshold.
    float GetRestitutionThreshold() const;
    /// Applies to future contacts. Existing ones keep their value until b2Contact::ResetRestitutionThreshold.
    void SetRestitutionThreshold(float threshold);

    /// See b2FixtureDef::oneWayNormal. A change applies at once, and wakes what overlaps the fixture.
    void SetOneWayNormal(const b2Vec2& normal);
    const b2Vec2& GetOneWayNormal() const;
    /// See b2FixtureDef::tangentSpeed. A change gives each of the fixture's contacts the sum of its two fixtures'
    /// speeds, and wakes what touches it.
    void SetTangentSpeed(float speed);
    float GetTangentSpeed() const;
    /// See b2FixtureDef::rollingResistance. A change applies at once, and wakes what touches the fixture.
    void SetRollingResistance(float resistance);
    float GetRollingResistance() const;

    /// Promises that nothing can cross this shape in one step, which spares continuous collision for its contacts with
    /// all but bullets.
    void SetThickShape(bool flag);
    /// See SetThickShape.
    bool IsThickShape() const;

    /// Makes a polygon act as one solid with the polygons beside it: nothing catches on the faces between them, and a
    /// body that is inside is pushed out. b2Body::CreateFixtures sets it. Set it on pieces that you have cut yourself.
    void SetOutlinePiece(bool flag);
    /// See SetOutlinePiece.
    bool IsOutlinePiece() const;

    /// World bounds of one child, covering its poses before and after the last step.
    const b2AABB& GetAABB(int32 childIndex) const;

    /// Writes C++ that recreates the fixture on `bodies[bodyIndex]`, through b2Dump.
    void Dump(int32 bodyIndex);

protected:
    // Only the engine makes fixtures: this class is the public face of its own record.
    b2Fixture() = default;
    b2Fixture(const b2Fixture&) = default;
    b2Fixture& operator=(const b2Fixture&) = default;
};

#ifndef SWIG
B2_INLINE b2Fixture* b2Fixture::GetNext() { return manybox::internals::nextOf(this); }
B2_INLINE const b2Fixture* b2Fixture::GetNext() const { return manybox::internals::nextOf(this); }
#endif

#endif
