#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/protocol/room.hpp"

namespace mazewars::server {

/// Who has won how often. A person is known by their key, so that their wins outlast a reconnect
/// and a change of name. A bot's go when it does.
class WinLedger {
public:
    /// Beyond this, the absent person with the fewest wins is forgotten.
    static constexpr std::size_t capacity = 512;
    static_assert(capacity > max_members);

    /// A bot has no key. One that stands in for a person is not entered, and so earns nothing.
    void enter(const protocol::Member& member, const std::optional<net::PublicKey>& key);
    void leave(PlayerId id);

    /// Each member of a winning side gains a win, and in a draw nobody does. A match counts only
    /// if it had two players, one of them a person, and was not abandoned.
    void record(const protocol::Outcome& outcome);
    void reset();

    /// Those who have played, with the names and badges that they have in `room` or last had.
    [[nodiscard]] protocol::WinTable table(const protocol::Room& room);

private:
    struct Entry {
        std::optional<net::PublicKey> key;
        protocol::WinTable::Row row;
    };

    void forget_the_idle();

    std::vector<Entry> entries_;
    int matches_ = 0;
};

} // namespace mazewars::server
