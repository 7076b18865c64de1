// The game in a page. web/page.js describes the visit in the environment, runs `main`, and then
// calls `offer_frame` for as long as the page is open.
#include "app/game/main_loop.hpp"
#include "mazewars/base/installation.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/protocol/words.hpp"

#include <cstdlib>

// In visit.js.
extern "C" {
/// What a reload joins as. With a null name, it opens the menu.
void visit_remember(const char* name, bool spectator);
}

namespace mazewars::app {
namespace {

/// The display's frames come a little early or late, and one that is let go costs a whole period.
constexpr Duration frame_slack = 3ms;

std::optional<std::string> variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::optional(value) : std::nullopt;
}

class PageGame {
public:
    Status open() {
        const Status opened = navigator_.open(
            {.join = JoinOptions{.server = variable("MAZEWARS_SERVER").value_or(""),
                                 .spectate = variable("MAZEWARS_SPECTATE").has_value(),
                                 .at_once = name_ && *name_}});
        auto frontend = opened ? Frontend::open({}, preferences_.settings(), fonts_, data_folder_)
                               : opened.error();
        if (!frontend) {
            return frontend.error();
        }
        if (name_ && !*name_) {
            navigator_.notify({name_->error().message, ui::Tone::Trouble});
        }
        frontend_ = std::move(*frontend);
        loop_.emplace(*frontend_, navigator_, preferences_);
        return {};
    }

    void offer_frame() {
        const Instant now = read_clock() + frame_slack;
        if (now >= plan_.latest || (now >= plan_.earliest && platform::EventPump::wait(0s))) {
            plan_ = loop_->run_frame();
            follow_stay();
        }
    }

private:
    struct Stay {
        std::string name;
        bool spectator = false;

        friend bool operator==(const Stay&, const Stay&) = default;
    };

    static std::optional<Result<std::string>> given_name() {
        const std::optional<std::string> given = variable("MAZEWARS_NAME");
        return given ? std::optional(protocol::clean_name(*given)) : std::nullopt;
    }

    void adjust(profile::Settings& settings) const {
        // A browser allows it only in answer to a click or a key.
        settings.video.full_screen = false;
        if (name_ && *name_) {
            settings.player.name = **name_;
        }
        for (const render::Theme theme : render::themes) {
            if (variable("MAZEWARS_THEME") == name_of(theme)) {
                settings.video.theme = theme;
            }
        }
    }

    void follow_stay() {
        if (const client::Client* client = navigator_.joined()) {
            const Stay stay{preferences_.settings().player.name, client->me()->spectator};
            if (std::exchange(stay_, stay) != stay) {
                visit_remember(stay.name.c_str(), stay.spectator);
            }
        } else if (!navigator_.in_session() && std::exchange(stay_, std::nullopt)) {
            visit_remember(nullptr, false);
            log::info("Frames in matches: {}", trimmed(loop_->stats().to_json()));
        }
    }

    Path data_folder_ = default_data_folder();
    std::optional<Result<std::string>> name_ = given_name();
    Preferences preferences_{data_folder_, [this](profile::Settings& loaded) { adjust(loaded); }};
    platform::Typefaces fonts_{resource_folder() / "fonts"};
    Navigator navigator_{{.data_folder = data_folder_, .discovery = false}, fonts_, preferences_};
    std::unique_ptr<Frontend> frontend_;
    std::optional<MainLoop> loop_;
    FramePacer::Plan plan_;
    std::optional<Stay> stay_;
};

PageGame& page_game() {
    static PageGame game;
    return game;
}

} // namespace

/// Runs a frame, if one is due.
extern "C" [[gnu::used]] void offer_frame() {
    page_game().offer_frame();
}

} // namespace mazewars::app

int main() { // NOLINT(bugprone-exception-escape): page.js shows it.
    const mazewars::Status opened = mazewars::app::page_game().open();
    if (!opened) {
        mazewars::log::warning("{}", opened.error().message);
    }
    return opened ? 0 : 1;
}
