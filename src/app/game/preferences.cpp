#include "app/game/preferences.hpp"

#include "mazewars/base/random.hpp"

#include <array>

namespace mazewars::app {
namespace {

/// One of 1,024, such as "Sly Heron".
std::string made_up_name(Random random) {
    static constexpr std::array qualities{
        "Agile",  "Amber",  "Bold",   "Brave",  "Bright", "Brisk",  "Calm",   "Clever",
        "Cosmic", "Crafty", "Daring", "Deft",   "Eager",  "Fleet",  "Golden", "Hardy",
        "Jolly",  "Keen",   "Lively", "Lucky",  "Merry",  "Nimble", "Noble",  "Plucky",
        "Quick",  "Quiet",  "Rapid",  "Silver", "Sly",    "Steady", "Swift",  "Wily"};
    static constexpr std::array animals{
        "Badger", "Bison", "Cobra",  "Condor", "Coyote", "Crane", "Dingo", "Falcon",
        "Ferret", "Finch", "Fox",    "Gecko",  "Hare",   "Heron", "Ibex",  "Jackal",
        "Koala",  "Lemur", "Lynx",   "Marten", "Mole",   "Moose", "Newt",  "Otter",
        "Owl",    "Panda", "Puffin", "Raven",  "Stoat",  "Tapir", "Tiger", "Wombat"};
    const char* quality = random.pick(qualities);
    return fmt::format("{} {}", quality, random.pick(animals));
}

} // namespace

Preferences::Preferences(const Path& data_folder,
                         const std::function<void(profile::Settings&)>& adjust)
    : file_(profile::settings_file(data_folder)) {
    profile::LoadedSettings loaded = profile::load_settings(file_);
    problems_ = std::move(loaded.problems);
    adjust(loaded.settings);
    stored_ = present_ = loaded.settings;
    // Random, so that a roomful of newcomers can all join with one click; and stored, so that a
    // place can be resumed under it.
    if (present_.player.name.empty()) {
        present_.player.name = made_up_name(Random(fresh_seed()));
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
