// Input that has a sensible meaning is mended, with no error, since a game written for Box2D tests for none.
#include "support/callbacks.h"
#include "support/sandbox.h"

#include <functional>

namespace manybox::testing {
namespace {

using Points = std::vector<b2Vec2>;

b2ChainShape chainOf(const Points& points) {
    b2ChainShape chain;
    chain.CreateChain(points.data(), int32(points.size()), points.front(), points.back());
    return chain;
}

b2ChainShape loopOf(const Points& points) {
    b2ChainShape chain;
    chain.CreateLoop(points.data(), int32(points.size()));
    return chain;
}

/// Records all that a test does. At its end the recording must replay, and a saved copy must go on as the world does.
struct Mended : Sandbox {
    b2Recording recording;

    Mended() { world.StartRecording(recording); }

    ~Mended() {
        step();
        CHECK(world.StopRecording() == b2Status::ok);
        CHECK(b2ReplayPlayer(recording).Validate() == b2Status::ok);

        b2Buffer file;
        b2World copy({0, 0});
        CHECK(world.Serialize(file) == b2Status::ok);
        CHECK(copy.Deserialize(file.GetData(), file.GetSize()) == b2Status::ok);
        b2ThreadPoolOptions options;
        options.totalThreadCount = 2;
        b2ThreadPoolTaskExecutor executor(options);
        for (int i = 0; i < 10; ++i) copy.Step(tick, 8, 3, executor);
        step(10);
        CHECK(copy.ComputeHash() == world.ComputeHash());
    }

    /// Level ground at y = 0 whose middle vertex, at the origin, is repeated in one of several ways.
    void addStutteringGround() {
        const auto addStatic = [&](const b2Shape& shape) { return add(shape, {0, 0}, b2_staticBody); };
        SUBCASE("once") { addStatic(chainOf({{10, 0}, {0, 0}, {0, 0}, {-10, 0}})); }
        SUBCASE("often, and at the ends too") {
            addStatic(chainOf({{10, 0}, {10, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {-10, 0}, {-10, 0}}));
        }
        SUBCASE("but for rounding") {
            add(chainOf({{110, 0}, {100, 0}, {100.00001f, 0}, {90, 0}}), {-100, 0}, b2_staticBody);
        }
        SUBCASE("where a loop closes") {
            addStatic(loopOf({{0, 0}, {0, 0}, {-10, 0}, {0, -9}, {10, 0}, {0, 0}, {0, 0}}));
        }
        SUBCASE("by an edit in place") {
            b2Shape* shape = fixtureOf(addStatic(chainOf({{10, 0}, {0, 0}, {-1, 0}, {-10, 0}})))->GetShape();
            static_cast<b2ChainShape*>(shape)->m_vertices[2].SetZero();
        }
    }
};

TEST_CASE_FIXTURE(Mended, "a ball rests on a chain's repeated vertex") {
    addStutteringGround();
    const b2Body* ball = addBall({0, 2});
    settle();
    CHECK(gap(ball->GetPosition(), {0, 0.505f}) < 0.005f);
    CHECK(nearestHit(world, {0, -1}, {0, 0.001f}).body != nullptr);
}

TEST_CASE_FIXTURE(Mended, "shapes slide over a chain's repeated vertex, and pass it from behind") {
    addStutteringGround();
    for (const float speed : {-3.0f, 3.0f}) {
        for (b2Body* slider : {addBox({-speed, 0.515f}), addBall({-1.6f * speed, 0.505f})}) {
            fixtureOf(slider)->SetFriction(0);
            slider->SetLinearVelocity({speed, 0});
        }
        step(120);
        for (int i = 0; i < 2; ++i) {
            CHECK(gap(world.GetBodyList()->GetLinearVelocity(), {speed, 0}) < 1e-3f);
            world.DestroyBody(world.GetBodyList());
        }
    }
    b2Body* jumper = addBall({0.1f, -1});
    jumper->SetLinearVelocity({0, 8});
    step(40);
    CHECK(heightOf(jumper) > 1);
}

TEST_CASE_FIXTURE(Mended, "a chain of one point is a fixture that nothing hits, and a loop of two is a wall") {
    for (const b2ChainShape& point :
         {chainOf({{0, 2}}), loopOf({{0, 2}}), chainOf(Points(5, {0, 2})), loopOf(Points(5, {0, 2}))})
        CHECK(fixtureOf(add(point, {0, 0}, b2_staticBody)) != nullptr);
    add(loopOf({{-5, 0}, {5, 0}}), {0, 0}, b2_staticBody);
    const b2Body *box = addBox({0, 3}), *ball = addBall({0, 4.5f});
    settle();
    CHECK(gap(box->GetPosition(), {0, 0.515f}) < 0.01f);
    CHECK(gap(ball->GetPosition(), {0, 1.52f}) < 0.01f);
}

TEST_CASE_FIXTURE(Mended, "a polygon without area replaces the old shape, weighs next to nothing, and comes to rest") {
    addGround();
    const auto set = [](const Points& points) {
        return [=](b2PolygonShape& shape) { shape.Set(points.data(), int32(points.size())); };
    };
    const std::function<void(b2PolygonShape&)> flatteners[] = {set({{0, 0}, {1, 0}, {2, 0}}),
                                                               set({{0, 0}, {1, 1}, {0.5f, 0.5f}}),
                                                               set({{1, 1}, {1, 1}, {1, 1}}),
                                                               set({{0, 0}, {1, 0.2f}}),
                                                               set({{0, 0}, {0.001f, 0}, {0, 0.001f}}),
                                                               [](b2PolygonShape& shape) {
                                                                   shape.SetAsBox(1, 0, {0, 0}, 0.3f);
                                                               },
                                                               [](b2PolygonShape& shape) { shape.SetAsBox(0, 0); }};
    std::vector<b2Body*> shards;
    for (const auto& flatten : flatteners) {
        b2PolygonShape shape = rectangle(2, 2);
        b2Body* edited = add(shape, {5 * float(shards.size()) - 40, 1});
        flatten(*static_cast<b2PolygonShape*>(fixtureOf(edited)->GetShape()));
        edited->ResetMassData();
        flatten(shape);
        shards.insert(shards.end(), {edited, add(shape, edited->GetPosition() + b2Vec2(5, 0))});
    }
    settle();
    for (const b2Body* shard : shards) {
        CHECK((shard->GetMass() > 0 && shard->GetMass() < 1e-4f && shard->IsEnabled()));
        CHECK(shard->GetWorldCenter().y == about(restingGap, 0.01));
    }
}

TEST_CASE_FIXTURE(Mended, "a negative size is taken without its sign") {
    add(rectangle(-50, 0.5f), {0, -0.5f}, b2_staticBody);
    b2Body *box = add(rectangle(0.5f, -0.5f), {0, 1}), *ball = add(circle(-0.5f), {2, 1}), *edited = addBall({4, 1});
    fixtureOf(edited)->GetShape()->m_radius = -0.25f;
    settle();
    CHECK(box->GetMass() == about(1, 1e-6));
    CHECK(heightOf(box) == about(0.515, 0.005));
    CHECK(heightOf(ball) == about(0.505, 0.005));
    CHECK(heightOf(edited) == about(0.255, 0.005));
}

TEST_CASE_FIXTURE(Mended, "a body of infinite mass falls, and is not pushed aside") {
    addGround();
    b2Body* rock = addBox({0, 1});
    b2MassData data{INFINITY, {0, 0}, INFINITY};
    SUBCASE("by its mass") { rock->SetMassData(&data); }
    SUBCASE("by the largest float") { rock->SetMassData(&(data = {b2_maxFloat, {0, 0}, b2_maxFloat})); }
    SUBCASE("with an ordinary inertia") {
        rock->SetMassData(&(data = {INFINITY, {0, 0}, 1}));
        rock->SetTransform({0, 1}, 1e-3f);
    }
    SUBCASE("by its density") {
        fixtureOf(rock)->SetDensity(INFINITY);
        rock->ResetMassData();
    }
    fixtureOf(rock)->SetFriction(0);
    addBox({-3, 0.515f})->SetLinearVelocity({20, 0});
    step(120);
    CHECK(gap(rock->GetPosition(), {0, 0.515f}) < 0.005f);
}

TEST_CASE_FIXTURE(Mended, "an inertia too small to be about the origin is about the centre") {
    b2Body* boat = addBox({0, 0});
    b2MassData data = boat->GetMassData();
    data.center.Set(0, -2);
    boat->SetMassData(&data);
    boat->ApplyAngularImpulse(1, true);
    CHECK(boat->GetAngularVelocity() == about(6, 1e-4));
}

TEST_CASE_FIXTURE(Mended, "infinite damping holds a body still") {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.linearDamping = def.angularDamping = INFINITY;
    def.angularVelocity = 3;
    b2Body* body = world.CreateBody(&def);
    const b2CircleShape ball = circle(1);
    body->CreateFixture(&ball, 1);
    step(10);
    CHECK((body->GetPosition() == b2Vec2(0, 0) && body->GetAngle() == 0));
}

TEST_CASE_FIXTURE(Mended, "a negative density or friction is none, and infinite friction or threshold holds") {
    addGround();
    const b2PolygonShape shape = rectangle(2, 0.1f);
    b2FixtureDef def;
    def.shape = &shape;
    b2Body *slider = addBody({0, 0.115f}), *sticker = addBody({-10, 0.115f});
    for (const float density : {-1.0f, 1.0f}) {
        def.density = density;
        def.friction = -1;
        slider->CreateFixture(&def);
        def.friction = def.restitutionThreshold = INFINITY;
        sticker->CreateFixture(&def);
    }
    slider->SetLinearVelocity({2, 0});
    sticker->SetLinearVelocity({2, 0});
    step(30);
    CHECK(slider->GetMass() == about(0.8, 1e-6));
    CHECK(slider->GetLinearVelocity().x == about(2, 1e-3));
    CHECK(sticker->GetPosition().x == about(-10, 0.04));
}

TEST_CASE_FIXTURE(Mended, "limits may be moved past each other one at a time") {
    b2Body* arm = addBox({0, 0});
    b2RevoluteJoint* hinge = addHinge(addBody({0, 0}, b2_staticBody), arm, {0, 0});
    hinge->EnableLimit(true);
    hinge->SetLimits(1, hinge->GetUpperLimit());
    step();
    hinge->SetLimits(hinge->GetLowerLimit(), 1.2f);
    step(30);
    CHECK(arm->GetAngle() == about(1, b2_angularSlop + 1e-3));
}

TEST_CASE_FIXTURE(Mended, "a joint from a body to itself does nothing, unless it is a mouse joint") {
    b2Body* box = addBox({0, 0});
    b2Joint* hinge = addHinge(box, box, {1, 1});
    b2WeldJointDef weld;
    weld.bodyA = weld.bodyB = box;
    weld.localAnchorB.Set(3, 0);
    REQUIRE((hinge != nullptr && world.CreateJoint(&weld) != nullptr));
    box->SetEnabled(false);
    box->SetEnabled(true);
    step(60);
    CHECK(gap(box->GetLinearVelocity(), {0, -10}) < 1e-4f);
    world.DestroyJoint(hinge);

    b2MouseJointDef mouse;
    mouse.bodyA = mouse.bodyB = box;
    mouse.target = box->GetPosition();
    mouse.maxForce = mouse.stiffness = INFINITY;
    static_cast<b2MouseJoint*>(world.CreateJoint(&mouse))->SetTarget({1, -5});
    step(20);
    CHECK(gap(box->GetPosition(), {1, -5}) < 1e-3f);
    SUBCASE("and is saved") {}
    SUBCASE("and goes with its body") { world.DestroyBody(box); }
}

TEST_CASE_FIXTURE(Mended, "an infinite spring is rigid, a rope needs no rest length, and a negative brake is none") {
    b2Body *ceiling = addBody({0, 0}, b2_staticBody), *onSpring = addBall({0, -2}), *onRope = addBall({5, -1});
    b2DistanceJointDef def;
    def.Initialize(ceiling, onSpring, {0, 0}, {0, -2});
    def.minLength = 0;
    def.maxLength = 3;
    SUBCASE("by its stiffness") { def.stiffness = INFINITY; }
    SUBCASE("by its frequency") { b2LinearStiffness(def.stiffness, def.damping, INFINITY, 1, ceiling, onSpring); }
    world.CreateJoint(&def);
    def = {};
    def.Initialize(ceiling, onRope, {5, 0}, {5, -1});
    def.length = INFINITY;
    def.maxLength = 3;
    world.CreateJoint(&def);
    b2FrictionJointDef brake;
    brake.Initialize(ceiling, addBall({9, 0}), {9, 0});
    brake.maxForce = brake.maxTorque = -1;
    world.CreateJoint(&brake);
    step(60);
    CHECK(heightOf(onSpring) == about(-2, 0.005));
    CHECK(heightOf(onRope) == about(-3, 0.01));
    CHECK(gap(brake.bodyB->GetLinearVelocity(), {0, -10}) < 1e-4f);
}

} // namespace
} // namespace manybox::testing
