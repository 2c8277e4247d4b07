// b2Recording, and the methods of b2World that start and stop one.
#include "api/world_checks.h"
#include "record/recorder.h"

#include <box2d/b2_recording.h>

using namespace manybox;

namespace {

const b2Buffer* bytesOf(const Recording* recording) {
    if (recording == nullptr) return nullptr;
    return recording->recorder != nullptr ? &recording->recorder->bytes() : &recording->bytes;
}

bool isWriting(const Recorder* recorder) { return recorder != nullptr && recorder->status() == b2Status::ok; }

void destroy(Recording* recording) {
    if (recording == nullptr) return;
    if (recording->recorder != nullptr) awaitBatch(recording->recorder->world());
    dismissRecorder("b2Recording::~b2Recording", recording->recorder);
    destroyObject(recording);
}

b2Status checkStopped(const char* call, const Recording* recording) {
    if (recording == nullptr || !isWriting(recording->recorder)) return b2Status::ok;
    return reportError(b2Status::locked, call, "a world is writing to the recording: stop it first");
}

b2Status prepare(const char* call, Recording*& recording) {
    if (recording != nullptr) return checkStopped(call, recording);
    return guardMemory(call, [&] { recording = createObject<Recording>(); });
}

/// `read(b2Buffer&)` fetches the bytes, and returns a Problem.
template <class Read>
Problem takeBytes(Recording& recording, bool recover, Read read) {
    b2Buffer bytes;
    Envelope envelope{};
    Problem problem = read(bytes);
    if (!problem)
        problem = recover ? recoverRecording(bytes) : openRecording(bytes.GetData(), bytes.GetSize(), envelope);
    if (problem) return problem;
    dismissRecorder("b2Recording::Load", recording.recorder);
    recording.bytes = std::move(bytes);
    recording.status = b2Status::ok;
    return {};
}

b2Status load(const char* call, Recording*& recording, bool recover, const void* data, size_t size) {
    if (size > 0 && !checkNotNull(call, "data", data)) return b2Status::invalidArgument;
    if (const b2Status status = prepare(call, recording); status != b2Status::ok) return status;
    return reportProblem(call, takeBytes(*recording, recover, [&](b2Buffer& bytes) {
                             ByteWriter writer(bytes);
                             writer.bytes(data, size);
                             return writer.problem();
                         }));
}

b2Status load(const char* call, Recording*& recording, bool recover, const char* path) {
    if (!checkNotNull(call, "path", path)) return b2Status::invalidArgument;
    if (const b2Status status = prepare(call, recording); status != b2Status::ok) return status;
    const auto read = [&](b2Buffer& bytes) { return readFile(path, recordingFormat, bytes); };
    return reportProblem(call, takeBytes(*recording, recover, read));
}

constexpr const char* startCall = "b2World::StartRecording";

b2Status start(World& world, Recording*& recording, const char* path) {
    if (!checkOutsideListeners(startCall, world)) return b2Status::locked;
    if (world.hooks.observer != nullptr && recorderOf(world) == nullptr)
        return reportError(b2Status::unsupported, startCall, "the world belongs to a b2ReplayPlayer");
    if (isWriting(recorderOf(world)))
        return reportError(b2Status::locked, startCall, "the world is recording already: stop it first");
    if (const b2Status status = prepare(startCall, recording); status != b2Status::ok) return status;
    dismissRecorder(startCall, recorderOf(world));
    dismissRecorder(startCall, recording->recorder);

    Recorder* recorder = nullptr;
    const b2Status status = guardMemory(startCall, [&] { recorder = createObject<Recorder>(world, *recording); });
    if (status != b2Status::ok) return status;
    if (const Problem problem = recorder->start(path)) {
        destroyObject(recorder);
        return reportProblem(startCall, problem);
    }
    recording->bytes = b2Buffer();
    world.hooks.recordingStatus = b2Status::ok;
    world.setObserver(recording->recorder = recorder);
    return b2Status::ok;
}

} // namespace

b2Status b2World::StartRecording(b2Recording& recording) { return start(*m_world, recording.m_recording, nullptr); }

b2Status b2World::StartRecording(b2Recording& recording, const char* path) {
    if (!checkNotNull(startCall, "path", path)) return b2Status::invalidArgument;
    return start(*m_world, recording.m_recording, path);
}

b2Status b2World::StopRecording() {
    constexpr const char* call = "b2World::StopRecording";
    if (!checkEditable(call, *m_world)) return b2Status::locked;
    Recorder* recorder = recorderOf(*m_world);
    if (recorder != nullptr) return reportProblem(call, stopRecording(*recorder));
    return std::exchange(m_world->hooks.recordingStatus, b2Status::ok); // the step that met the fault has reported it
}

b2Recording::b2Recording() : m_recording(nullptr) {}
b2Recording::~b2Recording() { destroy(m_recording); }
b2Recording::b2Recording(b2Recording&& other) noexcept : m_recording(std::exchange(other.m_recording, nullptr)) {}

b2Recording& b2Recording::operator=(b2Recording&& other) noexcept {
    if (this != &other) destroy(std::exchange(m_recording, std::exchange(other.m_recording, nullptr)));
    return *this;
}

bool b2Recording::IsRecording() const { return m_recording != nullptr && isWriting(m_recording->recorder); }

b2Status b2Recording::GetStatus() const {
    if (m_recording == nullptr) return b2Status::ok;
    return m_recording->recorder != nullptr ? m_recording->recorder->status() : m_recording->status;
}

const void* b2Recording::GetData() const { return GetSize() > 0 ? bytesOf(m_recording)->GetData() : nullptr; }
size_t b2Recording::GetSize() const { return m_recording != nullptr ? bytesOf(m_recording)->GetSize() : 0; }

b2Status b2Recording::SaveToFile(const char* path) const {
    constexpr const char* call = "b2Recording::SaveToFile";
    if (!checkNotNull(call, "path", path)) return b2Status::invalidArgument;
    if (const b2Status status = checkStopped(call, m_recording); status != b2Status::ok) return status;
    if (GetSize() == 0)
        return reportError(b2Status::invalidArgument, call, "the recording is empty, or went straight to a file");
    return reportProblem(call, writeFile(path, GetData(), GetSize()));
}

b2Status b2Recording::Load(const void* data, size_t size) {
    return load("b2Recording::Load", m_recording, false, data, size);
}

b2Status b2Recording::Recover(const void* data, size_t size) {
    return load("b2Recording::Recover", m_recording, true, data, size);
}

b2Status b2Recording::LoadFromFile(const char* path) {
    return load("b2Recording::LoadFromFile", m_recording, false, path);
}

b2Status b2Recording::RecoverFromFile(const char* path) {
    return load("b2Recording::RecoverFromFile", m_recording, true, path);
}
