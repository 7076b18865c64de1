// Which games are put to the vote between matches. It only draws them; Game acts.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/maze/analysis.hpp"
#include "mazewars/server/config.hpp"
#include "server/rotation.hpp"

#include <map>

namespace mazewars::server {

class NextGameDraw {
public:
    /// A mode, on a level or else on the maze that a seed generates.
    struct Plan {
        ModeId mode{};
        const Level* level = nullptr;
        std::uint64_t seed = 0;
    };

    /// Measures every level now, so that no tick has to.
    explicit NextGameDraw(const Config& config);

    /// The ballot that `room` should have, given what is `planned` if nobody votes. An open one
    /// keeps its games and votes while they suit the number of players. It is closed if there is
    /// nothing to choose from.
    [[nodiscard]] protocol::NextGameBallot ballot_for(const protocol::Room& room,
                                                      const Plan& planned);

    /// Of the last ballot that was given; a tie is settled by lot. Nothing if the planned game won.
    [[nodiscard]] std::optional<Plan> winner(const protocol::NextGameBallot& ballot);

    /// One of the levels that it may offer; null if none has that name.
    [[nodiscard]] const Level* level_called(std::string_view name) const;
    /// With commas between them.
    [[nodiscard]] std::string names() const;
    [[nodiscard]] bool may_generate() const { return may_generate_; }

    /// What has just been played is the last to be offered again.
    void note_played(ModeId mode, const std::string& level);

private:
    struct Choice {
        Level level;
        PlayerRange players;
    };

    [[nodiscard]] std::vector<ModeId> modes_for(int players);
    /// The levels that suit best, with null for a generated maze.
    [[nodiscard]] std::vector<const Level*> levels_for(ModeId mode, int players) const;
    [[nodiscard]] bool suits(const Plan& plan, int players) const;
    void draw(const protocol::Room& room, const Plan& planned);

    std::vector<Choice> choices_;
    bool may_generate_ = false;
    Random random_;

    /// When each mode was last played, and each level last played or offered, by `clock_`.
    std::map<ModeId, std::uint64_t> modes_used_;
    std::map<std::string, std::uint64_t> levels_used_;
    std::uint64_t clock_ = 0;

    /// Of the games after the first, which is the planned one.
    std::vector<Plan> others_;
    /// What the pictures were last made for, one for each game.
    std::vector<MazeRecipe> pictured_;
    /// It starts just short of wrapping, as the count of matches does.
    std::uint8_t ballots_ = 253;
};

} // namespace mazewars::server
