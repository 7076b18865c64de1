#include "mazewars/editor/project.hpp"

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/sketch.hpp"

using namespace mazewars;
using namespace mazewars::editor;

namespace {

struct Desk {
    test::ScratchFolder folder;
    Path data = folder / "data";
    Path shipped = folder / "shipped";
    Project project{data, shipped};
    Instant now{1h};

    void dab(Cell cell) {
        project.bench().press(cell, {});
        project.bench().release();
    }

    /// Gives false if an autosave failed meanwhile.
    bool idle() {
        bool fine = true;
        for (const Instant end = now + 3s; now < end; now += 100ms) {
            fine = project.autosave(now).value_or(Status{}).ok() && fine;
        }
        return fine;
    }
};

} // namespace

TEST_CASE_METHOD(Desk, "a contest maze opens without the empty field around it") {
    REQUIRE(write_file(folder / "half.txt", bytes_of("o---o---o---o\n"
                                                     "|           |\n"
                                                     "o---o---o   o\n"
                                                     "| S   G |   |\n"
                                                     "o---o---o---o\n")));
    REQUIRE(project.open(folder / "half.txt"));
    CHECK(project.level().maze == test::sketch({"#####", "#...#", "#####"}));
    CHECK_FALSE(project.file());
}

TEST_CASE_METHOD(Desk, "work is unsaved exactly while it differs from its file") {
    CHECK_FALSE(project.unsaved());
    dab({2, 2});
    CHECK(project.unsaved());
    REQUIRE(project.save(folder / "a.maze"));
    CHECK_FALSE(project.unsaved());
    CHECK(load_level(folder / "a.maze")->level == project.level());
    dab({3, 3});
    project.bench().undo();
    CHECK_FALSE(project.unsaved());
}

TEST_CASE_METHOD(Desk, "a level follows its file's name until it is given one of its own") {
    REQUIRE(project.save(folder / "First.maze"));
    REQUIRE(project.save(folder / "Second.maze"));
    CHECK(project.title() == "Second");
    project.bench().rename("Attic", "");
    REQUIRE(project.save(folder / "Third.maze"));
    CHECK(load_level(folder / "Third.maze")->level.name == "Attic");
}

TEST_CASE_METHOD(Desk, "a shipped or foreign maze is not saved over its source") {
    REQUIRE(save_level(shipped / "keep.maze", {test::room(5, 5), "The Keep"}));
    REQUIRE(write_file(folder / "plain.maze", bytes_of("####\n#  #\n####\n")));
    REQUIRE(project.open(folder / "plain.maze"));
    CHECK_FALSE(project.file());
    REQUIRE(project.open(shipped / "keep.maze"));
    CHECK_FALSE(project.file());
    REQUIRE(project.save(folder / "My keep.maze"));
    CHECK(project.title() == "My keep");
}

TEST_CASE_METHOD(Desk, "a failed open or save changes nothing") {
    dab({2, 2});
    const Level before = project.level();
    REQUIRE(write_file(folder / "file", bytes_of("not a maze")));
    CHECK_FALSE(project.open(folder / "file"));
    CHECK_FALSE(project.save(folder / "file" / "inside.maze"));
    CHECK(project.level() == before);
    CHECK(project.unsaved());
    CHECK_FALSE(project.file());
}

TEST_CASE_METHOD(Desk, "saving over another file, or one changed meanwhile, counts as replacing") {
    const Path mine = folder / "mine.maze";
    REQUIRE(save_level(folder / "other.maze", {test::room(4, 4)}));
    CHECK(project.would_replace(folder / "other.maze"));
    CHECK_FALSE(project.would_replace(mine));
    REQUIRE(project.save(mine));
    CHECK_FALSE(project.would_replace(mine));
    std::filesystem::last_write_time(mine, std::filesystem::last_write_time(mine) + 1min);
    CHECK(project.would_replace(mine));
}

TEST_CASE_METHOD(Desk, "unsaved work is drafted within seconds, and another editor recovers it") {
    REQUIRE(project.save(folder / "a.maze"));
    REQUIRE(idle());
    CHECK(draft_files(data).empty());
    dab({2, 2});
    REQUIRE(idle());
    const std::vector<Path> drafts = draft_files(data);
    REQUIRE(drafts.size() == 1);

    Project heir(data, shipped);
    REQUIRE(heir.recover(*load_draft(drafts[0])));
    CHECK(heir.level() == project.level());
    CHECK(heir.file() == project.file());
    CHECK(heir.unsaved());
    CHECK(draft_files(data).size() == 1);
    REQUIRE(heir.save(*heir.file()));
    CHECK(draft_files(data).empty());

    // The first editor is still running, and still has unsaved work.
    REQUIRE(idle());
    CHECK(draft_files(data) == drafts);
}

TEST_CASE_METHOD(Desk, "an editor that is ended leaves a draft, unless its work was abandoned") {
    const bool abandoned = GENERATE(false, true);
    {
        Project ended(data, shipped);
        ended.bench().press({2, 2}, {});
        REQUIRE(ended.write_draft());
        ended.bench().drag({3, 2});
        if (abandoned) {
            ended.abandon();
        }
    }
    REQUIRE(draft_files(data).size() == (abandoned ? 0 : 1));
    if (!abandoned) {
        const auto draft = load_draft(draft_files(data)[0]);
        CHECK(draft->level.maze.is_wall({3, 2}));
        CHECK(draft->level.name.empty());
    }
}

TEST_CASE_METHOD(Desk, "an autosave that fails says so, and works again when it can") {
    REQUIRE(write_file(data, bytes_of("a file where the folder should be")));
    dab({2, 2});
    CHECK_FALSE(idle());
    std::filesystem::remove(data);
    CHECK(idle());
    CHECK(draft_files(data).size() == 1);
}

TEST_CASE_METHOD(Desk, "a draft keeps its bases") {
    project.bench().press({2, 2}, {Tool::Base});
    project.bench().release();
    REQUIRE(idle());
    CHECK(load_draft(draft_files(data).at(0))->level.maze.at({2, 2}) == Tile::Base);
}

TEST_CASE("a draft of the first version opens") {
    const auto draft = load_draft("tests/fixtures/draft-1.maze");
    REQUIRE(draft);
    CHECK(draft->level == Level{test::sketch({"#####", "#..S#", "##.##"}), "Attic"});
    CHECK(draft->original == Path("/mazes/attic.maze"));
}
