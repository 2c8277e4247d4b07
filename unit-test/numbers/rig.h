// A sandbox that a test runs twice: on the calling thread alone, and on an executor.
#pragma once

#include "support/sandbox.h"

#include <memory>

namespace manybox::testing {

struct Rig : Sandbox {
    std::unique_ptr<b2ThreadPoolTaskExecutor> executor;

    explicit Rig(bool twice = true) {
        if (!twice) return;
        SUBCASE("on one thread") {}
        SUBCASE("on an executor") { useThreads(3); }
    }

    void useThreads(int count) {
        b2ThreadPoolOptions options;
        options.totalThreadCount = count;
        executor = std::make_unique<b2ThreadPoolTaskExecutor>(options);
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) executor ? world.Step(tick, 8, 3, *executor) : world.Step(tick, 8, 3);
    }

    b2Body* anchor() { return addBody({0, 0}, b2_staticBody); }

    /// A body that collides with nothing.
    b2Body* addGhost(const b2Shape& shape, b2Vec2 position, float density = 1) {
        b2Body* body = add(shape, position, b2_dynamicBody, density);
        b2Filter filter;
        filter.maskBits = 0;
        fixtureOf(body)->SetFilterData(filter);
        return body;
    }

    template <class Kind>
    Kind* create(const b2JointDef& def) {
        return static_cast<Kind*>(world.CreateJoint(&def));
    }

    b2RevoluteJoint* addAxle(b2Body* frame, b2Body* wheel) { return addHinge(frame, wheel, wheel->GetPosition()); }

    b2RevoluteJoint* addMotor(b2Body* wheel, float speed, float torque) {
        b2RevoluteJoint* axle = addAxle(anchor(), wheel);
        axle->EnableMotor(true);
        axle->SetMotorSpeed(speed);
        axle->SetMaxMotorTorque(torque);
        return axle;
    }

    b2GearJoint* addGear(b2Joint* first, b2Joint* second, float ratio) {
        b2GearJointDef def;
        def.joint1 = first;
        def.joint2 = second;
        def.ratio = ratio;
        return create<b2GearJoint>(def);
    }
};

/// From one rotation to another, by the shorter way.
inline float turnBetween(const b2Rot& from, const b2Rot& to) { return b2MulT(from, to).GetAngle(); }

} // namespace manybox::testing
