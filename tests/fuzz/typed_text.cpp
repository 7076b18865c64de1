// What people type or paste.

#include "fuzz/targets.hpp"
#include "mazewars/base/encodings.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/online/invite.hpp"
#include "mazewars/protocol/words.hpp"

namespace mazewars::fuzz {
namespace {

bool read_address(ByteView input) {
    const auto endpoint = net::parse_host_port(text_of(input));
    if (endpoint) {
        const auto again = net::parse_host_port(to_string(*endpoint));
        insist(again && *again == *endpoint);
    }
    if (const auto ip = net::parse_ip(text_of(input))) {
        insist(net::parse_ip(ip_text(*ip)) == ip);
    }
    std::ignore = online::parse_rendezvous_address(text_of(input));
    return online::parse_server_address(text_of(input)).ok();
}

bool read_name(ByteView input) {
    const auto name = protocol::clean_name(text_of(input));
    if (name) {
        const auto again = protocol::clean_name(*name);
        insist(again && *again == *name && protocol::look_alike(*name, *again));
    }
    return name.ok();
}

bool read_text(ByteView input) {
    const std::string_view text = text_of(input);
    const std::string line = protocol::clean_line(text, input.size() / 2);
    insist(line.size() <= input.size() / 2 && printable(line) == line);
    insist(character_boundaries(text).back() == text.size());
    for (const std::string& made : {line, decode_text(input), well_formed(text), fold_case(text),
                                    composed(text), decomposed(text)}) {
        insist(is_utf8(made));
    }
    std::ignore = is_emoji(text);
    return is_utf8(text);
}

} // namespace

std::vector<Target> typed_text_targets() {
    return {
        {"address", read_address, texts({" example.test : 80", "[::1]:5", "fe80::1", "192.0.2.1"})},
        {"name", read_name, texts({"Ada  Ｌovelace", "Маllоrу e\u0301"})},
        {"text", read_text, texts({"\ufeff Zoe\u0308\t\u202eﬁ 👩\u200d🚀\r\n"})},
    };
}

} // namespace mazewars::fuzz
