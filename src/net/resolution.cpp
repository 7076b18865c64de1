#include "mazewars/net/resolution.hpp"

#include "mazewars/base/time.hpp"
#include "net/system_sockets.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include <mutex>
#include <system_error>
#include <thread>

namespace mazewars::net {
namespace {

Result<std::vector<Address>> look_up(const HostPort& name) {
    using asio::ip::udp;
    // Not the sockets' shared context, which may be destroyed while this detached thread runs.
    asio::io_context context;
    asio::error_code error;
    const auto entries =
        udp::resolver(context).resolve(name.host, "", udp::resolver::flags(), error);
    std::vector<Address> addresses;
    for (const auto& entry : entries) {
        if (const auto address = address_of(entry.endpoint().data())) {
            addresses.push_back(address->with_port(name.port));
        }
    }
    if (addresses.empty()) {
        return fail("cannot find \"{}\": check the spelling and your network connection",
                    name.host);
    }
    return addresses;
}

} // namespace

struct AsyncResolver::Answer {
    std::mutex mutex;
    std::optional<Result<std::vector<Address>>> addresses;
};

AsyncResolver::AsyncResolver(const HostPort& name) : answer_(std::make_shared<Answer>()) {
    if (const auto ip = parse_ip(name.host)) {
        // A wildcard address means loopback here, since people copy it from a server's log.
        const Address address = ip->is_any() ? Address::loopback(0) : *ip;
        answer_->addresses = std::vector{address.with_port(name.port)};
        return;
    }
    // getaddrinfo cannot be cancelled, so the thread is detached.
    try {
        std::thread([answer = answer_, name] {
            auto addresses = look_up(name);
            const std::lock_guard lock(answer->mutex);
            answer->addresses = std::move(addresses);
        }).detach();
    } catch (const std::system_error& error) {
        answer_->addresses = fail("cannot look up \"{}\": {}", name.host, error.what());
    }
}

std::optional<Result<std::vector<Address>>> AsyncResolver::poll() const {
    const std::lock_guard lock(answer_->mutex);
    return answer_->addresses;
}

Result<std::vector<Address>> resolve(const HostPort& name, const std::function<bool()>& give_up) {
    const AsyncResolver resolution(name);
    while (!give_up()) {
        if (auto addresses = resolution.poll()) {
            return std::move(*addresses);
        }
        std::this_thread::sleep_for(5ms);
    }
    return fail("cannot find \"{}\" in time: check your network connection", name.host);
}

} // namespace mazewars::net
