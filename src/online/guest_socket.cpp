#include "mazewars/online/guest_socket.hpp"

#include "mazewars/net/resolution.hpp"
#include "mazewars/net/udp_socket.hpp"
#include "mazewars/online/port_mapper.hpp"
#include "online/guest_agent.hpp"

#include <thread>

namespace mazewars::online {

struct GuestSocket::State {
    void tend_agent();

    ServerAddress server;
    net::UdpSocket socket;
    /// Of the server's name or, until it is known, of the service's.
    std::optional<net::AsyncResolver> resolver;
    std::optional<GuestAgent> agent;
    std::unique_ptr<PortMapper> mapper;
};

void GuestSocket::State::tend_agent() {
    if (auto addresses = resolver ? resolver->poll() : std::nullopt) {
        agent->service.set_addresses(*addresses);
        resolver.reset();
    }
    if (!mapper && agent->punch_failed()) {
        mapper = std::make_unique<PortMapper>(socket.local_address().port);
    }
    if (const PortMapping mapping = mapper ? mapper->status() : PortMapping{};
        mapping.state == PortMapping::State::Mapped) {
        agent->set_mapped_port(mapping.outer.port);
    }
}

Result<GuestSocket> GuestSocket::open(const ServerAddress& server) {
    auto socket = net::UdpSocket::open();
    if (!socket) {
        return socket.error();
    }
    auto state = std::make_unique<State>(State{server, std::move(*socket)});
    if (const auto* const name = std::get_if<net::HostPort>(&server)) {
        state->resolver.emplace(*name);
    } else if (const auto& invite = std::get<Invite>(server); invite.rendezvous) {
        state->resolver.emplace(*invite.rendezvous);
        state->agent.emplace(invite.game);
    }
    return GuestSocket(std::move(state));
}

GuestSocket::GuestSocket(std::unique_ptr<State> state) : state_(std::move(state)) {}
GuestSocket::GuestSocket(GuestSocket&&) noexcept = default;
GuestSocket& GuestSocket::operator=(GuestSocket&&) noexcept = default;

GuestSocket::~GuestSocket() {
    if (state_ && state_->agent) {
        state_->agent->service.hang_up();
        state_->socket.send(state_->agent->service.flush(read_clock()));
    }
}

std::optional<Result<net::ConnectOptions>>
GuestSocket::options(const std::optional<net::PublicKey>& known_key) const {
    if (const auto* const invite = std::get_if<Invite>(&state_->server)) {
        return net::ConnectOptions{
            invite->addresses,
            [game = invite->game](const net::PublicKey& key) { return game.is_held_by(key); },
            invite->rendezvous ? std::optional(relay_path) : std::nullopt};
    }
    const auto addresses = state_->resolver->poll();
    if (!addresses) {
        return std::nullopt;
    }
    return *addresses ? Result(net::ConnectOptions{**addresses, net::pinned_to(known_key)})
                      : addresses->error();
}

Result<net::ConnectOptions>
GuestSocket::await_options(const std::function<bool()>& give_up,
                           const std::optional<net::PublicKey>& known_key) const {
    for (;; std::this_thread::sleep_for(5ms)) {
        if (auto found = options(known_key)) {
            return std::move(*found);
        }
        if (give_up()) {
            return fail("cannot find \"{}\" in time: check your network connection",
                        std::get<net::HostPort>(state_->server).host);
        }
    }
}

void GuestSocket::send(std::vector<net::Datagram> datagrams) {
    if (state_->agent) {
        state_->tend_agent();
        datagrams = state_->agent->wrap(std::move(datagrams), read_clock());
    }
    state_->socket.send(datagrams);
}

std::vector<net::Arrival> GuestSocket::receive() {
    std::vector<net::Arrival> arrivals = state_->socket.receive();
    return state_->agent ? state_->agent->unwrap(std::move(arrivals)) : arrivals;
}

void GuestSocket::wait(Duration timeout) {
    state_->socket.wait(timeout);
}

std::vector<net::Address> GuestSocket::take_candidates() {
    return state_->agent ? state_->agent->take_candidates() : std::vector<net::Address>{};
}

std::optional<std::string> GuestSocket::explain_silence() const {
    const auto* const invite = std::get_if<Invite>(&state_->server);
    if (invite == nullptr) {
        return std::nullopt;
    }
    const std::string trouble = state_->agent ? state_->agent->service.trouble() : "";
    if (trouble.empty()) {
        return "The invite's game does not answer. It may be over, or out of reach from here: ask "
               "the host what Invite friends says.";
    }
    return fmt::format("The invite's game does not answer, and the rendezvous service {} could not "
                       "help: {}. Ask the host for a new invite.",
                       to_string(*invite->rendezvous), trouble);
}

std::vector<net::Event> exchange(GuestSocket& socket, net::Endpoint& endpoint) {
    socket.send(endpoint.flush(read_clock()));
    socket.wait(20ms);
    for (const auto& [datagram, arrived] : socket.receive()) {
        endpoint.receive(datagram, arrived);
    }
    return endpoint.poll_events();
}

Result<ProvenPath> find_path(GuestSocket& socket, net::ProtocolId protocol,
                             const std::function<bool()>& give_up) {
    const Result<net::ConnectOptions> options = socket.await_options(give_up);
    if (!options) {
        return options.error();
    }
    if (!socket.explain_silence()) {
        return ProvenPath{options->addresses};
    }
    net::Endpoint endpoint(net::Identity::generate(), {protocol, 0});
    const net::ConnectionHandle id = endpoint.connect(*options);
    for (bool silent = false; !silent && !give_up();) {
        for (const net::Event& event : exchange(socket, endpoint)) {
            if (const auto* const opened = std::get_if<net::Opened>(&event)) {
                endpoint.close(id, 0, {});
                socket.send(endpoint.flush(read_clock()));
                return ProvenPath{{opened->address}, opened->address != relay_path};
            }
            const net::CloseReason& reason = std::get<net::Closed>(event).reason;
            silent = went_unanswered(reason.cause);
            if (!silent) {
                return Error{reason.text};
            }
        }
    }
    return Error{socket.explain_silence().value()};
}

} // namespace mazewars::online
