#ifdef MAZEWARS_HAS_LIBWEBSOCKETS

#include "gateway/web_connection.hpp"

#include "gateway/headers.hpp"
#include "mazewars/net/transport.hpp"

#include <libwebsockets.h>

#include <algorithm>

#ifndef _WIN32
#include <netinet/tcp.h>
#endif

namespace mazewars::gateway {
namespace {

net::Address peer_of(lws* socket) {
    std::array<char, 64> ip{};
    lws_get_peer_simple(socket, ip.data(), ip.size());
    // Both families keep the port in the same place.
    sockaddr_in6 peer{};
    socklen_t size = sizeof peer;
    getpeername(lws_get_socket_fd(socket), reinterpret_cast<sockaddr*>(&peer), &size);
    return net::parse_ip(ip.data()).value_or(net::Address{}).with_port(ntohs(peer.sin6_port));
}

/// Empty if the request has none. Several of one name are joined by commas.
std::string header(lws* socket, lws_token_indexes name) {
    std::string value(lws_hdr_total_length(socket, name) + 2, '\0');
    value.resize(
        std::max(0, lws_hdr_copy(socket, value.data(), static_cast<int>(value.size()), name)));
    return value;
}

void set_option(lws* socket, int level, int name, int value) {
    setsockopt(lws_get_socket_fd(socket), level, name, reinterpret_cast<const char*>(&value),
               sizeof value);
}

void close_after(lws* socket, std::chrono::seconds time) {
    lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, static_cast<int>(time.count()));
}

bool close_with(lws* socket, lws_close_status status) {
    lws_close_reason(socket, status, nullptr, 0);
    return false;
}

} // namespace

WebConnection::WebConnection(lws* socket, const GatewayLimits& limits)
    : socket_(socket), limits_(&limits), address_(peer_of(socket)) {}

bool WebConnection::write(ByteView bytes, int kind) {
    // The library writes its framing in front of the payload.
    std::array<unsigned char, LWS_PRE + download_chunk_bytes> buffer;
    unsigned char* const payload = buffer.data() + LWS_PRE;
    const std::size_t size = std::min(bytes.size(), download_chunk_bytes);
    std::copy_n(bytes.begin(), size, payload);
    return lws_write(socket_, payload, size, static_cast<lws_write_protocol>(kind)) >= 0;
}

bool WebConnection::refuse(unsigned status) {
    lws_return_http_status(socket_, status, nullptr);
    return false;
}

bool WebConnection::answer(const WebPage& page) {
    const std::string get = header(socket_, WSI_TOKEN_GET_URI);
    const std::string path = get.empty() ? header(socket_, WSI_TOKEN_HEAD_URI) : get;
    const PageFile* const file = page.find(path);
    if (file == nullptr) {
        return refuse(path.empty() ? HTTP_STATUS_METHOD_NOT_ALLOWED : HTTP_STATUS_NOT_FOUND);
    }
    const bool cached = header(socket_, WSI_TOKEN_HTTP_IF_NONE_MATCH) == file->etag;
    const std::string head =
        fmt::format("HTTP/1.1 {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n{}ETag: {}\r\n"
                    "Cache-Control: no-cache\r\nX-Content-Type-Options: "
                    "nosniff\r\nX-Frame-Options: DENY\r\n\r\n",
                    cached ? "304 Not Modified" : "200 OK", file->content_type, file->body.size(),
                    file->gzipped ? "Content-Encoding: gzip\r\n" : "", file->etag);
    if (!write(bytes_of(head), LWS_WRITE_HTTP_HEADERS)) {
        return false;
    }
    if (cached || get.empty() || file->body.empty()) {
        return finish_response();
    }
    download_ = file->body;
    close_after(socket_, limits_->download_time);
    lws_callback_on_writable(socket_);
    return true;
}

bool WebConnection::continue_download() {
    if (download_.empty()) {
        return true;
    }
    const ByteView chunk = download_.first(std::min(download_.size(), download_chunk_bytes));
    download_ = download_.subspan(chunk.size());
    if (!write(chunk, download_.empty() ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP)) {
        return false;
    }
    if (download_.empty()) {
        return finish_response();
    }
    lws_callback_on_writable(socket_);
    return true;
}

bool WebConnection::finish_response() {
    return lws_http_transaction_completed(socket_) == 0;
}

bool WebConnection::upgrade(std::string_view protocol) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (!std::ranges::equal(protocol, std::string_view("websocket"), {}, lower) ||
        header(socket_, WSI_TOKEN_GET_URI) != "/play") {
        return refuse(HTTP_STATUS_NOT_FOUND);
    }
    if (!same_origin(header(socket_, WSI_TOKEN_ORIGIN), header(socket_, WSI_TOKEN_HOST))) {
        return refuse(HTTP_STATUS_FORBIDDEN);
    }
    const auto guest = guest_address(address_, header(socket_, WSI_TOKEN_X_FORWARDED_FOR));
    if (!guest) {
        return refuse(HTTP_STATUS_BAD_REQUEST);
    }
    address_ = *guest;
    return true;
}

void WebConnection::begin_play() {
    // What the system has taken can no longer be dropped, so it is to take little.
    set_option(socket_, SOL_SOCKET, SO_SNDBUF, 32 * 1024);
#ifdef TCP_NOTSENT_LOWAT
    set_option(socket_, IPPROTO_TCP, TCP_NOTSENT_LOWAT, 512);
#endif
    close_after(socket_, limits_->silence);
}

bool WebConnection::receive(ByteView part, Instant now, std::vector<net::Arrival>& arrivals) {
    if (lws_frame_is_binary(socket_) == 0) {
        return close_with(socket_, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE);
    }
    const std::size_t to_come = lws_remaining_packet_payload(socket_);
    if (to_come > net::max_datagram_bytes ||
        message_.size() + part.size() + to_come > net::max_datagram_bytes) {
        return close_with(socket_, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
    }
    message_.insert(message_.end(), part.begin(), part.end());
    if (to_come > 0 || lws_is_final_fragment(socket_) == 0) {
        return true;
    }
    if (now - second_began_ >= 1s) {
        second_began_ = now;
        messages_this_second_ = 0;
        close_after(socket_, limits_->silence);
    }
    if (++messages_this_second_ > limits_->messages_per_second) {
        return close_with(socket_, LWS_CLOSE_STATUS_POLICY_VIOLATION);
    }
    arrivals.push_back({{address_, std::exchange(message_, {}), by_gateway}, now});
    return true;
}

void WebConnection::send(Bytes datagram, Instant now) {
    outbox_.push(std::move(datagram), now);
    lws_callback_on_writable(socket_);
}

bool WebConnection::flush() {
    while (const std::optional<Bytes> datagram = outbox_.pop()) {
        if (!write(*datagram, LWS_WRITE_BINARY)) {
            return false;
        }
        if (!outbox_.empty() && lws_send_pipe_choked(socket_) != 0) {
            lws_callback_on_writable(socket_);
            break;
        }
    }
    return true;
}

} // namespace mazewars::gateway

#endif
