// A protocol with every kind of field that typed messages allow.
#pragma once

#include "mazewars/net/typed.hpp"

namespace mazewars::test {

struct Knock {
    bool operator==(const Knock&) const = default;
};

struct Tree {
    std::vector<Tree> branches;

    static auto fields(auto& self) { return std::tie(self.branches); }
    bool operator==(const Tree&) const = default;
};

struct Parcel {
    enum class Size : std::uint16_t { Small, Large = 300 };

    bool fragile = false;
    std::int32_t balance = 0;
    Size size = Size::Small;
    std::array<float, 2> place{};
    std::optional<double> weight;
    std::vector<std::string> labels;
    std::vector<bool> seals;
    Tree tree;

    static auto fields(auto& self) {
        return std::tie(self.fragile, self.balance, self.size, self.place, self.weight, self.labels,
                        self.seals, self.tree);
    }
    bool operator==(const Parcel&) const = default;
};

using Post = net::MessageSet<Knock, Tree, Parcel>;

inline Parcel full_parcel() {
    return {true,
            -7,
            Parcel::Size::Large,
            {1.5F, -2},
            0.1,
            {"this way up", ""},
            {true, false},
            Tree{{Tree{}, Tree{}}}};
}

} // namespace mazewars::test
