#include "mazewars/screens/playback_screen.hpp"

#include "mazewars/hud/finale.hpp"
#include "mazewars/hud/match_mood.hpp"
#include "mazewars/hud/standings_table.hpp"
#include "mazewars/ui/widgets.hpp"

#include <fmt/format.h>

#include <utility>

namespace mazewars::screens {
namespace {

constexpr std::array playback_speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
constexpr int usual_speed = 2;
/// Any faster, the sounds run together.
constexpr double fastest_heard = 2;
constexpr client::MatchTime playback_skip = 5s;
constexpr float transport_height = 76;

} // namespace

PlaybackScreen::PlaybackScreen(const ui::Fonts& fonts, replay::Playback playback,
                               const profile::Settings& settings)
    : Screen(fonts), replay_(std::move(playback), settings),
      overlays_{.bar_height = transport_height + ui::gap}, position_(start()), speed_(usual_speed) {
}

Needs PlaybackScreen::needs() const {
    return {.backdrop = false,
            .full_rate = ended_ ? now_ - *ended_ < hud::finale_lasts : !paused_,
            .music = ended_ ? audio::Mood::Menu : hud::mood_of(replay_.display.frame())};
}

void PlaybackScreen::respond(ui::Form& form, Intents& intents) {
    const ui::Input& input = form.input();
    const Duration elapsed = std::min<Duration>(form.now() - now_, 200ms);
    now_ = form.now();
    if (!paused_ && !scrubbing_ && !jumped_) {
        position_ =
            std::min(end(), position_ + client::MatchTime(elapsed) * playback_speeds.at(speed_));
    }
    replay_.display.notice_device(input);
    overlays_.leaderboard =
        replay_.display.frame().bindings().held(profile::Action::Leaderboard, input);
    take_keys(input);
    spectating_.respond(form, replay_.display, overlays_);
    if (paused_ || ended_ || spectating_.awake(now_)) {
        declare_transport(form, intents);
    } else {
        hud::Spectating::draw_caption(form.list(),
                                      {form.window().centre().x, form.window().bottom() - 40},
                                      replay_.display.frame());
    }
    if (form.back()) {
        intents.emplace_back(Back{});
    }
    show(intents);
}

void PlaybackScreen::seek(client::MatchTime to) {
    position_ = std::clamp(to, start(), end());
    jumped_ = true;
}

void PlaybackScreen::toggle_pause() {
    paused_ = !paused_ && !ended_;
    if (ended_) {
        seek(start());
    }
}

void PlaybackScreen::change_speed(int steps) {
    speed_ = std::clamp(speed_ + steps, 0, static_cast<int>(playback_speeds.size()) - 1);
}

void PlaybackScreen::take_keys(const ui::Input& input) {
    using enum ui::Key;
    const auto either = [&](ui::Key key, ui::Key button) {
        return input.repeated(key) || input.repeated(button);
    };
    if (input.pressed(Space) || input.pressed(PadA)) {
        toggle_pause();
    } else if (either(Left, PadLeft) || either(Right, PadRight)) {
        seek(position_ + (either(Left, PadLeft) ? -playback_skip : playback_skip));
    } else if (either(Up, PadUp) || either(Down, PadDown)) {
        change_speed(either(Up, PadUp) ? 1 : -1);
    } else if (input.pressed(Home) || input.pressed(End)) {
        seek(input.pressed(Home) ? start() : end());
    } else if (input.repeated(Comma) || input.repeated(Period)) {
        paused_ = true;
        seek(position_ + Tick(input.repeated(Comma) ? -1 : 1));
    }
}

void PlaybackScreen::declare_transport(ui::Form& form, Intents& intents) {
    ui::DrawList& list = form.list();
    const ui::Rect plate = hud::hud_area(form.window()).cut_bottom(transport_height);
    hud::draw_plate(list, plate, {.plate = ui::colours::panel});
    ui::Rect room = plate.inset(10, 7);
    ui::Rect row = room.cut_bottom(hud::Spectating::controls_size.y, 2);
    declare_seek_bar(form, room);

    const auto tool = [&](ui::Icon icon, std::string_view label, std::string_view key) {
        return ui::icon_button(form, row.cut_left(row.h, 4), icon, label,
                               {.tooltip = fmt::format("{} ({})", label, key), .focusable = false});
    };
    if (tool(ui::icons::cross, "Close", "Esc")) {
        intents.emplace_back(Back{});
    }
    row.cut_left(12);
    const bool still = paused_ || ended_;
    if (tool(still ? ui::icons::play : ui::icons::pause, still ? "Play" : "Pause", "Space")) {
        toggle_pause();
    }
    row.cut_left(12);
    change_speed(tool(ui::icons::minus, "Slower", "Down") ? -1 : 0);
    list.text(row.cut_left(56, 4), fmt::format("{}×", playback_speeds.at(speed_)),
              {{ui::Face::MonoBold, 16},
               speed_ == usual_speed ? ui::colours::text : ui::colours::accent,
               ui::Align::Centre});
    change_speed(tool(ui::icons::plus, "Faster", "Up") ? 1 : 0);
    spectating_.declare_controls(form, row.cut_right(hud::Spectating::controls_size.x),
                                 replay_.display.frame());
    const auto clock = [](client::MatchTime time) {
        return hud::clock_text(std::chrono::floor<std::chrono::seconds>(time));
    };
    row.cut_left(12);
    row.cut_left(
        list.text(row, fmt::format("{} / {}", clock(position_), clock(end())), {ui::type::figures}),
        16);
    if (row.w > 140) {
        list.text(row, replay_.summary().outcome.map, {ui::type::small, ui::colours::muted});
    }
}

void PlaybackScreen::declare_seek_bar(ui::Form& form, ui::Rect rect) {
    const ui::Touch touch = form.touch(rect, "Seek", {.focusable = false});
    const ui::Rect rail = rect.inset(8, 0).centred(rect.w, 5);
    const client::MatchTime length = std::max<client::MatchTime>(end() - start(), Tick(1));
    const float pointed = std::clamp((form.input().pointer.x - rail.x) / rail.w, 0.F, 1.F);
    scrubbing_ = touch.dragging;
    if (touch.dragging) {
        seek(start() + length * pointed);
    }
    const auto share = static_cast<float>((position_ - start()) / length);
    hud::draw_bar(form.list(), rail, share, ui::colours::accent, {});
    form.list().disc({rail.x + rail.w * share, rail.centre().y}, 6 + 2 * touch.light,
                     ui::colours::text);
    if (touch.hovered || touch.dragging) {
        hud::draw_pill(
            form.list(), {rail.x + rail.w * pointed, rect.y - 22},
            hud::clock_text(std::chrono::floor<std::chrono::seconds>(start() + length * pointed)),
            ui::type::figures, ui::colours::text, {});
    }
}

void PlaybackScreen::show(Intents& intents) {
    if (std::exchange(jumped_, false)) {
        replay_.jump_to(position_);
        chat_feed_.forget();
    }
    const std::vector<protocol::RoomEvent> events =
        replay_.play_to(position_, spectating_.followed());
    chat_feed_.hear(events, replay_.display.frame().now);
    if (playback_speeds.at(speed_) <= fastest_heard) {
        std::ranges::copy(replay_.display.sounds(), std::back_inserter(intents));
    }
    ended_ = position_ >= end() ? std::optional(ended_.value_or(now_)) : std::nullopt;
}

void PlaybackScreen::draw_scene(ui::DrawList& list) const {
    if (ended_) {
        draw_ending(list, now_ - *ended_);
        return;
    }
    const ui::Rect area = hud::hud_area(list.window());
    replay_.display.draw(list, overlays_);
    if (!overlays_.leaderboard) {
        chat_feed_.draw(list, {area.x, area.bottom() - overlays_.bar_height},
                        replay_.display.frame().now);
    }
}

/// The banner, as in the match itself, and then the standings under its headline.
void PlaybackScreen::draw_ending(ui::DrawList& list, Duration age) const {
    const replay::ReplayInfo& summary = replay_.summary();
    const hud::Verdict verdict =
        summary.complete ? hud::verdict_of(summary.outcome, std::nullopt)
                         : hud::Verdict{.headline = "The recording ends here",
                                        .detail = "It was cut short before the match was over",
                                        .colour = ui::colours::text};
    replay_.display.draw_bare(list, hud::finale_dimming(age), overlays_);
    if (age < hud::finale_lasts) {
        hud::draw_finale(list, verdict, age);
        return;
    }
    ui::Rect room = hud::hud_area(list.window());
    room.cut_bottom(overlays_.bar_height);
    hud::draw_pill(list, room.cut_top(38, ui::gap).centre(), verdict.headline, ui::type::heading,
                   hud::HudPalette{}.legible(verdict.colour), {});
    hud::draw_full_leaderboard(list, replay_.display.frame(), room);
}

} // namespace mazewars::screens
