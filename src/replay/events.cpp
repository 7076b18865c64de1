#include "mazewars/base/text.hpp"
#include "replay/coding.hpp"
#include "replay/format.hpp"

namespace mazewars::replay {
namespace {

constexpr std::size_t max_recorded_text_bytes = 1024;
constexpr std::int64_t max_count = 1 << 24;

/// A RoomEvent's tag in the file is its place in this list, which may only grow at the end. A kind
/// of RoomEvent that is missing from it does not compile.
using TaggedEvent =
    std::variant<Hit, protocol::PingsMeasured, protocol::ChatLine, protocol::MemberJoined,
                 protocol::MemberChanged, protocol::MemberLeft, protocol::SettingsChanged,
                 protocol::LevelChanged, protocol::MatchBegan, protocol::MatchEnded,
                 protocol::LobbyOpened>;

template <std::size_t... Tags>
TaggedEvent blank_event(std::size_t tag, std::index_sequence<Tags...> /*tags*/) {
    TaggedEvent event;
    ((tag == Tags ? void(event.emplace<Tags>()) : void()), ...);
    return event;
}

template <typename Stream>
class EventCoder {
public:
    EventCoder(Stream& stream, Tick now) : stream_(&stream), now_(now) {}

    void code(TickEvents& events) {
        list(events.shooters, max_events_per_tick);
        list(events.events, max_events_per_tick);
    }

private:
    template <typename... Parts>
    void all(Parts&... parts) {
        (code(parts), ...);
    }

    template <typename Item>
    void list(std::vector<Item>& items, std::size_t most) {
        code_list(*stream_, items, most, [this](Item& item) { code(item); });
    }

    void code(bool& flag) { code_flag(*stream_, flag); }
    void code(int& count) { code_near(*stream_, count, 0, 5, 0, max_count); }
    void code(PlayerId& id) { code_id(*stream_, id); }
    void code(Role& role) { code_role(*stream_, role); }
    void code(Team& team) { code_field(*stream_, team, 3, Team::Green); }
    void code(Tick& tick) { code_time(*stream_, tick, now_, 0); }

    void code(std::string& text) {
        text.resize(truncated(text, max_recorded_text_bytes).size());
        code_list(*stream_, text, max_recorded_text_bytes, [this](char& letter) {
            std::uint32_t byte = static_cast<std::uint8_t>(letter);
            stream_->bits(byte, 8);
            letter = static_cast<char>(byte);
        });
        if constexpr (Stream::reading) {
            text = printable(text);
        }
    }

    void code(Maze& maze) {
        int width = maze.width();
        int height = maze.height();
        code_field(*stream_, width, 12, max_maze_side);
        code_field(*stream_, height, 12, max_maze_side);
        stream_->require(width > 0 && height > 0);
        if constexpr (Stream::reading) {
            maze = Maze(width, height);
        }
        for (const Cell cell : maze.cells()) {
            Tile tile = maze.at(cell);
            code_field(*stream_, tile, 4, Tile::LastWall);
            maze.set(cell, tile);
        }
    }

    void code(MatchRules& rules) {
        auto seconds = static_cast<int>(rules.time_limit.count());
        all(rules.win_score, seconds, rules.respawn);
        rules.time_limit = std::chrono::seconds(seconds);
        code_field(*stream_, rules.teams, 3, max_teams);
        stream_->require(rules.win_score > 0);
    }

    void code(protocol::Member& member) {
        all(member.id, member.name, member.role, member.team, member.bot, member.host,
            member.spectator, member.ready, member.muted, member.ping_ms);
    }
    void code(Tally& tally) { all(tally.hits, tally.times_hit, tally.shots, tally.reached_at); }
    void code(protocol::Standing& standing) { all(standing.member, standing.tally); }
    void code(protocol::TeamStanding& standing) { all(standing.team, standing.tally); }
    void code(protocol::PingsMeasured::Ping& ping) { all(ping.id, ping.ms); }

    void code(Hit& hit) {
        all(hit.at, hit.shooter, hit.shooter_team, hit.victim, hit.victim_team, hit.ambush);
    }
    void code(protocol::PingsMeasured& event) { list(event.pings, max_members); }
    void code(protocol::ChatLine& line) {
        all(line.name, line.text, line.id, line.team, line.team_only);
    }
    void code(protocol::MemberJoined& event) { all(event.member, event.tally); }
    void code(protocol::MemberChanged& event) { code(event.member); }
    void code(protocol::MemberLeft& event) { code(event.id); }
    /// The other settings only say how the server was run.
    void code(protocol::SettingsChanged& event) { all(event.settings.name, event.settings.rules); }
    void code(protocol::LevelChanged& event) {
        all(event.level.name, event.level.author, event.level.maze, event.generated);
    }
    void code(protocol::MatchBegan& event) {
        code_field(*stream_, event.number, 8, std::uint8_t{255});
        code(event.rules);
        list(event.teams, max_teams);
    }
    void code(protocol::MatchEnded& event) {
        all(event.outcome.map, event.outcome.length);
        list(event.outcome.players, max_members);
        list(event.outcome.teams, max_teams);
    }
    void code(protocol::LobbyOpened& /*event*/) {}

    void code(protocol::RoomEvent& event) {
        constexpr std::size_t kinds = std::variant_size_v<TaggedEvent>;
        TaggedEvent tagged =
            std::visit([](auto& kind) { return TaggedEvent(std::move(kind)); }, event);
        std::size_t tag = tagged.index();
        code_field(*stream_, tag, 5, kinds - 1);
        if constexpr (Stream::reading) {
            tagged = blank_event(tag, std::make_index_sequence<kinds>());
        }
        std::visit(
            [this, &event](auto& kind) {
                this->code(kind);
                event = std::move(kind);
            },
            tagged);
    }

    Stream* stream_;
    Tick now_;
};

template <typename Stream>
void code_ticks(Stream& stream, std::vector<TickEvents>& ticks, Tick now) {
    for (TickEvents& events : ticks) {
        EventCoder(stream, now++).code(events);
    }
}

} // namespace

Bytes encode_events(std::vector<TickEvents> ticks, Tick start) {
    protocol::BitWriter writer;
    code_ticks(writer, ticks, start);
    return writer.finish();
}

std::optional<std::vector<TickEvents>> decode_events(const Chunk& chunk, Tick start) {
    protocol::BitReader reader(chunk.events);
    std::vector<TickEvents> ticks(chunk.ticks);
    code_ticks(reader, ticks, start);
    return reader.finish() ? std::optional(std::move(ticks)) : std::nullopt;
}

} // namespace mazewars::replay
