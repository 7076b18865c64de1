#include "dedicated/reconfigure.hpp"

#include "mazewars/base/text.hpp"

#include <fmt/ranges.h>

namespace mazewars::dedicated {
namespace {

/// One that is read only at the start.
struct FixedKey {
    std::string_view name;
    bool differs = false;
};

std::vector<FixedKey> fixed_keys(const ServerOptions& a, const ServerOptions& b) {
    return {{"port", a.port != b.port},
            {"bind", a.bind != b.bind},
            {"seed", a.seed != b.seed},
            {"start", a.start != b.start},
            {"web", a.web != b.web},
            {"internet", a.internet != b.internet},
            {"rendezvous", a.rendezvous != b.rendezvous},
            {"public", a.is_public != b.is_public},
            {"matches", a.matches != b.matches},
            {"results", a.results_file != b.results_file},
            {"record", a.record_folder != b.record_folder},
            {"record_limit", a.record_limit != b.record_limit}};
}

} // namespace

Result<std::string> set_key(std::string_view setting, const Console& console) {
    std::string key = fold_case(setting.substr(0, setting.find_first_of(" \t=")));
    std::ranges::replace(key, '-', '_');
    setting = trimmed(setting.substr(std::min(setting.find_first_of(" \t="), setting.size())));
    const std::string value(trimmed(setting.substr(setting.starts_with('=') ? 1 : 0)));
    if (value.empty()) {
        return fail("usage: set KEY VALUE");
    }
    if (std::ranges::count(fixed_keys({}, {}), key, &FixedKey::name) > 0) {
        return fail("{} is read only when the server starts", key);
    }
    if (key == "password" && value == "off") {
        return fail(
            "type `password off` for none, or put \"off\" in quotes to make it the password");
    }
    const Result<ServerOptions> given = with_setting(key, value, console.data_folder);
    if (!given) {
        return given.error();
    }
    if (key == "maps") {
        const auto loaded = hosting_options(*given, console.data_folder, false);
        return !loaded ? loaded.error() : console.ask([&](server::Server& server) {
            server.set_rotation(loaded->config);
            return server.rotation();
        });
    }
    return console.ask([&](server::Server& server) -> Result<std::string> {
        server::Config config = server.config();
        if (const Status applied = apply_options(*given, config); !applied) {
            return applied.error();
        }
        server.reconfigure(config);
        const protocol::Room& room = server.room();
        const bool playing = room.phase == protocol::Phase::Playing;
        return fmt::format("{} is set{}", key,
                           playing && !given->values.empty()
                               ? ". The match under way keeps its rules"
                           : key == "mode" && room.settings.rules.mode != config.settings.rules.mode
                               ? ", but the next match has a mode of its own"
                               : "");
    });
}

Result<std::string> reload_config(const Console& console) {
    const Result<ServerOptions> options =
        console.reread ? console.reread() : fail("this server has no configuration to read");
    auto loaded = options ? hosting_options(*options, console.data_folder, false) : options.error();
    if (!loaded) {
        return fail("{}. Nothing was changed", loaded.error().message);
    }
    const Status done = console.run([&](server::Server& server) {
        loaded->config.settings.record = server.room().settings.record;
        server.reconfigure(loaded->config);
        server.set_rotation(loaded->config);
        return Status{};
    });
    if (!done) {
        return done.error();
    }
    std::vector<std::string_view> waiting;
    for (const auto& [key, differs] : fixed_keys(*options, console.started_with)) {
        if (differs) {
            waiting.push_back(key);
        }
    }
    return waiting.empty() ? "Reloaded"
                           : fmt::format("Reloaded, but for what needs a restart: {}",
                                         fmt::join(waiting, ", "));
}

} // namespace mazewars::dedicated
