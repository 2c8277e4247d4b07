// A load that weighs 400 links of the chain that lifts it.
#include "scenes/rigid/side_by_side.h"

namespace scenes {
namespace {

struct HeavyCrane : WorstError {
    static constexpr float width = 14;
    b2Body *hook = nullptr, *load = nullptr;

    void build() override {
        groundSlab(world(), 6);
        addBox(hook = kinematicBody(world(), {0, 12}), 0.6f, 0.2f, {0, 0.2f});
        const Bodies chain = linkChain(hook, {0, 12}, {0, 2}, 20, 0.1f, {50, 0.6f, 0, -1});
        addBox(load = dynamicBody(world(), {0, 1.01f}), 1, 1, {0, 0}, {500, 0.6f, 0, -1});
        hinge(chain.back(), load, {0, 2});
    }

    void beforeStep() override {
        const b2Rot phase(0.5f * time());
        hook->SetLinearVelocity({0.6f * phase.s * phase.c, 1.2f * phase.s});
    }

    double error() const override { return distance(hook->GetPosition(), load->GetWorldPoint({0, 1})) - 10; }
    Outcome outcome() const override { return {worst, "greatest stretch of the chain, m"}; }
};

const Registered<SideBySide<HeavyCrane>> heavyCraneScene(
    {"heavy_crane", Category::rigid, "A hook lifts two tonnes on a chain of 5 kg links.", {-21, -2, 7, 18}, 300});

} // namespace
} // namespace scenes
