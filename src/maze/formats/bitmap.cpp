#include "maze/formats/bitmap.hpp"

#include <algorithm>
#include <cstdlib>

namespace mazewars::formats {
namespace {

/// From 0 to 255, as seen on white paper.
int lightness(Pixel pixel) {
    const Colour colour = Colour::of(pixel);
    const int ink = 255 - (colour.r * 77 + colour.g * 150 + colour.b * 29) / 256;
    return 255 - ink * colour.a / 255;
}

} // namespace

Bitmap::Bitmap(const Image& image) : image_(image), first_{image.width, image.height} {
    std::array<bool, 256> used{};
    for (const Pixel pixel : image.pixels) {
        used[lightness(pixel)] = true;
    }
    const auto darkest = static_cast<int>(std::ranges::find(used, true) - used.begin());
    const auto lightest =
        static_cast<int>(used.rend() - std::find(used.rbegin(), used.rend(), true)) - 1;
    shaded_ = std::ranges::count(used, true) > 2;
    constexpr int least_contrast = 48;
    if (lightest - darkest >= least_contrast) {
        contrast_ = lightest - darkest;
        threshold_ = (darkest + lightest + 1) / 2;
        // A coloured start, goal and path make three shades between.
        blurred_ =
            std::count(&used[darkest + contrast_ / 8], &used[lightest - contrast_ / 8], true) > 3;
    }
    for (const Cell pixel : CellRange{image.width, image.height}) {
        if (lightness(image.at(pixel.x, pixel.y)) < threshold_) {
            first_ = {std::min(first_.x, pixel.x), std::min(first_.y, pixel.y)};
            last_ = {std::max(last_.x, pixel.x), std::max(last_.y, pixel.y)};
        }
    }
}

int Bitmap::lightness_at(Cell pixel) const {
    return lightness(image_.at(first_.x + pixel.x, first_.y + pixel.y));
}

bool Bitmap::in_doubt(Cell pixel) const {
    return blurred_ && std::abs(lightness_at(pixel) - threshold_) < contrast_ / 20;
}

bool Bitmap::walled_in() const {
    int balance = 0;
    for (const Cell pixel : CellRange{size().x, size().y}) {
        if (pixel.x == 0 || pixel.y == 0 || pixel.x == size().x - 1 || pixel.y == size().y - 1) {
            balance += dark(pixel) ? 1 : -1;
        }
    }
    return balance > 0;
}

void Bitmap::keep_margin() {
    first_ = {};
    last_ = {image_.width - 1, image_.height - 1};
}

} // namespace mazewars::formats
