#include "dedicated/reconfigure.hpp"

#include "mazewars/base/text.hpp"

#include <fmt/ranges.h>

namespace mazewars::dedicated {
namespace {

/// The keys that are read only at the start, each with whether it differs between the two.
std::vector<std::pair<std::string_view, bool>> fixed_keys(const ServeOptions& a,
                                                          const ServeOptions& b) {
    return {{"port", a.match.port != b.match.port},
            {"bind", a.match.bind != b.match.bind},
            {"seed", a.match.seed != b.match.seed},
            {"start", a.match.start != b.match.start},
            {"web", a.match.web != b.match.web},
            {"internet", a.match.internet != b.match.internet},
            {"rendezvous", a.match.rendezvous != b.match.rendezvous},
            {"public", a.match.is_public != b.match.is_public},
            {"matches", a.matches != b.matches},
            {"results", a.results_file != b.results_file},
            {"record", a.match.record_folder != b.match.record_folder},
            {"record_limit", a.record_limit != b.record_limit}};
}

} // namespace

Result<std::string> set_key(const std::string& setting, const Console& console) {
    auto [key, value] = first_word_and_rest(setting);
    std::ranges::replace(key, '-', '_');
    value.erase(0, value.starts_with("= ") ? 2 : 0);
    if (value.empty()) {
        return fail("usage: set KEY VALUE");
    }
    if (std::ranges::count(fixed_keys({}, {}), key, &std::pair<std::string_view, bool>::first) >
        0) {
        return fail("{} is read only when the server starts", key);
    }
    const Result<ServeOptions> given = with_setting(key, value, console.data_folder);
    auto loaded =
        given ? hosting_options({.maps = given->match.maps, .map_modes = given->match.map_modes},
                                console.data_folder, false)
              : given.error();
    if (!loaded) {
        return loaded.error();
    }
    const Status done = console.run([&, restock = key == "maps"](server::Server& server) -> Status {
        const server::Config present = server.config();
        server::Config& config = loaded->config;
        MatchSettings& settings = config.settings = present.settings;
        for (const OptionSpec* option : all_options()) {
            if (const auto found = given->match.values.find(option->key);
                found != given->match.values.end()) {
                settings.set(*option, found->second);
            }
        }
        if (const int bots = std::max(settings.bots, settings.fill_to);
            bots > settings.max_players) {
            return fail("{} bots do not fit a limit of {} players", bots, settings.max_players);
        }
        settings.name = given->match.name.value_or(settings.name);
        config.password = given->match.password.value_or(present.password);
        config.admins = given->admins.value_or(present.admins);
        config.motd = given->motd.value_or(present.motd);
        config.ready_to_start = given->ready_to_start.value_or(present.ready_to_start);
        server.reconfigure(config, restock);
        return {};
    });
    return done ? Result(fmt::format("{} is set. A match under way keeps its rules", key))
                : done.error();
}

Result<std::string> reload_config(const Console& console) {
    const Result<ServeOptions> options =
        console.reread ? console.reread() : fail("this server has no configuration to read");
    const auto loaded =
        options ? serving_options(*options, console.data_folder, false) : options.error();
    if (!loaded) {
        return fail("{}. Nothing was changed", loaded.error().message);
    }
    const Status done = console.run([&](server::Server& server) {
        server::Config config = loaded->config;
        config.settings.record = server.room().settings.record;
        server.reconfigure(config, true);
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
