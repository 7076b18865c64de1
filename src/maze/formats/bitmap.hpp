#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/maze/maze.hpp"

namespace mazewars::formats {

/// A picture in two shades, cut down to the rectangle that holds all its dark.
class Bitmap {
public:
    /// `image` must outlive it.
    explicit Bitmap(const Image& image);

    [[nodiscard]] Cell size() const { return last_ - first_ + Cell{1, 1}; }
    [[nodiscard]] bool blank() const { return last_.x < first_.x; }
    /// Whether the picture has more than the two shades.
    [[nodiscard]] bool shaded() const { return shaded_; }
    /// Whether it passes from one to the other by degrees.
    [[nodiscard]] bool blurred() const { return blurred_; }

    [[nodiscard]] bool dark(Cell pixel) const { return lightness_at(pixel) < threshold_; }
    /// Whether a pixel is so nearly half way that it could be of either shade.
    [[nodiscard]] bool in_doubt(Cell pixel) const;

    /// Whether most of the rectangle's rim is dark: then what lies outside is margin, not floor.
    [[nodiscard]] bool walled_in() const;
    void keep_margin();

private:
    [[nodiscard]] int lightness_at(Cell pixel) const;

    const Image& image_;
    int threshold_ = 128;
    int contrast_ = 0;
    bool shaded_ = false;
    bool blurred_ = false;
    Cell first_;
    Cell last_;
};

} // namespace mazewars::formats
