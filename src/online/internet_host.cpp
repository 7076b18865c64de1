#include "mazewars/online/internet_host.hpp"

#include "mazewars/net/resolution.hpp"
#include "online/host_agent.hpp"

#include <atomic>
#include <mutex>

namespace mazewars::online {
namespace {

/// While the service is of no help, its name is looked up again this often.
constexpr Duration lookup_interval = 30s;
/// A look-up that takes longer counts as a failure until it ends.
constexpr Duration lookup_patience = 4s;

} // namespace

struct InternetHost::State {
    State(const net::Identity& identity, net::ProtocolId protocol, std::uint16_t port)
        : game(GameId::of(identity.public_key(), port)), agent(identity) {
        agent.registration = {.port = port, .protocol = protocol};
    }

    void tend_agent(Instant now);

    const GameId game;
    std::atomic<bool> online = false;

    /// Guards all that follows.
    std::mutex mutex;
    OnlineOptions options;
    std::vector<net::Address> addresses;
    Bytes summary;
    std::optional<PortMapper> mapper;
    HostAgent agent;
    std::optional<net::AsyncResolver> resolver;
    std::optional<Instant> looked_up_at;
    bool service_unknown = false;
};

void InternetHost::State::tend_agent(Instant now) {
    if (options.rendezvous && !resolver && !agent.registered() &&
        (!looked_up_at || now - *looked_up_at >= lookup_interval)) {
        resolver.emplace(*options.rendezvous);
        looked_up_at = now;
    }
    if (const auto found = resolver ? resolver->poll() : std::nullopt) {
        service_unknown = !found->ok();
        if (*found) {
            agent.service.set_addresses(**found);
        }
        resolver.reset();
    } else if (resolver && now - looked_up_at.value() >= lookup_patience) {
        service_unknown = true;
    }
    const PortMapping mapping = mapper ? mapper->status() : PortMapping{};
    agent.registration.mapped_port =
        mapping.state == PortMapping::State::Mapped ? mapping.outer.port : 0;
    agent.registration.listing = options.listed ? summary : Bytes();
}

InternetHost::InternetHost(const net::Identity& identity, net::ProtocolId protocol,
                           std::uint16_t port)
    : state_(std::make_unique<State>(identity, protocol, port)) {}
InternetHost::~InternetHost() = default;

void InternetHost::go_online(const OnlineOptions& options, std::vector<net::Address> addresses) {
    const std::scoped_lock lock(state_->mutex);
    const auto has_v4 = [&](bool is_on_internet) {
        return std::ranges::any_of(addresses, [&](const net::Address& address) {
            return address.is_v4() && !address.is_loopback() &&
                   is_public(address) == is_on_internet;
        });
    };
    if (!state_->mapper && has_v4(false) && !has_v4(true)) {
        state_->mapper.emplace(state_->game.port);
    }
    if (options.rendezvous != state_->options.rendezvous) {
        state_->agent.service.forget();
        state_->resolver.reset();
        state_->looked_up_at.reset();
        state_->service_unknown = false;
    }
    state_->options = options;
    state_->addresses = std::move(addresses);
    state_->online = true;
}

void InternetHost::hang_up() {
    const std::scoped_lock lock(state_->mutex);
    state_->options = {};
    state_->resolver.reset();
    state_->agent.service.forget();
}

void InternetHost::set_summary(Bytes summary) {
    const std::scoped_lock lock(state_->mutex);
    state_->summary = std::move(summary);
}

const GameId& InternetHost::game() const {
    return state_->game;
}

bool InternetHost::online() const {
    return state_->online;
}

std::optional<Reachability> InternetHost::status() const {
    using Service = Reachability::Service;
    if (!online()) {
        return std::nullopt;
    }
    const std::scoped_lock lock(state_->mutex);
    std::string trouble =
        state_->service_unknown ? "its name cannot be found" : state_->agent.service.trouble();
    const Service service = !state_->options.rendezvous  ? Service::None
                            : state_->agent.registered() ? Service::Registered
                            : trouble.empty()            ? Service::Calling
                                                         : Service::Failing;
    return Reachability{state_->game,
                        state_->addresses,
                        state_->mapper ? std::optional(state_->mapper->status()) : std::nullopt,
                        state_->options,
                        service,
                        std::move(trouble)};
}

std::vector<net::Arrival> InternetHost::unwrap(std::vector<net::Arrival> arrivals) {
    if (!online()) {
        return arrivals;
    }
    const std::scoped_lock lock(state_->mutex);
    std::vector<net::Arrival> kept;
    for (net::Arrival& arrival : arrivals) {
        if (!state_->agent.receive(arrival, kept)) {
            kept.push_back(std::move(arrival));
        }
    }
    return kept;
}

std::vector<net::Datagram> InternetHost::wrap(std::vector<net::Datagram> datagrams) {
    if (!online()) {
        return datagrams;
    }
    const std::scoped_lock lock(state_->mutex);
    const Instant now = read_clock();
    state_->tend_agent(now);
    std::vector<net::Datagram> out;
    for (net::Datagram& datagram : datagrams) {
        if (datagram.local == relay_path) {
            state_->agent.relay(datagram);
        } else {
            out.push_back(std::move(datagram));
        }
    }
    std::ranges::move(state_->agent.flush(now), std::back_inserter(out));
    return out;
}

} // namespace mazewars::online
