#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/net/arrival.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace mazewars::net {

/// One thread may receive while another sends and any calls `wake`.
class UdpSocket {
public:
    /// Whether `Arrival::at` is a kernel timestamp, unaffected by how late the datagram is read.
#ifdef __linux__
    static constexpr bool has_kernel_timestamps = true;
#else
    static constexpr bool has_kernel_timestamps = false;
#endif

    /// Every socket that shares a port receives each broadcast to it.
    enum class Port : std::uint8_t { Exclusive, Shared };

    /// Port 0 binds an ephemeral port. The default address is dual-stack, or IPv4 alone where there
    /// is no IPv6.
    static Result<UdpSocket> open(const Address& local = {}, Port port = Port::Exclusive);

    ~UdpSocket();
    UdpSocket(UdpSocket&&) noexcept;
    UdpSocket& operator=(UdpSocket&&) noexcept;

    [[nodiscard]] Address local_address() const;

    /// Never blocks: a datagram that the system refuses is dropped. Returns the number sent.
    /// Broadcast addresses are allowed.
    std::size_t send(std::span<const Datagram> datagrams);

    /// Returns up to `most` datagrams without blocking. Skips oversized ones and ICMP errors.
    [[nodiscard]] std::vector<Arrival> receive(std::size_t most = 1024);

    /// Blocks until the socket may be readable, `timeout` passes, or `wake` is called.
    void wait(std::optional<Duration> timeout = {});
    /// `wait` for several sockets. Returns whether each is readable.
    static std::vector<bool> wait_for_any(std::span<UdpSocket* const> sockets,
                                          std::optional<Duration> timeout);
    /// Interrupts the current `wait` or, if there is none, the next.
    void wake();

private:
    struct State;
    explicit UdpSocket(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace mazewars::net
