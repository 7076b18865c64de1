// A server that nobody attends: idlers, uneven teams, tricks, votes and admins.
#include "mazewars/base/iso_time.hpp"
#include "server/lineup.hpp"
#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;
using harness::numbered_identity;
using protocol::DisconnectReason;
using protocol::Phase;

namespace {

struct Club {
    explicit Club(const std::function<void(server::Config&)>& adjust = [](server::Config&) {})
        : session(configured(adjust)) {
        session.on_tick = [this](server::TickOutput& output) {
            if (output.outcome) {
                results.push_back(*output.outcome);
            }
            std::ranges::copy(output.remote_lines, std::back_inserter(remote_lines));
        };
    }

    static server::Config configured(const std::function<void(server::Config&)>& adjust) {
        server::Config config = dedicated();
        config.levels = {{test::room(30, 30), "Hall"}, {test::room(20, 20), "Den"}};
        config.admins = {net::fingerprint(numbered_identity(99).public_key())};
        adjust(config);
        return config;
    }

    /// Someone with the key of that number.
    SimulatedClient& comes(const std::string& name, int key, bool spectate = false) {
        return settled(session,
                       session.add({.name = name, .spectate = spectate}, numbered_identity(key)));
    }
    void leaves(SimulatedClient& peer) {
        peer.client.leave();
        session.run_for(200ms);
    }
    void types(SimulatedClient& peer, const std::string& line) {
        peer.client.request(protocol::Say{line});
        session.run_for(200ms);
    }
    /// Gives the level and mode of the latest result.
    std::string end_match() {
        REQUIRE(session.server.administer(protocol::EndMatch{}));
        session.run_for(200ms);
        return results.empty()
                   ? ""
                   : fmt::format("{} {}", results.back().map, name_of(results.back().mode));
    }
    std::string play() {
        start_match(session);
        return end_match();
    }
    [[nodiscard]] const protocol::Room& room() const { return session.server.room(); }
    [[nodiscard]] int size_of(Team team) const { return server::size_of(team, room()); }

    SimulatedSession session;
    std::vector<protocol::Outcome> results;
    std::vector<server::RemoteLine> remote_lines;
};

std::string heard_by(const SimulatedClient& peer) {
    std::string text;
    for (const protocol::ChatLine& line : peer.client.room().chat) {
        text += line.name + ": " + line.text + '\n';
    }
    return text;
}

bool was_refused(const SimulatedClient& peer, DisconnectReason reason) {
    return peer.client.ending() && peer.client.ending()->reason == reason;
}

} // namespace

TEST_CASE("one who is ready waits only so long for one who is not") {
    Club club;
    club.comes("Idler", 1);
    SimulatedClient& ada = club.comes("Ada", 2);
    ada.client.request(protocol::SetReady{true});
    club.session.run_for(29s);
    CHECK(club.room().phase == Phase::Lobby);
    CHECK_THAT(heard_by(ada), mentions("starts in 30 s"));
    club.session.run_for(2s);
    CHECK(club.room().phase == Phase::Playing);
}

TEST_CASE("an idler gives up their place to a newcomer, but someone who is ready does not") {
    Club club([](server::Config& config) {
        config.settings.max_players = 2;
        config.settings.idle_limit = 5s;
        config.ready_to_start = 2;
    });
    SimulatedClient& ada = club.comes("Ada", 1);
    ada.client.request(protocol::SetReady{true});
    const SimulatedClient& idler = club.comes("Idler", 2);
    CHECK(was_refused(club.comes("Bo", 3), DisconnectReason::Full));
    club.session.run_for(6s);
    CHECK(club.comes("Bo", 3).client.me() != nullptr);
    CHECK(was_refused(idler, DisconnectReason::Idle));
    CHECK(ada.client.me() != nullptr);
}

TEST_CASE("an idler is taken out of a match, and watches only where anyone may") {
    const bool spectators = GENERATE(true, false);
    Club club([&](server::Config& config) {
        config.settings.idle_limit = 5s;
        config.settings.allow_spectators = spectators;
    });
    SimulatedClient& ada = club.comes("Ada", 1);
    const SimulatedClient& idler = club.comes("Idler", 2);
    start_match(club.session);
    for (int second = 1; second < 8; ++second) {
        ada.client.steer({.heading = Angle::degrees(7 * second)});
        club.session.run_for(1s);
    }
    CHECK(club.room().player_count() == 1);
    CHECK_FALSE(ada.client.me()->spectator);
    CHECK(was_refused(idler, DisconnectReason::Idle) == !spectators);
}

TEST_CASE("teams are evened at the start, and in play after a warning, unless they are locked") {
    Club club([](server::Config& config) { config.settings.rules.teams = 2; });
    for (int number = 0; number < 6; ++number) {
        club.comes(fmt::format("P{}", number + 2), number)
            .client.request(protocol::ChooseTeam{Team::Blue});
    }
    club.session.run_for(200ms);
    REQUIRE(club.size_of(Team::Blue) == 6);
    start_match(club.session);
    REQUIRE(club.size_of(Team::Blue) == 3);

    const bool locked = GENERATE(false, true);
    club.session.server.lock_teams(locked);
    for (SimulatedClient& peer : club.session.guests) {
        if (peer.client.me()->team == Team::Orange) {
            club.leaves(peer);
        }
    }
    CHECK(club.size_of(Team::Orange) == 0);
    CHECK((heard_by(club.session.guests.front()).find("uneven") == std::string::npos) == locked);
    club.session.run_for(11s);
    CHECK(club.size_of(Team::Orange) == (locked ? 0 : 1));
    REQUIRE(club.session.server.shuffle_teams());
    CHECK(club.size_of(Team::Orange) == 1);
}

TEST_CASE("no way of leaving and coming back sheds a score") {
    Club club([](server::Config& config) {
        config.levels = {{sketch({"############", "#S........S#", "############"}), "Lane"}};
        config.settings.allow_spectators = true;
    });
    SimulatedClient& ada = club.comes("Ada", 1);
    SimulatedClient& eve = club.comes("Eve", 2);
    start_match(club.session);
    ada.client.steer({.fire = true, .heading = ada.client.heading()});
    REQUIRE(club.session.run_until(
        [&] { return club.room().scores.of(eve.client.me()->id).score < 0; }));
    ada.client.steer({.heading = ada.client.heading()});
    const int score = club.room().scores.of(eve.client.me()->id).score;

    SECTION("by way of watching") {
        club.leaves(eve);
        club.leaves(club.comes("Eve", 2, true));
    }
    SECTION("by being kicked, which lasts a minute") {
        REQUIRE(club.session.server.administer(protocol::Kick{eve.client.me()->id}));
        CHECK_THAT(club.comes("Evelyn", 2).client.ending()->text, mentions("come back in 60 s"));
        club.session.run_for(60s);
    }
    const SimulatedClient& back = club.comes("Somebody Else", 2);
    REQUIRE(back.client.me() != nullptr);
    CHECK(club.room().scores.of(back.client.me()->id).score == score);
}

TEST_CASE("someone who has watched a hunt cannot rejoin it as a player") {
    Club club([](server::Config& config) {
        config.settings = {
            .rules = {.mode = *mode_named("hunt")}, .bots = 3, .allow_spectators = true};
    });
    club.comes("Ada", 1);
    start_match(club.session);
    club.leaves(club.comes("Eve", 2, true));
    CHECK(club.comes("Eve", 2).client.me()->spectator);
}

TEST_CASE("no name passes for the server, or for a player's number") {
    Club club;
    const std::string name = GENERATE("#0", "Server", "SERVER", "Sеrvеr");
    CHECK(was_refused(club.comes(name, 1), DisconnectReason::BadName));
    const SimulatedClient& fan = club.comes("#1 fan", 2);
    club.session.server.say("Tea");
    club.session.run_for(200ms);
    CHECK_THAT(heard_by(fan), mentions("Server: Tea"));
}

TEST_CASE("in a match spectators are heard only by each other, unless that is allowed") {
    const bool allowed = GENERATE(false, true);
    Club club([&](server::Config& config) {
        config.settings.allow_spectators = true;
        config.settings.spectator_chat = allowed;
    });
    const SimulatedClient& ada = club.comes("Ada", 1);
    SimulatedClient& eve = club.comes("Eve", 2, true);
    const SimulatedClient& sam = club.comes("Sam", 3, true);
    club.types(eve, "good luck");
    start_match(club.session);
    club.types(eve, "behind you");
    CHECK_THAT(heard_by(ada), mentions("good luck"));
    CHECK_THAT(heard_by(sam), mentions("behind you"));
    CHECK((heard_by(ada).find("behind you") != std::string::npos) == allowed);
}

TEST_CASE("players call votes, within limits") {
    Club club([](server::Config& config) { config.motd = "Be kind\nTea at nine"; });
    SimulatedClient& ada = club.comes("Ada", 1);
    SimulatedClient& bo = club.comes("Bo", 2);
    SimulatedClient& eve = club.comes("Eve", 3);
    club.types(ada, "/vote kick Eve");
    CHECK_THAT(heard_by(ada), mentions("Server: Be kind\nServer: Tea at nine") &&
                                  mentions("can call a vote in 30 s"));
    club.session.run_for(30s);

    SECTION("a kick cannot be dodged by leaving, nor voted down by its target") {
        club.types(ada, "/vote kick Eve");
        club.types(eve, "/no");
        CHECK_THAT(heard_by(eve), mentions("no say"));
        club.leaves(eve);
        club.types(bo, "/YES");
        CHECK(was_refused(club.comes("Eva", 3), DisconnectReason::Kicked));
    }
    SECTION("one that nobody backs fails, and its caller must wait") {
        club.types(eve, "/vote kick Ada");
        club.types(bo, "/vote mode flag");
        CHECK_THAT(heard_by(bo), mentions("a vote already"));
        club.session.run_for(30s);
        club.types(eve, "/vote kick Bo");
        CHECK_THAT(heard_by(eve),
                   mentions("failed, 1 to 0") && mentions("can call a vote in 90 s"));
        CHECK(club.room().player_count() == 3);
    }
    SECTION("a level and a mode are for one match") {
        club.types(ada, "/vote map /etc/passwd");
        CHECK_THAT(heard_by(ada), mentions("offers Hall, Den"));
        club.types(ada, "/vote map den");
        club.types(bo, "/yes");
        club.types(bo, "/vote mode flag");
        club.types(eve, "/yes");
        CHECK(club.play() == "Den flag");
        CHECK(name_of(club.room().settings.rules.mode) == "deathmatch");
    }
    SECTION("other lines with a slash are explained, or said") {
        club.types(ada, "/help");
        club.types(ada, "/kick Bo");
        club.types(ada, "//shrug");
        CHECK_THAT(heard_by(ada), mentions("/vote kick NAME") && mentions("no command /kick"));
        CHECK_THAT(heard_by(bo), mentions("Ada: /shrug") && !mentions("/kick"));
        CHECK(club.remote_lines.empty());
    }
}

TEST_CASE("an admin is known by their key, and only for as long as it is listed") {
    Club club([](server::Config& config) { config.password = "sesame"; });
    SimulatedClient& admin = club.comes("Ann", 99);
    REQUIRE(admin.client.me()->admin);
    club.types(admin, "/status");
    REQUIRE(club.remote_lines.size() == 1);
    CHECK(club.remote_lines[0].text == "status");
    admin.client.administer(protocol::StartMatch{});
    await_play(club.session);

    REQUIRE(club.session.server.pause(true));
    const Tick paused_at = club.session.server.world()->now;
    admin.client.request(protocol::SetPaused{false});
    club.session.run_for(1s);
    CHECK((admin.client.paused() && club.session.server.world()->now == paused_at));
    SimulatedClient& late =
        settled(club.session, club.session.add({.name = "Late", .password = "sesame"}));
    club.session.run_for(20s);
    CHECK_THAT(heard_by(late), mentions("has paused"));
    REQUIRE(club.session.server.pause(false));
    await_play(club.session);

    server::Config config = club.session.server.config();
    config.admins.clear();
    club.session.server.reconfigure(config);
    admin.client.administer(protocol::EndMatch{});
    club.session.run_for(200ms);
    CHECK((club.room().phase == Phase::Playing && !admin.client.me()->admin));
}

TEST_CASE("someone who has just left can be banned, with a reason and an end") {
    Club club([](server::Config& config) {
        config.bans = {{.key = numbered_identity(1).public_key(), .until = calendar_now() - 1s}};
    });
    SimulatedClient& admin = club.comes("Ann", 99);
    club.leaves(club.comes("Eve", 1));
    CHECK(club.session.server.ban({.who = "eve", .length = 2h, .reason = "spam"})->name == "Eve");
    CHECK_THAT(club.comes("Eva", 1).client.ending()->text,
               mentions("banned from this server until 2") && mentions("Z: spam."));
    REQUIRE(admin.client.bans().size() == 1);
    admin.client.administer(protocol::Unban{admin.client.bans()[0].fingerprint});
    club.session.run_for(200ms);
    CHECK(admin.client.bans().empty());
    CHECK(club.comes("Eva", 1).client.me() != nullptr);
}

TEST_CASE("a rotation's entry has its mode, and a level that is queued takes one turn") {
    Club club([](server::Config& config) { config.rotation = {{0}, {1, mode_named("flag")}}; });
    club.comes("Ada", 1);
    CHECK(club.play() == "Hall deathmatch");
    start_match(club.session);
    club.session.server.queue_level(Level{test::room(9, 9), "Attic"});
    CHECK_THAT(club.session.server.rotation(), mentions("Attic takes the next turn"));
    CHECK(club.end_match() == "Den flag");
    CHECK(club.play() == "Attic deathmatch");
    CHECK(club.play() == "Den flag");
    CHECK(club.play() == "Hall deathmatch");
}

TEST_CASE("a rotation keeps its place and its modes through a change of other keys") {
    server::Config config = Club::configured(
        [](server::Config& own) { own.rotation = {{0}, {{}, mode_named("flag")}, {1}}; });
    Club club([&](server::Config& own) { own = config; });
    club.comes("Ada", 1);
    CHECK(club.play() == "Hall deathmatch");
    config.settings.rules.mode = *mode_named("hunt");
    config.settings.bots = 1;
    club.session.server.reconfigure(config);
    club.session.server.set_rotation(config);
    CHECK(club.play() == "Generated (normal) flag");
    config.rotation.pop_back();
    club.session.server.set_rotation(config);
    CHECK(club.play() == "Hall hunt");
}

TEST_CASE("a match for bots alone is refused, unless matches start by themselves") {
    Club club([](server::Config& config) { config.settings.bots = 2; });
    CHECK_THAT(club.session.server.administer(protocol::StartMatch{}).error().message,
               mentions("--start"));
}

TEST_CASE("a result has everyone who played, and a match that never began has none") {
    Club club;
    club.comes("Ada", 1);
    SimulatedClient& bo = club.comes("Bo", 2);
    SimulatedClient& cy = club.comes("Cy", 3);
    REQUIRE(club.session.server.administer(protocol::StartMatch{}));
    club.session.run_for(1s);
    club.end_match();
    CHECK((club.results.empty() && club.room().wins.matches == 0));

    start_match(club.session);
    club.leaves(bo);
    club.leaves(cy);
    club.comes("Cyd", 3);
    club.end_match();
    const protocol::Outcome& outcome = club.results.at(0);
    REQUIRE((outcome.players.size() == 2 && outcome.leavers.size() == 1 &&
             outcome.entrants.size() == 3));
    CHECK(outcome.entrants.back() ==
          protocol::Entrant{outcome.leavers[0].member.solo,
                            net::fingerprint(numbered_identity(2).public_key())});
}
