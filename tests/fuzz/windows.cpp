// What a hostile server or replay says, taken all the way to pixels and sounds.

#include "fuzz/hostile.hpp"
#include "mazewars/screens/lobby_screen.hpp"
#include "mazewars/screens/match_screen.hpp"
#include "mazewars/screens/playback_screen.hpp"
#include "mazewars/screens/results_screen.hpp"
#include "mazewars/screens/slow_replay_screen.hpp"
#include "support/block_fonts.hpp"

namespace mazewars::fuzz {
namespace {

/// A tiny window, and a player who presses keys that follow from the input.
class Window {
public:
    explicit Window(ByteView input) : presses_(input.size()) {
        settings.video.theme = render::themes.at(input.size() % render::themes.size());
        input_.scale = 0.125F;
    }

    screens::Intents show(screens::Screen& screen, Instant now) {
        using enum ui::Key;
        constexpr std::array keys{None, Tab, M, D, F3, Right, M};
        return show(screen, now, keys.at(presses_++ % keys.size()));
    }

    screens::Intents show(screens::Screen& screen, Instant now, ui::Key key) {
        input_.down = {};
        input_.down.set(static_cast<std::size_t>(key), key != ui::Key::None);
        input_.press = ui::Press{key, key == ui::Key::M ? U'm' : 0};
        screens::Intents intents = screen.update(input_, now);

        ui::DrawList list(fonts);
        list.start(input_.size, input_.scale);
        screen.draw(list);
        ui::paint(list, pixels_.canvas());
        return intents;
    }

    test::BlockFonts fonts;
    profile::Settings settings;

private:
    std::size_t presses_;
    ui::Input input_{.size = {960, 600}};
    Image pixels_ = Image::filled(120, 75);
};

/// Gives each phase its screen, which stays for as long as the application would keep it.
class Visitor {
public:
    explicit Visitor(ByteView input) : window_(input) {}

    void look(client::Client& client, Instant now) {
        if (client.me() == nullptr) {
            return;
        }
        const protocol::Room& room = client.room();
        if (room.phase == protocol::Phase::Playing && (!match_ || number_ != room.match_number)) {
            match_.emplace(window_.fonts, client, window_.settings, chat_);
            number_ = room.match_number;
        }
        if (match_ && !match_->over()) {
            match_->hand_events(client.take_events());
            for (const screens::Intent& intent : window_.show(*match_, now)) {
                if (const auto* steer = std::get_if<screens::Steer>(&intent)) {
                    client.steer(steer->command);
                } else if (const auto* store = std::get_if<screens::StoreSettings>(&intent)) {
                    store->apply_to(window_.settings);
                }
            }
            return;
        }
        match_.reset();
        if (auto ending = replay::Playback::open(client.last_match().ending.bytes())) {
            screens::SlowReplayScreen slow(window_.fonts, std::move(*ending), window_.settings);
            window_.show(slow, now);
        }
        if (room.outcome) {
            screens::ResultsScreen results(window_.fonts, room, client.last_match(), chat_,
                                           client.me()->id, window_.settings);
            window_.show(results, now);
        }
        if (!lobby_) {
            lobby_.emplace(window_.fonts, room, chat_,
                           screens::LobbyContext{.me = client.me()->id});
        }
        window_.show(*lobby_, now);
    }

private:
    Window window_;
    hud::ChatBox chat_;
    std::optional<screens::MatchScreen> match_;
    std::uint8_t number_ = 0;
    std::optional<screens::LobbyScreen> lobby_;
};

bool watch_hostile_server(ByteView input) {
    Visitor visitor(input);
    return play_hostile_server(
        input, [&](client::Client& client, Instant now) { visitor.look(client, now); });
}

bool watch_replay_chunks(ByteView input) {
    auto playback = replay::Playback::open(replay_from_chunks(input));
    if (!playback) {
        return false;
    }
    Window window(input);
    screens::PlaybackScreen screen(window.fonts, std::move(*playback), window.settings);
    Instant now{1h};
    for (int frame = 0; frame < 12; ++frame) {
        window.show(screen, now += 1s);
    }
    window.show(screen, now += 1s, ui::Key::End);
    window.show(screen, now + 1min);
    return true;
}

} // namespace

std::vector<Target> window_targets() {
    return {{"hostile-server-window", watch_hostile_server, hostile_server_seeds},
            {"replay-window", watch_replay_chunks, replay_chunk_seeds}};
}

} // namespace mazewars::fuzz
