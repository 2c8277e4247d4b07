// collidePolygons for a pair in each lane, with the same bits. manifold_polygon.cpp and clipping.h explain the method.
#pragma once

#include "base/lane_math.h"
#include "geometry/clipping.h"

namespace manybox {

/// A polygon in each lane. One with fewer corners repeats some, and those never come first in a tie.
template <class F, uint32_t size>
struct PolygonLanes {
    /// A face, whose index is held as a float.
    struct Face {
        Vector<F> start, end, normal;
        F startIndex, endIndex;
    };

    Vector<F> corners[size], normals[size];
    F count;

    template <class ConvexOf>
    MANYBOX_INLINE void load(ConvexOf convexOf) {
        count = gatherEach<F>([&](int lane) { return float(convexOf(lane).count); });
        for (size_t first = 0; first < size; first += 4) {
            const auto group = [&](int lane) -> const Convex::Corners& {
                return convexOf(lane).corners[first == 0 || first >= convexOf(lane).count ? 0 : first / 4];
            };
            Vector<F>*const at = corners + first, *const out = normals + first;
            F::gather([&](int lane) { return group(lane).x; }, at[0].x, at[1].x, at[2].x, at[3].x);
            F::gather([&](int lane) { return group(lane).y; }, at[0].y, at[1].y, at[2].y, at[3].y);
            F::gather([&](int lane) { return group(lane).normalX; }, out[0].x, out[1].x, out[2].x, out[3].x);
            F::gather([&](int lane) { return group(lane).normalY; }, out[0].y, out[1].y, out[2].y, out[3].y);
        }
    }

    /// Returns the highest score, and gives the index of the first that has it.
    template <class Score>
    static MANYBOX_INLINE F best(F& index, Score scoreOf) {
        F highest = scoreOf(0);
        index = 0.0f;
        for (uint32_t i = 1; i < size; ++i) {
            const F score = scoreOf(i);
            index = select(score > highest, F(float(i)), index);
            highest = max(score, highest);
        }
        return highest;
    }

    /// How far the other's core is outside the face that it is furthest outside.
    MANYBOX_INLINE F clearance(const PolygonLanes& other, Vector<F> origin, Rotation<F> rotation, F& face) const {
        Vector<F> placed[size];
        for (uint32_t j = 0; j < size; ++j) placed[j] = rotate(rotation, other.corners[j]) + origin;
        return best(face, [&](uint32_t i) MANYBOX_INLINE_LAMBDA {
            F lowest = dot(normals[i], placed[0]);
            for (uint32_t j = 1; j < size; ++j) lowest = min(lowest, dot(normals[i], placed[j]));
            return lowest - dot(normals[i], corners[i]);
        });
    }

    MANYBOX_INLINE Face faceAt(F index) const {
        Face face{corners[0], corners[1], normals[0], index, index + 1.0f};
        for (uint32_t i = 1; i < size; ++i) {
            const auto isIt = index == float(i);
            face.start = select(isIt, corners[i], face.start);
            face.normal = select(isIt, normals[i], face.normal);
            if (i + 1 < size) face.end = select(isIt, corners[i + 1], face.end);
        }
        const auto isLast = face.endIndex >= count;
        face.end = select(isLast, corners[0], face.end);
        face.endIndex = select(isLast, F(0.0f), face.endIndex);
        return face;
    }

    MANYBOX_INLINE Face faceAgainst(Vector<F> normal) const {
        F index;
        best(index, [&](uint32_t i) MANYBOX_INLINE_LAMBDA { return dot(normals[i], -normal); });
        return faceAt(index);
    }

    MANYBOX_INLINE void choose(typename F::Mask mask, const PolygonLanes& ifSet, const PolygonLanes& ifClear) {
        count = select(mask, ifSet.count, ifClear.count);
        for (uint32_t i = 0; i < size; ++i) {
            corners[i] = select(mask, ifSet.corners[i], ifClear.corners[i]);
            normals[i] = select(mask, ifSet.normals[i], ifClear.normals[i]);
        }
    }
};

/// Turns each lane's whole number into the bits of `convert(number)`, to be stored and never computed with.
template <class F, class Convert>
MANYBOX_INLINE F asIntegers(F lanes, Convert convert) {
    float numbers[F::width];
    uint32_t integers[F::width];
    lanes.store(numbers);
    for (int lane = 0; lane < F::width; ++lane) integers[lane] = convert(uint32_t(int32_t(numbers[lane])));
    return F::load(integers);
}

/// The points of a manifold.
template <class F>
struct ClippedLanes {
    using Mask = typename F::Mask;

    Vector<F> points[2];
    F features[2]; ///< See featuresOf.
    F count, slack;
    Mask beside; ///< The incident lies beside the reference.

    /// An id is a face of one shape and a vertex of the other. This has the two indices in a byte each, and above them
    /// whether the face is A's.
    static MANYBOX_INLINE F featuresOf(F ofReference, F ofIncident, Mask referenceHasVertex, Mask flipped) {
        const F faceOfA = select(flipped, select(referenceHasVertex, F(65536.0f), F(0.0f)),
                                 select(referenceHasVertex, F(0.0f), F(65536.0f)));
        return select(flipped, ofIncident + 256.0f * ofReference, ofReference + 256.0f * ofIncident) + faceOfA;
    }

    MANYBOX_INLINE F keys(int point) const {
        return asIntegers(features[point], [](uint32_t code) {
            constexpr auto vertex = b2ContactFeature::e_vertex, face = b2ContactFeature::e_face;
            return (code & 0xFFU) * featureKey(1, vertex, 0, vertex) +
                   (code >> 8 & 0xFFU) * featureKey(0, vertex, 1, vertex) +
                   blend(0 - (code >> 16), featureKey(0, face, 0, vertex), featureKey(0, vertex, 0, face));
        });
    }

    /// Both faces are in the incident shape's frame, but for the reference's end.
    template <class Face>
    MANYBOX_INLINE ClippedLanes(const Face& reference, F length, const Face& incident, F radii, Mask flipped) {
        const Vector<F> ends[] = {incident.start, incident.end};
        F along[2], kept[2], gaps[2];
        for (int i = 0; i < 2; ++i) {
            along[i] = dot(leftOf(reference.normal), ends[i] - reference.start);
            kept[i] = max(min(along[i], length + radii), -radii);
        }
        const Mask whole[] = {kept[0] == along[0], kept[1] == along[1]};
        const Mask atHigh[] = {along[0] > kept[0], along[1] > kept[1]};
        const F cutFaces[] = {incident.startIndex,
                              select((along[0] < kept[0]) & atHigh[1], incident.endIndex, incident.startIndex)};
        const F endIndices[] = {incident.startIndex, incident.endIndex};
        beside = (kept[0] == kept[1]) & ~(whole[0] & whole[1]);
        Vector<F> cut[2];
        F codes[2];
        for (int i = 0; i < 2; ++i) {
            const F share = (kept[i] - along[i]) / select(whole[i] | beside, F(1.0f), along[1 - i] - along[i]);
            cut[i] = ends[i] + share * (ends[1 - i] - ends[i]);
            gaps[i] = dot(reference.normal, cut[i] - reference.start) - radii;
            codes[i] = featuresOf(select(atHigh[i], reference.endIndex, reference.startIndex),
                                  select(whole[i], endIndices[i], cutFaces[i]), ~whole[i], flipped);
        }

        const Mask keepFirst = (gaps[0] <= 0.0f) & ~beside, keepSecond = (gaps[1] <= 0.0f) & ~beside;
        const Mask exchanged = keepSecond & ((~whole[0] & ~atHigh[1]) | ~keepFirst);
        for (int i = 0; i < 2; ++i) {
            points[i] = select(exchanged, cut[1 - i], cut[i]);
            features[i] = select(exchanged, codes[1 - i], codes[i]);
        }
        count = select(keepFirst, F(1.0f), F(0.0f)) + select(keepSecond, F(1.0f), F(0.0f));
        slack = select(keepFirst | keepSecond, min(abs(gaps[0]), abs(gaps[1])), F(0.0f));
    }
};

/// For `F::width` pairs of polygons with at most `size` corners, of which some may be the same. It zeroes the impulses.
template <class F, uint32_t size>
MANYBOX_INLINE void collidePolygonLanes(Collision* const* pairs) {
    using Polygon = PolygonLanes<F, size>;
    Polygon a, b;
    a.load([&](int lane) -> const Convex& { return *pairs[lane]->a; });
    b.load([&](int lane) -> const Convex& { return *pairs[lane]->b; });
    const F radii = gatherEach<F>([&](int lane) { return pairs[lane]->a->radius + pairs[lane]->b->radius; });
    Vector<F> originOfB;
    Rotation<F> turnOfB;
    F::gather([&](int lane) { return &pairs[lane]->bInA; }, originOfB.x, originOfB.y, turnOfB.sine, turnOfB.cosine);
    const Rotation<F> turnOfA{-turnOfB.sine, turnOfB.cosine};
    const Vector<F> originOfA = -rotate(turnOfA, originOfB);

    F faceOfA, faceOfB;
    const F clearOfA = a.clearance(b, originOfB, turnOfB, faceOfA);
    const F clearOfB = b.clearance(a, originOfA, turnOfA, faceOfB);
    const F separation = max(clearOfA, clearOfB) - radii;
    const auto apart = separation > 0.0f, flipped = clearOfB > clearOfA + polygonBias;

    Polygon owner, other;
    owner.choose(flipped, b, a);
    other.choose(flipped, a, b);
    const auto face = owner.faceAt(select(flipped, faceOfB, faceOfA));
    const Rotation<F> turn{select(flipped, turnOfB.sine, turnOfA.sine), turnOfB.cosine};
    auto placed = face;
    placed.start = rotate(turn, face.start) + select(flipped, originOfB, originOfA);
    placed.normal = rotate(turn, face.normal);
    const ClippedLanes<F> clipped(placed, cross(face.normal, face.end - face.start), other.faceAgainst(placed.normal),
                                  radii, flipped);

    // The manifold is four rows. What collidePolygons would not write is zero.
    const auto rowAt = [&](size_t offset) {
        return [=](int lane) { return reinterpret_cast<char*>(&pairs[lane]->manifold) + offset; };
    };
    const F none = 0.0f;
    const auto lacksPoints = apart | clipped.beside;
    const auto ofFace = [&](F value) MANYBOX_INLINE_LAMBDA { return select(apart, none, value); };
    const auto ofPoint = [&](F value) MANYBOX_INLINE_LAMBDA { return select(lacksPoints, none, value); };
    const auto unchanged = [](uint32_t number) { return number; };
    const Vector<F> middle = 0.5f * (face.start + face.end), *const points = clipped.points;
    const F type = select(flipped, F(float(b2Manifold::e_faceB)), F(float(b2Manifold::e_faceA)));
    F::scatter(rowAt(0), ofPoint(points[0].x), ofPoint(points[0].y), none, none);
    F::scatter(rowAt(16), ofPoint(clipped.keys(0)), ofPoint(points[1].x), ofPoint(points[1].y), none);
    F::scatter(rowAt(32), none, ofPoint(clipped.keys(1)), ofFace(face.normal.x), ofFace(face.normal.y));
    F::scatter(rowAt(48), ofFace(middle.x), ofFace(middle.y), asIntegers(ofFace(type), unchanged),
               asIntegers(ofPoint(clipped.count), unchanged));

    float separations[F::width], slacks[F::width];
    separation.store(separations);
    select(apart, separation, clipped.slack).store(slacks);
    for (int lane = 0; lane < F::width; ++lane) pairs[lane]->proximity = {separations[lane], slacks[lane]};
}

static_assert(offsetof(b2ManifoldPoint, id) == 16 && sizeof(b2ManifoldPoint) == 20);
static_assert(offsetof(b2Manifold, localNormal) == 40 && offsetof(b2Manifold, localPoint) == 48);
static_assert(offsetof(b2Manifold, type) == 56 && offsetof(b2Manifold, pointCount) == 60);

} // namespace manybox
