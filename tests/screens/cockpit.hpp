// The match screen over a real Client and Server, on a virtual clock.
#pragma once

#include "mazewars/screens/match_screen.hpp"
#include "support/screen_driver.hpp"
#include "support/session.hpp"

namespace mazewars::test {

/// One player's window on a match.
struct MatchWindow {
    MatchWindow(SimulatedSession& at, SimulatedClient& peer,
                const ladder::Attempt* attempt = nullptr)
        : session(&at), client(&peer.client), screen(block_fonts, *client, settings, chat, attempt),
          driver(screen, [this](const screens::Intent& intent) { carry_out(intent); }) {}

    void carry_out(const screens::Intent& intent) {
        storing_in(settings)(intent);
        if (const auto* steer = std::get_if<screens::Steer>(&intent)) {
            client->steer(steer->command);
        } else if (const auto* order = std::get_if<Order>(&intent)) {
            client->give_order(*order);
        }
    }
    /// False if `done` has not come about in the `most` time.
    bool play_until(const std::function<bool()>& done, Duration most = 2500ms) {
        for (; most > 0s && !done(); most -= 25ms) {
            driver.deliver_to(*client);
            session->run_for(25ms);
            screen.hand_events(client->take_events());
            driver.update(25ms);
        }
        return done();
    }
    bool play_until_shown(std::string_view words, Duration most = 2500ms) {
        return play_until([&] { return driver.shows(words); }, most);
    }
    void play(Duration duration) {
        play_until([] { return false; }, duration);
    }

    SimulatedSession* session;
    client::Client* client;
    profile::Settings settings;
    hud::ChatBox chat;
    screens::MatchScreen screen;
    ScreenDriver driver;
};

/// Apart from `Cockpit`, so that both have joined before its window opens.
struct HostAndAnn {
    HostAndAnn(const server::Config& config, Role role, bool spectate)
        : table(config),
          host(&join(
              table,
              {.name = "Host", .role = role, .spectate = spectate, .host_token = host_token})),
          ann(&join(table, {.name = "Ann"})) {}

    SimulatedSession table;
    SimulatedClient* host;
    SimulatedClient* ann;
};

/// The host's window on a match that has just begun, with Ann in it too.
struct Cockpit : HostAndAnn, MatchWindow {
    explicit Cockpit(const server::Config& config = hosted(), Role role = Role::Sphere,
                     bool spectate = false)
        : HostAndAnn(config, role, spectate), MatchWindow(table, *host) {
        settings.hints_seen = {true, true, true};
        start_match(table);
        play(50ms);
    }

    /// As the server has it.
    [[nodiscard]] Body body_of(const SimulatedClient& one) const {
        return sim::find_player(*table.server.world(), one.client.me()->id)->self.body;
    }
    [[nodiscard]] Body body() const { return body_of(*host); }
    [[nodiscard]] Angle aim(const SimulatedClient& from, const SimulatedClient& to) const {
        return bearing(body_of(to).position - body_of(from).position);
    }
    /// Turns by the mouse.
    void face(Angle heading) {
        driver.input.motion.x =
            static_cast<float>(turn_between(client->heading(), heading)) * 360 / 65536 / 0.11F;
        play(100ms);
    }
    void shoot_ann() {
        const auto hits = [this] { return client->room().scores.of(client->me()->id).hits; };
        const int before = hits();
        face(aim(*host, *ann));
        driver.tap(ui::Key::MouseLeft);
        play_until([&] { return hits() != before; });
    }
    void be_fired_at() const { ann->client.steer({.fire = true, .heading = aim(*ann, *host)}); }
    [[nodiscard]] bool sounded(audio::Sound sound) const {
        return std::ranges::any_of(driver.intents, [sound](const screens::Intent& intent) {
            const auto* cue = std::get_if<audio::Cue>(&intent);
            return cue != nullptr && cue->sound == sound;
        });
    }
};

inline server::Config with_rules(MatchRules rules, int bots = 0) {
    server::Config config = hosted();
    config.settings.rules = std::move(rules);
    config.settings.bots = bots;
    return config;
}

} // namespace mazewars::test
