#include "net/datagram_io.hpp"

#include "mazewars/net/transport.hpp"

#ifdef __linux__
#include <netinet/udp.h>
#endif

#include <algorithm>
#include <cerrno>

namespace mazewars::net {
namespace {

/// The spare byte detects oversized datagrams, which the system silently truncates.
using ReadBuffer = std::array<std::uint8_t, max_datagram_bytes + 1>;

union SystemAddress {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;
};

/// Returns the length of the socket address, or 0 for an IPv6 address on an IPv4 socket.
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

/// The storage that one `msghdr` of a batch points to.
struct MessageStorage {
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
void add_control(msghdr& message, MessageStorage& storage, int level, int type,
                 const Value& value) {
    if (message.msg_control == nullptr) {
        storage.control = {};
        message.msg_control = storage.control.data();
    }
    auto* const header = reinterpret_cast<cmsghdr*>(&storage.control.at(message.msg_controllen));
    message.msg_controllen += CMSG_SPACE(sizeof value);
    header->cmsg_level = level;
    header->cmsg_type = type;
    header->cmsg_len = CMSG_LEN(sizeof value);
    std::memcpy(CMSG_DATA(header), &value, sizeof value);
}

void set_source(msghdr& message, MessageStorage& storage, const Address& local) {
    if (local.is_v4()) {
        in_pktinfo source{};
        std::memcpy(&source.ipi_spec_dst, &local.ip[12], sizeof source.ipi_spec_dst);
        add_control(message, storage, IPPROTO_IP, IP_PKTINFO, source);
    } else {
        in6_pktinfo source{.ipi6_ifindex = local.scope};
        std::memcpy(&source.ipi6_addr, local.ip.data(), local.ip.size());
        add_control(message, storage, IPPROTO_IPV6, IPV6_PKTINFO, source);
    }
}

/// Sets the local address of `arrival`, and backdates it by the kernel's timestamp. On entry
/// `arrival.at` is the current time, and `wall` is the same moment on the kernel's wall clock.
void read_ancillary_data(msghdr& message, Duration wall, Arrival& arrival) {
    // The wall clock can be stepped, so the age is clamped.
    constexpr Duration max_age = 1s;
    for (cmsghdr* header = CMSG_FIRSTHDR(&message); header != nullptr;
         header = CMSG_NXTHDR(&message, header)) {
        const std::pair kind(header->cmsg_level, header->cmsg_type);
        if (kind == std::pair<int, int>(IPPROTO_IP, IP_PKTINFO)) {
            // `ipi_spec_dst` is a local unicast address, even when the datagram was a broadcast.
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
            arrival.at -= std::clamp(age, Duration::zero(), max_age);
        }
    }
}

iovec contents_of(const Datagram& datagram) {
    return {const_cast<std::uint8_t*>(datagram.bytes.data()), datagram.bytes.size()};
}

msghdr message_for(const Datagram& datagram, const SystemSocket& socket, MessageStorage& storage) {
    storage.contents = contents_of(datagram);
    msghdr message{};
    message.msg_name = &storage.peer;
    message.msg_namelen = store_address(datagram.address, socket, storage.peer);
    message.msg_iov = &storage.contents;
    message.msg_iovlen = 1;
    if (!datagram.local.is_any()) {
        set_source(message, storage, datagram.local);
    }
    return message;
}

std::size_t send_batches(const SystemSocket& socket, std::span<const Datagram> datagrams) {
    std::array<MessageStorage, batch_size> batch_storage;
    std::array<mmsghdr, batch_size> batch;
    std::size_t sent = 0;
    while (!datagrams.empty()) {
        const std::size_t count = std::min(datagrams.size(), batch_size);
        for (std::size_t place = 0; place < count; ++place) {
            batch[place].msg_hdr = message_for(datagrams[place], socket, batch_storage[place]);
        }
        const int result = sendmmsg(socket.handle, batch.data(), static_cast<unsigned>(count), 0);
        sent += static_cast<std::size_t>(std::max(result, 0));
        // Skip a datagram that fails, so that one unreachable peer does not block the rest.
        datagrams = datagrams.subspan(static_cast<std::size_t>(std::max(result, 1)));
    }
    return sent;
}

/// How many datagrams at the front have one size and one path, up to a batch.
std::size_t run_length(std::span<const Datagram> datagrams) {
    const Datagram& first = datagrams.front();
    const auto some = datagrams.first(std::min(datagrams.size(), batch_size));
    const auto end = std::ranges::find_if_not(some, [&](const Datagram& other) {
        return other.bytes.size() == first.bytes.size() && other.address == first.address &&
               other.local == first.local;
    });
    return static_cast<std::size_t>(end - some.begin());
}

/// Generic segmentation offload (GSO): the run goes down the network stack once, and is cut last.
bool send_run(const SystemSocket& socket, std::span<const Datagram> run) {
    MessageStorage storage;
    msghdr message = message_for(run.front(), socket, storage);
    std::array<iovec, batch_size> contents;
    std::ranges::transform(run, contents.begin(), contents_of);
    message.msg_iov = contents.data();
    message.msg_iovlen = run.size();
    add_control(message, storage, IPPROTO_UDP, UDP_SEGMENT,
                static_cast<std::uint16_t>(run.front().bytes.size()));
    return sendmsg(socket.handle, &message, 0) >= 0;
}

} // namespace

bool offloads_segmentation(const SystemSocket& socket) {
    int size = 0;
    socklen_t length = sizeof size;
    return getsockopt(socket.handle, IPPROTO_UDP, UDP_SEGMENT, &size, &length) == 0;
}

void enable_ancillary_data(const SystemSocket& socket) {
    const int on = 1;
    setsockopt(socket.handle, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on);
    setsockopt(socket.handle, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
    if (socket.is_v6) {
        setsockopt(socket.handle, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
    }
}

void forbid_fragmentation(const SystemSocket& socket) {
    const int v4 = IP_PMTUDISC_PROBE;
    setsockopt(socket.handle, IPPROTO_IP, IP_MTU_DISCOVER, &v4, sizeof v4);
    if (socket.is_v6) {
        const int v6 = IPV6_PMTUDISC_PROBE;
        setsockopt(socket.handle, IPPROTO_IPV6, IPV6_MTU_DISCOVER, &v6, sizeof v6);
    }
}

std::size_t send_datagrams(const SystemSocket& socket, std::span<const Datagram> datagrams) {
    constexpr std::size_t shortest_run = 4;
    std::size_t sent = 0;
    std::size_t unsent = 0;
    for (std::size_t place = 0; socket.has_gso && place < datagrams.size();) {
        const auto run = datagrams.subspan(place, run_length(datagrams.subspan(place)));
        if (run.size() >= shortest_run && !run.front().bytes.empty()) {
            sent += send_batches(socket, datagrams.subspan(unsent, place - unsent));
            // Some devices refuse a run.
            sent += send_run(socket, run) ? run.size() : send_batches(socket, run);
            unsent = place + run.size();
        }
        place += run.size();
    }
    return sent + send_batches(socket, datagrams.subspan(unsent));
}

ReadStatus read_datagrams(const SystemSocket& socket, std::size_t most,
                          std::vector<Arrival>& arrivals) {
    std::array<ReadBuffer, batch_size> buffers;
    std::array<MessageStorage, batch_size> batch_storage;
    std::array<mmsghdr, batch_size> batch;
    const std::size_t count = std::min(most, batch_size);
    for (std::size_t place = 0; place < count; ++place) {
        MessageStorage& storage = batch_storage[place];
        storage.contents = {buffers[place].data(), buffers[place].size()};
        msghdr& message = batch[place].msg_hdr = {};
        message.msg_name = &storage.peer;
        message.msg_namelen = sizeof storage.peer;
        message.msg_iov = &storage.contents;
        message.msg_iovlen = 1;
        message.msg_control = storage.control.data();
        message.msg_controllen = storage.control.size();
    }
    const int received =
        recvmmsg(socket.handle, batch.data(), static_cast<unsigned>(count), 0, nullptr);
    if (received < 0) {
        return errno == EAGAIN ? ReadStatus::Drained : ReadStatus::Failed;
    }
    const Instant now = read_clock();
    const auto wall =
        std::chrono::duration_cast<Duration>(std::chrono::system_clock::now().time_since_epoch());
    for (std::size_t place = 0; place < static_cast<std::size_t>(received); ++place) {
        if (auto datagram =
                datagram_in(buffers[place], batch[place].msg_len, batch_storage[place].peer)) {
            arrivals.push_back({std::move(*datagram), now});
            read_ancillary_data(batch[place].msg_hdr, wall, arrivals.back());
        }
    }
    return static_cast<std::size_t>(received) < count ? ReadStatus::Drained : ReadStatus::MaybeMore;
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

bool offloads_segmentation(const SystemSocket& /*socket*/) {
    return false;
}

void enable_ancillary_data(const SystemSocket& /*socket*/) {}

void forbid_fragmentation([[maybe_unused]] const SystemSocket& socket) {
    [[maybe_unused]] const auto turn_on = [&](int level, int option) {
        const int on = 1;
        setsockopt(socket.handle, level, option, reinterpret_cast<const char*>(&on), sizeof on);
    };
#ifdef IP_DONTFRAGMENT
    turn_on(IPPROTO_IP, IP_DONTFRAGMENT);
#elif defined(IP_DONTFRAG)
    turn_on(IPPROTO_IP, IP_DONTFRAG);
#endif
#ifdef IPV6_DONTFRAG
    turn_on(IPPROTO_IPV6, IPV6_DONTFRAG);
#endif
}

std::size_t send_datagrams(const SystemSocket& socket, std::span<const Datagram> datagrams) {
    std::size_t sent = 0;
    for (const Datagram& datagram : datagrams) {
        SystemAddress peer;
        const socklen_t peer_size = store_address(datagram.address, socket, peer);
        const auto result =
            sendto(socket.handle, text_of(datagram.bytes).data(),
                   static_cast<int>(datagram.bytes.size()), 0, &peer.any, peer_size);
        sent += result >= 0 ? 1 : 0;
    }
    return sent;
}

ReadStatus read_datagrams(const SystemSocket& socket, std::size_t /*most*/,
                          std::vector<Arrival>& arrivals) {
    ReadBuffer buffer;
    SystemAddress peer{};
    socklen_t peer_size = sizeof peer;
    const auto size = recvfrom(socket.handle, reinterpret_cast<char*>(buffer.data()),
                               static_cast<int>(buffer.size()), 0, &peer.any, &peer_size);
    if (size < 0) {
        return would_have_blocked() ? ReadStatus::Drained : ReadStatus::Failed;
    }
    if (auto datagram = datagram_in(buffer, static_cast<std::size_t>(size), peer)) {
        arrivals.push_back({std::move(*datagram), read_clock()});
    }
    return ReadStatus::MaybeMore;
}

#endif

} // namespace mazewars::net
