#include "mazewars/rules/body.hpp"

#include "mazewars/rules/tuning.hpp"

#include <algorithm>
#include <numeric>

namespace mazewars {
namespace {

constexpr std::int16_t in_steps(Step time) {
    return static_cast<std::int16_t>(time.count());
}

constexpr int steps_per_second = in_steps(1s);
constexpr int peek_steps = in_steps(tuning::peek_takes);

/// A Sphere's whole energy, in units of which a step drains or refills a whole number.
constexpr int energy =
    std::lcm(in_steps(tuning::shrink_lasts), in_steps(tuning::shrink_refills_in));
constexpr int energy_drain = energy / in_steps(tuning::shrink_lasts);
constexpr int energy_refill = energy / in_steps(tuning::shrink_refills_in);

constexpr int shimmers_at = in_steps(tuning::morph_takes + tuning::disguise_shimmers_after);

static_assert(std::max({energy, shimmers_at}) < 2048, "a Body's counters travel in 11 bits");
static_assert(tuning::shrunk_speed / steps_per_second < tuning::radius,
              "one step must not carry a body's centre into a wall");

/// Pushes a body out of the walls that it overlaps; its centre is on the floor. Walls always meet
/// the full radius, so that a Sphere has room to grow back wherever it is.
Point clear_of_walls(Point point, const Maze& maze) {
    constexpr Fixed free_play = 0.5_fx - tuning::radius;
    const Cell cell = cell_at(point);
    const Point centre = centre_of(cell);
    const auto overhang = [&](Fixed off) {
        return off > free_play ? 1 : off < -free_play ? -1 : 0;
    };
    const Cell side{overhang(point.x - centre.x), overhang(point.y - centre.y)};
    const bool wall_across = side.x != 0 && maze.is_wall({cell.x + side.x, cell.y});
    const bool wall_down = side.y != 0 && maze.is_wall({cell.x, cell.y + side.y});
    if (wall_across || wall_down) {
        return {wall_across ? centre.x + free_play * side.x : point.x,
                wall_down ? centre.y + free_play * side.y : point.y};
    }
    if (side.x == 0 || side.y == 0 || maze.is_floor(cell + side)) {
        return point;
    }
    const Point corner = centre + Point{0.5_fx * side.x, 0.5_fx * side.y};
    const Fixed gap = length(point - corner);
    if (gap >= tuning::radius || gap == 0_fx) {
        return point;
    }
    return corner + (point - corner) * (tuning::radius / gap);
}

/// Where a body would be if it slid `reach` to its right for each step of its lean.
Point leaned(const Body& body, Fixed reach, const Maze& maze) {
    Point point = body.position;
    if (body.lean != 0) {
        const Point stride = right_of(direction(body.heading)) * (body.lean > 0 ? reach : -reach);
        for (int left = std::abs(body.lean); left > 0; --left) {
            point = clear_of_walls(point + stride, maze);
        }
    }
    return point;
}

void shrink_or_refill(Body& body, const Command& command) {
    const bool wanted = command.ability && !body.must_release && !body.ability_locked;
    const bool shrunk = wanted && body.spent + energy_drain <= energy;
    body.form = shrunk ? BodyForm::Shrunk : BodyForm::Plain;
    body.must_release = command.ability && !shrunk && !body.ability_locked;
    body.spent = static_cast<std::int16_t>(shrunk ? body.spent + energy_drain
                                                  : std::max(0, body.spent - energy_refill));
}

void hide_or_cool_down(Body& body, const Command& command) {
    if (body.form == BodyForm::Disguised && !command.ability &&
        (command.forward != 0 || command.strafe != 0)) {
        body = revealed(body);
    } else if (body.form == BodyForm::Plain && body.spent > 0) {
        --body.spent;
    } else if (body.form == BodyForm::Plain && command.ability && !body.must_release &&
               !body.ability_locked) {
        body.form = BodyForm::Morphing;
    }
    body.must_release = body.must_release && command.ability;
    if (!hiding(body.form)) {
        return;
    }
    if (const int left = in_steps(tuning::morph_takes) - body.hidden_for; left > 0) {
        body.position += (centre_of(cell_at(body.position)) - body.position) / left;
        body.form = left == 1 ? BodyForm::Disguised : BodyForm::Morphing;
    }
    const int longest = body.lasting_disguise ? in_steps(tuning::morph_takes) : shimmers_at;
    body.hidden_for = static_cast<std::int16_t>(std::min(body.hidden_for + 1, longest));
}

void walk(Body& body, const Command& command, const Maze& maze) {
    const auto pushed = [](int amount) {
        return std::clamp(amount, -Command::full, Command::full);
    };
    const int forward = pushed(command.forward);
    const int strafe = pushed(command.strafe);
    if (forward == 0 && strafe == 0) {
        return;
    }
    const Fixed push = forward == 0 || strafe == 0
                           ? Fixed::whole(Command::full)
                           : std::max(Fixed::whole(Command::full),
                                      length({Fixed::whole(forward), Fixed::whole(strafe)}));
    const Fixed speed =
        body.form == BodyForm::Shrunk ? tuning::shrunk_speed : tuning::walking_speed;
    const Point ahead = direction(body.heading);
    const Point velocity = (ahead * forward + right_of(ahead) * strafe) * (speed / push);
    body.position = clear_of_walls(body.position + velocity / steps_per_second, maze);
}

void lean_toward(Body& body, int side) {
    const int target = std::clamp(side, -1, 1) * peek_steps;
    body.lean = static_cast<std::int8_t>(body.lean + std::clamp(target - body.lean, -1, 1));
}

/// `Body::spent` when the ability is used up.
int fully_spent(Role role) {
    switch (role) {
    case Role::Sphere: return energy;
    case Role::Cube: return in_steps(tuning::disguise_cooldown);
    }
    return 1;
}

} // namespace

Moved move(Body body, const Command& command, const Maze& maze) {
    body.heading = command.heading;
    if (body.down) {
        return {body};
    }
    switch (body.role) {
    case Role::Sphere: shrink_or_refill(body, command); break;
    case Role::Cube: hide_or_cool_down(body, command); break;
    }
    // A wall does not lean: its eye would stick out of the cell.
    static_assert(tuning::peek_takes <= tuning::morph_takes);
    lean_toward(body, hiding(body.form) ? 0 : command.peek);
    if (!hiding(body.form)) {
        walk(body, command, maze);
    }
    if (body.reload > 0) {
        --body.reload;
    }
    if (!command.fire || body.reload > 0 || body.unarmed || body.form == BodyForm::Shrunk) {
        return {body};
    }
    body.reload = in_steps(tuning::reload);
    return {revealed(body), body.form == BodyForm::Disguised ? Fired::Ambush : Fired::Shot};
}

Body revealed(Body body) {
    if (hiding(body.form)) {
        body.form = BodyForm::Plain;
        body.hidden_for = 0;
        body.spent = in_steps(tuning::disguise_cooldown);
        body.must_release = true;
    }
    return body;
}

Body struck(Body body) {
    body = revealed(body);
    if (body.role == Role::Cube) {
        body.spent = std::max(body.spent, in_steps(tuning::grace));
    }
    return body;
}

Body respawned(Body body) {
    // The step that counts a reload down to zero may fire, and that must be the first after the
    // grace.
    body.reload = in_steps(tuning::grace + Step(1));
    body.spent = body.role == Role::Sphere ? energy : 0;
    return body;
}

bool shimmering(const Body& body) {
    return body.hidden_for >= shimmers_at;
}

Point eye_of(const Body& body, const Maze& maze) {
    return leaned(body, tuning::peek_reach / peek_steps, maze);
}

Point exposed_at(const Body& body, const Maze& maze) {
    return leaned(body, tuning::peek_reach / (2 * peek_steps), maze);
}

Fixed radius_of(BodyForm form) {
    return form == BodyForm::Shrunk ? tuning::shrunk_radius : tuning::radius;
}

Fixed ability_charge(const Body& body) {
    const int whole = fully_spent(body.role);
    return Fixed::ratio(std::max(0, whole - body.spent), whole);
}

} // namespace mazewars
