#include "step/impact_staging.h"

#include "model/anticipation.h"
#include "model/edges.h"
#include "model/islands.h"
#include "model/proxies.h"
#include "step/contact_update.h"
#include "step/impact_search.h"

#include <initializer_list>
#include <iterator>

namespace manybox {
namespace {

constexpr uint32_t shortlistGrain = 16;

/// An impact may wait for many rounds, each of which walks this far.
constexpr uint32_t maxShortlistWalk = 24;

/// Whether the edge leads to something that the body must not pass through.
bool mayTakePart(const Body& body, const b2ContactEdge& edge) {
    return body.bullet || !recordOf(edge.other).isDynamic() || recordOf(edge.other).bullet;
}

void announce(World& world, uint32_t index, bool touchChanged, const b2Manifold& oldManifold) {
    const bool touching = world.pairs[index].has(Pair::touching);
    b2Contact* contact = handleOf(world.contacts[index]);
    if (touchChanged) announceTouchChange(world, index);
    const Event preSolve{Callback::preSolve, contact, &oldManifold};
    if (touching && callImmediateHere(world, preSolve)) callClassic(world, preSolve);
}

/// Updates a contact at its bodies' present poses, with its callbacks. Returns whether it constrains.
bool updateNow(StepContext& step, uint32_t index, float time) {
    World& world = step.world;
    Pair& pair = world.pairs.edit(index);
    const b2Manifold oldManifold = world.contacts[index].manifold;
    ProbePose pose;
    const float drift = measureDrift(pair, world.bodies[pair.probeBody], world.bodies[pair.frameBody], pose);
    const bool kept = drift <= pair.slack && !wasEdited(world, index, pair);
    const bool touchChanged = !kept && recomputeManifold(world, index, pose, time);
    pair.set(Pair::enabled, true);
    if (pair.constrains() != pair.has(Pair::linked)) world.unsettledContacts.add(index);
    if (touchChanged) {
        wakeBody(world, pair.probeBody);
        wakeBody(world, pair.frameBody);
    }
    markMoment(world.hooks.observer);
    if (hasAudience(world) && (touchChanged || pair.has(Pair::touching)))
        step.runClassic([&] { announce(world, index, touchChanged, oldManifold); });
    return pair.constrains();
}

} // namespace

void ImpactStaging::beginRound(StepContext& step, Span<const Impact> impacts) {
    const World& world = step.world;
    shortlists_.reset(2 * impacts.count);
    step.team.forEach(impacts.count, shortlistGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        for (uint32_t i = begin; i < end; ++i) {
            const Contact& contact = world.contacts[impacts[i].contact];
            shortlists_[2 * i] = shortlistOf(*contact.bodyA, contact);
            shortlists_[2 * i + 1] = shortlistOf(*contact.bodyB, contact);
        }
    });
    ++round_;
    while (claims_.size() < world.bodies.size()) claims_.push(0);
    staged_.clear();
    bodies_.clear();
    motions_.clear();
    links_.clear();
}

ImpactStaging::Shortlist ImpactStaging::shortlistOf(const Body& body, const Contact& struck) {
    Shortlist list{{nullIndex, nullIndex, nullIndex, nullIndex}, body.isDynamic() ? body.contacts : nullptr};
    // A bullet's contacts all count.
    for (uint32_t seen = 0, count = 0; !body.bullet && list.unseen != nullptr && seen < maxShortlistWalk; ++seen) {
        const b2ContactEdge* edge = std::exchange(list.unseen, list.unseen->next);
        if (edge->contact != &struck && mayTakePart(body, *edge))
            list.contacts[count++] = recordOf(edge->contact).index;
        if (count == std::size(list.contacts)) break;
    }
    return list;
}

void ImpactStaging::anticipateContacts(const World& world, const Impact& impact, uint32_t position) const {
    const auto anticipateUpdate = [&](uint32_t contact) {
        anticipateContact(world, contact);
        prefetch(&world.contacts[contact].manifold);
    };
    anticipateUpdate(impact.contact);
    for (const Shortlist& shortlist : Span<const Shortlist>{&shortlists_[2 * position], 2})
        for (const uint32_t contact : shortlist.contacts)
            if (contact != nullIndex) anticipateUpdate(contact);
}

void ImpactStaging::anticipateBodies(const World& world, const Impact& impact) const {
    const Pair& pair = world.pairs[impact.contact];
    manybox::anticipateBodies(world, impact.contact);
    anticipateProxies(world, pairKey(pair.proxyA, pair.proxyB));
    for (const uint32_t body : {pair.probeBody, pair.frameBody}) prefetch(&claims_[body]);
}

bool ImpactStaging::offer(StepContext& step, const Impact& impact, uint32_t position) {
    const World& world = step.world;
    const Pair& pair = world.pairs[impact.contact];
    if (!pair.has(Pair::enabled) || !world.impactContacts.contains(impact.contact)) return false; // a callback's doing
    if (isFree(pair)) {
        stage(step, impact, &shortlists_[2 * position]);
        return false;
    }
    // Its other body may yet be struck at this time, so that body's later impacts must wait too.
    for (const uint32_t body : {pair.probeBody, pair.frameBody})
        if (world.bodies[body].isDynamic() && !isClaimed(body)) claims_[body] = 2 * round_;
    return true;
}

void ImpactStaging::stage(StepContext& step, const Impact& impact, const Shortlist* shortlists) {
    World& world = step.world;
    Pair& pair = world.pairs.edit(impact.contact);
    pair.impactCount = uint8_t(pair.impactStep == world.state.stepCount ? pair.impactCount + 1 : 1);
    pair.impactStep = world.state.stepCount;
    rewind(world, pair.bodyA(), impact.time);
    rewind(world, pair.bodyB(), impact.time);

    if (updateNow(step, impact.contact, impact.time)) {
        Staged staged{impact.time, bodies_.size(), 0, links_.size(), 0};
        addLink(world, staged, impact.contact);
        addNeighbours(step, staged, world.bodies[pair.bodyA()], shortlists[0]);
        addNeighbours(step, staged, world.bodies[pair.bodyB()], shortlists[1]);
        staged_.push(staged);
        for (const uint32_t body : bodiesOf(count() - 1)) {
            wakeBody(world, body);
            motions_.push(world.bodies[body]);
            if (world.bodies[body].isDynamic()) claims_[body] = 2 * round_ + 1;
        }
        impulses_.reset(links_.size());
        if (world.bodies[pair.probeBody].bullet) holdTargets(world, pair.probeBody, pair.frameBody, impact.time);
        if (world.bodies[pair.frameBody].bullet) holdTargets(world, pair.frameBody, pair.probeBody, impact.time);
    } else {
        pair.set(Pair::enabled, false); // until its next update, so that the body flies on
        world.unsettledContacts.add(impact.contact);
    }
    unwind(world);
}

/// An impact erases the earlier part of a body's sweep. So what a bullet may strike on its rebound must keep its sweep,
/// and wait with its own later impacts, until the next round has searched the bullet's new path. The masks
/// count even under a custom filter, whose presence must change no result: they let a spray of pellets share a round.
void ImpactStaging::holdTargets(const World& world, uint32_t bullet, uint32_t struck, float time) {
    const Body& body = world.bodies[bullet];
    if (!body.isDynamic()) return;
    const float speed = body.linearVelocity.Length() + 2.0f * world.bodies[struck].linearVelocity.Length();
    const float range = b2Min(speed * (1.0f - time) * world.state.lastTimeStep, world.state.maxTranslation);
    for (uint32_t index = body.firstProxy; index != nullIndex; index = world.proxies[index].next) {
        const Proxy& proxy = world.proxies[index];
        b2AABB box;
        QuadBox::around(world.convexes[proxy.convex], body.transform).widened(range).storeIn(box);
        world.movingTree.query(box, [&](uint32_t found) {
            const Proxy& target = world.proxies[found];
            if (target.bodyType == b2_dynamicBody && !isClaimed(target.body) && b2TestOverlap(target.aabb, box) &&
                filtersAllowContact(recordOf(proxy.fixture).filter, recordOf(target.fixture).filter))
                claims_[target.body] = 2 * round_;
            return true;
        });
    }
}

/// Adds what else one of the two bodies touches at that time, among the things that it must not pass through.
void ImpactStaging::addNeighbours(StepContext& step, Staged& staged, const Body& body, const Shortlist& shortlist) {
    const auto hasRoom = [&] { return staged.linkCount < ImpactScene::maxContacts; };
    for (const uint32_t contact : shortlist.contacts)
        if (contact != nullIndex && hasRoom()) addNeighbour(step, staged, body, contact);
    for (const b2ContactEdge* edge = shortlist.unseen; edge != nullptr && hasRoom(); edge = edge->next)
        if (mayTakePart(body, *edge)) addNeighbour(step, staged, body, recordOf(edge->contact).index);
}

void ImpactStaging::addNeighbour(StepContext& step, Staged& staged, const Body& body, uint32_t index) {
    World& world = step.world;
    const Contact& contact = world.contacts[index];
    const Body& other = contact.bodyA == &body ? *contact.bodyB : *contact.bodyA;
    if (other.isDynamic() && (isClaimed(other.index()) || other.sweepStart > staged.time)) return;
    bool linked = false;
    for (uint32_t i = 0; i < staged.linkCount; ++i) linked |= links_[staged.firstLink + i].contact == &contact;
    if (linked || world.pairs[index].has(Pair::sensor)) return;

    const bool newcomer = positionOf(staged, other.index()) == staged.bodyCount;
    if (newcomer) rewind(world, other.index(), staged.time);
    if (updateNow(step, index, staged.time)) {
        addLink(world, staged, index);
    } else if (newcomer) {
        unwindLast(world);
    }
}

void ImpactStaging::addLink(const World& world, Staged& staged, uint32_t contact) {
    const auto place = [&](uint32_t body) {
        const uint32_t position = positionOf(staged, body);
        if (position == staged.bodyCount) {
            bodies_.push(body);
            ++staged.bodyCount;
        }
        return uint8_t(position);
    };
    const uint8_t bodyA = place(world.pairs[contact].bodyA());
    const uint8_t bodyB = place(world.pairs[contact].bodyB());
    links_.push({&world.contacts[contact], bodyA, bodyB});
    ++staged.linkCount;
}

/// The body count, if it is not there.
uint32_t ImpactStaging::positionOf(const Staged& staged, uint32_t body) const {
    uint32_t position = 0;
    while (position < staged.bodyCount && bodies_[staged.firstBody + position] != body) ++position;
    return position;
}

ImpactScene ImpactStaging::sceneOf(uint32_t index) {
    const Staged& staged = staged_[index];
    return {staged.time,
            {&motions_[staged.firstBody], staged.bodyCount},
            {&links_[staged.firstLink], staged.linkCount},
            {&impulses_[staged.firstLink], staged.linkCount}};
}

void ImpactStaging::rewind(World& world, uint32_t index, float time) {
    const Body& body = world.bodies[index];
    rewound_.push({body.awake ? index : nullIndex, body.transform, body.center, body.angle});
    if (!body.awake) return;
    const SweepPoint point = sweepPointOf(body, time);
    world.bodies.edit(index).moveTo(point.center, point.angle);
}

void ImpactStaging::unwindLast(World& world) {
    const Rewound rewound = rewound_.pop();
    if (rewound.body == nullIndex) return;
    Body& body = world.bodies.edit(rewound.body);
    // A body that the listener has put to sleep stays where it saw it.
    if (!body.awake) {
        const EngineFloatMode mode; // an exception comes here in the game's
        return teleportProxies(world, body);
    }
    body.transform = rewound.transform;
    body.center = rewound.center;
    body.angle = rewound.angle;
}

void ImpactStaging::unwind(World& world) {
    while (!rewound_.empty()) unwindLast(world);
}

} // namespace manybox
