// Invites, and the rendezvous protocol in both directions.

#include "fuzz/peer.hpp"
#include "mazewars/online/rendezvous_service.hpp"
#include "online/guest_agent.hpp"
#include "online/host_agent.hpp"

#include <zlib.h>

#include <deque>

namespace mazewars::fuzz {
namespace {

using namespace online;

constexpr net::Address service_address = net::Address::v4({192, 0, 2, 2}, 1);

bool read_invite(std::string_view text) {
    const Result<Invite> invite = parse_invite(text);
    if (invite) {
        const Result<Invite> again = parse_invite(to_string(*invite));
        insist(again && again->game == invite->game && again->addresses == invite->addresses);
    }
    return invite.ok();
}

/// Adds the checksum, which no mutation would find, so that the fields behind it are read.
bool read_invite_fields(ByteView input) {
    Bytes bytes(input.begin(), input.end());
    net::WireWriter(bytes).put(static_cast<std::uint32_t>(crc32_z(0, input.data(), input.size())));
    const std::size_t bits = 8 * bytes.size();
    bytes.push_back(0);
    std::string text = "mazewars://join/";
    for (std::size_t bit = 0; bit < bits; bit += 5) {
        const unsigned pair = bytes[bit / 8] * 256U + bytes[bit / 8 + 1];
        text += "0123456789abcdefghjkmnpqrstvwxyz"[pair >> (11 - bit % 8) & 31U];
    }
    return read_invite(text);
}

/// Three callers, chosen by each piece's mode, say what they like.
bool hostile_callers(ByteView input) {
    RendezvousService service(identity());
    std::deque<net::Endpoint> callers;
    net::ConnectionHandle id{};
    for (int count = 0; count < 3; ++count) {
        id = callers.emplace_back(identity(), net::EndpointConfig{rendezvous_protocol, 0})
                 .connect({{service_address}});
    }
    Instant now = start;
    const auto exchange = [&] {
        now += 50ms;
        for (std::uint16_t port = 0; port < 3; ++port) {
            for (const net::Datagram& datagram : callers[port].flush(now)) {
                service.receive({net::Address::loopback(port), datagram.bytes}, now);
            }
        }
        for (const net::Datagram& datagram : service.update(now)) {
            insist(datagram.address.is_loopback() && datagram.address.port < 3);
            callers[datagram.address.port].receive({service_address, datagram.bytes}, now);
        }
    };
    exchange();
    exchange();
    for (const Piece& piece : pieces_of(input)) {
        callers[piece.mode % 3].send(id, net::Delivery::Reliable, piece.bytes);
        exchange();
    }
    return service.load().relayed > 0;
}

bool hostile_service(ByteView input) {
    net::Endpoint service(identity(), {rendezvous_protocol});
    HostAgent host(identity());
    GuestAgent guest({});
    host.service.set_addresses(std::vector{service_address});
    guest.service.set_addresses(std::vector{service_address});
    Instant now = start;
    std::vector<net::Arrival> relayed;
    const auto exchange = [&] {
        now += 50ms;
        for (const net::Datagram& datagram : host.flush(now)) {
            service.receive({net::Address::loopback(1), datagram.bytes}, now);
        }
        for (const net::Datagram& datagram : guest.wrap({{relay_path, {1}}}, now)) {
            service.receive({net::Address::loopback(2), datagram.bytes}, now);
        }
        std::ignore = service.poll_events();
        for (const net::Datagram& datagram : service.flush(now)) {
            const net::Arrival arrival{{service_address, datagram.bytes}, now};
            if (datagram.address.port == 1) {
                host.receive(arrival, relayed);
            } else {
                std::ignore = guest.unwrap({arrival});
            }
        }
    };
    for (int round = 0; round < 3; ++round) {
        exchange();
    }
    for (const Piece& piece : pieces_of(input)) {
        for (const std::uint64_t handle : {1U, 2U}) {
            service.send(net::ConnectionHandle{handle}, net::Delivery::Reliable, piece.bytes);
        }
        exchange();
    }
    for (const net::Arrival& arrival : relayed) {
        insist(arrival.datagram.local == relay_path);
        host.relay(arrival.datagram);
    }
    return !relayed.empty() && !guest.take_candidates().empty();
}

std::vector<Bytes> script(const std::vector<std::pair<std::uint8_t, RendezvousMessage>>& lines) {
    std::vector<Piece> pieces;
    for (const auto& [speaker, message] : lines) {
        net::WireWriter(pieces.emplace_back(Piece{speaker}).bytes).put_record(message);
    }
    return {series(pieces)};
}

} // namespace

std::vector<Target> internet_targets() {
    const Invite invite{GameId::of(identity().public_key(), 5),
                        {service_address},
                        net::HostPort{"club.example", 7}};
    const ByteView words = bytes_of("words");
    using namespace std::string_literals;
    return {
        {"invite", [](ByteView input) { return read_invite(text_of(input)); },
         texts({"Join <" + to_string(invite) + ">."})},
        {"invite-fields", read_invite_fields,
         texts({"\1fingerprint!\0\5\0abcd\5sixteen bytes....\7\12\4club"s})},
        {"hostile-callers", hostile_callers,
         [=] {
             return script({{0, Register{5, 6, 7, words}},
                            {1, Lookup{invite.game, 8}},
                            {2, ListGames{}},
                            {1, Relayed{0, words}},
                            {0, Relayed{0, words}},
                            {2, Register{5}}});
         }},
        {"hostile-service", hostile_service,
         [=] {
             return script({{0, Registered{}},
                            {0, Introduction{3, service_address.with_port(9), 4}},
                            {0, GameListed{invite.game, 7, words}},
                            {0, ListEnded{}},
                            {0, Relayed{3, words}}});
         }},
    };
}

} // namespace mazewars::fuzz
