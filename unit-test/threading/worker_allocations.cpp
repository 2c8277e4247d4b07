// b2Alloc is the game's code and need not be thread-safe, so a step may call it only on the calling thread.
//
// This program defines all that base/default_allocator.cpp does, so the linker leaves that file in the library.
#include "threading/crowd.h"
#include "threading/witness.h"

#include <cstdio>
#include <cstdlib>

using namespace manybox;
using namespace manybox::testing;

namespace {

thread_local bool isCallingThread = false;
Relaxed<int> callsHere, callsElsewhere;

void countCall() { (isCallingThread ? callsHere : callsElsewhere).add(1); }

/// Workers set up these impacts themselves, since nobody listens.
void rainOnGround(b2TaskExecutor& executor) {
    b2World world({0, -10});
    b2BodyDef def;
    b2EdgeShape ground;
    ground.SetTwoSided({-1, 0}, {400, 0});
    world.CreateBody(&def)->CreateFixture(&ground, 0);
    b2CircleShape drop;
    drop.m_radius = 0.2f;
    def.type = b2_dynamicBody;
    def.linearVelocity = {0, -60};
    for (int i = 0; i < 400; ++i) {
        def.position = {float(i), 0.7f + float(i % 3)};
        world.CreateBody(&def)->CreateFixture(&drop, 1);
    }
    for (int step = 0; step < 3; ++step) world.Step(1.0f / 60, 4, 2, executor);
}

} // namespace

void* b2Alloc_Default(int32 size) {
    countCall();
    return std::malloc(size_t(size));
}

void b2Free_Default(void* mem) {
    countCall();
    std::free(mem);
}

int main() {
    isCallingThread = true;
    b2ThreadPoolTaskExecutor executor(threads(3));
    Crowd crowd;
    Witness witness(crowd.world);
    const int callsBefore = callsHere.get();
    int stepsWithWorkers = 0;
    for (int step = 0; step < 2 * Crowd::usualSteps; ++step) {
        Attendance attendance;
        witness.immediate = [&](Callback /*callback*/, b2Contact* contact, uint32 threadId) {
            attendance.sign(threadId);
            return contact->GetFixtureA()->GetShape()->m_radius > 0 && contact->GetManifold()->pointCount > 0;
        };
        if (step == Crowd::usualSteps) crowd.world.SetSolver(b2Solver::rigid);
        crowd.step(&executor);
        stepsWithWorkers += attendance.workerCalls() > 0 ? 1 : 0;
    }
    const int callsInSteps = callsHere.get() - callsBefore;
    rainOnGround(executor);
    std::printf("%d steps with workers; %d calls on the calling thread, %d on others\n", stepsWithWorkers, callsInSteps,
                callsElsewhere.get());
    return stepsWithWorkers > 0 && callsInSteps > 0 && callsElsewhere.get() == 0 ? 0 : 1;
}
