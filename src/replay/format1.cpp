#include "replay/format1.hpp"

#include "mazewars/base/text.hpp"
#include "replay/coding.hpp"

namespace mazewars::replay::format1 {
namespace {

constexpr int reward = 10;
constexpr int penalty = 5;
constexpr std::string_view only_mode = "deathmatch";

constexpr std::size_t most_events = 2048;
constexpr std::size_t most_members = 144;
constexpr int most_teams = 4;

/// Each function reads one value. Braces evaluate their parts in order.
class EventReader {
public:
    EventReader(protocol::BitReader& stream, Tick now) : stream_(stream), now_(now) {}

    TickEvents tick() {
        TickEvents events;
        for (const PlayerId shooter : list(most_events, &EventReader::id)) {
            events.emplace_back(ShotFired{shooter});
        }
        for (protocol::RoomEvent& each : list(most_events, &EventReader::event)) {
            events.push_back(std::move(each));
        }
        return events;
    }

private:
    template <typename Item>
    std::vector<Item> list(std::size_t most, Item (EventReader::*read)()) {
        std::vector<Item> items;
        code_list(stream_, items, most, [&](Item& item) { item = (this->*read)(); });
        return items;
    }

    int field(int width, int last) {
        int value = 0;
        code_field(stream_, value, width, last);
        return value;
    }

    bool flag() { return field(1, 1) != 0; }
    PlayerId id() { return static_cast<PlayerId>(field(8, most_members - 1)); }
    Role role() { return field(3, 1) == 0 ? Role::Sphere : Role::Cube; }
    Team team() { return static_cast<Team>(field(3, most_teams)); }
    char byte() { return static_cast<char>(field(8, 255)); }

    int count() {
        int value = 0;
        code_near(stream_, value, 0, 5, 0, 1 << 24);
        return value;
    }

    Tick time() {
        Tick value{};
        code_time(stream_, value, now_, 0);
        return value;
    }

    std::string text() {
        const std::vector<char> bytes = list(1024, &EventReader::byte);
        return printable({bytes.data(), bytes.size()});
    }

    Maze maze() {
        const int width = field(12, 512);
        const int height = field(12, 512);
        stream_.require(width > 0 && height > 0);
        Maze read(width, height);
        for (const Cell cell : read.cells()) {
            const int tile = field(4, 11);
            read.set(cell, tile == 0 ? Tile::Floor : tile == 1 ? Tile::Spawn : wall_tile(tile - 2));
        }
        return read;
    }

    MatchRules rules() {
        const int win_score = count();
        stream_.require(win_score > 0);
        return {mode_named(only_mode).value(),
                {{"win_score", win_score}},
                std::chrono::seconds(count()),
                flag(),
                field(3, most_teams)};
    }

    protocol::Member member() {
        return {id(), text(), role(), team(), flag(), flag(), flag(), flag(), flag(), count()};
    }

    Tally tally() {
        Tally read{count(), count(), count(), time()};
        read.score = read.hits * reward - read.times_hit * penalty;
        return read;
    }

    protocol::Standing standing() { return {member(), tally()}; }
    protocol::TeamStanding team_standing() { return {team(), tally()}; }
    protocol::PingsMeasured::Ping ping() { return {id(), count()}; }

    protocol::Outcome outcome() {
        protocol::Outcome read{text(), time(), list(most_members, &EventReader::standing),
                               list(most_teams, &EventReader::team_standing),
                               mode_named(only_mode).value()};
        read.winners = winners_of(read);
        read.ended_by = EndedBy::Unrecorded;
        return read;
    }

    protocol::RoomEvent event() {
        using namespace protocol;
        switch (field(5, 10)) {
        case 0:
            return Hit{time(), id(),   team(),           id(),
                       team(), flag(), {reward, reward}, {-penalty, -penalty}};
        case 1: return PingsMeasured{list(most_members, &EventReader::ping)};
        case 2: return ChatLine{text(), text(), id(), team(), flag()};
        case 3: return MemberJoined{member(), tally()};
        case 4: return MemberChanged{member()};
        case 5: return MemberLeft{id()};
        case 6: return SettingsChanged{{text(), rules()}};
        case 7: {
            Level level;
            level.name = text();
            level.author = text();
            level.maze = maze();
            return LevelChanged{std::move(level), flag()};
        }
        case 8:
            return MatchBegan{static_cast<std::uint8_t>(field(8, 255)), rules(),
                              list(most_teams, &EventReader::team_standing)};
        case 9: return MatchEnded{outcome()};
        default: return LobbyOpened{};
        }
    }

    protocol::BitReader& stream_;
    Tick now_;
};

} // namespace

std::optional<std::vector<TickEvents>> decode_events(const Chunk& chunk, Tick start) {
    protocol::BitReader stream(chunk.events);
    std::vector<TickEvents> ticks(chunk.ticks);
    for (TickEvents& events : ticks) {
        events = EventReader(stream, start++).tick();
    }
    return stream.finish() ? std::optional(std::move(ticks)) : std::nullopt;
}

Winners winners_of(const protocol::Outcome& outcome) {
    return outcome.players.empty() ? Winners{} : Winners{contenders_in(outcome).front().side};
}

} // namespace mazewars::replay::format1
