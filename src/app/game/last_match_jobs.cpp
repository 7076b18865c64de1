#include "app/game/last_match_jobs.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/base/threads.hpp"
#include "mazewars/replay/folder.hpp"
#include "mazewars/replay/memory_recording.hpp"

namespace mazewars::app {
namespace {

/// What a server sent is written only if it plays.
Status save_if_playable(const Path& file, const Bytes& bytes) {
    if (const Result<replay::Playback> playback = replay::Playback::open(bytes); !playback) {
        return playback.error();
    }
    return write_file(file, bytes);
}

screens::Notify not_saved(std::string_view why) {
    return {fmt::format("The replay was not saved: {}", why), ui::Tone::Trouble};
}

} // namespace

void LastMatchJobs::ask(screens::UseLastMatch use, client::Client& client) {
    (use == screens::UseLastMatch::Watch ? to_watch_ : to_save_) = true;
    client.request(protocol::FetchReplay{});
}

screens::Intents LastMatchJobs::poll(const client::Client* client) {
    screens::Intents notices;
    if (has_finished(saving_)) {
        const Status saved = saving_.get();
        notices.emplace_back(saved ? screens::Notify{"Saved. It is under Replays in the main menu."}
                                   : not_saved(saved.error().message));
    }
    const int serial = client != nullptr ? client->last_match().serial : 0;
    if (std::exchange(serial_, serial) != serial) {
        if (std::exchange(to_save_, false)) {
            notices.emplace_back(not_saved("it had not all arrived"));
        }
        to_watch_ = false;
        if (client != nullptr) {
            const protocol::Outcome outcome = client->room().outcome.value_or(protocol::Outcome{});
            began_ = calendar_now() - std::chrono::floor<std::chrono::seconds>(outcome.length);
            file_ = folder_ / replay::file_name(began_, outcome.map,
                                                static_cast<std::uint16_t>(fresh_seed()));
        }
    }
    if (client == nullptr) {
        return notices;
    }
    to_watch_ = to_watch_ && client->room().phase != protocol::Phase::Playing;
    if (const std::optional<client::Download>& whole = client->last_match().whole;
        whole && whole->complete()) {
        if (to_watch_ && !opening_.valid()) {
            opening_ = in_background(replay::Playback::open, whole->bytes());
        }
        if (!saving_.valid() && std::exchange(to_save_, false)) {
            saving_ = in_background(save_if_playable, file_, replay::dated(whole->bytes(), began_));
        }
    }
    return notices;
}

std::optional<Result<replay::Playback>> LastMatchJobs::take_opened() {
    if (!has_finished(opening_)) {
        return std::nullopt;
    }
    Result<replay::Playback> playback = opening_.get();
    if (!std::exchange(to_watch_, false)) {
        return std::nullopt;
    }
    return playback;
}

} // namespace mazewars::app
