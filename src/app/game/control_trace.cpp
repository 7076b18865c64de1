#include "app/game/control_trace.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>

namespace mazewars::app {

ControlTrace::ControlTrace() : enabled_(std::getenv("MAZEWARS_TRACE") != nullptr) {}

void ControlTrace::count(const ui::Input& input) {
    releases_ += input.release ? 1 : 0;
}

void ControlTrace::write(const screens::Screen& top, const ui::DrawList& list) {
    if (!enabled_) {
        return;
    }
    using Json = nlohmann::json;
    Json controls = Json::object();
    for (const ui::Control& control : top.form().controls()) {
        if (control.enabled && !control.visible.empty()) {
            const auto pixels = [&list](float units) {
                return static_cast<int>(units * list.scale());
            };
            const ui::Rect place = control.visible;
            controls[control.name] = {pixels(place.x), pixels(place.y), pixels(place.w),
                                      pixels(place.h)};
        }
    }
    Json text = Json::array();
    for (const ui::DrawList::Item& item : list.items()) {
        const auto* line = std::get_if<ui::shapes::Text>(&item.shape);
        // A shadow repeats its text.
        if (line != nullptr && (text.empty() || text.back() != line->text)) {
            text.push_back(line->text);
        }
    }
    const Json state{{"screen", top.name()},
                     {"focus", top.form().focused()},
                     {"typing", top.form().requests().caret.has_value()},
                     {"releases", releases_},
                     {"controls", controls},
                     {"text", text}};
    if (std::string line = state.dump(-1, ' ', false, Json::error_handler_t::replace);
        line != last_) {
        std::puts(line.c_str());
        std::fflush(stdout);
        last_ = std::move(line);
    }
}

} // namespace mazewars::app
