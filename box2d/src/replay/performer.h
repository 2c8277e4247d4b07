// Makes one recorded call on a world, with all that the game did inside it.
//
// The call's callback sites are indexed first. As the engine comes to a callback site, the performer looks it up and
// makes its calls, which may have callback sites of their own. Where the game threw or jumped, the performer jumps.
//
// Once a replay has taken another course, the moments no longer match. A callback site is then known by its kind and
// its subject alone, and the calls of one that never comes are made afterwards.
#pragma once

#include "record/frame_hash.h"
#include "record/subject.h"
#include "replay/game_snapshots.h"
#include "replay/listener_proxy.h"
#include "snapshot/shape_bytes.h"

#include <csetjmp>
#include <optional>

namespace manybox {

class Performer final : public Observer, public Playback {
public:
    /// `world` is the handle's own pointer, which a load changes.
    Performer(b2World& handle, World* const& world, const Script& script, GameSnapshots& snapshots,
              const b2ReplayLimits& limits);

    /// Makes the outermost call at a position, and returns the position after it. Then see `problem` and `differs`.
    uint32_t perform(uint32_t position, bool heard);

    /// Compares the world with a mark::frameEnd.
    void checkFrame(const Record& record);

    /// Before the world is put back to a keyframe or loaded.
    void prepareForJump();

    Problem problem;
    bool differs = false; ///< The world has not done what was recorded.
    bool lenient = false; ///< It is not expected to.
    b2TaskExecutor* executor = nullptr;
    ListenerProxy listeners;

    void loadWorld(const WorldImage& image) override;
    void step(float timeStep, uint32_t velocityIterations, uint32_t positionIterations, bool blockSolve) override;
    void saveSnapshot(const StoredSelection& selection) override;
    void restoreSnapshot(uint32_t save, const StoredSelection& selection) override;
    void setForces(b2Body* body, b2Vec2 force, float torque) override;
    void setVelocities(b2Body* body, b2Vec2 linear, float angular) override;
    void setManifold(b2Contact* contact, const b2Manifold& manifold) override;
    void commitShape(b2Fixture* fixture, const b2Shape* shape) override;
    void answerFilter(bool collide) override { answer_ = collide; }
    void weighAs(float mass, b2Vec2 center, float spin) override { part_ = {mass, center, spin}; }
    void endMassSum(b2Body* body) override;
    void showEdits(const ByteRun& edits) override;

    bool beginStep(float /*timeStep*/, int32_t /*velocityIterations*/, int32_t /*positionIterations*/,
                   bool /*blockSolve*/) override {
        return blockSolve_;
    }
    void endStep(bool /*thrown*/) override {}
    void nextMoment() override { ++moment_; }
    uint32_t enter(const CallbackSite& /*site*/) override { return 0; }
    bool leave(const CallbackSite& site, uint32_t ticket, bool answer) override;
    bool weigh(const Fixture& fixture, bool edited, MassPart& part) override;
    void shapeEdited(const Fixture& /*fixture*/) override {}
    void massSumEnded(uint32_t /*body*/) override {}
    void manifoldsWritten() override {}
    void lendManifolds(Span<const uint32_t> /*contacts*/) override {}

private:
    friend class Dispatcher;

    /// Stands for the kind of callback site around an outermost call.
    static constexpr uint32_t noSite = CallbackSite::kindCount;

    struct Cue {
        SiteName name;
        uint32_t position; ///< Of its first call.
        bool taken;
    };

    /// A call under way. Its cues are those from `firstCue` on.
    struct Act {
        uint32_t firstCue;
        Act* outer;
        std::jmp_buf exit;
    };

    uint32_t performCall(uint32_t position, uint32_t siteKind);
    uint32_t gatherCues(uint32_t position);
    void act(const Record& record);
    void judge(const Call& call, const HeldError& refusal);
    Cue* findCue(const CallbackSite& site);
    void follow(Cue& cue, bool mayEscape);
    void followMissedCues();
    bool mayStand(Place place, uint32_t siteKind) const;

    /// Reads the arguments and calls the method. It is in dispatcher.cpp.
    void dispatch(const Record& record);

    b2BodySelection selectionOf(const StoredSelection& selection);
    bool checkProxyLimit(uint64_t added);
    void fail(const Problem& cause);

    b2World& handle_;
    World* const& world_;
    const Script& script_;
    GameSnapshots& snapshots_;
    b2ReplayLimits limits_;

    uint32_t position_ = 0; ///< Of the outermost call.
    bool heard_ = false;
    Array<Cue> cues_;
    Act* act_ = nullptr;
    uint32_t moment_ = 0;
    bool stepping_ = false;
    bool escaped_ = false, thrown_ = false;

    FrameHash hash_;
    bool blockSolve_ = true;
    std::optional<bool> answer_;
    MassPart part_ = {};
    AnyShape shapeRoom_;
    Array<const b2Body*> selected_;
};

} // namespace manybox
