// Sets up one impact.
//
// Its bodies are wound back to its time, so that the listener sees them there. Their contacts are updated, and copies
// of all that touch are kept for the solver.
#pragma once

#include "step/context.h"
#include "step/drift.h"
#include "step/early_collisions.h"
#include "step/rewinder.h"
#include "tasks/shared_list.h"

namespace manybox {

class ImpactSetup {
public:
    /// A worker gives a list for the contacts that become unsettled. See LoneImpacts for what else it must ensure.
    ImpactSetup(StepContext& step, const Claims& claims, Rewinder& rewinder, SharedIndices::Writer* unsettled = nullptr)
        : step_(step), world_(step.world), claims_(claims), rewinder_(rewinder), unsettled_(unsettled) {}

    /// Returns false if the shapes do not touch after all, or PreSolve vetoes the impact. Either way, the caller has
    /// the bodies to unwind. `target` is the body that keeps its course, if any. See Volleys.
    bool assemble(const SurveyedImpact& impact, uint32_t target = nullIndex, EarlyCollisions* early = nullptr);

    Span<const uint32_t> bodies() const { return {bodies_, bodyCount_}; }
    ImpactScene scene() {
        return {time_,
                target_,
                {motions_, bodyCount_},
                {links_, linkCount_},
                {joints_, jointCount_},
                {impulses_, linkCount_}};
    }

private:
    bool update(uint32_t contactIndex);
    bool renewManifold(uint32_t contactIndex, const ProbePose& pose);
    void unsettle(uint32_t contact);
    void addNeighbours(const Body& body, const Shortlist& shortlist);
    void addNeighbour(const Body& body, uint32_t contactIndex);
    void addLinkage(const Contact& contact);
    void addLink(uint32_t contact);
    uint32_t positionOf(uint32_t body) const;

    StepContext& step_;
    World& world_;
    const Claims& claims_;
    Rewinder& rewinder_;
    SharedIndices::Writer* unsettled_;
    EarlyCollisions* early_ = nullptr;
    float time_ = 0.0f;
    uint32_t bodyCount_ = 0;
    uint32_t linkCount_ = 0;
    uint32_t jointCount_ = 0;
    uint32_t target_ = nullIndex;
    uint32_t joints_[ImpactScene::maxJoints];
    uint32_t bodies_[ImpactScene::maxBodies];
    Motion motions_[ImpactScene::maxBodies];
    ImpactScene::Link links_[ImpactScene::maxContacts];
    b2ContactImpulse impulses_[ImpactScene::maxContacts];
};

} // namespace manybox
