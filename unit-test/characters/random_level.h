// A closed room of random shapes, cut in two by a thin wall, with characters that get random input.
#pragma once

#include "characters/level.h"
#include "support/dice.h"

namespace manybox::testing {

class RandomLevel : public Level {
public:
    RandomLevel(uint32_t seed, int characterCount) : dice_(seed) {
        constexpr int rates[] = {30, 60, 144};
        hertz = rates[dice_.below(3)];
        world.SetSolver(dice_.oneIn(4) ? b2Solver::rigid : b2Solver::classic);
        const b2Vec2 origin = dice_.oneIn(4) ? dice_.vector(1000) : b2Vec2(0, 0);
        ground->SetTransform(origin, dice_.coin() ? dice_.within(b2_pi) : 0);
        addRoom();
        for (int count = dice_.below(40); count > 0; --count) addWall();
        for (int count = dice_.below(8); count > 0; --count) addMovingBody();
        while (int(characters.size()) < characterCount) tryToAddCharacter();
    }

    void giveInput() {
        if (dice_.oneIn(300)) world.SetGravity(dice_.oneIn(4) ? b2Vec2(0, 0) : dice_.vector(20));
        for (b2Character* character : characters) {
            if (dice_.oneIn(20)) character->SetWalkSpeed(speed());
            if (dice_.oneIn(50)) character->Jump(speed());
            if (dice_.oneIn(100)) character->SetVelocity(b2Vec2{speed(), speed()});
            if (dice_.oneIn(50)) character->SetHeight(2 * character->GetRadius() + dice_.between(0, 1.5f));
            if (dice_.oneIn(50)) character->DropThrough();
        }
        for (b2Body* body : kinematicBodies_)
            if (dice_.oneIn(60))
                body->SetLinearVelocity(ground->GetWorldPoint(dice_.vector(reach)) - body->GetPosition());
    }

    /// By b2Distance, between cores: how far the character is from the nearest wall, less both radii.
    float clearanceOf(const b2Character& character) const {
        b2DistanceInput input{};
        input.proxyA.Set(character.GetBody()->GetFixtureList()->GetShape(), 0);
        input.transformA = character.GetBody()->GetTransform();
        input.transformB = ground->GetTransform();
        float least = b2_maxFloat;
        for (const Wall& wall : walls_) {
            input.proxyB.Set(wall.points.data(), int(wall.points.size()), wall.radius);
            b2SimplexCache cache{};
            b2DistanceOutput output{};
            b2Distance(&output, &cache, &input);
            least = b2Min(least, output.distance - character.GetRadius() - wall.radius);
        }
        return least;
    }

    /// 1 or -1 for the halves of the room, and 0 outside.
    int halfOf(const b2Character& character) const {
        const b2Vec2 middle = ground->GetLocalPoint(character.GetBody()->GetWorldPoint({0, character.GetHeight() / 2}));
        if (!(b2Abs(middle.x) < reach && b2Abs(middle.y) < reach)) return 0;
        return b2Cross(divider_, middle) > 0 ? 1 : -1;
    }

    std::vector<b2Character*> characters;

private:
    static constexpr float reach = 10;

    struct Wall {
        std::vector<b2Vec2> points;
        float radius;
    };

    float speed() { return dice_.within(dice_.oneIn(8) ? 3000 : dice_.coin() ? 12 : 2); }

    void addThinWall(b2Vec2 from, b2Vec2 to) {
        addEdge(from, to);
        walls_.push_back({{from, to}, b2_polygonRadius});
    }

    void addLoop(const std::vector<b2Vec2>& points) {
        b2ChainShape loop;
        loop.CreateLoop(points.data(), int(points.size()));
        ground->CreateFixture(&loop, 0);
    }

    void addRoom() {
        const std::vector<b2Vec2> corners{{-reach, -reach}, {-reach, reach}, {reach, reach}, {reach, -reach}};
        addLoop(corners);
        for (size_t i = 0; i < 4; ++i) walls_.push_back({{corners[i], corners[(i + 1) % 4]}, b2_polygonRadius});
        divider_ = b2Rot(dice_.within(b2_pi)).GetXAxis();
        const int pieces = 1 + dice_.below(60);
        const auto pointAt = [&](int i) { return 3 * reach * (float(i) / float(pieces) - 0.5f) * divider_; };
        for (int i = 0; i < pieces; ++i) addThinWall(pointAt(i), pointAt(i + 1));
    }

    void addWall() {
        const b2Vec2 centre = dice_.vector(reach), arm = dice_.vector(dice_.coin() ? 3 : 0.3f);
        const int kind = dice_.below(6);
        if (kind == 0) return addThinWall(centre - arm, centre + arm);
        if (kind == 1) {
            b2CapsuleShape capsule;
            capsule.Set(centre, dice_.coin() ? centre : centre + arm, dice_.between(0.02f, 1));
            ground->CreateFixture(&capsule, 0);
            return walls_.push_back({{capsule.m_center1, capsule.m_center2}, capsule.m_radius});
        }
        const b2Transform frame(centre, b2Rot(dice_.coin() ? dice_.within(b2_pi) : 0));
        const b2Vec2 half{dice_.between(0.02f, 2), dice_.between(0.02f, 1)};
        std::vector<b2Vec2> points{{-half.x, -half.y}, {half.x, -half.y}, {dice_.coin() ? half.x : 0, half.y}};
        if (dice_.coin()) points.emplace_back(-half.x, half.y);
        for (b2Vec2& point : points) point = b2Mul(frame, point);
        if (kind == 2) {
            addLoop(points);
            return walls_.push_back({points, b2_polygonRadius});
        }
        b2PolygonShape polygon;
        polygon.Set(points.data(), int(points.size()));
        if (kind == 3) polygon.m_radius = dice_.between(0.02f, 0.4f);
        b2Fixture* fixture = ground->CreateFixture(&polygon, 0);
        if (kind == 4 && dice_.coin()) return fixture->SetOneWayNormal(dice_.vector(1));
        if (dice_.oneIn(5)) fixture->SetTangentSpeed(dice_.within(5));
        walls_.push_back({{polygon.m_vertices, polygon.m_vertices + polygon.m_count}, polygon.m_radius});
    }

    void addMovingBody() {
        const b2BodyType type = dice_.coin() ? b2_kinematicBody : b2_dynamicBody;
        const b2Vec2 centre = ground->GetWorldPoint(dice_.vector(reach - 2));
        const b2Vec2 half{dice_.between(0.05f, 2), dice_.between(0.05f, 0.6f)};
        b2Body* body = addBox(type, centre, half, dice_.coin() ? 1 : 200);
        body->SetAngularVelocity(dice_.coin() ? dice_.within(3) : 0);
        if (type == b2_kinematicBody) kinematicBodies_.push_back(body);
    }

    void tryToAddCharacter() {
        b2CharacterDef def;
        def.radius = dice_.coin() ? 0.3f : dice_.between(0.05f, 0.6f);
        def.height = 2 * def.radius + (dice_.oneIn(5) ? 0 : dice_.between(0, 1.5f));
        def.stepHeight = dice_.between(0, 0.8f);
        def.maxSlope = dice_.between(0, 1.5f);
        b2Character* character = addCharacter(ground->GetWorldPoint(dice_.vector(reach)), def);
        if (halfOf(*character) != 0 && clearanceOf(*character) > 0) return characters.push_back(character);
        world.DestroyCharacter(character);
    }

    Dice dice_;
    b2Vec2 divider_{1, 0};
    std::vector<Wall> walls_;
    std::vector<b2Body*> kinematicBodies_;
};

} // namespace manybox::testing
