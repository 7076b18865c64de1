// JSON arrays, and the maps of the editor Tiled as JSON or XML. Each is brought to rows of text,
// which are then read as any others.
#include "maze/formats/readers.hpp"
#include "mazewars/base/text.hpp"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>

namespace mazewars::formats {
namespace {

constexpr int max_json_depth = 16;

struct Layer {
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

/// Every grid in the document: a list of rows, or a flat `data` with a `width` beside it.
void find_layers(const nlohmann::json& value, const std::string& name, std::vector<Layer>& layers) {
    const auto is_row = [&](const nlohmann::json& row) {
        return row.is_string() || (row.is_array() && row.size() >= 3 && row[0].is_primitive());
    };
    if (value.is_array() && value.size() >= 3 && std::all_of(value.begin(), value.end(), is_row)) {
        std::vector<Line>& rows = layers.emplace_back(Layer{name}).rows;
        for (std::size_t y = 0; y < value.size() && y <= max_maze_side; ++y) {
            const nlohmann::json& row = value[y];
            rows.push_back({static_cast<int>(y) + 1, row.is_string()
                                                         ? row.get<std::string>()
                                                         : rows_of(row, row.size())[0].text});
        }
    } else if (value.contains("data") && value.contains("width") &&
               value["width"].is_number_unsigned() && value["width"] > 1) {
        const bool named = value.contains("name") && value["name"].is_string();
        layers.push_back({named ? value["name"].get<std::string>() : name,
                          value["data"].is_array() ? rows_of(value["data"], value["width"])
                                                   : std::vector<Line>{}});
    } else if (value.is_structured()) {
        for (const auto& item : value.items()) {
            find_layers(item.value(), item.key(), layers);
        }
    }
}

Result<LevelFile> read_layers(const std::vector<Layer>& layers, std::string_view format,
                              const Corrections& corrections) {
    if (layers.empty()) {
        return fail(
            "the file holds no grid of cells. In Tiled, untick Infinite in the map's properties");
    }
    const auto named = std::ranges::find_if(layers, [](const Layer& layer) {
        return std::ranges::any_of(std::array{"wall", "collision", "maze"}, [&](const char* word) {
            return fold_case(layer.name).find(word) != std::string::npos;
        });
    });
    const Layer& layer = named != layers.end() ? *named : layers.front();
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
    return (first == '[' || first == '{') && nlohmann::json::accept(joined(lines));
}

Result<LevelFile> read_json(Lines lines, const Corrections& corrections) {
    const auto shallow = [](int depth, auto, const auto&) { return depth < max_json_depth; };
    const auto document = nlohmann::json::parse(joined(lines), shallow, false);
    std::vector<Layer> layers;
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
    std::vector<Layer> layers;
    for (const pugi::xml_node layer : document.child("map").children("layer")) {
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
