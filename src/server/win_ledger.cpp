#include "server/win_ledger.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::WinTable;

void WinLedger::enter(const protocol::Member& member, const std::optional<net::PublicKey>& key) {
    // Two windows on one computer share a key, so the name decides where it can.
    const auto likeness = [&](const Entry& entry) {
        const bool theirs = key && entry.key == key && !entry.row.id;
        return std::pair(theirs, theirs && entry.row.name == member.name);
    };
    const auto known = std::ranges::max_element(entries_, {}, likeness);
    if (known != entries_.end() && likeness(*known).first) {
        known->row.id = member.id;
        return;
    }
    if (entries_.size() == capacity) {
        entries_.erase(std::ranges::min_element(entries_, {}, [](const Entry& entry) {
            return std::pair(entry.row.id.has_value(), entry.row.wins);
        }));
    }
    entries_.push_back({key, {member.name, member.badge, member.id}});
}

void WinLedger::leave(PlayerId id) {
    for (Entry& entry : entries_) {
        if (entry.row.id == id) {
            entry.row.id.reset();
        }
    }
    forget_the_idle();
}

void WinLedger::forget_the_idle() {
    std::erase_if(entries_, [](const Entry& entry) {
        return !entry.row.id && (!entry.key || entry.row.played == 0);
    });
}

void WinLedger::record(const protocol::Outcome& outcome) {
    const auto is_bot = [](const protocol::Standing& standing) { return standing.member.bot; };
    if (outcome.players.size() < 2 || std::ranges::all_of(outcome.players, is_bot) ||
        outcome.ended_by == EndedBy::Desertion || outcome.ended_by == EndedBy::Shutdown) {
        return;
    }
    const auto add = [](int& count, bool one) {
        count = std::min(count + (one ? 1 : 0), WinTable::max_count);
    };
    add(matches_, true);
    for (const protocol::Standing& standing : outcome.players) {
        for (Entry& entry : entries_) {
            if (entry.row.id == standing.member.id) {
                add(entry.row.played, true);
                add(entry.row.wins, outcome.won(standing.member.side()));
            }
        }
    }
}

void WinLedger::reset() {
    matches_ = 0;
    for (Entry& entry : entries_) {
        entry.row.wins = entry.row.played = 0;
    }
    forget_the_idle();
}

WinTable WinLedger::table(const protocol::Room& room) {
    WinTable table{.matches = matches_};
    for (auto& [key, row] : entries_) {
        if (const protocol::Member* member = row.id ? room.member(*row.id) : nullptr) {
            row.name = member->name;
            row.badge = member->badge;
        }
        // Bots with nothing to show would only push people off the table.
        if (row.wins > 0 || (key && row.played > 0)) {
            table.rows.push_back(row);
        }
    }
    std::ranges::stable_sort(
        table.rows, {}, [](const WinTable::Row& row) { return std::pair(-row.wins, row.played); });
    table.rows.resize(std::min(table.rows.size(), WinTable::max_rows));
    return table;
}

} // namespace mazewars::server
