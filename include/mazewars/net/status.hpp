// Asking a server about itself with no connection. Questions are padded to the size of their
// answers, so a forged sender's address amplifies nothing. Answers are neither secret nor signed.
#pragma once

#include "mazewars/net/address.hpp"
#include "mazewars/net/transport.hpp"

#include <optional>
#include <vector>

namespace mazewars::net {

inline constexpr std::size_t max_summary_bytes = 360;
inline constexpr std::size_t max_details_bytes = std::size_t{32} * 1024;

/// What a server says of itself. The bytes are the game's; a part over its limit is not served.
struct StatusPayload {
    /// Fits one small datagram: a line in a list of servers.
    Bytes summary;
    /// May take many: every player.
    Bytes details;
    /// Whether searches of the local network are answered too, or only those who ask by address.
    bool listed = true;
};

struct StatusAnswer {
    Address address;
    /// The server's, which may not be ours.
    ProtocolId protocol = 0;
    /// The same at every address of one running server.
    std::uint64_t instance = 0;
    Duration round_trip{};
    Bytes bytes;
};

/// Where servers on any port hear searches. Those on one machine share it, and each answers from
/// its own port.
inline constexpr std::uint16_t search_port = 34253;

[[nodiscard]] bool is_search(ByteView datagram);

/// Asks any number of servers for their summaries. It remembers nothing of each question.
class SummaryQuery {
public:
    enum class Reach : std::uint8_t { Direct, Search };

    SummaryQuery();

    /// The datagram to send, or to broadcast. Unlisted servers ignore a `Search`.
    [[nodiscard]] Bytes ask(Reach reach, Instant now) const;
    /// Nothing unless `datagram` answers a question of the last few seconds.
    [[nodiscard]] std::optional<StatusAnswer> read(const Datagram& datagram, Instant now) const;

private:
    std::uint64_t mask_;
};

/// Fetches one server's details page by page, asking again for what is lost.
class DetailsQuery {
public:
    /// `addresses` are those of one server. The first to answer is kept.
    explicit DetailsQuery(std::vector<Address> addresses);

    void receive(const Datagram& datagram, Instant now);
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    /// Present once every page has arrived.
    [[nodiscard]] std::optional<StatusAnswer> answer() const;

private:
    std::vector<Address> addresses_;
    std::uint64_t mask_;
    std::optional<Instant> asked_;
    std::uint32_t revision_ = 0;
    std::vector<std::optional<Bytes>> pages_;
    StatusAnswer answer_;
};

} // namespace mazewars::net
