// Thirty boxes, each a little off the one below, under one that weighs 100 of them.
#include "scenes/rigid/side_by_side.h"

namespace scenes {
namespace {

struct TallTower : WorstError {
    static constexpr float width = 24;
    b2Body* top = nullptr;

    void build() override {
        groundSlab(world(), 11);
        for (int floor = 0; floor <= 30; ++floor) {
            top = dynamicBody(world(), {0.03f * float(floor % 3), 0.515f + 1.015f * float(floor)});
            addBox(top, 0.5f, 0.5f, {0, 0}, {floor == 30 ? 100.0f : 1.0f});
        }
    }

    double error() const override { return b2Abs(top->GetPosition().x); }
    Outcome outcome() const override { return {worst, "greatest sway of the top, m"}; }
};

const Registered<SideBySide<TallTower>> tallTowerScene(
    {"tall_tower", Category::rigid, "A crooked tower of 30 boxes bears a heavy one.", {-36, -2, 12, 33}, 180});

} // namespace
} // namespace scenes
