// What the tests of the menus and the lobby share.
#pragma once

#include "mazewars/maze/generator.hpp"
#include "mazewars/screens/level_picker.hpp"
#include "support/catch.hpp"
#include "support/screen_driver.hpp"
#include "support/sketch.hpp"

namespace mazewars::screens {

using test::block_fonts;

inline std::vector<CatalogueEntry> two_levels() {
    const Maze maze = generate_maze(Difficulty::Hard, 4, 1);
    return {{"/maps/pit.maze", true, {maze, "The Pit"}, analyse(maze), ""},
            {"/mazes/draft.maze", false, {Maze(5, 5), "Draft"}, {}, "it has no floor"}};
}

/// A room that its host has to themselves.
inline protocol::Room adas_room() {
    return {.level = {test::room(6, 6)}, .members = {{.name = "Ada", .host = true}}};
}

/// Every control is inside the window, and none lies over another.
inline void check_layout(const test::ScreenDriver& driver) {
    const std::vector<ui::Control>& controls = driver.form().controls();
    for (const ui::Control& control : controls) {
        CAPTURE(control.name);
        CHECK(control.rect.right() <= driver.input.size.x);
        CHECK(control.rect.h >= 16);
        CHECK(std::ranges::count_if(controls, [&](const ui::Control& other) {
                  return !overlap(control.visible.inset(0.1F), other.visible).empty();
              }) <= 1);
    }
}

} // namespace mazewars::screens
