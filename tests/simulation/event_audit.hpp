#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/server/server.hpp"
#include "simulation/breach.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace mazewars::test {

/// Checks that reliable messages arrive once and in order, both ways: each client hears an unbroken
/// run of all that the server announced, and the server hears each client's numbered lines of chat.
class EventAudit {
public:
    /// How far one client has followed the events.
    struct Reader {
        std::string name;
        /// How much had been announced when it began to connect.
        std::size_t called_at = 0;
        /// The place of the next item that it is owed. At first there may be several, since
        /// others have joined under the same name; those that do not fit are struck out.
        std::vector<std::size_t> places;
        std::size_t compared_at = 0;
    };

    /// The next line for a speaker to say.
    [[nodiscard]] std::string line_for(std::size_t speaker) {
        return fmt::format("{}:{}", speaker, ++lines_said_[std::to_string(speaker)]);
    }

    [[nodiscard]] Reader reader_for(std::string name) const {
        return {std::move(name), announced_.size()};
    }

    void note(const server::TickOutput& output) {
        for (const protocol::RoomEvent& event : output.events) {
            if (const auto* joined = std::get_if<protocol::MemberJoined>(&event)) {
                joining_ = joined->member.name;
            } else if (const auto* line = std::get_if<protocol::ChatLine>(&event)) {
                // A newcomer is first told what follows the notice of their own coming.
                first_places_.emplace(std::exchange(joining_, {}), announced_.size() + 1);
                note(*line);
            }
            announced_.push_back(protocol::encode(protocol::ServerMessage(event)));
        }
    }

    /// Call after each of the client's updates.
    void follow(Reader& reader, client::Client& client) {
        const std::vector<protocol::RoomEvent> heard = client.take_events();
        if (reader.places.empty() && (client.me() != nullptr || !heard.empty())) {
            for (auto [first, last] = first_places_.equal_range(reader.name); first != last;
                 ++first) {
                if (first->second > reader.called_at) {
                    reader.places.push_back(first->second);
                }
            }
            insist(!reader.places.empty(), "a client joined unannounced");
        }
        for (const protocol::RoomEvent& event : heard) {
            if (is_refusal(event)) {
                continue;
            }
            const Bytes bytes = protocol::encode(protocol::ServerMessage(event));
            std::erase_if(reader.places, [&](std::size_t place) {
                return place >= announced_.size() || announced_[place] != bytes;
            });
            insist(!reader.places.empty(), "an event was lost, repeated, reordered or made up");
            for (std::size_t& place : reader.places) {
                ++place;
            }
            ++items_heard;
        }
    }

    [[nodiscard]] bool is_up_to_date(const Reader& reader) const {
        return reader.places.size() == 1 && reader.places.front() == announced_.size();
    }

    /// Whether the server has had all that a speaker said.
    [[nodiscard]] bool has_heard_out(std::size_t speaker) {
        return lines_heard_[std::to_string(speaker)] == lines_said_[std::to_string(speaker)];
    }

    /// Call after a tick: whoever has heard all must have the server's room.
    void compare(Reader& reader, const protocol::Room& seen, const protocol::Room& truth) {
        if (!is_up_to_date(reader) ||
            std::exchange(reader.compared_at, announced_.size()) == announced_.size()) {
            return;
        }
        insist(seen.settings == truth.settings && seen.level == truth.level &&
                   seen.members == truth.members && seen.phase == truth.phase &&
                   seen.wins == truth.wins && seen.ballot == truth.ballot &&
                   seen.outcome == truth.outcome,
               "a client that has heard everything has another room");
        insist(truth.phase == protocol::Phase::Lobby ||
                   (standings(seen) == standings(truth) && seen.outcome == truth.outcome),
               "a client that has heard everything has other scores");
    }

    int items_heard = 0;
    int lines_relayed = 0;

private:
    void note(const protocol::ChatLine& line) {
        if (line.name.empty()) {
            notices_.insert(line.text);
            return;
        }
        const std::string speaker = line.text.substr(0, line.text.find(':'));
        insist(line.text == fmt::format("{}:{}", speaker, ++lines_heard_[speaker]),
               "a client's chat was lost, repeated or reordered");
        ++lines_relayed;
    }

    /// The server tells one client alone why it will not do what that one asked.
    [[nodiscard]] bool is_refusal(const protocol::RoomEvent& event) const {
        const auto* line = std::get_if<protocol::ChatLine>(&event);
        return line != nullptr && line->name.empty() && !notices_.contains(line->text);
    }

    std::vector<Bytes> announced_;
    std::string joining_;
    std::multimap<std::string, std::size_t> first_places_;
    std::set<std::string> notices_;
    std::map<std::string, int> lines_said_;
    std::map<std::string, int> lines_heard_;
};

} // namespace mazewars::test
