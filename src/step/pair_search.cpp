#include "step/pair_search.h"

#include "base/sort.h"
#include "model/contacts.h"
#include "model/joint_veto.h"
#include "model/prefetch.h"
#include "model/sensing.h"
#include "step/filtering.h"
#include "step/wide_kernels.h"

namespace manybox {
namespace {

// An item of work takes a few microseconds.
constexpr uint32_t searchesPerItem = Tree::maxBatchedQueries;
constexpr uint32_t comparisonsPerItem = 1024;
constexpr uint32_t copyGrain = 4096;

/// Neighbours that have both gone to sleep stay in the list for at most this many steps.
constexpr uint32_t stepsBetweenForgetting = 16;

/// A proxy is crowded if it overlaps more than this many of its own body's.
constexpr uint32_t maxSiblingOverlaps = 64;

/// Sorts the pairs that one block finds into those that are apart and those that need a contact. Most that meet have
/// one already, and that look-up misses the cache, so they wait in a queue while their slots of the hash table load.
class PairTester {
public:
    PairTester(const World& world, SharedList<uint64_t>& apart, SharedList<uint64_t>& met)
        : world_(world), apart_(apart), met_(met) {}

    MANYBOX_INLINE void addIf(bool condition, uint64_t key) {
        queue_[count_] = key;
        count_ += condition ? 1 : 0;
        if (count_ == capacity) flush();
    }

    MANYBOX_NOINLINE void flush() {
        test({queue_, std::exchange(count_, 0)}, [](uint64_t /*key*/) { return 1U; });
    }

    /// Leaves out the pairs of a proxy that searches, since it finds all its neighbours anew.
    MANYBOX_NOINLINE void compare(Span<const uint64_t> neighbours) {
        const IndexSet::View searching = world_.searchingProxies.view();
        for (uint32_t first = 0; first < neighbours.count; first += capacity) {
            test({neighbours.first + first, b2Min(capacity, neighbours.count - first)}, [searching](uint64_t key) {
                return (searching.bitOf(firstProxyOf(key)) | searching.bitOf(secondProxyOf(key))) ^ 1U;
            });
        }
    }

private:
    static constexpr uint32_t capacity = 256;

    /// `counts(key)` is 1 for a pair to test, and 0 for one to drop.
    template <class Counts>
    MANYBOX_INLINE void test(Span<const uint64_t> keys, Counts counts) {
        const SweptBounds* const bounds = world_.sweptBounds.begin();
        uint64_t apart[capacity], meeting[capacity];
        size_t apartCount = 0, meetCount = 0;
        for (const uint64_t key : keys) {
            const uint32_t counted = counts(key);
            const uint32_t meets = bounds[firstProxyOf(key)].meetsAsBit(bounds[secondProxyOf(key)]) & counted;
            apart[apartCount] = meeting[meetCount] = key;
            apartCount += counted - meets;
            meetCount += meets;
        }
        apart_.append({apart, uint32_t(apartCount)});
        offer({meeting, world_.pairKeys.keepAbsent(meeting, uint32_t(meetCount))});
    }

    void offer(Span<uint64_t> keys) {
        forEachInWaves(
            keys, [&](uint64_t key) { prefetchProxies(world_, key); },
            [&](uint64_t key) { prefetchOwners(world_, key); },
            [&](uint64_t key) {
                met_.pushIf(mayCollide(world_.proxies[firstProxyOf(key)], world_.proxies[secondProxyOf(key)]), key);
            });
    }

    bool mayCollide(const Proxy& a, const Proxy& b) {
        if (a.body == b.body) return false;
        if (a.bodyType != b2_dynamicBody && b.bodyType != b2_dynamicBody && !eitherSensesAll(a, b)) return false;
        if (!hasCustomFilter(world_) && !filtersAllowContact(recordOf(a.fixture).filter, recordOf(b.fixture).filter))
            return false;
        return canHaveContact(world_, a, b) && jointVeto_.allowsContact(world_.bodies[a.body], world_.bodies[b.body]);
    }

    const World& world_;
    JointVeto jointVeto_;
    SharedList<uint64_t>& apart_;
    SharedList<uint64_t>::Writer met_;
    uint64_t queue_[capacity];
    uint32_t count_ = 0;
};

/// The last few proxies of each body are never taken for crowded, which spares small bodies the query.
MANYBOX_NOINLINE bool isCrowded(const World& world, const Proxy& proxy, const b2AABB& box) {
    uint32_t later = proxy.next;
    for (uint32_t i = 0; i < maxSiblingOverlaps; ++i, later = world.proxies[later].next)
        if (later == nullIndex) return false;
    uint32_t siblingCount = 0;
    return !world.movingTree.query(box, [&](uint32_t other) {
        return world.proxies[other].body != proxy.body || ++siblingCount <= maxSiblingOverlaps;
    });
}

/// Those that are not dynamic have nothing else to find in the static tree.
template <class BoxOf, class Visit>
MANYBOX_NOINLINE void searchForSensing(const World& world, Span<const uint32_t> proxies, BoxOf boxOf, Visit visit) {
    for (const uint32_t index : proxies) {
        const Proxy& proxy = world.proxies[index];
        if (proxy.bodyType == b2_dynamicBody) continue;
        world.staticTree.query(boxOf(index), [&](uint32_t other) {
            if (world.proxies[other].body != proxy.body && eitherSensesAll(proxy, world.proxies[other]))
                visit(index, other);
            return true;
        });
    }
}

/// Calls `visit(proxy, other)` for what overlaps one of the boxes of each of a few proxies. For those that it adds to
/// `crowded`, it leaves out the moving tree.
template <class BoxOf, class Visit>
void searchTrees(const World& world, Span<const uint32_t> proxies, BoxOf boxOf, SharedList<uint32_t>& crowded,
                 Visit visit) {
    b2AABB boxes[searchesPerItem], dynamicBoxes[searchesPerItem];
    uint32_t dynamicProxies[searchesPerItem], dynamicCount = 0;
    for (uint32_t i = 0; i < proxies.count; ++i) {
        const Proxy& proxy = world.proxies[proxies[i]];
        boxes[i] = dynamicBoxes[dynamicCount] = boxOf(proxies[i]);
        dynamicProxies[dynamicCount] = proxies[i];
        dynamicCount += proxy.bodyType == b2_dynamicBody ? 1 : 0;
        if (proxy.next != nullIndex && proxy.bodyType != b2_staticBody && isCrowded(world, proxy, boxes[i])) {
            SharedList<uint32_t>::Writer(crowded).push(proxies[i]);
            boxes[i] = {{b2_maxFloat, b2_maxFloat}, {-b2_maxFloat, -b2_maxFloat}};
        }
    }
    const bool withAvx2 = chosenWideKernels().withAvx2;
    const auto visitorFor = [visit](const uint32_t* searchers) {
        return [visit, searchers](uint32_t query, uint32_t other) { visit(searchers[query], other); };
    };
    world.movingTree.queryTogether({boxes, proxies.count}, withAvx2, visitorFor(proxies.first));
    world.staticTree.queryTogether({dynamicBoxes, dynamicCount}, withAvx2, visitorFor(dynamicProxies));
    if (world.uses(Feature::sensesAll)) searchForSensing(world, proxies, boxOf, visit);
}

uint32_t itemsFor(uint32_t count, uint32_t perItem) { return (count + perItem - 1) / perItem; }

template <class T>
Span<const T> itemOf(Span<const T> all, uint32_t item, uint32_t perItem) {
    return {all.first + size_t(item) * perItem, b2Min(perItem, all.count - item * perItem)};
}

MANYBOX_INLINE void addNeighbour(const World& world, PairTester& tester, uint32_t proxy, uint32_t other) {
    // Two proxies that both search would find each other twice.
    tester.addIf((uint32_t(other <= proxy) & world.searchingProxies.bitOf(other)) == 0, pairKey(proxy, other));
}

} // namespace

void PairSearch::findNewContacts(StepContext& step) {
    World& world = step.world;
    world.hubPairs.noteStep();
    world.staticTree.maintain();
    if (!world.state.boundsChanged && world.movedProxies.empty()) return world.movingTree.maintain();

    // The work stays on record until it is done, in case the filter throws. The filter may also call Refilter.
    world.state.boundsChanged = true;
    world.movedProxies.forEach([&](uint32_t proxy) { world.searchingProxies.add(proxy); });
    world.movedProxies.clear();
    searchers_.reset(world.searchingProxies.collectWords(searcherWords_));
    if (searchers_.empty() && world.neighbours.empty()) {
        world.movingTree.maintain();
        world.state.boundsChanged = false;
        return;
    }

    collectCandidates(step);
    createContacts(step);

    if (!searchers_.empty() || apart_.count() != world.neighbours.size()) keepNeighbours(step);
    world.searchingProxies.removeWords(searcherWords_); // not all: the filter may have woken a body
    world.dormantProxies.removeWords(searcherWords_);
    world.state.boundsChanged = false;
    if (world.state.stepCount % stepsBetweenForgetting == 0) forgetDormantNeighbours(step);
}

/// Searches for the searchers' neighbours, and compares the others'.
void PairSearch::collectCandidates(StepContext& step) {
    World& world = step.world;
    const Span<const uint64_t> neighbours{world.neighbours.begin(), world.neighbours.size()};
    const uint32_t searchItems = itemsFor(searchers_.size(), searchesPerItem);
    const uint32_t comparisonItems = itemsFor(neighbours.count, comparisonsPerItem);
    const auto fatBoxOf = [&](uint32_t proxy) { return world.proxies[proxy].fat; };
    const auto search = [&](uint32_t item, PairTester& tester) {
        const uint32_t begin = item * searchesPerItem, end = b2Min(begin + searchesPerItem, searchers_.size());
        IndexSet::expand(searcherWords_, begin, end, searchers_.begin());
        searchTrees(world, {&searchers_[begin], end - begin}, fatBoxOf, crowded_,
                    [&](uint32_t proxy, uint32_t other) { addNeighbour(world, tester, proxy, other); });
    };
    const auto compare = [&](uint32_t item, PairTester& tester) {
        tester.compare(itemOf(neighbours, item, comparisonsPerItem));
    };
    gather(step, searchItems + comparisonItems, [&] {
        // Comparisons need no tree, so they keep the other threads busy while one rebuilds it.
        const bool rebuilds = world.movingTree.prepareToTighten();
        testPairs(step, rebuilds ? 1 + comparisonItems : 0, [&](uint32_t item, PairTester& tester) {
            item == 0 ? step.team.solo([&] { world.movingTree.tighten(); }) : compare(item - 1, tester);
        });
        world.movingTree.maintain();
        testPairs(step, searchItems + (rebuilds ? 0 : comparisonItems), [&](uint32_t item, PairTester& tester) {
            item < searchItems ? search(item, tester) : compare(item - searchItems, tester);
        });
        searchForCrowded(world, fatBoxOf, [&](PairTester& tester, uint32_t proxy, uint32_t other) {
            addNeighbour(world, tester, proxy, other);
        });
    });
}

void PairSearch::findContactsOf(StepContext& step, Span<const uint32_t> proxies) {
    const World& world = step.world;
    const uint32_t itemCount = itemsFor(proxies.count, searchesPerItem);
    const auto sweptBoxOf = [&](uint32_t proxy) {
        b2AABB box;
        world.sweptBounds[proxy].swept.storeIn(box);
        return box;
    };
    gather(step, itemCount, [&] {
        testPairs(step, itemCount, [&](uint32_t item, PairTester& tester) {
            searchTrees(world, itemOf(proxies, item, searchesPerItem), sweptBoxOf, crowded_,
                        [&](uint32_t proxy, uint32_t other) { tester.addIf(other != proxy, pairKey(proxy, other)); });
        });
        searchForCrowded(world, sweptBoxOf, [](PairTester& tester, uint32_t proxy, uint32_t other) {
            tester.addIf(true, pairKey(proxy, other));
        });
    });
    createContacts(step);
}

/// Calls `add(tester, proxy, other)` for what searchTrees has left out, but for the proxies of the same body.
template <class BoxOf, class Add>
void PairSearch::searchForCrowded(const World& world, BoxOf boxOf, Add add) {
    if (crowded_.count() == 0) return;
    owners_.reset(world.movingTree);
    PairTester tester(world, apart_, met_);
    const auto bodyOf = [&](uint32_t proxy) { return world.proxies[proxy].body; };
    for (const uint32_t proxy : crowded_.items())
        owners_.queryOthers(world.movingTree, boxOf(proxy), bodyOf(proxy), bodyOf,
                            [&](uint32_t other) { add(tester, proxy, other); });
    tester.flush();
}

/// Calls `work(item, tester)` in parallel, which adds to the two lists.
template <class Work>
void PairSearch::testPairs(StepContext& step, uint32_t itemCount, const Work& work) {
    step.team.forEach(itemCount, 1, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        PairTester tester(step.world, apart_, met_);
        for (uint32_t item = begin; item < end; ++item) work(item, tester);
        tester.flush();
    });
}

/// Empties the lists and calls `fill`, which tests so many items, again with more room if need be.
template <class Fill>
void PairSearch::gather(StepContext& step, uint32_t itemCount, const Fill& fill) {
    uint32_t metRoom = 2 * searchesPerItem * itemCount, apartRoom = step.world.neighbours.size() + metRoom;
    do {
        apart_.reset(apartRoom);
        met_.reset(metRoom);
        crowded_.reset(searchesPerItem * itemCount);
        fill();
        apartRoom = apart_.count();
        metRoom = met_.count();
    } while (apart_.isTruncated() || met_.isTruncated());
}

void PairSearch::createContacts(StepContext& step) {
    World& world = step.world;
    Span<uint64_t> keys = sortDistinct(met_.items(), sortScratch_);
    if (hasCustomFilter(world) && keys.count > 0) {
        filterNewPairs(step, keys);
        keys.count = uint32_t(std::remove(keys.begin(), keys.end(), uint64_t(0)) - keys.begin());
    }
    manybox::createContacts(world, {keys.first, keys.count}, {&step.team});
}

/// Replaces the world's neighbours with `apart_`.
void PairSearch::keepNeighbours(StepContext& step) {
    const Span<uint64_t> keys = apart_.items();
    uint64_t* kept = step.world.neighbours.overwrite(keys.count);
    step.team.forEach(keys.count, copyGrain, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        std::memcpy(kept + begin, &keys[begin], (end - begin) * sizeof(uint64_t));
    });
}

/// Keeps the list's cost with what is awake.
void PairSearch::forgetDormantNeighbours(StepContext& step) {
    World& world = step.world;
    const uint32_t count = world.neighbours.size();
    apart_.reset(count);
    met_.reset(count);
    step.team.forEach(count, comparisonsPerItem, [&](uint32_t begin, uint32_t end, uint32_t /*slot*/) {
        SharedList<uint64_t>::Writer kept(apart_), dormant(met_);
        for (const uint64_t key : Span<const uint64_t>{&world.neighbours[begin], end - begin}) {
            const Proxy &first = world.proxies[firstProxyOf(key)], &second = world.proxies[secondProxyOf(key)];
            if (!first.placed || !second.placed || first.body == second.body) continue;
            const bool awake = world.awakeBodies.contains(first.body) || world.awakeBodies.contains(second.body);
            (awake ? kept : dormant).push(key);
        }
    });
    for (const uint64_t key : met_.items()) {
        world.dormantProxies.add(firstProxyOf(key));
        world.dormantProxies.add(secondProxyOf(key));
    }
    if (apart_.count() != count) keepNeighbours(step);
}

} // namespace manybox
