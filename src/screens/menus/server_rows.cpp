#include "screens/menus/server_rows.hpp"

#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens {
namespace {

std::string_view phase_in_words(protocol::Phase phase) {
    return phase == protocol::Phase::Playing ? "In a match" : "In the lobby";
}

void draw_server_status(ui::DrawList& list, ui::Rect& top, ui::Rect& bottom,
                        const ServerRow& server) {
    const protocol::Summary& game = *server.game;
    if (server.ping) {
        const auto ping = std::chrono::round<std::chrono::milliseconds>(*server.ping).count();
        list.text(top.cut_right(64, ui::gap), fmt::format("{} ms", ping),
                  {ui::type::figures, ping < 100 ? ui::colours::good : ui::colours::warning,
                   ui::Align::Right});
    }
    const bool full = game.people >= game.max_players;
    list.text(
        top.cut_right(68), fmt::format("{}/{}", game.people, game.max_players),
        {ui::type::figures, full ? ui::colours::warning : ui::colours::text, ui::Align::Right});
    if (game.has_password) {
        list.icon(top.cut_right(18, 4), ui::icons::lock, ui::colours::warning);
    }
    std::string state(phase_in_words(game.phase));
    if (!server.compatible) {
        state = fmt::format("Other version: {}", game.version);
    } else if (game.bots > 0) {
        state += fmt::format(", {} {}", game.bots, game.bots == 1 ? "bot" : "bots");
    }
    const ui::TextStyle style{ui::type::small,
                              server.compatible ? ui::colours::muted : ui::colours::warning,
                              ui::Align::Right};
    bottom.w -= list.text(ui::Rect(bottom).cut_right(190), state, style) + ui::gap;
}

} // namespace

bool server_row(ui::Form& form, ui::Rect rect, std::string_view panel, const ServerRow& server) {
    const ui::Touch touch = ui::list_row(form, rect.inset(0, 1), panel, {.key = server.key});
    ui::DrawList& list = form.list();
    ui::Rect room = rect.inset(10, 5);
    list.disc(room.cut_left(8, 10).centre(), 4,
              server.game != nullptr ? ui::colours::good : ui::colours::line);
    ui::Rect top = room.row(0, 2);
    ui::Rect bottom = room.row(1, 2);
    if (server.game != nullptr) {
        draw_server_status(list, top, bottom, server);
    } else {
        list.text(top.cut_right(120, ui::gap), server.note,
                  {ui::type::small, ui::colours::muted, ui::Align::Right});
    }
    list.text(top, server.title, {.font = ui::type::strong});
    list.text(bottom, server.detail, {ui::type::small, ui::colours::muted});
    return touch.activated;
}

void explain_empty_list(ui::DrawList& list, ui::Rect room, std::string_view why) {
    list.paragraph(room.centred(440, 60), why,
                   {ui::type::small, ui::colours::muted, ui::Align::Centre});
}

} // namespace mazewars::screens
