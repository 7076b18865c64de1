#pragma once

#include "mazewars/replay/playback.hpp"
#include "mazewars/screens/confirmation.hpp"
#include "mazewars/screens/screen.hpp"
#include "mazewars/screens/thumbnail.hpp"

#include <optional>
#include <vector>

namespace mazewars::screens {

/// What is known just now of the replays in a folder.
struct ReplayList {
    struct Recording {
        replay::ReplayInfo summary;
        Maze maze;
    };
    struct Entry {
        Path file;
        /// Empty until it is read.
        std::optional<Result<Recording>> recording;

        [[nodiscard]] bool playable() const { return recording && recording->ok(); }
    };

    Path folder;
    /// Empty until the folder has been listed.
    std::optional<Status> listed;
    /// The newest first.
    std::vector<Entry> entries;
};

/// Replays to watch or delete. It asks for a file to be read only once that scrolls into view.
class ReplaysScreen : public Screen {
public:
    /// The caller keeps `replays` up to date.
    ReplaysScreen(const ui::Fonts& fonts, const ReplayList& replays)
        : Screen(fonts), replays_(&replays) {}

    [[nodiscard]] std::string_view name() const override { return "replays"; }
    [[nodiscard]] Needs needs() const override { return {.replay_list = true}; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    void show_row(ui::Form& form, ui::Rect rect, std::size_t place, Intents& intents);
    void show_chosen(ui::Form& form, ui::Rect room, Intents& intents);
    void ask_to_delete(const Path& file);

    const ReplayList* replays_;
    std::size_t chosen_ = 0;
    Thumbnail thumbnail_;
    Confirmation confirmation_;
};

} // namespace mazewars::screens
