#include "step/impact_setup.h"

#include "model/characters.h"
#include "model/islands.h"
#include "solver/corrections/conservative_restitution.h"
#include "step/contact_update.h"
#include "step/corrections/seamless_ground.h"
#include "step/impact_linkage.h"

namespace manybox {
namespace {

void deliverUpdate(World& world, uint32_t index, bool touchChanged, const b2Manifold& oldManifold) {
    if (touchChanged) deliverTouchChange(world, index);
    if (world.pairs[index].has(Pair::touching))
        offerAndDeliver(world, {EventKind::preSolve, handleOf(world.contacts[index]), &oldManifold});
    noteVeto(world, index);
}

} // namespace

bool ImpactSetup::assemble(const SurveyedImpact& impact, uint32_t target, EarlyCollisions* early) {
    early_ = early;
    time_ = impact.time;
    bodyCount_ = linkCount_ = jointCount_ = 0;
    Pair& pair = world_.pairs.edit(impact.contact);
    pair.impactCount = uint8_t(pair.impactStep == world_.state.stepCount ? b2Min(pair.impactCount + 1, UINT8_MAX) : 1);
    pair.impactStep = world_.state.stepCount;
    rewinder_.rewind(world_, pair.bodyA(), time_);
    rewinder_.rewind(world_, pair.bodyB(), time_);
    if (!update(impact.contact)) {
        pair.set(Pair::enabled, false); // until its next update, so that the body flies on
        unsettle(impact.contact);
        return false;
    }

    addLink(impact.contact);
    target_ = target == nullIndex ? nullIndex : positionOf(target);
    if (pair.bodyA() != target) addNeighbours(world_.bodies[pair.bodyA()], impact.ofBodyA);
    if (pair.bodyB() != target) addNeighbours(world_.bodies[pair.bodyB()], impact.ofBodyB);
    const Contact& contact = world_.contacts[impact.contact];
    if (target == nullIndex && mayShareBounce(world_, contact) && strikes(contact)) addLinkage(contact);
    for (uint32_t i = 0; i < bodyCount_; ++i) {
        wakeBody(world_, bodies_[i]);
        motions_[i] = world_.bodies[bodies_[i]];
    }
    return true;
}

/// Updates a contact at its bodies' present poses, with its callbacks. Returns whether it constrains.
bool ImpactSetup::update(uint32_t index) {
    step_.atSite({CallbackSite::manifoldEdit, index});
    Pair& pair = world_.pairs.edit(index);
    const b2Manifold oldManifold = world_.contacts[index].manifold;
    ProbePose pose;
    const float drift = measureDrift(pair, world_.bodies[pair.probeBody], world_.bodies[pair.frameBody], pose);
    const bool kept = drift <= pair.slack && !wasEdited(world_, index, pair);
    const bool touchChanged = !kept && renewManifold(index, pose);
    if (!kept && step_.isObserved()) world_.hooks.observer->manifoldWritten(index);
    pair.set(Pair::enabled, true);
    if (pair.constrains() != pair.has(Pair::linked)) unsettle(index);
    if (touchChanged) {
        wakeBody(world_, pair.probeBody);
        wakeBody(world_, pair.frameBody);
    }
    step_.nextStage();
    if (isWanted(world_, EventKind::begin) && (touchChanged || pair.has(Pair::touching)))
        step_.deliverEvents([&] { deliverUpdate(world_, index, touchChanged, oldManifold); });
    return pair.constrains();
}

bool ImpactSetup::renewManifold(uint32_t index, const ProbePose& pose) {
    Collision* const found = early_ != nullptr ? early_->of(world_, index) : nullptr;
    return found != nullptr ? adoptCollision(world_, index, pose, *found)
                            : recomputeManifold(world_, index, pose, time_);
}

void ImpactSetup::unsettle(uint32_t contact) {
    unsettled_ != nullptr ? unsettled_->add(contact) : world_.unsettledContacts.add(contact);
}

/// Adds what else one of the two bodies touches at that time, among the things that it must not pass through.
void ImpactSetup::addNeighbours(const Body& body, const Shortlist& shortlist) {
    const auto hasRoom = [&] { return linkCount_ < ImpactScene::maxContacts; };
    for (const uint32_t contact : shortlist)
        if (hasRoom()) addNeighbour(body, contact);
    for (const b2ContactEdge* edge = shortlist.unseen; edge != nullptr && hasRoom(); edge = edge->next)
        if (mayTakePart(body, *edge)) addNeighbour(body, recordOf(edge->contact).index);
}

void ImpactSetup::addNeighbour(const Body& body, uint32_t index) {
    const Contact& contact = world_.contacts[index];
    const Body& other = contact.bodyA == &body ? *contact.bodyB : *contact.bodyA;
    if (other.isDynamic() && (claims_.isClaimed(other.index()) || other.sweepStart > time_)) return;
    bool linked = false;
    for (uint32_t i = 0; i < linkCount_; ++i) linked |= links_[i].contact == &contact;
    if (linked || world_.pairs[index].has(Pair::sensor) || standsOn(other, body)) return; // see releaseGround

    const bool newcomer = positionOf(other.index()) == bodyCount_;
    if (newcomer) rewinder_.rewind(world_, other.index(), time_);
    if (update(index)) {
        addLink(index);
    } else if (newcomer) {
        rewinder_.unwindLast(world_);
    }
}

/// Adds the joined bodies, with what they touch.
void ImpactSetup::addLinkage(const Contact& contact) {
    const Linkage linkage(world_, claims_, contact);
    for (const uint32_t body : linkage.joinedBodies()) {
        if (positionOf(body) < bodyCount_) continue;
        rewinder_.rewind(world_, body, time_);
        bodies_[bodyCount_++] = body;
    }
    for (const uint32_t index : linkage.joinedBodies()) {
        const Body& body = world_.bodies[index];
        if (body.sweepStart <= time_) addNeighbours(body, {{}, 0, false, body.contacts});
    }
    jointCount_ = linkage.listJoints(joints_);
}

void ImpactSetup::addLink(uint32_t contact) {
    const auto place = [&](uint32_t body) {
        const uint32_t position = positionOf(body);
        if (position == bodyCount_) bodies_[bodyCount_++] = body;
        return uint8_t(position);
    };
    const uint8_t bodyA = place(world_.pairs[contact].bodyA());
    const uint8_t bodyB = place(world_.pairs[contact].bodyB());
    links_[linkCount_++] = {&world_.contacts[contact], bodyA, bodyB};
}

/// The body count, if it is not there.
uint32_t ImpactSetup::positionOf(uint32_t body) const {
    uint32_t position = 0;
    while (position < bodyCount_ && bodies_[position] != body) ++position;
    return position;
}

} // namespace manybox
