// A sandbox that records, and ways to look at what it recorded.
#pragma once

#include "support/sandbox.h"

#include <string>

namespace manybox::testing {

/// A frame's listing, one line for each call, indented by depth.
inline std::string listingOf(const b2ReplayPlayer& player, int frame, bool withArguments = false) {
    struct Listing {
        std::string text;
        bool withArguments;
    } listing{"", withArguments};
    const auto add = [](const b2RecordedCall& call, void* context) {
        Listing& own = *static_cast<Listing*>(context);
        own.text += std::string(size_t(call.depth), ' ') + call.name;
        own.text += own.withArguments ? std::string(": ") + call.arguments + "\n" : "\n";
    };
    player.ListCalls(frame, add, &listing);
    return listing.text;
}

inline std::string bytesOf(const b2Recording& recording) {
    return {static_cast<const char*>(recording.GetData()), recording.GetSize()};
}

/// Plays to the end, and requires that every hash matches and that the world ends with `hash`.
inline void checkReplay(const b2Recording& recording, uint64_t hash, b2TaskExecutor* executor = nullptr) {
    b2ReplayPlayer player(recording);
    player.SetExecutor(executor);
    while (player.StepFrame()) {
    }
    REQUIRE(std::string(player.GetFailure()) == "");
    REQUIRE(player.GetDivergedFrame() == -1);
    REQUIRE(player.GetFrame() == player.GetFrameCount());
    REQUIRE(player.GetWorld().ComputeHash() == hash);
}

class RecordedSandbox : public Sandbox {
public:
    b2Recording recording;

    void start() { REQUIRE(world.StartRecording(recording) == b2Status::ok); }

    /// Stops the recording, which must replay to the world as it is.
    void stopAndCheck() {
        REQUIRE(world.StopRecording() == b2Status::ok);
        checkReplay(recording, world.ComputeHash());
    }

    /// The listing of all frames.
    std::string listing() const {
        const b2ReplayPlayer player(recording);
        std::string text;
        for (int frame = 1; frame <= player.GetFrameCount() + 1; ++frame) text += listingOf(player, frame);
        return text;
    }

    bool lists(const std::string& lines) const { return listing().find(lines) != std::string::npos; }
};

} // namespace manybox::testing
