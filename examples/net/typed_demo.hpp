// The typed demo's protocol: the server greets each client, and then returns each note.
#pragma once

#include "demo.hpp"

#include <mazewars/net/typed.hpp>

inline constexpr net::ProtocolId typed_protocol = 2;

struct Welcome {
    std::string seen_as;

    static auto fields(auto& self) { return std::tie(self.seen_as); }
};

struct Note {
    std::uint32_t number = 0;
    mazewars::Bytes contents;

    static auto fields(auto& self) { return std::tie(self.number, self.contents); }
    bool operator==(const Note&) const = default;
};

using Messages = net::MessageSet<Welcome, Note>;
