// b2_wakeOnChange.
#include "support/callbacks.h"
#include "support/sandbox.h"

namespace manybox::testing {
namespace {

/// All asleep: a box on a floor, a ball on a spring, and a wheel on an axle.
struct Dormitory : Sandbox {
    b2Body* floor = addGround();
    b2Body* box = addRestingBox();
    b2Body* hook = addBody({10, 10}, b2_staticBody);
    b2Body* ball = addBall({10, 8});
    b2Body* wheel = addBall({-10, 5});
    b2Body* bystander = addBall({100, 0});
    b2RevoluteJoint* axle = addHinge(hook, wheel, {-10, 5});
    b2DistanceJoint* spring = nullptr;

    explicit Dormitory(bool corrected = true) {
        bystander->SetGravityScale(0);
        b2DistanceJointDef def;
        def.Initialize(hook, ball, {10, 10}, {10, 8});
        def.minLength = 0.5f;
        def.maxLength = 5;
        b2LinearStiffness(def.stiffness, def.damping, 2, 1, hook, ball);
        spring = static_cast<b2DistanceJoint*>(world.CreateJoint(&def));
        settle();
        step(20); // for the broad phase to forget them too
        if (!corrected) world.SetCorrections(0);
    }

    b2Contact* footing() const { return touch(box, floor); }
    b2PolygonShape& floorShape() const { return *static_cast<b2PolygonShape*>(fixtureOf(floor)->GetShape()); }

    b2Body* addDisabledBox(b2Vec2 position) {
        b2Body* body = addBox(position, b2_staticBody);
        body->SetEnabled(false);
        return body;
    }
};

struct Change {
    const char* name;
    b2Body* Dormitory::*sleeper;
    void (*make)(Dormitory&);
};

void setMass(b2Body* body, float mass) {
    b2MassData data = body->GetMassData();
    data.mass = mass;
    body->SetMassData(&data);
}

constexpr auto box = &Dormitory::box;
constexpr auto ball = &Dormitory::ball;
constexpr auto wheel = &Dormitory::wheel;

/// Each moves its sleeper, and Box2D sleeps through it.
constexpr Change changes[] = {
    {"floor lowered", box,
     [](Dormitory& d) {
         d.floor->SetTransform({0, -5}, 0);
     }},
    {"floor raised", box,
     [](Dormitory& d) {
         d.floor->SetTransform({0, -0.3f}, 0);
     }},
    {"floor tilted", box,
     [](Dormitory& d) {
         d.floor->SetTransform({0, -0.5f}, 0.5f);
     }},
    {"sleeper lifted", box,
     [](Dormitory& d) {
         d.box->SetTransform({0, 3}, 0);
     }},
    {"box created in it", box,
     [](Dormitory& d) {
         d.addBox({0.75f, 0.5f}, b2_staticBody);
     }},
    {"box moved into it", box,
     [](Dormitory& d) {
         d.addBox({30, 30}, b2_staticBody)->SetTransform({0.75f, 0.5f}, 0);
     }},
    {"box enabled in it", box,
     [](Dormitory& d) {
         d.addDisabledBox({0.75f, 0.5f})->SetEnabled(true);
     }},
    {"floor made a sensor", box, [](Dormitory& d) { fixtureOf(d.floor)->SetSensor(true); }},
    {"floor thinned in place", box, [](Dormitory& d) { d.floorShape().SetAsBox(50, 0.1f); }},
    {"sleeper shrunk in place", box,
     [](Dormitory& d) { static_cast<b2PolygonShape*>(fixtureOf(d.box)->GetShape())->SetAsBox(0.2f, 0.2f); }},
    {"floor grown into it", ball, [](Dormitory& d) { d.floorShape().SetAsBox(50, 8.3f); }},
    {"belt started", box, [](Dormitory& d) { d.footing()->SetTangentSpeed(2); }},
    {"gravity", box,
     [](Dormitory& d) {
         d.world.SetGravity({10, 0});
     }},
    {"gravity scale", box, [](Dormitory& d) { d.box->SetGravityScale(-1); }},
    {"weight fitted", box,
     [](Dormitory& d) {
         const b2CircleShape weight = circle(0.5f, {2, 1});
         d.box->CreateFixture(&weight, 5);
     }},
    {"mass", ball, [](Dormitory& d) { setMass(d.ball, 0.2f); }},
    {"density", ball,
     [](Dormitory& d) {
         fixtureOf(d.ball)->SetDensity(10);
         d.ball->ResetMassData();
     }},
    {"hook moved", ball,
     [](Dormitory& d) {
         d.hook->SetTransform({10, 11}, 0);
     }},
    {"hook disabled", ball, [](Dormitory& d) { d.hook->SetEnabled(false); }},
    {"spring length", ball, [](Dormitory& d) { d.spring->SetLength(3); }},
    {"spring minimum", ball, [](Dormitory& d) { d.spring->SetMinLength(3); }},
    {"spring maximum", ball, [](Dormitory& d) { d.spring->SetMaxLength(1); }},
    {"spring stiffness", ball, [](Dormitory& d) { d.spring->SetStiffness(10); }},
    {"motor fitted", wheel,
     [](Dormitory& d) {
         b2RevoluteJointDef def;
         def.Initialize(d.floor, d.wheel, d.wheel->GetPosition());
         def.enableMotor = true;
         def.motorSpeed = 2;
         def.maxMotorTorque = 100;
         d.world.CreateJoint(&def);
     }},
};

TEST_CASE("a sleeper answers to each change that disturbs it, and sleeps on without the correction") {
    for (const Change& change : changes) {
        for (const bool corrected : {true, false}) {
            INFO(doctest::String(change.name), ", corrected: ", corrected);
            Dormitory dormitory(corrected);
            change.make(dormitory);
            const b2Body* sleeper = dormitory.*change.sleeper;
            const b2Vec2 position = sleeper->GetPosition();
            const float angle = sleeper->GetAngle();
            dormitory.step(30);
            const float moved = gap(sleeper->GetPosition(), position) + b2Abs(sleeper->GetAngle() - angle);
            CHECK((corrected ? moved > 0.03f : moved == 0));
            CHECK_FALSE(dormitory.bystander->IsAwake());
        }
    }
}

TEST_CASE("a sleeper that is restored answers to the changes of the level that stay") {
    const Change edits[] = {{"floor lowered", box,
                             [](Dormitory& d) {
                                 d.floor->SetTransform({0, -5}, 0);
                             }},
                            {"floor disabled", box, [](Dormitory& d) { d.floor->SetEnabled(false); }},
                            {"floor made a sensor", box, [](Dormitory& d) { fixtureOf(d.floor)->SetSensor(true); }},
                            {"floor thinned in place", box, [](Dormitory& d) { d.floorShape().SetAsBox(50, 0.1f); }},
                            {"hook lowered", ball, [](Dormitory& d) {
                                 d.hook->SetTransform({10, 9}, 0);
                             }}};
    for (const Change& edit : edits) {
        for (const bool corrected : {true, false}) {
            INFO(doctest::String(edit.name), ", corrected: ", corrected);
            Dormitory dormitory(corrected);
            const b2Body* sleeper = dormitory.*edit.sleeper;
            const float height = sleeper->GetPosition().y;
            b2Snapshot snapshot;
            dormitory.world.SaveSnapshot(snapshot);
            edit.make(dormitory);
            dormitory.step();
            REQUIRE(dormitory.world.RestoreSnapshot(snapshot, b2BodySelection::Movable()) == b2Status::ok);
            dormitory.step(30);
            CHECK((sleeper->GetPosition().y < height - 0.3f) == corrected);
            CHECK_FALSE(dormitory.bystander->IsAwake());
        }
    }
}

TEST_CASE("bodies that overlap are pushed apart once their joint is destroyed, and stay without the correction") {
    for (const bool corrected : {true, false}) {
        for (const bool wallFirst : {true, false}) {
            Sandbox sandbox;
            sandbox.world.SetGravity({0, 0});
            if (!corrected) sandbox.world.SetCorrections(0);
            b2Body *crate = sandbox.addBox({0, 0}), *wall = sandbox.addBox({0.75f, 0}, b2_staticBody);
            const b2CircleShape knob = circle(0.1f, {5, 0});
            wall->CreateFixture(&knob, 0);
            b2Joint* joint = sandbox.addHinge(wallFirst ? wall : crate, wallFirst ? crate : wall, {0, 0});
            sandbox.settle();
            sandbox.world.DestroyJoint(joint);
            sandbox.step(30);
            CHECK((crate->GetPosition().x < -0.24f) == corrected);
        }
    }
}

TEST_CASE_FIXTURE(Dormitory, "a sleeper is pushed clear of a static box that is created in it") {
    addBox({0.75f, 0.5f}, b2_staticBody);
    step(60);
    CHECK(box->GetPosition().x == about(-0.25 - restingGap, 0.01));
}

TEST_CASE_FIXTURE(Dormitory, "an obstacle that the sleeper may pass through wakes it only once it may not") {
    b2Fixture* obstacle = fixtureOf(addBox({0.75f, 0.5f}, b2_staticBody));
    b2Filter none;
    none.maskBits = 0;
    obstacle->SetFilterData(none);
    step();
    CHECK(allAsleep());
    obstacle->SetFilterData(b2Filter());
    step(60);
    CHECK(box->GetPosition().x < -0.25f);
}

TEST_CASE_FIXTURE(Dormitory, "a sensor notices a sleeper when it comes and goes, and pushes it once solid") {
    b2Body* zone = addBox({0.75f, 0.5f}, b2_staticBody);
    fixtureOf(zone)->SetSensor(true);
    step();
    CHECK(touch(zone, box) != nullptr);
    step();
    zone->SetTransform({0.7f, 0.5f}, 0);
    CHECK(allAsleep());
    SUBCASE("goes") {
        zone->SetTransform({5, 0.5f}, 0);
        step();
        CHECK(touch(zone, box) == nullptr);
        CHECK(allAsleep());
    }
    SUBCASE("solid") {
        fixtureOf(zone)->SetSensor(false);
        step(60);
        CHECK(box->GetPosition().x < -0.3f);
    }
}

TEST_CASE_FIXTURE(Dormitory, "a sleeper on a slope slides once its friction is gone") {
    ball->SetEnabled(false); // it would swing
    world.SetGravity({1, -10});
    settle();
    bool slides = true;
    SUBCASE("of the fixture, once the contact takes it") {
        fixtureOf(floor)->SetFriction(0);
        footing()->ResetFriction();
    }
    SUBCASE("of the contact") { footing()->SetFriction(0); }
    SUBCASE("but a contact keeps the friction that it began with, as in Box2D") {
        fixtureOf(floor)->SetFriction(0);
        slides = false;
    }
    step(60);
    CHECK(box->GetLinearVelocity().x == about(slides ? 1 : 0, 0.01));
}

TEST_CASE_FIXTURE(Dormitory, "calls that change no force on a sleeper wake nothing") {
    for (b2Body* body : {floor, box, hook, ball}) {
        body->SetTransform(body->GetPosition(), body->GetAngle());
        body->SetGravityScale(1);
        body->SetLinearDamping(1);
        body->SetEnabled(true);
        body->ResetMassData();
    }
    world.SetGravity(world.GetGravity());
    setMass(ball, ball->GetMass());
    fixtureOf(floor)->SetFriction(fixtureOf(floor)->GetFriction());
    fixtureOf(floor)->SetSensor(false);
    fixtureOf(box)->SetFilterData(b2Filter());
    floorShape().SetAsBox(50, 0.5f, {0, 0}, 0);
    footing()->SetTangentSpeed(0);
    footing()->ResetFriction();
    spring->SetLength(spring->GetLength());
    spring->SetStiffness(spring->GetStiffness());
    axle->SetLimits(0, 0);
    world.ShiftOrigin({1, 0});
    step();
    CHECK(allAsleep());
}

TEST_CASE_FIXTURE(Dormitory, "things that are created beside a sleeper, or asleep, wake nothing") {
    addBox({1.05f, 0.5f}, b2_staticBody);
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.awake = false;
    def.position.Set(-5, 0.5f);
    const b2PolygonShape shape = rectangle(0.5f, 0.5f);
    world.CreateBody(&def)->CreateFixture(&shape, 1);
    step();
    CHECK(allAsleep());
}

/// A level that is created asleep and out of balance: a box that is sunk into the floor, another in the air on a
/// slack hinge, and a third in a sensor.
struct Diorama : Sandbox {
    b2Body* floor = addGround();
    b2Body* resting = addSleeper({5, 0.5f});
    b2Body* sunk = addSleeper({0, 0.4f});
    b2Body* floating = addSleeper({0, 0});
    b2Body* hinged = addSleeper({10, 5});
    Events events{world};

    Diorama() {
        floating->SetTransform({-5, 5}, 0.3f);
        floating->SetGravityScale(2);
        addHinge(floor, hinged, {12, 5});
        fixtureOf(add(circle(2), {5, 3}, b2_staticBody))->SetSensor(true);
        world.SetGravity({0, -9});
    }

    b2Body* addSleeper(b2Vec2 position) {
        b2Body* body = addBox(position);
        body->SetAwake(false);
        return body;
    }
};

TEST_CASE_FIXTURE(Diorama, "a level that is loaded asleep stays so, as in Box2D") {
    step(5);
    floating->SetTransform({-6, 5}, 0);
    step(5);
    CHECK(allAsleep());
    CHECK(events.log.empty());
}

TEST_CASE_FIXTURE(Diorama, "a box that was loaded asleep falls when its floor goes") {
    step();
    SUBCASE("moved") { floor->SetTransform({0, -5}, 0); }
    SUBCASE("destroyed") { world.DestroyBody(floor); }
    SUBCASE("disabled") { floor->SetEnabled(false); }
    SUBCASE("made a sensor") { fixtureOf(floor)->SetSensor(true); }
    step(30);
    CHECK(heightOf(resting) < -0.5f);
    CHECK_FALSE(floating->IsAwake());
}

TEST_CASE_FIXTURE(Diorama, "a motor turns a wheel that was created asleep") {
    b2RevoluteJointDef def;
    def.Initialize(floor, floating, floating->GetPosition());
    def.enableMotor = true;
    def.motorSpeed = 2;
    def.maxMotorTorque = 100;
    world.CreateJoint(&def);
    b2ThreadPoolOptions options;
    options.totalThreadCount = 3;
    b2ThreadPoolTaskExecutor executor(options);
    SUBCASE("on one thread") { step(); }
    SUBCASE("on an executor") { world.Step(tick, 8, 3, executor); }
    CHECK(floating->GetAngularVelocity() == about(2, 1e-4));
}

} // namespace
} // namespace manybox::testing
