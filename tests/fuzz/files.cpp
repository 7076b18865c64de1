// Mazes and replays.

#include "fuzz/hostile.hpp"
#include "fuzz/peer.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/png.hpp"
#include "mazewars/client/interpolated_view.hpp"
#include "mazewars/maze/analysis.hpp"
#include "mazewars/maze/formats.hpp"
#include "mazewars/maze/picture.hpp"
#include "mazewars/replay/playback.hpp"
#include "mazewars/server/server.hpp"
#include "replay/format.hpp"
#include "support/sketch.hpp"

namespace mazewars::fuzz {
namespace {

bool read_maze(ByteView input) {
    const auto file = parse_level(input);
    if (!file) {
        return false;
    }
    const auto saved = parse_level(bytes_of(format_level(file->level)));
    insist(saved && saved->level.maze == file->level.maze);
    Corrections reversed{file->legend, true};
    for (LegendEntry& entry : reversed.meanings) {
        entry.wall = !entry.wall;
    }
    std::ignore = parse_level(input, reversed);
    const Analysis mended = analyse(repaired(file->level.maze));
    insist(mended.playable() || mended.floor_cells < min_floor_cells);
    return true;
}

std::vector<Bytes> picture_seeds() {
    Image image = Image::filled(10, 10);
    for (int x = 2; x < 8; ++x) {
        image.at(x, 2) = image.at(x, 3) = Colour::rgb(0xffffff).pixel();
    }
    return {*encode_png(image), *encode_png(picture_of(test::sketch({"###", "#S2", "#B#"})))};
}

/// A width, a scale, and then a lightness for each cell: what a PNG's checksums and compression
/// would keep a fuzzer from varying.
bool read_pixels(ByteView input) {
    if (input.size() < 2 || input[0] == 0) {
        return false;
    }
    const ByteView shades = input.subspan(2);
    const Cell cells{input[0], static_cast<int>(shades.size()) / input[0]};
    const int eighths = 8 + input[1] % 32;
    if (cells.y == 0) {
        return false;
    }
    Image image = Image::filled(cells.x * eighths / 8, cells.y * eighths / 8);
    for (const auto [x, y] : CellRange{image.width, image.height}) {
        const std::uint8_t shade = shades[y * 8 / eighths * cells.x + x * 8 / eighths];
        image.at(x, y) = Colour{shade, shade, shade}.pixel();
    }
    const auto file = read_picture(image);
    insist(!file ||
           (file->level.maze.width() <= image.width && file->level.maze.height() <= image.height));
    return file.ok();
}

std::vector<Bytes> pixel_seeds() {
    const auto at_scale = [](std::uint8_t scale) {
        Bytes input{5, scale};
        for (const char symbol : std::string_view("######...##.####...######")) {
            input.push_back(symbol == '#' ? 0 : 255);
        }
        return input;
    };
    return {at_scale(0), at_scale(16)};
}

bool play_replay(ByteView input) {
    auto playback = replay::Playback::open({input.begin(), input.end()});
    if (!playback) {
        return false;
    }
    const replay::ReplayInfo summary = playback->summary();
    for (const Tick tick : {summary.end, summary.start, summary.start + Tick(30)}) {
        playback->go_to(tick);
        std::ignore = protocol::standings(playback->room());
        std::ignore = client::interpolate(playback->view(), playback->next_view(),
                                          playback->view().now + 10ms, playback->room().level.maze);
    }
    return true;
}

std::vector<Bytes> replay_seeds() {
    std::vector<Bytes> seeds =
        for_each_mode([](ModeId mode) { return recorded_match(mode, tuning::countdown + 2s); });
    for (std::uint32_t version = 1; version <= replay::format_version; ++version) {
        seeds.push_back(*read_file(fmt::format("tests/fixtures/match-{}.replay", version),
                                   replay::max_replay_bytes));
    }
    return seeds;
}

bool play_replay_chunks(ByteView input) {
    return play_replay(replay_from_chunks(input));
}

} // namespace

Bytes recorded_match(ModeId mode, Tick length) {
    log::set_level(log::Severity::Off);
    const MatchRules rules{.mode = mode, .options = {{"start_tanks", 2}}, .pickups = true};
    server::Server server({.settings = {.rules = rules, .bots = 3, .record = true},
                           .levels = {{test::room(12, 12)}},
                           .start_at_once = true},
                          identity());
    replay::Recorder recorder({});
    Bytes file;
    for (Tick played{}; played <= length; ++played) {
        insist(played < length || server.administer(protocol::EndMatch{}).ok());
        if (auto frame = server.tick(start + played.count() * 33ms).frame) {
            std::ranges::copy(recorder.add(std::move(*frame)), std::back_inserter(file));
        }
    }
    return file;
}

Bytes replay_from_chunks(ByteView input) {
    const std::vector<Piece> pieces = pieces_of(input);
    Bytes file;
    // The first views have a byte to spare, which chooses the format.
    const std::uint32_t version =
        pieces.size() > 1 ? 1 + pieces[1].mode % replay::format_version : 1;
    replay::put_header(file, {.start = Tick(1) - tuning::countdown, .version = version});
    for (std::size_t place = 0; place + 1 < pieces.size(); place += 2) {
        replay::put_chunk(file, {pieces[place].mode, pieces[place].bytes, pieces[place + 1].bytes});
    }
    return file;
}

std::vector<Bytes> replay_chunk_seeds() {
    std::vector<Bytes> seeds;
    for (const Bytes& file : replay_seeds()) {
        ByteView rest = file;
        const auto format = static_cast<std::uint8_t>(replay::take_header(rest)->version - 1);
        std::vector<Piece> pieces;
        while (const auto chunk = replay::take_chunk(rest)) {
            pieces.push_back({static_cast<std::uint8_t>(chunk->ticks),
                              {chunk->events.begin(), chunk->events.end()}});
            pieces.push_back({format, {chunk->views.begin(), chunk->views.end()}});
        }
        seeds.push_back(series(pieces));
    }
    return seeds;
}

std::vector<Target> file_targets() {
    return {
        {"maze-native", read_maze,
         texts({"mazewars-maze 1\nname: A\nmood: b\n\n#####\n#S.2#\n#####\n",
                "mazewars-maze 2\nauthor: Zoë\n\n#####\n#B.B#\n#####\n",
                "```\r\n  mazewars-maze 1\r\n\r\n  ####\r\n  #..#\r\n  ####\r\n```"})},
        {"maze-ascii", read_maze, texts({"#####\n#   #\n# ###\n#####\n"})},
        {"maze-micromouse", read_maze,
         texts({"o---o---o\n| G     |\no   o---o\n| S     |\no---o---o\n"})},
        {"maze-array", read_maze,
         texts({"m = [\n[1, 1, 1, 1],\n[1, 0, 2, 1],\n[1, 1, 1, 1],\n]\n",
                "┌───┬─┐\n│ ╶─┘ │\n└─────┘\n", " _____\n|  _| |\n|_____|\n"})},
        {"maze-json", read_maze, texts({R"({"maze": [[1,1,1],[true,false,true],["#","#","#"]]})"})},
        {"maze-tiled", read_maze,
         texts({R"({"layers": [{"width": 3, "data": [1,1,1,1,0,1,1,1,1]}]})",
                "<map ><layer><data encoding='csv'>1,1,1,\n1,0,1,\n1,1,1</data></layer></map>"})},
        {"maze-movingai", read_maze, texts({"type octile\nheight 2\nwidth 3\nmap\n..@\n.T.\n"})},
        {"maze-midimaze", read_maze, texts({"04\nXXXXX\nX...X\nX.X.X\nX...X\nXXXXX\n"})},
        {"maze-netmaze", read_maze, texts({"5\n*****\n*...*\n*.***\n*...*\n*****\n"})},
        {"maze-png", read_maze, picture_seeds},
        {"maze-pixels", read_pixels, pixel_seeds},
        {"replay", play_replay, replay_seeds},
        {"replay-chunks", play_replay_chunks, replay_chunk_seeds},
    };
}

} // namespace mazewars::fuzz
