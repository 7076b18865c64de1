// The match screen over a real Client and Server, on a virtual clock.
#pragma once

#include "mazewars/screens/match_screen.hpp"
#include "support/screen_driver.hpp"
#include "support/session.hpp"

namespace mazewars::test {

/// The host's window on a match that has just begun, with Ann in it too.
struct Cockpit {
    explicit Cockpit(const server::Config& config = hosted(), Role role = Role::Sphere,
                     bool spectate = false)
        : table(config),
          guest(&join(
              table,
              {.name = "Host", .role = role, .spectate = spectate, .host_token = host_token})),
          ann(&join(table, {.name = "Ann"})), screen(fonts, guest->client, settings, chat),
          driver(screen, [this](const screens::Intent& intent) { carry_out(intent); }) {
        settings.hints_seen = {true, true, true};
        start_match(table);
        play(50ms);
    }

    void carry_out(const screens::Intent& intent) {
        storing_in(settings)(intent);
        if (const auto* steer = std::get_if<screens::Steer>(&intent)) {
            guest->client.steer(steer->command);
        }
    }
    void play(Duration duration) {
        for (; duration > 0s; duration -= 25ms) {
            driver.deliver_to(guest->client);
            table.run_for(25ms);
            screen.hand_events(guest->client.take_events());
            driver.update(25ms);
        }
    }
    /// As the server has it.
    [[nodiscard]] Body body_of(const SimulatedClient& one) const {
        return sim::find_player(*table.server.world(), one.client.me()->id)->self.body;
    }
    [[nodiscard]] Body body() const { return body_of(*guest); }
    [[nodiscard]] Angle aim(const SimulatedClient& from, const SimulatedClient& to) const {
        return bearing(body_of(to).position - body_of(from).position);
    }
    /// Turns by the mouse.
    void face(Angle heading) {
        driver.input.motion.x = static_cast<float>(turn_between(guest->client.heading(), heading)) *
                                360 / 65536 / 0.11F;
        play(100ms);
    }
    void shoot_ann() {
        const int hits = guest->client.room().scores.of(guest->client.me()->id).hits;
        face(aim(*guest, *ann));
        driver.tap(ui::Key::MouseLeft);
        for (int i = 0;
             i < 100 && guest->client.room().scores.of(guest->client.me()->id).hits == hits; ++i) {
            play(25ms);
        }
    }
    [[nodiscard]] bool sounded(audio::Sound sound) const {
        return std::ranges::any_of(driver.intents, [sound](const screens::Intent& intent) {
            const auto* cue = std::get_if<audio::Cue>(&intent);
            return cue != nullptr && cue->sound == sound;
        });
    }

    SimulatedSession table;
    SimulatedClient* guest;
    SimulatedClient* ann;
    profile::Settings settings;
    BlockFonts fonts;
    hud::ChatBox chat;
    screens::MatchScreen screen;
    ScreenDriver driver;
};

inline server::Config with_rules(MatchRules rules, int bots = 0) {
    server::Config config = hosted();
    config.settings.rules = std::move(rules);
    config.settings.bots = bots;
    return config;
}

} // namespace mazewars::test
