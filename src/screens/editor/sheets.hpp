// The dialogs that make or change the maze, set up a playtest, and list the keys.
#pragma once

#include "mazewars/editor/workbench.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/ui/form.hpp"

#include <functional>
#include <memory>

namespace mazewars::screens::editing {

class Sheet {
public:
    virtual ~Sheet() = default;

    /// Declares the dialog, and gives false once it is done with.
    [[nodiscard]] virtual bool respond(ui::Form& form, editor::Workbench& bench) = 0;
};

[[nodiscard]] std::unique_ptr<Sheet> new_sheet(Cell size, std::function<void(Cell)> start);
[[nodiscard]] std::unique_ptr<Sheet> generate_sheet(const Maze& maze, std::uint64_t seed);
[[nodiscard]] std::unique_ptr<Sheet> resize_sheet(const Maze& maze);
[[nodiscard]] std::unique_ptr<Sheet> rename_sheet(const Level& level);
/// Changes `setup`, which must outlive it. `play` is told whether to walk alone instead.
[[nodiscard]] std::unique_ptr<Sheet> playtest_sheet(profile::SoloFields& setup,
                                                    std::function<void(bool alone)> play);
[[nodiscard]] std::unique_ptr<Sheet> help_sheet();

} // namespace mazewars::screens::editing
