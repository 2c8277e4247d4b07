// No state is left out of the hash, of diff or of a file.
#include "bytes/difference_text.h"
#include "bytes/sample_world.h"
#include "model/fields.h"
#include "support/callbacks.h"
#include "support/captured_errors.h"
#include "support/random_game.h"
#include "support/sandbox.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <string>

namespace manybox {
namespace {

/// For the records that model/fields.h does not list. If this does not compile, one has gained or lost a member: store
/// that in snapshot/world_fields.h, or derive it in the readers, and then name it here.
[[maybe_unused]] void nameEveryMember(const World& world) {
    {
        [[maybe_unused]] const auto& [handle, bodies, type, colour, linked, collideConnected, islandPosition, state,
                                      newer, older, gears, goodbyeSaid, breakForce, breakTorque, edgeA, edgeB, owner,
                                      id, userData] = world.joints[0];
    }
    {
        [[maybe_unused]] const auto& [manifold, friction, restitution, restitutionThreshold, tangentSpeed, radiusA,
                                      radiusB, index, older, newer, touching, owner, bodyA, bodyB, edgeA, edgeB] =
            world.contacts[0];
        [[maybe_unused]] const auto& [probeBody, frameBody, probeCentroid, seenCentroid, seenRotation, probeExtent,
                                      slack, separation, proxyA, proxyB, manifoldChecksum, impactStep, impactCount,
                                      colour, flags] = world.pairs[0];
    }
    [[maybe_unused]] const auto& [bodies, contacts, joints, awakeBodyCount, cutCount, splitStep, mayHideSleepers,
                                  heldSteps] = world.islands[0];
    [[maybe_unused]] const auto& [bodyId, pivot, mass, momentX, momentY, inertia, peakMass, peakInertia] =
        world.massSums[0];
}

// It has members in a base too, which rules a binding out.
static_assert(sizeof(Proxy) == cacheLineBytes);

/// One body with one fixture.
struct Ball {
    Ball() {
        b2BodyDef def;
        def.position.Set(1.5f, -2.0f);
        def.bullet = true;
        b2CircleShape circle;
        circle.m_radius = 0.5f;
        body = world.CreateBody(&def);
        body->CreateFixture(&circle, 3.0f);
    }

    World& model() const { return *recordOf(body).world; }

    b2World world{{0.0f, -10.0f}};
    b2Body* body;
};

/// Changes the lowest bit of each field in turn, behind the API.
template <class List, class Find>
void checkEachFieldShows(Find findRecord) {
    const Ball plain;
    std::set<uint64_t> hashes{plain.world.ComputeHash()};
    std::set<size_t> offsets;
    List::scene([&](auto field) {
        const std::string name = field.name;
        CAPTURE(name);
        const Ball changed;
        auto& record = findRecord(changed.model());
        auto* lowest = reinterpret_cast<uint8_t*>(&field.of(record));
        CHECK(offsets.insert(size_t(lowest - reinterpret_cast<uint8_t*>(&record))).second);
        *lowest ^= 1U;
        const bool onlySteersTasks = name.find("Cost") != std::string::npos;
        CHECK(hashes.insert(changed.world.ComputeHash()).second != onlySteersTasks);
        const std::string shownAs = name == "turns" ? "angle" : name;
        CHECK(differenceOf(plain.world, changed.world).find(", " + shownAs) != std::string::npos);
        *lowest ^= 1U;
    });
}

TEST_CASE("each listed field is a member of its own, which the hash and diff see") {
    checkEachFieldShows<WorldFields>([](World& world) -> WorldState& { return world.state; });
    checkEachFieldShows<BodyFields>([](World& world) -> Body& { return world.bodies.edit(0); });
    checkEachFieldShows<FixtureFields>([](World& world) -> Fixture& { return world.fixtures.edit(0); });
}

TEST_CASE("each kind of joint lists every member of its state, and none twice") {
    JointKinds::forEach([](auto state) {
        INFO(std::string(state.kind.name));
        std::set<const void*> listed;
        size_t bytes = 0;
        state.forEachField([&](const char* /*name*/, auto& value, FieldRole /*role*/) {
            CHECK(listed.insert(&value).second);
            bytes += sizeof value;
        });
        // A load derives these. Padding is less than the state's alignment.
        if (state.kind.type == e_gearJoint) bytes += sizeof(GearState::listPositions);
        CHECK(sizeof state - bytes < alignof(decltype(state)));
    });
}

TEST_CASE("tools are shown the fields of a body and of a fixture") {
    using Texts = std::map<std::string, std::string>;
    const auto note = [](const char* name, const char* value, void* texts) {
        (*static_cast<Texts*>(texts))[name] = value;
    };
    const Ball ball;
    Texts texts;
    b2Diagnostics::VisitFields(*ball.body, note, &texts);
    b2Diagnostics::VisitFields(*ball.body->GetFixtureList(), note, &texts);
    CHECK(texts["position.x"] == "1.5");
    CHECK(texts["position.y"] == "-2");
    CHECK(texts["bullet"] == "true");
    CHECK(texts["density"] == "3");
    CHECK(texts["maskBits"] == "65535");

    const CapturedErrors errors;
    b2Diagnostics::VisitFields(*ball.body, nullptr, nullptr);
    CHECK(errors.count() == 1);
}

bool isBlank(const Store& store) {
    for (uint32_t index = 0; index < store.size(); ++index) {
        const char* bytes = store.element(index);
        if (std::any_of(bytes, bytes + store.layout().elementBytes, [](char byte) { return byte != 0; })) return false;
    }
    return true;
}

// So a new store needs a place in files, and a game that uses it.
TEST_CASE("a load fills every store of a world, for one game or another") {
    std::map<uintptr_t, bool> filled; // By the store's offset in World.
    const auto reload = [&](b2World& source) {
        b2World loaded(b2Vec2_zero);
        REQUIRE(load(loaded, bytesOf(source)) == b2Status::ok);
        if (loaded.GetBodyList() == nullptr) return;
        const World& world = *recordOf(loaded.GetBodyList()).world;
        for (const Store* store = world.journal.first; store != nullptr; store = store->next()) {
            // A load numbers the convexes and the characters anew.
            if (store == &world.convexes.entries().freeSlots() || store == &world.characters.freeSlots()) continue;
            filled[uintptr_t(store) - uintptr_t(&world)] |= !isBlank(*store);
        }
    };

    const CapturedErrors errors;
    for (uint32_t seed = 0; seed < 25; ++seed) {
        RandomGame game(seed);
        Dice dice(seed);
        for (int move = 0; move < 300; ++move) {
            game.play(dice.bits());
            reload(game.world);
        }
    }
    Ball heavy; // Only a body with many fixtures has a running sum of its mass.
    heavy.body->SetType(b2_dynamicBody);
    for (int i = 0; i < 40; ++i)
        heavy.body->CreateFixture(std::as_const(*heavy.body).GetFixtureList()->GetShape(), 1.0f);
    reload(heavy.world);
    testing::Sandbox ledge;
    ledge.addGround()->GetFixtureList()->SetOneWayNormal({0, 1});
    b2Body* dropper = ledge.addBall({0, 0.5f});
    dropper->GetFixtureList()->SetRollingResistance(0.1f);
    ledge.step();
    dropper->DropThrough();
    const b2CharacterDef walker;
    for (int i = 0; i < 2; ++i) ledge.world.CreateCharacter(&walker);
    b2BodyDef named;
    named.id = 77;
    b2Vec2 points[20];
    for (int i = 0; i < 20; ++i) points[i].Set(float(i), 9.0f);
    b2ChainShape longChain;
    longChain.CreateChain(points, 20, {-1.0f, 9.0f}, {20.0f, 9.0f});
    ledge.world.CreateBody(&named)->CreateFixture(&longChain, 0.0f);
    reload(ledge.world);
    testing::Sandbox interrupted; // The second ball's impact is still to be reported.
    interrupted.addGround();
    for (const float x : {0.0f, 5.0f}) interrupted.addBall({x, 1.0f})->SetLinearVelocity({0, -60});
    testing::Events listener(interrupted.world);
    listener.onPostSolve = [](b2Contact*, const b2ContactImpulse*) { throw std::runtime_error("from PostSolve"); };
    CHECK_THROWS(interrupted.step());
    reload(interrupted.world);

    for (const auto& store : filled)
        CHECK_MESSAGE(store.second, "no load fills the store at byte ", store.first, " of World");
}

} // namespace
} // namespace manybox
