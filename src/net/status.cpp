#include "mazewars/net/status.hpp"

#include "net/packets.hpp"

namespace mazewars::net {
namespace {

constexpr Duration token_lifetime = 5s;
constexpr Duration page_retry_interval = 300ms;

/// A token is the send time XORed with a secret mask. Its echo gives the RTT and shows that the
/// reply is to our request, with no state kept per request.
std::uint64_t token_at(Instant now, std::uint64_t mask) {
    return static_cast<std::uint64_t>(now.time_since_epoch().count()) ^ mask;
}

/// A `StatusReply` without its payload. Nothing unless the echoed token is recent.
std::optional<StatusReply> answer_from_header(const StatusHeader& header, const Address& from,
                                              Instant now, std::uint64_t mask) {
    const Instant sent(Duration(static_cast<Duration::rep>(header.token ^ mask)));
    // Arrival times derive from the wall clock, so on loopback one may seem to precede the request.
    if (sent > now + 1s || sent < now - token_lifetime) {
        return std::nullopt;
    }
    return StatusReply{from, header.protocol, header.instance,
                       rtt_sample(sent, now, header.ack_delay)};
}

} // namespace

bool is_discovery(ByteView datagram) {
    const auto packet = decode_plain(datagram);
    const auto* const request = packet ? std::get_if<SummaryRequest>(&*packet) : nullptr;
    return request != nullptr && request->search != 0;
}

SummaryQuery::SummaryQuery() : mask_(random_number()) {}

Bytes SummaryQuery::ask(Reach reach, Instant now) const {
    return encode(SummaryRequest{token_at(now, mask_), reach == Reach::Discovery});
}

std::optional<StatusReply> SummaryQuery::read(const Datagram& datagram, Instant now) const {
    const auto packet = decode_plain(datagram.bytes);
    const auto* const summary = packet ? std::get_if<SummaryReply>(&*packet) : nullptr;
    if (summary == nullptr) {
        return std::nullopt;
    }
    auto answer = answer_from_header(summary->header, datagram.address, now, mask_);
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
    if (page == nullptr || page->index >= page->count || page->count > StatusPage::max_count) {
        return;
    }
    const auto answer = answer_from_header(page->header, datagram.address, now, mask_);
    if (!answer || (!pages_.empty() && answer->instance != answer_.instance)) {
        return;
    }
    if (pages_.empty() || page->revision > revision_) {
        answer_ = *answer;
        addresses_ = {answer->address};
        revision_ = page->revision;
        pages_.assign(page->count, std::nullopt);
        last_sent_.reset();
    }
    if (page->revision == revision_ && page->count == pages_.size()) {
        pages_[page->index].emplace(page->tail.begin(), page->tail.end());
    }
}

std::vector<Datagram> DetailsQuery::flush(Instant now) {
    if (last_sent_ && now - *last_sent_ < page_retry_interval) {
        return {};
    }
    last_sent_ = now;
    std::vector<Datagram> requests;
    for (std::size_t index = 0; index < std::max<std::size_t>(pages_.size(), 1); ++index) {
        if (!pages_.empty() && pages_[index]) {
            continue;
        }
        const PageRequest request{token_at(now, mask_), revision_,
                                  static_cast<std::uint8_t>(index)};
        for (const Address& address : addresses_) {
            requests.push_back({address, encode(request)});
        }
    }
    return requests;
}

std::optional<StatusReply> DetailsQuery::answer() const {
    if (pages_.empty() || std::find(pages_.begin(), pages_.end(), std::nullopt) != pages_.end()) {
        return std::nullopt;
    }
    StatusReply whole = answer_;
    for (const auto& page : pages_) {
        whole.bytes.insert(whole.bytes.end(), page->begin(), page->end());
    }
    return whole;
}

} // namespace mazewars::net
