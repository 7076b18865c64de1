// Asynchronous host name resolution.
#pragma once

#include "mazewars/net/host_port.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace mazewars::net {

/// Resolves a name on its own thread, or a numeric address at once. The destructor abandons the
/// lookup without blocking.
class AsyncResolver {
public:
    explicit AsyncResolver(const HostPort& name);

    /// Nothing until the answer is in. Success holds at least one address.
    [[nodiscard]] std::optional<Result<std::vector<Address>>> poll() const;

private:
    struct Answer;
    std::shared_ptr<Answer> answer_;
};

/// Blocks until the name is resolved or `give_up`, which is polled every 5 ms, returns true.
Result<std::vector<Address>> resolve(const HostPort& name, const std::function<bool()>& give_up);

} // namespace mazewars::net
