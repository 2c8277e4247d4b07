// Shapes edited in place, through GetShape or a pointer kept from it.
#include "support/callbacks.h"
#include "support/quirks.h"
#include "support/sandbox.h"

using namespace manybox::testing;

namespace {

template <typename Shape>
Shape* shapeOf(b2Body* body) {
    return static_cast<Shape*>(fixtureOf(body)->GetShape());
}

} // namespace

TEST_CASE_FIXTURE(Sandbox, "a resting ball follows its radius through a pointer fetched long before") {
    world.SetAllowSleeping(false);
    addGround();
    b2Body* ball = addBall({0, 0.505f});
    auto* shape = shapeOf<b2CircleShape>(ball);
    const float mass = ball->GetMass();
    step(30);
    for (const float radius : {0.8f, 0.804f, 0.3f}) {
        shape->m_radius = radius;
        step(60);
        CHECK(heightOf(ball) == about(radius + b2_polygonRadius - b2_linearSlop, 1e-3));
    }
    CHECK(ball->GetMass() == mass);
    ball->ResetMassData();
    CHECK(ball->GetMass() == about(b2_pi * 0.09, 1e-5));
}

TEST_CASE_FIXTURE(Sandbox, "the very next step uses the new geometry, though no body has moved") {
    world.SetAllowSleeping(false);
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    auto* boxShape = shapeOf<b2PolygonShape>(box);
    auto* groundShape = shapeOf<b2PolygonShape>(ground);
    step(60);
    Events events(world);
    SUBCASE("of the body") { boxShape->SetAsBox(0.5f, 0.45f); }
    SUBCASE("of the static ground") { groundShape->SetAsBox(50, 0.45f); }
    SUBCASE("of a polygon's skin") { boxShape->m_radius = 0; }
    step();
    CHECK(events.log.substr(0, 1) == "E");
    CHECK(box->GetLinearVelocity().y == about(-10 * tick, 1e-4));
}

TEST_CASE_FIXTURE(Sandbox, "a polygon can change its vertex count") {
    addGround();
    b2Body* body = addRestingBox();
    body->SetFixedRotation(true);
    step(5);
    const b2Vec2 spike[] = {{0, -0.7f}, {0.5f, 0}, {0.3f, 0.5f}, {-0.3f, 0.5f}, {-0.5f, 0}};
    shapeOf<b2PolygonShape>(body)->Set(spike, 5);
    settle();
    CHECK(heightOf(body) == about(0.7 + restingGap, 2e-3));
}

TEST_CASE_FIXTURE(Sandbox, "a moved edge or chain vertex lifts or drops what rests on it") {
    world.SetAllowSleeping(false);
    std::vector<b2Vec2*> vertices;
    SUBCASE("edge") {
        auto* edge = shapeOf<b2EdgeShape>(add(segment({-3, 0}, {3, 0}), {0, 0}, b2_staticBody));
        vertices = {&edge->m_vertex1, &edge->m_vertex2};
    }
    SUBCASE("chain") {
        const b2Vec2 points[] = {{9, 0}, {3, 0}, {-3, 0}, {-9, 0}};
        b2ChainShape chain;
        chain.CreateChain(points, 4, {10, 0}, {-10, 0});
        b2Vec2* kept = shapeOf<b2ChainShape>(add(chain, {0, 0}, b2_staticBody))->m_vertices;
        vertices = {kept + 1, kept + 2};
    }
    b2Body* box = addRestingBox();
    step(30);
    for (const float height : {0.05f, -0.05f}) {
        for (b2Vec2* vertex : vertices) vertex->y = height;
        step(40);
        CHECK(heightOf(box) == about(height + 0.5 + restingGap, 2e-3));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a fixture owns its chain's vertices") {
    b2Body* ground = nullptr;
    {
        const b2Vec2 points[] = {{3, 0}, {-3, 0}};
        b2ChainShape chain;
        chain.CreateChain(points, 2, {4, 0}, {-4, 0});
        ground = add(chain, {0, 0}, b2_staticBody);
        chain.m_vertices[0].y = chain.m_vertices[1].y = -50;
    }
    b2Body* box = addRestingBox();
    settle();
    CHECK(touch(box, ground) != nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "an edit wakes nothing, and counts once the body wakes") {
    keepQuirks(world);
    addGround();
    b2Body* ball = addBall({0, 0.505f});
    auto* shape = shapeOf<b2CircleShape>(ball);
    settle();
    const b2AABB bounds = fixtureOf(ball)->GetAABB(0);
    shape->m_radius = 1;
    step(5);
    CHECK_FALSE(ball->IsAwake());
    CHECK(gap(fixtureOf(ball)->GetAABB(0).upperBound, bounds.upperBound) == 0);
    ball->SetAwake(true);
    settle();
    CHECK(heightOf(ball) == about(1.005, 2e-3));
    CHECK(fixtureOf(ball)->GetAABB(0).upperBound.x == about(1, 1e-3));
}

TEST_CASE_FIXTURE(Sandbox, "a static fixture keeps its old bounds until its body is teleported") {
    keepQuirks(world);
    b2Body* post = add(circle(0.5f), {0, 0}, b2_staticBody);
    step();
    shapeOf<b2CircleShape>(post)->m_radius = 3;
    step(2);
    CHECK(fixtureOf(post)->GetAABB(0).upperBound.x == 0.5f);
    CHECK_FALSE(isFoundAt(world, post, {2, 0}));
    post->SetTransform({0, 0}, 0);
    CHECK(fixtureOf(post)->GetAABB(0).upperBound.x == 3);
    CHECK(isFoundAt(world, post, {2, 0}));
}

TEST_CASE_FIXTURE(Sandbox, "a grown shape reaches new neighbours, even if its body is still") {
    removeGravity();
    b2Body* ball = addBall({0, 0});
    b2Body* post = addBox({3, 0}, b2_staticBody);
    auto* shape = shapeOf<b2CircleShape>(ball);
    fixtureOf(ball)->SetSensor(true);
    step(3);
    shape->m_radius = 2.8f;
    step(2);
    CHECK(touch(ball, post) != nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "point tests, ray casts and mass data see an edit before any step") {
    b2Body* ball = addBall({0, 0});
    auto* shape = shapeOf<b2CircleShape>(ball);
    removeGravity();
    step();
    shape->m_radius = 0.25f;
    CHECK_FALSE(fixtureOf(ball)->TestPoint({0.4f, 0}));
    CHECK(nearestHit(world, {-2, 0}, {2, 0}).point.x == about(-0.25, 1e-5));
    b2MassData data;
    fixtureOf(ball)->GetMassData(&data);
    CHECK(data.mass == about(b2_pi / 16, 1e-6));
}

TEST_CASE_FIXTURE(Sandbox, "continuous collision goes by the edited size") {
    removeGravity();
    add(segment({1, -2}, {1, 2}), {0, 0}, b2_staticBody);
    b2Body* ball = add(circle(0.9f), {0, 0});
    auto* shape = shapeOf<b2CircleShape>(ball);
    step(2);
    shape->m_radius = 0.01f;
    ball->SetTransform({0.95f, 0}, 0);
    ball->SetLinearVelocity({6, 0});
    step(5);
    CHECK(ball->GetPosition().x == about(0.985, 2 * b2_linearSlop));
}
