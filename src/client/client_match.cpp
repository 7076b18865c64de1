#include "client/client_match.hpp"

#include "client/interpolation.hpp"
#include "mazewars/rules/pickups.hpp"

#include <algorithm>

namespace mazewars::client {
namespace {

/// Three seconds: beyond any delay that the playout clock would choose.
constexpr std::size_t max_views = 90;

/// An ack is the low bits of a tick, so the server would take a very old one for a recent snapshot
/// that never came. Long before that it has forgotten the one that was meant.
constexpr Duration ack_lifetime = 5s;
static_assert(ack_lifetime + net::idle_timeout + protocol::max_baseline_age <
              Tick(1 << protocol::SnapshotReader::ack_bits));

constexpr float noticeable_correction = 0.05F;

} // namespace

ClientMatch::ClientMatch(const protocol::Room& room, PlayerId id, LinkHealth& health)
    : room_(room), maze_(room.level.maze), id_(id), number_(room.match_number), health_(health),
      snapshots_(number_), tracers_(maze_, id, room.match_rules.mode) {}

void ClientMatch::receive(ByteView snapshot, Instant now) {
    using Verdict = protocol::SnapshotReader::Verdict;
    const Verdict verdict = snapshots_.read(snapshot);
    health_.malformed += verdict == Verdict::Malformed ? 1 : 0;
    if (verdict != Verdict::Fresh) {
        return;
    }
    ++health_.snapshots;
    newest_arrived_ = now;
    const protocol::Snapshot& newest = *snapshots_.newest();
    playout_.arrived(newest.view.now, clock_.read(now));
    if (views_.size() == max_views) {
        views_.pop_front();
    }
    views_.push_back(newest.view);
    tracers_.learn(newest.view);
    if (newest.view.self) {
        reconcile(*newest.view.self, newest);
    } else {
        prediction_.reset();
    }
}

void ClientMatch::reconcile(const Self& self, const protocol::Snapshot& snapshot) {
    const bool respawned = std::exchange(life_, self.life) != self.life || !prediction_;
    if (!prediction_) {
        prediction_.emplace(maze_, self.body, snapshot.applied);
    }
    if (respawned) {
        controls_.heading = self.spawn_heading;
    }
    if (respawned || self.body.down) {
        tracers_.withdraw_own(self.safe_until - tuning::grace);
    }
    const float moved = prediction_->reconcile(self.body, snapshot.applied, respawned);
    health_.corrections += !respawned && !self.body.down && moved > noticeable_correction ? 1 : 0;
    command_clock_.report_backlog(snapshot.backlog);
    late_ = Step(std::max(-snapshot.backlog, 0));
    // A hit cancels the commands that were late, which is no stall.
    const Step lost = snapshot.view.now - Step(snapshot.applied) - late_;
    const bool hit = respawned || snapshot.view.now < self.safe_until - tuning::grace + Tick(4);
    held_up_.note(lost > std::exchange(time_lost_, lost) && !hit, health_);
}

void ClientMatch::steer(const Command& controls) {
    controls_ = controls;
    fire_tapped_ = fire_tapped_ || controls.fire;
    ability_tapped_ = ability_tapped_ || controls.ability;
    if (interpolated_ && interpolated_->eye) {
        interpolated_->eye->heading = controls.heading;
    }
}

std::optional<Bytes> ClientMatch::advance(Instant now) {
    if (views_.empty()) {
        return std::nullopt;
    }
    const bool may_ack = now - newest_arrived_ < ack_lifetime;
    now = clock_.read(now);
    const MatchTime shown = playout_.advance(now);
    const int due = command_clock_.advance(now);
    for (int left = due - 1; left >= 0 && prediction_ && !prediction_->is_full(); --left) {
        run_command(*prediction_, shown - MatchTime(Step(1)) * left);
    }
    draw(shown, now - std::exchange(last_advance_, now).value_or(now));
    if (due == 0) {
        return std::nullopt;
    }
    protocol::CommandBatch batch = prediction_ ? prediction_->batch() : protocol::CommandBatch{};
    batch.ack = may_ack ? snapshots_.ack() : std::nullopt;
    return protocol::encode(std::move(batch), number_);
}

void ClientMatch::run_command(Prediction& prediction, MatchTime seen_at) {
    const auto fired_at = std::chrono::round<Subtick>(seen_at);
    Command command = controls_;
    command.fire = std::exchange(fire_tapped_, false) || command.fire;
    command.ability = std::exchange(ability_tapped_, false) || command.ability;
    command.seen_at = fired_at;
    if (views_.back().now < Tick(0)) {
        command = {.heading = controls_.heading};
    }
    if (const Fired fired = prediction.run(command); fired != Fired::Nothing) {
        ++health_.shots_fired;
        const bool bounces = std::ranges::any_of(views_, [&](const View& view) {
            return pickups::held_at(view, id_, Power::Bounce, fired_at);
        });
        tracers_.add_own({.owner = id_,
                          .fired_at = fired_at,
                          .origin = eye_of(prediction.body(), maze_),
                          .heading = command.heading,
                          .ambush = fired == Fired::Ambush,
                          .bounces = static_cast<std::uint8_t>(bounces ? pickups::bounces : 0)});
    }
}

void ClientMatch::draw(MatchTime now, Duration elapsed) {
    while (views_.size() > 2 && views_[1].now <= now) {
        views_.pop_front();
    }
    const View& newest = views_.back();
    starved_.note(now > newest.now + max_extrapolation, health_);
    InterpolatedView& interpolated = interpolated_ ? *interpolated_ : interpolated_.emplace();
    interpolated.now = now;
    interpolated.view =
        view_between(views_.front(), views_.size() > 1 ? views_[1] : newest, now, maze_);
    interpolated.view.self.reset();
    interpolated.eye.reset();

    LocalHitbox player{.id = id_, .now = now};
    if (prediction_ && newest.self && !newest.self->out) {
        const auto phase = prediction_->is_full() ? 1 : static_cast<float>(command_clock_.phase());
        prediction_->fade_correction(elapsed);
        interpolated.view.self = newest.self;
        interpolated.view.self->body = prediction_->body();
        interpolated.eye = prediction_->eye(phase);
        interpolated.eye->heading = controls_.heading;

        const MatchTime own_now =
            newest.now + prediction_->lead() - late_ - MatchTime(Step(1)) * (1 - phase);
        lead_ += (own_now - now - lead_) / 16;
        player.now = now + lead_;
        player.radius = radius_of(prediction_->body().form);
        if (player.now >= newest.self->safe_until && !newest.self->body.down) {
            player.position = prediction_->exposed(phase);
        }
    }
    std::array<Team, max_members> teams{};
    for (const protocol::Member& member : room_.members) {
        teams.at(index_of(member.id)) = member.team;
        player.side = member.id == id_ ? member.side() : player.side;
    }
    // A mode that allies a role has no teams, so to a shot those who have it are the only one.
    if (const std::optional<Role> role = spec_of(room_.match_rules.mode).allied_role) {
        const auto team_by = [&](Role own) { return own == role ? Team::Blue : Team::None; };
        for (const Avatar& avatar : interpolated.view.avatars) {
            teams.at(index_of(avatar.id)) = team_by(avatar.role);
        }
        teams.at(index_of(id_)) = newest.self ? team_by(newest.self->body.role) : Team::None;
    }
    tracers_.advance(interpolated, player, teams);
}

} // namespace mazewars::client
