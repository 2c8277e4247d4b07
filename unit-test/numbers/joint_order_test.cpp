// The order in which joints are solved does not show: chains stretch evenly, and gears stay stable.
#include "numbers/rig.h"
#include "support/dice.h"

namespace manybox::testing {
namespace {

struct Machines : Rig {
    using Rig::Rig;

    /// Links of 1 m, level, the last 100 times as dense. `join(before, link, x)` makes each joint.
    template <class Join>
    std::vector<b2Joint*> addChain(int count, Join join) {
        std::vector<b2Joint*> joints;
        b2Body* before = anchor();
        for (int i = 0; i < count; ++i) {
            b2Body* link = addGhost(rectangle(0.5f, 0.125f), {0.5f + float(i), 0}, i + 1 == count ? 100.0f : 1.0f);
            joints.push_back(join(before, link, float(i)));
            before = link;
        }
        return joints;
    }

    /// A small wheel that drives four large ones. Returns the wheels.
    std::vector<b2Body*> addGearbox() {
        std::vector<b2Body*> wheels{addGhost(rectangle(0.5f, 0.5f), {0, 0})};
        b2Joint* shaft = addAxle(anchor(), wheels[0]);
        for (const float ratio : {0.21f, 0.47f, 0.29f, -0.2f}) {
            wheels.push_back(addGhost(rectangle(0.5f, 0.5f), {0, 0}, 4));
            addGear(shaft, addAxle(anchor(), wheels.back()), ratio);
        }
        wheels[1]->SetAngularVelocity(5);
        return wheels;
    }

    /// Wheels and racks, on the ground, on a free chassis or on each other, geared into one train.
    void addRandomMachine(Dice& dice) {
        const auto addPart = [&] {
            const b2Vec2 size{dice.between(0.3f, 1.5f), dice.between(0.3f, 1.5f)}, position = dice.vector(3);
            b2Body* part = addGhost(rectangle(size.x, size.y), position, dice.between(0.5f, 5));
            part->SetAngularVelocity(dice.within(5));
            return part;
        };
        const auto anyOf = [&](const auto& items) { return items[size_t(dice.below(int(items.size())))]; };
        std::vector<b2Body*> frames{anchor(), addPart()};
        std::vector<b2Joint*> joints;
        for (int count = 3 + dice.below(4); count > 0; --count) {
            b2Body *frame = anyOf(frames), *part = addPart();
            b2PrismaticJointDef rack;
            rack.Initialize(frame, part, part->GetPosition(), b2Rot(dice.within(3)).GetXAxis());
            b2Joint* joint = dice.oneIn(4) ? world.CreateJoint(&rack) : addAxle(frame, part);
            const float size = dice.between(1, 5), ratio = dice.coin() ? size : -1 / size;
            if (!joints.empty()) addGear(anyOf(joints), joint, ratio);
            joints.push_back(joint);
            if (dice.oneIn(4)) frames.push_back(part);
        }
    }

    float energy() const {
        float twice = 0;
        for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            twice += body->GetMass() * body->GetLinearVelocity().LengthSquared() +
                     body->GetInertia() * body->GetAngularVelocity() * body->GetAngularVelocity();
        }
        return twice / 2;
    }
};

/// Box2D 2.4.1 leaves gaps of 0.09 m. Those at the two ends may be smaller.
void checkEvenGaps(const std::vector<b2Joint*>& joints, float length) {
    float widest = 0, narrowest = 1;
    for (size_t i = 0; i < joints.size(); ++i) {
        const float stretch = gap(joints[i]->GetAnchorA(), joints[i]->GetAnchorB()) - length;
        widest = b2Max(widest, stretch);
        if (i > 0 && i + 1 < joints.size()) narrowest = b2Min(narrowest, stretch);
    }
    CHECK(widest < 0.12f);
    CHECK(narrowest > 0.9f * widest);
}

TEST_CASE_FIXTURE(Machines, "a chain under a heavy load has even gaps") {
    const auto hinge = [&](b2Body* before, b2Body* link, float x) { return addHinge(before, link, {x, 0}); };
    const auto rod = [&](b2Body* before, b2Body* link, float x) {
        b2DistanceJointDef def;
        def.Initialize(before, link, {x - 0.25f, 0}, {x + 0.25f, 0});
        return world.CreateJoint(&def);
    };
    const auto ten = addChain(10, hinge), eleven = addChain(11, hinge), rods = addChain(10, rod);
    run(110);
    checkEvenGaps(ten, 0);
    checkEvenGaps(eleven, 0);
    checkEvenGaps(rods, 0.5f);
}

TEST_CASE_FIXTURE(Machines, "a heavy crate does not fall between the planks of a bridge") {
    b2Body *ground = anchor(), *before = ground;
    for (int i = 0; i < 40; ++i) {
        b2Body* plank = add(rectangle(0.5f, 0.125f), {0.5f + float(i), 0});
        addHinge(before, plank, {float(i), 0});
        before = plank;
    }
    addHinge(before, ground, {40, 0});
    const b2Body* crate = add(rectangle(1, 1), {20, 1.15f}, b2_dynamicBody, 6.25f);
    run(600);
    CHECK(heightOf(crate) > -11);
}

TEST_CASE_FIXTURE(Machines, "a small wheel that drives several large ones settles at their ratios") {
    removeGravity();
    const std::vector<b2Body*> wheels = addGearbox();
    run(600);
    // Momentum along the one freedom is conserved. A large wheel turns by -1 / ratio, and has four times the inertia.
    const double inertia = 1 + 4 * (1 / (0.21 * 0.21) + 1 / (0.47 * 0.47) + 1 / (0.29 * 0.29) + 1 / (0.2 * 0.2));
    const double speed = -4 * 5 / 0.21 / inertia;
    CHECK(wheels[0]->GetAngularVelocity() == about(speed, 1e-3));
    CHECK(wheels[4]->GetAngularVelocity() == about(speed / 0.2, 5e-3));
}

TEST_CASE("random gear trains gain no energy") {
    for (uint32_t seed = 0; seed < 300; ++seed) {
        INFO("seed ", seed);
        Machines machines(false);
        machines.removeGravity();
        Dice dice(seed);
        machines.addRandomMachine(dice);
        const float start = machines.energy();
        machines.step(200);
        CHECK(machines.energy() < 1.1f * start);
    }
}

TEST_CASE_FIXTURE(Machines, "gears elsewhere in the world change nothing for a chain") {
    const auto hinge = [&](b2Body* before, b2Body* link, float x) { return addHinge(before, link, {x, 0}); };
    const b2Body* first = addChain(10, hinge).back()->GetBodyB();
    run(100);
    const b2Vec2 alone = first->GetPosition();
    addGearbox();
    const b2Body* second = addChain(10, hinge).back()->GetBodyB();
    run(100);
    CHECK(second->GetPosition() == alone);
}

TEST_CASE("large nets and gear trains give the same bits on any threads and lanes") {
    const auto play = [](int threads, b2Simd simd) {
        Machines machines(false);
        if (threads > 1) machines.useThreads(threads);
        const b2Simd chosen = b2GetSimd();
        b2SetSimd(simd);
        const auto hinge = [&](b2Body* before, b2Body* link, float x) {
            return machines.addHinge(before, link, {x, 0});
        };
        const std::vector<b2Joint*> upper = machines.addChain(500, hinge), lower = machines.addChain(500, hinge);
        for (size_t i = 1; i < upper.size(); ++i) {
            hinge(upper[i]->GetBodyB(), lower[i]->GetBodyB(), float(i) + 0.5f);
            if (i % 5 != 0) hinge(upper[i - 1]->GetBodyB(), lower[i]->GetBodyB(), float(i));
        }
        const std::vector<b2Joint*> joints = machines.addChain(1500, hinge);
        for (size_t i = 1; i < 40; ++i) machines.addGear(joints[0], joints[2 * i], 1); // more than there are colours
        machines.addGearbox();
        machines.run(20);
        b2SetSimd(chosen);
        return machines.world.ComputeHash();
    };
    const uint64_t expected = play(1, b2GetSimd());
    CHECK(play(3, b2GetSimd()) == expected);
    CHECK(play(2, b2Simd::scalar) == expected);
}

TEST_CASE_FIXTURE(Machines, "changing gear does not make the wheels jump") {
    removeGravity();
    b2Body *driver = addGhost(rectangle(1, 1), {0, 0}), *driven = addGhost(rectangle(1, 1), {3, 0});
    b2GearJoint* gear = addGear(addMotor(driver, 4, 1e4f), addAxle(anchor(), driven), 2);
    run(300);
    gear->SetRatio(4);
    run(60);
    CHECK(driver->GetAngle() == about(24, 0.02));
    CHECK(driven->GetAngle() == about(-11, 0.02));
}

} // namespace
} // namespace manybox::testing
