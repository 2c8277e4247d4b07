// The life of bodies, and the changes that reach beyond a body's own record.
#include "model/bodies.h"

#include "base/float_mode.h"
#include "base/trigonometry.h"
#include "model/angles.h"
#include "model/callbacks.h"
#include "model/characters.h"
#include "model/contacts.h"
#include "model/corrections/wake_on_change.h"
#include "model/fields.h"
#include "model/fixtures.h"
#include "model/islands.h"
#include "model/joints.h"
#include "model/mass.h"
#include "model/one_way.h"
#include "model/prefetch.h"
#include "model/proxies.h"
#include "model/sensing.h"

#include <cassert>

namespace manybox {
namespace {

void orient(Body& body, float angle) {
    if (sameBytes(angle, 0.0f))
        body.transform.q.SetIdentity(); // as most bodies begin
    else
        body.transform.q = rotationOf(angle);
    body.angle = angle;
    body.turns = 0;
}

void place(Body& body, b2Vec2 position) {
    assert(isEngineFloatMode());
    body.transform.p = position;
    body.center = b2Mul(body.transform, body.localCenter);
    body.resetSweep();
    body.world->noteChangedBodies(body.index());
}

/// Returns whether the body still exists.
bool endContactsOf(World& world, const Body& body) {
    const uint64_t id = body.id;
    while (body.contacts != nullptr) {
        endNextContactsOf(world, body.index());
        if (findById(world.bodies, id) == nullptr) return false;
    }
    return true;
}

/// Gets the memory that reinstateBody will need.
void makeRoomToReinstate(World& world, const Body& body, b2BodyType type, bool enabled) {
    if (!enabled) return;
    makeRoomToPlaceProxies(world, body, type);
    world.islands.makeRoomToAdd(1);
    makeRoomToRelinkJointsOf(world, body);
}

/// Takes a body that has no contacts out of the islands and trees, so that its type or enabled flag can change.
void withdrawBody(World& world, const Body& body) {
    unlinkJointsOf(world, body);
    leaveIsland(world, body.index());
    for (uint32_t proxy = body.firstProxy; proxy != nullIndex; proxy = world.proxies[proxy].next)
        withdrawProxy(world, proxy);
}

void reinstateBody(World& world, const Body& body) {
    assert(isEngineFloatMode());
    enterIsland(world, body.index());
    linkJointsOf(world, body);
    if (!body.enabled) return;
    for (uint32_t proxy = body.firstProxy; proxy != nullIndex; proxy = world.proxies[proxy].next)
        placeProxy(world, proxy);
}

/// Returns false if no goodbye is owed. It is noted first, so that a listener that comes back here hears it once.
template <class Record>
bool sayGoodbye(World& world, CallbackSite::Kind kind, Pool<Record>& pool, const Record& record) {
    if (world.hooks.destructionListener == nullptr || record.goodbyeSaid) return false;
    pool.edit(record.index()).goodbyeSaid = true;
    callMidChange(world, [&] {
        observe(world.hooks.observer, {kind, record.index()},
                [&] { callGame(world, [&] { world.hooks.destructionListener->SayGoodbye(handleOf(record)); }); });
    });
    return true;
}

/// Takes one step towards a bare body, with at most one call of the game's code. Returns false once it is bare.
bool stripBody(World& world, const Body& body) {
    if (body.joints != nullptr) {
        const Joint& joint = recordOf(body.joints->joint);
        if (!sayGoodbye(world, joint)) destroyJoint(world, joint.index());
    } else if (body.contacts != nullptr) {
        endNextContactsOf(world, body.index());
    } else if (body.newestFixture != nullIndex) {
        forgetMassSum(world, body.index());
        if (!sayGoodbye(world, CallbackSite::fixtureGoodbye, world.fixtures, world.fixtures[body.newestFixture]))
            freeFixture(world, body.newestFixture);
    } else {
        return false;
    }
    return true;
}

/// Starts to load what destroying a body will touch, of its first few contacts and its first fixture, so that the
/// misses overlap. The longest chain of them, from an edge by its pair to its key, is always the first to go on.
void prefetchStripping(const World& world, const Body& body) {
    constexpr uint32_t maxContacts = 12;
    const bool isPlaced = body.firstProxy != nullIndex && body.enabled;
    const Tree& tree = body.isStatic() ? world.staticTree : world.movingTree;
    const auto forEachEdge = [&](auto visit) MANYBOX_INLINE_LAMBDA {
        uint32_t count = 0;
        for (const b2ContactEdge* edge = body.contacts; edge != nullptr && count++ < maxContacts; edge = edge->next)
            visit(*edge, recordOf(edge->contact).index);
    };

    prefetchEdge(body.contacts);
    if (isPlaced) prefetch(tree.placeStore().element(body.firstProxy));
    if (body.island != nullIndex) prefetchToWrite(&world.islands[body.island]);
    prefetchToWrite(&world.islandPositions[body.index()]);

    forEachEdge([&](const b2ContactEdge& edge, uint32_t contact) MANYBOX_INLINE_LAMBDA {
        prefetchContact(world, contact);
        prefetchBody(recordOf(edge.other));
    });
    if (body.firstProxy != nullIndex) {
        prefetchToWrite(&world.fixtures[body.newestFixture]);
        prefetchToWrite(&world.fixtures[body.newestFixture].proxies);
        prefetchToWrite(&world.proxies[body.firstProxy]);
        world.mirrors.prefetchSlot(body.newestFixture);
    }
    if (isPlaced) tree.prefetchLeaf(body.firstProxy);
    if (body.island != nullIndex) {
        prefetchToWrite(world.lists[world.islands[body.island].bodies].end() - 1);
        prefetchToWrite(world.lists[world.islands[body.island].contacts].end());
    }

    forEachEdge([&](const b2ContactEdge& /*edge*/, uint32_t contact)
                    MANYBOX_INLINE_LAMBDA { prefetchDestruction(world, contact); });
    for (const uint32_t neighbour : {body.newer, body.older})
        if (neighbour != nullIndex) prefetchToWrite(&world.bodies[neighbour].newer);
    if (!isPlaced) return;
    prefetchToWrite(&world.sweptBounds[body.firstProxy]);
    tree.prefetchAboveLeaf(body.firstProxy);
}

void shift(b2AABB& box, b2Vec2 origin) {
    box.lowerBound -= origin;
    box.upperBound -= origin;
}

} // namespace

bool sayGoodbye(World& world, const Joint& joint) {
    return sayGoodbye(world, CallbackSite::jointGoodbye, world.joints, joint);
}

uint32_t createBody(World& world, const b2BodyDef& def) {
    if (def.type != b2_staticBody) world.islands.makeRoomToAdd(1);
    if (def.id != 0) world.ownIds.makeRoom(world.bodies.nextIndex() + 1);
    const uint32_t index = world.bodies.takeSlot();
    Body& body = constructRecord(world, world.bodies, index);
    world.bodies.prefetchNext();
    world.islandPositions.growTo(index + 1, 0);
    body.userData = def.userData;
    body.id = world.takeId(index);
    while (world.ownIds.find(body.id) != nullIndex) body.id = world.takeId(index); // the game has given it away
    world.ownIds.assign(index, def.id);
    takeDefinition<BodyFields>(body, def);
    noteFeaturesOf(world, body);
    body.awake = false; // until wakeBody
    pushNewest(world.bodies, world.state.newestBody, index);

    orient(body, def.angle);
    place(body, def.position);
    if (body.isDynamic() && world.follows(b2_defaultMass)) body.mass = body.inverseMass = 1.0f;
    enterIsland(world, index);
    world.islands.prefetchNext();
    if (def.awake && !body.isStatic()) wakeBody(world, index);
    return index;
}

void destroyBody(World& world, const Body& body) {
    const uint64_t id = body.id;
    const uint32_t index = body.index();
    prefetchStripping(world, body);
    while (stripBody(world, body)) {
        if (findById(world.bodies, id) == nullptr) return;
    }
    if (const Character* character = characterOf(world, index)) detachCharacter(*character);
    leaveIsland(world, index);
    world.awakeBodies.remove(index);
    world.droppingBodies.remove(index);
    world.ownIds.assign(index, 0);
    Doomed::forget(world.doomed.bodies, index);
    removeFromList(world.bodies, world.state.newestBody, index);
    Body& record = world.bodies.edit(index);
    record.awake = false;
    record.id = 0;
    record.userData.~b2BodyUserData();
    world.bodies.release(index);
    world.noteChangedBodies(index);
}

void setBodyType(World& world, const Body& body, b2BodyType type) {
    if (body.type == type) return;
    makeRoomToReinstate(world, body, type, body.enabled); // before any contact ends
    if (!endContactsOf(world, body) || body.type == type) return;
    retypeBody(world, body, type);
    resetMass(world, body.index());
    wakeBody(world, body.index());
}

void retypeBody(World& world, const Body& body, b2BodyType type) {
    makeRoomToReinstate(world, body, type, body.enabled);
    if (type == b2_staticBody) sleepBody(world, body.index());
    withdrawBody(world, body);
    Body& record = world.bodies.edit(body.index());
    record.type = uint8_t(type);
    record.force.SetZero();
    record.torque = 0.0f;
    reinstateBody(world, body);
}

void setBodyEnabled(World& world, const Body& body, bool enabled) {
    if (body.enabled == enabled || !endContactsOf(world, body) || body.enabled == enabled) return;
    switchBody(world, body, enabled);
    disturbSurroundings(world, body);
}

void switchBody(World& world, const Body& body, bool enabled) {
    makeRoomToReinstate(world, body, b2BodyType(body.type), enabled); // a disabled body had no contacts to end
    withdrawBody(world, body);
    Body& record = world.bodies.edit(body.index());
    record.enabled = enabled;
    record.resetSweep();
    reinstateBody(world, body);
}

void teleportBody(World& world, uint32_t index, b2Vec2 position, float angle) {
    Body& body = world.bodies.edit(index);
    makeRoomToPlaceProxies(world, body, b2BodyType(body.type));
    const bool turned = angle != angleOf(body), moves = turned || position != body.transform.p;
    if (turned || body.turns == 0) orient(body, angle); // A game that passes GetAngle back loses no precision by it.
    place(body, position);
    teleportProxies(world, body);
    if (!moves) return;
    disturbSurroundings(world, body);
    senseAgain(world, body);
    if (const Character* character = characterOf(world, index)) leaveGround(*character);
    if (world.uses(Feature::surfaces)) releaseFromOneWay(world, body);
}

void shiftBodies(World& world, b2Vec2 origin) {
    for (uint32_t index = world.state.newestBody; index != nullIndex; index = world.bodies[index].older) {
        Body& body = world.bodies.edit(index);
        body.transform.p -= origin;
        body.center -= origin;
        body.sweepCenter -= origin;
        for (uint32_t at = body.firstProxy; at != nullIndex; at = world.proxies[at].next) {
            Proxy& proxy = world.proxies.edit(at);
            shift(proxy.aabb, origin);
            shift(proxy.fat, origin);
            if (!proxy.placed) continue;
            SweptBounds& bounds = world.sweptBounds.edit(at);
            bounds = {bounds.swept.shifted(-origin), bounds.end.shifted(-origin)};
        }
    }
    world.tellWatchers(&Watcher::originShifted, origin);
    world.staticTree.shiftOrigin(origin);
    world.movingTree.shiftOrigin(origin);
}

} // namespace manybox
