// Each kind of joint, with a light body between it and a heavy load; and joints that repeat or contradict each other.
#include "rigid/site.h"

namespace manybox::testing {
namespace {

/// A carrier of 1 kg at (0, -2), and welded below it a load of 999 kg. Their weight is 10 kN.
struct Loaded : BuildingSite {
    b2Body* carrier = addPart(circle(0.25f), {0, -2}, 1);
    b2Body* load = addPart(circle(0.5f), {0, -3}, 999);

    Loaded() {
        world.SetAllowSleeping(false);
        world.CreateJoint(&initialized<b2WeldJointDef>(carrier, load, b2Vec2(0, -2.5f)));
    }

    /// It lasts until the next of its type.
    template <class Def, class... Arguments>
    static Def& initialized(Arguments... arguments) {
        static Def def;
        def = {};
        def.Initialize(arguments...);
        return def;
    }

    template <class Def>
    Def& sliding() {
        return initialized<Def>(anchor, carrier, b2Vec2(0, -2), b2Vec2(0, 1));
    }

    void checkHeld(const b2JointDef& def, float drop = 0) {
        const b2Joint* joint = world.CreateJoint(&def);
        CHECK(greatest(120, [&] { return -3 - heightOf(load); }) == about(drop, 0.005));
        CHECK(gap(joint->GetReactionForce(60), {0, 10000}) < 10);
    }
};

TEST_CASE_FIXTURE(Loaded, "every joint holds the load, and reports its weight") {
    SUBCASE("revolute") { checkHeld(initialized<b2RevoluteJointDef>(anchor, carrier, b2Vec2(0, 0))); }
    SUBCASE("weld") { checkHeld(initialized<b2WeldJointDef>(anchor, carrier, b2Vec2(5, 0))); }
    SUBCASE("prismatic") { checkHeld(initialized<b2PrismaticJointDef>(anchor, carrier, b2Vec2(0, 0), b2Vec2(1, 0))); }
    SUBCASE("wheel") { checkHeld(initialized<b2WheelJointDef>(anchor, carrier, b2Vec2(0, -2), b2Vec2(1, 0))); }
    SUBCASE("distance") { checkHeld(initialized<b2DistanceJointDef>(anchor, carrier, b2Vec2(0, 0), b2Vec2(0, -2))); }
    SUBCASE("friction") {
        auto& def = initialized<b2FrictionJointDef>(anchor, carrier, b2Vec2(0, -2));
        def.maxForce = 12000;
        checkHeld(def);
    }
    SUBCASE("motor") {
        auto& def = initialized<b2MotorJointDef>(anchor, carrier);
        def.maxForce = 12000;
        checkHeld(def);
    }
}

TEST_CASE_FIXTURE(Loaded, "every limit stops the falling load") {
    const auto limited = [&](auto& def) {
        def.enableLimit = true;
        def.lowerTranslation = -1;
        checkHeld(def, 1);
    };
    SUBCASE("prismatic") { limited(sliding<b2PrismaticJointDef>()); }
    SUBCASE("wheel") { limited(sliding<b2WheelJointDef>()); }
    SUBCASE("distance") {
        auto& def = initialized<b2DistanceJointDef>(anchor, carrier, b2Vec2(0, 0), b2Vec2(0, -2));
        def.maxLength = 3;
        checkHeld(def, 1);
    }
    SUBCASE("revolute") {
        auto& def = initialized<b2RevoluteJointDef>(anchor, carrier, b2Vec2(-4, -3));
        def.enableLimit = true;
        def.lowerAngle = -0.3f;
        const auto* hinge = join<b2RevoluteJoint>(def);
        CHECK(greatest(120, [&] { return -hinge->GetJointAngle(); }) == about(0.3, 0.005));
        CHECK(hinge->GetReactionTorque(60) == about(40000 * std::cos(0.3), 200));
    }
}

TEST_CASE_FIXTURE(Loaded, "a motor lifts the load if it is strong enough, and otherwise gives all that it has") {
    auto& def = sliding<b2PrismaticJointDef>();
    def.enableMotor = true;
    def.motorSpeed = 1;
    def.maxMotorForce = 20000;
    auto* lift = join<b2PrismaticJoint>(def);
    step(30);
    CHECK(load->GetLinearVelocity().y == about(1, 0.002));
    CHECK(lift->GetMotorForce(60) == about(10000, 10));
    lift->SetMaxMotorForce(8000);
    step(60);
    CHECK(load->GetLinearVelocity().y == about(1 - 2, 0.005));
    CHECK(lift->GetMotorForce(60) == about(8000, 1));
}

TEST_CASE_FIXTURE(Loaded, "a hinge's motor holds the load out level") {
    auto& def = initialized<b2RevoluteJointDef>(anchor, carrier, b2Vec2(-4, -3));
    def.enableMotor = true;
    def.maxMotorTorque = 50000;
    const auto* hinge = join<b2RevoluteJoint>(def);
    step(120);
    CHECK(heightOf(load) == about(-3, 0.005));
    CHECK(hinge->GetMotorTorque(60) == about(40000, 40));
}

TEST_CASE_FIXTURE(Loaded, "every spring stretches as Hooke's law says") {
    const auto sprung = [&](auto& def) {
        def.stiffness = 20000;
        def.damping = 8000;
        world.CreateJoint(&def);
    };
    SUBCASE("wheel") { sprung(sliding<b2WheelJointDef>()); }
    SUBCASE("distance") {
        auto& def = initialized<b2DistanceJointDef>(anchor, carrier, b2Vec2(0, 0), b2Vec2(0, -2));
        def.maxLength = 10;
        sprung(def);
    }
    SUBCASE("mouse") {
        b2MouseJointDef def;
        def.bodyA = anchor, def.bodyB = carrier;
        def.target = {0, -2};
        def.maxForce = 30000;
        sprung(def);
    }
    step(300);
    CHECK(heightOf(load) == about(-3.5, 0.005));
}

TEST_CASE_FIXTURE(Loaded, "a pulley is an Atwood machine") {
    b2Body* counterweight = addPart(circle(0.5f), {4, -8}, 500);
    world.CreateJoint(&initialized<b2PulleyJointDef>(carrier, counterweight, b2Vec2(0, 0), b2Vec2(4, 0), b2Vec2(0, -2),
                                                     b2Vec2(4, -8), 1.0f));
    step(60);
    CHECK(load->GetLinearVelocity().y == about(-10.0 / 3, 0.005));
    CHECK(counterweight->GetLinearVelocity().y == about(10.0 / 3, 0.005));
}

TEST_CASE_FIXTURE(Loaded, "a light pinion winds up the load on a rack") {
    b2Body* pinion = addPart(circle(0.1f), {1, -2}, 0.1f);
    auto& drive = initialized<b2RevoluteJointDef>(anchor, pinion, b2Vec2(1, -2));
    drive.enableMotor = true;
    drive.motorSpeed = -5;
    drive.maxMotorTorque = 5000;
    b2GearJointDef def;
    def.bodyA = pinion, def.bodyB = carrier;
    def.joint1 = world.CreateJoint(&drive);
    def.joint2 = world.CreateJoint(&sliding<b2PrismaticJointDef>());
    def.ratio = 10;
    world.CreateJoint(&def);
    step(120);
    CHECK(heightOf(load) == about(-2, 0.01));
    CHECK(static_cast<b2RevoluteJoint*>(def.joint1)->GetMotorTorque(60) == about(-1000, 2));
}

TEST_CASE_FIXTURE(BuildingSite, "two hinges share a door's weight, and bear its moment") {
    b2Body* door = addPart(rectangle(0.5f, 1), {0.5f, 0}, 40);
    const b2Joint *upper = addHinge(anchor, door, {0, 1}), *lower = addHinge(anchor, door, {0, -1});
    settle();
    CHECK(gap(door->GetPosition(), {0.5f, 0}) < 1e-4f);
    CHECK(gap(upper->GetReactionForce(60) + lower->GetReactionForce(60), {0, 400}) < 1);
    CHECK(upper->GetReactionForce(60).x == about(-100, 1));
    CHECK(upper->GetReactionForce(60).y == about(200, 200));
}

TEST_CASE_FIXTURE(BuildingSite, "joints that cannot be satisfied give bounded motion") {
    b2Body* hand = addBody({10, 0}, b2_kinematicBody);
    const Bodies links = addChain(anchor, {0, 0}, {10, 0}, 10, 1);
    addHinge(links.back(), hand, {10, 0});
    SUBCASE("a chain that is too short") { hand->SetTransform({15, 0}, 0); }
    SUBCASE("a chain that is pulled apart") { hand->SetLinearVelocity({1, 0}); }
    SUBCASE("a straight chain whose ends are pushed together") {
        removeGravity();
        hand->SetLinearVelocity({-1, 0});
    }
    SUBCASE("a link that is hinged in two places") {
        b2RevoluteJointDef def;
        def.Initialize(anchor, links[0], {0, 0});
        def.localAnchorA = {0, 2};
        world.CreateJoint(&def);
    }
    SUBCASE("a chain through a wall") { add(rectangle(1, 3), {5.2f, 0.3f}, b2_staticBody); }
    const auto fastest = [&] {
        float speed = 0;
        for (const b2Body* link : links) speed = b2Max(speed, link->GetLinearVelocity().Length());
        return speed;
    };
    CHECK(greatest(480, fastest) < 40);
    for (const b2Body* link : links) CHECK(link->GetPosition().Length() < 20);
}

} // namespace
} // namespace manybox::testing
