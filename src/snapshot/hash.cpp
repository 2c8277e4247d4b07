// Each object is digested with its id, and each contact with its fixtures' ids and children. The digests are added, so
// the result is as good as one taken in id order, yet the pools are read straight through and nothing is sorted.
// It also lets one object's digest be replaced, so a large world keeps them and renews those that were written.
#include "snapshot/hash.h"

#include "base/float_mode.h"
#include "model/characters.h"
#include "model/fields.h"
#include "model/loan.h"
#include "model/shapes.h"
#include "snapshot/bytes.h"
#include "snapshot/edit_search.h"
#include "snapshot/particle_bytes.h"
#include "snapshot/snapshot.h"
#include "tasks/spin.h"

namespace manybox {
namespace {

template <class Value>
MANYBOX_INLINE uint64_t bitsOf(Value value) {
    if constexpr (std::is_same_v<Value, b2Vec2>) {
        return bitsOf(value.y) << 32 | bitsOf(value.x);
    } else if constexpr (std::is_same_v<Value, float>) {
        return portableBitsOf(value);
    } else if constexpr (std::is_signed_v<Value>) {
        return std::make_unsigned_t<Value>(value);
    } else {
        return uint64_t(value);
    }
}

class Digest {
public:
    enum Kind : uint32_t { world = 1, body, fixture, convex, joint, contact, drop, character };

    explicit Digest(Kind kind) { add(uint64_t(kind)); }

    /// Each step is one-to-one in both the state and the word, so a change to one field always shows.
    MANYBOX_INLINE void add(uint64_t word) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
        state_ ^= state_ >> 29;
    }

    MANYBOX_INLINE void add(uint32_t low, uint32_t high) { add(uint64_t(high) << 32 | low); }
    MANYBOX_INLINE void add(float low, float high) { add(portableBitsOf(low), portableBitsOf(high)); }
    MANYBOX_INLINE void add(float value) { add(value, 0.0f); }
    MANYBOX_INLINE void add(b2Vec2 value) { add(value.x, value.y); }
    MANYBOX_INLINE void add(bool value) { add(uint64_t(value)); }
    MANYBOX_INLINE void add(JointReference reference) { add(reference.id); }

    /// The finaliser of Stafford's variant of MurmurHash3, so that digests do not cancel in a sum.
    uint64_t result() const {
        uint64_t value = state_ * 0xBF58476D1CE4E5B9U;
        value = (value ^ value >> 27) * 0x94D049BB133111EBU;
        return value ^ value >> 31;
    }

private:
    uint64_t state_ = 0;
};

template <class... Flags>
uint32_t packed(Flags... flags) {
    uint32_t bits = 0;
    ((bits = bits << 1 | uint32_t(flags)), ...);
    return bits;
}

/// Adds `words`, with the fields that have a place in them, and then the later fields that are in use, each numbered.
template <class List, class Record, size_t count>
MANYBOX_INLINE void addFields(Digest& digest, const Record& record, uint64_t (&words)[count]) {
    List::scene([&](auto field) MANYBOX_INLINE_LAMBDA {
        if (field.hashBit >= 0) words[field.hashBit / 64] |= bitsOf(field.of(record)) << field.hashBit % 64;
    });
    for (const uint64_t word : words) digest.add(word);
    uint64_t number = 0;
    List::scene([&](auto field) MANYBOX_INLINE_LAMBDA {
        ++number;
        const uint64_t bits = bitsOf(field.of(record));
        if (!field.isHashed || field.hashBit >= 0 || bits == bitsOf(field.earlierValue())) return;
        digest.add(number);
        digest.add(bits);
    });
}

uint64_t digestOf(const WorldState& state) {
    Digest digest(Digest::world);
    // The progress is all of the continuation that counts.
    uint64_t words[3] = {0, 0, bitsOf(state.progress) << 32};
    addFields<WorldFields>(digest, state, words);
    if (state.corrections != 0) digest.add(uint64_t(state.corrections));
    if (state.maxTranslation != b2_maxTranslation) digest.add(0.0f, state.maxTranslation);
    if (state.maxRotation != b2_maxRotation) digest.add(1.0f, state.maxRotation);
    return digest.result();
}

uint64_t digestOf(const Body& body) {
    Digest digest(Digest::body);
    digest.add(body.id);
    uint64_t words[12] = {0, 0, bitsOf(b2Vec2(body.transform.q.s, body.transform.q.c))}; // The rotation is in no file.
    addFields<BodyFields>(digest, body, words);
    if (body.turns != 0) digest.add(bitsOf(body.turns));
    if (const uint64_t id = body.world->ownIds[body.index()]) digest.add(id), digest.add(true);
    return digest.result();
}

uint64_t digestOf(const Character& character) {
    Digest digest(Digest::character);
    digest.add(character.id);
    CharacterFields::scene([&](auto field) { digest.add(bitsOf(field.of(character))); });
    return digest.result();
}

uint64_t digestOf(const Convex& convex) {
    Digest digest(Digest::convex);
    digest.add(uint32_t(convex.type) << 2 | packed(convex.oneSided, convex.fromChain), uint32_t(convex.count));
    digest.add(convex.radius);
    digest.add(convex.centroid);
    for (uint32_t i = 0; i < convex.count; ++i) {
        digest.add(convex.vertex(i));
        if (convex.hasFaces() && convex.type != b2Shape::e_edge) digest.add(convex.normal(i));
    }
    if (convex.oneSided) {
        digest.add(convex.ghostBefore);
        digest.add(convex.ghostAfter);
    }
    for (uint32_t end = 0; end < 2 && convex.hasTwoSidedSeam(); ++end)
        digest.add(convex.normal(Convex::faceBefore + end));
    return digest.result();
}

/// Most worlds use a few shapes many times over.
class ConvexDigests {
public:
    explicit ConvexDigests(const Convexes& convexes) : convexes_(convexes) {}

    uint64_t operator[](uint32_t index) {
        Slot& slot = slots_[index % slotCount];
        if (slot.index != index) slot = {index, digestOf(convexes_[index])};
        return slot.digest;
    }

private:
    static constexpr uint32_t slotCount = 64;

    struct Slot {
        uint32_t index = nullIndex;
        uint64_t digest = 0;
    };

    const Convexes& convexes_;
    Slot slots_[slotCount];
};

/// An `edit` stands for the committed shape.
uint64_t digestOf(const World& world, const Fixture& fixture, const b2Shape* edit, ConvexDigests& convexDigests) {
    Digest digest(Digest::fixture);
    digest.add(fixture.id);
    digest.add(world.bodies[fixture.body].id);
    uint64_t words[3] = {};
    addFields<FixtureFields>(digest, fixture, words);
    if (edit == nullptr) {
        for (const uint32_t proxy : world.lists[fixture.proxies])
            digest.add(convexDigests[world.proxies[proxy].convex]);
    } else {
        const EngineFloatMode mode;
        for (int child = 0; child < edit->GetChildCount(); ++child) digest.add(digestOf(toConvex(*edit, child)));
    }
    return digest.result();
}

uint64_t digestOf(const World& world, const Joint& joint) {
    Digest digest(Digest::joint);
    digest.add(joint.id);
    digest.add(uint32_t(joint.type), packed(joint.collideConnected));
    if (joint.isBreakable()) digest.add(joint.breakForce, joint.breakTorque);
    for (uint32_t i = 0; i < joint.bodyCount(); ++i) digest.add(world.bodies[joint.bodies[i]].id);
    uint64_t number = 0;
    forEachField(joint, [&](const char*, const auto& value, FieldRole role) {
        ++number;
        if (isUnused(value, role)) return;
        if (isOptional(role)) digest.add(number);
        digest.add(value);
    });
    return digest.result();
}

uint64_t digestOfDrop(const Body& body) {
    Digest digest(Digest::drop);
    digest.add(body.id);
    return digest.result();
}

void addManifold(Digest& digest, const b2Manifold& manifold) {
    if (manifold.pointCount <= 0) return;
    digest.add(uint32_t(manifold.type), uint32_t(manifold.pointCount));
    digest.add(manifold.localPoint);
    if (manifold.type != b2Manifold::e_circles) digest.add(manifold.localNormal);
    for (int i = 0; i < manifold.pointCount && i < b2_maxManifoldPoints; ++i) {
        const b2ManifoldPoint& point = manifold.points[i];
        const b2ContactFeature& feature = point.id.cf;
        digest.add(point.localPoint);
        digest.add(point.normalImpulse, point.tangentImpulse);
        digest.add(uint32_t(feature.indexA << 8 | feature.typeA), uint32_t(feature.indexB << 8 | feature.typeB));
    }
}

uint64_t digestOf(const World& world, const Pair& pair, const Contact& contact) {
    const Proxy& proxyA = world.proxies[pair.proxyA];
    const Proxy& proxyB = world.proxies[pair.proxyB];
    Digest digest(Digest::contact);
    digest.add(recordOf(proxyA.fixture).id);
    digest.add(recordOf(proxyB.fixture).id);
    digest.add(uint32_t(proxyA.childIndex), uint32_t(proxyB.childIndex));
    digest.add(uint64_t(packed(pair.has(Pair::passing), pair.has(Pair::touching), pair.has(Pair::enabled))));
    digest.add(contact.friction, contact.tangentSpeed);
    digest.add(contact.restitution, contact.restitutionThreshold);
    addManifold(digest, contact.manifold);
    if (const float rolling = world.rollingOf(contact.index).impulse; rolling != 0.0f) digest.add(rolling);
    return digest.result();
}

/// What is not worth keeping, because it is small or changes in every step.
uint64_t digestOfTheRest(const World& world) {
    uint64_t sum = digestOf(world.state) + digestOfParticles(world);
    world.droppingBodies.forEach([&](uint32_t body) { sum += digestOfDrop(world.bodies[body]); });
    world.characterBodies.forEach([&](uint32_t body) { sum += digestOf(*characterOf(world, body)); });
    return sum;
}

void setDigest(DigestCache::Digests& digests, uint32_t slot, uint64_t digest) {
    digests.sum += digest - std::exchange(digests.slots[slot], digest);
}

/// Calls `renew(slot)` for the slots of a pool that were written after an epoch, or that the pool has gained.
template <class Renew>
void renewDigests(DigestCache::Digests& digests, const Store& pool, uint64_t epoch, Renew renew) {
    while (digests.slots.size() > pool.size()) digests.sum -= digests.slots.pop();
    const uint32_t keptCount = digests.slots.size();
    digests.slots.growTo(pool.size());
    forEachWritten(pool, epoch, keptCount, renew);
    for (uint32_t slot = keptCount; slot < pool.size(); ++slot) renew(slot);
}

/// `digest(record)` may read another store only for what cannot change without a write to the record.
template <class Record, class MakeDigest>
void renewPool(DigestCache::Digests& digests, const Pool<Record>& pool, uint64_t epoch, MakeDigest digest) {
    renewDigests(digests, pool, epoch,
                 [&](uint32_t slot) { setDigest(digests, slot, pool[slot].id != 0 ? digest(pool[slot]) : 0); });
}

void renewContacts(DigestCache& cache, const World& world) {
    constexpr uint16_t digestedFlags = Pair::alive | Pair::passing | Pair::touching | Pair::enabled;
    const uint32_t count = world.contacts.size();
    const auto renew = [&](uint32_t slot) {
        const Pair& pair = world.pairs[slot];
        cache.pairFlags[slot] = pair.flags & digestedFlags;
        setDigest(cache.contacts, slot, pair.has(Pair::alive) ? digestOf(world, pair, world.contacts[slot]) : 0);
    };
    cache.pairFlags.resize(count);
    renewDigests(cache.contacts, world.contacts, cache.agreedEpoch, renew);
    forEachWritten(world.pairs, cache.agreedEpoch, count, [&](uint32_t slot) {
        if (cache.pairFlags[slot] != (world.pairs[slot].flags & digestedFlags)) renew(slot);
    });

    const uint32_t rollingCount = world.rollings.size(), earlier = std::exchange(cache.rollingCount, rollingCount);
    const uint32_t common = b2Min(count, b2Min(rollingCount, earlier));
    forEachWritten(world.rollings, cache.agreedEpoch, common, renew);
    for (uint32_t slot = common; slot < b2Min(count, b2Max(rollingCount, earlier)); ++slot) renew(slot);

    world.exposure.manifolds.forEach([&](uint32_t slot) {
        if (slot < count) renew(slot);
    });
}

bool makeRoom(DigestCache& cache, const World& world) {
    const auto reserve = [&] {
        cache.bodies.slots.reserve(world.bodies.size());
        cache.fixtures.slots.reserve(world.fixtures.size());
        cache.joints.slots.reserve(world.joints.size());
        cache.contacts.slots.reserve(world.contacts.size());
        cache.pairFlags.reserve(world.contacts.size());
        world.shadows.shapes.slots.reserve(world.fixtures.size());
    };
    return tryCatch(reserve, [] {});
}

uint64_t renewHash(const World& world, bool mayHaveEditedShapes) {
    constexpr uint32_t fewObjects = 256; // They take a few microseconds, and are not worth memory.
    if (world.bodies.size() + world.fixtures.size() + world.joints.size() + world.contacts.size() <= fewObjects)
        return computeHash(world);
    // Half way through a change, a record may yet be written through a reference that an earlier epoch gave out.
    if (isLentAway(world) || world.lock != Lock::open || world.midChange) return computeHash(world);
    DigestCache& cache = world.digests;
    const SpinLock lock(cache.busy);
    if (!makeRoom(cache, world)) return computeHash(world);

    ConvexDigests convexDigests(world.convexes);
    renewPool(cache.bodies, world.bodies, cache.agreedEpoch, [](const Body& body) { return digestOf(body); });
    renewPool(cache.fixtures, world.fixtures, cache.agreedEpoch,
              [&](const Fixture& fixture) { return digestOf(world, fixture, nullptr, convexDigests); });
    renewPool(cache.joints, world.joints, cache.agreedEpoch,
              [&](const Joint& joint) { return digestOf(world, joint); });
    renewContacts(cache, world);
    cache.agreedEpoch = const_cast<World&>(world).endEpoch(); // No const method reads an epoch.

    uint64_t sum =
        digestOfTheRest(world) + cache.bodies.sum + cache.fixtures.sum + cache.joints.sum + cache.contacts.sum;
    if (!mayHaveEditedShapes) return sum;
    forEachEditedShape(world, [&](const Fixture& fixture) {
        if (const b2Shape* edit = findPendingEdit(world, fixture))
            sum += digestOf(world, fixture, edit, convexDigests) - cache.fixtures.slots[fixture.index()];
    });
    return sum;
}

} // namespace

uint64_t computeHashOf(const World& world, Span<const uint64_t> ids) {
    uint64_t sum = digestOf(world.state);
    if (ids.count == 0) return sum;
    ConvexDigests convexDigests(world.convexes);
    for (const uint64_t id : ids) {
        if (const Body* body = findBody(world, id)) {
            sum += digestOf(*body);
            if (const Character* character = characterOf(world, body->index())) sum += digestOf(*character);
        } else if (const Fixture* fixture = findById(world.fixtures, id)) {
            sum += digestOf(world, *fixture, nullptr, convexDigests);
        } else if (const Joint* joint = findById(world.joints, id)) {
            sum += digestOf(world, *joint);
        }
    }
    return sum;
}

uint64_t computeHash(const World& world) {
    uint64_t sum = digestOfTheRest(world);
    for (uint32_t i = 0; i < world.bodies.size(); ++i)
        if (world.bodies[i].id != 0) sum += digestOf(world.bodies[i]);
    ConvexDigests convexDigests(world.convexes);
    for (uint32_t i = 0; i < world.fixtures.size(); ++i) {
        const Fixture& fixture = world.fixtures[i];
        if (fixture.id != 0) sum += digestOf(world, fixture, findPendingEdit(world, fixture), convexDigests);
    }
    for (uint32_t i = 0; i < world.joints.size(); ++i)
        if (world.joints[i].id != 0) sum += digestOf(world, world.joints[i]);
    for (uint32_t i = 0; i < world.contacts.size(); ++i)
        if (world.pairs[i].has(Pair::alive)) sum += digestOf(world, world.pairs[i], world.contacts[i]);
    return sum;
}

uint64_t renewHash(const World& world) { return renewHash(world, true); }
uint64_t renewHashAfterSave(const World& world) { return renewHash(world, world.shadows.sawEditedShape); }

} // namespace manybox
