#include "mazewars/screens/host_screen.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"

namespace mazewars::screens {

std::string usual_server_name(std::string_view host) {
    return host.empty() ? MatchSettings{}.name : fmt::format("{}'s game", host);
}

HostScreen::HostScreen(const ui::Fonts& fonts, const profile::Settings& settings,
                       const ListLevels& list_levels, std::uint64_t seed, Status web_page)
    : Screen(fonts), name_(settings),
      server_name_(settings.host.server_name, protocol::max_title_bytes),
      port_(std::to_string(settings.host.port), 16), password_({}, protocol::max_password_bytes),
      game_(settings.host.game), seed_(seed), web_page_(std::move(web_page)),
      web_(settings.host.web && web_page_), picker_(list_levels) {
    if (settings.host.level.empty()) {
        return;
    }
    if (auto entry = remembered_level(list_levels, settings.host.level);
        entry && entry->playable()) {
        level_ = std::move(entry);
        return;
    }
    error_.message =
        fmt::format("The level \"{}\" is gone or unfinished, so the maze will be generated.",
                    settings.host.level);
}

void HostScreen::respond(ui::Form& form, Intents& intents) {
    PageFrame frame = page_frame(form, "Host Game", "Back", 590);
    if (frame.back) {
        intents.emplace_back(Back{});
    }
    const float width = frame.body.w;
    const bool submitted =
        server_panel(form, frame.body.cut_left(width * 0.32F, column_gap), intents);
    ui::scroll_area(form,
                    ui::panel(form.list(), frame.body.cut_left(width * 0.34F, column_gap), "Match"),
                    "Match options", height_of_rows(match_row_count(game_)),
                    [&](ui::Rect rows) { match_rows(form, rows, game_, true); });
    level_panel(form, frame.body);

    form.suggest_focus("Open lobby");
    if (ui::primary_button(form, frame.footer.cut_right(200, ui::padding), "Open lobby") ||
        submitted) {
        host(form, intents);
    }
    error_.draw(form.list(), frame.footer,
                "Nothing here needs changing. The match and the level can also be set in the "
                "lobby, once your friends are in.");
    if (std::optional<LevelPicker::Pick> pick = picker_.update(form)) {
        level_ = std::move(pick->entry);
        previewed_.reset();
    }
}

bool HostScreen::server_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    ui::Rect rows = ui::panel(form.list(), rect, "Server");
    bool submitted = name_.show(form, next_option(rows), error_, intents);
    const auto field = [&](std::string_view label, ui::TextField& text,
                           const ui::FieldOptions& options) {
        submitted |= error_.text_field(form, next_option(rows), label, text, options).submitted;
    };
    field("Game name", server_name_, {.placeholder = usual_server_name(name_.name())});
    field("Port", port_, {});
    field("Password", password_, {.placeholder = "None", .password = true});
    if (browsers_toggle(form, next_option(rows), web_) && !web_page_) {
        web_ = false;
        error_.report(form, "Browsers may join", web_page_.error());
    }
    option_rows(form, rows, options::of_access, game_, true);
    option_rows(form, rows, {&options::next_game_vote, 1}, game_, true);
    return submitted;
}

void HostScreen::level_panel(ui::Form& form, ui::Rect rect) {
    ui::DrawList& list = form.list();
    ui::Rect room = ui::panel(list, rect, level_ ? level_->level.name : "Generated maze");
    ui::Rect rows = room.cut_bottom(2 * option_height + option_gap, ui::gap);
    option_rows(form, rows, {&options::difficulty, 1}, game_, !level_);
    if (ui::button(form, rows.column(0, 2, ui::gap), "Levels…")) {
        picker_.open(level_ ? level_->level.name : "");
    }
    if (reroll_button(form, rows.column(1, 2, ui::gap), !level_)) {
        seed_ = Random(seed_).next();
    }

    // As the server will size it while the host is alone there.
    const int present = std::min(game_.max_players, std::max(game_.bots + 1, game_.fill_to));
    const int players =
        (present < 2 ? game_.max_players : present) * spec_of(game_.rules.mode).maze_scale;
    if (const std::tuple recipe{game_.difficulty, players, seed_}; previewed_ != recipe) {
        previewed_ = recipe;
        const Maze maze =
            level_ ? level_->level.maze : generate_maze(game_.difficulty, players, seed_);
        preview_.show(maze);
        facts_ = level_facts(maze, analyse(maze));
    }
    list.paragraph(room.cut_bottom(36, 4), facts_,
                   {{ui::Face::Bold, 14}, ui::colours::muted, ui::Align::Centre});
    preview_.draw(list, room);
}

void HostScreen::host(ui::Form& form, Intents& intents) {
    if (!name_.check(form, error_)) {
        return;
    }
    const Result<std::uint16_t> port = parse_port(port_.text());
    if (!port) {
        error_.report(form, "Port", port.error());
        return;
    }
    error_ = {};
    const std::string title = protocol::clean_line(server_name_.text(), protocol::max_title_bytes);
    MatchSettings named = game_;
    named.name = title.empty() ? usual_server_name(name_.name()) : title;

    intents.emplace_back(
        StoreSettings{profile::HostFields{.server_name = title,
                                          .port = *port,
                                          .level = level_ ? remembered_as(*level_) : "",
                                          .game = game_,
                                          .web = web_}});
    intents.emplace_back(Host{named, level_ ? std::optional(level_->level) : std::nullopt, *port,
                              password_.text(), seed_, web_});
}

} // namespace mazewars::screens
