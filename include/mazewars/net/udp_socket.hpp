#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/net/address.hpp"

#include <memory>
#include <optional>
#include <span>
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

} // namespace mazewars::net
