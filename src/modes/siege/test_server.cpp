// A siege through a real server and clients.

#include "mazewars/protocol/status.hpp"
#include "mazewars/tools/reports.hpp"
#include "server/departures.hpp"
#include "test_field.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace mazewars::modes::siege {
namespace {

server::Config siege_server(int tanks) {
    server::Config config = test::dedicated();
    config.levels = {{.maze = horseshoe(), .name = "Corridors"}};
    config.settings = {.rules = siege_with(tanks, {.time_limit = 0s}), .allow_spectators = true};
    return config;
}

struct SiegeSession : test::SimulatedSession {
    explicit SiegeSession(const server::Config& config = siege_server(3))
        : SimulatedSession(config, {.delay = 30ms, .loss = 0.02}) {
        test::start_match(*this);
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        std::ranges::transform(server.room().members, std::back_inserter(all),
                               &protocol::Member::name);
        std::ranges::sort(all);
        return all;
    }

    static Battlefield field_of(const test::SimulatedClient& guest) {
        return battlefield_in(guest.client.snapshot()->view, guest.client.room().level.maze);
    }

    static Order to_own_tanks(const test::SimulatedClient& guest, Verb verb, Cell cell) {
        Order order{verb, {}, cell};
        for (const Unit& tank : field_of(guest).tanks) {
            if (tank.owner == guest.client.me()->id) {
                order.units.push_back(tank.id);
            }
        }
        return order;
    }

    test::SimulatedClient& ada = test::join(*this, {.name = "Ada"}, harness::numbered_identity(7));
    test::SimulatedClient& bo = test::join(*this, {.name = "Bo"});
};

TEST_CASE_METHOD(SiegeSession, "a bot plays a leaver's side, and hands it back") {
    const Side side = ada.client.me()->solo;
    ada.client.leave();
    REQUIRE(run_until([&] { return names() == std::vector<std::string>{"Ada's bot", "Bo"}; }));
    REQUIRE(run_until([&] { return server.room().scores.of(PlayerId{0}).awards[TankBuilt] > 3; }));

    test::SimulatedClient& back = test::join(*this, {.name = "Ada"}, harness::numbered_identity(7));
    test::await_play(*this);
    CHECK(names() == std::vector<std::string>{"Ada", "Bo"});
    CHECK(back.client.me()->solo == side);
    const Tally& tally = server.room().scores.of(back.client.me()->id);
    CHECK(tally.awards[TankBuilt] > 3);
    CHECK(std::ssize(to_own_tanks(back, Stop, {}).units) == spec.columns[0].count_in(tally));
    CHECK(field_of(back).factories.size() == 2);
}

TEST_CASE("a side is kept for as long as the match lasts, but not the right to skip the password") {
    server::Departures departures;
    const Instant left{1h};
    departures.add({.standing = {{.name = "Ada"}}, .match = 7, .cut_off = true, .since = left});
    departures.expire(left + 1h, 7);
    REQUIRE(departures.find({}, "Ada") != nullptr);
    CHECK_FALSE(departures.find({}, "Ada")->cut_off);
    departures.expire(left + 1h, std::nullopt);
    CHECK(departures.find({}, "Ada") == nullptr);
}

TEST_CASE(
    "a stand-in keeps a person's place, gives it up to a newcomer, and is gone in the lobby") {
    server::Config config = siege_server(0);
    config.settings.max_players = 3;
    config.settings.fill_to = 3;
    SiegeSession session(config);
    const auto has = [&](const std::string& name) {
        return std::ranges::count(session.names(), name) == 1;
    };
    session.ada.client.leave();
    REQUIRE(session.run_until([&] { return has("Ada's bot"); }));
    CHECK(session.names().size() == 3);
    test::join(session, {.name = "Cy"});
    CHECK((has("Ada's bot") && session.names().size() == 3));
    test::SimulatedClient& di = test::join(session, {.name = "Di"});
    CHECK(session.names() == std::vector<std::string>{"Bo", "Cy", "Di"});

    di.client.leave();
    REQUIRE(session.run_until([&] { return has("Di's bot"); }));
    REQUIRE(session.server.administer(protocol::EndMatch{}).ok());
    REQUIRE(
        session.run_until([&] { return session.server.room().phase == protocol::Phase::Lobby; }));
    CHECK_FALSE(has("Di's bot"));
}

TEST_CASE_METHOD(SiegeSession,
                 "a flood of orders is limited, and another's order is still obeyed") {
    for (int count = 0; count < 400; ++count) {
        ada.client.give_order(to_own_tanks(ada, Move, {1 + count % 17, 1}));
    }
    bo.client.give_order(to_own_tanks(bo, Move, {18, 3}));
    REQUIRE(run_until([&] {
        return std::ranges::count(field_of(bo).tanks, Cell{18, 3},
                                  [](const Unit& tank) { return cell_at(tank.position); }) == 3;
    }));
    CHECK(ada.client.stage() == client::Stage::Joined);
    CHECK(std::ranges::count_if(ada.client.room().chat, [](const protocol::ChatLine& line) {
              return line.text.find("too fast") != std::string::npos;
          }) == 1);
}

TEST_CASE_METHOD(SiegeSession, "a query gives each player's tanks") {
    const auto details = protocol::decode_details(encode(protocol::details_of(server.room())));
    const auto json = nlohmann::json::parse(tools::server_json({.details = details.value()}));
    CHECK(json.at("mode") == "siege");
    CHECK(json.at("players").at(0).at("tanks") == 3);
}

TEST_CASE("whoever is out watches the rest through the fog, and is not taken for idle") {
    server::Config config = siege_server(0);
    config.levels[0].maze.set({9, 1}, Tile::Base);
    config.settings.rules.options[std::string(factory_health.key)] = 10;
    config.settings.bots = 1;
    config.settings.idle_limit = 5s;
    SiegeSession session(config);
    const auto is_out = [](const test::SimulatedClient& guest) {
        return guest.client.snapshot()->view.self->out;
    };
    session.on_frame = [&, turn = 0](test::SimulatedClient& guest) mutable {
        if (!is_out(guest)) {
            guest.client.steer({.heading = Angle::degrees(++turn % 360)});
        }
    };
    REQUIRE(session.run_until([&] { return is_out(session.ada) || is_out(session.bo); }, 5min));
    session.run_for(200ms);
    const test::SimulatedClient& loser = is_out(session.ada) ? session.ada : session.bo;
    CHECK_FALSE(loser.client.interpolated()->eye);
    CHECK(static_cast<int>(SiegeSession::field_of(loser).tanks.size()) ==
          std::ranges::count(session.server.world()->entities, TankEntity, &Entity::kind));

    session.run_for(6s);
    REQUIRE(session.server.room().phase == protocol::Phase::Playing);
    CHECK_FALSE(loser.client.me()->spectator);
}

TEST_CASE("a battle is shown to a player and a spectator, and replayed") {
    server::Config config = siege_server(0);
    config.settings.rules.options[std::string(factory_health.key)] = 10;
    config.settings.rules.options[std::string(build_seconds.key)] = 1;
    config.settings.record = true;
    test::SimulatedSession session(config, {.delay = 30ms, .loss = 0.02});
    Bytes recording;
    test::record(session, recording);
    test::SimulatedClient& ada = test::join(session, {.name = "Ada"});
    test::SimulatedClient& bo = test::join(session, {.name = "Bo"});
    const test::SimulatedClient& watcher = test::join(session, {.name = "Cy", .spectate = true});
    test::start_match(session);
    const Battlefield field = SiegeSession::field_of(ada);
    const Unit bos = *std::ranges::find(field.factories, bo.client.me()->id, &Unit::owner);
    ada.client.give_order({SetRally, {}, cell_at(bos.position)});
    ada.client.give_order({SpawnTank});

    std::map<const test::SimulatedClient*, std::set<Subtick>> strikes;
    session.on_frame = [&](test::SimulatedClient& guest) {
        if (const client::InterpolatedView* shown = guest.client.interpolated()) {
            for (const client::Impact& impact : shown->impacts) {
                if (impact.shell && impact.struck == bos.id) {
                    strikes[&guest].insert(impact.fired_at);
                }
            }
        }
    };
    bo.client.steer({.forward = 3, .heading = Angle::degrees(180)});
    REQUIRE(session.run_until([&] { return watcher.client.room().outcome.has_value(); }, 2min));
    CHECK(strikes[&ada].size() >= 9);
    CHECK(strikes[&watcher].size() >= 9);
    CHECK(watcher.client.room().outcome->won(ada.client.me()->solo));
    CHECK((replay::Playback::open(recording)->summary().outcome == *watcher.client.room().outcome));
}

} // namespace
} // namespace mazewars::modes::siege
