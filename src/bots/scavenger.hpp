// A bot's part in pickups: it fetches them, hunts by its radar, and banks shots round corners.
#pragma once

#include "bots/brain.hpp"
#include "mazewars/rules/pickups.hpp"

namespace mazewars::bots {

class Scavenger {
public:
    explicit Scavenger(PlayerId id) : id_(id) {}

    /// Sets the bot on its way to a pickup or an echo, unless it has something better to do.
    void consider(const Situation& situation, const View& view, Brain& brain);

    /// `intent`, with what its powers add while it has nobody in view.
    [[nodiscard]] MoveIntent use_powers(const Situation& situation, const View& view,
                                        const Brain& brain, MoveIntent intent);

private:
    void fetch(const Situation& situation, const View& view, Brain& brain) const;
    [[nodiscard]] bool holds(const View& view, Power power) const {
        return pickups::held_at(view, id_, power, view.now);
    }

    PlayerId id_;
    Tick plans_at_{};
    /// Where an opponent out of view is thought to be, and since when.
    std::optional<Point> quarry_;
    Tick quarry_at_{};
    /// A heading that bounces a shot there.
    std::optional<Angle> bank_;
    Tick banks_at_{};
};

} // namespace mazewars::bots
