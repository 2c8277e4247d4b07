// A set of a pool's indices, to which any number of threads may add at once. No snapshot sees it.
//
// It is laid out like an IndexSet, and read in ascending order whichever thread added what.
#pragma once

#include "base/journal.h"

namespace manybox {

class AtomicIndexSet {
public:
    AtomicIndexSet() = default;

    /// It grows with the pool, which must be new, and needs no makeRoom.
    explicit AtomicIndexSet(Store& pool) : next_(std::exchange(pool.firstSet_, this)) {}

    MANYBOX_INLINE bool contains(uint32_t index) const { return (words_[index / 64].get() & bit(index)) != 0; }

    /// Whether it has ever had a member, so that a world which has no use for the set pays one test.
    MANYBOX_INLINE bool wasUsed() const { return used_.get(); }

    MANYBOX_INLINE void add(uint32_t index) {
        if (!contains(index)) insert(index);
    }

    // The rest is for one thread at a time.

    /// For indices below `count`. Nothing else allocates.
    void makeRoom(uint32_t count) {
        while (summary_.size() * uint64_t(4096) < count) summary_.push(0);
        words_.reserve(count / 64 + 1);
        while (words_.size() * uint64_t(64) < count) words_.push(0);
    }

    void clear() {
        forEach([&](uint32_t index) { remove(index); });
    }

    void remove(uint32_t index) {
        Relaxed<uint64_t>&word = words_[index / 64], &group = summary_[index / 4096];
        word.set(word.get() & ~bit(index));
        if (word.get() == 0) group.set(group.get() & ~bit(index / 64));
    }

    /// `visit` may change the set. It may or may not see those changes.
    template <class Visit>
    void forEach(Visit visit) const {
        for (uint32_t group = 0; wasUsed() && group < summary_.size(); ++group) {
            for (uint64_t words = summary_[group].get(); words != 0; words &= words - 1) {
                const uint32_t at = group * 64 + lowestBit(words);
                for (uint64_t bits = words_[at].get(); bits != 0; bits &= bits - 1) visit(at * 64 + lowestBit(bits));
            }
        }
    }

private:
    friend class Store;

    static uint64_t bit(uint32_t index) { return uint64_t(1) << (index % 64); }

    MANYBOX_NOINLINE void insert(uint32_t index) {
        if (words_[index / 64].setBits(bit(index)) != 0) return;
        summary_[index / 4096].setBits(bit(index / 64));
        used_.set(true);
    }

    Array<Relaxed<uint64_t>> words_;
    Array<Relaxed<uint64_t>> summary_;
    Relaxed<bool> used_;
    AtomicIndexSet* next_ = nullptr; ///< Of those that grow with one pool.
};

} // namespace manybox
