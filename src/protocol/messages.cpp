// The wire format of every reliable message and of a status: one function each, for both ways.

#include "mazewars/protocol/messages.hpp"

#include "mazewars/protocol/status.hpp"
#include "mazewars/protocol/words.hpp"
#include "protocol/archive.hpp"

namespace mazewars::protocol {
namespace {

/// Far beyond any match.
constexpr int max_tally = 50'000'000;
constexpr Tick max_match_length{1 << 30};
constexpr std::size_t max_version_bytes = 31;

/// A cell takes less than a byte, which leaves room for the names of a level.
constexpr std::size_t max_packed_bytes(std::size_t side) {
    return side * side;
}

auto valid(PlayerId& id) {
    return up_to(id, PlayerId{max_members - 1});
}

auto valid(Role& role) {
    return up_to(role, roles.back());
}

auto valid(Team& team) {
    return up_to(team, Team{max_teams});
}

auto valid(Hue& colour) {
    return up_to(colour, hues.back());
}

auto valid(Mark& mark) {
    return up_to(mark, marks.back());
}

auto valid(ModeId& mode) {
    return up_to(mode, ModeId{all_mode_names.size() - 1});
}

template <typename Id>
    requires std::same_as<Id, Side> || std::same_as<Id, EntityId>
auto valid(Id& id) {
    return up_to(id, Id{UINT16_MAX});
}

constexpr auto each_valid = [](auto& item) { return valid(item); };

template <typename Id>
void serialize_maybe(BitArchive auto& archive, std::optional<Id>& id) {
    if (code_if(archive.stream, id.has_value())) {
        archive(valid(id ? *id : id.emplace()));
    }
}

} // namespace

// Parts

void serialize(BitArchive auto& archive, Tally& tally) {
    archive(usually_small(tally.hits, 3, max_tally), usually_small(tally.times_hit, 3, max_tally),
            usually_small(tally.shots, 5, max_tally),
            lasting(tally.reached_at, 11, max_match_length), Signed{tally.score, 6, Tally::most});
    if (code_if(archive.stream, tally.awards != Tally{}.awards)) {
        for (int& count : tally.awards) {
            archive(usually_small(count, 0, max_tally));
        }
    }
}

void serialize(BitArchive auto& archive, Points& points) {
    archive(Signed{points.player, 4, Points::most});
    if (code_if(archive.stream, points.team != points.player)) {
        archive(Signed{points.team, 1, Points::most});
    } else {
        points.team = points.player;
    }
}

void serialize(BitArchive auto& archive, MatchSettings& settings) {
    archive(TextLine{settings.name, max_title_bytes});
    for (const OptionSpec* option : all_options()) {
        if (option == &options::mode) {
            // It may be one that the option does not offer.
            archive(valid(settings.rules.mode));
            continue;
        }
        int value = settings.get(*option);
        archive(ranged(value, option->allows(0) ? 0 : option->low, option->high));
        archive.stream.require(option->allows(value));
        settings.set(*option, value);
    }
}

void serialize(BitArchive auto& archive, MatchRules& rules) {
    MatchSettings settings{.name = {}, .rules = rules};
    archive(settings);
    rules = settings.rules;
}

void serialize(BitArchive auto& archive, Cell& cell) {
    archive(up_to(cell.x, max_maze_side - 1), up_to(cell.y, max_maze_side - 1));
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
    constexpr auto last_floor_tile = static_cast<Tile>(static_cast<int>(Tile::Wall) - 1);
    Tile last_floor = Tile::Floor;
    Tile last_wall = Tile::Wall;
    for (const Cell cell : maze.cells()) {
        const Tile tile = maze.at(cell);
        const bool wall = code_if(archive.stream, is_wall(tile));
        Tile& last = wall ? last_wall : last_floor;
        if (code_if(archive.stream, tile != last)) {
            last = tile;
            archive(wall ? ranged(last, Tile::Wall, Tile::LastWall) : up_to(last, last_floor_tile));
        }
        maze.set(cell, last);
    }
}

void serialize(BitArchive auto& archive, Level& level) {
    archive(TextLine{level.name, max_title_bytes}, TextLine{level.author, max_title_bytes},
            level.maze);
}

void serialize(BitArchive auto& archive, Badge& badge) {
    archive(valid(badge.colour), valid(badge.mark));
}

void serialize(BitArchive auto& archive, BadgeWish& wish) {
    serialize_maybe(archive, wish.colour);
    serialize_maybe(archive, wish.mark);
}

void serialize(BitArchive auto& archive, Member& member) {
    archive(valid(member.id), TextLine{member.name, max_name_bytes}, valid(member.role),
            valid(member.team), member.bot, member.host, member.spectator, member.ready,
            member.muted, up_to(member.ping_ms, Member::max_ping_ms), valid(member.solo),
            member.badge, member.admin);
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
            hit.ambush, hit.shell, hit.for_shooter, hit.for_victim);
    if (code_if(archive.stream, hit.shooter_team != Team::None || hit.victim_team != Team::None)) {
        archive(valid(hit.shooter_team), valid(hit.victim_team));
    }
}

void serialize(BitArchive auto& archive, Award& award) {
    archive(lasting(award.at, 13, max_match_length), up_to(award.cause, max_causes - 1),
            valid(award.team), valid(award.against), award.points);
    serialize_maybe(archive, award.player);
}

void serialize(BitArchive auto& archive, ShotFired& shot) {
    archive(valid(shot.shooter), valid(shot.team));
}

void serialize(BitArchive auto& archive, PingsMeasured::Ping& ping) {
    archive(valid(ping.id), usually_small(ping.ms, 4, Member::max_ping_ms));
}

void serialize(BitArchive auto& archive, PingsMeasured& measured) {
    archive(list(measured.pings, max_members));
}

void serialize(BitArchive auto& archive, ChatLine& line) {
    archive(TextLine{line.name, max_name_bytes}, TextLine{line.text, max_chat_bytes},
            valid(line.id), valid(line.team), line.team_only, valid(line.colour));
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
    archive(compressed(changed.level, max_packed_bytes(max_maze_side)), changed.generated);
}

void serialize(BitArchive auto& archive, MatchBegan& began) {
    archive(up_to(began.number, 255), began.rules, list(began.teams, max_teams));
}

void serialize(BitArchive auto& archive, Entrant& entrant) {
    archive(valid(entrant.solo), TextLine{entrant.fingerprint, Entrant::max_fingerprint_bytes});
}

void serialize(BitArchive auto& archive, MatchEnded& ended) {
    Outcome& outcome = ended.outcome;
    archive(TextLine{outcome.map, max_title_bytes}, lasting(outcome.length, 13, max_match_length),
            list(outcome.players, max_players), list(outcome.teams, max_teams), valid(outcome.mode),
            list(outcome.winners, max_players, each_valid),
            up_to(outcome.ended_by, EndedBy::Shutdown), list(outcome.leavers, max_players),
            list(outcome.entrants, Outcome::max_entrants));
}

void serialize(BitArchive auto& archive, WinTable::Row& row) {
    archive(TextLine{row.name, max_name_bytes}, row.badge,
            usually_small(row.wins, 2, WinTable::max_count),
            usually_small(row.played, 3, WinTable::max_count));
    serialize_maybe(archive, row.id);
}

void serialize(BitArchive auto& archive, WinsChanged& changed) {
    archive(usually_small(changed.table.matches, 3, WinTable::max_count),
            list(changed.table.rows, WinTable::max_rows));
}

void serialize(BitArchive auto& archive, NextGame& game) {
    archive(valid(game.mode), TextLine{game.level, max_title_bytes},
            compressed(game.picture, max_packed_bytes(NextGame::max_picture_side)));
    archive.stream.require(std::max(game.picture.width(), game.picture.height()) <=
                           NextGame::max_picture_side);
}

void serialize(BitArchive auto& archive, NextGameBallot::Vote& vote) {
    archive(valid(vote.voter), up_to(vote.game, NextGameBallot::max_games - 1));
}

void serialize(BitArchive auto& archive, NextGamesOffered& offered) {
    auto& [number, games, votes] = offered.ballot;
    archive(up_to(number, 255), list(games, NextGameBallot::max_games), list(votes, max_members));
}

void serialize(BitArchive auto& archive, NextGameVoted& voted) {
    archive(voted.vote);
}

void serialize(BitArchive auto& archive, LevelFollows& notice) {
    archive(up_to(notice.bytes, LevelFollows::max_bytes));
}

void serialize(BitArchive auto& archive, Welcome& welcome) {
    archive(valid(welcome.id));
}

void serialize(BitArchive auto& archive, PauseChanged& change) {
    archive(change.paused);
}

void serialize(BitArchive auto& archive, Accolade& accolade) {
    archive(up_to(accolade.kind, Accolade::Kind::FavouriteTarget),
            TextLine{accolade.name, max_name_bytes}, Signed{accolade.figure, 6, Tally::most},
            TextLine{accolade.other, max_name_bytes});
}

void serialize(BitArchive auto& archive, Accolades& accolades) {
    archive(list(accolades.list, Accolades::most));
}

void serialize(BitArchive auto& archive, ReplayPiece& piece) {
    archive(up_to(piece.of, ReplayPiece::Of::WholeMatch));
    const std::size_t most = piece.of == ReplayPiece::Of::Ending ? ReplayPiece::max_ending_bytes
                                                                 : ReplayPiece::max_match_bytes;
    archive(up_to(piece.file_size, most), up_to(piece.offset, most),
            raw(piece.bytes, ReplayPiece::max_bytes));
}

void serialize(BitArchive auto& archive, ConsoleReply& reply) {
    archive(reply.done, raw(reply.text, ConsoleReply::max_bytes));
}

void serialize(BitArchive auto& archive, BanEntry& ban) {
    archive(TextLine{ban.name, max_name_bytes},
            TextLine{ban.fingerprint, Entrant::max_fingerprint_bytes},
            TextLine{ban.address, max_title_bytes}, TextLine{ban.terms, max_title_bytes});
}

void serialize(BitArchive auto& archive, BansListed& listed) {
    archive(list(listed.bans, BansListed::most));
}

// From a client

void serialize(BitArchive auto& archive, ConsoleLine& line) {
    archive(TextLine{line.text, ConsoleLine::max_bytes});
}

void serialize(BitArchive auto& archive, Unban& unban) {
    archive(TextLine{unban.who, max_title_bytes});
}

void serialize(BitArchive auto& archive, Hello& hello) {
    // Room for a name that is too long, so that the server can say so.
    archive(raw(hello.name, 8 * max_name_bytes), valid(hello.role), hello.spectate,
            raw(hello.password, max_password_bytes), raw(hello.host_token, max_host_token_bytes),
            hello.badge);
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

void serialize(BitArchive auto& archive, SetPaused& choice) {
    archive(choice.paused);
}

void serialize(BitArchive auto& archive, ChooseBadge& choice) {
    archive(choice.wish);
}

void serialize(BitArchive auto& archive, VoteNextGame& vote) {
    archive(up_to(vote.ballot, 255), up_to(vote.game, NextGameBallot::max_games - 1));
}

void serialize(BitArchive auto& archive, Order& order) {
    archive(up_to(order.verb, 255), list(order.units, Order::max_units, each_valid), order.cell);
    serialize_maybe(archive, order.target);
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
    archive(details.summary, list(details.players, max_players), valid(details.mode));
}

std::uint32_t protocol_digest() {
    std::uint32_t digest = 0x4d5a0000 + protocol_version;
    const auto add = [&digest](std::string_view text) {
        for (const char letter : text) {
            digest = digest * 31 + static_cast<std::uint8_t>(letter);
        }
    };
    std::ranges::for_each(all_mode_names, add);
    for (const OptionSpec* option : all_options()) {
        add(option->key);
        add(std::to_string(option->low) + "-" + std::to_string(option->high));
    }
    return digest;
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
