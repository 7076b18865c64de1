#include "mazewars/hud/link_monitor.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr Duration warning_stays = 2s;
constexpr Duration settles_in = 2s;
constexpr ui::Font readout_font{ui::Face::MonoBold, 12};

float milliseconds_of(Duration duration) {
    return 1000 * seconds_of(duration);
}

float alert_width(const ui::DrawList& list, std::string_view text, ui::Font font) {
    return list.fonts().width(text, font) + 2.6F * font.size;
}

/// `left` is the middle of its left edge.
void draw_alert(ui::DrawList& list, ui::Vec left, std::string_view text, ui::Font font,
                Colour colour, HudPalette palette) {
    const float em = font.size;
    palette.edge = colour;
    draw_plate(list, {left.x, left.y - 0.85F * em, alert_width(list, text, font), 1.7F * em},
               palette);
    list.icon(ui::Rect::around(left + ui::Vec{em, 0}, 1.1F * em, 1.1F * em), ui::icons::alert,
              colour);
    list.text_at(left + ui::Vec{2 * em, 0}, text, {font, colour});
}

} // namespace

void LinkMonitor::follow(const net::ConnectionStats& stats, Instant now, bool relayed) {
    relayed_ = relayed;
    frames_ += static_cast<int>(now != now_);
    now_ = now;
    stats_ = stats;
    // A match's first frames are slow, which the link's figures cannot tell from a slow network.
    const bool settled = std::ssize(samples_) * sample_every >= settles_in;
    if (settled && (stats.loss >= bad_loss || stats.round_trip >= bad_round_trip)) {
        warn_until_ = now + warning_stays;
    }
    if (sampled_at_ && now - *sampled_at_ < sample_every) {
        return;
    }
    if (sampled_at_) {
        const float seconds = seconds_of(now - *sampled_at_);
        const auto rate = [seconds](std::uint64_t bytes) {
            return static_cast<float>(bytes) / 1000 / seconds;
        };
        // The last RTT that was measured is no longer true.
        const Duration ping =
            stats.unanswered >= unheard_after ? stats.unanswered : stats.round_trip;
        samples_.push_back(
            {static_cast<float>(frames_) / seconds, milliseconds_of(ping),
             stats.silence >= outage_after ? 100 : 100 * static_cast<float>(stats.loss),
             rate(stats.bytes_received - sampled_.bytes_received),
             rate(stats.bytes_sent - sampled_.bytes_sent)});
    }
    if (samples_.size() > samples_kept) {
        samples_.pop_front();
    }
    sampled_ = stats;
    sampled_at_ = now;
    frames_ = 0;
}

float LinkMonitor::draw_readout(ui::DrawList& list, ui::Vec corner,
                                const HudPalette& palette) const {
    if (samples_.empty()) {
        return 0;
    }
    // Over a second, so that the figure holds still for long enough to be read.
    const auto count = std::min<std::ptrdiff_t>(std::ssize(samples_), 1s / sample_every);
    float frames = 0;
    for (auto sample = samples_.end() - count; sample != samples_.end(); ++sample) {
        frames += sample->frames_per_second / static_cast<float>(count);
    }
    const std::string text = fmt::format("{:.0f} FPS  {:.0f} ms{}", frames, samples_.back().ping_ms,
                                         relayed_ ? " relayed" : "");
    const ui::Rect plate{corner.x, corner.y, list.fonts().width(text, readout_font) + 16, 20};
    draw_plate(list, plate, palette);
    list.text_at({plate.x + 8, plate.centre().y}, text, {readout_font, palette.muted});
    if (now_ >= warn_until_) {
        return plate.h;
    }
    draw_alert(list, {corner.x, plate.bottom() + 16},
               stats_.loss >= bad_loss / 2
                   ? fmt::format("Bad link: {:.0f}% lost", samples_.back().loss_percent)
                   : "Bad link: high ping",
               {ui::Face::Bold, 14}, palette.warning, palette);
    return plate.h + 28;
}

float LinkMonitor::peak(float Sample::* value) const {
    return std::ranges::max(samples_, {}, value).*value;
}

void LinkMonitor::draw_plot(ui::DrawList& list, ui::Rect rect, float Sample::* value, float top,
                            Colour colour) const {
    const float pitch = rect.w / (samples_kept - 1);
    float x = rect.right() - pitch * static_cast<float>(samples_.size() - 1);
    std::vector<ui::Vec> points;
    for (const Sample& sample : samples_) {
        points.push_back({x, rect.bottom() - 1 - (rect.h - 2) * sample.*value / top});
        x += pitch;
    }
    list.polyline(std::move(points), colour, 1.2F);
}

void LinkMonitor::draw_graph(ui::DrawList& list, ui::Vec corner, const HudPalette& palette) const {
    if (samples_.empty()) {
        return;
    }
    const ui::Rect plate{corner.x, corner.y, 234, 172};
    draw_plate(list, plate, palette);
    const Sample& last = samples_.back();
    const auto strip = [&](int index, const std::string& title, const std::string& top) {
        ui::Rect rect = plate.inset(8, 6).row(index, 3, 4);
        const ui::Rect caption = rect.cut_top(16, 1);
        list.text(caption, title, {readout_font, palette.text});
        list.text(caption, top, {{ui::Face::Mono, 11}, palette.muted, ui::Align::Right});
        list.fill(rect, faded(palette.muted, 0.12F));
        return rect;
    };
    // Each plot's top is the least multiple of its step that holds the peak.
    const auto top_for = [](float most, float step) {
        return (std::floor(most / step) + 1) * step;
    };

    const float ping = top_for(peak(&Sample::ping_ms), 50);
    draw_plot(list,
              strip(0, fmt::format("Ping {:.0f} ms", last.ping_ms), fmt::format("{:.0f}", ping)),
              &Sample::ping_ms, ping, palette.accent);
    const float loss = std::min(100.F, top_for(peak(&Sample::loss_percent), 10));
    draw_plot(list,
              strip(1, fmt::format("Loss {:.0f}%", last.loss_percent), fmt::format("{:.0f}", loss)),
              &Sample::loss_percent, loss, palette.danger);
    const float bytes =
        top_for(std::max(peak(&Sample::kilobytes_down), peak(&Sample::kilobytes_up)), 2);
    const ui::Rect traffic =
        strip(2, fmt::format("In {:.1f}, out {:.1f} kB/s", last.kilobytes_down, last.kilobytes_up),
              fmt::format("{:.0f}", bytes));
    draw_plot(list, traffic, &Sample::kilobytes_up, bytes, palette.muted);
    draw_plot(list, traffic, &Sample::kilobytes_down, bytes, palette.good);
}

void LinkMonitor::draw_outage(ui::DrawList& list, ui::Vec centre, const HudPalette& palette) const {
    const bool silent = stats_.silence >= outage_after;
    if (!silent && stats_.unanswered < unheard_after) {
        return;
    }
    const std::string text =
        fmt::format("{} for {:.0f} s. Still trying",
                    silent ? "No answer from the server" : "Nothing has reached the server",
                    seconds_of(std::max(stats_.silence, stats_.unanswered)));
    draw_alert(list, centre - ui::Vec{alert_width(list, text, ui::type::strong) / 2, 0}, text,
               ui::type::strong, palette.danger, palette);
}

} // namespace mazewars::hud
