#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/ui/input.hpp"

#include <memory>

namespace mazewars::platform {

/// Turns SDL's events into `ui::Input`, and opens gamepads as they are plugged in.
class EventPump {
public:
    /// More of the clipboard than this is left out of a paste.
    static constexpr std::size_t max_paste_bytes = 1 << 20;

    EventPump();
    ~EventPump();
    EventPump(const EventPump&) = delete;
    EventPump& operator=(const EventPump&) = delete;

    /// Adds waiting events to `input`, up to the first press or release. True if it stopped at one,
    /// so that more may be waiting.
    bool poll(ui::Input& input, float units_per_point, Instant now);

    /// Sleeps until there is an event, which is true, or for `most`.
    static bool wait(Duration most);

    /// When the player last did anything.
    [[nodiscard]] Instant last_activity() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::platform
