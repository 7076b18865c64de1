#include "mazewars/gateway/gateway.hpp"

#ifdef MAZEWARS_HAS_LIBWEBSOCKETS

#include "gateway/web_connection.hpp"

#include <libwebsockets.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace mazewars::gateway {
namespace {

/// Waking is most of what a message costs, so guests are read in batches: this often, and once more
/// just before each tick. A command is no later for it, but its time of arrival is known only so
/// well.
constexpr Duration read_interval = 16ms;
constexpr Duration last_read_before_tick = 1ms;
/// For all guests together, should the thread fall behind.
constexpr std::size_t max_outgoing = 4096;

class WebSocketGateway final : public Gateway {
public:
    WebSocketGateway(WebPage page, const GatewayLimits& limits, Deliver deliver)
        : page_(std::move(page)), limits_(limits), deliver_(std::move(deliver)) {}
    ~WebSocketGateway() override;

    Status start(const net::Address& address);

    [[nodiscard]] std::uint16_t port() const override { return port_; }
    void send(std::vector<net::Datagram> datagrams) override;

private:
    static int on_event(lws* socket, lws_callback_reasons event, void* session, void* data,
                        std::size_t size);

    [[nodiscard]] bool listen(const net::Address& address, bool with_ipv6);
    void wake();
    void run();
    /// Waits until then for datagrams to send, and gives each to its guest. False once closing.
    [[nodiscard]] bool take_outgoing(Instant until);
    [[nodiscard]] bool accept(lws* socket);
    [[nodiscard]] bool has_room_for_guest(const net::Address& address) const;
    [[nodiscard]] bool handle(WebConnection& connection, lws_callback_reasons event, void* data,
                              std::size_t size);

    WebPage page_;
    GatewayLimits limits_;
    Deliver deliver_;
    std::array<lws_protocols, 2> protocols_{
        {{.name = "mazewars",
          .callback = on_event,
          .rx_buffer_size = 4096,
          .tx_packet_size = WebConnection::download_chunk_bytes}}};
    std::string interface_;
    lws_context* context_ = nullptr;
    std::uint16_t port_ = 0;

    // The gateway's thread alone.
    std::unordered_map<lws*, WebConnection> connections_;
    std::map<net::Address, WebConnection*> guests_;
    std::vector<net::Arrival> arrivals_;
    bool serving_files_ = false;
    bool carrying_play_ = false;

    // Between threads.
    std::mutex mutex_;
    std::condition_variable woken_;
    std::vector<net::Datagram> outgoing_;
    bool closing_ = false;
    std::thread thread_;
};

WebSocketGateway::~WebSocketGateway() {
    if (thread_.joinable()) {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
        }
        wake();
        thread_.join();
    }
    if (context_ != nullptr) {
        lws_context_destroy(context_);
    }
}

Status WebSocketGateway::start(const net::Address& address) {
    static std::once_flag quiet;
    std::call_once(quiet, [] { lws_set_log_level(0, nullptr); });

    lws_context_creation_info info{};
    info.user = this;
    info.uid = info.gid = static_cast<decltype(info.uid)>(-1);
    info.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS;
    // The library counts its listening sockets and its wake-up pipe.
    info.fd_limit_per_thread = limits_.connections + 3;
    info.max_http_header_data2 = limits_.header_bytes;
    info.timeout_secs = static_cast<unsigned>(limits_.request_time.count());
    context_ = lws_create_context(&info);

    const bool listening =
        context_ != nullptr && ((!address.is_v4() && listen(address, true)) ||
                                ((address.is_v4() || address.is_any()) && listen(address, false)));
    if (!listening) {
        return fail("cannot use TCP port {} for browsers: stop the program that has it, or choose "
                    "another port",
                    address.port);
    }
    thread_ = std::thread([this] { run(); });
    return {};
}

bool WebSocketGateway::listen(const net::Address& address, bool with_ipv6) {
    interface_ = net::ip_text(address);
    lws_context_creation_info info{};
    info.iface = address.is_any() ? nullptr : interface_.c_str();
    info.port = address.port;
    info.protocols = protocols_.data();
    info.options = LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (with_ipv6 ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6);
    info.timeout_secs_ah_idle = static_cast<unsigned>(limits_.request_time.count());
    info.keepalive_timeout = static_cast<int>(limits_.request_time.count());
    lws_vhost* const host = lws_create_vhost(context_, &info);
    port_ = host != nullptr ? static_cast<std::uint16_t>(lws_get_vhost_listen_port(host)) : 0;
    return host != nullptr;
}

void WebSocketGateway::send(std::vector<net::Datagram> datagrams) {
    {
        const std::lock_guard lock(mutex_);
        datagrams.resize(std::min(datagrams.size(), max_outgoing - outgoing_.size()));
        std::ranges::move(datagrams, std::back_inserter(outgoing_));
    }
    wake();
}

/// The thread is either sleeping or waiting in the library.
void WebSocketGateway::wake() {
    lws_cancel_service(context_);
    woken_.notify_one();
}

bool WebSocketGateway::take_outgoing(Instant until) {
    std::unique_lock lock(mutex_);
    woken_.wait_until(lock, until, [this] { return closing_ || !outgoing_.empty(); });
    std::vector<net::Datagram> datagrams = std::exchange(outgoing_, {});
    const bool open = !closing_;
    lock.unlock();

    const Instant now = read_clock();
    for (net::Datagram& datagram : datagrams) {
        if (const auto guest = guests_.find(datagram.address); guest != guests_.end()) {
            guest->second->send(std::move(datagram.bytes), now);
        }
    }
    return open;
}

void WebSocketGateway::run() {
    for (Instant sleep_until; take_outgoing(sleep_until);) {
        serving_files_ = carrying_play_ = false;
        lws_service(context_, 0);
        const std::optional<Instant> next_tick = deliver_(std::exchange(arrivals_, {}));
        sleep_until =
            next_tick && carrying_play_ && !serving_files_
                ? std::min(read_clock() + read_interval, *next_tick - last_read_before_tick)
                : Instant{};
    }
    // The server's last words. With a negative timeout the library does not wait for an event.
    lws_service(context_, -1);
}

int WebSocketGateway::on_event(lws* socket, lws_callback_reasons event, void* /*session*/,
                               void* data, std::size_t size) {
    if (socket == nullptr) {
        return 0;
    }
    auto& self = *static_cast<WebSocketGateway*>(lws_context_user(lws_get_context(socket)));
    if (event == LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED) {
        return self.accept(socket) ? 0 : -1;
    }
    const auto found = self.connections_.find(socket);
    if (found == self.connections_.end()) {
        return 0;
    }
    WebConnection& connection = found->second;
    if (event == LWS_CALLBACK_WSI_DESTROY) {
        std::erase_if(self.guests_, [&](const auto& guest) { return guest.second == &connection; });
        self.connections_.erase(found);
        return 0;
    }
    return self.handle(connection, event, data, size) ? 0 : -1;
}

bool WebSocketGateway::accept(lws* socket) {
    serving_files_ = true;
    WebConnection connection(socket, limits_);
    const net::Address source = source_prefix_of(connection.address());
    const auto others = std::ranges::count(connections_, source, [](const auto& other) {
        return source_prefix_of(other.second.address());
    });
    if (others >= limits_.connections_per_address && !connection.address().is_loopback()) {
        return false;
    }
    connections_.emplace(socket, std::move(connection));
    return true;
}

bool WebSocketGateway::has_room_for_guest(const net::Address& address) const {
    const auto others =
        std::ranges::count(guests_, source_prefix_of(address),
                           [](const auto& guest) { return source_prefix_of(guest.first); });
    return others < limits_.guests_per_address && !guests_.contains(address);
}

bool WebSocketGateway::handle(WebConnection& connection, lws_callback_reasons event, void* data,
                              std::size_t size) {
    switch (event) {
    case LWS_CALLBACK_HTTP: serving_files_ = true; return connection.answer(page_);
    case LWS_CALLBACK_HTTP_WRITEABLE: serving_files_ = true; return connection.continue_download();
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return connection.upgrade(static_cast<const char*>(data)) &&
               (has_room_for_guest(connection.address()) ||
                connection.refuse(HTTP_STATUS_SERVICE_UNAVAILABLE));
    case LWS_CALLBACK_ESTABLISHED:
        connection.begin_play();
        guests_.emplace(connection.address(), &connection);
        return true;
    case LWS_CALLBACK_RECEIVE:
        carrying_play_ = true;
        return connection.receive({static_cast<const std::uint8_t*>(data), size}, read_clock(),
                                  arrivals_);
    case LWS_CALLBACK_SERVER_WRITEABLE: carrying_play_ = true; return connection.flush();
    // The library would let a request have a body, and CONNECT have a tunnel with no time limit.
    case LWS_CALLBACK_HTTP_BODY:
    case LWS_CALLBACK_RAW_ADOPT:
    case LWS_CALLBACK_RAW_RX: return false;
    default: return true;
    }
}

} // namespace

Result<std::unique_ptr<Gateway>> open_gateway(const GatewayOptions& options, Deliver deliver) {
    Result<WebPage> page = WebPage::load(options.page_folder);
    if (!page) {
        return page.error();
    }
    auto gateway =
        std::make_unique<WebSocketGateway>(std::move(*page), options.limits, std::move(deliver));
    if (const Status started = gateway->start(options.listen); !started) {
        return started.error();
    }
    return std::unique_ptr<Gateway>(std::move(gateway));
}

} // namespace mazewars::gateway

#else

namespace mazewars::gateway {

Result<std::unique_ptr<Gateway>> open_gateway(const GatewayOptions& options, Deliver /*deliver*/) {
    return check_page(options.page_folder).error();
}

} // namespace mazewars::gateway

#endif
