// Ids, and destruction while callbacks change the world.
#include "api/sandbox.h"

#include <stdexcept>
#include <string>

namespace manybox::apitest {
namespace {

TEST_CASE("a walk along the bodies goes on from one that has just been destroyed") {
    for (const int count : {10, 32, 100}) {
        b2World world({0, 0});
        const b2BodyDef def;
        for (int i = 0; i < count; ++i) world.CreateBody(&def);
        int visited = 0;
        for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            REQUIRE(++visited + world.GetBodyCount() == count + 1);
            world.DestroyBody(body);
        }
        CHECK(visited == count);
    }
}

TEST_CASE_FIXTURE(Sandbox, "an id finds its object until that is destroyed, even if the slot is used again") {
    b2Body* body = addCrate(0);
    const uint64_t bodyId = body->GetId();
    const uint64_t fixtureId = body->GetFixtureList()->GetId();
    CHECK(world.FindBody(bodyId) == body);
    CHECK(world.FindFixture(fixtureId) == body->GetFixtureList());
    CHECK(world.FindBody(fixtureId) == nullptr);
    CHECK(world.FindBody(UINT64_MAX) == nullptr);
    world.DestroyBody(body);
    CHECK(world.FindBody(0) == nullptr);
    CHECK(addCrate(0)->GetId() > fixtureId);
    CHECK(world.FindBody(bodyId) == nullptr);
    CHECK(world.FindFixture(fixtureId) == nullptr);
}

TEST_CASE("the bodies of a moved world name the new one") {
    b2World first({0, -10});
    const b2BodyDef def;
    b2Body* body = first.CreateBody(&def);
    b2World second(std::move(first));
    CHECK(body->GetWorld() == &second);
    CHECK(second.GetBodyList() == body);
}

/// A body with two joints, two touching contacts and two fixtures, and a log of what is said about them.
struct Doomed : Sandbox {
    Doomed() {
        const b2PolygonShape second = box(0.5f, 0.5f, {2, 0});
        body->CreateFixture(&second, 1);
        addRod(body, neighbour);
        addRod(body, floor);
        step();
        onJointGoodbye = [this](b2Joint*) { hear('j'); };
        onEnd = [this](b2Contact*) { hear('e'); };
        onFixtureGoodbye = [this](b2Fixture*) { hear('f'); };
    }

    void hear(char event) {
        log += event;
        if (log.size() == interruptAt) interrupt();
    }

    b2Body* floor = addFloor();
    b2Body* body = addCrate(0);
    b2Body* neighbour = addCrate(10);
    std::string log;
    size_t interruptAt = 0;
    std::function<void()> interrupt;
};

TEST_CASE("a callback of DestroyBody may destroy that body, and hears each goodbye once") {
    for (size_t event = 0; event <= 6; ++event) {
        Doomed scene;
        scene.interruptAt = event;
        scene.interrupt = [&] { scene.world.DestroyBody(scene.body); };
        scene.world.DestroyBody(scene.body);
        CHECK(scene.log == "jjeeff");
        CHECK(scene.world.GetBodyCount() == 2);
        CHECK(scene.isSound());
    }
}

TEST_CASE("a body that takes the slot of one being destroyed is spared") {
    for (size_t event = 1; event <= 6; ++event) {
        Doomed scene;
        b2Body* successor = nullptr;
        scene.interruptAt = event;
        scene.interrupt = [&] {
            scene.world.DestroyBody(scene.body);
            successor = scene.addCrate(0);
        };
        scene.world.DestroyBody(scene.body);
        CHECK(scene.world.GetBodyList() == successor);
        CHECK(successor->GetFixtureList() != nullptr);
        CHECK(scene.isSound());
    }
}

TEST_CASE("a callback of DestroyBody may destroy the body at the other end") {
    for (size_t event = 1; event <= 6; ++event) {
        Doomed scene;
        scene.interruptAt = event;
        scene.interrupt = [&] { scene.world.DestroyBody(scene.floor); };
        scene.world.DestroyBody(scene.body);
        CHECK(scene.log.size() == 8); // and the floor's fixture, and its contact with the neighbour
        CHECK(scene.world.GetBodyCount() == 1);
        CHECK(scene.isSound());
    }
}

TEST_CASE("DestroyBody carries on where a callback threw") {
    for (size_t event = 1; event <= 6; ++event) {
        Doomed scene;
        scene.interruptAt = event;
        scene.interrupt = [] { throw std::runtime_error("from a script"); };
        CHECK_THROWS_AS(scene.world.DestroyBody(scene.body), std::runtime_error);
        CHECK(scene.isSound());
        scene.world.DestroyBody(scene.body);
        CHECK(scene.log == "jjeeff");
        CHECK(scene.isSound());
    }
}

TEST_CASE_FIXTURE(Doomed, "EndContact may destroy the body whose change caused it") {
    interruptAt = 1;
    interrupt = [&] { world.DestroyBody(body); };
    SUBCASE("SetType") { body->SetType(b2_staticBody); }
    SUBCASE("SetEnabled") { body->SetEnabled(false); }
    SUBCASE("DestroyFixture") { body->DestroyFixture(body->GetFixtureList()); }
    CHECK(log == "ejjeff");
    CHECK(world.GetBodyCount() == 2);
    CHECK(isSound());
}

TEST_CASE_FIXTURE(Sandbox, "DestroyFixture ends all its contacts while EndContact destroys the next ones") {
    b2Body* floor = addFloor();
    std::vector<b2Body*> crates;
    crates.reserve(10);
    for (int i = 0; i < 10; ++i) crates.push_back(addCrate(float(2 * i)));
    step();
    int ended = 0;
    onEnd = [&](b2Contact*) {
        const b2ContactEdge* next = floor->GetContactList()->next;
        if (++ended % 3 == 1 && next != nullptr) world.DestroyBody(next->other);
    };
    floor->DestroyFixture(floor->GetFixtureList());
    CHECK(ended == 10);
    CHECK(world.GetContactCount() == 0);
    CHECK(world.GetBodyCount() == 8);
    CHECK(isSound());
}

TEST_CASE_FIXTURE(Doomed, "the world stays sound through every change of type and of the enabled flag") {
    for (const b2BodyType type : {b2_staticBody, b2_kinematicBody, b2_dynamicBody, b2_kinematicBody, b2_staticBody}) {
        for (const bool enabled : {true, false, true, false}) {
            body->SetEnabled(enabled);
            body->SetType(type);
            CHECK(world.GetProxyCount() == (enabled ? 4 : 2));
            CHECK(isSound());
            step();
            CHECK(isSound());
        }
    }
}

} // namespace
} // namespace manybox::apitest
