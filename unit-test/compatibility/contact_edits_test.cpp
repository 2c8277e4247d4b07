// What a game changes on a contact, and for how long the change holds.
#include "support/callbacks.h"
#include "support/quirks.h"
#include "support/sandbox.h"

using namespace manybox::testing;

TEST_CASE_FIXTURE(Sandbox, "a contact is enabled again at each update, and a vetoed one is not solved") {
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    world.SetContinuousPhysics(false);
    step(5);
    Events events(world);
    events.onPreSolve = [&](b2Contact* contact, const b2Manifold*) {
        CHECK(contact->IsEnabled());
        contact->SetEnabled(false);
    };
    step(2);
    CHECK(events.take() == "PP");
    CHECK_FALSE(touch(box, ground)->IsEnabled());
    CHECK(box->GetLinearVelocity().y == about(-20 * tick, 1e-3));

    SUBCASE("when the listener relents") { events.onPreSolve = nullptr; }
    SUBCASE("when the listener is removed") { world.SetContactListener(nullptr); }
    step();
    CHECK(touch(box, ground)->IsEnabled());
    CHECK(box->GetLinearVelocity().y == about(0, 1e-3));
}

TEST_CASE_FIXTURE(Sandbox, "disabling a contact between steps has no effect") {
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    step(5);
    touch(box, ground)->SetEnabled(false);
    CHECK_FALSE(touch(box, ground)->IsEnabled());
    step();
    CHECK(touch(box, ground)->IsEnabled());
    CHECK(box->GetLinearVelocity().y == about(0, 1e-3));
}

TEST_CASE_FIXTURE(Sandbox, "a veto in BeginContact is seen by PreSolve and lasts one step") {
    world.SetContinuousPhysics(false);
    addGround();
    addRestingBox();
    std::vector<bool> enabled;
    Events events(world);
    events.onBegin = [](b2Contact* contact) { contact->SetEnabled(false); };
    events.onPreSolve = [&](b2Contact* contact, const b2Manifold*) { enabled.push_back(contact->IsEnabled()); };
    step(2);
    CHECK(events.log == "BPPS");
    CHECK(enabled == std::vector{false, true});
}

TEST_CASE_FIXTURE(Sandbox, "materials set once in BeginContact persist, through sleep, until they are reset") {
    keepQuirks(world);
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    Events events(world);
    events.onBegin = [](b2Contact* contact) {
        contact->SetFriction(0);
        contact->SetRestitution(0.5f);
        contact->SetRestitutionThreshold(3);
        contact->SetTangentSpeed(7);
    };
    settle();
    box->SetLinearVelocity({2, -2});
    step(10);
    CHECK(gap(box->GetLinearVelocity(), {2, 0}) < 1e-3f);
    b2Contact* contact = touch(box, ground);
    REQUIRE(contact != nullptr);
    CHECK(contact->GetTangentSpeed() == 7);
    box->SetLinearVelocity({0, -6});
    step();
    CHECK(box->GetLinearVelocity().y == about(0.5 * (6 + 10 * tick), 1e-3));

    contact->ResetFriction();
    contact->ResetRestitution();
    contact->ResetRestitutionThreshold();
    CHECK(contact->GetFriction() == about(0.2, 1e-6));
    CHECK(contact->GetRestitution() == 0);
    CHECK(contact->GetRestitutionThreshold() == 1);
}

TEST_CASE_FIXTURE(Sandbox, "a contact mixes its fixtures' materials when it is made, and not again by itself") {
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    fixtureOf(ground)->SetFriction(0.9f);
    fixtureOf(box)->SetFriction(0.4f);
    fixtureOf(ground)->SetRestitution(0.3f);
    fixtureOf(box)->SetRestitution(0.1f);
    fixtureOf(ground)->SetRestitutionThreshold(5);
    fixtureOf(box)->SetRestitutionThreshold(2);
    step();
    fixtureOf(box)->SetFriction(0.1f);
    fixtureOf(box)->SetRestitution(0.8f);
    fixtureOf(box)->SetRestitutionThreshold(9);
    fixtureOf(box)->Refilter();
    step(2);
    b2Contact* contact = touch(box, ground);
    REQUIRE(contact != nullptr);
    CHECK(contact->GetFriction() == about(0.6, 1e-6));
    CHECK(contact->GetRestitution() == 0.3f);
    CHECK(contact->GetRestitutionThreshold() == 2);
    CHECK(contact->GetTangentSpeed() == 0);

    contact->ResetFriction();
    box->SetLinearVelocity({5, 0});
    step(30);
    CHECK(box->GetLinearVelocity().x == about(5 - 0.3 * 10 * 0.5, 0.01));
}

TEST_CASE("a conveyor accelerates its load by friction, up to the tangent speed") {
    for (const bool beltFirst : {true, false}) {
        Sandbox sandbox;
        if (beltFirst) sandbox.addGround();
        b2Body* box = sandbox.addRestingBox();
        if (!beltFirst) sandbox.addGround();
        Events events(sandbox.world);
        events.onPreSolve = [](b2Contact* contact, const b2Manifold*) { contact->SetTangentSpeed(2); };
        sandbox.step(30);
        CHECK(box->GetLinearVelocity().x == about(1, 0.01));
        sandbox.step(60);
        CHECK(box->GetLinearVelocity().x == about(2, 1e-3));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a point removed in PreSolve is missing for that step only, even on a body at rest") {
    addGround();
    addRestingBox();
    step(10);
    std::vector<int> offered;
    std::vector<int> solved;
    world.Step(0, 8, 3);
    Events events(world);
    events.onPreSolve = [&](b2Contact* contact, const b2Manifold*) {
        offered.push_back(contact->GetManifold()->pointCount);
        if (offered.size() == 1) contact->GetManifold()->pointCount = 1;
    };
    events.onPostSolve = [&](b2Contact*, const b2ContactImpulse* impulse) { solved.push_back(impulse->count); };
    for (int i = 0; i < 3; ++i) world.Step(1e-4f, 8, 3);
    CHECK(offered == std::vector{2, 2, 2});
    CHECK(solved == std::vector{1, 2, 2});
}

TEST_CASE_FIXTURE(Sandbox, "a normal turned in PreSolve steers that step's impulse") {
    world.SetContinuousPhysics(false);
    removeGravity();
    addGround();
    b2Body* ball = addBall({0, 0.505f});
    fixtureOf(ball)->SetFriction(0);
    ball->SetLinearVelocity({0, -1});
    Events events(world);
    events.onPreSolve = [](b2Contact* contact, const b2Manifold*) {
        contact->GetManifold()->localNormal.Set(0.6f, 0.8f);
    };
    step();
    CHECK(gap(ball->GetLinearVelocity(), {0.48f, -0.36f}) < 1e-4f);
}

TEST_CASE_FIXTURE(Sandbox, "an offset added to the manifold in every PreSolve does not pile up") {
    addGround();
    b2Body* box = addRestingBox();
    world.SetAllowSleeping(false);
    Events events(world);
    events.onPreSolve = [](b2Contact* contact, const b2Manifold*) {
        b2Manifold* manifold = contact->GetManifold();
        manifold->localPoint += 0.002f * manifold->localNormal;
    };
    step(120);
    CHECK(heightOf(box) == about(0.5 + restingGap + 0.002, 5e-4));
    CHECK(events.count('E') == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a manifold edited between steps is computed afresh") {
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    step(10);
    touch(box, ground)->GetManifold()->localNormal.Set(1, 0);
    step();
    CHECK(box->GetLinearVelocity().Length() < 1e-3f);
    CHECK(gap(touch(box, ground)->GetManifold()->localNormal, {0, 1}) < 1e-4f);
}

TEST_CASE_FIXTURE(Sandbox, "impulses written in PreSolve are what the solver starts from") {
    removeGravity();
    addGround();
    b2Body* box = addRestingBox();
    step();
    Events events(world);
    events.onPreSolve = [](b2Contact* contact, const b2Manifold*) {
        for (b2ManifoldPoint& point : contact->GetManifold()->points) point.normalImpulse = 0.25f;
    };
    world.Step(tick, 0, 0);
    CHECK(box->GetLinearVelocity().y == about(0.5, 1e-5));
}
