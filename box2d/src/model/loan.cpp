#include "model/loan.h"

namespace manybox {

std::atomic<uint32_t> loanCount{0};

Loan* lockForReading(const World* world) { return world != nullptr ? world->hooks.loan : nullptr; }
void unlockForReading(Loan& /*loan*/) noexcept {}

const World*& borrowedWorld() {
    static thread_local const World* world = nullptr;
    return world;
}

} // namespace manybox
