#include "mazewars/net/status.hpp"

#include "net/packets.hpp"

namespace mazewars::net {
namespace {

constexpr Duration answer_lifetime = 5s;
constexpr Duration ask_again_after = 300ms;

/// A token is the time of asking under a secret mask: the answer both dates and vouches for itself.
std::uint64_t token_at(Instant now, std::uint64_t mask) {
    return static_cast<std::uint64_t>(now.time_since_epoch().count()) ^ mask;
}

/// All but the bytes of the answer that `echo` begins. Nothing if its token is not a recent one.
std::optional<StatusAnswer> answer_in(const Echo& echo, const Address& from, Instant now,
                                      std::uint64_t mask) {
    const Instant asked(Duration(static_cast<Duration::rep>(echo.token ^ mask)));
    // An arrival's time comes from another clock, and on loopback may seem to precede the question.
    if (asked > now + 1s || asked < now - answer_lifetime) {
        return std::nullopt;
    }
    return StatusAnswer{from, echo.protocol, echo.instance,
                        round_trip_of(asked, now, echo.ack_delay)};
}

} // namespace

bool is_search(ByteView datagram) {
    const auto packet = decode_plain(datagram);
    const auto* const question = packet ? std::get_if<AskSummary>(&*packet) : nullptr;
    return question != nullptr && question->search != 0;
}

SummaryQuery::SummaryQuery() : mask_(random_number()) {}

Bytes SummaryQuery::ask(Reach reach, Instant now) const {
    return encode(AskSummary{token_at(now, mask_), reach == Reach::Search});
}

std::optional<StatusAnswer> SummaryQuery::read(const Datagram& datagram, Instant now) const {
    const auto packet = decode_plain(datagram.bytes);
    const auto* const summary = packet ? std::get_if<SummaryReply>(&*packet) : nullptr;
    if (summary == nullptr) {
        return std::nullopt;
    }
    auto answer = answer_in(summary->echo, datagram.address, now, mask_);
    if (answer) {
        answer->bytes.assign(summary->tail.begin(), summary->tail.end());
    }
    return answer;
}

DetailsQuery::DetailsQuery(std::vector<Address> addresses)
    : addresses_(std::move(addresses)), mask_(random_number()) {}

void DetailsQuery::receive(const Datagram& datagram, Instant now) {
    const auto packet = decode_plain(datagram.bytes);
    const auto* const page = packet ? std::get_if<StatusPage>(&*packet) : nullptr;
    if (page == nullptr || page->index >= page->count || page->count > StatusPage::most) {
        return;
    }
    const auto answer = answer_in(page->echo, datagram.address, now, mask_);
    if (!answer || (!pages_.empty() && answer->instance != answer_.instance)) {
        return;
    }
    if (pages_.empty() || page->revision > revision_) {
        answer_ = *answer;
        addresses_ = {answer->address};
        revision_ = page->revision;
        pages_.assign(page->count, std::nullopt);
        asked_.reset();
    }
    if (page->revision == revision_ && page->count == pages_.size()) {
        pages_[page->index].emplace(page->tail.begin(), page->tail.end());
    }
}

std::vector<Datagram> DetailsQuery::flush(Instant now) {
    if (asked_ && now - *asked_ < ask_again_after) {
        return {};
    }
    asked_ = now;
    std::vector<Datagram> questions;
    for (std::size_t index = 0; index < std::max<std::size_t>(pages_.size(), 1); ++index) {
        if (!pages_.empty() && pages_[index]) {
            continue;
        }
        const AskPage question{token_at(now, mask_), revision_, static_cast<std::uint8_t>(index)};
        for (const Address& address : addresses_) {
            questions.push_back({address, encode(question)});
        }
    }
    return questions;
}

std::optional<StatusAnswer> DetailsQuery::answer() const {
    if (pages_.empty() || std::find(pages_.begin(), pages_.end(), std::nullopt) != pages_.end()) {
        return std::nullopt;
    }
    StatusAnswer whole = answer_;
    for (const auto& page : pages_) {
        whole.bytes.insert(whole.bytes.end(), page->begin(), page->end());
    }
    return whole;
}

} // namespace mazewars::net
