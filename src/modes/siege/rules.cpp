// The course of a siege: who has an army, what they build and lose, and who wins.
//
// Orders are checked as they arrive (rules_orders). A tick then decides what each tank does
// (rules_tactics), finds routes (rules_routes), moves the tanks (rules_traffic), fires
// (rules_gunnery), settles beacons, building and defeat, and writes the entities (rules_publish).
// An army belongs to a `Member::solo` and not to a PlayerId, so it can pass from a person to their
// stand-in and back.
#include "mazewars/maze/sight.hpp"
#include "rules_gunnery.hpp"
#include "rules_layout.hpp"
#include "rules_orders.hpp"
#include "rules_publish.hpp"
#include "rules_tactics.hpp"
#include "sim/spawn.hpp"

namespace mazewars::modes::siege {
namespace {

/// Idle tanks this near to one that is hit, or to a factory, go after whoever fired.
constexpr Fixed tank_alarm = 3_fx;
constexpr Fixed factory_alarm = 8_fx;

/// A wreck was a tank, and a factory builds at most three a second.
static_assert(max_players * (2 + max_tanks + 3 * (wreck_lasts / 1s)) + 2 * max_beacons <=
              max_entities);

class SiegeMode : public sim::Mode {
public:
    using Mode::Mode;

    void on_join(sim::Player& player) override {
        if (Army* const army = army_of(player); army != nullptr && army->leaver) {
            take_over(*army, player);
            return;
        }
        // Someone who is back may have had tanks that were disbanded meanwhile.
        for (const Tally& tally = tally_of(player);
             tally.awards[TankLost] < tally.awards[TankBuilt];) {
            announce({.cause = TankLost, .player = player.id});
        }
        Army& army = armies_.emplace_back(Army{player.solo, player.side, player.id});
        if (laid_out_) {
            std::vector<Cell> beacons;
            std::ranges::transform(beacons_, std::back_inserter(beacons), &BeaconState::cell);
            found(army, safest_site(world(), armies_, army.side, std::move(beacons)));
            army.factory->shielded_until = std::max(world().now, Tick(0)) + shield_lasts;
        }
    }

    void on_leave(sim::Player& player) override { army_of(player)->leaver = player; }

    Status on_order(sim::Player& player, const Order& order) override {
        return obey(order, *army_of(player), armies_, traffic_, world());
    }

    void on_move() override {
        disband_abandoned();
        grid_.index(armies_);
        if (!std::exchange(laid_out_, true)) {
            set_up();
        }
        if (world().now > Tick(0)) {
            manoeuvre(armies_, traffic_, world());
            grid_.index(armies_);
            reveal_touched_cubes();
        }
    }

    [[nodiscard]] std::optional<sim::EntityTouch> entity_on(const sim::Segment& segment,
                                                            Side shooter) const override {
        return unit_on(segment, shooter, armies_, grid_, world().now);
    }

    void on_entity_hit(EntityId entity, const sim::Projectile& projectile) override {
        const UnitRef unit = *find_unit(armies_, entity);
        Army& army = *unit.army;
        const sim::Player& shooter = *find_player(world(), projectile.shot.owner);
        if (unit.tank != nullptr) {
            if (--unit.tank->health == 0) {
                award(TankDestroyed, shooter, for_tank, army.solo);
            }
        } else if (world().now >= army.factory->shielded_until && --army.factory->health == 0) {
            army.factory->destroyed_at = world().now;
            traffic_.set_closed(army.factory->cell, false);
            award(FactoryDestroyed, shooter, for_factory, army.solo);
        }
        const Fixed alarm = unit.tank != nullptr ? tank_alarm : factory_alarm;
        for (Tank& tank : army.tanks) {
            if (tank.task == Task::Idle && std::holds_alternative<std::monostate>(tank.target) &&
                within(tank.position, unit.position(), alarm)) {
                assign(tank, Task::AttackMoving, cell_at(projectile.shot.origin), traffic_);
            }
        }
    }

    void on_hit(Hit& hit) override { hit.for_shooter = for_hit; }

    void on_tick() override {
        if (world().now > Tick(0)) {
            work_guns(armies_, grid_, world());
            for (Army& army : armies_) {
                bury(army);
            }
            grid_.index(armies_);
            contest_beacons();
            for (Army& army : armies_) {
                build(army);
                check_defeat(army);
            }
        }
        std::erase_if(wrecks_,
                      [&](const Wreck& wreck) { return world().now >= wreck.since + wreck_lasts; });
        sides_left_ = static_cast<int>(strengths().size());
        contested_ = contested_ || sides_left_ > 1;
        publish_entities(world(), armies_, beacons_, wrecks_);
        publish_sight(world(), armies_, scouting_);
    }

    [[nodiscard]] Tick time_down() const override { return respawn_takes; }

    [[nodiscard]] std::span<const Cell> spawn_cells(const sim::Player& player) const override {
        const auto army = std::ranges::find(armies_, player.solo, &Army::solo);
        return army != armies_.end() && army->factory ? std::span(&army->factory->cell, 1)
                                                      : std::span<const Cell>{};
    }

    [[nodiscard]] bool goal_reached() const override { return contested_ && sides_left_ <= 1; }

    [[nodiscard]] Winners winners() const override {
        const auto all = strengths();
        const auto best =
            std::ranges::max_element(all, {}, [](const auto& each) { return each.second; });
        const auto level = std::ranges::count_if(
            all, [&](const auto& each) { return each.second == best->second; });
        return contested_ && level == 1 ? Winners{best->first} : Winners{};
    }

    [[nodiscard]] std::vector<EntityId> underway() const override {
        std::vector<EntityId> ids;
        for (const Army& army : armies_) {
            for (const Tank& tank : army.tanks) {
                if (tank.task != Task::Idle && !tank.halted && !tank.parked()) {
                    ids.push_back(tank.id);
                }
            }
        }
        std::ranges::sort(ids);
        return ids;
    }

private:
    /// Of each side that is not out, its factories' health and its tanks.
    [[nodiscard]] std::map<Side, std::pair<int, int>> strengths() const {
        std::map<Side, std::pair<int, int>> all;
        for (const Army& army : armies_) {
            if (army.factory && !army.defeated()) {
                all[army.side].first += army.factory->health;
                all[army.side].second += static_cast<int>(army.tanks.size());
            }
        }
        return all;
    }

    Army* army_of(const sim::Player& player) {
        const auto found = std::ranges::find(armies_, player.solo, &Army::solo);
        return found != armies_.end() ? &*found : nullptr;
    }

    sim::Player& owner_of(const Army& army) { return *find_player(world(), army.owner); }

    EntityId new_id() {
        do {
            ++last_id_;
        } while (last_id_ < 2 * max_beacons || engine_ids.contains(EntityId{last_id_}) ||
                 std::ranges::binary_search(world().entities, EntityId{last_id_}, {}, &Entity::id));
        return EntityId{last_id_};
    }

    void set_up() {
        std::vector<Side> owners;
        std::ranges::transform(armies_, std::back_inserter(owners), &Army::side);
        const Layout layout = lay_out(world().maze, std::move(owners), world().random);
        for (const Cell cell : layout.beacons) {
            beacons_.push_back({cell});
        }
        for (const Cell cell : layout.factories) {
            traffic_.set_closed(cell, true);
        }
        for (std::size_t place = 0; place < armies_.size(); ++place) {
            found(armies_[place], layout.factories[place]);
        }
    }

    void found(Army& army, Cell site) {
        army.factory = {.id = new_id(),
                        .cell = site,
                        .health = world().rules.value_of(factory_health),
                        .production_id = new_id()};
        traffic_.set_closed(site, true);
        sim::spawn_at(world(), owner_of(army), site);
        // The grid points into it, so it must never move.
        army.tanks.reserve(max_tanks);
        for (int count = world().rules.value_of(start_tanks); count > 0; --count) {
            Tank& tank = add_tank(army);
            Traffic::teleport_to_berth(tank);
            tank.poses.fill({tank.position});
        }
    }

    Tank& add_tank(Army& army) {
        const Factory& factory = *army.factory;
        Tank& tank = army.tanks.emplace_back(
            Tank{.id = new_id(), .side = army.side, .position = Traffic::start_in(factory.cell)});
        tank.poses.fill({tank.position});
        tank.lane = static_cast<int>(tank.id) % 4;
        if (factory.rally) {
            assign(tank, Task::AttackMoving, *factory.rally, traffic_);
        } else {
            traffic_.park(tank);
        }
        award(TankBuilt, owner_of(army));
        return tank;
    }

    /// The body goes on as it was, so that leaving and coming back gains nothing.
    static void take_over(Army& army, sim::Player& player) {
        player.self = army.leaver->self;
        player.self.spawn_heading = player.self.body.heading;
        player.poses = army.leaver->poses;
        army.owner = player.id;
        army.leaver.reset();
    }

    void disband_abandoned() {
        for (Army& army : armies_) {
            if (!army.leaver) {
                continue;
            }
            for (Tank& tank : army.tanks) {
                traffic_.leave_berth(tank);
                announce({.cause = TankLost, .team = army.leaver->team});
            }
            if (army.has_factory()) {
                traffic_.set_closed(army.factory->cell, false);
            }
        }
        std::erase_if(armies_, [](const Army& army) { return army.leaver.has_value(); });
    }

    void reveal_touched_cubes() {
        for (sim::Player& player : world().players) {
            Body& body = player.self.body;
            if (body.form != BodyForm::Disguised) {
                continue;
            }
            const Cell cell = cell_at(body.position);
            grid_.for_each_near(centre_of(cell), 1_fx, [&](const Tank& tank) {
                if (body.form == BodyForm::Disguised &&
                    within(tank.position, nearest_in(cell, tank.position), tank_radius)) {
                    body = revealed(body);
                }
            });
        }
    }

    void bury(Army& army) {
        for (Tank& tank : army.tanks) {
            if (tank.health == 0) {
                traffic_.leave_berth(tank);
                wrecks_.push_back({entity_of(tank, army), world().now});
                wrecks_.back().entity.kind = WreckEntity;
                award(TankLost, owner_of(army));
            }
        }
        std::erase_if(army.tanks, [](const Tank& tank) { return tank.health == 0; });
    }

    void contest_beacons() {
        for (BeaconState& beacon : beacons_) {
            if (std::ranges::none_of(armies_, [&](const Army& army) {
                    return army.side == beacon.holder && !army.defeated();
                })) {
                beacon.holder = Side::None;
            }
            if (const sim::Player* const taker = contest(beacon, armies_, world())) {
                award(BeaconTaken, *taker, for_beacon, std::exchange(beacon.holder, taker->side));
            }
        }
    }

    /// With no room for another tank, a finished one waits.
    void build(Army& army) {
        Factory& factory = *army.factory;
        if (factory.health == 0 || factory.queued == 0) {
            return;
        }
        const auto held = std::ranges::count(beacons_, army.side, &BeaconState::holder);
        const int needed = work_for_tank(world().rules);
        factory.work += 100 + beacon_bonus * static_cast<int>(held);
        if (factory.work >= needed && std::ssize(army.tanks) < max_tanks) {
            factory.work = --factory.queued > 0 ? factory.work - needed : 0;
            add_tank(army);
        }
        factory.work = std::min(factory.work, needed);
    }

    void check_defeat(const Army& army) {
        sim::Player& owner = owner_of(army);
        if (!army.has_factory()) {
            owner.self.rises_at.reset();
        }
        if (army.defeated() && !std::exchange(owner.self.out, true)) {
            sim::knock_down(world(), owner);
            award(Eliminated, owner);
        }
    }

    std::vector<Army> armies_;
    std::vector<BeaconState> beacons_;
    std::vector<Wreck> wrecks_;
    TankGrid grid_{world().maze};
    Traffic traffic_{world().maze, grid_};
    Scouting scouting_{world().maze};
    /// It starts just short of wrapping, so that a wraparound bug shows at once.
    std::uint16_t last_id_ = UINT16_MAX - 3;
    bool laid_out_ = false;
    /// Two sides have been in it at once. Someone who is alone plays on until another comes.
    bool contested_ = false;
    int sides_left_ = 0;
};

} // namespace

std::unique_ptr<sim::Mode> make_mode(sim::World& world, const sim::Scoreboard& scoreboard) {
    return std::make_unique<SiegeMode>(world, scoreboard);
}

} // namespace mazewars::modes::siege
