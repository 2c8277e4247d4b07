// A set of a pool's indices, to which any number of threads may add at once. No snapshot sees it.
//
// It has a byte for each index, so that adding takes plain stores: getters add to these sets, and an atomic change of a
// bit would cost more than all the rest of one. Two levels of summary let a walk skip 1,024 absent indices at a time.
// It is read in ascending order, whichever thread added what.
#pragma once

#include "base/journal.h"

namespace manybox {

class AtomicIndexSet {
public:
    AtomicIndexSet() = default;

    /// It grows with the pool, which must be new, and needs no makeRoom. It keeps `flags` at its byte for the first
    /// index.
    explicit AtomicIndexSet(Store& pool, const void** flags = nullptr)
        : next_(std::exchange(pool.firstSet_, this)), flags_(flags) {}

    MANYBOX_INLINE bool contains(uint32_t index) const { return members_[index].get() != 0; }

    /// Whether it has had a member since it was drained, so that a world which has no use for the set pays one test.
    MANYBOX_INLINE bool wasUsed() const { return used_.get(); }

    MANYBOX_INLINE void add(uint32_t index) {
        if (contains(index)) return;
        members_[index].set(1);
        if (groups_[index / fanOut].get() == 0) summarize(index);
    }

    /// The same, and returns true to the first thread that adds it.
    bool claim(uint32_t index) {
        if (contains(index) || members_[index].setBits(1) != 0) return false;
        summarize(index);
        return true;
    }

    // The rest is for one thread at a time.

    /// For indices below `count`. Nothing else allocates.
    void makeRoom(uint32_t count) {
        const auto groupCount = uint32_t(roundUp(count / fanOut + 1, fanOut));
        regions_.growTo(groupCount / fanOut);
        groups_.growTo(groupCount);
        members_.growTo(uint32_t(roundUp(count + 1, fanOut)));
        if (flags_ != nullptr) *flags_ = members_.begin();
    }

    /// Removes each member, and calls `visit(index)` for it.
    template <class Visit>
    void drain(Visit visit) {
        forEach([&](uint32_t index) { remove(index), visit(index); });
        used_.set(false);
    }

    void remove(uint32_t index) {
        if (!contains(index)) return;
        if (clearLast(members_, index) && clearLast(groups_, index / fanOut)) regions_[index / fanOut / fanOut].set(0);
    }

    /// `visit` may change the set. It may or may not see those changes.
    template <class Visit>
    void forEach(Visit visit) const {
        for (uint32_t region = 0; wasUsed() && region < regions_.size(); ++region) {
            if (regions_[region].get() == 0) continue;
            for (uint32_t group = region * fanOut; group < (region + 1) * fanOut; ++group) {
                if (groups_[group].get() == 0) continue;
                for (uint32_t index = group * fanOut; index < (group + 1) * fanOut; ++index)
                    if (contains(index)) visit(index);
            }
        }
    }

private:
    friend class Store;

    using Level = Array<Relaxed<uint8_t>>;

    static constexpr uint32_t fanOut = 32;

    MANYBOX_INLINE void summarize(uint32_t index) {
        groups_[index / fanOut].set(1);
        regions_[index / fanOut / fanOut].set(1);
        used_.set(true);
    }

    /// Clears a byte, and returns whether its siblings are all clear. A walk leaves the following one set.
    static bool clearLast(Level& level, uint32_t at) {
        level[at].set(0);
        for (uint32_t offset = 1; offset < fanOut; ++offset)
            if (level[at - at % fanOut + (at + offset) % fanOut].get() != 0) return false;
        return true;
    }

    Level members_, groups_, regions_;
    Relaxed<bool> used_;
    AtomicIndexSet* next_ = nullptr; ///< Of those that grow with one pool.
    const void** flags_ = nullptr;
};

} // namespace manybox
