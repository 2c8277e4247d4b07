#include "snapshot/snapshot.h"

#include "snapshot/edit_search.h"
#include "snapshot/mirror_refresh.h"

#include <memory>

namespace manybox {
namespace {

/// Copying user data runs the game's code, which must not change a world that is half copied.
ScopedValue<Lock> lockForCopying(World& world) { return {world.lock, Lock::parallel}; }

void noteBodiesToRestore(const World& world, uint32_t savedCount, uint64_t agreedEpoch) {
    const uint32_t common = b2Min(world.bodies.size(), savedCount), end = b2Max(world.bodies.size(), savedCount);
    forEachWritten(world.bodies, agreedEpoch, common, [&](uint32_t index) { world.noteChangedBodies(index); });
    if (end > common) world.noteChangedBodies(common, end - common);
}

/// A contact that the snapshot lacks counts as edited too: a restore cuts it off, and that of a later snapshot could
/// then no longer compare it.
void stampEditedManifolds(World& world, const Snapshot& snapshot) {
    if (!world.exposure.manifolds.wasUsed()) return;
    const SavedRecords<Contact> saved = snapshot.recordsOf(world.contacts);
    world.exposure.manifolds.forEach([&](uint32_t index) {
        if (index >= world.contacts.size()) return;
        if (index >= saved.size() || !sameBytes(world.contacts[index].manifold, saved[index].manifold))
            world.contacts.edit(index);
    });
}

/// A restore allocates for a chain only if more vertices than this have gone since the chain went.
size_t spareVertexCount(const World& world) { return 4096 + 4 * size_t(world.proxies.size()); }

} // namespace

Snapshot::~Snapshot() {
    std::destroy(copies_.begin(), copies_.end());
    freeBytes(copies_.begin());
}

void Snapshot::makeRoom(const World& world) {
    heldEvents_.makeRoomFor(world.events.held);
    makeRoomForEditSearch(world);
    buffer_.makeRoom(world.bodies.size() + world.proxies.size());
    if (copies_.count == 0) {
        size_t count = 0;
        for (const Store* store = world.journal.first; store != nullptr; store = store->next()) ++count;
        copies_.first = static_cast<StoreCopy*>(allocateBytes(count * sizeof(StoreCopy)));
        for (const Store* store = world.journal.first; store != nullptr; store = store->next())
            new (&copies_[copies_.count++]) StoreCopy(world, *store);
    }
    StoreCopy* copy = copies_.begin();
    for (const Store* store = world.journal.first; store != nullptr; store = store->next()) copy++->makeRoomFor(*store);
}

void Snapshot::saveStores(const World& world) {
    buffer_.beginSave();
    StoreCopy* copy = copies_.begin();
    for (const Store* store = world.journal.first; store != nullptr; store = store->next(), ++copy) {
        copy->save(*store, agreedEpoch_, buffer_);
        const size_t bytes = size_t(copy->capacity()) * store->layout().elementBytes;
        byteCount_ += sizeof(StoreCopy) + (bytes > 0 ? bytes + cacheLineBytes : 0);
    }
    buffer_.endSave();
    byteCount_ += buffer_.byteCount();
}

void Snapshot::save(World& world, const b2BodySelection& selection) {
    makeRoom(world);
    particles_.makeRoomToSave(world);
    Identity origin;
    origin.share(world.identity); // The first share allocates.
    edits_[1 - presentEdits_].assign(world);
    selection_.assign(world, selection);
    presentEdits_ = 1 - presentEdits_;

    const auto lock = lockForCopying(world);
    if (!isOf(world)) {
        origin_.share(origin);
        buffer_.clear();
        for (StoreCopy& copy : copies_) copy.truncate(0);
    }
    stampEditsInPlace(world);
    state_ = world.state;
    heldEvents_.assign(world.events.held);
    byteCount_ = sizeof(Snapshot) + edits_[0].byteCount() + edits_[1].byteCount() + particles_.byteCount();
    particles_.save(world);
    saveStores(world);
    world.mirrors.spareVertices.keepAtLeast(spareVertexCount(world));
    noteUserData(world);
    agreedEpoch_ = world.endEpoch();
}

void Snapshot::stampEditsInPlace(World& world) const {
    stampEditedUserData(world);
    stampEditedManifolds(world, *this);
}

void Snapshot::restore(World& world) const {
    stampEditsInPlace(world);
    const Selection all;
    particles_.makeRoomToRestore(world);
    MirrorRefresh mirrors(world, *this, all);
    restoreStores(world, all);
    particles_.restore(world);
    mirrors.run();
}

void Snapshot::restoreStores(World& world, const Selection& selection) const {
    if (world.hooks.watchers != nullptr) noteBodiesToRestore(world, bufferedCopyOf(world.bodies).size(), agreedEpoch_);
    const auto lock = lockForCopying(world);
    // The game may still point to a body that the snapshot lacks, and an inline setter looks only at this flag.
    for (uint32_t index = bufferedCopyOf(world.bodies).size(); index < world.bodies.size(); ++index)
        world.bodies.edit(index).awake = false;
    world.state = state_;
    world.events.restore(heldEvents_);
    world.doomed.clear();
    buffer_.beginRestore();
    const StoreCopy* copy = copies_.begin();
    for (Store* store = world.journal.first; store != nullptr; store = store->next())
        copy++->restore(*store, agreedEpoch_, selection, buffer_);
    world.staticTree.noteRestored();
    world.movingTree.noteRestored();
    noteUserData(world);
    agreedEpoch_ = world.endEpoch();
}

const StoreCopy& Snapshot::bufferedCopyOf(const Store& store) const {
    uint32_t position = copies_.count;
    for (const Store* later = &store; later != nullptr; later = later->next()) --position;
    return copies_[position];
}

const StoreCopy& Snapshot::copyOf(const Store& store) const {
    const StoreCopy& copy = bufferedCopyOf(store);
    buffer_.flush(copy);
    return copy;
}

} // namespace manybox
