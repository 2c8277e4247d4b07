#include "replay/player.h"

#include "api/mode.h"
#include <algorithm>

namespace manybox {
namespace {

/// The last that is before a position.
uint32_t loadBefore(const RecordingIndex& contents, uint32_t position) {
    const auto isBefore = [&](const RecordingIndex::Cursor& load) { return load.position < position; };
    return uint32_t(std::partition_point(contents.loads.begin(), contents.loads.end(), isBefore) -
                    contents.loads.begin()) -
           1;
}

} // namespace

Player::Player(const b2ReplayLimits& limits)
    : world(WorldSetup::emptyWorld()), replayer(world, world.m_world, contents, gameSnapshots, limits) {
    if (!world.m_world->isStandIn) world.m_world->setObserver(&replayer);
}

Player::~Player() {
    if (!world.m_world->isStandIn) world.m_world->setObserver(nullptr);
}

void Player::open(const b2Recording& recording) {
    if (recording.IsRecording())
        return fail(makeProblem(b2Status::locked, "a world is writing to it: stop that first"));
    if (recording.GetSize() == 0)
        return fail(makeProblem(b2Status::invalidArgument, "it is empty, or went straight to a file"));
    if (world.m_world->isStandIn) return fail(makeProblem(b2Status::outOfMemory, "there is no memory for a world"));
    if (const Problem problem = contents.open(recording.GetData(), recording.GetSize())) return fail(problem);
    isOpen_ = true;
    seek(0);
}

void Player::fail(const Problem& problem) {
    stuck_ = true;
    if (failure) return;
    failure = problem;
    failureIsNews = true;
    failedFrame = isOpen_ && at_.position >= contents.frames[0] ? int32_t(at_.frame + 1) : 0;
}

bool Player::isBeforeStep() const {
    return !stuck_ && contents.recordAt(contents.skipMetadata(at_.position)).opcode == opcodeOf<&Playback::step>;
}

bool Player::concludeCall(uint32_t frame) {
    if (replayer.problem) return fail(replayer.problem), false;
    if (std::exchange(replayer.differs, false) && contents.info.hashesComparable)
        divergedFrame = divergedFrame < 0 ? int32_t(frame) : b2Min(divergedFrame, int32_t(frame));
    return true;
}

bool Player::stepCall(bool notify) {
    if (stuck_) return false;
    const uint32_t position = contents.skipMetadata(at_.position);
    const uint32_t opcode = contents.recordAt(position).opcode;
    if (opcode == mark::end) {
        if (contents.ending == Ending::whole && world.ComputeHash() != contents.finalHash) replayer.differs = true;
        concludeCall(at_.frame);
        return false;
    }

    const bool isStart = position < contents.frames[0];
    replayer.lenient = !contents.info.hashesComparable || (divergedFrame >= 0 && at_.frame >= uint32_t(divergedFrame));
    stuck_ = true; // until the call is through
    RecordingIndex::Cursor next{replayer.replay(position, notify), at_.frame, isStart ? 0 : at_.call + 1};
    if (opcode == opcodeOf<&Playback::step> && !replayer.problem) {
        const Record frameEnd = contents.recordAt(contents.skipMetadata(next.position));
        replayer.checkFrame(frameEnd);
        next = {frameEnd.end, at_.frame + 1, 0};
    }
    if (!concludeCall(isStart ? 0 : b2Min(at_.frame + 1, uint32_t(contents.info.frameCount)))) return false;
    stuck_ = false;
    at_ = next;

    const bool loaded = opcode == opcodeOf<&Playback::loadWorld>;
    if (loaded) {
        load_ = loadBefore(contents, at_.position);
        keyframes.clear(at_.position);
    }
    if (loaded || at_.call == 0) keyframes.offer(world, at_, loaded);
    return true;
}

bool Player::stepFrame(bool notify) {
    const uint32_t frame = at_.frame;
    while (at_.frame == frame)
        if (!stepCall(notify)) return false;
    return true;
}

/// Goes to the nearest place from which `position` can be played, which may be where the player is.
void Player::jumpTowards(uint32_t position, bool fromStart) {
    const uint32_t load = loadBefore(contents, position);
    const Keyframes::Keyframe* keyframe = load == load_ ? keyframes.findUpTo(position) : nullptr;
    const uint32_t nearest = keyframe != nullptr ? keyframe->cursor.position : contents.loads[load].position;
    if (!stuck_ && !fromStart && nearest <= at_.position && at_.position <= position) return;

    replayer.prepareForJump();
    replayer.differs = false;
    // A restore is refused if the user has loaded another world into this one.
    const bool restored = keyframe != nullptr && world.RestoreSnapshot(keyframe->snapshot) == b2Status::ok;
    at_ = restored ? keyframe->cursor : contents.loads[load];
    if (!restored) load_ = nullIndex;
    keyframes.noteJump(at_.position);
    stuck_ = false;
}

bool Player::seek(uint32_t frame, bool fromStart) {
    const uint32_t position = contents.frames[frame];
    jumpTowards(position, fromStart);
    while (at_.position < position)
        if (!stepCall(false)) return false;
    return true;
}

} // namespace manybox
