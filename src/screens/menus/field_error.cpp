#include "mazewars/screens/field_error.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/net/host_port.hpp"

#include <charconv>

namespace mazewars::screens {

ui::FieldEvents FieldError::text_field(ui::Form& form, ui::Rect rect, std::string_view label,
                                       ui::TextField& text, ui::FieldOptions options) {
    options.wrong = field == label;
    const ui::FieldEvents events = ui::text_field(form, rect, label, text, options);
    if (events.changed) {
        *this = {};
    }
    return events;
}

void FieldError::report(ui::Form& form, std::string_view label, const Error& error) {
    field = label;
    message = as_sentence(error.message);
    form.focus(label);
    form.cue(ui::UiSound::Refuse);
}

void FieldError::draw(ui::DrawList& list, ui::Rect rect, std::string_view advice) const {
    if (message.empty()) {
        list.paragraph(rect, advice, {{ui::Face::Bold, 14}, ui::colours::muted});
        return;
    }
    constexpr ui::Font font{ui::Face::Bold, 16};
    const ui::Rect mark = rect.cut_left(20, ui::gap);
    const auto lines = static_cast<float>(ui::wrapped(list.fonts(), message, font, rect.w).size());
    list.icon(mark, ui::icons::alert, ui::colours::danger);
    list.paragraph(rect.centred(rect.w, lines * font.line_height()), message,
                   {.font = font, .colour = ui::colours::danger, .shadow = true});
}

std::string as_sentence(std::string_view message) {
    std::string sentence(trimmed(message));
    // Only a plain word is changed, and not the name of a file or a host.
    const std::size_t word = sentence.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    if (word != 0 && word != sentence.npos && sentence[word] == ' ') {
        sentence[0] = static_cast<char>(sentence[0] - 'a' + 'A');
    }
    if (!sentence.empty() && std::string_view(".!?").find(sentence.back()) == sentence.npos) {
        sentence += '.';
    }
    return sentence;
}

Result<std::uint16_t> parse_port(std::string_view typed) {
    const std::string_view digits = trimmed(typed);

    std::uint16_t port = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), port).ptr !=
            digits.data() + digits.size() ||
        port == 0) {
        return fail("The port must be a number from 1 to 65535. The usual one is {}.",
                    net::default_port);
    }
    return port;
}

} // namespace mazewars::screens
