// The dedicated server's configuration, console and reports.

#include "dedicated/console.hpp"
#include "mazewars/dedicated/serve.hpp"
#include "mazewars/tools/reports.hpp"
#include "support/catch.hpp"
#include "support/loopback.hpp"
#include "support/scratch_folder.hpp"

using namespace mazewars;

namespace {

Result<dedicated::ServerOptions> configured(const std::string& text,
                                            const dedicated::ServerOptions& flags = {}) {
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "server.toml", bytes_of(text)));
    return with_config(flags, folder / "server.toml", folder.path());
}

} // namespace

TEST_CASE("the shipped configuration holds the defaults") {
    const test::ScratchFolder data;
    const dedicated::ServerOptions flags{.seed = 1};
    const auto shipped = with_config(flags, "config/server.toml", data.path());
    REQUIRE(shipped);
    const auto with = hosting_options(*shipped, data.path(), true);
    const auto without = hosting_options(flags, data.path(), true);
    CHECK(with->config.settings == without->config.settings);
    CHECK(with->listen == without->listen);
    CHECK(with->config.password.empty());
    CHECK_FALSE(with->config.start_at_once);
    CHECK_FALSE(shipped->results_file);
}

TEST_CASE("every key reaches the server") {
    const auto options = configured(R"(
        name = "Den"
        port = 5000
        bind = "::1"
        password = "sesame"
        listed = false
        max_players = 12
        allow_spectators = true
        maps = ["citadel", "STANDOFF"]
        difficulty = "Hard"
        seed = 9
        win_score = 50
        time_limit = 1.5
        respawn = false
        teams = 3
        ready = 4
        start = true
        bots = 2
        fill = 6
        bot_skill = "easy"
        matches = 7
        results = "out/results.jsonl")");
    REQUIRE(options);
    const auto hosting = hosting_options(*options, "data", true);
    REQUIRE(hosting);
    CHECK(hosting->config.settings ==
          MatchSettings{.name = "Den",
                        .rules = {{}, {{"win_score", 50}}, 90s, false, 3},
                        .max_players = 12,
                        .bots = 2,
                        .fill_to = 6,
                        .bot_skill = Skill::Easy,
                        .difficulty = Difficulty::Hard,
                        .allow_spectators = true,
                        .listed = false});
    CHECK((hosting->config.seed == 9 && hosting->config.play_seed == 9));
    CHECK(to_string(hosting->listen) == "[::1]:5000");
    CHECK(hosting->config.password == "sesame");
    CHECK(hosting->config.levels.at(1).name == "Standoff");
    CHECK(hosting->config.start_at_once);
    CHECK(options->ready_to_start == 4);
    CHECK(options->matches == 7);
    CHECK(options->results_file->is_absolute());
}

TEST_CASE("a rotation's entry may name a level, a mode or both") {
    const auto options =
        configured("maps = ['generated', {mode = 'hunt'}, {map = 'citadel', mode = 'flag'}]");
    CHECK(options->rotation == std::vector<server::RotationEntry>{
                                   {}, {{}, mode_named("hunt")}, {0, mode_named("flag")}});
    CHECK(options->levels.at(0).name == "Citadel");
}

TEST_CASE("unless a seed is given, finding a maze's seed foretells no spawn and no bot") {
    const server::Config first = dedicated::hosting_options({}, "data", false)->config;
    const server::Config second = dedicated::hosting_options({}, "data", false)->config;
    CHECK(first.play_seed - first.seed != second.play_seed - second.seed);
}

TEST_CASE("a flag overrides its key, even with nothing") {
    const auto options = configured("port = 1\nbots = 2\npassword = 'x'\nmaps = ['gone']\n",
                                    {.port = 9, .map = "citadel", .password = ""});
    REQUIRE(options);
    CHECK(options->port == 9);
    CHECK(options->values.at("bots") == 2);
    CHECK(options->password->empty());
    CHECK(hosting_options(*options, "data", true)->config.levels.at(0).name == "Citadel");
}

TEST_CASE("a wrong key or value is named with its line") {
    const auto [line, words] = GENERATE(table<std::string, std::string>({
        {"max_player = 3", "max_player: there is no such key"},
        {"[server]", "server: there is no such key"},
        {"port = 65536", "port: it needs a whole number from 0 to 65535"},
        {"port = '5000'", "port: it needs a whole number"},
        {"bots = 2.5", "bots: it needs a whole number"},
        {"teams = 1", "teams: it needs a whole number from 2 to 4, or 0"},
        {"mode = 'chess'", "mode: it needs \"deathmatch\""},
        {"time_limit = nan", "time_limit: it needs minutes"},
        {"time_limit = true", "time_limit: it needs minutes"},
        {"respawn = 'no'", "respawn: it needs true or false"},
        {"password = 1234", "password: it needs text"},
        {"bot_skill = 'godlike'", "bot_skill: it needs \"easy\""},
        {"bind = 'example.org'", "bind: \"example.org\" is not an IP address"},
        {"maps = 'citadel'", "maps: it needs a list"},
        {"maps = ['citadel', 'nowhere']", "maps: entry 2: there is no file or level"},
        {"maps = [{map = 'citadel', bots = 2}]", "maps: entry 1: it may have a map and a mode"},
        {"maps = [{mode = 'chess'}]", "maps: entry 1: mode: it needs"},
        {"maps = [7]", "maps: entry 1: it needs text"},
        {"admins = ['Ada']", "admins: \"ada\" is not a fingerprint"},
        {"admins = [7]", "admins: it needs text"},
        {"name = ' '", "name: a server's name"},
        {"name = My server", "could not determine value type (a value is a number, true"},
        {R"(record = "C:\games")", "unknown escape sequence '\\g' (text with a backslash"},
        {"version = 2", "version: this program reads version 1"},
        {"name = Den", ""},
        {"win_score = 6", ""},
    }));
    const auto options = configured("# Mine\nwin_score = 5\n" + line + "\nalso_wrong = 1\n");
    REQUIRE_FALSE(options);
    CHECK_THAT(options.error().message, mentions("server.toml:3: " + words));
}

TEST_CASE("a winning score may be written as auto, but not as 0") {
    CHECK(configured("win_score = 'Auto'\n")->values.at("win_score") == 0);
    CHECK_THAT(configured("win_score = 0\n").error().message, mentions("or \"auto\""));
}

TEST_CASE("bots raise the player limit unless one is given, and no time limit rounds to none") {
    const auto settings = [](const dedicated::ServerOptions& match) {
        return hosting_options(match, "data", true)->config.settings;
    };
    CHECK(settings({.values = {{"bots", 29}}}).max_players == 30);
    CHECK(settings({.values = {{"bots", 30}}}).max_players == 31);
    CHECK(settings({.values = {{"bots", 128}}}).max_players == 128);
    CHECK(settings({.values = {{"time_limit", seconds_in(0.001)}}}).rules.time_limit == 1s);
    CHECK(settings({.values = {{"time_limit", seconds_in(0.1)}}}).rules.time_limit == 6s);
    CHECK_FALSE(
        dedicated::hosting_options({.values = {{"max_players", 4}, {"bots", 5}}}, "data", true));
}

TEST_CASE("a result is one line of ASCII, whatever the names") {
    const protocol::Standing standing{{.name = "Zo\u00eb\"\n\u202e\xff", .role = Role::Cube},
                                      {.hits = 3, .times_hit = 1, .shots = 9, .score = 25}};
    const std::string name = R"("Zo\u00eb\"\n\u202e\ufffd")";
    CHECK(
        tools::outcome_json({"Den", Tick(45), {standing}, {}, {}, {standing.member.side()}}, {}) ==
        R"({"format":1,"started_at":"1970-01-01T00:00:00Z","replay":"",)"
        R"("map":"Den","seconds":1.5,"mode":"deathmatch",)"
        R"("ended_by":"goal","draw":false,"winner":)" +
            name + R"(,"winners":[)" + name + R"(],"players":[{"name":)" + name +
            R"(,"role":"cube","bot":false,"score":25,"fingerprint":"","left":false,)"
            R"("shots":9,"hits":3,"times_hit":1}]})");
}

TEST_CASE("a draw has no winner") {
    CHECK_THAT(tools::outcome_json({.players = {{{.name = "Ada"}}}, .ended_by = EndedBy::Time}, {}),
               mentions(R"("ended_by":"time","draw":true,"winner":"","winners":[],)"));
}

TEST_CASE("the console runs a server", "[threads]") {
    const test::ScratchFolder data;
    server::Hosting hosting = test::host(test::on_loopback());
    client::Link link(net::Identity({1}), host_port_of(hosting.own_address()), {"Ada Byron"});
    REQUIRE(test::pump_until(link, client::Stage::Joined));
    const protocol::Room& room = link.client()->room();
    const auto typing = [&](std::string_view line) {
        const auto reply = dedicated::obey(line, "Test", {hosting, data.path()});
        return reply ? *reply : "error: " + reply.error().message;
    };
    const auto leads_to = [&](std::string_view line, const std::function<bool()>& effect) {
        return !typing(line).starts_with("error") && test::eventually([&] {
            link.pump();
            return effect();
        });
    };
    CHECK(typing(" \r").empty());
    CHECK_THAT(typing("help"), mentions("kick WHO"));
    CHECK_THAT(typing("STATUS"), mentions("Ada Byron"));
    CHECK(typing("kick") == "error: usage: kick WHO");
    CHECK(typing("quit now") == "error: usage: quit");
    CHECK_THAT(typing("kick Bob"), mentions("nobody here"));
    CHECK_THAT(typing("bots many"), mentions("from 0 to 30"));
    CHECK_THAT(typing("map nowhere"), mentions("error"));

    CHECK(leads_to("say Tea {} is ready", [&] {
        return !room.chat.empty() && room.chat.back().text == "Tea {} is ready";
    }));
    CHECK(leads_to("map citadel", [&] { return room.level.name == "Citadel"; }));
    CHECK(leads_to("map generated", [&] { return room.generated; }));
    CHECK(leads_to("bots 2", [&] { return room.members.size() == 3; }));
    CHECK_THAT(typing("ban #1"), mentions("is a bot"));
    CHECK(leads_to("kick #1", [&] { return room.members.size() == 2; }));
    CHECK(leads_to("set win-score = auto",
                   [&] { return room.settings.rules.options.contains("win_score"); }));
    CHECK(leads_to("set name 1984", [&] { return room.settings.name == "1984"; }));
    CHECK(leads_to("set mode flag", [&] { return name_of(room.settings.rules.mode) == "flag"; }));
    CHECK_THAT(typing("set teams 9"), mentions("error: teams: it needs"));
    CHECK_THAT(typing("set port 1"), mentions("only when the server starts"));
    CHECK_THAT(typing("set colour red"), mentions("no such key"));
    CHECK(leads_to(R"(set maps ["standoff", "carousel"])",
                   [&] { return room.level.name == "Standoff"; }));
    CHECK(leads_to("nextmap citadel", [&] { return room.level.name == "Citadel"; }));
    CHECK(typing("maps") == "2 in the rotation\n> Standoff\n  Carousel\nCitadel takes this turn");
    CHECK(leads_to("move Ada Byron orange",
                   [&] { return link.client()->me()->team == Team::Orange; }));
    CHECK_THAT(typing("ban Ada Byron for ever"), mentions("30m, 2h or 7d"));
    CHECK_THAT(typing("ban Ada Byron because spam for 2h"), mentions("length before the reason"));
    CHECK_THAT(typing("set password off"), mentions("error: type `password off`"));
    CHECK(leads_to("set name=A=B", [&] { return room.settings.name == "A=B"; }));
    CHECK(leads_to("password sesame", [&] { return room.has_password; }));
    CHECK(leads_to("mute ada byron", [&] { return link.client()->me()->muted; }));
    CHECK(leads_to("start", [&] { return room.phase == protocol::Phase::Playing; }));
    CHECK(leads_to("end", [&] { return room.phase == protocol::Phase::Finished; }));
    CHECK(leads_to("ban #0", [&] { return link.ending().has_value(); }));
    CHECK(link.ending()->reason == protocol::DisconnectReason::Banned);
    CHECK_THAT(typing("bans"), mentions(fingerprint(net::Identity({1}).public_key())));
    CHECK(typing("unban Ada Byron") == "Unbanned Ada Byron");
    CHECK(leads_to("quit", [&] { return hosting.stopped(); }));
}
