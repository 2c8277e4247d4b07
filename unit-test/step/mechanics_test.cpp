// Whole steps against textbook mechanics.
#include "support/sandbox.h"

using namespace manybox::testing;

namespace {

/// A body 1 m high at rest on a slope, with the same friction on both.
b2Body* addOnSlope(Sandbox& sandbox, const b2Shape& shape, float angle, float friction) {
    b2Body* slope = sandbox.add(rectangle(50, 0.5f, {0, -0.5f}), {0, 0}, b2_staticBody);
    slope->SetTransform({0, 0}, angle);
    b2Body* body = sandbox.add(shape, {0, 0});
    body->SetTransform(slope->GetWorldPoint({0, 0.505f + (shape.GetType() == b2Shape::e_polygon ? 0.01f : 0)}), angle);
    fixtureOf(slope)->SetFriction(friction);
    fixtureOf(body)->SetFriction(friction);
    return body;
}

struct Momentum {
    b2Vec2 linear{0, 0};
    float angular = 0;
    float energy = 0;
};

/// Totals about the origin, for bodies whose centre of mass is their origin.
Momentum momentumOf(const b2World& world) {
    Momentum total;
    for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
        const b2Vec2 linear = body->GetMass() * body->GetLinearVelocity();
        const float spin = body->GetInertia() * body->GetAngularVelocity();
        total.linear += linear;
        total.angular += b2Cross(body->GetWorldCenter(), linear) + spin;
        total.energy += 0.5f * (b2Dot(linear, body->GetLinearVelocity()) + spin * body->GetAngularVelocity());
    }
    return total;
}

} // namespace

TEST_CASE_FIXTURE(Sandbox, "free fall is the same for any mass, and follows the gravity scale") {
    for (const float scale : {1.0f, 0.0f, -0.5f}) {
        for (const float radius : {0.05f, 3.0f}) {
            b2Body* ball = add(circle(radius), {0, 0});
            ball->SetGravityScale(scale);
            ball->SetLinearVelocity({2, 0});
            step(60);
            CHECK(gap(ball->GetLinearVelocity(), {2, -10 * scale}) < 1e-4f);
            CHECK(gap(ball->GetPosition(), {2, -10 * scale * tick * tick * (60 * 61) / 2}) < 1e-4f);
            world.DestroyBody(ball);
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "damping divides the velocity by 1 + damping * dt in each step") {
    removeGravity();
    b2Body* ball = addBall({0, 0});
    ball->SetLinearDamping(2);
    ball->SetAngularDamping(200);
    ball->SetLinearVelocity({10, 0});
    ball->SetAngularVelocity(10);
    step(2);
    CHECK(ball->GetAngularVelocity() == about(10 / std::pow(1 + 200.0 * tick, 2), 1e-5));
    step(58);
    CHECK(ball->GetLinearVelocity().x == about(10 / std::pow(1 + 2.0 * tick, 60), 1e-4));
}

TEST_CASE_FIXTURE(Sandbox, "a damped body falls at gravity over damping, and a kinematic one is not damped") {
    b2Body* feather = addBall({0, 0});
    b2Body* lift = addBox({5, 0}, b2_kinematicBody);
    feather->SetLinearDamping(5);
    lift->SetLinearDamping(5);
    lift->SetLinearVelocity({0, 1});
    step(200);
    CHECK(feather->GetLinearVelocity().y == about(-2, 1e-4));
    CHECK(lift->GetLinearVelocity().y == 1);
}

TEST_CASE_FIXTURE(Sandbox, "a free body turns about its centre of mass") {
    removeGravity();
    b2Body* body = add(rectangle(0.5f, 0.5f, {2, 0}), {0, 0});
    body->SetAngularVelocity(b2_pi);
    step(60);
    CHECK(gap(body->GetWorldCenter(), {2, 0}) < 1e-5f);
    CHECK(gap(body->GetPosition(), {4, 0}) < 1e-4f);
}

TEST_CASE_FIXTURE(Sandbox, "an impulse off the centre gives both kinds of momentum") {
    b2Body* plank = add(rectangle(2, 0.5f), {10, 10});
    plank->ApplyLinearImpulse({0, 8}, {12, 10}, true);
    CHECK(gap(plank->GetLinearVelocity(), {0, 2}) < 1e-6f);
    CHECK(plank->GetAngularVelocity() == about(16 / (4 * 17.0 / 12), 1e-5));
}

TEST_CASE("a box holds on a slope up to the angle of friction, and above it slides by Coulomb's law") {
    for (const float angle : {0.2f, 0.44f, 0.49f, 0.7f}) {
        CAPTURE(angle);
        Sandbox sandbox;
        b2Body* box = addOnSlope(sandbox, rectangle(0.5f, 0.5f), angle, 0.5f);
        const b2Vec2 start = box->GetPosition();
        sandbox.step(60);
        const double acceleration = 10 * (std::sin(angle) - 0.5 * std::cos(angle));
        CHECK(box->GetLinearVelocity().Length() == about(std::fmax(acceleration, 0), 0.01));
        CHECK(box->GetAngle() == about(angle, 2e-3));
        if (acceleration < 0) CHECK(gap(box->GetPosition(), start) < 2e-3f);
    }
}

TEST_CASE_FIXTURE(Sandbox, "a manifold that is computed anew keeps the impulses of its points, friction included") {
    struct Listener : b2ContactListener {
        b2Vec2 carried{0, 0};
        void PreSolve(b2Contact* contact, const b2Manifold* /*oldManifold*/) override {
            const b2ManifoldPoint* points = contact->GetManifold()->points;
            carried.Set(points[0].tangentImpulse + points[1].tangentImpulse,
                        points[0].normalImpulse + points[1].normalImpulse);
        }
    } listener;
    world.SetContactListener(&listener);
    b2Body* box = addOnSlope(*this, rectangle(0.5f, 0.5f), 0, 0.5f);
    step(10);
    box->SetLinearVelocity({5, 0}); // Too fast for any manifold to be kept.
    step(5);
    const double weightImpulse = 10.0 * box->GetMass() * tick;
    CHECK(listener.carried.y == about(weightImpulse, 0.01 * weightImpulse));
    CHECK(std::fabs(listener.carried.x) == about(0.5 * weightImpulse, 0.01 * weightImpulse));
    world.SetContactListener(nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "a sliding box stops after v^2 / (2 mu g)") {
    addGround();
    b2Body* box = addRestingBox();
    box->SetLinearVelocity({4, 0});
    settle();
    CHECK(box->GetPosition().x == about(4 - 4 * tick / 2, 0.01));
}

TEST_CASE_FIXTURE(Sandbox, "a disc rolls down a slope at two thirds of the sliding acceleration") {
    b2Body* disc = addOnSlope(*this, circle(0.5f), 0.3f, 1);
    step(60);
    const float speed = disc->GetLinearVelocity().Length();
    CHECK(speed == about(10 * std::sin(0.3) * 2 / 3, 0.01));
    CHECK(disc->GetAngularVelocity() * 0.5f == about(speed, 0.015));
}

TEST_CASE_FIXTURE(Sandbox, "a skidding disc ends up rolling at two thirds of its speed, and keeps rolling") {
    addGround();
    b2Body* disc = addBall({0, 0.505f});
    disc->SetLinearVelocity({6, 0});
    step(90);
    const float speed = disc->GetLinearVelocity().x;
    CHECK(speed == about(4, 0.02));
    step(300);
    CHECK(disc->GetLinearVelocity().x == about(speed, 0.005));
    CHECK(heightOf(disc) == about(0.505, 1e-3));
}

TEST_CASE("a bounce returns the restitution's share of a speed above the threshold, and nothing below") {
    struct Case {
        float speed, restitution, threshold, rebound;
    };
    for (const Case c : {Case{5, 0.6f, 1, 3}, Case{40, 1, 1, 40}, Case{5, 0, 1, 0}, Case{1.1f, 1, 1, 1.1f},
                         Case{0.9f, 1, 1, 0}, Case{0.5f, 1, 0.2f, 0.5f}, Case{5, 1, 6, 0}}) {
        for (const bool isBall : {true, false}) {
            Sandbox sandbox;
            sandbox.removeGravity();
            fixtureOf(sandbox.addGround())->SetRestitutionThreshold(100);
            b2Body* body = isBall ? sandbox.addBall({0, 0.7f}) : sandbox.addBox({0, 0.7f});
            fixtureOf(body)->SetRestitution(c.restitution);
            fixtureOf(body)->SetRestitutionThreshold(c.threshold);
            body->SetLinearVelocity({0, -c.speed});
            sandbox.step(30);
            CAPTURE(c.speed);
            CHECK(body->GetLinearVelocity().y == about(c.rebound, 1e-3));
            CHECK(body->GetAngularVelocity() == about(0, 1e-2));
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a bouncing ball rises to the square of its restitution, and at last comes to rest") {
    addGround();
    b2Body* ball = addBall({0, 5.5f});
    fixtureOf(ball)->SetRestitution(0.5f);
    stepUntil([&] { return ball->GetLinearVelocity().y > 0; });
    stepUntil([&] { return ball->GetLinearVelocity().y < 0; });
    CHECK(heightOf(ball) - 0.5f == about(1.25, 0.1));
    settle();
    CHECK(heightOf(ball) == about(0.505, b2_linearSlop));
}

TEST_CASE("two balls that meet head on obey Newton's law of impact") {
    for (const float restitution : {0.0f, 0.5f, 1.0f}) {
        Sandbox sandbox;
        sandbox.removeGravity();
        b2Body* small = sandbox.addBall({0, 0});
        b2Body* large = sandbox.add(circle(1), {2, 0});
        fixtureOf(small)->SetRestitution(restitution);
        small->SetLinearVelocity({5, 0});
        sandbox.step(20);
        CHECK(small->GetLinearVelocity().x == about(1 - 4 * restitution, 1e-4));
        CHECK(large->GetLinearVelocity().x == about(1 + restitution, 1e-4));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a crowd's collisions conserve momentum and create no energy") {
    removeGravity();
    world.SetAllowSleeping(false);
    for (int i = 0; i < 30; ++i) {
        const b2Vec2 position = b2Mul(b2Rot(2.4f * float(i)), b2Vec2(1.3f * std::sqrt(float(i + 1)), 0));
        b2Body* body = i % 2 == 0 ? addBall(position) : add(rectangle(0.6f, 0.3f), position);
        body->SetLinearVelocity(b2Vec2(1, 0) - 0.5f * position + b2Cross(0.1f, position));
    }
    const Momentum before = momentumOf(world);
    int positionIterations = 0;
    double drift = 1e-4;
    SUBCASE("by impulses alone") {}
    SUBCASE("with position corrections, which move bodies and so shift the angular momentum: by 0.3% in Box2D") {
        positionIterations = 3;
        drift = 0.03;
    }
    for (int i = 0; i < 180; ++i) world.Step(tick, 8, positionIterations);
    const Momentum after = momentumOf(world);
    CHECK(gap(after.linear, before.linear) < 1e-3f);
    CHECK(after.angular == about(before.angular, drift * b2Abs(before.angular)));
    CHECK(after.energy < 0.5f * before.energy);
}

TEST_CASE("a dropped body rests one skin less the slop above the ground for each polygon") {
    const b2PolygonShape slab = rectangle(5, 0.5f, {0, -0.5f});
    const b2EdgeShape edge = segment({-5, 0}, {5, 0});
    for (const b2Shape* ground : std::initializer_list<const b2Shape*>{&slab, &edge}) {
        Sandbox sandbox;
        sandbox.add(*ground, {0, 0}, b2_staticBody);
        b2Body* box = sandbox.addBox({-2, 3});
        b2Body* ball = sandbox.addBall({2, 3});
        sandbox.settle();
        CHECK(heightOf(box) == about(0.515, 1e-3));
        CHECK(heightOf(ball) == about(0.505, 1e-3));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a stack stands straight at its height, and each level carries the weight above it") {
    b2Body* below = addGround();
    const std::vector<b2Body*> stack = addStack(10);
    settle();
    for (size_t i = 0; i < stack.size(); ++i) {
        CHECK(stack[i]->GetPosition().x == about(0, 0.02));
        CHECK(heightOf(stack[i]) == about(1.015 * double(i + 1) - 0.5, 0.002 * double(i + 1)));
        REQUIRE(touch(stack[i], below) != nullptr);
        const b2ManifoldPoint* points = touch(stack[i], below)->GetManifold()->points;
        const double weight = 10 * double(stack.size() - i);
        CHECK((points[0].normalImpulse + points[1].normalImpulse) / tick == about(weight, 0.03 * weight));
        below = stack[i];
    }
}

TEST_CASE_FIXTURE(Sandbox, "a pyramid settles and sleeps without spreading") {
    addGround();
    constexpr int rows = 12;
    b2Body* top = nullptr;
    for (int row = 0; row < rows; ++row) {
        for (int i = row; i < rows; ++i) {
            top = addBox({1.1f * (float(i) - 0.5f * float(row + rows - 1)), 0.55f + 1.05f * float(row)});
            fixtureOf(top)->SetFriction(0.6f);
        }
    }
    CHECK(settle() < 300);
    CHECK(gap(top->GetPosition(), {0, 1.015f * rows - 0.5f}) < 0.05f);
}

TEST_CASE_FIXTURE(Sandbox, "a plank carries more boxes than the solver has colours") {
    b2Body* ground = addGround();
    b2Body* plank = add(rectangle(45, 0.5f), {0, 0.515f});
    for (int i = 0; i < 80; ++i) addBox({1.1f * (float(i) - 39.5f), 1.53f});
    settle();
    REQUIRE(touch(plank, ground) != nullptr);
    const b2ManifoldPoint* points = touch(plank, ground)->GetManifold()->points;
    CHECK((points[0].normalImpulse + points[1].normalImpulse) / tick == about(1700, 5));
    CHECK(heightOf(world.GetBodyList()) == about(1.53, b2_linearSlop));
}

TEST_CASE_FIXTURE(Sandbox, "a box tips over an edge only if its centre is beyond it") {
    add(rectangle(5, 0.5f), {0, -0.5f}, b2_staticBody);
    b2Body* safe = addRestingBox(-4.95f);
    b2Body* doomed = addRestingBox(5.05f);
    step(180);
    CHECK(heightOf(safe) == about(0.515, 2e-3));
    CHECK(heightOf(doomed) < -1);
}

TEST_CASE_FIXTURE(Sandbox, "a kinematic lift carries its load by contact and friction") {
    b2Body* lift = addGround(b2_kinematicBody);
    b2Body* box = addRestingBox();
    lift->SetLinearVelocity({1, 2});
    step(60);
    CHECK(gap(box->GetLinearVelocity(), {1, 2}) < 1e-3f);
    CHECK(gap(lift->GetPosition(), {1, 1.5f}) < 1e-4f);
    CHECK(heightOf(box) == about(2.515, 2e-3));
}

TEST_CASE("a step moves a body at most 2 m and a quarter turn, and cuts its speed to match") {
    for (const b2BodyType type : {b2_dynamicBody, b2_kinematicBody}) {
        for (const float dt : {tick, 0.001f}) {
            Sandbox sandbox;
            sandbox.removeGravity();
            b2Body* box = sandbox.addBox({0, 0}, type);
            box->SetLinearVelocity({6000, -8000});
            box->SetAngularVelocity(-5000);
            sandbox.world.Step(dt, 8, 3);
            CHECK(gap(box->GetPosition(), {1.2f, -1.6f}) < 1e-5f);
            CHECK(box->GetAngle() == about(-0.5 * b2_pi, 1e-5));
            CHECK(box->GetLinearVelocity().Length() * dt == about(2, 1e-5));
            CHECK(box->GetAngularVelocity() * dt == about(-0.5 * b2_pi, 1e-5));
            CHECK(gap(box->GetWorldVector({1, 0}), {0, -1}) < 1e-5f);
        }
    }
}
