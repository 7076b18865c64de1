#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>
#include <variant>

namespace mazewars {

/// An expected failure, in words that name the cause and what to do about it.
struct Error {
    std::string message;
};

template <typename... Args>
[[nodiscard]] Error fail(fmt::format_string<Args...> format, Args&&... args) {
    return {fmt::format(format, std::forward<Args>(args)...)};
}

/// A value, or the reason that there is none. Asking for the wrong one throws: it is a bug.
template <typename T>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    [[nodiscard]] bool ok() const { return state_.index() == 0; }
    explicit operator bool() const { return ok(); }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

/// The result of an action that yields nothing. `return {};` is success.
using Status = Result<std::monostate>;

} // namespace mazewars
