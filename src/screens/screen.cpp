#include "mazewars/screens/screen.hpp"

#include "mazewars/ui/text_field.hpp"
#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens {

Intents Screen::update(const ui::Input& input, Instant now) {
    Intents intents;
    form_.begin(input, now);
    respond(form_, intents);
    ui::screen_keyboard(form_);
    form_.end();
    return intents;
}

PageFrame page_frame(ui::Form& form, std::string_view title, std::string_view back_label,
                     float tallest) {
    ui::Rect page = form.window().inset(24, 18).centred(1240, tallest);
    PageFrame frame;
    frame.header = page.cut_top(40, 14);
    frame.footer = page.cut_bottom(44, 12);
    frame.body = page;

    frame.back = ui::icon_button(form, frame.header.cut_left(40, 14), ui::icons::left, back_label);
    frame.back = form.back() || frame.back;
    const ui::Rect room{frame.header.x, frame.header.y, frame.header.w * 0.55F, frame.header.h};
    frame.header.cut_left(form.list().text(room, title, {.font = ui::type::title}), 24);
    return frame;
}

} // namespace mazewars::screens
