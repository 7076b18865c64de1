#include "mazewars/ladder/catalogue.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/formats.hpp"

#include <functional>

namespace mazewars::ladder {
namespace {

Challenge tutorial() {
    const ModeId mode = mode_named(tutorial_key).value();
    return {.key = std::string(tutorial_key),
            .name = "Tutorial",
            .about = fmt::format("{} It takes about a minute.", spec_of(mode).summary),
            .level = spec_of(mode).own_level(),
            .role = Role::Sphere,
            .settings = {.rules = {.mode = mode, .time_limit = 0s, .respawn = false}, .bots = 1},
            .goal = {.win = true}};
}

/// A shipped file's number gives only its place, so that the ladder can change and keep the medals.
std::string key_for(const Path& file, bool personal) {
    const std::string stem = printable(to_utf8(file.stem()));
    return personal ? "own/" + stem : stem.substr(stem.find('-') + 1);
}

/// Windows hides the ".txt" that Notepad adds.
bool is_challenge_file(const Path& file) {
    return has_extension(file, ".toml") ||
           (has_extension(file, ".txt") && has_extension(file.stem(), ".toml"));
}

void add_folder(Catalogue& catalogue, const Path& folder, const Path& data_folder) {
    const bool personal = folder == catalogue.personal_folder;
    std::vector<Path> files = list_folder(folder).files;
    std::erase_if(files, std::not_fn(is_challenge_file));
    files.resize(std::min(files.size(), max_listed_challenges));
    for (const Path& file : files) {
        Result<Challenge> loaded = load_challenge(file, data_folder);
        ListedChallenge listed;
        listed.personal = personal;
        listed.fault = loaded ? "" : loaded.error().message;
        listed.challenge = loaded ? std::move(*loaded) : Challenge{.name = level_name_for(file)};
        listed.challenge.key = key_for(file, personal);
        catalogue.entries.push_back(std::move(listed));
    }
}

} // namespace

const ListedChallenge* Catalogue::find(std::string_view key) const {
    const auto found = std::ranges::find_if(
        entries, [key](const ListedChallenge& listed) { return listed.challenge.key == key; });
    return found != entries.end() ? &*found : nullptr;
}

const ListedChallenge* Catalogue::after(std::string_view key) const {
    bool passed = false;
    for (const ListedChallenge& listed : entries) {
        if (passed && listed.fault.empty()) {
            return &listed;
        }
        passed = passed || listed.challenge.key == key;
    }
    return nullptr;
}

Catalogue list_challenges(const Path& data_folder) {
    Catalogue catalogue{.entries = {{tutorial()}}, .personal_folder = data_folder / "challenges"};
    add_folder(catalogue, resource_folder() / "challenges", data_folder);
    add_folder(catalogue, catalogue.personal_folder, data_folder);
    return catalogue;
}

} // namespace mazewars::ladder
