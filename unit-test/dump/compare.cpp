// Compares worlds with those that their dumps build.
#include "api/literal.h"
#include "dump/worlds.h"
#include "model/world.h"
#include "support/captured_errors.h"

#include <doctest/doctest.h>

#include <cmath>

namespace manybox {
namespace {

template <class Object>
std::vector<Object*> listFrom(Object* first) {
    std::vector<Object*> all;
    for (; first != nullptr; first = first->GetNext()) all.push_back(first);
    return all;
}

template <class Object>
size_t ageOf(Object* object) {
    return listFrom(object).size();
}

template <class Object, class Compare>
void compareLists(Object* original, Object* copy, Compare compare) {
    REQUIRE(ageOf(original) == ageOf(copy));
    for (; original != nullptr; original = original->GetNext(), copy = copy->GetNext()) compare(*original, *copy);
}

bool isNear(b2Vec2 a, b2Vec2 b) { return b2Distance(a, b) <= 1e-5f * (1.0f + a.Length()); }

void compareFixtures(const b2Fixture& original, const b2Fixture& copy) {
    const Fixture &a = recordOf(&original), &b = recordOf(&copy);
    CHECK(std::tie(a.density, a.friction, a.restitution, a.restitutionThreshold, a.sensor, a.thick, a.shapeType) ==
          std::tie(b.density, b.friction, b.restitution, b.restitutionThreshold, b.sensor, b.thick, b.shapeType));
    CHECK(sameBytes(a.filter, b.filter));
    CHECK(a.outlinePiece == b.outlinePiece);
    CHECK(std::tie(a.oneWayNormal, a.tangentSpeed, a.rollingResistance, a.sensesAll) ==
          std::tie(b.oneWayNormal, b.tangentSpeed, b.rollingResistance, b.sensesAll));
    REQUIRE(a.proxies.count == b.proxies.count);
    for (int child = 0; child < int(a.proxies.count); ++child)
        CHECK(sameBytes(toConvex(*original.GetShape(), child), toConvex(*copy.GetShape(), child)));
}

void compareBodies(const b2Body& original, const b2Body& copy) {
    const Body &a = recordOf(&original), &b = recordOf(&copy);
    CHECK(std::tie(a.type, a.awake, a.enabled, a.bullet, a.sleepAllowed, a.fixedRotation, a.lockX, a.lockY) ==
          std::tie(b.type, b.awake, b.enabled, b.bullet, b.sleepAllowed, b.fixedRotation, b.lockX, b.lockY));
    CHECK(std::tie(a.transform.p, a.angularVelocity) == std::tie(b.transform.p, b.angularVelocity));
    CHECK(handleOf(a)->GetAngle() == handleOf(b)->GetAngle());
    CHECK(std::tie(a.mass, a.localCenter, a.linearDamping, a.angularDamping, a.gravityScale) ==
          std::tie(b.mass, b.localCenter, b.linearDamping, b.angularDamping, b.gravityScale));
    CHECK(a.inertia == doctest::Approx(b.inertia));
    CHECK((a.awake ? a.linearVelocity == b.linearVelocity : isNear(a.linearVelocity, b.linearVelocity)));
    compareLists(original.GetFixtureList(), copy.GetFixtureList(), compareFixtures);
}

/// An axis is normalised once more, so its last bit may change.
std::vector<b2Vec2> definitionOf(b2Joint& handle) {
    std::vector<b2Vec2> numbers;
    const Joint& joint = recordOf(&handle);
    forEachField(joint, [&](const char*, const auto& value, FieldRole role) {
        using Value = std::decay_t<decltype(value)>;
        if (!isOfDefinition(role)) return;
        if constexpr (std::is_same_v<Value, JointReference>)
            numbers.emplace_back(float(ageOf(joint.world->handle->FindJoint(value.id))), 0.0f);
        else if constexpr (std::is_same_v<Value, b2Vec2>)
            numbers.push_back(value);
        else
            numbers.emplace_back(float(value), 0.0f);
    });
    return numbers;
}

void compareJoints(b2Joint& original, b2Joint& copy) {
    REQUIRE(original.GetType() == copy.GetType());
    CAPTURE(original.GetType());
    CHECK(original.GetCollideConnected() == copy.GetCollideConnected());
    CHECK(ageOf(original.GetBodyA()) == ageOf(copy.GetBodyA()));
    CHECK(ageOf(original.GetBodyB()) == ageOf(copy.GetBodyB()));
    CHECK(isNear(original.GetAnchorB(), copy.GetAnchorB()));
    const std::vector<b2Vec2> a = definitionOf(original), b = definitionOf(copy);
    for (size_t i = 0; i < a.size(); ++i) CHECK((a[i] == b[i] || isNear(a[i], b[i])));
}

TEST_CASE("a dump rebuilds every body, fixture and joint, in their order") {
    std::set<b2JointType> kinds;
    for (int number = 0; number < playedWorldCount; ++number) {
        CAPTURE(number);
        const auto game = playWorld(number);
        const CapturedErrors errors;
        b2World copy(b2Vec2_zero);
        rebuildWorld(number, &copy);
        CHECK(errors.empty());
        compareLists(game->world.GetBodyList(), copy.GetBodyList(), compareBodies);
        for (b2Joint* joint : listFrom(game->world.GetJointList()))
            if (recordOf(joint).isInert()) game->world.DestroyJoint(joint);
        compareLists(game->world.GetJointList(), copy.GetJointList(), compareJoints);
        for (const b2Joint* joint : listFrom(copy.GetJointList())) kinds.insert(joint->GetType());
    }
    CHECK(kinds.size() == 10);
}

TEST_CASE("the dump of a world that has not stepped runs to the same bits") {
    b2World original(b2Vec2_zero), copy(b2Vec2_zero);
    buildFreshWorld(original);
    rebuildWorld(playedWorldCount, &copy);
    for (int step = 0; step < 60; ++step) {
        REQUIRE(original.ComputeHash() == copy.ComputeHash());
        original.Step(1.0f / 60.0f, 8, 3);
        copy.Step(1.0f / 60.0f, 8, 3);
    }
}

TEST_CASE("every float is written as a token that compiles") {
    const auto textOf = [](float value) { return std::string(Literal(value).text); };
    CHECK(textOf(0.2f) == "0.2f");
    CHECK(textOf(-0.0f) == "-0.0f");
    CHECK(textOf(16777216.0f) == "16777216.0f");
    CHECK(textOf(1e20f) == "1e+20f");
    CHECK(textOf(-INFINITY) == "-b2_maxFloat");
    CHECK(textOf(NAN) == "0.0f");
}

} // namespace
} // namespace manybox
