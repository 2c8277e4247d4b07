// One thread with a listener stages every impact in turn, and so gives the result to compare with.
#include "step/lone_impacts.h"
#include "support/dice.h"
#include "support/sandbox.h"

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr int stepCount = 12;

/// Tiles so narrow that a body has several impacts at once, and on the right more than a shortlist holds. A lift rises
/// through each end. In the middle, a one-sided edge just above them makes a body's first impact come to nothing.
void addFloor(Sandbox& sandbox) {
    for (const float x : {-26.0f, 25.0f})
        sandbox.add(rectangle(3, 0.1f), {x, 0.05f}, b2_kinematicBody)->SetLinearVelocity({0, 0.5f});
    b2Body* ground = sandbox.addBody({0, 0}, b2_staticBody);
    for (float x = -30; x < 30;) {
        const float width = x < 20 ? 0.75f : 0.125f;
        const b2PolygonShape tile = rectangle(0.5f * width, 0.1f, {x + 0.5f * width, 0});
        ground->CreateFixture(&tile, 0);
        x += width;
    }
    b2EdgeShape facingDown;
    facingDown.SetOneSided({-11, 0.25f}, {-10, 0.25f}, {0, 0.25f}, {1, 0.25f});
    ground->CreateFixture(&facingDown, 0);
}

void addHail(Sandbox& sandbox, Dice& dice) {
    for (int i = 0; i < 240; ++i) {
        const int column = i % 60, row = i / 60;
        const b2Vec2 position(0.95f * float(column) - 28, 1.2f * float(row + 1));
        b2Body* body = i % 3 == 0 ? sandbox.add(circle(0.2f), position) : sandbox.add(rectangle(0.4f, 0.05f), position);
        fixtureOf(body)->SetRestitution(dice.between(0, 0.6f));
        body->SetLinearVelocity({dice.between(-5, 5), dice.between(-40, -20)});
        body->SetAngularVelocity(dice.between(-30, 30));
    }
}

/// It turns back from a post into a ball that is about to land.
void addRicochet(Sandbox& sandbox) {
    sandbox.add(rectangle(0.1f, 1), {40, 1}, b2_staticBody);
    sandbox.add(rectangle(3, 0.1f), {38, -0.1f}, b2_staticBody);
    sandbox.add(circle(0.2f), {38.9f, 0.5f})->SetLinearVelocity({0, -24});
    b2Body* bullet = sandbox.add(circle(0.05f), {39.7f, 0.3f});
    fixtureOf(bullet)->SetRestitution(1);
    bullet->SetBullet(true);
    bullet->SetLinearVelocity({110, 0});
}

std::vector<uint64_t> hashesOfHail(int threads, b2ContactListener* listener) {
    Sandbox sandbox;
    Dice dice(7);
    sandbox.world.SetContactListener(listener);
    addFloor(sandbox);
    addHail(sandbox, dice);
    b2ThreadPoolTaskExecutor executor(b2ThreadPoolOptions{threads});
    std::vector<uint64_t> hashes;
    for (int i = 0; i < stepCount; ++i) {
        if (i == stepCount - 2) addRicochet(sandbox);
        sandbox.world.Step(tick, 4, 2, executor);
        hashes.push_back(sandbox.world.ComputeHash());
    }
    return hashes;
}

/// Changes what a later impact's manifold depends on, now and then, from the callbacks of impacts alone.
struct Meddler : b2ContactListener {
    using Change = void (*)(b2Contact& contact, b2Body& body);

    explicit Meddler(Change toMake) : change(toMake) {}

    void PreSolve(b2Contact* contact, const b2Manifold* /*oldManifold*/) override {
        b2Body *a = contact->GetFixtureA()->GetBody(), *b = contact->GetFixtureB()->GetBody();
        if (recordOf(a).world->state.progress != Progress::continuous || ++calls % 7 != 0) return;
        change(*contact, a->GetType() == b2_dynamicBody ? *a : *b);
    }

    Change change;
    int calls = 0;
};

b2Fixture* tileOf(b2Contact& contact) {
    return contact.GetFixtureA()->GetBody()->GetType() == b2_staticBody ? contact.GetFixtureA() : contact.GetFixtureB();
}

struct LandedBox : Sandbox {
    LandedBox() {
        addGround();
        box = addRestingBox();
        step();
        model = recordOf(box).world;
        contact = recordOf(box->GetContactList()->contact).index;
        model->pairs.edit(contact).slack = -1.0f;
        impacts.push(SurveyedImpact::of(*model, {0.5f, contact}));
    }

    void beginRound(b2TaskExecutor* executor, b2ContactListener* listening = nullptr) {
        StepContext context(*model);
        context.setExecutor(executor);
        world.SetContactListener(listening);
        lone.beginRound(context, impacts, others);
        world.SetContactListener(nullptr);
    }

    b2ContactListener listener;
    b2ThreadPoolTaskExecutor pool{b2ThreadPoolOptions{2}};
    b2Body* box;
    World* model;
    uint32_t contact;
    LoneImpacts lone;
    Array<SurveyedImpact> impacts;
    Array<uint32_t> others;
};

} // namespace

TEST_CASE("impacts that workers set up have the result of those that are staged in turn") {
    b2ContactListener listener;
    const std::vector<uint64_t> expected = hashesOfHail(1, &listener);
    for (const int threads : {1, 3}) CHECK((hashesOfHail(threads, nullptr) == expected));
    CHECK((hashesOfHail(3, &listener) == expected));
}

TEST_CASE("what a listener changes during an impact reaches the manifolds that workers have found ahead") {
    Meddler::Change change = [](b2Contact& contact, b2Body& /*body*/) { contact.SetEnabled(false); };
    SUBCASE("a veto") {}
    SUBCASE("a tile becomes a sensor") {
        change = [](b2Contact& contact, b2Body& /*body*/) { tileOf(contact)->SetSensor(true); };
    }
    SUBCASE("a tile becomes one-way") {
        change = [](b2Contact& contact, b2Body& /*body*/) { tileOf(contact)->SetOneWayNormal({0, -1}); };
    }
    SUBCASE("bodies are put to sleep") {
        change = [](b2Contact& /*contact*/, b2Body& body) {
            if (body.GetNext() != nullptr) body.GetNext()->SetAwake(false);
        };
    }
    Meddler alone(change), withWorkers(change);
    const std::vector<uint64_t> expected = hashesOfHail(1, &alone);
    CHECK((expected != hashesOfHail(1, nullptr)));
    CHECK((hashesOfHail(3, &withWorkers) == expected));
}

TEST_CASE_FIXTURE(LandedBox, "workers take on the impact of a box on the ground") {
    beginRound(nullptr);
    CHECK(lone.count() == 1);
    CHECK(others.empty());
}

TEST_CASE_FIXTURE(LandedBox, "with a listener, workers find the manifold of a box on the ground") {
    beginRound(&pool, &listener);
    CHECK(lone.count() == 0);
    CHECK(others.size() == 1);
    EarlyCollisions* const early = lone.collisionsOf(0);
    REQUIRE(early != nullptr);
    REQUIRE(early->of(*model, contact) != nullptr);
    CHECK(early->of(*model, contact)->manifold.pointCount == 2);

    SUBCASE("a setter discards it") { fixtureOf(box)->SetSensor(true); }
    SUBCASE("so does an edit of the last manifold") { box->GetContactList()->contact->GetManifold()->pointCount = 1; }
    SUBCASE("an outline's piece is left to the calling thread") {
        model->pairs.edit(contact).set(Pair::outlined, true);
        beginRound(&pool, &listener);
        model->pairs.edit(contact).set(Pair::outlined, false);
    }
    CHECK(early->of(*model, contact) == nullptr);

    beginRound(nullptr, &listener);
    CHECK(lone.collisionsOf(0) == nullptr);
}

TEST_CASE_FIXTURE(LandedBox, "an impact adopts the manifold that a worker has found") {
    beginRound(&pool, &listener);
    EarlyCollisions* const early = lone.collisionsOf(0);
    REQUIRE(early != nullptr);
    early->of(*model, contact)->proximity.separation = -0.125f;

    StepContext context(*model);
    Claims claims;
    claims.beginRound(model->bodies.size());
    Rewinder rewinder;
    CHECK(ImpactSetup(context, claims, rewinder).assemble(impacts[0], nullIndex, early));
    rewinder.unwind(*model);
    CHECK(model->pairs[contact].separation == -0.125f);
}
