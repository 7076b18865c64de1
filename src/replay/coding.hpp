// What the two sections of a chunk share. Each function both writes and reads. Widths are spelled
// out instead of drawn from the game's limits, so that raising a limit leaves old files readable.
#pragma once

#include "mazewars/protocol/bits.hpp"
#include "mazewars/rules/clock.hpp"
#include "mazewars/rules/player.hpp"

#include <vector>

namespace mazewars::replay {

using protocol::code_flag;
using protocol::code_if;
using protocol::code_near;
using protocol::code_range;
using protocol::code_small;

/// `width` bits, holding at most `last`.
template <typename Stream, typename Value>
void code_field(Stream& stream, Value& value, int width, Value last) {
    auto number = static_cast<std::uint32_t>(value);
    stream.bits(number, width);
    stream.require(number <= static_cast<std::uint32_t>(last));
    value = static_cast<Value>(std::min(number, static_cast<std::uint32_t>(last)));
}

template <typename Stream>
void code_id(Stream& stream, PlayerId& id) {
    code_field(stream, id, 8, PlayerId{max_members - 1});
}

template <typename Stream>
void code_role(Stream& stream, Role& role) {
    code_field(stream, role, 3, roles.back());
}

template <typename Stream>
void code_side(Stream& stream, Side& side) {
    code_field(stream, side, 16, Side{0xffff});
}

template <typename Stream>
void code_maybe_id(Stream& stream, std::optional<PlayerId>& id) {
    if (code_if(stream, id.has_value())) {
        code_id(stream, id ? *id : id.emplace());
    }
}

/// A time that is usually near `guess`.
template <typename Stream, typename Unit>
void code_time(Stream& stream, Unit& time, Unit guess, int order) {
    constexpr std::int64_t furthest = 1 << 28;
    std::int64_t count = time.count();
    code_near(stream, count, guess.count(), order, guess.count() - furthest,
              guess.count() + furthest);
    time = Unit(count);
}

/// Writing cuts the list to `most`. Reading grows it only as its items turn out to be there.
template <typename Stream, typename List, typename CodeItem>
void code_list(Stream& stream, List& list, std::size_t most, CodeItem code_item) {
    auto count = static_cast<std::uint32_t>(std::min(list.size(), most));
    code_small(stream, count, 0);
    stream.require(count <= most);
    for (std::size_t place = 0; place < count && stream.ok(); ++place) {
        if constexpr (Stream::reading) {
            list.resize(place + 1);
        }
        code_item(list[place]);
    }
}

} // namespace mazewars::replay
