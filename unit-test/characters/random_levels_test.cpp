// Characters under random input in random levels. MANYBOX_SEEDS="0 1000" plays a million steps.
#include "characters/random_level.h"
#include "support/seeds.h"

using namespace manybox;
using namespace manybox::testing;

TEST_CASE("under random input a character is never inside a wall, nor beyond one") {
    forEachSeed(8, [](uint32_t seed) {
        RandomLevel level(seed, 3);
        std::vector<int> halves;
        for (const b2Character* character : level.characters) halves.push_back(level.halfOf(*character));
        float travel = 0;
        for (int step = 0; step < 1000; ++step) {
            CAPTURE(step);
            level.giveInput();
            std::vector<b2Vec2> starts;
            for (const b2Character* character : level.characters) starts.push_back(character->GetPosition());
            level.step();
            for (size_t i = 0; i < halves.size(); ++i) {
                CAPTURE(i);
                REQUIRE(level.clearanceOf(*level.characters[i]) > -0.5f * b2_linearSlop);
                REQUIRE(level.halfOf(*level.characters[i]) == halves[i]);
                travel += b2Distance(level.characters[i]->GetPosition(), starts[i]);
            }
        }
        CHECK(travel > 10); // or they would keep out of walls by being stuck
    });
}

TEST_CASE("a character of any size crosses any ground of allowed slopes and steps, and never leaves it") {
    forEachSeed(60, [](uint32_t seed) {
        Dice dice(seed);
        Level level(dice.coin() ? 30 : dice.coin() ? 60 : 144);
        b2CharacterDef def;
        def.radius = dice.coin() ? 0.3f : dice.between(0.1f, 0.6f);
        def.stepHeight = dice.coin() ? 0.3f : dice.between(0.1f, 0.6f);
        std::vector<b2Vec2> points{{-30, 0}, {1, 0}};
        float length = 0;
        const auto add = [&](b2Vec2 edge) { points.push_back(points.back() + edge), length += edge.Length(); };
        while (points.back().x < 20) {
            if (dice.oneIn(3)) {
                add({def.radius, 0});
                add({0, (dice.coin() ? 1.0f : -1.0f) * dice.between(0.02f, def.stepHeight)});
                add({def.radius, 0});
            }
            const float angle = dice.within(0.99f * def.maxSlope);
            add(dice.between(0.03f, dice.coin() ? 0.2f : 2) * b2Rot(angle).GetXAxis());
        }
        points.emplace_back(50, points.back().y);
        if (seed % 2 == 0) {
            level.addChain(points);
        } else {
            points.insert(points.end(), {{50, -30}, {-30, -30}});
            b2Outline outline;
            outline.Set(points.data(), int(points.size()));
            const b2FixtureDef rock;
            REQUIRE(level.ground->CreateFixtures(&rock, outline) > 0);
        }
        level.enter({0, 0}, def);
        const float speed = dice.between(1, 12), time = 1.05f * (length + 2) / speed;
        CAPTURE(speed);
        for (const float side : {1.0f, -1.0f}) {
            level.hero->SetWalkSpeed(side * speed);
            for (int steps = 0; side > 0 ? level.at().x < 20 : level.at().x > 1; ++steps) {
                const float passed = float(steps) * level.timeStep();
                level.step();
                CAPTURE(level.at().x);
                REQUIRE(level.hero->IsOnGround());
                REQUIRE(passed < time);
            }
        }
    });
}

TEST_CASE("a crowd under random input has the same bits on 8 threads, and in a replay") {
    b2ThreadPoolOptions options;
    options.totalThreadCount = 8;
    b2ThreadPoolTaskExecutor executor(options);
    forEachSeed(2, [&](uint32_t seed) {
        std::vector<uint64_t> hashes;
        {
            RandomLevel alone(seed, 140);
            for (int step = 0; step < 60; ++step) {
                alone.giveInput();
                alone.step();
                hashes.push_back(alone.world.ComputeHash());
            }
        }
        RandomLevel shared(seed, 140);
        b2Recording recording;
        shared.world.StartRecording(recording);
        for (const uint64_t hash : hashes) {
            shared.giveInput();
            shared.world.Step(shared.timeStep(), 8, 3, executor);
            REQUIRE(shared.world.ComputeHash() == hash);
        }
        shared.world.StopRecording();
        b2ReplayPlayer player(recording);
        CHECK(player.Validate() == b2Status::ok);
        CHECK(player.GetWorld().ComputeHash() == hashes.back());
    });
}

TEST_CASE("a world with characters goes on to the same bits after a file") {
    forEachSeed(6, [](uint32_t seed) {
        RandomLevel level(seed, 6);
        for (int round = 0; round < 10; ++round) {
            level.run(0.2f, [&] { level.giveInput(); });
            b2Buffer bytes;
            REQUIRE(level.world.Serialize(bytes) == b2Status::ok);
            b2World copy({0, 0});
            REQUIRE(copy.Deserialize(bytes.GetData(), bytes.GetSize()) == b2Status::ok);
            CHECK(copy.FindCharacter(level.characters[0]->GetId())->GetPosition() ==
                  level.characters[0]->GetPosition());
            level.run(0.1f, [&] { copy.Step(level.timeStep(), 8, 3); });
            CHECK(copy.ComputeHash() == level.world.ComputeHash());
            b2WorldDifference difference{};
            CHECK(!b2FindDifference(copy, level.world, &difference));
        }
    });
}

TEST_CASE("discs that run about at random without gravity never overlap") {
    forEachSeed(2, [](uint32_t seed) {
        Dice dice(seed);
        Level level;
        level.world.SetGravity({0, 0});
        b2CharacterDef disc;
        disc.height = 2 * disc.radius;
        std::vector<b2Character*> crowd;
        for (int row = 0; row < 6; ++row)
            for (int column = 0; column < 6; ++column)
                crowd.push_back(level.addCharacter({float(column) - 3, float(row) - 3}, disc));
        level.run(3, [&] {
            float least = b2_maxFloat;
            for (size_t i = 0; i < crowd.size(); ++i) {
                crowd[i]->SetVelocity(dice.vector(20) - 4 * crowd[i]->GetPosition());
                for (size_t j = 0; j < i; ++j)
                    least = b2Min(least, b2Distance(crowd[i]->GetPosition(), crowd[j]->GetPosition()));
            }
            REQUIRE(least > 2 * disc.radius - b2_linearSlop);
        });
    });
}
