#include "net/datagram_io.hpp"

#include "mazewars/net/transport.hpp"

#include <algorithm>
#include <cerrno>

namespace mazewars::net {
namespace {

/// One byte too large: the system cuts an oversized datagram short without a word.
using ReadBuffer = std::array<std::uint8_t, max_datagram_bytes + 1>;

union SystemAddress {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;
};

/// Gives the size of what it stored, or 0 for an IPv6 address on an IPv4 socket.
socklen_t store_address(const Address& address, const SystemSocket& socket, SystemAddress& system) {
    system = {};
    if (socket.is_v6) {
        system.v6.sin6_family = AF_INET6;
        system.v6.sin6_port = htons(address.port);
        system.v6.sin6_scope_id = address.scope;
        std::memcpy(&system.v6.sin6_addr, address.ip.data(), address.ip.size());
        return sizeof system.v6;
    }
    system.v4 = {};
    system.v4.sin_family = AF_INET;
    system.v4.sin_port = htons(address.port);
    std::memcpy(&system.v4.sin_addr, &address.ip[12], sizeof system.v4.sin_addr);
    return address.is_v4() ? sizeof system.v4 : 0;
}

std::optional<Datagram> datagram_in(const ReadBuffer& buffer, std::size_t size,
                                    const SystemAddress& from) {
    const auto address = address_of(&from.any);
    if (!address || size > max_datagram_bytes) {
        return std::nullopt;
    }
    return Datagram{*address, {buffer.data(), buffer.data() + size}};
}

} // namespace

#ifdef __linux__

namespace {

constexpr std::size_t batch_size = 32;

/// All that one message of a batch points to.
struct Envelope {
    SystemAddress peer;
    iovec contents;
    alignas(cmsghdr) std::array<std::uint8_t, 128> control;
};

template <typename Value>
Value control_value(const cmsghdr* header) {
    Value value{};
    std::memcpy(&value, CMSG_DATA(header), sizeof value);
    return value;
}

template <typename Value>
void set_control(msghdr& message, Envelope& envelope, int level, int type, const Value& value) {
    envelope.control = {};
    message.msg_control = envelope.control.data();
    message.msg_controllen = CMSG_SPACE(sizeof value);
    cmsghdr* const header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = level;
    header->cmsg_type = type;
    header->cmsg_len = CMSG_LEN(sizeof value);
    std::memcpy(CMSG_DATA(header), &value, sizeof value);
}

void set_source(msghdr& message, Envelope& envelope, const Address& local) {
    if (local.is_v4()) {
        in_pktinfo source{};
        std::memcpy(&source.ipi_spec_dst, &local.ip[12], sizeof source.ipi_spec_dst);
        set_control(message, envelope, IPPROTO_IP, IP_PKTINFO, source);
    } else {
        in6_pktinfo source{.ipi6_ifindex = local.scope};
        std::memcpy(&source.ipi6_addr, local.ip.data(), local.ip.size());
        set_control(message, envelope, IPPROTO_IPV6, IPV6_PKTINFO, source);
    }
}

/// `arrival.at` holds the present, which is `wall` on the clock that the system stamps with.
void read_details(msghdr& message, Duration wall, Arrival& arrival) {
    // That clock can be set, so an age beyond all likelihood is not believed.
    constexpr Duration oldest = 1s;
    for (cmsghdr* header = CMSG_FIRSTHDR(&message); header != nullptr;
         header = CMSG_NXTHDR(&message, header)) {
        const std::pair kind(header->cmsg_level, header->cmsg_type);
        if (kind == std::pair<int, int>(IPPROTO_IP, IP_PKTINFO)) {
            // For a broadcast too, this is an address of the machine's own.
            arrival.datagram.local = address_of(control_value<in_pktinfo>(header).ipi_spec_dst);
        } else if (kind == std::pair<int, int>(IPPROTO_IPV6, IPV6_PKTINFO)) {
            const auto target = control_value<in6_pktinfo>(header);
            Address local = address_of(target.ipi6_addr);
            local.scope = local.is_link_local() ? target.ipi6_ifindex : 0;
            const bool multicast = local.ip[0] == 0xff;
            if (!local.is_v4() && !multicast) {
                arrival.datagram.local = local;
            }
        } else if (kind == std::pair<int, int>(SOL_SOCKET, SCM_TIMESTAMP)) {
            const auto stamp = control_value<timeval>(header);
            const Duration age = wall - (stamp.tv_sec * 1s + stamp.tv_usec * 1us);
            arrival.at -= std::clamp(age, Duration::zero(), oldest);
        }
    }
}

} // namespace

void request_arrival_details(const SystemSocket& socket) {
    const int on = 1;
    setsockopt(socket.handle, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on);
    setsockopt(socket.handle, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
    if (socket.is_v6) {
        setsockopt(socket.handle, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
    }
}

std::size_t send_datagrams(const SystemSocket& socket, std::span<const Datagram> datagrams) {
    std::array<Envelope, batch_size> envelopes;
    std::array<mmsghdr, batch_size> batch;
    std::size_t sent = 0;
    while (!datagrams.empty()) {
        const std::size_t count = std::min(datagrams.size(), batch_size);
        for (std::size_t place = 0; place < count; ++place) {
            const Datagram& datagram = datagrams[place];
            Envelope& envelope = envelopes[place];
            envelope.contents = {const_cast<std::uint8_t*>(datagram.bytes.data()),
                                 datagram.bytes.size()};
            msghdr& message = batch[place].msg_hdr = {};
            message.msg_name = &envelope.peer;
            message.msg_namelen = store_address(datagram.address, socket, envelope.peer);
            message.msg_iov = &envelope.contents;
            message.msg_iovlen = 1;
            if (!datagram.local.is_any()) {
                set_source(message, envelope, datagram.local);
            }
        }
        const int went = sendmmsg(socket.handle, batch.data(), static_cast<unsigned>(count), 0);
        sent += static_cast<std::size_t>(std::max(went, 0));
        // One that fails is passed over, so that an unreachable peer holds up no other.
        datagrams = datagrams.subspan(static_cast<std::size_t>(std::max(went, 1)));
    }
    return sent;
}

Reading read_datagrams(const SystemSocket& socket, std::size_t most,
                       std::vector<Arrival>& arrivals) {
    std::array<ReadBuffer, batch_size> buffers;
    std::array<Envelope, batch_size> envelopes;
    std::array<mmsghdr, batch_size> batch;
    const std::size_t count = std::min(most, batch_size);
    for (std::size_t place = 0; place < count; ++place) {
        Envelope& envelope = envelopes[place];
        envelope.contents = {buffers[place].data(), buffers[place].size()};
        msghdr& message = batch[place].msg_hdr = {};
        message.msg_name = &envelope.peer;
        message.msg_namelen = sizeof envelope.peer;
        message.msg_iov = &envelope.contents;
        message.msg_iovlen = 1;
        message.msg_control = envelope.control.data();
        message.msg_controllen = envelope.control.size();
    }
    const int came =
        recvmmsg(socket.handle, batch.data(), static_cast<unsigned>(count), 0, nullptr);
    if (came < 0) {
        return errno == EAGAIN ? Reading::Drained : Reading::Failed;
    }
    const Instant now = read_clock();
    const auto wall =
        std::chrono::duration_cast<Duration>(std::chrono::system_clock::now().time_since_epoch());
    for (std::size_t place = 0; place < static_cast<std::size_t>(came); ++place) {
        if (auto datagram =
                datagram_in(buffers[place], batch[place].msg_len, envelopes[place].peer)) {
            arrivals.push_back({std::move(*datagram), now});
            read_details(batch[place].msg_hdr, wall, arrivals.back());
        }
    }
    return static_cast<std::size_t>(came) < count ? Reading::Drained : Reading::MaybeMore;
}

#else

namespace {

bool would_have_blocked() {
#ifdef _WIN32
    return WSAGetLastError() == WSAEWOULDBLOCK;
#else
    return errno == EWOULDBLOCK;
#endif
}

} // namespace

void request_arrival_details(const SystemSocket& /*socket*/) {}

std::size_t send_datagrams(const SystemSocket& socket, std::span<const Datagram> datagrams) {
    std::size_t sent = 0;
    for (const Datagram& datagram : datagrams) {
        SystemAddress peer;
        const socklen_t peer_size = store_address(datagram.address, socket, peer);
        const auto went = sendto(socket.handle, text_of(datagram.bytes).data(),
                                 static_cast<int>(datagram.bytes.size()), 0, &peer.any, peer_size);
        sent += went >= 0 ? 1 : 0;
    }
    return sent;
}

Reading read_datagrams(const SystemSocket& socket, std::size_t /*most*/,
                       std::vector<Arrival>& arrivals) {
    ReadBuffer buffer;
    SystemAddress peer{};
    socklen_t peer_size = sizeof peer;
    const auto size = recvfrom(socket.handle, reinterpret_cast<char*>(buffer.data()),
                               static_cast<int>(buffer.size()), 0, &peer.any, &peer_size);
    if (size < 0) {
        return would_have_blocked() ? Reading::Drained : Reading::Failed;
    }
    if (auto datagram = datagram_in(buffer, static_cast<std::size_t>(size), peer)) {
        arrivals.push_back({std::move(*datagram), read_clock()});
    }
    return Reading::MaybeMore;
}

#endif

} // namespace mazewars::net
