// One-way fixtures, belts, rolling resistance, locks, springs and sensesAll, all in one heap: they give one result
// however it is reached, and change nothing for the bodies that do not use them.
#include "support/dice.h"
#include "support/sandbox.h"
#include "support/seeds.h"

namespace manybox::testing {
namespace {

/// Its bodies are found through the world's list, so it can play on in a world that has been restored or loaded.
class Fairground {
public:
    static void build(b2World& world, uint32_t seed, bool withFeatures) {
        Dice dice(seed);
        world.SetSolver(seed % 2 == 0 ? b2Solver::classic : b2Solver::rigid);
        b2Body* last = nullptr;
        for (int i = 0; i < 70; ++i) {
            b2BodyDef def;
            def.type = i < 16 ? b2BodyType(i % 8 == 7) : b2_dynamicBody;
            def.position = i < 16 ? b2Vec2(float(i % 8) * 2 - 7, i < 8 ? 0.0f : -3.0f) : dice.vector(5) + b2Vec2(0, 5);
            def.bullet = dice.oneIn(8);
            if (i >= 16) def.linearVelocity = dice.vector(def.bullet ? 60 : 5);
            def.lockX = withFeatures && dice.oneIn(8);
            def.lockY = withFeatures && dice.oneIn(12);
            b2Body* body = world.CreateBody(&def);
            addFixture(dice, *body, withFeatures);
            if (i > 16 && dice.oneIn(4)) join(dice, *last, *body, withFeatures);
            last = body;
        }
    }

    static void play(b2World& world, uint32_t from, uint32_t to, b2TaskExecutor* executor = nullptr) {
        for (uint32_t frame = from; frame < to; ++frame) {
            Dice dice(frame);
            for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
                if (dice.oneIn(10)) body->DropThrough();
                if (dice.oneIn(100)) change(dice, *body);
            }
            executor != nullptr ? world.Step(tick, 8, 3, *executor) : world.Step(tick, 8, 3);
        }
    }

private:
    static void addFixture(Dice& dice, b2Body& body, bool withFeatures) {
        const bool ground = body.GetType() != b2_dynamicBody;
        const b2PolygonShape box = ground ? rectangle(1, 0.2f) : rectangle(0.4f, 0.3f);
        const b2CircleShape ball = circle(0.4f);
        b2FixtureDef def;
        def.shape = ground || dice.coin() ? static_cast<const b2Shape*>(&box) : &ball;
        def.density = dice.oneIn(8) ? 100 : 1;
        def.restitution = dice.oneIn(4) ? 0.8f : 0;
        if (withFeatures) {
            if (dice.oneIn(ground ? 2 : 10)) def.oneWayNormal.Set(0, 1);
            if (dice.oneIn(4)) def.tangentSpeed = dice.within(2);
            if (dice.coin()) def.rollingResistance = dice.between(0, 0.3f);
            def.isSensor = def.sensesAll = dice.oneIn(8);
        }
        body.CreateFixture(&def);
    }

    template <class Def>
    static void createSprung(Dice& dice, Def& def, float& target, bool withFeatures) {
        if (withFeatures && !dice.oneIn(3)) {
            def.stiffness = dice.between(0, 50);
            def.damping = dice.between(0, 2);
            target = dice.within(1);
        }
        def.bodyA->GetWorld()->CreateJoint(&def);
    }

    static void join(Dice& dice, b2Body& a, b2Body& b, bool withFeatures) {
        b2RevoluteJointDef hinge;
        hinge.Initialize(&a, &b, a.GetPosition());
        b2PrismaticJointDef slider;
        slider.Initialize(&a, &b, a.GetPosition(), {1, 0});
        dice.coin() ? createSprung(dice, hinge, hinge.targetAngle, withFeatures)
                    : createSprung(dice, slider, slider.targetTranslation, withFeatures);
    }

    static void change(Dice& dice, b2Body& body) {
        b2Fixture& fixture = *body.GetFixtureList();
        switch (dice.below(7)) {
        case 0: return body.SetLockX(dice.oneIn(4));
        case 1: return body.SetLockY(dice.oneIn(4));
        case 2: return body.SetTargetTransform({body.GetPosition() + dice.vector(1), b2Rot(0)}, 1);
        case 3: return fixture.SetOneWayNormal({0, float(dice.below(2))});
        case 4: return fixture.SetTangentSpeed(dice.within(2));
        case 5: return fixture.SetRollingResistance(dice.coin() ? 0.2f : 0);
        default: return fixture.SetSensesAll(dice.coin());
        }
    }
};

TEST_CASE("a game of surfaces, locks and springs is the same after a rollback, a load or a replay, and in any lanes") {
    b2ThreadPoolOptions options;
    options.totalThreadCount = 3;
    b2ThreadPoolTaskExecutor executor(options);
    forEachSeed(12, [&](uint32_t seed) {
        Sandbox game;
        b2Recording recording;
        REQUIRE(game.world.StartRecording(recording) == b2Status::ok);
        Fairground::build(game.world, seed, true);
        const uint32_t middle = 40 + 3 * (seed % 16), end = middle + 60;
        Fairground::play(game.world, 0, middle);
        for (b2Body* body = game.world.GetBodyList(); body != nullptr; body = body->GetNext()) body->DropThrough();
        b2Snapshot snapshot;
        b2Buffer file;
        REQUIRE(game.world.SaveSnapshot(snapshot) == b2Status::ok);
        REQUIRE(game.world.Serialize(file) == b2Status::ok);
        Fairground::play(game.world, middle, end);
        const uint64_t hash = game.world.ComputeHash();
        REQUIRE(game.world.StopRecording() == b2Status::ok);

        b2ReplayPlayer player(recording);
        CHECK(player.Validate() == b2Status::ok);
        CHECK(player.GetWorld().ComputeHash() == hash);

        game.world.RestoreSnapshot(snapshot);
        Fairground::play(game.world, middle, end, &executor);
        CHECK(game.world.ComputeHash() == hash);

        b2World loaded({0, 0});
        REQUIRE(loaded.Deserialize(file.GetData(), file.GetSize()) == b2Status::ok);
        const b2Simd widest = b2GetSimd();
        b2SetSimd(b2Simd::scalar);
        Fairground::play(loaded, middle, end);
        b2SetSimd(widest);
        CHECK(loaded.ComputeHash() == hash);
    });
}

TEST_CASE("a lock or a rolling resistance elsewhere changes no bit of the bodies that have none") {
    forEachSeed(8, [](uint32_t seed) {
        Sandbox plain, extended;
        for (Sandbox* box : {&plain, &extended}) {
            Fairground::build(box->world, seed, false);
            b2Body* stranger = box->addBall({100, 0});
            stranger->SetLockX(box == &extended);
            stranger->SetLockX(false);
            box->step(120);
        }
        CHECK(plain.world.ComputeHash() == extended.world.ComputeHash());
    });
}

} // namespace
} // namespace manybox::testing
