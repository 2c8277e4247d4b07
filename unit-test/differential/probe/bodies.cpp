// Trajectories of free and colliding bodies, chosen so that a small difference stays small.
#include "report.h"
#include "stage.h"

namespace probe {
namespace {

/// Reports a body after 1, 10, 30, 60 and 90 steps.
void follow(const Report& report, Stage& stage, const b2Body* body, const MotionTolerance& tolerance) {
    int done = 0;
    for (const int steps : {1, 10, 30, 60, 90}) {
        stage.step(steps - std::exchange(done, steps));
        report[steps].motion(body, tolerance);
    }
}

void probeFlight(const Report& report) {
    Stage stage;
    b2Body* body = stage.add(rectangle(1, 0.3f, {0.5f, 0.2f}), {0, 0}, 0.4f);
    body->SetLinearDamping(0.3f);
    body->SetAngularDamping(0.7f);
    body->SetGravityScale(0.6f);
    body->ApplyLinearImpulse({3, 6}, {1, 0}, true);
    body->ApplyForce({50, 0}, {0, 1}, true);
    follow(report, stage, body, oneConstraint);
    report.number("lower", body->GetFixtureList()->GetAABB(0).lowerBound, oneConstraint.pose);
    report.number("upper", body->GetFixtureList()->GetAABB(0).upperBound, oneConstraint.pose);
}

void probeSlope(const Report& report, const b2Shape& shape, float height, float friction) {
    Stage stage;
    const b2Body* slope = stage.addGround(0.35f);
    b2Body* body = stage.add(shape, slope->GetWorldPoint({0, height}), 0.35f);
    body->GetFixtureList()->SetFriction(friction);
    body->SetLinearVelocity(slope->GetWorldVector({2, 0}));
    follow(report, stage, body, oneConstraint);
}

void probeOverlap(const Report& report) {
    Stage stage;
    stage.world.SetGravity({0, 0});
    stage.world.SetContinuousPhysics(false);
    const b2Body* body = stage.add(rectangle(0.5f, 0.5f), {0, 0}, 0.1f);
    stage.add(rectangle(1, 0.4f), {0.2f, 0.5f});
    follow(report, stage, body, oneConstraint);
}

void probeGlancingBlow(const Report& report) {
    Stage stage;
    stage.world.SetGravity({0, 0});
    b2Body* ball = stage.add(circle(0.3f), {-2, 0.6f});
    const b2Body* plank = stage.add(rectangle(0.2f, 1), {0, 0}, 0.2f);
    ball->GetFixtureList()->SetRestitution(0.7f);
    ball->SetLinearVelocity({5, 0});
    follow(report["ball"], stage, ball, oneConstraint);
    report["plank"].motion(plank, oneConstraint);
}

void probeBounces(const Report& report, bool continuous) {
    Stage stage;
    stage.keepQuirks();
    stage.world.SetContinuousPhysics(continuous);
    stage.addGround();
    b2Body* ball = stage.add(circle(0.25f), {0, 1.5f});
    ball->GetFixtureList()->SetRestitution(0.75f);
    ball->SetLinearVelocity({2, -3});
    follow(report, stage, ball, continuous ? afterImpact : oneConstraint);
}

void probeBullet(const Report& report) {
    Stage stage;
    stage.world.SetGravity({0, 0});
    b2Body* bullet = stage.add(circle(0.1f), {-2.2f, 0.2f});
    const b2Body* plank = stage.add(rectangle(0.1f, 1), {0, 0});
    bullet->SetBullet(true);
    bullet->GetFixtureList()->SetRestitution(0.5f);
    bullet->SetLinearVelocity({80, 0});
    stage.step(4);
    report["bullet"].motion(bullet, afterImpact);
    report["plank"].motion(plank, afterImpact);
}

void probeChainSlide(const Report& report) {
    Stage stage;
    const b2Vec2 points[] = {{8, 0}, {5, 0}, {3, 0}, {2, 0}, {1, 0}, {-2, 0}};
    b2ChainShape chain;
    chain.CreateChain(points, 6, {9, 0}, {-3, 0});
    stage.add(chain, {0, 0}, 0, b2_staticBody);
    b2Body* box = stage.add(rectangle(0.6f, 0.3f), {0, 0.315f});
    box->SetLinearVelocity({5, 0});
    follow(report, stage, box, severalConstraints);
}

void probeDraggedStack(const Report& report) {
    Stage stage;
    stage.add(rectangle(9, 0.5f), {0, -0.5f}, 0, b2_kinematicBody)->SetLinearVelocity({1.5f, 0});
    stage.add(rectangle(1.5f, 0.25f), {0, 0.265f})->GetFixtureList()->SetFriction(0.45f);
    b2Body* top = stage.add(rectangle(0.5f, 0.25f), {0, 0.78f});
    top->GetFixtureList()->SetFriction(0.05f);
    follow(report, stage, top, severalConstraints);
}

void probeToppling(const Report& report) {
    Stage stage;
    stage.addGround();
    b2Body* post = stage.add(rectangle(0.2f, 1, {-0.2f, 1}), {0, 0.015f}, -0.25f);
    post->GetFixtureList()->SetFriction(4);
    stage.step(40);
    report["falling"].motion(post, severalConstraints);
    stage.step(200);
    report.number("angle at rest", post->GetAngle(), afterImpact.pose);
    report.number("height at rest", post->GetPosition().y, afterImpact.pose);
}

} // namespace

void probeBodies(const Report& report) {
    probeFlight(report["flight"]);
    probeSlope(report["sliding box"], rectangle(0.6f, 0.3f), 0.315f, 0.1f);
    probeSlope(report["sticking box"], rectangle(0.6f, 0.3f), 0.315f, 2);
    probeSlope(report["rolling ball"], circle(0.5f), 0.505f, 0.9f);
    probeOverlap(report["overlap"]);
    probeGlancingBlow(report["glancing blow"]);
    probeBounces(report["discrete bounces"], false);
    probeBounces(report["continuous bounces"], true);
    probeBullet(report["bullet"]);
    probeChainSlide(report["chain slide"]);
    probeDraggedStack(report["dragged stack"]);
    probeToppling(report["toppling"]);
}

} // namespace probe
