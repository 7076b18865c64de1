#include "mazewars/base/text.hpp"
#include "replay/coding.hpp"
#include "replay/format1.hpp"

namespace mazewars::replay {
namespace {

constexpr std::size_t max_recorded_text_bytes = 1024;
constexpr std::int64_t max_count = 1 << 24;
constexpr std::size_t max_recorded_options = 64;

/// A tile's number in the file is its place here, or for a wall 16 plus its colour.
constexpr std::array floor_tiles{Tile::Floor, Tile::Spawn, Tile::Base};
static_assert(floor_tiles.size() == static_cast<std::size_t>(Tile::Wall));
constexpr int first_wall_number = 16;

/// An event's tag in the file is its place in this list, which may only grow at the end. A kind
/// of event that is missing from it does not compile.
using TaggedEvent =
    std::variant<Hit, protocol::PingsMeasured, protocol::ChatLine, protocol::MemberJoined,
                 protocol::MemberChanged, protocol::MemberLeft, protocol::SettingsChanged,
                 protocol::LevelChanged, protocol::MatchBegan, protocol::MatchEnded,
                 protocol::LobbyOpened, Award, ShotFired, protocol::WinsChanged,
                 protocol::NextGamesOffered, protocol::NextGameVoted>;

template <std::size_t... Tags>
TaggedEvent blank_event(std::size_t tag, std::index_sequence<Tags...> /*tags*/) {
    TaggedEvent event;
    ((tag == Tags ? void(event.emplace<Tags>()) : void()), ...);
    return event;
}

template <typename Stream>
class EventCoder {
public:
    EventCoder(Stream& stream, Tick now, std::uint32_t version)
        : stream_(&stream), now_(now), version_(version) {}

    void code(TickEvents& events) { list(events, max_events_per_tick); }

    /// The name of a mode that was read, and that this build does not have.
    std::string unknown_mode;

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
    void code(Hue& colour) { code_field(*stream_, colour, 4, hues.back()); }
    void code(Mark& mark) { code_field(*stream_, mark, 4, marks.back()); }
    void code(Side& side) { code_side(*stream_, side); }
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
            const Tile tile = maze.at(cell);
            auto number = static_cast<int>(is_wall(tile) ? first_wall_number + wall_colour(tile)
                                                         : std::ranges::find(floor_tiles, tile) -
                                                               floor_tiles.begin());
            code_field(*stream_, number, 5, first_wall_number + wall_colours - 1);
            stream_->require(number >= first_wall_number || number < std::ssize(floor_tiles));
            maze.set(cell, number >= first_wall_number
                               ? wall_tile(number - first_wall_number)
                               : floor_tiles.at(number % floor_tiles.size()));
        }
    }

    void code(ModeId& mode) {
        std::string name(Stream::reading ? "" : name_of(mode));
        code(name);
        const std::optional<ModeId> known = mode_named(name);
        unknown_mode = !known && stream_->ok() ? name : unknown_mode;
        stream_->require(known.has_value());
        mode = known.value_or(ModeId{});
    }

    /// The mode's options go by name, and with their values even if those are the defaults.
    void code(MatchRules& rules) {
        auto seconds = static_cast<int>(rules.time_limit.count());
        all(rules.mode, seconds, rules.respawn);
        rules.time_limit = std::chrono::seconds(seconds);
        code_field(*stream_, rules.teams, 3, max_teams);
        if (version_ > 2) {
            code(rules.pickups);
        }
        std::vector<std::pair<std::string, int>> values;
        if constexpr (!Stream::reading) {
            for (const OptionSpec& option : spec_of(rules.mode).options) {
                values.emplace_back(option.key, rules.value_of(option));
            }
        }
        code_list(*stream_, values, max_recorded_options, [this](auto& entry) {
            this->code(entry.first);
            this->amount(entry.second, Tally::most);
        });
        rules.options = {values.begin(), values.end()};
    }

    void amount(int& value, int most) { code_near(*stream_, value, 0, 4, -most, most); }

    void code(Points& points) {
        amount(points.player, Points::most);
        amount(points.team, Points::most);
    }
    void code(protocol::Member& member) {
        all(member.id, member.name, member.role, member.team, member.bot, member.host,
            member.spectator, member.ready, member.muted, member.ping_ms, member.solo);
        if (version_ > 2) {
            all(member.badge.colour, member.badge.mark);
        } else {
            member.badge = badge_by_id(member.id);
        }
    }
    void code(Tally& tally) {
        all(tally.hits, tally.times_hit, tally.shots, tally.reached_at);
        amount(tally.score, Tally::most);
        static_assert(max_causes == 8, "the file has this many");
        for (int& count : tally.awards) {
            code_near(*stream_, count, 0, 0, 0, max_count);
        }
    }
    void code(protocol::Standing& standing) { all(standing.member, standing.tally); }
    void code(protocol::TeamStanding& standing) { all(standing.team, standing.tally); }
    void code(protocol::PingsMeasured::Ping& ping) { all(ping.id, ping.ms); }

    void code(Hit& hit) {
        all(hit.at, hit.shooter, hit.shooter_team, hit.victim, hit.victim_team, hit.ambush,
            hit.for_shooter, hit.for_victim);
        if (version_ > 2) {
            code(hit.shell);
        }
    }
    void code(Award& award) {
        all(award.at, award.team, award.against, award.points);
        code_field(*stream_, award.cause, 3, std::uint8_t{max_causes - 1});
        code_maybe_id(*stream_, award.player);
    }
    void code(ShotFired& shot) { all(shot.shooter, shot.team); }
    void code(protocol::PingsMeasured& event) { list(event.pings, max_members); }
    void code(protocol::ChatLine& line) {
        all(line.name, line.text, line.id, line.team, line.team_only);
        if (version_ > 2) {
            code(line.colour);
        } else {
            line.colour = badge_by_id(line.id).colour;
        }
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
        code(event.outcome.mode);
        list(event.outcome.winners, max_members);
        code_field(*stream_, event.outcome.ended_by, 4, EndedBy::Unrecorded);
        if (version_ > 2) {
            list(event.outcome.leavers, max_members);
            list(event.outcome.entrants, protocol::Outcome::max_entrants);
        }
    }
    void code(protocol::Entrant& entrant) { all(entrant.solo, entrant.fingerprint); }
    void code(protocol::LobbyOpened& /*event*/) {}
    /// These three tell of other matches than the one recorded.
    void code(protocol::WinsChanged& /*event*/) {}
    void code(protocol::NextGamesOffered& /*event*/) {}
    void code(protocol::NextGameVoted& /*event*/) {}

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
    std::uint32_t version_;
};

} // namespace

Bytes encode_events(std::vector<TickEvents> ticks, Tick start) {
    protocol::BitWriter writer;
    for (TickEvents& events : ticks) {
        EventCoder(writer, start++, format_version).code(events);
    }
    return writer.finish();
}

Result<std::vector<TickEvents>> decode_events(const Chunk& chunk, Tick start,
                                              std::uint32_t version) {
    if (version == 1) {
        auto ticks = format1::decode_events(chunk, start);
        return ticks ? Result(std::move(*ticks)) : Error{};
    }
    protocol::BitReader reader(chunk.events);
    std::vector<TickEvents> ticks(chunk.ticks);
    for (TickEvents& events : ticks) {
        EventCoder coder(reader, start++, version);
        coder.code(events);
        if (!coder.unknown_mode.empty()) {
            return fail("this replay is of the mode \"{}\", which this version does not have; "
                        "update the game to play it",
                        truncated(coder.unknown_mode, 40));
        }
    }
    return reader.finish() ? Result(std::move(ticks)) : Error{};
}

} // namespace mazewars::replay
