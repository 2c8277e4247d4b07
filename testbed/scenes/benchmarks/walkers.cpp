// Each engine's own way to move a person: a b2Character here, the mover in v3, and a body that cannot turn in 2.4.
#include "scenes/framework/scene.h"

namespace scenes {
namespace {

struct Walkers : Scene {
    static constexpr int storeys = 20, walkersPerStorey = 50, length = 200;

    struct Walker {
#ifdef MANYBOX_VERSION
        b2Character* character;

        Walker(b2World& world, b2Vec2 feet) {
            b2CharacterDef def;
            def.position = feet;
            character = world.CreateCharacter(&def);
        }
        b2Vec2 feet() const { return character->GetPosition(); }
        void walk(float speed, float /*timeStep*/) const { character->SetWalkSpeed(speed); }
        void jump(float speed) const { character->Jump(speed); }
#elif defined(STOPWATCH_ON_V3)
        v3::Mover mover;

        Walker(b2World& world, b2Vec2 feet) : mover{world.id(), neutral(feet), {0, 0}, 0.3f, 1.8f} {}
        b2Vec2 feet() const { return {mover.feet.x, mover.feet.y}; }
        void walk(float speed, float timeStep) {
            mover.velocity = {speed, mover.velocity.y - earthGravity * timeStep};
            v3::move(mover, timeStep);
        }
        void jump(float speed) { mover.velocity.y = speed; }
#else
        b2Body* body;

        Walker(b2World& world, b2Vec2 feet) : body(dynamicBody(world, feet)) {
            body->SetFixedRotation(true);
            for (const float height : {0.3f, 0.9f, 1.5f}) addCircle(body, 0.3f, {0, height}, {80, 0});
        }
        b2Vec2 feet() const { return body->GetPosition(); }
        void walk(float speed, float /*timeStep*/) const {
            body->SetLinearVelocity({speed, body->GetLinearVelocity().y});
        }
        void jump(float speed) const { body->SetLinearVelocity({body->GetLinearVelocity().x, speed}); }
#endif
    };

    std::vector<Walker> walkers;

    void build() override {
        b2Body* level = staticBody(world());
        for (int storey = 0; storey < storeys; ++storey) {
            const float floor = 6 * float(storey);
            if (storey % 2 == 0) {
                addTiles(level, {-5, floor}, length + 30, 1);
            } else {
                Points hills;
                for (int x = -5; x <= length + 25; ++x)
                    hills.emplace_back(float(x), floor - 0.5f + 0.5f * b2Rot(0.6f * float(x)).c);
                addTerrain(level, hills);
            }
            for (int i = 0; i < walkersPerStorey; ++i)
                walkers.emplace_back(world(), b2Vec2(float(i * length) / walkersPerStorey, floor + 0.1f));
        }
    }

    /// All turn round every four seconds, and each jumps once in five.
    void beforeStep() override {
        const float speed = stepIndex() / 240 % 2 == 0 ? 4.0f : -4.0f;
        for (size_t i = 0; i < walkers.size(); ++i) {
            if (every(300, int(i % 300))) walkers[i].jump(4);
            walkers[i].walk(speed, timeStep());
        }
    }

    Outcome outcome() const override {
        double sum = 0;
        for (const Walker& walker : walkers) sum += double(walker.feet().x);
        return {sum / double(walkers.size()), "mean position, m"};
    }
};

const Registered<Walkers> walkersScene(
    {"walkers", Category::benchmarks, "1,000 characters walk and jump over tiles and hills.", {-8, -3, 228, 122}, 600});

} // namespace
} // namespace scenes
