#include "mazewars/screens/match_screen.hpp"

#include "mazewars/hud/finale.hpp"
#include "mazewars/hud/match_mood.hpp"
#include "screens/ladder/attempt_panels.hpp"
#include "screens/ladder/medals.hpp"
#include "screens/room_controls.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

namespace mazewars::screens {

MatchScreen::MatchScreen(const ui::Fonts& fonts, const client::Client& client,
                         const profile::Settings& settings, hud::ChatBox& chat,
                         const ladder::Attempt* attempt)
    : Screen(fonts), client_(&client), settings_(&settings), attempt_(attempt), prompt_(chat),
      menu_(
          client.room(), [&client](const std::string& name) { return client.ignores(name); },
          [&client] { return client.bans(); }, settings, attempt) {}

Needs MatchScreen::needs() const {
    return {.backdrop = false,
            .captured_mouse = has_the_mouse(),
            .full_rate = true,
            .music = display_ ? hud::mood_of(display_->frame()) : audio::Mood::Silent};
}

bool MatchScreen::alone() const {
    return people_in(client_->room()) == 1;
}

bool MatchScreen::watching() const {
    // A player who is out has no body.
    const client::InterpolatedView* view = client_->interpolated();
    return (client_->me() != nullptr && client_->me()->spectator) ||
           (view != nullptr && !view->eye);
}

void MatchScreen::hand_events(std::vector<protocol::RoomEvent> events) {
    constexpr auto most = static_cast<std::ptrdiff_t>(client::Client::max_waiting_events);
    std::ranges::move(events, std::back_inserter(events_));
    if (std::ssize(events_) > most) {
        events_.erase(events_.begin(), events_.end() - most);
    }
}

void MatchScreen::respond(ui::Form& form, Intents& intents) {
    const ui::Input& input = form.input();
    // A stalled frame must not spin the player round.
    const Duration elapsed = std::min<Duration>(form.now() - now_, 100ms);
    time_paused_ += client_->paused() && display_ ? form.now() - now_ : Duration{};
    now_ = form.now();
    if (client_->me() == nullptr) {
        return;
    }
    const client::LinkHealth health = client_->health();
    link_.follow(health.stats, now_, health.relayed);
    follow_ending(intents);
    if (finale_) {
        chat(form, intents);
        return;
    }
    if (in_control()) {
        take_shortcuts(input, intents);
    }
    if (input.focus_lost && alone() && !menu_.is_open()) {
        menu_.open();
    }
    overlays_.leaderboard =
        in_control() && settings_->controls.bindings.held(profile::Action::Leaderboard, input);
    if (display_) {
        display_->kill_cam().respond(input);
    }
    const Command steered = steer(input, elapsed);
    intents.emplace_back(Steer{steered});
    if (display_) {
        display_->notice_device(input);
        command(form, intents);
    }
    if (display_ && watching() && in_control()) {
        watch(form);
    }
    follow_match(steered.heading, intents);
    if (display_ && has_the_mouse() &&
        settings_->controls.bindings.pressed(profile::Action::Use, input)) {
        if (const std::optional<Order> order = display_->frame().mode->use(display_->frame())) {
            intents.emplace_back(*order);
        }
    }

    if (menu_.is_open()) {
        menu_.respond(form, *client_->me(), client_->paused(), intents);
    } else {
        chat(form, intents);
        if (client_->paused() && !alone()) {
            const hud::HudPalette palette;
            hud::draw_pill(form.list(), form.window().centre() - ui::Vec{0, 70}, "Paused",
                           {ui::Face::Bold, 32}, palette.text, palette);
        }
    }
    ask_for_pause(intents);
}

void MatchScreen::ask_for_pause(Intents& intents) {
    const bool wanted = menu_.is_open() && alone();
    // It is asked again if need be, since a server ignores requests that come too fast.
    if (wanted != pause_asked_ ||
        (alone() && wanted != client_->paused() && now_ - pause_asked_at_ > 1s)) {
        pause_asked_ = wanted;
        pause_asked_at_ = now_;
        intents.emplace_back(protocol::Request{protocol::SetPaused{wanted}});
    }
}

void MatchScreen::chat(ui::Form& form, Intents& intents) {
    if (!prompt_.is_open()) {
        return;
    }
    if (const std::optional<protocol::Say> say = prompt_.type(
            form, chat_corner(form.window()), client_->room(), client_->me()->team != Team::None)) {
        intents.emplace_back(protocol::Request{*say});
    }
}

void MatchScreen::take_shortcuts(const ui::Input& input, Intents& intents) {
    using enum profile::Action;
    const profile::Bindings& bindings = settings_->controls.bindings;
    // Escape always leads out, whatever has been done to the bindings.
    const bool escape = input.pressed(ui::Key::Escape) && !bindings.owner_of(ui::Key::Escape);
    if (input.pressed(ui::Key::Escape) && commanding() && mode_controls()->takes_escape()) {
        return;
    }
    if (overlays_.large_map && input.pressed(ui::Key::Escape)) {
        overlays_.large_map = false;
    } else if (escape || bindings.pressed(Menu, input)) {
        menu_.open();
    } else if (bindings.pressed(Chat, input) || bindings.pressed(TeamChat, input)) {
        prompt_.open(bindings.pressed(TeamChat, input));
    } else if (bindings.pressed(Map, input) && !watching() && !commanding()) {
        overlays_.large_map = !overlays_.large_map;
    } else if (bindings.pressed(CloseUp, input) && display_ && display_->frame().subject) {
        profile::Video video = settings_->video;
        video.minimap_close_up = !video.minimap_close_up;
        intents.emplace_back(StoreSettings{video});
    } else if (bindings.pressed(NetworkGraph, input)) {
        graph_shown_ = !graph_shown_;
    }
}

Command MatchScreen::steer(const ui::Input& input, Duration elapsed) {
    const Angle heading = client_->heading();
    const Command wanted = has_the_mouse() && !input.focus_lost
                               ? steering_.steer(input, settings_->controls, heading, elapsed)
                               : steering_.rest(input, heading);
    // Nobody walks blind. A key that is still held takes effect again on arrival.
    return in_kill_cam() ? Command{.heading = heading} : wanted;
}

void MatchScreen::command(ui::Form& form, Intents& intents) {
    hud::ControlOutput output = display_->command(form, overlays_, in_control());
    std::ranges::move(output.orders, std::back_inserter(intents));
    std::ranges::copy(output.cues, std::back_inserter(intents));
    if (output.learnt != nullptr) {
        intents.emplace_back(StoreSettings{StoreSettings::HintSeen{output.learnt}});
    }
    overlays_.large_map = overlays_.large_map && !commanding();
}

void MatchScreen::follow_match(Angle heading, Intents& intents) {
    const protocol::Member& me = *client_->me();
    const std::vector<protocol::RoomEvent> events = std::exchange(events_, {});
    chat_feed_.hear(events, now_);
    menu_.hear(events, me);
    for (const protocol::RoomEvent& item : events) {
        if (const auto* line = std::get_if<protocol::ChatLine>(&item);
            line != nullptr && !line->name.empty()) {
            intents.emplace_back(audio::Cue{audio::Sound::Chat});
            break;
        }
    }

    if (client_->interpolated() == nullptr) {
        return;
    }
    // The client gets this update's `Steer` only afterwards. Waiting for it would delay turning by
    // a frame.
    client::InterpolatedView view = *client_->interpolated();
    if (view.eye) {
        view.eye->heading = heading;
    }
    if (!display_) {
        display_.emplace(client_->room(), *settings_);
    }
    overlays_.bar_height = watching() ? hud::Spectating::controls_size.y + 22 : 0;
    display_->play_as(me.spectator ? std::nullopt : std::optional(me.id));
    display_->show(view, events, watching() ? spectating_.followed() : me.id, now_ - time_paused_);
    std::ranges::copy(display_->sounds(), std::back_inserter(intents));
    if (has_the_mouse() && !overlays_.leaderboard && !overlays_.large_map) {
        if (const profile::HintFlag seen = hints_.follow(display_->frame())) {
            intents.emplace_back(StoreSettings{StoreSettings::HintSeen{seen}});
        }
    }
}

void MatchScreen::follow_ending(Intents& intents) {
    const protocol::Room& room = client_->room();
    if (std::exchange(match_number_, room.match_number) != room.match_number) {
        display_.reset();
        finale_.reset();
    }
    if (finale_ || room.phase == protocol::Phase::Playing || !room.outcome) {
        return;
    }
    finale_ = {attempt_ != nullptr ? verdict_of(*attempt_)
                                   : hud::verdict_of(*room.outcome, client_->me()->id),
               now_};
    const bool lost = finale_->verdict.kind == hud::Verdict::Kind::Lost;
    intents.emplace_back(audio::Cue{lost ? audio::Sound::Defeat : audio::Sound::Victory});
    intents.emplace_back(Steer{{.heading = client_->heading()}});
    menu_.close();
}

void MatchScreen::watch(ui::Form& form) {
    spectating_.respond(form, *display_, overlays_);
    const hud::HudFrame& frame = display_->frame();
    const ui::Vec size = hud::Spectating::controls_size;
    const ui::Vec centre{form.window().centre().x,
                         form.window().bottom() - hud::margin - 7 - size.y / 2};
    if (spectating_.awake(now_)) {
        const ui::Rect controls = ui::Rect::around(centre, size.x, size.y);
        hud::draw_plate(form.list(), controls.inset(-7), {.plate = ui::colours::panel});
        spectating_.declare_controls(form, controls, frame);
    } else {
        hud::Spectating::draw_caption(form.list(), centre, frame);
    }
}

bool MatchScreen::over() const {
    const protocol::Phase phase = client_->room().phase;
    // In the lobby the room's maze may be the next one, so the last frame cannot be held.
    return phase == protocol::Phase::Lobby ||
           (phase == protocol::Phase::Finished && !prompt_.is_open() &&
            (!display_ || (finale_ && now_ - finale_->began >= hud::finale_lasts)));
}

ui::Vec MatchScreen::chat_corner(ui::Rect window) const {
    const ui::Rect area = hud::hud_area(window);
    const float panel = attempt_ != nullptr && !commanding() ? goal_panel_height(*attempt_) + 4 : 0;
    return {area.x, area.bottom() - overlays_.bar_height - panel};
}

void MatchScreen::draw_scene(ui::DrawList& list) const {
    const ui::Rect area = hud::hud_area(list.window());
    if (!display_) {
        list.fill(list.window(), ui::colours::night);
        list.text_at(area.centre(), "Entering the maze…",
                     {ui::type::heading, ui::colours::muted, ui::Align::Centre});
        if (const auto& chat = client_->room().chat; !chat.empty() && chat.back().name.empty()) {
            list.text_at(area.centre() - ui::Vec{0, 40}, chat.back().text,
                         {ui::type::body, ui::colours::text, ui::Align::Centre});
        }
        link_.draw_outage(list, area.centre() + ui::Vec{0, 50}, {});
        return;
    }
    if (finale_) {
        display_->draw_bare(list, hud::finale_dimming(now_ - finale_->began), overlays_);
        hud::draw_finale(list, finale_->verdict, now_ - finale_->began);
        return;
    }
    const hud::HudFrame& frame = display_->frame();
    display_->draw(list, overlays_);
    if (overlays_.leaderboard || in_kill_cam()) {
        return;
    }
    ui::Vec corner = area.corner();
    corner.y += link_.draw_readout(list, corner, frame.palette) + 4;
    if (graph_shown_) {
        link_.draw_graph(list, corner, frame.palette);
    }
    if (attempt_ != nullptr && commanding()) {
        draw_goal_strip(list, *attempt_, frame.palette, area.corner() + ui::Vec{140, 0});
    } else if (attempt_ != nullptr) {
        draw_goal_panel(list, *attempt_, frame.palette,
                        {area.x, area.bottom() - overlays_.bar_height});
    }
    if (!prompt_.is_open()) {
        chat_feed_.draw(list, chat_corner(list.window()), now_);
    }
    if (has_the_mouse() && !overlays_.large_map) {
        hints_.draw(list, frame, {area.centre().x, area.bottom() - 82});
    }
    link_.draw_outage(list, area.centre() - ui::Vec{0, 70}, frame.palette);
}

void MatchScreen::draw_behind(ui::DrawList& list) const {
    if (display_) {
        display_->draw_bare(list, 0.45F, overlays_);
    } else {
        list.fill(list.window(), ui::colours::night);
    }
}

} // namespace mazewars::screens
