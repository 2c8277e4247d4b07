// Partial saves and restores. To search further with random calls, set MANYBOX_SEEDS to "FIRST COUNT".
#include "support/captured_errors.h"
#include "support/random_game.h"
#include "support/seeds.h"
#include "support/yard.h"

#include <doctest/doctest.h>

#include <map>

namespace manybox {
namespace {

b2BodySelection only(const std::vector<b2Body*>& bodies) {
    return b2BodySelection::Only(bodies.data(), int32(bodies.size()));
}

template <class... Values>
void append(std::string& bytes, const Values&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

/// The bytes of what the getters of a body and its fixtures return.
std::string stateOf(const b2Body& body) {
    std::string bytes;
    append(bytes, body.GetTransform(), body.GetAngle(), body.GetWorldCenter(), body.GetLinearVelocity(),
           body.GetAngularVelocity(), body.GetMass(), body.GetInertia(), body.GetLinearDamping(),
           body.GetGravityScale(), body.GetType(), body.IsAwake(), body.IsEnabled(), body.IsBullet(),
           body.IsFixedRotation(), body.IsSleepingAllowed(), body.GetUserData());
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        append(bytes, fixture->GetFilterData(), fixture->IsSensor(), fixture->IsThickShape(), fixture->GetFriction(),
               fixture->GetDensity(), fixture->GetRestitution(), fixture->GetUserData());
        for (int child = 0; child < fixture->GetShape()->GetChildCount(); ++child) {
            b2AABB bounds;
            fixture->GetShape()->ComputeAABB(&bounds, body.GetTransform(), child);
            append(bytes, bounds, fixture->GetAABB(child));
        }
    }
    return bytes;
}

TEST_CASE("a body comes back only if both the save and the restore select it") {
    Yard yard(5);
    const std::vector<b2Body*>& crates = yard.crates;
    b2Snapshot snapshot;
    REQUIRE(yard.world.SaveSnapshot(snapshot, only({crates[2], crates[0], crates[2], crates[1]})) == b2Status::ok);
    const std::string saved[] = {stateOf(*crates[1]), stateOf(*crates[2])};

    for (b2Body* crate : crates) crate->SetLinearVelocity({0.0f, 5.0f});
    yard.world.SetGravity({1.0f, 0.0f});
    yard.hinge->EnableMotor(true);
    yard.run(10);
    const std::string present[] = {stateOf(*crates[0]), stateOf(*crates[3])};
    REQUIRE(yard.world.RestoreSnapshot(snapshot, only({crates[3], crates[1], crates[2]})) == b2Status::ok);

    CHECK((stateOf(*crates[1]) == saved[0] && stateOf(*crates[2]) == saved[1]));
    CHECK((stateOf(*crates[0]) == present[0] && stateOf(*crates[3]) == present[1]));
    CHECK(crates[0]->GetPosition().y > 1.0f);
    CHECK(yard.world.GetGravity() == b2Vec2(0.0f, -10.0f));
    CHECK_FALSE(yard.hinge->IsMotorEnabled());
    CHECK(yard.world.Validate() == b2Status::ok);
}

TEST_CASE("the movable bodies of a level that has not changed replay as a whole restore does") {
    Yard yard(12);
    for (int i = 0; i < 20; ++i) yard.addCrate({0.7f * float(i), 2.0f + float(i)})->SetBullet(i % 3 == 0);
    b2Snapshot movable, whole;
    for (int round = 0; round < 12; ++round) {
        yard.world.SaveSnapshot(movable, b2BodySelection::Movable());
        yard.world.SaveSnapshot(whole);
        const uint64_t future = yard.run(25);
        yard.crates[size_t(round)]->SetTransform({1.0f, 3.0f}, 1.0f);
        yard.run(7);
        REQUIRE(yard.world.RestoreSnapshot(movable) == b2Status::ok);
        CHECK(yard.run(25) == future);
        REQUIRE(yard.world.RestoreSnapshot(whole, b2BodySelection::Movable()) == b2Status::ok);
        CHECK(yard.run(25) == future);
    }
}

TEST_CASE("restored bodies land on a floor that was left out, where it is now and in the shape it has now") {
    Yard yard;
    b2Body* high = yard.addCrate({-5.0f, 6.0f});
    yard.run(1);
    b2Snapshot snapshot;
    yard.world.SaveSnapshot(snapshot, b2BodySelection::Movable());
    yard.ground->SetTransform({0.0f, 1.0f}, 0.0f);
    auto* slab = static_cast<b2PolygonShape*>(yard.ground->GetFixtureList()->GetShape());
    slab->SetAsBox(18.0f, 1.0f, {0.0f, 1.0f}, 0.0f);
    for (const int steps : {0, 3}) { // A step commits the edit.
        yard.run(steps);
        REQUIRE(yard.world.RestoreSnapshot(snapshot) == b2Status::ok);
        CHECK(slab->m_centroid.y == 1.0f);
    }
    yard.ground->SetTransform({0.0f, 1.5f}, 0.0f);
    REQUIRE(yard.world.RestoreSnapshot(snapshot) == b2Status::ok);
    yard.run(120);
    CHECK(high->GetPosition().y == doctest::Approx(4.0f).epsilon(0.01));
}

TEST_CASE("a partial restore refuses a world with other objects, and takes one whose visitors have left") {
    CapturedErrors errors;
    Yard yard;
    b2Snapshot snapshot;
    yard.world.SaveSnapshot(snapshot);
    const auto isRefused = [&] {
        const uint64_t hash = yard.world.ComputeHash();
        const bool refused =
            yard.world.RestoreSnapshot(snapshot, b2BodySelection::Movable()) == b2Status::worldChanged &&
            errors.takeOne(b2Status::worldChanged) && yard.world.ComputeHash() == hash;
        return yard.world.RestoreSnapshot(snapshot) == b2Status::ok && refused;
    };
    yard.addCrate(b2Vec2_zero);
    CHECK(isRefused());
    yard.world.DestroyJoint(yard.hinge);
    CHECK(isRefused());
    yard.crates[0]->DestroyFixture(yard.crates[0]->GetFixtureList());
    CHECK(isRefused());
    yard.world.DestroyBody(yard.crates[0]);
    yard.addCrate(b2Vec2_zero); // It takes the same slots.
    CHECK(isRefused());

    yard.world.DestroyBody(yard.addCrate(b2Vec2_zero));
    CHECK(yard.world.RestoreSnapshot(snapshot, b2BodySelection::Movable()) == b2Status::ok);
}

TEST_CASE("a selection of a null, dead or foreign body is refused, and the world and the snapshot stay as they were") {
    CapturedErrors errors;
    Yard yard, other;
    b2Body* dead = yard.crates[0];
    yard.world.DestroyBody(dead);
    b2Snapshot snapshot;
    yard.world.SaveSnapshot(snapshot);
    const uint64_t saved = yard.world.ComputeHash(), present = yard.run(2);
    const auto isRefused = [&](const b2BodySelection& selection, b2Status status) {
        return yard.world.SaveSnapshot(snapshot, selection) == status && errors.takeOne(status) &&
               yard.world.RestoreSnapshot(snapshot, selection) == status && errors.takeOne(status);
    };
    CHECK(isRefused(only({yard.ground, dead}), b2Status::invalidArgument));
    CHECK(isRefused(only({nullptr}), b2Status::invalidArgument));
    CHECK(isRefused(b2BodySelection::Only(nullptr, 1), b2Status::invalidArgument));
    CHECK(isRefused(b2BodySelection::Only(&yard.ground, -1), b2Status::invalidArgument));
    CHECK(isRefused(only({other.ground}), b2Status::wrongWorld));
    CHECK(yard.world.ComputeHash() == present);
    CHECK(yard.world.RestoreSnapshot(snapshot, b2BodySelection::Only(nullptr, 0)) == b2Status::ok);
    yard.world.RestoreSnapshot(snapshot);
    CHECK(yard.world.ComputeHash() == saved);
}

/// Returns false if the moves created or destroyed something.
bool restoresSomeOfAFewMoves(RandomGame& game, Dice& dice) {
    b2World& world = game.world;
    b2Snapshot snapshot;
    world.SaveSnapshot(snapshot);
    const bool movable = dice.oneIn(4);
    std::vector<b2Body*> chosen;
    std::map<const b2Body*, std::string> expected;
    for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (movable ? body->GetType() == b2_staticBody : dice.oneIn(2)) continue;
        chosen.push_back(body);
        expected[body] = stateOf(*body);
    }
    for (int moves = 1 + int(dice.below(5)); moves > 0; --moves) game.play(dice.bits());
    for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext())
        expected.insert({body, stateOf(*body)});

    if (world.RestoreSnapshot(snapshot, movable ? b2BodySelection::Movable() : only(chosen)) != b2Status::ok)
        return false;
    REQUIRE(world.Validate() == b2Status::ok);
    for (const auto& [body, state] : expected) REQUIRE((stateOf(*body) == state));
    return true;
}

TEST_CASE("after random calls, a partial restore gives each body its saved or its present state, in a valid world") {
    uint32_t count = 0, restores = 0;
    forEachSeed(20, [&](uint32_t seed) {
        ++count;
        const CapturedErrors refusals;
        RandomGame game(seed);
        game.world.SetCorrections(b2_allCorrections & ~b2_wakeOnChange); // or a restored sleeper may wake
        Dice dice(~seed);
        for (int round = 0; round < 120; ++round) restores += restoresSomeOfAFewMoves(game, dice) ? 1 : 0;
        CHECK(game.world.Validate() == b2Status::ok);
    });
    CHECK(restores > 20 * count);
}

} // namespace
} // namespace manybox
