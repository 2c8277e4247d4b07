// What wakes a sleeping body, and what does not.
#include "support/callbacks.h"
#include "support/quirks.h"
#include "support/sandbox.h"

using namespace manybox::testing;

namespace {

/// Four boxes asleep on top of each other, and a fifth asleep by itself.
struct SleepingStack : Sandbox {
    b2Body* ground = addGround();
    std::vector<b2Body*> stack = addStack(4);
    b2Body* top = stack.back();
    b2Body* loner = addRestingBox(10);

    SleepingStack() { settle(); }

    void checkSleepsOn() {
        const b2Vec2 position = top->GetPosition();
        Events events(world);
        step(3);
        CHECK(allAsleep());
        CHECK(gap(top->GetPosition(), position) == 0);
        CHECK(events.log.empty());
    }
};

/// A box asleep on one joint, far above the static body that holds it.
struct SleepingJoint : Sandbox {
    b2Body* base = addBody({0, 0}, b2_staticBody);
    b2Body* box = addBox({0, 5});

    template <typename Joint>
    Joint* attach(const b2JointDef& def) {
        removeGravity();
        b2Joint* joint = world.CreateJoint(&def);
        settle();
        return static_cast<Joint*>(joint);
    }

    /// Whether `change` wakes the box, which is first put back to sleep.
    template <typename Change>
    bool wakes(Change change) {
        box->SetAwake(false);
        change();
        return box->IsAwake();
    }
};

} // namespace

TEST_CASE_FIXTURE(SleepingStack, "these calls wake a body at once, and its whole island in one step") {
    SUBCASE("SetAwake") { top->SetAwake(true); }
    SUBCASE("SetLinearVelocity") { top->SetLinearVelocity({1e-3f, 0}); }
    SUBCASE("SetAngularVelocity") { top->SetAngularVelocity(1e-3f); }
    SUBCASE("ApplyForce") { top->ApplyForce({0, 0}, {0, 0}, true); }
    SUBCASE("ApplyForceToCenter") { top->ApplyForceToCenter({1, 0}, true); }
    SUBCASE("ApplyTorque") { top->ApplyTorque(1, true); }
    SUBCASE("ApplyLinearImpulse") { top->ApplyLinearImpulse({0.1f, 0}, top->GetPosition(), true); }
    SUBCASE("ApplyLinearImpulseToCenter") { top->ApplyLinearImpulseToCenter({0.1f, 0}, true); }
    SUBCASE("ApplyAngularImpulse") { top->ApplyAngularImpulse(0.01f, true); }
    SUBCASE("SetSleepingAllowed") { top->SetSleepingAllowed(false); }
    CHECK(top->IsAwake());
    CHECK(awakeCount(stack) == 1);
    step();
    CHECK(awakeCount(stack) == 4);
    CHECK_FALSE(loner->IsAwake());
    CHECK_FALSE(ground->IsAwake());
}

TEST_CASE_FIXTURE(SleepingStack, "these calls wake nothing") {
    SUBCASE("a zero velocity") { top->SetLinearVelocity({0, 0}); }
    SUBCASE("a zero spin") { top->SetAngularVelocity(0); }
    SUBCASE("damping") { top->SetLinearDamping(1); }
    SUBCASE("SetBullet") { top->SetBullet(true); }
    SUBCASE("ResetMassData") { top->ResetMassData(); }
    SUBCASE("SetSleepingAllowed(true)") { top->SetSleepingAllowed(true); }
    SUBCASE("SetType with the same type") { top->SetType(b2_dynamicBody); }
    SUBCASE("SetEnabled with the same value") { top->SetEnabled(true); }
    SUBCASE("SetSensor with the same value") { fixtureOf(top)->SetSensor(false); }
    SUBCASE("SetFriction") { fixtureOf(top)->SetFriction(1); }
    SUBCASE("Refilter") { fixtureOf(top)->Refilter(); }
    SUBCASE("waking the ground") { ground->SetAwake(true); }
    SUBCASE("a velocity for the ground") { ground->SetLinearVelocity({1, 0}); }
    SUBCASE("ShiftOrigin") { world.ShiftOrigin({100, 100}); }
    checkSleepsOn();
}

TEST_CASE_FIXTURE(SleepingStack, "without the corrections, nor do these") {
    keepQuirks(world);
    const b2CircleShape knob = circle(0.1f);
    const b2MassData heavy{5, {0, 0}, 1};
    SUBCASE("SetTransform") { top->SetTransform({0, 30}, 1); }
    SUBCASE("SetTransform on the support") { ground->SetTransform({0, -30}, 0); }
    SUBCASE("SetGravity") { world.SetGravity({0, 10}); }
    SUBCASE("SetGravityScale") { top->SetGravityScale(-1); }
    SUBCASE("SetFixedRotation") { top->SetFixedRotation(true); }
    SUBCASE("SetMassData") { top->SetMassData(&heavy); }
    SUBCASE("CreateFixture") { top->CreateFixture(&knob, 1); }
    SUBCASE("CreateJoint") { addHinge(top, loner, {5, 5}); }
    SUBCASE("a static body made inside a sleeper") { addBox({0.75f, 0.5f}, b2_staticBody); }
    SUBCASE("a sleeper teleported into another") { loner->SetTransform(top->GetPosition(), 0); }
    checkSleepsOn();
}

TEST_CASE_FIXTURE(SleepingStack, "a sleeper forgets what is applied without waking it") {
    loner->ApplyForce({500, 0}, {0, 0}, false);
    loner->ApplyForceToCenter({500, 0}, false);
    loner->ApplyTorque(500, false);
    loner->ApplyLinearImpulse({5, 0}, {0, 0}, false);
    loner->ApplyLinearImpulseToCenter({5, 0}, false);
    loner->ApplyAngularImpulse(5, false);
    CHECK(allAsleep());
    loner->SetAwake(true);
    step();
    CHECK(loner->GetLinearVelocity().Length() < 1e-3f);
    CHECK(loner->GetAngularVelocity() == about(0, 1e-3));
}

TEST_CASE_FIXTURE(SleepingStack, "losing a support wakes what rested on it, and the rest falls in the same step") {
    b2Filter nothing;
    nothing.maskBits = 0;
    SUBCASE("DestroyBody") { world.DestroyBody(ground); }
    SUBCASE("DestroyFixture") { ground->DestroyFixture(fixtureOf(ground)); }
    SUBCASE("SetEnabled") { ground->SetEnabled(false); }
    SUBCASE("SetFilterData") { fixtureOf(ground)->SetFilterData(nothing); }
    step();
    CHECK(awakeCount(stack) == 4);
    CHECK(loner->GetLinearVelocity().y == about(-10 * tick, 1e-5));
    step(30);
    CHECK(top->GetLinearVelocity().y == about(-310 * tick, 0.05));
}

TEST_CASE_FIXTURE(SleepingStack, "destroying a body wakes those that touched it at once") {
    world.DestroyBody(stack[1]);
    CHECK(stack[0]->IsAwake());
    CHECK(stack[2]->IsAwake());
    step();
    CHECK(top->IsAwake());
    CHECK_FALSE(loner->IsAwake());
}

TEST_CASE_FIXTURE(SleepingStack, "a body that is only near wakes nothing, by coming or by going") {
    b2Body* neighbour = addRestingBox(1.06f);
    neighbour->SetSleepingAllowed(false);
    step(5);
    world.DestroyBody(neighbour);
    step();
    CHECK(allAsleep());
}

TEST_CASE_FIXTURE(SleepingStack, "a contact that begins wakes the whole island in that step") {
    addBall({0, heightOf(top) + 1.3f});
    Events events(world);
    events.onBegin = [&](b2Contact*) { CHECK(top->IsAwake()); };
    stepUntil([&] { return top->IsAwake(); });
    CHECK(events.count('B') == 1);
    CHECK(awakeCount(stack) == 4);
    CHECK(events.count('S') == 5);
    CHECK_FALSE(loner->IsAwake());
}

TEST_CASE_FIXTURE(SleepingStack, "a contact that ends wakes the body that is left behind") {
    SUBCASE("when the shapes part") { top->SetTransform(top->GetPosition() + b2Vec2(0, 0.05f), 0); }
    SUBCASE("when the bounds part") { top->SetTransform({0, 30}, 0); }
    top->SetAwake(true);
    step();
    CHECK(awakeCount(stack) == 4);
}

TEST_CASE_FIXTURE(SleepingStack, "a sleeper whose support was moved away falls once it is woken") {
    keepQuirks(world);
    ground->SetTransform({0, -30}, 0);
    step(2);
    Events events(world);
    loner->SetAwake(true);
    step();
    CHECK(events.log == "E");
    CHECK(loner->GetLinearVelocity().y == about(-10 * tick, 1e-5));
    CHECK(awakeCount(stack) == 0);
}

TEST_CASE_FIXTURE(SleepingStack, "a joint passes wakefulness on, and destroying it wakes both ends") {
    b2Joint* joint = addHinge(loner, top, {5, 5});
    SUBCASE("woken through the joint") { loner->SetAwake(true); }
    SUBCASE("woken by its loss") {
        world.DestroyJoint(joint);
        CHECK((loner->IsAwake() && top->IsAwake()));
    }
    step();
    CHECK(awakeCount(stack) == 4);
}

TEST_CASE_FIXTURE(SleepingStack, "a joint to a static or a disabled body passes nothing on") {
    b2Body* link = addBox({5, 8});
    SUBCASE("static") { link->SetType(b2_staticBody); }
    SUBCASE("disabled") { link->SetEnabled(false); }
    addHinge(loner, link, loner->GetPosition());
    addHinge(link, top, top->GetPosition());
    settle();
    loner->SetAwake(true);
    step(2);
    CHECK(awakeCount(stack) == 0);
}

TEST_CASE_FIXTURE(SleepingStack, "forbidding sleep wakes every body at once, and for good") {
    world.SetAllowSleeping(false);
    CHECK((awakeCount(stack) == 4 && loner->IsAwake()));
    step(90);
    CHECK(awakeCount(stack) == 4);
    world.SetAllowSleeping(true);
    CHECK(settle() > 25);
}

TEST_CASE_FIXTURE(SleepingJoint, "a hinge wakes its bodies when its motor or limit changes, and only then") {
    b2RevoluteJointDef def;
    def.Initialize(base, box, {0, 5});
    auto* joint = attach<b2RevoluteJoint>(def);
    for (const bool isChange : {true, false}) {
        CHECK(wakes([&] { joint->EnableMotor(true); }) == isChange);
        CHECK(wakes([&] { joint->SetMotorSpeed(1); }) == isChange);
        CHECK(wakes([&] { joint->SetMaxMotorTorque(1); }) == isChange);
        CHECK(wakes([&] { joint->EnableLimit(true); }) == isChange);
        CHECK(wakes([&] { joint->SetLimits(-1, 1); }) == isChange);
    }
}

TEST_CASE_FIXTURE(SleepingJoint, "a slider wakes its bodies when its motor or limit changes, and only then") {
    b2PrismaticJointDef def;
    def.Initialize(base, box, {0, 5}, {1, 0});
    auto* joint = attach<b2PrismaticJoint>(def);
    for (const bool isChange : {true, false}) {
        CHECK(wakes([&] { joint->EnableMotor(true); }) == isChange);
        CHECK(wakes([&] { joint->SetMotorSpeed(1); }) == isChange);
        CHECK(wakes([&] { joint->SetMaxMotorForce(1); }) == isChange);
        CHECK(wakes([&] { joint->EnableLimit(true); }) == isChange);
        CHECK(wakes([&] { joint->SetLimits(-1, 1); }) == isChange);
    }
}

TEST_CASE_FIXTURE(SleepingJoint, "a wheel wakes its bodies when its motor or limit changes, but not its spring") {
    keepQuirks(world);
    b2WheelJointDef def;
    def.Initialize(base, box, {0, 5}, {0, 1});
    auto* joint = attach<b2WheelJoint>(def);
    for (const bool isChange : {true, false}) {
        CHECK(wakes([&] { joint->EnableMotor(true); }) == isChange);
        CHECK(wakes([&] { joint->SetMotorSpeed(1); }) == isChange);
        CHECK(wakes([&] { joint->SetMaxMotorTorque(1); }) == isChange);
        CHECK(wakes([&] { joint->EnableLimit(true); }) == isChange);
        CHECK(wakes([&] { joint->SetLimits(-1, 1); }) == isChange);
    }
    CHECK_FALSE(wakes([&] { joint->SetStiffness(5); }));
}

TEST_CASE_FIXTURE(SleepingJoint, "a mouse joint wakes its body when the target moves") {
    keepQuirks(world);
    b2MouseJointDef def;
    def.bodyA = base;
    def.bodyB = box;
    def.target.Set(0, 5);
    def.maxForce = def.stiffness = def.damping = 10;
    auto* joint = attach<b2MouseJoint>(def);
    CHECK_FALSE(wakes([&] { joint->SetTarget({0, 5}); }));
    CHECK(wakes([&] { joint->SetTarget({1, 5}); }));
    CHECK_FALSE(wakes([&] { joint->SetMaxForce(50); }));
}

TEST_CASE_FIXTURE(SleepingJoint, "a motor joint wakes its bodies when an offset changes") {
    keepQuirks(world);
    b2MotorJointDef def;
    def.Initialize(base, box);
    auto* joint = attach<b2MotorJoint>(def);
    for (const bool isChange : {true, false}) {
        CHECK(wakes([&] { joint->SetLinearOffset({1, 5}); }) == isChange);
        CHECK(wakes([&] { joint->SetAngularOffset(1); }) == isChange);
    }
    CHECK_FALSE(wakes([&] { joint->SetMaxForce(50); }));
}

TEST_CASE_FIXTURE(SleepingJoint, "a distance joint's setters wake nothing") {
    keepQuirks(world);
    b2DistanceJointDef def;
    def.Initialize(base, box, {0, 0}, {0, 5});
    auto* joint = attach<b2DistanceJoint>(def);
    CHECK_FALSE(wakes([&] { joint->SetMinLength(1); }));
    CHECK_FALSE(wakes([&] { joint->SetLength(2); }));
    CHECK_FALSE(wakes([&] { joint->SetStiffness(9); }));
}
