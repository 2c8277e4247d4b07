// Unusual things that Box2D 2.4.1 simulates, and that an unedited game therefore expects to be accepted.
#include "support/callbacks.h"
#include "support/sandbox.h"

using namespace manybox::testing;

TEST_CASE_FIXTURE(Sandbox, "thin and tiny polygons are built, weighed and simulated") {
    addGround();
    std::vector<b2Vec2> points;
    float halfHeight = 0;
    float area = 0;
    SUBCASE("a plank 15 mm thick") {
        points = {{-1, -0.0075f}, {1, -0.0075f}, {1, 0.0075f}, {-1, 0.0075f}};
        halfHeight = 0.0075f;
        area = 0.03f;
    }
    SUBCASE("an octagon of 25 mm radius") {
        for (int i = 0; i < 8; ++i) points.push_back(b2Mul(b2Rot((float(i) + 0.5f) * b2_pi / 4), b2Vec2(0.025f, 0)));
        halfHeight = 0.025f * std::cos(b2_pi / 8);
        area = 2 * std::sqrt(2.0f) * 0.025f * 0.025f;
    }
    b2PolygonShape shape;
    shape.Set(points.data(), int(points.size()));
    CHECK(shape.m_count == int(points.size()));
    b2Body* body = add(shape, {0, 0.5f});
    CHECK(body->GetMass() == about(area, 1e-3 * area));
    settle();
    CHECK(heightOf(body) == about(halfHeight + restingGap, b2_linearSlop));
}

TEST_CASE_FIXTURE(Sandbox, "a circle without radius serves as a point sensor") {
    b2Body* ground = addGround();
    b2Body* point = add(circle(0), {0, -0.2f});
    REQUIRE(fixtureOf(point) != nullptr);
    fixtureOf(point)->SetSensor(true);
    step();
    CHECK(touch(point, ground) != nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "edges on a dynamic body hit polygons and pass through other edges") {
    addGround();
    add(segment({-5, 1}, {5, 1}), {0, 0}, b2_staticBody);
    b2Body* stick = add(segment({-1, 0}, {1, 0}), {0, 2});
    const b2MassData data{1, {0, 0}, 1};
    stick->SetMassData(&data);
    settle();
    CHECK(heightOf(stick) == about(restingGap, b2_linearSlop));
}

TEST_CASE_FIXTURE(Sandbox, "a restitution above one and a negative damping add energy") {
    removeGravity();
    addGround();
    b2Body* ball = addBall({0, 1});
    fixtureOf(ball)->SetRestitution(2);
    ball->SetLinearVelocity({0, -3});
    ball->SetAngularDamping(-1);
    step(30);
    CHECK(ball->GetLinearVelocity().y == about(6, 1e-3));
    ball->SetAngularVelocity(1);
    step();
    CHECK(ball->GetAngularVelocity() == about(1 / (1 - tick), 1e-6));
}

TEST_CASE_FIXTURE(Sandbox, "the largest float serves as 'no limit'") {
    b2Body* wheel = addBall({0, 0});
    b2RevoluteJoint* axle = addHinge(addBody({0, 0}, b2_staticBody), wheel, {0, 0});
    fixtureOf(wheel)->SetRestitutionThreshold(b2_maxFloat);
    axle->SetMaxMotorTorque(b2_maxFloat);
    axle->SetMotorSpeed(2);
    axle->EnableMotor(true);
    step();
    CHECK(wheel->GetAngularVelocity() == about(2, 1e-5));
    int found = 0;
    query(world, {-b2_maxFloat, -b2_maxFloat}, {b2_maxFloat, b2_maxFloat}, [&](b2Fixture*) { return ++found > 0; });
    CHECK(found == 1);
}

TEST_CASE_FIXTURE(Sandbox, "a joint between bodies that it cannot move is kept, and does nothing") {
    b2Body* post = addBox({0, 0}, b2_staticBody);
    b2Body* mover = addBox({3, 0}, b2_kinematicBody);
    b2Body* massless = addBody({6, 0});
    mover->SetLinearVelocity({0, 6});
    for (b2Body* other : {addBox({-3, 0}, b2_staticBody), mover, massless})
        CHECK(addHinge(post, other, {1, 1}) != nullptr);
    step(10);
    CHECK(gap(mover->GetPosition(), {3, 1}) < 1e-5f);
    CHECK(gap(massless->GetPosition(), {6, 0}) == 0);
}

TEST_CASE_FIXTURE(Sandbox, "bodies made exactly on top of each other come apart") {
    removeGravity();
    b2Body* a = addBox({0, 0});
    b2Body* b = addBox({0, 0});
    settle();
    CHECK(gap(a->GetPosition(), b->GetPosition()) == about(1.01, 0.01));
}

TEST_CASE_FIXTURE(Sandbox, "a body that falls out of the level keeps falling") {
    addGround();
    b2Body* lost = addBall({0, -2e5f});
    b2Body* box = addRestingBox();
    lost->SetLinearVelocity({0, -120});
    step(60);
    CHECK(heightOf(lost) == about(-2e5 - 120, 1));
    CHECK(heightOf(box) == about(0.515, 1e-3));
}

TEST_CASE_FIXTURE(Sandbox, "a world with nothing in it steps and answers") {
    step();
    world.ClearForces();
    world.ShiftOrigin({1, 1});
    CHECK(nearestHit(world, {0, 0}, {1, 1}).body == nullptr);
    CHECK(world.GetTreeHeight() == 0);
    CHECK(world.GetTreeQuality() == 0);
}

TEST_CASE_FIXTURE(Sandbox, "infinite damping or inertia keeps a body from turning") {
    removeGravity();
    b2Body* box = addBox({0, 0});
    SUBCASE("damping") { box->SetAngularDamping(INFINITY); }
    SUBCASE("inertia") {
        const b2MassData data{1, {0, 0}, INFINITY};
        box->SetMassData(&data);
    }
    for (int i = 0; i < 60; ++i) {
        box->ApplyForce({1, 0}, box->GetWorldPoint({0, 0.5f}), true);
        step();
    }
    CHECK(box->GetAngle() == 0);
    CHECK(box->GetLinearVelocity().x == about(1, 1e-5));
}

TEST_CASE_FIXTURE(Sandbox, "a motor of infinite speed gives its whole torque") {
    b2Body* wheel = addBox({0, 0});
    b2RevoluteJoint* axle = addHinge(addBody({0, 0}, b2_staticBody), wheel, {0, 0});
    axle->SetMaxMotorTorque(1);
    axle->SetMotorSpeed(-INFINITY);
    axle->EnableMotor(true);
    step(60);
    CHECK(wheel->GetAngularVelocity() == about(-6, 1e-3));
}

TEST_CASE_FIXTURE(Sandbox, "a chain's ghosts need not be points") {
    const b2Vec2 points[] = {{5, 0}, {-5, 0}};
    b2ChainShape chain;
    chain.CreateChain(points, 2, {NAN, NAN}, {-INFINITY, 0});
    add(chain, {0, 0}, b2_staticBody);
    const b2Body *box = addBox({1, 1}), *ball = addBall({-1, 1});
    settle();
    CHECK(heightOf(box) == about(0.515, 0.005));
    CHECK(heightOf(ball) == about(0.505, 0.005));
}
