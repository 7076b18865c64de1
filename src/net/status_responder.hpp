#pragma once

#include "net/packets.hpp"

#include <deque>

namespace mazewars::net {

/// Replies to status queries, with no state kept per client.
class StatusResponder {
public:
    explicit StatusResponder(ProtocolId protocol)
        : protocol_(protocol), instance_(random_number()) {}

    void set_payload(StatusPayload payload) { payload_ = std::move(payload); }

    /// Nothing if the request is to be ignored. The reply's tail is valid until the next call.
    [[nodiscard]] std::optional<PlaintextPacket> reply_to(const SummaryRequest& request,
                                                          AckDelay ack_delay) const;
    [[nodiscard]] std::optional<PlaintextPacket> reply_to(const PageRequest& request,
                                                          AckDelay ack_delay, Instant now);

private:
    /// A copy of the details, kept so that all the pages that one client fetches are consistent.
    struct Revision {
        std::uint32_t number = 0;
        Instant created;
        Bytes details;
    };

    const Revision& revision_for(const PageRequest& request, Instant now);

    ProtocolId protocol_;
    std::uint64_t instance_;
    std::optional<StatusPayload> payload_;
    std::deque<Revision> revisions_;
};

} // namespace mazewars::net
