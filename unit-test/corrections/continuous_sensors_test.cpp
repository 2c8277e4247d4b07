// b2_continuousSensors.
#include "support/callbacks.h"
#include "support/dice.h"
#include "support/sandbox.h"

#include <stdexcept>

namespace manybox::testing {
namespace {

/// Logs only BeginContact and EndContact, each with the mark of what was met.
struct Range : Sandbox {
    Events events{world};
    std::string heard;

    Range() {
        removeGravity();
        events.onBegin = [this](b2Contact* contact) { note('+', contact); };
        events.onEnd = [this](b2Contact* contact) { note('-', contact); };
    }

    void note(char sign, b2Contact* contact) {
        heard += sign;
        heard += char(contact->GetFixtureA()->GetUserData().pointer + contact->GetFixtureB()->GetUserData().pointer);
    }

    /// 0.1 m thick and 4 m high.
    b2Body* addPane(unsigned char mark, float x, bool sensor, b2BodyType type = b2_staticBody) {
        b2Body* pane = add(rectangle(0.05f, 2), {x, 0}, type);
        fixtureOf(pane)->SetSensor(sensor);
        fixtureOf(pane)->GetUserData().pointer = uintptr_t(mark);
        return pane;
    }

    /// 1.5 m a step by default.
    b2Body* shoot(b2Vec2 from, float speed = 90) {
        b2Body* shot = add(circle(0.05f), from);
        shot->SetBullet(true);
        shot->SetLinearVelocity({speed, 0});
        return shot;
    }
};

TEST_CASE("a crossing gives one BeginContact and one EndContact, wherever in the step it falls") {
    for (int variant = 0; variant < 12; ++variant) {
        for (int phase = 0; phase < 31; ++phase) {
            INFO("variant ", variant, ", phase ", phase);
            const bool shotSenses = (variant & 1) != 0;
            Range range;
            range.addPane('a', 3, !shotSenses, b2BodyType(variant / 4));
            b2Body* shot = range.shoot({-0.05f * float(phase), 0});
            shot->SetBullet((variant & 2) != 0);
            fixtureOf(shot)->SetSensor(shotSenses);
            range.step(6);
            CHECK(range.heard == "+a-a");
            CHECK(shot->GetLinearVelocity() == b2Vec2(90, 0));
        }
    }
}

TEST_CASE("without the correction a sensor misses what crosses it, until that is switched on") {
    Range range;
    range.world.SetCorrections(0);
    range.addPane('a', 0.7f, true, b2_dynamicBody)->SetAwake(false);
    b2Body* shot = range.shoot({0, 0});
    shot->SetBullet(false);
    range.step();
    CHECK(range.heard.empty());
    range.world.SetCorrections(b2_continuousSensors);
    shot->SetLinearVelocity({-90, 0});
    range.step();
    CHECK(range.heard == "+a-a");
}

TEST_CASE_FIXTURE(Range, "several sensors in one step are heard in the order of crossing, with the body there") {
    addPane('c', 1.2f, true);
    addPane('a', 0.3f, true);
    addPane('b', 0.7f, true);
    b2Body* shot = shoot({0, 0});
    std::vector<float> places;
    events.onBegin = [&](b2Contact* contact) {
        note('+', contact);
        CHECK(contact->IsTouching());
        places.push_back(shot->GetPosition().x);
    };
    SUBCASE("with continuous collision") {}
    SUBCASE("without") { world.SetContinuousPhysics(false); }
    step();
    CHECK(heard == "+a-a+b-b+c-c");
    REQUIRE(places.size() == 3);
    CHECK(places[1] == about(0.7 - 0.05 - b2_polygonRadius - 0.05, 0.005));
    CHECK(shot->GetPosition().x == about(1.5, 1e-5));
}

TEST_CASE_FIXTURE(Range, "a near miss is not heard, and a graze is") {
    addPane('a', 0.7f, true);
    shoot({0, 2.065f});
    step();
    CHECK(heard.empty());
    shoot({0, -2.055f});
    step();
    CHECK(heard == "+a-a");
}

TEST_CASE_FIXTURE(Range, "a sensor behind the wall that stops a bullet hears nothing") {
    addPane('a', 0.3f, true);
    addPane('w', 0.8f, false);
    addPane('b', 1.2f, true);
    b2Body* shot = shoot({0, 0});
    SUBCASE("stopped") {
        step(5);
        CHECK(heard == "+a-a+w");
    }
    SUBCASE("thrown back through the first") {
        fixtureOf(shot)->SetRestitution(1);
        step(5);
        CHECK(heard == "+a-a+w+a-a-w");
    }
}

TEST_CASE_FIXTURE(Range, "a bullet that stops inside a sensor stays in it") {
    add(rectangle(0.2f, 1), {0.7f, 0}, b2_staticBody)->GetFixtureList()->SetSensor(true);
    fixtureOf(world.GetBodyList())->GetUserData().pointer = 'a';
    addPane('w', 0.8f, false);
    shoot({0, 0});
    step();
    CHECK(heard == "+w"); // as in Box2D, an overlap that lasts is reported by the next step
    step(60);
    CHECK(heard == "+w+a");
}

TEST_CASE_FIXTURE(Range, "a turning blade senses what only its tip passes") {
    b2Body* blade = add(rectangle(2, 0.02f, {2, 0}), {0, 0}, b2_kinematicBody);
    fixtureOf(blade)->SetSensor(true);
    blade->SetTransform({0, 0}, -0.7f);
    blade->SetAngularVelocity(1.4f / tick);
    fixtureOf(add(circle(0.05f), {3.95f, 0}))->GetUserData().pointer = 'a';
    fixtureOf(add(circle(0.05f), {4.1f, 0.3f}))->GetUserData().pointer = 'b';
    step();
    CHECK(heard == "+a-a");
}

TEST_CASE_FIXTURE(Range, "filters decide which crossings are heard") {
    b2Fixture* deaf = fixtureOf(addPane('a', 0.4f, true));
    addPane('b', 0.9f, true);
    shoot({0, 0});
    SUBCASE("masks") {
        b2Filter none;
        none.maskBits = 0;
        deaf->SetFilterData(none);
        step();
    }
    SUBCASE("the game's") {
        ScriptedFilter filter(world);
        filter.decide = [&](b2Fixture* a, b2Fixture* b) { return a != deaf && b != deaf; };
        step();
    }
    CHECK(heard == "+b-b");
}

TEST_CASE_FIXTURE(Range, "a slow visitor and a teleported one are heard as ever") {
    addPane('a', 1, true);
    b2Body* visitor = shoot({0, 0}, 0.7f);
    step(150);
    CHECK(heard == "+a-a");
    visitor->SetTransform({0, 0}, 0);
    step();
    CHECK(heard == "+a-a");
}

TEST_CASE_FIXTURE(Range, "a sensor bullet is heard to cross a thin wall on an executor too") {
    b2ThreadPoolOptions options;
    options.totalThreadCount = 3;
    b2ThreadPoolTaskExecutor executor(options);
    addPane('a', 2, false);
    fixtureOf(shoot({0, 0}))->SetSensor(true);
    for (int i = 0; i < 4; ++i) world.Step(tick, 8, 3, executor);
    CHECK(heard == "+a-a");
}

TEST_CASE("a jump that thrusts while the foot sensor touches goes as high as without the corrections") {
    const auto heightOfJump = [](bool corrected) {
        Sandbox sandbox;
        if (!corrected) sandbox.world.SetCorrections(0);
        sandbox.addGround();
        b2Body* player = sandbox.addRestingBox();
        const b2PolygonShape foot = rectangle(0.3f, 0.04f, {0, -0.5f});
        player->CreateFixture(&foot, 0)->SetSensor(true);
        int footings = 0;
        Events events(sandbox.world);
        events.onBegin = [&](b2Contact* contact) { footings += contact->GetFixtureB()->IsSensor() ? 1 : 0; };
        events.onEnd = [&](b2Contact* contact) { footings -= contact->GetFixtureB()->IsSensor() ? 1 : 0; };
        sandbox.step(10);
        float height = 0;
        for (int i = 0; i < 50; ++i) {
            if (footings > 0) player->ApplyLinearImpulseToCenter({0, 3}, true);
            sandbox.step();
            height = b2Max(height, heightOf(player) - 0.5f);
        }
        return height;
    };
    CHECK(heightOfJump(true) == about(heightOfJump(false), 1e-4));
    CHECK(heightOfJump(true) == about(6.0 * 6.0 / 20, 0.15)); // two thrusts
}

/// The deepest overlap of two circles on straight paths, which is negative if they miss.
float deepestOverlap(b2Vec2 offset, b2Vec2 travel, float radii) {
    const float share = b2Clamp(-b2Dot(offset, travel) / travel.LengthSquared(), 0.0f, 1.0f);
    return radii - (offset + share * travel).Length();
}

TEST_CASE("Box2D's events keep their step, and only whole visits within a step are added") {
    int added = 0;
    for (uint32_t seed = 0; seed < 300; ++seed) {
        INFO("seed ", seed);
        Dice dice(seed);
        Range range;
        b2Body* zone = range.add(circle(0.3f), {0, 0}, b2BodyType(dice.below(3)));
        fixtureOf(zone)->SetSensor(true);
        fixtureOf(zone)->GetUserData().pointer = 'a';
        zone->SetLinearVelocity(dice.vector(3));
        b2Body* shot = range.shoot({dice.between(-3, -1), dice.within(0.5f)}, dice.between(20, 110));
        const auto offset = [&] { return shot->GetPosition() - zone->GetPosition(); };
        bool touching = false;
        for (int i = 0; i < 12; ++i) {
            const b2Vec2 start = offset();
            range.heard.clear();
            range.step();
            const bool wasTouching = std::exchange(touching, start.Length() < 0.35f);
            CHECK((touch(zone, shot) != nullptr) == touching);
            const float depth = deepestOverlap(start, offset() - start, 0.35f);
            const bool passed = !touching && offset().Length() > 0.35f && depth > 0;
            if (passed && depth < b2_linearSlop) continue;
            const std::string ofBox2D = touching == wasTouching ? "" : (touching ? "+a" : "-a");
            CHECK(range.heard == ofBox2D + (passed ? "+a-a" : ""));
            added += passed ? 1 : 0;
        }
    }
    CHECK(added > 30);
}

TEST_CASE_FIXTURE(Range, "a crossing between the impacts of its two bodies is heard") {
    addPane('w', 0.25f, false);
    b2Body* shot = shoot({0, 0}); // rebounds at 0.1 of the step, and passes x = -0.5 at 0.53
    shot->SetBullet(false);
    fixtureOf(shot)->SetRestitution(1);
    fixtureOf(add(rectangle(0.2f, 0.1f), {-0.5f, -2.55f}, b2_staticBody))->GetUserData().pointer = 'f';
    b2Body* carrier = add(circle(0.05f), {-0.5f, -1}); // lands at 0.93
    carrier->SetLinearVelocity({0, -90});
    const b2CircleShape antenna = circle(0.1f, {0, 1.8f});
    b2Fixture* sensor = carrier->CreateFixture(&antenna, 0);
    sensor->SetSensor(true);
    sensor->GetUserData().pointer = 'a';
    b2Vec2 place(0, 0);
    events.onEnd = [&](b2Contact* contact) {
        note('-', contact);
        place = carrier->GetPosition();
    };
    step();
    CHECK(heard == "+w+f+a-a");
    CHECK(place.y == about(-1.9, 0.06));
}

TEST_CASE_FIXTURE(Range, "what a bullet's impact pushes along is heard on its way there") {
    addPane('a', 0.3f, true);
    b2Body* ball = shoot({0, 0});
    ball->SetBullet(false);
    b2Body* bullet = shoot({0, 0.1f});
    bullet->SetTransform({0, 0.099f}, 0); // it touches the ball, and so takes it into its impact
    fixtureOf(add(rectangle(0.05f, 0.01f), {1, 0.11f}, b2_staticBody))->GetUserData().pointer = 'w';
    step();
    CHECK(std::count(heard.begin(), heard.end(), 'a') == 4);
}

TEST_CASE("a listener that throws loses no crossing, and hears none twice") {
    for (size_t fatal = 1; fatal <= 4; ++fatal) {
        Range range;
        range.addPane('a', 0.4f, true);
        range.addPane('b', 0.9f, true);
        b2Body* shot = range.shoot({0, 0});
        range.events.onBegin = range.events.onEnd = [&](b2Contact* contact) {
            range.note(contact->IsTouching() ? '+' : '-', contact);
            if (range.heard.size() == 2 * fatal) throw std::runtime_error("from the game");
        };
        CHECK_THROWS_AS(range.step(), std::runtime_error);
        CHECK(shot->GetPosition().x == about(1.5, 1e-5));
        range.step();
        CHECK(range.heard == "+a-a+b-b");
    }
}

} // namespace
} // namespace manybox::testing
