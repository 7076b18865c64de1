#include "mazewars/screens/badge_picker.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/maze/generator.hpp"

namespace mazewars::screens {
namespace {

constexpr float swatch_height = 42;

Colour colour_wished(const BadgeWish& wish) {
    return wish.colour ? hud::member_colour(*wish.colour, Team::None) : ui::colours::muted;
}

/// A button for each of `choices`, whose face `paint` draws.
template <typename Part, std::size_t Count>
void swatches(ui::Form& form, ui::Rect row, std::string_view label, std::optional<Part>& chosen,
              const std::array<Part, Count>& choices, const auto& is_free, const auto& paint) {
    for (const Part part : choices) {
        const ui::Rect place = row.column(static_cast<int>(part), Count, 4);
        const std::string title = hud::title_of(part) + (is_free(part) ? "" : ": someone has it");
        const ui::Options options{.enabled = is_free(part),
                                  .selected = chosen == part,
                                  .tooltip = title,
                                  .key = name_of(part)};
        const ui::Touch touch = form.touch(place, label, options);
        ui::control_face(form.list(), place, touch, options);
        paint(place, part);
        if (touch.activated) {
            form.cue(ui::UiSound::Adjust);
            chosen = part;
        }
    }
}

} // namespace

BadgePicker::BadgePicker() : hall_(open_room({6, 7})) {}

bool BadgePicker::show(ui::Form& form, ui::Rect rect, BadgeWish& wish, const Wearer& wearer) {
    const BadgeWish before = wish;
    ui::DrawList& list = form.list();
    const ui::Rect picture = rect.cut_top(height - 2 * (swatch_height + ui::gap), ui::gap);
    swatches(
        form, rect.cut_top(swatch_height, ui::gap), "Colour", wish.colour, hues,
        [](Hue) { return true; },
        [&](ui::Rect place, Hue colour) {
            list.fill(place.inset(7), hud::member_colour(colour, Team::None), 3);
        });
    const auto is_free = [&](Mark mark) {
        return !wish.colour || std::ranges::count(wearer.taken, Badge{*wish.colour, mark}) == 0;
    };
    swatches(form, rect.cut_top(swatch_height), "Mark", wish.mark, marks, is_free,
             [&](ui::Rect place, Mark mark) {
                 hud::draw_emblem(list, place.centre(), 11, hud::emblem_of(mark),
                                  hud::faded(colour_wished(wish), is_free(mark) ? 1 : 0.2F));
             });
    preview(form, picture, wish, wearer);
    return wish != before;
}

void BadgePicker::preview(ui::Form& form, ui::Rect rect, const BadgeWish& wish,
                          const Wearer& wearer) {
    constexpr glm::vec2 onlooker{1.5F, 3.5F};
    scene_.clear();
    scene_.maze = &hall_;
    scene_.camera = {.position = onlooker, .field_of_view = 0.75F};
    // From the front, from the side and from behind.
    for (const int turns : {0, 1, 2}) {
        const glm::vec2 spot{1.2F, 0.62F * static_cast<float>(turns - 1)};
        scene_.avatars.push_back(
            {.shape = hud::card_of(wearer.role).shape,
             .position = onlooker + spot,
             .heading = std::atan2(-spot.y, -spot.x) + static_cast<float>(turns) * hud::pi / 2,
             .colour = colour_wished(wish),
             .emblem = wish.mark ? std::optional(hud::emblem_of(*wish.mark)) : std::nullopt});
    }
    form.list().pixels(rect, [this, theme = wearer.theme](Canvas canvas) {
        renderer_.draw(scene_, theme, canvas);
    });
    form.list().outline(rect, ui::colours::line);
}

} // namespace mazewars::screens
