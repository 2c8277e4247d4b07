// A level for a b2Character, with one of everything that it can do. The lower floor runs to the right, and a lift leads
// to the upper one, which runs back.
#include "scenes/framework/scene.h"

#include <algorithm>

namespace scenes {
namespace {

struct PlatformLevel : Scene, b2ContactListener {
    static constexpr float runningSpeed = 5, crawlingSpeed = 2.5f, jumpSpeed = 9;
    static constexpr float standingHeight = 1.8f, crouchingHeight = 1, upperFloor = 8;
    static constexpr int coinCount = 6;

    /// A jump still counts this long after leaving the ground, or before landing, in seconds.
    static constexpr float jumpGrace = 0.12f;

    b2Character *hero = nullptr, *guard = nullptr;
    b2Body *ferry = nullptr, *lift = nullptr, *press = nullptr;
    std::vector<b2Fixture*> coins, takenCoins;
    b2Vec2 checkpoint{1, 0};
    float direction = 0;
    float sinceGround = 0, sinceJumpKey = jumpGrace;
    int livesLost = 0;
    bool crouches = false;
    bool autopilot = true;

    void build() override {
        world().SetContactListener(this);
        world().SetGravity({0, -2 * earthGravity});
        b2Body* level = staticBody(world());
        addBlock(level, -1, -1, 0, 14);
        addBlock(level, 44, -1, 45, 14);
        buildLowerFloor(level);
        buildUpperFloor(level);
        for (const b2Vec2 at : {b2Vec2(7, 2.6f), {18, 0.6f}, {33, 1.2f}, {36, 9}, {21, 9}, {2, 9}}) {
            coins.push_back(addCircle(level, 0.25f, at));
            coins.back()->SetSensor(true);
        }
        b2CharacterDef def;
        def.position = checkpoint;
        hero = world().CreateCharacter(&def);
        def.position.Set(9, upperFloor);
        def.height = 1.2f;
        guard = world().CreateCharacter(&def);
    }

    static b2Fixture* addBlock(b2Body* body, float left, float bottom, float right, float top) {
        return addBox(body, (right - left) / 2, (top - bottom) / 2, {(left + right) / 2, (bottom + top) / 2});
    }

    /// A hill, stairs, a tunnel, a crate to push into a pit, and a ferry.
    void buildLowerFloor(b2Body* level) {
        addTiles(level, {0, 0}, 25, 1);
        addPolygon(level, {{4, 0}, {10, 0}, {7, 1.8f}});
        for (int i = 0; i < 3; ++i) {
            const float inset = 0.5f * float(i), top = 0.25f * float(i + 1);
            addBlock(level, 11 + inset, top - 0.25f, 15 - inset, top);
        }
        addBlock(level, 17, 1.25f, 19.5f, 5);
        addBox(dynamicBody(world(), {22.5f, 0.5f}), 0.5f, 0.5f, {0, 0}, {20});
        addBlock(level, 25, -2, 26.5f, -1.05f);
        addBlock(level, 26.5f, -1, 29, 0);
        ferry = kinematicBody(world(), {30.5f, -0.2f});
        addBox(ferry, 1.5f, 0.2f);
        addBlock(level, 38, -1, 44, 0);
        lift = kinematicBody(world(), {42.5f, -0.1f});
        addBox(lift, 1.45f, 0.1f)->SetOneWayNormal({0, 1});
    }

    /// A belt that runs the wrong way, a press, a bridge of planks, one-way ledges and a guard.
    void buildUpperFloor(b2Body* level) {
        addBlock(level, 34, upperFloor - 0.5f, 41, upperFloor)->SetTangentSpeed(2);
        addBlock(level, 26, upperFloor - 0.5f, 34, upperFloor);
        press = kinematicBody(world(), {30, upperFloor + 4});
        addBox(press, 1, 1);
        b2Body* lastPlank = linkChain(level, {26, upperFloor - 0.1f}, {16, upperFloor - 0.1f}, 12, 0.1f, {150}).back();
        hinge(lastPlank, level, {16, upperFloor - 0.1f});
        addBlock(level, 12, upperFloor - 0.5f, 16, upperFloor);
        addBlock(level, 0, upperFloor - 0.2f, 12, upperFloor)->SetOneWayNormal({0, 1});
        for (const float top : {1.7f, 3.4f}) addBlock(level, 0, top - 0.15f, 2.5f, top)->SetOneWayNormal({0, 1});
        addBlock(level, 8, upperFloor + 2.1f, 11, upperFloor + 2.25f)->SetOneWayNormal({0, 1});
    }

    void BeginContact(b2Contact* contact) override {
        const Touch touch = touchOf(contact, hero->GetBody());
        const auto coin = std::find(coins.begin(), coins.end(), touch.other);
        if (coin == coins.end()) return;
        takenCoins.push_back(*coin);
        coins.erase(coin);
    }

    /// Goes from 0 to 1 and back in `period` seconds, and rests at each end.
    float shuttle(float period) const {
        return b2Clamp(0.5f - 0.6f * b2Rot(2 * pi * (time() + timeStep()) / period).c, 0.0f, 1.0f);
    }

    void steerTo(b2Body* body, b2Vec2 target) const {
        body->SetLinearVelocity(1 / timeStep() * (target - body->GetPosition()));
    }

    void beforeStep() override {
        steerTo(ferry, {30.5f + 6 * shuttle(6), -0.2f});
        steerTo(lift, {42.5f, upperFloor * shuttle(8) - 0.1f});
        steerTo(press, {30, upperFloor + 4 - 2.9f * shuttle(3)});
        guard->SetWalkSpeed(b2Rot(time()).s < 0 ? 1.2f : -1.2f);
        if (autopilot) think();

        hero->SetHeight(crouches ? crouchingHeight : standingHeight);
        hero->SetWalkSpeed(direction * (hero->GetHeight() < standingHeight ? crawlingSpeed : runningSpeed));
        sinceGround = hero->IsOnGround() ? 0 : sinceGround + timeStep();
        if (sinceJumpKey < jumpGrace && sinceGround < jumpGrace) {
            hero->Jump(jumpSpeed);
            sinceGround = sinceJumpKey = jumpGrace;
        }
        sinceJumpKey += timeStep();
    }

    void afterStep() override {
        for (b2Fixture* coin : takenCoins) coin->GetBody()->DestroyFixture(coin);
        takenCoins.clear();
        const b2Vec2 at = hero->GetPosition();
        if (hero->IsOnGround() && at.y > upperFloor - 1) checkpoint.Set(33, upperFloor);
        if (hero->IsOnGround() && at.y < 1) checkpoint.Set(at.x < 27 ? 1 : 28, 0);
        if (at.y > -4 && !hero->IsCrushed()) return;
        ++livesLost;
        hero->SetPosition(checkpoint);
        hero->SetVelocity({0, 0});
    }

    void think() {
        const b2Vec2 at = hero->GetPosition();
        const float ferryX = ferry->GetPosition().x, liftY = lift->GetPosition().y;
        if (at.y < upperFloor - 1.5f || (at.x > 41 && liftY < upperFloor - 0.2f)) {
            const bool awaitsFerry = at.x > 28.3f && at.x < 29 && ferryX > 30.55f;
            const bool rides = hero->GetGroundBody() == ferry && at.x > ferryX && ferryX < 36.45f;
            direction = awaitsFerry || rides || at.x > (liftY < 0 || at.x > 41 ? 42.5f : 40) ? 0 : 1;
            crouches = at.x > 16 && at.x < 18;
            if (at.x > 24.6f && at.x < 26.5f) sinceJumpKey = 0;
        } else {
            const bool isPressRising = press->GetLinearVelocity().y > 0 && press->GetPosition().y > upperFloor + 3;
            direction = (at.x > 31.5f && at.x < 32 && !isPressRising) || at.x < 2 ? 0 : -1;
            const float guardGap = at.x - guard->GetPosition().x;
            if (guardGap > 0 && guardGap < 2) sinceJumpKey = 0;
        }
    }

    void steer(float wanted) {
        autopilot = false;
        direction = wanted;
    }

    void panel(Panel& panel) override {
        panel.toggle("autopilot", autopilot);
        if (panel.key('a', "Run left")) steer(-1);
        if (panel.key('s', "Stop")) steer(0);
        if (panel.key('d', "Run right")) steer(1);
        if (panel.key('w', "Jump")) steer(direction), sinceJumpKey = 0;
        if (panel.key('c', "Crouch or stand up")) steer(direction), crouches = !crouches;
        if (panel.key('q', "Drop through a ledge")) steer(direction), hero->DropThrough();
        panel.text("%d of %d coins", coinCount - int(coins.size()), coinCount);
        panel.text("Fallen or crushed: %d", livesLost);
        panel.text("%s", hero->IsOnGround() ? "On the ground" : "In the air");
    }

    void draw(b2Draw& draw) const override {
        for (const b2Fixture* coin : coins) fillFixture(draw, coin, Ink::yellow);
        fillBody(draw, hero->GetBody(), Ink::green);
        fillBody(draw, guard->GetBody(), Ink::red);
        for (const float x : {35.0f, 37.0f, 39.0f})
            drawArrow(draw, {x, upperFloor - 0.25f}, {x + 1, upperFloor - 0.25f}, Ink::white);
    }

    Outcome outcome() const override { return {double(coinCount - int(coins.size())), "coins"}; }
};

const Registered<PlatformLevel>
    platformLevelScene({"platform_level",
                        Category::characters,
                        "A character collects six coins, past stairs, a tunnel, a ferry, a lift, a press and a bridge.",
                        {-2, -4, 46, 15},
                        1800});

} // namespace
} // namespace scenes
