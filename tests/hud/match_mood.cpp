#include "mazewars/hud/match_mood.hpp"

#include "mazewars/hud/mode_hud.hpp"
#include "support/catch.hpp"

using namespace mazewars;
using audio::Mood;

namespace {

/// A mode that is decided as a siege is, with each player's health as a test sets it.
struct HealthMode : hud::ModeHud {
    [[nodiscard]] hud::GoalCard goal(const MatchRules& /*rules*/) const override { return {}; }
    [[nodiscard]] std::optional<hud::Strength>
    strength(const protocol::Standing& standing, const hud::HudFrame& /*frame*/) const override {
        const float health = healths.at(index_of(standing.member.id));
        return {{.health = health, .out = health == 0}};
    }

    std::vector<float> healths;
};

struct MoodStage {
    explicit MoodStage(std::string_view mode = "deathmatch", int players = 2) {
        room.match_rules.mode =
            static_cast<ModeId>(std::ranges::find(mode_names, mode) - mode_names.begin());
        room.match_rules.time_limit = 0s;
        mode_hud = hud::make_mode_hud(room.match_rules.mode);
        frame.mode = mode_hud.get();
        frame.standings.players.resize(players);
        for (int id = 0; id < players; ++id) {
            room.members.push_back({.id = static_cast<PlayerId>(id)});
            frame.standings.players[id].member = room.members.back();
        }
    }

    Mood with_score(int score) {
        frame.standings.players.front().tally.score = score;
        return hud::mood_of(frame);
    }
    Mood with_healths(std::vector<float> healths) {
        health_mode.healths = std::move(healths);
        frame.mode = &health_mode;
        return hud::mood_of(frame);
    }
    Mood at(client::MatchTime now) {
        frame.interpolated.now = now;
        return hud::mood_of(frame);
    }

    protocol::Room room;
    std::unique_ptr<hud::ModeHud> mode_hud;
    HealthMode health_mode;
    hud::HudFrame frame{.room = &room};
};

} // namespace

TEST_CASE("a deathmatch's music builds with the leader's score, and stops when it is over") {
    MoodStage stage;
    CHECK(stage.with_score(-15) == Mood::Opening);
    CHECK(stage.with_score(50) == Mood::Contest);
    CHECK(stage.with_score(120) == Mood::Closing);
    CHECK(stage.with_score(170) == Mood::MatchPoint);
    stage.room.outcome.emplace();
    CHECK(stage.with_score(200) == Mood::Silent);
}

TEST_CASE("the music of capture the flag is at its fullest one capture from the end") {
    MoodStage stage("flag");
    CHECK(stage.with_score(0) == Mood::Opening);
    CHECK(stage.with_score(1) == Mood::Contest);
    CHECK(stage.with_score(2) == Mood::MatchPoint);
}

TEST_CASE("a siege's music builds as a side nears defeat") {
    MoodStage stage("siege", 3);
    CHECK(stage.with_healths({1, 1, 1}) == Mood::Opening);
    CHECK(stage.with_healths({1, 0.7F, 1}) == Mood::Contest);
    CHECK(stage.with_healths({1, 0.1F, 1}) == Mood::Closing);
    SECTION("to its fullest if that would end the match") {
        CHECK(stage.with_healths({1, 0.2F, 0}) == Mood::MatchPoint);
    }
    SECTION("to its fullest if it is the player's own") {
        stage.frame.player = PlayerId{1};
        CHECK(stage.with_healths({1, 0.2F, 1}) == Mood::MatchPoint);
    }
    SECTION("but not while a team-mate is strong") {
        stage.frame.standings.players[0].member.team = static_cast<Team>(1);
        stage.frame.standings.players[1].member.team = static_cast<Team>(1);
        CHECK(stage.with_healths({1, 0.1F, 1}) == Mood::Opening);
    }
}

TEST_CASE("in each mode the music builds with the clock, to its fullest in the last half minute") {
    MoodStage stage(GENERATE(from_range(mode_names)));
    CHECK(stage.at(1h) == Mood::Opening);
    stage.room.match_rules.time_limit = 10min;
    CHECK(stage.at(-3s) == Mood::Opening);
    CHECK(stage.at(3min) == Mood::Contest);
    CHECK(stage.at(569s) == Mood::Closing);
    CHECK(stage.at(570s) == Mood::MatchPoint);
}
