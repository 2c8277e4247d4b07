#include "step/impact_volleys.h"

#include <initializer_list>

namespace manybox {
namespace {

/// Up to this many bullets, each gives the body a new sweep.
constexpr uint32_t maxSingleBullets = b2_maxTOIContacts;

bool isUnderVolley(const Body& body) {
    uint32_t count = 0;
    for (const b2ContactEdge* edge = body.contacts; edge != nullptr && count <= maxSingleBullets; edge = edge->next)
        count += recordOf(edge->other).bullet ? 1 : 0;
    return count > maxSingleBullets;
}

} // namespace

void Volleys::beginRound(const World& world, Span<const SurveyedImpact> impacts) {
    for (const uint32_t body : targets_) impactsLeft_[body] = 0;
    targets_.clear();
    for (const SurveyedImpact& impact : impacts) {
        if (impact.target == nullIndex) continue;
        while (impactsLeft_.size() < world.bodies.size()) impactsLeft_.push(0);
        if (impactsLeft_[impact.target] == 0) targets_.push(impact.target);
        ++impactsLeft_[impact.target];
    }
    for (const uint32_t body : targets_)
        if (impactsLeft_[body] == 1 || !isUnderVolley(world.bodies[body])) impactsLeft_[body] = 0;
}

uint32_t Volleys::takeTarget(const SurveyedImpact& impact, const Pair& pair) {
    if (targets_.empty()) return nullIndex;
    // Any other impact changes a target's course, and the bullets after it must find the new one.
    for (const uint32_t body : {pair.probeBody, pair.frameBody})
        if (body != impact.target) impactsLeft_[body] = 0;
    if (impact.target == nullIndex || impactsLeft_[impact.target] <= 1) return nullIndex;
    --impactsLeft_[impact.target];
    return impact.target;
}

} // namespace manybox
