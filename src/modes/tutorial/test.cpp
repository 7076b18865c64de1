#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"
#include "support/block_fonts.hpp"
#include "support/session.hpp"
#include "tutorial.hpp"

namespace mazewars::modes::tutorial {
namespace {

server::Config tutorial_config(const Level& level = course()) {
    server::Config config = test::hosted(level.maze);
    config.settings = {.rules = {.mode = *mode_named("tutorial"), .time_limit = 0s}, .bots = 1};
    config.start_at_once = true;
    return config;
}

/// Does what each lesson says, by what a client is shown.
Command obey(const View& view, const LessonState& progress) {
    const Body& body = view.self->body;
    const Point post = centre_of(progress.station().post);
    if (!within(body.position, post,
                progress.arrived && progress.lesson != Lesson::Peek ? 2_fx : 0.1_fx)) {
        const std::vector<Cell> path =
            find_path(course().maze, cell_at(body.position), progress.station().post);
        const Point next = path.size() > 1 ? centre_of(path[1]) : post;
        return {.forward = Command::full,
                .ability = progress.lesson == Lesson::Shrink,
                .heading = bearing(next - body.position)};
    }
    const Point eye = eye_of(body, course().maze);
    const Point target = !view.false_walls.empty() && progress.lesson == Lesson::Catch
                             ? centre_of(view.false_walls.front().cell)
                         : view.avatars.empty() ? progress.station().trainer
                                                : view.avatars.front().position;
    Command command{.fire = in_sight(course().maze, eye, target), .heading = bearing(target - eye)};
    if (progress.lesson == Lesson::Dodge) {
        const bool under_fire = !view.shots.empty();
        command = {.heading = {}};
        command.strafe = static_cast<std::int8_t>(!under_fire ? 0 : progress.count == 0 ? 1 : -1);
    } else if (progress.lesson == Lesson::Peek) {
        command.peek = 1;
        command.fire = command.fire && body.lean == tuning::peek_takes.count();
    } else if (progress.lesson == Lesson::Hide) {
        command.ability = !body.must_release;
        command.fire = body.form == BodyForm::Disguised && within(target, ambush_spot, 0.2_fx);
    }
    return command;
}

struct Classroom {
    using Change = std::function<void(Command&, const LessonState&)>;

    Classroom() {
        session.on_frame = [this](test::SimulatedClient& peer) {
            if (const std::optional<LessonState> now = progress()) {
                Command command = obey(peer.client.interpolated()->view, *now);
                change(command, *now);
                peer.client.steer(command);
            }
        };
    }

    [[nodiscard]] std::optional<LessonState> progress() const {
        const client::InterpolatedView* seen = pupil.client.interpolated();
        return seen != nullptr ? progress_in(seen->view) : std::nullopt;
    }
    [[nodiscard]] bool reaches(Lesson lesson, Duration limit = 60s) {
        return session.run_until([&] { return progress() && progress()->lesson == lesson; }, limit);
    }
    [[nodiscard]] const Tally& tally() const {
        return pupil.client.room().scores.of(pupil.client.me()->id);
    }

    test::SimulatedSession session{tutorial_config(), {.delay = 5ms}};
    test::SimulatedClient& pupil = test::join_as_host(session, Role::Cube);
    Change change = [](Command&, const LessonState&) {};
};

} // namespace

TEST_CASE("a pupil who does as they are told finishes the tutorial within a minute") {
    Classroom room;
    REQUIRE(
        room.session.run_until([&] { return room.pupil.client.room().outcome.has_value(); }, 63s));
    const protocol::Outcome& outcome = *room.pupil.client.room().outcome;
    CHECK(outcome.ended_by == EndedBy::Goal);
    CHECK(protocol::winner_of(outcome) == "Host");
    CHECK(room.tally().awards.at(Passed) == std::ssize(stations));
    CHECK(room.tally().times_hit == 0);
}

TEST_CASE("no lesson is passed without doing what it teaches, and each can be passed afterwards") {
    const Lesson lesson = GENERATE(Lesson::Dodge, Lesson::Peek, Lesson::Shrink, Lesson::Hide);
    CAPTURE(static_cast<int>(lesson));
    Classroom room;
    REQUIRE(room.reaches(lesson));
    room.change = [](Command& command, const LessonState&) {
        command.strafe = command.peek = 0;
        command.ability = false;
        command.fire = true;
    };
    room.session.run_for(12s);
    CHECK(room.progress()->lesson == lesson);
    CHECK((room.tally().times_hit > 0) == (lesson == Lesson::Dodge));
    room.change = [](Command&, const LessonState&) {};
    if (lesson == Lesson::Shrink) {
        room.change = [](Command& command, const LessonState&) { command.ability = true; };
    }
    CHECK(room.reaches(static_cast<Lesson>(static_cast<int>(lesson) + 1), 20s));
}

TEST_CASE("the tutorial names the player's own keys or buttons, and calls back one who strays") {
    const protocol::Room room{.level = course(), .match_rules = tutorial_config().settings.rules};
    profile::Settings settings;
    settings.controls.bindings.assign(profile::Action::PeekRight, std::vector{Key::K, Key::PadB});
    const auto lesson_text = [&](Lesson lesson, bool on_gamepad, Cell pupil) {
        hud::HudFrame frame{.room = &room, .settings = &settings, .on_gamepad = on_gamepad};
        frame.interpolated.view = {
            .self = Self{.body = {centre_of(pupil)}},
            .entities = {{.kind = PostReached, .state = static_cast<std::uint8_t>(lesson)}}};
        const test::BlockFonts fonts;
        ui::DrawList list(fonts);
        make_hud()->draw_lesson(list, frame, {480, 500});
        return test::text_of(list);
    };
    CHECK_THAT(lesson_text(Lesson::Peek, false, {14, 9}), mentions("K") && mentions("Left click"));
    CHECK_THAT(lesson_text(Lesson::Peek, true, {14, 9}), mentions("RT") && !mentions("K"));
    CHECK_THAT(lesson_text(Lesson::Dodge, true, {7, 6}), mentions("Left stick"));
    CHECK_THAT(lesson_text(Lesson::Fire, false, {9, 6}), mentions("Go back"));
    CHECK(lesson_text(Lesson{200}, false, start).empty());
}

TEST_CASE("the tutorial is not offered to hosts, and ends at once on another level") {
    CHECK_FALSE(options::mode.named("tutorial").has_value());
    test::SimulatedSession session(tutorial_config({test::room(3, 3)}));
    const test::SimulatedClient& host = test::join_as_host(session);
    REQUIRE(session.run_until([&] { return host.client.room().outcome.has_value(); }, 2s));
    CHECK(host.client.room().outcome->winners.empty());
}

} // namespace mazewars::modes::tutorial
