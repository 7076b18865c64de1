// What the HUD shows of a picture that is made by hand.
#include "mazewars/hud/hints.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/maze/generator.hpp"
#include "support/catch.hpp"
#include "support/hud_stage.hpp"
#include "support/sketch.hpp"

#include <set>

using namespace mazewars;

namespace {

/// Player 0 looks east along a corridor. The others are named "P1", "P2" and so on.
struct Tableau : test::HudStage {
    explicit Tableau(int players = 2)
        : HudStage(test::sketch({"#########", "#.......#", "###.#####", "#.......#", "#########"}),
                   {}) {
        for (int i = 0; i < players; ++i) {
            room.members.push_back({.id = static_cast<PlayerId>(i), .name = fmt::format("P{}", i)});
        }

        shown.view.self = Self{};
        shown.eye = client::Eye{{1.5F, 1.5F}};
    }

    void put(int id, Cell cell, BodyForm form = BodyForm::Plain) {
        shown.view.avatars.push_back(
            {.id = static_cast<PlayerId>(id), .form = form, .position = centre_of(cell)});
    }
    ui::DrawList draw_next(const hud::Overlays& overlays = {}) {
        show(16ms);
        return drawn(overlays);
    }

    Image paint_next(const hud::Overlays& overlays = {}) {
        show(16ms);
        return painted(overlays);
    }
};

} // namespace

TEST_CASE("a name tag shows only while its owner is in plain sight") {
    Tableau tableau;
    const auto tags = [&] {
        tableau.paint_next();
        // The leaderboard has the name too.
        return tableau.fonts.painted.count("P1") - 1;
    };
    tableau.put(1, {5, 1});
    CHECK(tags() == 1);
    tableau.shown.view.false_walls = {{{3, 1}}};
    CHECK(tags() == 0);
    tableau.shown.view = {.self = Self{}};
    tableau.put(1, {5, 3});
    CHECK(tags() == 0);
}

TEST_CASE("an opponent round the corner changes no pixel, but a team-mate is on both maps") {
    Tableau tableau;
    const hud::Overlays overlays{.large_map = GENERATE(false, true)};
    const bool mates = GENERATE(false, true);
    tableau.room.members[0].team = Team::Blue;
    tableau.room.members[1].team = mates ? Team::Blue : Team::Orange;
    tableau.paint_next();
    tableau.clock += 5s;
    const Image alone = tableau.paint_next(overlays);
    tableau.put(1, {5, 3});
    CHECK((tableau.paint_next(overlays) != alone) == mates);
}

TEST_CASE("a false wall looks like a true one everywhere but on the minimap") {
    const auto under_the_minimap = [](bool disguised) {
        Tableau tableau;
        if (disguised) {
            tableau.shown.view.false_walls = {{{4, 1}}};
        } else {
            tableau.room.level.maze.set({4, 1}, Tile::Wall);
        }
        const Image image = tableau.paint_next();
        return std::pair{image,
                         std::vector(image.pixels.begin() + 170 * image.width, image.pixels.end())};
    };
    const auto [with_cube, view_of_cube] = under_the_minimap(true);
    const auto [with_wall, view_of_wall] = under_the_minimap(false);
    CHECK((view_of_cube == view_of_wall));
    CHECK((with_cube != with_wall));
}

TEST_CASE("the crosshair turns red on an opponent, and not on a team-mate") {
    Tableau tableau;
    const auto middle = [&] { return Colour::of(tableau.paint_next().at(480, 300)); };
    tableau.put(1, {4, 1});
    CHECK(middle() == ui::colours::danger);
    tableau.room.members[0].team = tableau.room.members[1].team = Team::Blue;
    CHECK(middle() == ui::colours::text);
}

TEST_CASE("with flashes and shake off, a hit leaves the picture still and is told in words") {
    Tableau tableau;
    const bool flashes = GENERATE(true, false);
    tableau.settings.video.flashes_and_shake = flashes;
    const auto row = [](const Image& image) {
        return std::vector(image.pixels.begin() + 330 * image.width,
                           image.pixels.begin() + 331 * image.width);
    };
    const Image before = tableau.paint_next();
    tableau.events = {Hit{.at = 10s, .shooter = PlayerId{1}, .victim = PlayerId{0}}};
    CHECK((row(tableau.paint_next()) != row(before)) == flashes);
    CHECK_THAT(test::text_of(tableau.draw_next()), mentions("Hit by P1"));
}

TEST_CASE("hits from before a pause in the news are not shown as new") {
    Tableau tableau;
    tableau.events = {Hit{.at = 2s, .shooter = PlayerId{1}, .victim = PlayerId{0}}};
    CHECK_THAT(test::text_of(tableau.draw_next()), !mentions("Hit by"));
}

TEST_CASE("the feed keeps the player's own hit while a crowd's go by") {
    Tableau tableau(30);
    for (int shooter = 0; shooter < 30; shooter += 2) {
        tableau.events.emplace_back(Hit{.at = 10s,
                                        .shooter = static_cast<PlayerId>(shooter),
                                        .victim = static_cast<PlayerId>(shooter + 1)});
    }
    const std::string text = test::text_of(tableau.draw_next());
    CHECK_THAT(text, mentions("P28 P29 P26 P27 P24 P25 P22 P23 P0 P1"));
    CHECK_THAT(text, !mentions("P20"));
}

TEST_CASE("the first hints teach firing only to a body that can") {
    Tableau tableau;
    const bool unarmed = tableau.shown.view.self->body.unarmed = GENERATE(false, true);
    tableau.show();
    hud::Hints hints;
    std::ignore = hints.follow(tableau.display.frame());
    ui::DrawList list(tableau.fonts);
    hints.draw(list, tableau.display.frame(), {480, 500});
    CHECK_THAT(test::text_of(list), mentions("Walk"));
    CHECK((test::text_of(list).find("Fire") == std::string::npos) == unarmed);
}

TEST_CASE("the live leaderboard has the leaders, and the player between their neighbours") {
    using Places = std::vector<int>;
    CHECK(hud::places_shown(3, 2, 6) == Places{0, 1, 2});
    CHECK(hud::places_shown(30, std::nullopt, 6) == Places{0, 1, 2, 3, 4, 5});
    CHECK(hud::places_shown(30, 4, 6) == Places{0, 1, 2, 3, 4, 5});
    CHECK(hud::places_shown(30, 5, 6) == Places{0, 1, 2, 4, 5, 6});
    CHECK(hud::places_shown(30, 17, 6) == Places{0, 1, 2, 16, 17, 18});
    CHECK(hud::places_shown(30, 29, 6) == Places{0, 1, 2, 27, 28, 29});
    CHECK(hud::places_shown(3, 1, 2) == Places{0, 1});
    CHECK(hud::places_shown(3, 2, 2) == Places{0, 2});
    CHECK(hud::places_shown(30, 17, 3) == Places{0, 1, 17});
    CHECK(hud::places_shown(30, 17, 0).empty());
}

TEST_CASE("the full leaderboard has every name inside the smallest window") {
    const int players = GENERATE(1, 16, 17, 30, 44, 84, 128);
    Tableau tableau(players);
    const int teams = tableau.room.match_rules.teams = GENERATE(0, 2, 4);
    for (protocol::Member& member : tableau.room.members) {
        member.team = teams > 0 ? static_cast<Team>(1 + index_of(member.id) % teams) : Team::None;
    }
    const ui::DrawList list = tableau.draw_next({.leaderboard = true});
    std::set<std::string> names;
    for (const ui::DrawList::Item& item : list.items()) {
        const auto* text = std::get_if<ui::shapes::Text>(&item.shape);
        if (text != nullptr && text->text.find_first_of("0123456789") == 1 &&
            text->text[0] == 'P') {
            CHECK(list.window().contains(text->start));
            names.insert(text->text);
        }
    }
    CHECK(std::ssize(names) == players);
}

TEST_CASE("the full leaderboard has each team under its own heading") {
    Tableau tableau(30);
    tableau.room.match_rules.teams = 2;
    for (protocol::Member& member : tableau.room.members) {
        member.team = index_of(member.id) % 2 == 0 ? Team::Blue : Team::Orange;
        member.name = fmt::format("{} player", name_of(member.team));
        tableau.room.scores.of(member.id).score = index_of(member.id);
    }
    const ui::DrawList list = tableau.draw_next({.leaderboard = true});
    int found = 0;
    for (const ui::DrawList::Item& item : list.items()) {
        const auto* text = std::get_if<ui::shapes::Text>(&item.shape);
        if (text != nullptr &&
            (text->text.starts_with("Blue") || text->text.starts_with("Orange"))) {
            CHECK((text->start.x < list.window().centre().x) == text->text.starts_with("Blue"));
            ++found;
        }
    }
    CHECK(found == 32);
}

TEST_CASE("the view from above names each of thirty players on the map and beside it") {
    Tableau tableau(30);
    tableau.size = {1422, 800};
    tableau.room.level.maze = test::room(32, 32);
    tableau.shown = {.now = 10s};
    tableau.subject.reset();
    for (int id = 0; id < 30; ++id) {
        tableau.put(id, {2 + id % 6 * 5, 2 + id / 6 * 5},
                    id == 7 ? BodyForm::Disguised : BodyForm::Plain);
    }
    tableau.paint_next();
    for (const protocol::Member& member : tableau.room.members) {
        CHECK(tableau.fonts.painted.count(member.name) == 2);
    }
}

TEST_CASE("a maze of any shape fits its room whole") {
    const Cell extent =
        GENERATE(Cell{3, 3}, Cell{51, 51}, Cell{512, 512}, Cell{512, 3}, Cell{3, 512});
    const float scale = GENERATE(0.8333F, 1.35F, 2.7F);
    const ui::Rect room{16, 16, 224, 204};
    const hud::Projection where = hud::fit_maze(test::room(extent.x, extent.y), room, scale);
    CHECK(room.inset(-1.3F).contains(where({0, 0})));
    CHECK(room.inset(-1.3F).contains(where({extent.x, extent.y})));
    CHECK(std::max(where.rect.w / room.w, where.rect.h / room.h) > 0.66F);
}

TEST_CASE("a chart smaller than its maze keeps a corridor that is thinner than a pixel") {
    Maze maze(512, 512);
    const Image solid = hud::chart_image(maze, render::Theme::Vector, 170, 170);
    for (int x = 0; x < 512; ++x) {
        maze.set({x, 301}, Tile::Floor);
    }
    CHECK((hud::chart_image(maze, render::Theme::Vector, 170, 170) != solid));
}

TEST_CASE("a part of a chart is that part of the whole") {
    const Maze maze = generate_maze(Difficulty::Normal, MazeSize{21, 21}, 1);
    const int side = GENERATE(50, 21 * 3, 21 * 12);
    const hud::Crop crop{side / 3 + 1, side / 5, side / 2, side - side / 5};
    const Image whole = hud::chart_image(maze, render::Theme::Vector, side, side);
    const Image part = hud::chart_image(maze, render::Theme::Vector, side, side, crop);
    int differing = 0;
    for (const auto [x, y] : CellRange{crop.width, crop.height}) {
        differing += part.at(x, y) != whole.at(crop.x + x, crop.y + y) ? 1 : 0;
    }
    CHECK(differing == 0);
}

TEST_CASE("places and times read as people write them") {
    for (const auto& [number, words] :
         std::initializer_list<std::pair<int, std::string_view>>{{1, "1st"},
                                                                 {2, "2nd"},
                                                                 {3, "3rd"},
                                                                 {4, "4th"},
                                                                 {11, "11th"},
                                                                 {13, "13th"},
                                                                 {21, "21st"},
                                                                 {112, "112th"},
                                                                 {122, "122nd"}}) {
        CHECK(hud::ordinal(number) == words);
    }
    CHECK(hud::count_text(1, "point") == "1 point");
    CHECK(hud::count_text(-15, "point") == "−15 points");
    CHECK(hud::clock_text(-3s) == "0:00");
    CHECK(hud::clock_text(247s) == "4:07");
    CHECK(hud::clock_text(1h + 247s) == "1:04:07");
}

TEST_CASE("the large map leaves out a name that would cover another") {
    Tableau tableau(3);
    for (protocol::Member& member : tableau.room.members) {
        member.team = Team::Blue;
    }
    tableau.put(1, {5, 3});
    tableau.put(2, {5, 3});
    const auto times_named = [&](bool large_map) {
        tableau.paint_next({.large_map = large_map});
        return tableau.fonts.painted.count("P1") + tableau.fonts.painted.count("P2");
    };
    CHECK(times_named(true) == times_named(false) + 1);
}

TEST_CASE("a win on a tie-break says which") {
    protocol::Outcome outcome{.players = {{{.id = PlayerId{0}}, {.times_hit = 7, .score = 75}},
                                          {{.id = PlayerId{1}}, {.times_hit = 9, .score = 75}}},
                              .winners = {solo_side(PlayerId{0})}};
    CHECK(hud::verdict_of(outcome, PlayerId{1}).detail == "Level on 75, but hit less often");
    outcome.players[1].tally.times_hit = 7;
    CHECK(hud::verdict_of(outcome, {}).detail == "Level on 75, but got there first");
}

TEST_CASE("a name that nearly fits is set smaller, and a longer one is cut") {
    const test::BlockFonts fonts;
    const float width = fonts.width("Nimble Lemur", ui::type::body);
    const auto drawn_in = [&](float room) {
        ui::DrawList list(fonts);
        CHECK(list.text({0, 0, room, 30}, "Nimble Lemur") <= room);
        return std::get<ui::shapes::Text>(list.items().front().shape).text;
    };
    CHECK(drawn_in(width * 0.85F) == "Nimble Lemur");
    CHECK(drawn_in(width * 0.5F).ends_with("…"));
}
