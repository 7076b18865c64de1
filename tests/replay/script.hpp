// A made-up match that does not depend on the rules, so that it is the same in every version. Each
// format's fixture is its recording.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/replay/playback.hpp"
#include "mazewars/replay/recorder.hpp"
#include "support/sketch.hpp"

#include <algorithm>

namespace mazewars::test {

inline constexpr std::chrono::sys_seconds script_date{1'772'395'200s};

inline View scripted_step(View view, Random& random) {
    ++view.now;
    std::erase_if(view.shots, [&](const Shot& shot) { return view.now - shot.fired_at > 1s; });
    std::erase_if(view.blips, [&](const Blip& blip) { return view.now - blip.at > 1s; });
    view.false_walls.clear();
    for (Avatar& avatar : view.avatars) {
        const Point step{{random.between(-5000, 5000)}, {random.between(-5000, 5000)}};
        avatar.position =
            random.chance(1, 50) ? centre_of({3, 1 + random.below(3)}) : avatar.position + step;
        avatar.heading = avatar.heading + Angle::units(random.between(-3000, 9000));
        if (random.chance(1, 20)) {
            constexpr std::array forms{BodyForm::Plain, BodyForm::Shrunk, BodyForm::Morphing,
                                       BodyForm::Disguised};
            avatar.form = random.pick(forms);
            avatar.morph =
                static_cast<std::uint8_t>(avatar.form == BodyForm::Morphing ? random.below(8) : 0);
            avatar.in_grace = random.chance(1, 2);
            avatar.life = static_cast<std::uint8_t>(random.below(4));
        }
        if (avatar.form == BodyForm::Disguised) {
            view.false_walls.push_back({cell_at(avatar.position), avatar.in_grace});
        } else if (random.chance(1, 25)) {
            const auto place =
                std::find_if(view.shots.begin(), view.shots.end(),
                             [&](const Shot& shot) { return shot.owner > avatar.id; });
            view.shots.insert(place, {avatar.id,
                                      view.now - Subtick(5),
                                      avatar.position,
                                      avatar.heading,
                                      avatar.in_grace,
                                      false,
                                      {},
                                      avatar.in_grace ? 24_fx : 12_fx});
            view.blips.push_back({view.now, cell_at(avatar.position)});
        }
    }
    if (!view.shots.empty() && random.chance(1, 15)) {
        random.pick(view.shots).struck_at = view.now - Subtick(3);
    }
    return view;
}

/// 200 ticks with every kind of event that format 1 has, and with what its rules implied.
inline std::vector<replay::RecordedTick> scripted_match() {
    using namespace protocol;
    const Member ada{PlayerId{0}, "Ada", Role::Sphere, Team::Blue, false,
                     true,        false, true,         false,      12};
    const Member zoe{PlayerId{7}, "Zoë", Role::Cube, Team::Green, true};
    const Member late{PlayerId{143}, "名",  Role::Cube, Team::Green, false,
                      false,         false, false,      true,        1023};
    const MatchRules rules{{}, {{"win_score", 30}}, 5min, false, 4};
    const Level level{sketch({"#######", "#S....1", "#.....9", "#.....#", "#######"}), "Two Rings",
                      "Ada"};

    Random random(1974);
    std::vector<replay::RecordedTick> frames(200);
    frames[0].view = {
        .now = Tick(-90),
        .avatars = {{.id = ada.id, .position = centre_of({3, 2})},
                    {.id = zoe.id, .role = Role::Cube, .position = centre_of({4, 2})}}};
    for (std::size_t tick = 1; tick < frames.size(); ++tick) {
        View view = frames[tick - 1].view;
        if (tick == 100) {
            view.avatars.push_back(
                {.id = late.id, .role = Role::Cube, .position = centre_of({2, 2})});
        } else if (tick == 170) {
            view.avatars.erase(view.avatars.begin() + 1);
        }
        frames[tick].view = scripted_step(view, random);
    }
    Member renamed = ada;
    renamed.role = Role::Cube;
    frames[0].first = true;
    frames[0].events = {LobbyOpened{},
                        SettingsChanged{{.name = "Den", .rules = rules}},
                        LevelChanged{level, true},
                        MatchBegan{200, rules, {{Team::Blue, {}}}},
                        MemberJoined{ada},
                        MemberJoined{zoe}};
    frames[59].events = {ChatLine{"Ada", "hello", ada.id, Team::Blue, true}};
    frames[100].events = {MemberJoined{late, {1, 2, 3, Tick(4), 0}}};
    frames[119].events = {
        Hit{Tick(29), zoe.id, zoe.team, ada.id, ada.team, true, {10, 10}, {-5, -5}}};
    frames[120].events = {PingsMeasured{{{ada.id, 40}}}, MemberChanged{renamed}};
    frames[170].events = {MemberLeft{zoe.id}};
    frames[199].events = {
        MatchEnded{{"Two Rings",
                    Tick(109),
                    {{late, {1, 2, 9, Tick(4)}}, {renamed, {0, 1, 5, Tick(29), -5}}},
                    {{Team::Green, {1, 0, 0, Tick(29), 10}}},
                    ModeId{},
                    {side_of(Team::Green)},
                    EndedBy::Unrecorded}}};
    frames[199].last = true;
    return frames;
}

/// The same with all that format 2 adds: other points and speeds, entities, awards and a draw.
inline std::vector<replay::RecordedTick> second_scripted_match() {
    std::vector<replay::RecordedTick> frames = scripted_match();
    for (int tick = 0; tick < std::ssize(frames); ++tick) {
        View& view = frames[tick].view;
        for (Shot& shot : view.shots) {
            shot.speed = 7.25_fx;
        }
        view.entities = {{EntityId{3}, 1, side_of(Team::Blue), centre_of({1, 1})}};
        if (tick % 50 < 40) {
            view.entities.push_back(
                {EntityId{60'000}, 200, Side{900}, centre_of({2, 2}) + Point{0.01_fx * tick, {}},
                 Angle::degrees(tick), 5, static_cast<std::uint8_t>(tick / 30), PlayerId{7}});
        }
    }
    std::get<protocol::LevelChanged>(frames[0].events[2]).level.maze.set({2, 2}, Tile::Base);
    std::get<Hit>(frames[119].events[0]).for_shooter = {3, 0};
    frames[130].events = {ShotFired{PlayerId{0}, Team::Blue},
                          Award{Tick(40), 7, PlayerId{0}, Team::Blue, Side{900}, {50, 1}},
                          Award{Tick(40), 0, {}, Team::Green}};
    protocol::Outcome& outcome = std::get<protocol::MatchEnded>(frames[199].events[0]).outcome;
    outcome.players[0].member.solo = Side{4000};
    outcome.players[1].tally.awards[7] = 1;
    outcome.winners.clear();
    outcome.ended_by = EndedBy::Time;
    return frames;
}

/// The same with what format 3 adds: shells and bounces.
inline std::vector<replay::RecordedTick> third_scripted_match() {
    std::vector<replay::RecordedTick> frames = second_scripted_match();
    for (replay::RecordedTick& frame : frames) {
        for (Shot& shot : frame.view.shots) {
            shot.shell = shot.owner == PlayerId{7};
            shot.bounces = shot.shell ? 0 : 2;
            shot.rebound = !shot.shell;
        }
    }
    std::get<Hit>(frames[119].events[0]).shell = true;
    for (protocol::RoomEvent& event : frames[0].events) {
        if (auto* joined = std::get_if<protocol::MemberJoined>(&event)) {
            joined->member.badge = {Hue::Pine,
                                    marks.at(index_of(joined->member.id) % marks.size())};
        }
    }
    return frames;
}

inline Bytes recording_of(const std::vector<replay::RecordedTick>& frames) {
    replay::Recorder recorder(script_date);
    Bytes bytes;
    for (const replay::RecordedTick& frame : frames) {
        const Bytes more = recorder.add(frame);
        bytes.insert(bytes.end(), more.begin(), more.end());
    }
    return bytes;
}

} // namespace mazewars::test
