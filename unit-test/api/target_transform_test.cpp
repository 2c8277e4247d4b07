// b2Body::SetTargetTransform.
#include "support/captured_errors.h"
#include "support/sandbox.h"

#include <cmath>

namespace manybox::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "a body reaches its target pose in the given time, by the shorter turn, and then sleeps") {
    removeGravity();
    for (const b2BodyType type : {b2_kinematicBody, b2_dynamicBody}) {
        b2Body* body = add(rectangle(0.5f, 0.5f, {1, 0}), {300 * float(type), 0}, type);
        body->SetTransform(body->GetPosition(), 3);
        const b2Transform target(body->GetPosition() + b2Vec2(1.3f, -2.1f), b2Rot(-3));
        body->SetTargetTransform(target, 10 * tick);
        step(10);
        CHECK(gap(body->GetPosition(), target.p) < 1e-3f);
        CHECK(body->GetAngle() == about(2 * b2_pi - 3, 1e-5));
        stepUntil([&] {
            body->SetTargetTransform(target, tick);
            return !body->IsAwake();
        });
        CHECK(gap(body->GetPosition(), target.p) < 2e-4f);
    }
}

TEST_CASE_FIXTURE(Sandbox, "a platform that follows target poses carries its rider") {
    b2Body* platform = add(rectangle(2, 0.5f), {0, -0.5f}, b2_kinematicBody);
    const b2Body* rider = addRestingBox();
    for (int i = 1; i <= 120; ++i) {
        platform->SetTargetTransform({{1 - std::cos(float(i) * tick), -0.5f}, b2Rot(0)}, tick);
        step();
    }
    CHECK(rider->GetPosition().x == about(1 - std::cos(2.0), 0.005));
}

TEST_CASE_FIXTURE(Sandbox, "a target with no time to reach it is refused") {
    b2Body* platform = addBox({0, 0}, b2_kinematicBody);
    const uint64_t hash = world.ComputeHash();
    CapturedErrors errors;
    for (const float timeStep : {0.0f, -1.0f, NAN, 1e-44f}) {
        platform->SetTargetTransform({{1, 0}, b2Rot(0)}, timeStep);
        CHECK(errors.takeOne(b2Status::invalidArgument, "b2Body::SetTargetTransform"));
    }
    CHECK(world.ComputeHash() == hash);
}

} // namespace
} // namespace manybox::testing
