// What an observer sees of a step.
#include "model/world.h"
#include "support/callbacks.h"
#include "support/sandbox.h"

#include <optional>

using namespace manybox;
using namespace manybox::testing;

namespace {

/// Logs the letters of Events before each classic callback, ')' after it, and '+' or '-' for the filter's answers.
class Witness final : public Observer {
public:
    std::string log;
    std::optional<bool> verdict;

    explicit Witness(const b2Body* anyBody) : Observer(false), world_(*recordOf(anyBody).world) {
        world_.hooks.observer = this;
    }
    ~Witness() { world_.hooks.observer = nullptr; }

    uint32_t enter(const CallbackSite& site) override {
        if (site.kind < CallbackSite::immediate) log += "BEPS"[site.kind];
        return site.kind;
    }
    bool leave(const CallbackSite& site, uint32_t token, bool answer) override {
        if (site.kind < CallbackSite::immediate) log += token == site.kind ? ')' : '?';
        if (site.kind != CallbackSite::filter) return answer;
        log += answer ? '+' : '-';
        return verdict.value_or(answer);
    }

    bool beginStep(float, int32_t, int32_t, bool blockSolve) override { return blockSolve; }
    void endStep(bool) override {}
    void nextStage() override {}
    bool weigh(const Fixture&, bool edited, MassPart&) override { return edited; }
    void shapeEdited(const Fixture&) override {}
    void massSumEnded(uint32_t) override {}
    void manifoldsWritten() override {}
    void beforeManifoldEdits(Span<const uint32_t>) override {}

    std::string take() { return std::exchange(log, std::string()); }

private:
    World& world_;
};

} // namespace

TEST_CASE_FIXTURE(Sandbox, "an observer's calls enclose the listener's, and follow the filter's") {
    Witness witness(addGround());
    Events events(world);
    events.onBegin = [&](b2Contact*) { witness.log += 'b'; };
    events.onEnd = [&](b2Contact*) { witness.log += 'e'; };
    events.onPreSolve = [&](b2Contact*, const b2Manifold*) { witness.log += 'p'; };
    events.onPostSolve = [&](b2Contact*, const b2ContactImpulse*) { witness.log += 's'; };
    ScriptedFilter filter(world);
    bool allowed = true;
    filter.decide = [&](b2Fixture*, b2Fixture*) {
        witness.log += 'f';
        return allowed;
    };
    b2Body* box = addRestingBox();
    step();
    CHECK(witness.take() == "f+Bb)Pp)Ss)");
    allowed = false;
    fixtureOf(box)->Refilter();
    step();
    CHECK(witness.take() == "f-Ee)");
}

TEST_CASE_FIXTURE(Sandbox, "an observer overrides the filter either way") {
    b2Body* ground = addGround();
    Witness witness(ground);
    b2Body* box = addRestingBox();
    ScriptedFilter filter(world);
    bool allowed = true;
    SUBCASE("it parts what the filter lets meet") { allowed = true; }
    SUBCASE("it joins what the filter keeps apart") { allowed = false; }
    filter.decide = [&](b2Fixture*, b2Fixture*) { return allowed; };
    witness.verdict = !allowed;
    step();
    CHECK(witness.log == (allowed ? "+" : "-"));
    CHECK((touch(box, ground) != nullptr) == !allowed);
}
