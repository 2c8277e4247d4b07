#include "base/journal.h"

#include "base/atomic_index_set.h"

namespace manybox {

uint64_t Journal::endEpoch() {
    const uint64_t ended = epoch++;
    written.set(false);
    // When the stamps run out, every chunk counts as written in the new epoch.
    const bool runOut = epoch - stampOrigin > UINT32_MAX;
    if (runOut) stampOrigin = ended;
    for (Store* store = first; store != nullptr; store = store->next_) {
        store->presentStamp_ = uint32_t(epoch - stampOrigin);
        if (!runOut) continue;
        for (uint32_t chunk = 0; chunk < store->stampedChunks_; ++chunk) store->stampChunk(chunk);
    }
    return ended;
}

Store::Store(Journal& journal, uint32_t elementBytes, uint32_t blockShift)
    : Blocks({elementBytes, blockShift}), presentStamp_(uint32_t(journal.epoch - journal.stampOrigin)),
      journal_(journal) {
    (journal.last != nullptr ? journal.last->next_ : journal.first) = this;
    journal.last = this;
}

void Store::follow(Store& leader, uint32_t shift) {
    nextFollower_ = std::exchange(leader.firstFollower_, this);
    leader_ = &leader;
    followShift_ = shift;
}

void Store::truncate(uint32_t size) {
    if (size < size_) size_ = size;
    for (Store* follower = firstFollower_; follower != nullptr; follower = follower->nextFollower_)
        follower->truncate(follower->shareOf(size_));
}

void Store::enlarge(uint64_t count) {
    if (count > INT32_MAX) failAllocation(count * layout().elementBytes);
    // Each copy touches fresh pages, whereas spare room is never touched. A pool's first block has spare room already.
    const bool doubles = count <= INT32_MAX / 2 && (capacity() > 0 || leader_ == nullptr);
    const auto roomy = uint32_t(roundUp(size_t(doubles ? 2 * count : count), elementsPerChunk()));
    while (capacity() < count) {
        // Followers and stamps go first, so that they have their room whatever fails.
        const uint32_t end = isContiguous() ? roomy : capacity() + addedCapacity();
        for (Store* follower = firstFollower_; follower != nullptr; follower = follower->nextFollower_)
            follower->makeRoom(follower->shareOf(end));
        for (AtomicIndexSet* set = firstSet_; set != nullptr; set = set->next_) set->makeRoom(end);
        if (chunksFor(end) > stampedChunks_) makeRoomForStamps(chunksFor(end > roomy ? end : roomy));
        isContiguous() ? replaceBlock(end, clearedCount_) : addBlocks();
    }
}

// Each level is padded to a multiple of `fanOut`. But most stores of a small world need only one stamp in the upper
// levels, and a search that reads on into the level below ignores what it finds there.
uint32_t Store::stampCountOf(uint32_t level, uint32_t chunkCount) {
    if (level > 0 && chunkCount > 0 && chunkCount <= fanOut) return 1;
    return uint32_t(roundUp(chunkCount, size_t(fanOut) << level * fanShift) >> level * fanShift);
}

void Store::makeRoomForStamps(uint32_t chunkCount) {
    size_t total = 0;
    for (uint32_t level = 0; level < 3; ++level) total += stampCountOf(level, chunkCount);
    auto* next = static_cast<Relaxed<uint32_t>*>(allocateBytes(total * sizeof(Relaxed<uint32_t>)));
    void* const old = stamps_[2];
    for (uint32_t level = 3; level-- > 0;) {
        const Relaxed<uint32_t>* earlier = std::exchange(stamps_[level], next);
        const uint32_t kept = stampCountOf(level, stampedChunks_), count = stampCountOf(level, chunkCount);
        for (uint32_t i = 0; i < count; ++i) new (next++) Relaxed<uint32_t>(i < kept ? earlier[i].get() : firstStamp);
    }
    freeBytes(old);
    stampedChunks_ = stampCountOf(0, chunkCount);
}

void Store::grow(uint32_t count) {
    makeRoom(count);
    // Unused bytes are zero, so that whole chunks can be copied and compared. A run of chunks lies in one block.
    while (clearedCount_ < count) {
        const uint32_t run = fanOut * elementsPerChunk(), left = capacity() - clearedCount_;
        const uint32_t added = run < left ? run : left;
        std::memset(element(clearedCount_), 0, size_t(added) * layout().elementBytes);
        clearedCount_ += added;
    }
}

void Store::stampChunk(uint32_t chunk) {
    const uint32_t stamp = presentStamp_;
    journal_.written.set(true);
    for (uint32_t level = 0; level < 3; ++level) stamps_[level][chunk >> level * fanShift].set(stamp);
}

uint32_t Store::laterAmong(const Relaxed<uint32_t>* stamps, uint32_t stamp) {
    // No thread writes meanwhile, and plain integers can be compared in vectors.
    static constexpr uint32_t bits[fanOut] = {0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
                                              0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    uint32_t plain[fanOut];
    std::memcpy(plain, static_cast<const void*>(stamps), sizeof plain);
    uint32_t later = 0;
    for (uint32_t i = 0; i < fanOut; ++i) later |= bits[i] & (plain[i] > stamp ? ~0U : 0U);
    return later;
}

} // namespace manybox
