#include "online/service_connection.hpp"

namespace mazewars::online {
namespace {

constexpr Duration least_backoff = 500ms;
constexpr Duration most_backoff = 8s;
constexpr std::string_view no_answer = "it does not answer";

std::string clause_for(const net::CloseReason& reason) {
    switch (reason.cause) {
    case net::CloseCause::Peer: return reason.text;
    case net::CloseCause::Full: return "it is full";
    case net::CloseCause::VersionMismatch:
        return "it is another version, or another kind of server";
    default: return std::string(no_answer);
    }
}

} // namespace

void ServiceConnection::set_addresses(const Result<std::vector<net::Address>>& found) {
    name_unknown_ = !found;
    if (found) {
        addresses_ = *found;
    }
}

std::string ServiceConnection::trouble() const {
    return name_unknown_ ? "its name cannot be found" : trouble_;
}

bool ServiceConnection::dial(Instant now) {
    if (id_ || addresses_.empty() || now < retry_at_) {
        return false;
    }
    id_ = endpoint_.connect({addresses_});
    dialed_at_ = now;
    return true;
}

void ServiceConnection::hang_up() {
    if (const auto id = std::exchange(id_, std::nullopt)) {
        endpoint_.close(*id, 0, {});
    }
}

void ServiceConnection::forget() {
    hang_up();
    addresses_.clear();
    name_unknown_ = false;
    retry_at_ = {};
    backoff_ = {};
    trouble_.clear();
}

bool ServiceConnection::receive(const net::Datagram& datagram, Instant now) {
    if (std::ranges::count(addresses_, datagram.address) == 0) {
        return false;
    }
    endpoint_.receive(datagram, now);
    return true;
}

std::vector<Bytes> ServiceConnection::poll_messages(Instant now) {
    std::vector<Bytes> messages;
    for (net::Event& event : endpoint_.poll_events()) {
        if (auto* const received = std::get_if<net::Received>(&event)) {
            messages.push_back(std::move(received->bytes));
            trouble_.clear();
        } else if (const auto* const closed = std::get_if<net::Closed>(&event)) {
            back_off(clause_for(closed->reason), now);
        }
    }
    if (!id_) {
        return messages;
    }
    if (const std::optional<net::ConnectionStats> stats = endpoint_.stats(*id_)) {
        if (stats->silence >= patience) {
            back_off(std::string(no_answer), now);
        }
    } else if (now - dialed_at_ >= patience) {
        trouble_ = no_answer;
    }
    return messages;
}

void ServiceConnection::send(const RendezvousMessage& message) {
    if (id_) {
        online::send(endpoint_, *id_, message);
    }
}

void ServiceConnection::back_off(std::string trouble, Instant now) {
    hang_up();
    trouble_ = std::move(trouble);
    const bool lasted = now - dialed_at_ > net::connect_timeout + patience;
    backoff_ = std::clamp(lasted ? least_backoff : 2 * backoff_, least_backoff, most_backoff);
    retry_at_ = now + backoff_;
}

} // namespace mazewars::online
