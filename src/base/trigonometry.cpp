// Sine, cosine and arctangent: the argument is reduced to a short interval, where a Taylor series is summed to well
// beyond the precision of a float.
#include "base/trigonometry.h"

#include "base/lanes_avx2.h"

namespace manybox {
namespace {

constexpr double pi = radiansPerTurn / 2;
constexpr double halfPi = pi / 2;

/// An angle as whole quarter turns, of which only the last two bits matter, and a rest of at most pi/4.
struct ReducedAngle {
    uint32_t quarters;
    double rest;
};

/// Up to here, the number of quarter turns times the head of pi/2 is exact.
constexpr float largestOrdinaryAngle = 1.0e6f;

/// Cody and Waite's reduction, with pi/2 split into a head of 33 bits and a tail.
MANYBOX_INLINE ReducedAngle reduceOrdinary(double angle) {
    constexpr double halfPiHead = 0x1.921fb544p0;
    constexpr double halfPiTail = 0x1.0b4611a626331p-34;
    constexpr double leavesNoFraction = 0x1.8p52;
    const double shifted = angle * (1 / halfPi) + leavesNoFraction;
    const double quarters = shifted - leavesNoFraction;
    return {uint32_t(bitCast<uint64_t>(shifted)), angle - quarters * halfPiHead - quarters * halfPiTail};
}

/// Payne and Hanek's reduction: multiplies the mantissa by just those bits of 2/pi that do not give whole turns.
MANYBOX_NOINLINE ReducedAngle reduceHuge(float angle) {
    if (!b2IsValid(angle)) return {0, double(NAN)};
    static constexpr uint32_t twoOverPi[] = {0,          0xA2F9836E, 0x4E441529, 0xFC2757D1,
                                             0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB};
    const auto pattern = bitCast<uint32_t>(angle);
    const uint64_t mantissa = (pattern & 0x7FFFFFU) | 0x800000U;
    const uint32_t firstBit = (pattern >> 23U & 0xFFU) - 120;
    const auto wordAt = [](uint32_t bit) {
        const uint64_t pair = uint64_t(twoOverPi[bit / 32]) << 32U | twoOverPi[bit / 32 + 1];
        return pair << (bit % 32) >> 32U;
    };
    // A fraction of a whole turn, in 64 bits.
    uint64_t turn = (mantissa * wordAt(firstBit) << 32U) + mantissa * wordAt(firstBit + 32) +
                    (mantissa * wordAt(firstBit + 64) >> 32U);
    if (angle < 0.0f) turn = 0 - turn;
    const uint64_t quarters = (turn + (uint64_t(1) << 61U)) >> 62U;
    return {uint32_t(quarters), double(int64_t(turn - (quarters << 62U))) * (halfPi * 0x1p-62)};
}

/// The polynomial with these coefficients, lowest first, in Estrin's order to keep the chain of dependencies short.
MANYBOX_INLINE double polynomial(const double (&k)[8], double x) {
    const double x2 = x * x;
    const double low = (k[0] + k[1] * x) + (k[2] + k[3] * x) * x2;
    const double high = (k[4] + k[5] * x) + (k[6] + k[7] * x) * x2;
    return low + high * (x2 * x2);
}

// In powers of the square of the argument; the odd functions are divided by it.
constexpr double sineSeries[] = {1.0,          -1.0 / 6,        1.0 / 120,        -1.0 / 5040,
                                 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
constexpr double cosineSeries[] = {1.0,         -1.0 / 2,       1.0 / 24,        -1.0 / 720,
                                   1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200};
constexpr double arctangentSeries[] = {1.0, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15};

/// For a slope from 0 to 1: the angle of the nearest quarter, plus the small angle from there.
double angleOfSlope(double slope) {
    static constexpr double angleOfQuarters[] = {0.0, 0.24497866312686414, 0.46364760900080609, 0.64350110879328437,
                                                 pi / 4};
    const int quarters = (int(8 * slope) + 1) / 2;
    const double nearest = 0.25 * quarters;
    const double rest = (slope - nearest) / (1 + slope * nearest);
    return angleOfQuarters[quarters] + rest * polynomial(arctangentSeries, rest * rest);
}

bool hasMinusSign(float value) { return bitCast<uint32_t>(value) >> 31U != 0; }

MANYBOX_INLINE void setRotation(b2Rot& rotation, ReducedAngle angle) {
    const uint32_t quarters = angle.quarters;
    const double rest = angle.rest;
    const double square = rest * rest;
    const auto sine = bitCast<uint32_t>(float(rest * polynomial(sineSeries, square)));
    const auto cosine = bitCast<uint32_t>(float(polynomial(cosineSeries, square)));

    // Each quarter turn exchanges the two and negates one. Done on the bits, because a branch here is unpredictable.
    const uint32_t exchange = (sine ^ cosine) & (0 - (quarters & 1U));
    rotation.s = bitCast<float>(sine ^ exchange ^ (quarters & 2U) << 30U);
    rotation.c = bitCast<float>(cosine ^ exchange ^ ((quarters + 1) & 2U) << 30U);
}

MANYBOX_INLINE bool isOrdinary(float angle) { return fabsf(angle) <= largestOrdinaryAngle; }

MANYBOX_INLINE void setRotations(const float* angles, b2Rot* rotations, size_t count) {
    uint32_t hugeCount = 0;
    for (size_t i = 0; i < count; ++i) {
        setRotation(rotations[i], reduceOrdinary(angles[i]));
        hugeCount += isOrdinary(angles[i]) ? 0 : 1;
    }
    for (size_t i = 0; hugeCount > 0 && i < count; ++i) rotations[i] = rotationOf(angles[i]);
}

#ifdef MANYBOX_AVX2
MANYBOX_BEGIN_AVX2
MANYBOX_NOINLINE void setRotationsInAvx2(const float* angles, b2Rot* rotations, size_t count) {
    setRotations(angles, rotations, count);
    leaveLanes<FloatAvx2::width>();
}
MANYBOX_END_AVX2
#endif

} // namespace

b2Rot rotationOf(float angle) {
    b2Rot rotation;
    setRotation(rotation, isOrdinary(angle) ? reduceOrdinary(angle) : reduceHuge(angle));
    return rotation;
}

void rotationsOf(const float* angles, b2Rot* rotations, size_t count) { setRotations(angles, rotations, count); }

#ifdef MANYBOX_AVX2
void rotationsInAvx2(const float* angles, b2Rot* rotations, size_t count) {
    setRotationsInAvx2(angles, rotations, count);
}
#endif

double principalAngle(float angle) {
    const ReducedAngle reduced = isOrdinary(angle) ? reduceOrdinary(angle) : reduceHuge(angle);
    const double positive = double(reduced.quarters & 3U) * halfPi + reduced.rest;
    return positive > pi ? positive - radiansPerTurn : positive;
}

float arctangent(float y, float x) {
    const double rise = fabsf(y);
    const double run = fabsf(x);
    double angle = 0.0;
    if (rise < run) {
        angle = angleOfSlope(rise / run);
    } else if (rise > run) {
        angle = halfPi - angleOfSlope(run / rise);
    } else if (rise != run) {
        return NAN;
    } else if (rise != 0.0) {
        angle = pi / 4;
    }
    if (hasMinusSign(x)) angle = pi - angle;
    return float(hasMinusSign(y) ? -angle : angle);
}

} // namespace manybox
