// Sends reliable messages to demo_server, and checks that each comes back whole and in order.
// Usage: demo_client HOST:PORT [--messages N] [--bytes B]

#include "demo.hpp"

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only a bug throws.
    const ClientOptions options(argc, argv, net::max_reliable_bytes);
    auto endpoint = or_die(net::UdpEndpoint::open({}, {.protocol = 1, .max_incoming = 0}));
    const net::ConnectionHandle server = or_die(endpoint.connect(options.address));

    std::size_t sent = 0;
    std::size_t echoed = 0;
    while (echoed < options.messages || !endpoint.stats(server)) {
        while (sent < std::min(options.messages, echoed + options.window()) &&
               endpoint.can_send(server, options.bytes)) {
            endpoint.send(server, net::Delivery::Reliable, options.contents(sent++));
        }
        for (const net::Event& event : endpoint.service(1s)) {
            if (const auto* closed = std::get_if<net::Closed>(&event)) {
                die("Disconnected. " + closed->reason.text);
            }
            const auto* message = std::get_if<net::Received>(&event);
            if (message != nullptr && message->bytes != options.contents(echoed++)) {
                die("A message came back changed, or out of order.");
            }
        }
    }
    std::cout << echoed << " messages came back. The round trip is "
              << endpoint.stats(server)->round_trip / 1.0ms << " ms.\n";
    endpoint.close(server, 0, "done");
}
