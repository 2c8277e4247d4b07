// Queries whose callbacks change the world.
#include "api/sandbox.h"
#include "support/dice.h"

#include <cmath>
#include <map>
#include <set>

namespace manybox::apitest {
namespace {

/// Balls of every type along the x axis, which one box query or one ray covers.
struct Row : Sandbox {
    Row(int count, bool byRay) : length(float(count)), usesRay(byRay) {
        world.SetGravity({0, 0});
        for (int i = 0; i < count; ++i) originals.push_back(addBall(float(i), b2BodyType(i % 3)));
    }

    uint64_t addBall(float x, b2BodyType type) {
        return addBody(type, {x, 0}, circle(0.1f))->GetFixtureList()->GetId();
    }

    /// How often each fixture was reported, by id.
    std::map<uint64_t, int> search(const std::function<void(b2Fixture*)>& react) {
        std::map<uint64_t, int> reports;
        const auto report = [&](b2Fixture* fixture) {
            REQUIRE(world.FindFixture(fixture->GetId()) == fixture);
            REQUIRE(fixture->GetBody()->IsEnabled());
            ++reports[fixture->GetId()];
            react(fixture);
            return true;
        };
        BoxQuery query;
        query.answer = report;
        RayQuery ray;
        ray.answer = [&](b2Fixture* fixture) { return report(fixture) ? 1.0f : 0.0f; };
        usesRay ? world.RayCast(&ray, {-1, 0}, {length, 0}) : world.QueryAABB(&query, {{-1, -1}, {length, 1}});
        return reports;
    }

    std::map<uint64_t, int> eachOriginalOnce() const {
        std::map<uint64_t, int> reports;
        for (const uint64_t id : originals) reports[id] = 1;
        return reports;
    }

    float length;
    bool usesRay;
    std::vector<uint64_t> originals;
};

/// A query notes a few hundred reports, and finishes in another way after that.
void forEachRow(const std::function<void(Row&)>& test) {
    for (const int count : {100, 700}) {
        for (const bool byRay : {false, true}) {
            INFO(count, byRay ? " balls on a ray" : " balls in a box");
            Row row(count, byRay);
            test(row);
            CHECK(row.isSound());
        }
    }
}

TEST_CASE("a query goes on when its callback destroys every other ball") {
    forEachRow([](Row& row) {
        int count = 0;
        const auto reports = row.search([&](b2Fixture* fixture) {
            if (count++ % 2 == 0) row.world.DestroyBody(fixture->GetBody());
        });
        CHECK((reports == row.eachOriginalOnce()));
        CHECK(row.world.GetBodyCount() == count / 2);
    });
}

TEST_CASE("a query ends though each report makes a new ball in its way") {
    forEachRow([](Row& row) {
        const auto reports = row.search([&](b2Fixture*) { row.addBall(row.length - 0.5f, b2_kinematicBody); });
        CHECK((reports == row.eachOriginalOnce()));
    });
}

/// Changes the world at random, and keeps the set of the first balls that have stayed in the query's way throughout.
struct Meddler {
    void meddle() {
        const uint64_t id = row.originals[size_t(dice.below(int(row.originals.size())))];
        b2Fixture* fixture = row.world.FindFixture(id);
        if (fixture == nullptr) return;
        b2Body* body = fixture->GetBody();
        const int choice = dice.below(8);
        if (choice < 3) stayed.erase(id);
        if (choice == 0) row.world.DestroyBody(body);
        if (choice == 1) body->SetEnabled(!body->IsEnabled());
        if (choice == 2) body->SetTransform({body->GetPosition().x, 50}, 0);
        if (choice == 3) body->SetType(b2BodyType(dice.below(3)));
        if (choice == 4) body->SetTransform({row.length - 1.5f - body->GetPosition().x, body->GetPosition().y}, 0);
        if (choice == 5) row.addBall(body->GetPosition().x, b2_staticBody);
        if (choice == 6 && dice.oneIn(4)) row.world.Step(0, 1, 1);
        if (choice == 7 && dice.oneIn(8) && ++depth == 1)
            row.search([&](b2Fixture*) {
                if (dice.oneIn(50)) meddle();
            });
    }

    Row& row;
    Dice dice;
    std::set<uint64_t> stayed{row.originals.begin(), row.originals.end()};
    int depth = 0;
};

TEST_CASE("whatever its callback does, a query reports once each fixture that stays in its way") {
    for (uint32_t seed = 0; seed < 6; ++seed) {
        forEachRow([&](Row& row) {
            Meddler meddler{row, Dice(seed)};
            int quietReports = int(seed) * int(row.length) / 6;
            const auto reports = row.search([&](b2Fixture* fixture) {
                CHECK(fixture->GetBody()->GetPosition().y == 0);
                if (--quietReports < 0) meddler.meddle();
            });
            const auto originals = row.eachOriginalOnce();
            for (const auto& [id, count] : reports) REQUIRE((count == 1 && originals.count(id) == 1));
            for (const uint64_t id : meddler.stayed) REQUIRE(reports.count(id) == 1);
        });
    }
}

TEST_CASE("a query's callback may step, and roll back to a world with fewer fixtures") {
    forEachRow([](Row& row) {
        b2Snapshot snapshot;
        row.world.SaveSnapshot(snapshot);
        for (int i = 0; i < 50; ++i) row.addBall(float(i) + 0.5f, b2_dynamicBody);
        int count = 0;
        const auto reports = row.search([&](b2Fixture*) {
            if (count++ % 30 != 0) return;
            row.world.RestoreSnapshot(snapshot);
            row.step();
            row.addBall(0.5f, b2_staticBody);
        });
        for (const uint64_t id : row.originals) REQUIRE((reports.count(id) == 1 && reports.at(id) == 1));
    });
}

TEST_CASE("a query ends when its callback loads another world") {
    forEachRow([](Row& row) {
        b2Buffer empty;
        b2World({0, 0}).Serialize(empty);
        const auto reports = row.search([&](b2Fixture*) {
            for (int i = 0; i < 2; ++i) row.world.Deserialize(empty.GetData(), empty.GetSize());
        });
        CHECK(reports.size() == 1);
    });
}

TEST_CASE("a ray keeps the end that its callback has set, through a change") {
    Row row(100, true);
    RayQuery ray;
    ray.answer = [&](b2Fixture* fixture) {
        row.world.DestroyBody(fixture->GetBody());
        return 0.5f;
    };
    row.world.RayCast(&ray, {-0.5f, 0}, {99.5f, 0});
    CHECK(ray.found.size() == 50);
}

} // namespace
} // namespace manybox::apitest
