#include "mazewars/harness/bot_player.hpp"

namespace mazewars::harness {

BotPlayer::InMatch::InMatch(const protocol::Room& room, const protocol::Member& me, Skill skill,
                            std::uint64_t seed)
    : number(room.match_number), maze(room.level.maze),
      bot({maze, room.match_rules, me.id, me.team, skill, seed},
          static_cast<int>(seed % bots::names().size())) {}

void BotPlayer::steer(client::Client& client, Instant now) {
    const client::InterpolatedView* interpolated = client.interpolated();
    const protocol::Member* me = client.me();
    if (interpolated == nullptr || me == nullptr || !interpolated->view.self) {
        return;
    }
    const protocol::Room& room = client.room();
    // A bot's tables have no place for a cell outside the maze, where a hostile server may put it.
    if (room.level.maze.is_wall(cell_at(interpolated->view.self->body.position))) {
        return;
    }
    if (!match_ || match_->number != room.match_number) {
        match_ = std::make_unique<InMatch>(room, *me, skill_, seed_);
    }
    // Frames come a little early as often as late.
    constexpr Duration leeway = 4ms;
    const std::uint8_t life = interpolated->view.self->life;
    const bool respawned = std::exchange(match_->life, life) != life;
    if (respawned || now + leeway >= match_->planned_at + std::chrono::round<Duration>(Tick(1))) {
        View view = interpolated->view;
        view.self->body.heading = client.heading();
        std::vector<PlayerId> allies;
        for (const protocol::Member& member : room.members) {
            if (allied(member.team, me->team)) {
                allies.push_back(member.id);
            }
        }
        if (const auto order = match_->bot.order(view, allies); order && gives_orders) {
            client.give_order(*order);
        }
        match_->plan = match_->bot.think(view, allies);
        match_->planned_at = now;
    }
    client.steer(match_->plan.at(now + leeway - match_->planned_at < Step(1) ? 0 : 1));
}

} // namespace mazewars::harness
