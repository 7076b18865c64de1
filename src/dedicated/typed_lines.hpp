#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/base/time.hpp"

#include <memory>
#include <optional>
#include <string>

namespace mazewars::dedicated {

/// Lines from standard input, without waiting on it for ever. Make at most one in a program.
class TypedLines {
public:
    static constexpr std::size_t max_line_bytes = 4096;

    TypedLines();

    /// Nothing if no line comes in time, as is always so once the input has ended. A line over the
    /// limit is an error.
    [[nodiscard]] std::optional<Result<std::string>> next(Duration patience);

private:
    struct Mailbox;
    std::shared_ptr<Mailbox> mailbox_;
};

} // namespace mazewars::dedicated
