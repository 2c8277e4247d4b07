// The output of a parallel loop, in no particular order. Workers may not allocate, so the room is set beforehand.
#pragma once

#include "base/array.h"
#include "base/relaxed.h"

namespace manybox {

template <class T>
class SharedList {
public:
    /// One block's way in. It gathers items, so that threads seldom meet at the counter.
    class Writer {
    public:
        explicit Writer(SharedList& list) : list_(list) {}
        Writer(const Writer&) = delete;
        Writer& operator=(const Writer&) = delete;
        ~Writer() { flush(); }

        void push(T item) { pushIf(true, item); }

        /// For a condition that the processor could not predict.
        void pushIf(bool condition, T item) {
            items_[count_] = item;
            count_ += condition ? 1 : 0;
            if (count_ == capacity) flush();
        }

    private:
        static constexpr uint32_t capacity = 64;

        void flush() {
            if (count_ == 0) return;
            const uint32_t at = list_.count_.add(count_);
            if (at + count_ <= list_.items_.size()) std::memcpy(&list_.items_[at], items_, count_ * sizeof(T));
            count_ = 0;
        }

        SharedList& list_;
        uint32_t count_ = 0;
        T items_[capacity];
    };

    /// Empties the list, and makes room for at least `room` items.
    void reset(uint32_t room) {
        items_.reset(room);
        items_.resize(items_.capacity());
        count_.set(0);
    }

    /// How many items were pushed. If that is more than there was room for, reset and run the loop again.
    uint32_t count() const { return count_.get(); }
    bool isTruncated() const { return count() > items_.size(); }

    Span<T> items() { return {items_.begin(), count()}; }

private:
    Array<T> items_;
    Relaxed<uint32_t> count_;
};

} // namespace manybox
