#include "step/lone_impacts.h"

#include "base/sort.h"

#include <algorithm>

namespace manybox {
namespace {

constexpr uint32_t loneBodyGrain = 4;

/// Events, sensors and a recording need the order of time, a bullet's impact can make any body near it wait, and a
/// bounce can take joined bodies with it.
bool allowsLoneImpacts(const World& world, Span<const SurveyedImpact> impacts) {
    return !followsEvents(world) && !world.followsSensors() &&
           std::none_of(impacts.begin(), impacts.end(),
                        [](const SurveyedImpact& one) { return one.involvesBullet || one.mayShareBounce; });
}

} // namespace

void LoneImpacts::beginRound(StepContext& step, const Array<SurveyedImpact>& impacts, Array<uint32_t>& others) {
    impacts_ = {impacts.begin(), impacts.size()};
    keys_.clear();
    earlySlots_.clear();
    others.clear();
    const bool setsUp = allowsLoneImpacts(step.world, impacts_);
    const bool collidesEarly = !setsUp && step.team.size() > 1 && !step.isObserved();
    // The scratch grows only when the list of impacts does, and not with each larger share of lone ones.
    const uint32_t room = setsUp || collidesEarly ? impacts.capacity() : 0;
    keys_.reserve(room);
    sortScratch_.reserve(room);
    for (uint32_t position = 0; position < impacts.size(); ++position) {
        const uint32_t body = impacts[position].loneBody;
        if (body != nullIndex && room > 0) keys_.push(uint64_t(body) << 32 | position);
        if (body == nullIndex || !setsUp) others.push(position);
    }
    sortDistinct({keys_.begin(), keys_.size()}, sortScratch_);
    if (collidesEarly) collideEarly(step, room);
    unsettled_.reset(setsUp ? room * Shortlist::capacity : 0);
}

/// For each body's earliest impact, since the later ones mostly lapse. It leaves none for setUp.
void LoneImpacts::collideEarly(StepContext& step, uint32_t room) {
    World& world = step.world;
    early_.reserveExactly(room);
    earlySlots_.reserve(room);
    earlySlots_.assign(impacts_.count, nullIndex);
    uint32_t bodyCount = 0;
    for (uint32_t item = 0; item < count(); ++item) {
        if (!isEarliest(item)) continue;
        earlySlots_[uint32_t(keys_[item])] = bodyCount;
        keys_[bodyCount++] = keys_[item];
    }
    early_.reset(bodyCount);
    world.changedByGame.set(false);
    step.team.forEach(bodyCount, loneBodyGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        for (uint32_t item = begin; item < end; ++item) early_[item].find(world, impactAt(item));
    });
    keys_.clear();
}

/// Tries the impacts of one body, from its earliest. The later ones lapse when it moves.
bool LoneImpacts::assembleFirst(World& world, uint32_t first, ImpactSetup& setup, Rewinder& rewinder) const {
    for (uint32_t item = first; item < count() && bodyAt(item) == bodyAt(first); ++item) {
        const SurveyedImpact& impact = impactAt(item);
        if (!impact.isPending(world)) continue;
        const bool holds = setup.assemble(impact);
        rewinder.unwind(world);
        if (holds) return true;
    }
    return false;
}

} // namespace manybox
