#include "step/overflow.h"

#include "model/bodies.h"
#include "model/joints.h"
#include "solver/overflow_trial.h"
#include "step/context.h"

#include <algorithm>

namespace manybox {
namespace {

constexpr uint32_t screenGrain = 1024;

/// All that a healthy world pays: one running sum over memory that is in the cache. It can exceed the limit when no
/// term does, which costs only a closer look.
template <class Slot>
bool sumIsWithin(float limit, const Slot* slots, uint32_t begin, uint32_t end) {
    const auto sizeOf = [](const Slot* slot) { return abs(Quad::load(slot)); };
    Quad sum = 0.0f;
    const Slot *slot = slots + begin, *const last = slots + end;
    for (; last - slot >= 4; slot += 4)
        sum = sum + ((sizeOf(slot) + sizeOf(slot + 1)) + (sizeOf(slot + 2) + sizeOf(slot + 3)));
    for (; slot != last; ++slot) sum = sum + sizeOf(slot);
    return bits(sum <= limit) == 15U;
}

bool isSolutionInRange(const World& world, const Body& body, const Motion& solved) {
    Velocity velocity{solved.linearVelocity.x, solved.linearVelocity.y, solved.angularVelocity, 0.0f};
    const b2Vec2 push = solved.center - body.center;
    return isInRange(velocity) && isInRange(Displacement{push.x, push.y, solved.angle - body.angle, 0.0f}) &&
           isInRange(advance(world, body, velocity, world.state.lastTimeStep, Displacement::settled));
}

void halt(Body& body) {
    body.linearVelocity = body.force = b2Vec2(0.0f, 0.0f);
    body.angularVelocity = body.torque = 0.0f;
}

void reportOverflow(const Body& body) {
    reportError(b2Status::overflow, "b2World::Step", "body %llu overflowed, and was disabled at (%g, %g)",
                static_cast<unsigned long long>(idOf(body)), double(body.transform.p.x), double(body.transform.p.y));
}

void clearImpulses(World& world, const Island& island) {
    for (const uint32_t entry : world.lists[island.joints]) clearImpulses(world.joints.edit(JointEntry::index(entry)));
    for (const uint32_t entry : world.lists[island.contacts]) {
        for (b2ManifoldPoint& point : world.contacts.edit(ContactEntry::index(entry)).manifold.points)
            point.normalImpulse = point.tangentImpulse = 0.0f;
    }
}

} // namespace

void Overflows::beginStage(const World& world) {
    stopped_.reset(world.bodies.size());
    islands_.reset(world.bodies.size());
}

void Overflows::stop(World& world, uint32_t body) {
    halt(world.bodies.edit(body));
    SharedList<uint32_t>::Writer(stopped_).push(body);
}

void Overflows::screenVelocities(World& world, const ConstraintGroup& solver, uint32_t begin, uint32_t end) {
    Velocity* velocities = solver.velocities();
    if (sumIsWithin(maxSpeed, velocities, begin, end)) return;
    for (uint32_t slot = begin; slot < end; ++slot) {
        if (isInRange(velocities[slot])) continue;
        stop(world, solver.bodies()[slot]);
        velocities[slot] = {};
    }
}

void Overflows::screenDisplacements(const World& world, const ConstraintGroup& solver) {
    const Span<const uint32_t> islands = solver.islands();
    Displacement* displacements = solver.displacements();
    Relaxed<bool> anyOutOfRange;
    solver.workers().forEach(solver.bodies().count, screenGrain, [&](uint32_t begin, uint32_t end) {
        if (!sumIsWithin(maxDisplacement, displacements, begin, end)) anyOutOfRange.set(true);
    });
    if (!anyOutOfRange.get()) return;

    for (uint32_t member = 0, end = 0; member < islands.count; ++member) {
        const uint32_t begin = std::exchange(end, end + world.islands[islands[member]].bodies.count);
        if (std::all_of(displacements + begin, displacements + end, [](Displacement one) { return isInRange(one); }))
            continue;
        SharedList<uint32_t>::Writer(islands_).push(islands[member]);
        solver.converged()[member] = false;
        for (uint32_t slot = begin; slot < end; ++slot) {
            const Body& body = world.bodies[solver.bodies()[slot]];
            if (!body.isDynamic() && isInRange(displacements[slot])) continue;
            solver.velocities()[slot] = {body.linearVelocity.x, body.linearVelocity.y, body.angularVelocity, 0.0f};
            displacements[slot] = {};
        }
    }
}

bool Overflows::screenImpact(World& world, const ImpactScene& scene, Span<const uint32_t> bodies) {
    const Body* culprit = nullptr;
    for (uint32_t i = 0; i < bodies.count; ++i) {
        const Body& body = world.bodies[bodies[i]];
        if (!body.isDynamic() || isSolutionInRange(world, body, scene.bodies[i])) continue;
        if (culprit == nullptr || isLikelierCause(body, *culprit)) culprit = &body;
    }
    if (culprit == nullptr) return true;
    stop(world, culprit->index());
    for (b2ContactImpulse& impulse : scene.impulses) impulse = {{}, {}, impulse.count};
    return false;
}

void Overflows::investigate(const SolverContext& context, int velocityIterations, int positionIterations) {
    World& world = *context.world;
    for (const uint32_t island : islands_.items()) clearImpulses(world, world.islands[island]);
    endStage();
    for (const uint32_t island : islands_.items())
        findCulprits(context, island, velocityIterations, positionIterations, culprits_);
}

void Overflows::haltCulprits(World& world) {
    for (const uint32_t body : culprits_) halt(world.bodies.edit(body));
}

void Overflows::endStage() {
    for (const uint32_t body : stopped_.items()) culprits_.push(body);
}

void Overflows::disableCulprits(StepContext& step) {
    if (culprits_.empty()) return;
    World& world = step.world;
    std::sort(culprits_.begin(), culprits_.end());
    culprits_.resize(uint32_t(std::unique(culprits_.begin(), culprits_.end()) - culprits_.begin()));
    step.runClassic([&] {
        // The handler may throw, so it comes last.
        for (const uint32_t index : culprits_) {
            const EngineFloatMode mode;
            const auto shared = shareFloatMode(world, mode);
            setBodyEnabled(world, world.bodies[index], false);
            halt(world.bodies.edit(index));
        }
        step.atSite({CallbackSite::overflows}, [&] {
            for (const uint32_t index : culprits_) callGame(world, [&] { reportOverflow(world.bodies[index]); });
        });
    });
}

} // namespace manybox
