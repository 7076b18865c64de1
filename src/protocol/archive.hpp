// A bounded, bit-packing cereal archive.
//
// cereal's own archives trust every length and load any byte into an enum. This one has no way to
// carry a bare number, string or container: each must be wrapped with its limits, or the program
// does not compile.
#pragma once

#include "mazewars/base/text.hpp"
#include "mazewars/protocol/bits.hpp"
#include "protocol/compression.hpp"

#include <cereal/cereal.hpp>

#include <chrono>
#include <functional>
#include <optional>
#include <variant>

namespace mazewars::protocol {

class Packer : public cereal::OutputArchive<Packer, cereal::AllowEmptyClassElision> {
public:
    Packer() : OutputArchive(this) {}

    BitWriter stream;
};

class Unpacker : public cereal::InputArchive<Unpacker, cereal::AllowEmptyClassElision> {
public:
    explicit Unpacker(ByteView bytes) : InputArchive(this), stream(bytes) {}

    BitReader stream;
};

template <typename Archive>
concept BitArchive = std::same_as<Archive, Packer> || std::same_as<Archive, Unpacker>;

/// A count that the rest of the message is too short for comes out as zero.
std::size_t code_count(BitArchive auto& archive, std::size_t count, std::size_t most,
                       std::size_t bits_each) {
    code_range(archive.stream, count, 0, static_cast<std::int64_t>(most));
    archive.stream.expect_bits(count * bits_each);
    return archive.stream.ok() ? count : 0;
}

/// An integer or enumerator from `low` to `high`.
template <typename Value>
struct Ranged {
    Value& value;
    Value low;
    Value high;

    void serialize(BitArchive auto& archive) {
        code_range(archive.stream, value, static_cast<std::int64_t>(low),
                   static_cast<std::int64_t>(high));
    }
};

template <typename Value>
Ranged<Value> ranged(Value& value, std::type_identity_t<Value> low,
                     std::type_identity_t<Value> high) {
    return {value, low, high};
}

template <typename Value>
Ranged<Value> up_to(Value& value, std::type_identity_t<Value> high) {
    return {value, Value{}, high};
}

/// A count from zero to `high` that is usually below 2^`order`.
template <typename Value>
struct Usually {
    Value& value;
    int order;
    std::int64_t high;

    void serialize(BitArchive auto& archive) {
        auto count = static_cast<std::uint32_t>(std::clamp<std::int64_t>(value, 0, high));
        code_small(archive.stream, count, order);
        archive.stream.require(count <= high);
        value = static_cast<Value>(std::min<std::int64_t>(count, high));
    }
};

template <typename Value>
Usually<Value> usually_small(Value& value, int order, std::int64_t high) {
    return {value, order, high};
}

/// A number from -`most` to `most` that is usually within 2^(`order` - 1) of zero.
struct Signed {
    int& value;
    int order;
    int most;

    void serialize(BitArchive auto& archive) {
        code_near(archive.stream, value, 0, order, -most, most);
    }
};

/// A duration from zero to `high` that is usually below 2^`order` of its units.
template <typename Time>
struct Lasting {
    Time& value;
    int order;
    Time high;

    void serialize(BitArchive auto& archive) {
        std::int64_t count = value.count();
        archive(usually_small(count, order, std::int64_t{high.count()}));
        value = Time(count);
    }
};

template <typename Time, typename High>
Lasting<Time> lasting(Time& value, int order, High high) {
    return {value, order, high};
}

/// A string or vector of at most `most` bytes, of any value.
template <typename Container>
struct Raw {
    Container& bytes;
    std::size_t most;

    void serialize(BitArchive auto& archive) {
        bytes.resize(code_count(archive, bytes.size(), most, 8));
        for (auto& byte : bytes) {
            auto value = static_cast<std::uint8_t>(byte);
            archive(up_to(value, 255));
            byte = static_cast<typename Container::value_type>(value);
        }
    }
};

template <typename Container>
Raw<Container> raw(Container& bytes, std::size_t most) {
    return {bytes, most};
}

/// One printable line of at most `most` bytes.
struct TextLine {
    std::string& text;
    std::size_t most;

    template <BitArchive Archive>
    void serialize(Archive& archive) {
        if constexpr (std::same_as<Archive, Packer>) {
            text = std::string(truncated(printable(text), most));
        }
        archive(raw(text, most));
        archive.stream.require(printable(text) == text);
    }
};

/// `wrap` gives an item its limits, if it has none of its own.
template <typename Item, typename Wrap>
struct List {
    std::vector<Item>& items;
    std::size_t most;
    Wrap wrap;

    void serialize(BitArchive auto& archive) {
        items.resize(code_count(archive, items.size(), most, 1));
        for (Item& item : items) {
            archive(wrap(item));
        }
    }
};

template <typename Item, typename Wrap = std::identity>
List<Item, Wrap> list(std::vector<Item>& items, std::size_t most, Wrap wrap = {}) {
    return {items, most, wrap};
}

void serialize(BitArchive auto& archive, bool& flag) {
    code_flag(archive.stream, flag);
}

template <typename Value>
void serialize(BitArchive auto& archive, std::optional<Value>& maybe) {
    if (code_if(archive.stream, maybe.has_value())) {
        archive(maybe ? *maybe : maybe.emplace());
    }
}

template <typename... Kinds>
void serialize(BitArchive auto& archive, std::variant<Kinds...>& variant) {
    std::size_t kind = variant.index();
    archive(up_to(kind, sizeof...(Kinds) - 1));
    if (kind != variant.index()) {
        std::size_t place = 0;
        ((place++ == kind ? void(variant.template emplace<Kinds>()) : void()), ...);
    }
    std::visit([&](auto& value) { archive(value); }, variant);
}

template <typename Message>
[[nodiscard]] Bytes pack(const Message& message) {
    // `serialize` cuts what is over its limit, so it is given a copy.
    std::optional copy(message);
    Packer packer;
    packer(*copy);
    return packer.stream.finish();
}

template <typename Message>
[[nodiscard]] std::optional<Message> unpack(ByteView bytes) {
    Unpacker unpacker(bytes);
    std::optional<Message> message{std::in_place};
    unpacker(*message);
    if (!unpacker.stream.finish()) {
        message.reset();
    }
    return message;
}

/// A value that is packed by itself, into at most `most` bytes, and then compressed. A few bytes
/// can make the reader unpack that many, so it is not for what a client sends.
template <typename Value>
struct Compressed {
    Value& value;
    std::size_t most;

    template <BitArchive Archive>
    void serialize(Archive& archive) {
        Bytes bytes;
        if constexpr (std::same_as<Archive, Packer>) {
            bytes = deflated(pack(value));
        }
        // zlib adds a little to what it cannot shrink.
        archive(raw(bytes, 2 * most));
        if constexpr (std::same_as<Archive, Unpacker>) {
            const std::optional<Bytes> packed = inflated(bytes, most);
            std::optional<Value> read = packed ? unpack<Value>(*packed) : std::nullopt;
            archive.stream.require(read.has_value());
            if (read) {
                value = std::move(*read);
            }
        }
    }
};

template <typename Value>
Compressed<Value> compressed(Value& value, std::size_t most) {
    return {value, most};
}

} // namespace mazewars::protocol

CEREAL_SETUP_ARCHIVE_TRAITS(mazewars::protocol::Unpacker, mazewars::protocol::Packer)
