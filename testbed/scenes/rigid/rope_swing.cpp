// A player who weighs 280 links of the rope.
#include "scenes/rigid/side_by_side.h"

namespace scenes {
namespace {

struct RopeSwing : WorstError {
    static constexpr float width = 20;
    b2Body* player = nullptr;

    void build() override {
        b2Body* branch = staticBody(world());
        addBox(branch, 1, 0.15f, {0, 0.3f});
        const b2Vec2 end = polar(10, -pi / 6);
        const Bodies rope = linkChain(branch, {0, 0}, end, 20, 0.05f, {5, 0.6f, 0, -1});
        addCircle(player = dynamicBody(world(), end), 0.5f, {0, 0}, {70 / (0.25f * pi), 0.6f, 0, -1});
        hinge(rope.back(), player, end);
    }

    double error() const override { return distance(player->GetPosition(), {0, 0}) - 10; }
    Outcome outcome() const override { return {worst, "greatest stretch of the rope, m"}; }
};

const Registered<SideBySide<RopeSwing>> ropeSwingScene(
    {"rope_swing", Category::rigid, "A player of 70 kg swings on a rope of 5 kg.", {-31, -14, 11, 2}, 420});

} // namespace
} // namespace scenes
