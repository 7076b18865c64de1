#include "app/game/preferences.hpp"

#include "mazewars/base/random.hpp"

namespace mazewars::app {

Preferences::Preferences(const Path& data_folder,
                         const std::function<void(profile::Settings&)>& adjust)
    : file_(profile::settings_file(data_folder)) {
    profile::LoadedSettings loaded = profile::load_settings(file_);
    problems_ = std::move(loaded.problems);
    adjust(loaded.settings);
    stored_ = present_ = loaded.settings;
    // Numbered, so that a roomful of newcomers can all join with one click; and stored, so that a
    // place can be resumed under it.
    if (present_.player.name.empty()) {
        present_.player.name = fmt::format("Player {}", Random(fresh_seed()).between(100, 999));
    }
}

Status Preferences::save() {
    due_.reset();
    if (present_ == stored_) {
        return {};
    }
    Status saved = profile::save_settings(file_, stored_, present_);
    if (saved) {
        stored_ = present_;
    }
    return saved;
}

} // namespace mazewars::app
