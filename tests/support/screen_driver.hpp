#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/screens/screen.hpp"
#include "support/form_driver.hpp"

namespace mazewars::test {

/// Works a screen, and keeps what it yields.
class ScreenDriver final : public FormDriver {
public:
    explicit ScreenDriver(screens::Screen& screen) : screen_(&screen) { update(); }

    screens::Intents intents;

    [[nodiscard]] const ui::Form& form() const override { return screen_->form(); }

    [[nodiscard]] std::string text() const override {
        ui::DrawList list(form().fonts());
        list.start(input.size, input.scale);
        screen_->draw(list);
        return text_of(list);
    }

    /// The latest intent of this kind, if there was one.
    template <typename Kind>
    [[nodiscard]] const Kind* yielded() const {
        const Kind* latest = nullptr;
        for (const screens::Intent& intent : intents) {
            if (const Kind* found = std::get_if<Kind>(&intent)) {
                latest = found;
            }
        }
        return latest;
    }

    /// Hands `client` what is meant for it, as the application does, and keeps the rest.
    void deliver_to(client::Client& client) {
        std::erase_if(intents, [&client](const screens::Intent& intent) {
            if (const auto* request = std::get_if<protocol::Request>(&intent)) {
                client.request(*request);
            } else if (const auto* administer = std::get_if<protocol::AdminCommand>(&intent)) {
                client.administer(*administer);
            } else if (const auto* ignore = std::get_if<screens::Ignore>(&intent)) {
                client.ignore(ignore->name, ignore->ignored);
            } else {
                return false;
            }
            return true;
        });
    }

private:
    void run() override {
        for (screens::Intent& intent : screen_->update(input, now)) {
            intents.push_back(std::move(intent));
        }
    }

    screens::Screen* screen_;
};

} // namespace mazewars::test
