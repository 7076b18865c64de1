// A request for a sound, as a plain value. Screens yield these and the platform plays them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mazewars::audio {

enum class Sound : std::uint8_t {
    // Menus.
    Focus,
    Press,
    Adjust,
    Back,
    Refuse,
    Chat,
    Joined,
    Left,
    // The course of a match.
    Countdown,
    Go,
    Victory,
    Defeat,
    // What happens in the maze.
    Shot,
    AmbushShot,
    ShotOnWall,
    ShotPassing,
    Impact,
    Shatter,
    Footstep,
    OtherFootstep,
    Shrink,
    Grow,
    Disguise,
    Reveal,
    // What happens to the listener.
    Scored,
    Hurt,
    AbilityReady,
    GraceOver,
    // Calls, which begin as `Scored` dies away.
    StreakCall,
    RevengeCall,
    AmbushCall,
    // Capture the flag, as the listener's team hears it.
    /// Our side took a flag.
    FlagTaken,
    /// Our flag was taken.
    FlagStolen,
    FlagDropped,
    FlagReturned,
    /// We scored.
    FlagCaptured,
    /// They scored.
    FlagLost,
    /// Soft enough to be repeated every few seconds.
    FlagBlip,
    // A hunt.
    /// The noise that a hider makes.
    HiderCall,
    SeekersReleased,
    GunLocked,
    GunFreed,
    /// For each second that a hider is in a seeker's sight.
    Heartbeat,
    HiderFound,
    RoundWon,
    RoundLost,
    // Pickups.
    BounceTaken,
    RadarTaken,
    ShieldTaken,
    /// Someone else took one.
    PadEmptied,
    PowerOver,
    RadarPing,
    ShieldBroken,
    Ricochet,
    // A siege, as a commander hears it.
    UnitSelected,
    OrderGiven,
    AttackOrdered,
    TankQueued,
    TankReady,
    UnderAttack,
    BeaconTaken,
    BeaconLost,
    FactoryDestroyed,
    SideEliminated,
    // What happens on a battlefield.
    Cannon,
    ShellOnWall,
    ArmourStruck,
    /// About half a second of an engine and its tracks, to be repeated while they move.
    Tracks,
    TankExplosion,
    FactoryExplosion,
};

inline constexpr std::size_t sound_count = static_cast<std::size_t>(Sound::FactoryExplosion) + 1;

/// `Cue{Sound::Press}` is a sound that comes from nowhere, at its own loudness.
struct Cue {
    Sound sound = Sound::Press;
    /// From 0 to 1.
    float gain = 1;
    /// From -1 on the left to 1 on the right.
    float pan = 0;
    /// From 0 in the open to 1 behind thick walls.
    float muffle = 0;

    friend bool operator==(const Cue&, const Cue&) = default;
};

/// From 0 to 1, as on a slider. `master` scales the other two.
struct Levels {
    float master = 1;
    float effects = 1;
    float music = 1;

    friend bool operator==(const Levels&, const Levels&) = default;
};

} // namespace mazewars::audio
