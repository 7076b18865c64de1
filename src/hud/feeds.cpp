#include "mazewars/hud/feeds.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/phrases.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace mazewars::hud {
namespace {

constexpr ui::Icon shot_icon{"M3 12 14 12 D18 12 3.4"};
constexpr ui::Icon ambush_icon{"M2 6 11 6 11 18 2 18 Z M11 12 15 12 D19.5 12 3.4"};

} // namespace

void HitFeed::take(const Hit& hit, const HudFrame& frame) {
    std::erase_if(entries_, [&](const Entry& entry) { return frame.now - entry.at >= lasts; });
    if (entries_.size() == most) {
        const auto others = std::ranges::find(entries_, false, &Entry::own);
        entries_.erase(others != entries_.end() ? others : entries_.begin());
    }
    entries_.push_back({frame.now, hit, name_in(*frame.room, hit.shooter),
                        name_in(*frame.room, hit.victim),
                        hit.shooter == frame.marked_id() || hit.victim == frame.marked_id()});
}

void HitFeed::draw(ui::DrawList& list, const HudFrame& frame, ui::Rect room) const {
    constexpr float pitch = 26;
    constexpr float trim = 48;
    const float longest_name = (room.w - trim) / 2;
    const HudPalette& palette = frame.palette;
    const ui::Font font{ui::Face::Bold, 14};
    float bottom = room.bottom();
    for (const Entry& entry : std::views::reverse(entries_)) {
        const Hit& hit = entry.hit;
        const float opacity = presence(frame.now - entry.at, lasts);
        if (opacity <= 0 || bottom - pitch < room.y) {
            break;
        }
        const std::string shooter =
            hit.shell ? ui::elided(list.fonts(), entry.shooter, font, longest_name - 20) + "'s tank"
                      : ui::elided(list.fonts(), entry.shooter, font, longest_name);
        const std::string victim = ui::elided(list.fonts(), entry.victim, font,
                                              room.w - trim - list.fonts().width(shooter, font));
        const float width =
            list.fonts().width(shooter, font) + list.fonts().width(victim, font) + trim;
        const ui::Rect plate{room.right() - width, bottom - pitch + 3, width, pitch - 3};
        HudPalette marked = palette;
        if (entry.own) {
            marked.edge = hit.shooter == frame.marked_id() ? palette.good : palette.danger;
        }
        draw_plate(list, plate, marked, opacity);
        const auto style = [&](PlayerId id, Team team) {
            return ui::TextStyle{
                font, faded(palette.legible(member_colour(id, team, *frame.room)), opacity)};
        };
        const float y = plate.centre().y;
        const float x =
            plate.x + 9 +
            list.text_at({plate.x + 9, y}, shooter, style(hit.shooter, hit.shooter_team));
        list.icon({x + 6, y - 9, 18, 18}, hit.ambush ? ambush_icon : shot_icon,
                  faded(hit.ambush ? palette.warning : palette.muted, opacity));
        list.text_at({x + 30, y}, victim, style(hit.victim, hit.victim_team));
        bottom -= pitch;
    }
}

std::optional<Announcer::Leader> Announcer::leader_in(const HudFrame& frame) {
    const protocol::Outcome& standings = frame.standings;
    const GoalCard goal = frame.mode->goal(frame.room->match_rules);
    if (standings.players.size() < 2 || !goal.by_points) {
        return std::nullopt;
    }
    const auto [side, tally] = contenders_in(standings).front();
    // Between teams the lead changes with each of the first hits, and means nothing yet.
    if (tally.score <= (standings.teams.empty() ? 0 : goal.score / 10)) {
        return std::nullopt;
    }
    const protocol::Member* me =
        frame.self() != nullptr ? frame.member(frame.subject_id()) : nullptr;
    return Leader{name_of_side(standings, side), me != nullptr && me->side() == side,
                  tally.score + goal.step_points >= goal.score ? goal.step : ""};
}

void Announcer::follow(const HudFrame& frame) {
    const std::chrono::seconds limit = frame.room->match_rules.time_limit;
    const client::MatchTime left = limit - frame.interpolated.now;
    for (const auto& [mark, words] :
         {std::pair{60s, "One minute left"}, {10s, "Ten seconds left"}}) {
        if (limit > mark && time_left_ && *time_left_ > mark && left <= mark) {
            say(words, false, frame.now);
        }
    }
    time_left_ = left;

    const std::optional<Leader> before = std::exchange(leader_, leader_in(frame));
    if (!leader_) {
        return;
    }
    const bool changed = !before || before->name != leader_->name;
    if (const std::string_view step = leader_->needs_one;
        !step.empty() && (changed || before->needs_one.empty())) {
        say(leader_->own ? fmt::format("One more {} to win", step)
                         : fmt::format("{} needs one more {}", leader_->name, step),
            leader_->own, frame.now);
    } else if (changed && leader_->own) {
        say(frame.standings.teams.empty() ? "You take the lead" : "Your team takes the lead", true,
            frame.now);
    } else if (changed && before && before->own) {
        say(leader_->name + " takes the lead", false, frame.now);
    }
}

void Announcer::say(std::string text, bool good, Instant now) {
    text_ = std::move(text);
    good_ = good;
    said_ = now;
}

void Announcer::draw(ui::DrawList& list, const HudFrame& frame, ui::Vec centre) const {
    if (!text_.empty()) {
        draw_pill(list, centre, text_, {ui::Face::Bold, 20},
                  good_ ? frame.palette.good : frame.palette.warning, frame.palette,
                  presence(frame.now - said_, lasts));
    }
}

} // namespace mazewars::hud
