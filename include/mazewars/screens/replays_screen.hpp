#pragma once

#include "mazewars/replay/playback.hpp"
#include "mazewars/screens/screen.hpp"
#include "mazewars/screens/thumbnail.hpp"

#include <optional>
#include <vector>

namespace mazewars::screens {

/// The replays in a folder, to watch or delete. A file is read once it scrolls into view, and one
/// in each update, so that a large folder opens at once.
class ReplaysScreen : public Screen {
public:
    ReplaysScreen(const ui::Fonts& fonts, Path folder);

    [[nodiscard]] std::string_view name() const override { return "replays"; }

private:
    struct Recording {
        replay::ReplayInfo summary;
        Maze maze;
    };
    struct Row {
        Path file;
        /// Empty until it is read.
        std::optional<Result<Recording>> recording;

        [[nodiscard]] bool playable() const { return recording && recording->ok(); }
    };

    void respond(ui::Form& form, Intents& intents) override;
    void show_row(ui::Form& form, ui::Rect rect, std::size_t place, Intents& intents);
    void show_chosen(ui::Form& form, ui::Rect room, Intents& intents);
    void confirm_deletion(ui::Form& form, Intents& intents);
    void read(ui::Form& form, Row& row);

    Path folder_;
    std::optional<Error> unlisted_;
    std::vector<Row> rows_;
    std::size_t chosen_ = 0;
    Thumbnail thumbnail_;
    bool has_read_ = false;
    bool deleting_ = false;
};

} // namespace mazewars::screens
