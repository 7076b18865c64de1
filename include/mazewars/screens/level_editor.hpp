#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/screens/screen.hpp"

#include <memory>
#include <optional>

namespace mazewars::screens {

struct EditorSetup {
    Path data_folder;
    /// Of the first-person preview.
    render::Theme theme = render::Theme::Vector;
    /// To open at once. One that does not exist becomes a new maze to be saved there.
    std::optional<Path> file;
};

/// The level editor. It yields `Playtest`, and must be kept through that match. If it is destroyed
/// with unsaved work, the next editor offers to recover it. A file that cannot be opened is
/// reported on the screen.
[[nodiscard]] std::unique_ptr<Screen> make_level_editor(const ui::Fonts& fonts,
                                                        const EditorSetup& setup);

} // namespace mazewars::screens
