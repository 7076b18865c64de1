#pragma once

#include "mazewars/bench/net_bench.hpp"
#include "mazewars/harness/simulated_session.hpp"

#include <map>
#include <tuple>

namespace mazewars::bench {

/// Watches every guest's screen and the server's world, and notes where they disagree.
class HitRegAudit {
public:
    void watch(const harness::SimulatedClient& guest);
    void watch(const sim::World& world);

    /// Fills in what concerns shots. Touches after `until` may not have been judged yet.
    void judge(NetFigures& figures, client::MatchTime until, Duration round_trip) const;
    [[nodiscard]] int pop_ins() const { return pop_ins_; }
    [[nodiscard]] int jumps() const { return jumps_; }

private:
    using ShotName = std::pair<PlayerId, Subtick>;

    struct Touch {
        PlayerId victim{};
        client::MatchTime at{};
    };
    struct CountedHit {
        PlayerId victim{};
        Tick at{};
        /// The life that it ended, named by when that life's grace ran out.
        Tick life{};
    };
    /// What a player saw of one of the others' shots in one life.
    struct Encounter {
        bool touched = false;
        bool passed = false;
    };

    void watch_shots(PlayerId id, const client::InterpolatedView& interpolated);
    [[nodiscard]] int count_pop_ins(const client::InterpolatedView& before,
                                    const client::InterpolatedView& now, const Maze& maze) const;

    std::map<PlayerId, client::InterpolatedView> last_views_;
    std::map<ShotName, Touch> touches_;
    std::map<std::tuple<PlayerId, ShotName, Tick>, Encounter> encounters_;
    std::map<ShotName, CountedHit> hits_;
    std::array<Tick, max_members> safe_until_{};
    /// A shot from before it may have been judged unwatched.
    std::optional<Tick> began_;
    int pop_ins_ = 0;
    int jumps_ = 0;
    /// Of each shot that the server has launched.
    std::map<ShotName, Subtick> rewinds_;
};

} // namespace mazewars::bench
