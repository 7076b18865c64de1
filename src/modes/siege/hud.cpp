// The words of a siege: its goal, who is left, what has happened and how it ended.
#include "hud_controls.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/phrases.hpp"

#include <fmt/format.h>

#include <set>

namespace mazewars::modes::siege {
namespace {

constexpr float siege_status_height = 28;

bool eliminated(const protocol::Standing& standing) {
    return standing.tally.awards.at(Eliminated) > 0;
}

std::size_t sides_left(const protocol::Outcome& standings) {
    std::set<Side> sides;
    for (const protocol::Standing& standing : standings.players) {
        if (!eliminated(standing)) {
            sides.insert(standing.member.side());
        }
    }
    return sides.size();
}

/// The player at this screen, or else the one whom a spectator follows. May be null.
const protocol::Member* addressee(const hud::HudFrame& frame) {
    const std::optional<PlayerId> id = frame.player ? frame.player : frame.subject_id();
    return id ? frame.room->member(*id) : nullptr;
}

/// Any member of a side, which may be a team's or one player's own. May be null.
const protocol::Member* member_of_side(Side side, const protocol::Room& room) {
    const auto found = std::ranges::find_if(room.members, [side](const protocol::Member& member) {
        return !member.spectator && (member.solo == side || member.side() == side);
    });
    return found == room.members.end() || side == Side::None ? nullptr : &*found;
}

/// An award as it concerns whoever is told of it.
struct AwardParties {
    const protocol::Member* me;
    const protocol::Member* doer;
    const protocol::Member* victim;

    [[nodiscard]] bool is_me(const protocol::Member* one) const {
        return me != nullptr && one == me;
    }
    [[nodiscard]] bool with_me(const protocol::Member* one) const {
        return me != nullptr && one != nullptr && one->side() == me->side();
    }
    [[nodiscard]] std::string name(const protocol::Member* one) const {
        return is_me(one) ? "You" : one != nullptr ? one->name : "Someone";
    }
};

std::optional<hud::Announcement> beacon_news(const AwardParties& who) {
    if (who.with_me(who.doer)) {
        return {{fmt::format("Beacon taken: you build {}% faster", beacon_bonus), true,
                 audio::Sound::BeaconTaken}};
    }
    if (who.with_me(who.victim)) {
        return {{who.name(who.doer) + " took your beacon", false, audio::Sound::BeaconLost}};
    }
    return who.me == nullptr
               ? std::optional(hud::Announcement{who.name(who.doer) + " took a beacon", true})
               : std::nullopt;
}

hud::Announcement factory_news(const AwardParties& who) {
    const std::string whose = who.is_me(who.victim)   ? "your"
                              : who.victim != nullptr ? who.victim->name + "'s"
                                                      : "a";
    return {fmt::format("{} destroyed {} factory", who.name(who.doer), whose),
            !who.with_me(who.victim), audio::Sound::FactoryDestroyed};
}

class SiegeHud : public hud::ModeHud {
public:
    [[nodiscard]] hud::GoalCard goal(const MatchRules& /*rules*/) const override {
        return {.text = "Last side standing", .by_points = false};
    }

    [[nodiscard]] std::optional<hud::Strength> strength(const protocol::Standing& standing,
                                                        const hud::HudFrame& frame) const override {
        const std::vector<Unit>& factories = scenery_.field().factories;
        const auto factory = std::ranges::find(factories, standing.member.id, &Unit::owner);
        const int health = factory != factories.end() ? factory->health : 0;
        const auto& awards = standing.tally.awards;
        return {{std::clamp(awards.at(TankBuilt) - awards.at(TankLost), 0, max_tanks),
                 static_cast<float>(health) /
                     static_cast<float>(frame.room->match_rules.value_of(factory_health)),
                 eliminated(standing), tank_icon}};
    }

    [[nodiscard]] std::optional<std::string>
    decided_by(const protocol::Outcome& outcome) const override {
        if (outcome.ended_by == EndedBy::Goal) {
            return outcome.winners.empty() ? "Nobody is left standing" : "The last side standing";
        }
        return outcome.winners.empty() ? "Level on factory health and tanks"
                                       : "Ahead on factory health, then tanks";
    }

    [[nodiscard]] std::optional<hud::DecidingMoment>
    deciding_moment(const Award& award, const View& last, const Maze& maze) const override {
        if ((award.cause != FactoryDestroyed && award.cause != TankDestroyed) || !award.player) {
            return std::nullopt;
        }
        hud::DecidingMoment moment{"The last blow", *award.player};
        const Battlefield field = battlefield_in(last, maze);
        for (const Unit& unit : award.cause == FactoryDestroyed ? field.ruins : field.wrecks) {
            const bool losers = award.team == Team::None ? unit.side == award.against
                                                         : unit.side != side_of(award.team);
            if (losers && unit.destroyed_for == 0) {
                moment.place = unit.position;
            }
        }
        return moment;
    }

    [[nodiscard]] std::optional<hud::Announcement>
    announce(const Award& award, const hud::HudFrame& frame) const override {
        const AwardParties who{addressee(frame),
                               award.player ? frame.room->member(*award.player) : nullptr,
                               member_of_side(award.against, *frame.room)};
        switch (award.cause) {
        case TankBuilt:
            return who.is_me(who.doer) && award.at > Tick{}
                       ? std::optional(hud::Announcement{.sound = audio::Sound::TankReady})
                       : std::nullopt;
        case BeaconTaken: return beacon_news(who);
        case FactoryDestroyed: return factory_news(who);
        case Eliminated:
            return {{who.name(who.doer) + (who.is_me(who.doer) ? " are out" : " is out"),
                     !who.with_me(who.doer), audio::Sound::SideEliminated}};
        default: return std::nullopt;
        }
    }

    void listen(const hud::HudFrame& frame, std::vector<audio::Cue>& cues) override {
        scenery_.follow(frame, cues);
        controls_.follow(frame, cues);
    }

    void stage(const hud::HudFrame& frame, render::Scene& scene) const override {
        controls_.stage(frame, scene);
    }

    void draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                     const hud::Projection& where) const override {
        controls_.draw_on_map(list, frame, where);
    }

    [[nodiscard]] std::shared_ptr<const Image> fog() const override { return scenery_.fog(); }
    [[nodiscard]] bool scouted(Cell cell) const override { return scenery_.lit(cell); }

    [[nodiscard]] float status_height(const hud::HudFrame& /*frame*/) const override {
        return siege_status_height;
    }

    void draw_status(ui::DrawList& list, const hud::HudFrame& frame, ui::Rect rect) const override {
        const std::vector<Beacon>& beacons = scenery_.field().beacons;
        const protocol::Member* me = addressee(frame);
        const bool out = frame.player && frame.self() == nullptr;
        const std::size_t left = sides_left(frame.standings);
        std::string words =
            fmt::format("{} {}{} left", left, frame.standings.teams.empty() ? "player" : "team",
                        left == 1 ? "" : "s");
        if (out) {
            words += "  ·  You are out";
        } else if (me != nullptr && !beacons.empty()) {
            words += fmt::format("  ·  Your beacons: {} of {}",
                                 std::ranges::count(beacons, me->side(), &Beacon::holder),
                                 beacons.size());
        }
        hud::draw_pill(list, rect.centre() + ui::Vec{0, 2}, words, {ui::Face::Bold, 14},
                       out ? frame.palette.warning : frame.palette.text, frame.palette);
    }

    [[nodiscard]] hud::ModeControls* controls() override { return &controls_; }

private:
    Scenery scenery_;
    SiegeControls controls_{scenery_};
};

} // namespace

std::unique_ptr<hud::ModeHud> make_hud() {
    return std::make_unique<SiegeHud>();
}

} // namespace mazewars::modes::siege
