// A tree's statistics and invariants.
#include "base/float_mode.h"
#include "spatial/tree.h"

namespace manybox {

int Tree::imbalance() const {
    int largest = 0;
    for (const Node& node : nodes_)
        for (uint32_t slot = 0; slot < node.count; ++slot)
            largest = b2Max(largest, node.height - 1 - heightOf(node.children[slot]));
    return largest;
}

float Tree::perimeterRatio() const {
    if (itemCount() == 0) return 0.0f;
    const EngineFloatMode mode;
    const float rootPerimeter = nodes_[header().root].bounds().GetPerimeter();
    float total = itemCount() > 1 ? rootPerimeter : 0.0f;
    for (const Node& node : nodes_)
        for (uint32_t slot = 0; slot < node.count; ++slot) total += node.box(slot).GetPerimeter();
    return fenced(rootPerimeter > 0.0f ? total / rootPerimeter : 1.0f);
}

const char* Tree::findFault() const {
    if (nodes_[header().root].place != nullIndex) return "the root has a parent";
    if (height() > maxHeight) return "the tree is too tall";
    uint32_t items = 0, touched = 0;
    if (const char* fault = findFaultUnder(header().root, items, touched)) return fault;
    if (items != itemCount()) return "the item count is wrong";
    return touched == header().touchedCount ? nullptr : "the count of touched nodes is wrong";
}

const char* Tree::findFaultUnder(uint32_t index, uint32_t& items, uint32_t& touched) const {
    const Node& node = nodes_[index];
    if (node.count > 4 || node.usedSlots != (1U << node.count) - 1) return "a node's count is wrong";
    if (node.count == 0 && index != header().root) return "a node is empty";
    touched += node.touched ? 1 : 0;
    int childHeight = 0;
    for (uint32_t slot = 0; slot < node.count; ++slot) {
        const uint32_t child = node.children[slot];
        childHeight = b2Max(childHeight, heightOf(child));
        if ((child & leafBit) != 0) {
            ++items;
            if (places_[child & ~leafBit] != index * 4 + slot) return "an item does not know its place";
            continue;
        }
        const Node& below = nodes_[child];
        if (below.place != index * 4 + slot) return "a node does not know its place";
        if (below.touched && !node.touched) return "a touched node has an untouched parent";
        const bool unfitted = node.unfitted[slot].get() != 0;
        if (below.unfittedSlots() != 0 && !unfitted) return "a node awaits a refit that would not reach it";
        if (!unfitted && !node.box(slot).Contains(below.bounds())) return "a box does not hold its children";
        if (const char* fault = findFaultUnder(child, items, touched)) return fault;
    }
    return node.height == childHeight + 1 ? nullptr : "a node's height is wrong";
}

} // namespace manybox
