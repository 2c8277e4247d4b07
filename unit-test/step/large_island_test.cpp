// An island that is large enough to be shared among threads gives the result that one thread does.
#include "model/zones.h"
#include "support/sandbox.h"

#include <box2d/b2_diagnostics.h>

using namespace manybox;
using namespace manybox::testing;

namespace {

/// A wall of bricks, made in no spatial order so that its zones must be renewed. A beam across the top touches more
/// bricks, and holds more pendulums, than there are colours.
class Wall : public Sandbox {
public:
    Wall() {
        addGround();
        constexpr int columns = 40, rows = 12, count = columns * rows;
        for (int i = 0; i < count; ++i) {
            const int place = i * 187 % count, row = place / columns;
            addBox({1.05f * float(place % columns) + 0.5f * float(row % 2) - 21, float(row + 1) * pitch - 0.5f});
        }
        beam_ = add(rectangle(21, 0.5f), {0, float(rows + 1) * pitch - 0.5f});
        for (int i = 0; i < 30; ++i) {
            const b2Vec2 pivot = beam_->GetPosition() + b2Vec2(float(i) - 15, 3);
            addHinge(beam_, add(circle(0.2f), pivot + b2Vec2(0.6f, 0)), pivot);
        }
        b2Body* shot = addBall({-26, 4});
        shot->SetBullet(true);
        shot->SetLinearVelocity({60, 0});
    }

    void checkZonesAndSpills() {
        const Body& beam = recordOf(beam_);
        CHECK(isZoned(beam.world->islands[beam.island]));
        int contacts = 0, joints = 0;
        for (const b2ContactEdge* edge = beam_->GetContactList(); edge != nullptr; edge = edge->next)
            contacts += b2Diagnostics::IsOverflowColor(b2Diagnostics::GetColor(*edge->contact)) ? 1 : 0;
        for (const b2JointEdge* edge = beam_->GetJointList(); edge != nullptr; edge = edge->next)
            joints += b2Diagnostics::IsOverflowColor(b2Diagnostics::GetColor(*edge->joint)) ? 1 : 0;
        CHECK(contacts > 1);
        CHECK(joints > 1);
    }

    uint64_t run(int steps, int threads) {
        b2ThreadPoolOptions options;
        options.totalThreadCount = threads;
        b2ThreadPoolTaskExecutor executor(options);
        for (int i = 0; i < steps; ++i) world.Step(tick, 4, 2, executor);
        return world.ComputeHash();
    }

private:
    static constexpr float pitch = 1 + restingGap;
    b2Body* beam_;
};

} // namespace

TEST_CASE("an island with zones and spill colours has one result for any thread count, and after a restore") {
    Wall reference;
    const uint64_t early = reference.run(3, 1);
    reference.checkZonesAndSpills();
    const uint64_t late = reference.run(15, 1);
    REQUIRE(early != late);

    for (const int threads : {2, 3, 8}) {
        CAPTURE(threads);
        Wall wall;
        CHECK(wall.run(3, threads) == early);
        b2Snapshot snapshot;
        REQUIRE(wall.world.SaveSnapshot(snapshot) == b2Status::ok);
        CHECK(wall.run(15, threads) == late);
        REQUIRE(wall.world.RestoreSnapshot(snapshot) == b2Status::ok);
        CHECK(wall.run(15, threads == 2 ? 3 : 1) == late);
    }
}
