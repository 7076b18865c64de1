// What each intent does, but for those in desktop.cpp and challenges.cpp.
#include "app/game/navigator.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/screens/ladder_screens.hpp"
#include "mazewars/screens/notice_screen.hpp"
#include "mazewars/screens/playback_screen.hpp"
#include "mazewars/screens/replays_screen.hpp"
#include "mazewars/screens/settings_screen.hpp"

#include <algorithm>

namespace mazewars::app {
namespace {

constexpr std::size_t max_problems_shown = 4;

} // namespace

void Navigator::carry_out(screens::Intents intents) {
    for (screens::Intent& intent : intents) {
        std::visit([this](auto& kind) { this->act(std::move(kind)); }, intent);
    }
}

void Navigator::report(const Status& status) {
    if (!status) {
        act(screens::Notify{status.error().message, ui::Tone::Trouble});
    }
}

void Navigator::explain(std::string title, const std::vector<Error>& problems) {
    if (problems.empty()) {
        return;
    }
    std::string message;
    for (std::size_t i = 0; i < problems.size(); ++i) {
        log::warning("{}", problems[i].message);
        message += i < max_problems_shown ? screens::as_sentence(problems[i].message) + '\n' : "";
    }
    if (problems.size() > max_problems_shown) {
        message += fmt::format("There are {} more.", problems.size() - max_problems_shown);
    }
    screens_.push_back(std::make_unique<screens::NoticeScreen>(*fonts_, std::move(title), message));
    cues_.push_back({audio::Sound::Refuse});
}

screens::ListLevels Navigator::list_levels() const {
    return [folder = common_.data_folder] { return list_unread_levels(folder); };
}

net::Identity Navigator::identity_in(const Path& file) {
    Result<net::Identity> identity = net::Identity::load_or_create(file);
    if (identity) {
        return *identity;
    }
    report(fail("{} A temporary key is used instead.",
                screens::as_sentence(identity.error().message)));
    return net::Identity::generate();
}

void Navigator::begin_session(ServerSession::Destination destination) {
    if (!identity_) {
        identity_ = identity_in(client::key_file(common_.data_folder));
    }
    session_.emplace(*fonts_, preferences_->settings(), *identity_, progress_, list_levels(),
                     std::move(destination));
    screens_under_session_ = screens_.size();
    returns_beneath_ = false;
    preferences_->note_change(now_);
}

void Navigator::act(screens::AdmitBrowsers browsers) {
    if (OwnServer* server = own_server()) {
        if (const Status done = server->admit_browsers(browsers.admitted); !done) {
            explain("Browsers cannot join", {done.error()});
        }
    }
}

void Navigator::act(const screens::GoOnline& request) {
    if (OwnServer* server = own_server()) {
        server->go_online(request.options);
    }
}

void Navigator::act(screens::GoOffline /*request*/) {
    if (OwnServer* server = own_server()) {
        server->go_offline();
    }
}

void Navigator::act(const screens::FetchPublicGames& request) {
    address_book_.fetch_public_games(request.service);
}

void Navigator::act(screens::Join request) {
    begin_session({request.server,
                   {.spectate = request.spectate, .password = std::move(request.password)},
                   address_book_.key_of(request.server)});
}

void Navigator::act(const screens::Rejoin& changes) {
    if (!session_) {
        return;
    }
    if (changes.name) {
        act(screens::StoreSettings{screens::StoreSettings::PlayerName{*changes.name}});
    }
    session_->rejoin(changes);
}

void Navigator::act(screens::Leave /*leave*/) {
    // After a failure the player is back at the fields that they filled in.
    const bool by_choice = joined() != nullptr;
    session_.reset();
    close_down_to(by_choice && !returns_beneath_ ? 1 : screens_under_session_);
}

void Navigator::act(screens::Open open) {
    const profile::Settings& settings = preferences_->settings();
    switch (open.page) {
    case screens::Page::HostGame: open_host_game(); break;
    case screens::Page::JoinGame:
        screens_.push_back(
            std::make_unique<screens::JoinScreen>(*fonts_, settings, address_book_.servers()));
        for (const Error& problem : address_book_.reload()) {
            report(problem);
        }
        break;
    case screens::Page::Editor: edit(std::nullopt); break;
    case screens::Page::Replays:
        replays_.relist();
        screens_.push_back(std::make_unique<screens::ReplaysScreen>(*fonts_, replays_.list()));
        break;
    case screens::Page::Challenges: open_ladder(); break;
    case screens::Page::Lifetime:
        screens_.push_back(
            std::make_unique<screens::LifetimeScreen>(*fonts_, progress_.progress()));
        break;
    case screens::Page::Settings:
        screens_.push_back(std::make_unique<screens::SettingsScreen>(*fonts_, settings));
        break;
    }
}

Status Navigator::watch(Result<replay::Playback> playback) {
    if (!playback) {
        return playback.error();
    }
    screens_.push_back(std::make_unique<screens::PlaybackScreen>(*fonts_, std::move(*playback),
                                                                 preferences_->settings()));
    return {};
}

void Navigator::watch_opened(std::optional<Result<replay::Playback>> opened) {
    if (const Status watching = opened ? watch(std::move(*opened)) : Status{}; !watching) {
        explain("Could not play the replay", {watching.error()});
    }
}

void Navigator::follow_replays() {
    report(replays_.poll());
    if (!top().needs().replay_list) {
        replays_.cancel_load();
    }
    watch_opened(replays_.take_loaded());
}

void Navigator::act(const screens::WatchReplay& request) {
    replays_.load(request.file);
}

void Navigator::follow_last_match() {
    carry_out(last_match_.poll(joined()));
    watch_opened(last_match_.take_opened());
    // Nobody misses the start of a match for watching the last one.
    if (in_match() && dynamic_cast<screens::PlaybackScreen*>(&top()) != nullptr) {
        close_down_to(screens_under_session_);
    }
}

void Navigator::act(screens::UseLastMatch use) {
    if (client::Client* client = joined()) {
        last_match_.ask(use, *client);
    }
}

void Navigator::act(const screens::ReadReplay& request) {
    replays_.read(request.file);
}

void Navigator::act(const screens::DeleteReplay& request) {
    report(replays_.remove(request.file));
}

void Navigator::act(screens::Back /*back*/) {
    if (!session_on_top()) {
        close_down_to(screens_.size() - 1);
    } else if (returns_beneath_) {
        act(screens::Leave{});
    } else {
        session_->dismiss_results();
    }
}

void Navigator::act(screens::Quit /*quit*/) {
    finished_ = true;
}

void Navigator::act(screens::Notify notice) {
    log::write(notice.tone == ui::Tone::Trouble ? log::Severity::Warning : log::Severity::Info,
               notice.text);
    toasts_.add(notice.tone == ui::Tone::Trouble ? screens::as_sentence(notice.text)
                                                 : std::move(notice.text),
                notice.tone, now_);
}

void Navigator::act(const screens::StoreSettings& store) {
    store.apply_to(preferences_->settings());
    preferences_->note_change(now_);
}

void Navigator::act(const screens::NameServer& naming) {
    report(address_book_.change([&](profile::History& history) {
        return history.set_alias(naming.address, naming.alias);
    }));
}

void Navigator::act(const screens::ForgetServer& forgetting) {
    report(address_book_.change([&](profile::History& history) {
        history.forget(forgetting.address);
        return Status{};
    }));
}

void Navigator::act(const screens::Ignore& ignore) {
    if (client::Client* client = joined()) {
        client->ignore(ignore.name, ignore.ignored);
    }
}

void Navigator::act(const protocol::Request& request) {
    if (client::Client* client = joined()) {
        client->request(request);
    }
}

void Navigator::act(const protocol::AdminCommand& command) {
    if (client::Client* client = joined()) {
        client->administer(command);
    }
}

void Navigator::act(const Order& order) {
    if (client::Client* client = joined()) {
        client->give_order(order);
    }
}

void Navigator::act(const screens::Steer& steer) {
    if (client::Client* client = joined()) {
        client->steer(steer.command);
    }
}

void Navigator::act(audio::Cue cue) {
    cues_.push_back(cue);
}

} // namespace mazewars::app
