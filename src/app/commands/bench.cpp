#include "app/commands/bench.hpp"

#include "mazewars/render/renderer.hpp"
#include "mazewars/rules/player.hpp"
#include "mazewars/tools/bot_bench.hpp"
#include "mazewars/tools/net_bench.hpp"
#include "mazewars/tools/render_bench.hpp"
#include "mazewars/tools/seeded_match.hpp"

namespace mazewars::app {
namespace {

Status read_bench_size(const std::string& text, tools::RenderBench& bench) {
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
        tools::RenderBench bench;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const auto run = [=](const CommonOptions&) -> Status {
        const auto times = tools::run_render_bench(options->bench);
        if (!times) {
            return times.error();
        }
        fmt::print("{}\n", tools::describe(options->bench, *times, options->json));
        return {};
    };
    std::vector<std::string> themes;
    themes.reserve(render::themes.size());
    for (const render::Theme theme : render::themes) {
        themes.emplace_back(name_of(theme));
    }
    Subcommand command = bench.add("render", "Time whole 3D frames on one thread", run);
    command.option({"--size", "WxH", "The frame's size in pixels (default 1920x1080)"},
                   [=](const std::string& text) { return read_bench_size(text, options->bench); });
    command.option({"--theme", "NAME", "vector (the default), alto or stone"},
                   choice_into<render::Theme>(options->bench.theme, themes));
    command.option({"--scale", "SHARE", "The render scale, 0.25 to 1 (default 1)"},
                   into<float>(options->bench.scale, [](const std::string& text) {
                       return parse_decimal(text, render::min_render_scale, 1);
                   }));
    command.option({"--save", "DIR", "Write the frames there as PNG files"},
                   path_into(options->bench.save_folder));
    command.flag("--json", "Print one JSON object", options->json);
}

void add_bench_server(Subcommand bench) {
    struct Options {
        int players = 30;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Subcommand command =
        bench.add("server", "Time the server's tick, without its sockets",
                  [=](const CommonOptions&) -> Status {
                      fmt::print("{}\n", tools::bench_server(options->players, options->json));
                      return {};
                  });
    command.option({"--players", "N", "How many clients play (default 30)"},
                   whole_into(options->players, 1, max_players));
    command.flag("--json", "Print one JSON object", options->json);
}

void add_bench_net(Subcommand bench) {
    struct Options {
        std::uint64_t seed = 1;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Subcommand command =
        bench.add("net", "Measure how 30 clients fare on a simulated bad link",
                  [=](const CommonOptions&) -> Status {
                      fmt::print("{}\n", tools::bench_net(options->seed, options->json));
                      return {};
                  });
    command.option({"--seed", "N", "Chooses the maze, the play and the losses (default 1)"},
                   seed_into(options->seed));
    command.flag("--json", "Print one JSON object", options->json);
}

void add_bench_hash(Subcommand bench) {
    const auto seed = std::make_shared<std::uint64_t>(1);
    const auto run = [=](const CommonOptions&) -> Status {
        const tools::SeededMatch match = tools::play_seeded_match(*seed);
        fmt::print("{:016x} after {} hits\n", match.state_hash, match.hits);
        return {};
    };
    bench.add("hash", "Print how a seeded match ends, which is the same on every platform", run)
        .option({"--seed", "N", "Chooses the maze and the play (default 1)"}, seed_into(*seed));
}

void add_bench_bots(Subcommand bench) {
    struct Options {
        std::uint64_t seed = 1;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    const auto run = [=](const CommonOptions&) -> Status {
        const auto report = tools::bench_bots(options->seed, options->json);
        if (!report) {
            return report.error();
        }
        fmt::print("{}\n", *report);
        return {};
    };
    Subcommand command =
        bench.add("bots", "Play a tournament of bots, to weigh skills and roles", run);
    command.option({"--seed", "N", "Chooses the mazes and the play (default 1)"},
                   seed_into(options->seed));
    command.flag("--json", "Print one JSON object", options->json);
}

} // namespace

void add_bench_commands(Subcommand root) {
    const Subcommand bench = root.group("bench", "Measure a part of the game");
    add_bench_render(bench);
    add_bench_server(bench);
    add_bench_net(bench);
    add_bench_hash(bench);
    add_bench_bots(bench);
}

} // namespace mazewars::app
