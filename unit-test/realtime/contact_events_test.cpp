// The copies of contact events, beside the game's own listener.
#include "support/dice.h"
#include "support/frames.h"

#include <tuple>

namespace manybox::testing {
namespace {

using Heard = std::tuple<b2ContactEvent::Type, uint64_t, uint64_t>;

struct Interruption {};

struct Ear : b2ContactListener {
    void BeginContact(b2Contact* contact) override { note(b2ContactEvent::e_begin, contact); }
    void EndContact(b2Contact* contact) override { note(b2ContactEvent::e_end, contact); }
    void PreSolve(b2Contact* /*contact*/, const b2Manifold* /*oldManifold*/) override { ++preSolves; }
    bool EndContactImmediate(b2Contact* /*contact*/, uint32 /*threadId*/) override { return wantsEnds; }

    void note(b2ContactEvent::Type type, b2Contact* contact) {
        heard.emplace_back(type, contact->GetFixtureA()->GetId(), contact->GetFixtureB()->GetId());
        if (heard.size() == throwAt) throw Interruption();
    }

    std::vector<Heard> heard;
    int preSolves = 0;
    bool wantsEnds = true;
    size_t throwAt = 0;
};

std::vector<Heard> summaryOf(const std::vector<b2ContactEvent>& events) {
    std::vector<Heard> summary;
    summary.reserve(events.size());
    for (const b2ContactEvent& event : events) summary.emplace_back(event.type, event.fixtureIdA, event.fixtureIdB);
    return summary;
}

} // namespace

TEST_CASE("copied events are what the game's listener hears, whoever ends a contact and whatever throws") {
    for (const Loop loop : everyLoop) {
        Ear ear;
        ear.throwAt = 9;
        Frames game;
        game.addGround();
        game.world.SetContactListener(&ear);
        for (int i = 0; i < 30; ++i) fixtureOf(game.addBall({0.3f * float(i % 5), 1 + float(i)}))->SetRestitution(0.6f);
        const auto destroyLowest = [](b2World& world) {
            if (b2Contact* contact = world.GetContactList()) world.DestroyBody(contact->GetFixtureB()->GetBody());
        };
        game.hooks.afterBatch = [&](uint64_t at) { at > 90 && at % 9 == 0 ? destroyLowest(game.world) : void(); };
        game.start(loop);
        for (uint64_t at = 100; at < 200; at += 15) game.stepper->QueueAt(at, destroyLowest);
        Dice dice{3};
        int throws = 0;
        while (game.stepper->GetTick() < 240) {
            try {
                game.frame(double(dice.between(0, 0.06f)));
            } catch (const Interruption&) {
                ++throws;
            }
        }
        game.stepper->Wait();
        while (game.world.GetBodyList() != nullptr) game.world.DestroyBody(game.world.GetBodyList());
        game.flush();
        CHECK(throws == 1);
        CHECK(ear.preSolves > 100);
        CHECK(ear.heard.size() > 100);
        CHECK(summaryOf(game.events) == ear.heard);
    }
}

TEST_CASE("an event has the ids, the point and the impulse of the impact, and arrives when its step is shown") {
    for (const Loop loop : everyLoop) {
        for (const float speed : {3.0f, 90.0f}) {
            Frames game;
            game.removeGravity();
            game.def.hitImpulse = 1;
            game.def.lookAhead = 0.1f;
            b2Body* ground = game.addGround();
            b2Body* ball = game.addBall({7, 2});
            ball->SetLinearVelocity({0, -speed});
            game.start(loop);
            while (game.events.empty()) game.frame(0.01);
            CHECK(game.stepper->GetTick() == game.events[0].tick + 1);
            for (int i = 0; i < 30; ++i) game.frame();
            game.flush();

            REQUIRE(game.events.size() == 2);
            CHECK(game.events[0].type == b2ContactEvent::e_begin);
            CHECK(game.events[1].type == b2ContactEvent::e_hit);
            for (const b2ContactEvent& event : game.events) {
                CHECK(event.bodyIdA == ground->GetId());
                CHECK(event.bodyIdB == ball->GetId());
                CHECK(event.fixtureIdB == fixtureOf(ball)->GetId());
                CHECK(event.pointCount == 1);
                CHECK(gap(event.points[0], {7, 0}) < 0.05f);
                CHECK(gap(event.normal, {0, 1}) < 1e-5f);
                CHECK(event.normalImpulses[0] == about(double(ball->GetMass() * speed), 1e-3));
            }
        }
    }
}

TEST_CASE("the copies are the same with and without a listener") {
    const auto play = [](b2ContactListener* listener, float hitImpulse) {
        Frames game;
        game.def.hitImpulse = hitImpulse;
        game.world.SetContactListener(listener);
        game.addGround();
        fixtureOf(game.add(rectangle(3, 0.05f), {0, 4}, b2_staticBody))->SetSensor(true);
        for (int i = 0; i < 20; ++i) {
            b2Body* ball = game.addBall({0.4f * float(i % 5), 1 + 1.5f * float(i)});
            fixtureOf(ball)->SetRestitution(0.5f);
            ball->SetLinearVelocity({0, i % 3 == 0 ? -90.0f : 0.0f});
        }
        game.start(Loop::fixed);
        for (int i = 0; i < 150; ++i) game.frame();
        std::vector<std::tuple<Heard, uint64_t, float, float>> copies;
        for (const b2ContactEvent& event : game.events)
            copies.emplace_back(Heard{event.type, event.fixtureIdA, event.fixtureIdB}, event.tick, event.points[0].y,
                                event.normalImpulses[0]);
        return copies;
    };
    b2ContactListener idle;
    for (const float hitImpulse : {2.0f, b2_maxFloat}) CHECK(play(nullptr, hitImpulse) == play(&idle, hitImpulse));
    CHECK(play(nullptr, b2_maxFloat).size() > 100);
    CHECK(play(nullptr, 2).size() > play(nullptr, b2_maxFloat).size() + 20);
}

TEST_CASE_FIXTURE(Frames, "a listener may be set under a stepper, decline events, and outlast it") {
    Ear ear;
    ear.wantsEnds = false;
    addGround();
    b2Body* box = addRestingBox();
    start(Loop::fixed);
    world.SetContactListener(&ear);
    frame(0.1);
    world.DestroyBody(box);
    flush();
    CHECK(events.size() == 1);
    CHECK(summaryOf(events) == ear.heard);

    stepper.reset();
    addRestingBox();
    step(2);
    CHECK(ear.heard.size() == 2);
}

TEST_CASE_FIXTURE(Frames, "copying events can be turned off") {
    def.contactEvents = false;
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    start(Loop::fixed);
    frame(0.1);
    CHECK(touch(box, ground) != nullptr);
    CHECK(events.empty());
}

} // namespace manybox::testing
