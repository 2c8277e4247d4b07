// What a task that a b2ThreadPool's worker is running may know of the work that waits behind it.
#pragma once

#include "base/compiler.h"

class b2Task;

namespace manybox {

class Scheduler;
struct GroupState;

class Backlog {
public:
    Backlog(const Scheduler& scheduler, const GroupState& group, const b2Task& task)
        : scheduler_(scheduler), group_(group), task_(task) {}

    /// Null unless this thread is a worker that took `task` straight from its pool's queue. Only then is it certain
    /// that no wait of the game's lies beneath the task.
    static const Backlog* behind(const b2Task& task);

    /// Whether no task of another group is queued.
    bool isEmpty() const;

private:
    const Scheduler& scheduler_;
    const GroupState& group_;
    const b2Task& task_;
};

} // namespace manybox
