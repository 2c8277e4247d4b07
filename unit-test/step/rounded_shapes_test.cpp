// Capsules and rounded polygons in a world.
#include "support/captured_errors.h"
#include "support/random_game.h"
#include "support/random_objects.h"
#include "support/sandbox.h"
#include "support/seeds.h"

#include <algorithm>

using namespace manybox;
using namespace manybox::testing;

namespace {

b2CapsuleShape capsuleOf(b2Vec2 half, float radius) {
    b2CapsuleShape capsule;
    capsule.Set(-half, half, radius);
    return capsule;
}

b2PolygonShape roundedBoxOf(float halfWidth, float halfHeight, float radius) {
    b2PolygonShape box;
    box.SetAsRoundedBox(halfWidth, halfHeight, radius);
    return box;
}

enum class Paving { tiles, edges, chain, capsules };

struct RoundedYard : Sandbox {
    /// From x = -2 to 40, in pieces of half a metre. Its surface, with any skin, is at b2_polygonRadius.
    void pave(Paving paving) {
        std::vector<b2Vec2> points;
        for (int i = 80; i >= -4; --i) points.emplace_back(0.5f * float(i), 0.0f);
        if (paving == Paving::chain) {
            b2ChainShape chain;
            chain.CreateChain(points.data(), int32(points.size()), {41, 0}, {-3, 0});
            add(chain, {0, 0}, b2_staticBody);
        }
        for (const b2Vec2 at : points) {
            if (paving == Paving::tiles) add(rectangle(0.25f, 0.25f, {0, -0.25f}), at, b2_staticBody);
            if (paving == Paving::edges) add(segment({-0.25f, 0}, {0.25f, 0}), at, b2_staticBody);
            if (paving == Paving::capsules)
                add(capsuleOf({0.25f, 0}, 0.2f), at + b2Vec2(0, b2_polygonRadius - 0.2f), b2_staticBody);
        }
    }

    /// A capsule that stands or lies, or a rounded box, with its lowest point 0.5 m below its position.
    b2Body* addRounded(int sort, b2Vec2 at) {
        if (sort % 3 == 0) return add(capsuleOf({0, 0.25f}, 0.25f), at);
        return sort % 3 == 1 ? add(capsuleOf({0.4f, 0}, 0.5f), at) : add(roundedBoxOf(0.6f, 0.5f, 0.15f), at);
    }
};

struct OutlineRecorder : b2Draw {
    std::vector<b2Vec2> ends;
    float length = 0;
    int32 mostCorners = 0;

    void DrawSegment(const b2Vec2& from, const b2Vec2& to, const b2Color&) override {
        ends.push_back(to);
        length += b2Distance(from, to);
    }
    void DrawSolidPolygon(const b2Vec2*, int32 count, const b2Color&) override {
        mostCorners = std::max(mostCorners, count);
    }
    void DrawPoint(const b2Vec2&, float, const b2Color&) override {}
    void DrawCircle(const b2Vec2&, float, const b2Color&) override {}
    void DrawSolidCircle(const b2Vec2&, float, const b2Vec2&, const b2Color&) override {}
    void DrawPolygon(const b2Vec2*, int32, const b2Color&) override {}
    void DrawTransform(const b2Transform&) override {}
};

} // namespace

TEST_CASE("a switch over Box2D's shape types is complete, and a capsule is none of them") {
    const auto isBox2Ds = [](b2Shape::Type type) {
        switch (type) {
        case b2Shape::e_circle:
        case b2Shape::e_edge:
        case b2Shape::e_polygon:
        case b2Shape::e_chain:
        case b2Shape::e_typeCount: return true;
        }
        return false;
    };
    CHECK(b2CapsuleShape().GetType() == b2Shape::e_capsule);
    CHECK_FALSE(isBox2Ds(b2CapsuleShape().GetType()));
    CHECK(roundedBoxOf(1, 1, 0.5f).GetType() == b2Shape::e_polygon);
}

TEST_CASE("stacks of rounded boxes and of lying capsules stand and fall asleep, with either solver") {
    for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
        for (const int sort : {1, 2}) {
            CAPTURE(sort);
            RoundedYard yard;
            yard.world.SetSolver(solver);
            yard.addGround();
            b2Body* top = nullptr;
            for (int i = 0; i < 6; ++i) top = yard.addRounded(sort, {0, 0.52f + 1.01f * float(i)});
            yard.settle();
            CHECK(top->GetPosition().x == about(0, 0.03));
            CHECK(heightOf(top) == about(5.5 + b2_polygonRadius - 6 * b2_linearSlop, 0.03));
        }
    }
}

TEST_CASE("a rounded shape slides over flush pieces of ground without a bump") {
    for (const Paving paving : {Paving::tiles, Paving::edges, Paving::chain, Paving::capsules}) {
        for (int trial = 0; trial < 12; ++trial) {
            CAPTURE(int(paving));
            CAPTURE(trial);
            RoundedYard yard;
            yard.pave(paving);
            b2Body* slider = yard.addRounded(trial, {0, 0.5f + b2_polygonRadius - 1.5f * b2_linearSlop});
            fixtureOf(slider)->SetFriction(0);
            slider->SetFixedRotation(trial % 3 == 0 || trial % 2 == 0);
            const float speed = trial < 6 ? 1.3f : 7.0f;
            slider->SetLinearVelocity({speed, 0});
            float worst = 0;
            for (int i = 0; i < 240; ++i) {
                yard.step();
                worst = std::max(worst, gap(slider->GetLinearVelocity(), {speed, 0}));
            }
            CHECK(worst < 0.01f);
        }
    }
}

TEST_CASE_FIXTURE(RoundedYard, "a capsule that is pushed along the ground is stopped by a step as high as its radius") {
    pave(Paving::tiles);
    add(rectangle(1, 0.15f), {4, 0.15f}, b2_staticBody);
    b2Body* walker = addRounded(0, {0, 0.51f});
    walker->SetFixedRotation(true);
    for (int i = 0; i < 240; ++i) {
        walker->SetLinearVelocity({2, walker->GetLinearVelocity().y});
        step();
    }
    CHECK(walker->GetPosition().x == about(2.75, 0.02));
    CHECK(heightOf(walker) == about(0.505, 0.01));
}

TEST_CASE("a fast, spinning rounded shape does not leave a thin room") {
    forEachSeed(60, [](uint32_t seed) {
        Dice dice(seed);
        RoundedYard yard;
        const b2Vec2 corners[] = {{-3, -3}, {-3, 3}, {0, 3}, {3, 3}, {3, -3}, {0, -2.5f}};
        b2ChainShape loop;
        loop.CreateLoop(corners, 6);
        if (seed % 3 == 0) yard.add(loop, {0, 0}, b2_staticBody);
        for (int i = 0; i < 6 && seed % 3 != 0; ++i) {
            const b2Vec2 from = corners[i], to = corners[(i + 1) % 6];
            if (seed % 3 == 1) yard.add(segment(from, to), {0, 0}, b2_staticBody);
            if (seed % 3 == 2) yard.add(capsuleOf(0.5f * (to - from), 0.02f), 0.5f * (from + to), b2_staticBody);
        }
        const float radius = dice.between(0.02f, 0.2f), half = dice.between(0.0f, 0.6f);
        b2Body* shot = dice.coin() ? yard.add(capsuleOf({half, 0}, radius), {0, 0})
                                   : yard.add(roundedBoxOf(half + radius, 2 * radius, radius), {0, 0});
        fixtureOf(shot)->SetRestitution(0.5f);
        for (int i = 0; i < 200; ++i) {
            if (i % 10 == 0) shot->SetLinearVelocity(dice.vector(80));
            if (i % 10 == 0) shot->SetAngularVelocity(dice.within(40));
            yard.step();
            REQUIRE(std::max(std::abs(shot->GetPosition().x), std::abs(heightOf(shot))) < 3);
        }
    });
}

TEST_CASE("an elastic rounded shape that tumbles gains no energy") {
    forEachSeed(30, [](uint32_t seed) {
        Dice dice(seed);
        RoundedYard yard;
        yard.world.SetContinuousPhysics(seed % 2 == 0);
        fixtureOf(yard.addGround())->SetFriction(0);
        b2Body* body = yard.addRounded(int(seed), {0, 4});
        body->SetTransform({0, 4}, dice.within(3));
        fixtureOf(body)->SetRestitution(1);
        const auto headroom = [&] { // the energy, as a height
            const float spin = body->GetAngularVelocity(), rise = body->GetLinearVelocity().y - 5 * tick;
            return heightOf(body) + (rise * rise + body->GetInertia() / body->GetMass() * spin * spin) / 20;
        };
        float most = 0;
        for (int i = 0; i < 1800; ++i) {
            yard.step();
            if (heightOf(body) > 1.2f) most = std::max(most, headroom());
        }
        CHECK(most < 4.1f);
    });
}

TEST_CASE_FIXTURE(RoundedYard, "a polygon can be rounded in place, and made plain again, while it touches others") {
    addGround();
    b2Body* lower = addRestingBox();
    b2Body* upper = addBox({0, 1.53f});
    settle();
    auto* shape = static_cast<b2PolygonShape*>(fixtureOf(lower)->GetShape());
    const uint64_t plain = world.ComputeHash();
    b2Snapshot before, pending;
    world.SaveSnapshot(before);
    shape->SetAsRoundedBox(0.5f, 0.4f, 0.2f);
    const uint64_t rounded = world.ComputeHash();
    world.SaveSnapshot(pending);
    CHECK(rounded != plain);
    step(120);
    CHECK(heightOf(upper) == about(1.3 + 2 * (b2_polygonRadius - b2_linearSlop), 0.005));

    world.RestoreSnapshot(before);
    CHECK_FALSE(shape->m_rounded);
    CHECK(world.ComputeHash() == plain);
    world.RestoreSnapshot(pending);
    CHECK(shape->m_rounded);
    CHECK(world.ComputeHash() == rounded);
    step(120);
    shape->m_rounded = false; // the same numbers, with a thick skin
    CHECK_FALSE(fixtureOf(lower)->TestPoint(lower->GetWorldPoint({0.45f, 0})));
}

TEST_CASE_FIXTURE(RoundedYard, "a pile of rounded shapes goes on alike from a file and in a replay") {
    b2Recording recording;
    REQUIRE(world.StartRecording(recording) == b2Status::ok);
    pave(Paving::chain);
    for (int i = 0; i < 30; ++i) addRounded(i, {5 + 0.3f * float(i % 4), 1 + 1.1f * float(i)});
    addBox({5, 35});
    step(100);
    b2Buffer bytes;
    REQUIRE(world.Serialize(bytes) == b2Status::ok);
    RoundedYard copy;
    REQUIRE(copy.world.Deserialize(bytes.GetData(), bytes.GetSize()) == b2Status::ok);
    step(100);
    copy.step(100);
    CHECK(copy.world.ComputeHash() == world.ComputeHash());
    REQUIRE(world.StopRecording() == b2Status::ok);
    b2ReplayPlayer player(recording);
    REQUIRE(player.Seek(200));
    CHECK(player.GetWorld().ComputeHash() == world.ComputeHash());
}

TEST_CASE_FIXTURE(RoundedYard, "of a sharp and a rounded polygon, the older is fixture A, whichever slot it has") {
    b2Body* gone = addBox({9, 9});
    b2Body* older = addBox({0, 0});
    world.DestroyBody(gone);
    b2Body* newer = addRounded(2, {0, 0.9f});
    step();
    REQUIRE(touch(older, newer) != nullptr);
    CHECK(touch(older, newer)->GetFixtureA() == fixtureOf(older));
}

TEST_CASE("a random game with rounded shapes cannot tell that its world was saved and loaded") {
    const b2CapsuleShape capsule = capsuleOf({0.5f, 0}, 0.3f);
    const b2PolygonShape box = roundedBoxOf(0.6f, 0.5f, 0.2f);
    const auto play = [&](RandomGame& game, uint32_t moveSeed) {
        Dice dice(moveSeed);
        b2Body* body = anyOf(dice, game.world.GetBodyList());
        if (body != nullptr && dice.oneIn(6)) body->CreateFixture(&capsule, 1);
        if (body != nullptr && dice.oneIn(6)) body->CreateFixture(&box, 1);
        game.play(moveSeed);
    };
    forEachSeed(10, [&](uint32_t seed) {
        const CapturedErrors refusals; // the games make some calls that are forbidden
        RandomGame original(seed), reloaded(seed);
        Dice dice(~seed);
        for (int move = 0; move < 200; ++move) {
            const uint32_t moveSeed = dice.bits();
            play(original, moveSeed);
            play(reloaded, moveSeed);
            REQUIRE(original.world.ComputeHash() == reloaded.world.ComputeHash());
            if (!dice.oneIn(4)) continue;
            b2Buffer bytes;
            REQUIRE(original.world.Validate() == b2Status::ok);
            REQUIRE(original.world.Serialize(bytes) == b2Status::ok);
            REQUIRE(reloaded.world.Deserialize(bytes.GetData(), bytes.GetSize()) == b2Status::ok);
        }
    });
}

TEST_CASE("DebugDraw outlines a rounded shape, and fills no polygon of more corners than Box2D would") {
    const float perimeters[] = {1 + 0.5f * b2_pi, 1.6f + b2_pi, 3.2f + 0.3f * b2_pi};
    for (int sort = 0; sort < 3; ++sort) {
        RoundedYard yard;
        b2Body* body = yard.addRounded(sort, {3, 4});
        body->SetTransform({3, 4}, 1);
        OutlineRecorder drawing;
        drawing.SetFlags(b2Draw::e_shapeBit);
        yard.world.SetDebugDraw(&drawing);
        yard.world.DebugDraw();
        CHECK(drawing.mostCorners == 4);
        CHECK(drawing.length == about(perimeters[sort], 0.01));
        for (const b2Vec2 end : drawing.ends) {
            const b2Vec2 outward = 0.001f * (end - body->GetPosition());
            CHECK((fixtureOf(body)->TestPoint(end - outward) && !fixtureOf(body)->TestPoint(end + outward)));
        }
    }
}
