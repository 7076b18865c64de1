#include "mazewars/base/text.hpp"
#include "replay/coding.hpp"
#include "replay/format.hpp"

namespace mazewars::replay {
namespace {

constexpr std::size_t max_recorded_text_bytes = 1024;
constexpr std::int64_t max_count = 1 << 24;

/// A News's tag in the file is its place in this list, which may only grow at the end. A kind of
/// News that is missing from it does not compile.
using TaggedNews =
    std::variant<Hit, protocol::PingsMeasured, protocol::ChatLine, protocol::MemberJoined,
                 protocol::MemberChanged, protocol::MemberLeft, protocol::SettingsChanged,
                 protocol::LevelChanged, protocol::MatchBegan, protocol::MatchEnded,
                 protocol::LobbyOpened>;

template <std::size_t... Tags>
TaggedNews blank_news(std::size_t tag, std::index_sequence<Tags...> /*tags*/) {
    TaggedNews news;
    ((tag == Tags ? void(news.emplace<Tags>()) : void()), ...);
    return news;
}

template <typename Stream>
class EventCoder {
public:
    EventCoder(Stream& stream, Tick now) : stream_(&stream), now_(now) {}

    void code(Events& events) {
        list(events.shooters, max_news_per_tick);
        list(events.news, max_news_per_tick);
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
    void code(protocol::PingsMeasured& news) { list(news.pings, max_members); }
    void code(protocol::ChatLine& line) {
        all(line.name, line.text, line.id, line.team, line.team_only);
    }
    void code(protocol::MemberJoined& news) { all(news.member, news.tally); }
    void code(protocol::MemberChanged& news) { code(news.member); }
    void code(protocol::MemberLeft& news) { code(news.id); }
    /// The other settings only say how the server was run.
    void code(protocol::SettingsChanged& news) { all(news.settings.name, news.settings.rules); }
    void code(protocol::LevelChanged& news) {
        all(news.level.name, news.level.author, news.level.maze, news.generated);
    }
    void code(protocol::MatchBegan& news) {
        code_field(*stream_, news.number, 8, std::uint8_t{255});
        code(news.rules);
        list(news.teams, max_teams);
    }
    void code(protocol::MatchEnded& news) {
        all(news.outcome.map, news.outcome.length);
        list(news.outcome.players, max_members);
        list(news.outcome.teams, max_teams);
    }
    void code(protocol::LobbyOpened& /*news*/) {}

    void code(protocol::News& news) {
        constexpr std::size_t kinds = std::variant_size_v<TaggedNews>;
        TaggedNews tagged =
            std::visit([](auto& kind) { return TaggedNews(std::move(kind)); }, news);
        std::size_t tag = tagged.index();
        code_field(*stream_, tag, 5, kinds - 1);
        if constexpr (Stream::reading) {
            tagged = blank_news(tag, std::make_index_sequence<kinds>());
        }
        std::visit(
            [this, &news](auto& kind) {
                this->code(kind);
                news = std::move(kind);
            },
            tagged);
    }

    Stream* stream_;
    Tick now_;
};

template <typename Stream>
void code_ticks(Stream& stream, std::vector<Events>& ticks, Tick now) {
    for (Events& events : ticks) {
        EventCoder(stream, now++).code(events);
    }
}

} // namespace

Bytes encode_events(std::vector<Events> ticks, Tick start) {
    protocol::BitWriter writer;
    code_ticks(writer, ticks, start);
    return writer.finish();
}

std::optional<std::vector<Events>> decode_events(const Chunk& chunk, Tick start) {
    protocol::BitReader reader(chunk.events);
    std::vector<Events> ticks(chunk.ticks);
    code_ticks(reader, ticks, start);
    return reader.finish() ? std::optional(std::move(ticks)) : std::nullopt;
}

} // namespace mazewars::replay
