#include "mazewars/screens/connecting_screen.hpp"

#include "mazewars/protocol/words.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/spinner.hpp"

namespace mazewars::screens {
namespace {

using protocol::DisconnectReason;

/// Takes two rows from the bottom of `room`.
void draw_keys(ui::DrawList& list, ui::Rect& room, const JoinAttempt& attempt,
               std::string_view known, std::string_view shown) {
    for (const auto& [when, key] :
         {std::pair{shown, attempt.shown_key}, {known, attempt.known_key}}) {
        ui::Rect row = room.cut_bottom(26);
        list.text(row.cut_left(100), when, {.colour = ui::colours::muted});
        list.text(row, key, {ui::type::figures, ui::colours::warning});
    }
}

void draw_progress_bar(ui::DrawList& list, ui::Rect row, float share) {
    list.text(row.cut_right(48, 8), fmt::format("{}%", static_cast<int>(100 * share)),
              {ui::type::figures, ui::colours::muted, ui::Align::Right});
    ui::Rect bar = ui::Rect::around(row.centre(), row.w, 6);
    list.fill(bar, ui::colours::line, 3);
    list.fill(bar.cut_left(bar.w * share), ui::colours::accent, 3);
}

} // namespace

ConnectingScreen::ConnectingScreen(const ui::Fonts& fonts, const JoinAttempt& attempt)
    : Screen(fonts), attempt_(&attempt) {}

void ConnectingScreen::respond(ui::Form& form, Intents& intents) {
    if (!attempt_->ending) {
        progress(form, intents);
        return;
    }
    const std::optional<DisconnectReason> reason = attempt_->ending->reason;
    if (reason == DisconnectReason::PasswordNeeded || reason == DisconnectReason::WrongPassword) {
        prompt(form, true, intents);
    } else if (reason == DisconnectReason::NameTaken || reason == DisconnectReason::BadName) {
        prompt(form, false, intents);
    } else if (attempt_->ending->cause == net::CloseCause::KeyChanged) {
        attempt_->by_invite ? wrong_key(form, intents) : changed_key(form, intents);
    } else {
        explain(form, intents);
    }
}

void ConnectingScreen::progress(ui::Form& form, Intents& intents) const {
    const std::optional<client::Ending>& lost = attempt_->interruption;
    const std::string title =
        fmt::format("{} {}", lost ? "Reconnecting to" : "Joining", attempt_->server);
    ui::dialog(form, title, {520, lost ? 280.F : 220.F}, [&](ui::Rect room) {
        ui::DrawList& list = form.list();
        if (lost) {
            list.paragraph(room.cut_top(60),
                           as_sentence(lost->text) +
                               " You will be back in when the server answers.",
                           {.colour = ui::colours::muted});
        }
        const int reached = static_cast<int>(attempt_->step);
        for (int step = 0; const char* words :
                           {"Finding the address", "Calling the server", "Loading the game"}) {
            ui::Rect row = room.cut_top(32);
            const ui::Rect mark = row.cut_left(22, 10);
            if (step < reached) {
                list.icon(mark, ui::icons::check, ui::colours::good);
            } else if (step == reached) {
                draw_spinner(form, mark.centre());
            } else {
                list.ring(mark.centre(), 8, ui::colours::line, 2);
            }
            if (step == reached && attempt_->step == JoinAttempt::Step::Loading) {
                draw_progress_bar(list, row.cut_right(260), attempt_->loaded);
            }
            list.text(row, words,
                      {.colour = step++ <= reached ? ui::colours::text : ui::colours::disabled});
        }
        // Not the focus: a second press of the Enter that began the attempt must not end it.
        if (ui::button(form, room.cut_bottom(ui::control_height).cut_right(130), "Cancel") ||
            form.back()) {
            intents.emplace_back(Leave{});
        }
    });
}

void ConnectingScreen::prompt(ui::Form& form, bool for_password, Intents& intents) {
    const std::string_view label = for_password ? "Password" : "Your name";
    if (!answer_) {
        answer_.emplace(for_password ? "" : attempt_->player_name, protocol::max_password_bytes);
        answer_->select_all();
    }
    const std::string_view title = for_password ? "Password needed" : "Choose another name";
    ui::Answer answer = ui::Answer::NotYet;
    ui::dialog(form, title, {540, 240}, [&](ui::Rect room) {
        ui::Rect buttons = room.cut_bottom(ui::control_height, ui::padding);
        form.suggest_focus(label);
        const ui::FieldEvents events =
            error_.text_field(form, room.cut_bottom(ui::control_height, ui::gap), label, *answer_,
                              {.placeholder = label, .password = for_password, .captioned = false});
        if (error_.message.empty()) {
            form.list().paragraph(room, as_sentence(attempt_->ending->text));
        }
        error_.draw(form.list(), room);
        answer = ui::yes_or_cancel(form, buttons, "Join");
        answer = events.submitted ? ui::Answer::Yes : answer;
    });
    if (answer == ui::Answer::No) {
        intents.emplace_back(Leave{});
    } else if (answer == ui::Answer::Yes && for_password) {
        intents.emplace_back(Rejoin{.password = answer_->text()});
    } else if (answer == ui::Answer::Yes) {
        if (const Result<std::string> name = protocol::clean_name(answer_->text())) {
            intents.emplace_back(Rejoin{.name = *name});
        } else {
            error_.report(form, label, name.error());
        }
    }
}

void ConnectingScreen::changed_key(ui::Form& form, Intents& intents) const {
    ui::dialog(form, "This server's key has changed", {600, 300}, [&](ui::Rect room) {
        ui::DrawList& list = form.list();
        const ui::Rect buttons = room.cut_bottom(ui::control_height, ui::padding).cut_right(400);
        draw_keys(list, room, *attempt_, "Before", "Now");
        list.paragraph(
            room,
            fmt::format("The host of {} may have reinstalled the game, or someone else may be "
                        "answering in its place. Nothing of yours has been sent. If in doubt, ask "
                        "the host.",
                        attempt_->server));
        form.suggest_focus("Do not join");
        if (ui::button(form, buttons.column(0, 2, ui::gap), "Trust the new key")) {
            intents.emplace_back(Rejoin{.trust_new_key = true});
        }
        if (ui::primary_button(form, buttons.column(1, 2, ui::gap), "Do not join") || form.back()) {
            intents.emplace_back(Leave{});
        }
    });
}

/// An invite names its key, so there is no other to trust.
void ConnectingScreen::wrong_key(ui::Form& form, Intents& intents) const {
    ui::dialog(form, "This is not the invite's game", {600, 300}, [&](ui::Rect room) {
        const ui::Rect back = room.cut_bottom(ui::control_height, ui::padding).cut_right(130);
        draw_keys(form.list(), room, *attempt_, "Invite", "Answer");
        form.list().paragraph(room, "A server answered, but with another key. The invite may be "
                                    "old, or someone may be answering in the host's place. It was "
                                    "told neither your name nor your key. Ask the host for a new "
                                    "invite.");
        form.suggest_focus("Back");
        if (ui::primary_button(form, back, "Back") || form.back()) {
            intents.emplace_back(Leave{});
        }
    });
}

void ConnectingScreen::explain(ui::Form& form, Intents& intents) const {
    const client::Ending& ending = *attempt_->ending;
    const bool was_in = attempt_->was_in;
    constexpr std::array passing{DisconnectReason::Full, DisconnectReason::LoadingTooSlow,
                                 DisconnectReason::TooManyGuesses, DisconnectReason::Idle};
    const bool hopeless = ending.cause == net::CloseCause::VersionMismatch ||
                          (ending.reason && std::ranges::count(passing, *ending.reason) == 0);
    const ui::Names answers =
        hopeless ? ui::Names{"OK"} : ui::Names{was_in ? "Rejoin" : "Try again", "Back"};
    if (const std::optional<int> answer = ui::ask(form, was_in ? "Disconnected" : "Could not join",
                                                  as_sentence(ending.text), answers)) {
        intents.push_back(answer == 0 && !hopeless ? Intent{Rejoin{}} : Intent{Leave{}});
    }
}

} // namespace mazewars::screens
