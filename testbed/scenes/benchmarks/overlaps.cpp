// OverlapShape, with a disc and a box in turn.
#include "scenes/benchmarks/query_field.h"

namespace scenes {
namespace {

struct Overlaps : QueryField {
    void build() override { buildField(1.5f); }

    float ask(const b2Shape& shape, const b2Transform& pose) override {
        return float(countOverlaps(world(), shape, pose));
    }

    Outcome outcome() const override { return {mean, "mean fixtures found"}; }
};

const Registered<Overlaps> overlapsScene({"overlaps", Category::benchmarks,
                                          "2,000 discs and boxes a step ask which of 10,000 bodies they overlap.",
                                          QueryField::view, 60});

} // namespace
} // namespace scenes
