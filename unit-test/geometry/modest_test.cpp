// The quick proof that spares a shape the closer checks must let nothing doubtful through.
#include "geometry/modest.h"
#include "support/sandbox.h"

#include <limits>

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity(), notANumber = std::numeric_limits<float>::quiet_NaN();
const float largestModest = std::nextafter(modestSize, 0.0f);

void checkEach(const b2Shape& shape, const std::vector<float*>& numbers) {
    for (float* const& number : numbers) {
        CAPTURE(&number - numbers.data());
        const float original = *number;
        for (const float sign : {1.0f, -1.0f}) {
            const bool allowed = sign > 0 || number != &shape.m_radius;
            *number = sign * largestModest;
            CHECK(isModest(shape) == allowed);
            for (const float excess : {modestSize, 3e38f, infinity, notANumber}) {
                *number = std::copysign(excess, sign);
                CHECK_FALSE(isModest(shape));
            }
        }
        *number = original;
    }
}

} // namespace

TEST_CASE("each number of a modest shape is below the limit") {
    b2CircleShape ball = circle(1);
    checkEach(ball, {&ball.m_radius, &ball.m_p.x, &ball.m_p.y});

    b2PolygonShape box = rectangle(1, 2);
    std::vector<float*> numbers{&box.m_radius, &box.m_centroid.x, &box.m_centroid.y};
    for (int i = 0; i < box.m_count; ++i)
        for (b2Vec2* vector : {&box.m_vertices[i], &box.m_normals[i]})
            numbers.insert(numbers.end(), {&vector->x, &vector->y});
    checkEach(box, numbers);
}

TEST_CASE("edges, and polygons with a wrong count, are not modest") {
    CHECK_FALSE(isModest(segment({0, 0}, {1, 0})));
    b2PolygonShape box = rectangle(1, 2);
    for (const int count : {-1, 0, 2, b2_maxPolygonVertices + 1}) {
        box.m_count = count;
        CHECK_FALSE(isModest(box));
    }
}

TEST_CASE("the largest modest shape has a finite mass at the largest modest density") {
    const b2Vec2 corner(largestModest, largestModest);
    const b2CircleShape ball = circle(largestModest, corner);
    const b2PolygonShape box = rectangle(largestModest, largestModest);
    for (const b2Shape* shape : std::initializer_list<const b2Shape*>{&ball, &box}) {
        REQUIRE(isModest(*shape, modestSize));
        b2MassData data;
        shape->ComputeMass(&data, modestSize);
        CHECK(std::isfinite(data.I));
        for (const float density : {-1.0f, 2 * modestSize, infinity, notANumber})
            CHECK_FALSE(isModest(*shape, density));
    }
}
