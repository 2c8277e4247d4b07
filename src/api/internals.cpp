// What the compiler checks of the layouts in b2_internals.h, and the read lock for the getters there.
#include "api/read_lock.h"

#include <box2d/b2_internals.h>

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof" // It needs only that no base is virtual.
#endif

#define MANYBOX_LAID_OUT(Record, member, Name)                                                                         \
    static_assert(offsetof(Record, member) == internals::Record##Layout::Name::offset &&                               \
                      sizeof(Record::member) == sizeof(internals::Record##Layout::Name::Type),                         \
                  "b2_internals.h must say where this member is")

namespace manybox {

MANYBOX_LAID_OUT(World, lock, Lock);
MANYBOX_LAID_OUT(World, inlineWrites, Writes);
MANYBOX_LAID_OUT(World, exposedUserData, ExposedUserData);
MANYBOX_LAID_OUT(World, exposedManifolds, ExposedManifolds);

MANYBOX_LAID_OUT(Body, transform, Transform);
MANYBOX_LAID_OUT(Body, center, Center);
MANYBOX_LAID_OUT(Body, angle, Angle);
MANYBOX_LAID_OUT(Body, type, Type);
MANYBOX_LAID_OUT(Body, awake, Awake);
MANYBOX_LAID_OUT(Body, enabled, Enabled);
MANYBOX_LAID_OUT(Body, linearVelocity, LinearVelocity);
MANYBOX_LAID_OUT(Body, angularVelocity, AngularVelocity);
MANYBOX_LAID_OUT(Body, force, Force);
MANYBOX_LAID_OUT(Body, sleepTime, SleepTime);
MANYBOX_LAID_OUT(Body, id, Id);
MANYBOX_LAID_OUT(Body, older, Older);
MANYBOX_LAID_OUT(Body, turns, Turns);
MANYBOX_LAID_OUT(Body, userData, UserData);

MANYBOX_LAID_OUT(Fixture, older, Older);

MANYBOX_LAID_OUT(Contact, manifold, Manifold);
MANYBOX_LAID_OUT(Contact, index, Index);
MANYBOX_LAID_OUT(Contact, older, Older);
MANYBOX_LAID_OUT(Contact, touching, Touching);

static_assert(offsetof(Body, world) == internals::BodyLayout::World::offset);
static_assert(offsetof(Body, contacts) == internals::BodyLayout::Contacts::offset);
static_assert(offsetof(Contact, world) == internals::ContactLayout::World::offset);
static_assert(sizeof(Body) == internals::BodyLayout::size && sizeof(Contact) == internals::ContactLayout::size);
static_assert(internals::noSlot == nullIndex && internals::slotMask == maxObjects - 1);
static_assert(Pool<Body>::blockSize % internals::slotsPerBlock == 0);
static_assert(Pool<Contact>::blockSize % internals::slotsPerBlock == 0);
static_assert(Lock::open == Lock(0) && b2_dynamicBody == 2);

void internals::awaitReading(const b2Body* self) { readLock(self); }
void internals::awaitReading(const b2Contact* self) { readLock(self); }

} // namespace manybox

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif
