// The words of a siege: its goal, who is left, what has happened and how it ended.
#include "hud_controls.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/phrases.hpp"

#include <fmt/format.h>

#include <set>

namespace mazewars::modes::siege {
namespace {

bool eliminated(const protocol::Standing& standing) {
    return standing.tally.awards.at(Eliminated) > 0;
}

std::ptrdiff_t sides_left(const protocol::Outcome& standings) {
    std::set<Side> sides;
    for (const protocol::Standing& standing : standings.players) {
        if (!eliminated(standing)) {
            sides.insert(standing.member.side());
        }
    }
    return std::ssize(sides);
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

std::optional<hud::Announcement> beacon_announcement(const AwardParties& who) {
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

hud::Announcement factory_announcement(const AwardParties& who) {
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
        const AwardParties who{frame.viewer(), frame.member(award.player),
                               member_of_side(award.against, *frame.room)};
        switch (award.cause) {
        case TankBuilt:
            return who.is_me(who.doer) && award.at > Tick{}
                       ? std::optional(hud::Announcement{.sound = audio::Sound::TankReady})
                       : std::nullopt;
        case BeaconTaken: return beacon_announcement(who);
        case FactoryDestroyed: return factory_announcement(who);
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

    [[nodiscard]] hud::StatusCard status(const hud::HudFrame& frame) const override {
        const std::vector<Beacon>& beacons = scenery_.field().beacons;
        const std::string_view side = frame.standings.teams.empty() ? "player" : "team";
        hud::StatusCard card{
            .plates = {{hud::count_text(sides_left(frame.standings), side) + " left",
                        frame.palette.text}}};
        if (frame.player && frame.self() == nullptr) {
            card.plates.push_back({"You are out", frame.palette.warning});
        } else if (const protocol::Member* me = frame.viewer(); me != nullptr && !beacons.empty()) {
            const auto held = std::ranges::count(beacons, me->side(), &Beacon::holder);
            card.plates.push_back(
                {fmt::format("{} of {}", held, hud::count_text(std::ssize(beacons), "beacon")),
                 held > 0 ? frame.palette.good : frame.palette.muted});
        }
        return card;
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
