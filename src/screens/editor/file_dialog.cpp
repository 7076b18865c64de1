#include "screens/editor/file_dialog.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/formats.hpp"
#include "mazewars/screens/level_picker.hpp"
#include "mazewars/ui/widgets.hpp"

#include <cstdlib>

namespace mazewars::screens::editing {
namespace {

namespace fs = std::filesystem;
using ui::Rect;

constexpr std::size_t max_typed_path_bytes = 1024;
constexpr float entry_height = 54;

bool is_folder(const Path& path) {
    std::error_code absent;
    return fs::is_directory(path, absent);
}

std::optional<Path> home_folder() {
    for (const char* const variable : {"HOME", "USERPROFILE"}) {
        if (const char* const value = std::getenv(variable); value != nullptr && is_folder(value)) {
            return value;
        }
    }
    return std::nullopt;
}

/// File managers copy a path in quotes, and shells write ~ for the home folder.
Path typed_path(std::string_view text, const Path& folder) {
    text = trimmed(text);
    if (text.size() > 2 && text.front() == '"' && text.back() == '"') {
        text = text.substr(1, text.size() - 2);
    }
    if (const auto home = home_folder(); home && (text == "~" || text.starts_with("~/"))) {
        return *home / path_from(text.substr(std::min<std::size_t>(2, text.size())));
    }
    return folder / path_from(text);
}

Path tidied_folder(const Path& folder) {
    std::error_code ignored;
    const Path tidy = fs::absolute(folder, ignored).lexically_normal();
    return tidy.has_filename() ? tidy : tidy.parent_path();
}

/// As many of the last folders as fit: they say more than the first.
std::string end_of_path(const ui::Fonts& fonts, const Path& folder, float width) {
    const std::string whole = printable(to_utf8(folder));
    std::string shown = whole;
    for (std::size_t cut = whole.find_first_of("/\\", 1);
         cut != std::string::npos && fonts.width(shown, ui::type::small) > width;
         cut = whole.find_first_of("/\\", cut + 1)) {
        shown = "…" + whole.substr(cut);
    }
    return shown;
}

} // namespace

FileDialog::FileDialog(Purpose purpose, const Places& places, const Path& folder,
                       std::string_view name)
    : purpose_(purpose), places_{tidied_folder(places.personal), tidied_folder(places.shipped)},
      name_(name, max_typed_path_bytes) {
    name_.select_all();
    go_to(folder);
}

void FileDialog::go_to(const Path& folder) {
    folder_ = tidied_folder(folder);
    entries_.clear();
    wants_name_ = true;
    refusal_.clear();
    const FolderListing listing = list_folder(folder_);
    for (const Path& path : listing.folders) {
        entries_.push_back({.path = path, .is_folder = true, .examined = true});
    }
    for (const Path& path : listing.files) {
        entries_.push_back({.path = path});
    }
}

ui::Answer FileDialog::respond(ui::Form& form) {
    const bool saving = purpose_ == Purpose::Save;
    ui::Answer answer = ui::Answer::NotYet;
    ui::dialog(form, saving ? "Save the maze" : "Open a maze", {760, 640}, [&](Rect room) {
        Rect footer = room.cut_bottom(ui::control_height, ui::gap);
        const float refusal_height =
            static_cast<float>(
                refusal_.empty()
                    ? 0
                    : ui::wrapped(form.fonts(), refusal_, ui::type::small, room.w).size()) *
            ui::type::small.line_height();
        const Rect refusal = room.cut_bottom(std::min(refusal_height, 100.F), ui::gap);
        if (std::exchange(wants_name_, false)) {
            form.focus("File name");
        }
        form.suggest_focus("File name");
        places_row(form, room.cut_top(32, ui::gap));
        const bool picked = entry_list(form, room);
        form.list().paragraph(refusal, refusal_, {ui::type::small, ui::colours::danger});
        const ui::FieldEvents typed = ui::text_field(
            form, Rect(footer).cut_left(footer.w - 260 - ui::gap), "File name", name_,
            {.placeholder = saving ? "A name for the maze" : "A name, or the path of any maze file",
             .wrong = !refusal_.empty(),
             .captioned = false});
        if (typed.changed) {
            refusal_.clear();
        }
        const bool named = !trimmed(name_.text()).empty();
        answer = ui::yes_or_cancel(form, footer, saving ? "Save" : "Open", named);
        if (answer == ui::Answer::Yes || picked || (typed.submitted && named)) {
            wants_name_ = true;
            answer = settle_on_name() ? ui::Answer::Yes : ui::Answer::NotYet;
        }
    });
    return answer;
}

void FileDialog::places_row(ui::Form& form, Rect rect) {
    const auto place = [&](std::string_view label, const Path& folder, std::string_view tooltip) {
        const float width = form.fonts().width(label, ui::type::strong) + 24;
        if (ui::button(form, rect.cut_left(width, 4), label,
                       {.selected = folder == folder_, .tooltip = tooltip})) {
            go_to(folder);
        }
    };
    place("My mazes", places_.personal, "These are offered when you host a game");
    if (purpose_ == Purpose::Open) {
        place("Built in", places_.shipped,
              "The game's own levels; your changes are saved as a copy");
    }
    if (const auto home = home_folder()) {
        place("Home", tidied_folder(*home), {});
    }
    if (ui::icon_button(form, rect.cut_left(rect.h, 12), {"M6 11 12 5 18 11 M12 5 12 20"},
                        "Up one folder", {.enabled = folder_.has_relative_path()})) {
        go_to(folder_.parent_path());
    }
    form.list().text(rect, end_of_path(form.fonts(), folder_, rect.w),
                     {ui::type::small, ui::colours::muted});
}

bool FileDialog::entry_list(ui::Form& form, Rect rect) {
    form.list().outline(rect, ui::colours::line, ui::corner_radius);
    if (entries_.empty()) {
        form.list().text(rect, "No mazes here yet",
                         {ui::type::body, ui::colours::muted, ui::Align::Centre});
    }
    bool picked = false;
    bool examined_one = false;
    std::optional<Path> entered;
    const ui::Input& input = form.input();
    ui::scroll_list(form, rect.inset(5), to_utf8(folder_), static_cast<int>(entries_.size()),
                    entry_height, [&](int index, Rect row) {
                        Entry& entry = entries_[index];
                        // One file an update, so that a folder of large pictures does not stall the
                        // window.
                        if (!entry.examined && !std::exchange(examined_one, true)) {
                            examine(entry);
                            form.requests().animating = true;
                        }
                        const std::string name = to_utf8(entry.path.filename());
                        const ui::Touch touch = ui::list_row(
                            form, row, name, {.selected = name == name_.text(), .key = "file"});
                        draw_entry(form.list(), row, entry);
                        // The second click of a pair on a folder must not act on whatever has come
                        // under it.
                        const bool twice = touch.grabbed && input.press->clicks > 1;

                        if (entry.is_folder && (touch.accepted || (touch.grabbed && !twice))) {
                            entered = entry.path;
                        } else if (!entry.is_folder && (touch.accepted || touch.grabbed)) {
                            picked = touch.accepted || (twice && name == name_.text());
                            name_.set(name);
                            name_.select_all();
                            wants_name_ = true;
                            refusal_.clear();
                        }
                    });
    if (entered) {
        go_to(*entered);
    }
    return picked;
}

void FileDialog::examine(Entry& entry) {
    entry.examined = true;
    const auto loaded = load_level(entry.path);
    entry.faulty = !loaded;
    if (!loaded) {
        entry.details = "Not readable as a maze";
        return;
    }
    const Level& level = loaded->level;
    const Analysis analysis = analyse(level.maze);
    entry.thumbnail.show(level.maze);
    entry.details =
        level_facts(level.maze, analysis) + (analysis.playable() ? "" : " · unfinished");
    if (fold_case(level.name) != fold_case(level_name_for(entry.path))) {
        entry.details = level.name + " · " + entry.details;
    }
}

void FileDialog::draw_entry(ui::DrawList& list, Rect rect, const Entry& entry) {
    rect = rect.inset(8, 4);
    const Rect picture = rect.cut_left(rect.h, 12);
    if (entry.is_folder) {
        list.icon(picture.inset(8), ui::icons::folder, ui::colours::muted);
    } else {
        entry.thumbnail.draw(list, picture);
        list.text(rect.cut_bottom(22), entry.details,
                  {ui::type::small, entry.faulty ? ui::colours::disabled : ui::colours::muted});
    }
    list.text(rect, printable(to_utf8(entry.path.filename())),
              {ui::type::strong, entry.faulty ? ui::colours::muted : ui::colours::text});
}

bool FileDialog::settle_on_name() {
    chosen_ = typed_path(name_.text(), folder_);
    if (is_folder(chosen_)) {
        go_to(chosen_);
        name_.set({});
        return false;
    }
    std::error_code absent;
    const bool named_in_full = purpose_ == Purpose::Save ? has_extension(chosen_, picture_extension)
                                                         : fs::exists(chosen_, absent);
    if (!named_in_full && !has_extension(chosen_, maze_extension) &&
        (purpose_ == Purpose::Save || !chosen_.has_extension())) {
        chosen_ += maze_extension;
    }
    if (purpose_ == Purpose::Open) {
        return true;
    }
    if (to_utf8(chosen_.filename()).starts_with('.')) {
        refuse("A name that starts with a dot would hide the file. Choose another.");
        return false;
    }
    const Path folder = chosen_.parent_path();
    if (folder != places_.personal && !is_folder(folder)) {
        refuse(fmt::format("There is no folder {}. A slash in a name means a folder.",
                           printable(to_utf8(folder))));
        return false;
    }
    return true;
}

} // namespace mazewars::screens::editing
