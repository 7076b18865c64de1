#include "mazewars/replay/writer.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/replay/folder.hpp"
#include "mazewars/replay/playback.hpp"

#include <optional>

namespace mazewars::replay {
namespace {

std::string level_named_in(const RecordedTick& frame) {
    for (const protocol::RoomEvent& event : frame.events) {
        if (const auto* changed = std::get_if<protocol::LevelChanged>(&event)) {
            return changed->level.name;
        }
    }
    return {};
}

/// One match on its way to one file.
class Recording {
public:
    Recording(const Path& folder, const RecordedTick& first, std::chrono::sys_seconds now)
        : recorder_(now) {
        std::error_code ignored;
        do {
            file_ = folder /
                    file_name(now, level_named_in(first), static_cast<std::uint16_t>(fresh_seed()));
        } while (std::filesystem::exists(file_, ignored));
    }

    [[nodiscard]] const Path& file() const { return file_; }

    Status add(RecordedTick frame) { return append(recorder_.add(std::move(frame))); }

    Status finish() {
        Status appended = append(recorder_.finish());
        if (appended) {
            log::info("recorded {}", to_utf8(file_));
        }
        return appended;
    }

private:
    Status append(const Bytes& bytes) {
        if (bytes.empty()) {
            return {};
        }
        if (written_ + bytes.size() > max_replay_bytes) {
            return fail("{} has reached the limit of {} MiB", to_utf8(file_),
                        max_replay_bytes >> 20);
        }
        Status appended = append_file(file_, bytes);
        if (!appended && written_ == 0) {
            (void)delete_replay(file_); // There is nothing in it to play.
        }
        written_ += bytes.size();
        return appended;
    }

    Recorder recorder_;
    Path file_;
    std::size_t written_ = 0;
};

} // namespace

void Writer::finish() {
    frames_.close();
    if (thread_.joinable()) {
        thread_.join();
    }
}

Path Writer::latest_file() const {
    const std::scoped_lock lock(naming_);
    return latest_file_;
}

void Writer::add(RecordedTick frame) {
    if (frame.first) {
        const std::scoped_lock lock(naming_);
        latest_file_.clear();
    }
    if (!thread_.joinable()) {
        thread_ = std::thread([this] { write_until_closed(); });
    }
    if (overrun_ && !frame.first) {
        return;
    }
    overrun_ = !frames_.push(std::move(frame));
    if (overrun_) {
        report(fail("the disk that holds {} cannot keep up", to_utf8(folder_)));
    }
}

void Writer::report(const Error& cause) const {
    report_(fail("the recording has stopped: {}", cause.message));
}

void Writer::write_until_closed() {
    std::optional<Recording> recording;
    const auto stop = [&](const Status& so_far) {
        if (const Status ended = so_far && recording ? recording->finish() : so_far; !ended) {
            report(ended.error());
        }
        if (const Status pruned =
                recording && most_bytes_ > 0 ? prune_replays(folder_, most_bytes_) : Status{};
            !pruned) {
            report_(pruned.error());
        }
        recording.reset();
    };
    for (auto frames = frames_.wait_and_take(); !frames.empty(); frames = frames_.wait_and_take()) {
        for (RecordedTick& frame : frames) {
            if (frame.first) {
                stop({});
                recording.emplace(folder_, frame, calendar_now());
                const std::scoped_lock lock(naming_);
                latest_file_ = recording->file();
            }
            const bool last = frame.last;
            if (const Status added = recording ? recording->add(std::move(frame)) : Status{};
                !added || last) {
                stop(added);
            }
        }
    }
    stop({});
}

} // namespace mazewars::replay
