#pragma once

#include "mazewars/hud/palette.hpp"
#include "mazewars/net/transport.hpp"

#include <deque>

namespace mazewars::hud {

/// How well the game is running: frames a second, and the link to the server.
class LinkMonitor {
public:
    static constexpr Duration sample_every = 250ms;
    static constexpr std::size_t samples_kept = 120;
    /// Silence from which the link is called lost. Snapshots come 30 times a second.
    static constexpr Duration outage_after = 750ms;
    /// Pings unanswered for this long, while snapshots still come, mean a cut towards the server.
    static constexpr Duration unheard_after = 1200ms;
    static constexpr Duration bad_round_trip = 250ms;
    static constexpr double bad_loss = 0.1;

    /// At every update. Those that share a `now` are one frame.
    void follow(const net::ConnectionStats& stats, Instant now, bool relayed = false);

    /// FPS and ping, over a warning if the link is bad, hanging from `corner`. Gives its height.
    float draw_readout(ui::DrawList& list, ui::Vec corner, const HudPalette& palette) const;
    /// Ping, loss and bytes over the last half minute.
    void draw_graph(ui::DrawList& list, ui::Vec corner, const HudPalette& palette) const;
    /// Nothing unless the server has fallen silent, or does not hear this client.
    void draw_outage(ui::DrawList& list, ui::Vec centre, const HudPalette& palette) const;

private:
    struct Sample {
        float frames_per_second = 0;
        float ping_ms = 0;
        float loss_percent = 0;
        float kilobytes_down = 0;
        float kilobytes_up = 0;
    };

    void draw_plot(ui::DrawList& list, ui::Rect rect, float Sample::* value, float top,
                   Colour colour) const;
    [[nodiscard]] float peak(float Sample::* value) const;

    std::deque<Sample> samples_;
    net::ConnectionStats stats_;
    net::ConnectionStats sampled_;
    std::optional<Instant> sampled_at_;
    Instant now_;
    bool relayed_ = false;
    int frames_ = 0;
    /// A warning stays a while, so that a link on the border does not make it blink.
    Instant warn_until_;
};

} // namespace mazewars::hud
