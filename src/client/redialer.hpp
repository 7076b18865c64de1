// A connection to one server that is dialed again when it is lost. It does no I/O.
#pragma once

#include "mazewars/net/endpoint.hpp"

namespace mazewars::client {

class Redialer {
public:
    /// After this much silence a standby connection is dialed beside the one in use.
    static constexpr Duration standby_after = 2s;
    /// If the server then answers the standby for this long, but not the old connection, it has
    /// forgotten that one: it was restarted, or this machine slept.
    static constexpr Duration standby_trial = 1s;

    /// What the endpoint's events have told of one connection.
    struct Connection {
        net::ConnectionHandle id{};
        std::optional<Instant> opened;
        std::optional<net::PublicKey> server_key;
        std::optional<net::CloseReason> close_reason;
    };

    Redialer(const net::Identity& identity, net::ProtocolId protocol, net::ConnectOptions options)
        : endpoint_(identity, {protocol, 0}), options_(std::move(options)), current_(dial()) {}

    [[nodiscard]] const Connection& current() const { return current_; }
    [[nodiscard]] std::optional<net::ConnectionStats> stats() const {
        return endpoint_.stats(current_.id);
    }
    [[nodiscard]] bool on_fallback() const {
        return options_.fallback && endpoint_.address(current_.id) == options_.fallback;
    }

    void add_address(const net::Address& address);
    void receive(const net::Datagram& datagram, Instant now) { endpoint_.receive(datagram, now); }
    /// Brings `current` up to date, and gives its messages.
    [[nodiscard]] std::vector<net::Received> poll_messages(Instant now);
    void send(net::Delivery delivery, ByteView bytes) {
        endpoint_.send(current_.id, delivery, bytes);
    }
    void close(std::uint8_t code, std::string_view text);
    [[nodiscard]] std::vector<net::Datagram> flush(Instant now) { return endpoint_.flush(now); }

    /// Dials the standby, or closes it, as the silence calls for.
    void tend_standby();
    /// Whether the standby has shown that the connection in use is dead.
    [[nodiscard]] bool forgotten(Instant now) const;
    /// Abandons the connection for the standby, or else for a new one.
    void redial();

private:
    [[nodiscard]] Connection dial() { return {endpoint_.connect(options_)}; }
    void drop_standby();

    net::Endpoint endpoint_;
    /// Once the server has shown its key, only that one is trusted.
    net::ConnectOptions options_;
    Connection current_;
    std::optional<Connection> standby_;
};

} // namespace mazewars::client
