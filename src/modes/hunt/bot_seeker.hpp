#pragma once

#include "bot_eye.hpp"
#include "bots/combat.hpp"
#include "bots/memory.hpp"
#include "mazewars/maze/pvs.hpp"

namespace mazewars::modes::hunt {

/// A bot in one life as a seeker. It is told of false walls, as any client is, but takes each for a
/// real one until it happens to notice it. It goes where it has not looked, and where calls came
/// from.
class SeekerBot {
public:
    SeekerBot(PlayerId id, const HuntSkill& skill, const Maze& maze)
        : id_(id), skill_(&skill), seen_(maze), seen_since_call_(maze) {}

    [[nodiscard]] bots::MoveIntent play(const bots::Situation& situation, const View& view,
                                        const Report& report);

private:
    struct Suspect {
        Cell cell;
        Tick acts_at{};
        Tick gives_up_at{};
    };

    void listen(const bots::Situation& situation, const Report& report);
    void look(const bots::Situation& situation, const View& view);
    void watch_runners(const bots::Situation& situation, const View& view);
    void suspect(const bots::Situation& situation, Cell cell);
    [[nodiscard]] bool heard_from(Cell cell) const;

    [[nodiscard]] bots::MoveIntent test_suspect(const bots::Situation& situation, const View& view);
    [[nodiscard]] bots::MoveIntent search(const bots::Situation& situation, const View& view);
    void fetch(const bots::Situation& situation, const View& view);
    void arrive(const bots::Situation& situation, Cell goal);
    [[nodiscard]] Cell choose_goal(const bots::Situation& situation, const View& view);
    void set_out(const bots::Situation& situation, Cell goal);

    PlayerId id_;
    const HuntSkill* skill_;
    /// For hiders who are on their feet.
    bots::Memory memory_;
    bots::Fighter fighter_;

    CellSet seen_;
    CellSet seen_since_call_;
    /// The false walls that it has taken for real.
    std::vector<Cell> walls_;
    std::vector<Call> calls_;
    std::uint8_t last_call_ = 0;
    std::optional<Suspect> suspect_;

    bots::Route route_;
    /// How many of `walls_` the route allows for.
    std::size_t walls_known_ = 0;
    /// It stands and studies the place that it came to see.
    Tick studies_until_{};
    Cell studied_;
    bool dashing_ = false;
    /// The pickup that it is on its way to.
    std::optional<Cell> errand_;
};

} // namespace mazewars::modes::hunt
