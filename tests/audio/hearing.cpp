#include "mazewars/audio/ear.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

namespace mazewars::audio {
namespace {

using Sounds = std::vector<Sound>;

constexpr PlayerId me{1};
constexpr PlayerId other{2};
constexpr Angle west = Angle::degrees(180);

/// The listener faces east along a corridor. Another corridor runs beside it, to the right.
struct Corridors {
    Maze maze = test::sketch({"############", //
                              "#..........#", //
                              "##########.#", //
                              "#..........#", //
                              "############"});
    AudioListener listener{centre_of({3, 1}), {}, me};
    View view{.now = Tick(300), .self = Self{.body = {.position = listener.position}}};
    Ear ear;

    Corridors() { CHECK(frame().empty()); }

    std::vector<Cue> frame(const std::vector<Hit>& hits = {}) {
        return ear.hear({maze, view, listener, hits});
    }

    /// What is heard over some ticks, at two frames a tick.
    Sounds listen(int ticks, const std::function<void()>& each_tick = [] {}) {
        Sounds sounds;
        for (int half = 0; half < 2 * ticks; ++half) {
            if (half % 2 == 0) {
                ++view.now;
                each_tick();
            }
            for (const Cue& cue : frame()) {
                sounds.push_back(cue.sound);
            }
        }
        return sounds;
    }

    [[nodiscard]] Cue shot_from(Cell cell) const {
        return placed(Sound::Shot, centre_of(cell), listener, maze);
    }
};

} // namespace

TEST_CASE_METHOD(Corridors, "a sound comes from its side, and turns with the listener") {
    CHECK(shot_from({3, 3}).pan == Approx(1).margin(0.01));
    CHECK(shot_from({6, 1}).pan == Approx(0).margin(0.01));
    listener.heading = west;
    CHECK(shot_from({3, 3}).pan == Approx(-1).margin(0.01));
}

TEST_CASE_METHOD(Corridors, "distance quietens a sound, and a wall or one's back dulls it") {
    const Cue ahead = shot_from({5, 1});
    CHECK(ahead.muffle == 0);
    CHECK(shot_from({9, 1}).gain < ahead.gain);
    CHECK(shot_from({3, 3}).gain < ahead.gain);
    CHECK(shot_from({3, 3}).muffle > shot_from({1, 1}).muffle);
    CHECK(shot_from({1, 1}).muffle > 0);
}

TEST_CASE_METHOD(Corridors, "the countdown has three beats and a start") {
    ear = {};
    view.now = -tuning::countdown;
    CHECK(listen(120) == Sounds{Sound::Countdown, Sound::Countdown, Sound::Countdown, Sound::Go});
}

TEST_CASE_METHOD(Corridors, "a shot that is both seen and on the minimap sounds once") {
    const Shot shot{other, view.now, centre_of({2, 3}), {}};
    const bool blip_first = GENERATE(true, false);
    (blip_first ? view.blips.push_back({view.now, {2, 3}}) : view.shots.push_back(shot));
    CHECK(listen(2) == Sounds{Sound::Shot});
    view.blips = {{Tick(300), {2, 3}}};
    view.shots = {shot};
    CHECK(listen(2).empty());
}

TEST_CASE_METHOD(Corridors, "a near miss is heard leaving, passing and landing") {
    view.shots = {{other, view.now, centre_of({8, 1}) + Point{0_fx, 0.3_fx}, west}};
    CHECK(listen(30) == Sounds{Sound::Shot, Sound::ShotPassing, Sound::ShotOnWall});
}

TEST_CASE_METHOD(Corridors, "a shot that strikes someone never reaches the wall") {
    view.shots = {{me, view.now, listener.position, {}, true}};
    CHECK(listen(4) == Sounds{Sound::AmbushShot});
    view.shots[0].struck_at = view.now + Tick(GENERATE(-1, 2));
    CHECK(listen(30) == Sounds{Sound::Impact});
}

TEST_CASE_METHOD(Corridors, "only the listener's own hits are announced") {
    CHECK(frame({{.shooter = me, .victim = other}}) == std::vector<Cue>{{Sound::Scored}});
    CHECK(frame({{.shooter = other, .victim = me}}) == std::vector<Cue>{{Sound::Hurt}});
    CHECK(frame({{.shooter = other, .victim = PlayerId{3}}}).empty());
}

TEST_CASE_METHOD(Corridors, "a walker is heard, but not a shrunken one or one who respawns") {
    view.avatars = {{.id = other, .position = centre_of({4, 1})}};
    const auto walk = [&] { view.avatars[0].position.x += 0.1_fx; };
    CHECK(listen(25, walk) == Sounds(2, Sound::OtherFootstep));
    view.avatars[0].form = BodyForm::Shrunk;
    CHECK(listen(25, walk) == Sounds{Sound::Shrink});
    view.avatars[0] = {.id = other, .life = 1, .position = centre_of({1, 1})};
    CHECK(listen(5).empty());
}

TEST_CASE_METHOD(Corridors, "unseen footsteps keep a walking pace and come from their bearing") {
    view.footsteps = {{6, 3}};
    CHECK(listen(33) == Sounds(3, Sound::OtherFootstep));
    view.now += Tick(11);
    CHECK(frame().at(0).pan == Approx(-1).margin(0.01));
}

TEST_CASE_METHOD(Corridors, "a Cube is silent until it springs out in plain sight") {
    view.avatars = {{.id = other, .role = Role::Cube, .position = centre_of({3, 3})}};
    CHECK(listen(1).empty());
    view.avatars[0].form = BodyForm::Morphing;
    CHECK(listen(1).empty());
    view.avatars.clear();
    view.false_walls = {{{6, 1}}};
    CHECK(listen(30).empty());
    view.false_walls.clear();
    view.avatars = {{.id = other, .role = Role::Cube, .position = centre_of({6, 1})}};
    CHECK(listen(1) == Sounds{Sound::Reveal});
}

TEST_CASE_METHOD(Corridors, "a player hears their ability start, end and come back") {
    Body& body = view.self->body;
    body.form = BodyForm::Shrunk;
    body.spent = 5;
    CHECK(listen(1) == Sounds{Sound::Shrink});
    body.form = BodyForm::Plain;
    CHECK(listen(5, [&] { --body.spent; }) == Sounds{Sound::Grow, Sound::AbilityReady});
    view.self->safe_until = view.now + tuning::grace;
    CHECK(listen(90) == Sounds{Sound::GraceOver});
}

TEST_CASE_METHOD(Corridors, "a seek is silent, and a crowd is cut to its loudest") {
    view.now += Tick(GENERATE(-100, 100));
    view.blips = {{view.now, {5, 1}}};
    CHECK(listen(1).empty());
    for (int x = 1; x <= 10; ++x) {
        view.blips.push_back({view.now, {x, 3}});
        view.blips.push_back({view.now, {x, 1}});
    }
    const std::vector<Cue> cues = frame();
    REQUIRE(cues.size() == Ear::max_cues_per_frame);
    CHECK(cues.back().gain > shot_from({10, 3}).gain);
}

TEST_CASE_METHOD(Corridors, "from above, the screen is heard from its sides, and the rest fades") {
    listener.span = 2;
    CHECK(shot_from({3, 3}).muffle == 0);
    CHECK(shot_from({2, 1}).pan == Approx(-0.5));
    CHECK(shot_from({9, 1}).pan == 1);
    CHECK(shot_from({9, 1}).muffle > 0.5F);
    CHECK(shot_from({9, 1}).gain < shot_from({5, 1}).gain);
    CHECK(shot_from({30, 1}).gain == 0);
    const float close_up = shot_from({3, 1}).gain;
    listener.span = 40;
    CHECK(shot_from({3, 1}).gain < close_up);
}

TEST_CASE_METHOD(Corridors, "a shell is no shot, and its hit is felt but earns no chime") {
    view.shots = {{.owner = me, .fired_at = view.now, .origin = centre_of({5, 1}), .shell = true}};
    CHECK(listen(30).empty());
    CHECK(frame({{.shooter = me, .victim = other, .shell = true}}).empty());
    CHECK(frame({{.shooter = other, .victim = me, .shell = true}}) ==
          std::vector<Cue>{{Sound::Hurt}});
}

} // namespace mazewars::audio
