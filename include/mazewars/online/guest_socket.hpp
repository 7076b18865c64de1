#pragma once

#include "mazewars/net/arrival.hpp"
#include "mazewars/net/endpoint.hpp"
#include "mazewars/online/invite.hpp"

#include <memory>

namespace mazewars::online {

/// Whether the server that was wanted never answered, though another may have.
[[nodiscard]] constexpr bool went_unanswered(net::CloseCause cause) {
    return cause == net::CloseCause::NoAnswer || cause == net::CloseCause::KeyChanged;
}

/// A UDP socket for reaching one server. For a name it looks up the addresses. For an invite it
/// also asks the rendezvous service for an introduction and a relay, and, if only the relay works,
/// this machine's router for a port. Only `await_options` and `wait` block.
class GuestSocket {
public:
    static Result<GuestSocket> open(const ServerAddress& server);

    ~GuestSocket();
    GuestSocket(GuestSocket&&) noexcept;
    GuestSocket& operator=(GuestSocket&&) noexcept;

    /// What to connect with; nothing until a name has been looked up. An invite's fingerprint says
    /// which key is trusted, and otherwise `known_key` does.
    [[nodiscard]] std::optional<Result<net::ConnectOptions>>
    options(const std::optional<net::PublicKey>& known_key = {}) const;
    /// Waits for those, or until `give_up` says so.
    Result<net::ConnectOptions>
    await_options(const std::function<bool()>& give_up,
                  const std::optional<net::PublicKey>& known_key = {}) const;

    /// Call it every frame, even with nothing to send: it runs the timers.
    void send(std::vector<net::Datagram> datagrams);
    [[nodiscard]] std::vector<net::Arrival> receive();
    void wait(Duration timeout);

    /// Addresses for `Endpoint::add_address`, learned since the last call.
    [[nodiscard]] std::vector<net::Address> take_candidates();

    /// For an invite whose server did not answer, though another may have: why, and what to do.
    /// Nothing for a plain address.
    [[nodiscard]] std::optional<std::string> explain_silence() const;

private:
    struct State;
    explicit GuestSocket(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// For a tool that has nothing else to do: sends what is due, and waits a moment for an answer.
[[nodiscard]] std::vector<net::Event> exchange(GuestSocket& socket, net::Endpoint& endpoint);

/// For tools that make no connection of their own: the addresses of a name, or the one path on
/// which an invite's server proves its key. Unless `direct`, that may be good on this socket alone.
struct ProvenPath {
    std::vector<net::Address> addresses;
    bool direct = true;
};
Result<ProvenPath> find_path(GuestSocket& socket, net::ProtocolId protocol,
                             const std::function<bool()>& give_up);

} // namespace mazewars::online
