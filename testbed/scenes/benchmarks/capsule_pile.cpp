// Capsules and rounded boxes in one pile, which a kinematic body keeps awake.
#include "scenes/framework/scene.h"

namespace scenes {
namespace {

struct CapsulePile : Scene {
    Bodies load;
    b2Body* plough = nullptr;

    void build() override {
        bin(world(), 50, 80);
        for (int row = 0; row < 40; ++row) {
            for (int column = 0; column < 100; ++column) {
                const b2Vec2 at(-47 + 0.95f * float(column) + 0.2f * float(row % 2), 7 + 0.95f * float(row));
                load.push_back(dynamicBody(world(), at, float(row + 3 * column)));
                if ((row + column) % 2 == 0) {
                    addCapsule(load.back(), {-0.25f, 0}, {0.25f, 0}, 0.2f);
                } else {
                    addRoundedBox(load.back(), 0.35f, 0.25f, 0.1f);
                }
            }
        }
        plough = kinematicBody(world());
        addBox(plough, 1.5f, 3, {0, 3});
    }

    void beforeStep() override { plough->SetLinearVelocity({6 * b2Rot(float(stepIndex()) / 200).c, 0}); }

    Outcome outcome() const override { return {meanHeight(load), "mean height, m"}; }
};

const Registered<CapsulePile> capsulePileScene({"capsule_pile",
                                                Category::benchmarks,
                                                "A plough stirs 4,000 capsules and rounded boxes in a bin.",
                                                {-53, -3, 53, 48},
                                                400});

} // namespace
} // namespace scenes
