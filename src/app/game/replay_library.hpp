#pragma once

#include "mazewars/screens/replays_screen.hpp"

#include <future>
#include <optional>
#include <vector>

namespace mazewars::app {

/// The replay folder, as the replays screen sees it. The disk is used only on other threads. There
/// is no queue: at most one listing, one reading, one deletion and one load run at a time.
class ReplayLibrary {
public:
    explicit ReplayLibrary(Path folder);

    [[nodiscard]] const screens::ReplayList& list() const { return list_; }

    /// Empties the list and begins to list the folder again.
    void relist();
    /// Does nothing while another file is being read.
    void read(const Path& file);
    /// Its entry goes at once, and comes back if the file cannot be deleted. Waits for the deletion
    /// before it, if that is still running, and gives how that one went.
    Status remove(const Path& file);
    /// Call each frame. Puts finished work in the list, and gives a deletion's failure.
    Status poll();

    /// Begins to load a file for watching, in place of any that was asked for earlier.
    void load(const Path& file);
    void cancel_load() { wanted_.reset(); }
    /// Call each frame. Gives what `load` asked for, once, when it is ready.
    [[nodiscard]] std::optional<Result<replay::Playback>> take_loaded();

    [[nodiscard]] bool busy() const {
        return listing_.valid() || reading_.valid() || deleting_.valid() || loading_.valid();
    }

private:
    Status finish_deletion();

    screens::ReplayList list_;
    std::future<Result<std::vector<Path>>> listing_;
    std::future<screens::ReplayList::Entry> reading_;
    std::future<Status> deleting_;

    std::optional<Path> wanted_;
    Path file_loading_;
    std::future<Result<replay::Playback>> loading_;
};

} // namespace mazewars::app
