// The service and both agents, with real connections through models of NATs, on a virtual clock.

#include "mazewars/online/rendezvous_service.hpp"
#include "net/network.hpp"
#include "online/guest_agent.hpp"
#include "online/host_agent.hpp"
#include "support/catch.hpp"

#include <set>

using namespace mazewars;
using namespace mazewars::online;
using net::Address;
using net::Datagram;

namespace {

constexpr Address service_address = Address::v4({192, 0, 2, 2}, default_rendezvous_port);
constexpr std::uint16_t game_port = 34254;
constexpr std::uint16_t forwarded_port = 50'000;

enum class Nat : std::uint8_t { Cone, Symmetric, Forwarding };

/// A router with one socket behind it. A hole lets in only the address that was called, for 30 s.
struct Home {
    struct Hole {
        std::uint16_t port = 0;
        Instant used;
    };

    Address outer;
    Nat nat = Nat::Cone;
    std::map<Address, Hole> holes;
    std::vector<net::Arrival> inbox;

    Address translate(const Address& to, Instant now) {
        const auto port =
            static_cast<std::uint16_t>(outer.port + (nat == Nat::Symmetric ? 1 + holes.size() : 0));
        Hole& hole = holes.try_emplace(to, Hole{port}).first->second;
        hole.used = now;
        return outer.with_port(hole.port);
    }

    bool admits(const Address& from, std::uint16_t port, Instant now) {
        if (nat == Nat::Forwarding && port == forwarded_port) {
            holes.try_emplace(from, Hole{port, now});
            return true;
        }
        const auto hole = holes.find(from);
        return hole != holes.end() && hole->second.port == port && now - hole->second.used < 30s;
    }
};

struct Lab {
    struct Guest {
        Home home;
        GuestAgent agent;
        net::Endpoint endpoint{test::identity_number(2), {test::test_protocol, 0}};
        net::ConnectionHandle id = endpoint.connect({.fallback = relay_path});
        int heard = 0;

        [[nodiscard]] bool direct() const {
            return endpoint.address(id).value_or(relay_path) != relay_path;
        }
    };

    explicit Lab(Nat nat) : home{Address::v4({198, 51, 100, 1}, game_port), nat} {
        agent.service.set_addresses(std::vector{service_address});
        agent.registration = {game_port,
                              nat == Nat::Forwarding ? forwarded_port : std::uint16_t{0}};
        run_until([&] { return agent.registered(); }, 2s);
    }

    Guest& add_guest(Nat nat, int host_number = 1) {
        const auto number = static_cast<std::uint8_t>(guests.size());
        Guest& guest = guests.emplace_back(Guest{
            {Address::v4({203, 0, 113, number}, 40'000), nat},
            GuestAgent(GameId::of(test::identity_number(host_number).public_key(), game_port))});
        guest.agent.service.set_addresses(std::vector{service_address});
        return guest;
    }

    bool run_until(const std::function<bool()>& done, Duration limit) {
        for (const Instant end = now + limit; !done() && now < end; now += 16ms) {
            deliver();
            for (const Datagram& datagram : service.update(now)) {
                from_service.insert(datagram.address.ip);
                post(service_address, datagram);
            }
            run_host();
            std::ranges::for_each(guests, [&](Guest& guest) { run_guest(guest); });
        }
        return done();
    }

    void run_for(Duration time) {
        run_until([] { return false; }, time);
    }

    /// Whether messages get to the host and back.
    bool plays(Guest& guest, Duration within) {
        return run_until([&, before = guest.heard] { return guest.heard > before + 10; }, within);
    }

    void post(const Address& from, const Datagram& datagram) {
        if (!only_the_service || from == service_address || datagram.address == service_address) {
            link.send({from, datagram.bytes, datagram.address}, now);
        }
    }

    void deliver() {
        for (const auto& [datagram, at] : link.take(now)) {
            const auto offer = [&, &datagram = datagram, at = at](Home& to) {
                if (datagram.local.ip == to.outer.ip &&
                    to.admits(datagram.address, datagram.local.port, at)) {
                    to.inbox.push_back({{datagram.address, datagram.bytes}, at});
                }
            };
            if (datagram.local == service_address) {
                service.receive(datagram, at);
            }
            offer(home);
            std::ranges::for_each(guests, offer, &Guest::home);
        }
    }

    void run_host() {
        std::vector<net::Arrival> arrivals;
        for (const net::Arrival& arrival : std::exchange(home.inbox, {})) {
            if (!agent.receive(arrival, arrivals)) {
                arrivals.push_back(arrival);
            }
        }
        for (const auto& [datagram, at] : arrivals) {
            host.receive(datagram, at);
        }
        for (const net::Event& event : host.poll_events()) {
            if (const auto* const received = std::get_if<net::Received>(&event)) {
                host.send(received->id, received->delivery, received->bytes);
            } else if (const auto* const opened = std::get_if<net::Opened>(&event)) {
                seen_at.push_back(opened->address);
            }
        }
        for (const Datagram& datagram : host.flush(now)) {
            if (datagram.local == relay_path) {
                agent.relay(datagram);
            } else {
                post(home.translate(datagram.address, now), datagram);
            }
        }
        for (const Datagram& datagram : agent.flush(now)) {
            post(home.translate(datagram.address, now), datagram);
        }
    }

    void run_guest(Guest& guest) {
        for (const auto& [datagram, at] : guest.agent.unwrap(std::exchange(guest.home.inbox, {}))) {
            guest.endpoint.receive(datagram, at);
        }
        for (const Address& address : guest.agent.take_candidates()) {
            guest.endpoint.add_address(guest.id, address);
        }
        if (guest.home.nat == Nat::Forwarding && guest.agent.punch_failed()) {
            guest.agent.set_mapped_port(forwarded_port);
        }
        for (const net::Event& event : guest.endpoint.poll_events()) {
            guest.heard += std::holds_alternative<net::Received>(event) ? 1 : 0;
        }
        guest.endpoint.send(guest.id, net::Delivery::Unreliable, chatter);
        for (const Datagram& datagram : guest.agent.wrap(guest.endpoint.flush(now), now)) {
            post(guest.home.translate(datagram.address, now), datagram);
        }
    }

    Instant now{1h};
    net::SimulatedLink link{{.delay = 25ms, .jitter = 5ms, .loss = 0.02}, 1};
    RendezvousService service{test::identity_number(0)};
    Home home;
    HostAgent agent{test::identity_number(1)};
    net::Endpoint host{test::identity_number(1), {test::test_protocol}};
    std::deque<Guest> guests;
    Bytes chatter = Bytes(20);
    bool only_the_service = false;
    std::vector<Address> seen_at;
    std::set<decltype(Address::ip)> from_service;
};

/// Someone who speaks to the service with no agent, and hears all that it says.
struct Caller {
    explicit Caller(RendezvousService& called, int identity = 9, std::uint16_t port = 1)
        : service(called), address(Address::v4({203, 0, 113, 200}, port)),
          endpoint(test::identity_number(identity), {rendezvous_protocol, 0}) {}

    /// Gives the kinds of message that came back.
    std::vector<std::size_t> say(const RendezvousMessage& message) {
        send(endpoint, id, message);
        std::vector<std::size_t> kinds;
        for (int round = 0; round < 12; ++round, now += 30ms) {
            for (const Datagram& datagram : endpoint.flush(now)) {
                service.receive({address, datagram.bytes}, now);
            }
            for (const Datagram& datagram : service.update(now)) {
                if (datagram.address == address) {
                    endpoint.receive({service_address, datagram.bytes}, now);
                }
            }
            for (const net::Event& event : endpoint.poll_events()) {
                if (const auto* const received = std::get_if<net::Received>(&event)) {
                    kinds.push_back(decode_rendezvous(received->bytes).value().index());
                } else if (const auto* const closed = std::get_if<net::Closed>(&event)) {
                    refusal = closed->reason.text;
                }
            }
        }
        return kinds;
    }

    RendezvousService& service;
    Address address;
    net::Endpoint endpoint;
    net::ConnectionHandle id = endpoint.connect({{service_address}});
    Instant now{1h};
    std::string refusal;
};

std::vector<std::size_t> kinds_of(const std::vector<RendezvousMessage>& messages) {
    std::vector<std::size_t> kinds(messages.size());
    std::ranges::transform(messages, kinds.begin(), &RendezvousMessage::index);
    return kinds;
}

} // namespace

TEST_CASE("after five idle minutes a guest plays within 2 s, and directly where the NATs allow") {
    const Nat at_host = GENERATE(Nat::Cone, Nat::Symmetric, Nat::Forwarding);
    const Nat at_guest = GENERATE(Nat::Cone, Nat::Symmetric, Nat::Forwarding);
    CAPTURE(at_host, at_guest);
    Lab lab(at_host);
    lab.run_for(5min);
    Lab::Guest& guest = lab.add_guest(at_guest);
    REQUIRE(lab.plays(guest, 2s));
    lab.run_for(4s);
    const bool possible = at_host == Nat::Forwarding || at_guest == Nat::Forwarding ||
                          (at_host == Nat::Cone && at_guest == Nat::Cone);
    CHECK(guest.direct() == possible);
    lab.run_for(40s);
    CHECK(lab.plays(guest, 1s));
    CHECK(lab.service.load().guests == (possible ? 0 : 1));
    REQUIRE(lab.seen_at.size() == 1);
    CHECK(lab.seen_at[0].ip == guest.home.outer.ip);
    CHECK(lab.from_service == std::set{lab.home.outer.ip, guest.home.outer.ip});
}

TEST_CASE("when the service restarts, direct play goes on and relayed play comes back") {
    Lab lab(Nat::Cone);
    Lab::Guest& direct = lab.add_guest(Nat::Cone);
    Lab::Guest& relayed = lab.add_guest(Nat::Symmetric);
    lab.run_for(20s);
    lab.service = RendezvousService(test::identity_number(5));
    for (int second = 0; second < 3; ++second) {
        CHECK(lab.plays(direct, 300ms));
        lab.run_for(700ms);
    }
    CHECK(lab.plays(relayed, 4s));
    CHECK(lab.seen_at.size() == 2);
    CHECK(lab.plays(lab.add_guest(Nat::Symmetric), 2s));
}

TEST_CASE("the largest datagram crosses the relay, but no more than a guest's share of them") {
    Lab lab(Nat::Symmetric);
    Lab::Guest& guest = lab.add_guest(Nat::Symmetric);
    lab.chatter = test::noise(1170);
    lab.run_for(5s);
    CHECK(guest.endpoint.stats(guest.id)->path_mtu == net::max_datagram_bytes);
    CHECK(lab.plays(guest, 1s));
    CHECK(lab.service.load().over_rate == 0);

    lab.chatter = test::noise(8000);
    const std::uint64_t before = lab.host.stats(net::ConnectionHandle{1})->bytes_received;
    lab.run_for(8s);
    CHECK(lab.service.load().over_rate > 0);
    CHECK(lab.host.stats(net::ConnectionHandle{1})->bytes_received - before <
          10 * RendezvousService::relay_bytes_per_second);
}

TEST_CASE("a guest is told that a game is not there, and a host that the service is not") {
    Lab lab(Nat::Cone);
    Lab::Guest& guest = lab.add_guest(Nat::Cone, 7);
    lab.run_for(2s);
    CHECK_THAT(guest.agent.service.trouble(), mentions("not there"));
    lab.link.set_conditions(test::outage);
    lab.run_for(4s);
    CHECK_FALSE(lab.agent.registered());
    CHECK_THAT(lab.agent.service.trouble(), mentions("does not answer"));
}

TEST_CASE("a game is registered under its host's proven key, and listed only if the host asks") {
    RendezvousService service(test::identity_number(0));
    Caller quiet(service, 1, 1);
    Caller loud(service, 2, 2);
    CHECK(quiet.say(Register{game_port}) == kinds_of({Registered{}}));
    loud.say(Register{game_port, 0, 0, bytes_of("come and play")});
    CHECK(service.load().games == 2);
    CHECK(Caller(service).say(ListGames{}) == kinds_of({GameListed{}, ListEnded{}}));

    Caller restarted(service, 2, 3);
    restarted.say(Register{game_port});
    CHECK(service.load().games == 2);
    CHECK(Caller(service).say(ListGames{}) == kinds_of({ListEnded{}}));
    loud.say(ListGames{});
    CHECK_THAT(loud.refusal, mentions("same key"));
}

TEST_CASE("the service closes a connection that breaks its rules, and keeps its limits") {
    RendezvousService service(test::identity_number(0));
    Caller host(service, 1);
    host.say(Register{game_port});
    const Lookup lookup{GameId::of(test::identity_number(1).public_key(), game_port)};
    const Bytes too_long(400);
    for (const std::vector<RendezvousMessage>& script :
         std::vector<std::vector<RendezvousMessage>>{{Introduction{}},
                                                     {Register{1, 0, 0, too_long}},
                                                     {Register{1}, Register{2}},
                                                     {Register{1}, lookup},
                                                     {lookup, Register{1}},
                                                     std::vector<RendezvousMessage>(12, lookup)}) {
        Caller caller(service, 9, 2);
        for (const RendezvousMessage& message : script) {
            caller.say(message);
        }
        CHECK_FALSE(caller.refusal.empty());
        CHECK(service.load().games == 1);
        CHECK(service.load().guests == 0);
    }
    host.say(Relayed{200, too_long});
    CHECK(service.load().relayed == 0);

    std::string refusal;
    for (std::uint16_t port = 10; port < 10 + RendezvousService::max_connections_per_address;
         ++port) {
        Caller caller(service, 9, port);
        caller.say(lookup);
        refusal = caller.refusal;
    }
    CHECK(service.load().guests == RendezvousService::max_connections_per_address - 1);
    CHECK_THAT(refusal, mentions("too many connections"));
}

TEST_CASE("a stranger gets no more than it sent, and a flood of handshakes shuts out only itself") {
    RendezvousService service(test::identity_number(0));
    Caller flooder(service);
    const Bytes initial = flooder.endpoint.flush(flooder.now).at(0).bytes;
    for (std::uint16_t port = 1; port <= 1000; ++port) {
        service.receive({flooder.address.with_port(port), initial}, flooder.now);
    }
    const std::vector<Datagram> answers = service.update(flooder.now);
    CHECK(answers.size() == 256);
    CHECK(answers.at(0).bytes.size() <= initial.size());
    CHECK(service.idle());

    // One address in 4,096 shares the flooder's limit, and waits a moment.
    Caller other(service);
    other.address = Address::v4({198, 51, 100, 7}, 1);
    other.say(ListGames{});
    other.say(Register{game_port});
    CHECK(service.load().games == 1);
}

TEST_CASE("play goes on through the relay when the direct path is cut") {
    Lab lab(Nat::Cone);
    Lab::Guest& guest = lab.add_guest(Nat::Cone);
    lab.run_for(20s);
    REQUIRE(guest.direct());
    lab.only_the_service = true;
    lab.run_for(200ms);
    CHECK(lab.plays(guest, 3s));
    CHECK(lab.seen_at.size() == 1);
}
