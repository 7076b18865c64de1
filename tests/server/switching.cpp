// Changing team, and between playing and watching, in the course of a match.
#include "server/lineup.hpp"
#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;

namespace {

constexpr Duration until_next_switch = 15s;

server::Config in_teams(std::string_view mode, int bots) {
    server::Config config = hosted(room(40, 40));
    config.settings = {.rules = with_farthest_goal({.mode = *mode_named(mode), .teams = 2}),
                       .bots = bots};
    config.settings.bot_skill = Skill::Easy;
    config.settings.allow_spectators = true;
    return config;
}

/// The last line of chat afterwards: a notice of the switch, or the reason that it was refused.
std::string answer_to(SimulatedSession& session, SimulatedClient& peer,
                      const protocol::Request& request) {
    peer.client.request(request);
    session.run_for(200ms);
    return peer.client.room().chat.back().text;
}

protocol::ChooseTeam other_team(const SimulatedClient& peer) {
    return {peer.client.me()->team == Team::Blue ? Team::Orange : Team::Blue};
}

/// For setting a scene, which no message can.
sim::Player& player_of(SimulatedSession& session, const SimulatedClient& peer) {
    return *sim::find_player(const_cast<sim::World&>(*session.server.world()),
                             peer.client.me()->id);
}

} // namespace

TEST_CASE("a bot swaps with a player who changes team, who must then wait to change again") {
    SimulatedSession session(in_teams(GENERATE("deathmatch", "flag"), 3));
    SimulatedClient& host = join_as_host(session);
    start_match(session);
    const Team wanted = other_team(host).team;
    CHECK(answer_to(session, host, other_team(host)).starts_with("Host moved to"));
    CHECK(host.client.me()->team == wanted);
    CHECK(player_of(session, host).team == wanted);
    CHECK(server::size_of(Team::Blue, session.server.room()) == 2);
    CHECK(host.client.health().corrections == 0);
    CHECK(answer_to(session, host, other_team(host)).starts_with("You can switch again after 15"));
    CHECK(host.client.me()->team == wanted);
}

TEST_CASE("with no bot to swap, a player can move only to a smaller team") {
    SimulatedSession session(in_teams("deathmatch", 0));
    SimulatedClient& ada = join(session, {.name = "Ada"});
    SimulatedClient& bo = join(session, {.name = "Bo"});
    join(session, {.name = "Cy"});
    start_match(session);
    CHECK(answer_to(session, bo, other_team(bo)).starts_with("That would make the teams uneven"));
    CHECK(answer_to(session, ada, other_team(ada)).starts_with("Ada moved to"));
}

TEST_CASE("a switch is no way out of a fight or a grace, and wipes no score") {
    SimulatedSession session(in_teams("deathmatch", 0));
    SimulatedClient& ada = join(session, {.name = "Ada"});
    SimulatedClient& bo = join(session, {.name = "Bo"});
    start_match(session);
    player_of(session, ada).self.body.position = centre_of({10, 10});
    player_of(session, bo).self.body.position = centre_of({13, 10});
    ada.client.steer({.heading = Angle::degrees(0)});
    bo.client.steer({.heading = Angle::degrees(180)});
    session.run_for(500ms);
    const protocol::SetSpectating watch{true};
    CHECK(answer_to(session, bo, watch).starts_with("You cannot switch out of a fight"));

    const auto score = [&] { return session.server.room().scores.of(bo.client.me()->id).score; };
    ada.client.steer({.fire = true, .heading = Angle::degrees(0)});
    REQUIRE(session.run_until([&] { return score() == -5; }));
    ada.client.steer({});
    CHECK(answer_to(session, bo, watch).starts_with("You have only just been hit"));
    session.run_for(5s);
    CHECK(answer_to(session, bo, watch) == "Bo is watching");
    session.run_for(until_next_switch);
    CHECK(answer_to(session, bo, protocol::SetSpectating{false}) == "Bo is playing");
    CHECK(score() == -5);
    CHECK(server::size_of(Team::Blue, session.server.room()) == 1);
}

TEST_CASE("a flag cannot be carried across") {
    SimulatedSession session(in_teams("flag", 0));
    SimulatedClient& ada = join(session, {.name = "Ada"});
    join(session, {.name = "Bo"});
    start_match(session);
    const std::vector<Entity>& entities = session.server.world()->entities;
    player_of(session, ada).self.body.position =
        std::ranges::find(entities, side_of(other_team(ada).team), &Entity::side)->position;
    REQUIRE(session.run_until([&] { return player_of(session, ada).self.body.ability_locked; }));
    CHECK(answer_to(session, ada, other_team(ada)).ends_with("Drop it first."));
    CHECK(answer_to(session, ada, protocol::SetSpectating{true}).ends_with("Drop it first."));
}

TEST_CASE("a player who watches and comes back sees all, then only their own view, and can walk") {
    SimulatedSession session(in_teams("deathmatch", 0), {.delay = 40ms});
    SimulatedClient& ada = join(session, {.name = "Ada"});
    join(session, {.name = "Bo"});
    start_match(session);
    CHECK(answer_to(session, ada, protocol::SetSpectating{true}) == "Ada is watching");
    CHECK_FALSE(ada.client.interpolated()->eye);
    CHECK(ada.client.snapshot()->view.avatars.size() == 1);
    CHECK(answer_to(session, ada, protocol::SetSpectating{false}).starts_with("You can switch"));
    session.run_for(until_next_switch);
    CHECK(answer_to(session, ada, protocol::SetSpectating{false}) == "Ada is playing");
    REQUIRE(ada.client.interpolated()->eye);

    const Point arrived = player_of(session, ada).self.body.position;
    ada.client.steer({.forward = Command::full, .heading = ada.client.heading()});
    session.run_for(1s);
    CHECK_FALSE(within(player_of(session, ada).self.body.position, arrived, 2.5_fx));
    CHECK(ada.client.health().corrections == 0);
    CHECK(ada.client.health().malformed == 0);
}

TEST_CASE("where guests may not watch, a host who does stays out of the match") {
    server::Config config = in_teams("deathmatch", 0);
    config.settings.allow_spectators = false;
    SimulatedSession session(config);
    SimulatedClient& host = join_as_host(session);
    SimulatedClient& ada = join(session, {.name = "Ada"});
    start_match(session);
    const protocol::SetSpectating watch{true};
    CHECK(answer_to(session, ada, watch).starts_with("This server does not allow spectators"));
    CHECK(answer_to(session, host, watch) == "Host is watching");
    session.run_for(until_next_switch);
    CHECK(answer_to(session, host, protocol::SetSpectating{false}).starts_with("You have seen"));
}

TEST_CASE("in a siege an army keeps its side, and passes to a stand-in for good") {
    SimulatedSession session(in_teams("siege", 3));
    SimulatedClient& host = join_as_host(session);
    start_match(session);
    const protocol::Member before = *host.client.me();
    CHECK(answer_to(session, host, other_team(host)).starts_with("An army cannot change sides"));
    CHECK(answer_to(session, host, protocol::SetSpectating{true}) == "Host is watching");

    const std::vector<protocol::Member>& members = session.server.room().members;
    REQUIRE(std::ranges::count(members, before.solo, &protocol::Member::solo) == 1);
    const auto heir = std::ranges::find(members, before.solo, &protocol::Member::solo);
    CHECK(heir->name == "Host's bot");
    CHECK(heir->team == before.team);
    session.run_for(until_next_switch);
    CHECK(answer_to(session, host, protocol::SetSpectating{false})
              .starts_with("You have seen through the fog"));
    CHECK(session.server.room().player_count() == 4);
}
