#include "mazewars/server/hosting.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/gateway/gateway.hpp"
#include "mazewars/net/status.hpp"
#include "mazewars/online/internet_host.hpp"
#include "mazewars/replay/writer.hpp"
#include "mazewars/server/ban_file.hpp"
#include "server/disk_worker.hpp"
#include "server/read_tick_sync.hpp"
#include "server/receive_queue.hpp"
#include "server/tick_scheduler.hpp"

#include <future>

namespace mazewars::server {
namespace {

constexpr Duration disconnect_timeout = 1s;
constexpr std::size_t read_batch = 1024;

/// The read thread sleeps only where the kernel timestamps each datagram, and for no longer than it
/// takes this many to come: the socket's buffer holds several times more.
constexpr bool reads_by_the_tick = net::UdpSocket::has_kernel_timestamps;
constexpr std::int64_t datagrams_per_sleep = 96;
constexpr Duration read_sync_timeout = 5ms;

std::optional<net::UdpSocket> open_search_socket(const HostingOptions& options) {
    if (!options.discovery || options.listen.port == net::discovery_port) {
        return std::nullopt;
    }
    auto socket = net::UdpSocket::open({.port = net::discovery_port}, net::UdpSocket::Port::Shared);
    if (!socket) {
        log::warning("searches of the local network may miss this server: {}",
                     socket.error().message);
        return std::nullopt;
    }
    return std::move(*socket);
}

/// Removes and gives those that are to leave from `local`.
std::vector<net::Datagram> take_from(std::vector<net::Datagram>& datagrams,
                                     const net::Address& local) {
    const auto taken = std::ranges::stable_partition(
        datagrams, [&](const net::Datagram& datagram) { return datagram.local != local; });
    std::vector<net::Datagram> result(std::move_iterator(taken.begin()),
                                      std::move_iterator(taken.end()));
    datagrams.erase(taken.begin(), taken.end());
    return result;
}

} // namespace

class Hosting::State {
public:
    State(HostingOptions options, const net::Identity& identity, net::UdpSocket socket)
        : options_(std::move(options)), socket_(std::move(socket)),
          search_socket_(open_search_socket(options_)), stored_bans_(options_.config.bans),
          server_(options_.config, identity), receive_queue_(server_.packet_filter()),
          internet_(identity, protocol::protocol_id, socket_.local_address()) {}

    ~State() { finish(); }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

private:
    friend class Hosting;

    void read();
    void play();
    void write();

    void take_searches();
    std::size_t sort(std::vector<net::Arrival> arrivals);
    void send(std::vector<net::Datagram> datagrams);
    void replace_gateway(std::unique_ptr<gateway::Gateway> gateway);
    void keep_time(TickScheduler& scheduler, Instant now);
    bool tick(Instant now);
    void store(TickOutput& output);
    void run_jobs();
    void stop(std::string why);
    void finish();

    HostingOptions options_;
    net::UdpSocket socket_;
    std::optional<net::UdpSocket> search_socket_;

    // The DiskWorker's thread alone.
    std::vector<Ban> stored_bans_;

    // The gameplay thread alone.
    Server server_;
    TickStats tick_stats_;
    int matches_played_ = 0;
    std::chrono::sys_seconds match_started_at_;
    std::optional<Instant> stop_by_;

    // Between threads.
    ReceiveQueue receive_queue_;
    online::InternetHost internet_;
    BoundedQueue<std::vector<net::Datagram>> send_queue_{8};
    BoundedQueue<std::packaged_task<Status(Server&)>> jobs_{64};
    BoundedQueue<std::string> stop_reason_{1};
    BoundedQueue<RemoteLine> remote_lines_{64};
    ReadTickSync read_sync_;
    std::atomic<bool> stopped_ = false;
    std::mutex gateway_mutex_;
    std::unique_ptr<gateway::Gateway> gateway_;
    DiskWorker disk_;
    replay::Writer replays_{options_.record_folder,
                            [this](Error failure) { disk_.report(std::move(failure)); },
                            options_.most_recorded_bytes};

    // Last, so that all they use exists when they start.
    std::thread read_thread_{[this] { read(); }};
    std::thread gameplay_thread_{[this] { play(); }};
    std::thread write_thread_{[this] { write(); }};
};

void Hosting::State::read() {
    std::vector<net::UdpSocket*> sockets{&socket_};
    if (search_socket_) {
        sockets.push_back(&*search_socket_);
    }
    std::optional<Duration> timeout = 0s;
    for (Instant last = read_clock(); !stopped_;) {
        const std::vector<bool> ready = net::UdpSocket::wait_for_any(sockets, timeout);
        const Instant now = read_clock();
        if (search_socket_ && ready.back()) {
            take_searches();
        }
        const auto count =
            static_cast<std::int64_t>(sort(internet_.unwrap(socket_.receive(read_batch))));
        const std::optional<Instant> next_tick = read_sync_.note_reading(now);
        const Duration longest_sleep =
            (now - std::exchange(last, now)) * datagrams_per_sleep / (count + 1);
        timeout.reset();
        // This thread has the timers of the service's connection, since an empty server sleeps.
        if (internet_.online()) {
            socket_.send(internet_.wrap({}));
            timeout = online::InternetHost::timer_interval;
        }
        if (reads_by_the_tick && next_tick) {
            std::this_thread::sleep_until(std::min(*next_tick, now + longest_sleep));
            timeout = 0s;
        }
    }
}

void Hosting::State::take_searches() {
    auto arrivals = search_socket_->receive(ReceiveQueue::unconnected_per_tick);
    std::erase_if(arrivals,
                  [](const auto& arrival) { return !net::is_discovery(arrival.datagram.bytes); });
    if (!options_.listen.is_any()) {
        // The answers have to come from the one address where the game is.
        for (auto& arrival : arrivals) {
            arrival.datagram.local = {};
        }
    }
    sort(std::move(arrivals));
}

/// Gives how many there were.
std::size_t Hosting::State::sort(std::vector<net::Arrival> arrivals) {
    bool queued = false;
    for (auto& arrival : arrivals) {
        queued |= receive_queue_.offer(std::move(arrival));
    }
    if (queued) {
        read_sync_.wake();
    }
    return arrivals.size();
}

void Hosting::State::play() {
    TickScheduler scheduler(read_clock());
    for (;;) {
        if (reads_by_the_tick) {
            read_sync_.await_reading(scheduler.due(), scheduler.due() + read_sync_timeout);
        }
        std::this_thread::sleep_until(scheduler.due());
        const Instant now = read_clock();
        keep_time(scheduler, now);
        const bool busy = tick(now);
        if (stop_by_ && (server_.idle() || now >= *stop_by_)) {
            break;
        }
        if (!busy && server_.idle()) {
            read_sync_.sleep();
            scheduler = TickScheduler(std::max(read_clock(), scheduler.due()));
            socket_.wake();
        }
    }
    jobs_.close();
    run_jobs();
    send_queue_.close();
    stopped_ = true;
    socket_.wake();
}

void Hosting::State::keep_time(TickScheduler& scheduler, Instant now) {
    const Duration lateness = now - scheduler.due();
    const Tick missed = scheduler.begin_tick(now);
    ++tick_stats_.played;
    tick_stats_.missed += missed;
    tick_stats_.worst_lateness = std::max(tick_stats_.worst_lateness, lateness);
    if (missed > Tick(0)) {
        log::warning("the server stalled for {} ms: {} ticks were missed", lateness / 1ms,
                     missed.count());
    }
}

/// True if there were datagrams, and so may be more.
bool Hosting::State::tick(Instant now) {
    const auto arrivals = receive_queue_.take();
    for (const auto& [datagram, arrived] : arrivals) {
        server_.receive(datagram, arrived);
    }
    run_jobs();
    if (const auto reasons = stop_reason_.take(); !reasons.empty() && !stop_by_) {
        server_.shut_down(reasons.front());
        stop_by_ = now + disconnect_timeout;
    }
    TickOutput output = server_.tick(now);
    if (!output.datagrams.empty()) {
        // A write thread so far behind would only send stale datagrams, so these are dropped.
        static_cast<void>(send_queue_.push(std::move(output.datagrams)));
    }
    for (const RemoteLine& line : output.remote_lines) {
        if (!remote_lines_.push(line)) {
            server_.answer(line.from, fail("too many commands are waiting"));
        }
    }
    if (output.summary) {
        internet_.set_summary(std::move(*output.summary));
    }
    store(output);
    if (output.outcome && ++matches_played_ == options_.matches) {
        stop("The server has played its last match.");
    }
    return !arrivals.empty();
}

void Hosting::State::store(TickOutput& output) {
    const auto begins = [](const protocol::RoomEvent& event) {
        return std::holds_alternative<protocol::MatchBegan>(event);
    };
    if (std::ranges::any_of(output.events, begins)) {
        match_started_at_ = calendar_now();
    }
    if (output.outcome && options_.on_outcome) {
        MatchFacts facts{match_started_at_, output.frame ? replays_.latest_file() : Path()};
        disk_.submit([this, outcome = *output.outcome, facts = std::move(facts)] {
            return options_.on_outcome(outcome, facts);
        });
    }
    if (output.frame) {
        replays_.add(std::move(*output.frame));
    }
    if (output.bans && !options_.bans_file.empty()) {
        disk_.submit([this, bans = std::move(*output.bans)] {
            Status stored = store_bans(options_.bans_file, stored_bans_, bans);
            if (stored) {
                stored_bans_ = bans;
            }
            return stored;
        });
    }
}

void Hosting::State::run_jobs() {
    for (auto& job : jobs_.take()) {
        job(server_);
    }
}

void Hosting::State::write() {
    for (auto ticks = send_queue_.wait_and_take(); !ticks.empty();
         ticks = send_queue_.wait_and_take()) {
        for (auto& datagrams : ticks) {
            send(std::move(datagrams));
        }
    }
}

/// Each reply leaves by the way that its peer's datagrams came.
void Hosting::State::send(std::vector<net::Datagram> datagrams) {
    if (auto to_browsers = take_from(datagrams, gateway::by_gateway); !to_browsers.empty()) {
        const std::lock_guard lock(gateway_mutex_);
        if (gateway_) {
            gateway_->send(std::move(to_browsers));
        }
    }
    socket_.send(internet_.wrap(std::move(datagrams)));
}

void Hosting::State::replace_gateway(std::unique_ptr<gateway::Gateway> gateway) {
    // The old one ends with the parameter, so the write thread does not wait for that.
    const std::lock_guard lock(gateway_mutex_);
    gateway_.swap(gateway);
}

void Hosting::State::stop(std::string why) {
    if (stop_reason_.push(std::move(why))) {
        read_sync_.wake();
    }
}

void Hosting::State::finish() {
    stop("The host has left.");
    for (std::thread* const thread : {&gameplay_thread_, &read_thread_, &write_thread_}) {
        if (thread->joinable()) {
            thread->join();
        }
    }
    replace_gateway(nullptr);
    socket_.send(internet_.go_offline());
    replays_.finish();
    disk_.finish();
}

Path key_file(const Path& data_folder) {
    return data_folder / "server.key";
}

Result<Hosting> Hosting::start(HostingOptions options, const net::Identity& identity) {
    if (!options.bans_file.empty()) {
        auto bans = load_bans(options.bans_file);
        if (!bans) {
            return bans.error();
        }
        options.config.bans = std::move(*bans);
    }
    auto socket = net::UdpSocket::open(options.listen);
    if (!socket) {
        return socket.error();
    }
    const std::optional<Path> page = options.web_page;
    const std::optional<online::OnlineOptions> internet = options.internet;
    Hosting hosting(std::make_unique<State>(std::move(options), identity, std::move(*socket)));
    if (const Status admitted = page ? hosting.admit_browsers(*page) : Status{}; !admitted) {
        return admitted.error();
    }
    if (internet) {
        hosting.go_online(*internet);
    }
    return hosting;
}

Hosting::Hosting(std::unique_ptr<State> state) : state_(std::move(state)) {}
Hosting::~Hosting() = default;
Hosting::Hosting(Hosting&&) noexcept = default;
Hosting& Hosting::operator=(Hosting&&) noexcept = default;

net::Address Hosting::listen_address() const {
    return state_->socket_.local_address();
}

net::Address Hosting::own_address() const {
    const net::Address bound = listen_address();
    return bound.is_any() ? net::Address::loopback(bound.port) : bound;
}

std::vector<net::Address> Hosting::shareable_addresses() const {
    return online::shareable_addresses(listen_address());
}

Status Hosting::admit_browsers(const Path& page_folder) {
    if (admits_browsers()) {
        return {};
    }
    const net::Address listen = state_->options_.listen.with_port(listen_address().port);
    auto opened = gateway::open_gateway({listen, page_folder},
                                        [&state = *state_](std::vector<net::Arrival> arrivals) {
                                            state.sort(std::move(arrivals));
                                            return state.read_sync_.next_tick(read_clock());
                                        });
    if (!opened) {
        return opened.error();
    }
    state_->replace_gateway(std::move(*opened));
    return {};
}

void Hosting::shut_out_browsers() {
    state_->replace_gateway(nullptr);
}

bool Hosting::admits_browsers() const {
    const std::lock_guard lock(state_->gateway_mutex_);
    return state_->gateway_ != nullptr;
}

void Hosting::go_online(const online::OnlineOptions& options) {
    state_->internet_.go_online(options);
    state_->socket_.wake();
}

void Hosting::go_offline() {
    state_->socket_.send(state_->internet_.go_offline());
}

std::optional<online::Reachability> Hosting::online_status() const {
    return state_->internet_.online() ? std::optional(state_->internet_.status()) : std::nullopt;
}

online::Invite Hosting::invite() const {
    return state_->internet_.status().invite();
}

Status Hosting::run(const std::function<Status(Server&)>& job) {
    std::packaged_task<Status(Server&)> task(job);
    std::future<Status> done = task.get_future();
    if (!state_->jobs_.push(std::move(task))) {
        return fail("the server has stopped");
    }
    state_->read_sync_.wake();
    return done.get();
}

std::vector<RemoteLine> Hosting::take_remote_lines() {
    return state_->remote_lines_.take();
}

void Hosting::stop(std::string why) {
    state_->stop(std::move(why));
}

bool Hosting::stopped() const {
    return state_->stopped_;
}

void Hosting::finish() {
    state_->finish();
}

std::vector<Error> Hosting::take_failures() {
    return state_->disk_.take_failures();
}

std::uint64_t Hosting::dropped_unread() const {
    return state_->receive_queue_.dropped();
}

TickStats Hosting::tick_stats() const {
    return state_->tick_stats_;
}

} // namespace mazewars::server
