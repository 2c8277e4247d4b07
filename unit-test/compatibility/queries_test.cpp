// Box queries and ray casts between steps.
#include "support/callbacks.h"
#include "support/sandbox.h"

#include <box2d/b2_distance.h>

#include <set>
#include <thread>

using namespace manybox::testing;

TEST_CASE_FIXTURE(Sandbox, "queries see a new, teleported or destroyed body before any step") {
    b2BodyType type = b2_dynamicBody;
    SUBCASE("dynamic") {}
    SUBCASE("kinematic") { type = b2_kinematicBody; }
    SUBCASE("static") { type = b2_staticBody; }
    removeGravity();
    for (int i = 0; i < 50; ++i) addBox({2 * float(i), 50}, type);
    step(2);
    b2Body* box = addBox({0, 0}, type);
    CHECK(isFoundAt(world, box, {0, 0}));
    CHECK(nearestHit(world, {-5, 0}, {5, 0}).body == box);
    box->SetTransform({-200, 7}, 0);
    CHECK_FALSE(isFoundAt(world, box, {0, 0}));
    CHECK(isFoundAt(world, box, {-200, 7}));
    CHECK(nearestHit(world, {-200, 0}, {-200, 10}).body == box);
    world.DestroyBody(box);
    CHECK(nearestHit(world, {-200, 0}, {-200, 10}).body == nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "a query reports every overlap once, among moving, sleeping and static bodies") {
    addGround();
    for (int i = 0; i < 90; ++i) {
        const b2Vec2 position(float(i * 37 % 60) - 30, 0.6f + float(i * 11 % 17) * float(i % 3));
        addBox(position, i % 5 == 0 ? b2_staticBody : b2_dynamicBody);
    }
    for (int round = 0; round < 12; ++round) {
        step(11);
        const b2AABB area{{4 * float(round) - 30, 0}, {4 * float(round) - 15, 12}};
        std::multiset<b2Fixture*> found;
        query(world, area.lowerBound, area.upperBound, [&](b2Fixture* fixture) {
            found.insert(fixture);
            return true;
        });
        for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            b2AABB bounds;
            fixtureOf(body)->GetShape()->ComputeAABB(&bounds, body->GetTransform(), 0);
            const size_t count = found.count(fixtureOf(body));
            CHECK((count == 1 || (count == 0 && !b2TestOverlap(bounds, area))));
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a query stops when told to, and ignores filters and sensors") {
    b2Filter nothing;
    nothing.categoryBits = nothing.maskBits = 0;
    for (const b2BodyType type : {b2_staticBody, b2_kinematicBody, b2_dynamicBody}) {
        b2Fixture* fixture = fixtureOf(addBox({0, 0}, type));
        fixture->SetFilterData(nothing);
        fixture->SetSensor(true);
    }
    for (const bool goOn : {true, false}) {
        int calls = 0;
        query(world, {0, 0}, {0, 0}, [&](b2Fixture*) { return ++calls > 0 && goOn; });
        CHECK(calls == (goOn ? 3 : 1));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a ray's callback steers it by what it returns") {
    std::vector<b2Body*> row;
    row.reserve(9);
    for (int i = 0; i < 9; ++i) row.push_back(addBox({2 * float(i * 4 % 9) + 2, 0}, b2BodyType(i % 3)));
    const auto countHits = [&](float answer) {
        int hits = 0;
        cast(world, {0, 0}, {20, 0}, [&](const Hit&) {
            ++hits;
            return answer;
        });
        return hits;
    };
    CHECK(countHits(1) == 9);
    CHECK(countHits(-1) == 9);
    CHECK(countHits(0) == 1);

    const Hit hit = nearestHit(world, {0, 0}, {20, 0});
    CHECK(hit.body == row[0]);
    CHECK(gap(hit.point, {1.5f, 0}) < 1e-5f);
    CHECK(gap(hit.normal, {-1, 0}) < 1e-6f);
    CHECK(hit.fraction == about(0.075, 1e-6));
    CHECK(nearestHit(world, {20, 0}, {0, 0}).point.x == about(18.5, 1e-5));
}

TEST_CASE_FIXTURE(Sandbox, "a ray ignores the shape that it starts in, and the back of a one-sided edge") {
    addBox({0, 0});
    addBall({0, 0});
    b2EdgeShape edge;
    edge.SetOneSided({3, -2}, {3, -1}, {3, 1}, {3, 2});
    b2Body* wall = add(edge, {0, 0}, b2_staticBody);
    CHECK(nearestHit(world, {0, 0}, {5, 0}).body == nullptr);
    CHECK(nearestHit(world, {5, 0}, {0, 0}).body == wall);
}

TEST_CASE_FIXTURE(Sandbox, "a chain is reported once for each of its edges") {
    const b2Vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    b2ChainShape loop;
    loop.CreateLoop(corners, 4);
    add(loop, {0, 0}, b2_staticBody);
    int calls = 0;
    query(world, {-2, -2}, {2, 2}, [&](b2Fixture*) { return ++calls > 0; });
    CHECK(calls == 4);
    CHECK(nearestHit(world, {5, 0}, {0, 0}).point.x == about(1, 1e-6));
}

TEST_CASE_FIXTURE(Sandbox, "a query does not lock the world: its callback may destroy a body and stop") {
    for (int i = 0; i < 20; ++i) addBox({float(i), 0}, i % 2 == 0 ? b2_staticBody : b2_dynamicBody);
    const auto destroy = [&](b2Body* body) {
        CHECK_FALSE(world.IsLocked());
        world.DestroyBody(body);
    };
    for (int i = 0; i < 10; ++i) {
        query(world, {-1, -1}, {30, 1}, [&](b2Fixture* fixture) {
            destroy(fixture->GetBody());
            return false;
        });
        cast(world, {-5, 0}, {30, 0}, [&](const Hit& hit) {
            destroy(hit.body);
            return 0.0f;
        });
    }
    CHECK(world.GetBodyCount() == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a query's callback may push and wake bodies, query again, and go on") {
    addGround();
    std::vector<b2Body*> boxes;
    boxes.reserve(20);
    for (int i = 0; i < 20; ++i) boxes.push_back(addRestingBox(2 * float(i)));
    settle();
    query(world, {-1, 0.4f}, {50, 1}, [&](b2Fixture* fixture) {
        b2Body* body = fixture->GetBody();
        CHECK(isFoundAt(world, body, body->GetPosition()));
        body->ApplyLinearImpulseToCenter({0, 5}, true);
        fixture->SetFriction(0.5f);
        fixture->Refilter();
        return true;
    });
    for (b2Body* box : boxes) CHECK(box->GetLinearVelocity().y == about(5, 1e-5));
}

TEST_CASE_FIXTURE(Sandbox, "several threads may query at once, even straight after a change") {
    removeGravity();
    std::vector<b2Body*> boxes(200);
    for (size_t i = 0; i < boxes.size(); ++i) {
        if (i == 100) step();
        boxes[i] = addBox({2 * float(i), 0}, b2BodyType(i % 3));
    }
    boxes[0]->SetTransform({-2, 0}, 0);
    int misses[4] = {};
    std::vector<std::thread> threads;
    for (int& missed : misses) {
        threads.emplace_back([&, count = &missed] {
            for (b2Body* box : boxes) {
                const b2Vec2 at = box->GetPosition();
                *count += !isFoundAt(world, box, at) || nearestHit(world, at + b2Vec2(0, 5), at).body != box;
                *count += fixtureOf(box)->GetShape()->GetType() != b2Shape::e_polygon;
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    for (const int missed : misses) CHECK(missed == 0);
}

TEST_CASE("a shape cast that starts in contact hits at once, unless it is deep inside or between two balls") {
    const b2PolygonShape floor = rectangle(5, 0.5f, {0, -0.5f});
    const b2CircleShape ball = circle(0.5f);
    b2ShapeCastOutput output;
    const auto castBall = [&](const b2Shape& obstacle, float height) {
        b2ShapeCastInput input;
        input.proxyA.Set(&obstacle, 0);
        input.proxyB.Set(&ball, 0);
        input.transformA.SetIdentity();
        input.transformB.Set({0, height}, 0);
        input.translationB.Set(0.2f, -0.15f);
        return b2ShapeCast(&output, &input);
    };
    for (const float height : {0.502f, 0.5f, 0.3f}) {
        CAPTURE(height);
        CHECK(castBall(floor, height));
        CHECK(output.lambda == about(0, 0.014));
        CHECK(gap(output.normal, {0, 1}) < 0.06f);
    }
    CHECK_FALSE(castBall(rectangle(5, 5), 1));
    CHECK_FALSE(castBall(ball, 0.9f));
}

TEST_CASE_FIXTURE(Sandbox, "a ray may aim at the largest float") {
    b2Body* ground = addGround();
    for (const float far : {1e30f, b2_maxFloat}) {
        const Hit hit = nearestHit(world, {3, 50}, {3, -far});
        CHECK(hit.body == ground);
        CHECK(gap(hit.point, {3, 0}) < 1e-3f);
        CHECK(hit.fraction * far == about(50, 1e-3));
    }
}
