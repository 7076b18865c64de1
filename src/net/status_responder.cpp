#include "net/status_responder.hpp"

namespace mazewars::net {
namespace {

// Together these keep a revision for at least 1.5 s, however often the status changes.
constexpr std::size_t revisions_kept = 16;
constexpr Duration revision_interval = 100ms;

} // namespace

std::optional<PlaintextPacket> StatusResponder::reply_to(const SummaryRequest& request,
                                                         AckDelay ack_delay) const {
    if (!payload_ || payload_->summary.size() > max_summary_bytes ||
        (request.search != 0 && !payload_->listed)) {
        return std::nullopt;
    }
    return SummaryReply{{request.token, ack_delay, protocol_, instance_}, payload_->summary};
}

std::optional<PlaintextPacket> StatusResponder::reply_to(const PageRequest& request,
                                                         AckDelay ack_delay, Instant now) {
    if (!payload_ || payload_->details.size() > max_details_bytes) {
        return std::nullopt;
    }
    const Revision& revision = revision_for(request, now);
    const auto count =
        static_cast<std::uint8_t>(revision.details.size() / StatusPage::capacity + 1);
    const std::uint8_t index = request.index < count ? request.index : 0;
    const ByteView rest = ByteView(revision.details).subspan(index * StatusPage::capacity);
    return StatusPage{{request.token, ack_delay, protocol_, instance_},
                      revision.number,
                      index,
                      count,
                      rest.first(std::min(rest.size(), StatusPage::capacity))};
}

const StatusResponder::Revision& StatusResponder::revision_for(const PageRequest& request,
                                                               Instant now) {
    for (const Revision& revision : revisions_) {
        if (revision.number == request.revision) {
            return revision;
        }
    }
    if (revisions_.empty()) {
        revisions_.push_back({1, now, payload_->details});
    } else if (const Revision& latest = revisions_.back();
               now - latest.created >= revision_interval && latest.details != payload_->details) {
        revisions_.push_back({latest.number + 1, now, payload_->details});
    }
    if (revisions_.size() > revisions_kept) {
        revisions_.pop_front();
    }
    return revisions_.back();
}

} // namespace mazewars::net
