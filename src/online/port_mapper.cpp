#include "mazewars/online/port_mapper.hpp"

#include "online/port_lease.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace mazewars::online {

bool is_public(const net::Address& address) {
    if (!address.is_v4()) {
        // Global unicast is 2000::/3.
        return (address.ip[0] & 0xe0) == 0x20;
    }
    struct Prefix {
        std::uint8_t first, second;
        int bits;
    };
    // "This network", private, shared, loopback, link-local, benchmarking, multicast and reserved.
    static constexpr std::array<Prefix, 9> unrouted{{{0, 0, 8},
                                                     {10, 0, 8},
                                                     {172, 16, 12},
                                                     {192, 168, 16},
                                                     {100, 64, 10},
                                                     {127, 0, 8},
                                                     {169, 254, 16},
                                                     {198, 18, 15},
                                                     {224, 0, 3}}};
    const int high = address.ip[12] << 8 | address.ip[13];
    // 192.0.0.0/24 is what a router has towards a DS-Lite carrier.
    const bool ds_lite = high == 192 << 8 && address.ip[14] == 0;
    return !ds_lite && std::ranges::none_of(unrouted, [&](const Prefix& prefix) {
        return (high ^ (prefix.first << 8 | prefix.second)) >> (16 - prefix.bits) == 0;
    });
}

/// The libraries' calls cannot be cancelled, so the thread is detached, and shares this with its
/// owner. It touches nothing else, and so may be running still when the program ends.
class PortMapper::Worker {
public:
    void run(std::uint16_t port) {
        PortLease lease(port, {[this] { return find(find_nat_pmp_gateway); },
                               [this] { return find(find_upnp_gateway); }});
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            lock.unlock();
            const Duration pause = lease.refresh();
            lock.lock();
            status_ = lease.status();
            changed_.wait_for(lock, pause, [this] { return stopping_; });
        }
        lock.unlock();
        lease.release();
        set_holds_nothing(true);
    }

    void stop() {
        std::unique_lock lock(mutex_);
        stopping_ = true;
        changed_.notify_all();
        changed_.wait_for(lock, 1s, [this] { return holds_nothing_; });
    }

    [[nodiscard]] PortMapping status() const {
        const std::lock_guard lock(mutex_);
        return status_;
    }

private:
    /// No mapping is held during discovery, so `stop` need not wait for it, and none is made after.
    std::unique_ptr<NatGateway> find(const PortLease::Finder& finder) {
        if (!set_holds_nothing(true)) {
            return nullptr;
        }
        auto gateway = finder();
        return set_holds_nothing(false) ? std::move(gateway) : nullptr;
    }

    /// Gives whether to go on.
    bool set_holds_nothing(bool nothing) {
        const std::lock_guard lock(mutex_);
        holds_nothing_ = nothing;
        changed_.notify_all();
        return !stopping_;
    }

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    PortMapping status_;
    bool stopping_ = false;
    bool holds_nothing_ = true;
};

PortMapper::PortMapper(std::uint16_t udp_port) : worker_(std::make_shared<Worker>()) {
    std::thread([worker = worker_, udp_port] { worker->run(udp_port); }).detach();
}

PortMapper::~PortMapper() {
    worker_->stop();
}

PortMapping PortMapper::status() const {
    return worker_->status();
}

} // namespace mazewars::online
