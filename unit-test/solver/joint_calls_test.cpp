// What the joints' methods wake, and what they refuse.
#include "solver/joint_rig.h"
#include "support/captured_errors.h"

#include <limits>

using namespace manybox;

namespace {

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

struct PairRig : JointRig {
    b2Body* first = addDisc({0.0f, 0.0f});
    b2Body* second = addDisc({1.0f, 0.0f});
    CapturedErrors errors;

    template <class Def>
    Def between() const {
        Def def;
        def.bodyA = first;
        def.bodyB = second;
        return def;
    }

    /// How many of the two sleepers `call` wakes.
    template <class Call>
    int wokenBy(Call call) {
        first->SetAwake(false);
        second->SetAwake(false);
        call();
        return int(first->IsAwake()) + int(second->IsAwake());
    }

    template <class Call>
    bool wakesOnChangeOnly(Call call) {
        return wokenBy(call) == 2 && wokenBy(call) == 0;
    }

    template <class Kind>
    void checkDriveWakes(Kind* joint) {
        CHECK(wakesOnChangeOnly([&] { joint->EnableLimit(true); }));
        CHECK(wakesOnChangeOnly([&] { joint->SetLimits(0.0f, 1.0f); }));
        CHECK(wakesOnChangeOnly([&] { joint->EnableMotor(true); }));
        CHECK(wakesOnChangeOnly([&] { joint->SetMotorSpeed(1.0f); }));
    }

    bool refuses(const b2JointDef& def) {
        const uint64_t hash = world.ComputeHash();
        return world.CreateJoint(&def) == nullptr && errors.count() == 1 &&
               (errors.clear(), world.ComputeHash() == hash);
    }

    /// Whether a NaN in each one of the members is refused.
    template <class Def, class... Members>
    bool refusesNanIn(const Def& good, Members... members) {
        const auto refusesOne = [&](auto member) {
            Def def = good;
            def.*member *= notANumber;
            return refuses(def);
        };
        return (refusesOne(members) && ...) && world.CreateJoint(&good) != nullptr;
    }
};

} // namespace

TEST_CASE_FIXTURE(PairRig, "without corrections, creating a joint wakes nobody, and destroying it wakes both bodies") {
    world.SetCorrections(0);
    b2Joint* joint = nullptr;
    CHECK(wokenBy([&] { joint = addHinge(first, second, {0.0f, 0.0f}); }) == 0);
    const uint64_t id = joint->GetId();
    CHECK(world.FindJoint(id) == joint);
    CHECK(wokenBy([&] { world.DestroyJoint(joint); }) == 2);
    CHECK(world.FindJoint(id) == nullptr);
    CHECK(first->GetJointList() == nullptr);
}

TEST_CASE_FIXTURE(
    PairRig,
    "without corrections, changed motors, limits and goals wake; springs, lengths and bounds on force do not") {
    world.SetCorrections(0);
    checkDriveWakes(add<b2RevoluteJoint>(between<b2RevoluteJointDef>()));
    checkDriveWakes(add<b2PrismaticJoint>(between<b2PrismaticJointDef>()));
    checkDriveWakes(add<b2WheelJoint>(between<b2WheelJointDef>()));

    auto* motor = add<b2MotorJoint>(between<b2MotorJointDef>());
    CHECK(wakesOnChangeOnly([&] { motor->SetLinearOffset({1.0f, 1.0f}); }));
    CHECK(wakesOnChangeOnly([&] { motor->SetAngularOffset(1.0f); }));
    CHECK(wokenBy([&] { motor->SetMaxForce(9.0f); }) == 0);

    auto* mouse = add<b2MouseJoint>(between<b2MouseJointDef>());
    CHECK(wokenBy([&] { mouse->SetTarget({1.0f, 1.0f}); }) == 1);
    CHECK(second->IsAwake());

    auto* rod = add<b2DistanceJoint>(between<b2DistanceJointDef>());
    CHECK(wokenBy([&] { rod->SetLength(3.0f); }) == 0);
    CHECK(wokenBy([&] { rod->SetStiffness(3.0f); }) == 0);
}

TEST_CASE_FIXTURE(PairRig, "a joint that forbids contact ends the contact between its bodies") {
    removeGravity();
    first->GetFixtureList()->SetFilterData(b2Filter());
    step();
    REQUIRE(world.GetContactCount() == 1);
    auto def = between<b2FrictionJointDef>();
    def.collideConnected = true;
    add<b2FrictionJoint>(def);
    step();
    CHECK(world.GetContactCount() == 1);
    add<b2FrictionJoint>(between<b2FrictionJointDef>());
    step();
    CHECK(world.GetContactCount() == 0);
}

TEST_CASE_FIXTURE(PairRig, "a joint needs two living bodies of its world, and a gear two hinges or sliders") {
    JointRig other;
    b2Body* dead = addDisc({0.0f, 0.0f});
    world.DestroyBody(dead);
    for (b2Body* body : {static_cast<b2Body*>(nullptr), other.ground, dead}) {
        auto def = between<b2RevoluteJointDef>();
        def.bodyB = body;
        CHECK(refuses(def));
    }
    CHECK(refuses(between<b2JointDef>()));

    auto gear = between<b2GearJointDef>();
    gear.joint1 = addHinge(ground, first, {0.0f, 0.0f});
    CHECK(refuses(gear));
    gear.joint2 = add<b2WeldJoint>(between<b2WeldJointDef>());
    CHECK(refuses(gear));
    gear.joint2 = addSlider(ground, second, {1.0f, 0.0f});
    CHECK(refusesNanIn(gear, &b2GearJointDef::ratio));
}

TEST_CASE_FIXTURE(PairRig, "every number of every definition is checked") {
    using Hinge = b2RevoluteJointDef;
    CHECK(refusesNanIn(between<Hinge>(), &Hinge::localAnchorA, &Hinge::localAnchorB, &Hinge::referenceAngle,
                       &Hinge::lowerAngle, &Hinge::upperAngle, &Hinge::motorSpeed, &Hinge::maxMotorTorque));
    using Slider = b2PrismaticJointDef;
    CHECK(refusesNanIn(between<Slider>(), &Slider::localAnchorA, &Slider::localAxisA, &Slider::referenceAngle,
                       &Slider::lowerTranslation, &Slider::upperTranslation, &Slider::motorSpeed,
                       &Slider::maxMotorForce));
    using Wheel = b2WheelJointDef;
    CHECK(refusesNanIn(between<Wheel>(), &Wheel::localAnchorA, &Wheel::localAxisA, &Wheel::stiffness, &Wheel::damping,
                       &Wheel::lowerTranslation, &Wheel::upperTranslation, &Wheel::motorSpeed, &Wheel::maxMotorTorque));
    using Rod = b2DistanceJointDef;
    CHECK(refusesNanIn(between<Rod>(), &Rod::localAnchorA, &Rod::length, &Rod::minLength, &Rod::maxLength,
                       &Rod::damping));
    using Weld = b2WeldJointDef;
    CHECK(refusesNanIn(between<Weld>(), &Weld::localAnchorA, &Weld::referenceAngle, &Weld::stiffness));
    using Brake = b2FrictionJointDef;
    CHECK(refusesNanIn(between<Brake>(), &Brake::localAnchorA, &Brake::maxForce, &Brake::maxTorque));
    using Motor = b2MotorJointDef;
    CHECK(refusesNanIn(between<Motor>(), &Motor::linearOffset, &Motor::angularOffset, &Motor::correctionFactor,
                       &Motor::maxForce));
    using Mouse = b2MouseJointDef;
    CHECK(refusesNanIn(between<Mouse>(), &Mouse::target, &Mouse::maxForce, &Mouse::stiffness));
    using Pulley = b2PulleyJointDef;
    CHECK(refusesNanIn(between<Pulley>(), &Pulley::localAnchorA, &Pulley::groundAnchorA, &Pulley::groundAnchorB,
                       &Pulley::lengthA, &Pulley::lengthB, &Pulley::ratio));

    // What was accepted is nine joints' degenerate defaults, on one pair of bodies.
    step(10);
    CHECK(second->GetPosition().IsValid());
}

TEST_CASE_FIXTURE(PairRig, "a refused setter changes nothing") {
    b2RevoluteJoint* hinge = addHinge(first, second, {0.0f, 0.0f});
    auto* brake = add<b2FrictionJoint>(between<b2FrictionJointDef>());
    b2PrismaticJoint* stale = addSlider(first, second, {1.0f, 0.0f});
    world.DestroyJoint(stale);
    const uint64_t hash = world.ComputeHash();

    hinge->SetLimits(-1.0f, notANumber);
    hinge->SetMotorSpeed(notANumber);
    brake->SetMaxForce(notANumber);
    stale->SetMotorSpeed(1.0f);
    world.DestroyJoint(stale);
    CHECK(errors.count() == 5);
    CHECK(world.ComputeHash() == hash);
}

TEST_CASE_FIXTURE(PairRig, "infinity is accepted where it means no bound") {
    b2RevoluteJoint* hinge = addHinge(ground, first, {0.0f, 0.0f});
    hinge->SetLimits(-infinity, infinity);
    hinge->EnableLimit(true);
    hinge->SetMaxMotorTorque(infinity);
    hinge->SetMotorSpeed(0.5f);
    hinge->EnableMotor(true);
    world.Step(2.0f, 8, 3);
    CHECK(hinge->GetJointAngle() == roughly(1.0f));
    CHECK(errors.empty());
}

TEST_CASE_FIXTURE(PairRig, "a classic callback may set a motor, but not create a joint; an immediate one neither") {
    struct Meddler : b2ContactListener {
        b2RevoluteJoint* hinge = nullptr;
        b2WeldJointDef def;

        bool BeginContactImmediate(b2Contact* /*contact*/, uint32 /*threadId*/) override {
            hinge->SetMaxMotorTorque(7.0f);
            return true;
        }
        void BeginContact(b2Contact* /*contact*/) override {
            hinge->SetMotorSpeed(3.0f);
            def.bodyA->GetWorld()->CreateJoint(&def);
        }
    } meddler;
    meddler.hinge = addHinge(ground, first, {0.0f, 0.0f});
    meddler.def = between<b2WeldJointDef>();
    first->GetFixtureList()->SetFilterData(b2Filter());
    world.SetContactListener(&meddler);
    step();
    CHECK(meddler.hinge->GetMaxMotorTorque() == 0.0f);
    CHECK(meddler.hinge->GetMotorSpeed() == 3.0f);
    CHECK(world.GetJointCount() == 1);
    CHECK(errors.count() == 2);
}

TEST_CASE_FIXTURE(PairRig, "equal limits hold a slider at their value") {
    b2PrismaticJoint* slider = addSlider(ground, first, {1.0f, 0.0f});
    slider->SetLimits(0.5f, 0.5f);
    slider->EnableLimit(true);
    step(30);
    CHECK(slider->GetJointTranslation() == roughly(0.5f));
}
