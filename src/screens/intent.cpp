#include "mazewars/screens/intent.hpp"

#include "mazewars/base/overloaded.hpp"

namespace mazewars::screens {

void StoreSettings::apply_to(profile::Settings& settings) const {
    std::visit(
        Overloaded{[&](const profile::Video& video) { settings.video = video; },
                   [&](const profile::Volumes& volumes) { settings.volumes = volumes; },
                   [&](const profile::Controls& controls) { settings.controls = controls; },
                   [&](const profile::JoinFields& join) { settings.join = join; },
                   [&](const profile::HostFields& host) { settings.host = host; },
                   [&](const profile::SoloFields& solo) { settings.solo = solo; },
                   [&](const profile::InternetFields& internet) { settings.internet = internet; },
                   [&](Theme theme) { settings.video.theme = theme; },
                   [&](Role role) { settings.player.role = role; },
                   [&](const BadgeWish& wish) { settings.player.badge = wish; },
                   [&](const PlayerName& player) { settings.player.name = player.name; },
                   [&](HintSeen hint) { settings.hints_seen.*hint.flag = true; },
                   [&](ResetHints /*reset*/) { settings.hints_seen = {}; }},
        change);
}

} // namespace mazewars::screens
