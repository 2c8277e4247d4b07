#ifndef B2_INTERNALS_H
#define B2_INTERNALS_H

// What the inline methods of bodies, fixtures and contacts know of the engine. None of it is for games.
//
// Games call those methods for every object in every frame, and a call would cost more than their work. Each handles
// the usual case, without floating-point arithmetic, and leaves any other to its twin in the library.
#ifndef SWIG

#include "b2_api.h"
#include "b2_math.h"

#include <atomic>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

class b2Body;
class b2Contact;
class b2Fixture;
struct b2ContactEdge;
struct b2Manifold;

#if defined(__GNUC__)
#define B2_USUALLY(condition) __builtin_expect(static_cast<bool>(condition), true)
#else
#define B2_USUALLY(condition) (condition)
#endif

namespace manybox {

/// How many worlds of the process have a background stepper. While any has, a read needs a lock.
extern B2_API std::atomic<uint32_t> loanCount;

/// What a setter may do to an awake, enabled body of an unlocked world without telling the world. The solver has
/// marked those bodies as written, and nobody records the calls.
enum class InlineWrites : uint8_t { none, velocities, velocitiesAndForces };

namespace internals {

/// A member of one of the engine's records, by its offset.
template <typename Value, size_t at>
struct Member {
    typedef Value Type;
    static const size_t offset = at;

    static B2_INLINE Value& of(const void* record) {
        return *static_cast<Value*>(static_cast<void*>(static_cast<char*>(const_cast<void*>(record)) + at));
    }
};

constexpr size_t alignUp(size_t offset, size_t alignment) { return (offset + alignment - 1) / alignment * alignment; }

// The library asserts these layouts, in api/internals.cpp.

struct WorldLayout {
    typedef Member<uint8_t, 0> Lock;
    typedef Member<std::atomic<InlineWrites>, 1> Writes;
    typedef Member<const void*, sizeof(void*)> ExposedUserData; ///< A flag for each slot of a body.
    typedef Member<const void*, 2 * sizeof(void*)> ExposedManifolds;
};

struct BodyLayout {
    typedef Member<b2Transform, 0> Transform;
    typedef Member<b2Vec2, 16> Center;
    typedef Member<float, 24> Angle;
    typedef Member<uint8_t, 28> Type;
    typedef Member<bool, 29> Awake;
    typedef Member<bool, 30> Enabled;
    typedef Member<b2Vec2, 32> LinearVelocity;
    typedef Member<float, 40> AngularVelocity;
    typedef Member<b2Vec2, 64> Force;
    typedef Member<float, 76> SleepTime;
    typedef Member<void*, 120> World;
    typedef Member<uint64_t, 128> Id;
    typedef Member<uint32_t, 136> Older;
    typedef Member<int32_t, 140> Turns;
    typedef Member<b2ContactEdge*, 168> Contacts;
    typedef Member<b2BodyUserData, alignUp(168 + 2 * sizeof(void*), alignof(b2BodyUserData))> UserData;
    static const size_t size =
        alignUp(UserData::offset + sizeof(b2BodyUserData), alignof(b2BodyUserData) > 64 ? alignof(b2BodyUserData) : 64);
};

struct FixtureLayout {
    typedef Member<uint32_t, 0> Older;
};

struct ContactLayout {
    typedef Member<b2Manifold, 0> Manifold;
    typedef Member<uint32_t, 88> Index;
    typedef Member<uint32_t, 92> Older;
    typedef Member<bool, 100> Touching;
    typedef Member<void*, 104> World;
    typedef Member<char, 128> Edges; ///< The cache line with most of them.
    static const size_t size = 192;
};

const uint32_t noSlot = 0xFFFFFFFFU;
const uint32_t slotMask = 0x03FFFFFFU; ///< Of an id.
const uint32_t slotsPerBlock = 32;     ///< So many records at least lie side by side.

/// Starts to load a member of the record some slots on, or back if `direction` is -1. Games mostly go through their
/// objects in order of creation or against it. There may be no record there, but a prefetch cannot fault.
template <typename Layout, typename Wanted, int direction = 1>
B2_INLINE void readAhead(const void* record) {
#if defined(__GNUC__)
    const uintptr_t distance = static_cast<uintptr_t>(direction * 24) * Layout::size + Wanted::offset;
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(record) + distance), 0, 2);
#else
    static_cast<void>(record);
#endif
}

B2_INLINE bool isUnshared() { return loanCount.load(std::memory_order_relaxed) == 0; }

B2_INLINE uint32_t slotOf(const b2Body* body) { return static_cast<uint32_t>(BodyLayout::Id::of(body)) & slotMask; }

/// Whether the record in `other` lies just before that in `slot`, as the next in a list mostly does. The processor
/// predicts this, and so need not wait for each link as it would to compute an address from it.
B2_INLINE bool isJustBefore(uint32_t other, uint32_t slot) { return other == slot - 1 && slot % slotsPerBlock != 0; }

template <typename Layout, typename Handle>
B2_INLINE Handle* recordBefore(const Handle* handle) {
    return static_cast<Handle*>(static_cast<void*>(&Member<char, 0>::of(handle) - Layout::size));
}

/// Whether the world already looks for the game's edits in this slot.
B2_INLINE bool isExposed(const void* flags, uint32_t slot) {
    return static_cast<const std::atomic<uint8_t>*>(flags)[slot].load(std::memory_order_relaxed) != 0;
}

B2_INLINE InlineWrites writesOf(const void* world) {
    return WorldLayout::Writes::of(world).load(std::memory_order_relaxed);
}

/// A body that has been destroyed, or taken away by a restore, is not awake.
B2_INLINE bool isAwakeAndEnabled(const b2Body* body) {
    static_assert(BodyLayout::Enabled::offset == BodyLayout::Awake::offset + 1, "one load takes both");
    uint16_t flags = 0;
    memcpy(&flags, &Member<char, BodyLayout::Awake::offset>::of(body), sizeof flags);
    return flags == 0x0101;
}

B2_INLINE bool mayWrite(const b2Body* body, InlineWrites wanted) {
    readAhead<BodyLayout, BodyLayout::Awake>(body);
    readAhead<BodyLayout, BodyLayout::World>(body);
    if (!B2_USUALLY(isUnshared() && isAwakeAndEnabled(body))) return false;
    const void* world = BodyLayout::World::of(body);
    return B2_USUALLY(WorldLayout::Lock::of(world) == 0 && writesOf(world) >= wanted);
}

/// The bits of one or two floats. Tests on them take both at once, and hold whatever the compiler's flags.
class FloatBits {
public:
    template <typename Value>
    B2_INLINE explicit FloatBits(const Value& value) : m_bits(0) {
        static_assert(sizeof value <= sizeof m_bits, "at most two floats");
        memcpy(&m_bits, &value, sizeof value);
    }

    B2_INLINE bool areFinite() const { return (((m_bits & inBoth(0x7F800000U)) + inBoth(0x00800000U)) & signs()) == 0; }
    B2_INLINE bool areZero() const { return (m_bits & ~signs()) == 0; }

    /// Whether one is at least 2^-63, so that its square is not zero.
    B2_INLINE bool hasNonzeroSquare() const { return (m_bits & inBoth(0x60000000U)) != 0; }

    /// Stores zero plus each, which is that number unless it is minus zero.
    B2_INLINE void storeSumWithZero(b2Vec2& sum) const {
        const uint64_t bits = m_bits & (((m_bits & ~signs()) + ~signs()) | ~signs());
        memcpy(static_cast<void*>(&sum), &bits, sizeof sum);
    }

private:
    static B2_INLINE uint64_t inBoth(uint64_t half) { return half << 32 | half; }
    static B2_INLINE uint64_t signs() { return inBoth(0x80000000U); }

    uint64_t m_bits;
};

/// Whether a velocity is finite, and its square is zero only if it is.
B2_INLINE bool isOrdinarySpeed(FloatBits speed) {
    return B2_USUALLY(speed.areFinite()) && (B2_USUALLY(speed.hasNonzeroSquare()) || speed.areZero());
}

/// Sets one of the two velocities, and restarts the sleep timer unless it is zero. Returns false if it has done
/// nothing.
template <typename Velocity>
B2_INLINE bool trySetVelocity(b2Body* body, const typename Velocity::Type& velocity) {
    const FloatBits speed(velocity);
    if (!isOrdinarySpeed(speed) || !mayWrite(body, InlineWrites::velocities)) return false;
    Velocity::of(body) = velocity;
    if (B2_USUALLY(speed.hasNonzeroSquare())) BodyLayout::SleepTime::of(body) = 0.0f;
    return true;
}

/// For a step's first force on a body. A second needs an addition, and so the engine's floating-point mode.
B2_INLINE bool tryApplyFirstForce(b2Body* body, const b2Vec2& force) {
    const uint8_t dynamicType = 2;
    const FloatBits bits(force);
    if (!B2_USUALLY(bits.areFinite()) || !mayWrite(body, InlineWrites::velocitiesAndForces)) return false;
    b2Vec2& sum = BodyLayout::Force::of(body);
    uint64_t earlier = 0;
    memcpy(&earlier, &sum, sizeof earlier);
    if (!B2_USUALLY(earlier == 0 && BodyLayout::Type::of(body) == dynamicType)) return false;
    bits.storeSumWithZero(sum);
    return true;
}

// The twins.

B2_API void awaitReading(const b2Body* self);
B2_API float getAngle(const b2Body* self);
B2_API float getAngularVelocity(const b2Body* self);
B2_API b2ContactEdge* getContactList(const b2Body* self);
B2_API b2Body* getNext(const b2Body* self);
B2_API void exposeUserData(b2Body* self);
B2_API void setLinearVelocity(b2Body* self, b2Vec2 velocity);
B2_API void setAngularVelocity(b2Body* self, float omega);
B2_API void applyForceToCenter(b2Body* self, b2Vec2 force, bool wake);
B2_API b2Fixture* getNext(const b2Fixture* self);
B2_API void awaitReading(const b2Contact* self);
B2_API bool isTouching(const b2Contact* self);
B2_API b2Contact* getNext(const b2Contact* self);
B2_API void exposeManifold(b2Contact* self);

/// For a getter that returns a reference.
template <typename Wanted, typename Handle>
B2_INLINE const typename Wanted::Type& get(const Handle* handle) {
    if (!B2_USUALLY(isUnshared())) awaitReading(handle);
    return Wanted::of(handle);
}

B2_INLINE float angleOf(const b2Body* body) {
    return B2_USUALLY(isUnshared() && BodyLayout::Turns::of(body) == 0) ? BodyLayout::Angle::of(body) : getAngle(body);
}

B2_INLINE float angularVelocityOf(const b2Body* body) {
    return B2_USUALLY(isUnshared()) ? BodyLayout::AngularVelocity::of(body) : getAngularVelocity(body);
}

B2_INLINE b2ContactEdge* contactListOf(const b2Body* body) {
    readAhead<BodyLayout, BodyLayout::Contacts>(body);
    return B2_USUALLY(isUnshared()) ? BodyLayout::Contacts::of(body) : getContactList(body);
}

/// Games destroy a body and then ask for the next. It has lost its id by then, and so seems to be in the first slot.
B2_INLINE b2Body* nextOf(const b2Body* body) {
    readAhead<BodyLayout, BodyLayout::Transform, -1>(body);
    readAhead<BodyLayout, BodyLayout::World, -1>(body);
    readAhead<BodyLayout, BodyLayout::Older, -1>(body);
    return B2_USUALLY(isUnshared() && isJustBefore(BodyLayout::Older::of(body), slotOf(body)))
               ? recordBefore<BodyLayout>(body)
               : getNext(body);
}

B2_INLINE b2BodyUserData& userDataOf(b2Body* body) {
    if (!B2_USUALLY(isUnshared() &&
                    isExposed(WorldLayout::ExposedUserData::of(BodyLayout::World::of(body)), slotOf(body))))
        exposeUserData(body);
    return BodyLayout::UserData::of(body);
}

B2_INLINE b2Fixture* nextOf(const b2Fixture* fixture) {
    return isUnshared() && FixtureLayout::Older::of(fixture) == noSlot ? nullptr : getNext(fixture);
}

B2_INLINE bool touches(const b2Contact* contact) {
    readAhead<ContactLayout, ContactLayout::Touching>(contact);
    readAhead<ContactLayout, ContactLayout::Edges>(contact);
    return B2_USUALLY(isUnshared()) ? ContactLayout::Touching::of(contact) : isTouching(contact);
}

B2_INLINE b2Contact* nextOf(const b2Contact* contact) {
    typedef ContactLayout Layout;
    readAhead<Layout, Layout::Manifold, -1>(contact);
    readAhead<Layout, Layout::Older, -1>(contact);
    return B2_USUALLY(isUnshared() && isJustBefore(Layout::Older::of(contact), Layout::Index::of(contact)))
               ? recordBefore<Layout>(contact)
               : getNext(contact);
}

/// A recorder must hear of each fetch.
B2_INLINE bool isKnownManifold(const void* world, uint32_t slot) {
    return writesOf(world) != InlineWrites::none && isExposed(WorldLayout::ExposedManifolds::of(world), slot);
}

B2_INLINE b2Manifold* manifoldOf(b2Contact* contact) {
    typedef ContactLayout Layout;
    if (!B2_USUALLY(isUnshared() && isKnownManifold(Layout::World::of(contact), Layout::Index::of(contact))))
        exposeManifold(contact);
    return &Layout::Manifold::of(contact);
}

} // namespace internals
} // namespace manybox

#endif
#endif
