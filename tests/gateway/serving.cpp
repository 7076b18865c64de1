// A real gateway on loopback, with stand-ins for the page's files.
#ifdef __linux__

#include "gateway/browser.hpp"
#include "mazewars/base/bounded_queue.hpp"
#include "mazewars/gateway/gateway.hpp"
#include "support/catch.hpp"
#include "support/eventually.hpp"
#include "support/scratch_folder.hpp"

#include <list>

using namespace mazewars;
using test::Browser;

namespace {

bool says(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

struct Site {
    explicit Site(const gateway::GatewayLimits& limits = {}) {
        for (const auto& [name, text] : {std::pair<Path, std::string>{"index.html", "<html>"},
                                         {"mazewars.wasm.gz", wasm},
                                         {"secret.txt", "secret"}}) {
            REQUIRE(write_file(folder / name, bytes_of(text)));
        }
        auto opened = gateway::open_gateway({net::Address::loopback(0), folder.path(), limits},
                                            [this](const auto& arrivals) {
                                                for (const net::Arrival& arrival : arrivals) {
                                                    static_cast<void>(heard.push(arrival.datagram));
                                                }
                                                return read_clock() + 33ms;
                                            });
        REQUIRE(opened);
        gateway = std::move(*opened);
        port = gateway->port();
    }

    net::Datagram next_heard() {
        std::vector<net::Datagram> taken;
        REQUIRE(test::eventually([&] { return !(taken = heard.take(1)).empty(); }));
        return taken.front();
    }

    /// Returns once the gateway has it as a guest.
    void admit(const Browser& browser) {
        REQUIRE(says(browser.upgrade(), " 101 "));
        browser.send("hello");
        REQUIRE(text_of(next_heard().bytes) == "hello");
    }

    void send(const Browser& to, std::string_view text) const {
        gateway->send({{to.address(), Bytes(text.begin(), text.end())}});
    }

    std::string wasm = std::string(3'000'000, 'w') + "end";
    test::ScratchFolder folder;
    BoundedQueue<net::Datagram> heard{4096};
    std::unique_ptr<gateway::Gateway> gateway;
    std::uint16_t port = 0;
};

std::size_t close_code(const Browser& browser) {
    const Browser::Frame frame = browser.receive();
    return frame.opcode == Browser::Opcode::Close && frame.payload.size() >= 2
               ? Browser::big_endian(frame.payload)
               : 0;
}

} // namespace

TEST_CASE("the page is served whole, compressed where it is stored so, and once", "[threads]") {
    const Site site;
    const Browser browser(site.port);
    CHECK(says(browser.request("GET /?name=Ann"), "Content-Type: text/html"));
    CHECK(browser.read(6) == "<html>");

    const std::string head = browser.request("GET /mazewars.wasm");
    CHECK(says(head, "Content-Type: application/wasm"));
    CHECK(says(head, "Content-Encoding: gzip"));
    CHECK((browser.read(site.wasm.size()) == site.wasm));

    const std::size_t tag = head.find("ETag: ") + 6;
    const std::string etag = head.substr(tag, head.find('\n', tag) + 1 - tag);
    CHECK(says(browser.request("GET /mazewars.wasm", "If-None-Match: " + etag), " 304 "));
    CHECK(says(browser.request("HEAD /index.html"), "Content-Length: 6"));
    CHECK(browser.request("GET /", "If-None-Match: " + etag).starts_with("HTTP/1.1 200"));
}

TEST_CASE("nothing is served but the listed names", "[threads]") {
    const Site site;
    for (const char* line : {"GET /secret.txt", "GET /../secret.txt", "GET /%2e%2e/secret.txt",
                             "GET /mazewars.wasm.gz", "GET /page.js", "GET /play", "POST /",
                             "DELETE /index.html", "CONNECT game.test:80", "nonsense"}) {
        CAPTURE(line);
        const Browser browser(site.port);
        CHECK_FALSE(says(browser.request(line), " 200 "));
        CHECK(browser.is_hung_up_on());
    }
    CHECK_FALSE(
        says(Browser(site.port).request("GET /", "Cookie: " + std::string(9000, 'c') + "\r\n"),
             " 200 "));
}

TEST_CASE("a gateway that cannot open says what to do", "[threads]") {
    Site site;
    const test::ScratchFolder empty;
    CHECK(says(gateway::open_gateway({net::Address::loopback(0), empty.path()}, {}).error().message,
               "scripts/web.sh"));
    const gateway::GatewayOptions same{net::Address::loopback(site.port), site.folder.path()};
    CHECK(says(gateway::open_gateway(same, {}).error().message,
               fmt::format("TCP port {}", site.port)));

    const Browser guest(site.port);
    site.admit(guest);
    site.send(guest, "goodbye");
    site.gateway.reset();
    CHECK(guest.receive().payload == "goodbye");
    CHECK(guest.is_hung_up_on());
    CHECK(gateway::open_gateway(same, [](const auto&) { return std::nullopt; }));
}

TEST_CASE("each message is one datagram, under its guest's own address", "[threads]") {
    Site site;
    const Browser ann(site.port);
    const Browser bob(site.port);
    site.admit(ann);
    site.admit(bob);
    bob.send(std::string(700, 'a'), Browser::Opcode::Binary, false);
    bob.send(std::string(500, 'b'), Browser::Opcode::Continuation);
    const net::Datagram heard = site.next_heard();
    CHECK(heard.address == bob.address());
    CHECK(heard.local == gateway::by_gateway);
    CHECK(text_of(heard.bytes) == std::string(700, 'a') + std::string(500, 'b'));

    site.send(bob, "for Bob");
    CHECK(bob.receive().payload == "for Bob");
    site.send(ann, std::string(1200, 'x'));
    CHECK(ann.receive().payload == std::string(1200, 'x'));
}

TEST_CASE("a WebSocket is refused to another site's page, and at another path", "[threads]") {
    const Site site;
    CHECK(says(Browser(site.port).upgrade("Origin: http://other.test\r\n"), " 403 "));
    CHECK(says(Browser(site.port).upgrade("", "/other"), " 404 "));
    CHECK(says(Browser(site.port).upgrade("X-Forwarded-For: nobody\r\n"), " 400 "));
}

TEST_CASE("a guest who sends text, too much or too often is cut off", "[threads]") {
    Site site({.messages_per_second = 20});
    const Browser guest(site.port);
    site.admit(guest);
    SECTION("text") {
        guest.send("words", Browser::Opcode::Text);
        CHECK(close_code(guest) == 1003);
    }
    SECTION("one byte too many") {
        guest.send(std::string(1200, 'x'), Browser::Opcode::Binary, false);
        guest.send("x", Browser::Opcode::Continuation);
        CHECK(close_code(guest) == 1009);
    }
    SECTION("a flood") {
        for (int count = 0; count < 200; ++count) {
            guest.send("x");
        }
        CHECK(close_code(guest) == 1008);
        CHECK(site.heard.take().size() < 100);
    }
}

TEST_CASE("an address has only so many guests, also behind a proxy", "[threads]") {
    Site site({.guests_per_address = 2});
    std::list<Browser> guests;
    const auto join = [&](std::string_view ip) {
        return guests.emplace_back(site.port).upgrade(fmt::format("X-Forwarded-For: {}\r\n", ip));
    };
    CHECK(says(join("2001:db8::1"), " 101 "));
    CHECK(says(join("2001:db8::2"), " 101 "));
    CHECK(says(join("2001:db8::3"), " 503 "));
    CHECK(says(join("203.0.113.9"), " 101 "));
    guests.back().send("hello");
    CHECK(ip_text(site.next_heard().address) == "203.0.113.9");
    guests.pop_front();
    CHECK(test::eventually([&] { return says(join("2001:db8::3"), " 101 "); }));
}

TEST_CASE("whoever is too slow makes way for those who wait", "[threads]") {
    Site site({.connections = 4, .request_time = 1s, .silence = 1s});
    const Browser silent_guest(site.port);
    site.admit(silent_guest);
    const Browser mute(site.port);
    const Browser dribbling(site.port);
    dribbling.write("GET / HTTP/1.1\r\nCookie: ");
    CHECK(test::eventually([&] { return !dribbling.write("c"); }, 10s));
    CHECK(mute.is_hung_up_on());
    CHECK(silent_guest.is_hung_up_on());

    std::list<Browser> crowd;
    for (int count = 0; count < 8; ++count) {
        crowd.emplace_back(site.port);
    }
    CHECK(says(Browser(site.port).request("GET /"), " 200 "));
}

TEST_CASE("a guest who stops reading holds up nobody, and misses what went stale", "[threads]") {
    Site site;
    const Browser stalled(site.port);
    const Browser lively(site.port);
    site.admit(stalled);
    site.admit(lively);
    constexpr int sent = 4000;
    for (int round = 0; round < sent / 20; ++round) {
        site.gateway->send(std::vector(20, net::Datagram{stalled.address(), Bytes(1200)}));
        site.send(lively, "tick");
        REQUIRE(lively.receive().payload == "tick");
    }
    int received = 0;
    do {
        site.send(stalled, "fresh");
    } while (stalled.receive().payload != "fresh" && ++received < sent);
    CHECK(received < sent / 4);
}

#endif
