// Memory stays flat in a game that never stops creating and destroying. MANYBOX_SOAK_STEPS makes it longer.
#include "memory/heap.h"
#include "support/captured_errors.h"
#include "support/random_objects.h"

#include <doctest/doctest.h>

#include <cstdlib>
#include <deque>

namespace manybox {
namespace {

/// In every step the oldest body makes way for a new one, of a shape that has not been seen before.
class Treadmill {
public:
    Treadmill() : arena_(addArena(world)) { world.SetContactListener(&listener_); }

    void turn() {
        if (bodies_.size() == 24) {
            world.DestroyBody(bodies_.front());
            bodies_.pop_front();
        }
        addBody();
        if (dice_.oneIn(3)) addJoint();
        if (dice_.oneIn(4)) replaceLedge();
        if (dice_.oneIn(5)) editShape(dice_, *bodies_.back()->GetFixtureList()->GetShape());
        world.Step(1.0f / 60.0f, 4, 2);
    }

    b2World world{{0.0f, -10.0f}};

private:
    void addBody() {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.position = dice_.vector(arenaReach);
        def.linearVelocity = dice_.vector(5.0f);
        def.bullet = dice_.oneIn(20);
        bodies_.push_back(world.CreateBody(&def));
        b2PolygonShape box;
        box.SetAsBox(dice_.between(0.1f, 0.5f), dice_.between(0.1f, 0.5f));
        bodies_.back()->CreateFixture(&box, 1.0f);
    }

    void addJoint() {
        b2Body *bodyA = bodies_.back(), *bodyB = bodies_[size_t(dice_.below(int(bodies_.size())))];
        if (bodyB == bodyA) bodyB = arena_;
        b2DistanceJointDef def;
        def.Initialize(bodyA, bodyB, bodyA->GetPosition(), bodyB->GetPosition());
        world.CreateJoint(&def);
    }

    void replaceLedge() {
        arena_->DestroyFixture(ledge_);
        std::vector<b2Vec2> vertices(size_t(2 + dice_.below(20)));
        for (size_t i = 0; i < vertices.size(); ++i) vertices[i].Set(3.0f - 0.3f * float(i), dice_.within(0.1f));
        b2ChainShape chain;
        chain.CreateChain(vertices.data(), int32(vertices.size()), {4.0f, 0.0f}, {-4.0f, 0.0f});
        ledge_ = arena_->CreateFixture(&chain, 0.0f);
    }

    Dice dice_{1};
    b2ContactListener listener_;
    b2Body* arena_;
    b2Fixture* ledge_ = nullptr;
    std::deque<b2Body*> bodies_;
};

TEST_CASE("memory stays flat under constant creation and destruction") {
    const char* wanted = std::getenv("MANYBOX_SOAK_STEPS");
    const long stepCount = wanted != nullptr ? std::strtol(wanted, nullptr, 10) : 30000;
    const CapturedErrors errors;
    const int64_t bytesBefore = heap.liveBytes;
    {
        Treadmill treadmill;
        int64_t bytes[10];
        for (int64_t& held : bytes) {
            for (long step = 0; step < stepCount / 10; ++step) treadmill.turn();
            held = heap.liveBytes - bytesBefore;
            if (wanted != nullptr) MESSAGE("bytes held: " << held);
        }
        // A crowd that is larger than any before may still need a little more. Losing two bytes a step would not fit.
        CHECK(bytes[9] - bytes[1] < 40000);
        CHECK(treadmill.world.GetContactCount() > 0);
        CHECK(treadmill.world.Validate() == b2Status::ok);
    }
    CHECK(errors.empty());
    CHECK(heap.liveBytes == bytesBefore);
}

} // namespace
} // namespace manybox
