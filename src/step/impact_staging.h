// Sets up the impacts of one round of continuous collision, one after another on the calling thread, and keeps them
// for the solver.
#pragma once

#include "step/impact_setup.h"
#include "step/impact_volleys.h"

namespace manybox {

class ImpactStaging {
public:
    void beginRound(const World& world, Span<const SurveyedImpact> impacts);

    /// Call for the round's impacts in order of time. An impact waits for a later round if an earlier one involves one
    /// of its dynamic bodies, and is dropped if its shapes do not touch after all or PreSolve vetoes it. Returns
    /// whether it must wait. `early` may be null.
    bool offer(StepContext& step, const SurveyedImpact& impact, EarlyCollisions* early);

    /// Whether neither of its bodies has an earlier impact in this round.
    bool isFree(const Pair& pair) const {
        return !claims.isClaimed(pair.probeBody) && !claims.isClaimed(pair.frameBody);
    }

    uint32_t count() const { return staged_.size(); }
    uint32_t linkCount() const { return links_.size(); }
    bool isInVolley(uint32_t staged) const { return staged_[staged].target != nullIndex; }
    ImpactScene sceneOf(uint32_t stagedIndex);
    Span<const uint32_t> bodiesOf(uint32_t staged) const {
        return {&bodies_[staged_[staged].firstBody], staged_[staged].bodyCount};
    }

    Claims claims;

    /// The calling thread's. It outlasts a callback that leaves abruptly.
    Rewinder rewinder;

private:
    struct Staged {
        float time;
        uint32_t target;
        uint32_t firstBody, bodyCount;
        uint32_t firstLink, linkCount;
        uint32_t firstJoint, jointCount;
    };

    bool mustWait(const World& world, const SurveyedImpact& impact, uint32_t target) const;
    void stage(StepContext& step, const SurveyedImpact& impact, uint32_t target, EarlyCollisions* early);
    void keep(const ImpactScene& scene, Span<const uint32_t> bodies);
    void holdTargets(const World& world, uint32_t bullet, uint32_t struck, float time);

    Volleys volleys_;
    Array<Staged> staged_;
    Array<uint32_t> joints_;
    Array<uint32_t> bodies_;
    Array<Motion> motions_;
    Array<ImpactScene::Link> links_;
    Array<b2ContactImpulse> impulses_;
};

} // namespace manybox
