// Storage that knows which of its bytes were written, so that a snapshot copies only those.
//
// A store is cut into small chunks. Reading gives const access; whatever is written must go through edit() in that
// epoch. That is the write barrier, which stamps the chunk with the journal's present epoch. A save or a restore ends
// the epoch, and epochs never rewind, so a copy made in some epoch is out of date only in the chunks with a later
// stamp.
//
// Stamps form a tree of three levels, in which a parent has the latest of its children's. A search for changes skips
// 256 old chunks at a time, and only a chunk's first write in an epoch reaches the upper levels.
//
// Every chunk begins with the first epoch's stamp. So until that epoch ends, the barrier has no stamp to look at.
#pragma once

#include "base/blocks.h"
#include "base/relaxed.h"

namespace manybox {

class AtomicIndexSet;
class Store;

/// The stores of one owner, in order of construction.
struct Journal {
    uint64_t epoch = 1;
    uint64_t stampOrigin = 0; ///< A stamp is an epoch less this, so that it fits 32 bits.
    Store* first = nullptr;
    Store* last = nullptr;
    Relaxed<bool> written; ///< Some store has been, in this epoch.

    /// Returns the epoch that has ended.
    uint64_t endEpoch();
};

/// The untyped view of a store that snapshots use. Memory is never handed back while the store lives.
class alignas(cacheLineBytes) Store : public Blocks {
public:
    uint32_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    /// Sets a size that the store has had before, and leaves the bytes to the caller.
    void restoreSize(uint32_t size) { size_ = size; }

    /// Drops the elements from `size` on, if there are any, and the followers' for them. Their bytes stay.
    void truncate(uint32_t size);

    /// The size, or for a follower the most that it can have until its leader grows.
    uint32_t sizeBound() const { return leader_ != nullptr ? shareOf(leader_->size_) : size_; }

    /// After this, growing to `count` elements allocates nothing, here or in a follower. It changes no element, and
    /// the new memory stays untouched until it is used.
    void makeRoom(uint64_t count) {
        if (count > capacity()) enlarge(count);
    }

    Store* next() const { return next_; }
    uint32_t chunkCount() const { return chunksFor(size_); }

    /// Calls `visit(firstChunk, count)`, in rising order, for the runs of chunks below `end` that were written after
    /// an epoch. A run lies in one block.
    template <class Visit>
    void forEachChangeSince(uint64_t epoch, uint32_t end, Visit visit) const {
        const uint32_t stamp = epoch > journal_.stampOrigin ? uint32_t(epoch - journal_.stampOrigin) : 0;
        for (uint32_t first = 0; first << 2 * fanShift < end; first += fanOut)
            visitChanges<2>(first, stamp, end, visit);
    }

    /// Starts to load what leads to the elements and their stamps, which is in the first cache line.
    MANYBOX_INLINE void prefetchMembers() const { prefetch(this); }

    /// Starts to load the first elements, and what the write barrier reads for them.
    MANYBOX_INLINE void prefetchElements() const { prefetchBytes(firstBlock_, size_t(size_) * layout().elementBytes); }
    MANYBOX_INLINE void prefetchStamps() const {
        if (presentStamp_ != firstStamp) prefetch(stamps_[0]);
    }

    /// The write barrier for a run of chunks, which must lie in one block.
    char* editChunks(uint32_t first, uint32_t count) {
        for (uint32_t index = first; index < first + count; ++index) markChunk(index);
        return chunk(first);
    }

protected:
    Store(Journal& journal, uint32_t elementBytes, uint32_t blockShift);
    ~Store() { freeBytes(stamps_[2]); }

    /// Gives this store room for an element for every 2^shift that the leader has room for, now and always. Data that
    /// is kept by the leader's indices then never allocates. The leader must be new.
    void follow(Store& leader, uint32_t shift);

    MANYBOX_INLINE void markChunk(uint32_t chunk) {
        if (presentStamp_ != firstStamp && stamps_[0][chunk].get() != presentStamp_) stampChunk(chunk);
    }

    void reserve(uint32_t count) {
        if (count > clearedCount_) grow(count);
    }

    uint32_t size_ = 0;

private:
    friend class AtomicIndexSet;
    friend struct Journal;

    static constexpr uint32_t firstStamp = 1;

    /// The children of a stamp fill a cache line.
    static constexpr uint32_t fanShift = 4;
    static constexpr uint32_t fanOut = 1U << fanShift;
    static_assert(fanShift <= blockShiftFor(1) - chunkShiftFor(1));

    /// How many elements a follower has for so many of its leader's.
    uint32_t shareOf(uint32_t count) const { return (count + (1U << followShift_) - 1) >> followShift_; }

    static uint32_t stampCountOf(uint32_t level, uint32_t chunkCount);

    void enlarge(uint64_t count);
    void makeRoomForStamps(uint32_t chunkCount);
    void grow(uint32_t count);
    void stampChunk(uint32_t chunk);

    /// One bit for each of `fanOut` stamps that is later than `stamp`.
    static uint32_t laterAmong(const Relaxed<uint32_t>* stamps, uint32_t stamp);

    template <uint32_t Level, class Visit>
    void visitChanges(uint32_t first, uint32_t stamp, uint32_t end, Visit& visit) const {
        uint32_t later = laterAmong(&stamps_[Level][first], stamp);
        while (later != 0) {
            const uint32_t offset = lowestBit(later), index = first + offset;
            if (index << Level * fanShift >= end) return;
            if constexpr (Level > 0) {
                visitChanges<Level - 1>(index << fanShift, stamp, end, visit);
                later &= later - 1;
            } else {
                const uint32_t count = lowestBit(~(later >> offset));
                visit(index, count < end - index ? count : end - index);
                later &= ~0U << (offset + count);
            }
        }
    }

    uint32_t clearedCount_ = 0; ///< The elements beyond have never been touched.
    uint32_t presentStamp_;
    Relaxed<uint32_t>* stamps_[3] = {}; ///< The levels, in one allocation that the highest begins.
    uint32_t stampedChunks_ = 0;
    uint32_t followShift_ = 0;
    Journal& journal_;
    Store* next_ = nullptr;
    Store* leader_ = nullptr;
    Store* firstFollower_ = nullptr;
    Store* nextFollower_ = nullptr;
    AtomicIndexSet* firstSet_ = nullptr;
};

/// Contiguous elements, which move when the array grows.
template <class T>
class TrackedArray : public Store {
public:
    explicit TrackedArray(Journal& journal) : Store(journal, sizeof(T), contiguous) {}
    TrackedArray(Journal& journal, Store& leader, uint32_t shift = 0) : TrackedArray(journal) { follow(leader, shift); }

    MANYBOX_INLINE const T& operator[](uint32_t index) const { return begin()[index]; }
    MANYBOX_INLINE const T* begin() const { return reinterpret_cast<const T*>(firstBlock_); }
    const T* end() const { return begin() + size_; }

    MANYBOX_INLINE T& edit(uint32_t index) {
        markChunk(index >> chunkShift);
        return reinterpret_cast<T*>(firstBlock_)[index];
    }

    T* editRange(uint32_t first, uint32_t count) {
        for (uint32_t chunk = first >> chunkShift; chunk << chunkShift < first + count; ++chunk) markChunk(chunk);
        return reinterpret_cast<T*>(firstBlock_) + first;
    }

    /// `value` must not be an element.
    void push(const T& value) {
        reserve(size_ + 1);
        edit(size_++) = value;
    }

    T pop() { return begin()[--size_]; }
    void clear() { size_ = 0; }

    void assign(const T* items, uint32_t count) {
        reserve(count);
        if (count > 0) std::memcpy(editRange(0, count), items, count * sizeof(T));
        size_ = count;
    }

    /// Sets the size, for a caller that will write every element.
    T* overwrite(uint32_t count) {
        reserve(count);
        size_ = count;
        return editRange(0, count);
    }

    void growTo(uint32_t count, const T& filler) {
        if (count <= size_) return;
        reserve(count);
        T* added = editRange(size_, count - size_);
        for (; size_ < count; ++size_) *added++ = filler;
    }

private:
    static constexpr uint32_t chunkShift = chunkShiftFor(sizeof(T));
};

/// Elements that keep their address for as long as the array lives.
template <class T>
class StableArray : public Store {
public:
    explicit StableArray(Journal& journal) : Store(journal, sizeof(T), blockShift) {}
    StableArray(Journal& journal, Store& leader) : StableArray(journal) { follow(leader, 0); }

    /// So many lie side by side.
    static constexpr uint32_t blockSize = 1U << blockShiftFor(sizeof(T));

    MANYBOX_INLINE const T& operator[](uint32_t index) const { return *at(index); }

    MANYBOX_INLINE T& edit(uint32_t index) {
        markChunk(index >> chunkShift);
        return *at(index);
    }

    /// Constructs a T() at `index`, which is a used slot or the first unused one.
    T& construct(uint32_t index) {
        include(index);
        return *new (&edit(index)) T();
    }

    /// Makes that slot a used one, and leaves it to be constructed, which threads may then do for distinct slots.
    void include(uint32_t index) {
        if (index != size_) return;
        reserve(size_ + 1);
        ++size_;
    }

private:
    static constexpr uint32_t chunkShift = chunkShiftFor(sizeof(T));
    static constexpr uint32_t blockShift = blockShiftFor(sizeof(T));

    MANYBOX_INLINE T* at(uint32_t index) const {
        return reinterpret_cast<T*>(blocks_[index >> blockShift]) + (index & (blockSize - 1));
    }
};

/// Stable elements whose slots are reused, the latest freed first.
template <class T>
class Pool : public StableArray<T> {
public:
    explicit Pool(Journal& journal) : StableArray<T>(journal), freeSlots_(journal, *this) {}

    uint32_t liveCount() const { return this->size() - freeSlots_.size(); }

    /// The last is the next to be reused.
    const TrackedArray<uint32_t>& freeSlots() const { return freeSlots_; }

    /// The index that allocate will return.
    uint32_t nextIndex() const { return freeSlots_.empty() ? this->size() : freeSlots_.end()[-1]; }

    /// Starts to load the slot that allocate will return, if it has been used before.
    MANYBOX_INLINE void prefetchNext() const {
        if (freeSlots_.empty()) return;
        const auto* bytes = reinterpret_cast<const char*>(&(*this)[nextIndex()]);
        for (size_t offset = 0; offset < sizeof(T); offset += cacheLineBytes) prefetchToWrite(bytes + offset);
    }

    /// After this, so many calls of allocate need no memory. A release never does.
    void makeRoomToAdd(uint32_t count) { this->makeRoom(uint64_t(liveCount()) + count); }

    /// Returns the index of a new T().
    uint32_t allocate() {
        const uint32_t index = takeSlot();
        this->construct(index);
        return index;
    }

    /// The same, for a caller that will construct it.
    uint32_t takeSlot() {
        const uint32_t index = freeSlots_.empty() ? this->size() : freeSlots_.pop();
        this->include(index);
        return index;
    }

    /// The slot keeps its bytes, so that a stale pointer can be recognised. No destructor runs.
    void release(uint32_t index) { freeSlots_.push(index); }

    /// Gives up the slots from `end` on, which must all be free.
    void cutAt(uint32_t end) {
        uint32_t kept = 0;
        for (const uint32_t slot : freeSlots_) {
            if (slot < end)
                freeSlots_.edit(kept++) = slot;
            else
                this->edit(slot); // A restore no longer looks there for what the game wrote in place.
        }
        freeSlots_.truncate(kept);
        this->truncate(end);
    }

    /// Moves the last elements into the free slots, and gives up the rest. Calls `moved(from, to)` after each move,
    /// which is all that the followers learn of it.
    template <class IsUsed, class Moved>
    void pack(IsUsed isUsed, Moved moved) {
        const uint32_t end = liveCount();
        uint32_t from = this->size();
        for (const uint32_t to : freeSlots_) {
            if (to >= end) continue;
            while (!isUsed((*this)[--from])) {
            }
            this->edit(to) = (*this)[from];
            moved(from, to);
        }
        freeSlots_.clear();
        this->truncate(end);
    }

private:
    TrackedArray<uint32_t> freeSlots_;
};

} // namespace manybox
