#include "mazewars/online/internet_host.hpp"

#include "mazewars/net/interfaces.hpp"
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
constexpr Duration survey_interval = 3s;

/// A router forwards to the address that asks it, which is the one that the default route leaves
/// from. So the server has to listen there.
bool needs_mapping(const std::vector<net::Address>& addresses) {
    const std::optional<net::Address> source = net::default_route_source();
    return std::ranges::any_of(addresses, [&](const net::Address& address) {
        return address.is_v4() && !address.is_loopback() && !is_public(address) &&
               source.value_or(address).ip == address.ip;
    });
}

} // namespace

std::vector<net::Address> shareable_addresses(const net::Address& bound) {
    std::vector<net::Address> addresses;
    for (const net::Interface& link : net::list_interfaces()) {
        const net::Address address = link.address.with_port(bound.port);
        const bool heard = bound.is_any() ? address.is_v4() || !bound.is_v4() : address == bound;
        // A scope numbers one of this machine's interfaces, and means nothing on another.
        if (heard && !address.is_loopback() && address.scope == 0) {
            addresses.push_back(address);
        }
    }
    return addresses;
}

struct InternetHost::State {
    State(const net::Identity& identity, net::ProtocolId protocol, const net::Address& socket)
        : bound(socket), game(GameId::of(identity.public_key(), socket.port)), agent(identity) {
        agent.registration = {.port = socket.port, .protocol = protocol};
    }

    void survey();
    void set_options(const OnlineOptions& wanted);
    void tend_agent(Instant now);

    const net::Address bound;
    const GameId game;
    std::atomic<bool> online = false;

    /// Guards all that follows.
    std::mutex mutex;
    OnlineOptions options;
    std::vector<net::Address> addresses;
    Instant next_survey;
    Bytes summary;
    std::unique_ptr<PortMapper> mapper;
    HostAgent agent;
    std::optional<net::AsyncResolver> resolver;
    std::optional<Instant> looked_up_at;
    bool service_is_private = false;
};

/// Takes the lock itself, and not while it asks the system.
void InternetHost::State::survey() {
    std::unique_lock lock(mutex);
    if (read_clock() < next_survey) {
        return;
    }
    lock.unlock();
    std::vector<net::Address> found = shareable_addresses(bound);
    const bool ask_router = online && needs_mapping(found);
    if (found.empty()) {
        found.push_back(bound.is_any() ? net::Address::loopback(bound.port) : bound);
    }
    lock.lock();
    addresses = std::move(found);
    next_survey = read_clock() + survey_interval;
    if (ask_router && online && !mapper) {
        mapper = std::make_unique<PortMapper>(bound.port);
    }
}

void InternetHost::State::set_options(const OnlineOptions& wanted) {
    if (wanted.rendezvous != options.rendezvous) {
        agent.service.forget();
        resolver.reset();
        looked_up_at.reset();
        service_is_private = false;
    }
    options = wanted;
}

void InternetHost::State::tend_agent(Instant now) {
    if (options.rendezvous && !resolver && !agent.registered() &&
        (!looked_up_at || now - *looked_up_at >= lookup_interval)) {
        resolver.emplace(*options.rendezvous);
        looked_up_at = now;
    }
    if (const auto found = resolver ? resolver->poll() : std::nullopt) {
        agent.service.set_addresses(*found);
        if (*found) {
            service_is_private = std::ranges::none_of(**found, is_public);
        }
        resolver.reset();
    } else if (resolver && now - looked_up_at.value() >= lookup_patience) {
        agent.service.set_addresses(Error{});
    }
    const PortMapping mapping = mapper ? mapper->status() : PortMapping{};
    agent.registration.mapped_port =
        mapping.state == PortMapping::State::Mapped ? mapping.outer.port : 0;
    agent.registration.listing = options.listed ? summary : Bytes();
}

InternetHost::InternetHost(const net::Identity& identity, net::ProtocolId protocol,
                           const net::Address& bound)
    : state_(std::make_unique<State>(identity, protocol, bound)) {}
InternetHost::~InternetHost() = default;

void InternetHost::go_online(const OnlineOptions& options) {
    std::unique_lock lock(state_->mutex);
    state_->set_options(options);
    state_->next_survey = {};
    state_->online = true;
    lock.unlock();
    state_->survey();
}

std::vector<net::Datagram> InternetHost::go_offline() {
    // It outlives the lock, so that no other thread waits for the router.
    std::unique_ptr<PortMapper> mapper;
    const std::scoped_lock lock(state_->mutex);
    state_->online = false;
    state_->set_options({});
    mapper.swap(state_->mapper);
    return state_->agent.service.flush(read_clock());
}

void InternetHost::set_summary(Bytes summary) {
    const std::scoped_lock lock(state_->mutex);
    state_->summary = std::move(summary);
}

bool InternetHost::online() const {
    return state_->online;
}

Reachability InternetHost::status() const {
    using Service = Reachability::Service;
    state_->survey();
    const std::scoped_lock lock(state_->mutex);
    std::string trouble = state_->agent.service.trouble();
    const Service service = !state_->options.rendezvous  ? Service::None
                            : state_->agent.registered() ? Service::Registered
                            : trouble.empty()            ? Service::Calling
                                                         : Service::Failing;
    return Reachability{state_->game,
                        state_->addresses,
                        state_->mapper ? std::optional(state_->mapper->status()) : std::nullopt,
                        state_->options,
                        service,
                        std::move(trouble),
                        state_->service_is_private};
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
        std::erase_if(datagrams, [](const auto& datagram) { return datagram.local == relay_path; });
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
