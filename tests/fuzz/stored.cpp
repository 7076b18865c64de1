// The files that people edit by hand and that the game writes back.

#include "fuzz/targets.hpp"
#include "gateway/headers.hpp"
#include "mazewars/dedicated/serve.hpp"
#include "mazewars/editor/drafts.hpp"
#include "mazewars/ladder/progress.hpp"
#include "mazewars/net/identity.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/server/ban_file.hpp"
#include "support/scratch_folder.hpp"

#include <sstream>

namespace mazewars::fuzz {
namespace {

constexpr std::size_t largest_file = 1 << 24;

auto files(std::vector<Path> paths, std::vector<std::string> more = {}) {
    return [paths = std::move(paths), more = std::move(more)] {
        std::vector<Bytes> seeds = texts(more)();
        for (const Path& path : paths) {
            seeds.push_back(*read_file(path, largest_file));
        }
        return seeds;
    };
}

Path file_holding(ByteView input) {
    static const test::ScratchFolder folder;
    Path file = folder / "input";
    insist(write_file(file, input).ok());
    return file;
}

bool is_untouched(const Path& file, ByteView input) {
    return std::ranges::equal(*read_file(file, largest_file), input);
}

bool edit_settings(ByteView input) {
    const Path file = file_holding(input);
    const auto [before, problems] = profile::load_settings(file);
    profile::Settings after = before;
    after.video.vsync = !after.video.vsync;
    after.volumes.music = (after.volumes.music + 1) % 100;
    after.player.name = "\"Zoë\" \\ #2";
    after.controls.bindings.assign(profile::Action::Fire, std::vector{Key::W});
    insist(profile::save_settings(file, before, after)
               ? profile::load_settings(file).settings == after
               : is_untouched(file, input));
    return problems.empty();
}

bool edit_history(ByteView input) {
    const Path file = file_holding(input);
    const bool sound = profile::load_history(file).problems.empty();
    const auto change = [](profile::History& history) {
        history.forget("maze.example");
        history.note_join("192.0.2.7", std::chrono::sys_seconds(500'000h));
        const Status trusted = history.trust("192.0.2.7", std::string(64, 'a'));
        return trusted ? history.set_alias("[2001:db8::1]:4000", "loft") : trusted;
    };
    const auto changed = profile::change_history(file, change);
    if (!changed) {
        insist(is_untouched(file, input));
        return false;
    }
    // An alias that two servers had claimed may have passed to the second.
    const profile::History stored = profile::load_history(file).history;
    insist(sound ? stored == *changed : stored.keys() == changed->keys());
    for (const profile::SavedServer& server : changed->servers()) {
        insist(server.alias.empty() || stored.address_called(server.alias) == server.address);
    }
    return sound;
}

bool edit_bans(ByteView input) {
    const Path file = file_holding(input);
    const auto before = server::load_bans(file);
    const server::Ban ban{.key = net::Identity({}).public_key(), .name = "Eve"};
    const Status stored = server::store_bans(file, {}, {ban});
    if (!before) {
        insist(!stored && is_untouched(file, input));
        return false;
    }
    std::vector<server::Ban> wanted = *before;
    if (std::ranges::count(wanted, ban) == 0) {
        wanted.push_back(ban);
    }
    const auto after = server::load_bans(file);
    insist(stored && after && *after == wanted);
    return true;
}

bool read_key(ByteView input) {
    const Path file = file_holding(input);
    const bool read = net::Identity::load_or_create(file).ok();
    insist(is_untouched(file, input));
    return read;
}

bool read_server_config(ByteView input) {
    const Path file = file_holding(input);
    return dedicated::with_config({}, file, file.parent_path()).ok();
}

bool read_draft(ByteView input) {
    return editor::load_draft(file_holding(input)).ok();
}

bool read_challenge(ByteView input) {
    const Path file = file_holding(input);
    return ladder::load_challenge(file, file.parent_path()).ok();
}

bool add_to_progress(ByteView input) {
    const test::ScratchFolder data;
    insist(write_file(data / "progress.toml", input).ok());
    ladder::ProgressStore store(data.path());
    const bool sound = store.reload().empty();
    store.add({.totals = {{"hits", 1}}, .medals = {{"own/a \"b\"", ladder::Medal::Gold}}});
    const ladder::Progress wanted = store.progress();
    insist(store.save().ok());
    static_cast<void>(store.reload());
    insist(store.progress() == wanted);
    return sound;
}

/// An Origin, a Host and an X-Forwarded-For, on a line each.
bool read_web_headers(ByteView input) {
    std::istringstream lines{std::string(text_of(input))};
    std::array<std::string, 3> headers;
    for (std::string& header : headers) {
        std::getline(lines, header);
    }
    const net::Address stranger = net::Address::v4({203, 0, 113, 9}, 1);
    insist(gateway::guest_address(stranger, headers[2]) == stranger);
    return gateway::guest_address(net::Address::loopback(1), headers[2]) &&
           gateway::same_origin(headers[0], headers[1]);
}

} // namespace

std::vector<Target> stored_targets() {
    return {
        {"settings", edit_settings,
         files({"tests/fixtures/settings-1.toml"},
               {"video = {vsync = false}\r\nvolume.music = 5.0\r\n[keys]\r\nfire = 'Q'"})},
        {"history", edit_history, files({"tests/fixtures/servers-1.toml"})},
        {"challenge", read_challenge,
         files({"tests/fixtures/challenge-1.toml", "challenges/03-smash-and-grab.toml",
                "challenges/04-cat-and-mouse.toml", "challenges/05-call-to-arms.toml",
                "challenges/06-magpie.toml"})},
        {"progress", add_to_progress, files({"tests/fixtures/progress-1.toml"})},
        {"bans", edit_bans, files({"tests/fixtures/bans-1.txt", "tests/fixtures/bans-2.txt"})},
        {"draft", read_draft, files({"tests/fixtures/draft-1.maze"})},
        {"key", read_key, files({"tests/fixtures/identity-1.key"})},
        {"web-headers", read_web_headers, texts({"https://den.test\nden.test\n192.0.2.1, ::1"})},
        {"server-config", read_server_config,
         files({"config/server.toml"},
               {"name = 'Café'\nbind = \"::1\"\ntime_limit = 2.5\nmaps = []\nteams = 2\n",
                "mode = 'siege'\nmaps = [{map = 'standoff', mode = 'hunt'}]\nmotd = 'Hi'\n"
                "admins = ['3f2a-91c0-77de-0b15-c4e8-5a60']\nrendezvous = 'club.example'\n"})},
    };
}

} // namespace mazewars::fuzz
