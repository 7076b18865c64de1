#include "mazewars/screens/level_picker.hpp"

#include "mazewars/base/threads.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens {
namespace {

constexpr std::string_view generated_label = "Generated maze";
constexpr float card_height = 230;

std::string_view about_level(const CatalogueEntry& entry) {
    for (const auto& [key, value] : entry.level.other_headers) {
        if (key == "about") {
            return value;
        }
    }
    return {};
}

} // namespace

std::string remembered_as(const CatalogueEntry& entry) {
    return to_utf8(entry.shipped ? entry.file.stem() : entry.file);
}

std::optional<CatalogueEntry> remembered_level(const ListLevels& list_levels,
                                               const std::string& stored) {
    for (CatalogueEntry& entry : stored.empty() ? std::vector<CatalogueEntry>{} : list_levels()) {
        if (remembered_as(entry) == stored) {
            return entry.unread ? read_entry(entry.file) : std::move(entry);
        }
    }
    return std::nullopt;
}

std::string level_facts(const Maze& maze, const Analysis& analysis) {
    return fmt::format("{}×{} · {}\n{}", maze.width(), maze.height(),
                       hud::title_of(analysis.difficulty), describe(analysis.players));
}

void LevelPicker::open(std::string present) {
    open_ = true;
    present_ = std::move(present);
    entries_ = list_levels_();
    thumbnails_.assign(entries_.size(), {});
}

void LevelPicker::read_in_turn(ui::Form& form, const CatalogueEntry& entry) {
    form.requests().animating = true;
    if (!reading_.valid()) {
        reading_ = in_background([file = entry.file] { return read_entry(file); });
    }
}

bool LevelPicker::card(ui::Form& form, ui::Rect rect, int index) {
    const CatalogueEntry* entry = index > 0 ? &entries_[index - 1] : nullptr;
    const std::string_view title = entry != nullptr ? entry->level.name : generated_label;
    const std::string key =
        entry == nullptr || entry->shipped ? "" : to_utf8(entry->file.filename());
    ui::Options options{.selected = present_ == (entry != nullptr ? title : ""), .key = key};
    if (entry != nullptr) {
        options.enabled = entry->playable();
        options.tooltip = entry->playable() ? about_level(*entry) : entry->fault;
    }
    if (options.selected) {
        form.suggest_focus(key.empty() ? std::string(title) : fmt::format("{}/{}", title, key));
    }
    const ui::Touch touch = form.touch(rect, title, options);
    ui::DrawList& list = form.list();
    ui::control_face(list, rect, touch, options);

    ui::Rect room = rect.inset(10);
    const ui::Rect facts = room.cut_bottom(36);
    const ui::Rect heading = room.cut_bottom(24, 6);
    list.text(heading, title,
              {ui::type::strong, options.enabled ? ui::colours::text : ui::colours::muted,
               ui::Align::Centre});
    ui::TextStyle small{{ui::Face::Bold, 14}, ui::colours::muted, ui::Align::Centre};
    list.fill(room, ui::colours::night, 2);
    if (entry == nullptr) {
        list.icon(room.centred(84, 84), ui::icons::dice, ui::colours::accent);
        list.paragraph(facts, "New for each match,\nand sized to fit", small);
        return touch.activated;
    }
    if (entry->unread) {
        read_in_turn(form, *entry);
        list.paragraph(facts, "Reading…", small);
        return touch.activated;
    }
    thumbnails_[index - 1].show(entry->level.maze);
    thumbnails_[index - 1].draw(list, room.inset(6), options.enabled ? 255 : 90);
    if (!entry->shipped) {
        const ui::Rect tag{room.x, room.y, 54, 20};
        list.fill(tag, ui::colours::lit, 2);
        list.text(tag, "Yours", {small.font, ui::colours::accent, ui::Align::Centre});
    }
    small.colour = options.enabled ? small.colour : ui::colours::warning;
    list.paragraph(facts,
                   options.enabled                 ? level_facts(entry->level.maze, entry->analysis)
                   : entry->file.empty()           ? "Too many to list"
                   : entry->level.maze.area() == 0 ? "Cannot be read"
                                                   : "Unfinished",
                   small);
    return touch.activated;
}

std::optional<LevelPicker::Pick> LevelPicker::pick_of(int index) {
    if (index == 0) {
        return Pick{};
    }
    CatalogueEntry& entry = entries_[index - 1];
    if (entry.unread) {
        entry = read_entry(entry.file);
    }
    return entry.playable() ? std::optional(Pick{entry}) : std::nullopt;
}

std::optional<LevelPicker::Pick> LevelPicker::update(ui::Form& form) {
    std::optional<Pick> pick;
    if (!open_) {
        return pick;
    }
    if (has_finished(reading_)) {
        CatalogueEntry read = reading_.get();
        if (const auto entry = std::ranges::find(entries_, read.file, &CatalogueEntry::file);
            entry != entries_.end()) {
            *entry = std::move(read);
        }
    }
    const int count = static_cast<int>(entries_.size()) + 1;
    const float width = std::min(1060.F, form.window().w - 24);
    const int columns = std::max(1, static_cast<int>(width / 230));
    const int rows = (count + columns - 1) / columns;
    ui::dialog(
        form, "Choose a level", {width, static_cast<float>(rows) * card_height + 114},
        [&](ui::Rect room) {
            ui::Rect footer = room.cut_bottom(ui::control_height, 12);
            ui::scroll_list(form, room, "Levels", rows, card_height, [&](int row, ui::Rect line) {
                for (int index = row * columns; index < std::min(count, (row + 1) * columns);
                     ++index) {
                    if (card(form, line.inset(0, 5).column(index % columns, columns, 10), index)) {
                        pick = pick_of(index);
                        form.cue(ui::UiSound::Accept);
                    }
                }
            });
            form.suggest_focus(generated_label);
            open_ = !ui::button(form, footer.cut_right(130, ui::gap), "Cancel") && !form.back() &&
                    !pick;
            form.list().text(footer, "Mazes that you save in the Level Editor appear here.",
                             {ui::type::small, ui::colours::muted});
        });
    return pick;
}

} // namespace mazewars::screens
