#include "audio/pickup_sounds.hpp"

#include "mazewars/rules/pickups.hpp"

#include <algorithm>

namespace mazewars::audio {
namespace {

/// By Power.
constexpr std::array sounds_of_taking{Sound::BounceTaken, Sound::RadarTaken, Sound::ShieldTaken};

void hear_pads(const View& before, const Moment& moment, std::vector<Cue>& cues) {
    const std::vector<pickups::Pad> earlier = pickups::pads_in(before);
    for (const pickups::Pad& pad : pickups::pads_in(moment.view)) {
        const auto was = std::ranges::find(earlier, pad.cell, &pickups::Pad::cell);
        if (!pad.stocked() && was != earlier.end() && was->stocked() &&
            !within(centre_of(pad.cell), moment.listener.position, 1_fx)) {
            cues.push_back(
                placed(Sound::PadEmptied, centre_of(pad.cell), moment.listener, moment.maze));
        }
    }
}

} // namespace

void hear_pickups(const View& before, const Moment& moment, std::vector<Cue>& cues) {
    const View& view = moment.view;
    hear_pads(before, moment, cues);
    const std::vector<pickups::HeldPower> earlier = pickups::holds_in(before);
    for (const pickups::HeldPower& hold : pickups::holds_in(view)) {
        if (std::ranges::count(earlier, hold) > 0) {
            continue;
        }
        const auto holder = std::ranges::find(view.avatars, hold.player, &Avatar::id);
        if (hold.player == moment.listener.id) {
            cues.push_back(
                {hold.broken ? Sound::ShieldBroken : sounds_of_taking.at(index_of(hold.power))});
        } else if (hold.broken && holder != view.avatars.end()) {
            cues.push_back(
                placed(Sound::ShieldBroken, holder->position, moment.listener, moment.maze));
        }
    }
    for (const pickups::HeldPower& hold : earlier) {
        if (hold.player != moment.listener.id || hold.broken || before.now >= hold.until) {
            continue;
        }
        if (view.now >= hold.until) {
            cues.push_back({Sound::PowerOver});
        } else if (hold.power == Power::Radar &&
                   (hold.until - before.now) / 1s > (hold.until - view.now) / 1s) {
            cues.push_back({Sound::RadarPing});
        }
    }
}

} // namespace mazewars::audio
