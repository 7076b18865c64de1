#pragma once

#include "net/packets.hpp"

#include <deque>

namespace mazewars::net {

/// A server's side of status queries. It remembers nothing of any asker.
class StatusBoard {
public:
    explicit StatusBoard(ProtocolId protocol) : protocol_(protocol), instance_(random_number()) {}

    void post(StatusPayload advert) { advert_ = std::move(advert); }

    /// Nothing if the question is to go unanswered. The answer's tail lasts until the next call.
    [[nodiscard]] std::optional<PlainPacket> answer(const AskSummary& question,
                                                    AckDelay ack_delay) const;
    [[nodiscard]] std::optional<PlainPacket> answer(const AskPage& question, AckDelay ack_delay,
                                                    Instant now);

private:
    /// The details as they once were, kept so that all of an asker's pages are of one moment.
    struct Edition {
        std::uint32_t number = 0;
        Instant made;
        Bytes details;
    };

    const Edition& edition_for(const AskPage& question, Instant now);

    ProtocolId protocol_;
    std::uint64_t instance_;
    std::optional<StatusPayload> advert_;
    std::deque<Edition> editions_;
};

} // namespace mazewars::net
