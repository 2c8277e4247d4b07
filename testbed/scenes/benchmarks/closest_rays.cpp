// CastRay, through both trees.
#include "scenes/benchmarks/query_field.h"

namespace scenes {
namespace {

struct ClosestRays : QueryField {
    void build() override { buildField(0.35f); }

    float ask(const b2Shape& /*shape*/, const b2Transform& pose) override {
        return freeShareOfRay(world(), pose.p, pose.p + random().between({-15, -15}, {15, 15}));
    }

    Outcome outcome() const override { return {mean, "mean hit fraction"}; }
};

const Registered<ClosestRays> closestRaysScene({"closest_rays", Category::benchmarks,
                                                "2,000 rays a step look for the first of 10,000 bodies.",
                                                QueryField::view, 60});

} // namespace
} // namespace scenes
