#include "mazewars/screens/thumbnail.hpp"

#include <cmath>

namespace mazewars::screens {
namespace {

constexpr int largest_thumbnail = 4096;
constexpr std::uint8_t wall_body_alpha = 56;

/// For cells of three pixels or more.
void outline_walls(Image& image, const Maze& maze, render::Theme theme) {
    const int edge = std::clamp((image.width / maze.width() + 1) / 6, 1, 3);
    const auto cells_along = [edge](int pixels, int cells) {
        std::vector<int> found;
        for (int pixel = -edge; pixel < pixels + edge; ++pixel) {
            found.push_back(pixel < 0 ? -1 : pixel * cells / pixels);
        }
        return found;
    };
    const std::vector<int> columns = cells_along(image.width, maze.width());
    const std::vector<int> rows = cells_along(image.height, maze.height());
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Tile tile = maze.at({columns[x + edge], rows[y + edge]});
            if (!is_wall(tile)) {
                continue;
            }
            const auto open = [&](int dx, int dy) {
                return maze.is_floor({columns[x + dx], rows[y + dy]});
            };
            const bool on_edge =
                open(0, 0) || open(2 * edge, 0) || open(0, 2 * edge) || open(2 * edge, 2 * edge);
            image.at(x, y) =
                render::map_colour(theme, tile).with_alpha(on_edge ? 255 : wall_body_alpha).pixel();
        }
    }
}

/// For smaller cells: each pixel is as strong as the share of wall under it.
void average_walls(Image& image, const Maze& maze, render::Theme theme) {
    constexpr int samples = 3;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            int walls = 0;
            Tile wall = Tile::Wall;
            for (const Cell sample : CellRange{samples, samples}) {
                const Tile tile =
                    maze.at({(x * samples + sample.x) * maze.width() / (image.width * samples),
                             (y * samples + sample.y) * maze.height() / (image.height * samples)});
                walls += is_wall(tile) ? 1 : 0;
                wall = is_wall(tile) ? tile : wall;
            }
            const auto alpha = static_cast<std::uint8_t>(200 * walls / (samples * samples));
            image.at(x, y) = render::map_colour(theme, wall).with_alpha(alpha).pixel();
        }
    }
}

} // namespace

void Thumbnail::show(const Maze& maze, render::Theme theme) {
    if (maze != maze_ || theme != theme_) {
        maze_ = maze;
        theme_ = theme;
        image_.reset();
    }
}

ui::Rect Thumbnail::draw(ui::DrawList& list, ui::Rect room, std::uint8_t opacity) const {
    if (maze_.area() == 0 || room.empty()) {
        return room;
    }
    const float scale = list.scale();
    const ui::Rect fit =
        room.fitted(static_cast<float>(maze_.width()), static_cast<float>(maze_.height()));
    const int width = std::clamp(static_cast<int>(fit.w * scale), 1, largest_thumbnail);
    const int height = std::clamp(static_cast<int>(fit.h * scale), 1, largest_thumbnail);
    if (!image_ || image_->width != width || image_->height != height) {
        Image image = Image::filled(width, height, {0, 0, 0, 0});
        (width >= 3 * maze_.width() ? outline_walls : average_walls)(image, maze_, theme_);
        image_ = std::make_shared<const Image>(std::move(image));
    }
    const ui::Rect place{std::round(fit.x * scale) / scale, std::round(fit.y * scale) / scale,
                         static_cast<float>(width) / scale, static_cast<float>(height) / scale};
    list.image(place, image_, opacity);
    return place;
}

} // namespace mazewars::screens
