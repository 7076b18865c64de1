#include "mazewars/ladder/catalogue.hpp"
#include "mazewars/maze/formats.hpp"
#include "profile/files.hpp"
#include "support/scratch_folder.hpp"
#include "support/sketch.hpp"

using namespace mazewars;
using namespace mazewars::ladder;

namespace {

const std::string least_medals = "[medals]\nby = 'hits'\nbronze = 1\nsilver = 2\ngold = 3\n";

std::string mistake_in(const std::string& text) {
    const test::ScratchFolder folder;
    test::put_text(folder / "mine.toml", text);
    const Result<Challenge> loaded = load_challenge(folder / "mine.toml", folder.path());
    return loaded ? "" : loaded.error().message;
}

} // namespace

TEST_CASE("a challenge of format 1 opens, with each value as it is written") {
    const Result<Challenge> loaded = load_challenge("tests/fixtures/challenge-1.toml", {});
    REQUIRE(loaded.ok());
    CHECK(loaded->name == "Café Raid");
    CHECK(loaded->level->name == "Standoff");
    CHECK(loaded->role == Role::Cube);
    CHECK(loaded->settings.rules ==
          MatchRules{.mode = *mode_named("flag"), .options = {{"captures", 2}}, .time_limit = 90s});
    CHECK((loaded->settings.bots == 3 && loaded->settings.bot_skill == Skill::Hard));
    const Goal& goal = loaded->goal;
    CHECK((goal.win && goal.lives == 3 && goal.quotas.size() == 1 && goal.quotas[0].least == 2));
    const Grading& grading = *loaded->grading;
    CHECK(grading.medal_for(81) == Medal::None);
    CHECK(grading.medal_for(80) == Medal::Bronze);
    CHECK(grading.medal_for(41) == Medal::Silver);
    CHECK(grading.medal_for(40) == Medal::Gold);
}

TEST_CASE("a mistake in a challenge is named with its line and its cause") {
    const auto [text, words] = GENERATE(table<std::string, std::string>({
        {"bots = 1\nname = Duel\n" + least_medals, "line 2"},
        {"format = 2\n", "line 1: format 2 is from a newer version"},
        {"bots = 500\n", "line 1: bots: it needs a whole number from 0 to 128"},
        {"bots = 1\nbot = 2\n", "line 2: bot: there is no such key in deathmatch"},
        {"bots = 1\ncaptures = 2\n", "line 2: captures: there is no such key in deathmatch"},
        {"listed = true\n", "line 1: listed: there is no such key"},
        {"mode = 'tutorial'\n", R"(line 1: mode: it needs "deathmatch")"},
        {"\nmap = 'nowhere'\n", "line 2: map: there is no file or level called"},
        {"role = 'cone'\n", R"(role: it needs "sphere" or "cube")"},
        {"[goals]\nwin = true\n", "line 2: win: it is under [goals]"},
        {"[goal]\nwin = 'yes'\n", "line 2: win: it needs true or false"},
        {"[goal]\nbots = 3\n", "options go above the first heading"},
        {"[medals]\nby = 'captures'\n", R"(line 2: by: it needs "seconds")"},
        {"[medals]\ngold = '1:30'\n", "line 2: gold: it needs a whole number"},
        {least_medals, "there is nobody to play against"},
        {"bots = 1\n[medals]\nby = 'hits'\nsilver = 2\ngold = 3\n", "'bronze' is missing"},
        {"bots = 1\n[medals]\nby = 'hits'\nbronze = 5\nsilver = 2\ngold = 9\n",
         "line 5: silver: it must lie between"},
        {"bots = 1\n[medals]\nby = 'shots'\nbronze = 9\nsilver = 5\ngold = 1\n",
         "line 6: gold: doing nothing would earn it"},
        {std::string(Challenge::max_file_bytes + 1, '\n'), "mine.toml"},
    }));
    CHECK_THAT(mistake_in(text), mentions(words) && mentions("mine.toml"));
}

TEST_CASE("a challenge may name its mode last, and be saved as Windows saves it") {
    CHECK(mistake_in("\xEF\xBB\xBF"
                     "captures = 2\r\nbots = 1\r\nmode = 'Flag'\r\n" +
                     least_medals)
              .empty());
}

TEST_CASE("a player's own challenges follow the shipped ones, and may bring their own maze") {
    const test::ScratchFolder data;
    const Path folder = data / "challenges";
    REQUIRE(save_level(folder / "standoff.maze", {test::room(6, 6), "Mine"}).ok());
    test::put_text(folder / "a.toml", "bots = 1\nmap = 'standoff'\n" + least_medals);
    test::put_text(folder / "b.toml", "bots = many\n");
    test::put_text(folder / "c.toml.txt", "bots = 1\n" + least_medals);

    const Catalogue catalogue = list_challenges(data.path());
    CHECK(catalogue.entries.front().challenge.key == tutorial_key);
    CHECK(catalogue.after(tutorial_key)->challenge.level->name == "Standoff");
    CHECK(std::ranges::count(catalogue.entries, true, &ListedChallenge::personal) == 3);
    CHECK(catalogue.find("own/a")->challenge.level->name == "Mine");
    CHECK_THAT(catalogue.find("own/b")->fault, mentions("b.toml, line 1"));
    CHECK(catalogue.after("own/a") == &catalogue.entries.back());
    CHECK(catalogue.after(catalogue.entries.back().challenge.key) == nullptr);
}
