// Sets up the impacts of one round of continuous collision, one after another on the calling thread.
//
// The bodies of an impact are wound back to its time, so that the listener sees them there. Their contacts are updated,
// and copies of all that touch are kept for the solver. Then the bodies are put back.
#pragma once

#include "solver/impact_solver.h"
#include "step/context.h"

namespace manybox {

struct Impact {
    float time;
    uint32_t contact;
};

class ImpactStaging {
public:
    /// Threads look over the contacts of the impacts' bodies.
    void beginRound(StepContext& step, Span<const Impact> impacts);

    /// Two stages that start to load what `offer` will touch. Other threads have written much of it.
    void anticipateContacts(const World& world, const Impact& impact, uint32_t position) const;
    void anticipateBodies(const World& world, const Impact& impact) const;

    /// Call for each position of the round's impacts, which are in order of time. An impact waits for a later round if
    /// an earlier one involves one of its dynamic bodies, and is dropped if its shapes do not touch after all or
    /// PreSolve vetoes it. Returns whether it must wait.
    bool offer(StepContext& step, const Impact& impact, uint32_t position);

    /// Whether neither of its bodies has an earlier impact in this round.
    bool isFree(const Pair& pair) const { return !isClaimed(pair.probeBody) && !isClaimed(pair.frameBody); }

    /// Places a body where it was at a fraction of the step, until `unwind`.
    void rewind(World& world, uint32_t bodyIndex, float time);

    /// Puts back the bodies that are wound back, also after a callback has left abruptly.
    void unwind(World& world);

    uint32_t count() const { return staged_.size(); }
    uint32_t linkCount() const { return links_.size(); }
    float timeOf(uint32_t staged) const { return staged_[staged].time; }
    ImpactScene sceneOf(uint32_t stagedIndex);
    Span<const uint32_t> bodiesOf(uint32_t staged) const {
        return {&bodies_[staged_[staged].firstBody], staged_[staged].bodyCount};
    }

    /// Whether a staged impact moves this body.
    bool moves(uint32_t body) const { return claims_[body] == 2 * round_ + 1; }

    /// Those of all staged impacts, moved or not.
    Span<const uint32_t> bodies() const { return {bodies_.begin(), bodies_.size()}; }

private:
    struct Staged {
        float time;
        uint32_t firstBody, bodyCount;
        uint32_t firstLink, linkCount;
    };

    /// The contacts of a body that may take part in its impact. Most of a pile's cannot, and a walk along a list waits
    /// for memory at every link, so workers pick out the first few.
    struct Shortlist {
        uint32_t contacts[4];        ///< nullIndex after the last.
        const b2ContactEdge* unseen; ///< Where the walk goes on.
    };

    struct Rewound {
        uint32_t body;
        b2Transform transform;
        b2Vec2 center;
        float angle;
    };

    bool isClaimed(uint32_t body) const { return claims_[body] >= 2 * round_; }
    static Shortlist shortlistOf(const Body& body, const Contact& struck);
    void stage(StepContext& step, const Impact& impact, const Shortlist* shortlists);
    void holdTargets(const World& world, uint32_t bullet, uint32_t struck, float time);
    void addNeighbours(StepContext& step, Staged& staged, const Body& body, const Shortlist& shortlist);
    void addNeighbour(StepContext& step, Staged& staged, const Body& body, uint32_t index);
    void addLink(const World& world, Staged& staged, uint32_t contact);
    uint32_t positionOf(const Staged& staged, uint32_t body) const;
    void unwindLast(World& world);

    uint64_t round_ = 0;
    Array<uint64_t> claims_;      ///< By body: twice the last round in which it had to wait, plus one if it was moved.
    Array<Shortlist> shortlists_; ///< Two for each impact of the round.
    Array<Rewound> rewound_;
    Array<Staged> staged_;
    Array<uint32_t> bodies_;
    Array<Motion> motions_;
    Array<ImpactScene::Link> links_;
    Array<b2ContactImpulse> impulses_;
};

} // namespace manybox
