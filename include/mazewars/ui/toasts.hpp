#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/ui/draw_list.hpp"

#include <string>
#include <vector>

namespace mazewars::ui {

enum class Tone : std::uint8_t { Plain, Trouble };

/// Short notices at the top of the window that go by themselves, the longer the later.
class Toasts {
public:
    static constexpr std::size_t most = 4;

    /// One that is already showing starts its time again.
    void add(std::string text, Tone tone, Instant now);
    void draw(DrawList& list, Instant now) const;

private:
    struct Toast {
        std::string text;
        Tone tone;
        Instant until;
    };

    std::vector<Toast> toasts_;
};

} // namespace mazewars::ui
