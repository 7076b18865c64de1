#include "app/commands/bench.hpp"

#include "app/commands/match_options.hpp"
#include "mazewars/bench/bot_bench.hpp"
#include "mazewars/bench/challenge_bench.hpp"
#include "mazewars/bench/net_bench.hpp"
#include "mazewars/bench/pickup_bench.hpp"
#include "mazewars/bench/render_bench.hpp"
#include "mazewars/bench/seeded_match.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/render/renderer.hpp"
#include "mazewars/rules/player.hpp"

#include <cmath>

namespace mazewars::app {
namespace {

Status read_bench_size(const std::string& text, bench::RenderBench& bench) {
    constexpr int largest_side = 8192;
    const auto size = parse_size(text, 1, 1, largest_side);
    if (!size) {
        return size.error();
    }
    std::tie(bench.width, bench.height) = *size;
    return {};
}

void add_bench_render(Subcommand bench) {
    struct Options {
        bench::RenderBench bench;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const auto run = [=](const CommonOptions&) -> Status {
        const auto times = bench::run_render_bench(options->bench);
        return times ? print_report(bench::describe(options->bench, *times, options->json))
                     : times.error();
    };
    Subcommand command = bench.add("render", "Time whole 3D frames on one thread", run);
    command.option({"--size", "WxH", "The frame's size in pixels (default 1920x1080)"},
                   [=](const std::string& text) { return read_bench_size(text, options->bench); });
    command.choice("--scene", "What is drawn (default tour)", options->bench.scene,
                   bench::bench_scenes);
    command.choice("--theme", "The look of the maze (default vector)", options->bench.theme,
                   render::themes);
    command.option({"--scale", "SHARE", "The render scale, 0.25 to 1 (default 1)"},
                   into<float>(options->bench.scale, [](const std::string& text) {
                       return parse_decimal(text, render::min_render_scale, 1);
                   }));
    command.option({"--save", "DIR", "Write the frames there as PNG files"},
                   path_into(options->bench.save_folder));
    command.flag("--json", "Print one JSON object", options->json);
}

void add_mode_option(Subcommand command, ModeId& mode) {
    add_option(command, options::mode, [&mode](int value) { mode = static_cast<ModeId>(value); });
}

void add_bench_server(Subcommand bench) {
    struct Options {
        ModeId mode{};
        int players = 30;
        std::string map;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const auto run = [=](const CommonOptions& common) -> Status {
        std::optional<Maze> maze;
        if (!options->map.empty()) {
            Result<Level> level = find_level(options->map, common.data_folder);
            if (!level) {
                return level.error();
            }
            maze = std::move(level->maze);
        }
        return print_report(
            bench::bench_server(options->mode, options->players, std::move(maze), options->json));
    };
    Subcommand command = bench.add("server", "Time the server's tick, without its sockets", run);
    command.option({"--map", "NAME|FILE", "The level (default: a generated maze)"},
                   text_into(options->map));
    add_mode_option(command, options->mode);
    command.option({"--players", "N", "How many clients play (default 30)"},
                   whole_into(options->players, 1, max_players));
    command.flag("--json", "Print one JSON object", options->json);
}

/// One whose whole run follows from a seed.
Subcommand
add_seeded_bench(Subcommand bench, const std::string& name, const std::string& help,
                 std::function<Result<std::string>(std::uint64_t seed, bool json)> measure) {
    struct Options {
        std::uint64_t seed = 1;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Subcommand command =
        bench.add(name, help, [options, measure = std::move(measure)](const CommonOptions&) {
            return print_report(measure(options->seed, options->json));
        });
    command.option({"--seed", "N", "Chooses the mazes and all that happens in them (default 1)"},
                   seed_into(options->seed));
    command.flag("--json", "Print one JSON object", options->json);
    return command;
}

void add_bench_net(Subcommand bench) {
    struct Options {
        bench::NetTrial trial;
        double round_trip_ms = 100;
        double jitter_ms = 0;
        double loss_percent = 5;
        int seconds = 120;
    };
    const auto options = std::make_shared<Options>();
    const auto measure = [=](std::uint64_t seed, bool json) {
        const auto from_ms = [](double ms) { return Duration(std::llround(1000 * ms)); };
        bench::NetTrial trial = options->trial;
        trial.seed = seed;
        trial.round_trip = from_ms(options->round_trip_ms);
        trial.jitter = from_ms(options->jitter_ms);
        trial.loss = options->loss_percent / 100;
        trial.length = std::chrono::seconds(options->seconds);
        return bench::bench_net(trial, json);
    };
    Subcommand command = add_seeded_bench(
        bench, "net", "Measure how 30 clients fare on a simulated bad link", measure);
    command.option({"--rtt", "MS", "The round trip, up to 1000 (default 100)"},
                   decimal_into(options->round_trip_ms, 0, 1000));
    command.option({"--jitter", "MS",
                    "Each packet's delay is up to this much more or less, up to 200 (default 0)"},
                   decimal_into(options->jitter_ms, 0, 200));
    command.option({"--loss", "PCT", "Packets lost in each direction, up to 30 (default 5)"},
                   decimal_into(options->loss_percent, 0, 30));
    command.option({"--seconds", "N", "How long they play (default 120)"},
                   whole_into(options->seconds, 5, 3600));
    add_option(command, options::max_rewind,
               [=](int ms) { options->trial.max_rewind = std::chrono::milliseconds(ms); });
}

void add_bench_challenges(Subcommand bench) {
    const auto options = std::make_shared<bench::ChallengeBench>();
    Subcommand command = bench.add(
        "challenges", "Have bots of each skill attempt challenges, to show how hard the medals are",
        [=](const CommonOptions& common) {
            return print_report(bench::bench_challenges(*options, common.data_folder));
        });
    command.option({"CHALLENGE", "", "A file, or a name such as first-blood (default: all)"},
                   text_into(options->challenge));
    command.option({"--attempts", "N", "How many for each skill (default 10)"},
                   whole_into(options->attempts, 1, 1000));
    command.option({"--seed", "N", "Of the first attempt (default 1)"}, seed_into(options->seed));
    command.flag("--json", "Print one JSON object", options->json);
}

void add_bench_hash(Subcommand bench) {
    const auto seed = std::make_shared<std::uint64_t>(1);
    const auto mode = std::make_shared<ModeId>();
    const auto run = [=](const CommonOptions&) {
        return print_report(bench::play_seeded_match(*mode, *seed));
    };
    Subcommand command = bench.add(
        "hash", "Print how a seeded match ends, which is the same on every platform", run);
    command.option({"--seed", "N", "Chooses the maze and the play (default 1)"}, seed_into(*seed));
    add_mode_option(command, *mode);
}

} // namespace

void add_bench_commands(Subcommand root) {
    const Subcommand bench = root.group("bench", "Measure a part of the game");
    add_bench_render(bench);
    add_bench_server(bench);
    add_bench_net(bench);
    add_bench_hash(bench);
    add_seeded_bench(bench, "pickups", "Play bots that go for pickups against bots that do not",
                     bench::bench_pickups);
    add_bench_challenges(bench);
    const auto mode = std::make_shared<ModeId>();
    const auto play = [mode](std::uint64_t seed, bool json) {
        return bench::bench_bots(*mode, seed, json);
    };
    add_mode_option(add_seeded_bench(bench, "bots",
                                     "Play a tournament of bots, to weigh skills and roles", play),
                    *mode);
}

} // namespace mazewars::app
