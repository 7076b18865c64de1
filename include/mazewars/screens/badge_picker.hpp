#pragma once

#include "mazewars/render/renderer.hpp"
#include "mazewars/rules/badge.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// A row of colours and a row of marks, named "Colour/red" and "Mark/moon", under the avatar as it
/// would look from the front and from behind.
class BadgePicker {
public:
    static constexpr float height = 256;

    struct Wearer {
        Role role = Role::Sphere;
        render::Theme theme = render::Theme::Vector;
        /// Other people's, which cannot be chosen.
        std::vector<Badge> taken;
    };

    BadgePicker();

    /// True if the player has changed `wish`.
    bool show(ui::Form& form, ui::Rect rect, BadgeWish& wish, const Wearer& wearer);

private:
    void preview(ui::Form& form, ui::Rect rect, const BadgeWish& wish, const Wearer& wearer);

    Maze hall_;
    render::Scene scene_;
    render::Renderer renderer_;
};

} // namespace mazewars::screens
