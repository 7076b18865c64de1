#include "app/game/replay_library.hpp"

#include "mazewars/base/threads.hpp"
#include "mazewars/replay/folder.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::app {
namespace {

using screens::ReplayList;

ReplayList::Entry read_entry(const Path& file) {
    const Result<replay::Playback> playback = replay::Playback::load(file);
    if (!playback) {
        return {file, playback.error()};
    }
    return {file, ReplayList::Recording{playback->summary(), playback->room().level.maze}};
}

} // namespace

ReplayLibrary::ReplayLibrary(Path folder) : list_{.folder = std::move(folder)} {}

void ReplayLibrary::relist() {
    list_.listed.reset();
    list_.entries.clear();
    if (!listing_.valid()) {
        listing_ = in_background(replay::list_replays, list_.folder);
    }
}

void ReplayLibrary::read(const Path& file) {
    if (!reading_.valid()) {
        reading_ = in_background(read_entry, file);
    }
}

Status ReplayLibrary::remove(const Path& file) {
    Status earlier = deleting_.valid() ? finish_deletion() : Status{};
    std::erase_if(list_.entries,
                  [&](const ReplayList::Entry& entry) { return entry.file == file; });
    deleting_ = in_background(replay::delete_replay, file);
    return earlier;
}

Status ReplayLibrary::finish_deletion() {
    Status deleted = deleting_.get();
    if (!deleted) {
        relist();
    }
    return deleted;
}

Status ReplayLibrary::poll() {
    if (has_finished(listing_)) {
        if (Result<std::vector<Path>> files = listing_.get()) {
            list_.listed = Status{};
            for (Path& file : *files) {
                list_.entries.push_back({std::move(file)});
            }
        } else {
            list_.listed = files.error();
        }
    }
    if (has_finished(reading_)) {
        ReplayList::Entry fresh = reading_.get();
        const auto entry = std::ranges::find(list_.entries, fresh.file, &ReplayList::Entry::file);
        if (entry != list_.entries.end()) {
            *entry = std::move(fresh);
        }
    }
    return has_finished(deleting_) ? finish_deletion() : Status{};
}

void ReplayLibrary::load(const Path& file) {
    wanted_ = file;
    if (!loading_.valid()) {
        file_loading_ = file;
        loading_ = in_background(replay::Playback::load, file);
    }
}

std::optional<Result<replay::Playback>> ReplayLibrary::take_loaded() {
    if (!has_finished(loading_)) {
        return std::nullopt;
    }
    Result<replay::Playback> playback = loading_.get();
    const std::optional<Path> wanted = std::exchange(wanted_, std::nullopt);
    if (wanted == file_loading_) {
        return playback;
    }
    if (wanted) {
        load(*wanted);
    }
    return std::nullopt;
}

} // namespace mazewars::app
