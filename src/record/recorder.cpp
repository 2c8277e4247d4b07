// The recorder's life, its frames and its callback sites.
#include "record/recorder.h"

#include "snapshot/hash.h"

namespace manybox {
namespace {

/// Bounds that have grown are written this often, so that a recovered recording has them nearly right.
constexpr uint32_t framesBetweenBounds = 64;

} // namespace

Problem Recorder::start(const char* path) {
    attempt([&] {
        writeWorldImage();
        if (world_->state.stepCount != 0) writeFirstTick(world_->state.stepCount);
        widenBounds();
        writeBounds(output_.writer());
        if (!fault_ && path != nullptr) fail(output_.streamTo(path));
        if (!fault_) fail(output_.keep());
    });
    started_ = true;
    return fault_;
}

Problem stopRecording(Recorder& recorder) {
    recorder.finish();
    const Problem fault = recorder.fault_;
    Recording& recording = recorder.recording_;
    recording.bytes = std::move(recorder.output_.bytes);
    recording.status = fault.status;
    recording.recorder = nullptr;
    recorder.world_->setObserver(nullptr);
    for (ParticleSystem* system : particleSystemsOf(*recorder.world_)) system->recorded.release();
    destroyObject(&recorder);
    return fault;
}

void dismissRecorder(const char* call, Recorder* recorder) noexcept {
    if (recorder == nullptr) return;
    const Problem fault = stopRecording(*recorder);
    tryCatch([&] { reportProblem(call, fault); }, [] {}); // a destructor has nowhere to send what the handler throws
}

/// After this, a replay's world has the hash of the game's.
void Recorder::writeEditsInPlace() {
    unwindTo(0, false);
    writeAllManifoldEdits();
    takeParticleEdits();
    writePendingShapes(world_->exposure.shapes);
}

void Recorder::finish() {
    attempt([&] {
        const bool isConfirmed = checkpoints_.empty();
        if (isConfirmed) {
            writeEditsInPlace();
            widenBounds();
        } else {
            returnToCheckpoint(0);
        }
        if (!fault_) fail(output_.keep());
        if (fault_) return;
        writeBounds(output_.writer());
        writeEnd(output_.writer(), frameCount_, Ending::whole,
                 isConfirmed ? computeHash(*world_) : checkpoints_[0].hash);
        fault_ = output_.seal();
    });
}

void Recorder::fail(b2Status status, const char* cause) { fail(makeProblem(status, "%s", cause)); }

void Recorder::fail(const Problem& problem) {
    if (!problem || fault_) return;
    fault_ = problem;
    if (!started_) return;
    fault_ = makeProblem(problem.status, "the recording ended after frame %u: %s", keptFrameCount_, problem.message);
    ByteWriter writer = output_.rewind();
    writeBounds(writer);
    writeEnd(writer, keptFrameCount_, Ending::cutShort, 0);
    output_.seal();
}

bool Recorder::beginStep(float timeStep, int32_t velocityIterations, int32_t positionIterations, bool blockSolve) {
    attempt([&] {
        unwindTo(0, false);
        takeParticleEdits();
        const StepOptions options{blockSolve, hasParticleSystems(*world_) ? world_->particles->iterations : 1};
        write<&Playback::step>(timeStep, uint32_t(velocityIterations), uint32_t(positionIterations), options);
        hash_.beginStep(*world_);
        stepping_ = true;
    });
    return blockSolve;
}

void Recorder::endStep(bool thrown) {
    // Outside a callback site, only an allocation throws.
    if (thrown && sites_.empty()) fail(b2Status::outOfMemory, "a step ran out of memory");
    attempt([&] { unwindTo(0, thrown); });
    if (!fault_ || thrown) return;
    world_->hooks.recordingStatus = fault_.status;
    reportProblem("b2World::Step", stopRecording(*this));
}

void Recorder::endFrame() {
    beginArguments();
    arguments_.u64(hash_.finish(*world_));
    writeRecord(mark::frameEnd);
    stepping_ = false;
    stage_ = 0;
    makeRoom();
    widenBounds();
    if (fault_) return;
    if (!followsTimeline_) {
        if (const Problem problem = output_.keep()) return fail(problem);
        keptFrameCount_ = frameCount_ + 1;
    }
    if (++frameCount_ % framesBetweenBounds == 0 && boundsGrew_) writeBounds(output_.writer());
}

void Recorder::widenBounds() {
    const b2AABB before = bounds_;
    for (const Tree* tree : {&world_->staticTree, &world_->movingTree})
        if (tree->itemCount() > 0) bounds_.Combine(tree->bounds());
    boundsGrew_ |= !sameBytes(before, bounds_);
}

void Recorder::writeBounds(ByteWriter& writer) {
    if (bounds_.lowerBound.x > bounds_.upperBound.x) return;
    const size_t start = beginRecord(writer, mark::bounds);
    writer.vec2(bounds_.lowerBound);
    writer.vec2(bounds_.upperBound);
    writer.endBlock(start);
    boundsGrew_ = false;
}

void Recorder::nextStage() {
    ++stage_;
    if (world_->contacts.size() > contactsBefore_.size()) attempt([&] { makeRoom(); });
}

uint32_t Recorder::enter(const CallbackSite& site) {
    const uint32_t depth = sites_.size();
    if (depth == maxSiteDepth) fail(b2Status::tooLarge, "callbacks are nested more than 256 deep");
    attempt([&] {
        if (world_->contacts.size() > contactsBefore_.size()) makeRoom();
        sites_.push(site);
        if (site.kind < CallbackSite::contactUpdates) beforeManifoldEdits({&site.first, 1});
    });
    return depth;
}

bool Recorder::leave(const CallbackSite& site, uint32_t token, bool answer) {
    if (token >= sites_.size()) fail(b2Status::unsupported, "a listener stepped the world or used a snapshot");
    attempt([&] {
        if (sites_.size() > token + 1) unwindTo(token + 1, false); // the listener has caught an inner one's throw
        if ((pushes_.wasUsed() || editedContacts_.wasUsed()) && !isEnginesOwn(site.kind)) writeNoted();
        if (site.kind == CallbackSite::manifoldEdits || site.kind == CallbackSite::stepEnd) writeActiveManifoldEdits();
        if (site.kind == CallbackSite::stepEnd) writeActivePendingShapes();
        if (site.kind == CallbackSite::particles || site.kind == CallbackSite::stepEnd) takeParticleEdits();
        if (site.kind == CallbackSite::manifoldEdit) writeManifoldIfEdited(site.first);
        if (site.kind == CallbackSite::filter && answer != masksAllow(*world_, site))
            write<&Playback::answerFilter>(answer);
        closeSite(mark::leave, false);
    });
    return answer;
}

void Recorder::closeSite(uint32_t opcode, bool thrown) {
    if (opcode == mark::escape || writtenDepth_ == sites_.size()) {
        beginArguments();
        if (opcode == mark::escape) arguments_.boolean(thrown);
        writeRecord(opcode);
        --writtenDepth_;
    }
    sites_.pop();
}

/// No call tells of a jump, nor of a throw outside a step. Until this is known, what the game does counts as done in
/// the callback site that it left. That comes to the same, since the engine has done nothing in between.
void Recorder::unwindTo(uint32_t depth, bool thrown) {
    closeThrownImmediate();
    writeNoted();
    if (depth == 0 && stepping_ && !sites_.empty() && !isEnginesOwn(sites_.back().kind)) {
        writeActiveManifoldEdits();
        writeActivePendingShapes();
        takeParticleEdits();
    }
    while (sites_.size() > depth) closeSite(mark::escape, thrown);
    if (depth == 0 && stepping_) endFrame();
}

/// An immediate callback can make no call, so one that is still open at a call has thrown.
void Recorder::closeThrownImmediate() {
    if (sites_.empty() || !isImmediate(sites_.back().kind)) return;
    writeContactEdits();
    closeSite(mark::escape, true);
}

void Recorder::beginArguments() {
    for (; writtenDepth_ < sites_.size(); ++writtenDepth_) {
        arguments_.truncate(0);
        writeArgument(nameOf(*world_, sites_[writtenDepth_], stage_));
        writeRecord(mark::enter);
    }
    arguments_.truncate(0);
}

void Recorder::writeRecord(uint32_t opcode) {
    if (arguments_.failed()) fail(arguments_.problem());
    if (fault_) return;
    ByteWriter& output = output_.writer();
    output.varint(opcode);
    output.varint(argumentBytes_.GetSize());
    output.bytes(argumentBytes_.GetData(), argumentBytes_.GetSize());
    if (output.failed()) fail(output.problem());
}

} // namespace manybox
