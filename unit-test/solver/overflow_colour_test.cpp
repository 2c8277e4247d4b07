// Contacts that found no colour: those that push a part of a hub, and those that are coloured again for one step.
#include "solver/extra_colours.h"
#include "solver/mass_splitting.h"
#include "support/sandbox.h"
#include "support/sorted.h"

#include <set>

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr int crateCount = 60;
constexpr float pitch = 1 + restingGap;

/// A raft that touches more crates, of 1 kg each, than there are colours. It lies where the ground would have it.
class Raft : public Sandbox {
public:
    explicit Raft(float mass) : raft(addDeck(mass, 0)) {
        world.SetAllowSleeping(false);
        for (int i = 0; i < crateCount; ++i) crates.push_back(addBox({1.5f * float(i) - 44, 2 * pitch - 0.5f}));
    }

    b2Body* addDeck(float mass, int level) {
        return add(rectangle(45.5f, 0.5f), {0, float(level + 1) * pitch - 0.5f}, b2_dynamicBody, mass / 91);
    }

    const World& model() const { return *recordOf(raft).world; }

    /// All that touch, between dynamic bodies. The last step has left each body its slot.
    std::vector<uint32_t> freeContacts() {
        std::vector<uint32_t> indices;
        for (const b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
            const Contact& record = recordOf(contact);
            if (contact->IsTouching() && record.bodyA->isDynamic() && record.bodyB->isDynamic())
                indices.push_back(record.index);
        }
        return indices;
    }

    b2Body* raft;
    std::vector<b2Body*> crates;
};

/// The ratios of a raft's mass to a crate's: no hub, a hub that is too light to cut up, and two that are cut up.
constexpr float raftMasses[] = {20, 100, 2000, 1e5f};

float normalImpulseOf(const b2Contact* contact) {
    const b2Manifold& manifold = *contact->GetManifold();
    float sum = 0;
    for (int i = 0; i < manifold.pointCount; ++i) sum += manifold.points[i].normalImpulse;
    return sum;
}

struct Momentum {
    double x = 0, y = 0, angular = 0;

    explicit Momentum(const b2World& world) {
        for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            const b2Vec2 linear = body->GetMass() * body->GetLinearVelocity();
            x += double(linear.x);
            y += double(linear.y);
            angular += double(b2Cross(body->GetWorldCenter(), linear));
            angular += double(body->GetInertia() * body->GetAngularVelocity());
        }
    }
};

Span<uint32_t> spanOf(std::vector<uint32_t>& values) { return {values.data(), uint32_t(values.size())}; }

/// Checks that no body is in two of these contacts, unless it is cut into parts for them.
void checkIndependent(const World& world, Span<uint32_t> contacts, const Motion* const* parts = nullptr) {
    std::set<uint32_t> whole, cut;
    for (uint32_t i = 0; i < contacts.count; ++i) {
        const Pair& pair = world.pairs[contacts[i]];
        for (const uint32_t body : {pair.probeBody, pair.frameBody}) {
            if (parts != nullptr && parts[i]->solverSlot == world.bodies[body].solverSlot) {
                cut.insert(body);
            } else {
                CHECK(whole.insert(body).second);
            }
        }
    }
    for (const uint32_t body : cut) CHECK(whole.count(body) == 0);
}

} // namespace

TEST_CASE("crates that strike a raft give it their momentum, and stop against it") {
    for (const float mass : raftMasses) {
        CAPTURE(mass);
        Raft rig(mass);
        rig.removeGravity();
        // Below the speed at which they would bounce, and faster at one end, so that the raft turns.
        for (b2Body* crate : rig.crates) crate->SetLinearVelocity({0.05f, -0.6f + crate->GetPosition().x / 200});
        const Momentum before(rig.world);
        rig.world.Step(tick, 30, 0);
        const Momentum after(rig.world);
        CHECK(after.x == about(before.x, 1e-3));
        CHECK(after.y == about(before.y, 1e-3));
        CHECK(after.angular == about(before.angular, 0.05));
        CHECK(rig.raft->GetLinearVelocity().y == about(before.y / double(mass + crateCount), 1e-3));
        for (const b2Body* crate : rig.crates) {
            const b2Vec2 deck = rig.raft->GetLinearVelocityFromWorldPoint(crate->GetPosition());
            CHECK(gap(crate->GetLinearVelocity(), deck) < 0.01f);
        }
    }
}

TEST_CASE("a raft passes the weight of its crates on to the ground") {
    for (const float mass : raftMasses) {
        CAPTURE(mass);
        Raft rig(mass);
        b2Body* ground = rig.addGround();
        rig.step(120);
        CHECK(normalImpulseOf(touch(rig.raft, ground)) / (10 * tick) == about(mass + crateCount, 0.5));
        for (b2Body* crate : rig.crates) {
            CHECK(normalImpulseOf(touch(crate, rig.raft)) / (10 * tick) == about(1, 0.01));
            CHECK(heightOf(crate) == about(2 * pitch - 0.5f, 2 * b2_linearSlop));
            CHECK(crate->GetLinearVelocity().Length() < 1e-3f);
        }
    }
}

TEST_CASE("a raft pushes out crates that overlap it, and the common centre stays") {
    Raft rig(2000);
    rig.removeGravity();
    for (b2Body* crate : rig.crates) crate->SetTransform(crate->GetPosition() - b2Vec2(0, 0.2f), 0);
    const auto moment = [&] {
        double sum = 2000 * double(heightOf(rig.raft));
        for (const b2Body* crate : rig.crates) sum += double(heightOf(crate));
        return sum;
    };
    const double before = moment();
    rig.step(30);
    CHECK(moment() == about(before, 0.01));
    for (const b2Body* crate : rig.crates)
        CHECK(rig.raft->GetLocalPoint(crate->GetPosition()).y == about(pitch, 2.1f * b2_linearSlop));
}

TEST_CASE("a hub is cut into equal parts only while each is heavier than what it touches") {
    for (const float mass : raftMasses) {
        CAPTURE(mass);
        Raft rig(mass);
        rig.step();
        std::vector<uint32_t> contacts = rig.freeContacts();
        REQUIRE(contacts.size() == crateCount);
        MassSplitting splitting;
        splitting.reserve(crateCount + 1, crateCount);
        const uint32_t chosen = splitting.choose(rig.model(), spanOf(contacts));
        CHECK(chosen == (mass < 1000 ? 0 : crateCount));
        CHECK(contacts == rig.freeContacts());
        for (uint32_t i = 0; i < chosen; ++i)
            CHECK(splitting.parts()[i]->inverseMass * mass == about(crateCount, 1e-3));
    }
}

TEST_CASE("a crate between two hubs pushes a part of only one") {
    Raft rig(2000);
    rig.addDeck(2000, 2);
    rig.step();
    std::vector<uint32_t> contacts = rig.freeContacts();
    REQUIRE(contacts.size() == 2 * crateCount);
    MassSplitting splitting;
    splitting.reserve(crateCount + 2, 2 * crateCount);
    const uint32_t chosen = splitting.choose(rig.model(), spanOf(contacts));
    CHECK(chosen == crateCount);
    CHECK(sorted(contacts) == sorted(rig.freeContacts()));
    checkIndependent(rig.model(), {contacts.data(), chosen}, splitting.parts());
}

TEST_CASE("no body is twice in an extra colour but the last") {
    Raft rig(20);
    for (int i = 0; i < crateCount; ++i) rig.addBox(rig.crates[size_t(i)]->GetPosition() + b2Vec2(0.75f, pitch));
    rig.step();
    std::vector<uint32_t> contacts = rig.freeContacts();
    REQUIRE(contacts.size() == 3 * crateCount - 1);
    ExtraColours colours;
    colours.reserve(2 * crateCount + 1, uint32_t(contacts.size()));
    const Span<const uint32_t> sizes = colours.sort(rig.model(), spanOf(contacts));
    CHECK(sorted(contacts) == sorted(rig.freeContacts()));
    REQUIRE(sizes.count == ExtraColours::count);
    uint32_t next = 0;
    for (uint32_t colour = 0; colour + 1 < sizes.count; next += sizes[colour++])
        checkIndependent(rig.model(), {contacts.data() + next, sizes[colour]});
    CHECK(next + sizes[sizes.count - 1] == contacts.size());
    CHECK(sizes[sizes.count - 1] <= crateCount - (ExtraColours::count - 1) + 2); // little but the raft's is left
}

TEST_CASE("a hub's result depends neither on the lanes nor on the islands solved with it") {
    const auto play = [](b2Simd simd, int neighbours) {
        REQUIRE(b2SetSimd(simd) == b2Status::ok);
        Raft rig(2000);
        rig.addGround();
        rig.addDeck(3000, 2)->SetAngularVelocity(0.01f);
        for (int i = 0; i < neighbours; ++i) {
            rig.addDeck(2000, 20 + 5 * i);
            for (int j = 0; j < 20; ++j) rig.addBox({float(2 * j), float(22 + 5 * i) * pitch - 0.5f});
        }
        rig.step(20);
        std::vector<float> state;
        for (const b2Body* crate : rig.crates)
            state.insert(state.end(), {crate->GetPosition().x, heightOf(crate), crate->GetAngularVelocity()});
        return state;
    };
    const b2Simd before = b2GetSimd();
    const std::vector<float> expected = play(b2Simd::scalar, 0);
    for (const b2Simd simd : {b2Simd::sse2, b2Simd::avx2, b2Simd::avx512, b2Simd::neon, b2Simd::wasm})
        if (b2IsSimdSupported(simd)) CHECK(play(simd, 0) == expected);
    CHECK(play(before, 3) == expected);
}
