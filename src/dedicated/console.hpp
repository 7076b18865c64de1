// The server's commands.
#pragma once

#include "mazewars/dedicated/serve.hpp"

namespace mazewars::dedicated {

struct Console {
    server::Hosting& hosting;
    Path data_folder;
    /// What the server was started with, and a way to read that afresh. Only `serve` has them.
    ServerOptions started_with;
    std::function<Result<ServerOptions>()> reread;
    /// Runs a job on the Server's thread, and waits for it.
    std::function<Status(const std::function<Status(server::Server&)>&)> run =
        std::bind_front(&server::Hosting::run, &hosting);

    /// The same, for a job that gives a reply.
    Result<std::string> ask(const std::function<Result<std::string>(server::Server&)>& job) const;
};

/// Carries out one line that `who` typed, logs it and gives the reply, which is empty for a blank
/// line. Files are read on the calling thread.
Result<std::string> obey(std::string_view line, std::string_view who, const Console& console);

/// Does the same for what admins have sent, and answers them.
void obey_admins(const Console& console);

} // namespace mazewars::dedicated
