// The public list of games at a rendezvous service.
#pragma once

#include "mazewars/net/host_port.hpp"
#include "mazewars/net/transport.hpp"
#include "mazewars/online/invite.hpp"

#include <memory>

namespace mazewars::online {

struct ListedGame {
    /// It holds the service's address alone, so a host cannot use the list to aim guests at others.
    Invite invite;
    net::ProtocolId protocol = 0;
    /// As its host wrote it, for `protocol::decode_summary`.
    Bytes summary;
};

/// Fetches the list once, on a socket of its own.
class DirectoryQuery {
public:
    explicit DirectoryQuery(const net::HostPort& service);
    ~DirectoryQuery();
    DirectoryQuery(DirectoryQuery&&) noexcept;
    DirectoryQuery& operator=(DirectoryQuery&&) noexcept;

    /// Call it every frame until it gives the answer, which it does within 10 s. It never waits.
    [[nodiscard]] std::optional<Result<std::vector<ListedGame>>> poll();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::online
