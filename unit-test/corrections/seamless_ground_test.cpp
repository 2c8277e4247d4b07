// b2_seamlessGround. The yardstick for tiles is the same run over one long slab.
#include "support/callbacks.h"
#include "support/sandbox.h"

#include <algorithm>
#include <cmath>

namespace manybox::testing {
namespace {

enum class Tiles { slab, boxes, boxesOnOneBody, edges, outlines, mixed, triangles, slivers };
enum class Slider { box, plank, hexagon, ball, capsule };

/// A track and a run along it. It is described as a floor, and then turned about the origin.
struct Course {
    Tiles tiles = Tiles::boxes;
    float tileSize = 1;
    Slider slider = Slider::box;
    float speed = 5;
    float length = 30;
    float friction = 0;
    bool fixedRotation = false;
    float pressure = 10; ///< The acceleration into the track, m/s^2.
    float angle = 0;
    float trackSpeed = 0; ///< Not zero for kinematic tiles.
    float startGap = restingGap;
    bool corrected = true;
    b2TaskExecutor* executor = nullptr;
};

class Track : public Sandbox {
public:
    b2Body* slider = nullptr;

    explicit Track(const Course& course) : course_(course), turn_(course.angle) {
        if (!course.corrected) world.SetCorrections(0);
        world.SetGravity(b2Mul(turn_, b2Vec2(0, -course.pressure)));
        const float size = course.tiles == Tiles::slab ? course.length + 6 : course.tileSize;
        for (int i = 0; float(i) * size < course.length + 6; ++i) addTile(i, float(i) * size - 3, size);
        addSlider();
    }

    /// Returns the greatest change of velocity along the way, as a share of the first.
    float run() {
        const b2Vec2 first = slider->GetLinearVelocity();
        float worst = 0;
        for (int i = 0; i < int(course_.length / course_.speed / tick); ++i) {
            course_.executor != nullptr ? world.Step(tick, 8, 3, *course_.executor) : step();
            worst = std::max(worst, gap(slider->GetLinearVelocity(), first) / course_.speed);
        }
        return worst;
    }

    b2Vec2 place() const { return b2MulT(turn_, slider->GetPosition()); }

private:
    b2Body* addTurnedBody(b2Vec2 at, b2BodyType type, float speed) {
        b2BodyDef def;
        def.type = type;
        def.position = b2Mul(turn_, at);
        def.angle = course_.angle;
        def.fixedRotation = course_.fixedRotation;
        def.linearVelocity = b2Mul(turn_, b2Vec2(speed, 0));
        return world.CreateBody(&def);
    }

    void attach(b2Body* body, const b2Shape& shape) const {
        body->CreateFixture(&shape, 1)->SetFriction(course_.friction);
    }

    void addTile(int index, float left, float size) {
        const bool shared = course_.tiles == Tiles::boxesOnOneBody;
        if (!shared || index == 0)
            ground_ = addTurnedBody({shared ? 0 : left, 0}, course_.trackSpeed != 0 ? b2_kinematicBody : b2_staticBody,
                                    course_.trackSpeed);
        const float x = shared ? left : 0, depth = std::min(size, 1.0f);
        const b2Vec2 corners[] = {{x, -depth}, {x + size, -depth}, {x + size, 0}, {x, 0}, {x, -depth}};
        if (course_.tiles == Tiles::edges || (course_.tiles == Tiles::mixed && index % 3 != 0)) {
            attach(ground_, segment(corners[2 + index % 2], corners[3 - index % 2]));
        } else if (course_.tiles == Tiles::outlines) {
            for (int i = 0; i < 4; ++i) attach(ground_, segment(corners[i], corners[i + 1]));
        } else if (course_.tiles == Tiles::triangles) {
            for (const int first : {0, 2}) {
                b2PolygonShape half;
                half.Set(corners + first, 3);
                attach(ground_, half);
            }
        } else if (course_.tiles == Tiles::slivers) {
            // A fan from one top corner, so that many faces lie just under the surface.
            const float apex = index % 3 == 0 ? x + size : x, far = 2 * x + size - apex;
            for (int i = 0; i < 14; ++i) {
                const b2Vec2 points[] = {{apex, 0}, {far, -0.03f * float(i)}, {far, -0.03f * float(i + 1)}};
                b2PolygonShape sliver;
                sliver.Set(points, 3);
                attach(ground_, sliver);
            }
        } else {
            attach(ground_, rectangle(size / 2, depth / 2, {x + size / 2, -depth / 2}));
        }
    }

    /// Each reaches 0.5 m below its origin, skin aside.
    void addSlider() {
        const bool round = course_.slider == Slider::ball || course_.slider == Slider::capsule;
        slider = addTurnedBody({0, 0.5f + course_.startGap - (round ? b2_polygonRadius : 0)}, b2_dynamicBody,
                               course_.speed + course_.trackSpeed);
        const b2Vec2 corners[] = {{-0.3f, -0.5f}, {0.3f, -0.5f}, {0.6f, 0}, {0.3f, 0.5f}, {-0.3f, 0.5f}, {-0.6f, 0}};
        b2PolygonShape hexagon;
        hexagon.Set(corners, 6);
        switch (course_.slider) {
        case Slider::box: return attach(slider, rectangle(0.5f, 0.5f));
        case Slider::plank: return attach(slider, rectangle(1.7f, 0.1f, {0, -0.4f}));
        case Slider::hexagon: return attach(slider, hexagon);
        case Slider::ball: return attach(slider, circle(0.5f));
        case Slider::capsule:
            attach(slider, rectangle(0.6f, 0.49f));
            attach(slider, circle(0.5f, {-0.6f, 0}));
            return attach(slider, circle(0.5f, {0.6f, 0}));
        }
    }

    Course course_;
    b2Rot turn_;
    b2Body* ground_ = nullptr;
};

constexpr Tiles allTiles[] = {Tiles::boxes,    Tiles::boxesOnOneBody, Tiles::edges,
                              Tiles::outlines, Tiles::mixed,          Tiles::triangles};
constexpr Slider allSliders[] = {Slider::box, Slider::plank, Slider::hexagon, Slider::ball, Slider::capsule};

/// Calls `check(course)` for each slider on each kind of tile.
template <typename Check>
void forEachPairing(Course course, Check check) {
    for (const Tiles tiles : allTiles) {
        for (const Slider slider : allSliders) {
            INFO("tiles ", int(tiles), ", slider ", int(slider), ", size ", course.tileSize, ", speed ", course.speed);
            course.tiles = tiles;
            course.slider = slider;
            check(course);
        }
    }
}

void checkKeepsVelocity(const Course& course) {
    Track track(course);
    CHECK(track.run() < 0.02f);
    CHECK(track.place().y == about(0.51, 0.015));
}

TEST_CASE("a frictionless box keeps its velocity over tiles and edges, and snags without the correction") {
    b2ThreadPoolOptions options;
    options.totalThreadCount = 3;
    b2ThreadPoolTaskExecutor executor(options);
    int snags = 0;
    for (const Tiles tiles : {Tiles::boxes, Tiles::edges, Tiles::slivers}) {
        for (int speed = 1; speed <= 10; ++speed) {
            for (const float startGap : {0.0f, restingGap}) {
                INFO("tiles ", int(tiles), ", speed ", speed, ", gap ", startGap);
                Course course;
                course.tiles = tiles;
                course.speed = float(speed);
                course.startGap = startGap;
                checkKeepsVelocity(course);
                course.executor = &executor;
                course.length = 8;
                checkKeepsVelocity(course);
                course.corrected = false;
                snags += Track(course).run() > 0.1f ? 1 : 0;
            }
        }
    }
    CHECK(snags > 0);
}

TEST_CASE("every slider keeps its velocity over every kind and size of tile") {
    Course course;
    course.length = 8;
    for (const float size : {0.13f, 1.0f, 2.7f}) {
        for (const float speed : {3.0f, 37.0f}) {
            course.tileSize = size;
            course.speed = speed;
            course.fixedRotation = !course.fixedRotation;
            forEachPairing(course, checkKeepsVelocity);
        }
        course.fixedRotation = !course.fixedRotation;
    }
}

TEST_CASE("every slider keeps its velocity over long slivers") {
    Course course;
    course.tiles = Tiles::slivers;
    course.length = 10;
    for (const Slider slider : allSliders) {
        for (const float size : {1.0f, 6.0f}) {
            INFO("slider ", int(slider), ", size ", size);
            course.slider = slider;
            course.tileSize = size;
            checkKeepsVelocity(course);
        }
    }
}

TEST_CASE("a box that slides on its corner does not catch on a face under the surface") {
    for (int phase = 0; phase < 40; ++phase) {
        INFO("phase ", phase);
        Course course;
        course.tiles = Tiles::slivers;
        course.length = 4;
        course.fixedRotation = true;
        Track track(course);
        const b2Rot tilt(0.2f);
        track.slider->SetTransform({0.002f * float(phase), 0.5f * (tilt.s + tilt.c) + restingGap}, tilt.GetAngle());
        CHECK(track.run() < 0.02f);
    }
}

TEST_CASE("slopes, walls and ceilings are seamless too") {
    Course course;
    course.length = 8;
    for (const float angle : {0.4f, 0.5f * b2_pi, b2_pi, -0.5f * b2_pi}) {
        INFO("angle ", angle);
        course.angle = angle;
        forEachPairing(course, checkKeepsVelocity);
    }
}

TEST_CASE("a slider that is pressed down hard, or tiles that move, do not snag") {
    Course course;
    course.length = 8;
    course.startGap = 0;
    SUBCASE("pressed") { course.pressure = 500; }
    SUBCASE("sunk in") {
        course.startGap = -0.03f;
        course.fixedRotation = true;
        course.tileSize = 0.4f;
    }
    SUBCASE("kinematic") { course.trackSpeed = -3; }
    forEachPairing(course, checkKeepsVelocity);
}

TEST_CASE("with friction, a slider goes as far over tiles as over one slab") {
    Course course;
    course.length = 10;
    course.friction = 0.3f;
    for (const bool fixedRotation : {false, true}) {
        course.fixedRotation = fixedRotation;
        forEachPairing(course, [](Course tiled) {
            Track track(tiled);
            track.run();
            tiled.tiles = Tiles::slab;
            Track slab(tiled);
            slab.run();
            CHECK(track.place().x == about(slab.place().x, 0.02 * slab.place().x));
        });
    }
}

TEST_CASE("a box that is pressed against a tiled wall falls freely") {
    Sandbox sandbox;
    for (int i = 0; i < 40; ++i) fixtureOf(sandbox.addBox({1, -float(i)}, b2_staticBody))->SetFriction(0);
    b2Body* box = sandbox.addBox({0, -1});
    for (int i = 0; i < 150; ++i) {
        box->ApplyForceToCenter({20, 0}, true);
        sandbox.step();
    }
    CHECK(box->GetLinearVelocity().y == about(-25, 0.1));
}

TEST_CASE("a real step, a wall and an inside corner still stop a box") {
    for (const Tiles tiles : allTiles) {
        for (const float height : {0.03f, 0.1f, 1.0f, 3.0f}) {
            INFO("tiles ", int(tiles), ", height ", height);
            Course course;
            course.tiles = tiles;
            course.length = 10;
            course.fixedRotation = true;
            Track track(course);
            for (int i = 0; float(i) < height; ++i) track.addBox({5.5f, height - 0.5f - float(i)}, b2_staticBody);
            track.run();
            CHECK(gap(track.place(), {4.5f - restingGap, 0.5f + restingGap}) < 0.015f);
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "the far side of a gap is a real corner") {
    for (const float x : {-1.0f, 0.0f, 2.3f, 3.3f}) fixtureOf(addBox({x, -0.5f}, b2_staticBody))->SetFriction(0);
    b2Body* box = addRestingBox(-1);
    box->SetFixedRotation(true);
    box->SetLinearVelocity({3, 0});
    step(120);
    CHECK(box->GetPosition().x < 1.3f);
    CHECK(heightOf(box) < -2);
}

TEST_CASE_FIXTURE(Sandbox, "a neighbour that the slider passes through hides no corner") {
    removeGravity();
    b2Fixture* before = fixtureOf(addBox({0, -0.5f}, b2_staticBody));
    addBox({1, -0.5f}, b2_staticBody);
    b2Filter none;
    none.maskBits = 0;
    SUBCASE("sensor") { before->SetSensor(true); }
    SUBCASE("filtered") { before->SetFilterData(none); }
    Events events(world);
    SUBCASE("vetoed") {
        events.onPreSolve = [&](b2Contact* contact, const b2Manifold*) {
            if (contact->GetFixtureA() == before) contact->SetEnabled(false);
        };
    }
    b2Body* box = addBox({-0.5f, 0.5f});
    box->SetFixedRotation(true);
    box->SetLinearVelocity({1, 0});
    step(90);
    CHECK(box->GetPosition().x < 0);
}

TEST_CASE("a jump through a one-way platform does not strike the block beside it") {
    for (int phase = 0; phase < 20; ++phase) {
        INFO("phase ", phase);
        Sandbox sandbox;
        sandbox.removeGravity();
        const b2Body* platform = sandbox.addBox({0, 2}, b2_staticBody);
        sandbox.addBox({1, 2}, b2_staticBody);
        b2Body* player = sandbox.addBox({-restingGap, 0.005f * float(phase)});
        fixtureOf(player)->SetFriction(0);
        player->SetFixedRotation(true);
        player->SetLinearVelocity({0, 6});
        const auto jump = [&](uint32 corrections) {
            b2Snapshot start;
            sandbox.world.SaveSnapshot(start);
            sandbox.world.SetCorrections(corrections);
            sandbox.step(40);
            const float height = heightOf(player);
            sandbox.world.RestoreSnapshot(start);
            return height;
        };
        Events events(sandbox.world);
        events.onPreSolve = [&](b2Contact* contact, const b2Manifold*) {
            if (involves(contact, platform)) contact->SetEnabled(false);
        };
        CHECK(jump(b2_allCorrections) == about(jump(0), 1e-3));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a ball beside a seam falls when its tile is destroyed") {
    b2Body* tile = addBox({0, -0.5f}, b2_staticBody);
    addBox({1, -0.5f}, b2_staticBody);
    const b2Body* ball = addBall({0.45f, 0.505f});
    settle();
    world.DestroyBody(tile);
    step(150);
    CHECK(heightOf(ball) < -1);
}

TEST_CASE_FIXTURE(Sandbox, "a plank that is stuck at a gap gets free when the gap is filled") {
    world.SetGravity({2, -10});
    for (const float x : {-2.0f, -1.0f, 1.0f, 2.0f}) addBox({x, -0.5f}, b2_staticBody);
    b2Body* plank = add(rectangle(1.5f, 0.1f), {-1.015f, 0.105f});
    fixtureOf(plank)->SetFriction(0);
    plank->SetFixedRotation(true);
    plank->SetSleepingAllowed(false);
    for (int i = 0; i < 20; ++i) world.Step(tick, 8, 0);
    REQUIRE(plank->GetPosition().x < -1);
    addBox({0, -0.5f}, b2_staticBody);
    for (int i = 0; i < 60; ++i) world.Step(tick, 8, 0);
    CHECK(plank->GetPosition().x == about(0, 0.05));
}

TEST_CASE_FIXTURE(Sandbox, "a box crosses a hollow and a crest of edges without stopping") {
    b2Body* ground = addBody({0, 0}, b2_staticBody);
    const auto pointAt = [](int i) {
        return b2Vec2(float(i), i < 0 ? 0 : 0.3f - 0.3f * std::cos(float(i) * b2_pi / 8));
    };
    for (int i = -3; i < 24; ++i) {
        const b2EdgeShape edge = segment(pointAt(i), pointAt(i + 1));
        ground->CreateFixture(&edge, 0)->SetFriction(0);
    }
    b2Body* box = addRestingBox(-2);
    box->SetLinearVelocity({6, 0});
    stepUntil([&] { return box->GetPosition().x > 16; });
    CHECK(box->GetLinearVelocity().Length() == about(5.9, 0.2));
}

TEST_CASE("nothing that is thrown at a seam falls through or is turned aside") {
    Course course;
    course.length = 2;
    for (const bool continuous : {true, false}) {
        INFO("continuous ", continuous);
        forEachPairing(course, [&](const Course& pairing) {
            Track track(pairing);
            track.world.SetContinuousPhysics(continuous);
            track.slider->SetTransform({0.51f, 2}, 0);
            const float speed = continuous ? 100.0f : 1.0f;
            track.slider->SetLinearVelocity({0, -speed});
            track.step(90);
            CHECK(track.place().y == about(0.51, 0.015));
            CHECK(track.slider->GetLinearVelocity().x == about(0, 0.002 * speed));
        });
    }
}

TEST_CASE("a box that is stuck at a seam gets free when the correction is switched on") {
    Course course;
    course.corrected = false;
    course.fixedRotation = true;
    Track track(course);
    track.world.SetGravity({2, -10});
    track.slider->SetTransform({0.485f, 0.505f}, 0);
    track.slider->SetLinearVelocity({0, 0});
    for (int i = 0; i < 20; ++i) track.world.Step(tick, 8, 0);
    REQUIRE(track.place().x < 0.49f);
    track.world.SetCorrections(b2_seamlessGround);
    for (int i = 0; i < 60; ++i) track.world.Step(tick, 8, 0);
    CHECK(track.place().x == about(1.5, 0.05));
}

} // namespace
} // namespace manybox::testing
