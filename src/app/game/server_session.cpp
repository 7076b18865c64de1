#include "app/game/server_session.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/hud/link_monitor.hpp"
#include "mazewars/screens/ladder_screens.hpp"
#include "mazewars/screens/lobby_screen.hpp"
#include "mazewars/screens/results_screen.hpp"
#include "mazewars/screens/slow_replay_screen.hpp"

namespace mazewars::app {
namespace {

std::optional<audio::Sound> lobby_sound(const protocol::RoomEvent& event) {
    if (const auto* line = std::get_if<protocol::ChatLine>(&event);
        line != nullptr && !line->name.empty()) {
        return audio::Sound::Chat;
    }
    if (std::holds_alternative<protocol::MemberJoined>(event)) {
        return audio::Sound::Joined;
    }
    if (std::holds_alternative<protocol::MemberLeft>(event)) {
        return audio::Sound::Left;
    }
    if (std::holds_alternative<protocol::NextGameVoted>(event)) {
        return audio::Sound::Adjust;
    }
    return std::nullopt;
}

std::string fingerprint_or_none(const std::optional<net::PublicKey>& key) {
    return key ? net::fingerprint(*key) : "";
}

} // namespace

ServerSession::ServerSession(const ui::Fonts& fonts, const profile::Settings& settings,
                             const net::Identity& identity, ladder::ProgressStore& progress,
                             screens::ListLevels list_levels, Destination destination)
    : fonts_(&fonts), settings_(&settings), identity_(&identity),
      list_levels_(std::move(list_levels)), destination_(std::move(destination)),
      tracker_(progress, destination_.challenge) {
    connect();
}

void ServerSession::connect() {
    show(SessionScreen::Connecting);
    destination_.hello.name = settings_->player.name;
    const std::optional<ladder::Challenge>& challenge = destination_.challenge;
    destination_.hello.role =
        challenge && challenge->role ? *challenge->role : settings_->player.role;
    destination_.hello.badge = settings_->player.badge;
    events_.clear();
    const auto* const invite = std::get_if<online::Invite>(&destination_.server);
    attempt_ = {.server = destination_.hosting ? "your game"
                          : invite != nullptr  ? "the invite's game"
                                               : online::to_string(destination_.server),
                .player_name = destination_.hello.name,
                .known_key = invite != nullptr ? fingerprint(invite->game)
                                               : fingerprint_or_none(destination_.expected_key),
                .by_invite = invite != nullptr};
    link_ = std::make_unique<client::Link>(*identity_, destination_.server, destination_.hello,
                                           destination_.expected_key);
}

void ServerSession::rejoin(const screens::Rejoin& changes) {
    destination_.hello.password = changes.password.value_or(destination_.hello.password);
    // The very key that the player was shown, and not whichever comes next.
    if (changes.trust_new_key && link_->client() != nullptr) {
        destination_.expected_key = link_->client()->server_key();
    }
    connect();
}

client::Client* ServerSession::client() {
    return link_->stage() == client::Stage::Joined ? link_->client() : nullptr;
}

screens::MatchScreen* ServerSession::match() const {
    return dynamic_cast<screens::MatchScreen*>(screen_.get());
}

void ServerSession::follow_attempt() {
    using Step = screens::JoinAttempt::Step;
    const client::Client* client = link_->client();
    const client::Stage stage = link_->stage();
    if (stage == client::Stage::Ended && !attempt_.ending) {
        attempt_.ending = link_->ending();
        attempt_.shown_key = client != nullptr ? fingerprint_or_none(client->server_key()) : "";
        log::warning("{}", attempt_.ending->text);
    } else if (stage == client::Stage::Joined && attempt_.step != Step::Joined) {
        attempt_.step = Step::Joined;
        attempt_.was_in = true;
        attempt_.interruption.reset();
        attempt_.known_key = fingerprint_or_none(client->server_key());
        destination_.expected_key = client->server_key();
        proven_key_ = destination_.hosting ? std::nullopt : client->server_key();
    } else if (stage < client::Stage::Joined && client != nullptr) {
        attempt_.step = stage == client::Stage::Loading ? Step::Loading : Step::Calling;
        attempt_.loaded = client->loaded();
        if (client->interruption() && !attempt_.interruption) {
            attempt_.interruption = client->interruption();
            events_.clear();
            results_dismissed_.reset();
            log::warning("{} Reconnecting.", attempt_.interruption->text);
        }
    }
}

ServerSession::SessionScreen ServerSession::due(const protocol::Room& room) const {
    if (room.phase == protocol::Phase::Playing || (match() != nullptr && !match()->over())) {
        return SessionScreen::Match;
    }
    const auto* slow = dynamic_cast<const screens::SlowReplayScreen*>(screen_.get());
    const ladder::Attempt* challenge = tracker_.attempt();
    // Whoever has failed a challenge wants to try again, and not to watch the winner.
    if (room.outcome && (match() != nullptr || (slow != nullptr && !slow->over())) &&
        (challenge == nullptr || challenge->passed())) {
        return SessionScreen::SlowReplay;
    }
    if (challenge != nullptr) {
        return challenge->ending() ? SessionScreen::Results : SessionScreen::Connecting;
    }
    // A newcomer to an open lobby has no use for the last match's result.
    const bool witnessed =
        room.phase == protocol::Phase::Finished || showing_ >= SessionScreen::Match;
    return room.outcome && witnessed && results_dismissed_ != room.match_number
               ? SessionScreen::Results
               : SessionScreen::Lobby;
}

screens::Intents ServerSession::follow() {
    follow_attempt();
    screens::Intents intents;
    if (destination_.hosting) {
        for (Error& failure : destination_.hosting->take_failures()) {
            intents.emplace_back(screens::Notify{std::move(failure.message), ui::Tone::Trouble});
        }
    }
    client::Client* joined = client();
    if (joined != nullptr) {
        std::vector<protocol::RoomEvent> events = joined->take_events();
        tracker_.follow(*joined, events);
        events.resize(std::min(events.size(), client::Client::max_waiting_events - events_.size()));
        std::ranges::move(events, std::back_inserter(events_));
    }
    const SessionScreen showing =
        joined != nullptr ? due(joined->room()) : SessionScreen::Connecting;
    if (showing != showing_ ||
        (showing >= SessionScreen::Match && joined->room().match_number != match_shown_)) {
        show(showing);
    }
    if (joined == nullptr) {
        return intents;
    }
    if (settings_->player.role != joined->me()->role && !destination_.challenge) {
        intents.emplace_back(screens::StoreSettings{joined->me()->role});
    }
    if (const BadgeWish& wish = settings_->player.badge;
        std::exchange(destination_.hello.badge, wish) != wish) {
        joined->request(protocol::ChooseBadge{wish});
    }
    // A match has its own warning, which stays for as long as the trouble does.
    const bool unheard = joined->health().stats.unanswered >= hud::LinkMonitor::unheard_after;
    if (std::exchange(unheard_, unheard) != unheard && unheard && showing != SessionScreen::Match) {
        intents.emplace_back(
            screens::Notify{"The server is not answering. Still trying.", ui::Tone::Trouble});
    }
    if (showing != SessionScreen::Match) {
        // One sound, though twenty bots may have joined at once.
        std::optional<audio::Sound> sound;
        for (const protocol::RoomEvent& event : std::exchange(events_, {})) {
            sound = sound ? sound : lobby_sound(event);
        }
        if (sound) {
            intents.emplace_back(audio::Cue{*sound});
        }
    } else if (joined->room().phase == protocol::Phase::Playing) {
        // The finale shows no events, so those that come during it wait for the next screen.
        match()->hand_events(std::exchange(events_, {}));
    }
    return intents;
}

void ServerSession::show(SessionScreen showing) {
    showing_ = showing;
    if (showing == SessionScreen::Connecting) {
        screen_ = std::make_unique<screens::ConnectingScreen>(*fonts_, attempt_);
        return;
    }
    const client::Client& joined = *client();
    match_shown_ = joined.room().match_number;
    if (showing == SessionScreen::Lobby) {
        screen_ = make_lobby(joined);
    } else if (showing == SessionScreen::Match) {
        results_dismissed_.reset();
        screen_ = std::make_unique<screens::MatchScreen>(*fonts_, joined, *settings_, chat_,
                                                         tracker_.attempt());
    } else if (auto slow =
                   showing == SessionScreen::SlowReplay ? make_slow_replay(joined) : nullptr) {
        screen_ = std::move(slow);
    } else if (const ladder::Attempt* challenge = tracker_.attempt()) {
        showing_ = SessionScreen::Results;
        screen_ = std::make_unique<screens::AttemptScreen>(*fonts_, *challenge,
                                                           destination_.next_challenge);
    } else {
        showing_ = SessionScreen::Results;
        screen_ = std::make_unique<screens::ResultsScreen>(
            *fonts_, joined.room(), joined.last_match(), chat_, joined.me()->id, *settings_);
    }
}

std::unique_ptr<screens::Screen>
ServerSession::make_slow_replay(const client::Client& client) const {
    const client::Download& ending = client.last_match().ending;
    Result<replay::Playback> playback = replay::Playback::open(ending.bytes());
    if (!ending.complete() || !playback) {
        return nullptr;
    }
    auto screen =
        std::make_unique<screens::SlowReplayScreen>(*fonts_, std::move(*playback), *settings_);
    return screen->over() ? nullptr : std::move(screen);
}

std::unique_ptr<screens::Screen> ServerSession::make_lobby(const client::Client& client) {
    screens::LobbyContext context{
        .me = client.me()->id,
        .ignores = [&client](const std::string& name) { return client.ignores(name); },
        .list_levels = list_levels_,
        .fingerprint = fingerprint_or_none(client.server_key()),
        .last_match = &client.last_match(),
        .theme = settings_->video.theme,
        .internet = &settings_->internet};
    if (destination_.hosting) {
        destination_.hosting->describe(context);
    } else {
        context.addresses = {online::to_string(destination_.server)};
    }
    context.list_bans = [&client] { return client.bans(); };
    return std::make_unique<screens::LobbyScreen>(*fonts_, client.room(), chat_,
                                                  std::move(context));
}

void ServerSession::answer_admins(const Path& data_folder) const {
    if (destination_.hosting) {
        destination_.hosting->answer_admins(data_folder);
    }
}

void ServerSession::dismiss_results() {
    client::Client* joined = client();
    if (joined == nullptr) {
        return;
    }
    results_dismissed_ = joined->room().match_number;
    if (joined->me()->host && joined->room().phase == protocol::Phase::Finished) {
        joined->administer(protocol::EndMatch{});
    }
}

} // namespace mazewars::app
