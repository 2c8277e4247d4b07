// format_1.mbr must play in every later release. The release that wrote it saved the end of its own replay as
// format_1_end.mbw. Another simulation version may move jointed bodies elsewhere, and may lose nothing.
#include <box2d/box2d.h>
#include <doctest/doctest.h>

namespace manybox {
namespace {

int fixtureCountOf(const b2Body& body) {
    int count = 0;
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) ++count;
    return count;
}

TEST_CASE("recording format 1 plays to the world that its own release reached") {
    b2Recording recording;
    REQUIRE(recording.LoadFromFile(SOURCE_FOLDER "/unit-test/record/format_1.mbr") == b2Status::ok);
    b2World expected({0.0f, 0.0f});
    REQUIRE(expected.LoadFromFile(SOURCE_FOLDER "/unit-test/record/format_1_end.mbw") == b2Status::ok);

    b2ReplayPlayer player(recording);
    CHECK(player.GetInfo().simulationVersion == 1);
    CHECK(player.GetInfo().skippedRecords == 0);
    CHECK(player.GetWorld().GetCorrections() == 0); // the default of its day
    REQUIRE(player.Validate() == b2Status::ok);
    CHECK(player.GetFrame() == 31);

    const b2World& played = player.GetWorld();
    CHECK(played.GetBodyCount() == expected.GetBodyCount());
    CHECK(played.GetJointCount() == expected.GetJointCount());
    CHECK((played.GetGravity() == expected.GetGravity()));
    for (const b2Body* body = expected.GetBodyList(); body != nullptr; body = body->GetNext()) {
        const b2Body* twin = played.FindBody(body->GetId());
        REQUIRE(twin != nullptr);
        CHECK(twin->GetMass() == body->GetMass());
        CHECK(fixtureCountOf(*twin) == fixtureCountOf(*body));
        if (body->GetJointList() == nullptr) CHECK(b2Distance(twin->GetPosition(), body->GetPosition()) < 0.01f);
    }
}

} // namespace
} // namespace manybox
