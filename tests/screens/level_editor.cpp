#include "mazewars/maze/catalogue.hpp"
#include "screens/editor/editor_screen.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/screen_driver.hpp"
#include "support/sketch.hpp"

using namespace mazewars;
using namespace mazewars::screens;
using ui::Key;

namespace {

struct EditorRig {
    test::ScratchFolder folder;
    test::BlockFonts fonts;
    std::optional<editing::EditorScreen> screen;
    std::optional<test::ScreenDriver> user;

    EditorRig() { restart(); }

    void restart(std::optional<Path> file = {}) {
        screen.emplace(fonts, EditorSetup{.data_folder = folder.path(), .file = std::move(file)});
        user.emplace(*screen);
        user->update();
        user->update();
    }

    [[nodiscard]] const Maze& maze() const { return screen->project().level().maze; }
    [[nodiscard]] Path mine(std::string_view name) const {
        return personal_levels_folder(folder.path()) / path_from(name);
    }
    [[nodiscard]] ui::Vec place_of(Cell cell) const {
        return screen->view().rect_of(cell).centre();
    }

    void drag(Cell from, Cell to, Key button = Key::MouseLeft) {
        user->point_at(place_of(from));
        user->hold(button);
        user->point_at(place_of(to));
        user->let_go(button);
    }
    void answer(std::string_view label) {
        user->update();
        user->click(label);
        user->update();
    }
    void enter_name(std::string_view name) {
        user->update();
        user->type(name);
        user->tap(Key::Enter);
    }
    void drop(const Path& file) {
        user->input.dropped_file = to_utf8(file);
        user->update();
        user->update();
    }
};

} // namespace

TEST_CASE_METHOD(EditorRig, "a newcomer draws, saves under a name, and opens the maze again") {
    drag({3, 3}, {9, 3});
    user->click("Save");
    enter_name("Zoë's first");
    const Maze drawn = maze();
    CHECK(drawn.is_wall({6, 3}));
    CHECK(load_level(mine("Zoë's first.maze"))->level == Level{drawn, "Zoë's first"});
    CHECK_FALSE(screen->needs().unsaved_work);

    user->click("New");
    answer("Width");
    answer("Create");
    CHECK(maze() == editor::blank_maze(22, 21));
    user->click("Open");
    answer("Zoë's first.maze/file");
    answer("Open");
    CHECK(maze() == drawn);
}

TEST_CASE_METHOD(EditorRig,
                 "a fast drag passes through every place that the pointer did, as one step") {
    const Maze before = maze();
    user->point_at(place_of({2, 2}));
    user->hold(Key::MouseLeft);
    user->input.trail = {place_of({12, 2}), place_of({12, 9})};
    user->input.pointer = place_of({12, 9});
    user->let_go(Key::MouseLeft);
    CHECK(analyse(maze()).floor_cells == analyse(before).floor_cells - 18);
    CHECK(maze().is_wall({12, 2}));
    user->shortcut('z', {.ctrl = true});
    CHECK(maze() == before);
}

TEST_CASE_METHOD(EditorRig, "a stroke ends where the pointer left the window") {
    user->point_at(place_of({5, 5}));
    user->hold(Key::MouseLeft);
    user->input.pointer = ui::Input{}.pointer;
    user->let_go(Key::MouseLeft);
    CHECK(analyse(maze()).floor_cells == 19 * 19 - 1);
}

TEST_CASE_METHOD(EditorRig, "tools, colours and symmetry are chosen by button or by key") {
    user->click("Line");
    user->click("Colour 4");
    user->click("Mirror left and right");
    drag({2, 2}, {2, 5});
    CHECK(maze().at({18, 4}) == wall_tile(4));
    user->shortcut('c');
    user->tap(Key::Digit7);
    drag({2, 4}, {9, 4});
    CHECK(maze().at({18, 4}) == wall_tile(7));
    CHECK(maze().is_floor({5, 4}));
    drag({2, 4}, {2, 4}, Key::MouseRight);
    CHECK(maze().is_floor({2, 4}));
}

TEST_CASE_METHOD(EditorRig, "the base tool, by button or by key, marks bases that undo removes") {
    user->click("Base");
    drag({2, 2}, {2, 2});
    user->shortcut('p');
    user->shortcut('b');
    drag({18, 18}, {18, 18});
    CHECK(maze().at({2, 2}) == Tile::Base);
    CHECK(maze().at({18, 18}) == Tile::Base);
    user->shortcut('z', {.ctrl = true});
    CHECK(analyse(maze()).bases == 1);
    drag({2, 2}, {2, 2}, Key::MouseRight);
    CHECK(analyse(maze()).bases == 0);
}

TEST_CASE_METHOD(EditorRig, "a maze can be drawn with the keyboard alone") {
    user->tap(Key::Up);
    user->hold(Key::Enter);
    user->tap(Key::Right);
    user->tap(Key::Down);
    user->let_go(Key::Enter);
    CHECK(editor::piece_of(maze(), {{10, 10}, 2, 2}) == test::sketch({"##", ".#"}));
}

TEST_CASE_METHOD(EditorRig, "zooming keeps the cell under the pointer, and panning draws nothing") {
    const ui::Vec spot = place_of({4, 15});
    const float before = screen->view().cell_size();
    user->point_at(spot);
    user->input.wheel = {0, 3};
    user->update();
    CHECK(screen->view().cell_size() > 1.8F * before);
    CHECK(screen->view().cell_under(spot) == Cell{4, 15});

    const ui::Vec further = place_of({6, 14});
    user->hold(Key::Space);
    drag({4, 15}, {6, 14});
    CHECK(screen->view().cell_under(further) == Cell{4, 15});
    CHECK_FALSE(screen->needs().unsaved_work);
    user->tap(Key::Home);
    CHECK(screen->view().cell_size() == before);
}

TEST_CASE_METHOD(EditorRig, "each cell is painted where the pointer finds it, at any scale") {
    user->input.scale = GENERATE(0.8333F, 1.35F, 2.7F);
    user->update();
    drag({7, 13}, {7, 13});
    user->point_at({0, 0});
    const float scale = user->input.scale;
    ui::DrawList list(fonts);
    list.start(user->input.size, scale);
    screen->draw(list);
    Image image = Image::filled(static_cast<int>(960 * scale), static_cast<int>(600 * scale));
    ui::paint(list, image.canvas());
    const ui::Rect cell = screen->view().rect_of(Cell{7, 13});
    const auto shade_at = [&](float x, float y) {
        return image.at(static_cast<int>(x * scale), static_cast<int>(y * scale));
    };
    const Pixel wall = shade_at(place_of({0, 5}).x, place_of({0, 5}).y);
    CHECK(shade_at(cell.x + 2, cell.y + 2) == wall);
    CHECK(shade_at(cell.right() - 1, cell.bottom() - 1) == wall);
    CHECK(shade_at(cell.right() + 2, cell.bottom() - 1) != wall);
    CHECK(shade_at(cell.x + 2, cell.y - 1) != wall);
}

TEST_CASE_METHOD(EditorRig, "problems show as they arise, and one click repairs them") {
    CHECK(user->shows("Ready to play"));
    user->shortcut('r');
    drag({2, 2}, {6, 6});
    drag({0, 10}, {0, 11}, Key::MouseRight);
    CHECK(user->shows("9 cells out of reach"));
    CHECK(user->shows("Border open at 2 cells"));
    user->click("Repair");
    CHECK(user->shows("Ready to play"));
}

TEST_CASE_METHOD(EditorRig, "a playtest takes the level as it is, and leaves the history") {
    drag({3, 3}, {9, 3});
    user->tap(Key::F5);
    answer("Mode");
    answer("Play");
    REQUIRE(user->yielded<Playtest>() != nullptr);
    CHECK(user->yielded<Playtest>()->level.maze == maze());
    CHECK(user->yielded<Playtest>()->setup.mode == mode_named("flag"));
    CHECK(user->yielded<Playtest>()->setup.bots + 1 >= analyse(maze()).players.fewest);
    CHECK(editor::draft_files(folder.path()).size() == 1);
    user->click("Undo");
    CHECK(maze() == editor::blank_maze(21, 21));
}

TEST_CASE_METHOD(EditorRig,
                 "an unfinished maze is saved with a warning, and played only once repaired") {
    drag({0, 5}, {0, 5}, Key::MouseRight);
    user->shortcut('s', {.ctrl = true});
    enter_name("leaky");
    CHECK(load_level(mine("leaky.maze")));
    CHECK_THAT(user->yielded<Notify>()->text, mentions("cannot be hosted"));
    user->tap(Key::F5);
    answer("Play");
    CHECK(user->yielded<Playtest>() == nullptr);
    answer("Repair and play");
    CHECK(check_playable(user->yielded<Playtest>()->level.maze));
}

TEST_CASE_METHOD(EditorRig,
                 "a generated maze and a new size are applied from their dialogs, undoably") {
    user->click("Generate");
    answer("Difficulty");
    answer("Use it");
    const Maze generated = maze();
    CHECK(analyse(generated).difficulty == Difficulty::Hard);
    user->click("Resize");
    answer("Width");
    user->tap(Key::Enter);
    CHECK(maze().width() == generated.width() + 1);
    user->click("Undo");
    CHECK(maze() == generated);
}

TEST_CASE_METHOD(EditorRig, "unsaved work is asked about before anything would lose it") {
    drag({3, 3}, {9, 3});
    const Maze drawn = maze();
    REQUIRE(save_level(folder / "other.maze", {test::room(5, 5)}));
    const int way = GENERATE(0, 1, 2, 3);
    const auto set_off = [&] {
        user->input.close_requested = way == 0;
        way == 1   ? user->tap(Key::Escape)
        : way == 2 ? (user->click("New"), answer("Create"))
        : way == 3 ? drop(folder / "other.maze")
                   : user->update();
        user->update();
    };
    const auto gone = [&] {
        return way == 0   ? user->yielded<Quit>() != nullptr
               : way == 1 ? user->yielded<Back>() != nullptr
                          : maze() != drawn;
    };
    set_off();
    REQUIRE(user->shows("Save your changes?"));
    answer("Save");
    answer("Cancel");
    CHECK_FALSE(gone());

    set_off();
    SECTION("saving goes on to do it") {
        answer("Save");
        enter_name("kept");
        CHECK(load_level(mine("kept.maze"))->level.maze == drawn);
    }
    SECTION("so does discarding") {
        answer("Discard");
    }
    CHECK(gone());
    screen.reset();
    CHECK(editor::draft_files(folder.path()).empty());
}

TEST_CASE_METHOD(EditorRig, "a file that is saved on the way to opening it opens as it was saved") {
    REQUIRE(save_level(folder / "room.maze", {test::room(9, 9)}));
    drop(folder / "room.maze");
    drag({3, 3}, {5, 3});
    const Maze drawn = maze();
    drop(folder / "room.maze");
    answer("Save");
    CHECK(maze() == drawn);
}

TEST_CASE_METHOD(EditorRig, "a file is replaced only when the player says so") {
    const Maze old = test::room(5, 5);
    REQUIRE(save_level(mine("taken.maze"), {old}));
    user->click("Save As");
    enter_name("taken");
    REQUIRE(user->shows("already exists"));
    user->tap(Key::Enter);
    CHECK(load_level(mine("taken.maze"))->level.maze == old);
    answer("Save");
    answer("Replace");
    CHECK(load_level(mine("taken.maze"))->level.maze == maze());
}

TEST_CASE_METHOD(EditorRig, "a save that fails says why, and the editor stays open with the work") {
    REQUIRE(write_file(personal_levels_folder(folder.path()), bytes_of("not a folder")));
    drag({3, 3}, {9, 3});
    user->tap(Key::Escape);
    answer("Save");
    enter_name("doomed");
    CHECK(user->shows("cannot write"));
    CHECK(user->yielded<Back>() == nullptr);
    CHECK(screen->needs().unsaved_work);
}

TEST_CASE_METHOD(EditorRig, "saving as a picture is not saving the work") {
    drag({3, 3}, {9, 3});
    user->click("Save As");
    enter_name("poster.PNG");
    CHECK(load_level(mine("poster.PNG"))->format == "png");
    CHECK(screen->needs().unsaved_work);
}

TEST_CASE_METHOD(EditorRig,
                 "a dropped file opens, and a broken one is explained and harms nothing") {
    REQUIRE(write_file(folder / "plain.txt", bytes_of("####\r\n#  #\r\n####")));
    REQUIRE(write_file(folder / "torn.txt", bytes_of("####\n#\t#\n####\n")));
    drop(folder / "plain.txt");
    answer("Use it");
    CHECK(maze() == test::room(4, 3));
    drop(folder / "torn.txt");
    CHECK(user->shows("character 2"));
    CHECK(maze() == test::room(4, 3));
}

TEST_CASE_METHOD(EditorRig,
                 "a file named at the start that does not exist yet is where Save goes") {
    restart(folder / "fresh.maze");
    user->shortcut('s', {.ctrl = true});
    CHECK(load_level(folder / "fresh.maze")->level.maze == maze());
}

TEST_CASE_METHOD(EditorRig,
                 "work that was cut off is offered by the next editor until it is answered") {
    drag({3, 3}, {9, 3});
    const Maze drawn = maze();
    restart();
    answer("Later");
    restart();
    SECTION("and recovered") {
        answer("Recover");
        CHECK(maze() == drawn);
        CHECK(screen->needs().unsaved_work);
    }
    SECTION("or discarded") {
        answer("Discard");
        restart();
        CHECK_FALSE(user->shows("Recover"));
    }
}

TEST_CASE("the preview stands in the cell and looks down the corridor, or steps back from a wall") {
    const Maze maze = test::sketch({"########", "#......#", "#.######", "########"});
    CHECK(editing::viewpoint_on(maze, {1, 1}, 3) == editing::Viewpoint{{1, 1}, 0});
    CHECK(editing::viewpoint_on(maze, {3, 1}, 2) == editing::Viewpoint{{3, 1}, 2});
    CHECK(editing::viewpoint_on(maze, {7, 1}, 1) == editing::Viewpoint{{4, 1}, 0});
    CHECK(editing::viewpoint_on(maze, {4, 2}, 0) == editing::Viewpoint{{4, 1}, 2});
    CHECK_FALSE(editing::viewpoint_on(maze, {5, 3}, 0));
}

TEST_CASE_METHOD(EditorRig, "a walk alone starts at the pointer, and leaves the level's spawns") {
    user->point_at(place_of({5, 7}));
    user->tap(Key::F5);
    answer("Walk alone");
    REQUIRE(user->yielded<Playtest>() != nullptr);
    CHECK(user->yielded<Playtest>()->setup.bots == 0);
    CHECK(user->yielded<Playtest>()->level.maze.at({5, 7}) == Tile::Spawn);
    CHECK(maze() == editor::blank_maze(21, 21));
}

TEST_CASE_METHOD(EditorRig, "a foreign file shows its guesses, and takes a correction") {
    REQUIRE(
        write_file(folder / "barrels.txt", bytes_of("######\n#oo  #\n#oo  #\n#    #\n######\n")));
    drop(folder / "barrels.txt");
    CHECK(user->shows("'o' was read as wall"));
    answer("o");
    answer("Use it");
    CHECK(maze() == test::room(6, 5));
    CHECK_FALSE(user->shows("How the file was read"));
}

TEST_CASE_METHOD(EditorRig, "the clipboard takes and gives mazes as text") {
    const auto paste = [&](const std::string& text) {
        user->input.clipboard = text;
        user->shortcut('v', {.ctrl = true});
    };
    paste(fmt::format("{0}\n1{1}1\n{0}\n", std::string(30, '1'), std::string(28, '0')));
    CHECK(maze().width() == 30);
    user->input.modifiers.ctrl = true;
    user->hold(Key::C, U'c');
    REQUIRE(user->form().requests().copy);
    CHECK(parse_level(bytes_of(*user->form().requests().copy))->level.maze == test::room(30, 3));
    user->let_go(Key::C);
    const Maze before = maze();
    paste("Dear diary");
    CHECK_THAT(user->yielded<Notify>()->text, mentions("not a maze"));
    CHECK(maze() == before);
}
