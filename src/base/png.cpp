#include "mazewars/base/png.hpp"

#include <png.h>

#include <bit>

namespace mazewars {
namespace {

constexpr png_uint_32 pixel_format =
    std::endian::native == std::endian::little ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB;

struct PngImage : png_image {
    PngImage() : png_image{} { version = PNG_IMAGE_VERSION; }
    ~PngImage() { png_image_free(this); }
    PngImage(const PngImage&) = delete;
    PngImage& operator=(const PngImage&) = delete;

    [[nodiscard]] Error damage() const { return fail("the PNG picture is damaged ({})", message); }
};

} // namespace

bool looks_like_png(ByteView bytes) {
    constexpr std::size_t signature_size = 8;
    return bytes.size() >= signature_size && png_sig_cmp(bytes.data(), 0, signature_size) == 0;
}

Result<Image> decode_png(ByteView bytes, int max_side) {
    PngImage png;
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
        return png.damage();
    }
    if (std::cmp_greater(png.width, max_side) || std::cmp_greater(png.height, max_side)) {
        return fail("the picture is {}×{} pixels; scale it down to at most {} a side", png.width,
                    png.height, max_side);
    }
    png.format = pixel_format;
    // Otherwise 16-bit samples with no stated gamma count as linear, and come out far too light.
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Image image = Image::filled(static_cast<int>(png.width), static_cast<int>(png.height));
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
        return png.damage();
    }
    return image;
}

Result<Bytes> encode_png(const Image& image) {
    Bytes rgb;
    rgb.reserve(image.pixels.size() * 3);
    for (const Pixel pixel : image.pixels) {
        const Colour colour = Colour::of(pixel);
        rgb.push_back(colour.r);
        rgb.push_back(colour.g);
        rgb.push_back(colour.b);
    }
    PngImage png;
    png.width = static_cast<png_uint_32>(image.width);
    png.height = static_cast<png_uint_32>(image.height);
    png.format = PNG_FORMAT_RGB;
    png.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Bytes bytes(size);
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
        return fail("could not make a PNG picture ({})", png.message);
    }
    bytes.resize(size);
    return bytes;
}

} // namespace mazewars
