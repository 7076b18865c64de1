#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/screens/thumbnail.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

/// The vote on the next game, for the final leaderboard and the lobby: a card for each game, named
/// "Next game/1" and so on. The keys 1 to 3 vote too, and the gamepad's X moves the vote along.
class NextGameCards {
public:
    /// Under a line that says how the vote stands. Yields `VoteNextGame`.
    void show(ui::Form& form, ui::Rect rect, const protocol::Room& room, PlayerId me,
              Intents& intents);

private:
    /// True if it was chosen.
    bool card(ui::Form& form, ui::Rect rect, const protocol::Room& room, int place, bool mine);

    std::array<Thumbnail, protocol::NextGameBallot::max_games> pictures_;
};

} // namespace mazewars::screens
