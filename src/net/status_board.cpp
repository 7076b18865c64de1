#include "net/status_board.hpp"

namespace mazewars::net {
namespace {

// Together these keep an edition for over a second and a half, however often the status changes.
constexpr std::size_t editions_kept = 16;
constexpr Duration edition_interval = 100ms;

} // namespace

std::optional<PlainPacket> StatusBoard::answer(const AskSummary& question,
                                               AckDelay ack_delay) const {
    if (!advert_ || advert_->summary.size() > max_summary_bytes ||
        (question.search != 0 && !advert_->listed)) {
        return std::nullopt;
    }
    return SummaryReply{{question.token, ack_delay, protocol_, instance_}, advert_->summary};
}

std::optional<PlainPacket> StatusBoard::answer(const AskPage& question, AckDelay ack_delay,
                                               Instant now) {
    if (!advert_ || advert_->details.size() > max_details_bytes) {
        return std::nullopt;
    }
    const Edition& revision = edition_for(question, now);
    const auto count =
        static_cast<std::uint8_t>(revision.details.size() / StatusPage::capacity + 1);
    const std::uint8_t index = question.index < count ? question.index : 0;
    const ByteView rest = ByteView(revision.details).subspan(index * StatusPage::capacity);
    return StatusPage{{question.token, ack_delay, protocol_, instance_},
                      revision.number,
                      index,
                      count,
                      rest.first(std::min(rest.size(), StatusPage::capacity))};
}

const StatusBoard::Edition& StatusBoard::edition_for(const AskPage& question, Instant now) {
    for (const Edition& revision : editions_) {
        if (revision.number == question.revision) {
            return revision;
        }
    }
    if (editions_.empty()) {
        editions_.push_back({1, now, advert_->details});
    } else if (const Edition& latest = editions_.back();
               now - latest.made >= edition_interval && latest.details != advert_->details) {
        editions_.push_back({latest.number + 1, now, advert_->details});
    }
    if (editions_.size() > editions_kept) {
        editions_.pop_front();
    }
    return editions_.back();
}

} // namespace mazewars::net
