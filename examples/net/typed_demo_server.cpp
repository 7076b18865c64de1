// Greets each client, and returns each of its notes.    Usage: typed_demo_server PORT

#include "typed_demo.hpp"

int main(int argc, char** argv) {
    net::UdpEndpoint endpoint = open_server(argc, argv, typed_protocol);
    for (;;) {
        for (const net::Event& event : endpoint.service(1s)) {
            if (const auto* opened = std::get_if<net::Opened>(&event)) {
                const Welcome welcome{to_string(opened->address)};
                endpoint.send(opened->id, net::Delivery::Reliable, Messages::encode(welcome));
            } else if (const auto* received = std::get_if<net::Received>(&event)) {
                const auto message = Messages::decode(received->bytes);
                if (const Note* note = message ? std::get_if<Note>(&*message) : nullptr) {
                    endpoint.send(received->id, received->delivery, Messages::encode(*note));
                } else {
                    endpoint.close(received->id, 1, "That was no note.");
                }
            }
        }
    }
}
