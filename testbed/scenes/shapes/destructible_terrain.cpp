// The game keeps the ground as a grid of depths, and the world has one outline for each chunk of it. A crater rebuilds
// only the chunks that it reaches, so the tower at the side sleeps on.
#include "scenes/framework/scene.h"

namespace scenes {
namespace {

struct DestructibleTerrain : Scene {
    static constexpr float cellSize = 0.5f;
    static constexpr int chunkCells = 8, chunkColumns = 12, chunkRows = 5;
    static constexpr int columns = chunkCells * chunkColumns, rows = chunkCells * chunkRows;

    float depths[columns + 1][rows + 1] = {}; // how far each corner of the grid is in the ground; negative in the air
    b2Body* chunks[chunkColumns][chunkRows] = {};
    Bodies shells, rubble, tower;
    float craterRadius = 1.6f;
    int craters = 0;

    static b2Vec2 placeOf(int column, int row) { return {cellSize * float(column), cellSize * float(row)}; }

    void build() override {
        addBox(staticBody(world(), {24, -0.5f}), 24, 0.5f);
        for (int column = 0; column <= columns; ++column) {
            for (int row = 0; row <= rows; ++row) {
                b2Vec2 at = placeOf(column, row);
                float surface = at.x < 8 ? 12.25f : 14.25f - 2 * b2Rot(0.4f * (at.x - 8)).c;
                float cave = b2Min(b2Distance(at, {21, 6}) - 2.5f, b2Distance(at, {34, 7}) - 1.4f);
                depths[column][row] = b2Min(surface - at.y, cave);
            }
        }
        for (int x = 0; x < chunkColumns; ++x)
            for (int y = 0; y < chunkRows; ++y) rebuild(x, y);
        for (int level = 0; level < 6; ++level) {
            tower.push_back(dynamicBody(world(), {2.5f, 12.765f + 1.015f * float(level)}));
            addBox(tower.back(), 0.5f, 0.5f);
        }
    }

    /// The part of a cell that is air, by marching squares.
    Points airIn(int column, int row) const {
        const int corners[][2] = {{column, row}, {column + 1, row}, {column + 1, row + 1}, {column, row + 1}};
        Points air;
        for (int i = 0; i < 4; ++i) {
            const int *from = corners[i], *to = corners[(i + 1) % 4];
            if (depths[from[0]][from[1]] <= 0) air.push_back(placeOf(from[0], from[1]));
            if (i >= 2) std::swap(from, to); // so that the cells on both sides get the very same point
            float first = depths[from[0]][from[1]], second = depths[to[0]][to[1]];
            b2Vec2 start = placeOf(from[0], from[1]), run = placeOf(to[0], to[1]) - start;
            if ((first <= 0) != (second <= 0))
                air.push_back(start + b2Clamp(first / (first - second), 0.1f, 0.9f) * run);
        }
        return air;
    }

    /// A chunk is a square, with the air of each cell as a hole. Holes that share an edge become one.
    void rebuild(int x, int y) {
        if (chunks[x][y] != nullptr) world().DestroyBody(chunks[x][y]);
        chunks[x][y] = nullptr;
        b2Vec2 low = placeOf(x * chunkCells, y * chunkCells), high = low + placeOf(chunkCells, chunkCells);
        const b2Vec2 square[] = {low, {high.x, low.y}, high, {low.x, high.y}};
        b2Outline outline;
        outline.Set(square, 4);
        bool hasGround = false;
        for (int column = x * chunkCells; column <= (x + 1) * chunkCells; ++column) {
            for (int row = y * chunkCells; row <= (y + 1) * chunkCells; ++row) {
                hasGround = hasGround || depths[column][row] > 0;
                if (column == (x + 1) * chunkCells || row == (y + 1) * chunkCells) continue;
                Points air = airIn(column, row);
                if (!air.empty()) outline.AddHole(air.data(), int32(air.size()));
            }
        }
        if (hasGround) fill(chunks[x][y] = staticBody(world()), outline);
    }

    static void fill(b2Body* body, const b2Outline& outline) {
        b2FixtureDef earth;
        earth.density = 2;
        earth.friction = 0.7f;
        body->CreateFixtures(&earth, outline);
    }

    /// Takes a disc of ground away, or adds one.
    void reshape(b2Vec2 center, float radius, bool adds) {
        b2Vec2 reach(radius + 2 * cellSize, radius + 2 * cellSize);
        b2Vec2 low = (1 / cellSize) * (center - reach), high = (1 / cellSize) * (center + reach);
        int left = b2Max(int(low.x), 0), right = b2Min(int(high.x), columns);
        int bottom = b2Max(int(low.y), 0), top = b2Min(int(high.y), rows);
        for (int column = left; column <= right; ++column) {
            for (int row = bottom; row <= top; ++row) {
                float outside = b2Distance(placeOf(column, row), center) - radius;
                float& depth = depths[column][row];
                depth = adds ? b2Max(depth, -outside) : b2Min(depth, outside);
            }
        }
        for (int x = b2Max(left - 1, 0) / chunkCells; x <= b2Min(right, columns - 1) / chunkCells; ++x)
            for (int y = b2Max(bottom - 1, 0) / chunkCells; y <= b2Min(top, rows - 1) / chunkCells; ++y) rebuild(x, y);
    }

    void dropShell() {
        shells.push_back(movingBody(world(), {random().between(15, 42), 24}, {0, -15}));
        addCircle(shells.back(), 0.2f);
    }

    void explode(b2Vec2 at) {
        reshape(at, craterRadius, false);
        ++craters;
        Points points = ring(10, 0.5f);
        for (b2Vec2& point : points) point *= random().between(0.5f, 1.2f);
        b2Outline rock;
        rock.Set(points.data(), int32(points.size()));
        rubble.push_back(movingBody(world(), at, random().between({-2, 5}, {2, 8})));
        fill(rubble.back(), rock);
        destroyOldest(rubble, 30);
    }

    static bool hasLanded(const b2Body* shell) {
        for (const b2ContactEdge* edge = shell->GetContactList(); edge != nullptr; edge = edge->next)
            if (edge->contact->IsTouching()) return true;
        return false;
    }

    void afterStep() override {
        if (every(20)) dropShell();
        Bodies flying;
        for (b2Body* shell : shells) {
            if (!hasLanded(shell)) {
                flying.push_back(shell);
                continue;
            }
            b2Vec2 at = shell->GetPosition();
            world().DestroyBody(shell);
            explode(at);
        }
        shells = flying;
    }

    void panel(Panel& panel) override {
        panel.slider("crater_radius", craterRadius, 0.8f, 4);
        if (panel.key('b', "Drop a shell")) dropShell();
        if (panel.key('f', "Bury the oldest rock") && !rubble.empty()) reshape(rubble[0]->GetPosition(), 2, true);
        panel.text("%d craters. The tower %s.", craters, tower.back()->IsAwake() ? "is awake" : "sleeps");
    }

    Outcome outcome() const override { return {double(craters), "craters dug"}; }
};

const Registered<DestructibleTerrain>
    destructibleTerrainScene({"destructible_terrain",
                              Category::shapes,
                              "Shells dig craters into ground that is made of outlines.",
                              {-1, -2, 49, 25},
                              600});

} // namespace
} // namespace scenes
