#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/screens/screen.hpp"
#include "support/form_driver.hpp"

#include <functional>
#include <utility>

namespace mazewars::test {

inline const BlockFonts block_fonts;

/// Works a screen, and keeps what it yields.
class ScreenDriver final : public FormDriver {
public:
    using CarryOut = std::function<void(const screens::Intent&)>;

    /// `carry_out` is given each intent straight after the update that yields it.
    explicit ScreenDriver(
        screens::Screen& screen, CarryOut carry_out = [](const screens::Intent&) {})
        : screen_(&screen), carry_out_(std::move(carry_out)) {
        update();
    }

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

    /// The latest `protocol::Request` or `protocol::AdminCommand`, if it is of this kind.
    template <typename Message, typename Kind>
    [[nodiscard]] const Kind* sent() const {
        return std::get_if<Kind>(yielded<Message>());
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
            carry_out_(intent);
            intents.push_back(std::move(intent));
        }
    }

    screens::Screen* screen_;
    CarryOut carry_out_;
};

/// Applies each `StoreSettings`, as the application does.
inline ScreenDriver::CarryOut storing_in(profile::Settings& settings) {
    return [&settings](const screens::Intent& intent) {
        if (const auto* store = std::get_if<screens::StoreSettings>(&intent)) {
            store->apply_to(settings);
        }
    };
}

} // namespace mazewars::test
