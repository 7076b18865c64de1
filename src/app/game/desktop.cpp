// What a browser's guest goes without: the main menu, hosting and the editor.
#include "app/game/navigator.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/dedicated/server_options.hpp"
#include "mazewars/gateway/gateway.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/net/secrets.hpp"
#include "mazewars/screens/host_screen.hpp"
#include "mazewars/screens/invite_prompt.hpp"
#include "mazewars/screens/level_editor.hpp"
#include "mazewars/screens/main_menu.hpp"

namespace mazewars::app {

Status Navigator::open(const Opening& opening) {
    screens_.push_back(
        std::make_unique<screens::MainMenu>(*fonts_, preferences_->settings(), list_levels()));
    Status opened;
    if (opening.host) {
        dedicated::ServerOptions match = *opening.host;
        match.values.emplace(options::next_game_vote.key, 1);
        opened = host(dedicated::hosting_options(match, common_.data_folder, common_.discovery));
    } else if (opening.join) {
        opened = join(*opening.join);
    } else if (opening.link) {
        offer(*opening.link);
    } else if (opening.replay) {
        opened = watch(replay::Playback::load(*opening.replay));
    } else if (opening.editor) {
        edit(opening.level_to_edit);
    }
    explain("Some settings could not be read", preferences_->problems());
    return opened;
}

Status Navigator::join(const JoinOptions& joining) {
    // Join Game lies beneath, filled in, in case the attempt fails.
    static_cast<void>(address_book_.reload());
    const profile::History& history = address_book_.servers().history;
    const auto server = online::parse_server_address(
        history.address_called(trimmed(joining.server)).value_or(joining.server));
    if (!server) {
        return server.error();
    }
    if (const auto* named = std::get_if<net::HostPort>(&*server)) {
        preferences_->settings().join = {named->host, named->port};
    }
    act(screens::Open{screens::Page::JoinGame});
    act(screens::Join{*server, joining.password, joining.spectate});
    return {};
}

/// Whoever clicks a link has no terminal, so a mistake in it is shown in the window.
void Navigator::offer(const std::string& link) {
    if (Result<online::Invite> invite = online::parse_invite(link)) {
        screens_.push_back(std::make_unique<screens::InvitePrompt>(
            *fonts_, preferences_->settings(), std::move(*invite)));
    } else {
        explain("That link cannot be used", {invite.error()});
    }
}

void Navigator::open_host_game() {
    screens_.push_back(std::make_unique<screens::HostScreen>(
        *fonts_, preferences_->settings(), list_levels(), fresh_seed() >> 1,
        gateway::check_page(gateway::shipped_page_folder())));
}

Status Navigator::host(Result<server::HostingOptions> options, const ladder::Challenge* challenge) {
    if (!options) {
        return options.error();
    }
    const Bytes token = options->config.host_token =
        net::random_bytes(protocol::max_host_token_bytes);
    if (std::string& name = options->config.settings.name; name == MatchSettings{}.name) {
        name = screens::usual_server_name(preferences_->settings().player.name);
    }
    const net::Identity identity = identity_in(server::key_file(common_.data_folder));
    Result<server::Hosting> hosting = server::Hosting::start(std::move(*options), identity);
    if (!hosting) {
        return hosting.error();
    }
    const ladder::ListedChallenge* next =
        challenge != nullptr ? challenges_.after(challenge->key) : nullptr;
    const net::HostPort address = net::host_port_of(hosting->own_address());
    begin_session({address,
                   {.host_token = token},
                   identity.public_key(),
                   make_own_server(std::move(*hosting)),
                   challenge != nullptr ? std::optional(*challenge) : std::nullopt,
                   next != nullptr ? next->challenge.key : ""});
    return {};
}

Result<server::HostingOptions> Navigator::private_hosting() const {
    Result<server::HostingOptions> options = dedicated::hosting_options(
        {.port = 0, .bind = net::Address::loopback(0), .start = true}, common_.data_folder, false);
    if (options) {
        options->config.settings.listed = false;
        options->bans_file.clear();
    }
    return options;
}

void Navigator::act(screens::Host request) {
    Result<server::HostingOptions> options = dedicated::hosting_options(
        {.port = request.port, .web = request.web}, common_.data_folder, common_.discovery);
    if (options) {
        options->config.settings = std::move(request.settings);
        options->config.seed = request.seed;
        options->config.password = std::move(request.password);
        if (request.level) {
            options->config.levels = {std::move(*request.level)};
        }
    }
    if (const Status started = host(std::move(options)); !started) {
        explain("Could not host", {started.error()});
    }
}

void Navigator::play_privately(const profile::SoloFields& setup, std::vector<Level> levels,
                               bool next_game_vote) {
    Result<server::HostingOptions> options = private_hosting();
    if (options) {
        MatchSettings& game = options->config.settings;
        game.name = "Against the bots";
        game.rules.mode = setup.mode;
        game.rules.pickups = setup.pickups;
        game.bots = setup.bots;
        game.bot_skill = setup.skill;
        game.next_game_vote = next_game_vote;
        options->config.levels = std::move(levels);
    }
    if (const Status started = host(std::move(options)); !started) {
        explain("Could not start the match", {started.error()});
    }
}

void Navigator::act(const screens::PlayBots& play) {
    std::vector<Level> levels;
    if (!play.setup.level.empty()) {
        if (Result<Level> level = find_level(play.setup.level, common_.data_folder)) {
            levels.push_back(std::move(*level));
        } else {
            report(fail("{} A generated maze is used instead.",
                        screens::as_sentence(level.error().message)));
        }
    }
    play_privately(play.setup, std::move(levels), true);
}

void Navigator::act(screens::Playtest playtest) {
    play_privately(playtest.setup, {std::move(playtest.level)}, false);
    returns_beneath_ = true;
}

void Navigator::edit(const std::optional<Path>& file) {
    screens_.push_back(screens::make_level_editor(
        *fonts_, {common_.data_folder, preferences_->settings().video.theme, file}));
}

} // namespace mazewars::app
