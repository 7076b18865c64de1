// The dialogs that change the maze, and the one that lists the keys.
#pragma once

#include "mazewars/editor/workbench.hpp"
#include "mazewars/ui/form.hpp"

#include <memory>

namespace mazewars::screens::editing {

class Sheet {
public:
    virtual ~Sheet() = default;

    /// Declares the dialog, and gives false once it is done with.
    [[nodiscard]] virtual bool respond(ui::Form& form, editor::Workbench& bench) = 0;
};

[[nodiscard]] std::unique_ptr<Sheet> generate_sheet(const Maze& maze, std::uint64_t seed);
[[nodiscard]] std::unique_ptr<Sheet> resize_sheet(const Maze& maze);
[[nodiscard]] std::unique_ptr<Sheet> rename_sheet(const Level& level);
[[nodiscard]] std::unique_ptr<Sheet> help_sheet();

} // namespace mazewars::screens::editing
