// The wire format of every reliable message and of a status: one function each, for both ways.

#include "mazewars/protocol/messages.hpp"

#include "mazewars/protocol/status.hpp"
#include "mazewars/protocol/words.hpp"
#include "protocol/archive.hpp"

namespace mazewars::protocol {
namespace {

/// Far beyond any match, and small enough that a score cannot overflow.
constexpr int max_tally = 50'000'000;
constexpr Tick max_match_length{1 << 30};
constexpr std::size_t max_version_bytes = 31;

auto valid(PlayerId& id) {
    return up_to(id, PlayerId{max_members - 1});
}

auto valid(Role& role) {
    return up_to(role, roles.back());
}

auto valid(Team& team) {
    return up_to(team, Team{max_teams});
}

} // namespace

// Parts

void serialize(BitArchive auto& archive, Tally& tally) {
    archive(usually_small(tally.hits, 3, max_tally), usually_small(tally.times_hit, 3, max_tally),
            usually_small(tally.shots, 5, max_tally),
            lasting(tally.reached_at, 11, max_match_length));
}

void serialize(BitArchive auto& archive, MatchRules& rules) {
    archive(ranged(rules.win_score, 1, MatchRules::max_win_score),
            lasting(rules.time_limit, 10, MatchRules::max_time_limit), rules.respawn,
            up_to(rules.teams, max_teams));
    archive.stream.require(rules.teams != 1);
}

void serialize(BitArchive auto& archive, MatchSettings& settings) {
    auto seed_low = static_cast<std::uint32_t>(settings.seed);
    auto seed_high = static_cast<std::uint32_t>(settings.seed >> 32);
    archive(TextLine{settings.name, max_title_bytes}, settings.rules,
            ranged(settings.max_players, 1, max_players), up_to(settings.bots, max_players),
            up_to(settings.fill_to, max_players), up_to(settings.bot_skill, skills.back()),
            up_to(settings.difficulty, difficulties.back()), up_to(seed_low, UINT32_MAX),
            up_to(seed_high, UINT32_MAX), settings.allow_spectators, settings.listed,
            settings.record);
    settings.seed = std::uint64_t{seed_high} << 32 | seed_low;
}

/// Two bits a cell: wall or floor, and whether it is like the last of that kind.
void serialize(BitArchive auto& archive, Maze& maze) {
    int width = maze.width();
    int height = maze.height();
    archive(up_to(width, max_maze_side), up_to(height, max_maze_side));
    archive.stream.expect_bits(2 * static_cast<std::size_t>(width) * height);
    if (!archive.stream.ok()) {
        return;
    }
    if (width != maze.width() || height != maze.height()) {
        maze = Maze(width, height);
    }
    Tile last_floor = Tile::Floor;
    Tile last_wall = Tile::Wall;
    for (const Cell cell : maze.cells()) {
        const Tile tile = maze.at(cell);
        const bool wall = code_if(archive.stream, is_wall(tile));
        Tile& last = wall ? last_wall : last_floor;
        if (code_if(archive.stream, tile != last)) {
            last = tile;
            archive(wall ? ranged(last, Tile::Wall, Tile::LastWall) : up_to(last, Tile::Spawn));
        }
        maze.set(cell, last);
    }
}

void serialize(BitArchive auto& archive, Level& level) {
    archive(TextLine{level.name, max_title_bytes}, TextLine{level.author, max_title_bytes},
            level.maze);
}

void serialize(BitArchive auto& archive, Member& member) {
    archive(valid(member.id), TextLine{member.name, max_name_bytes}, valid(member.role),
            valid(member.team), member.bot, member.host, member.spectator, member.ready,
            member.muted, up_to(member.ping_ms, Member::max_ping_ms));
}

void serialize(BitArchive auto& archive, Standing& standing) {
    archive(standing.member, standing.tally);
}

void serialize(BitArchive auto& archive, TeamStanding& standing) {
    archive(valid(standing.team), standing.tally);
}

// From the server

void serialize(BitArchive auto& archive, Hit& hit) {
    archive(lasting(hit.at, 13, max_match_length), valid(hit.shooter), valid(hit.victim),
            hit.ambush);
    if (code_if(archive.stream, hit.shooter_team != Team::None || hit.victim_team != Team::None)) {
        archive(valid(hit.shooter_team), valid(hit.victim_team));
    }
}

void serialize(BitArchive auto& archive, PingsMeasured::Ping& ping) {
    archive(valid(ping.id), usually_small(ping.ms, 4, Member::max_ping_ms));
}

void serialize(BitArchive auto& archive, PingsMeasured& measured) {
    archive(list(measured.pings, max_members));
}

void serialize(BitArchive auto& archive, ChatLine& line) {
    archive(TextLine{line.name, max_name_bytes}, TextLine{line.text, max_chat_bytes},
            valid(line.id), valid(line.team), line.team_only);
}

void serialize(BitArchive auto& archive, MemberJoined& joined) {
    archive(joined.member, joined.tally);
}

void serialize(BitArchive auto& archive, MemberChanged& changed) {
    archive(changed.member);
}

void serialize(BitArchive auto& archive, MemberLeft& left) {
    archive(valid(left.id));
}

void serialize(BitArchive auto& archive, SettingsChanged& changed) {
    archive(changed.settings, changed.has_password);
}

void serialize(BitArchive auto& archive, LevelChanged& changed) {
    archive(changed.level, changed.generated);
}

void serialize(BitArchive auto& archive, MatchBegan& began) {
    archive(up_to(began.number, 255), began.rules, list(began.teams, max_teams));
}

void serialize(BitArchive auto& archive, MatchEnded& ended) {
    Outcome& outcome = ended.outcome;
    archive(TextLine{outcome.map, max_title_bytes}, lasting(outcome.length, 13, max_match_length),
            list(outcome.players, max_players), list(outcome.teams, max_teams));
}

void serialize(BitArchive auto& archive, Welcome& welcome) {
    archive(valid(welcome.id));
}

// From a client

void serialize(BitArchive auto& archive, Hello& hello) {
    // Room for a name that is too long, so that the server can say so.
    archive(raw(hello.name, 8 * max_name_bytes), valid(hello.role), hello.spectate,
            raw(hello.password, max_password_bytes), raw(hello.host_token, max_host_token_bytes));
}

void serialize(BitArchive auto& archive, Say& say) {
    archive(TextLine{say.text, max_chat_bytes}, say.team_only);
}

void serialize(BitArchive auto& archive, ChooseRole& choice) {
    archive(valid(choice.role));
}

void serialize(BitArchive auto& archive, ChooseTeam& choice) {
    archive(valid(choice.team));
}

void serialize(BitArchive auto& archive, SetReady& choice) {
    archive(choice.ready);
}

void serialize(BitArchive auto& archive, SetSpectating& choice) {
    archive(choice.spectating);
}

void serialize(BitArchive auto& archive, ChangeSettings& change) {
    archive(change.settings);
}

void serialize(BitArchive auto& archive, SetPassword& change) {
    archive(raw(change.password, max_password_bytes));
}

void serialize(BitArchive auto& archive, ChooseLevel& choice) {
    archive(choice.level);
}

void serialize(BitArchive auto& archive, Kick& kick) {
    archive(valid(kick.id), up_to(kick.ban, Kick::Ban::ByKeyAndAddress));
}

void serialize(BitArchive auto& archive, Mute& mute) {
    archive(valid(mute.id), mute.muted);
}

// To anyone who asks

/// Other versions read this, so its limits are written out and must not change.
void serialize(BitArchive auto& archive, Summary& summary) {
    archive(TextLine{summary.name, 120}, TextLine{summary.version, max_version_bytes},
            TextLine{summary.map, 120}, up_to(summary.phase, Phase::Finished),
            up_to(summary.people, 1023), up_to(summary.bots, 1023),
            up_to(summary.max_players, 1023), summary.has_password, summary.allow_spectators);
}

void serialize(BitArchive auto& archive, Details& details) {
    archive(details.summary, list(details.players, max_players));
}

Bytes encode(const ClientMessage& message) {
    return pack(message);
}

Bytes encode(const ServerMessage& message) {
    return pack(message);
}

Bytes encode(const Summary& summary) {
    return pack(summary);
}

Bytes encode(const Details& details) {
    return pack(details);
}

std::optional<ClientMessage> decode_client_message(ByteView bytes) {
    return unpack<ClientMessage>(bytes);
}

std::optional<ServerMessage> decode_server_message(ByteView bytes) {
    return unpack<ServerMessage>(bytes);
}

std::optional<Summary> decode_summary(ByteView bytes) {
    return unpack<Summary>(bytes);
}

std::optional<Details> decode_details(ByteView bytes) {
    return unpack<Details>(bytes);
}

} // namespace mazewars::protocol
