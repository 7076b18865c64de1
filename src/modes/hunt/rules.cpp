// The course of a hunt: who seeks, the phases of a round, and the points.

#include "mazewars/sim/mode.hpp"
#include "rules_round.hpp"
#include "sim/pickups.hpp"
#include "sim/spawn.hpp"

#include <algorithm>

namespace mazewars::modes::hunt {
namespace {

using sim::Player;

/// What is remembered of a player even if they leave, so that leaving gains nothing.
struct Record {
    /// How often they have sought first, and the last round in which they did.
    int turns = 0;
    int sought_in = 0;
    /// The last round that began with them.
    int dealt_in = 0;
};

class HuntMode : public sim::Mode {
public:
    using Mode::Mode;

    void on_join(Player& player) override {
        // A newcomer owes no more turns than those who were here. One who was away for the draft
        // has not escaped it.
        const int turns_over = (round_.number - 1) / rounds_in_a_turn;
        const Record fresh{.turns = turns_over, .dealt_in = round_.number};
        const Record& record = records_.try_emplace(player.solo, fresh).first->second;
        const bool seeks_first = record.sought_in == round_.number ||
                                 (record.dealt_in != round_.number && record.turns <= turns_over);
        round_.participants[player.id] = {};
        if (round_.phase == RoundPhase::Waiting ||
            (round_.phase == RoundPhase::Hiding && !seeks_first)) {
            place(player, hider);
        } else if (round_.phase == RoundPhase::Hiding) {
            hold_back(player);
        } else {
            place(player, seeker);
            lock_gun(player);
        }
        equip(player);
    }

    void on_leave(Player& player) override {
        if (round_.phase == RoundPhase::Seeking && hides(player)) {
            pay_daring(player);
            if (const Player* const watcher = watcher_of(world(), player)) {
                award(Forfeit, *watcher, {.player = worth_of_a_find(*watcher)});
            }
        }
        round_.participants.erase(player.id);
        std::erase_if(round_.survivors,
                      [&](const Report::Hider& one) { return one.id == player.id; });
    }

    void on_hit(Hit& hit) override {
        Player& victim = *sim::find_player(world(), hit.victim);
        hit.for_shooter = {.player = worth_of_a_find(*sim::find_player(world(), hit.shooter))};
        pay_daring(victim);
        victim.next_role = seeker;
    }

    void on_miss(const sim::Projectile& projectile) override {
        // That is what the bouncing pickup is worth to a seeker.
        if (!projectile.shot.rebound) {
            lock_gun(*sim::find_player(world(), projectile.shot.owner));
        }
    }

    /// Every map shows a pickup go, which would tell a held-back seeker where someone hides.
    [[nodiscard]] bool may_take(const Player& player, Power power) const override {
        return round_.phase == RoundPhase::Seeking && suits(power, player.self.body.role);
    }

    /// A radar shows no hidden Cube, so by itself it would do little for a seeker.
    void on_pickup(Player& player, Power power) override {
        if (power == Power::Radar && !hides(player)) {
            startle_nearest(world(), round_, player);
        }
    }

    Status on_order(Player& player, const Order& order) override {
        if (order.verb != Taunt || !hides(player) || round_.phase != RoundPhase::Seeking) {
            return fail("Only a hider can taunt, once the seekers are out.");
        }
        // A key pressed twice is no mistake worth a message.
        if (world().now >= round_.participants.at(player.id).may_taunt_at) {
            taunt(world(), round_, player);
        }
        return {};
    }

    void on_tick() override {
        switch (round_.phase) {
        case RoundPhase::Waiting: begin_round(); break;
        case RoundPhase::Hiding: go_on_hiding(); break;
        case RoundPhase::Seeking: go_on_seeking(); break;
        case RoundPhase::Interval:
            if (world().now >= round_.phase_ends_at && !goal_reached()) {
                begin_round();
            }
            break;
        }
        for (Player& player : world().players) {
            equip(player);
        }
        publish(world(), round_);
    }

    [[nodiscard]] std::span<const Cell> spawn_cells(const Player& /*player*/) const override {
        return ground_;
    }

    [[nodiscard]] bool goal_reached() const override {
        return round_.phase == RoundPhase::Interval && round_.number >= last_round_;
    }

private:
    [[nodiscard]] int players() const { return static_cast<int>(world().players.size()); }
    [[nodiscard]] int hiders() const {
        return static_cast<int>(std::ranges::count_if(world().players, hides));
    }
    [[nodiscard]] Tick seconds_of(const OptionSpec& option) const {
        return std::chrono::seconds(world().rules.value_of(option));
    }

    [[nodiscard]] int worth_of_a_find(const Player& finder) const {
        return records_.at(finder.solo).sought_in == round_.number ? for_a_find
                                                                   : for_a_recruits_find;
    }

    void pay_daring(const Player& player) {
        if (const int points = std::exchange(round_.participants.at(player.id).unpaid, 0);
            points > 0) {
            award(Daring, player, {.player = points});
        }
    }

    /// A fresh body has none of this, so it is set at every tick.
    void equip(Player& player) const {
        player.self.body.unarmed = hides(player) || round_.phase != RoundPhase::Seeking;
        player.self.body.lasting_disguise = hides(player);
    }

    void lock_gun(Player& player) {
        round_.participants.at(player.id).locked_until = world().now + lock_lasts;
        player.self.body.reload = static_cast<std::int16_t>(Step(lock_lasts).count());
    }

    void place(Player& player, Role role) {
        // The role comes first, since it says whom to keep away from.
        player.self.body.role = player.next_role = role;
        player.former.reset();
        sim::spawn(world(), pvs_cache_, player, ground_);
        ++player.self.life;
    }

    void hold_back(Player& player) {
        Record& record = records_.at(player.solo);
        record.turns += std::exchange(record.sought_in, round_.number) != round_.number ? 1 : 0;
        player.self.body.role = player.next_role = seeker;
        sim::knock_down(world(), player);
    }

    /// Holds back those who have sought first least often, and among them least lately.
    void draft_seekers(int count) {
        std::vector<Player*> queue;
        queue.reserve(world().players.size());
        for (Player& player : world().players) {
            queue.push_back(&player);
        }
        world().random.shuffle(queue);
        std::ranges::stable_sort(queue, {}, [this](const Player* player) {
            const Record& record = records_.at(player->solo);
            return std::pair(record.turns, record.sought_in);
        });
        for (Player* player : std::span(queue).first(count)) {
            hold_back(*player);
        }
    }

    void begin_round() {
        if (players() < 2) {
            round_.phase = RoundPhase::Waiting;
            return;
        }
        if (last_round_ == 0) {
            last_round_ = automatic_rounds({.players = players()});
        }
        round_ = {.number = round_.number + 1,
                  .phase = RoundPhase::Hiding,
                  .phase_ends_at = std::max(world().now, Tick(0)) + seconds_of(hide_seconds)};
        ground_ = choose_ground(world());
        // Hiders seldom leave cover, so the pads would all end up with shields.
        sim::restock_pads(world());
        for (Player& player : world().players) {
            round_.participants[player.id] = {};
            records_.at(player.solo).dealt_in = round_.number;
            place(player, hider);
        }
        // The remainder goes to the first rounds, so that a turn takes in everyone exactly once.
        const int later_rounds = rounds_in_a_turn - 1 - (round_.number - 1) % rounds_in_a_turn;
        draft_seekers(std::max(1, (players() + later_rounds) / rounds_in_a_turn));
    }

    void go_on_hiding() {
        if (players() < 2 || hiders() == 0) {
            begin_again();
            return;
        }
        if (hiders() == players()) {
            draft_seekers(1);
        }
        if (world().now < round_.phase_ends_at) {
            return;
        }
        round_.phase = RoundPhase::Seeking;
        round_.phase_ends_at = world().now + seconds_of(seek_seconds);
        round_.next_call_at = world().now + first_call_after;
        for (Player& player : world().players) {
            if (!hides(player)) {
                place(player, seeker);
            }
        }
    }

    /// Too many have left before the seeking, so the round does not count.
    void begin_again() {
        for (auto& [side, record] : records_) {
            if (record.sought_in == round_.number) {
                record = {.turns = record.turns - 1};
            }
        }
        --round_.number;
        round_.phase = RoundPhase::Waiting;
        for (Player& player : world().players) {
            if (!hides(player)) {
                place(player, hider);
            }
        }
    }

    void go_on_seeking() {
        const Tick left = round_.phase_ends_at - world().now;
        for (const Player& player : world().players) {
            if (hides(player)) {
                watch(player);
                if (left % 1s == 0s) {
                    award(Hidden, player, {.player = for_a_second});
                }
            }
        }
        if (left <= 0s || hiders() == 0 || hiders() == players()) {
            end_round(std::chrono::ceil<std::chrono::seconds>(left));
        } else if (world().now == world().rules.time_limit) {
            for (const Player& player : world().players) {
                pay_daring(player);
            }
        } else if (world().now >= round_.next_call_at) {
            call_all(world(), round_);
            round_.next_call_at += call_interval;
        }
    }

    void watch(const Player& player) {
        Participant& participant = round_.participants.at(player.id);
        participant.in_sight = watcher_of(world(), player) != nullptr;
        participant.seekers_near = seekers_near(world(), player);
        constexpr Tick earns_a_point = Tick(1s) / for_a_second_in_sight;
        if (participant.in_sight && ++participant.in_sight_for >= earns_a_point) {
            participant.in_sight_for = {};
            ++participant.unpaid;
        }
    }

    /// If the seekers have left with time `unplayed`, the hiders are paid for it.
    void end_round(std::chrono::seconds unplayed) {
        round_.phase = RoundPhase::Interval;
        round_.phase_ends_at = world().now + interval_lasts;
        for (Player& player : world().players) {
            player.power_spans = {};
            if (hides(player)) {
                pay_daring(player);
                award(
                    Survived, player,
                    {.player = for_surviving + for_a_second * static_cast<int>(unplayed.count())});
                round_.survivors.push_back({player.id, player.self.body.position});
                player.self.body = revealed(player.self.body);
            }
        }
        // A shot in the air would find someone who has already won.
        std::erase_if(world().projectiles,
                      [&](const sim::Projectile& shot) { return shot.ends_at > world().now; });
        announce({.cause = round_.survivors.empty() ? SeekersWon : HidersWon});
    }

    int last_round_ = world().rules.value_of(rounds);
    Round round_;
    std::map<Side, Record> records_;
    std::vector<Cell> ground_;
    PvsCache pvs_cache_{tuning::sight_range};
};

} // namespace

std::unique_ptr<sim::Mode> make_mode(sim::World& world, const sim::Scoreboard& scoreboard) {
    return std::make_unique<HuntMode>(world, scoreboard);
}

} // namespace mazewars::modes::hunt
