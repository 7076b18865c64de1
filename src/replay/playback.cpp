#include "mazewars/replay/playback.hpp"

#include "replay/format1.hpp"

#include <algorithm>
#include <array>

namespace mazewars::replay {
namespace {

/// A seek goes through at most this much of the file's events.
constexpr std::size_t bytes_between_checkpoints = 2 << 20;
constexpr Tick longest_told_move = 2s;

void apply_events(protocol::Room& room, const TickEvents& events) {
    for (const protocol::RoomEvent& event : events) {
        protocol::apply(room, event);
    }
}

} // namespace

/// Counts ticks from the first in the file.
class Playback::Reader {
public:
    explicit Reader(Bytes bytes) : bytes_(std::move(bytes)) {}

    /// Checks every chunk and follows the match to its end, or to the first chunk that is not
    /// whole.
    Status index() {
        ByteView rest = bytes_;
        const Result<FileHeader> header = take_header(rest);
        if (!header) {
            return header.error();
        }
        info_ = {.recorded_at = header->recorded_at, .start = header->start};
        version_ = header->version;
        protocol::Room room;
        std::size_t since_checkpoint = bytes_between_checkpoints;
        while (length_ % chunk_ticks == 0 && chunks_.size() < max_chunks) {
            const std::optional<Chunk> chunk = take_chunk(rest);
            const auto events = chunk ? decode_events(*chunk, tick_at(length_), version_) : Error{};
            if (!events && chunks_.empty() && !events.error().message.empty()) {
                return events.error();
            }
            if (!events) {
                break;
            }
            if (since_checkpoint >= bytes_between_checkpoints) {
                checkpoints_.push_back({length_, room});
                since_checkpoint = 0;
            }
            for (const TickEvents& tick : *events) {
                apply_events(room, tick);
            }
            chunks_.push_back(*chunk);
            length_ += chunk->ticks;
            since_checkpoint += chunk->events.size();
        }
        if (chunks_.empty()) {
            return fail("the recording is cut short or damaged before its first moment");
        }
        info_.end = tick_at(length_ - 1);
        info_.complete = room.outcome.has_value();
        info_.outcome = room.outcome ? *room.outcome : outcome_at_cut(room);
        (void)go_to(info_.start);
        return room_.level.maze.area() > 0 ? Status{} : fail("this replay holds no maze");
    }

    std::vector<protocol::RoomEvent> go_to(Tick tick) {
        const auto place = static_cast<std::size_t>(
            (std::clamp(tick, info_.start, info_.end) - info_.start).count());
        const bool told =
            place >= applied_ && tick_at(place + 1) - tick_at(applied_) <= longest_told_move;
        const auto checkpoint =
            std::find_if(checkpoints_.rbegin(), checkpoints_.rend(),
                         [&](const Checkpoint& mark) { return mark.applied <= place; });
        if (place + 1 < applied_ || (!told && checkpoint->applied > applied_)) {
            room_ = checkpoint->room;
            applied_ = checkpoint->applied;
        }
        std::vector<protocol::RoomEvent> passed;
        for (; applied_ <= place; ++applied_) {
            const TickEvents& events = events_at(applied_);
            apply_events(room_, events);
            if (told) {
                std::ranges::copy_if(events, std::back_inserter(passed), protocol::is_public);
            }
        }
        view_ = &view_at(place);
        next_view_ = &view_at(std::min(place + 1, length_ - 1));
        return passed;
    }

    [[nodiscard]] const ReplayInfo& summary() const { return info_; }
    [[nodiscard]] const protocol::Room& room() const { return room_; }
    [[nodiscard]] const View& view() const { return *view_; }
    [[nodiscard]] const View& next_view() const { return *next_view_; }

private:
    /// The room once so many ticks have been applied.
    struct Checkpoint {
        std::size_t applied = 0;
        protocol::Room room;
    };

    /// One section of one chunk.
    template <typename Item>
    struct Decoded {
        std::optional<std::size_t> chunk;
        std::vector<Item> ticks;
    };

    [[nodiscard]] Tick tick_at(std::size_t place) const { return info_.start + Tick(place); }

    /// No result was announced, so the highest score stands in for the winner.
    [[nodiscard]] protocol::Outcome outcome_at_cut(const protocol::Room& room) const {
        const protocol::Outcome live = standings(room);
        return outcome_of(room, std::max(info_.end, Tick{}),
                          version_ == 1 ? format1::winners_of(live)
                                        : highest_scorer(contenders_in(live)),
                          EndedBy::Cut);
    }

    const TickEvents& events_at(std::size_t place) {
        const std::size_t chunk = place / chunk_ticks;
        if (events_.chunk != chunk) {
            events_ = {chunk,
                       *decode_events(chunks_[chunk], tick_at(chunk * chunk_ticks), version_)};
        }
        return events_.ticks[place % chunk_ticks];
    }

    const View& view_at(std::size_t place) {
        const std::size_t chunk = place / chunk_ticks;
        Decoded<View>& views = views_[chunk % 2];
        if (views.chunk != chunk) {
            views = {chunk, decode_views(chunks_[chunk], tick_at(chunk * chunk_ticks), version_)};
        }
        return views.ticks[place % chunk_ticks];
    }

    Bytes bytes_;
    std::uint32_t version_ = 0;
    std::vector<Chunk> chunks_;
    std::vector<Checkpoint> checkpoints_;
    std::size_t length_ = 0;
    ReplayInfo info_;

    protocol::Room room_;
    std::size_t applied_ = 0;
    Decoded<TickEvents> events_;
    /// Of an even chunk and an odd one, since the next View may be in the next chunk.
    std::array<Decoded<View>, 2> views_;
    const View* view_ = nullptr;
    const View* next_view_ = nullptr;
};

Result<Playback> Playback::open(Bytes bytes) {
    auto reader = std::make_unique<Reader>(std::move(bytes));
    if (const Status indexed = reader->index(); !indexed) {
        return indexed.error();
    }
    return Playback(std::move(reader));
}

Result<Playback> Playback::load(const Path& file) {
    Result<Bytes> bytes = read_file(file, max_replay_bytes, file_signature);
    if (!bytes) {
        return bytes.error();
    }
    Result<Playback> playback = open(std::move(*bytes));
    if (!playback) {
        return fail("cannot play {}: {}", to_utf8(file), playback.error().message);
    }
    return playback;
}

Playback::Playback(std::unique_ptr<Reader> reader) : reader_(std::move(reader)) {}
Playback::~Playback() = default;
Playback::Playback(Playback&&) noexcept = default;
Playback& Playback::operator=(Playback&&) noexcept = default;

const ReplayInfo& Playback::summary() const {
    return reader_->summary();
}

std::vector<protocol::RoomEvent> Playback::go_to(Tick tick) {
    return reader_->go_to(tick);
}

const protocol::Room& Playback::room() const {
    return reader_->room();
}

const View& Playback::view() const {
    return reader_->view();
}

const View& Playback::next_view() const {
    return reader_->next_view();
}

} // namespace mazewars::replay
