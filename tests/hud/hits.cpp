// Hits given and taken, and a Cube's view of itself, in pictures that are made by hand.
#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/outside_view.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/sight.hpp"
#include "support/catch.hpp"
#include "support/hud_stage.hpp"
#include "support/sketch.hpp"

using namespace mazewars;

namespace {

constexpr PlayerId me{0};
constexpr PlayerId ann{1};
constexpr PlayerId bob{2};

/// The player is at the west end of the upper corridor, and looks at its end wall.
struct Duel : test::HudStage {
    Duel()
        : HudStage(
              test::sketch({"##########", "#........#", "####.#####", "#........#", "##########"}),
              {"Me", "Ann", "Bob"}) {
        scale = 0.5F;
        shown.view.self = Self{.body = {.heading = Angle::degrees(180)}};
        shown.eye = client::Eye{{1.5F, 1.5F}, Angle::degrees(180)};
    }

    void put(PlayerId id, glm::vec2 place, Role role = Role::Sphere) {
        shown.view.avatars.push_back({.id = id, .role = role, .position = client::to_point(place)});
    }
    void announce(Hit hit) {
        hit.at = shown.view.now + Tick(1);
        events.emplace_back(hit);
    }
    /// Ann hits the player from the east, who respawns in the lower corridor.
    void suffer(Hit hit = {.shooter = ann}) {
        play(100ms);
        announce(hit);
        shown.view = {.self =
                          Self{.safe_until = shown.view.now + Tick(1) + tuning::grace, .life = 1}};
        shown.eye = client::Eye{{8.5F, 3.5F}};
        play(600ms);
    }
    [[nodiscard]] render::Scene kill_cam() const {
        REQUIRE(display.kill_cam().showing());
        return display.kill_cam().scene();
    }
};

std::string callouts_for(hud::Callouts& callouts, const Hit& hit) {
    std::string words;
    for (const hud::Callout& callout : callouts.take(hit)) {
        words += callout.words + ";";
    }
    return words;
}

} // namespace

TEST_CASE_METHOD(Duel, "the kill cam turns to a shooter behind, and traces the shot") {
    put(ann, {6.5F, 1.5F});
    suffer();
    const render::Scene scene = kill_cam();
    CHECK(scene.camera.position == glm::vec2{1.5F, 1.5F});
    CHECK(std::cos(scene.camera.heading) == Approx(1));
    REQUIRE(scene.avatars.size() == 1);
    REQUIRE(scene.shots.size() == 1);
    CHECK(scene.shots[0].position.x + scene.shots[0].flown == Approx(6.5));
    CHECK_THAT(text(), mentions("Hit by Ann from behind") && !mentions("out of your sight"));
    play(hud::KillCam::lasts - 580ms);
    CHECK(!display.kill_cam().showing());
}

TEST_CASE(
    "what the victim's Views held but their eye could not see changes no pixel of the kill cam") {
    const auto picture = [](const auto& arrange) {
        Duel duel;
        duel.shown.view.false_walls = {{{7, 1}}};
        arrange(duel);
        duel.suffer();
        CHECK_THAT(duel.text(), mentions("Ann, out of your sight"));
        CHECK(duel.kill_cam().avatars.empty());
        return duel.painted();
    };
    const Image bare = picture([](Duel&) {});
    CHECK((bare == picture([](Duel& duel) {
               duel.put(ann, {4.3F, 2.5F});
               duel.put(bob, {8.5F, 1.5F});
               duel.shown.view.false_walls.push_back({{4, 3}});
           })));
}

TEST_CASE_METHOD(Duel, "the kill cam goes back to when a shooter who has ducked was in sight") {
    put(ann, {4.5F, 1.6F});
    play(100ms);
    shown.view.avatars[0].position = centre_of({4, 3});
    play(200ms);
    suffer();
    REQUIRE(kill_cam().avatars.size() == 1);
    CHECK(kill_cam().avatars[0].position.y == Approx(1.6).margin(0.01));
}

TEST_CASE_METHOD(Duel, "the kill cam unmasks an ambusher, but not whoever was behind them") {
    shown.view.false_walls = {{{3, 1}}};
    // Between two Views, the wall and the Cube are both there.
    if (GENERATE(false, true)) {
        put(ann, {3.5F, 1.5F}, Role::Cube);
    }
    put(bob, {6.5F, 1.5F});
    suffer({.shooter = ann, .ambush = true});
    const render::Scene scene = kill_cam();
    CHECK(scene.false_walls.empty());
    REQUIRE(scene.avatars.size() == 1);
    CHECK(scene.avatars[0].shape == render::AvatarShape::Cube);
    CHECK(scene.avatars[0].position == glm::vec2{3.5F, 1.5F});
}

TEST_CASE("the kill cam finds the tank that fired, and lasts longer for one who is down") {
    Duel duel;
    duel.play();
    hud::HudFrame frame = duel.display.frame();
    const Colour colour = hud::member_colour(badge_by_id(ann).colour, Team::None);
    const render::Scene live{.maze = &frame.maze(),
                             .camera = {{1.5F, 1.5F}, 2},
                             .machines = {{.position = {5.5F, 1.5F}, .colour = colour},
                                          {.position = {5.5F, 3.5F}, .colour = colour}}};
    hud::KillCam cam;
    cam.follow(frame, live, {});
    const Tick at = frame.interpolated.view.now;
    frame.interpolated.view.self = Self{.body = {.down = true}, .safe_until = at + tuning::grace};
    cam.follow(frame, live, std::array{Hit{.at = at, .shooter = ann, .shell = true}});
    frame.now += 2s;
    cam.follow(frame, live, {});
    REQUIRE(cam.showing());
    CHECK(cam.scene().machines.size() == 1);
    const render::SceneShot& shell = cam.scene().shots.at(0);
    CHECK(shell.shell);
    CHECK(shell.position.x + shell.flown == Approx(5.5));
}

TEST_CASE_METHOD(Duel, "with the kill cam off, a hit is told in words at the new place") {
    settings.video.kill_cam = false;
    suffer();
    CHECK(!display.kill_cam().showing());
    CHECK_THAT(text(), mentions("Hit by Ann from behind"));
}

TEST_CASE_METHOD(Duel, "a victim shatters in their own shape and colour, and is heard") {
    const Role role = GENERATE(from_range(roles));
    put(ann, {4.5F, 1.5F}, role);
    play();
    // The Hit may come before the View in which the victim is gone, or after it.
    const Hit hit{.at = shown.view.now + Tick(2), .shooter = me, .victim = ann};
    hud::Shatters shatters;
    shatters.follow(display.frame(), {}, cues);
    const bool late = GENERATE(false, true);
    if (late) {
        shown.view.avatars[0].position = centre_of({7, 3});
        play(140ms);
    }
    cues.clear();
    shatters.follow(display.frame(), std::array{hit}, cues);
    render::Scene scene;
    shatters.stage(display.frame(), scene);
    const render::SceneAvatar& pieces = scene.shatters.at(0).avatar;
    CHECK(pieces.shape == hud::card_of(role).shape);
    CHECK(pieces.colour == hud::member_colour(badge_by_id(ann).colour, Team::None));
    CHECK(pieces.position == glm::vec2{4.5F, 1.5F});
    CHECK(shatters.replaces(ann, display.frame()) == !late);
    CHECK(cues.at(0).sound == audio::Sound::Shatter);
}

TEST_CASE("streaks, revenge and ambushes are called, and a shell earns none") {
    hud::Callouts callouts;
    const Hit mine{.shooter = me, .victim = ann};
    CHECK(callouts_for(callouts, mine).empty());
    CHECK(callouts_for(callouts, {.shooter = me, .victim = bob, .shell = true}).empty());
    CHECK(callouts_for(callouts, {.shooter = me, .victim = ann, .ambush = true}) == "Ambush;");
    CHECK(callouts_for(callouts, mine) == "Hat trick: 3 in a row;");
    CHECK(callouts_for(callouts, mine) == "4 in a row;");
    CHECK(callouts_for(callouts, {.shooter = ann, .victim = me}) == "Revenge;Ended a streak of 4;");
    CHECK(callouts_for(callouts, {.shooter = ann, .victim = me}).empty());
    callouts.take(protocol::MemberLeft{ann});
    CHECK(callouts_for(callouts, mine).empty());
}

TEST_CASE_METHOD(Duel, "only the player's own callouts are shown and sounded") {
    announce({.shooter = bob, .victim = ann, .ambush = true});
    announce({.shooter = ann, .victim = me});
    play(3s);
    announce({.shooter = me, .victim = ann});
    play(100ms);
    CHECK_THAT(text(), mentions("Revenge"));
    CHECK(times_heard(audio::Sound::RevengeCall) == 1);
    CHECK(times_heard(audio::Sound::AmbushCall) == 0);
}

TEST_CASE_METHOD(Duel, "a hiding Cube sees itself as a wall, and nobody round the corner") {
    shown.eye = client::Eye{{3.5F, 1.5F}};
    play();
    CHECK_THAT(text(), !mentions("As others see you"));
    shown.view.self->body = {.role = Role::Cube, .form = BodyForm::Disguised};
    play(4s);
    CHECK_THAT(text(), mentions("As others see you"));
    const auto top_left = [&] {
        show(0s);
        Image image = Image::filled(170, 130);
        const Image whole = painted();
        for (const auto [x, y] : CellRange{image.width, image.height}) {
            image.canvas().row(y)[x] = whole.at(x, y);
        }
        return image;
    };
    const Image alone = top_left();
    put(ann, {4.5F, 1.7F});
    CHECK((top_left() != alone));
    shown.view.avatars[0].position = client::to_point({4.2F, 2.45F});
    CHECK((top_left() == alone));

    const render::Scene outside = *hud::outside_view(
        {.maze = &room.level.maze, .camera = {shown.eye->position}}, display.frame());
    CHECK(outside.false_walls.at(0).cell == Cell{3, 1});
    // The camera itself has a clear line to her.
    CHECK(in_sight(room.level.maze, client::to_point(outside.camera.position),
                   shown.view.avatars[0].position));
}

TEST_CASE("in any cell of a maze, the outside view holds just what the Cube's own eye could see") {
    const Maze maze = generate_maze(Difficulty::Easy, MazeSize{13, 13}, 3);
    render::Scene live{.maze = &maze};
    for (const Cell cell : maze.cells()) {
        const glm::vec2 place = client::to_vec(centre_of(cell)) + glm::vec2{0.25F, -0.125F};
        if (maze.is_floor(cell)) {
            live.avatars.push_back({.position = place});
            live.shots.push_back({place});
            live.bursts.push_back({.position = place});
            live.shatters.push_back({{.position = place}});
            live.props.push_back({.position = place});
            live.machines.push_back({.position = place});
        }
    }
    hud::HudFrame frame;
    for (const render::SceneAvatar& cube : live.avatars) {
        const Point eye = centre_of(cell_at(client::to_point(cube.position)));
        live.camera = {client::to_vec(eye), cube.position.x};
        frame.subject = {
            .role = Role::Cube, .form = BodyForm::Disguised, .eye = live.camera.position};
        const auto seen = [&](const render::SceneAvatar& other) {
            return in_sight(maze, eye, client::to_point(other.position));
        };
        const render::Scene outside = hud::outside_view(live, frame).value();
        CHECK(std::ranges::all_of(outside.avatars, seen));
        const auto count = static_cast<std::size_t>(std::ranges::count_if(live.avatars, seen));
        CHECK(std::vector{outside.avatars.size(), outside.shots.size(), outside.bursts.size(),
                          outside.shatters.size(), outside.props.size(),
                          outside.machines.size()} == std::vector<std::size_t>(6, count));
        CHECK(in_sight(maze, eye, client::to_point(outside.camera.position)));
    }
}

TEST_CASE_METHOD(Duel, "with flashes off, the player's shot leaves the wall beside it as it was") {
    settings.video.flashes_and_shake = GENERATE(true, false);
    shown.eye = client::Eye{{1.5F, 1.2F}};
    play();
    const Pixel before = painted().at(170, 170);
    shown.tracers = {{.owner = me, .position = {2.6F, 1.2F}, .flown = 1}};
    play();
    CHECK((painted().at(170, 170) != before) == settings.video.flashes_and_shake);
}
