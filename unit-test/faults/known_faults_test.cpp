// Small inputs on which Box2D 2.4 aborts, corrupts the world or gives a wrong value, each with others of its kind.
#include "faults/bystanders.h"
#include "support/callbacks.h"

#include <algorithm>
#include <cstring>

namespace manybox::faults {
namespace {

using Points = std::vector<b2Vec2>;

b2PolygonShape polygonOf(const Points& points) {
    b2PolygonShape polygon;
    polygon.Set(points.data(), int32(points.size()));
    return polygon;
}

b2Vec2 pointOfBits(uint32_t x, uint32_t y) {
    b2Vec2 point;
    std::memcpy(&point.x, &x, sizeof x);
    std::memcpy(&point.y, &y, sizeof y);
    return point;
}

/// The inertia about the centre of mass that the simulation uses.
float simulatedInertia(b2Body* body) {
    body->ApplyAngularImpulse(1e-6f, true);
    return 1e-6f / body->GetAngularVelocity();
}

struct Contained : Bystanders {
    void expectContained(const char* call, b2Status status = b2Status::invalidArgument) {
        REQUIRE_FALSE(errors.empty());
        CHECK(errors[0].call == call);
        CHECK(errors[0].status == status);
        errors.clear();
        step(60);
        CHECK((errors.empty() && isFinite() && bystandersAreInPlace()));
    }

    template <class Call>
    void expectRefused(const char* name, b2Status status, Call call) {
        const uint64_t hash = world.ComputeHash();
        call();
        CHECK(world.ComputeHash() == hash);
        expectContained(name, status);
    }
};

TEST_CASE_FIXTURE(Sandbox, "a small shape far from its body's origin has its true mass and inertia") {
    removeGravity();
    SUBCASE("the reported triangle") {
        b2Body* body =
            add(polygonOf({{-71.27648926f, 36}, {-71.35301208f, 36.07653427f}, {-71.37351990f, 36}}), {0, 0});
        step();
        CHECK(body->GetMass() == about(0.003713, 0.00003));
        CHECK(simulatedInertia(body) == about(2.827e-6, 2.8e-8));
    }
    for (const float far : {128.0f, 1024.0f, 8192.0f}) {
        CAPTURE(far);
        const double side = 0.125, ball = b2_pi * side * side;
        b2Body* square = add(rectangle(0.0625f, 0.0625f, {far, -far}), {0, 0});
        CHECK(simulatedInertia(square) / (std::pow(side, 4) / 6) == about(1, 0.01));
        b2Body* disc = add(circle(0.125f, {-far, far}), {0, 0});
        CHECK(simulatedInertia(disc) / (ball * side * side / 2) == about(1, 0.01));

        b2Body* dumbbell = add(circle(0.125f, {far, far}), {0, 0});
        const b2CircleShape other = circle(0.125f, {far + 0.5f, far});
        dumbbell->CreateFixture(&other, 1);
        const b2MassData data = dumbbell->GetMassData();
        dumbbell->SetMassData(&data);
        CHECK(simulatedInertia(dumbbell) / (2 * ball * (side * side / 2 + 0.0625)) == about(1, 0.01));
    }
}

TEST_CASE_FIXTURE(Sandbox, "nearly collinear points give the hull that they outline") {
    const auto expectSquare = [](const Points& points) {
        const b2PolygonShape polygon = polygonOf(points);
        b2MassData mass;
        polygon.ComputeMass(&mass, 1);
        CHECK(polygon.m_count == 4);
        CHECK(mass.mass == about(4, 0.001));
        CHECK(b2ComputeHull(points.data(), int32(points.size())).count == 4);
    };
    Points reported{pointOfBits(0xC1078533, 0x3F0BAB5E), pointOfBits(0xC0F5B2E8, 0x3F28AF8C),
                    pointOfBits(0xC0E2B14A, 0x3F3E72AE), pointOfBits(0xC0EBC298, 0x402E521E),
                    pointOfBits(0xC1158EA9, 0x401C2F82), pointOfBits(0xC1110602, 0x3EEBD078)};
    for (size_t turn = 0; turn < reported.size(); ++turn) {
        expectSquare(reported);
        std::rotate(reported.begin(), reported.begin() + 1, reported.end());
    }
    for (int i = 0; i < 200; ++i) {
        CAPTURE(i);
        const b2Transform frame({0.37f * float(i) - 30, 0.11f * float(i)}, b2Rot(0.173f * float(i)));
        Points points{{-0.4f, -1}, {1, 1}, {0.3f, -1}, {-1, -1}, {1, 0.2f}, {-1, 1}, {1, -1}, {-1, 0.7f}};
        for (b2Vec2& point : points) point = b2Mul(frame, point);
        expectSquare(points);
    }
}

TEST_CASE_FIXTURE(Contained, "a vertex that is not finite is named, and makes no fixture") {
    b2Body* body = addBody({0, 3});
    const Points points{{0, 0}, {1, 0}, {0, NAN}};
    expectRefused("b2PolygonShape::Set", b2Status::invalidArgument, [&] {
        const b2PolygonShape polygon = polygonOf(points);
        CHECK(body->CreateFixture(&polygon, 1) == nullptr);
        CHECK(errors[0].message.find("points[2] is (0, nan)") == 0);
    });
    expectRefused("b2Body::CreateFixture", b2Status::invalidArgument, [&] {
        const b2EdgeShape edge = segment({0, 0}, {1e30f, 2});
        CHECK(body->CreateFixture(&edge, 1) == nullptr);
        CHECK(errors[0].message.find("m_vertex2 is (1e+30, 2)") == 0);
    });
}

TEST_CASE_FIXTURE(Contained, "a loop may end on its first vertex") {
    const Points points{{3, 5}, {-3, 5}, {0, 2}, {3, 5}};
    b2ChainShape chain;
    chain.CreateLoop(points.data(), 4);
    CHECK(chain.GetChildCount() == 3);
    add(chain, {0, 0}, b2_staticBody);
    b2Body* box = addBox({0, 5.6f});
    step(60);
    CHECK((errors.empty() && gap(box->GetPosition(), {0, 5.515f}) < 0.01f));
}

TEST_CASE_FIXTURE(Contained, "shapes of no size are simulated, and a ray of no length hits nothing") {
    add(segment({0, 0}, {0, 0}), {0, 1}, b2_staticBody);
    add(rectangle(0, 0), {3, 1});
    add(rectangle(1, 0), {6, 1}, b2_staticBody);
    for (const float x : {0.0f, 3.0f, 6.0f}) {
        addBox({x, 2});
        addBall({x, 3.5f});
    }
    CHECK(nearestHit(world, {0, 2}, {0, 2}).body == nullptr);
    step(60);
    CHECK((errors.empty() && isFinite() && bystandersAreInPlace()));
}

TEST_CASE_FIXTURE(Contained, "a joint needs two bodies that exist in its world") {
    b2World elsewhere({0, 0});
    const b2BodyDef plain;
    b2Body *box = addRestingBox(), *gone = addBox({5, 5}), *foreign = elsewhere.CreateBody(&plain);
    world.DestroyBody(gone);
    const auto tryBodies = [&](b2JointDef&& def) {
        for (b2Body* other : {gone, foreign, static_cast<b2Body*>(nullptr)}) {
            def.bodyA = box;
            def.bodyB = other;
            for (int order = 0; order < 2; ++order, std::swap(def.bodyA, def.bodyB)) {
                CHECK(world.CreateJoint(&def) == nullptr);
                CHECK(errors.takeOne(other == foreign ? b2Status::wrongWorld : b2Status::invalidArgument));
            }
        }
    };
    tryBodies(b2PrismaticJointDef());
    tryBodies(b2DistanceJointDef());
    tryBodies(b2PulleyJointDef());
    tryBodies(b2MouseJointDef());
    tryBodies(b2WheelJointDef());
    tryBodies(b2WeldJointDef());
    tryBodies(b2FrictionJointDef());
    tryBodies(b2MotorJointDef());
    tryBodies(b2RevoluteJointDef());
    CHECK(world.GetJointCount() == 0);
    expectRefused("b2World::CreateJoint", b2Status::wrongWorld, [&] { addHinge(box, foreign, {0, 0}); });
}

struct Gears : Contained {
    /// Two equal wheels. Bit i of `wheelIsA` makes wheel i the body A of its axle.
    void build(int wheelIsA) {
        b2GearJointDef def;
        for (int i = 0; i < 2; ++i) {
            const b2Vec2 place(3 * float(i), 5);
            wheels[i] = addBall(place);
            axles[i] = (wheelIsA >> i & 1) != 0 ? addHinge(wheels[i], frame, place) : addHinge(frame, wheels[i], place);
        }
        def.bodyA = wheels[0];
        def.bodyB = wheels[1];
        def.joint1 = axles[0];
        def.joint2 = axles[1];
        def.ratio = 2;
        gear = world.CreateJoint(&def);
    }

    b2Body* frame = addBody({0, 0}, b2_staticBody);
    b2Body* wheels[2] = {};
    b2Joint* axles[2] = {};
    b2Joint* gear = nullptr;
};

TEST_CASE("a gear turns its wheels whichever body of its axles they are") {
    for (int wheelIsA = 0; wheelIsA < 4; ++wheelIsA) {
        CAPTURE(wheelIsA);
        Gears gears;
        gears.build(wheelIsA);
        gears.wheels[0]->SetAngularVelocity(5);
        gears.step(30);
        // A joint's angle is B's less A's, so turning one axle round reverses the coupling.
        CHECK(gears.wheels[0]->GetAngularVelocity() == about(4, 0.01));
        CHECK(gears.wheels[1]->GetAngularVelocity() == about(wheelIsA == 0 || wheelIsA == 3 ? -2 : 2, 0.01));
    }
}

TEST_CASE_FIXTURE(Gears, "a gear outlives the joints and the frame that it was built on") {
    build(0);
    wheels[0]->SetAngularVelocity(5);
    step();
    SUBCASE("a joint") { world.DestroyJoint(axles[1]); }
    SUBCASE("the frame") { world.DestroyBody(frame); }
    addHinge(ground, addBall({10, 5}), {10, 5}); // takes the free slots
    step(10);
    CHECK(wheels[0]->GetAngularVelocity() == about(4, 0.01));
    world.DestroyJoint(gear);
    expectRefused("b2World::DestroyJoint", b2Status::invalidArgument, [&] { world.DestroyJoint(gear); });
}

TEST_CASE_FIXTURE(Contained, "destroying twice is reported") {
    b2Body* box = addBox({0, 3});
    b2Fixture* fixture = fixtureOf(box);
    box->DestroyFixture(fixture);
    expectRefused("b2Body::DestroyFixture", b2Status::invalidArgument, [&] { box->DestroyFixture(fixture); });
    b2Joint* hinge = addHinge(ground, box, {0, 3});
    world.DestroyBody(box);
    expectRefused("b2World::DestroyJoint", b2Status::invalidArgument, [&] { world.DestroyJoint(hinge); });
    expectRefused("b2World::DestroyBody", b2Status::invalidArgument, [&] { world.DestroyBody(box); });
}

/// Runs `action` once, from the callback of a step that `kind` chooses.
struct InCallback : Contained {
    void arm(int kind) {
        const auto once = [this] {
            if (action) std::exchange(action, nullptr)();
        };
        if (kind == 0) events.onBegin = [=](b2Contact*) { once(); };
        if (kind == 1) events.onEnd = [=](b2Contact*) { once(); };
        if (kind == 2) events.onPreSolve = [=](b2Contact*, const b2Manifold*) { once(); };
        if (kind == 3) events.onPostSolve = [=](b2Contact*, const b2ContactImpulse*) { once(); };
        filter.decide = [=](b2Fixture*, b2Fixture*) {
            if (kind == 4) once();
            return true;
        };
        fixtureOf(ball)->SetRestitution(0.5f);
    }

    static constexpr int kindCount = 5;

    b2Body* ball = addBall({0, 1.5f});
    Events events{world};
    ScriptedFilter filter{world};
    std::function<void()> action;
};

TEST_CASE("no callback of a step can create or destroy") {
    for (int kind = 0; kind < InCallback::kindCount; ++kind) {
        CAPTURE(kind);
        InCallback game;
        game.arm(kind);
        game.action = [&] {
            CHECK(game.addBody({0, 9}) == nullptr);
            game.world.DestroyBody(game.ball);
            CHECK(game.addHinge(game.ground, game.ball, {0, 0}) == nullptr);
            game.ball->DestroyFixture(fixtureOf(game.ball));
        };
        game.step(60);
        CHECK(game.errors.count() == 4);
        game.expectContained("b2World::CreateBody", b2Status::locked);
        CHECK((game.world.GetBodyCount() == 4 && heightOf(game.ball) > 0.49f));
    }
}

TEST_CASE("after any callback of a step has thrown, a body can be created") {
    for (int kind = 0; kind < InCallback::kindCount; ++kind) {
        CAPTURE(kind);
        InCallback game;
        game.arm(kind);
        game.action = [] { throw 7; };
        CHECK_THROWS_AS(game.step(60), int);
        const b2Body* box = game.addBox({5, 1});
        game.step(60);
        CHECK(heightOf(box) == about(0.515, 0.005));
        CHECK((game.errors.empty() && game.bystandersAreInPlace()));
    }
}

TEST_CASE_FIXTURE(Contained, "a callback that is delivered late may roll back the contact that it is about") {
    b2Snapshot before;
    world.SaveSnapshot(before);
    step();
    b2Body* boxes[] = {addRestingBox(0), addRestingBox(5)};
    for (int i = 0; i < 8; ++i) addRestingBox(10 + 2 * float(i));
    Events events(world);
    events.onBegin = [](b2Contact*) { throw 7; };
    CHECK_THROWS_AS(step(), int);
    events.take();
    events.onBegin = [&](b2Contact*) { world.RestoreSnapshot(before); };
    for (b2Body* box : boxes)
        if (events.count('B') == 0) box->SetEnabled(false);
    CHECK(events.count('B') == 1);
    CHECK(world.GetBodyCount() == 3);
    CHECK(world.Validate() == b2Status::ok);
}

TEST_CASE_FIXTURE(Contained, "a drawing goes on after destroying what it draws, and what comes next") {
    struct Eraser : b2Draw {
        void DrawSolidCircle(const b2Vec2&, float, const b2Vec2&, const b2Color&) override { erase(); }
        void DrawPoint(const b2Vec2&, float, const b2Color&) override {}
        void DrawSegment(const b2Vec2&, const b2Vec2&, const b2Color&) override {}
        void DrawCircle(const b2Vec2&, float, const b2Color&) override {}
        void DrawPolygon(const b2Vec2*, int32, const b2Color&) override {}
        void DrawSolidPolygon(const b2Vec2*, int32, const b2Color&) override {}
        void DrawTransform(const b2Transform&) override {}
        std::function<void()> erase;
    } eraser;
    std::vector<b2Body*> balls(12);
    for (size_t i = 0; i < balls.size(); ++i) balls[i] = addBall({2 * float(i), 3});
    size_t batch = 1, drawn = 0;
    SUBCASE("one at a time") {}
    SUBCASE("three at a time") { batch = 3; }
    eraser.erase = [&] {
        ++drawn;
        for (size_t i = 0; i < batch; ++i, balls.pop_back()) world.DestroyBody(balls.back());
        addBall({2 * float(drawn), 6}); // in the same slots
    };
    eraser.SetFlags(~0U);
    world.SetDebugDraw(&eraser);
    world.DebugDraw();
    CHECK((drawn == 12 / batch && errors.empty()));
}

TEST_CASE_FIXTURE(Sandbox, "overlapping shapes begin to touch in the step after whatever kept them apart has gone") {
    removeGravity();
    b2Body *first = addBox({0, 0}), *second = addBox({0.5f, 0});
    Events events(world);
    b2Filter aloof;
    aloof.maskBits = 0;
    std::function<void()> allow;
    SUBCASE("a mask") {
        fixtureOf(second)->SetFilterData(aloof);
        allow = [&] { fixtureOf(second)->SetFilterData({}); };
    }
    SUBCASE("a distance") {
        second->SetTransform({9, 0}, 0);
        allow = [&] { second->SetTransform({0.5f, 0}, 0); };
    }
    SUBCASE("being disabled") {
        second->SetEnabled(false);
        allow = [&] { second->SetEnabled(true); };
    }
    SUBCASE("being kinematic") {
        first->SetType(b2_kinematicBody);
        second->SetType(b2_kinematicBody);
        allow = [&] { second->SetType(b2_dynamicBody); };
    }
    SUBCASE("a joint, with the Refilter that Box2D needs too") {
        b2Joint* hinge = addHinge(first, second, {0, 0});
        allow = [&, hinge] {
            world.DestroyJoint(hinge);
            fixtureOf(second)->Refilter();
        };
    }
    step(5);
    REQUIRE(events.count('B') == 0);
    allow();
    step();
    CHECK(events.count('B') == 1);
}

} // namespace
} // namespace manybox::faults
