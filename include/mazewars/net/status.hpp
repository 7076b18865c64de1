// Connectionless status queries and LAN discovery. For anti-amplification, requests are padded to
// the size of their replies. Replies are neither encrypted nor signed.
#pragma once

#include "mazewars/net/address.hpp"
#include "mazewars/net/transport.hpp"

#include <optional>
#include <vector>

namespace mazewars::net {

inline constexpr std::size_t max_summary_bytes = 360;
inline constexpr std::size_t max_details_bytes = std::size_t{32} * 1024;

/// A server's status, opaque to the transport. A part over its size limit is not served.
struct StatusPayload {
    /// Fits one small datagram: enough for a row in a server browser.
    Bytes summary;
    /// May span many datagrams, to list every player.
    Bytes details;
    /// Whether to answer LAN discovery as well as direct queries.
    bool listed = true;
};

struct StatusReply {
    Address address;
    /// The server's, which may not be ours.
    ProtocolId protocol = 0;
    /// Random for each run of a server, to recognize one that replies at several addresses.
    std::uint64_t instance = 0;
    Duration round_trip{};
    Bytes bytes;
};

/// The LAN discovery port. All servers on a machine share it, and each replies from its own port.
inline constexpr std::uint16_t discovery_port = 34253;

[[nodiscard]] bool is_discovery(ByteView datagram);

/// Queries any number of servers for their summaries, with no state kept per request.
class SummaryQuery {
public:
    enum class Reach : std::uint8_t { Direct, Discovery };

    SummaryQuery();

    /// The datagram to send, or to broadcast. Unlisted servers ignore a `Discovery`.
    [[nodiscard]] Bytes ask(Reach reach, Instant now) const;
    /// Nothing unless `datagram` is the reply to a request from the last 5 s.
    [[nodiscard]] std::optional<StatusReply> read(const Datagram& datagram, Instant now) const;

private:
    std::uint64_t mask_;
};

/// Fetches one server's details page by page, and requests lost pages again.
class DetailsQuery {
public:
    /// `addresses` are those of one server. The first to answer is kept.
    explicit DetailsQuery(std::vector<Address> addresses);

    void receive(const Datagram& datagram, Instant now);
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    /// Present once every page has arrived.
    [[nodiscard]] std::optional<StatusReply> answer() const;

private:
    std::vector<Address> addresses_;
    std::uint64_t mask_;
    std::optional<Instant> last_sent_;
    std::uint32_t revision_ = 0;
    std::vector<std::optional<Bytes>> pages_;
    StatusReply answer_;
};

} // namespace mazewars::net
