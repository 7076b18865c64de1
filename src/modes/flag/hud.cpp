#include "flag.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/render/palette.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mazewars::modes::flag {
namespace {

using audio::Sound;
using hud::HudFrame;
using State = FlagReport::State;

constexpr Duration blip_spreads_for = 1200ms;

std::vector<FlagReport> flags_of(const HudFrame& frame) {
    return flags_in(frame.interpolated.view);
}

Team team_of_subject(const HudFrame& frame) {
    return frame.subject ? frame.subject->team : Team::None;
}

bool is_subject(const HudFrame& frame, std::optional<PlayerId> player) {
    return player && player == frame.subject_id();
}

bool subject_carries(const HudFrame& frame) {
    return std::ranges::any_of(
        flags_of(frame), [&](const FlagReport& flag) { return is_subject(frame, flag.carrier); });
}

/// "your flag" or "the Blue flag".
std::string flag_name(const HudFrame& frame, Team team) {
    return team == team_of_subject(frame) ? "your flag" : fmt::format("the {} flag", name_of(team));
}

/// What the subject should do next.
std::string advice_for(const HudFrame& frame, const std::vector<FlagReport>& flags) {
    const auto own = std::ranges::find(flags, team_of_subject(frame), &FlagReport::team);
    if (own == flags.end()) {
        return {};
    }
    if (subject_carries(frame)) {
        return own->state == State::Home ? fmt::format("Run it to your base  ·  {} drops it",
                                                       key_text(frame, profile::Action::Use))
                                         : "You can score once your flag is home";
    }
    if (own->state != State::Home) {
        return own->state == State::Carried ? "Hit whoever has your flag"
                                            : "Touch your flag to return it";
    }
    return frame.interpolated.now < 10s ? "Bring an enemy flag to your base" : "";
}

class FlagHud : public hud::ModeHud {
public:
    [[nodiscard]] hud::GoalCard goal(const MatchRules& rules) const override {
        const int count = rules.value_of(captures);
        if (count == captures.high && rules.time_limit > 0s) {
            return {.text = "Time left"};
        }
        return {.text = "First to " + hud::count_text(count, "flag"), .score = count};
    }

    [[nodiscard]] std::optional<hud::DecidingMoment>
    deciding_moment(const Award& award, const View& /*last*/, const Maze& /*maze*/) const override {
        if (award.cause != Captured || !award.player) {
            return std::nullopt;
        }
        return {{"The winning capture", *award.player}};
    }

    [[nodiscard]] std::optional<hud::Announcement> announce(const Award& award,
                                                            const HudFrame& frame) const override {
        const Team owner = team_of(award.against);
        const bool ours = owner == team_of_subject(frame);
        const bool by_us = award.team == team_of_subject(frame) || !frame.subject;
        const std::string which = flag_name(frame, owner);
        const std::string who = is_subject(frame, award.player)
                                    ? "You"
                                    : hud::name_in(*frame.room, award.player.value_or(PlayerId{}));
        switch (award.cause) {
        case Captured:
            return {{fmt::format("{} captured {}", who, which), by_us,
                     by_us ? Sound::FlagCaptured : Sound::FlagLost}};
        case Returned:
            return {{award.player ? fmt::format("{} returned {}", who, which)
                                  : fmt::format("{} went home", hud::capitalised(which)),
                     by_us, Sound::FlagReturned}};
        case Stolen:
        case PickedUp:
            return {{fmt::format("{} took {}", who, which), by_us,
                     ours ? Sound::FlagStolen : Sound::FlagTaken}};
        case Dropped: return {{fmt::format("{} dropped {}", who, which), ours, Sound::FlagDropped}};
        default: return std::nullopt;
        }
    }

    void listen(const HudFrame& frame, std::vector<audio::Cue>& cues) override {
        for (const FlagReport& flag : flags_of(frame)) {
            Heard& heard = heard_.at(index_of(flag.team));
            if (flag.state == State::Carried &&
                std::exchange(heard.blips, flag.blips) != flag.blips) {
                heard.at = frame.now;
                // To those whom it concerns: the carrier, and the team that has lost its flag.
                if (is_subject(frame, flag.carrier) || flag.team == team_of_subject(frame)) {
                    cues.push_back({Sound::FlagBlip});
                }
            }
        }
    }

    void stage(const HudFrame& frame, render::Scene& scene) const override {
        using Prop = render::Prop;
        for (const FlagReport& flag : flags_of(frame)) {
            const auto add = [&](Prop::Kind kind, Point position, Angle heading) {
                scene.props.push_back({kind, client::to_vec(position), heading.to_radians(),
                                       render::team_colour(flag.team), hud::emblem_of(flag.team)});
            };
            add(Prop::Kind::Base, flag.base, {});
            if (flag.state != State::Carried) {
                add(Prop::Kind::Flag, flag.position, {});
            } else if (flag.in_sight && !is_subject(frame, flag.carrier)) {
                add(Prop::Kind::CarriedFlag, flag.position, flag.heading);
            }
        }
    }

    void draw_on_map(ui::DrawList& list, const HudFrame& frame,
                     const hud::Projection& where) const override {
        const hud::HudPalette& palette = frame.palette;
        const float size = std::clamp(where.cell * 0.6F, 6.5F, 18.F);
        const std::vector<FlagReport> flags = flags_of(frame);
        // What lies beyond a close-up is shown at its edge, in the direction where it is.
        const ui::Rect shown = list.clip().inset(size);
        const auto pinned = [&](glm::vec2 point, float headroom) {
            const ui::Vec at = where(point);
            return list.clip().contains(at)
                       ? at
                       : ui::Vec{std::max(shown.x, std::min(at.x, shown.right() - headroom / 2)),
                                 std::max(shown.y + headroom, std::min(at.y, shown.bottom()))};
        };
        for (const FlagReport& flag : flags) {
            const ui::Vec base = pinned(client::to_vec(flag.base), 0);
            const Colour colour = palette.legible(render::team_colour(flag.team));
            list.disc(base, size + 1.5F, palette.plate.with_alpha(255));
            list.ring(base, size, colour, 1.8F);
            hud::draw_emblem(list, base, size * 0.5F, hud::emblem_of(flag.team), colour);
        }
        for (const FlagReport& flag : flags) {
            const Colour colour = render::team_colour(flag.team);
            const ui::Vec at = pinned(place_on_map(frame, flag), 2 * size);
            if (const Duration age = frame.now - heard_.at(index_of(flag.team)).at;
                flag.state == State::Carried && age < blip_spreads_for) {
                const float spread = hud::seconds_of(age) / hud::seconds_of(blip_spreads_for);
                list.ring(where(client::to_vec(flag.last_blip)), size * (1 + 3 * spread),
                          hud::faded(palette.legible(colour), 1 - spread), 2.5F);
            }
            hud::draw_pennant(list, at, 2.6F * size, colour, palette);
        }
    }

    [[nodiscard]] hud::StatusCard status(const HudFrame& frame) const override {
        const hud::HudPalette& palette = frame.palette;
        const std::vector<FlagReport> flags = flags_of(frame);
        hud::StatusCard card;
        for (const FlagReport& flag : flags) {
            card.plates.push_back(
                {flag.state == State::Home      ? "Home"
                 : flag.state == State::Carried ? "Taken"
                                                : fmt::format("{} s", flag.seconds_left),
                 flag.state == State::Home ? palette.muted : palette.warning, flag.team});
        }
        if (frame.self() != nullptr) {
            card.advice = {advice_for(frame, flags),
                           subject_carries(frame) ? palette.good : palette.text};
        }
        return card;
    }

    [[nodiscard]] std::optional<Order> use(const HudFrame& frame) const override {
        return subject_carries(frame) ? std::optional(Order{.verb = Drop}) : std::nullopt;
    }

private:
    struct Heard {
        std::optional<std::uint8_t> blips;
        Instant at;
    };

    /// A player's map shows an opposing carrier only by the blips, though the View may hold more.
    static glm::vec2 place_on_map(const HudFrame& frame, const FlagReport& flag) {
        if (is_subject(frame, flag.carrier)) {
            return frame.subject->eye;
        }
        const protocol::Member* carrier = frame.member(flag.carrier);
        const bool opposing = frame.self() != nullptr && carrier != nullptr &&
                              carrier->team != team_of_subject(frame);
        return client::to_vec(opposing ? flag.last_blip : flag.position);
    }

    /// By team.
    std::array<Heard, max_teams + 1> heard_;
};

} // namespace

std::unique_ptr<hud::ModeHud> make_hud() {
    return std::make_unique<FlagHud>();
}

} // namespace mazewars::modes::flag
