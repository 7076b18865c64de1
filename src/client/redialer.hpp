// A connection to one server that is dialed again when it is lost. It does no I/O.
#pragma once

#include "mazewars/net/dialer.hpp"

namespace mazewars::client {

class Redialer {
public:
    /// After this much silence a standby connection is dialed beside the one in use.
    static constexpr Duration standby_after = 2s;
    /// If the server then answers the standby for this long, but not the old connection, it has
    /// forgotten that one: it was restarted, or this machine slept.
    static constexpr Duration standby_trial = 1s;

    Redialer(const net::Identity& identity, net::DialerConfig config)
        : identity_(identity), config_(std::move(config)), dialer_(identity_, config_) {}

    [[nodiscard]] net::Dialer& dialer() { return dialer_; }

    void receive(const net::Datagram& datagram, Instant now);
    /// Runs the standby, and appends what it sends.
    void flush_standby(Instant now, std::vector<net::Datagram>& out);
    /// Whether the standby has shown that the connection in use is dead.
    [[nodiscard]] bool forgotten(Instant now) const;

    /// Abandons the connection for the standby, or else for a new one. From then on only the key
    /// that the server has shown is accepted.
    void redial();

private:
    [[nodiscard]] net::Dialer dial();

    net::Identity identity_;
    net::DialerConfig config_;
    net::Dialer dialer_;
    std::optional<net::Dialer> standby_;
    std::optional<Instant> standby_opened_;
};

} // namespace mazewars::client
