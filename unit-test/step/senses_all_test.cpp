// A sensor with sensesAll needs no dynamic body.
#include "support/callbacks.h"
#include "support/dice.h"
#include "support/sandbox.h"
#include "support/seeds.h"

namespace manybox::testing {
namespace {

b2Fixture* addAllSensor(Sandbox& box, b2BodyType type, b2Vec2 position = {0, 0}) {
    const b2PolygonShape shape = rectangle(0.5f, 0.5f);
    b2FixtureDef def;
    def.shape = &shape;
    def.isSensor = def.sensesAll = true;
    return box.addBody(position, type)->CreateFixture(&def);
}

TEST_CASE("a kinematic box that crosses a static sensor gives one begin and one end, with sensesAll only") {
    for (const bool senses : {false, true}) {
        for (const float speed : {2.0f, 110.0f}) {
            Sandbox box;
            Events events(box.world);
            addAllSensor(box, b2_staticBody)->SetSensesAll(senses);
            box.add(rectangle(0.1f, 0.1f), {-2.8f, 0}, b2_kinematicBody)->SetLinearVelocity({speed, 0});
            box.step(180);
            CHECK(events.log == (senses ? "BE" : ""));
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a sensor that is made solid lets go of the static body that it sensed") {
    Events events(world);
    b2Fixture* sensor = addAllSensor(*this, b2_kinematicBody);
    addGround();
    step();
    CHECK(events.take() == "B");
    sensor->SetSensor(false);
    CHECK(world.Validate() == b2Status::ok);
    step();
    CHECK(events.take() == "E");
    CHECK(world.GetContactCount() == 0);
}

TEST_CASE("sensors report what brute force finds, as static and kinematic bodies come, go, move and sleep") {
    forEachSeed(40, [](uint32_t seed) {
        Dice dice(seed);
        Sandbox box;
        if (dice.coin()) box.world.SetCorrections(0);
        Events events(box.world);
        std::vector<b2Body*> bodies(10);
        const auto make = [&] {
            const auto type = b2BodyType(dice.below(2));
            const b2Vec2 position = dice.vector(2);
            return dice.coin() ? addAllSensor(box, type, position)->GetBody() : box.add(circle(0.4f), position, type);
        };
        for (b2Body*& body : bodies) body = make();
        for (int move = 0; move < 60; ++move) {
            b2Body*& body = bodies[size_t(dice.below(10))];
            switch (dice.below(7)) {
            case 0: box.world.DestroyBody(body), body = make(); break;
            case 1: body->SetTransform(dice.vector(2), 0); break;
            case 2: body->SetTransform(body->GetPosition() + dice.vector(0.05f), 0); break;
            case 3: fixtureOf(body)->SetSensesAll(dice.coin()); break;
            case 4: fixtureOf(body)->SetSensor(dice.coin()); break;
            case 5: body->SetType(b2BodyType(dice.below(2))); break;
            default:
                body->SetLinearVelocity(dice.vector(3));
                box.step(dice.below(40));
                body->SetLinearVelocity({0, 0});
            }
            box.step(dice.coin() ? 1 : 40);
            int overlaps = 0;
            for (b2Body* one : bodies) {
                for (b2Body* other : bodies) {
                    const b2Fixture *a = fixtureOf(one), *b = fixtureOf(other);
                    if (one->GetId() >= other->GetId()) continue;
                    const bool senses = (a->IsSensor() && a->GetSensesAll()) || (b->IsSensor() && b->GetSensesAll());
                    const bool overlap = senses && b2TestOverlap(a->GetShape(), 0, b->GetShape(), 0,
                                                                 one->GetTransform(), other->GetTransform());
                    REQUIRE((touch(one, other) != nullptr) == overlap);
                    overlaps += overlap ? 1 : 0;
                }
            }
            REQUIRE(events.count('B') - events.count('E') == overlaps);
        }
    });
}

} // namespace
} // namespace manybox::testing
