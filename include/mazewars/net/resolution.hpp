// From a host's name to its addresses.
#pragma once

#include "mazewars/net/address.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace mazewars::net {

/// Finds a host's addresses on a thread of its own; an address in digits needs none. Destroying it
/// gives up without waiting.
class Resolution {
public:
    explicit Resolution(const Endpoint& endpoint);

    /// Nothing until the answer is in. Success holds at least one address.
    [[nodiscard]] std::optional<Result<std::vector<Address>>> poll() const;

private:
    struct Answer;
    std::shared_ptr<Answer> answer_;
};

/// Waits for a Resolution, asking `give_up` many times a second.
Result<std::vector<Address>> resolve(const Endpoint& endpoint,
                                     const std::function<bool()>& give_up);

} // namespace mazewars::net
