#include "mazewars/hud/key_caption.hpp"

namespace mazewars::hud {

std::string caption_of(profile::Action action, Key key, const ui::KeyboardLayout& layout) {
    for (auto place = static_cast<int>(Key::A);
         place <= static_cast<int>(ui::KeyboardLayout::last_key); ++place) {
        const auto position = static_cast<Key>(place);
        if (key_to_bind(action, {position, layout.letter_on(position)}) == key) {
            return layout.caption_of(position);
        }
    }
    return std::string(name_of(key));
}

} // namespace mazewars::hud
