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

} // namespace mazewars::screens
