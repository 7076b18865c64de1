#include "app/game/navigator.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/replay/folder.hpp"

#include <algorithm>

namespace mazewars::app {
namespace {

audio::Sound sound_of(ui::UiSound cue) {
    switch (cue) {
    case ui::UiSound::Move: return audio::Sound::Focus;
    case ui::UiSound::Accept: return audio::Sound::Press;
    case ui::UiSound::Back: return audio::Sound::Back;
    case ui::UiSound::Adjust: return audio::Sound::Adjust;
    case ui::UiSound::Refuse: break;
    }
    return audio::Sound::Refuse;
}

/// The top screen, and those that show through it.
std::span<screens::Screen* const> in_view(const std::vector<screens::Screen*>& layers) {
    auto lowest = layers.end() - 1;
    while (lowest != layers.begin() && (*lowest)->needs().overlay) {
        --lowest;
    }
    return {lowest, layers.end()};
}

} // namespace

Navigator::Navigator(CommonOptions common, const ui::Fonts& fonts, Preferences& preferences)
    : common_(std::move(common)), fonts_(&fonts), preferences_(&preferences),
      address_book_(common_.data_folder, common_.discovery),
      replays_(replay::replay_folder(common_.data_folder)), backdrop_(fresh_seed()) {}

Navigator::~Navigator() {
    session_.reset();
    if (const Status saved = progress_.save(); !saved) {
        log::warning("{}", saved.error().message);
    }
}

std::vector<screens::Screen*> Navigator::layers() const {
    std::vector<screens::Screen*> all;
    for (const auto& screen : screens_) {
        all.push_back(screen.get());
        if (session_ && all.size() == screens_under_session_) {
            all.push_back(&session_->screen());
        }
    }
    return all;
}

void Navigator::close_down_to(std::size_t count) {
    if (count < screens_under_session_) {
        session_.reset();
    }
    screens_.resize(std::clamp<std::size_t>(count, 1, screens_.size()));
}

void Navigator::keep_up(Instant now) {
    if (session_) {
        session_->answer_admins(common_.data_folder);
    }
    now_ = now;
    carry_out(std::exchange(postponed_, {}));
    report(preferences_->save_if_due(now));
    report(progress_.save_if_due());
    report(address_book_.refresh(top().needs().server_list));
    follow_replays();
    follow_last_match();
    if (!session_) {
        return;
    }
    session_->pump();
    carry_out(session_->follow());
    if (const std::optional<net::PublicKey> key = session_->take_proven_key()) {
        const client::Client* client = joined();
        report(
            address_book_.note_join(session_->destination().server, *key,
                                    client != nullptr ? client->room().settings.name : "A game"));
    }
}

std::vector<audio::Cue> Navigator::update(const ui::Input& input, Instant now) {
    now_ = now;
    stillness_ = {.size = input.size,
                  .scale = input.scale,
                  .layout = input.layout,
                  .on_gamepad = input.on_gamepad};
    if (input.close_requested) {
        // The screen that has unsaved work comes to the top, to ask about it.
        const auto unsaved = std::ranges::find_if(
            screens_, [](const auto& screen) { return screen->needs().unsaved_work; });
        finished_ = unsaved == screens_.end();
        session_.reset();
        close_down_to(static_cast<std::size_t>(unsaved - screens_.begin()) + 1);
    }
    // A file dropped on the main menu is a replay to watch, or else a maze to edit.
    if (input.dropped_file && layers().size() == 1) {
        if (const Path file = path_from(*input.dropped_file);
            !watch(replay::Playback::load(file))) {
            edit(file);
        }
        return {};
    }
    screens::Screen& screen = top();
    screens::Intents intents = screen.update(input, now);
    for (const ui::UiSound cue : screen.form().requests().cues) {
        cues_.push_back({sound_of(cue)});
    }
    carry_out(std::move(intents));
    return std::exchange(cues_, {});
}

void Navigator::settle() {
    if (session_) {
        session_->pump();
        carry_out(session_->follow());
    }
    // A screen that has only now come to the top has not been laid out yet. Those beneath it may be
    // in view, and a match goes on whatever covers it.
    const std::vector<screens::Screen*> all = layers();
    const std::span<screens::Screen* const> shown = in_view(all);
    screens::Intents intents;
    for (screens::Screen* screen : all) {
        const bool live = std::ranges::find(shown, screen) != shown.end() ||
                          (session_ && screen == session_->match());
        if (live && (screen != all.back() || screen->form().now() != now_)) {
            std::ranges::move(screen->update(stillness_, now_), std::back_inserter(intents));
        }
    }
    // What they ask for waits for the next frame, so that each screen is drawn as it was updated.
    // `keep_up` carries it out before it pumps, so a `Steer` cannot overwrite a respawn's heading.
    postponed_ = std::move(intents);
    if (top().name() != logged_screen_) {
        logged_screen_ = top().name();
        log::info("Screen: {}", logged_screen_);
    }
}

void Navigator::draw(ui::DrawList& list, Instant now) {
    const std::vector<screens::Screen*> all = layers();
    const std::span<screens::Screen* const> shown = in_view(all);
    const screens::MatchScreen* match = session_ ? session_->match() : nullptr;
    if (shown.front()->needs().backdrop) {
        if (match != nullptr) {
            match->draw_behind(list);
        } else {
            backdrop_.draw(list, now - started_, preferences_->settings().video,
                           shown.front() != all.front());
        }
    }
    for (const screens::Screen* screen : shown) {
        screen->draw(list);
    }
    toasts_.draw(list, now);
}

audio::Mood Navigator::music() const {
    audio::Mood mood = audio::Mood::Menu;
    for (const screens::Screen* screen : layers()) {
        mood = screen->needs().music.value_or(mood);
    }
    return mood;
}

bool Navigator::animating() const {
    return in_match() || replays_.busy() || top().needs().full_rate ||
           top().form().requests().animating;
}

} // namespace mazewars::app
