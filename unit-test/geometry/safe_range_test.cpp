// The quick proof that spares a shape the closer checks must let nothing doubtful through.
#include "geometry/safe_range.h"
#include "support/sandbox.h"

#include <limits>

using namespace manybox;
using namespace manybox::testing;

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity(), notANumber = std::numeric_limits<float>::quiet_NaN();
const float largestSafe = std::nextafter(safeMagnitude, 0.0f);

void checkEach(const b2Shape& shape, const std::vector<float*>& numbers) {
    for (float* const& number : numbers) {
        CAPTURE(&number - numbers.data());
        const float original = *number;
        for (const float sign : {1.0f, -1.0f}) {
            const bool allowed = sign > 0 || number != &shape.m_radius;
            *number = sign * largestSafe;
            CHECK(isInSafeRange(shape) == allowed);
            for (const float excess : {safeMagnitude, 3e38f, infinity, notANumber}) {
                *number = std::copysign(excess, sign);
                CHECK_FALSE(isInSafeRange(shape));
            }
        }
        *number = original;
    }
}

} // namespace

TEST_CASE("each number of a shape in the safe range is below the limit") {
    b2CircleShape ball = circle(1);
    checkEach(ball, {&ball.m_radius, &ball.m_p.x, &ball.m_p.y});

    b2PolygonShape box = rectangle(1, 2);
    std::vector<float*> numbers{&box.m_radius, &box.m_centroid.x, &box.m_centroid.y};
    for (int i = 0; i < box.m_count; ++i)
        for (b2Vec2* vector : {&box.m_vertices[i], &box.m_normals[i]})
            numbers.insert(numbers.end(), {&vector->x, &vector->y});
    checkEach(box, numbers);
}

TEST_CASE("edges, and polygons with a wrong count, are not in the safe range") {
    CHECK_FALSE(isInSafeRange(segment({0, 0}, {1, 0})));
    b2PolygonShape box = rectangle(1, 2);
    for (const int count : {-1, 0, 2, b2_maxPolygonVertices + 1}) {
        box.m_count = count;
        CHECK_FALSE(isInSafeRange(box));
    }
}

TEST_CASE("the largest safe shape has a finite mass at the largest safe density") {
    const b2Vec2 corner(largestSafe, largestSafe);
    const b2CircleShape ball = circle(largestSafe, corner);
    const b2PolygonShape box = rectangle(largestSafe, largestSafe);
    for (const b2Shape* shape : std::initializer_list<const b2Shape*>{&ball, &box}) {
        REQUIRE(isInSafeRange(*shape, safeMagnitude));
        b2MassData data;
        shape->ComputeMass(&data, safeMagnitude);
        CHECK(std::isfinite(data.I));
        for (const float density : {-1.0f, 2 * safeMagnitude, infinity, notANumber})
            CHECK_FALSE(isInSafeRange(*shape, density));
    }
}
