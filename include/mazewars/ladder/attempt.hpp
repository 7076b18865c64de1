// Judging a challenge, from what any client is told of a match. The server knows nothing of it.
#pragma once

#include "mazewars/ladder/challenge.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/rules/pickups.hpp"

namespace mazewars::ladder {

/// What one player has done in one match.
struct Scorecard {
    int hits = 0;
    int times_hit = 0;
    int shots = 0;
    int ambushes = 0;
    /// Hits since they were last hit, and the most that this has been.
    int run = 0;
    int streak = 0;
    int pickups = 0;
    /// By Power: when the last one taken was to run out.
    std::array<Tick, powers.size()> powers_end{};
    std::array<int, max_causes> awards{};
    /// The match's clock.
    Tick clock{};
    /// They can do no more in this match.
    bool out = false;

    void take(const protocol::RoomEvent& event, PlayerId me);
    /// What no event tells. It may miss some Views, and see one twice.
    void watch(const View& view, PlayerId me);
};

/// `key` is one of `figures_of` the room's match.
[[nodiscard]] int figure_of(std::string_view key, const Scorecard& card, const protocol::Room& room,
                            PlayerId me);

/// One try at a challenge.
class Attempt {
public:
    enum class Ending : std::uint8_t { Passed, Lost, OutOfLives, FellShort };

    /// `best` is the player's so far.
    explicit Attempt(Challenge challenge, std::optional<std::int64_t> best = {});

    /// After each change to the card. Once there is an ending, nothing changes any more.
    void follow(const Scorecard& card, const protocol::Room& room, PlayerId me);

    [[nodiscard]] const Challenge& challenge() const { return challenge_; }
    [[nodiscard]] std::optional<std::int64_t> former_best() const { return best_; }
    /// The figure that the medals go by.
    [[nodiscard]] int figure() const { return figure_; }
    /// Toward each of the goal's quotas.
    [[nodiscard]] const std::vector<int>& counts() const { return counts_; }
    [[nodiscard]] int lives_left() const { return lives_left_; }

    /// It may come before the match's own end.
    [[nodiscard]] std::optional<Ending> ending() const { return ending_; }
    [[nodiscard]] bool passed() const { return ending_ == Ending::Passed; }
    /// None until it is passed. Passing the tutorial counts as gold.
    [[nodiscard]] Medal medal() const;
    [[nodiscard]] bool set_a_best() const;

private:
    Challenge challenge_;
    std::optional<std::int64_t> best_;
    int figure_ = 0;
    std::vector<int> counts_;
    int lives_left_;
    std::optional<Ending> ending_;
};

} // namespace mazewars::ladder
