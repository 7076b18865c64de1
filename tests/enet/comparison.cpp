// Measures the transport beside ENet, for docs/performance.md. Both run the same loops on real
// sockets, with the two ends on one thread.
// Usage: compare_enet [cpu|latency|bulk]...    All three unless some are named.

#include "enet/transports.hpp"

#include <algorithm>
#include <ctime>
#include <future>
#include <numeric>
#include <thread>

namespace mazewars::comparison {
namespace {

using enum net::Delivery;

constexpr auto ignore_message = [](ByteView) {};

Duration cpu_time() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * 1s + used.tv_nsec / 1000 * 1us;
}

template <typename Transport>
struct Pair {
    /// On bare loopback ENet keeps its larger packets; the lossy path carries only our size.
    explicit Pair(const std::optional<net::LinkConditions>& link = {}) {
        if (link) {
            path.emplace(*link, receiver.port());
        }
        sender.connect(path ? path->port() : receiver.port(),
                       path ? net::max_datagram_bytes : std::size_t{ENET_HOST_DEFAULT_MTU});
        while (!sender.connected() || !receiver.connected()) {
            step(ignore_message);
        }
    }

    void step(auto on_arrival) {
        sender.service(ignore_message);
        if (path) {
            path->service();
            std::this_thread::sleep_for(200us);
        }
        receiver.service(on_arrival);
    }

    Transport sender;
    Transport receiver;
    std::optional<LossyPath> path;
};

/// Reliable messages a second on `clock`, with at most `ahead` of them undelivered.
template <typename Transport>
double reliable_rate(Pair<Transport> pair, std::size_t bytes, std::size_t ahead, auto clock,
                     Duration time) {
    const Bytes message(bytes);
    std::size_t sent = 0;
    std::size_t arrived = 0;
    const auto start = clock();
    while (clock() - start < time) {
        for (; sent < arrived + ahead && pair.sender.can_send(bytes); ++sent) {
            pair.sender.send(Reliable, message);
        }
        pair.step([&](ByteView) { ++arrived; });
    }
    return static_cast<double>(arrived) / in_seconds(clock() - start);
}

/// ENet slows down with a long queue, so each transport gets the length that suits it best.
template <typename Transport>
double best_reliable_rate(std::size_t bytes) {
    double best = 0;
    for (const std::size_t kib : {4, 32, 256}) {
        const std::size_t ahead = std::max<std::size_t>(kib * 1024 / bytes, 1);
        best = std::max(best, reliable_rate(Pair<Transport>(), bytes, ahead, cpu_time, 300ms));
    }
    return best;
}

template <typename Transport>
double single_rate(std::size_t bytes) {
    return reliable_rate(Pair<Transport>(), bytes, 1, cpu_time, 300ms);
}

template <typename Transport>
double unreliable_rate(std::size_t bytes) {
    constexpr int batch = 50;
    Pair<Transport> pair;
    const Bytes message(bytes);
    double arrived = 0;
    const Duration start = cpu_time();
    while (cpu_time() - start < 300ms) {
        for (int count = 0; count < batch; ++count) {
            pair.sender.send(Unreliable, message);
        }
        pair.step([&](ByteView) { ++arrived; });
    }
    return arrived / in_seconds(cpu_time() - start);
}

void compare_cpu() {
    fmt::print("Messages a second of one core, which runs both ends: the median of 5 turns\n");
    const auto row = [](std::string_view what, std::size_t bytes, auto ours, auto theirs) {
        std::array<std::array<double, 5>, 2> rates{};
        for (std::size_t turn = 0; turn < rates[0].size(); ++turn) {
            rates[0].at(turn) = ours(bytes);
            rates[1].at(turn) = theirs(bytes);
        }
        std::ranges::for_each(rates, std::ranges::sort);
        fmt::print("  {:<24} {:>6} B   {} {:>9.0f}   {} {:>9.0f}   ratio {:.2f}\n", what, bytes,
                   Ours::name, rates[0][2], Enet::name, rates[1][2], rates[0][2] / rates[1][2]);
    };
    for (const std::size_t bytes : {32, 256, 1000, 65'536}) {
        row("reliable", bytes, best_reliable_rate<Ours>, best_reliable_rate<Enet>);
    }
    row("reliable, one at a time", 32, single_rate<Ours>, single_rate<Enet>);
    for (const std::size_t bytes : {32, 1000}) {
        row("unreliable", bytes, unreliable_rate<Ours>, unreliable_rate<Enet>);
    }
}

template <typename Transport>
std::string latency(const net::LinkConditions& link) {
    constexpr Duration interval = 16'667us;
    constexpr std::size_t warm_up = 180;
    constexpr std::size_t count = warm_up + 1800;
    Pair<Transport> pair(link);
    const Bytes message(32);
    std::vector<Instant> sent;
    std::vector<double> delays;
    for (Instant next = read_clock(); delays.size() < count;) {
        if (read_clock() >= next) {
            sent.push_back(read_clock());
            pair.sender.send(Reliable, message);
            next += interval;
        }
        pair.step([&](ByteView) {
            delays.push_back(1000 * in_seconds(read_clock() - sent[delays.size()]));
        });
    }
    delays.erase(delays.begin(), delays.begin() + warm_up);
    std::ranges::sort(delays);
    const double mean =
        std::reduce(delays.begin(), delays.end()) / static_cast<double>(delays.size());
    return fmt::format("mean {:>5.1f}  p99 {:>4.0f}  {:>3} B", mean,
                       delays[delays.size() * 99 / 100], pair.path->bytes_offered() / sent.size());
}

template <typename Transport>
std::string bulk(const net::LinkConditions& link) {
    return fmt::format("{:>5.0f} kB/s",
                       reliable_rate(Pair<Transport>(link), 1000, 500, read_clock, 10s));
}

/// All run at the same time, so that whatever else the machine does slows both transports.
void compare_on_links(auto ours, auto theirs) {
    const std::vector<net::LinkConditions> links{
        {25ms}, {25ms, 0ms, 0.02}, {25ms, 0ms, 0.1}, {50ms, 10ms, 0.05}};
    std::vector<std::future<std::string>> results;
    for (const net::LinkConditions& link : links) {
        results.push_back(std::async(std::launch::async, ours, link));
        results.push_back(std::async(std::launch::async, theirs, link));
    }
    for (std::size_t row = 0; row < links.size(); ++row) {
        fmt::print("  RTT {:>3} ms, jitter {:>2} ms, loss {:>2.0f}%   {} {}   {} {}\n",
                   2 * links[row].delay / 1ms, links[row].jitter / 1ms, 100 * links[row].loss,
                   Ours::name, results[2 * row].get(), Enet::name, results[2 * row + 1].get());
    }
}

void compare(std::vector<std::string_view> parts) {
    if (parts.empty()) {
        parts = {"cpu", "latency", "bulk"};
    }
    for (const std::string_view part : parts) {
        if (part == "cpu") {
            compare_cpu();
        } else if (part == "latency") {
            fmt::print("60 reliable messages of 32 B a second: ms one way, and wire bytes each\n");
            compare_on_links(latency<Ours>, latency<Enet>);
        } else if (part == "bulk") {
            fmt::print("Reliable messages of 1,000 B, as fast as they go for 10 s\n");
            compare_on_links(bulk<Ours>, bulk<Enet>);
        } else {
            throw std::runtime_error("usage: compare_enet [cpu|latency|bulk]...");
        }
    }
}

} // namespace
} // namespace mazewars::comparison

int main(int argc, char** argv) {
    try {
        enet_initialize();
        mazewars::comparison::compare({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return EXIT_FAILURE;
    }
}
