#include "mazewars/screens/next_game_cards.hpp"

#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/palette.hpp"
#include "screens/room_controls.hpp"

#include <fmt/format.h>

namespace mazewars::screens {
namespace {

using protocol::NextGameBallot;

std::string state_of_vote(const protocol::Room& room) {
    const int people = people_in(room);
    if (people == 1) {
        return "";
    }
    return fmt::format("{} of {} voted{}", room.ballot.votes.size(), people,
                       room.ballot.leaders().size() > 1 ? ": a tie" : "");
}

std::optional<int> game_by_key(const ui::Form& form, const NextGameBallot& ballot, PlayerId me) {
    const auto count = static_cast<int>(ballot.games.size());
    if (!form.in_front()) {
        return std::nullopt;
    }
    if (form.input().pressed(ui::Key::PadX)) {
        return (ballot.choice_of(me).value_or(0) + 1) % count;
    }
    for (int place = 0; place < count && !form.typing(); ++place) {
        for (const ui::Key one : {ui::Key::Digit1, ui::Key::Keypad1}) {
            if (form.input().pressed(static_cast<ui::Key>(static_cast<int>(one) + place))) {
                return place;
            }
        }
    }
    return std::nullopt;
}

/// The count, after as many of the voters as there is room for.
void draw_voters(ui::DrawList& list, ui::Rect row, const protocol::Room& room, int place) {
    const int votes = room.ballot.votes_for(place);
    if (votes == 0) {
        const std::string_view fallback = people_in(room) > 1 ? "If no votes" : "Default";
        list.text(row, place == 0 && room.ballot.votes.empty() ? fallback : "",
                  {{ui::Face::Bold, 13}, ui::colours::muted});
        return;
    }
    row.cut_left(
        list.text(row, std::to_string(votes), {{ui::Face::MonoBold, 18}, ui::colours::good}), 6);
    for (const auto& [voter, game] : room.ballot.votes) {
        if (const protocol::Member* member = room.member(voter);
            member != nullptr && game == place && row.w >= 15) {
            hud::draw_chip(list, row.cut_left(15, 1).centre(), 7, *member, {});
        }
    }
}

} // namespace

void NextGameCards::show(ui::Form& form, ui::Rect rect, const protocol::Room& room, PlayerId me,
                         Intents& intents) {
    const NextGameBallot& ballot = room.ballot;
    if (!ballot.open()) {
        return;
    }
    ui::Rect heading = rect.cut_top(20, 4);
    const std::string state = state_of_vote(room);
    const bool pad = form.input().on_gamepad;
    heading.cut_right(form.list().text(
        heading, state, {{ui::Face::Bold, 14}, ui::colours::muted, ui::Align::Right}));
    form.list().text(
        heading,
        fmt::format("{} the next game{}", state.empty() ? "Pick" : "Vote on", pad ? " (X)" : ""),
        {ui::type::small, ui::colours::accent});

    std::optional<int> choice = game_by_key(form, ballot, me);
    const auto count = static_cast<int>(ballot.games.size());
    for (int place = 0; place < count; ++place) {
        if (card(form, rect.column(place, count, 6), room, place, ballot.choice_of(me) == place)) {
            choice = place;
        }
    }
    if (choice) {
        form.cue(ui::UiSound::Accept);
        intents.emplace_back(protocol::Request{protocol::VoteNextGame{ballot.number, *choice}});
    }
}

bool NextGameCards::card(ui::Form& form, ui::Rect rect, const protocol::Room& room, int place,
                         bool mine) {
    const protocol::NextGame& game = room.ballot.games.at(place);
    const std::string key = std::to_string(place + 1);
    const bool wide = rect.w > 1.4F * rect.h;
    // Under a wide card are the screen's main buttons, which a tooltip would cover.
    const ui::Options options{
        .selected = mine, .tooltip = wide ? "" : spec_of(game.mode).summary, .key = key};
    const ui::Touch touch = form.touch(rect, "Next game", options);
    ui::DrawList& list = form.list();
    ui::control_face(list, rect, touch, options);
    if (!room.ballot.votes.empty() && std::ranges::count(room.ballot.leaders(), place) > 0) {
        list.fill(rect.inset(2, 1).cut_bottom(3), ui::colours::good);
    }

    constexpr float words_height = 58;
    ui::Rect inside = rect.inset(6, 5);
    const ui::Rect picture = wide ? inside.cut_left(std::min(inside.h, inside.w - 96), 6)
                                  : inside.cut_top(inside.h - words_height - 2, 2);
    Thumbnail& thumbnail = pictures_.at(place);
    thumbnail.show(game.picture);
    thumbnail.draw(list, picture);
    if (!form.input().on_gamepad && !form.typing()) {
        const ui::Vec cap = picture.corner() + ui::Vec{-2, 9};
        list.fill({cap.x, cap.y - 10, 20, 20}, ui::colours::night, 3);
        hud::draw_keycap(list, cap, key, {});
    }
    inside = inside.centred(inside.w, words_height);
    list.text(inside.cut_top(20), hud::title_of(game.mode),
              {{ui::Face::Bold, std::clamp(inside.w / 6.6F, 13.F, 18.F)},
               mine ? ui::colours::accent : ui::colours::text});
    list.text(inside.cut_top(17), game.level, {{ui::Face::Bold, 14}, ui::colours::muted});
    draw_voters(list, inside, room, place);
    return touch.activated;
}

} // namespace mazewars::screens
