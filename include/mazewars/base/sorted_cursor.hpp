#pragma once

#include <functional>
#include <span>

namespace mazewars {

/// Looks up rising keys in a list that is sorted by them, in one pass over it: a merge join.
template <typename Item, typename KeyOf>
class SortedCursor {
public:
    /// `items` must outlive it.
    template <typename Items>
    SortedCursor(const Items& items, KeyOf key_of) : rest_(items), key_of_(key_of) {}

    /// Null if there is none. `key` is not below the one before.
    [[nodiscard]] const Item* find(const auto& key) {
        while (!rest_.empty() && std::invoke(key_of_, rest_.front()) < key) {
            rest_ = rest_.subspan(1);
        }
        return !rest_.empty() && std::invoke(key_of_, rest_.front()) == key ? rest_.data()
                                                                            : nullptr;
    }

private:
    std::span<const Item> rest_;
    KeyOf key_of_;
};

template <typename Items, typename KeyOf>
SortedCursor(const Items&, KeyOf) -> SortedCursor<typename Items::value_type, KeyOf>;

} // namespace mazewars
