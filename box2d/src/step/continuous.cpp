#include "step/continuous.h"

#include "base/waves.h"
#include "model/edges.h"
#include "step/impact_search.h"
#include "step/integration.h"

#include <algorithm>

namespace manybox {
namespace {

constexpr uint32_t candidateGrain = 64;
constexpr uint32_t impactGrain = 4;
constexpr uint32_t bodyGrain = 32;

/// How long a body flies on after an impact. A contact gets only so many impacts in a step, and under a raised
/// translation cap a body can use them up by rattling between two walls. It then waits here for the next step, or it
/// would leave through one.
float timeLeftFor(const World& world, const ImpactScene& scene, const Motion& body) {
    const float timeStep = world.state.lastTimeStep;
    const bool waits = world.state.maxTranslation > b2_maxTranslation &&
                       world.pairs[scene.links[0].contact->index].impactCount > b2_maxSubSteps &&
                       timeStep * body.linearVelocity.Length() > b2_maxTranslation;
    return waits ? 0.0f : (1.0f - scene.time) * timeStep;
}

} // namespace

bool Continuous::run(StepContext& step, PairSearch& pairs) {
    World& world = step.world;
    impacts_.clear();
    world.awakeContacts.collectCommon(world.impactContacts, firstCandidates_);
    Span<uint32_t> candidates{firstCandidates_.begin(), firstCandidates_.size()};
    while (true) {
        findImpacts(step, candidates);
        step.charge(&b2Profile::solveTOIFindMinContact);
        stageImpacts(step);
        if (staging_.count() == 0) return true;
        solveImpacts(step);
        deliverImpactReports(step);
        pairs.findContactsOf(step, {movedProxies_.begin(), movedProxies_.size()});
        if (world.state.subStepping) return false;
        candidates = chooseNextCandidates(step);
        step.charge(&b2Profile::solveTOI);
    }
}

/// Adds the candidates' impacts to those that are waiting, and sorts them.
void Continuous::findImpacts(StepContext& step, Span<uint32_t> candidates) {
    found_.reset(candidates.count);
    step.team.forEach(candidates.count, candidateGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        SharedList<Impact>::Writer writer(found_);
        for (uint32_t i = begin; i < end; ++i) {
            const float time = findImpactTime(step.world, candidates[i]);
            if (time != noImpact) writer.push({time, candidates[i]});
        }
    });
    for (const Impact& impact : found_.items()) impacts_.push(impact);
    std::sort(impacts_.begin(), impacts_.end(), [](const Impact& a, const Impact& b) {
        return a.time != b.time ? a.time < b.time : a.contact < b.contact;
    });
}

/// Leaves the impacts that must wait.
void Continuous::stageImpacts(StepContext& step) {
    staging_.beginRound(step, {impacts_.begin(), impacts_.size()});
    uint32_t waiting = 0;
    const auto positionOf = [&](const Impact& impact) { return uint32_t(&impact - impacts_.begin()); };
    forEachInWaves(
        Span<Impact>{impacts_.begin(), impacts_.size()},
        [&](const Impact& impact) { staging_.anticipateContacts(step.world, impact, positionOf(impact)); },
        [&](const Impact& impact) { staging_.anticipateBodies(step.world, impact); },
        [&](const Impact& impact) {
            if (step.world.corrects(b2_continuousSensors) && staging_.isFree(step.world.pairs[impact.contact]))
                sensors_.followToImpact(step, staging_, impact.contact, impact.time);
            if (staging_.offer(step, impact, positionOf(impact))) impacts_[waiting++] = impact;
        });
    impacts_.resize(waiting);
}

void Continuous::solveImpacts(StepContext& step) {
    World& world = step.world;
    escapes_.beginStage(world);
    movedProxies_.reserve(world.movingTree.itemCount());
    if (hasAudience(world)) world.impactReports.makeRoom(staging_.linkCount());
    step.overflows.beginStage(world);
    step.team.forEach(staging_.count(), impactGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        Escapes::Writer escaped(escapes_, world);
        for (uint32_t staged = begin; staged < end; ++staged) solveImpact(step, staged, escaped);
    });
    escapes_.endStage(world, step.team);
    step.overflows.endStage();

    movedProxies_.clear();
    for (const uint32_t body : staging_.bodies()) {
        if (!staging_.moves(body)) continue;
        for (uint32_t proxy = world.bodies[body].firstProxy; proxy != nullIndex; proxy = world.proxies[proxy].next)
            movedProxies_.push(proxy);
    }

    for (uint32_t staged = 0; hasAudience(world) && staged < staging_.count(); ++staged) {
        const ImpactScene scene = staging_.sceneOf(staged);
        for (uint32_t i = 0; i < scene.links.count; ++i)
            world.impactReports.push({scene.links[i].contact->index, scene.impulses[i]});
    }
}

/// Resolves an impact, and sends its dynamic bodies on for the rest of the step.
void Continuous::solveImpact(StepContext& step, uint32_t staged, Escapes::Writer& escaped) {
    World& world = step.world;
    const ImpactScene scene = staging_.sceneOf(staged);
    const Span<const uint32_t> bodies = staging_.bodiesOf(staged);
    const float time = staging_.timeOf(staged);
    for (uint32_t i = 0; i < bodies.count; ++i) { // a later impact's callback may have changed them
        scene.bodies[i].linearVelocity = world.bodies[bodies[i]].linearVelocity;
        scene.bodies[i].angularVelocity = world.bodies[bodies[i]].angularVelocity;
    }
    manybox::solveImpact(scene, world.state.lastVelocityIterations, world.state.blockSolve);
    if (!step.overflows.screenImpact(world, scene, bodies)) return;

    for (uint32_t i = 0; i < bodies.count; ++i) {
        const Motion& motion = scene.bodies[i];
        if (!motion.isDynamic() || !world.bodies[bodies[i]].awake) continue;
        Body& body = world.bodies.edit(bodies[i]);
        body.transform = motion.transform;
        body.center = motion.center;
        body.angle = motion.angle;
        Velocity velocity{motion.linearVelocity.x, motion.linearVelocity.y, motion.angularVelocity, 0.0f};
        const Displacement displacement =
            advance(velocity, timeLeftFor(world, scene, motion), world.state.maxTranslation, Displacement::settled);
        beginMove(body, velocity, displacement, time);
        finishMove(world, body, rotationOf(body.angle), false, escaped);
    }
}

/// The contacts of the bodies that moved have new times. The other waiting impacts keep theirs.
Span<uint32_t> Continuous::chooseNextCandidates(StepContext& step) {
    const World& world = step.world;
    uint32_t kept = 0;
    for (const Impact impact : impacts_) {
        const Pair& pair = world.pairs[impact.contact];
        if (!staging_.moves(pair.probeBody) && !staging_.moves(pair.frameBody)) impacts_[kept++] = impact;
    }
    impacts_.resize(kept);

    const Span<const uint32_t> bodies = staging_.bodies();
    const auto listContacts = [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        SharedList<uint32_t>::Writer candidates(laterCandidates_);
        for (const uint32_t body : Span<const uint32_t>{bodies.first + begin, end - begin}) {
            if (!staging_.moves(body)) continue;
            forEachContactOf(world.bodies[body], [&](uint32_t contact) {
                if (!world.impactContacts.contains(contact)) return;
                const Pair& pair = world.pairs[contact];
                const bool bothMoved = staging_.moves(pair.probeBody) && staging_.moves(pair.frameBody);
                candidates.pushIf(!bothMoved || body == pair.probeBody, contact);
            });
        }
    };
    uint32_t room = firstCandidates_.size();
    do {
        laterCandidates_.reset(room);
        step.team.forEach(bodies.count, bodyGrain, listContacts);
        room = laterCandidates_.count();
    } while (laterCandidates_.overflowed());
    return laterCandidates_.items();
}

void deliverImpactReports(StepContext& step) {
    World& world = step.world;
    if (world.impactReports.empty()) return;
    step.runClassic([&] {
        for (uint32_t i = 0; i < world.impactReports.size(); ++i) {
            const ImpactReport report = world.impactReports[i];
            if (report.contact == nullIndex) continue;
            world.impactReports.edit(i).contact = nullIndex;
            const Event event{Callback::postSolve, handleOf(world.contacts[report.contact]), nullptr, &report.impulse};
            if (callImmediateHere(world, event)) callClassic(world, event);
        }
    });
    world.impactReports.clear();
}

} // namespace manybox
