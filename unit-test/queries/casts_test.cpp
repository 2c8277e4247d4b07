// What casts do at surfaces, seams and ties, and what their callbacks may do.
#include "support/captured_errors.h"
#include "support/dice.h"
#include "support/sandbox.h"

#include <algorithm>

namespace manybox::testing {
namespace {

b2Transform placeAt(float x, float y, float angle = 0) { return {{x, y}, b2Rot(angle)}; }

/// Level ground from x = -10 to 10: a slab, tiles, a chain of short edges, or an outline with a ragged underside.
void addFloorOfKind(Sandbox& sandbox, int kind) {
    if (kind == 0) sandbox.add(rectangle(10, 0.5f), {0, -0.5f}, b2_staticBody);
    for (int i = 0; kind == 1 && i < 20; ++i) sandbox.addBox({float(i) - 9.5f, -0.5f}, b2_staticBody);
    if (kind == 3) {
        const b2Vec2 corners[] = {{-10, 0}, {-10, -3}, {-4, -0.5f}, {0, -3}, {2, -0.5f}, {10, -3}, {10, 0}};
        b2Outline outline;
        outline.Set(corners, 7);
        const b2FixtureDef def;
        REQUIRE(sandbox.addBody({0, 0}, b2_staticBody)->CreateFixtures(&def, outline) > 1);
    }
    if (kind != 2) return;
    b2Vec2 points[21];
    for (int i = 0; i <= 20; ++i) points[i].Set(float(10 - i), 0);
    b2ChainShape chain;
    chain.CreateChain(points, 21, {11, 0}, {-11, 0});
    sandbox.add(chain, {0, 0}, b2_staticBody);
}

TEST_CASE("a shape on the ground slides along it, over seams, as far as a kerb, and cannot go down") {
    const b2PolygonShape box = rectangle(0.5f, 0.5f);
    const b2CircleShape ball = circle(0.5f);
    b2PolygonShape roundedBox;
    roundedBox.SetAsRoundedBox(0.5f, 0.5f, 0.1f);
    b2CapsuleShape capsule;
    capsule.Set({0, -0.2f}, {0, 0.2f}, 0.3f);
    for (int kind = 0; kind < 4; ++kind) {
        Sandbox sandbox;
        addFloorOfKind(sandbox, kind);
        const b2Fixture* kerb = fixtureOf(sandbox.add(rectangle(0.5f, 0.05f), {6.5f, 0.05f}, b2_staticBody));
        const b2World& world = sandbox.world;
        for (const b2Shape* shape : std::initializer_list<const b2Shape*>{&box, &ball, &roundedBox, &capsule}) {
            const float skins = b2_polygonRadius + (shape == &box ? b2_polygonRadius : 0);
            for (const float height : {0.0f, skins - b2_linearSlop, skins}) {
                for (const float x : {0.0f, 0.3f, 0.49f, 0.5f}) {
                    INFO("floor ", kind, ", skins ", skins, ", height ", height, ", x ", x);
                    const b2Transform start = placeAt(x, 0.5f + height);
                    for (const b2Vec2 free :
                         {b2Vec2(4, 0), b2Vec2(-8, 0), b2Vec2(4, 0.01f), b2Vec2(0, 1), b2Vec2(0, 0)})
                        CHECK(world.CastShape(*shape, start, free).fixture == nullptr);
                    CHECK(world.CastShape(*shape, start, {9, 0}).fixture == kerb);
                    for (const b2Vec2 down : {b2Vec2(0, -1), b2Vec2(0, -1e-4f), b2Vec2(4, -0.1f)}) {
                        const b2Hit hit = world.CastShape(*shape, start, down);
                        CHECK((hit.fixture != nullptr && hit.fraction == 0));
                        CHECK(gap(hit.normal, {0, 1}) < 1e-4f);
                    }
                }
            }
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a shape that a cast has brought to a slope can go along it, and not through it") {
    const b2Rot slope(0.4f);
    add(rectangle(50, 0.5f, {0, 0}, 0.4f), {300, 100}, b2_staticBody);
    const b2PolygonShape box = rectangle(0.3f, 0.6f);
    b2Transform place = placeAt(301, 110, 1);
    const b2Hit landing = world.CastShape(box, place, {0, -20});
    CHECK(gap(landing.normal, slope.GetYAxis()) < 1e-5f);
    place.p.y -= 20 * landing.fraction;
    for (const float way : {-20.0f, 20.0f})
        CHECK(world.CastShape(box, place, way * landing.normal.Skew()).fixture == nullptr);
    CHECK(world.CastShape(box, place, {0, -20}).fraction == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a cast from an overlap hits at once, whichever way it goes, and its normal leads out") {
    const b2Fixture* ground = fixtureOf(addGround());
    for (const b2Vec2 way : {b2Vec2(0, 5), b2Vec2(1, 0), b2Vec2(0, 0)}) {
        const b2Hit hit = world.CastShape(circle(0.5f), placeAt(3, -0.2f), way);
        CHECK((hit.fixture == ground && hit.fraction == 0 && hit.normal == b2Vec2(0, 1)));
    }
    addBall({0, 9});
    CHECK(world.CastShape(circle(0.5f), placeAt(0, 9), {1, 0}).normal.Length() == 1);
}

TEST_CASE_FIXTURE(Sandbox, "a shape passes a chain from behind, as a body does, and is stopped from the front") {
    addFloorOfKind(*this, 2);
    CHECK(world.CastShape(circle(0.5f), placeAt(2.5f, -3), {0, 6}).fixture == nullptr);
    const b2Hit hit = world.CastShape(circle(0.5f), placeAt(2.5f, 3), {0, -6});
    CHECK(hit.childIndex == 7);
    CHECK(hit.fraction * 6 == about(2.5f - b2_polygonRadius, 1e-4));
    CHECK(gap(hit.point, {2.5f, 0}) < 1e-5f);
}

TEST_CASE_FIXTURE(Sandbox, "a ray from the point of a hit goes on only if it leaves the surface") {
    const b2Vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    b2ChainShape loop;
    loop.CreateLoop(corners, 4);
    const b2Vec2 centres[] = {{0, 0}, {100, 0}, {200, 0}, {-50, 9}, {-90, 0}};
    add(rectangle(1, 1, {0, 0}, 0.3f), centres[0]);
    add(circle(1), centres[1]);
    add(loop, centres[2], b2_staticBody);
    b2CapsuleShape capsule;
    capsule.Set({-1, 0.3f}, {1, 0}, 0.5f);
    add(capsule, centres[3]);
    b2PolygonShape rounded;
    rounded.SetAsRoundedBox(1, 1, 0.4f);
    add(rounded, centres[4]);
    Dice dice(1);
    for (int turn = 0; turn < 600; ++turn) {
        const b2Vec2 centre = centres[turn % 5], from = centre + 9 * b2Rot(dice.within(b2_pi)).GetXAxis();
        const b2Hit hit = world.CastRay(from, centre);
        REQUIRE(hit.fixture != nullptr);
        CHECK(world.CastRay(hit.point, from).fixture == nullptr);
        const b2Hit again = world.CastRay(hit.point, centre);
        CHECK((again.fixture == hit.fixture && again.fraction == 0));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a ray from a box's corner hits it only by going inside") {
    addBox({0, 0});
    for (const b2Vec2 to : {b2Vec2(-3, 1), b2Vec2(1, -3), b2Vec2(-3, 0.5f), b2Vec2(0.5f, -3), b2Vec2(3, 3)})
        CHECK(world.CastRay({0.5f, 0.5f}, to).fixture == nullptr);
    CHECK(world.CastRay({0.5f, 0.5f}, {-3, -2}).fraction == 0);
    CHECK(world.CastRay({0.1f, 0}, {3, 0}).fixture == nullptr);
}

TEST_CASE_FIXTURE(Sandbox, "a ray and a search may have no end") {
    const b2Fixture* ball = fixtureOf(addBall({70, 0}));
    CHECK(gap(world.CastRay({0, 0}, {b2_maxFloat, 0}).point, {69.5f, 0}) < 1e-3f);
    CHECK(world.CastRay({0, 0}, {-b2_maxFloat, 0}).fraction == 1);
    for (const float reach : {b2_maxFloat, INFINITY}) CHECK(world.FindNearest({0, 0}, reach).fixture == ball);
}

TEST_CASE("of equal hits the oldest fixture's counts, however the trees were built") {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        Sandbox sandbox;
        Dice dice(seed);
        std::vector<b2Fixture*> twins, along, overlapping;
        twins.reserve(100);
        for (int i = 0; i < 100; ++i) {
            const b2Vec2 start = dice.vector(50);
            twins.push_back(fixtureOf(sandbox.addBox(start, b2BodyType(dice.below(3)))));
        }
        for (int i = 0; i < 100; ++i) twins[(size_t(i) * 37 + seed) % 100]->GetBody()->SetTransform({5, 0}, 0);
        const b2World& world = sandbox.world;
        CHECK(world.CastRay({0, 0}, {9, 0}).fixture == twins[0]);
        CHECK(world.CastShape(circle(1), placeAt(0, 0), {9, 0}).fixture == twins[0]);
        CHECK(world.CastShape(circle(1), placeAt(5, 0), {9, 0}).fixture == twins[0]);
        CHECK(world.FindNearest({0, 0}, 9).fixture == twins[0]);
        CHECK(world.FindNearest({5, 0}, 9).fixture == twins[0]);
        world.CastRayAll({0, 0}, {9, 0}, [&](const b2Hit& hit) { return along.push_back(hit.fixture), true; });
        world.OverlapShape(circle(1), placeAt(5, 0), [&](b2Fixture* f) { return overlapping.push_back(f), true; });
        CHECK((along == twins && overlapping == twins));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a chain overlaps once, however many of its edges do") {
    std::vector<b2Vec2> points(2000);
    for (size_t i = 0; i < points.size(); ++i) points[i].Set(float(i), 0);
    b2ChainShape chain;
    chain.CreateChain(points.data(), int32(points.size()), {-1, 0}, {2000, 0});
    add(chain, {0, 0}, b2_staticBody);
    for (const float radius : {5.0f, 900.0f}) {
        int count = 0;
        world.OverlapShape(circle(radius), placeAt(1000, 0), [&](b2Fixture* /*fixture*/) { return ++count > 0; });
        CHECK(count == 1);
    }
}

TEST_CASE("a query's callback may stop it, and what it destroys, disables or creates is not reported") {
    for (const int count : {12, 1200}) {
        for (const bool isRay : {true, false}) {
            Sandbox sandbox;
            std::vector<b2Body*> row, expected, reported;
            for (int i = 0; i < count; ++i) {
                row.push_back(sandbox.addBall({2 * float(i), 0}));
                if (i % 3 == 0) expected.push_back(row.back());
            }
            const auto run = [&](auto report) {
                if (isRay)
                    sandbox.world.CastRayAll({-1, 0}, {3000, 0}, [&](const b2Hit& hit) { return report(hit.fixture); });
                else
                    sandbox.world.OverlapShape(rectangle(3000, 1), placeAt(0, 0), report);
            };
            int calls = 0;
            run([&](b2Fixture* /*fixture*/) { return ++calls < 3; });
            CHECK(calls == 3);
            run([&](b2Fixture* fixture) {
                const size_t at = 3 * reported.size();
                reported.push_back(fixture->GetBody());
                sandbox.world.DestroyBody(row.at(at + 1));
                row.at(at + 2)->SetEnabled(false);
                sandbox.addBall({2 * float(at + 1), 0});
                return true;
            });
            CHECK(reported == expected);
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a query ends when its callback loads another world") {
    for (int i = 0; i < 600; ++i) addBall({2 * float(i), 0});
    b2Buffer bytes;
    world.Serialize(bytes);
    int calls = 0;
    const auto load = [&](auto&& /*found*/) {
        return ++calls, world.Deserialize(bytes.GetData(), bytes.GetSize()), true;
    };
    world.CastRayAll({-1, 0}, {3000, 0}, load);
    world.OverlapShape(rectangle(3000, 1), placeAt(0, 0), load);
    CHECK(calls == 2);
}

TEST_CASE_FIXTURE(Sandbox, "a batch of rays gives the bits of single casts, on any number of threads") {
    Dice dice(3);
    for (int i = 0; i < 200; ++i) i % 2 == 0 ? addBall(dice.vector(30)) : addBox(dice.vector(30), b2_staticBody);
    b2QueryFilter filter;
    filter.ignoredBody = world.GetBodyList();
    std::vector<b2Ray> rays(1001);
    for (b2Ray& ray : rays) ray = {dice.vector(30), dice.vector(30)};
    for (const int threads : {1, 3}) {
        b2ThreadPoolOptions options;
        options.totalThreadCount = threads;
        b2ThreadPoolTaskExecutor executor(options);
        std::vector<b2Hit> hits(rays.size());
        world.CastRays(rays.data(), hits.data(), int32(rays.size()), filter, executor);
        for (size_t i = 0; i < rays.size(); ++i) {
            const b2Hit single = world.CastRay(rays[i].from, rays[i].to, filter);
            CHECK((hits[i].fixture == single.fixture && hits[i].point == single.point &&
                   hits[i].normal == single.normal && hits[i].fraction == single.fraction));
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a query with bad input is refused, and finds nothing") {
    addGround();
    CapturedErrors errors;
    const auto isRefused = [&](const b2Hit& hit, const char* call) {
        return hit.fixture == nullptr && errors.takeOne(b2Status::invalidArgument, call);
    };
    b2Transform unset = placeAt(0, 0);
    unset.q.c = 0;
    CHECK(isRefused(world.CastRay({0, NAN}, {0, -1}), "b2World::CastRay"));
    CHECK(isRefused(world.FindNearest({0, 1}, -1), "b2World::FindNearest"));
    CHECK(isRefused(world.CastShape(circle(1), unset, {0, -1}), "b2World::CastShape"));
    CHECK(isRefused(world.CastShape(circle(NAN), placeAt(0, 0), {0, -1}), "b2World::CastShape"));
    CHECK(isRefused(world.CastShape(b2PolygonShape(), placeAt(0, 0), {0, -1}), "b2World::CastShape"));
    CHECK(isRefused(world.CastShape(b2ChainShape(), placeAt(0, 0), {0, -1}), "b2World::CastShape"));
    world.OverlapShape(circle(1), placeAt(0, 0), {}, nullptr, nullptr);
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::OverlapShape"));

    const b2Ray rays[] = {{{0, 1}, {0, -1}}, {{0, 1}, {INFINITY, 0}}};
    b2Hit hits[2];
    world.CastRays(rays, hits, 1);
    CHECK(hits[0].fixture != nullptr);
    world.CastRays(rays, hits, 2);
    CHECK(isRefused(hits[0], "b2World::CastRays"));
}

} // namespace
} // namespace manybox::testing
