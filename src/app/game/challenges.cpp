// The intents that lead to a challenge.
#include "app/game/navigator.hpp"
#include "mazewars/screens/ladder_screens.hpp"

namespace mazewars::app {

void Navigator::open_ladder() {
    challenges_ = ladder::list_challenges(common_.data_folder);
    const std::vector<Error> problems = progress_.reload();
    screens_.push_back(
        std::make_unique<screens::LadderScreen>(*fonts_, challenges_, progress_.progress()));
    explain("Some progress could not be read", problems);
}

void Navigator::act(const screens::ShowChallenge& show) {
    session_.reset();
    close_down_to(1);
    // The files are read again, so that an author's next attempt has their latest changes.
    challenges_ = ladder::list_challenges(common_.data_folder);
    static_cast<void>(progress_.reload());
    screens_.push_back(std::make_unique<screens::LadderScreen>(*fonts_, challenges_,
                                                               progress_.progress(), show.key));
}

void Navigator::act(const screens::PlayChallenge& play) {
    const bool from_ladder = (session_ ? screens_under_session_ : screens_.size()) > 1;
    act(screens::ShowChallenge{play.key});
    // The tutorial that the main menu offered leads back there.
    if (!from_ladder) {
        close_down_to(1);
    }
    const ladder::ListedChallenge* listed = challenges_.find(play.key);
    if (listed == nullptr || !listed->fault.empty()) {
        report(
            fail("that challenge {}", listed == nullptr ? "is gone" : "has a mistake in its file"));
        return;
    }
    // Whoever has found the ladder needs no offer of the tutorial.
    act(screens::StoreSettings{screens::StoreSettings::HintSeen{&profile::HintsSeen::tutorial}});
    const ladder::Challenge& challenge = listed->challenge;
    Result<server::HostingOptions> options = private_hosting();
    if (options) {
        options->config.settings = challenge.settings;
        options->config.settings.listed = false;
        if (challenge.level) {
            options->config.levels = {*challenge.level};
        }
    }
    if (const Status started = host(std::move(options), &challenge); !started) {
        explain("Could not start the challenge", {started.error()});
    }
    returns_beneath_ = true;
}

} // namespace mazewars::app
