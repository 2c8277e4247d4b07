// Every kind of shape. Polygons are convex, so a concave body is made of several.
#include "scenes/framework/scene.h"

namespace scenes {
namespace {

struct ShapeGallery : Scene {
    Bodies pieces;

    void build() override {
        b2Body* ground = staticBody(world());
        Points bowl;
        for (int x = -14; x <= 14; ++x) bowl.emplace_back(float(x), 0.05f * float(x * x));
        addTerrain(ground, bowl);
        addSegment(ground, {-7, 15}, {-3, 12}, {1, 0.1f});
        addSegment(ground, {7, 13}, {3, 10}, {1, 0.1f});
    }

    void beforeStep() override {
        if (!every(15)) return;
        destroyOldest(pieces, 59);
        b2Body* piece = dynamicBody(world(), {random().between(-6, 6), 18});
        pieces.push_back(piece);
        switch (stepIndex() / 15 % 6) {
        case 0: addCircle(piece, random().between(0.3f, 0.9f)); break;
        case 1: addRandomHull(piece); break;
        case 2: addCapsule(piece, {-0.6f, 0}, {0.6f, 0}, 0.35f); break;
        case 3: addRoundedBox(piece, 0.7f, 0.5f, 0.25f); break;
        case 4: // a star
            for (b2Vec2 tip : ring(5, 1)) addPolygon(piece, {tip, 0.3f * tip.Skew(), -0.3f * tip.Skew()});
            break;
        default: // a cup
            addBox(piece, 0.7f, 0.1f, {0, -0.5f});
            for (float x : {-0.6f, 0.6f}) addBox(piece, 0.1f, 0.5f, {x, 0.1f});
        }
    }

    void addRandomHull(b2Body* piece) {
        Points points = ring(7, 1);
        for (b2Vec2& point : points) point *= random().between(0.4f, 1);
        addPolygon(piece, points);
    }

    Outcome outcome() const override { return {meanHeight(pieces), "mean height, m"}; }
};

const Registered<ShapeGallery>
    shapeGalleryScene({"shape_gallery",
                       Category::shapes,
                       "Round, sharp and many-part bodies tumble over edges into a chain bowl.",
                       {-15, -1, 15, 19},
                       720});

} // namespace
} // namespace scenes
