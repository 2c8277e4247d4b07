// format_1.mbw was written once, and must open in every later release. It is checked against what the sample was built
// from, and against mechanics, so that no change to the simulation can outdate the test.
#include "bytes/sample_world.h"

#include <doctest/doctest.h>

namespace manybox {
namespace {

constexpr const char* keptFile = SOURCE_FOLDER "/unit-test/bytes/format_1.mbw";

template <class Object>
Object& numbered(Object* first, uintptr_t number) {
    while (first != nullptr && first->GetUserData().pointer != number) first = first->GetNext();
    REQUIRE(first != nullptr);
    return *first;
}

struct KeptWorld {
    KeptWorld() { REQUIRE(world.LoadFromFile(keptFile) == b2Status::ok); }

    b2Body& body(uintptr_t number) { return numbered(world.GetBodyList(), number); }

    template <class Joint>
    Joint& joint(uintptr_t number, b2JointType type) {
        b2Joint& found = numbered(world.GetJointList(), number);
        REQUIRE(found.GetType() == type);
        return static_cast<Joint&>(found);
    }

    b2World world{{0.0f, 0.0f}};
};

TEST_CASE_FIXTURE(KeptWorld, "format 1: settings and bodies") {
    CHECK((world.GetGravity() == b2Vec2(0.0f, -9.5f)));
    CHECK_FALSE(world.GetAutoClearForces());
    CHECK(world.GetCorrections() == uint32(b2_wakeOnChange));
    CHECK(world.GetMaxTranslation() == 3.0f);
    CHECK(world.GetBodyCount() == 16);

    CHECK(body(2).GetType() == b2_staticBody);
    CHECK(body(2).GetId() == (uint64_t(2) << 26 | 1));
    CHECK_FALSE(body(3).IsAwake());
    CHECK(body(3).GetMass() == doctest::Approx(2.0));
    CHECK(body(3).GetInertia() == doctest::Approx(1.0 / 3));
    CHECK_FALSE(body(4).IsSleepingAllowed());
    CHECK((body(5).IsBullet() && body(5).IsFixedRotation() && body(5).IsAwake()));
    CHECK(body(5).GetGravityScale() == 0.0f);
    CHECK(body(5).GetAngularDamping() == 0.5f);
    CHECK((body(5).GetLinearVelocity() == b2Vec2(4.0f, 0.0f)));
    CHECK(body(5).GetPosition().x == doctest::Approx(4.0 * 0.75));
    CHECK(body(6).GetType() == b2_kinematicBody);
    CHECK(body(6).GetAngle() == doctest::Approx(2.0 * 0.75));
    CHECK_FALSE(body(7).IsEnabled());
    CHECK(body(7).GetTransform().q.s == doctest::Approx(0.4794255));

    const b2BodyDef def;
    CHECK(world.CreateBody(&def)->GetId() % (1U << 26) == 0); // The slot of the sample's first body is free.
}

TEST_CASE_FIXTURE(KeptWorld, "format 1: fixtures") {
    const b2Fixture& floor = numbered(body(2).GetFixtureList(), 1);
    REQUIRE(floor.GetType() == b2Shape::e_chain);
    const auto& chain = *static_cast<const b2ChainShape*>(floor.GetShape());
    REQUIRE(chain.m_count == 3);
    CHECK((chain.m_vertices[2] == b2Vec2(-10.0f, 0.0f) && chain.m_prevVertex == b2Vec2(11.0f, 1.0f)));

    const b2Fixture& wall = numbered(body(2).GetFixtureList(), 2);
    REQUIRE(wall.GetType() == b2Shape::e_edge);
    CHECK((static_cast<const b2EdgeShape*>(wall.GetShape())->m_vertex2 == b2Vec2(-10.0f, 4.0f)));

    const b2Fixture& sensor = numbered(body(2).GetFixtureList(), 3);
    CHECK((sensor.IsSensor() && sensor.GetType() == b2Shape::e_circle && sensor.GetShape()->m_radius == 0.75f));
    CHECK((sensor.GetFriction() == 0.25f && sensor.GetRestitution() == 0.125f && sensor.GetDensity() == 2.0f));
    CHECK(sensor.GetRestitutionThreshold() == 1.5f);
    const b2Filter& filter = sensor.GetFilterData();
    CHECK((filter.categoryBits == 0x0102 && filter.maskBits == 0xFF0F && filter.groupIndex == -3));

    CHECK(body(4).GetFixtureList()->TestPoint({5.45f, 0.95f}));
    CHECK_FALSE(body(4).GetFixtureList()->TestPoint({5.55f, 0.5f}));
}

TEST_CASE_FIXTURE(KeptWorld, "format 1: joints") {
    CHECK(world.GetJointCount() == 10);
    auto& hinge = joint<b2RevoluteJoint>(1, e_revoluteJoint);
    CHECK((hinge.IsMotorEnabled() && hinge.GetMotorSpeed() == 1.5f && hinge.GetMaxMotorTorque() == 400.0f));
    CHECK((hinge.GetBodyA() == &body(2) && hinge.GetAnchorA() == b2Vec2(0.0f, 10.0f)));
    auto& slider = joint<b2PrismaticJoint>(2, e_prismaticJoint);
    CHECK((slider.IsLimitEnabled() && slider.GetLowerLimit() == -3.0f && slider.GetUpperLimit() == 2.0f));
    auto& gear = joint<b2GearJoint>(3, e_gearJoint);
    CHECK((gear.GetJoint1() == &hinge && gear.GetJoint2() == &slider && gear.GetRatio() == 2.5f));
    CHECK(joint<b2WheelJoint>(4, e_wheelJoint).GetStiffness() == 30.0f);
    auto& weld = joint<b2WeldJoint>(5, e_weldJoint);
    CHECK(weld.GetDamping() == 0.75f);
    CHECK(weld.GetReactionForce(60.0f).y == doctest::Approx(2.0 * 9.5).epsilon(0.01));
    auto& friction = joint<b2FrictionJoint>(6, e_frictionJoint);
    CHECK((friction.GetMaxForce() == 18.0f && friction.GetCollideConnected()));
    CHECK(joint<b2DistanceJoint>(7, e_distanceJoint).GetLength() == 3.0f);
    CHECK(joint<b2MotorJoint>(8, e_motorJoint).GetMaxForce() == 500.0f);
    CHECK(joint<b2MouseJoint>(9, e_mouseJoint).GetStiffness() == 200.0f);
    auto& pulley = joint<b2PulleyJoint>(10, e_pulleyJoint);
    CHECK((pulley.GetRatio() == 1.25f && pulley.GetGroundAnchorB() == b2Vec2(-16.0f, 15.0f)));

    stepOn(world, 30);
    CHECK(hinge.GetJointAngle() == doctest::Approx(1.5 * 1.25).epsilon(0.02));
    CHECK(slider.GetJointTranslation() == doctest::Approx(-1.5 * 1.25 / 2.5).epsilon(0.02));
}

TEST_CASE_FIXTURE(KeptWorld, "format 1: contacts, with their warm starts") {
    const b2ContactEdge* edge = body(4).GetContactList();
    REQUIRE(edge != nullptr);
    const b2Manifold& manifold = *edge->contact->GetManifold();
    CHECK((edge->contact->IsTouching() && edge->other == &body(2) && manifold.pointCount == 2));
    CHECK(manifold.points[0].normalImpulse + manifold.points[1].normalImpulse ==
          doctest::Approx(2.0 * 9.5 / 60).epsilon(0.01));

    stepOn(world, 30);
    CHECK(body(4).GetPosition().y == doctest::Approx(0.515).epsilon(0.01));
    CHECK(world.Validate() == b2Status::ok);
}

} // namespace
} // namespace manybox
