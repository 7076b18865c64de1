// A Server on the network: its socket, its threads and its files.
//
// The read thread sorts datagrams into two bounded queues, the gameplay thread owns the Server and
// ticks it at 30 Hz, and the write thread drains a third queue to the socket. Files are written by
// threads of their own, so that a slow disk delays no tick. Browsers come in by the gateway, whose
// thread fills the same queues.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/online/reachability.hpp"
#include "mazewars/server/server.hpp"

#include <functional>
#include <memory>

namespace mazewars::server {

/// Where a data folder keeps its servers' identity key.
[[nodiscard]] Path key_file(const Path& data_folder);

/// What is known of a match only outside the game.
struct MatchFacts {
    std::chrono::sys_seconds started_at;
    /// Empty if it was not recorded.
    Path replay;
};

struct HostingOptions {
    Config config;
    /// Port 0 takes a free one.
    net::Address listen{.port = net::default_port};
    /// Whether to listen on `net::discovery_port` too, so that searches find a server on any port.
    bool discovery = true;
    /// The page for `admit_browsers`, if they may join from the start.
    std::optional<Path> web_page;
    /// For `go_online`, if that is to be done at the start.
    std::optional<online::OnlineOptions> internet;
    /// Read at the start and kept up to date. Empty for bans that end with the server.
    Path bans_file;
    /// Takes the matches that are played with `MatchSettings::record` on.
    Path record_folder;
    /// Beyond this the oldest replays there are deleted. 0 for no limit.
    std::uintmax_t most_recorded_bytes = 0;
    /// The server stops by itself after this many matches, or never if 0.
    int matches = 0;
    /// Called off the gameplay thread after each match. A failure goes to `take_failures`.
    std::function<Status(const protocol::Outcome&, const MatchFacts&)> on_outcome;
};

/// How well the gameplay thread has kept time. Time that it spent idle does not count.
struct TickStats {
    Tick played{};
    /// Given up after a stall that was too long to make up for.
    Tick missed{};
    /// The longest that any tick began after it was due.
    Duration worst_lateness{};
};

class Hosting {
public:
    /// Fails if the port cannot be had, or the bans or the page cannot be read.
    static Result<Hosting> start(HostingOptions options, const net::Identity& identity);

    /// Stops, waits until the players know (a second at most), finishes the files and frees the
    /// port. Destroy the host's own Link first, or it will be waited for.
    ~Hosting();
    Hosting(Hosting&&) noexcept;
    Hosting& operator=(Hosting&&) noexcept;

    /// What it listens on, with the port that it got.
    [[nodiscard]] net::Address listen_address() const;
    /// Where a client on this machine finds it.
    [[nodiscard]] net::Address own_address() const;
    /// Where other machines may find it, the likeliest first. None if it listens on loopback alone.
    [[nodiscard]] std::vector<net::Address> shareable_addresses() const;

    /// Serves the page in this folder, and lets its guests join, on the TCP port of the same
    /// number.
    Status admit_browsers(const Path& page_folder);
    /// Those who have joined from a browser lose their connection.
    void shut_out_browsers();
    [[nodiscard]] bool admits_browsers() const;

    /// Asks the router for a port, and registers with any service. Until then nothing outside the
    /// local network is touched. It returns at once, and may be called again with other options.
    void go_online(const online::OnlineOptions& options);
    /// Undoes that, and waits a second at most for the router. Relayed guests lose their
    /// connection.
    void go_offline();
    /// Nothing while it is offline.
    [[nodiscard]] std::optional<online::Reachability> online_status() const;
    /// While it is offline, it is good on the local network alone.
    [[nodiscard]] online::Invite invite() const;

    /// Runs `job` on the gameplay thread between two ticks, and waits for it. Fails once the
    /// server has stopped.
    Status run(const std::function<Status(Server&)>& job);

    /// What admins have typed since the last call. Beyond 64 waiting, lines are refused.
    [[nodiscard]] std::vector<RemoteLine> take_remote_lines();

    /// Begins to stop, telling the players `why`, and returns at once.
    void stop(std::string why);
    /// The last tick is over: only files may still be being written.
    [[nodiscard]] bool stopped() const;
    /// Stops if need be, and waits for the threads and the files.
    void finish();

    /// What could not be written since the last call, for the host to read. Each is logged too.
    [[nodiscard]] std::vector<Error> take_failures();
    /// Datagrams that never reached the Server: invalid ones, and those over a rate limit or a
    /// queue's capacity.
    [[nodiscard]] std::uint64_t dropped_unread() const;
    /// Call it only from a job given to `run`.
    [[nodiscard]] TickStats tick_stats() const;

private:
    class State;
    explicit Hosting(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace mazewars::server
