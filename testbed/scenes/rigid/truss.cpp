// Hinged bars in triangles, with both diagonals in each bay: more constraints than freedoms.
#include "scenes/rigid/side_by_side.h"

namespace scenes {
namespace {

struct Truss : WorstError {
    static constexpr float width = 22;
    static constexpr int bays = 8;
    b2Body* tip = nullptr;

    void bar(b2Body* a, b2Body* b) {
        const b2Vec2 from = a->GetPosition(), to = b->GetPosition();
        const Bodies link = linkChain(a, from, to, 1, 0.06f, {10, 0.6f, 0, -1});
        hinge(link.back(), b, to);
    }

    void build() override {
        addBox(staticBody(world()), 0.5f, 3, {-8.7f, 1}, {1, 0.6f, 0, -1});
        b2Body *lower = staticBody(world(), {-8, 0}), *upper = staticBody(world(), {-8, 2});
        for (int bay = 1; bay <= bays; ++bay) {
            const float x = -8 + 2 * float(bay);
            b2Body *nextLower = dynamicBody(world(), {x, 0}), *nextUpper = dynamicBody(world(), {x, 2});
            for (b2Body* node : {nextLower, nextUpper}) {
                addCircle(node, 0.2f, {0, 0}, {10, 0.6f, 0, -1});
                bar(lower, node);
                bar(upper, node);
            }
            bar(nextLower, nextUpper);
            lower = nextLower, upper = nextUpper;
        }
        tip = lower;
        b2Body* weight = dynamicBody(world(), {8, -2});
        addBox(weight, 0.7f, 0.7f, {0, 0}, {500});
        hinge(linkChain(tip, {8, 0}, {8, -1.3f}, 2, 0.06f, {10, 0.6f, 0, -1}).back(), weight, {8, -1.3f});
    }

    double error() const override { return distance(tip->GetPosition(), {8, 0}); }
    Outcome outcome() const override { return {worst, "greatest deflection of the tip, m"}; }
};

const Registered<SideBySide<Truss>>
    trussScene({"truss", Category::rigid, "A light jib carries a tonne, 16 m from the wall.", {-33, -12, 11, 6}, 120});

} // namespace
} // namespace scenes
