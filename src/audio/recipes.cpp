// Whatever has a tune is in A minor, as the music is. What a player must locate has noise in it,
// since a pure tone is hard to place.
#include "audio/recipes.hpp"

#include "audio/pitch.hpp"

namespace mazewars::audio {
namespace {

using enum Wave;

Layer tone(Wave wave, int number, float length, float start = 0, float gain = 1) {
    return {wave, note(number), note(number), length, gain, start};
}

/// One note after another, `apart` seconds apart.
std::vector<Layer> tune(Wave wave, std::initializer_list<int> numbers, float apart, float length) {
    std::vector<Layer> layers;
    for (const int number : numbers) {
        layers.push_back(tone(wave, number, length, apart * static_cast<float>(layers.size())));
    }
    return layers;
}

/// `hold` scales how long the closing chord rings.
std::vector<Layer> fanfare(std::initializer_list<int> run, float apart,
                           std::initializer_list<int> chord, float hold = 1) {
    std::vector<Layer> layers = tune(Buzz, run, apart, 0.45F);
    const float start = apart * static_cast<float>(run.size());
    for (const int number : chord) {
        layers.push_back({Buzz, note(number), note(number), 2.2F * hold, 0.45F, start, 0.02F});
        layers.push_back(tone(Bell, number + 12, 1.8F * hold, start, 0.15F));
    }
    return layers;
}

Recipe footfall(float peak, float scuff_hertz) {
    return {peak,
            0.15F,
            {{Sine, 170, 70, 0.11F},
             {Hiss, scuff_hertz, scuff_hertz / 2, 0.09F, 3},
             {Hiss, 3200, 2000, 0.04F, 0.3F, 0.025F}}};
}

/// A rumble under the clatter of links.
std::vector<Layer> tracks() {
    std::vector<Layer> layers{{Buzz, 52, 58, 0.9F, 1, 0, 0.25F},
                              {Hiss, 240, 200, 0.9F, 1.6F, 0, 0.25F}};
    for (int link = 0; link < 7; ++link) {
        const float hertz = link % 2 == 0 ? 1900 : 1300;
        layers.push_back({Hiss, hertz, hertz / 2, 0.05F, 0.4F, 0.07F * static_cast<float>(link)});
    }
    return layers;
}

/// A crack, a boom of `length`, and then `pieces` of metal that come down.
std::vector<Layer> explosion(float length, int pieces) {
    std::vector<Layer> layers{{Hiss, 4500, 700, 0.16F, 1.5F},
                              {Hiss, 900, 70, length, 4},
                              {Sine, 105, 28, 0.8F * length, 1.1F}};
    for (int piece = 1; piece <= pieces; ++piece) {
        const float start = 0.6F * length * static_cast<float>(piece) / static_cast<float>(pieces);
        const auto hertz = static_cast<float>(380 + piece * 370 % 900);
        layers.push_back({Bell, hertz, 0.9F * hertz, 0.16F, 0.08F, start});
        layers.push_back({Hiss, hertz, 90, 0.3F * length, 1.2F, 0.6F * start});
    }
    return layers;
}

/// A crack and a thud, and then pieces that ring as they come down.
std::vector<Layer> shatter() {
    std::vector<Layer> layers{
        {Hiss, 7000, 1500, 0.12F, 2}, {Sine, 190, 45, 0.3F, 1.2F}, {Hiss, 1100, 200, 0.25F, 2}};
    for (int piece = 1; piece <= 9; ++piece) {
        const auto hertz = static_cast<float>(1700 + piece * 1130 % 2600);
        const auto late = static_cast<float>(piece);
        layers.push_back({Bell, hertz, 0.97F * hertz, 0.14F, 0.3F - 0.025F * late, 0.05F * late});
    }
    return layers;
}

/// Two notes over a blow. The buzz gives it weight on speakers that have no bass.
std::vector<Layer> scored() {
    return {{Sine, 150, 42, 0.3F, 1.5F},
            {Buzz, 240, 70, 0.18F, 0.9F},
            {Hiss, 1500, 250, 0.12F, 1.8F},
            tone(Bell, 88, 0.42F, 0.01F, 0.8F),
            tone(Bell, 93, 0.42F, 0.075F, 0.8F)};
}

/// `layers`, put off until the hit that they are about has been heard.
Recipe call(std::vector<Layer> layers) {
    for (Layer& layer : layers) {
        layer.start += 0.18F;
    }
    return {0.45F, 0.3F, std::move(layers)};
}

} // namespace

// NOLINTNEXTLINE(readability-function-size): a table, and as one switch it cannot miss a sound.
Recipe recipe_for(Sound sound) {
    switch (sound) {
    case Sound::Focus: return {0.10F, 0, {tone(Sine, 88, 0.05F)}};
    case Sound::Press: return {0.22F, 0, tune(Bell, {76, 81}, 0.045F, 0.18F)};
    case Sound::Adjust: return {0.12F, 0, {tone(Bell, 84, 0.06F)}};
    case Sound::Back: return {0.18F, 0, tune(Bell, {76, 69}, 0.045F, 0.18F)};
    case Sound::Refuse: return {0.22F, 0, tune(Buzz, {52, 51}, 0.09F, 0.16F)};
    case Sound::Chat: return {0.20F, 0.1F, tune(Sine, {84, 88}, 0.06F, 0.22F)};
    case Sound::Joined: return {0.20F, 0.2F, tune(Bell, {69, 72, 76}, 0.07F, 0.35F)};
    case Sound::Left: return {0.16F, 0.2F, tune(Bell, {76, 72, 69}, 0.07F, 0.35F)};

    case Sound::Countdown: return {0.40F, 0.2F, {tone(Buzz, 69, 0.35F), tone(Sine, 57, 0.35F)}};
    case Sound::Go: return {0.55F, 0.3F, tune(Buzz, {57, 69, 76, 81}, 0.004F, 1.0F)};
    case Sound::Victory: return {0.65F, 0.35F, fanfare({69, 73, 76, 81}, 0.13F, {57, 69, 73, 76})};
    case Sound::Defeat: return {0.45F, 0.35F, fanfare({64, 60, 59}, 0.22F, {45, 52, 57, 60})};

    case Sound::Shot:
        return {0.60F,
                0.3F,
                {{Buzz, 1500, 130, 0.26F},
                 {Sine, 220, 55, 0.18F, 0.8F},
                 {Hiss, 5000, 900, 0.09F, 0.9F}}};
    case Sound::AmbushShot:
        return {0.80F,
                0.4F,
                {{Buzz, 2600, 90, 0.40F},
                 {Buzz, 1750, 70, 0.40F, 0.7F},
                 {Sine, 160, 38, 0.45F, 1.3F},
                 {Hiss, 6500, 500, 0.25F, 1.4F}}};
    case Sound::ShotOnWall:
        return {0.28F, 0.25F, {{Hiss, 4200, 1200, 0.13F}, {Bell, 640, 420, 0.10F, 0.3F}}};
    case Sound::ShotPassing:
        return {0.40F,
                0,
                {{Hiss, 3800, 700, 0.26F, 1, 0, 0.03F}, {Sine, 1300, 480, 0.24F, 0.2F, 0, 0.03F}}};
    case Sound::Impact:
        return {
            0.50F,
            0.3F,
            {{Sine, 260, 60, 0.25F}, {Hiss, 2600, 300, 0.3F, 1.6F}, {Bell, 900, 500, 0.2F, 0.3F}}};
    case Sound::Shatter: return {0.62F, 0.3F, shatter()};
    case Sound::Footstep: return footfall(0.11F, 700);
    case Sound::OtherFootstep: return footfall(0.42F, 1300);
    case Sound::Shrink:
        return {0.30F,
                0.1F,
                {{Sine, 280, 1700, 0.28F, 1, 0, 0.03F}, {Hiss, 900, 5200, 0.28F, 0.4F, 0, 0.05F}}};
    case Sound::Grow:
        return {0.26F,
                0.1F,
                {{Sine, 1100, 190, 0.24F, 1, 0, 0.02F}, {Hiss, 3600, 600, 0.2F, 0.4F, 0, 0.02F}}};
    case Sound::Disguise: // Stone slides for as long as the morph takes, then settles.
        return {0.36F,
                0.15F,
                {{Hiss, 700, 220, 0.62F, 2, 0, 0.18F},
                 {Buzz, 110, 62, 0.55F, 0.35F, 0, 0.12F},
                 {Sine, 130, 48, 0.22F, 0.9F, 0.38F}}};
    case Sound::Reveal:
        return {
            0.42F, 0.25F, {{Hiss, 350, 2800, 0.28F, 1.8F, 0, 0.01F}, {Buzz, 70, 240, 0.26F, 0.6F}}};

    case Sound::Scored: return {0.72F, 0.2F, scored()};
    case Sound::Hurt:
        return {0.80F,
                0.25F,
                {{Buzz, 330, 58, 0.55F},
                 {Buzz, 311, 52, 0.55F, 0.8F},
                 {Sine, 120, 35, 0.5F, 1.2F},
                 {Hiss, 1800, 160, 0.45F, 2}}};
    case Sound::AbilityReady: return {0.16F, 0.1F, tune(Sine, {81, 88}, 0.05F, 0.2F)};
    case Sound::GraceOver: return {0.18F, 0.1F, {{Bell, note(64), note(76), 0.2F, 1, 0, 0.02F}}};
    case Sound::StreakCall: return call(tune(Buzz, {69, 72, 76, 81, 84}, 0.06F, 0.4F));
    case Sound::RevengeCall: return call(fanfare({57, 56}, 0.11F, {45, 57, 64}, 0.35F));
    case Sound::AmbushCall:
        return call({{Hiss, 500, 5000, 0.2F, 1.5F, 0, 0.12F},
                     tone(Buzz, 75, 0.14F, 0.12F),
                     tone(Buzz, 76, 0.5F, 0.2F),
                     tone(Buzz, 64, 0.5F, 0.2F)});

    case Sound::FlagTaken: return {0.45F, 0.25F, tune(Buzz, {64, 69, 72, 76}, 0.075F, 0.45F)};
    case Sound::FlagStolen:
        return {0.50F, 0.25F, tune(Buzz, {77, 71, 77, 71, 77, 71}, 0.14F, 0.3F)};
    case Sound::FlagDropped:
        return {0.36F,
                0.25F,
                {{Bell, note(76), note(64), 0.3F},
                 {Sine, 150, 60, 0.18F, 0.9F, 0.14F},
                 {Hiss, 1400, 400, 0.12F, 0.8F, 0.14F}}};
    case Sound::FlagReturned: return {0.38F, 0.25F, tune(Bell, {76, 71, 76, 81}, 0.09F, 0.5F)};
    case Sound::FlagCaptured:
        return {0.60F, 0.3F, fanfare({67, 72, 76}, 0.09F, {60, 67, 76, 79}, 0.5F)};
    case Sound::FlagLost: return {0.42F, 0.3F, fanfare({65, 64}, 0.16F, {50, 57, 62}, 0.5F)};
    case Sound::FlagBlip:
        return {
            0.14F,
            0.3F,
            {{Sine, note(81), note(81), 0.35F, 1, 0, 0.008F}, {Hiss, 3500, 2600, 0.05F, 0.25F}}};

    case Sound::HiderCall: // A cuckoo, with breath in it.
        return {0.55F,
                0.35F,
                {{Sine, note(76), note(77), 0.24F, 1, 0, 0.02F},
                 {Hiss, 2600, 2400, 0.12F, 0.5F, 0, 0.01F},
                 {Sine, note(72), note(71), 0.42F, 1, 0.22F, 0.02F},
                 {Hiss, 2100, 1700, 0.18F, 0.5F, 0.22F, 0.01F}}};
    case Sound::SeekersReleased: // A hunting horn.
        return {0.55F, 0.4F, fanfare({57, 64, 57}, 0.12F, {57, 64}, 0.5F)};
    case Sound::GunLocked:
        return {0.42F,
                0.1F,
                {{Hiss, 2400, 900, 0.05F, 1.5F},
                 {Buzz, 150, 95, 0.4F, 1, 0.04F},
                 {Buzz, 141, 90, 0.4F, 0.8F, 0.04F}}};
    case Sound::GunFreed:
        return {0.24F, 0.05F, {{Hiss, 1500, 3200, 0.05F}, tone(Bell, 76, 0.16F, 0.05F)}};
    case Sound::Heartbeat:
        return {0.45F,
                0,
                {{Sine, 95, 45, 0.16F},
                 {Buzz, 110, 55, 0.08F, 0.25F},
                 {Sine, 85, 42, 0.18F, 0.75F, 0.2F},
                 {Buzz, 98, 50, 0.08F, 0.2F, 0.2F}}};
    case Sound::HiderFound: return {0.26F, 0.3F, tune(Bell, {72, 68, 64}, 0.08F, 0.4F)};
    case Sound::RoundWon: return {0.52F, 0.3F, fanfare({64, 69, 72}, 0.1F, {57, 69, 76}, 0.5F)};
    case Sound::RoundLost: return {0.38F, 0.3F, fanfare({60, 59}, 0.18F, {45, 52, 57}, 0.5F)};

    case Sound::BounceTaken:
        return {0.42F, 0.2F, tune(Buzz, {69, 81, 72, 84, 76, 88}, 0.05F, 0.14F)};
    case Sound::RadarTaken: return {0.40F, 0.35F, tune(Sine, {76, 83, 88}, 0.11F, 0.5F)};
    case Sound::ShieldTaken: return {0.44F, 0.25F, fanfare({57}, 0.08F, {57, 64, 69}, 0.3F)};
    case Sound::PadEmptied:
        return {0.36F, 0.3F, {{Bell, note(69), note(81), 0.25F}, {Hiss, 900, 4200, 0.2F, 0.9F}}};
    case Sound::PowerOver: return {0.22F, 0.1F, tune(Sine, {76, 69, 64}, 0.07F, 0.18F)};
    case Sound::RadarPing: return {0.14F, 0.5F, {{Sine, note(88), note(87), 0.45F, 1, 0, 0.005F}}};
    case Sound::ShieldBroken:
        return {0.66F,
                0.3F,
                {{Bell, note(93), note(91), 0.5F},
                 {Bell, note(81), note(69), 0.45F, 0.8F, 0.03F},
                 {Hiss, 7000, 1500, 0.35F, 1.6F},
                 {Sine, 220, 90, 0.16F, 0.8F}}};
    case Sound::Ricochet:
        return {0.36F, 0.25F, {{Sine, 900, 2600, 0.16F}, {Hiss, 3000, 5200, 0.07F, 0.9F}}};

    case Sound::UnitSelected:
        return {0.16F, 0, {tone(Buzz, 76, 0.07F), {Hiss, 2800, 2200, 0.03F, 0.6F}}};
    case Sound::OrderGiven: return {0.20F, 0.05F, tune(Buzz, {69, 76}, 0.05F, 0.1F)};
    case Sound::AttackOrdered: return {0.28F, 0.1F, tune(Buzz, {64, 64, 57}, 0.055F, 0.13F)};
    case Sound::TankQueued:
        return {0.22F,
                0.1F,
                {{Hiss, 1800, 900, 0.04F}, {Sine, 190, 110, 0.08F}, tone(Bell, 69, 0.14F, 0.05F)}};
    case Sound::TankReady: return {0.26F, 0.2F, tune(Bell, {57, 64, 69}, 0.08F, 0.4F)};
    case Sound::UnderAttack:
        return {0.45F,
                0.25F,
                {{Buzz, note(65), note(71), 0.4F, 1, 0, 0.03F},
                 {Buzz, note(65), note(71), 0.4F, 1, 0.27F, 0.03F}}};
    case Sound::BeaconTaken: return {0.38F, 0.3F, tune(Bell, {69, 76, 81, 88}, 0.08F, 0.6F)};
    case Sound::BeaconLost: return {0.36F, 0.3F, tune(Bell, {81, 77, 71, 65}, 0.1F, 0.6F)};
    case Sound::FactoryDestroyed:
        return {0.50F, 0.3F, fanfare({57, 57}, 0.14F, {45, 52, 57}, 0.6F)};
    case Sound::SideEliminated: return {0.42F, 0.35F, tune(Bell, {57, 52, 45}, 0.3F, 1.3F)};

    case Sound::Cannon: // A thud with no pitch to it, where a player's shot is a falling whine.
        return {0.55F,
                0.35F,
                {{Hiss, 2400, 600, 0.05F, 1.6F},
                 {Hiss, 620, 110, 0.36F, 3.2F},
                 {Sine, 135, 42, 0.3F, 1.2F}}};
    case Sound::ShellOnWall:
        return {0.30F, 0.25F, {{Hiss, 1300, 220, 0.22F, 2.5F}, {Sine, 120, 55, 0.14F, 0.7F}}};
    case Sound::ArmourStruck:
        return {0.40F,
                0.2F,
                {{Hiss, 5200, 1800, 0.05F, 1.5F},
                 {Bell, 470, 440, 0.26F, 0.7F},
                 {Bell, 1130, 1090, 0.17F, 0.4F},
                 {Sine, 180, 80, 0.1F, 0.7F}}};
    case Sound::Tracks: return {0.20F, 0, tracks()};
    case Sound::TankExplosion: return {0.70F, 0.3F, explosion(0.9F, 3)};
    case Sound::FactoryExplosion: return {0.85F, 0.4F, explosion(2.4F, 7)};
    }
    return {};
}

bool varies(Sound sound) {
    return (sound >= Sound::Shot && sound <= Sound::OtherFootstep) || sound >= Sound::Cannon;
}

} // namespace mazewars::audio
