#include "model/corrections/wake_on_change.h"

#include "base/float_mode.h"
#include "geometry/distance.h"
#include "geometry/manifold.h"
#include "model/fixtures.h"
#include "model/islands.h"
#include "model/joints.h"
#include "model/proxies.h"

namespace manybox {
namespace {

/// Polygons that are placed exactly side by side overlap by their two skins, and may stay asleep.
constexpr float restingOverlap = 2.0f * b2_polygonRadius + b2_linearSlop;

void wakeBoth(World& world, const Pair& pair) {
    wakeBody(world, pair.probeBody);
    wakeBody(world, pair.frameBody);
}

/// Whether the present poses call for a push, or for a sensor's event. Only an awake contact gets either.
bool needsUpdate(const World& world, const Pair& pair) {
    const EngineFloatMode mode;
    const Convex& convexA = world.convexes[world.proxies[pair.proxyA].convex];
    const Convex& convexB = world.convexes[world.proxies[pair.proxyB].convex];
    const b2Transform &frameA = world.bodies[pair.bodyA()].transform, &frameB = world.bodies[pair.bodyB()].transform;
    if (pair.has(Pair::sensor)) return overlaps(convexA, frameA, convexB, frameB) != pair.has(Pair::touching);
    if (pair.has(Pair::touching)) return true;
    b2Manifold manifold{};
    const float separation = collide(manifold, convexA, convexB, b2MulT(frameA, frameB)).separation;
    return manifold.pointCount > 0 && separation < -restingOverlap;
}

} // namespace

void disturbBody(World& world, const Body& body) {
    if (world.corrects(b2_wakeOnChange) && body.isDynamic()) wakeBody(world, body.index());
}

void disturbBalance(World& world, const Body& body) {
    if (body.contacts != nullptr || body.joints != nullptr) disturbBody(world, body);
}

void disturbSurroundings(World& world, const Body& body) {
    if (!world.corrects(b2_wakeOnChange)) return;
    if (body.enabled) disturbBody(world, body);
    for (const b2JointEdge* edge = body.joints; edge != nullptr; edge = edge->next)
        disturbBody(world, recordOf(edge->other));
    forEachContactOf(body, [&](uint32_t contact) { disturbIfOverlapping(world, contact); });
}

void disturbContactsOf(World& world, const Fixture& fixture) {
    if (!world.corrects(b2_wakeOnChange)) return;
    forEachContactOf(world, fixture, [&](uint32_t contact) {
        if (world.pairs[contact].has(Pair::touching)) wakeBoth(world, world.pairs[contact]);
    });
}

void disturbByNewShape(World& world, const Fixture& fixture) {
    if (!world.corrects(b2_wakeOnChange)) return;
    const Body& body = world.bodies[fixture.body];
    if (body.enabled && !body.awake) { // or it would not find what it has grown into until it next moves
        const EngineFloatMode mode;
        for (const uint32_t proxy : world.lists[fixture.proxies]) teleportProxy(world, proxy, body);
    }
    forEachContactOf(world, fixture, [&](uint32_t contact) { disturbIfOverlapping(world, contact); });
}

void disturbByNewFriction(World& world, const Fixture& fixture, float oldFriction) {
    if (!world.corrects(b2_wakeOnChange)) return;
    const EngineFloatMode mode;
    forEachContactOf(world, fixture, [&](uint32_t index) {
        const Pair& pair = world.pairs[index];
        const uint32_t otherProxy = pair.bodyA() == fixture.body ? pair.proxyB : pair.proxyA;
        const float otherFriction = recordOf(world.proxies[otherProxy].fixture).friction;
        const float before = b2MixFriction(oldFriction, otherFriction);
        const float after = b2MixFriction(fixture.friction, otherFriction);
        if (world.contacts[index].friction != before || after == before) return;
        world.contacts.edit(index).friction = after;
        if (pair.constrains()) wakeBoth(world, pair);
    });
}

void disturbContact(World& world, const Contact& contact) {
    // A listener may set these in every step, and must not keep the bodies from sleeping by that.
    if (!world.corrects(b2_wakeOnChange) || world.lock != Lock::open) return;
    const Pair& pair = world.pairs[contact.index];
    if (pair.constrains()) wakeBoth(world, pair);
}

void disturbIfOverlapping(World& world, uint32_t contactIndex) {
    const Pair& pair = world.pairs[contactIndex];
    if (world.corrects(b2_wakeOnChange) && needsUpdate(world, pair)) wakeBoth(world, pair);
}

void disturbJoint(World& world, const Joint& joint) {
    if (world.corrects(b2_wakeOnChange)) wakeBodiesOf(world, joint);
}

void disturbByLiftedVeto(World& world, const Joint& joint) {
    if (!world.corrects(b2_wakeOnChange)) return;
    // Either body's search will do, so it falls to the one with fewer proxies: the ground may have thousands.
    const Body &bodyA = world.bodies[joint.bodies[0]], &bodyB = world.bodies[joint.bodies[1]];
    if (!bodyA.enabled || !bodyB.enabled) return; // it will search when it is enabled
    const uint64_t version = world.journal.epoch + world.staticTree.revision() + world.movingTree.revision();
    uint32_t ofA = bodyA.firstProxy, ofB = bodyB.firstProxy;
    for (uint32_t walked = 0; ofA != nullIndex && ofB != nullIndex; ofB = world.proxies[ofB].next) {
        if (++walked == HubPairs::shortWalk &&
            world.hubPairs.isRepeat(joint.bodies[0], joint.bodies[1], HubPairs::Marks::proxies, version))
            return;
        ofA = world.proxies[ofA].next;
    }
    const Body& searcher = ofA == nullIndex ? bodyA : bodyB;
    for (uint32_t proxy = searcher.firstProxy; proxy != nullIndex; proxy = world.proxies[proxy].next)
        world.movedProxies.add(proxy);
}

void disturbAllThatFall(World& world) {
    if (!world.corrects(b2_wakeOnChange)) return;
    for (uint32_t index = world.state.newestBody; index != nullIndex; index = world.bodies[index].older) {
        const Body& body = world.bodies[index];
        if (body.enabled && body.gravityScale != 0.0f) disturbBody(world, body);
    }
}

} // namespace manybox
