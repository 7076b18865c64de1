#include "mazewars/online/directory.hpp"

#include "mazewars/net/resolution.hpp"
#include "mazewars/net/udp_socket.hpp"
#include "mazewars/online/rendezvous_service.hpp"
#include "online/service_connection.hpp"

namespace mazewars::online {

struct DirectoryQuery::State {
    /// Reads what has come. True at the end of the list.
    bool read_list(Instant now);

    net::HostPort name;
    net::AsyncResolver resolver{name};
    Result<net::UdpSocket> socket = net::UdpSocket::open();
    ServiceConnection service{net::Identity::generate()};
    Instant deadline = read_clock() + 10s;
    std::vector<ListedGame> games;
};

bool DirectoryQuery::State::read_list(Instant now) {
    for (const auto& [datagram, arrived] : socket->receive()) {
        service.receive(datagram, arrived);
    }
    for (const Bytes& bytes : service.poll_messages(now)) {
        const std::optional<RendezvousMessage> message = decode_rendezvous(bytes);
        const auto* const listed = message ? std::get_if<GameListed>(&*message) : nullptr;
        if (listed == nullptr || games.size() == RendezvousService::max_listed_games) {
            return true;
        }
        games.push_back({{.game = listed->game, .rendezvous = name},
                         listed->protocol,
                         {listed->tail.begin(), listed->tail.end()}});
    }
    return false;
}

DirectoryQuery::DirectoryQuery(const net::HostPort& service) : state_(new State{service}) {}
DirectoryQuery::~DirectoryQuery() = default;
DirectoryQuery::DirectoryQuery(DirectoryQuery&&) noexcept = default;
DirectoryQuery& DirectoryQuery::operator=(DirectoryQuery&&) noexcept = default;

std::optional<Result<std::vector<ListedGame>>> DirectoryQuery::poll() {
    State& state = *state_;
    const Instant now = read_clock();
    const auto addresses = state.resolver.poll();
    if (!state.socket || (addresses && !*addresses)) {
        return state.socket ? addresses->error() : state.socket.error();
    }
    if (addresses) {
        state.service.set_addresses(*addresses);
    }
    if (state.service.dial(now)) {
        state.service.send(ListGames{});
    }
    const bool ended = state.read_list(now);
    const std::string trouble = now >= state.deadline ? "it is too slow" : state.service.trouble();
    if (ended || !trouble.empty()) {
        state.service.forget();
    }
    state.socket->send(state.service.flush(now));
    if (ended) {
        return std::move(state.games);
    }
    if (!trouble.empty()) {
        return fail("the rendezvous service {} gave no list: {}", to_string(state.name), trouble);
    }
    return std::nullopt;
}

} // namespace mazewars::online
