#include "solver/constraint_group.h"

#include "solver/axis_locks.h"
#include "solver/corrections/bounce_clusters.h"

#include <algorithm>
#include <cassert>

namespace manybox {
namespace {

/// A thread's share of a group, and of a colour, below which it would mostly wait.
constexpr uint32_t minConstraintsPerShare = minZonedConstraints / 2;
constexpr uint32_t minSharedRun = 32;

constexpr uint32_t runsOfSplitting = 3, runsOfLocks = 2;

size_t bytesPerLane(uint32_t batchBytes, uint32_t width) { return (batchBytes + width - 1) / width; }
size_t bytesPerLane(const Kernel& kernel) { return bytesPerLane(kernel.batchBytes, kernel.width); }

/// Of any kind of joint.
size_t mostBytesPerLane(const KernelSet& kernels) {
    uint32_t batchBytes = 0;
    for (const Kernel& kernel : kernels.joints) batchBytes = b2Max(batchBytes, kernel.batchBytes);
    return bytesPerLane(batchBytes, kernels.plainContact.width);
}

} // namespace

bool hasGear(const World& world, const Island& island) {
    if (!world.mayHaveGears) return false;
    uint32_t count = 0; // A sum vectorises, and a search would not.
    for (const uint32_t entry : world.lists[island.joints])
        count += JointEntry::key(entry) % JointEntry::kindCount == e_gearJoint ? 1 : 0;
    return count > 0;
}

uint32_t ConstraintGroup::reserve(const World& world, const KernelSet& kernels, GroupSize size, uint32_t threads) {
    const Kernel& contact = kernels.contactFor(world);
    // A short run gets a narrower kernel. Four lanes take as much room each as eight, and more than sixteen, whose
    // masks are bits.
    size_t contactBytes = 0, jointBytes = 0;
    for (const KernelSet* set : {&scalarKernels(), contact.width > 4 ? quadKernels() : &kernels}) {
        contactBytes = b2Max(contactBytes, bytesPerLane(set->contactFor(world)));
        if (size.joints > 0) jointBytes = b2Max(jointBytes, mostBytesPerLane(*set));
    }

    const uint32_t contactRuns = b2Min(size.contacts, colourCount + ExtraColours::count) + runsOfSplitting;
    const uint32_t jointRuns = b2Min(size.joints, colourCount * JointEntry::kindCount);
    // At worst every run ends in a batch that is all padding but one lane. But kernelsFor leaves no run more than half
    // padding.
    const auto lanesFor = [&](uint32_t count, uint32_t runs) {
        return count + b2Min(runs * (contact.width - 1), count);
    };
    const uint32_t contactLanes = lanesFor(size.contacts, contactRuns), jointLanes = lanesFor(size.joints, jointRuns);
    const uint32_t slots = size.bodies + contactLanes + maxBodiesPerConstraint * jointLanes + ClusterRuns::dummyCount;
    bodies_.reserve(size.bodies);
    islandStarts_.reserve(size.bodies + 1);
    contactIslands_.reserve(size.bodies);
    jointIslands_.reserve(size.bodies);
    sort_.reserve(b2Max(size.contacts, size.joints), threads);
    splitting_.reserve(size.bodies, size.contacts);
    extraColours_.reserve(size.bodies, size.contacts);
    constraints_.reserve(size.contacts + size.joints);
    if (world.uses(Feature::locks)) lockedBodies_.reserve(size.bodies);
    runs_.reserve(2 * (contactRuns + jointRuns) + runsOfLocks);
    stages_.reserve(contactRuns + jointRuns + runsOfLocks);
    bounces_.reset(size.contacts);
    velocities_.reserve(slots);
    displacements_.reserve(slots);
    return uint32_t((contactLanes * contactBytes + jointLanes * jointBytes) / cacheLineBytes) +
           2 * (contactRuns + jointRuns);
}

void ConstraintGroup::prefetchScratch() const {
    bodies_.prefetchItems(), islandStarts_.prefetchItems(), runs_.prefetchItems(), stages_.prefetchItems();
    prefetch(contactIslands_.begin()), prefetch(jointIslands_.begin());
    prefetchBytes(constraints_.begin(), (size_.contacts + size_.joints) * sizeof(uint32_t));
    prefetchBytes(velocities_.begin(), slotCount_ * sizeof(Velocity));
    prefetchBytes(displacements_.begin(), slotCount_ * sizeof(Displacement));
    sort_.prefetchScratch(), extraColours_.prefetchScratch();
}

void ConstraintGroup::begin(const SolverContext& context, const KernelSet& kernels, Span<const uint32_t> islands,
                            bool* converged, Workers workers) {
    workers_ = workers;
    kernels_ = &kernels;
    islands_ = islands;
    converged_ = converged;
    context_ = context;
    context_.velocities = velocities_.begin();
    context_.displacements = displacements_.begin();
    context_.bounces = &bounces_;
    const World& world = *context_.world;
    bounces_.reset(0);
    islandStarts_.reset(islands.count + 1);
    contactIslands_.reset(islands.count);
    jointIslands_.reset(islands.count);
    uint32_t *start = islandStarts_.begin(), *const bodies = bodies_.begin();
    uint32_t *withContacts = contactIslands_.begin(), *withJoints = jointIslands_.begin();
    GroupSize size;
    for (const uint32_t index : islands) {
        const Island& island = world.islands[index];
        const Span<const uint32_t> members = world.lists[island.bodies];
        const uint32_t contactCount = island.contacts.count, jointCount = island.joints.count;
        *start++ = size.bodies;
        if (members.count == 1) {
            bodies[size.bodies] = members[0];
        } else {
            std::memcpy(bodies + size.bodies, members.first, members.count * sizeof(uint32_t));
        }
        *withContacts = *withJoints = index;
        withContacts += contactCount > 0 ? 1 : 0;
        withJoints += jointCount > 0 ? 1 : 0;
        size = {size.bodies + members.count, size.contacts + contactCount, size.joints + jointCount};
    }
    *start = size.bodies;
    size_ = size;
    assert(size.bodies <= bodies_.capacity());
    bodies_.resize(size.bodies);
    contactIslands_.resize(uint32_t(withContacts - contactIslands_.begin()));
    jointIslands_.resize(uint32_t(withJoints - jointIslands_.begin()));
}

void ConstraintGroup::planRuns() {
    shareCount_ = b2Clamp((size_.contacts + size_.joints) / minConstraintsPerShare, 1U, workers_.size());
    if (shareCount_ > 1) {
        workers_.relay->balance.setShareCount(shareCount_);
        workers_.relay->balance.adjust();
    }
    const Workers sorters = shareCount_ > 1 ? workers_ : Workers{};
    slotCount_ = size_.bodies;
    batchLineCount_ = 0;
    runs_.clear();
    stages_.clear();
    contactStageCount_ = 0;
    geared_ = false;
    uint32_t *contacts = constraints_.begin(), *joints = contacts + size_.contacts;
    if (size_.contacts > 0) addContacts(sorters, contacts);
    contactStageCount_ = stages_.size();
    if (size_.joints > 0) addJoints(sorters, joints);
    nearLines_ = {};
}

/// The narrowest that take a short run in one batch, since padding costs as much as constraints do.
const KernelSet& ConstraintGroup::kernelsFor(uint32_t count, bool independent) const {
    if (!independent || count == 1) return scalarKernels();
    const uint32_t widest = kernels_->plainContact.width;
    if (count <= 4 && widest > 4) return *quadKernels();
    return count <= 8 && widest > 8 ? *avx2Kernels() : *kernels_;
}

/// A last batch that would be half empty becomes a run of its own, with a narrower kernel, unless threads share the
/// runs.
template <class Choose>
void ConstraintGroup::addRuns(Span<uint32_t> constraints, bool independent, Choose choose) {
    const Kernel& kernel = choose(kernelsFor(constraints.count, independent));
    const uint32_t rest = constraints.count % kernel.width, whole = constraints.count - rest;
    if (kernel.width <= 4 || whole == 0 || rest == 0 || 2 * rest > kernel.width || shareCount_ > 1)
        return addConstraints(kernel, constraints, independent);
    addConstraints(kernel, {constraints.first, whole}, true);
    addConstraints(choose(kernelsFor(rest, true)), {constraints.first + whole, rest}, true);
}

void ConstraintGroup::addContacts(Workers sorters, uint32_t* contacts) {
    const World& world = *context_.world;
    const Span<const uint32_t> islands{contactIslands_.begin(), contactIslands_.size()};
    const auto stretches = sort_.sortContacts(world, islands, size_.contacts, sorters, contacts);
    const auto isSpill = [](const ConstraintSort::Stretch& stretch) { return isSpillColour(stretch.colour); };
    if (size_.contacts <= ExtraColours::maxCompressed && stretches.count > 2 &&
        std::none_of(stretches.begin(), stretches.end(), isSpill)) {
        for (const uint32_t count : extraColours_.compress(world, {contacts, size_.contacts}))
            addColour({std::exchange(contacts, contacts + count), count}, true);
        return;
    }
    for (const auto& stretch : stretches) {
        const Span<uint32_t> run{contacts + stretch.first, stretch.count};
        stretch.colour == freeSpillColour ? addFreeSpill(run) : addColour(run, !isSpill(stretch));
    }
}

/// Locks stand at both ends, so that they have the last word whichever way a pass goes through the joints.
void ConstraintGroup::addJoints(Workers sorters, uint32_t* joints) {
    const World& world = *context_.world;
    lockedBodies_.clear();
    if (world.uses(Feature::locks)) {
        for (const uint32_t body : bodies_)
            if (world.bodies[body].hasLock() && world.bodies[body].joints != nullptr) lockedBodies_.push(body);
    }
    const Run locks{&lockKernel, lockedBodies_.begin(), nullptr, lockedBodies_.size(), lockedBodies_.size(), 0};
    if (locks.count > 0) addRun(locks, false);
    const Span<const uint32_t> islands{jointIslands_.begin(), jointIslands_.size()};
    for (const auto& stretch : sort_.sortJoints(world, islands, size_.joints, sorters, joints)) {
        const bool independent = !isSpillColour(stretch.colour);
        geared_ |= stretch.jointType == e_gearJoint;
        addRuns({joints + stretch.first, stretch.count}, independent,
                [&](const KernelSet& kernels) -> const Kernel& { return kernels.joints[stretch.jointType]; });
    }
    if (locks.count > 0) addRun(locks, false);
}

void ConstraintGroup::addFreeSpill(Span<uint32_t> contacts) {
    const World& world = *context_.world;
    uint32_t next = splitting_.choose(world, contacts);
    if (next > 0) {
        const uint32_t firstDummy = slotCount_;
        addRun(splitting_.splitRun(firstDummy), false);
        addConstraints(kernelsFor(next, true).contactFor(world), {contacts.first, next}, true);
        runs_.back().parts = splitting_.parts();
        addRun(splitting_.joinRun(firstDummy), false);
    }
    const Span<const uint32_t> sizes = extraColours_.sort(world, {contacts.first + next, contacts.count - next});
    for (uint32_t colour = 0; colour < sizes.count; next += sizes[colour++])
        addColour({contacts.first + next, sizes[colour]}, colour + 1 < ExtraColours::count);
}

void ConstraintGroup::addColour(Span<uint32_t> contacts, bool independent) {
    addRuns(contacts, independent,
            [&](const KernelSet& kernels) -> const Kernel& { return kernels.contactFor(*context_.world); });
}

/// Constraints are `independent` if no two of them write to one slot.
void ConstraintGroup::addConstraints(const Kernel& kernel, Span<uint32_t> constraints, bool independent) {
    const uint32_t batchCount = (constraints.count + kernel.width - 1) / kernel.width;
    BatchLine* lines = takeLines(roundUp(size_t(batchCount) * kernel.batchBytes, cacheLineBytes) / cacheLineBytes);
    addRun({&kernel, constraints.first, lines, constraints.count, batchCount, slotCount_},
           independent && shareCount_ > 1 && constraints.count >= minSharedRun);
    slotCount_ += batchCount * kernel.width * kernel.dummiesPerConstraint;
    assert(slotCount_ + ClusterRuns::dummyCount <= velocities_.capacity());
}

BatchLine* ConstraintGroup::takeLines(size_t count) {
    if (count > nearLines_.count) return batches_ + std::exchange(batchLineCount_, batchLineCount_ + count);
    nearLines_.count -= uint32_t(count);
    return std::exchange(nearLines_.first, nearLines_.first + count);
}

void ConstraintGroup::addRun(const Run& run, bool shared) {
    if (shared || stages_.size() == contactStageCount_ || stages_.back().shared)
        stages_.push({runs_.size(), 0, shared});
    ++stages_.back().runCount;
    runs_.push(run);
}

} // namespace manybox
