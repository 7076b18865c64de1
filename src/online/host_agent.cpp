#include "online/host_agent.hpp"

namespace mazewars::online {
namespace {

constexpr Duration registration_interval = 2s;
constexpr Duration punch_interval = 250ms;
constexpr int punches_per_introduction = 8;

} // namespace

bool HostAgent::receive(const net::Arrival& arrival, std::vector<net::Arrival>& relayed) {
    if (!service.receive(arrival.datagram, arrival.at)) {
        return false;
    }
    read_messages(arrival.at, relayed);
    return true;
}

void HostAgent::read_messages(Instant now, std::vector<net::Arrival>& relayed) {
    for (const Bytes& bytes : service.poll_messages(now)) {
        const std::optional<RendezvousMessage> message = decode_rendezvous(bytes);
        if (!message) {
            continue;
        }
        registered_ = registered_ || std::holds_alternative<Registered>(*message);
        if (const auto* const met = std::get_if<Introduction>(&*message)) {
            std::erase_if(guests_, [&](const auto& entry) {
                return entry.second.introduction.peer == met->peer;
            });
            guests_[met->slot] = {*met, punches_per_introduction};
        } else if (const auto* const datagram = std::get_if<Relayed>(&*message);
                   datagram != nullptr && guests_.contains(datagram->slot)) {
            relayed.push_back({{guests_[datagram->slot].introduction.peer,
                                {datagram->tail.begin(), datagram->tail.end()},
                                relay_path},
                               now});
        }
    }
}

void HostAgent::relay(const net::Datagram& datagram) {
    for (const auto& [slot, guest] : guests_) {
        if (guest.introduction.peer == datagram.address) {
            service.send(Relayed{slot, datagram.bytes});
        }
    }
}

std::vector<net::Datagram> HostAgent::flush(Instant now) {
    // `receive` has taken every message, so this only notices a connection that is lost.
    std::vector<net::Arrival> none;
    read_messages(now, none);
    if (service.dial(now)) {
        guests_.clear();
        registered_ = false;
        told_.reset();
    }
    if (!told_ ||
        (registered_ && *told_ != registration && now - told_at_ >= registration_interval)) {
        service.send(Register{registration.port, registration.mapped_port, registration.protocol,
                              registration.listing});
        // The first change, which brings the listing, does not wait.
        told_at_ = told_ ? now : now - registration_interval;
        told_ = registration;
    }
    std::vector<net::Datagram> out = service.flush(now);
    for (auto& [slot, guest] : guests_) {
        if (guest.punches_left > 0 && now >= guest.next_punch) {
            --guest.punches_left;
            guest.next_punch = now + punch_interval;
            for (const net::Address& address : guest.introduction.candidates()) {
                out.push_back({address, punch_for(guest.introduction)});
            }
        }
    }
    return out;
}

} // namespace mazewars::online
