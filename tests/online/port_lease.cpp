// The real protocols are tested against a real router, in tests/e2e/test_port_mapping.py.

#include "online/port_lease.hpp"

#include "support/catch.hpp"

#include <map>

namespace mazewars::online {
namespace {

using MappingState = PortMapping::State;

struct FakeRouter {
    std::string name = "UPnP";
    bool up = true;
    net::Address outer = net::Address::v4({203, 0, 113, 7}, 0);
    std::string refusal;
    Duration longest_lifetime = 24h;
    /// From outer port to inner. Another machine's has the inner port 0.
    std::map<std::uint16_t, std::uint16_t> mappings;

    [[nodiscard]] PortLease::Finder finder();
};

class FakeGateway final : public NatGateway {
public:
    explicit FakeGateway(FakeRouter& router) : router_(&router) {}

    [[nodiscard]] std::string_view protocol() const override { return router_->name; }

    std::optional<net::Address> outer_address() override {
        return router_->up ? std::optional(router_->outer) : std::nullopt;
    }

    Answer map(std::uint16_t port, std::uint16_t outer_port,
               std::chrono::seconds lifetime) override {
        if (!router_->refusal.empty()) {
            return Refused{router_->refusal};
        }
        if (router_->mappings.emplace(outer_port, port).first->second != port) {
            return PortTaken{};
        }
        return Granted{outer_port, std::min<Duration>(lifetime, router_->longest_lifetime)};
    }

    void unmap(std::uint16_t /*port*/, std::uint16_t outer_port) override {
        router_->mappings.erase(outer_port);
    }

private:
    FakeRouter* router_;
};

PortLease::Finder FakeRouter::finder() {
    return [this] { return std::make_unique<FakeGateway>(*this); };
}

TEST_CASE("only addresses that the internet routes to are public") {
    for (const char* ip : {"8.8.8.8", "192.0.2.1", "198.51.100.1", "203.0.113.1", "172.15.255.255",
                           "172.32.0.1", "100.63.0.1", "100.128.0.1", "2001:db8::1"}) {
        CAPTURE(ip);
        CHECK(is_public(net::parse_ip(ip).value()));
    }
    for (const char* ip :
         {"0.0.0.0", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.1.1", "100.64.0.1",
          "100.127.255.255", "127.0.0.1", "169.254.1.1", "192.0.0.2", "224.0.0.1",
          "255.255.255.255", "::", "::1", "fe80::1", "fd00::1", "ff02::1"}) {
        CAPTURE(ip);
        CHECK_FALSE(is_public(net::parse_ip(ip).value()));
    }
}

TEST_CASE("a port is mapped by the first protocol that will, and by no other, until released") {
    FakeRouter first{.name = "NAT-PMP"};
    FakeRouter second;
    const int trouble = GENERATE(0, 1, 2);
    first.up = trouble != 1;
    first.refusal = trouble == 2 ? "no" : "";
    PortLease lease(4000, {first.finder(), second.finder()});
    lease.refresh();

    CHECK(lease.status().state == MappingState::Mapped);
    CHECK(to_string(lease.status().outer) == "203.0.113.7:4000");
    CHECK(lease.status().detail == (trouble == 0 ? "NAT-PMP" : "UPnP"));
    CHECK(first.mappings.size() + second.mappings.size() == 1);
    lease.release();
    CHECK(first.mappings.size() + second.mappings.size() == 0);
}

TEST_CASE("a taken port gives way to another, which is asked for again after a restart") {
    FakeRouter router{.mappings = {{65534, 0}, {65535, 0}}};
    PortLease lease(65534, {router.finder()});
    lease.refresh();
    CHECK(lease.status().outer.port == 1024);

    router.up = false;
    router.mappings.clear();
    CHECK(lease.refresh() == PortLease::first_retry);
    CHECK(lease.status().state == MappingState::NoRouter);

    router.up = true;
    router.outer = net::Address::v4({203, 0, 113, 8}, 0);
    lease.refresh();
    CHECK(to_string(lease.status().outer) == "203.0.113.8:1024");
    CHECK(router.mappings.at(1024) == 65534);
}

TEST_CASE("the search for a free port ends") {
    FakeRouter router;
    for (int port = 4000; port < 4000 + PortLease::max_ports_tried; ++port) {
        router.mappings[static_cast<std::uint16_t>(port)] = 0;
    }
    PortLease lease(4000, {router.finder()});
    lease.refresh();
    CHECK(lease.status().state == MappingState::Refused);
}

TEST_CASE("a short lease is renewed at half its life") {
    FakeRouter router{.longest_lifetime = 20s};
    PortLease lease(4000, {router.finder()});
    CHECK(lease.refresh() == 10s);
    router.longest_lifetime = 1h;
    CHECK(lease.refresh() == PortLease::renewal_interval);
}

TEST_CASE("a router whose address becomes private keeps no mapping") {
    FakeRouter router;
    PortLease lease(4000, {router.finder()});
    lease.refresh();
    router.outer = net::Address::v4({100, 64, 0, 9}, 0);
    lease.refresh();
    CHECK(lease.status().state == MappingState::PrivateRouter);
    CHECK(lease.status().outer == router.outer);
    CHECK(router.mappings.empty());
}

TEST_CASE("a refusal is told rather than another protocol's silence, and retried ever less often") {
    FakeRouter router{.refusal = "its settings do not allow it"};
    PortLease lease(4000, {router.finder(), [] { return nullptr; }});
    for (const Duration pause : {5s, 10s, 20s, 40s, 60s, 60s}) {
        CHECK(lease.refresh() == pause);
    }
    CHECK(lease.status().state == MappingState::Refused);
    CHECK(lease.status().detail == router.refusal);
}

} // namespace
} // namespace mazewars::online
