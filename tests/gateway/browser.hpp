// As much of a browser as the gateway's tests need, on a blocking socket to loopback.
#pragma once

#include "mazewars/net/address.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>

namespace mazewars::test {

class Browser {
public:
    enum class Opcode : std::uint8_t { Continuation = 0, Text = 1, Binary = 2, Close = 8 };

    struct Frame {
        Opcode opcode = Opcode::Close;
        std::string payload;
    };

    explicit Browser(std::uint16_t port) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
        const timeval patience{30, 0};
        setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(port);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        connected_ = connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    }
    ~Browser() { close(socket_); }
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    [[nodiscard]] bool connected() const { return connected_; }

    [[nodiscard]] net::Address address() const {
        sockaddr_in own{};
        socklen_t size = sizeof own;
        getsockname(socket_, reinterpret_cast<sockaddr*>(&own), &size);
        return net::Address::loopback(ntohs(own.sin_port));
    }

    /// False once the gateway has hung up.
    bool write(std::string_view bytes) const {
        return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) > 0;
    }

    /// Fewer if the gateway hangs up.
    [[nodiscard]] std::string read(std::size_t count) const {
        std::string bytes(count, '\0');
        bytes.resize(
            count > 0 ? std::max<ssize_t>(0, recv(socket_, bytes.data(), count, MSG_WAITALL)) : 0);
        return bytes;
    }

    /// Reads to the end. False if the patience ran out first.
    [[nodiscard]] bool is_hung_up_on() const {
        std::array<char, 4096> ignored{};
        ssize_t count = 0;
        while ((count = recv(socket_, ignored.data(), ignored.size(), 0)) > 0) {
        }
        return count == 0 || errno == ECONNRESET;
    }

    /// Gives the response's status line and headers.
    std::string request(std::string_view line, std::string_view headers = {}) const {
        write(fmt::format("{} HTTP/1.1\r\nHost: game.test\r\n{}\r\n", line, headers));
        std::string head;
        for (std::string next; !head.ends_with("\r\n\r\n") && !(next = read(1)).empty();) {
            head += next;
        }
        return head;
    }

    std::string upgrade(std::string_view headers = "Origin: http://game.test\r\n",
                        std::string_view path = "/play") const {
        return request(fmt::format("GET {}", path),
                       fmt::format("Connection: Upgrade\r\nUpgrade: websocket\r\n"
                                   "Sec-WebSocket-Version: 13\r\n"
                                   "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n{}",
                                   headers));
    }

    /// With a mask of zeros.
    bool send(std::string_view payload, Opcode opcode = Opcode::Binary, bool final = true) const {
        std::string frame{static_cast<char>(static_cast<int>(opcode) | (final ? 0x80 : 0))};
        if (payload.size() < 126) {
            frame += static_cast<char>(0x80 | payload.size());
        } else {
            frame +=
                {'\xfe', static_cast<char>(payload.size() >> 8), static_cast<char>(payload.size())};
        }
        return write(frame.append(4, '\0').append(payload));
    }

    [[nodiscard]] Frame receive() const {
        const std::string head = read(2);
        if (head.size() < 2) {
            return {};
        }
        const std::size_t size = head[1] < 126 ? head[1] : big_endian(read(2));
        return {static_cast<Opcode>(head[0] & 0x0f), read(size)};
    }

    [[nodiscard]] static std::size_t big_endian(std::string_view two) {
        return static_cast<std::uint8_t>(two.at(0)) * 256U + static_cast<std::uint8_t>(two.at(1));
    }

private:
    int socket_;
    bool connected_ = false;
};

} // namespace mazewars::test
