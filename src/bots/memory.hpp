// What a bot has seen and heard. Nothing here is acted on until its reaction time has passed.
#pragma once

#include "bots/situation.hpp"
#include "mazewars/bots/strategy.hpp"

#include <optional>
#include <span>
#include <vector>

namespace mazewars::bots {

/// An opponent in view, or lately so.
struct TrackedOpponent {
    Avatar avatar;
    /// In cells a second. It trails the truth, so a sudden sidestep fools it.
    Point velocity;
    Tick seen_at{};
    Tick reacts_at{};
};

/// Something to shoot at: an opponent, a wall that is not on the map, or an entity.
struct Target {
    Point position;
    Point velocity;
    /// Whether it faces the bot.
    bool threatening = false;
    /// How far from it to stand, if that is not left to the bot's temperament.
    std::optional<Fixed> range;
};

struct Noise {
    enum class Kind : std::uint8_t { Footsteps, Gunfire };

    Kind kind = Kind::Footsteps;
    /// A guess, which may be in a wall.
    Cell source;
};

/// A shot in the air.
struct Incoming {
    Point position;
    Point along;
};

class Memory {
public:
    /// `named` is what the mode would have it shoot at.
    void update(const Situation& situation, const View& view, std::span<const PlayerId> allies,
                const std::optional<EntityTarget>& named);

    /// The best thing in view to shoot at; never an opponent in grace.
    [[nodiscard]] const std::optional<Target>& target() const { return target_; }
    /// How many opponents in view face the bot, and where the nearest of them is.
    [[nodiscard]] int threats() const { return threats_; }
    [[nodiscard]] Point nearest_threat() const { return nearest_threat_; }
    /// An opponent who has just slipped out of view.
    [[nodiscard]] const std::optional<TrackedOpponent>& lost() const { return lost_; }
    /// A sound that has just sunk in.
    [[nodiscard]] const std::optional<Noise>& noise() const { return noise_; }
    /// Whether it has lately heard a fight that it had no part in. Time is dear then, since the
    /// others are scoring, and the next fight is never far off.
    [[nodiscard]] bool in_a_crowd() const { return updated_at_ && updated_at_ < crowded_until_; }
    /// The shots in view that it means to dodge.
    [[nodiscard]] std::span<const Incoming> incoming() const { return incoming_; }
    /// Floor that it takes for wall, or where a team-mate hides.
    [[nodiscard]] std::span<const Cell> blocked() const { return blocked_; }

private:
    struct Wall {
        Cell cell;
        Tick seen_at{};
        /// When it acts on having seen through the disguise.
        std::optional<Tick> doubted_from;
    };

    struct Tracer {
        PlayerId owner{};
        Subtick fired_at{};
        Tick seen_at{};
        /// Empty for a shot that it will fail to dodge.
        std::optional<Tick> reacts_at;
    };

    struct TrackedEntity {
        EntityId id{};
        Target target;
        Tick seen_at{};
        Tick reacts_at{};
    };

    class Screen;

    void watch_opponents(const Screen& screen, std::span<const PlayerId> allies);
    void watch_walls(const Screen& screen, Tick elapsed);
    void watch_shots(const Screen& screen, std::span<const PlayerId> allies);
    void watch_entity(const Screen& screen, const EntityTarget& named);
    void lose_track(const Screen& screen);
    void listen(const Situation& situation, const View& view);
    void choose_target(const Situation& situation);

    std::optional<Tick> updated_at_;
    std::vector<TrackedOpponent> opponents_;
    std::vector<Wall> walls_;
    std::vector<Tracer> tracers_;
    std::optional<TrackedEntity> entity_;
    std::optional<Noise> heard_;
    Tick sinks_in_at_{};
    Tick last_blip_at_ = Tick::min();
    Tick crowded_until_ = Tick::min();

    std::optional<Target> target_;
    int threats_ = 0;
    Point nearest_threat_;
    std::optional<TrackedOpponent> lost_;
    std::optional<Noise> noise_;
    std::vector<Incoming> incoming_;
    std::vector<Cell> blocked_;
};

} // namespace mazewars::bots
