// Echoes each message to its sender.    Usage: demo_server PORT

#include "demo.hpp"

int main(int argc, char** argv) {
    net::UdpEndpoint endpoint = open_server(argc, argv, /*protocol=*/1);
    for (;;) {
        for (const net::Event& event : endpoint.service(1s)) {
            if (const auto* opened = std::get_if<net::Opened>(&event)) {
                std::cerr << to_string(opened->address) << " connected\n";
            } else if (const auto* message = std::get_if<net::Received>(&event)) {
                endpoint.send(message->id, message->delivery, message->bytes);
            } else if (const auto* closed = std::get_if<net::Closed>(&event)) {
                std::cerr << "A client left: " << closed->reason.text << '\n';
            }
        }
    }
}
