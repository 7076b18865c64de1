#include "screens/editor/import_dialog.hpp"

#include "mazewars/screens/field_error.hpp"
#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens::editing {

ImportDialog::ImportDialog(Path file, LevelFile reading)
    : file_(std::move(file)), reading_(std::move(reading)) {}

bool ImportDialog::controls(ui::Form& form, ui::Rect room, Corrections& wanted) {
    constexpr float row_height = 32;
    bool changed = false;
    const auto rows =
        static_cast<float>(reading_.legend.size()) + (reading_.legend.empty() ? 0.F : 1.F);
    const auto notes = static_cast<float>(reading_.warnings.size()) + 1;
    ui::scroll_area(
        form, room, "Reading", rows * (row_height + 4) + notes * 44, [&](ui::Rect area) {
            const auto note = [&](const std::string& words, Colour colour) {
                area.cut_top(
                    form.list().paragraph(area, as_sentence(words), {ui::type::small, colour}), 6);
            };
            if (!refusal_.empty()) {
                note(refusal_, ui::colours::danger);
            }
            if (reading_.warnings.empty()) {
                note("nothing was in doubt", ui::colours::good);
            }
            for (const std::string& warning : reading_.warnings) {
                note(warning, ui::colours::warning);
            }
            for (LegendEntry meaning : reading_.legend) {
                int index = meaning.wall ? 1 : 0;
                if (ui::choice(form, area.cut_top(row_height, 4), meaning.name, index,
                               {"Floor", "Wall"})) {
                    meaning.wall = index == 1;
                    std::erase_if(wanted.meanings,
                                  [&](const LegendEntry& old) { return old.name == meaning.name; });
                    wanted.meanings.push_back(meaning);
                    changed = true;
                }
            }
            if (!reading_.legend.empty()) {
                changed |= ui::toggle(form, area.cut_top(row_height), "Keep wide corridors",
                                      wanted.keep_widths);
            }
        });
    return changed;
}

bool ImportDialog::respond(ui::Form& form, editor::Project& project) {
    bool open = true;
    ui::dialog(form, "How the file was read", {780, 440}, [&](ui::Rect room) {
        ui::Rect picture = room.cut_right(300, 24);
        form.suggest_focus("Use it");
        open = !ui::primary_button(form, picture.cut_bottom(ui::control_height).cut_right(130),
                                   "Use it") &&
               !form.back();
        if (Corrections wanted = corrections_; controls(form, room, wanted)) {
            Result<LevelFile> again = project.open(file_, wanted);
            refusal_ = again ? "" : again.error().message;
            if (again) {
                reading_ = std::move(*again);
                corrections_ = std::move(wanted);
            }
        }
        const Maze& maze = reading_.level.maze;
        form.list().text(
            picture.cut_bottom(ui::control_height),
            fmt::format("{}×{} cells, from {}", maze.width(), maze.height(), reading_.format),
            {ui::type::small, ui::colours::muted, ui::Align::Centre});
        thumbnail_.show(maze);
        thumbnail_.draw(form.list(), picture);
    });
    return open;
}

} // namespace mazewars::screens::editing
