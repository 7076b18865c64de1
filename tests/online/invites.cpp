// Invites as chat programs and people pass them on, and what the host is told.

#include "mazewars/online/reachability.hpp"
#include "net/network.hpp"
#include "support/catch.hpp"

#include <fmt/ranges.h>

using namespace mazewars;
using namespace mazewars::online;

namespace {

net::Address ip_at(std::string_view ip, std::uint16_t port = 34254) {
    return net::parse_ip(ip).value().with_port(port);
}

Invite usual_invite() {
    return {GameId::of(test::identity_number(1).public_key(), 34254),
            {ip_at("203.0.113.7"), ip_at("192.168.1.20")},
            net::HostPort{"198.51.100.1", default_rendezvous_port}};
}

std::string told(const Reachability& status) {
    return fmt::format("{}", fmt::join(status.explain(), " "));
}

} // namespace

TEST_CASE("an invite of format 1 always reads the same") {
    const std::string text =
        "mazewars://join/077cr587vgextwmnjme2k1ee035g0w87030ag08m13336s01x4b8fer";
    CHECK(to_string(usual_invite()) == text);
    CHECK(*parse_invite(text) == usual_invite());
    CHECK(fingerprint(usual_invite().game) == fingerprint(test::identity_number(1).public_key()));
}

TEST_CASE("an invite carries every kind of address") {
    Invite invite = usual_invite();
    invite.addresses = {ip_at("2001:db8::7"), ip_at("2001:db8::8", 1), ip_at("10.0.0.1", 65535)};
    invite.rendezvous = GENERATE(std::optional<net::HostPort>(), net::HostPort{"2001:db8::1", 5},
                                 net::HostPort{"club.example", default_rendezvous_port},
                                 net::HostPort{std::string(253, 'a'), 7});
    CHECK(*parse_invite(to_string(invite)) == invite);
    CHECK(*parse_server_address(to_string(invite)) == ServerAddress(invite));
}

TEST_CASE("an invite survives what chat programs and people do to it") {
    const std::string link = to_string(usual_invite());
    std::string shouted = link;
    std::ranges::transform(link, shouted.begin(), [](char letter) {
        return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    });
    std::string misread = link;
    std::ranges::replace(misread, '0', 'O');
    std::ranges::replace(misread, '1', 'l');
    const auto broken_by = [&](const std::string& gap) {
        return link.substr(0, 40) + gap + link.substr(40);
    };
    for (const std::string& text :
         {shouted, misread, link + "/", link + "\r\n", "\uFEFF " + link, "<" + link + ">",
          "\u201C" + link + "\u201D.", "Join us: " + link + " and bring snacks",
          "[here](" + link + ")", "`" + link + "`", broken_by("\n"), broken_by("\r\n> "),
          broken_by("\u200B"), broken_by("\u00AD"), broken_by("-\n")}) {
        CAPTURE(text);
        const Result<ServerAddress> read = parse_server_address(text);
        REQUIRE(read);
        CHECK(*read == ServerAddress(usual_invite()));
    }
}

TEST_CASE("a damaged invite is refused, and never read as another") {
    const std::string link = to_string(usual_invite());
    for (std::size_t place = link.rfind('/') + 1; place < link.size(); ++place) {
        std::string swapped = link;
        std::swap(swapped[place - 1], swapped[place]);
        std::vector<std::string> damaged{swapped, std::string(link).erase(place, 1)};
        for (const char digit : std::string_view("0123456789abcdefghjkmnpqrstvwxyz")) {
            damaged.push_back(std::string(link).replace(place, 1, 1, digit));
        }
        for (const std::string& text : damaged) {
            const Result<Invite> read = parse_invite(text);
            REQUIRE((!read || *read == usual_invite()));
        }
        CHECK_THAT(parse_server_address(link.substr(0, place)).error().message,
                   mentions("cut short"));
    }
}

TEST_CASE("a plain address is still one, even for a machine that is called mazewars") {
    CHECK(*parse_server_address("mazewars:4000") == ServerAddress(net::HostPort{"mazewars", 4000}));
    CHECK(parse_rendezvous_address("club.example")->port == default_rendezvous_port);
    CHECK(*parse_rendezvous_address(to_string(usual_invite())) == usual_invite().rendezvous);
}

TEST_CASE("a host is told what worked, and what to do if nothing did") {
    using State = PortMapping::State;
    Reachability status{.local_addresses = {ip_at("192.168.1.20"), ip_at("10.0.0.1"),
                                            ip_at("172.17.0.1"), ip_at("fd00::1"),
                                            ip_at("2001:db8::7")},
                        .mapping = PortMapping{}};
    CHECK_FALSE(status.settled());
    const std::vector at_home{ip_at("2001:db8::7"), ip_at("192.168.1.20"), ip_at("10.0.0.1")};

    status.mapping = {State::Mapped, ip_at("203.0.113.7", 4000), "UPnP"};
    CHECK(status.reachable());
    CHECK(status.invite().addresses.at(0) == status.mapping->outer);

    status.mapping = {State::PrivateRouter, ip_at("100.64.0.2")};
    CHECK_FALSE(status.reachable());
    CHECK(status.invite().addresses == at_home);
    CHECK_THAT(told(status), mentions("name a rendezvous service"));
    CHECK_THAT(told(status), !mentions("UPnP"));

    status.mapping = {State::NoRouter};
    status.options.rendezvous = {"club.example", 1};
    status.service = Reachability::Service::Failing;
    status.service_trouble = "it is full";
    CHECK_THAT(told(status), mentions("it is full") && mentions("turn on UPnP"));

    status.service = Reachability::Service::Registered;
    CHECK(status.reachable());
    CHECK_THAT(told(status), !mentions("only on your own network"));

    status.service_is_private = true;
    CHECK_FALSE(status.reachable());
    CHECK_THAT(told(status), mentions("by its public address"));
}
