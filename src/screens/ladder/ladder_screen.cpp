#include "mazewars/base/text.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/screens/ladder_screens.hpp"
#include "screens/ladder/medals.hpp"

namespace mazewars::screens {
namespace {

constexpr float challenge_row_height = 40;

/// "Carousel  ·  3 easy bots  ·  3:00".
std::string setting_text(const ladder::Challenge& challenge) {
    const MatchSettings& settings = challenge.settings;
    const int bots = std::max(settings.bots, settings.fill_to - 1);
    std::string text = fmt::format("{}  ·  {} {} bot{}",
                                   challenge.level ? challenge.level->name : "Generated maze", bots,
                                   name_of(settings.bot_skill), bots == 1 ? "" : "s");
    if (challenge.role) {
        text += fmt::format("  ·  as a {}", hud::title_of(*challenge.role));
    }
    if (settings.rules.time_limit > 0s) {
        text += "  ·  " + hud::clock_text(settings.rules.time_limit);
    }
    return text;
}

/// How many challenges have each medal as their best, from the right end of `room`.
void draw_medal_counts(ui::DrawList& list, ui::Rect room, const ladder::Catalogue& catalogue,
                       const ladder::Progress& progress) {
    for (const ladder::Medal medal : ladder::medals) {
        const auto count =
            std::ranges::count_if(catalogue.entries, [&](const ladder::ListedChallenge& listed) {
                return listed.challenge.grading && progress.medal_in(listed.challenge) == medal;
            });
        ui::Rect cell = room.cut_right(72);
        draw_medal(list, cell.cut_left(26, 6).centre(), 13, medal);
        list.text(cell, std::to_string(count), {{ui::Face::MonoBold, 18}});
    }
}

} // namespace

LadderScreen::LadderScreen(const ui::Fonts& fonts, const ladder::Catalogue& catalogue,
                           const ladder::Progress& progress, std::string_view chosen)
    : Screen(fonts), catalogue_(&catalogue), progress_(&progress) {
    const auto first =
        std::ranges::find_if(catalogue.entries, [&](const ladder::ListedChallenge& listed) {
            if (!chosen.empty()) {
                return listed.challenge.key == chosen;
            }
            // Whoever has a medal is past the tutorial.
            return progress.medal_in(listed.challenge) == ladder::Medal::None &&
                   (listed.challenge.grading || progress.medals.empty());
        });
    chosen_ = first != catalogue.entries.end() ? first - catalogue.entries.begin() : 0;
}

void LadderScreen::respond(ui::Form& form, Intents& intents) {
    PageFrame frame = page_frame(form, "Challenges");
    if (frame.back) {
        intents.emplace_back(Back{});
    }
    ui::DrawList& list = form.list();
    if (ui::button(form, frame.header.cut_right(190, ui::gap), "Lifetime figures")) {
        intents.emplace_back(Open{Page::Lifetime});
    }
    draw_medal_counts(list, frame.header, *catalogue_, *progress_);

    const std::size_t count = catalogue_->entries.size();
    chosen_ = std::min(chosen_, count - 1);
    form.suggest_focus("Challenge/" + catalogue_->entries[chosen_].challenge.key);
    ui::Rect body = frame.body_and_footer();
    const ui::Rect side = body.cut_right(std::max(430.F, body.w * 0.42F), ui::padding);
    ui::Rect room = ui::panel(list, body);
    const std::string folder =
        printable(fmt::format("Add your own in {}", to_utf8(catalogue_->personal_folder)));
    const bool two_lines = list.fonts().width(folder, ui::type::small) > room.w;
    list.paragraph(room.cut_bottom(two_lines ? 44.F : 22.F, ui::gap), folder,
                   {ui::type::small, ui::colours::muted});
    // It opens with the chosen row in view.
    std::ignore = form.remembered(
        "Ladder offset",
        std::max(0.F, static_cast<float>(chosen_ + 2) * challenge_row_height - room.h));
    ui::scroll_list(form, room, "Ladder", static_cast<int>(count), challenge_row_height,
                    [&](int place, ui::Rect rect) { show_row(form, rect, place, intents); });
    show_chosen(form, ui::panel(list, side), intents);
}

void LadderScreen::show_row(ui::Form& form, ui::Rect rect, std::size_t place, Intents& intents) {
    const auto& [challenge, personal, fault] = catalogue_->entries[place];
    const ui::Touch touch = ui::list_row(form, rect.inset(0, 1), "Challenge",
                                         {.selected = place == chosen_, .key = challenge.key});
    if (touch.grabbed || touch.outlined) {
        chosen_ = place;
    }
    if ((touch.grabbed ? form.input().press->clicks == 2 : touch.accepted) && fault.empty()) {
        intents.emplace_back(PlayChallenge{challenge.key});
    }

    ui::DrawList& list = form.list();
    ui::Rect room = rect.inset(10, 0);
    const ui::Rect badge = room.cut_left(26, 8);
    const ui::Rect number = room.cut_left(26, 10);
    if (personal) {
        list.icon(number.inset(4), ui::icons::pencil, ui::colours::muted);
    } else if (place > 0) {
        list.text(number, std::to_string(place),
                  {ui::type::figures, ui::colours::muted, ui::Align::Right});
    }
    if (!fault.empty()) {
        list.icon(badge, ui::icons::alert, ui::colours::warning);
    } else {
        draw_reward(list, badge.centre(), 13, challenge, progress_->medal_in(challenge));
    }
    if (const std::optional<ladder::Grading>& grading = challenge.grading) {
        const std::optional<std::int64_t> best = progress_->best_in(challenge);
        list.text(room.cut_right(48), best ? figure_text(grading->figure, *best) : "",
                  {ui::type::figures, ui::colours::text, ui::Align::Right});
        list.text(room.cut_right(96, ui::gap), hud::title_of(challenge.settings.rules.mode),
                  {ui::type::small, ui::colours::muted});
    }
    list.text(room, challenge.name,
              {ui::type::strong, fault.empty() ? ui::colours::text : ui::colours::muted});
}

void LadderScreen::show_chosen(ui::Form& form, ui::Rect room, Intents& intents) {
    const auto& [challenge, personal, fault] = catalogue_->entries[chosen_];
    ui::DrawList& list = form.list();
    // Playing reads the file again, so it is also how a mended one is tried.
    if (ui::primary_button(form, room.cut_bottom(44, 12),
                           fault.empty() ? "Play" : "Read it again")) {
        intents.emplace_back(PlayChallenge{challenge.key});
    }
    list.text(room.cut_top(30), challenge.name, {ui::type::heading, ui::colours::accent});
    if (!fault.empty()) {
        list.paragraph(room, printable(fault), {ui::type::body, ui::colours::warning});
        return;
    }
    if (const std::optional<ladder::Grading>& grading = challenge.grading) {
        list.text(room.cut_top(22, 4), setting_text(challenge),
                  {ui::type::small, ui::colours::muted});
        draw_marks(list, room.cut_bottom(34, 2), *grading, ladder::Medal::Gold);
        ui::Rect heading = room.cut_bottom(24, 4);
        if (const std::optional<std::int64_t> best = progress_->best_in(challenge)) {
            heading.cut_right(list.text(heading,
                                        "Your best: " + figure_text(grading->figure, *best),
                                        {ui::type::small, ui::colours::good, ui::Align::Right}),
                              ui::gap);
        }
        list.text(heading, marks_heading(*grading), {ui::type::small, ui::colours::muted});
        list.text(room.cut_bottom(26, 8), goal_text(challenge),
                  {ui::type::strong, ui::colours::warning});
    }
    room.cut_top(list.paragraph(room, challenge.about), 10);
    if (challenge.level && room.h > 40) {
        thumbnail_.show(challenge.level->maze);
        thumbnail_.draw(list, room);
    }
}

} // namespace mazewars::screens
