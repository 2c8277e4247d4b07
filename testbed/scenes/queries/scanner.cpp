// CastShape, CastRayAll and FindNearest, all from one point.
#include "scenes/framework/scene.h"

namespace scenes {
namespace {

struct Scanner : Scene {
    static constexpr float range = 11;
    b2PolygonShape probe;
    b2Vec2 aim{1, 0};
    b2Hit stop, nearest;
    std::vector<b2Hit> pierced;

    void build() override {
        probe.SetAsRoundedBox(0.7f, 0.4f, 0.2f);
        for (int i = 0; i < 40; ++i) {
            b2Body* rock = kinematicBody(world(), polar(random().between(3.5f, 10), 2 * pi * float(i) / 40));
            addPebble(rock, i, random().between(0.4f, 0.9f));
            rock->SetAngularVelocity(random().between(-1, 1));
        }
    }

    b2Vec2 origin() const { return polar(1.2f, -0.7f * time()); }

    void afterStep() override {
        aim = polar(range, 0.3f * time());
        stop = world().CastShape(probe, {origin(), b2Rot(time())}, aim);
        nearest = world().FindNearest(origin(), range);
        pierced.clear();
        world().CastRayAll(origin(), origin() - aim, [&](const b2Hit& hit) {
            pierced.push_back(hit);
            return pierced.size() < 3;
        });
    }

    void draw(b2Draw& draw) const override {
        const b2Vec2 end = origin() + stop.fraction * aim;
        draw.DrawSegment(origin(), end, color(Ink::grey));
        fillShape(draw, probe, {end, b2Rot(time())}, Ink::yellow);
        if (stop.fixture != nullptr) drawArrow(draw, stop.point, stop.point + stop.normal, Ink::white);
        if (nearest.fixture != nullptr) drawArrow(draw, origin(), nearest.point, Ink::green);
        draw.DrawSegment(origin(), origin() - aim, color(Ink::red));
        for (const b2Hit& hit : pierced) drawArrow(draw, hit.point, hit.point + 0.6f * hit.normal, Ink::red);
    }

    Outcome outcome() const override { return {stop.fraction * range, "free way of the box, m"}; }
};

const Registered<Scanner>
    scannerScene({"scanner",
                  Category::queries,
                  "A box is cast at turning rocks, a ray pierces up to three, and an arrow finds the nearest.",
                  {-12, -12, 12, 12},
                  300});

} // namespace
} // namespace scenes
