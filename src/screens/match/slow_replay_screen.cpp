#include "mazewars/screens/slow_replay_screen.hpp"

#include "mazewars/hud/phrases.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::screens {
namespace {

/// How much of the match is shown before the moment, and for how long its effects then play on.
constexpr client::MatchTime lead_in = 1500ms;
constexpr client::MatchTime aftermath = 450ms;
constexpr double opening_speed = 0.9;
constexpr double slowest_speed = 0.3;
/// An event may come this long before the end that it causes.
constexpr Tick deciding_ticks{3};
constexpr Angle half_of_narrowest_view = Angle::degrees(profile::Video::fields_of_view.low / 2);
constexpr float letterbox_height = 64;
constexpr float cells_in_close_up = 11;

double speed_at(client::MatchTime position) {
    return std::max(slowest_speed, opening_speed * (-position / lead_in));
}

/// Where `hit` landed, if by then its shooter had ducked behind a wall or turned away.
std::optional<Point> place_unseen(const Hit& hit, const View& before, const View& after,
                                  const Maze& maze) {
    const Avatar* shooter = client::find_avatar(after, hit.shooter);
    // By `after` the victim has respawned.
    const Avatar* victim = client::find_avatar(before, hit.victim);
    if (shooter == nullptr || victim == nullptr) {
        return std::nullopt;
    }
    const int aside = turn_between(shooter->heading, bearing(victim->position - shooter->position));
    const bool seen = std::abs(aside) <= half_of_narrowest_view.raw &&
                      in_sight(maze, shooter->position, victim->position);
    return seen ? std::nullopt : std::optional(victim->position);
}

std::optional<hud::DecidingMoment> deciding_moment_of(replay::Playback& ending) {
    const replay::ReplayInfo& summary = ending.summary();
    ending.go_to(summary.end - deciding_ticks);
    const View before = ending.view();
    const std::vector<protocol::RoomEvent> events = ending.go_to(summary.end);
    const protocol::Room& room = ending.room();
    const auto is_winner = [&](PlayerId id) {
        const protocol::Member* member = room.member(id);
        return member != nullptr && summary.outcome.won(member->side());
    };
    const std::unique_ptr<hud::ModeHud> mode = hud::make_mode_hud(room.match_rules.mode);
    std::optional<hud::DecidingMoment> by_hit;
    std::optional<hud::DecidingMoment> by_award;
    for (const protocol::RoomEvent& event : events) {
        if (const auto* hit = std::get_if<Hit>(&event); hit != nullptr && is_winner(hit->shooter)) {
            by_hit = {.title = hit->ambush ? "The winning ambush" : "The winning shot",
                      .by = hit->shooter,
                      .place = place_unseen(*hit, before, ending.view(), room.level.maze),
                      .victim = hit->victim};
        } else if (const auto* award = std::get_if<Award>(&event)) {
            const auto moment = mode->deciding_moment(*award, ending.view(), room.level.maze);
            by_award = moment && is_winner(moment->by) ? moment : by_award;
        }
    }
    return by_award ? by_award : by_hit;
}

} // namespace

SlowReplayScreen::SlowReplayScreen(const ui::Fonts& fonts, replay::Playback ending,
                                   const profile::Settings& settings)
    : Screen(fonts), replay_(std::move(ending), settings),
      moment_(deciding_moment_of(replay_.playback)),
      position_(
          std::max<client::MatchTime>(-lead_in, replay_.summary().start - replay_.summary().end)) {}

bool SlowReplayScreen::over() const {
    return !moment_ || skipped_ || position_ >= aftermath;
}

void SlowReplayScreen::respond(ui::Form& form, Intents& intents) {
    if (!moment_) {
        return;
    }
    const Duration elapsed =
        std::min<Duration>(form.now() - last_update_.value_or(form.now()), 200ms);
    last_update_ = form.now();
    position_ += client::MatchTime(elapsed) * speed_at(position_);

    if (moment_->place) {
        look_down(form, *moment_->place);
    }
    replay_.play_to(replay_.summary().end + position_,
                    moment_->place ? std::nullopt : std::optional(moment_->by));
    std::ranges::copy(replay_.display.sounds(), std::back_inserter(intents));
    draw_bars(form);

    // But for the keys that work on every screen: this is a moment to take a picture of.
    const ui::Input& input = form.input();
    const profile::Bindings& bindings = replay_.display.frame().bindings();
    skipped_ = skipped_ || (input.press && !input.press->repeat &&
                            !bindings.pressed(profile::Action::Screenshot, input) &&
                            !bindings.pressed(profile::Action::FullScreen, input));
}

void SlowReplayScreen::look_down(const ui::Form& form, Point place) {
    hud::MapView& view =
        replay_.display.overhead(form.window(), form.input().scale, {.sidebar = false});
    const ui::Vec centre = view.rect().centre();
    if (const float wanted = form.window().h / cells_in_close_up;
        view.cell_size() < 0.9F * wanted) {
        view.zoom(wanted / view.cell_size(), centre);
    }
    const glm::vec2 cells = client::to_vec(place);
    view.pan(centre - view.origin() - ui::Vec{cells.x, cells.y} * view.cell_size());
}

void SlowReplayScreen::draw_bars(ui::Form& form) const {
    ui::DrawList& list = form.list();
    ui::Rect picture = list.window();
    const ui::Rect top = picture.cut_top(letterbox_height);
    ui::Rect bottom = picture.cut_bottom(letterbox_height);
    list.fill(top, ui::colours::night);
    list.fill(bottom, ui::colours::night);
    list.text(top, moment_->title, {ui::type::title, ui::colours::warning, ui::Align::Centre});
    const protocol::Room& room = replay_.playback.room();
    const std::string by = hud::name_in(room, moment_->by);
    list.text(bottom,
              moment_->victim ? by + " hits " + hud::name_in(room, *moment_->victim) : "By " + by,
              {ui::type::heading, hud::HudPalette{}.legible(hud::colour_of(moment_->by, room)),
               ui::Align::Centre});

    bottom = bottom.inset(ui::padding, 14);
    list.text(bottom, "Replay", {ui::type::strong, ui::colours::muted});
    list.text(bottom, form.input().on_gamepad ? "Any button skips" : "Any key skips",
              {ui::type::small, ui::colours::muted, ui::Align::Right});
}

void SlowReplayScreen::draw_scene(ui::DrawList& list) const {
    if (last_update_) {
        replay_.display.draw_bare(list, 0, {.sidebar = false});
    } else {
        list.fill(list.window(), ui::colours::night);
    }
}

} // namespace mazewars::screens
