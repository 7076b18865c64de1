// The system's side of the network: sockets, interfaces and names.
#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/net/address.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace mazewars::net {

/// One thread may receive while another sends and any calls `wake`.
class UdpSocket {
public:
    /// Whether the system says when each datagram arrived, however long it waits to be read.
#ifdef __linux__
    static constexpr bool stamps_arrivals = true;
#else
    static constexpr bool stamps_arrivals = false;
#endif

    struct Arrival {
        Datagram datagram;
        /// When it reached this machine, with `stamps_arrivals`; else when it was read.
        Instant at;
    };

    /// Every socket that shares a port receives each broadcast to it.
    enum class Port : std::uint8_t { Exclusive, Shared };

    /// Port 0 takes a free one. The default address listens on all of IPv6 and IPv4, or on IPv4
    /// alone where there is no IPv6.
    static Result<UdpSocket> open(const Address& local = {}, Port port = Port::Exclusive);

    ~UdpSocket();
    UdpSocket(UdpSocket&&) noexcept;
    UdpSocket& operator=(UdpSocket&&) noexcept;

    [[nodiscard]] Address local_address() const;

    /// Never waits. What the system will not take is lost, like any datagram. Gives how many went.
    /// Broadcast addresses are allowed.
    std::size_t send(std::span<const Datagram> datagrams);

    /// Up to `most` datagrams that have arrived, without waiting. Oversized ones, and the errors
    /// that departed peers cause, are passed over.
    [[nodiscard]] std::vector<Arrival> receive(std::size_t most = 1024);

    /// Returns when a datagram may be there, after `timeout`, or on `wake`.
    void wait(std::optional<Duration> timeout = {});
    /// The same for several sockets. Gives, for each, whether it has something to receive.
    static std::vector<bool> wait_for_any(std::span<UdpSocket* const> sockets,
                                          std::optional<Duration> timeout);
    /// Ends the present `wait`, or else the next.
    void wake();

private:
    struct State;
    explicit UdpSocket(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// One address of a network interface that is up.
struct Interface {
    std::string name;
    Address address;
    /// Reaches every machine on the link: IPv4's subnet broadcast or IPv6's all-nodes group.
    std::optional<Address> everyone;
};

/// In the order in which to offer them to a friend: IPv4, IPv6, link-local, loopback.
[[nodiscard]] std::vector<Interface> list_interfaces();

/// Finds a host's addresses on a thread of its own; an address in digits needs none. Destroying it
/// gives up without waiting.
class Resolution {
public:
    explicit Resolution(const Endpoint& endpoint);

    /// Nothing until the answer is in. Success holds at least one address.
    [[nodiscard]] std::optional<Result<std::vector<Address>>> poll() const;

private:
    struct Answer;
    std::shared_ptr<Answer> answer_;
};

/// Waits for a Resolution, asking `give_up` many times a second.
Result<std::vector<Address>> resolve(const Endpoint& endpoint,
                                     const std::function<bool()>& give_up);

} // namespace mazewars::net
