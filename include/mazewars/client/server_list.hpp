// The servers that Join Game offers, and how each is doing. It does no I/O: see `Discovery`.
#pragma once

#include "mazewars/net/host_port.hpp"
#include "mazewars/net/status.hpp"
#include "mazewars/protocol/status.hpp"

#include <map>

namespace mazewars::client {

struct LiveServer {
    /// Of those at which it answered, the best one to join.
    net::Address address;
    protocol::Summary summary;
    Duration ping{};
    /// Whether it speaks this version's protocol.
    bool compatible = true;
};

struct SavedStatus {
    enum class State : std::uint8_t { Asking, Online, NoAnswer, UnknownHost };

    State state = State::Asking;
    /// Present when `Online`.
    std::optional<LiveServer> server;
};

/// A copy of what is known at one moment, for a screen.
struct Listing {
    /// By name. Each appears once, at however many addresses it answers.
    std::vector<LiveServer> nearby;
    std::map<net::HostPort, SavedStatus> saved;
};

class ServerList {
public:
    /// Servers beyond this many, nearby or saved, are not listed.
    static constexpr std::size_t max_servers = 256;
    static constexpr Duration ask_interval = 1s;
    /// A server that has been silent for this long is taken to be gone.
    static constexpr Duration patience = 3500ms;

    /// Where to search from now on: broadcast addresses and the like, with their ports.
    void search_at(std::vector<net::Address> targets) { targets_ = std::move(targets); }

    /// Polls a saved server from now on. No addresses means that its host is unknown.
    void watch(const net::HostPort& server, std::vector<net::Address> addresses, Instant now);
    void forget(const net::HostPort& server) { saved_.erase(server); }

    void receive(const net::Datagram& datagram, Instant now);
    [[nodiscard]] std::vector<net::Datagram> flush(Instant now);

    /// As of the last `flush`.
    [[nodiscard]] Listing listing() const;

private:
    struct Sighting {
        LiveServer server;
        Instant at;
    };

    struct Watched {
        std::vector<net::Address> addresses;
        /// One for each server, so that an answer tells whose it is from whichever address it came.
        net::SummaryQuery query;
        std::optional<Instant> asked;
        /// When it last answered, or else was first asked.
        Instant heard;
        SavedStatus status;
    };

    void note_nearby(std::uint64_t instance, const LiveServer& server, Instant now);

    std::vector<net::Address> targets_;
    net::SummaryQuery search_;
    std::optional<Instant> searched_;
    /// By `StatusReply::instance`.
    std::map<std::uint64_t, Sighting> nearby_;
    std::map<net::HostPort, Watched> saved_;
};

} // namespace mazewars::client
