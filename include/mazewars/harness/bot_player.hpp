#pragma once

#include "mazewars/bots/bot.hpp"
#include "mazewars/client/client.hpp"

#include <memory>

namespace mazewars::harness {

/// A bot at the controls of a real Client, playing by what its InterpolatedView shows.
class BotPlayer {
public:
    BotPlayer(Skill skill, std::uint64_t seed) : skill_(skill), seed_(seed) {}

    /// Call before each of the client's updates.
    void steer(client::Client& client, Instant now);

    /// If not, it only moves its body.
    bool gives_orders = true;

private:
    /// A bot, with the maze that it refers to.
    struct InMatch {
        InMatch(const protocol::Room& room, const protocol::Member& me, Skill skill,
                std::uint64_t seed);

        std::uint8_t number;
        Maze maze;
        bots::Bot bot;
        std::array<Command, steps_per_tick> plan{};
        Instant planned_at = Instant::min();
        std::uint8_t life = 0;
    };

    Skill skill_;
    std::uint64_t seed_;
    std::unique_ptr<InMatch> match_;
};

} // namespace mazewars::harness
