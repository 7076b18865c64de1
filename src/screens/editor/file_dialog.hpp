// Choosing a file to open or to save in.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/screens/thumbnail.hpp"
#include "mazewars/ui/text_field.hpp"
#include "mazewars/ui/widgets.hpp"

#include <vector>

namespace mazewars::screens::editing {

class FileDialog {
public:
    enum class Purpose : std::uint8_t { Open, Save };

    /// The folders that have a button of their own.
    struct Places {
        Path personal;
        Path shipped;
    };

    FileDialog(Purpose purpose, const Places& places, const Path& folder, std::string_view name);

    /// After a yes, `chosen` is the file; a name to save in has been given its extension.
    [[nodiscard]] ui::Answer respond(ui::Form& form);
    [[nodiscard]] const Path& chosen() const { return chosen_; }
    [[nodiscard]] Purpose purpose() const { return purpose_; }

    /// Shows why the choice did not work, so that the player can make another.
    void refuse(std::string reason) { refusal_ = std::move(reason); }

private:
    struct Entry {
        Path path;
        bool is_folder = false;
        /// The rest is filled in when the entry first comes into view.
        bool examined = false;
        Thumbnail thumbnail;
        std::string details;
        bool faulty = false;
    };

    void go_to(const Path& folder);
    void places_row(ui::Form& form, ui::Rect rect);
    /// Gives true if a file was chosen outright.
    bool entry_list(ui::Form& form, ui::Rect rect);
    static void examine(Entry& entry);
    static void draw_entry(ui::DrawList& list, ui::Rect rect, const Entry& entry);
    /// Gives false if the name led into a folder, or will not do.
    bool settle_on_name();

    Purpose purpose_;
    Places places_;
    Path folder_;
    std::vector<Entry> entries_;
    ui::TextField name_;
    std::string refusal_;
    Path chosen_;
    /// The name is to have the focus, so that typing and Enter work at once.
    bool wants_name_ = true;
};

} // namespace mazewars::screens::editing
