#pragma once

#include "mazewars/screens/screen.hpp"
#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens {

/// A message over the screen beneath, until it is acknowledged.
class NoticeScreen : public Screen {
public:
    NoticeScreen(const ui::Fonts& fonts, std::string title, std::string message)
        : Screen(fonts), title_(std::move(title)), message_(std::move(message)) {}

    [[nodiscard]] std::string_view name() const override { return "notice"; }
    [[nodiscard]] Needs needs() const override { return {.overlay = true}; }

private:
    void respond(ui::Form& form, Intents& intents) override {
        if (ui::ask(form, title_, message_, {"OK"})) {
            intents.emplace_back(Back{});
        }
    }

    std::string title_;
    std::string message_;
};

} // namespace mazewars::screens
