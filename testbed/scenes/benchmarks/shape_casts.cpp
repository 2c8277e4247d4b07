// CastShape, with a disc and a box in turn.
#include "scenes/benchmarks/query_field.h"

namespace scenes {
namespace {

struct ShapeCasts : QueryField {
    void build() override { buildField(0.35f); }

    float ask(const b2Shape& shape, const b2Transform& pose) override {
        return freeShareOfCast(world(), shape, pose, random().between({-8, -8}, {8, 8}));
    }

    Outcome outcome() const override { return {mean, "mean hit fraction"}; }
};

const Registered<ShapeCasts> shapeCastsScene({"shape_casts", Category::benchmarks,
                                              "2,000 discs and boxes a step are cast among 10,000 bodies.",
                                              QueryField::view, 60});

} // namespace
} // namespace scenes
