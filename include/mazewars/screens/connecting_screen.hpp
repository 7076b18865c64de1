#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/screens/field_error.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// How one try at joining a server stands.
struct JoinAttempt {
    enum class Step : std::uint8_t { FindingAddress, Calling, Loading, Joined };

    std::string server;
    std::string player_name;
    Step step = Step::FindingAddress;
    /// The share of the maze that has arrived.
    float loaded = 0;
    /// Whether the player has been in, and why they are joining again unasked, if they are.
    bool was_in = false;
    std::optional<client::Ending> interruption;
    std::optional<client::Ending> ending;
    /// The fingerprints of the key that was remembered and of the one that the server showed.
    std::string known_key;
    std::string shown_key;
    /// Then `known_key` is the invite's.
    bool by_invite = false;
};

/// The progress of an attempt; and once it has ended, why, with the way on from there.
class ConnectingScreen : public Screen {
public:
    /// The caller keeps `attempt` up to date.
    ConnectingScreen(const ui::Fonts& fonts, const JoinAttempt& attempt);

    [[nodiscard]] std::string_view name() const override {
        if (attempt_->ending) {
            return "disconnected";
        }
        return attempt_->interruption ? "reconnecting" : "connecting";
    }
    [[nodiscard]] Needs needs() const override { return {.overlay = true}; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    void progress(ui::Form& form, Intents& intents) const;
    void prompt(ui::Form& form, bool for_password, Intents& intents);
    void changed_key(ui::Form& form, Intents& intents) const;
    void wrong_key(ui::Form& form, Intents& intents) const;
    void explain(ui::Form& form, Intents& intents) const;

    const JoinAttempt* attempt_;
    std::optional<ui::TextField> answer_;
    FieldError error_;
};

} // namespace mazewars::screens
