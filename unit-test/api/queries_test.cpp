// Box queries and ray casts, against brute force.
#include "api/sandbox.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace manybox::apitest {
namespace {

struct Clutter : Sandbox {
    Clutter() {
        b2ChainShape chain;
        makeGround(chain, 4, 0);
        const b2PolygonShape crate = box(1, 0.5f, {0.5f, 0});
        const b2CircleShape ball = circle(0.7f, {0, 0.3f});
        const b2Shape* shapes[] = {&chain, &crate, &ball, &crate};
        for (int i = 0; i < 150; ++i) addBody(b2BodyType(i % 3), anyPoint(), float(i))->CreateFixture(shapes[i % 4], 1);
        step(10);
        // Queries must see these changes without a step.
        int count = 0;
        for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            if (++count % 7 == 0) body->SetTransform(anyPoint(), 1);
            if (count % 11 == 0) body->SetEnabled(false);
        }
        world.ShiftOrigin({3, -2});
    }

    b2Vec2 anyPoint() {
        const float x = float(random() % 4000) / 100 - 20;
        return {x, float(random() % 4000) / 100 - 20};
    }

    template <class Visit>
    void forEachChild(Visit visit) {
        for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            const b2Fixture* fixture = body->GetFixtureList();
            for (int child = 0; body->IsEnabled() && child < fixture->GetShape()->GetChildCount(); ++child)
                visit(*fixture, child);
        }
    }

    std::mt19937 random{24}; // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
    const b2AABB everywhere{{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
};

TEST_CASE_FIXTURE(Clutter, "a box query finds all that overlaps, and only what is near") {
    size_t total = 0;
    for (int i = 0; i < 100; ++i) {
        const b2Vec2 corner = anyPoint();
        const b2AABB area{corner, corner + b2Vec2(5, 3)};
        const b2AABB vicinity{area.lowerBound - b2Vec2(5, 5), area.upperBound + b2Vec2(5, 5)};
        BoxQuery query;
        world.QueryAABB(&query, area);
        total += query.found.size();
        forEachChild([&](const b2Fixture& fixture, int child) {
            b2AABB bounds;
            fixture.GetShape()->ComputeAABB(&bounds, fixture.GetBody()->GetTransform(), child);
            const bool found = std::count(query.found.begin(), query.found.end(), &fixture) > 0;
            if (b2TestOverlap(bounds, area)) CHECK(found);
            if (found) CHECK(b2TestOverlap(bounds, vicinity));
        });
    }
    CHECK(total > 100);

    BoxQuery all;
    world.QueryAABB(&all, everywhere);
    CHECK(int(all.found.size()) == world.GetProxyCount());
    CHECK(isSound());
}

TEST_CASE_FIXTURE(Clutter, "a ray finds every hit, the nearest or the first, as its callback asks") {
    size_t total = 0;
    for (int i = 0; i < 100; ++i) {
        const b2RayCastInput ray{anyPoint(), anyPoint(), 1};
        size_t hitCount = 0;
        float nearestFraction = 2;
        forEachChild([&](const b2Fixture& fixture, int child) {
            b2RayCastOutput hit;
            if (!fixture.RayCast(&hit, ray, child)) return;
            ++hitCount;
            nearestFraction = std::min(nearestFraction, hit.fraction);
        });
        total += hitCount;

        RayQuery nearest;
        world.RayCast(&nearest, ray.p1, ray.p2);
        CHECK(nearest.lastFraction == nearestFraction);
        if (hitCount > 0) CHECK(b2Distance(nearest.lastPoint, ray.p1 + nearestFraction * (ray.p2 - ray.p1)) < 1e-4f);
        for (const float answer : {1.0f, -1.0f, 0.0f}) {
            RayQuery query;
            query.answer = [=](b2Fixture*) { return answer; };
            world.RayCast(&query, ray.p1, ray.p2);
            CHECK(query.found.size() == (answer == 0 ? std::min<size_t>(hitCount, 1) : hitCount));
        }
    }
    CHECK(total > 100);
}

TEST_CASE_FIXTURE(Clutter, "a ray of no length hits nothing, and a ray or a box that is not a number is refused") {
    RayQuery ray;
    world.RayCast(&ray, {1, 1}, {1, 1});
    CHECK(errors.empty());
    world.RayCast(&ray, {1, 1}, {NAN, 1});
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::RayCast"));
    BoxQuery query;
    world.QueryAABB(&query, {{0, 0}, {NAN, 1}});
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::QueryAABB"));
    CHECK((ray.found.empty() && query.found.empty()));
}

} // namespace
} // namespace manybox::apitest
