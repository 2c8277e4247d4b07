// Ropes, bridges, beams and stacks hold loads that are far heavier than they are.
#include "rigid/site.h"

namespace manybox::testing {
namespace {

TEST_CASE_FIXTURE(BuildingSite, "a chain does not stretch under a swinging load") {
    int count = 10;
    float linkMass = 1, mass = 100, angle = b2_pi / 4;
    SUBCASE("a wrecking ball") {}
    SUBCASE("a player on a rope") { count = 20, linkMass = 0.25f, mass = 70, angle = b2_pi / 3; }
    SUBCASE("10,000 links' weight, from level") { mass = 10000, angle = b2_pi / 2; }
    const b2Body* ball = addPendulum(b2Mul(b2Rot(angle), {0, -10}), count, linkMass, mass);
    CHECK(greatest(600, [&] { return ball->GetPosition().Length() - 10; }) < 0.01f);
}

TEST_CASE_FIXTURE(BuildingSite, "a load that is let go level with its pivot swings back up to that level") {
    const b2Body* ball = addPendulum({10, 0}, 10, 1, 1000);
    step(90);
    CHECK(greatest(210, [&] { return heightOf(ball); }) == about(0, 0.3));
}

TEST_CASE_FIXTURE(BuildingSite, "a small swing keeps its amplitude for a minute") {
    world.SetAllowSleeping(false);
    const b2Body* ball = addPendulum(b2Mul(b2Rot(0.1f), {0, -2}), 4, 0.1f, 10);
    const float amplitude = ball->GetPosition().x;
    step(3600);
    CHECK(greatest(200, [&] { return ball->GetPosition().x; }) == about(amplitude, 0.05 * amplitude));
}

TEST_CASE_FIXTURE(BuildingSite, "a ball on a tether keeps its speed") {
    removeGravity();
    b2Body *ball = addBall({2, 0}), *other = anchor;
    ball->SetLinearVelocity({0, 10});
    SUBCASE("to the ground") {}
    SUBCASE("to another ball") { (other = addBall({-2, 0}))->SetLinearVelocity({0, -10}); }
    b2DistanceJointDef def;
    def.Initialize(other, ball, other->GetPosition(), ball->GetPosition());
    world.CreateJoint(&def);
    step(300);
    CHECK(ball->GetLinearVelocity().Length() == about(10, 0.1));
    CHECK(ball->GetPosition().Length() == about(2, 0.01));
}

TEST_CASE_FIXTURE(BuildingSite, "a crane lifts two tonnes off the ground, and reports their weight") {
    addGround();
    b2Body* hook = addBody({0, 12}, b2_kinematicBody);
    b2Body* load = addPart(rectangle(1, 1), {0, 1.01f}, 2000);
    addHinge(addChain(hook, {0, 12}, {0, 2}, 20, 5).back(), load, {0, 2});
    hook->SetLinearVelocity({0, 0.5f});
    step(600);
    CHECK(heightOf(load) == about(6.01, 0.01));
    CHECK(gap(hook->GetJointList()->joint->GetReactionForce(60), {0, 21000}) < 20);
}

TEST_CASE("a taut bridge bears a crate of any weight, set down or dropped") {
    for (const float mass : {1.0f, 5.0f, 30.0f, 100.0f, 1000.0f}) {
        for (const float plank : {0.4f, 1.0f}) {
            for (const float drop : {0.0f, 3.0f}) {
                INFO(mass, " kg from ", drop, " m on planks of ", plank, " m");
                BuildingSite site;
                site.addBridge(20 * plank, 20);
                const b2Body* crate = site.addCrate({9 * plank, 1.14f * plank + drop}, mass, plank);
                CHECK(site.greatest(300, [&] { return 1.14f * plank - heightOf(crate); }) < 0.25f);
                CHECK(heightOf(crate) == about(1.14 * plank, 0.2));
            }
        }
    }
}

TEST_CASE_FIXTURE(BuildingSite, "a bridge bears stacks of boxes that are each lighter than a plank") {
    addBridge(20, 20);
    Bodies tops;
    for (int column = 0; column < 8; ++column) {
        tops.push_back(nullptr);
        for (int row = 0; row < 5; ++row)
            tops.back() = addCrate({6.5f + float(column), 0.44f + 0.61f * float(row)}, 0.3f, 0.3f);
    }
    step(600);
    for (const b2Body* top : tops) CHECK(heightOf(top) == about(2.88, 0.2));
}

TEST_CASE_FIXTURE(BuildingSite, "a welded beam stays straight") {
    const bool isFree = [] {
        SUBCASE("across a gap") { return true; }
        SUBCASE("out of a wall") {}
        return false;
    }();
    Bodies pieces;
    for (int i = 0; i < 20; ++i) {
        b2Body* before = pieces.empty() ? anchor : pieces.back();
        pieces.push_back(addPart(rectangle(0.5f, 0.125f), {0.5f + float(i), 0}, 1));
        b2WeldJointDef def;
        def.Initialize(before, pieces.back(), {float(i), 0});
        if (i > 0 || !isFree) world.CreateJoint(&def);
    }
    if (isFree) addBox({0.5f, -0.64f}, b2_staticBody), addBox({19.5f, -0.64f}, b2_staticBody);
    CHECK(greatest(600, [&] { return -heightOf(pieces[isFree ? 10 : 19]); }) < 0.02f);
}

TEST_CASE_FIXTURE(BuildingSite, "a net holds a weight of 1,000 knots") {
    constexpr size_t side = 9;
    Bodies knots;
    for (size_t i = 0; i < side * side; ++i) {
        const size_t row = i / side;
        const b2Vec2 at(float(i % side), -float(row));
        knots.push_back(row == 0 ? anchor : addPart(circle(0.3f), at, i == side * side - 3 ? 1000 : 1));
        if (row > 0) addHinge(knots[i - side], knots[i], at + b2Vec2(0, 0.5f));
        if (row > 0 && i % side > 0) addHinge(knots[i - 1], knots[i], at - b2Vec2(0.5f, 0));
    }
    CHECK(greatest(120, [&] { return gap(knots[side * side - 3]->GetPosition(), {6, -8}); }) < 0.01f);
}

TEST_CASE_FIXTURE(BuildingSite, "a heavy crate that is dropped on a light one stays on it, and sleeps") {
    addGround();
    const b2Body* light = addCrate({0, 0.51f}, 1);
    float mass = 100;
    SUBCASE("alone") {}
    SUBCASE("of 10,000 times its weight") { mass = 10000; }
    SUBCASE("which touches a large pile") {
        for (int row = 0; row < 28; ++row)
            for (int column = 0; column < 28 - row; ++column)
                addCrate({1.01f + 1.01f * (float(column) + 0.5f * float(row)), 0.51f + 1.01f * float(row)}, 1);
    }
    const b2Body* heavy = addCrate({-0.1f, 2.52f}, mass);
    CHECK(greatest(120, [&] { return heavy->GetLinearVelocity().y; }) < 0.05f);
    settle();
    CHECK(heightOf(heavy) == about(1.52, 0.01));
    CHECK(heavy->GetPosition().x - light->GetPosition().x == about(-0.1, 0.05));
}

TEST_CASE_FIXTURE(BuildingSite, "a pyramid bears 1,000 boxes' weight on its tip") {
    addGround();
    constexpr int rows = 12;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < rows - row; ++column)
            addCrate({1.05f * (float(column) - 0.5f * float(rows - 1 - row)), 0.51f + 1.01f * float(row)}, 1);
    const b2Vec2 top(0, 0.51f + 1.01f * rows);
    const b2Body* anvil = addCrate(top, 1000);
    CHECK(greatest(200, [&] { return gap(anvil->GetPosition(), top); }) < 0.03f);
}

TEST_CASE_FIXTURE(BuildingSite, "a tall, crooked tower stands") {
    world.SetAllowSleeping(false);
    addGround();
    int width = 1, height = 50;
    SUBCASE("of single boxes") {}
    SUBCASE("of two side by side") { width = 2, height = 40; }
    const b2Body* top = nullptr;
    for (int row = 0; row < height; ++row)
        for (int column = 0; column < width; ++column)
            top = addCrate({1.015f * float(column) + 0.04f * float(row % 2), 0.515f + 1.015f * float(row)}, 1);
    const float x = top->GetPosition().x;
    CHECK(greatest(900, [&] { return b2Abs(top->GetPosition().x - x); }) < 0.1f);
}

TEST_CASE("a heavy crate on a light one slides as Coulomb's law says") {
    for (const float slope : {0.5f, 0.75f}) {
        CAPTURE(slope);
        BuildingSite site;
        fixtureOf(site.addGround())->SetFriction(0.6f);
        site.world.SetGravity({10 * slope, -10});
        fixtureOf(site.addWeight(rectangle(2, 0.25f), {0, 0.26f}, 1))->SetFriction(0.6f);
        const b2Body* heavy = site.addWeight(rectangle(1, 0.25f), {0, 0.77f}, 1000);
        site.step(60);
        CHECK(heavy->GetLinearVelocity().x == about(10 * b2Max(slope - 0.6f, 0.0f), 0.03));
    }
}

TEST_CASE_FIXTURE(BuildingSite, "PostSolve reports the weight that passes through a light crate") {
    struct Scales : b2ContactListener {
        std::vector<float> forces;
        void PostSolve(b2Contact* /*contact*/, const b2ContactImpulse* impulse) override {
            forces.push_back(60 * (impulse->normalImpulses[0] + impulse->normalImpulses[1]));
        }
    } scales;
    addGround();
    addCrate({0, 0.51f}, 1);
    addCrate({0.2f, 1.52f}, 999);
    step(5);
    world.SetContactListener(&scales);
    step();
    world.SetContactListener(nullptr);
    REQUIRE(scales.forces.size() == 2);
    CHECK(b2Min(scales.forces[0], scales.forces[1]) == about(9990, 1));
    CHECK(b2Max(scales.forces[0], scales.forces[1]) == about(10000, 1));
}

TEST_CASE_FIXTURE(BuildingSite, "a heavy ball bounces off a light crate by its restitution") {
    addGround();
    addCrate({0, 0.51f}, 1);
    b2Body* ball = addWeight(circle(0.5f), {0, 5.52f}, 500);
    fixtureOf(ball)->SetRestitution(0.5f);
    stepUntil([&] { return ball->GetLinearVelocity().y > 0; });
    CHECK(greatest(60, [&] { return heightOf(ball) - 1.52f; }) == about(4 * 0.5 * 0.5, 0.2));
}

TEST_CASE_FIXTURE(BuildingSite, "a fast wrecking ball does not pass a thin wall") {
    add(segment({-3, -20}, {-3, -5}), {0, 0}, b2_staticBody);
    b2Body* ball = addPendulum({0, -10}, 10, 1, 1000);
    ball->SetLinearVelocity({-80, 0});
    CHECK(greatest(300, [&] { return heightOf(ball) < -5.5f ? -ball->GetPosition().x : 0; }) < 2.55f);
}

} // namespace
} // namespace manybox::testing
