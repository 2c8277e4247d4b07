#include "step/body_mover.h"

#include "step/integration.h"
#include "step/precision.h"

namespace manybox {
namespace {

constexpr uint32_t cachedBodyCount = 256;

} // namespace

uint64_t BodyMover::move(uint32_t begin, uint32_t end) {
    const uint64_t sleepy = takeSolution(begin, end);
    // A whole batch costs less than the last few would alone.
    const uint32_t count = end - begin, padded = uint32_t(roundUp(count, wideLaneCount));
    for (uint32_t i = count; i < padded; ++i) angles_[i] = 0.0f;
    kernels_.rotationsOf(angles_, rotations_, padded);
    world_.followsSensors() ? place<true>(count, end) : place<false>(count, end);
    return sleepy;
}

uint64_t BodyMover::takeSolution(uint32_t begin, uint32_t end) {
    World& world = world_;
    const bool runTimers = timers_.runEarly();
    const float timeStep = solver_.context().timeStep;
    float* const previousTimes = timers_.previousTimes();
    const uint32_t* const indices = solver_.bodies().first + begin;
    const Velocity* const velocities = solver_.velocities() + begin;
    Displacement* const displacements = solver_.displacements() + begin;
    const bool isLarge = world.bodies.size() > cachedBodyCount;
    uint64_t sleepy = 0;
    for (size_t i = 0; i < end - begin; ++i) {
        Body& body = *(bodies_[i] = &world.bodies.edit(indices[i]));
        if (risksPrecision(body)) keepPrecision(body, world.state.stepCount, displacements[i]);
        beginMove(body, velocities[i], displacements[i], 0.0f);
        angles_[i] = body.angle;
        if (runTimers) {
            if (previousTimes != nullptr) previousTimes[indices[i]] = body.sleepTime;
            sleepy |= uint64_t(runSleepTimer(body, timeStep)) << i;
        }
        if (!isLarge || body.firstProxy == nullIndex) continue;
        prefetchToWrite(&world.proxies[body.firstProxy]);
        prefetchToWrite(&world.sweptBounds[body.firstProxy]);
    }
    return sleepy;
}

/// Sets the transforms, and sweeps the proxies.
template <bool forSensors>
void BodyMover::place(uint32_t count, uint32_t nextSlot) {
    World& world = world_;
    // A large group's bodies have left the cache since their forces were applied.
    const Span<const uint32_t> all = solver_.bodies();
    const uint32_t aheadCount = all.count > cachedBodyCount ? all.count - nextSlot : 0;
    size_t listed = 0;
    uint32_t mostCorners = 0;
    for (size_t i = 0; i < count; ++i) {
        if (i < aheadCount) prefetchMotion(world.bodies[all.first[nextSlot + i]]);
        Body& body = *bodies_[i];
        const b2Transform start = body.transform;
        body.transform = {body.center - b2Mul(rotations_[i], body.localCenter), rotations_[i]};
        for (uint32_t index = body.firstProxy; index != nullIndex;) {
            Proxy& proxy = world.proxies.edit(index);
            SweptBounds& bounds = world.sweptBounds.edit(index);
            if ((forSensors ? pathMatters(world, proxy, body) : pathMatters(body)) || !bounds.knowsEnd()) {
                sweepAlone<forSensors>(index, body, start);
            } else {
                const Convex& convex = world.convexes[proxy.convex];
                list_.proxies[listed] = &proxy;
                list_.bounds[listed] = &bounds;
                list_.convexes[listed] = &convex;
                list_.bodies[listed] = &body;
                list_.turns[listed] = body.angle - body.sweepAngle;
                mostCorners = b2Max<uint32_t>(mostCorners, convex.count);
                if (++listed == SweepList::capacity)
                    sweepListed<forSensors>(uint32_t(std::exchange(listed, 0)), std::exchange(mostCorners, 0));
            }
            index = proxy.next;
        }
    }
    if (listed > 0) sweepListed<forSensors>(uint32_t(listed), mostCorners);
}

template <bool forSensors>
MANYBOX_NOINLINE void BodyMover::sweepAlone(uint32_t proxy, const Body& body, const b2Transform& start) {
    QuadBox fitting;
    const bool escapes = sweepBounds<forSensors>(world_, proxy, world_.proxies.edit(proxy), body, start, true, fitting);
    escaped_.pushIf(escapes, proxy, fitting);
}

template <bool forSensors>
MANYBOX_NOINLINE void BodyMover::sweepListed(uint32_t count, uint32_t mostCorners) {
    list_.count = count;
    list_.mostCorners = mostCorners;
    for (uint32_t spare = count; spare % wideLaneCount != 0; ++spare) {
        list_.proxies[spare] = list_.proxies[count - 1];
        list_.bounds[spare] = list_.bounds[count - 1];
        list_.convexes[spare] = list_.convexes[count - 1];
        list_.bodies[spare] = list_.bodies[count - 1];
        list_.turns[spare] = list_.turns[count - 1];
    }
    kernels_.sweepProxies(list_, {forSensors, tightensFatBoxes(world_)});
    const uint64_t used = UINT64_MAX >> (64 - count);
    for (uint64_t rest = list_.escaped & used; rest != 0; rest &= rest - 1)
        escaped_.pushIf(true, uint32_t(list_.proxies[lowestBit(rest)]->proxyId), list_.fitting[lowestBit(rest)]);
    for (uint64_t rest = list_.skipped & used; rest != 0; rest &= rest - 1) {
        const Body& body = *list_.bodies[lowestBit(rest)];
        sweepAlone<forSensors>(uint32_t(list_.proxies[lowestBit(rest)]->proxyId), body,
                               body.transform); // The start is known.
    }
}

} // namespace manybox
