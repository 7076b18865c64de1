#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/ui/fonts.hpp"

#include <memory>

namespace mazewars::platform {

/// The game's own fonts. What they lack comes from the system's fonts, which are
/// looked for only then. Lines are shaped whole and cached. Needs no window.
class Typefaces : public ui::Fonts {
public:
    /// `folder` holds Jura and JetBrains Mono. The system's nearest stands in for a missing one.
    explicit Typefaces(const Path& folder);
    ~Typefaces() override;
    Typefaces(const Typefaces&) = delete;
    Typefaces& operator=(const Typefaces&) = delete;

    /// In pixels per unit.
    void set_scale(float scale);

    [[nodiscard]] float width(std::string_view text, ui::Font font) const override;
    [[nodiscard]] const ui::Lettering& lettering(std::string_view text,
                                                 ui::Font font) const override;

private:
    class LineCache;
    [[nodiscard]] int em_of(ui::Font font) const;

    std::unique_ptr<LineCache> lines_;
    float scale_ = 1;
};

} // namespace mazewars::platform
