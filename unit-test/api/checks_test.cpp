// An invalid call is reported under its own name, and changes nothing.
#include "api/sandbox.h"

#include <cmath>
#include <string>

namespace manybox::apitest {
namespace {

struct Call {
    const char* name;
    std::function<void(float)> make; ///< With a number that is valid, or one that is not.
    bool takesInfinity = false;
};

Call unbounded(Call call) {
    call.takesInfinity = true;
    return call;
}

struct Checked : Sandbox {
    Checked() {
        step();
        contact = world.GetContactList();
        REQUIRE(contact != nullptr);
    }

    void expectRefusal(const Call& call, float value, b2Status status) {
        INFO(std::string(call.name), " with ", value);
        const uint64_t before = world.ComputeHash();
        call.make(value);
        CHECK(errors.takeOne(status, call.name));
        CHECK(world.ComputeHash() == before);
    }

    template <class Field>
    Call bodyWith(Field b2BodyDef::*field, Field (*make)(float)) {
        return {"b2World::CreateBody", [=](float x) {
                    b2BodyDef def;
                    def.*field = make(x);
                    const bool created = world.CreateBody(&def) != nullptr;
                    CHECK(created == errors.empty());
                }};
    }

    Call fixtureWith(float b2FixtureDef::*field) {
        return {"b2Body::CreateFixture", [=](float x) {
                    b2FixtureDef def;
                    def.shape = &ball;
                    def.*field = x;
                    const bool created = body->CreateFixture(&def) != nullptr;
                    CHECK(created == errors.empty());
                }};
    }

    void setMass(const b2MassData& data) const { body->SetMassData(&data); }
    void attach(const b2Shape& shape, float density = 1) const { body->CreateFixture(&shape, density); }

    /// Those that are allowed only between steps.
    std::vector<Call> structuralCalls() {
        const auto number = +[](float x) { return x; };
        const auto vector = +[](float x) { return b2Vec2(0, x); };
        return {
            bodyWith(&b2BodyDef::position, vector),
            bodyWith(&b2BodyDef::angle, number),
            bodyWith(&b2BodyDef::linearVelocity, vector),
            bodyWith(&b2BodyDef::angularVelocity, number),
            unbounded(bodyWith(&b2BodyDef::linearDamping, number)),
            unbounded(bodyWith(&b2BodyDef::angularDamping, number)),
            bodyWith(&b2BodyDef::gravityScale, number),
            unbounded(fixtureWith(&b2FixtureDef::density)),
            unbounded(fixtureWith(&b2FixtureDef::friction)),
            fixtureWith(&b2FixtureDef::restitution),
            unbounded(fixtureWith(&b2FixtureDef::restitutionThreshold)),
            {"b2Body::CreateFixture", [=](float x) { attach(circle(x)); }},
            {"b2Body::CreateFixture",
             [=](float x) {
                 attach(circle(1, {x, 0}));
             }},
            {"b2Body::SetTransform",
             [=](float x) {
                 body->SetTransform({x, 0}, 0);
             }},
            {"b2Body::SetTransform",
             [=](float x) {
                 body->SetTransform({0, 0}, x);
             }},
            {"b2Body::SetMassData",
             [=](float x) {
                 setMass({x, {0, 0}, 1});
             },
             true},
            {"b2Body::SetMassData",
             [=](float x) {
                 setMass({1, {x, 0}, 9});
             }},
            {"b2Body::SetMassData",
             [=](float x) {
                 setMass({1, {0, 0}, x});
             },
             true},
            {"b2World::ShiftOrigin",
             [=](float x) {
                 world.ShiftOrigin({x, 0});
             }},
        };
    }

    std::vector<Call> setters() {
        return {
            {"b2Body::SetLinearVelocity",
             [=](float x) {
                 body->SetLinearVelocity({x, 0});
             }},
            {"b2Body::SetAngularVelocity", [=](float x) { body->SetAngularVelocity(x); }},
            {"b2Body::ApplyForce",
             [=](float x) {
                 body->ApplyForce({x, 0}, {0, 0}, true);
             }},
            {"b2Body::ApplyForce",
             [=](float x) {
                 body->ApplyForce({1, 0}, {0, x}, true);
             }},
            {"b2Body::ApplyForceToCenter",
             [=](float x) {
                 body->ApplyForceToCenter({0, x}, true);
             }},
            {"b2Body::ApplyTorque", [=](float x) { body->ApplyTorque(x, true); }},
            {"b2Body::ApplyLinearImpulse",
             [=](float x) {
                 body->ApplyLinearImpulse({x, 0}, {0, 0}, true);
             }},
            {"b2Body::ApplyLinearImpulse",
             [=](float x) {
                 body->ApplyLinearImpulse({1, 0}, {x, 0}, true);
             }},
            {"b2Body::ApplyLinearImpulseToCenter",
             [=](float x) {
                 body->ApplyLinearImpulseToCenter({x, 0}, true);
             }},
            {"b2Body::ApplyAngularImpulse", [=](float x) { body->ApplyAngularImpulse(x, true); }},
            {"b2Body::SetLinearDamping", [=](float x) { body->SetLinearDamping(x); }, true},
            {"b2Body::SetAngularDamping", [=](float x) { body->SetAngularDamping(x); }, true},
            {"b2Body::SetGravityScale", [=](float x) { body->SetGravityScale(x); }},
            {"b2Fixture::SetDensity", [=](float x) { fixture->SetDensity(x); }, true},
            {"b2Fixture::SetFriction", [=](float x) { fixture->SetFriction(x); }, true},
            {"b2Fixture::SetRestitution", [=](float x) { fixture->SetRestitution(x); }},
            {"b2Fixture::SetRestitutionThreshold", [=](float x) { fixture->SetRestitutionThreshold(x); }, true},
            {"b2Contact::SetFriction", [=](float x) { contact->SetFriction(x); }, true},
            {"b2Contact::SetRestitution", [=](float x) { contact->SetRestitution(x); }},
            {"b2Contact::SetRestitutionThreshold", [=](float x) { contact->SetRestitutionThreshold(x); }, true},
            {"b2Contact::SetTangentSpeed", [=](float x) { contact->SetTangentSpeed(x); }},
            {"b2World::SetGravity",
             [=](float x) {
                 world.SetGravity({0, x});
             }},
        };
    }

    const b2CircleShape ball = circle(0.5f);
    b2Body* floor = addFloor();
    b2Body* body = addCrate(0);
    b2Fixture* fixture = body->GetFixtureList();
    b2Contact* contact = nullptr;
};

TEST_CASE_FIXTURE(Checked, "NaN is refused, infinity is unless it has a meaning, and a finite number is accepted") {
    std::vector<Call> calls = structuralCalls();
    for (const Call& call : setters()) calls.push_back(call);
    calls.push_back({"b2World::Step", [&](float x) { world.Step(x, 8, 3); }});
    for (const Call& call : calls) {
        for (const float value : {NAN, INFINITY, -INFINITY})
            if (std::isnan(value) || !call.takesInfinity) expectRefusal(call, value, b2Status::invalidArgument);
    }
    for (const Call& call : calls)
        if (call.takesInfinity) call.make(-INFINITY), call.make(INFINITY);
    for (const Call& call : calls) call.make(0.5f);
    CHECK(isSound());
}

TEST_CASE_FIXTURE(Checked, "values that cannot be simulated are refused") {
    const auto expectInvalid = [&](const Call& call, float x) { expectRefusal(call, x, b2Status::invalidArgument); };
    expectInvalid({"b2Body::CreateFixture", [&](float) { attach(b2PolygonShape()); }}, 0);
    expectInvalid({"b2Body::CreateFixture", [&](float) { attach(b2ChainShape()); }}, 0);
    expectInvalid({"b2Body::CreateFixture", [&](float) { body->CreateFixture(nullptr, 1); }}, 0);
    expectInvalid({"b2Body::SetTransform", [&](float x) { body->SetTransform({x, 0}, 0); }}, 1e30f);
    expectInvalid({"b2Body::SetType", [&](float) { body->SetType(b2BodyType(3)); }}, 0);
    expectInvalid({"b2Body::DestroyFixture", [&](float) { floor->DestroyFixture(fixture); }}, 0);
    expectInvalid({"b2Fixture::GetAABB", [&](float) { fixture->GetAABB(1); }}, 0);
    expectInvalid({"b2World::CreateBody", [&](float) { world.CreateBody(nullptr); }}, 0);
    expectInvalid({"b2World::DestroyBody", [&](float) { world.DestroyBody(nullptr); }}, 0);
}

TEST_CASE_FIXTURE(Checked, "oddities that Box2D simulates stay accepted") {
    body->SetLinearDamping(-0.5f);
    fixture->SetRestitution(2);
    fixture->SetRestitutionThreshold(b2_maxFloat);
    body->DestroyFixture(nullptr);
    setMass({-3, {0, 0}, -1});
    CHECK(body->GetMass() == 1);
    body->SetLinearVelocity({1, 0});
    const b2Vec2 position = body->GetPosition();
    world.Step(-1, -8, -3);
    CHECK(body->GetPosition() == position);
    CHECK(isSound());
}

TEST_CASE_FIXTURE(Checked, "destroyed and foreign objects are refused") {
    b2World other({0, 0});
    expectRefusal({"b2World::DestroyBody", [&](float) { other.DestroyBody(body); }}, 0, b2Status::wrongWorld);
    world.DestroyBody(body);
    expectRefusal({"b2World::DestroyBody", [&](float) { world.DestroyBody(body); }}, 0, b2Status::invalidArgument);
    for (const Call& call : setters()) {
        if (std::string(call.name) != "b2World::SetGravity") expectRefusal(call, 0.5f, b2Status::invalidArgument);
    }
}

TEST_CASE_FIXTURE(Checked, "a classic callback may use setters, but not create, destroy or teleport") {
    std::vector<Call> refused = structuralCalls();
    refused.push_back({"b2World::DestroyBody", [&](float) { world.DestroyBody(body); }});
    refused.push_back({"b2Body::DestroyFixture", [&](float) { body->DestroyFixture(fixture); }});
    refused.push_back({"b2Body::SetType", [&](float) { body->SetType(b2_staticBody); }});
    refused.push_back({"b2Body::SetEnabled", [&](float) { body->SetEnabled(false); }});
    refused.push_back({"b2World::Step", [&](float) { step(); }});
    int begun = 0;
    onBegin = [&](b2Contact*) {
        ++begun;
        CHECK((world.IsLocked() && !world.IsMtLocked()));
        for (const Call& call : refused) expectRefusal(call, 0.5f, b2Status::locked);
        for (const Call& call : setters()) call.make(0.5f);
    };
    addCrate(5);
    step();
    CHECK(begun == 1);
    CHECK(isSound());
}

TEST_CASE_FIXTURE(Checked, "an immediate callback may change only its own contact") {
    onBeginImmediate = [&](b2Contact* own) {
        CHECK(world.IsMtLocked());
        for (const Call& call : setters()) {
            call.make(0.5f);
            CHECK_MESSAGE(errors.count() <= 1, call.name);
        }
        own->SetFriction(0.75f);
    };
    const b2Body* newcomer = addCrate(5);
    step();
    CHECK(errors.takeOne(b2Status::locked, "b2Body::SetLinearVelocity"));
    CHECK(newcomer->GetContactList()->contact->GetFriction() == 0.75f);
    CHECK(contact->GetTangentSpeed() == 0);
    CHECK(fixture->GetDensity() == 1);
    CHECK(body->GetGravityScale() == 1);
    CHECK(world.GetGravity() == b2Vec2(0, -10));
}

TEST_CASE("a world whose gravity is not finite gets none") {
    CapturedErrors errors;
    const b2World world({0, NAN});
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::b2World"));
    CHECK(world.GetGravity() == b2Vec2(0, 0));
}

} // namespace
} // namespace manybox::apitest
