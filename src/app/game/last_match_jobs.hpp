#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/replay/playback.hpp"
#include "mazewars/screens/intent.hpp"

#include <future>

namespace mazewars::app {

/// Fetches a server's last match, and then opens or saves it on another thread.
class LastMatchJobs {
public:
    explicit LastMatchJobs(Path folder) : folder_(std::move(folder)) {}

    void ask(screens::UseLastMatch use, client::Client& client);
    /// Call each frame, with null while no server is joined. Gives what to tell the player.
    [[nodiscard]] screens::Intents poll(const client::Client* client);
    /// Gives what was asked to be watched, once, when it is ready. Not once a match has begun.
    [[nodiscard]] std::optional<Result<replay::Playback>> take_opened();

private:
    Path folder_;
    /// Of the match that the rest is about, as in `client::LastMatch`. 0 for none.
    int serial_ = 0;
    std::chrono::sys_seconds began_;
    /// Saving a match twice makes one file.
    Path file_;
    bool to_watch_ = false;
    bool to_save_ = false;
    std::future<Result<replay::Playback>> opening_;
    std::future<Status> saving_;
};

} // namespace mazewars::app
