#include "snapshot/partial_restore.h"

#include "model/bodies.h"
#include "model/chain_vertices.h"
#include "model/characters.h"
#include "model/contacts.h"
#include "model/corrections/wake_on_change.h"
#include "model/fields.h"
#include "model/fixtures.h"
#include "model/islands.h"
#include "model/mass.h"
#include "model/sensing.h"
#include "model/surfaces.h"
#include "snapshot/mirror_refresh.h"

namespace manybox {
namespace {

bool isSameObject(const Body& body, const Body& saved) { return body.id == saved.id; }
bool isSameObject(const Joint& joint, const Joint& saved) { return joint.id == saved.id; }
bool isSameObject(const Character& character, const Character& saved) { return character.id == saved.id; }

/// After a rollback an id can name another fixture.
bool isSameObject(const Fixture& fixture, const Fixture& saved) {
    return fixture.id == saved.id &&
           (fixture.id == 0 || (fixture.body == saved.body && fixture.shapeType == saved.shapeType &&
                                fixture.proxies.count == saved.proxies.count));
}

template <class Record>
bool hasSameRecords(const Pool<Record>& pool, const Snapshot& snapshot) {
    const SavedRecords<Record> saved = snapshot.recordsOf(pool);
    const uint32_t common = b2Min(pool.size(), saved.size());
    const uint64_t epoch = snapshot.agreedEpoch();
    bool same = true;
    forEachWritten(pool, epoch, common, [&](uint32_t i) { same = same && isSameObject(pool[i], saved[i]); });
    for (uint32_t i = common; i < pool.size(); ++i) same = same && pool[i].id == 0;
    for (uint32_t i = common; i < saved.size(); ++i) same = same && saved[i].id == 0;
    return same;
}

/// After a rollback a slot and a serial number can go to a body with another id of the game's.
bool hasSameOwnIds(const World& world, const Snapshot& snapshot) {
    const SavedRecords<OwnIds::Entry> saved(snapshot.copyOf(world.ownIds.entries()));
    const uint32_t count = world.ownIds.entries().size();
    bool same = true;
    const auto compare = [&](uint32_t i) { same = same && world.ownIds[i] == (i < saved.size() ? saved[i].id : 0); };
    forEachWritten(world.ownIds.entries(), snapshot.agreedEpoch(), count, compare);
    for (uint32_t i = b2Min(count, saved.size()); i < b2Max(count, saved.size()); ++i) compare(i);
    return same;
}

/// A record's bytes. Its user data is no object here: the bytes only go back to where they came from.
template <class Record>
struct Image {
    alignas(Record) char bytes[sizeof(Record)];

    Record& operator*() { return *reinterpret_cast<Record*>(bytes); }
    void copyTo(Record& record) const { std::memcpy(static_cast<void*>(&record), bytes, sizeof bytes); }
};

template <class Record>
void appendImage(Array<Image<Record>>& images, const Record& record) {
    images.resize(images.size() + 1);
    std::memcpy(images.back().bytes, static_cast<const void*>(&record), sizeof record);
}

/// By fixture and child, since an edit may have renumbered a chain's proxies.
struct Bounds {
    SweptBounds tight;
    b2AABB aabb, fat;
    uint32_t fixture, child;
};

/// Without a callback, and without waking the bodies at their other ends.
void dropContactsOf(World& world, const Body& body) {
    while (body.contacts != nullptr) {
        const uint32_t contact = recordOf(body.contacts->contact).index;
        setTouching(world, contact, world.pairs.edit(contact), false);
        destroyContact(world, contact);
    }
}

bool hasSameRole(const Body& body, const Body& other) {
    return body.type == other.type && body.enabled == other.enabled;
}

/// b2_wakeOnChange: wakes the restored sleepers beside a body or a fixture that is not as it was saved.
class RestoredSleepers {
public:
    RestoredSleepers(World& world, const Snapshot& snapshot, const Selection& selection)
        : world_(world), saved_(snapshot.recordsOf(world.bodies)), selection_(selection) {}

    void disturbAround(const Body& body) const {
        if (!world_.corrects(b2_wakeOnChange)) return;
        for (const b2ContactEdge* edge = body.contacts; edge != nullptr; edge = edge->next)
            disturb(recordOf(edge->other).index());
        for (const b2JointEdge* edge = body.joints; edge != nullptr; edge = edge->next)
            disturb(recordOf(edge->other).index());
    }

    void disturbAround(const Fixture& fixture) const {
        if (!world_.corrects(b2_wakeOnChange)) return;
        forEachContactOf(world_, fixture, [&](uint32_t contact) {
            disturb(world_.pairs[contact].probeBody);
            disturb(world_.pairs[contact].frameBody);
        });
    }

private:
    void disturb(uint32_t index) const {
        if (!world_.bodies[index].awake && selection_.contains(saved_[index]))
            disturbBody(world_, world_.bodies[index]);
    }

    World& world_;
    SavedRecords<Body> saved_;
    const Selection& selection_;
};

void putBack(World& world, Image<Body>& image, const RestoredSleepers& sleepers) {
    Body& kept = *image;
    const uint32_t index = kept.index();
    const Body& body = world.bodies[index];
    BodyFields::Links::copy(kept, body);
    if (sameBytes(kept, body)) return;

    const bool moves = !sameBytes(kept.transform, body.transform);
    if (!hasSameRole(kept, body) || moves) sleepers.disturbAround(body);
    if (!hasSameRole(kept, body)) {
        dropContactsOf(world, body);
        if (kept.enabled != body.enabled) switchBody(world, body, kept.enabled);
        if (kept.type != body.type) retypeBody(world, body, b2BodyType(kept.type));
    }
    if (kept.awake != body.awake) kept.awake ? wakeBody(world, index) : sleepBody(world, index);
    const bool reclassify = kept.bullet != body.bullet;
    BodyFields::Links::copy(kept, body);
    image.copyTo(world.bodies.edit(index));
    noteFeaturesOf(world, body);
    if (moves) senseAgain(world, body);
    if (reclassify) forEachContactOf(body, [&](uint32_t contact) { reclassifyContact(world, contact); });
    if (body.awake) world.state.forcesApplied.set(true);
    forgetMassSum(world, index);
}

/// Returns whether any child differed.
bool putBackGeometry(World& world, const Fixture& fixture, const Convex* convexes) {
    bool differed = false;
    for (const uint32_t proxy : world.lists[fixture.proxies]) {
        const Convex& kept = *convexes++;
        const uint32_t restored = world.proxies[proxy].convex;
        if (sameBytes(kept, world.convexes[restored])) continue;
        world.proxies.edit(proxy).convex = world.convexes.acquire(kept);
        world.convexes.release(restored);
        differed = true;
    }
    if (differed && isLongChain(fixture.proxies.count)) copyChainVertices(world, fixture);
    return differed;
}

void putBack(World& world, Image<Fixture>& image, const Convex* convexes, const RestoredSleepers& sleepers) {
    Fixture& kept = *image;
    const Fixture& fixture = world.fixtures[kept.index()];
    FixtureFields::Links::copy(kept, fixture);
    const bool reshape = putBackGeometry(world, fixture, convexes);
    if (!reshape && sameBytes(kept, fixture)) return;

    const bool sameFilter = sameBytes(kept.filter, fixture.filter);
    const bool sameSpeed = kept.tangentSpeed == fixture.tangentSpeed;
    const bool sameSurface =
        sameSpeed && kept.oneWayNormal == fixture.oneWayNormal && kept.rollingResistance == fixture.rollingResistance;
    const bool sameReach = (kept.sensor && kept.sensesAll) == (fixture.sensor && fixture.sensesAll) &&
                           (kept.sensor == fixture.sensor || !hasCharacters(world));
    if (reshape || !sameFilter || !sameSurface || kept.sensor != fixture.sensor) sleepers.disturbAround(fixture);
    image.copyTo(world.fixtures.edit(kept.index()));
    noteFeaturesOf(world, fixture);
    forEachContactOf(world, fixture, [&](uint32_t contact) {
        if (reshape) reshapeContact(world, contact);
        reclassifyContact(world, contact);
        if (reshape) senseAgain(world, contact);
        if (!sameSurface) takeOneWay(world, contact), takeRollingResistance(world, contact);
        if (!sameSpeed) takeTangentSpeed(world, contact);
    });
    if (!sameFilter || !sameReach) refilter(world, fixture);
    forgetMassSum(world, fixture.body);
}

void putBack(World& world, const Bounds& kept) {
    const uint32_t index = world.lists[world.fixtures[kept.fixture].proxies][kept.child];
    const Proxy& proxy = world.proxies[index];
    const bool sameFat = sameBytes(kept.fat, proxy.fat);
    if (sameFat && sameBytes(kept.aabb, proxy.aabb) &&
        (!proxy.placed || sameBytes(kept.tight, world.sweptBounds[index])))
        return;
    world.proxies.edit(index).aabb = kept.aabb;
    world.proxies.edit(index).fat = kept.fat;
    if (!proxy.placed) return;
    world.sweptBounds.edit(index) = kept.tight;
    if (!sameFat) world.treeFor(proxy).move(index, kept.fat);
    world.movedProxies.add(index);
}

/// What has been written since the save, of the bodies that a restore leaves out.
class LeftOut {
public:
    LeftOut(const World& world, const Snapshot& snapshot, const Selection& selection);

    /// Only a change of type, of the enabled flag or of geometry can take memory to put back.
    bool mayAllocate() const { return mayAllocate_; }

    void putAllBack(World& world, const RestoredSleepers& sleepers);

private:
    void keep(const World& world, const Snapshot& snapshot, const Fixture& fixture);

    Array<Image<Body>> bodies_;
    Array<Image<Fixture>> fixtures_;
    Array<Character> characters_;
    Array<Convex> convexes_; ///< The children of `fixtures_`, in order.
    Array<Bounds> bounds_;
    bool mayAllocate_ = false;
};

LeftOut::LeftOut(const World& world, const Snapshot& snapshot, const Selection& selection) {
    const SavedRecords<Body> saved = snapshot.recordsOf(world.bodies);
    const uint64_t epoch = snapshot.agreedEpoch();
    forEachWritten(world.bodies, epoch, world.bodies.size(), [&](uint32_t index) {
        const Body& body = world.bodies[index];
        if (body.id == 0 || selection.contains(saved[index])) return;
        appendImage(bodies_, body);
        mayAllocate_ |= !hasSameRole(body, saved[index]);
    });
    forEachWritten(world.fixtures, epoch, world.fixtures.size(), [&](uint32_t index) {
        const Fixture& fixture = world.fixtures[index];
        if (fixture.id != 0 && !selection.contains(saved[fixture.body])) keep(world, snapshot, fixture);
    });
    forEachWritten(world.characters, epoch, world.characters.size(), [&](uint32_t slot) {
        const Character& character = world.characters[slot];
        if (character.id != 0 && !selection.contains(saved[slotOf(character.id)])) characters_.push(character);
    });
    const auto keepBounds = [&](uint32_t index) {
        const Proxy& proxy = world.proxies[index];
        if (!proxy.alive || selection.contains(saved[proxy.body])) return;
        bounds_.resize(bounds_.size() + 1);
        bounds_.back() = {proxy.placed ? world.sweptBounds[index] : SweptBounds::nowhere(), proxy.aabb, proxy.fat,
                          recordOf(proxy.fixture).index(), uint32_t(proxy.childIndex)};
    };
    forEachWritten(world.proxies, epoch, world.proxies.size(), keepBounds);
    forEachWritten(world.sweptBounds, epoch, world.sweptBounds.size(), keepBounds);
}

void LeftOut::keep(const World& world, const Snapshot& snapshot, const Fixture& fixture) {
    appendImage(fixtures_, fixture);
    const SavedRecords<Proxy> savedProxies = snapshot.recordsOf(world.proxies);
    const auto savedConvexes = snapshot.recordsOf(world.convexes.entries());
    for (const uint32_t index : world.lists[fixture.proxies]) {
        const Proxy& proxy = world.proxies[index];
        convexes_.push(world.convexes[proxy.convex]);
        mayAllocate_ = mayAllocate_ || index >= savedProxies.size() || !savedProxies[index].alive ||
                       savedProxies[index].fixture != &fixture || savedProxies[index].childIndex != proxy.childIndex ||
                       !sameBytes(savedConvexes[savedProxies[index].convex].convex, convexes_.back());
    }
}

void LeftOut::putAllBack(World& world, const RestoredSleepers& sleepers) {
    for (Image<Body>& body : bodies_) putBack(world, body, sleepers);
    const Convex* convexes = convexes_.begin();
    for (Image<Fixture>& fixture : fixtures_) {
        putBack(world, fixture, convexes, sleepers);
        convexes += (*fixture).proxies.count;
    }
    for (const Character& character : characters_) edit(character) = character;
    for (const Bounds& bounds : bounds_) putBack(world, bounds);
}

} // namespace

bool hasSameObjects(const World& world, const Snapshot& snapshot) {
    return hasSameRecords(world.bodies, snapshot) && hasSameRecords(world.fixtures, snapshot) &&
           hasSameRecords(world.joints, snapshot) && hasSameRecords(world.characters, snapshot) &&
           hasSameOwnIds(world, snapshot) && snapshot.particles().hasSameSystems(world);
}

void restorePartly(World& world, const Snapshot& snapshot, const Selection& selection) {
    snapshot.stampEditsInPlace(world);
    LeftOut leftOut(world, snapshot, selection);
    snapshot.particles().makeRoomToRestore(world);
    MirrorRefresh mirrors(world, snapshot, selection);
    Snapshot present;
    bool undo = leftOut.mayAllocate();
    if (undo) present.save(world);
    const ScopeExit ifMemoryRunsOut([&] {
        if (undo) present.restoreStores(world, Selection());
    });
    snapshot.restoreStores(world, selection);
    leftOut.putAllBack(world, {world, snapshot, selection});
    undo = false;
    snapshot.particles().restore(world);
    mirrors.run();
}

} // namespace manybox
