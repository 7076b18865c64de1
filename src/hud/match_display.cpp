#include "mazewars/hud/match_display.hpp"

#include "mazewars/hud/gauges.hpp"
#include "mazewars/hud/outside_view.hpp"
#include "mazewars/hud/pickups.hpp"
#include "mazewars/hud/standings_table.hpp"

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr float sidebar_width = 288;
/// What the link's readout takes of the top left corner.
constexpr float link_readout_height = 30;
/// Events that waited while nothing was shown are history, and get no feedback.
constexpr client::MatchTime events_go_stale = 3s;
constexpr Duration longest_frame = 250ms;

ui::Rect above_bar(ui::Rect window, const Overlays& overlays) {
    ui::Rect area = hud_area(window);
    area.cut_bottom(overlays.bar_height);
    return area;
}

ui::Rect beside_sidebar(ui::Rect window, const Overlays& overlays) {
    if (!overlays.sidebar) {
        return window;
    }
    ui::Rect room = above_bar(window, overlays);
    room.cut_right(sidebar_width, margin);
    return room;
}

/// What lies under the clock for a player who commands. The mode's panel comes first, and the
/// leaderboard has whatever room is left.
struct CommandersSidebar {
    LiveLeaderboard::Layout leaderboard;
    ui::Rect panel;

    CommandersSidebar(ui::Rect window, const Overlays& overlays, const HudFrame& frame)
        : panel(above_bar(window, overlays).cut_right(sidebar_width)) {
        constexpr float trim = 17;
        panel.cut_top(clock_height(frame), 6);
        const float spare = panel.h - ModeControls::least_panel_height - trim;
        const int rows = std::min(static_cast<int>(spare / leaderboard.row_height),
                                  static_cast<int>(frame.standings.players.size()));
        leaderboard = {{panel.right(), panel.y}, sidebar_width, rows < 2 ? 0 : std::min(rows, 8)};
        if (leaderboard.rows > 0) {
            panel.cut_top(static_cast<float>(leaderboard.rows) * leaderboard.row_height + trim);
        }
    }
};

} // namespace

MatchDisplay::MatchDisplay(const protocol::Room& room, const profile::Settings& settings)
    : mode_(make_mode_hud(room.match_rules.mode)),
      frame_{.room = &room, .settings = &settings, .mode = mode_.get()} {}

void MatchDisplay::show(const client::InterpolatedView& interpolated,
                        std::span<const protocol::RoomEvent> events,
                        std::optional<PlayerId> subject, Instant now) {
    const std::optional<PlayerId> before = frame_.subject_id();
    frame_.interpolated = interpolated;
    frame_.standings = protocol::standings(*frame_.room);
    for (protocol::Standing& standing : frame_.standings.players) {
        standing.member.role = mode_->role_of(standing.member, frame_);
    }
    if (controls() != nullptr && controls()->from_above()) {
        subject.reset();
    }
    frame_.subject = subject ? subject_in(interpolated, *frame_.room, *subject) : std::nullopt;
    frame_.palette = palette_for(frame_.video().theme);
    frame_.elapsed = std::clamp<Duration>(now - frame_.now, 0s, longest_frame);
    frame_.now = now;
    const float per_unit = 1 / overhead_.cell_size();
    const ui::Vec corner = (overhead_.rect().corner() - overhead_.origin()) * per_unit;
    frame_.overhead = {corner.x, corner.y, overhead_.rect().w * per_unit,
                       overhead_.rect().h * per_unit};

    if (frame_.subject_id() != before) {
        feedback_ = {};
        kill_cam_ = {};
    }
    if (frame_.subject) {
        feedback_.follow(frame_);
    }
    announcer_.follow(frame_);
    hits_.clear();
    cues_.clear();
    for (const protocol::RoomEvent& event : events) {
        take(event);
    }
    shatters_.follow(frame_, hits_, cues_);
    mode_->listen(frame_, cues_);
    std::ranges::stable_partition(frame_.standings.players, [this](const protocol::Standing& one) {
        return !mode_->strength(one, frame_).value_or(Strength{}).out;
    });
    if (frame_.subject) {
        viewport_.stage(frame_, feedback_.effects(frame_), shatters_);
        kill_cam_.follow(frame_, viewport_.scene(), hits_);
    }
    if (kill_cam_.showing()) {
        feedback_.put_off_arrival(frame_.elapsed);
    }
}

void MatchDisplay::take(const protocol::RoomEvent& event) {
    const client::MatchTime now = frame_.interpolated.now;
    std::vector<Callout> callouts = callouts_.take(event);
    if (const Hit* hit = std::get_if<Hit>(&event);
        hit != nullptr && now - hit->at < events_go_stale) {
        hits_.push_back(*hit);
        if (const std::optional<audio::Sound> callout =
                feedback_.take(*hit, std::move(callouts), frame_)) {
            cues_.push_back({*callout});
        }
        leaderboard_.take(*hit, frame_.now);
        hit_feed_.take(*hit, frame_);
    }
    if (const Award* award = std::get_if<Award>(&event);
        award != nullptr && now - award->at < events_go_stale) {
        take(*award);
    }
}

void MatchDisplay::take(const Award& award) {
    if (std::optional<Announcement> said = mode_->announce(award, frame_)) {
        if (!said->text.empty()) {
            announcer_.say(std::move(said->text), said->good, frame_.now);
        }
        if (said->sound) {
            cues_.push_back({*said->sound});
        }
    }
}

std::vector<audio::Cue> MatchDisplay::sounds() {
    // A spectator above the maze hears the players wherever they are.
    const audio::AudioListener listener =
        frame_.subject || frame_.player ? listener_in(frame_) : audio::AudioListener{};
    std::ranges::copy(ear_.hear({frame_.maze(), frame_.interpolated.view, listener, hits_}),
                      std::back_inserter(cues_));
    return std::exchange(cues_, {});
}

void MatchDisplay::forget() {
    feedback_ = {};
    kill_cam_ = {};
    shatters_ = {};
    callouts_ = {};
    leaderboard_ = {};
    hit_feed_ = {};
    announcer_ = {};
    ear_ = {};
}

void MatchDisplay::notice_device(const ui::Input& input) {
    frame_.layout = input.layout;
    frame_.on_gamepad = input.on_gamepad;
}

void MatchDisplay::draw(ui::DrawList& list, const Overlays& overlays) const {
    ui::Rect free = above_bar(list.window(), overlays);
    if (kill_cam_.showing()) {
        kill_cam_.draw(list, frame_, viewport_, feedback_.wound_text());
    } else if (frame_.subject) {
        draw_first_person(list, overlays);
    } else {
        draw_from_above(list, overlays);
        const ui::Rect maze = beside_sidebar(list.window(), overlays);
        if (const ModeControls* commanding = controls()) {
            draw_commanders_sidebar(list, overlays);
            commanding->draw_from_above(list, frame_, maze);
            free = maze;
        } else {
            draw_sidebar(list, overlays);
        }
        announcer_.draw(list, frame_, {maze.centre().x, 44});
        draw_countdown(list, frame_, maze.centre());
    }
    if (overlays.leaderboard) {
        draw_full_leaderboard(list, frame_, free);
    }
}

void MatchDisplay::draw_first_person(ui::DrawList& list, const Overlays& overlays) const {
    const ui::Rect area = above_bar(list.window(), overlays);
    const ui::Vec centre = list.window().centre();
    viewport_.draw(list, frame_);
    feedback_.draw_edges(list, frame_);
    if (overlays.leaderboard) {
        return;
    }

    draw_power_effects(list, frame_, viewport_.scene().camera);
    ui::Rect column = draw_map_and_scores(list, area, !overlays.large_map);
    if (const ModeControls* commanding = controls()) {
        column.cut_top(4);
        column.cut_top(commanding->draw_first_person(list, frame_, column));
    }
    column.cut_bottom(draw_powers(list, frame_, area));
    hit_feed_.draw(list, frame_, column);
    if (overlays.large_map) {
        ui::Rect room = area;
        room.cut_right(column.w, ui::gap);
        const ui::Rect left = room.cut_left(clock_width(list.fonts(), frame_), ui::gap);
        draw_clock(list, frame_, {left.centre().x, left.y + link_readout_height});
        maps_.draw_large(list, frame_, room);
        return;
    }
    draw_ability(list, frame_, {centre.x, area.bottom()});
    draw_clock(list, frame_, {centre.x, area.y});
    announcer_.draw(list, frame_,
                    {centre.x, area.y + std::max(clock_height(frame_), own_score_height) + 22});
    draw_outside_view(list, frame_, viewport_, area.inset(0, link_readout_height));
    mode_->draw_on_view(list, frame_);
    feedback_.draw(list, frame_);
    draw_countdown(list, frame_,
                   {centre.x, std::max(centre.y - 120, area.y + clock_height(frame_) + ui::gap +
                                                           countdown_radius)});
}

ui::Rect MatchDisplay::draw_map_and_scores(ui::DrawList& list, ui::Rect area, bool with_map) const {
    constexpr float spacing = 4;
    // What a leaderboard under the map leaves for the hit feed, or for a mode's own panel.
    const float kept_below = controls() != nullptr ? 220 : 80;
    const float clock_edge = area.centre().x + clock_width(list.fonts(), frame_) / 2 + spacing;
    ui::Rect map{area.right() + spacing, area.y - spacing, 0, 0};
    if (with_map) {
        map = maps_.draw_small(list, frame_,
                               {clock_edge, area.y, area.right() - clock_edge, area.h * 0.56F},
                               feedback_.since_spawn(frame_.now));
    }

    // The leaderboard is to the left of the map if there is room, and otherwise under it.
    LiveLeaderboard::Layout layout{.top_right = {map.x - spacing, area.y}};
    const float column_width = layout.width;
    const bool side_by_side = layout.top_right.x - layout.width >= clock_edge;
    if (!side_by_side) {
        layout.top_right = {area.right(), map.bottom() + spacing};
        layout.width = std::clamp(map.w, layout.width, sidebar_width);
        const float height = area.bottom() - kept_below - layout.top_right.y;
        layout.rows = std::clamp(static_cast<int>(height / layout.row_height), 1, layout.rows);
    }
    // A lesson has no rivals.
    layout.rows = mode_->teaches() ? 0 : layout.rows;
    const ui::Rect board = leaderboard_.draw(list, frame_, layout);
    float top = side_by_side && with_map ? map.bottom() : board.bottom();

    if (mode_->goal(frame_.room->match_rules).by_points) {
        const float left = (side_by_side ? board.x : map.x) - spacing;
        if (with_map && left - own_score_width >= clock_edge) {
            draw_own_score(list, frame_, {left, area.y});
        } else if (side_by_side) {
            draw_own_score(list, frame_, {area.right(), top + spacing});
            top += spacing + own_score_height;
        }
    }
    // Under a small map, the column would run into the leaderboard.
    top = map.w < column_width ? std::max(top, board.bottom()) : top;
    return {area.right() - column_width, top, column_width, area.bottom() - top};
}

MapView& MatchDisplay::overhead(ui::Rect window, float scale, const Overlays& overlays) {
    overhead_.place(beside_sidebar(window, overlays), scale, frame_.maze());
    return overhead_;
}

void MatchDisplay::draw_from_above(ui::DrawList& list, const Overlays& overlays) const {
    // The window may have changed while a menu had the input.
    MapView view = overhead_;
    view.place(beside_sidebar(list.window(), overlays), list.scale(), frame_.maze());
    // The chart is opaque, so only what lies around it is filled.
    const ui::Rect charted = overlap(view.rect(), view.whole_maze()).inset(3);
    ui::Rect rest = list.window();
    for (const ui::Rect strip : {rest.cut_top(charted.y), rest.cut_bottom(rest.h - charted.h),
                                 rest.cut_left(charted.x), rest.cut_right(rest.w - charted.w)}) {
        list.fill(strip, render::map_colour(frame_.video().theme, Tile::Floor));
    }
    list.push_clip(view.rect());
    maps_.draw_overhead(list, frame_, {view.whole_maze(), view.cell_size()});
    list.pop_clip();
}

void MatchDisplay::draw_sidebar(ui::DrawList& list, const Overlays& overlays) const {
    constexpr float least_row = 18;
    ui::Rect side = above_bar(list.window(), overlays).cut_right(sidebar_width);
    draw_clock(list, frame_, {side.centre().x, side.y});
    side.cut_top(clock_height(frame_), ui::gap);

    // Every player comes before the feed, which has whatever room is left.
    const auto players =
        static_cast<float>(std::max<std::size_t>(1, frame_.standings.players.size()));
    const float row_height = std::clamp(std::floor((side.h - 8 - 80) / players), least_row, 28.F);
    const ui::Rect leaderboard_rect =
        leaderboard_.draw(list, frame_,
                          {.top_right = {side.right(), side.y},
                           .width = sidebar_width,
                           .rows = static_cast<int>((side.h - 8) / row_height),
                           .row_height = row_height});
    side.cut_top(leaderboard_rect.h, 4);
    hit_feed_.draw(list, frame_, side);
}

void MatchDisplay::draw_commanders_sidebar(ui::DrawList& list, const Overlays& overlays) const {
    const CommandersSidebar sidebar(list.window(), overlays, frame_);
    draw_clock(list, frame_, {sidebar.panel.centre().x, hud_area(list.window()).y});
    leaderboard_.draw(list, frame_, sidebar.leaderboard);
}

ModeControls* MatchDisplay::controls() const {
    return frame_.player && frame_.self() != nullptr ? mode_->controls() : nullptr;
}

ControlOutput MatchDisplay::command(ui::Form& form, const Overlays& overlays, bool in_control) {
    ModeControls* commanding = controls();
    if (commanding == nullptr) {
        return {};
    }
    return commanding->respond({form, frame_, overhead(form.window(), form.input().scale, overlays),
                                CommandersSidebar(form.window(), overlays, frame_).panel,
                                in_control && !overlays.leaderboard});
}

void MatchDisplay::draw_bare(ui::DrawList& list, float dimming, const Overlays& overlays) const {
    const Colour night = faded(ui::colours::night, dimming);
    if (frame_.subject) {
        viewport_.draw_bare(list, frame_, night);
    } else {
        draw_from_above(list, overlays);
        list.fill(list.window(), night);
    }
}

} // namespace mazewars::hud
