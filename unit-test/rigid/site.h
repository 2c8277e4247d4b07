// A world with the rigid solver, and the chains and loads that its tests are made of.
#pragma once

#include "support/sandbox.h"

namespace manybox::testing {

struct BuildingSite : Sandbox {
    using Bodies = std::vector<b2Body*>;

    b2Body* anchor = addBody({0, 0}, b2_staticBody);

    explicit BuildingSite(b2Solver solver = b2Solver::rigid) { world.SetSolver(solver); }

    b2Body* addWeight(const b2Shape& shape, b2Vec2 position, float mass) {
        b2MassData data;
        shape.ComputeMass(&data, 1);
        b2Body* body = add(shape, position, b2_dynamicBody, mass / data.mass);
        fixtureOf(body)->SetFriction(0.6f);
        return body;
    }

    b2Body* addCrate(b2Vec2 position, float mass, float halfSide = 0.5f) {
        return addWeight(rectangle(halfSide, halfSide), position, mass);
    }

    /// It passes through all other parts.
    b2Body* addPart(const b2Shape& shape, b2Vec2 position, float mass) {
        b2Body* body = addWeight(shape, position, mass);
        b2Filter filter;
        filter.groupIndex = -1;
        fixtureOf(body)->SetFilterData(filter);
        return body;
    }

    /// Links a quarter as thick as they are long, hinged end to end, and the first to `first`.
    Bodies addChain(b2Body* first, b2Vec2 from, b2Vec2 to, int count, float linkMass) {
        const b2Vec2 stride = 1.0f / float(count) * (to - from);
        const b2PolygonShape link =
            rectangle(0.5f * stride.Length(), 0.125f * stride.Length(), {0, 0}, b2Atan2(stride.y, stride.x));
        Bodies links;
        links.reserve(size_t(count));
        for (int i = 0; i < count; ++i) {
            b2Body* body = addPart(link, from + (float(i) + 0.5f) * stride, linkMass);
            addHinge(links.empty() ? first : links.back(), body, from + float(i) * stride);
            links.push_back(body);
        }
        return links;
    }

    /// A ball at the end of a chain from the origin.
    b2Body* addPendulum(b2Vec2 end, int count, float linkMass, float mass) {
        b2Body* last = addChain(anchor, {0, 0}, end, count, linkMass).back();
        b2Body* ball = addPart(circle(0.5f), end, mass);
        addHinge(last, ball, end);
        return ball;
    }

    /// A taut one, from the origin rightwards, with planks of 1 kg.
    Bodies addBridge(float span, int count) {
        Bodies planks = addChain(anchor, {0, 0}, {span, 0}, count, 1);
        addHinge(planks.back(), anchor, {span, 0});
        return planks;
    }

    template <class Joint, class Def>
    Joint* join(const Def& def) {
        return static_cast<Joint*>(world.CreateJoint(&def));
    }

    /// The greatest value of `measure()` after any of so many steps. A NaN stays.
    template <class Measure>
    float greatest(int steps, Measure measure) {
        float most = -b2_maxFloat;
        for (; steps > 0; --steps) {
            step();
            if (const float now = measure(); now > most || std::isnan(now)) most = now;
        }
        return most;
    }
};

} // namespace manybox::testing
