// No pair is missed, whatever has happened to its bodies.
#include "support/callbacks.h"
#include "support/dice.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

/// A pen full of bodies of every type that drift, come to rest, and are disturbed at random.
class Crowd : public Sandbox {
public:
    explicit Crowd(uint32_t seed) : dice_(seed) {
        world.SetCorrections(b2_allCorrections & ~uint32(b2_seamlessGround)); // covered ground does not touch
        if (seed % 2 == 0) removeGravity();
        addGround();
        for (const float x : {-7.0f, 7.0f}) add(rectangle(0.5f, 20), {x, 20}, b2_staticBody);
        for (int i = 0; i < 50; ++i) bodies_.push_back(addAny());
    }

    void disturb() {
        b2Body*& body = bodies_[size_t(dice_.below(int(bodies_.size())))];
        switch (dice_.below(11)) {
        case 0: body->SetTransform(anywhere(), dice_.within(3)); break;
        case 1: body->SetTransform(body->GetPosition() + dice_.vector(0.08f), body->GetAngle()); break;
        case 2: body->SetLinearVelocity(dice_.vector(body->GetType() == b2_dynamicBody ? 80.0f : 2.0f)); break;
        case 3: body->SetAwake(dice_.coin()); break;
        case 4: body->SetBullet(!body->IsBullet()); break;
        case 5: body->SetType(anyType()); break;
        case 6: body->SetEnabled(!dice_.oneIn(3)); break;
        case 7: fixtureOf(body)->SetSensor(dice_.oneIn(3)); break;
        case 8: world.ShiftOrigin(dice_.vector(0.3f)); break;
        case 9:
            for (b2Body* each : bodies_) each->SetAwake(dice_.oneIn(20));
            break;
        default: world.DestroyBody(body); body = addAny();
        }
    }

    /// Takes a step of no length, and returns how many overlaps it has checked.
    int checkOverlaps() {
        std::vector<b2Body*> all, awake;
        for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            if (body->IsEnabled()) all.push_back(body);
            if (body->IsEnabled() && body->IsAwake()) awake.push_back(body);
        }
        world.Step(0, 8, 3);
        int overlaps = 0;
        for (b2Body* a : awake) {
            for (b2Body* b : all) {
                if (a == b || (a->GetType() != b2_dynamicBody && b->GetType() != b2_dynamicBody)) continue;
                if (!overlap(a, b)) continue;
                ++overlaps;
                REQUIRE(touch(a, b) != nullptr);
            }
        }
        return overlaps;
    }

private:
    /// By more than rounding could explain.
    static bool overlap(const b2Body* a, const b2Body* b) {
        b2DistanceInput input;
        input.proxyA.Set(a->GetFixtureList()->GetShape(), 0);
        input.proxyB.Set(b->GetFixtureList()->GetShape(), 0);
        input.transformA = a->GetTransform();
        input.transformB = b->GetTransform();
        input.useRadii = false;
        b2SimplexCache cache{};
        b2DistanceOutput output;
        b2Distance(&output, &cache, &input);
        return output.distance < input.proxyA.m_radius + input.proxyB.m_radius - 0.001f;
    }

    b2Vec2 anywhere() { return b2Vec2(0, 4) + dice_.vector(4); }
    b2BodyType anyType() { return dice_.oneIn(4) ? b2BodyType(dice_.below(2)) : b2_dynamicBody; }

    b2Body* addAny() {
        const b2Vec2 position = anywhere(), size = b2Vec2(0.4f, 0.4f) + dice_.vector(0.3f);
        b2Body* body = addBody(position, anyType());
        const b2CircleShape ball = circle(size.x);
        const b2PolygonShape box = rectangle(size.x, size.y);
        body->CreateFixture(dice_.coin() ? static_cast<const b2Shape*>(&ball) : &box, 1);
        body->SetLinearDamping(3);
        body->SetAngularDamping(3);
        body->SetBullet(dice_.oneIn(8));
        return body;
    }

    Dice dice_;
    std::vector<b2Body*> bodies_;
};

} // namespace

TEST_CASE("in a busy world, whatever overlaps an awake body touches it") {
    for (uint32_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Crowd crowd(seed);
        int overlaps = 0;
        for (int round = 0; round < 100; ++round) {
            CAPTURE(round);
            crowd.step(round % 8 == 0 ? 20 : 1); // long enough for sleepers' neighbours to be forgotten
            for (int i = 0; i < round % 4; ++i) crowd.disturb();
            overlaps += crowd.checkOverlaps();
        }
        CHECK(overlaps > 100);
    }
}

TEST_CASE_FIXTURE(Sandbox, "a body that a listener puts to sleep at a vetoed impact is solid where it lies") {
    removeGravity();
    add(segment({0, -5}, {0, 5}), {0, 0}, b2_staticBody);
    b2Body* dart = add(circle(0.1f), {-0.5f, 0});
    dart->SetLinearVelocity({100, 0});
    {
        Events events(world);
        events.onPreSolve = [&](b2Contact* contact, const b2Manifold*) {
            contact->SetEnabled(false);
            dart->SetAwake(false);
        };
        step();
    }
    REQUIRE_FALSE(dart->IsAwake());
    b2Body* visitor = add(circle(0.1f), dart->GetPosition() - b2Vec2(0.15f, 0));
    world.Step(0, 8, 3);
    CHECK(touch(visitor, dart) != nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "each of many coincident fixtures meets each fixture of the bodies that it overlaps") {
    removeGravity();
    const b2CircleShape ball = circle(0.5f);
    const auto addClump = [&](b2Vec2 position, b2BodyType type, int count) {
        b2Body* body = addBody(position, type);
        for (int i = 0; i < count; ++i) body->CreateFixture(&ball, 1);
        return body;
    };
    addClump({0.5f, 0}, b2_dynamicBody, 1);
    b2Body* large = addClump({-9, 0}, b2_dynamicBody, 200);
    addClump({0, -0.9f}, b2_staticBody, 2);
    addClump({-0.8f, 0.5f}, b2_kinematicBody, 100);
    world.Step(0, 1, 1);
    const int others = world.GetContactCount();
    large->SetTransform({0, 0}, 0);
    world.Step(0, 1, 1);
    CHECK(world.GetContactCount() == others + 200 * 103);
}

TEST_CASE_FIXTURE(Sandbox, "joints between two bodies of many contacts end them, and bring them back, every time") {
    removeGravity();
    b2Body *rake = addBody({0, 0}), *ground = addBody({0, 0}, b2_staticBody);
    for (int i = 0; i < 40; ++i) {
        const b2CircleShape tooth = circle(0.2f, {float(i), 0});
        for (b2Body* body : {rake, ground}) body->CreateFixture(&tooth, 1);
    }
    for (int round = 0; round < 3; ++round) {
        world.Step(0, 1, 1);
        CHECK(world.GetContactCount() == 40);
        b2Joint* const hinges[] = {addHinge(ground, rake, {0, 0}), addHinge(rake, ground, {1, 0})};
        world.Step(0, 1, 1);
        CHECK(world.GetContactCount() == 0);
        for (b2Joint* hinge : hinges) world.DestroyJoint(hinge);
    }
}
