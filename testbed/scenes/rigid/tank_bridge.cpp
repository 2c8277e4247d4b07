// A vehicle that weighs 100 planks, and reaches them only through its wheels.
#include "scenes/rigid/side_by_side.h"

namespace scenes {
namespace {

struct TankBridge : WorstError {
    static constexpr float width = 38;
    Bodies planks;
    b2Body* hull = nullptr;
    std::vector<b2WheelJoint*> axles;

    void build() override {
        b2Body* banks = staticBody(world());
        for (const float side : {-1.0f, 1.0f}) addBox(banks, 4, 2, {14 * side, -1.85f});
        planks = linkChain(banks, {-10, 0}, {10, 0}, 20, 0.15f, {100, 0.9f, 0, -1});
        hinge(planks.back(), banks, {10, 0});
        hull = dynamicBody(world(), {-14, 1.4f});
        addBox(hull, 2.2f, 0.5f, {0, 0}, {500});
        addBox(hull, 0.9f, 0.35f, {-0.2f, 0.85f}, {300});
        addBox(hull, 1, 0.08f, {1.7f, 0.9f}, {100});
        for (const float x : {-15.8f, -14.6f, -13.4f, -12.2f}) {
            b2Body* wheel = dynamicBody(world(), {x, 0.72f});
            addCircle(wheel, 0.55f, {0, 0}, {120, 0.9f});
            axles.push_back(axle(hull, wheel, -6, 6000, 8));
        }
    }

    void beforeStep() override {
        const float x = hull->GetPosition().x;
        if (b2Abs(x) < 13) return;
        for (b2WheelJoint* wheel : axles) wheel->SetMotorSpeed(x > 0 ? 6.0f : -6.0f);
    }

    double error() const override { return -planks[10]->GetPosition().y; }
    Outcome outcome() const override { return {worst, "greatest sag of the bridge, m"}; }
};

const Registered<SideBySide<TankBridge>> tankBridgeScene(
    {"tank_bridge", Category::rigid, "A tank of three tonnes crosses a taut bridge.", {-57, -10, 19, 10}, 330});

} // namespace
} // namespace scenes
