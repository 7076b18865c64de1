#include "replay/coding.hpp"
#include "replay/format1.hpp"

#include <array>
#include <map>

namespace mazewars::replay {
namespace {

/// Raw units in one recorded step of a position, and of a heading.
constexpr int place_step = Fixed::one / 256;
constexpr int heading_step = Angle::turn / 4096;
constexpr int heading_steps = Angle::turn / heading_step;
constexpr int furthest_raw = max_maze_side * Fixed::one - 1;
constexpr int speed_step = Fixed::one / 4;
/// Ten minutes of flight at this speed still fit a Fixed.
constexpr Fixed fastest_shot = 48_fx;
static_assert(tuning::shot_speed.raw % speed_step == 0 &&
              tuning::shell_speed.raw % speed_step == 0 &&
              tuning::ambush_speed.raw % speed_step == 0 && tuning::ambush_speed <= fastest_shot);

/// Of shots, or of anything else in a View. More are left out.
constexpr std::size_t max_things = 4096;

/// An avatar or an entity as its place in steps, and how far each part moved in the tick before.
struct Motion {
    std::array<int, 3> at{};
    std::array<int, 3> speed{};
    bool known = false;
};

std::array<int, 3> steps_of(const auto& thing) {
    const auto place = [](Fixed value) {
        return std::clamp(value.raw + place_step / 2, 0, furthest_raw) / place_step;
    };
    return {place(thing.position.x), place(thing.position.y),
            (thing.heading.raw + heading_step / 2) / heading_step % heading_steps};
}

template <typename Thing>
Thing with_steps(Thing thing, const std::array<int, 3>& steps) {
    thing.position = {{steps[0] * place_step}, {steps[1] * place_step}};
    thing.heading = Angle::units(steps[2] * heading_step);
    return thing;
}

/// Rising places in a list.
using Places = std::vector<std::uint32_t>;

/// Which of `before` are not in `list`, and which of `list` are new.
template <typename Thing>
std::pair<Places, Places> changes_between(const std::vector<Thing>& before,
                                          const std::vector<Thing>& list) {
    Places gone;
    Places come;
    std::uint32_t next = 0;
    for (std::uint32_t place = 0; place < list.size(); ++place) {
        const auto found = std::find(before.begin() + next, before.end(), list[place]);
        if (found == before.end()) {
            come.push_back(place);
            continue;
        }
        for (; before.begin() + next != found; ++next) {
            gone.push_back(next);
        }
        ++next;
    }
    for (; next < before.size(); ++next) {
        gone.push_back(next);
    }
    return {gone, come};
}

template <typename Stream>
class ViewCoder {
public:
    ViewCoder(Stream& stream, std::uint32_t version) : stream_(&stream), version_(version) {}

    void code(View& view) {
        // A spectator has no self, and hears no footsteps.
        auto& [now, self, avatars, false_walls, shots, blips, footsteps, entities] = view;
        now_ = now;
        code_moving(avatars, avatars_);
        code_changes(false_walls, false_walls_);
        code_changes(shots, shots_);
        code_changes(blips, blips_);
        if (version_ > 1) {
            code_moving(entities, entities_);
        }
    }

private:
    /// What is remembered of a list of things that move.
    template <typename Thing>
    struct Moving {
        std::vector<Thing> looks;
        std::map<decltype(Thing::id), Motion> motions;
    };

    void code_places(Places& places, std::size_t end) {
        std::uint32_t least = 0;
        code_list(*stream_, places, end, [&](std::uint32_t& place) {
            std::uint32_t skipped = place - least;
            code_small(*stream_, skipped, 1);
            stream_->require(skipped < end - least);
            place = least + skipped;
            least = place + 1;
        });
    }

    /// `list` as the places that have gone from `before`, and the things that have come.
    template <typename Thing>
    void code_changes(std::vector<Thing>& list, std::vector<Thing>& before) {
        list.resize(std::min(list.size(), max_things));
        auto [gone, come] =
            Stream::reading ? std::pair<Places, Places>() : changes_between(before, list);
        code_places(gone, before.size());
        const std::size_t kept = before.size() - gone.size();
        code_places(come, max_things);
        const std::size_t size = kept + come.size();
        stream_->require(size <= max_things && (come.empty() || come.back() < size));
        if (!stream_->ok()) {
            return;
        }
        list.resize(size);
        auto next_gone = gone.begin();
        auto next_come = come.begin();
        for (std::size_t place = 0, from = 0; place < size; ++place) {
            if (next_come != come.end() && *next_come == place) {
                ++next_come;
                code(list[place]);
                continue;
            }
            for (; next_gone != gone.end() && *next_gone == from; ++next_gone) {
                ++from;
            }
            list[place] = before[from++];
        }
        before = list;
    }

    /// How they look seldom changes, and where they are always does, so the two are encoded
    /// separately.
    template <typename Thing>
    void code_moving(std::vector<Thing>& things, Moving<Thing>& before) {
        std::vector<Thing> looks;
        looks.reserve(things.size());
        for (const Thing& thing : things) {
            looks.push_back(with_steps(thing, {}));
        }
        code_changes(looks, before.looks);
        things.resize(looks.size());
        for (std::size_t place = 0; place < looks.size() && stream_->ok(); ++place) {
            stream_->require(place == 0 || looks[place - 1].id < looks[place].id);
            Motion& motion = before.motions[looks[place].id];
            code_motion(steps_of(things[place]), motion);
            things[place] = with_steps(looks[place], motion.at);
        }
    }

    /// Delta-encoded against a linear extrapolation.
    void code_motion(std::array<int, 3> at, Motion& motion) {
        constexpr int last_place = furthest_raw / place_step;
        const int order = motion.known ? 0 : 12;
        for (const std::size_t axis : {0, 1}) {
            code_near(*stream_, at[axis], motion.at[axis] + motion.speed[axis], order, 0,
                      last_place);
        }
        const int guess = motion.at[2] + motion.speed[2];
        std::int64_t unwound = protocol::widen(static_cast<std::uint32_t>(at[2]), 12, guess);
        code_near(*stream_, unwound, guess, motion.known ? 2 : 12, guess - heading_steps,
                  guess + heading_steps);
        at[2] = static_cast<int>(unwound & (heading_steps - 1));

        for (std::size_t axis = 0; axis < at.size(); ++axis) {
            const int moved = at[axis] - motion.at[axis];
            const bool jumped = axis < 2 && std::abs(moved) > Fixed::one / place_step;
            motion.speed[axis] = motion.known && !jumped ? moved : 0;
        }
        motion.at = at;
        motion.known = true;
    }

    void code(Avatar& look) {
        code_id(*stream_, look.id);
        code_role(*stream_, look.role);
        code_field(*stream_, look.form, 3, BodyForm::Disguised);
        code_field(*stream_, look.morph, 3, std::uint8_t{Avatar::morph_stages});
        code_flag(*stream_, look.in_grace);
        code_field(*stream_, look.life, 2, std::uint8_t{Avatar::lives - 1});
    }

    void code(Entity& look) {
        code_field(*stream_, look.id, 16, EntityId{0xffff});
        code_side(*stream_, look.side);
        for (std::uint8_t* byte : {&look.kind, &look.state, &look.counter}) {
            code_field(*stream_, *byte, 8, std::uint8_t{0xff});
        }
        code_maybe_id(*stream_, look.player);
    }

    void code(Cell& cell) {
        code_field(*stream_, cell.x, 9, max_maze_side - 1);
        code_field(*stream_, cell.y, 9, max_maze_side - 1);
    }

    void code(FalseWall& wall) {
        code(wall.cell);
        code_flag(*stream_, wall.shimmering);
    }

    void code(Blip& blip) {
        code_recent(blip.at, 2);
        code(blip.cell);
    }

    void code(Shot& shot) {
        code_id(*stream_, shot.owner);
        code_recent(shot.fired_at, 6);
        code_field(*stream_, shot.origin.x.raw, 25, furthest_raw);
        code_field(*stream_, shot.origin.y.raw, 25, furthest_raw);
        code_field(*stream_, shot.heading.raw, 16, std::uint16_t{0xffff});
        code_flag(*stream_, shot.ambush);
        if (version_ == 1) {
            shot.speed = format1::shot_speed(shot.ambush);
        } else {
            int quarters = shot.speed.raw / speed_step;
            code_field(*stream_, quarters, 8, fastest_shot.raw / speed_step);
            stream_->require(quarters > 0);
            shot.speed = {std::max(quarters, 1) * speed_step};
        }
        if (version_ > 2) {
            code_flag(*stream_, shot.shell);
            if (code_if(*stream_, shot.bounces > 0 || shot.rebound)) {
                code_field(*stream_, shot.bounces, 3, std::uint8_t{7});
                code_flag(*stream_, shot.rebound);
            }
        }
        if (code_if(*stream_, shot.struck_at.has_value())) {
            shot.struck_at = shot.struck_at.value_or(Subtick{});
            code_recent(*shot.struck_at, 6);
        }
    }

    /// No shot flies for two minutes, and a position computed for one that did would overflow.
    template <typename Unit>
    void code_recent(Unit& time, int order) {
        code_time(*stream_, time, Unit(now_), order);
        stream_->require(std::chrono::abs(time - now_) < 2min);
    }

    Stream* stream_;
    std::uint32_t version_;
    Tick now_{};
    Moving<Avatar> avatars_;
    Moving<Entity> entities_;
    std::vector<FalseWall> false_walls_;
    std::vector<Shot> shots_;
    std::vector<Blip> blips_;
};

class NewestViewEncoder : public ViewEncoder {
public:
    void add(View view) override { coder_.code(view); }
    [[nodiscard]] Bytes finish() override { return writer_.finish(); }

private:
    protocol::BitWriter writer_;
    ViewCoder<protocol::BitWriter> coder_{writer_, format_version};
};

} // namespace

View as_recorded(View view) {
    view.self.reset();
    view.footsteps.clear();
    for (Avatar& avatar : view.avatars) {
        avatar = with_steps(avatar, steps_of(avatar));
    }
    for (Entity& entity : view.entities) {
        entity = with_steps(entity, steps_of(entity));
    }
    return view;
}

std::unique_ptr<ViewEncoder> make_view_encoder() {
    return std::make_unique<NewestViewEncoder>();
}

std::vector<View> decode_views(const Chunk& chunk, Tick start, std::uint32_t version) {
    protocol::BitReader reader(chunk.views);
    ViewCoder coder(reader, version);
    std::vector<View> views;
    for (Tick now = start; views.size() < chunk.ticks; ++now) {
        View view{.now = now};
        coder.code(view);
        views.push_back(reader.ok() ? std::move(view) : View{.now = now});
    }
    return views;
}

} // namespace mazewars::replay
