#pragma once

#include "mazewars/screens/screen.hpp"

#include <memory>

namespace mazewars::screens {

class MainMenu : public Screen {
public:
    using Screen::Screen;

    [[nodiscard]] std::string_view name() const override { return "main menu"; }

private:
    void respond(ui::Form& form, Intents& intents) override;

    /// Its glow is too slow to paint at every frame.
    std::shared_ptr<const Image> logo_;
};

/// The eye that stands for the game, `side` pixels square.
[[nodiscard]] Image game_icon(const ui::Fonts& fonts, int side);

} // namespace mazewars::screens
