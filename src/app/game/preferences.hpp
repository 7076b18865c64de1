#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/profile/settings.hpp"

#include <functional>
#include <optional>

namespace mazewars::app {

/// The player's settings while the game runs. Changes are stored once they have paused.
class Preferences {
public:
    /// What `adjust` changes is not stored.
    Preferences(const Path& data_folder, const std::function<void(profile::Settings&)>& adjust);

    [[nodiscard]] profile::Settings& settings() { return present_; }
    /// What was wrong with the file.
    [[nodiscard]] const std::vector<Error>& problems() const { return problems_; }

    void note_change(Instant now) { due_ = now + 500ms; }
    Status save_if_due(Instant now) { return due_ && now >= *due_ ? save() : Status{}; }
    Status save();

private:
    Path file_;
    profile::Settings stored_;
    profile::Settings present_;
    std::vector<Error> problems_;
    std::optional<Instant> due_;
};

} // namespace mazewars::app
