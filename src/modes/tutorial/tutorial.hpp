// The tutorial: one pupil walks a course of seven lessons, with a bot for a trainer.
//
// The rules put the trainer in its place and judge each lesson, the bot acts its part, and the HUD
// does the talking. All three go by the one entity, which says how far the pupil has come.
#pragma once

#include "mazewars/rules/mode_spec.hpp"
#include "mazewars/rules/view.hpp"

namespace mazewars::modes::tutorial {

enum class Lesson : std::uint8_t { Walk, Fire, Dodge, Peek, Shrink, Hide, Catch };

struct LessonSpot {
    /// Where the pupil goes for the lesson.
    Cell post;
    Point trainer;
    Angle trainer_faces;
    /// What the lesson counts up to: dodges, or ticks of running shrunk.
    int needed = 1;
};

/// By Lesson. The places are in `course`.
inline constexpr std::array<LessonSpot, 7> stations{{
    {{4, 3}, centre_of({4, 7}), Angle::degrees(270)},
    {{4, 3}, centre_of({4, 7}), Angle::degrees(270)},
    {{7, 6}, centre_of({15, 6}), Angle::degrees(180), 2},
    // Hidden by the pillar from the post, and not from an eye that leans to the right.
    {{14, 9}, {13.25_fx, 15.5_fx}, Angle::degrees(282)},
    {{3, 16}, {}, {}, 30},
    {{2, 15}, centre_of({5, 11}), Angle::degrees(180)},
    {{5, 11}, centre_of({9, 9}), Angle::degrees(180)},
}};

inline constexpr Cell start{1, 1};
/// Where the trainer stops, in front of a pupil who is a wall.
inline constexpr Point ambush_spot = centre_of({2, 11});
/// The trainer hides in one of these, which the map shows as floor.
inline constexpr std::array<Cell, 2> niches{{{9, 9}, {9, 13}}};

[[nodiscard]] const Level& course();

/// An Award's cause.
enum Cause : std::uint8_t {
    Passed,
    Dodged,
    /// The trainer was hit, but not in the way that the lesson asks.
    HitWithoutPeeking,
    HitWithoutHiding,
};

inline constexpr Points for_lesson{.player = 10};

/// An Order's verb. A bot gives it to become the trainer.
enum Verb : std::uint8_t { Enlist };

/// The entity's kind. It lies on the post; `state` is the Lesson, and `counter` its count.
enum Kind : std::uint8_t { PostAhead, PostReached };

struct LessonState {
    Lesson lesson = Lesson::Walk;
    bool arrived = false;
    int count = 0;

    [[nodiscard]] const LessonSpot& station() const {
        return stations.at(static_cast<std::size_t>(lesson));
    }
};

/// Empty if the View has no entity that makes sense.
[[nodiscard]] std::optional<LessonState> progress_in(const View& view);

} // namespace mazewars::modes::tutorial
