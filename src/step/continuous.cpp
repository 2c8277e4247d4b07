#include "step/continuous.h"

#include "base/waves.h"
#include "model/edges.h"
#include "step/impact_flight.h"
#include "step/impact_search.h"

#include <algorithm>

namespace manybox {
namespace {

// Most candidates are ruled out at once, so only many are worth waking helpers for. But the costly ones lie together.
constexpr uint32_t candidateGrain = 64;
constexpr uint32_t fineCandidateGrain = 16;

constexpr uint32_t surveyGrain = 16;
constexpr uint32_t impactGrain = 4;
constexpr uint32_t bodyGrain = 32;

} // namespace

bool Continuous::run(StepContext& step, PairSearch& pairs) {
    World& world = step.world;
    impacts_.clear();
    world.awakeContacts.collectCommon(world.impactContacts, firstCandidates_);
    Span<uint32_t> candidates{firstCandidates_.begin(), firstCandidates_.size()};
    while (true) {
        findImpacts(step, candidates);
        step.addProfileTime(&b2Profile::solveTOIFindMinContact);
        if (impacts_.empty() && !SensorSweep::isNeeded(world)) return true;
        surveyImpacts(step);
        stageImpacts(step);
        if (staging_.count() + lone_.count() == 0) return true;
        solveImpacts(step);
        if (movedBodies_.count() == 0) return true;
        if (!world.impactReports.empty()) step.deliverEvents([&] { deliverImpacts(world); });
        pairs.findContactsOf(step, {movedProxies_.items().first, movedProxies_.count()});
        if (world.state.subStepping) return false;
        candidates = chooseNextCandidates(step);
        step.addProfileTime(&b2Profile::solveTOI);
    }
}

/// Adds the candidates' impacts to those that are waiting, and sorts them.
void Continuous::findImpacts(StepContext& step, Span<uint32_t> candidates) {
    found_.reset(candidates.count);
    const uint32_t grain = step.team.hasStartedHelpers() ? fineCandidateGrain : candidateGrain;
    step.team.forEach(candidates.count, grain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        SharedList<Impact>::Writer writer(found_);
        for (uint32_t i = begin; i < end; ++i) {
            const float time = findImpactTime(step.world, candidates[i]);
            if (time != noImpact) writer.push({time, candidates[i]});
        }
    });
    for (const Impact& impact : found_.items()) impacts_.push(impact);
    std::sort(impacts_.begin(), impacts_.end(), [](const Impact& a, const Impact& b) { return a.precedes(b); });
}

void Continuous::surveyImpacts(StepContext& step) {
    surveyed_.reset(impacts_.size());
    step.team.forEach(impacts_.size(), surveyGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        for (uint32_t i = begin; i < end; ++i) surveyed_[i] = SurveyedImpact::of(step.world, impacts_[i]);
    });
}

/// Leaves the impacts that must wait.
void Continuous::stageImpacts(StepContext& step) {
    const World& world = step.world;
    staging_.beginRound(world, {surveyed_.begin(), surveyed_.size()});
    lone_.beginRound(step, surveyed_, toStage_);
    impacts_.clear();
    forEachInWaves(
        Span<uint32_t>{toStage_.begin(), toStage_.size()},
        [&](uint32_t position) { surveyed_[position].prefetchContacts(world); },
        [&](uint32_t position) { surveyed_[position].prefetchBodies(world); },
        [&](uint32_t position) {
            const SurveyedImpact& impact = surveyed_[position];
            if (SensorSweep::isNeeded(world) && staging_.isFree(world.pairs[impact.contact]))
                sensors_.followToImpact(step, staging_, impact.contact, impact.time);
            if (staging_.offer(step, impact, lone_.collisionsOf(position))) impacts_.push(impact);
        });
    if (SensorSweep::isNeeded(world)) sensors_.keepSweeps(world, staging_);
}

/// A later impact's callback may have edited a staged contact's manifold, through a pointer that the game kept.
void Continuous::observeStagedManifolds(StepContext& step) {
    step.nextStage();
    for (uint32_t staged = 0; step.isObserved() && staged < staging_.count(); ++staged)
        for (const ImpactScene::Link& link : staging_.sceneOf(staged).links)
            step.atSite({CallbackSite::manifoldEdit, link.contact->index});
    step.nextStage(); // The next round may begin with the same callback site.
}

void Continuous::solveImpacts(StepContext& step) {
    World& world = step.world;
    observeStagedManifolds(step);
    moveBuffer_.beginStage(world);
    movedBodies_.reset(world.bodies.size());
    movedProxies_.reset(world.movingTree.itemCount());
    const bool reports = isWanted(world, EventKind::impact);
    if (reports) world.impactReports.makeRoom(staging_.linkCount());
    step.overflows.beginStage(world);
    const uint32_t loneCount = lone_.count();
    const bool withHits = world.hooks.events.gathers(b2_hitEvents);
    if (withHits) step.hits.beginRound(loneCount * Shortlist::capacity + staging_.linkCount());
    step.team.forEach(loneCount + staging_.count(), impactGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        MoveWriter moves = moveWriterOf(world);
        const auto solve = [&](const ImpactScene& scene, Span<const uint32_t> bodies) {
            resolve(step, scene, bodies, moves);
        };
        if (begin < loneCount) lone_.setUp(step, staging_.claims, begin, b2Min(end, loneCount), solve);
        for (uint32_t i = b2Max(begin, loneCount); i < end; ++i)
            if (!staging_.isInVolley(i - loneCount))
                solve(staging_.sceneOf(i - loneCount), staging_.bodiesOf(i - loneCount));
    });
    solveVolleys(step);
    lone_.endRound(world);
    moveBuffer_.endStage(world, step.team);
    step.overflows.endStage();
    if (withHits) step.hits.endRound(world);

    for (uint32_t staged = 0; reports && staged < staging_.count(); ++staged) {
        const ImpactScene scene = staging_.sceneOf(staged);
        for (uint32_t i = 0; i < scene.links.count; ++i)
            world.impactReports.push({scene.links[i].contact->index, scene.impulses[i]});
    }
}

/// They share their targets, so they go one after another.
void Continuous::solveVolleys(StepContext& step) {
    MoveWriter moves = moveWriterOf(step.world);
    for (uint32_t staged = 0; staged < staging_.count(); ++staged)
        if (staging_.isInVolley(staged)) resolve(step, staging_.sceneOf(staged), staging_.bodiesOf(staged), moves);
}

Continuous::MoveWriter Continuous::moveWriterOf(World& world) {
    using Writer = SharedList<uint32_t>::Writer;
    return {{moveBuffer_, world}, Writer(movedBodies_), Writer(movedProxies_)};
}

/// Resolves an impact, and sends its dynamic bodies on for the rest of the step.
void Continuous::resolve(StepContext& step, const ImpactScene& scene, Span<const uint32_t> bodies, MoveWriter& moves) {
    World& world = step.world;
    for (uint32_t i = 0; i < bodies.count; ++i) {
        const Body& body = world.bodies[bodies[i]];
        scene.bodies[i].linearVelocity = body.linearVelocity; // a later impact's callback may have changed them
        scene.bodies[i].angularVelocity = body.angularVelocity;
        if (!body.isDynamic() || i == scene.target) continue;
        moves.bodies.push(bodies[i]);
        for (uint32_t proxy = body.firstProxy; proxy != nullIndex; proxy = world.proxies[proxy].next)
            moves.proxies.push(proxy);
    }
    const auto solve = [&] {
        solveImpact(world, scene, bodies);
        return step.overflows.screenImpact(world, scene, bodies);
    };
    const bool solved = world.hooks.events.gathers(b2_hitEvents) ? step.hits.watchImpact(world, scene, solve) : solve();
    if (!solved) return abandonImpact(world, scene, bodies);
    sendOn(world, scene, bodies, moves.escaped);
}

/// The contacts of the bodies that moved have new times. The other waiting impacts keep theirs.
Span<uint32_t> Continuous::chooseNextCandidates(StepContext& step) {
    const World& world = step.world;
    const Claims& claims = staging_.claims;
    uint32_t kept = 0;
    for (const Impact impact : impacts_) {
        const Pair& pair = world.pairs[impact.contact];
        if (!claims.moves(pair.probeBody) && !claims.moves(pair.frameBody)) impacts_[kept++] = impact;
    }
    impacts_.resize(kept);

    const Span<uint32_t> bodies = movedBodies_.items();
    const auto listContacts = [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        SharedList<uint32_t>::Writer candidates(laterCandidates_);
        for (const uint32_t body : Span<const uint32_t>{bodies.first + begin, end - begin}) {
            forEachContactOf(world.bodies[body], [&](uint32_t contact) {
                if (!world.impactContacts.contains(contact)) return;
                const Pair& pair = world.pairs[contact];
                const bool bothMoved = claims.moves(pair.probeBody) && claims.moves(pair.frameBody);
                candidates.pushIf(!bothMoved || body == pair.probeBody, contact);
            });
        }
    };
    uint32_t room = firstCandidates_.size();
    do {
        laterCandidates_.reset(room);
        step.team.forEach(bodies.count, bodyGrain, listContacts);
        room = laterCandidates_.count();
    } while (laterCandidates_.isTruncated());
    return laterCandidates_.items();
}

} // namespace manybox
