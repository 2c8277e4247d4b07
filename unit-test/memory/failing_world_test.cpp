// Worlds whose b2Alloc fails.
#include "memory/heap.h"
#include "memory/ordeal.h"
#include "support/random_game.h"

#include <doctest/doctest.h>

#include <cmath>
#include <optional>

namespace manybox {
namespace {

constexpr float timeStep = 1.0f / 60.0f;

/// Notices lost and repeated events.
struct Ledger : b2ContactListener {
    void BeginContact(b2Contact* contact) override { balanced &= touching.insert(contact).second; }
    void EndContact(b2Contact* contact) override { balanced &= touching.erase(contact) == 1; }
    void PostSolve(b2Contact* contact, const b2ContactImpulse* /*impulse*/) override {
        solveCount += contact->GetFixtureB()->GetBody() == watched ? 1 : 0;
    }

    bool agreesWith(b2World& world) const {
        std::set<b2Contact*> actual;
        for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext())
            if (contact->IsTouching()) actual.insert(contact);
        return balanced && actual == touching;
    }

    std::set<b2Contact*> touching;
    bool balanced = true;
    b2Body* watched = nullptr;
    int solveCount = 0;
};

/// A small game that makes every kind of call that can allocate.
class Game {
public:
    Game(Ordeal& ordeal, int threads) : ordeal_(ordeal), threads_(threads) {}

    void play() {
        open();
        addLevel();
        addMachine();
        step(3);
        keepState();
        changeThings();
        step(14);
        ordeal_.callForStatus("b2World::Validate", [&] { return world_->Validate(); });
        ordeal_.expect(ledger_.agreesWith(*world_), "a BeginContact or an EndContact is lost or repeated");
        ordeal_.expect(ledger_.solveCount == std::lround(clock_->GetPosition().x / timeStep), "a PostSolve is lost");
        ordeal_.callWithoutMemory([&] {
            while (b2Body* body = world_->GetBodyList()) world_->DestroyBody(body);
        });
    }

private:
    void open() {
        b2ThreadPoolOptions options;
        options.totalThreadCount = threads_;
        options.busyWaitTimeoutMs = 0.0f;
        ordeal_.call("b2ThreadPool::b2ThreadPool", [&] { executor_.emplace(options); });
        ordeal_.call("b2World::b2World", [&] { world_.emplace(b2Vec2(0.0f, -10.0f)); });
        ordeal_.fingerprint = [this] { return world_->ComputeHash() + ledger_.touching.size(); };
        ordeal_.isValid = [this] { return !world_->IsLocked() && world_->Validate() == b2Status::ok; };
        world_->SetContactListener(&ledger_);
        world_->SetBodyCostScale(1000); // so that even this game is shared among threads
        box_.SetAsBox(0.5f, 0.5f);
        ball_.m_radius = 0.25f;
    }

    b2Body* addBody(b2BodyType type, b2Vec2 position) {
        b2BodyDef def;
        def.type = type;
        def.position = position;
        return ordeal_.call("b2World::CreateBody", [&] { return world_->CreateBody(&def); });
    }

    b2Body* attach(b2Body* body, const b2Shape& shape) {
        ordeal_.call("b2Body::CreateFixture", [&] { return body->CreateFixture(&shape, 1.0f); });
        return body;
    }

    void makeFloor(b2ChainShape& chain, int count, float y) {
        std::vector<b2Vec2> vertices(static_cast<size_t>(count));
        const int middle = count / 2;
        for (int i = 0; i < count; ++i) vertices[size_t(i)].Set(0.5f * float(middle - i), y);
        ordeal_.call("b2ChainShape::CreateChain", [&] {
            chain.CreateChain(vertices.data(), count, {99, y}, {-99, y});
        });
    }

    void addComb() {
        std::vector<b2Vec2> points{{39, -3}, {0, -3}};
        for (int x = 0; x < 40; ++x) points.emplace_back(float(x), float(x % 2));
        const b2Vec2 hole[] = {{1, -2}, {2, -2}, {1, -1}};
        b2Outline outline;
        ordeal_.call("b2Outline::Set", [&] { return outline.Set(points.data(), int32(points.size())); });
        ordeal_.call("b2Outline::AddHole", [&] { return outline.AddHole(hole, 3); });
        b2Body* comb = addBody(b2_dynamicBody, {200, 0});
        b2FixtureDef def;
        def.density = 1.0f;
        ordeal_.call("b2Body::CreateFixtures", [&] { return comb->CreateFixtures(&def, outline) > 0; });
    }

    void addCharacter() {
        b2CharacterDef def;
        def.position.Set(-2, 0);
        b2Character* walker = ordeal_.call("b2World::CreateCharacter", [&] { return world_->CreateCharacter(&def); });
        ordeal_.call("b2Character::SetHeight", [&] { return walker->SetHeight(1.0f); });
        ordeal_.callWithoutMemory([&] { walker->SetWalkSpeed(-1.0f); });
    }

    void addLevel() {
        b2ChainShape chain;
        makeFloor(chain, 30, 0.0f);
        ground_ = attach(addBody(b2_staticBody, {0, 0}), chain);
        for (int column = 0; column < 4; ++column)
            for (const float y : {0.51f, 1.51f})
                crates_.push_back(attach(addBody(b2_dynamicBody, {float(column), y}), box_));

        compound_ = addBody(b2_dynamicBody, {-6, 0.25f});
        for (int i = 0; i < 20; ++i) {
            ball_.m_p.x = 0.1f * float(i);
            attach(compound_, ball_);
        }
        ball_.m_p.x = 0.0f;
        addComb();
        addCharacter();

        // One PostSolve is due for each step that moves the clock.
        attach(addBody(b2_staticBody, {50, 0}), box_);
        ledger_.watched = attach(addBody(b2_dynamicBody, {50, 0.755f}), ball_);
        ledger_.watched->SetSleepingAllowed(false);
        clock_ = addBody(b2_kinematicBody, {0, 0});
        clock_->SetLinearVelocity({1, 0});
    }

    b2Joint* join(const b2JointDef& def) {
        return ordeal_.call("b2World::CreateJoint", [&] { return world_->CreateJoint(&def); });
    }

    b2Joint* hinge(b2Body* bodyA, b2Body* bodyB) {
        b2RevoluteJointDef def;
        def.Initialize(bodyA, bodyB, bodyB->GetPosition());
        return join(def);
    }

    void addMachine() {
        hub_ = attach(addBody(b2_dynamicBody, {0, 10}), box_);
        std::vector<b2Joint*> spokes(12);
        for (size_t i = 0; i < spokes.size(); ++i)
            spokes[i] = hinge(hub_, attach(addBody(b2_dynamicBody, {float(i), 12}), ball_));
        b2GearJointDef gear;
        gear.joint1 = spokes[0];
        for (size_t i = 1; i < 4; ++i) {
            gear.joint2 = spokes[i];
            gear.bodyA = gear.joint1->GetBodyB();
            gear.bodyB = gear.joint2->GetBodyB();
            join(gear);
        }
    }

    void step(int count) {
        for (; count > 0; --count)
            ordeal_.callInterruptible("b2World::Step", [&] { world_->Step(timeStep, 2, 1, *executor_); });
    }

    void keepState() {
        b2Snapshot snapshot;
        ordeal_.callForStatus("b2World::SaveSnapshot", [&] { return world_->SaveSnapshot(snapshot); });
        const Ledger ledger = ledger_;
        ordeal_.callWithoutMemory([&] { ground_->DestroyFixture(ground_->GetFixtureList()); });
        ordeal_.callForStatus("b2World::RestoreSnapshot", [&] { return world_->RestoreSnapshot(snapshot); });
        ledger_ = ledger;
    }

    void changeThings() {
        ordeal_.call("b2Body::SetType", [&] { ground_->SetType(b2_kinematicBody); });
        ordeal_.call("b2Body::SetType", [&] { compound_->SetType(b2_staticBody); });
        ordeal_.callWithoutMemory([&] { hub_->SetEnabled(false); });
        ordeal_.call("b2Body::SetEnabled", [&] { hub_->SetEnabled(true); });
        for (int i = 0; i < 20; ++i)
            ordeal_.call("b2Body::SetTransform", [&] { compound_->SetTransform({-6, 3.0f + float(i % 2)}, 0); });
        ordeal_.callWithoutMemory([&] { world_->DestroyBody(hub_); });

        for (int i = 0; i < 3; ++i) {
            b2Body* bullet = attach(addBody(b2_dynamicBody, {float(i), 5}), ball_);
            bullet->SetBullet(true);
            bullet->SetLinearVelocity({0, -100});
        }
        static_cast<b2PolygonShape*>(crates_[0]->GetFixtureList()->GetShape())->SetAsBox(0.3f, 0.5f);
        b2ChainShape longer;
        makeFloor(longer, 300, 0.0f);
        auto& floor = *static_cast<b2ChainShape*>(ground_->GetFixtureList()->GetShape());
        ordeal_.call("b2ChainShape::operator=", [&] { floor = longer; });
        step(1);
        ordeal_.expect(ground_->GetFixtureList()->GetAABB(298).lowerBound.x < -70.0f, "an edit of a shape is lost");
    }

    Ordeal& ordeal_;
    int threads_;
    Ledger ledger_;
    std::optional<b2ThreadPoolTaskExecutor> executor_;
    std::optional<b2World> world_;
    b2PolygonShape box_;
    b2CircleShape ball_;
    b2Body *ground_ = nullptr, *compound_ = nullptr, *hub_ = nullptr, *clock_ = nullptr;
    std::vector<b2Body*> crates_;
};

TEST_CASE("a game survives the failure of each of its allocations") {
    CHECK_EQ(Ordeal::run([](Ordeal& ordeal) { Game(ordeal, 2).play(); }, false), "");
    CHECK_EQ(Ordeal::run([](Ordeal& ordeal) { Game(ordeal, 1).play(); }, true), "");
}

/// A chain, and a body of many fixtures that is hinged to it.
void addSample(Ordeal& ordeal, b2World& world) {
    b2BodyDef def;
    b2Body* ground = ordeal.call("b2World::CreateBody", [&] { return world.CreateBody(&def); });
    const b2Vec2 corners[] = {{-5, 0}, {0, -5}, {25, 0}};
    b2ChainShape chain;
    ordeal.call("b2ChainShape::CreateLoop", [&] { chain.CreateLoop(corners, 3); });
    ordeal.call("b2Body::CreateFixture", [&] { return ground->CreateFixture(&chain, 0.0f); });
    def.type = b2_dynamicBody;
    b2Body* body = ordeal.call("b2World::CreateBody", [&] { return world.CreateBody(&def); });
    b2CircleShape ball;
    ball.m_radius = 0.3f;
    for (int x = 0; x < 20; ++x) {
        ball.m_p.x = float(x);
        ordeal.call("b2Body::CreateFixture", [&] { return body->CreateFixture(&ball, 1.0f); });
    }
    b2RevoluteJointDef hinge;
    hinge.Initialize(ground, body, {0, 0});
    hinge.collideConnected = true;
    ordeal.call("b2World::CreateJoint", [&] { return world.CreateJoint(&hinge); });
    ordeal.callInterruptible("b2World::Step", [&] { world.Step(timeStep, 2, 1); });
}

TEST_CASE("saving, loading and partial restores survive the failure of each allocation") {
    const Ordeal::Script script = [](Ordeal& ordeal) {
        std::optional<b2World> world;
        ordeal.call("b2World::b2World", [&] { world.emplace(b2Vec2(0.0f, -10.0f)); });
        ordeal.fingerprint = [&] { return world->ComputeHash(); };
        ordeal.isValid = [&] { return world->Validate() == b2Status::ok; };
        addSample(ordeal, *world);

        b2Buffer bytes;
        b2Snapshot snapshot;
        ordeal.callForStatus("b2World::Serialize", [&] { return world->Serialize(bytes); });
        ordeal.callForStatus("b2World::SaveSnapshot",
                             [&] { return world->SaveSnapshot(snapshot, b2BodySelection::Movable()); });
        ordeal.callInterruptible("b2World::Step", [&] { world->Step(timeStep, 2, 1); });
        ordeal.callForStatus("b2World::RestoreSnapshot", [&] { return world->RestoreSnapshot(snapshot); });
        ordeal.callForStatus("b2World::Deserialize",
                             [&] { return world->Deserialize(bytes.GetData(), bytes.GetSize()); });
        ordeal.callForStatus("b2World::Validate", [&] { return world->Validate(); });
        ordeal.expect(world->GetContactCount() > 0, "the contacts are lost");
        ordeal.callWithoutMemory([&] {
            while (b2Body* body = world->GetBodyList()) {
                body->DestroyFixture(body->GetFixtureList());
                world->DestroyBody(body);
            }
        });
    };
    CHECK_EQ(Ordeal::run(script, false), "");
    CHECK_EQ(Ordeal::run(script, true), "");
}

TEST_CASE("random games stay valid, and lose no event, while every other allocation throws") {
    const CapturedErrors errors;
    const int64_t blocksBefore = heap.liveBlocks;
    heap.throws = true;
    heap.refusals = 0;
    for (uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        RandomGame game(seed);
        Dice dice(seed);
        for (int move = 0; move < 300; ++move) {
            heap.refuses = [&](int64_t /*request*/) { return dice.oneIn(seed % 2 == 0 ? 2 : 8); };
            try {
                game.play(dice.bits());
                heap.refuses = nullptr;
            } catch (const Heap::Exhausted&) {
                heap.refuses = nullptr;
                REQUIRE(game.world.Validate() == b2Status::ok);
            }
        }
        CHECK_EQ(game.complaint, "");
    }
    CHECK(heap.refusals > 1000);
    CHECK(heap.liveBlocks == blocksBefore);
}

TEST_CASE("a world that got no memory is empty, and refuses every change") {
    CapturedErrors errors;
    heap.throws = false;
    heap.refuses = [](int64_t /*request*/) { return true; };
    b2World world({0, -10});
    heap.refuses = nullptr;
    CHECK(errors.takeOne(b2Status::outOfMemory, "b2World::b2World"));

    const b2BodyDef def;
    CHECK(world.CreateBody(&def) == nullptr);
    CHECK(errors.takeOne(b2Status::outOfMemory, "b2World::CreateBody"));
    world.Step(timeStep, 8, 3);
    CHECK(errors.takeOne(b2Status::outOfMemory, "b2World::Step"));
    world.SetGravity({1, 1});
    CHECK(errors.takeOne(b2Status::outOfMemory, "b2World::SetGravity"));
    CHECK(world.GetBodyCount() == 0);
    CHECK(world.IsLocked());
}

TEST_CASE("waking, refiltering and destroying a large world need no memory") {
    b2World world({0, -10});
    b2BodyDef def;
    b2Body* ground = world.CreateBody(&def);
    def.type = b2_dynamicBody;
    def.awake = false;
    b2PolygonShape box;
    for (int i = 0; i < 3000; ++i) {
        def.position.Set(2.0f * float(i), 0.9f);
        box.SetAsBox(0.5f, 0.5f, {def.position.x, 0.0f}, 0.0f);
        ground->CreateFixture(&box, 0.0f);
        box.SetAsBox(0.5f, 0.5f);
        world.CreateBody(&def)->CreateFixture(&box, 1.0f);
    }
    world.Step(timeStep, 8, 3);
    REQUIRE(world.GetContactCount() == 3000);

    const int64_t requestsBefore = heap.requests;
    world.SetAllowSleeping(false);
    for (b2Fixture* fixture = ground->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
        fixture->Refilter();
    for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext())
        contact->SetEnabled(false);
    while (b2Fixture* fixture = ground->GetFixtureList()) ground->DestroyFixture(fixture);
    while (b2Body* body = world.GetBodyList()) world.DestroyBody(body);
    CHECK(heap.requests == requestsBefore);
}

} // namespace
} // namespace manybox
