#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/finale.hpp"
#include "mazewars/hud/palette.hpp"
#include "mazewars/screens/ladder_screens.hpp"
#include "screens/ladder/medals.hpp"

#include <cmath>

namespace mazewars::screens {
namespace {

std::string best_text(const ladder::Attempt& attempt) {
    const std::string& figure = attempt.challenge().grading->figure;
    const std::optional<std::int64_t> former = attempt.former_best();
    if (attempt.set_a_best()) {
        return former ? "A new best. It was " + figure_text(figure, *former) : "Your best so far";
    }
    return former ? "Your best is " + figure_text(figure, *former) : "";
}

} // namespace

void AttemptScreen::respond(ui::Form& form, Intents& intents) {
    opened_ = opened_.value_or(form.now());
    const Duration age = form.now() - *opened_;
    form.requests().animating = form.requests().animating || age < 2 * hud::finale_lasts;
    const ladder::Challenge& challenge = attempt_->challenge();
    const hud::Verdict verdict = verdict_of(*attempt_);
    ui::DrawList& list = form.list();
    const ui::Rect panel = form.window().centred(600, 520);
    ui::Rect room = ui::panel(list, panel, challenge.name);
    if (verdict.kind == hud::Verdict::Kind::Won) {
        hud::draw_confetti(list, panel, age);
    }

    declare_buttons(form, room.cut_bottom(44, 18), intents);
    if (challenge.grading) {
        draw_marks(list, room.cut_bottom(36, 12).inset(70, 0), *challenge.grading,
                   attempt_->medal());
        list.text(room.cut_bottom(22), marks_heading(*challenge.grading),
                  {ui::type::small, ui::colours::muted, ui::Align::Centre});
        list.text(room.cut_bottom(24, 6), best_text(*attempt_),
                  {ui::type::small, attempt_->set_a_best() ? ui::colours::good : ui::colours::muted,
                   ui::Align::Centre});
    }
    list.text(room.cut_bottom(30), verdict.detail,
              {ui::type::heading, ui::colours::text, ui::Align::Centre});
    list.text(room.cut_bottom(56), verdict.headline,
              {{ui::Face::Bold, 44}, verdict.colour, ui::Align::Centre});
    const float grown = 1 - std::exp(-8 * hud::seconds_of(age));
    draw_reward(list, room.centre(), std::min(room.h * 0.42F, 84.F) * (0.4F + 0.6F * grown),
                challenge, attempt_->medal());
}

void AttemptScreen::declare_buttons(ui::Form& form, ui::Rect row, Intents& intents) const {
    const bool onward = attempt_->medal() != ladder::Medal::None && !next_.empty();
    const std::string_view next = attempt_->challenge().grading ? "Next" : "First challenge";
    form.suggest_focus(onward ? next : "Try again");
    if (ui::button(form, row.column(0, 3, ui::gap), "Leave") || form.back()) {
        intents.emplace_back(Leave{});
    }
    if ((onward ? ui::button : ui::primary_button)(form, row.column(1, 3, ui::gap), "Try again",
                                                   {})) {
        intents.emplace_back(PlayChallenge{attempt_->challenge().key});
    }
    if ((onward ? ui::primary_button : ui::button)(form, row.column(2, 3, ui::gap), next,
                                                   {.enabled = !next_.empty()})) {
        intents.emplace_back(ShowChallenge{next_});
    }
}

} // namespace mazewars::screens
