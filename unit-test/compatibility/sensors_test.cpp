// Sensors report overlaps and push nothing.
#include "support/callbacks.h"
#include "support/quirks.h"
#include "support/sandbox.h"

using namespace manybox::testing;

TEST_CASE("a body falls through a sensor freely, with one Begin, one End and no solving") {
    const b2CircleShape ball = circle(0.5f);
    const b2PolygonShape box = rectangle(0.5f, 0.5f);
    const b2EdgeShape edge = segment({-1, 0}, {1, 0});
    for (const b2Shape* zone : std::initializer_list<const b2Shape*>{&ball, &box, &edge}) {
        for (const b2Shape* visitor : std::initializer_list<const b2Shape*>{&ball, &box}) {
            Sandbox sandbox;
            fixtureOf(sandbox.add(*zone, {0, 0}, b2_staticBody))->SetSensor(true);
            b2Body* body = sandbox.add(*visitor, {0, 2});
            Events events(sandbox.world);
            events.onBegin = [](b2Contact* contact) {
                CHECK(contact->IsTouching());
                CHECK(contact->GetManifold()->pointCount == 0);
            };
            sandbox.step(60);
            CHECK(events.log == "BE");
            CHECK(body->GetLinearVelocity().y == about(-10, 1e-4));
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "two sensors sense each other, and a sensor has mass") {
    removeGravity();
    b2Body* a = addBox({0, 0});
    b2Body* b = addBox({0.5f, 0});
    fixtureOf(a)->SetSensor(true);
    fixtureOf(b)->SetSensor(true);
    a->ResetMassData();
    Events events(world);
    step(5);
    CHECK(events.log == "B");
    CHECK(a->GetMass() == about(1, 1e-6));
    CHECK(a->GetPosition().x == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a sensor goes by shapes, not by bounds") {
    removeGravity();
    fixtureOf(add(circle(1), {0, 0}, b2_staticBody))->SetSensor(true);
    b2Body* ball = addBall({1.1f, 1.1f});
    Events events(world);
    step();
    CHECK(events.log.empty());
    ball->SetTransform({1.05f, 1.05f}, 0);
    step();
    CHECK(events.log == "B");
}

TEST_CASE_FIXTURE(Sandbox, "a sensor senses the back of a one-sided chain") {
    const b2Vec2 points[] = {{3, 0}, {-3, 0}};
    b2ChainShape chain;
    chain.CreateChain(points, 2, {4, 0}, {-4, 0});
    add(chain, {0, 0}, b2_staticBody);
    fixtureOf(addBall({0, -0.3f}))->SetSensor(true);
    Events events(world);
    step();
    CHECK(events.log == "B");
}

TEST_CASE_FIXTURE(Sandbox, "a moving sensor finds a sleeper and lets it sleep") {
    addGround();
    b2Body* sleeper = addRestingBox();
    settle();
    b2Body* probe = addBox({-2, 1}, b2_kinematicBody);
    fixtureOf(probe)->SetSensor(true);
    probe->SetLinearVelocity({4, 0});
    Events events(world);
    SUBCASE("as it passes") {
        step(60);
        CHECK(events.log == "BE");
    }
    SUBCASE("when it is destroyed") {
        step(30);
        world.DestroyBody(probe);
        CHECK(events.log == "BEF");
    }
    CHECK_FALSE(sleeper->IsAwake());
}

TEST_CASE_FIXTURE(Sandbox, "a body sleeps inside a sensor, and has not left it") {
    addGround();
    b2Body* zone = add(circle(3), {0, 0}, b2_staticBody);
    fixtureOf(zone)->SetSensor(true);
    b2Body* box = addRestingBox();
    Events events(world);
    settle();
    CHECK(touch(box, zone) != nullptr);
    box->SetAwake(true);
    step(3);
    CHECK(events.count('B') == 2);
    CHECK(events.count('E') == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a static sensor made around a sleeper reports it when it wakes") {
    keepQuirks(world);
    addGround();
    b2Body* box = addRestingBox();
    settle();
    fixtureOf(add(circle(3), {0, 0}, b2_staticBody))->SetSensor(true);
    Events events(world);
    step(3);
    CHECK(events.log.empty());
    box->SetAwake(true);
    step();
    CHECK(events.count('B') == 1);
}

TEST_CASE_FIXTURE(Sandbox, "a fixture that turns into a sensor wakes its body, drops its load and keeps its contacts") {
    keepQuirks(world);
    addGround();
    const std::vector<b2Body*> stack = addStack(2);
    settle();
    Events events(world);
    fixtureOf(stack[0])->SetSensor(true);
    CHECK(stack[0]->IsAwake());
    step();
    CHECK(events.log.empty());
    CHECK(stack[0]->GetLinearVelocity().y == about(-10 * tick, 1e-5));
    CHECK_FALSE(stack[1]->IsAwake());
    REQUIRE(touch(stack[0], stack[1]) != nullptr);
    CHECK(touch(stack[0], stack[1])->GetManifold()->pointCount == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a sensor that turns solid pushes out what is in it, with no second Begin") {
    removeGravity();
    b2Body* ground = addGround();
    fixtureOf(ground)->SetSensor(true);
    b2Body* box = addBox({0, 0.3f});
    Events events(world);
    step(2);
    fixtureOf(ground)->SetSensor(false);
    step();
    CHECK(events.log.substr(0, 3) == "BPS");
    settle();
    CHECK(heightOf(box) > 0.5f);
    CHECK(events.count('B') == 1);
}

TEST_CASE_FIXTURE(Sandbox, "a static floor that turns into a sensor drops a sleeper only when that wakes") {
    keepQuirks(world);
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    settle();
    fixtureOf(ground)->SetSensor(true);
    step(3);
    CHECK_FALSE(box->IsAwake());
    box->SetAwake(true);
    step();
    CHECK(box->GetLinearVelocity().y == about(-10 * tick, 1e-5));
}

TEST_CASE_FIXTURE(Sandbox, "a sensor under a stack that is woken from the top is not solved") {
    b2Body* ground = addGround();
    const std::vector<b2Body*> stack = addStack(3);
    settle();
    fixtureOf(ground)->SetSensor(true);
    stack[2]->SetAwake(true);
    step();
    CHECK(stack[0]->GetLinearVelocity().y == about(-10 * tick, 0.02));
}

TEST_CASE_FIXTURE(Sandbox, "a fixture made a sensor in BeginContact is not solved in that step") {
    addGround();
    b2Body* box = addRestingBox();
    Events events(world);
    events.onBegin = [&](b2Contact*) { fixtureOf(box)->SetSensor(true); };
    step();
    CHECK(events.count('S') == 0);
    CHECK(box->GetLinearVelocity().y == about(-10 * tick, 1e-5));
}

TEST_CASE_FIXTURE(Sandbox, "sensors take no part in continuous collision") {
    keepQuirks(world);
    removeGravity();
    fixtureOf(add(rectangle(0.05f, 5), {0.75f, 0}, b2_staticBody))->SetSensor(true);
    b2Body* bullet = add(circle(0.1f), {0, 0});
    bullet->SetBullet(true);
    bullet->SetLinearVelocity({90, 0});
    Events events(world);
    step(2);
    CHECK(events.log.empty());
    CHECK(bullet->GetPosition().x == about(3, 1e-5));
}
