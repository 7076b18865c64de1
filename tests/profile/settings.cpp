#include "mazewars/profile/settings.hpp"

#include "profile/files.hpp"
#include "support/full_disk.hpp"
#include "support/scratch_folder.hpp"

namespace mazewars::profile {
namespace {

using test::put_text;
using test::text_in;
using Keys = std::vector<Key>;

struct SettingsOnDisk {
    test::ScratchFolder folder;
    Path file = settings_file(folder.path());

    [[nodiscard]] LoadedSettings load(std::string_view text) const {
        put_text(file, text);
        return load_settings(file);
    }

    [[nodiscard]] Status change(const std::function<void(Settings&)>& edit) const {
        const Settings before = load_settings(file).settings;
        Settings after = before;
        edit(after);
        return save_settings(file, before, after);
    }
};

void quieten(Settings& settings) {
    settings.volumes.music = 7;
}

} // namespace

TEST_CASE_METHOD(SettingsOnDisk, "a colour and a mark are named, or left to the server") {
    CHECK(load("[player]\ncolour = \" Red\"\nmark = \"AUTO\"\n").settings.player.badge ==
          BadgeWish{.colour = Hue::Red});
    const LoadedSettings wrong = load("[player]\nmark = \"star\"\n");
    CHECK(wrong.settings.player.badge == BadgeWish{});
    CHECK_THAT(wrong.problems.at(0).message, mentions(R"("auto", "dot", "triangle")"));
}

TEST_CASE("a key does one thing") {
    Bindings bindings;
    bindings.assign(Action::Map, {Key::W, Key::W, Key::StickUp, Key::K});
    CHECK(bindings.keys(Action::Map) == Keys{Key::W, Key::K});
    CHECK(bindings.keys(Action::Forward) == Keys{Key::Up});
    CHECK(bindings.owner_of(Key::M) == std::nullopt);
}

TEST_CASE("a key may do one thing in first person and another in the command view") {
    Bindings bindings;
    CHECK(bindings.action_for({Key::A, U'a'}, InputContext::FirstPerson) == Action::StepLeft);
    CHECK(bindings.action_for({Key::A, U'a'}, InputContext::CommandView) == Action::AttackMove);
    bindings.assign(Action::PanLeft, {Key::A});
    CHECK(bindings.keys(Action::StepLeft) == Keys{Key::A});
    CHECK(bindings.keys(Action::AttackMove) == Keys{Key::PadX});
    bindings.assign(Action::SpawnTank, {Key::A});
    CHECK(bindings.keys(Action::StepLeft).empty());
    CHECK(bindings.keys(Action::PanLeft).empty());
}

TEST_CASE("movement goes by a key's position and a shortcut by its letter") {
    const Bindings bindings;
    // As on a French keyboard, then on a Russian one.
    CHECK(bindings.action_for({Key::W, U'z'}) == Action::Forward);
    CHECK(bindings.action_for({Key::Z, U'w'}) == std::nullopt);
    CHECK(bindings.action_for({Key::Semicolon, U'm'}) == Action::Map);
    CHECK(bindings.action_for({Key::M, U','}) == std::nullopt);
    CHECK(bindings.action_for({Key::M, U'ь'}) == Action::Map);
    CHECK(bindings.action_for({Key::D, U't'}) == Action::StepRight);
}

TEST_CASE("a held key acts, but its repeats are not presses") {
    const Bindings bindings;
    KeyState input;
    input.down.set(static_cast<std::size_t>(Key::Space));
    input.press = Press{Key::Space};
    CHECK(bindings.pressed(Action::Fire, input));
    input.press->repeat = true;
    CHECK_FALSE(bindings.pressed(Action::Fire, input));
    CHECK(bindings.held(Action::Fire, input));
    CHECK_FALSE(bindings.held(Action::Ability, input));
}

TEST_CASE_METHOD(SettingsOnDisk, "with no file there are defaults, and nothing is written") {
    const LoadedSettings loaded = load_settings(file);
    CHECK(loaded.settings == Settings{});
    CHECK(loaded.problems.empty());
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE_METHOD(SettingsOnDisk, "every setting comes back as it was saved") {
    Settings all{.video = {Theme::Alto, 75, true, false, 240, 50, 125, 150, true, false},
                 .volumes = {1, 2, 3},
                 .controls = {11, 499, {}, true, false},
                 .hints_seen = {true, true, true, true},
                 .player = {"\"Zoë\" \\ #1\n\u2028 = 名", Role::Cube, {Hue::Pine, Mark::Moon}},
                 .join = {"[::1]", 1},
                 .host = {"Den",
                          65535,
                          "C:\\mazes\\a.maze",
                          {.rules = {{}, {{"win_score", 100'000}}, 0min, false, 4},
                           .max_players = 128,
                           .bots = 9,
                           .fill_to = 12,
                           .bot_skill = Skill::Easy,
                           .difficulty = Difficulty::Hard,
                           .allow_spectators = true,
                           .listed = false,
                           .record = true},
                          true},
                 .solo = {ModeId{1}, "pit", 29, Skill::Hard},
                 .internet = {"meet.example:4000", true, "list.example:34252"}};
    all.controls.bindings.assign(Action::Screenshot, {Key::W, Key::WheelUp, Key::PadStart});
    all.controls.bindings.assign(Action::Fire, {});
    REQUIRE(save_settings(file, {}, all).ok());
    const LoadedSettings loaded = load_settings(file);
    CHECK(loaded.problems.empty());
    CHECK(loaded.settings == all);
}

TEST_CASE_METHOD(SettingsOnDisk, "a new player's winning score is auto, and a stored one is kept") {
    CHECK(Settings{}.host.game.rules.options == automatic_options());
    CHECK(!load("[host]\nwin_score = 200").settings.host.game.rules.options.contains("win_score"));
    REQUIRE(change([](Settings& settings) { settings.host = {}; }).ok());
    const LoadedSettings loaded = load_settings(file);
    CHECK(loaded.problems.empty());
    CHECK(loaded.settings.host.game.rules.options == automatic_options());
}

TEST_CASE_METHOD(SettingsOnDisk, "the first format opens, however an editor saved it") {
    const LoadedSettings fixture = load_settings("tests/fixtures/settings-1.toml");
    CHECK(fixture.problems.empty());
    CHECK(fixture.settings.video.theme == Theme::Stone);
    CHECK(fixture.settings.player == PlayerFields{"Zoë", Role::Cube});
    CHECK(fixture.settings.host.game.rules.time_limit == 5min);
    CHECK(fixture.settings.controls.bindings.keys(Action::Fire) == Keys{Key::LeftCtrl, Key::PadA});
    CHECK(fixture.settings.controls.bindings.keys(Action::PeekLeft) == Keys{Key::PadLeftShoulder});

    std::string utf16 = "\xff\xfe";
    for (const char c : std::string_view("[player]\r\nname = 'Zo\xeb'")) {
        utf16 += {c, '\0'};
    }
    for (const std::string& text : std::vector<std::string>{
             utf16, "\xef\xbb\xbf[player]\nname='Zoë'", "[player]\rname = 'Zo\xeb'\r"}) {
        CHECK(load(text).settings.player.name == "Zoë");
        REQUIRE(change(quieten).ok());
        CHECK(load_settings(file).settings.player.name == "Zoë");
    }
}

TEST_CASE_METHOD(SettingsOnDisk, "a stored binding wins over the default of a newer action") {
    const LoadedSettings loaded = load("[keys]\nability = ['C']\nchat = ['B', 'Space']");
    const Bindings& bindings = loaded.settings.controls.bindings;
    CHECK(loaded.problems.empty());
    CHECK(bindings.keys(Action::Ability) == Keys{Key::C});
    CHECK(bindings.keys(Action::SwitchView) == Keys{Key::PadUp});
    CHECK(bindings.keys(Action::SpawnTank) == Keys{Key::PadRight});
    CHECK(bindings.keys(Action::JumpToAlert) == Keys{Key::PadRightShoulder});
    REQUIRE(change(quieten).ok());
    CHECK(load_settings(file).settings.controls.bindings == bindings);
}

TEST_CASE_METHOD(SettingsOnDisk,
                 "the close-up does not take a key that is stored for another use") {
    const Bindings bindings = load("[keys]\npeek_left = ['V']").settings.controls.bindings;
    CHECK(bindings.keys(Action::PeekLeft) == Keys{Key::V});
    CHECK(bindings.keys(Action::CloseUp) == Keys{Key::PadRightStick});
}

TEST_CASE_METHOD(SettingsOnDisk, "a file of 0.1.0 keeps the skill that its player last met") {
    CHECK(load("[hints_seen]\ncontrols = true\n[host]\nbot_skill = 'hard'").settings.solo.skill ==
          Skill::Hard);
    CHECK(load("[host]\nbot_skill = 'hard'").settings.solo.skill == Skill::Easy);
    REQUIRE(change([](Settings& settings) { settings.hints_seen.controls = true; }).ok());
    CHECK(load_settings(file).settings.solo.skill == Skill::Easy);
}

TEST_CASE_METHOD(SettingsOnDisk, "a key is bound twice only if it is in the same view") {
    CHECK(load("[keys]\nfire = ['K']\nstop = ['K']").problems.empty());
    CHECK(load("[keys]\nstop = ['K']\nspawn_tank = ['K']").problems.size() == 1);
}

TEST_CASE_METHOD(SettingsOnDisk, "what can only mean one thing is taken") {
    const LoadedSettings loaded =
        load("video = {theme = 'Alto', field_of_view = 100.0}\nkeys.fire = 'left-ctrl'");
    CHECK(loaded.problems.empty());
    CHECK(loaded.settings.video.theme == Theme::Alto);
    CHECK(loaded.settings.video.field_of_view == 100);
    CHECK(loaded.settings.controls.bindings.keys(Action::Fire) == Keys{Key::LeftCtrl});
}

TEST_CASE_METHOD(SettingsOnDisk, "a wrong line is named, costs only itself and outlasts a save") {
    const auto [wrong, words] = GENERATE(table<std::string, std::string>({
        {"[video]\nfield_of_view = 121", "from 60 to 120, not 121. Using 90"},
        {"[video]\nfield_of_view = 90.5", "a whole number"},
        {"[video]\nframe_cap = 4294967356", "from 20 to 1000, or 0"},
        {"[video]\nvsync = 'yes'", "true or false, not 'yes'"},
        {"[video]\ntheme = 'neon'", R"("vector", "alto" or "stone")"},
        {"[video]\nfeild_of_view = 90", "Did you mean 'field_of_view' under [video]?"},
        {"[audio]\nmaster = 5", "Did you mean 'master' under [volume]?"},
        {"[video]\nbloom = true", "no setting 'bloom' under [video], so"},
        {"[host]\nteams = 1", "from 2 to 4, or 0"},
        {"[keys]\nfire = ['Spacebar']", "\"Spacebar\" is not a key"},
        {"[keys]\nfire = [1]", "a list of up to 6 names"},
        {"keys.chat = ['T']\nkeys.map = ['T']", "already bound to 'chat' on line 2"},
    }));
    const LoadedSettings loaded = load("controls.mouse_sensitivity = 70\n" + wrong);
    REQUIRE(loaded.problems.size() == 1);
    CHECK_THAT(loaded.problems[0].message, mentions("settings.toml, line 3: ") && mentions(words));
    CHECK(loaded.settings.controls.mouse_sensitivity == 70);
    CHECK(loaded.settings.video == Video{});

    REQUIRE(change(quieten).ok());
    CHECK_THAT(text_in(file), mentions(wrong));
    CHECK(load_settings(file).settings.volumes.music == 7);
}

TEST_CASE_METHOD(SettingsOnDisk, "a file that cannot be understood is reported and left alone") {
    const auto [text, words] = GENERATE(table<std::string, std::string>({
        {"[video]\ntheme = stone\n", "straight quotes"},
        {"\n[video\n", "expected ']'"},
        {"a = 1\na = 2\n", "redefine"},
        {"\nformat = 2\n", "newer version"},
        {"\nformat = 'one'\n", "format = 1"},
        {"\n" + std::string(9000, 'a'), "at most 8192 bytes"},
    }));
    const LoadedSettings loaded = load(text);
    REQUIRE(loaded.problems.size() == 1);
    CHECK_THAT(loaded.problems[0].message, mentions("line 2: ") && mentions(words));
    const Status saved = change(quieten);
    REQUIRE_FALSE(saved.ok());
    CHECK_THAT(saved.error().message, mentions("line 2: "));
    CHECK(text_in(file) == text);
}

TEST_CASE_METHOD(SettingsOnDisk, "a flood of wrong lines gives a few messages and a count") {
    std::string text;
    for (int line = 0; line < 50; ++line) {
        text += fmt::format("junk{} = 1\n", line);
    }
    const LoadedSettings loaded = load(text);
    REQUIRE(loaded.problems.size() == 5);
    CHECK_THAT(loaded.problems.back().message, mentions("46 more"));
}

TEST_CASE_METHOD(SettingsOnDisk, "saving changes one value and nothing else that was written") {
    const auto [before, after] = GENERATE(table<std::string, std::string>({
        {"# é\n[volume]\n  music=40 # low\n", "# é\n[volume]\n  music=7 # low\n"},
        {"[volume]\nmusic = [\n1,\n] # ?\n", "[volume]\nmusic = 7 # ?\n"},
        {"[volume]\nmaster = 1 # a\n\n[join]", "[volume]\nmaster = 1 # a\nmusic = 7\n\n[join]\n"},
        {"[volume]\n[join]\n", "[volume]\nmusic = 7\n[join]\n"},
        {"[join]\n", "[join]\n\n[volume]\nmusic = 7\n"},
        {"volume.master = 1\n[join]\n", "volume.master = 1\nvolume.music = 7\n[join]\n"},
        {"volume = { 'é' = 1, music = 2 }\n", "volume = { 'é' = 1, music = 7 }\n"},
        {"volume = { master = 1 }\n", "volume = { master = 1, music = 7 }\n"},
        {"volume = {}\n", "volume = {music = 7}\n"},
        {"[volume]\n# mine\n\n[join]\n", "[volume]\n# mine\nmusic = 7\n\n[join]\n"},
        {"[volume]\n# of join\n[join]\n", "[volume]\nmusic = 7\n# of join\n[join]\n"},
        {"[volume]\n[volume.a]\n", "[volume]\nmusic = 7\n[volume.a]\n"},
        {"[volume.a]\n", "[volume.a]\n\n[volume]\nmusic = 7\n"},
    }));
    put_text(file, "format = 1\n" + before);
    REQUIRE(change(quieten).ok());
    CHECK(text_in(file) == "format = 1\n" + after);
}

TEST_CASE_METHOD(SettingsOnDisk, "saving keeps Windows line ends and adds a missing version") {
    put_text(file, "[volume]\r\nmusic = 1\r\n");
    REQUIRE(change(quieten).ok());
    CHECK(text_in(file) == "format = 1\r\n[volume]\r\nmusic = 7\r\n");
}

TEST_CASE_METHOD(SettingsOnDisk, "two copies of the game keep each other's changes") {
    const Settings start;
    Settings one = start;
    one.player.name = "Ada";
    one.controls.bindings.assign(Action::Chat, {Key::K, Key::C});
    Settings two = start;
    two.volumes.music = 7;
    two.controls.bindings.assign(Action::Map, {Key::K});
    REQUIRE(save_settings(file, start, one).ok());
    REQUIRE(save_settings(file, start, two).ok());

    const LoadedSettings loaded = load_settings(file);
    CHECK(loaded.problems.empty());
    CHECK(loaded.settings.player.name == "Ada");
    CHECK(loaded.settings.volumes.music == 7);
    CHECK(loaded.settings.controls.bindings.keys(Action::Chat) == Keys{Key::C});
    CHECK(loaded.settings.controls.bindings.keys(Action::Map) == Keys{Key::K});
}

TEST_CASE_METHOD(SettingsOnDisk, "keys come back as they were shown, whatever lines the file had") {
    // Giving up a key would return it to its default owner, or to a line that had clashed.
    const std::string lines = GENERATE("fire = 'Q'", "fire = 'K'\nmap = ['K', 'L']");
    const Settings before = load("[keys]\n" + lines).settings;
    Settings after = before;
    after.controls.bindings.assign(Action::Fire, {Key::L});
    REQUIRE(save_settings(file, before, after).ok());
    CHECK(load_settings(file).settings == after);
}

TEST_CASE_METHOD(SettingsOnDisk, "a line of too many keys keeps none of them from a later line") {
    const LoadedSettings loaded =
        load("[keys]\nfire = ['1', '2', '3', '4', '5', '6', 'K']\nmap = 'K'");
    CHECK(loaded.problems.size() == 1);
    CHECK(loaded.settings.controls.bindings.keys(Action::Map) == Keys{Key::K});
}

TEST_CASE_METHOD(SettingsOnDisk, "a value out of range is not stored, and the others are") {
    REQUIRE(change([](Settings& settings) { settings.join = {"den", 0}; }).ok());
    const LoadedSettings loaded = load_settings(file);
    CHECK(loaded.problems.empty());
    CHECK(loaded.settings.join == JoinFields{"den", usual_port});
}

TEST_CASE_METHOD(SettingsOnDisk, "a read-only file is reported and not replaced") {
    put_text(file, "# mine\n");
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    const Status saved = change(quieten);
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    REQUIRE_FALSE(saved.ok());
    CHECK_THAT(saved.error().message, mentions("read-only"));
    CHECK(text_in(file) == "# mine\n");
}

#ifndef _WIN32
TEST_CASE_METHOD(SettingsOnDisk, "a write that runs out of room is reported and loses nothing") {
    put_text(file, "# mine\n");
    const Status saved = [&] {
        const test::FullDisk full(10);
        return change(quieten);
    }();
    REQUIRE_FALSE(saved.ok());
    CHECK_THAT(saved.error().message, mentions("cannot write"));
    CHECK(text_in(file) == "# mine\n");
}
#endif

} // namespace mazewars::profile
