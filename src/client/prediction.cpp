#include "client/prediction.hpp"

#include "client/interpolation.hpp"
#include "mazewars/rules/tuning.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::client {

Fired Prediction::run(Command command) {
    Moved moved = move(body_, command, *maze_);
    if (command.fire && moved.fired == Fired::Nothing) {
        command.fire = false;
        moved = move(body_, command, *maze_);
    }
    if (!command.fire) {
        command.seen_at.reset();
    }
    body_before_ = std::exchange(body_, moved.body);
    pending_.push_back(command);
    return moved.fired;
}

float Prediction::reconcile(const Body& confirmed, std::int64_t applied, bool respawned) {
    constexpr float longest_fade = 1;

    for (; applied_ < applied && !pending_.empty(); ++applied_) {
        pending_.pop_front();
    }
    const Body expected = body_;
    body_ = confirmed;
    body_.heading = expected.heading;
    for (const Command& command : pending_) {
        body_before_ = std::exchange(body_, move(body_, command, *maze_).body);
    }
    const glm::vec2 miss = to_vec(expected.position - body_.position);
    correction_ += miss;
    if (respawned || glm::length(correction_) > longest_fade) {
        correction_ = {};
        body_before_ = body_;
    }
    return glm::length(miss);
}

void Prediction::fade_correction(Duration elapsed) {
    constexpr MatchTime half_life = 60ms;
    correction_ *= static_cast<float>(std::exp2(-(elapsed / half_life)));
}

Eye Prediction::eye(float phase) const {
    const glm::vec2 exact =
        glm::mix(to_vec(eye_of(body_before_, *maze_)), to_vec(eye_of(body_, *maze_)), phase);
    const glm::vec2 faded = exact + correction_;
    const bool in_wall = maze_->is_wall(
        {static_cast<int>(std::floor(faded.x)), static_cast<int>(std::floor(faded.y))});
    const float lean = glm::mix<float>(body_before_.lean, body_.lean, phase);
    return {in_wall ? exact : faded, body_.heading, lean / tuning::peek_takes.count()};
}

Point Prediction::exposed(float phase) const {
    return between(exposed_at(body_before_, *maze_), exposed_at(body_, *maze_), phase);
}

protocol::CommandBatch Prediction::batch() const {
    return {.first = applied_, .commands = {pending_.begin(), pending_.end()}};
}

} // namespace mazewars::client
