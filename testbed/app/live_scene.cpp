#include "app/live_scene.h"

#include <utility>

namespace app {

LiveScene::LiveScene(const scenes::SceneType& type, const Settings& settings)
    : settings_(settings), simulation_(std::make_unique<scenes::Simulation>(type)) {}

LiveScene::LiveScene(std::unique_ptr<scenes::SavedWorld> file, const Settings& settings)
    : LiveScene(file->type(), settings) {
    file_ = std::move(file);
}

void LiveScene::reset() {
    const auto before = std::exchange(simulation_, std::make_unique<scenes::Simulation>(type()));
    hand = {};
    bomb = {};
    past_ = {};
    scenes::applySettings(simulation_->scene(), scenes::currentSettings(before->scene()));
    world().SetSolver(before->world().GetSolver());
    world().SetAllowSleeping(before->world().GetAllowSleeping());
    world().SetWarmStarting(before->world().GetWarmStarting());
    world().SetContinuousPhysics(before->world().GetContinuousPhysics());
    world().SetSubStepping(before->world().GetSubStepping());
}

void LiveScene::keepPresent() { past_.keep(*simulation_, hand, bomb, size_t(settings_.rewindMebibytes) << 20); }

void LiveScene::rewindTo(int step) {
    if (past_.isEmpty() || past_.lastStep() < simulation_->stepIndex()) keepPresent();
    if (past_.isEmpty()) return;
    const Past::Moment& moment = past_.at(step);
    if (moment.step == simulation_->stepIndex() || moment.checkpoint.restore(*simulation_) != b2Status::ok) return;
    bomb = moment.bomb;
    hand = moment.hand;
    hand.release(world());
}

void LiveScene::startCheck() {
    scenes::CheckOptions options;
    options.settings = scenes::currentSettings(simulation_->scene());
    options.solver = world().GetSolver();
    check_ = std::make_unique<scenes::ReproducibilityCheck>(type(), options);
    checking_ = true;
}

void LiveScene::advanceCheck(float milliseconds) {
    const b2Timer timer;
    while (isChecking() && timer.GetMilliseconds() < milliseconds) checking_ = check_->advance();
}

} // namespace app
