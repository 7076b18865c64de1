#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens::hud {

/// The menu over a match, which goes on behind it.
class Menu {
public:
    /// Both outlive it.
    Menu(client::Client& client, profile::Settings& settings)
        : client_(&client), settings_(&settings) {}

    void open();
    void close() { open_ = false; }
    [[nodiscard]] bool is_open() const { return open_; }

    /// At every update while it is open. The client has joined.
    void respond(ui::Form& form, Intents& intents);

private:
    /// What is asked about first, because it cannot be undone.
    struct Question {
        enum class Kind : std::uint8_t { Kick, Ban, EndMatch, Leave };

        Kind kind{};
        /// An id passes to someone else once its holder leaves, so the name is kept too.
        PlayerId id{};
        std::string name;
    };

    void declare_choices(ui::Form& form, ui::Rect room, Intents& intents);
    void declare_members(ui::Form& form, ui::Rect room);
    void declare_member(ui::Form& form, ui::Rect row, const protocol::Member& member);
    /// Each gives true once the question is settled.
    [[nodiscard]] bool ask(ui::Form& form, Intents& intents);
    [[nodiscard]] bool ask_about_member(ui::Form& form);

    client::Client* client_;
    profile::Settings* settings_;
    bool open_ = false;
    bool just_opened_ = false;
    std::optional<Question> question_;
};

} // namespace mazewars::screens::hud
