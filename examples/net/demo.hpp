// What the demos share: their command lines, and how they open a socket.
#pragma once

#include <mazewars/net/udp_endpoint.hpp>

#include <charconv>
#include <cstdlib>
#include <iostream>

namespace net = mazewars::net;
using namespace std::chrono_literals;

[[noreturn]] inline void die(std::string_view why) {
    std::cerr << why << '\n';
    std::exit(EXIT_FAILURE);
}

template <typename T>
T or_die(mazewars::Result<T> result) {
    if (!result) {
        die(result.error().message);
    }
    return *std::move(result);
}

inline std::size_t number_up_to(std::size_t most, std::string_view text) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number > most) {
        die('"' + std::string(text) + "\" is not a number from 0 to " + std::to_string(most));
    }
    return number;
}

/// Reads `PORT`, and listens there.
inline net::UdpEndpoint open_server(int argc, char** argv, net::ProtocolId protocol) {
    if (argc != 2) {
        die("usage: " + std::string(argv[0]) + " PORT");
    }
    const auto port = static_cast<std::uint16_t>(number_up_to(65535, argv[1]));
    auto endpoint = or_die(net::UdpEndpoint::open({.port = port}, {.protocol = protocol}));
    std::cerr << "Listening on UDP port " << endpoint.local_address().port << '\n';
    return endpoint;
}

struct ClientOptions {
    std::string address;
    std::size_t messages = 100;
    std::size_t bytes = 100;

    /// Reads `ADDRESS [--messages N] [--bytes B]`.
    ClientOptions(int argc, char** argv, std::size_t most_bytes) {
        const std::string usage =
            "usage: " + std::string(argv[0]) + " HOST:PORT [--messages N] [--bytes B]";
        for (int place = 1; place < argc; ++place) {
            const std::string_view word = argv[place];
            if (word == "--messages" && place + 1 < argc) {
                messages = number_up_to(UINT32_MAX, argv[++place]);
            } else if (word == "--bytes" && place + 1 < argc) {
                bytes = number_up_to(most_bytes, argv[++place]);
            } else if (address.empty() && !word.starts_with('-')) {
                address = word;
            } else {
                die(usage);
            }
        }
        if (address.empty()) {
            die(usage);
        }
    }

    /// How many messages may await their echo. The server must hold those, within its own backlog.
    [[nodiscard]] std::size_t window() const {
        return 1 + net::max_backlog_bytes / 2 / (bytes + 16);
    }

    /// Each message has its own contents, so that any disorder shows.
    [[nodiscard]] mazewars::Bytes contents(std::size_t number) const {
        mazewars::Bytes made(bytes);
        for (std::size_t place = 0; place < bytes; ++place) {
            made[place] = static_cast<std::uint8_t>((number >> place % 4 * 8) + place % 251);
        }
        return made;
    }
};
