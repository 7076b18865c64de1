#pragma once

#include "mazewars/ui/form.hpp"
#include "mazewars/ui/style.hpp"

#include <numbers>

namespace mazewars::screens {

/// Shows that something is being waited for.
inline void draw_spinner(ui::Form& form, ui::Vec centre) {
    const auto turn = static_cast<float>(in_seconds(form.now().time_since_epoch() % 1s)) * 2 *
                      std::numbers::pi_v<float>;
    form.list().ring(centre, 8, ui::colours::line, 2);
    form.list().arc(centre, 8, turn, turn + 1.8F, ui::colours::accent, 2);
    form.requests().animating = true;
}

} // namespace mazewars::screens
