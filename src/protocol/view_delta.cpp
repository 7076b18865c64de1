#include "protocol/view_delta.hpp"

#include "mazewars/base/sorted_cursor.hpp"
#include "mazewars/rules/pickups.hpp"
#include "mazewars/rules/tuning.hpp"
#include "protocol/entity_delta.hpp"
#include "protocol/field_delta.hpp"

#include <algorithm>
#include <tuple>

namespace mazewars::protocol {
namespace {

constexpr int player_heading_bits = 7;
constexpr int spectator_heading_bits = 10;
constexpr int shot_heading_bits = 12;

constexpr int max_counter = 2047;
/// How far from its snapshot's tick any time in a View may be.
constexpr Tick max_span = 60s;

Angle rounded_to(Angle angle, int bits) {
    const int unit = Angle::turn >> bits;
    return Angle::units((angle.raw + unit / 2) & -unit);
}

int heading_bits(const View& view) {
    return view.self ? player_heading_bits : spectator_heading_bits;
}

auto key_of(const Avatar& avatar) {
    return avatar.id;
}
auto key_of(const FalseWall& wall) {
    return wall.cell;
}
auto key_of(const Shot& shot) {
    return std::pair(shot.owner, shot.fired_at);
}
auto key_of(const Blip& blip) {
    return blip;
}
auto key_of(const Footsteps& footsteps) {
    return footsteps.bearing;
}

constexpr auto by_key = [](const auto& item) { return key_of(item); };

/// In a list that is sorted by key. Null if it is not there.
template <typename Item, typename Key>
const Item* find_keyed(const std::vector<Item>& items, const Key& key) {
    const auto found = std::ranges::lower_bound(items, key, {}, by_key);
    return found != items.end() && key_of(*found) == key ? &*found : nullptr;
}

template <typename Stream>
class Delta {
public:
    Delta(Stream& stream, View& view, const Baseline& baseline)
        : stream_(stream), view_(view), baseline_(baseline), before_(baseline.snapshot.view),
          age_(static_cast<int>(
              std::clamp(view.now - before_.now, Tick(1), max_baseline_age).count())) {}

    void code() {
        auto& [now, own, avatars, false_walls, shots, blips, footsteps, entities] = view_;
        if (code_if(stream_, own.has_value())) {
            self(own ? *own : own.emplace(), before_.self.value_or(Self{}));
            centre_ = own->body.position;
        }
        list(avatars, before_.avatars);
        list(false_walls, before_.false_walls);
        list(shots, before_.shots);
        std::vector<Blip> unexpired = before_.blips;
        std::erase_if(unexpired,
                      [&](const Blip& blip) { return view_.now - blip.at >= tuning::blip_lasts; });
        list(blips, unexpired);
        list(footsteps, before_.footsteps);
        code_entities(stream_, entities, baseline_, age_);
    }

private:
    /// Which of the old items stay and how they changed, and then the new ones.
    template <typename Item>
    void list(std::vector<Item>& items, const std::vector<Item>& before) {
        const bool some_go =
            !before.empty() &&
            code_if(stream_, !std::ranges::includes(items, before, {}, by_key, by_key));
        std::vector<Item> kept;
        kept.reserve(Stream::reading ? before.size() : 0);
        SortedCursor cursor(items, by_key);
        for (const Item& old : before) {
            const Item* current = cursor.find(key_of(old));
            if (!some_go || code_if(stream_, current != nullptr)) {
                Item item = current != nullptr ? *current : old;
                changed(item, old);
                if (Stream::reading) {
                    kept.push_back(item);
                }
            }
        }
        std::vector<Item> added;
        std::ranges::set_difference(items, before, std::back_inserter(added), {}, by_key, by_key);
        auto count = static_cast<std::uint32_t>(added.size());
        code_small(stream_, count, 0);
        stream_.require(kept.size() + count <= max_listed);
        added.resize(stream_.ok() ? count : 0);
        for (Item& item : added) {
            fresh(item);
        }
        if (Stream::reading) {
            std::ranges::sort(added, {}, by_key);
            items.reserve(kept.size() + added.size());
            std::ranges::merge(kept, added, std::back_inserter(items), {}, by_key, by_key);
            stream_.require(std::ranges::adjacent_find(items, {}, by_key) == items.end());
        }
    }

    void self(Self& self, const Self& old) {
        Body& body = self.body;
        const Point guess = old.body.position + baseline_.own_velocity * age_;
        for (const auto axis : {&Point::x, &Point::y}) {
            // Against a wall or at a halt the extrapolation overshoots, and the old place is the
            // answer.
            Fixed& value = body.position.*axis;
            if (code_if(stream_, value != old.body.position.*axis)) {
                code_near(stream_, value.raw, (guess.*axis).raw, 8, 0, far_edge);
            } else {
                value = old.body.position.*axis;
            }
        }
        counter(body.hidden_for, old.body.hidden_for, steps_per_tick * age_);
        counter(body.spent, old.body.spent, 0);
        counter(body.reload, old.body.reload, -steps_per_tick * age_);
        const auto stance = [](auto& of) {
            return std::tie(of.role, of.form, of.lean, of.must_release, of.ability_locked,
                            of.unarmed, of.lasting_disguise, of.down);
        };
        if (code_differs(stream_, stance(body), stance(old.body))) {
            code_range(stream_, body.role, 0, index_of(roles.back()));
            code_range(stream_, body.form, 0, static_cast<int>(BodyForm::Disguised));
            code_range(stream_, body.lean, -tuning::peek_takes.count(), tuning::peek_takes.count());
            code_flag(stream_, body.must_release);
            code_flag(stream_, body.ability_locked);
            code_flag(stream_, body.unarmed);
            code_flag(stream_, body.lasting_disguise);
            code_flag(stream_, body.down);
        }
        const auto last_hit = [](auto& of) {
            return std::tie(of.safe_until, of.life, of.spawn_heading, of.hit_from, of.rises_at,
                            of.out);
        };
        if (code_differs(stream_, last_hit(self), last_hit(old))) {
            // It may be any time ago, so it cannot be encoded as an offset within `max_span`.
            std::int64_t safe_until = self.safe_until.count();
            code_range(stream_, safe_until, INT32_MIN, INT32_MAX);
            self.safe_until = Tick(safe_until);
            code_range(stream_, self.life, 0, 255);
            code_heading(stream_, self.spawn_heading, 16);
            code_heading(stream_, self.hit_from, player_heading_bits);
            if (code_if(stream_, self.rises_at.has_value())) {
                moment(self.rises_at ? *self.rises_at : self.rises_at.emplace(), 8);
            }
            code_flag(stream_, self.out);
        }
    }

    void fresh(Avatar& avatar) {
        code_range(stream_, avatar.id, 0, max_members - 1);
        looks(avatar);
        code_position(stream_, avatar.position, centre_, 10);
        code_heading(stream_, avatar.heading, heading_bits(view_));
    }

    void changed(Avatar& avatar, const Avatar& old) {
        const auto appearance = [](auto& of) {
            return std::tie(of.role, of.form, of.morph, of.in_grace, of.life);
        };
        if (code_differs(stream_, appearance(avatar), appearance(old))) {
            looks(avatar);
        }
        const Point velocity = baseline_.velocities[&old - before_.avatars.data()];
        const Point guess = old.position + velocity * age_;
        code_position(stream_, avatar.position, guess, age_ < 3 ? 1 : 3);
        if (code_differs(stream_, std::tie(avatar.heading), std::tie(old.heading))) {
            const int bits = heading_bits(view_);
            const int unit = Angle::turn >> bits;
            // The baseline is finer if its observer was a spectator then.
            const Angle from = rounded_to(old.heading, bits);
            int turn = turn_between(from, avatar.heading) / unit;
            code_near(stream_, turn, 0, bits - 4, -(1 << bits), 1 << bits);
            avatar.heading = from + Angle::units(turn * unit);
        }
    }

    void looks(Avatar& avatar) {
        code_range(stream_, avatar.role, 0, index_of(roles.back()));
        code_range(stream_, avatar.form, 0, static_cast<int>(BodyForm::Disguised));
        code_range(stream_, avatar.morph, 0,
                   avatar.form == BodyForm::Morphing ? Avatar::morph_stages : 0);
        code_flag(stream_, avatar.in_grace);
        code_range(stream_, avatar.life, 0, Avatar::lives - 1);
    }

    void fresh(FalseWall& wall) {
        cell(wall.cell);
        code_flag(stream_, wall.shimmering);
    }

    void changed(FalseWall& wall, const FalseWall& /*old*/) { code_flag(stream_, wall.shimmering); }

    void fresh(Shot& shot) {
        code_range(stream_, shot.owner, 0, max_members - 1);
        moment(shot.fired_at, 6);
        code_flag(stream_, shot.shell);
        const Avatar* owner = shot.shell ? nullptr : find_keyed(view_.avatars, shot.owner);
        code_position(stream_, shot.origin, owner != nullptr ? owner->position : centre_,
                      owner != nullptr ? 5 : 10);
        if (shot.shell) {
            centre_ = shot.origin;
        }
        code_heading(stream_, shot.heading, shot_heading_bits);
        code_flag(stream_, shot.ambush);
        shot.speed = speed_of_shot(shot.ambush, shot.shell);
        if (code_if(stream_, shot.bounces > 0 || shot.rebound)) {
            code_range(stream_, shot.bounces, 0, pickups::bounces);
            code_flag(stream_, shot.rebound);
        }
        changed(shot, Shot{});
    }

    void changed(Shot& shot, const Shot& old) {
        if (!old.struck_at && code_if(stream_, shot.struck_at.has_value())) {
            moment(shot.struck_at ? *shot.struck_at : shot.struck_at.emplace(), 6);
        }
    }

    void fresh(Blip& blip) {
        moment(blip.at, 2);
        cell(blip.cell);
    }

    static void changed(Blip& /*blip*/, const Blip& /*old*/) {}

    void fresh(Footsteps& footsteps) {
        code_range(stream_, footsteps.bearing, 0, Footsteps::bearings - 1);
        code_range(stream_, footsteps.loudness, 1, Footsteps::loudest);
    }

    void changed(Footsteps& footsteps, const Footsteps& old) {
        if (code_differs(stream_, std::tie(footsteps.loudness), std::tie(old.loudness))) {
            code_range(stream_, footsteps.loudness, 1, Footsteps::loudest);
        }
    }

    void counter(std::int16_t& value, std::int16_t old, int usual_change) {
        if (code_differs(stream_, std::tie(value), std::tie(old))) {
            const int guess = std::max(old + usual_change, 0);
            code_near(stream_, value, guess, usual_change == 0 ? 3 : 0, 0, max_counter);
        }
    }

    void cell(Cell& cell) {
        code_near(stream_, cell.x, cell_at(centre_).x, 4, 0, max_maze_side - 1);
        code_near(stream_, cell.y, cell_at(centre_).y, 4, 0, max_maze_side - 1);
    }

    template <typename Unit>
    void moment(Unit& time, int order) {
        const std::int64_t now = Unit(view_.now).count();
        const std::int64_t span = Unit(max_span).count();
        std::int64_t count = time.count();
        code_near(stream_, count, now, order, now - span, now + span);
        time = Unit(count);
    }

    Stream& stream_;
    View& view_;
    const Baseline& baseline_;
    const View& before_;
    /// Ticks since the baseline.
    int age_;
    /// What new things are usually near: the own body, or else the last shell.
    Point centre_;
};

} // namespace

View quantized(View view) {
    if (view.self) {
        view.self->body.heading = {};
        view.self->hit_from = rounded_to(view.self->hit_from, player_heading_bits);
    }
    for (Avatar& avatar : view.avatars) {
        avatar.position = rounded(avatar.position);
        avatar.heading = rounded_to(avatar.heading, heading_bits(view));
    }
    for (Entity& entity : view.entities) {
        entity.position = rounded(entity.position);
        entity.heading = rounded_to(entity.heading, entity_heading_bits);
    }
    for (Shot& shot : view.shots) {
        shot.origin = rounded(shot.origin);
        shot.heading = rounded_to(shot.heading, shot_heading_bits);
    }
    return view;
}

template <typename Stream>
void code_changes(Stream& stream, Snapshot& snapshot, const Baseline& baseline) {
    Delta<Stream>(stream, snapshot.view, baseline).code();
    if (snapshot.view.self) {
        const Snapshot& before = baseline.snapshot;
        const std::int64_t guess =
            before.applied + Step(snapshot.view.now - before.view.now).count();
        code_near(stream, snapshot.applied, guess, 0, 0, INT32_MAX);
        code_near(stream, snapshot.backlog, before.backlog, 0, -Snapshot::max_late,
                  Snapshot::max_backlog);
    }
}

template void code_changes(BitWriter&, Snapshot&, const Baseline&);
template void code_changes(BitReader&, Snapshot&, const Baseline&);

Baseline make_baseline(Snapshot snapshot, const Baseline& before) {
    Baseline baseline{.snapshot = std::move(snapshot)};
    const View& view = baseline.snapshot.view;
    const View& old_view = before.snapshot.view;
    const auto ticks = static_cast<int>((view.now - old_view.now).count());
    for (const Avatar& avatar : view.avatars) {
        const Avatar* old = find_keyed(old_view.avatars, avatar.id);
        baseline.velocities.push_back(
            old != nullptr ? velocity_between(old->position, avatar.position, ticks) : Point{});
    }
    baseline.entity_velocities = velocities_of(view.entities, old_view.entities, ticks);
    if (view.self && old_view.self) {
        baseline.own_velocity =
            velocity_between(old_view.self->body.position, view.self->body.position, ticks);
    }
    return baseline;
}

} // namespace mazewars::protocol
