// One character runs a course of every kind of obstacle, among a crowd of ghosts that gives the threads work.
#include "characters/level.h"

using namespace manybox::testing;

namespace {

enum class Way { plain, threaded, rolledBack };

class Course : Level {
public:
    Course(int stepsPerSecond, Way way, int ghostCount) : Level(stepsPerSecond), way_(way) {
        build();
        b2CharacterDef ghost;
        ghost.filter.categoryBits = 2;
        ghost.filter.maskBits = 1;
        ghost.filter.groupIndex = -1;
        ghost.mass = 0;
        for (int i = 0; i < ghostCount; ++i) addCharacter({0.15f * float(i), 3}, ghost)->SetWalkSpeed(0.01f * float(i));
        b2CharacterDef person;
        person.filter.groupIndex = -1;
        hero = addCharacter({0, 0}, person);
        visits_.visitor = hero->GetBody();
        world.SetContactListener(&visits_);
    }
    ~Course() { world.SetContactListener(nullptr); }

    /// Returns the hash after each step.
    std::vector<uint64_t> play() {
        crossHillAndStairs();
        crawlAndPush();
        rideFerry();
        useOneWayPlatform();
        crossSeesaw();
        meetGuardAndPress();
        return hashes_;
    }

private:
    void build() {
        for (int i = -2; i < 6; ++i) addBlock(float(i), -1, float(i + 1), 0);
        addChain({{6, 0}, {10, 3}, {14, 0}, {30, 0}, {30, -9}});
        for (int i = 0; i < 3; ++i) addBlock(16 + 0.4f * float(i), 0, 20 - 0.4f * float(i), 0.25f * float(i + 1));
        addBlock(22, 1.2f, 24, 4);
        crate_ = addBox(b2_dynamicBody, {27, 0.5f}, {0.5f, 0.5f}, 20);
        ferry_ = addBox(b2_kinematicBody, {33.5f, -0.25f}, {1.5f, 0.25f});
        addBlock(41, -1, 70, 0);
        addBlock(42, 0, 42.2f, 3)->SetSensor(true);
        addBlock(44, 1.4f, 47, 1.5f)->SetOneWayNormal({0, 1});
        seesaw_ = addBox(b2_dynamicBody, {52, 0.5f}, {3, 0.05f}, 10);
        seesaw_->SetTransform({52, 0.5f}, 0.14f);
        b2RevoluteJointDef pivot;
        pivot.Initialize(addBody(b2_staticBody, {0, 0}), seesaw_, {52, 0.5f});
        world.CreateJoint(&pivot);
        addCharacter({60, 0});
        press_ = addBox(b2_kinematicBody, {60, 3}, {3, 0.5f});
    }

    void advance() {
        if (way_ == Way::rolledBack && hashes_.size() % 7 == 0) takeDetour();
        way_ == Way::threaded ? world.Step(timeStep(), 8, 3, executor_) : step();
        hashes_.push_back(world.ComputeHash());
    }

    void takeDetour() {
        world.SaveSnapshot(snapshot_);
        world.SetContactListener(nullptr);
        hero->SetHeight(0.8f);
        hero->Jump(4);
        hero->SetWalkSpeed(-9);
        addCharacter(at() + b2Vec2(1, 1));
        for (int i = 0; i < 3; ++i) step();
        world.DestroyCharacter(hero);
        world.RestoreSnapshot(snapshot_);
        world.SetContactListener(&visits_);
    }

    void wait(float seconds) {
        for (long i = std::lround(seconds * float(hertz)); i > 0; --i) advance();
    }

    /// Returns the time that it took, all on the ground.
    float walkTo(float x) {
        hero->SetWalkSpeed(4);
        float time = 0;
        while (at().x < x && time < 10) {
            time += timeStep();
            advance();
            CHECK(hero->IsOnGround());
        }
        hero->SetWalkSpeed(0);
        REQUIRE(at().x >= x);
        return time;
    }

    void crossHillAndStairs() {
        wait(0.2f);
        CHECK_WITHIN(walkTo(5), 5 / 4.0f, 1.1f * timeStep());
        walkTo(7);
        const b2Vec2 onSlope = at();
        wait(0.5f);
        CHECK(at() == onSlope);
        CHECK_WITHIN(walkTo(onSlope.x + 2.4f), 3 / 4.0f, 1.1f * timeStep());
        walkTo(18);
        CHECK_WITHIN(at().y, 0.75f, footing);
        walkTo(21);
    }

    void crawlAndPush() {
        hero->SetWalkSpeed(4);
        hero->Jump(4);
        wait(1);
        CHECK_WITHIN(at().x, 21.7f, footing);
        CHECK(hero->SetHeight(1));
        walkTo(23);
        CHECK(!hero->SetHeight(1.8f));
        walkTo(25);
        CHECK(hero->SetHeight(1.8f));
        walkTo(29.6f);
        wait(1.5f);
        CHECK(crate_->GetPosition().x > 30);
    }

    void rideFerry() {
        hero->SetWalkSpeed(4);
        hero->Jump(5);
        wait(1);
        hero->SetWalkSpeed(0);
        wait(0.2f);
        REQUIRE(hero->GetGroundBody() == ferry_);
        const float seat = at().x - ferry_->GetPosition().x;
        ferry_->SetLinearVelocity({3, 0});
        wait(2);
        ferry_->SetLinearVelocity({0, 0});
        CHECK_WITHIN(at().x, 39.5f + seat, 0.01f);
        walkTo(45);
        CHECK(visits_.begins == 1);
        CHECK(visits_.ends == 1);
    }

    void useOneWayPlatform() {
        hero->Jump(6);
        wait(1);
        CHECK_WITHIN(at().y, 1.5f, footing);
        CHECK(hero->DropThrough());
        wait(1);
        CHECK_WITHIN(at().y, 0.0f, footing);
    }

    void crossSeesaw() {
        walkTo(54);
        wait(1.5f);
        CHECK(hero->GetGroundBody() == seesaw_);
        CHECK(seesaw_->GetAngle() < -0.14f);
    }

    void meetGuardAndPress() {
        hero->SetWalkSpeed(4);
        wait(2);
        CHECK_WITHIN(at().x, 59.4f, b2_linearSlop);
        CHECK(!hero->IsCrushed());
        press_->SetLinearVelocity({0, -1});
        wait(1);
        CHECK(hero->IsCrushed());
        CHECK_WITHIN(at().y, 0.0f, footing);
    }

    Way way_;
    b2ThreadPoolTaskExecutor executor_{optionsFor(way_)};
    b2Snapshot snapshot_;
    VisitCounter visits_;
    b2Body *crate_ = nullptr, *ferry_ = nullptr, *seesaw_ = nullptr, *press_ = nullptr;
    std::vector<uint64_t> hashes_;

    static b2ThreadPoolOptions optionsFor(Way way) {
        b2ThreadPoolOptions options;
        options.totalThreadCount = way == Way::threaded ? 8 : 1;
        return options;
    }
};

} // namespace

TEST_CASE("a character runs the course, with the same hashes on 1 and 8 threads and through rollbacks") {
    for (const int hertz : {30, 60, 144}) {
        CAPTURE(hertz);
        const int ghostCount = hertz == 30 ? 130 : 0;
        const std::vector<uint64_t> plain = Course(hertz, Way::plain, ghostCount).play();
        CHECK((Course(hertz, Way::threaded, ghostCount).play() == plain));
        CHECK((Course(hertz, Way::rolledBack, ghostCount).play() == plain));
    }
}
