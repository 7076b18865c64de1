// The messages that travel reliably. Snapshots and command batches travel unreliably, and are the
// only ones that do.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/rules/entity.hpp"

#include <optional>
#include <string>
#include <variant>

namespace mazewars::protocol {

/// Raise it whenever a message changes, or a rule that clients predict by.
inline constexpr std::uint32_t protocol_version = 3;

/// A digest of `protocol_version`, the modes and the options.
[[nodiscard]] std::uint32_t protocol_digest();

/// Ends whose ids differ are told so, and do not connect.
inline const std::uint32_t protocol_id = protocol_digest();

inline constexpr std::size_t max_host_token_bytes = 32;

/// A client's first message, and no other's.
struct Hello {
    std::string name;
    Role role = Role::Sphere;
    bool spectate = false;
    std::string password;
    /// The secret that a host's own server gave it. Empty for everyone else.
    Bytes host_token;
    BadgeWish badge;
};

struct Say {
    std::string text;
    bool team_only = false;
};
struct ChooseRole {
    Role role = Role::Sphere;
};
/// `None` leaves it to the server, from the next match on.
struct ChooseTeam {
    Team team = Team::None;
};
struct SetReady {
    bool ready = false;
};
struct SetSpectating {
    bool spectating = false;
};
/// Ignored unless a match is running, and the asker is the only person on the server.
struct SetPaused {
    bool paused = false;
};

/// The server gives the nearest badge that no other person wears.
struct ChooseBadge {
    BadgeWish wish;
};
/// Ignored unless that ballot is still open.
struct VoteNextGame {
    std::uint8_t ballot = 0;
    int game = 0;
};

/// Asks for the whole replay of the last match that ended, which comes as ReplayPieces.
struct FetchReplay {};

/// What anyone may ask.
using Request = std::variant<Say, ChooseRole, ChooseTeam, SetReady, SetSpectating, FetchReplay,
                             SetPaused, ChooseBadge, VoteNextGame>;

struct ChangeSettings {
    MatchSettings settings;
};
/// Empty for none.
struct SetPassword {
    std::string password;
};
/// Empty for a generated maze. In a match it applies to the next one.
struct ChooseLevel {
    std::optional<Level> level;
};
/// Generates another maze.
struct RerollMaze {};
struct StartMatch {};
/// Ends a match with its standings as they are; after one, opens the lobby without waiting.
struct EndMatch {};
/// Kicking a bot lowers the number of bots.
struct Kick {
    enum class Ban : std::uint8_t { No, ByKey, ByKeyAndAddress };

    PlayerId id{};
    Ban ban = Ban::No;
};
struct Mute {
    PlayerId id{};
    bool muted = true;
};
/// Empties the table of wins.
struct ResetWins {};
/// Lifts the bans that have this name or fingerprint.
struct Unban {
    std::string who;
};

/// What only the host, an admin and the server's console may ask.
using AdminCommand = std::variant<ChangeSettings, SetPassword, ChooseLevel, RerollMaze, StartMatch,
                                  EndMatch, Kick, Mute, ResetWins, Unban>;

/// For the server's console, from an admin who has not joined. It gets a ConsoleReply.
struct ConsoleLine {
    static constexpr std::size_t max_bytes = 4096;

    std::string text;
};

using ClientMessage = std::variant<Hello, Request, AdminCommand, Order, ConsoleLine>;

struct ConsoleReply {
    static constexpr std::size_t max_bytes = std::size_t{60} << 10;

    bool done = false;
    /// Lines, as they are: make each printable before showing it.
    std::string text;
};

struct BanEntry {
    std::string name;
    std::string fingerprint;
    /// Empty unless the address is banned too.
    std::string address;
    /// Its end and its reason, if it has them.
    std::string terms;
};

/// The latest bans, the oldest first. Those in charge get it on joining and at each change.
struct BansListed {
    static constexpr std::size_t most = 200;

    std::vector<BanEntry> bans;
};

/// Comes just before a joiner's `LevelChanged`, with the size of that message, to show progress by.
struct LevelFollows {
    static constexpr std::size_t max_bytes = std::size_t{512} << 10;

    std::size_t bytes = 0;
};

/// Follows the events that bring a joiner up to date.
struct Welcome {
    PlayerId id{};
};

/// The server's ticks have stopped, or go on. It is no RoomEvent, so a replay knows nothing of it.
struct PauseChanged {
    bool paused = false;
};

/// Something that a player did best in a match. It brings no points.
struct Accolade {
    enum class Kind : std::uint8_t {
        /// The ambush on whoever had the highest score just then: `other`, who had `figure`.
        BestAmbush,
        /// `figure` hits without being hit.
        LongestStreak,
        /// `figure` percent of their shots hit.
        BestAim,
        /// Hit the player who is told of it most often: `figure` times.
        Nemesis,
        /// Was hit by the player who is told of it most often: `figure` times.
        FavouriteTarget,
    };

    Kind kind = Kind::BestAmbush;
    std::string name;
    int figure = 0;
    std::string other;

    friend bool operator==(const Accolade&, const Accolade&) = default;
};

/// Follows MatchEnded. Each member is sent a list of their own.
struct Accolades {
    static constexpr std::size_t most = 8;

    std::vector<Accolade> list;
};

/// Part of a replay file of the last match that ended. The pieces of a file come in order.
struct ReplayPiece {
    enum class Of : std::uint8_t {
        /// The last seconds of a match that reached its goal. It is sent unasked.
        Ending,
        WholeMatch,
    };

    static constexpr std::size_t max_bytes = std::size_t{8} << 10;
    static constexpr std::size_t max_ending_bytes = std::size_t{1} << 20;
    static constexpr std::size_t max_match_bytes = std::size_t{32} << 20;

    Of of = Of::Ending;
    std::size_t file_size = 0;
    std::size_t offset = 0;
    Bytes bytes;
};

using ServerMessage = std::variant<RoomEvent, Welcome, Accolades, ReplayPiece, PauseChanged,
                                   LevelFollows, ConsoleReply, BansListed>;

/// Why one end closed the connection: the code beside the transport's closing text.
enum class DisconnectReason : std::uint8_t {
    Left,
    ServerStopped,
    Malformed,
    BadName,
    NameTaken,
    Full,
    PasswordNeeded,
    WrongPassword,
    TooManyGuesses,
    NoSpectators,
    Kicked,
    Banned,
    /// The same player came back on another connection.
    Replaced,
    /// The maze did not arrive within the time that a joiner is given.
    LoadingTooSlow,
    /// Play began before its maze had arrived. Joining again loads it first.
    MazeLate,
    Idle,
    Last = Idle,
};

/// A text or list over its limit is cut, and a number out of its range is brought into it.
[[nodiscard]] Bytes encode(const ClientMessage& message);
[[nodiscard]] Bytes encode(const ServerMessage& message);

/// Nothing unless the bytes are exactly one message with every value in its range. Texts are
/// printable but for a Hello's and a password. Memory is in proportion to the bytes, but for a
/// server's mazes, which are compressed.
[[nodiscard]] std::optional<ClientMessage> decode_client_message(ByteView bytes);
[[nodiscard]] std::optional<ServerMessage> decode_server_message(ByteView bytes);

} // namespace mazewars::protocol
