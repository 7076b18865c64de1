// Sends notes to typed_demo_server, and checks that each comes back whole and in order.
// Usage: typed_demo_client HOST:PORT [--messages N] [--bytes B]

#include "typed_demo.hpp"

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only a bug throws.
    const std::size_t overhead = Messages::encode(Note{}).size();
    const ClientOptions options(argc, argv, net::max_reliable_bytes - overhead);
    const auto note = [&](std::uint32_t number) { return Note{number, options.contents(number)}; };
    auto endpoint =
        or_die(net::UdpEndpoint::open({}, {.protocol = typed_protocol, .max_incoming = 0}));
    const net::ConnectionHandle server = or_die(endpoint.connect(options.address));

    bool welcomed = false;
    std::uint32_t sent = 0;
    std::uint32_t echoed = 0;
    while (!welcomed || echoed < options.messages) {
        while (sent < std::min(options.messages, echoed + options.window()) &&
               endpoint.can_send(server, overhead + options.bytes)) {
            endpoint.send(server, net::Delivery::Reliable, Messages::encode(note(sent++)));
        }
        for (const net::Event& event : endpoint.service(1s)) {
            if (const auto* closed = std::get_if<net::Closed>(&event)) {
                die("Disconnected. " + closed->reason.text);
            } else if (const auto* received = std::get_if<net::Received>(&event)) {
                const auto message = Messages::decode(received->bytes);
                if (!message) {
                    die("The server sent something that is no message.");
                } else if (const auto* welcome = std::get_if<Welcome>(&*message)) {
                    welcomed = true;
                    std::cout << "The server sees this client as " << welcome->seen_as << ".\n";
                } else if (std::get<Note>(*message) != note(echoed++)) {
                    die("A note came back changed, or out of order.");
                }
            }
        }
    }
    std::cout << echoed << " messages came back.\n";
    endpoint.close(server, 0, "done");
}
