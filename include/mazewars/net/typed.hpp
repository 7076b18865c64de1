// Typed messages: plain structs in, bytes out, and back. It does no I/O and knows no connection.
//
//     struct Chat {
//         std::string text;
//         static auto fields(auto& self) { return std::tie(self.text); }
//     };
//     using Messages = MessageSet<Chat, Move>;
//
// A field is a bool, an integer, an enum, a float, a double, a `std::string`, a struct with
// `fields`, or a `std::vector`, `std::array` or `std::optional` of such. Use integers of a stated
// width. An empty struct needs no `fields`.
//
// A message is its type's place in the set, as a byte, and then its fields. Numbers are big-endian,
// a string or a vector begins with its length in 4 bytes, and an optional with a bool.
#pragma once

#include "mazewars/base/bytes.hpp"

#include <array>
#include <bit>
#include <concepts>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

namespace mazewars::net {

/// How deep vectors may lie within vectors. Only a type that holds itself can reach it.
inline constexpr int max_message_depth = 32;

namespace detail {

template <typename T>
concept Number = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::same_as<T, bool>;

/// The unsigned integer as wide as `T`.
template <Number T>
using BitsOf =
    std::tuple_element_t<std::countr_zero(sizeof(T)),
                         std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>>;

template <typename T>
concept Struct = std::is_empty_v<T> || requires(T& value) { T::fields(value); };

class FieldWriter {
public:
    Bytes bytes;

    void put(bool value) { bytes.push_back(value ? 1 : 0); }

    template <Number T>
    void put(T value) {
        for (std::size_t place = sizeof value; place-- > 0;) {
            bytes.push_back(
                static_cast<std::uint8_t>(std::bit_cast<BitsOf<T>>(value) >> 8 * place));
        }
    }

    void put(const std::string& text) {
        put(static_cast<std::uint32_t>(text.size()));
        bytes.insert(bytes.end(), text.begin(), text.end());
    }

    template <typename T>
    void put(const std::vector<T>& items) {
        put(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) {
            put(item);
        }
    }

    template <typename T, std::size_t Size>
    void put(const std::array<T, Size>& items) {
        for (const T& item : items) {
            put(item);
        }
    }

    template <typename T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) {
            put(*value);
        }
    }

    template <Struct T>
    void put([[maybe_unused]] const T& value) {
        if constexpr (!std::is_empty_v<T>) {
            std::apply([this](const auto&... field) { (this->put(field), ...); }, T::fields(value));
        }
    }
};

/// Each `get` is false if the input is malformed. Nothing is allocated ahead of the bytes for it.
class FieldReader {
public:
    explicit FieldReader(ByteView bytes) : rest_(bytes) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    bool get(bool& value) {
        std::uint8_t byte = 0;
        const bool read = get(byte);
        value = byte == 1;
        return read && byte <= 1;
    }

    template <Number T>
    bool get(T& value) {
        if (rest_.size() < sizeof value) {
            return false;
        }
        std::uint64_t bits = 0;
        for (const std::uint8_t byte : take(sizeof value)) {
            bits = bits << 8 | byte;
        }
        value = std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
        return true;
    }

    bool get(std::string& text) {
        std::uint32_t size = 0;
        if (!get(size) || size > rest_.size()) {
            return false;
        }
        text = text_of(take(size));
        return true;
    }

    template <typename T>
    bool get(std::vector<T>& items) {
        static_assert(!std::is_empty_v<T>, "send a count instead of a vector of empty structs");
        std::uint32_t count = 0;
        if (!get(count) || count > rest_.size() || ++depth_ > max_message_depth) {
            return false;
        }
        for (items.clear(); items.size() < count;) {
            T item{};
            if (!get(item)) {
                return false;
            }
            items.push_back(std::move(item));
        }
        --depth_;
        return true;
    }

    template <typename T, std::size_t Size>
    bool get(std::array<T, Size>& items) {
        bool read = true;
        for (T& item : items) {
            read = read && get(item);
        }
        return read;
    }

    template <typename T>
    bool get(std::optional<T>& value) {
        bool present = false;
        value.reset();
        return get(present) && (!present || get(value.emplace()));
    }

    template <Struct T>
    bool get([[maybe_unused]] T& value) {
        if constexpr (std::is_empty_v<T>) {
            return true;
        } else {
            return std::apply([this](auto&... field) { return (this->get(field) && ...); },
                              T::fields(value));
        }
    }

private:
    ByteView take(std::size_t count) {
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }

    ByteView rest_;
    int depth_ = 0;
};

} // namespace detail

/// The messages of one protocol. Both ends must list the same types in the same order, so change
/// the `ProtocolId` when a type changes.
template <detail::Struct... Types>
struct MessageSet {
    static_assert(sizeof...(Types) <= 256);

    using Any = std::variant<Types...>;

    template <typename T>
        requires(std::same_as<T, Types> || ...)
    [[nodiscard]] static Bytes encode(const T& message) {
        std::uint8_t type = 0;
        std::ignore = ((std::same_as<T, Types> || (++type, false)) || ...);
        detail::FieldWriter writer;
        writer.put(type);
        writer.put(message);
        return std::move(writer.bytes);
    }

    /// Nothing unless `bytes` are exactly one message. Any bytes are safe to give it, but the
    /// values are the peer's word: an enum may hold any number, a float NaN, and a string any
    /// bytes.
    [[nodiscard]] static std::optional<Any> decode(ByteView bytes) {
        constexpr std::array decoders{&decode_as<Types>...};
        if (bytes.empty() || bytes[0] >= decoders.size()) {
            return std::nullopt;
        }
        return decoders[bytes[0]](bytes.subspan(1));
    }

private:
    template <typename T>
    static std::optional<Any> decode_as(ByteView fields) {
        detail::FieldReader reader(fields);
        T message{};
        if (!reader.get(message) || !reader.at_end()) {
            return std::nullopt;
        }
        return Any(std::in_place_type<T>, std::move(message));
    }
};

} // namespace mazewars::net
