// Explode throws what is in reach, and walls may shelter it. OverlapShape shows what the next charge can reach.
#include "scenes/framework/scene.h"

namespace scenes {
namespace {

struct Blast : Scene {
    b2ExplosionDef charge;
    std::vector<const b2Fixture*> inReach;
    Bodies crates;

    void build() override {
        b2Body* yard = bin(world(), 17, 16);
        addBox(yard, 18, 0.25f, {0, 16.25f});
        for (float x : {-5.5f, 5.5f}) addBox(yard, 0.2f, 2.5f, {x, 2.5f});
        for (float x : {-14.0f, -3.0f, 7.0f}) pyramid(world(), 8, {x, 0}, 0.8f);
        for (b2Body* body = world().GetBodyList(); body != yard; body = body->GetNext()) crates.push_back(body);
        charge.position.Set(4.5f, 0.3f);
        charge.radius = 3;
        charge.falloff = 3;
        charge.impulsePerLength = 12;
        charge.blockedByWalls = true;
    }

    void detonate() {
        world().Explode(charge);
        charge.position = random().between({-13, 0.2f}, {13, 1});
    }

    void afterStep() override {
        if (every(150, 90)) detonate();
        b2CircleShape reach;
        reach.m_radius = charge.radius + charge.falloff;
        inReach.clear();
        world().OverlapShape(reach, {charge.position, b2Rot(0)}, [&](b2Fixture* fixture) {
            if (fixture->GetBody()->GetType() == b2_dynamicBody) inReach.push_back(fixture);
            return true;
        });
    }

    void panel(Panel& panel) override {
        panel.slider("impulse", charge.impulsePerLength, -20, 40);
        panel.toggle("blocked_by_walls", charge.blockedByWalls);
        if (panel.key('b', "Detonate")) detonate();
    }

    void draw(b2Draw& draw) const override {
        draw.DrawCircle(charge.position, charge.radius, color(Ink::red));
        draw.DrawCircle(charge.position, charge.radius + charge.falloff, color(Ink::grey));
        for (const b2Fixture* fixture : inReach) fillFixture(draw, fixture, Ink::red);
    }

    Outcome outcome() const override { return {meanHeight(crates), "mean height of the crates, m"}; }
};

const Registered<Blast> blastScene({"blast",
                                    Category::queries,
                                    "Charges throw the crates within reach, but not those behind a wall.",
                                    {-19, -3, 19, 17},
                                    480});

} // namespace
} // namespace scenes
