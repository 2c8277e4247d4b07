// The pieces of an outline act as one solid.
#include "outlines/random_outlines.h"
#include "record/recorded_sandbox.h"
#include "support/seeds.h"

namespace manybox::outlines {
namespace {

using testing::Sandbox;

template <class Test>
void withEachSetting(Test test) {
    for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
        for (const uint32 corrections : {uint32(b2_allCorrections), uint32(0)}) {
            CAPTURE(int(solver));
            CAPTURE(corrections);
            Sandbox box;
            box.world.SetSolver(solver);
            box.world.SetCorrections(corrections);
            test(box);
        }
    }
}

/// Its top is y = 0, and its notches from below give it a seam at every other metre. The top is cambered by less than a
/// slider could notice, so that the seams reach it.
Path deckPath(int halfLength) {
    Path path;
    for (int x = halfLength; x >= -halfLength; --x) path.emplace_back(float(x), x % 2 == 0 ? 0.0f : -2e-4f);
    for (int x = -halfLength; x <= halfLength; ++x) path.emplace_back(float(x), x % 2 == 0 ? -0.5f : -1.0f);
    return path;
}

void polish(b2Body* body, bool asPieces) {
    for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        fixture->SetFriction(0);
        if (!asPieces) fixture->SetOutlinePiece(false);
    }
}

/// The least share of its speed that any of some frictionless crates keeps while it crosses the deck.
float shareKeptOnDeck(Sandbox& box, b2BodyType type, bool asPieces) {
    b2Body* ground = box.addBody({0, -1.015f}, b2_staticBody);
    const b2PolygonShape slab = testing::rectangle(60, 0.5f, {0, -0.5f});
    ground->CreateFixture(&slab, 0);
    b2Body* deck = box.addBody({0, 0}, type);
    attach(deck, {deckPath(20)});
    polish(deck, asPieces);
    float least = 1;
    for (const float speed : {0.7f, -1.9f, 3.1f, -6.3f}) {
        b2Body* crate = box.addBox({speed > 0 ? -15.3f : 15.3f, 0.505f});
        crate->SetFixedRotation(true);
        crate->SetLinearVelocity({speed, 0});
        box.step(240);
        least = b2Min(least, crate->GetLinearVelocity().x / speed);
        box.world.DestroyBody(crate);
    }
    return least;
}

TEST_CASE("a crate slides over the seams of an outline, on a body of any type") {
    for (const b2BodyType type : {b2_staticBody, b2_kinematicBody, b2_dynamicBody}) {
        CAPTURE(type);
        withEachSetting([&](Sandbox& box) { CHECK(shareKeptOnDeck(box, type, true) > 0.98f); });
    }
    Sandbox box;
    CHECK(shareKeptOnDeck(box, b2_dynamicBody, false) < 0.5f); // so the same polygons do catch it
}

TEST_CASE("an outline slides on its seams over a post, and over another outline") {
    const auto slide = [](Sandbox& box) {
        b2Body* sledge = box.addBody({-8.3f, 0.005f});
        Path path = deckPath(10);
        for (b2Vec2& point : path) point.y = -point.y;
        attach(sledge, {path}, 0);
        sledge->SetFixedRotation(true);
        sledge->SetLinearVelocity({1.3f, 0});
        box.step(480);
        CHECK(sledge->GetLinearVelocity().x > 0.98f * 1.3f);
    };
    withEachSetting([&](Sandbox& box) {
        box.addBox({0, -0.5f}, b2_staticBody);
        slide(box);
    });
    withEachSetting([&](Sandbox& box) {
        attach(box.addBody({0, 0}, b2_staticBody), {deckPath(30)});
        slide(box);
    });
}

TEST_CASE("a long crate slides over the gentle hills of a dynamic outline") {
    forEachSeed(40, [](uint32_t seed) {
        Dice dice(seed);
        Path hills{{-25, 0}, {-17, 0}};
        float slope = 0;
        while (hills.back().x < 23) {
            hills.push_back(hills.back() + dice.between(0.1f, 1.5f) * b2Vec2(1, slope));
            slope = b2Clamp(slope + dice.within(0.02f), -0.03f, 0.03f);
        }
        for (int x = 25; x >= -25; --x) hills.emplace_back(float(x), x % 2 == 0 ? -2.0f : -2.5f);
        Sandbox box;
        b2Body* raft = box.addBody({0, 0});
        attach(raft, {hills}, 0);
        b2WeldJointDef weld;
        weld.Initialize(box.addBody({0, 0}, b2_staticBody), raft, {0, 0});
        box.world.CreateJoint(&weld);
        b2Body* crate = box.add(testing::rectangle(2, 0.5f), {-20, 0.6f});
        crate->SetLinearVelocity({6, 0});
        float worstLoss = 0;
        for (int i = 0; i < 300; ++i) {
            const float before = crate->GetLinearVelocity().x;
            box.step();
            worstLoss = b2Max(worstLoss, before - crate->GetLinearVelocity().x);
        }
        CHECK(worstLoss < 0.5f);
    });
}

TEST_CASE("concave rocks come to rest in a heap on rough ground") {
    withEachSetting([](Sandbox& box) {
        Dice dice(3);
        Path bowl{{8, -3}, {-8, -3}};
        for (int x = -8; x <= 8; ++x) bowl.emplace_back(float(x), 0.1f * float(x * x) + dice.within(0.2f));
        attach(box.addBody({0, 0}, b2_staticBody), {bowl});
        std::vector<b2Body*> rocks(9);
        for (size_t i = 0; i < rocks.size(); ++i) {
            rocks[i] = box.addBody({2.1f * float(i % 3) - 2, 2.0f + 0.7f * float(i)});
            attach(rocks[i], {starPath(dice, 12, {0, 0}, 0.5f, 1)});
        }
        box.settle();
        for (const b2Body* rock : rocks)
            for (const Path& piece : piecesOf(rock))
                for (const b2Vec2 corner : piece) CHECK(windingAt({bowl}, rock->GetWorldPoint(corner)) == 0);
    });
}

/// Its two pieces meet along x = 0, from the notch in its top to the one in its bottom.
Path rockPath() { return {{0, 0}, {-3, 0.2f}, {-3, -3.2f}, {0, -3}, {3, -3.2f}, {3, 0.2f}}; }

TEST_CASE("a ball that is made 0.3 m deep in a rock, on the seam of its two pieces, is pushed out") {
    const auto heightAfterASecond = [](Sandbox& box, bool asPieces) {
        b2Body* rock = box.addBody({0, 0}, b2_staticBody);
        REQUIRE(attach(rock, {rockPath()}) == 2);
        polish(rock, asPieces);
        b2Body* ball = box.add(testing::circle(0.25f), {0, -0.3f});
        box.step(60);
        CHECK((!asPieces || ball->GetLinearVelocity().Length() < 0.1f));
        return ball->GetPosition().y;
    };
    withEachSetting([&](Sandbox& box) { CHECK(b2Abs(heightAfterASecond(box, true) - 0.255f) < 0.01f); });
    Sandbox box;
    CHECK(heightAfterASecond(box, false) < 0);
}

b2Body* addIntruder(Sandbox& box, Dice& dice, b2Vec2 position, uint32_t kind) {
    b2Body* body = box.addBody(position);
    const b2CircleShape ball = testing::circle(dice.between(0.05f, 0.5f));
    const b2PolygonShape plank = testing::rectangle(dice.between(0.1f, 0.6f), 0.1f);
    if (kind == 0) body->CreateFixture(&ball, 1);
    if (kind == 1) body->CreateFixture(&plank, 1);
    b2CapsuleShape capsule;
    capsule.Set({-0.3f, 0}, {0.3f, 0}, 0.2f);
    if (kind == 3) body->CreateFixture(&capsule, 1);
    if (kind == 2) attach(body, {starPath(dice, 10, {0, 0}, 0.3f, 0.6f)});
    body->SetTransform(position, dice.within(b2_pi));
    return body;
}

TEST_CASE("a body that starts anywhere in an outline leaves it by a near way, and is not flung") {
    forEachSeed(600, [](uint32_t seed) {
        Dice dice(seed);
        Sandbox box;
        box.removeGravity();
        if (dice.coin()) box.world.SetSolver(b2Solver::rigid);
        const Paths paths{starPath(dice, 12 + dice.below(20), {0, 0}, 5, 7)};
        b2Body* rock = box.addBody({0, 0}, b2BodyType(seed % 3));
        attach(rock, paths);
        const b2Vec2 start = dice.vector(3.4f);
        const b2Body* body = addIntruder(box, dice, start, seed / 3 % 4);
        box.step(60);
        const b2Vec2 end = rock->GetLocalPoint(body->GetWorldCenter());
        CHECK(windingAt(paths, end) == 0);
        CHECK(b2Distance(start, end) < distanceToEdges(paths, start) + 2);
        CHECK(body->GetLinearVelocity().Length() < 0.01f);
        float deepest = 0;
        for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
            b2WorldManifold manifold;
            edge->contact->GetWorldManifold(&manifold);
            for (int i = 0; i < edge->contact->GetManifold()->pointCount; ++i)
                deepest = b2Max(deepest, -manifold.separations[i]);
        }
        CHECK(deepest < 0.03f);
    });
}

TEST_CASE("a character that starts at any depth in the ground comes to stand on it") {
    forEachSeed(100, [](uint32_t seed) {
        Dice dice(seed);
        Sandbox box;
        Path ground{{20, -20}, {-20, -20}};
        for (int x = -40; x <= 40; ++x) ground.emplace_back(0.5f * float(x), dice.within(0.1f));
        attach(box.addBody({0, 0}, b2_staticBody), {ground});
        b2CharacterDef def;
        def.position = b2Vec2{dice.within(5), dice.between(-4, 0)};
        const b2Character* hero = box.world.CreateCharacter(&def);
        box.step(60);
        CHECK(hero->IsOnGround());
        CHECK(!hero->IsCrushed());
        CHECK(b2Abs(hero->GetPosition().y) < 0.2f);
        CHECK(b2Abs(hero->GetPosition().x - def.position.x) < 2);
    });
}

TEST_CASE("an outline that is made around a fixed peg moves off it") {
    forEachSeed(100, [](uint32_t seed) {
        Dice dice(seed);
        Sandbox box;
        box.removeGravity();
        const Paths paths{starPath(dice, 12 + dice.below(20), {0, 0}, 5, 7)};
        b2Body* rock = box.addBody({0, 0});
        attach(rock, paths);
        b2Body* peg = addIntruder(box, dice, dice.vector(3), seed % 4);
        peg->SetType(b2_staticBody);
        box.step(120);
        CHECK(windingAt(paths, rock->GetLocalPoint(peg->GetPosition())) == 0);
    });
}

TEST_CASE_FIXTURE(Sandbox, "a buried ball does not leave into a neighbouring outline, or a hole that is too small") {
    attach(addBody({0, 0}, b2_staticBody), {rectanglePath({-8, -8}, {0, 0})});
    attach(addBody({0, 0}, b2_staticBody), {rectanglePath({0, -8}, {8, 0}), rectanglePath({4, -3}, {4.1f, -2.9f})});
    const b2Body* balls[] = {addBall({-0.1f, -2}), addBall({4.05f, -2.5f})};
    settle();
    for (const b2Body* ball : balls) CHECK(b2Abs(ball->GetPosition().y - 0.505f) < 0.01f);
}

TEST_CASE_FIXTURE(Sandbox, "a shot from inside one wall of a cave is stopped by the other") {
    removeGravity();
    attach(addBody({0, 0}, b2_staticBody), {rectanglePath({-3, -3}, {1.05f, 3}), rectanglePath({0, -2}, {1, 2})});
    b2Body* shot = add(testing::circle(0.05f), {-0.1f, 0});
    shot->SetLinearVelocity({110, 0});
    step(10);
    CHECK(b2Abs(shot->GetPosition().x - 0.945f) < 0.02f);
}

TEST_CASE("a body that is inside a one-way outline falls through its seams, and one from above lands") {
    forEachSeed(200, [](uint32_t seed) {
        Dice dice(seed);
        Sandbox box;
        Path cloud{{-2, 0}, {2, 0}};
        for (int y = 1; y <= 6; ++y) cloud.emplace_back(dice.between(2, 3), float(-y));
        for (int y = 6; y >= 1; --y) cloud.emplace_back(-dice.between(2, 3), float(-y));
        b2FixtureDef def;
        def.oneWayNormal.Set(0, 1);
        box.addBody({0, 0}, b2_staticBody)->CreateFixtures(&def, outlineOf({cloud}));
        const b2Body* inside = addIntruder(box, dice, b2Vec2{dice.within(1), dice.between(-5, -1)}, seed % 4);
        const b2Body* above = box.addBox({dice.within(1), 1});
        box.step(90);
        CHECK(inside->GetPosition().y < -10);
        CHECK(b2Abs(above->GetPosition().y - 0.515f) < 0.01f);
    });
}

TEST_CASE_FIXTURE(Sandbox, "the face that a destroyed piece has covered is a wall") {
    removeGravity();
    b2Body* rock = addBody({0, 0}, b2_staticBody);
    attach(rock, {rockPath()});
    b2Fixture* newest = rock->GetFixtureList();
    rock->DestroyFixture(newest->TestPoint({1, -1}) ? newest : newest->GetNext());
    b2Body* ball = addBall({2, -1.5f});
    ball->SetLinearVelocity({-5, 0});
    step(60);
    CHECK(b2Distance(ball->GetPosition(), {0.505f, -1.5f}) < 0.01f);
}

TEST_CASE_FIXTURE(testing::RecordedSandbox, "an outline stays one solid in snapshots, files and recordings") {
    start();
    Dice dice(4);
    const Paths paths{starPath(dice, 40, {0, 0}, 9, 10)};
    attach(addBody({0, 0}, b2_staticBody), paths);
    const b2Body* ball = addBall({0.5f, 2});
    step();
    REQUIRE(windingAt(paths, ball->GetPosition()) == 1);
    b2Snapshot snapshot;
    world.SaveSnapshot(snapshot);
    b2Buffer file;
    world.Serialize(file);
    const auto hashAfterSteps = [](b2World& any) {
        for (int i = 0; i < 40; ++i) any.Step(testing::tick, 8, 3);
        return any.ComputeHash();
    };
    const uint64_t hash = hashAfterSteps(world);
    CHECK(windingAt(paths, ball->GetPosition()) == 0);

    b2World loaded(b2Vec2_zero);
    REQUIRE(loaded.Deserialize(file.GetData(), file.GetSize()) == b2Status::ok);
    CHECK(hashAfterSteps(loaded) == hash);
    world.RestoreSnapshot(snapshot);
    CHECK(hashAfterSteps(world) == hash);
    world.StopRecording();
    testing::checkReplay(recording, hash);
}

/// Ground in chunks, as the manual has it.
struct Chunks : Sandbox {
    static constexpr size_t width = 8, count = 63;

    Chunks() {
        for (size_t chunk = 0; chunk < count; ++chunk) rebuild(chunk);
    }

    void rebuild(size_t chunk) {
        const size_t first = chunk * width, last = first + width;
        Path points{{float(last), -20}, {float(first), -20}};
        for (size_t x = first; x <= last; ++x) points.emplace_back(float(x), heights[x]);
        if (bodies[chunk] != nullptr) world.DestroyBody(bodies[chunk]);
        attach(bodies[chunk] = addBody({0, 0}, b2_staticBody), {points});
    }

    void dig(size_t x, float depth) {
        heights[x] -= depth;
        rebuild(x / width);
        if (x % width == 0 && x > 0) rebuild(x / width - 1);
    }

    float heights[count * width + 1] = {};
    b2Body* bodies[count] = {};
};

TEST_CASE_FIXTURE(Chunks, "digging in every fourth step into 500 m of ground disturbs only what is near") {
    const std::vector<b2Body*> near = addStack(8, 268), far = addStack(8, 60);
    const b2Body* ball = add(testing::circle(0.25f), {248, 0.255f});
    settle();
    const b2Vec2 nearTop = near.back()->GetPosition(), farTop = far.back()->GetPosition();
    const uint64_t farGround = bodies[60 / width]->GetFixtureList()->GetId();
    for (int i = 0; i < 50; ++i) {
        dig(248, 0.01f);
        step(4);
        REQUIRE(testing::awakeCount(near) + testing::awakeCount(far) == 0);
    }
    CHECK(near.back()->GetPosition() == nearTop);
    CHECK(far.back()->GetPosition() == farTop);
    CHECK(bodies[60 / width]->GetFixtureList()->GetId() == farGround);
    CHECK(ball->GetPosition().y < -0.15f);
}

TEST_CASE_FIXTURE(Chunks, "a crate slides from one chunk to the next") {
    b2Body* crate = addRestingBox(3.3f);
    polish(crate, true);
    crate->SetLinearVelocity({4.1f, 0});
    step(480);
    CHECK(crate->GetLinearVelocity().x > 4.09f);
}

} // namespace
} // namespace manybox::outlines
