#include "hud_marks.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mazewars::modes::hunt {
namespace {

using audio::Sound;
using hud::HudFrame;
using hud::StatusLine;

/// For this long into the seeking, a seeker is told what to do.
constexpr int advised_seconds = 8;

Report report_in(const HudFrame& frame) {
    return report_of(frame.interpolated.view, frame.subject_id());
}

bool subject_hides(const HudFrame& frame) {
    return frame.subject && frame.subject->role == hider;
}

StatusLine advise_hider(const HudFrame& frame, const Report& report) {
    const hud::HudPalette& palette = frame.palette;
    const std::string key = key_text(frame, profile::Action::Ability);
    if (!hiding(frame.subject->form)) {
        if (report.phase == RoundPhase::Hiding && report.seconds_left > 5) {
            return {fmt::format("Find a dead end, then {} to be a wall", key), palette.text};
        }
        return {fmt::format("You can be seen  ·  {} to be a wall", key), palette.danger};
    }
    if (report.phase == RoundPhase::Hiding) {
        return {"Does it look natural? Walk to try elsewhere", palette.text};
    }
    if (report.has(InSight)) {
        return {fmt::format("In a seeker's sight  ·  +{} a second", for_a_second_in_sight),
                palette.danger};
    }
    if (!report.has(InEarshot)) {
        return {"No seeker is near  ·  you could move", palette.muted};
    }
    return {report.has(MayTaunt) ? fmt::format("A seeker is on your map  ·  {} taunts for +{}",
                                               key_text(frame, profile::Action::Use), for_a_taunt)
                                 : "A seeker is on your map",
            palette.warning};
}

/// Why the pickup at the player's feet stays there.
std::string_view pickup_refusal(const HudFrame& frame, const Report& report) {
    const Body& body = frame.self()->body;
    for (const pickups::Pad& pad : pickups::pads_in(frame.interpolated.view)) {
        if (!pad.stocked() || body.down || pad.cell != cell_at(body.position)) {
            continue;
        }
        if (hiding(body.form)) {
            return "Every map shows a pickup here, and no wall";
        }
        if (report.phase != RoundPhase::Seeking) {
            return "Pickups wait until the seekers are out";
        }
        if (!suits(pad.power, body.role)) {
            return body.role == hider ? "That is for seekers" : "That is for hiders";
        }
    }
    return {};
}

/// What the player should do next, if that needs saying.
StatusLine advise(const HudFrame& frame, const Report& report) {
    const Colour plain = frame.palette.text;
    if (!frame.subject) {
        return {};
    }
    if (report.phase == RoundPhase::Waiting) {
        return {"A hunt needs two players", plain};
    }
    if (report.phase == RoundPhase::Interval) {
        return {report.hiders.empty() ? "" : "The map shows where they hid", plain};
    }
    if (const std::string_view refusal = pickup_refusal(frame, report); !refusal.empty()) {
        return {std::string(refusal), frame.palette.warning};
    }
    if (subject_hides(frame)) {
        return advise_hider(frame, report);
    }
    if (report.phase == RoundPhase::Hiding) {
        return {"You seek, once the others have hidden", plain};
    }
    if (const View& view = frame.interpolated.view;
        pickups::held_at(view, frame.subject->id, Power::Bounce, view.now)) {
        return {"Fire at will: a bouncing shot never locks your gun", frame.palette.good};
    }
    const int sought = frame.room->match_rules.value_of(seek_seconds) - report.seconds_left;
    if (sought < advised_seconds || frame.subject->in_grace) {
        return {"You seek: shoot a wall that is not on your map", plain};
    }
    const Cell here = cell_at(frame.self()->body.position);
    if (std::ranges::any_of(report.calls,
                            [&](const Report::Heard& one) { return one.call.covers(here); })) {
        return {frame.video().minimap_close_up
                    ? "A call came from about here"
                    : fmt::format("A call came from about here  ·  {} for a close-up",
                                  key_text(frame, profile::Action::CloseUp)),
                frame.palette.warning};
    }
    return {};
}

/// For the phase that has just begun. The first begins under the countdown.
std::string_view banner_for(const HudFrame& frame, const Report& report) {
    const bool hides = frame.subject && report.hides(frame.subject->id);
    if (report.phase == RoundPhase::Seeking) {
        return hides ? "Here they come" : "Seek!";
    }
    if (report.phase == RoundPhase::Hiding && frame.interpolated.now > 0s) {
        return hides ? "Hide!" : "Your turn to seek";
    }
    return {};
}

std::string count_of_hiders(const Report& report) {
    const std::size_t count = report.hiders.size();
    return report.phase == RoundPhase::Interval ? fmt::format("{} lasted", count)
                                                : fmt::format("{} hiding", count);
}

std::string next_event(const Report& report, bool hides) {
    switch (report.phase) {
    case RoundPhase::Waiting: return "Waiting";
    case RoundPhase::Hiding: return "Seekers wait";
    case RoundPhase::Seeking: break;
    case RoundPhase::Interval: return "Round over";
    }
    return report.seconds_to_call > 0
               ? fmt::format("{} call in {} s", hides ? "You" : "They", report.seconds_to_call)
               : "No more calls";
}

class HuntHud : public hud::ModeHud {
public:
    [[nodiscard]] hud::GoalCard goal(const MatchRules& /*rules*/) const override {
        return {.text = "Hide and seek"};
    }

    [[nodiscard]] std::optional<hud::ClockCard> clock(const HudFrame& frame) const override {
        const Report report = report_in(frame);
        if (report.phase == RoundPhase::Waiting) {
            return std::nullopt;
        }
        const int last = frame.room->match_rules.value_of(rounds);
        const int short_from = report.phase == RoundPhase::Seeking ? 15 : 5;
        return {{std::chrono::seconds(report.seconds_left),
                 last > 0 ? fmt::format("Round {} of {}", report.round, last)
                          : fmt::format("Round {}", report.round),
                 report.phase != RoundPhase::Interval && report.seconds_left <= short_from}};
    }

    [[nodiscard]] Role role_of(const protocol::Member& member,
                               const HudFrame& frame) const override {
        const bool marked =
            std::ranges::any_of(frame.interpolated.view.entities, [&](const Entity& one) {
                return one.kind == HiderMark && one.player == member.id;
            });
        return marked ? hider : seeker;
    }

    [[nodiscard]] std::optional<hud::DecidingMoment>
    deciding_moment(const Award& award, const View& last, const Maze& maze) const override {
        const Report report = report_of(last, std::nullopt);
        for (const auto& [id, place] : report.hiders) {
            if (award.cause == Survived && award.player == id && maze.is_floor(cell_at(place))) {
                return {{"Never found", id, place}};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<hud::Announcement> announce(const Award& award,
                                                            const HudFrame& frame) const override {
        const bool hid = subject_hides(frame);
        const bool own = award.player && award.player == frame.subject_id();
        switch (award.cause) {
        case HidersWon:
            return {{hid ? fmt::format("You were never found  +{}", for_surviving)
                         : "The hiders win the round",
                     hid || !frame.subject, hid ? Sound::RoundWon : Sound::RoundLost}};
        case SeekersWon: return {{"Everyone has been found", true, Sound::RoundWon}};
        case Daring:
            return own ? std::optional<hud::Announcement>(
                             {fmt::format("{} for daring", hud::signed_text(award.points.player)),
                              true})
                       : std::nullopt;
        case Forfeit:
            return own ? std::optional<hud::Announcement>(
                             {"A hider in your sight has left", true, Sound::Scored})
                       : std::nullopt;
        default: return std::nullopt;
        }
    }

    void listen(const HudFrame& frame, std::vector<audio::Cue>& cues) override {
        const Report report = report_in(frame);
        // After a seek, or through other eyes, nothing has just happened.
        const bool follows_on = subject_ == frame.subject_id() &&
                                std::chrono::abs(frame.interpolated.view.now - heard_until_) < 1s;
        follow_calls(frame, report, follows_on ? &cues : nullptr);
        if (follows_on) {
            hear_round(report, cues);
        }
        if (!follows_on || report.phase != before_.phase) {
            banner_ = banner_for(frame, report);
            banner_at_ = follows_on && !banner_.empty() ? frame.now : frame.now - 1h;
        }
        before_ = report;
        subject_ = frame.subject_id();
        heard_until_ = frame.interpolated.view.now;
    }

    void draw_on_view(ui::DrawList& list, const HudFrame& frame) const override {
        const Report report = report_in(frame);
        for (const auto& [number, shown] : calls_) {
            draw_pointer(list, frame, shown);
        }
        draw_banner(list, frame, banner_, frame.now - banner_at_);
        if (report.locked_for > 0s) {
            draw_gun_lock(list, frame, report.locked_for);
        }
        if (frame.self() != nullptr && frame.self()->body.down && frame.interpolated.now >= 0s) {
            draw_briefing(list, frame);
        }
    }

    void draw_on_map(ui::DrawList& list, const HudFrame& frame,
                     const hud::Projection& where) const override {
        for (const auto& [number, shown] : calls_) {
            draw_wedge(list, frame, where, shown);
        }
        const Report report = report_in(frame);
        for (const Cell cell : report.seekers) {
            draw_seeker(list, frame, where, cell);
        }
        if (report.phase == RoundPhase::Interval) {
            for (const Report::Hider& survivor : report.hiders) {
                draw_survivor(list, frame, where, survivor);
            }
        }
    }

    [[nodiscard]] hud::StatusCard status(const HudFrame& frame) const override {
        const hud::HudPalette& palette = frame.palette;
        const Report report = report_in(frame);
        const bool call_due = report.seconds_to_call > 0 && report.seconds_to_call <= 3;
        hud::StatusCard card{.plates = {{count_of_hiders(report), palette.text},
                                        {next_event(report, subject_hides(frame)),
                                         call_due ? palette.warning : palette.muted}}};
        if (report.unpaid > 0) {
            card.plates.push_back({fmt::format("Daring +{}", report.unpaid), palette.good});
        }
        if (frame.self() != nullptr) {
            card.advice = advise(frame, report);
        }
        return card;
    }

    [[nodiscard]] std::optional<Order> use(const HudFrame& frame) const override {
        const Report report = report_in(frame);
        return report.phase == RoundPhase::Seeking && report.has(MayTaunt)
                   ? std::optional(Order{.verb = Taunt})
                   : std::nullopt;
    }

private:
    /// With `cues`, the new ones are sounded.
    void follow_calls(const HudFrame& frame, const Report& report, std::vector<audio::Cue>* cues) {
        std::vector<std::pair<std::uint8_t, ShownCall>> calls;
        for (const auto& [call, number] : report.calls) {
            const auto known = std::ranges::find_if(calls_, [&](const auto& old) {
                return old.first == number && old.second.call == call;
            });
            calls.emplace_back(
                number, ShownCall{call, known != calls_.end() ? known->second.at : frame.now});
            if (known == calls_.end() && cues != nullptr && frame.subject) {
                const float turn = (call.bearing - frame.subject->heading).to_radians();
                const auto ring = static_cast<float>(call.ring);
                cues->push_back({Sound::HiderCall, 1 / (1 + 0.7F * ring), std::sin(turn),
                                 0.2F * ring + (std::cos(turn) < 0 ? 0.3F : 0)});
            }
        }
        calls_ = std::move(calls);
    }

    void hear_round(const Report& report, std::vector<audio::Cue>& cues) const {
        const auto cue_if = [&](bool happened, Sound sound, float gain = 1) {
            if (happened) {
                cues.push_back({sound, gain});
            }
        };
        const bool new_second = report.seconds_left != before_.seconds_left;
        if (report.phase != before_.phase) {
            cue_if(report.phase == RoundPhase::Seeking, Sound::SeekersReleased);
            cue_if(report.phase == RoundPhase::Hiding && report.round > 1, Sound::Go);
            return;
        }
        cue_if(new_second && report.phase != RoundPhase::Interval && report.seconds_left <= 3 &&
                   report.seconds_left > 0,
               Sound::Countdown, 0.6F);
        if (report.phase != RoundPhase::Seeking) {
            return;
        }
        const bool hid = subject_ && report.hides(*subject_);
        cue_if(hid && report.has(CallParity) != before_.has(CallParity), Sound::HiderCall);
        cue_if(!subject_ && before_.seconds_to_call == 1 && report.seconds_to_call != 1,
               Sound::HiderCall, 0.5F);
        cue_if(new_second && report.has(InSight), Sound::Heartbeat);
        cue_if(report.hiders.size() < before_.hiders.size(), Sound::HiderFound);
        cue_if(report.locked_for > before_.locked_for, Sound::GunLocked);
        cue_if(report.locked_for == 0s && before_.locked_for > 0s, Sound::GunFreed);
    }

    /// As of the last frame.
    Report before_;
    std::optional<PlayerId> subject_;
    Tick heard_until_ = -1h;
    std::string_view banner_;
    Instant banner_at_;
    /// By their numbers.
    std::vector<std::pair<std::uint8_t, ShownCall>> calls_;
};

} // namespace

std::unique_ptr<hud::ModeHud> make_hud() {
    return std::make_unique<HuntHud>();
}

} // namespace mazewars::modes::hunt
