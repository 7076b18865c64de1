// JSON arrays, and the maps of the editor Tiled as JSON or XML. Each is brought to rows of text,
// which are then read as any others.
#include "maze/formats/readers.hpp"
#include "mazewars/base/text.hpp"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <tuple>

namespace mazewars::formats {
namespace {

constexpr int max_json_depth = 16;

struct TileLayer {
    std::string name;
    /// Empty if they are packed.
    std::vector<Line> rows;
};

std::string joined(Lines lines) {
    std::string text;
    for (const Line& line : lines) {
        text += line.text + '\n';
    }
    return text;
}

std::vector<Line> rows_of(const nlohmann::json& cells, std::size_t width) {
    std::vector<Line> rows;
    for (std::size_t at = 0; at < cells.size() && rows.size() <= max_maze_side; ++at) {
        if (at % width == 0) {
            rows.push_back({static_cast<int>(rows.size()) + 1, ""});
        }
        const nlohmann::json& cell = cells[at];
        rows.back().text += cell.is_string()    ? cell.get<std::string>()
                            : cell.is_boolean() ? (cell.get<bool>() ? "1" : "0")
                                                : cell.dump();
        rows.back().text += width > 1 ? "," : "";
    }
    return rows;
}

/// Every grid in the document: a list of rows, or a flat list with a `width` beside it.
void find_layers(const nlohmann::json& value, const std::string& name,
                 std::vector<TileLayer>& layers) {
    const auto is_row = [&](const nlohmann::json& row) {
        return row.is_string() || (row.is_array() && row.size() >= 3 && row[0].is_primitive());
    };
    if (value.is_array() && value.size() >= 3 && std::all_of(value.begin(), value.end(), is_row)) {
        std::vector<Line>& rows = layers.emplace_back(TileLayer{name}).rows;
        for (std::size_t y = 0; y < value.size() && y <= max_maze_side; ++y) {
            const nlohmann::json& row = value[y];
            rows.push_back({static_cast<int>(y) + 1, row.is_string()
                                                         ? row.get<std::string>()
                                                         : rows_of(row, row.size())[0].text});
        }
    } else if (value.is_structured()) {
        const bool sized =
            value.contains("width") && value["width"].is_number_unsigned() && value["width"] > 1;
        const bool named = value.contains("name") && value["name"].is_string();
        for (const auto& item : value.items()) {
            const nlohmann::json& cells = item.value();
            const bool flat =
                sized && cells.is_array() && cells.size() > value["width"] && cells[0].is_number();
            if (flat || (sized && item.key() == "data" && cells.is_string())) {
                layers.push_back({named ? value["name"].get<std::string>() : name,
                                  flat ? rows_of(cells, value["width"]) : std::vector<Line>{}});
            } else {
                find_layers(cells, item.key(), layers);
            }
        }
    }
}

/// Greater for a layer that is likelier to hold the walls. A ground layer is all one tile, and a
/// list of authors or colours is small.
auto likelihood_of_walls(const TileLayer& layer) {
    const std::vector<Line>& rows = layer.rows;
    const bool named =
        std::ranges::any_of(std::array{"wall", "collision", "maze"}, [&](const char* word) {
            return fold_case(layer.name).find(word) != std::string::npos;
        });
    const bool varied = std::ranges::any_of(
        rows, [&](const Line& row) { return !rows.front().text.starts_with(row.text); });
    return std::tuple(named, varied, varied ? std::min(rows.size(), rows.front().text.size()) : 0);
}

Result<LevelFile> read_layers(const std::vector<TileLayer>& layers, std::string_view format,
                              const Corrections& corrections) {
    if (layers.empty()) {
        return fail("the file holds no grid of cells; {}",
                    format == "tiled" ? "in Tiled, untick Infinite in the map's properties"
                                      : "give the maze as a list of rows");
    }
    const TileLayer& layer = *std::ranges::max_element(layers, {}, likelihood_of_walls);
    if (layer.rows.empty()) {
        return fail(
            "the layer's tiles are packed; in Tiled, set the map's Tile Layer Format to CSV");
    }
    Result<LevelFile> file = read_drawing(layer.rows, corrections);
    if (file) {
        file->format = format;
    }
    if (file && layers.size() > 1) {
        file->warnings.push_back(
            fmt::format("of {} layers, \"{}\" was read as the walls", layers.size(),
                        printable(truncated(layer.name, max_level_name_bytes))));
    }
    return file;
}

} // namespace

bool is_json(Lines lines) {
    const char first = trimmed(lines.front().text).front();
    if (first != '[' && first != '{') {
        return false;
    }
    // Other text that is not quite JSON may be an array in source code.
    const std::string text = joined(lines);
    return text.find("\"tilelayer\"") != std::string::npos || nlohmann::json::accept(text);
}

Result<LevelFile> read_json(Lines lines, const Corrections& corrections) {
    const auto shallow = [](int depth, auto, const auto&) { return depth < max_json_depth; };
    const auto document = nlohmann::json::parse(joined(lines), shallow, false);
    if (document.is_discarded()) {
        return fail("this is damaged JSON; save the map again from Tiled");
    }
    std::vector<TileLayer> layers;
    find_layers(document, "", layers);
    return read_layers(layers, document.contains("layers") ? "tiled" : "json", corrections);
}

bool is_xml(Lines lines) {
    const std::string_view first = trimmed(lines.front().text);
    return std::ranges::any_of(std::array{"<?xml", "<map ", "<svg", "<!"},
                               [&](const char* start) { return first.starts_with(start); });
}

Result<LevelFile> read_xml(Lines lines, const Corrections& corrections) {
    pugi::xml_document document;
    if (const auto parsed = document.load_string(joined(lines).c_str()); !parsed) {
        return fail("this is a web page or damaged XML ({}), not a map from Tiled",
                    parsed.description());
    }
    if (!document.child("map")) {
        return fail("{}", document.child("svg")
                              ? "this is an SVG drawing; export it as a PNG picture"
                              : "this is XML, but not a map from Tiled");
    }
    std::vector<TileLayer> layers;
    for (const pugi::xpath_node& found : document.select_nodes("/map/layer | /map/group/layer")) {
        const pugi::xml_node layer = found.node();
        const pugi::xml_node data = layer.child("data");
        const bool plain = std::string_view(data.attribute("encoding").value()) == "csv";
        auto rows = decode_lines(bytes_of(plain ? data.text().get() : ""));
        if (!rows) {
            return rows.error();
        }
        if (!data.child("chunk")) {
            layers.push_back({layer.attribute("name").value(), std::move(*rows)});
        }
    }
    return read_layers(layers, "tiled", corrections);
}

} // namespace mazewars::formats
