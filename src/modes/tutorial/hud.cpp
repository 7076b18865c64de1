#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/hints.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/maze/sight.hpp"
#include "tutorial.hpp"

#include <fmt/format.h>

namespace mazewars::modes::tutorial {
namespace {

using hud::HudFrame;
using profile::Action;

constexpr Colour post_colour = ui::colours::good;

/// By Lesson.
constexpr std::array<std::string_view, stations.size()> lesson_titles{
    "Walk", "Fire", "Dodge", "Peek", "Shrink", "Hide", "Catch a Cube"};

struct Instruction {
    std::string_view words;
    hud::TipRow keys;
};

/// Whether the pupil has wandered off in the middle of a lesson.
bool has_strayed(const LessonState& progress, const HudFrame& frame) {
    if (!progress.arrived || frame.self() == nullptr) {
        return false;
    }
    const Point post = centre_of(progress.station().post);
    const Point pupil = frame.self()->body.position;
    return !within(pupil, post, 4_fx) && !in_sight(course().maze, pupil, post);
}

Instruction instruction_for(const LessonState& progress, const HudFrame& frame, const Body& body) {
    using enum Action;
    const hud::TipRow moving = moving_tips(frame);
    const hud::Tip& walk = moving.front();
    const hud::Tip& turn = moving.back();
    const hud::Tip fire = tip_for(frame, {Fire}, "Fire");
    if (!progress.arrived && progress.lesson != Lesson::Shrink) {
        return {progress.lesson == Lesson::Walk ? "Walk to the green flag, round the corner."
                                                : "On to the next flag. Your map shows it.",
                moving};
    }
    if (has_strayed(progress, frame)) {
        return {"This lesson is not over. Go back to the flag on your map.", moving};
    }
    switch (progress.lesson) {
    case Lesson::Walk:
    case Lesson::Fire: return {"Put the crosshair on the trainer, and fire.", {turn, fire}};
    case Lesson::Dodge:
        return {"Stay well back. When it fires, step aside.",
                {walking_tip(frame, {StepLeft, StepRight}, "Step aside")}};
    case Lesson::Peek:
        return {"Stay behind the pillar. Peek out to the right, and fire.",
                {tip_for(frame, {PeekRight}, "Hold to peek"), fire}};
    case Lesson::Shrink:
        return {progress.arrived ? "A Sphere can shrink. Try it, for a whole second."
                                 : "A small Sphere is fast. Shrink, and run to the flag.",
                {tip_for(frame, {Ability}, "Hold to shrink"), walk}};
    case Lesson::Hide:
        if (hiding(body.form)) {
            return {"The trainer will take you for a wall. Wait, then ambush it.", {turn, fire}};
        }
        return {"Now you are a Cube. Stand still, and turn into a wall.",
                {tip_for(frame, {Ability}, "Hide")}};
    case Lesson::Catch: break;
    }
    return {"Your map shows three niches ahead. Shoot the one that is a wall.",
            {tip_for(frame, {Map}, "Large map"), fire}};
}

class TutorialHud : public hud::ModeHud {
public:
    [[nodiscard]] hud::GoalCard goal(const MatchRules& /*rules*/) const override {
        return {.text = "Tutorial", .by_points = false};
    }

    [[nodiscard]] std::optional<hud::Announcement>
    announce(const Award& award, const HudFrame& /*frame*/) const override {
        switch (award.cause) {
        case Passed: return {{"Well done", true, audio::Sound::FlagTaken}};
        case Dodged: return {{"Dodged. Once more", true, audio::Sound::FlagReturned}};
        case HitWithoutPeeking: return {{"A hit. Now do it while you peek"}};
        case HitWithoutHiding: return {{"A hit. Now hide first, and then fire"}};
        default: return std::nullopt;
        }
    }

    void stage(const HudFrame& frame, render::Scene& scene) const override {
        if (const std::optional<LessonState> progress = progress_in(frame.interpolated.view)) {
            const glm::vec2 post = client::to_vec(centre_of(progress->station().post));
            scene.props.push_back({render::Prop::Kind::Base, post, 0, post_colour});
            if (!progress->arrived || has_strayed(*progress, frame)) {
                scene.props.push_back({render::Prop::Kind::Flag, post, 0, post_colour});
            }
        }
    }

    void draw_on_map(ui::DrawList& list, const HudFrame& frame,
                     const hud::Projection& where) const override {
        if (const std::optional<LessonState> progress = progress_in(frame.interpolated.view);
            progress && (!progress->arrived || has_strayed(*progress, frame))) {
            hud::draw_pennant(list, where(client::to_vec(centre_of(progress->station().post))),
                              std::max(20.F, 1.4F * where.cell), post_colour, frame.palette);
        }
    }

    [[nodiscard]] bool teaches() const override { return true; }

    void draw_lesson(ui::DrawList& list, const HudFrame& frame,
                     ui::Vec bottom_centre) const override {
        const std::optional<LessonState> progress = progress_in(frame.interpolated.view);
        if (!progress || frame.self() == nullptr) {
            return;
        }
        const hud::HudPalette& palette = frame.palette;
        const auto [words, keys] = instruction_for(*progress, frame, frame.self()->body);
        hud::draw_tips(list, {&keys, 1}, bottom_centre, palette, 1);

        constexpr ui::Font font{ui::Face::Bold, 21};
        const float width = std::max(420.F, list.fonts().width(words, font) + 40);
        ui::Rect card = ui::Rect::around(bottom_centre - ui::Vec{0, 82}, width, 78);
        hud::draw_plate(list, card, palette);
        card = card.inset(14, 8);
        ui::Rect heading = card.cut_top(22);
        const auto place = static_cast<int>(progress->lesson);
        list.text(heading, fmt::format("{}  {}", place + 1, lesson_titles.at(place)),
                  {ui::type::small, palette.accent});
        list.text(heading, fmt::format("{} for the menu", key_text(frame, Action::Menu)),
                  {{ui::Face::Bold, 13}, palette.muted, ui::Align::Right});
        const ui::Rect bars = card.cut_bottom(4);
        for (int lesson = 0; lesson < std::ssize(stations); ++lesson) {
            const float share = static_cast<float>(progress->count) /
                                static_cast<float>(progress->station().needed);
            hud::draw_bar(list, bars.column(lesson, stations.size(), 4),
                          lesson == place ? share : static_cast<float>(lesson < place),
                          palette.good, palette);
        }
        list.text(card, words, {font, palette.text, ui::Align::Centre});
    }
};

} // namespace

std::unique_ptr<hud::ModeHud> make_hud() {
    return std::make_unique<TutorialHud>();
}

} // namespace mazewars::modes::tutorial
