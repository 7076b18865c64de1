#include "online/guest_agent.hpp"

namespace mazewars::online {
namespace {

constexpr Duration punch_patience = 1500ms;
/// The connection to the service ends when nothing has been relayed for this long.
constexpr Duration relay_linger = 5s;
constexpr std::size_t max_waiting_candidates = 8;

} // namespace

std::vector<net::Arrival> GuestAgent::unwrap(std::vector<net::Arrival> arrivals) {
    std::vector<net::Arrival> kept;
    for (net::Arrival& arrival : arrivals) {
        if (service.receive(arrival.datagram, arrival.at)) {
            read_messages(arrival.at, kept);
        } else if (introduction_ && arrival.datagram.bytes == punch_for(*introduction_)) {
            note_candidate(arrival.datagram.address);
        } else {
            kept.push_back(std::move(arrival));
        }
    }
    return kept;
}

void GuestAgent::read_messages(Instant now, std::vector<net::Arrival>& relayed) {
    for (const Bytes& bytes : service.poll_messages(now)) {
        const std::optional<RendezvousMessage> message = decode_rendezvous(bytes);
        if (const auto* const met = message ? std::get_if<Introduction>(&*message) : nullptr) {
            introduction_ = *met;
            introduced_at_ = now;
            for (const net::Address& address : met->candidates()) {
                note_candidate(address);
            }
        } else if (const auto* const datagram =
                       message ? std::get_if<Relayed>(&*message) : nullptr) {
            relayed.push_back({{relay_path, {datagram->tail.begin(), datagram->tail.end()}}, now});
        }
    }
}

void GuestAgent::note_candidate(const net::Address& address) {
    if (candidates_.size() < max_waiting_candidates) {
        candidates_.push_back(address);
    }
}

std::vector<net::Datagram> GuestAgent::wrap(std::vector<net::Datagram> datagrams, Instant now) {
    // `unwrap` has taken every message, so this only notices a connection that is lost.
    std::vector<net::Arrival> none;
    read_messages(now, none);
    std::vector<net::Datagram> out;
    for (net::Datagram& datagram : datagrams) {
        if (datagram.address != relay_path) {
            out.push_back(std::move(datagram));
            continue;
        }
        if (service.dial(now)) {
            introduction_.reset();
            service.send(Lookup{game_, mapped_port_});
        }
        service.send(Relayed{0, datagram.bytes});
        last_relayed_ = now;
    }
    if (now - last_relayed_ >= relay_linger) {
        service.hang_up();
    }
    std::ranges::move(service.flush(now), std::back_inserter(out));
    return out;
}

bool GuestAgent::punch_failed() const {
    return introduction_ && last_relayed_ - introduced_at_ >= punch_patience;
}

void GuestAgent::set_mapped_port(std::uint16_t port) {
    if (std::exchange(mapped_port_, port) != port) {
        service.send(Lookup{game_, port});
    }
}

} // namespace mazewars::online
