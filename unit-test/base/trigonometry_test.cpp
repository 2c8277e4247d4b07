// Our sine, cosine and arctangent against the C library's in double precision.
#include "base/lane_math.h"
#include "base/lanes_avx2.h"
#include "base/memory.h"
#include "base/quad.h"
#include "base/trigonometry.h"

#include <box2d/b2_simd.h>
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iterator>

using namespace manybox;

namespace {

/// Only a value all but halfway between two floats may round the other way.
bool isRoundedFrom(float value, double exact) {
    return std::abs(double(value) - exact) <= 1.00001 * std::abs(double(float(exact)) - exact);
}

} // namespace

TEST_CASE("sine and cosine are rounded from the true value for angles of every size") {
    int wrong = 0;
    for (uint32_t pattern = 0; pattern < 0x7F800000U; pattern += 20011) {
        float size = 0.0f;
        std::memcpy(&size, &pattern, sizeof size);
        for (const float angle : {size, -size}) {
            const b2Rot rotation = rotationOf(angle);
            wrong += int(!isRoundedFrom(rotation.s, std::sin(double(angle))));
            wrong += int(!isRoundedFrom(rotation.c, std::cos(double(angle))));
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("sine and cosine keep their precision next to their zeros") {
    int wrong = 0;
    for (int quarters = 1; quarters < 2000000; quarters += 97) {
        const auto angle = float(quarters * std::acos(0.0));
        wrong += int(!isRoundedFrom(rotationOf(angle).s, std::sin(double(angle))));
        wrong += int(!isRoundedFrom(rotationOf(angle).c, std::cos(double(angle))));
    }
    CHECK(wrong == 0);
}

TEST_CASE("the arctangent is rounded from the true value all round the circle") {
    int wrong = 0;
    for (int step = -20000; step <= 20000; ++step) {
        const auto y = float(3 * std::sin(step * 1.57e-4));
        const auto x = float(3 * std::cos(step * 1.57e-4));
        wrong += int(!isRoundedFrom(arctangent(y, x), std::atan2(double(y), double(x))));
    }
    CHECK(wrong == 0);
}

TEST_CASE("the arctangent treats zeros and infinities as atan2 does") {
    const float specials[] = {0.0f, -0.0f, 1.0f, -1.0f, INFINITY, -INFINITY};
    for (const float y : specials) {
        for (const float x : specials) {
            CHECK(arctangent(y, x) == float(std::atan2(double(y), double(x))));
            CHECK(std::signbit(arctangent(y, x)) == std::signbit(y));
        }
    }
}

TEST_CASE("trigonometry gives NaN where there is no answer") {
    CHECK(std::isnan(rotationOf(INFINITY).s));
    CHECK(std::isnan(rotationOf(NAN).c));
    CHECK(std::isnan(arctangent(NAN, 1.0f)));
    CHECK(std::isnan(arctangent(1.0f, NAN)));
}

TEST_CASE("many rotations at once have the bits of each alone") {
    const float angles[] = {0.0f, -0.0f, 0.3f, -0.8f, 1.6f, 3.2f, -4.7f, 77.7f, 1.0e6f, -2.5e6f, 3.0e20f};
    b2Rot rotations[std::size(angles)];
    const auto checkWith = [&](auto rotate) {
        for (const size_t count : {size_t(9), std::size(angles)}) { // The last two take another way.
            std::fill(std::begin(rotations), std::end(rotations), rotationOf(1.0f));
            rotate(angles, rotations, count);
            for (size_t i = 0; i < count; ++i) CHECK(sameBytes(rotations[i], rotationOf(angles[i])));
        }
    };
    checkWith(rotationsOf);
#ifdef MANYBOX_AVX2
    if (b2IsSimdSupported(b2Simd::avx2)) checkWith(rotationsInAvx2);
#endif
}

TEST_CASE("the solver's rotation is good to 1e-5 within half a turn, whatever the other lanes hold") {
    for (int i = -3141; i <= 3141; ++i) {
        const float angle = 0.001f * float(i);
        const Rotation<Quad> alone = rotationBy(Quad(angle)), mixed = rotationBy(Quad(angle, 0.0f, 2.0f, -0.1f));
        REQUIRE(std::abs(double(firstLane(alone.sine)) - std::sin(double(angle))) < 1e-5);
        REQUIRE(std::abs(double(firstLane(alone.cosine)) - std::cos(double(angle))) < 1e-5);
        REQUIRE(firstLane(mixed.sine) == firstLane(alone.sine));
        REQUIRE(firstLane(mixed.cosine) == firstLane(alone.cosine));
    }
}
