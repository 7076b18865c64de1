#include "screens/editor/toolbars.hpp"

#include "mazewars/ui/widgets.hpp"
#include "screens/editor/grid_paint.hpp"

namespace mazewars::screens::editing {
namespace {

using ui::Rect;

constexpr float button_gap = 4;
constexpr float group_gap = 14;

void tool_row(CommandButtons& buttons, Rect rect, EditorCommand tool, bool chosen) {
    const ui::Touch touch = buttons.touch(rect, tool);
    ui::DrawList& list = buttons.form().list();
    if (chosen) {
        ui::control_face(list, rect, touch, {.selected = true});
    } else {
        list.fill(rect, ui::colours::lit.with_alpha(static_cast<std::uint8_t>(255 * touch.light)),
                  ui::corner_radius);
    }
    const Colour ink = chosen ? ui::colours::accent : ui::colours::text;
    list.icon(rect.cut_left(34).centred(20, 20), card_of(tool).icon, ink);
    list.text(rect.cut_right(20), shortcut_of(tool), {ui::type::figures, ui::colours::muted});
    list.text(rect, card_of(tool).label, {{ui::Face::Bold, 17}, ink});
}

void group_caption(ui::DrawList& list, Rect& room, std::string_view caption) {
    list.text(room.cut_top(26).cut_bottom(22), caption, {ui::type::small, ui::colours::muted});
}

void colour_swatches(ui::Form& form, Rect rect, editor::Brush& brush) {
    constexpr int per_row = wall_colours / 2;
    for (int colour = 0; colour < wall_colours; ++colour) {
        const Rect place =
            rect.row(colour / per_row, 2, button_gap).column(colour % per_row, per_row, button_gap);
        const std::string tooltip =
            fmt::format("Wall colour {0} ({0}); Alt-click picks a wall's colour", colour);
        const ui::Touch touch = form.touch(place, fmt::format("Colour {}", colour),
                                           {.tooltip = tooltip, .focusable = false});
        if (touch.activated) {
            brush.colour = colour;
            form.cue(ui::UiSound::Adjust);
        }
        const bool chosen = brush.colour == colour;
        form.list().fill(place.inset(chosen ? 4 : 2 - touch.light * 2),
                         grid_colour(wall_tile(colour)), 2);
        if (chosen) {
            form.list().outline(place, ui::colours::text, ui::corner_radius, 2);
        }
    }
}

void symmetry_buttons(ui::Form& form, Rect rect, editor::Symmetry& symmetry) {
    constexpr auto kinds = std::to_array<std::pair<std::string_view, ui::Icon>>({
        {"No symmetry", {"M3 3 21 3 21 21 3 21 Z D8.5 8.5 2.2"}},
        {"Mirror left and right", {"M12 2 12 22 D5.5 12 2.6 D18.5 12 2.6"}},
        {"Mirror top and bottom", {"M2 12 22 12 D12 5.5 2.6 D12 18.5 2.6"}},
        {"Four-way symmetry", {"M12 2 12 22 M2 12 22 12 D6 6 2.4 D18 6 2.4 D6 18 2.4 D18 18 2.4"}},
        {"Half turn", {"O12 12 2 D5 6 2.6 D19 18 2.6 M11 3 17 4 20.5 9 M13 21 7 20 3.5 15"}},
        {"Quarter turn, for a square maze", {"O12 12 2 D8 4 2.4 D20 8 2.4 D16 20 2.4 D4 16 2.4"}},
    });
    for (int kind = 0; kind < std::ssize(kinds); ++kind) {
        const auto& [label, icon] = kinds[kind];
        const std::string tooltip =
            fmt::format("{} ({})", label, shortcut_of(EditorCommand::NextSymmetry));
        if (ui::icon_button(form, rect.row(kind / 3, 2, button_gap).column(kind % 3, 3, button_gap),
                            icon, label,
                            {.selected = kind == static_cast<int>(symmetry),
                             .tooltip = tooltip,
                             .focusable = false})) {
            symmetry = static_cast<editor::Symmetry>(kind);
        }
    }
}

void title_button(CommandButtons& buttons, Rect rect, const editor::Project& project) {
    const ui::Touch touch = buttons.touch(rect, EditorCommand::Rename);
    ui::DrawList& list = buttons.form().list();
    const std::string title = project.title();
    const bool unsaved = project.unsaved();
    Rect room = rect.centred(list.fonts().width(title, ui::type::strong) + 1 + (unsaved ? 18.F : 0),
                             rect.h);
    if (unsaved) {
        list.disc(room.cut_right(18).centre(), 4, ui::colours::warning);
    }
    list.text(room, title,
              {ui::type::strong, mix(ui::colours::text, ui::colours::accent, touch.light)});
}

} // namespace

void CommandButtons::button(Rect rect, EditorCommand command, bool enabled) {
    const CommandCard& card = card_of(command);
    const std::string tooltip = tooltip_of(command);
    const ui::Options options{.enabled = enabled, .tooltip = tooltip, .focusable = false};
    if (card.icon.strokes.empty() ? ui::button(*form_, rect, card.label, options)
                                  : ui::icon_button(*form_, rect, card.icon, card.label, options)) {
        clicked_ = command;
    }
}

void CommandButtons::primary(Rect rect, EditorCommand command) {
    const std::string tooltip = tooltip_of(command);
    if (ui::primary_button(*form_, rect, card_of(command).label,
                           {.tooltip = tooltip, .focusable = false})) {
        clicked_ = command;
    }
}

ui::Touch CommandButtons::touch(Rect rect, EditorCommand command) {
    const std::string tooltip = tooltip_of(command);
    const ui::Touch touch =
        form_->touch(rect, card_of(command).label, {.tooltip = tooltip, .focusable = false});
    if (touch.activated) {
        clicked_ = command;
        form_->cue(ui::UiSound::Accept);
    }
    return touch;
}

void file_bar(CommandButtons& buttons, Rect rect, const editor::Project& project) {
    const auto add = [&](EditorCommand command, float gap, bool enabled = true) {
        const CommandCard& card = card_of(command);
        const float width = card.icon.strokes.empty()
                                ? buttons.form().fonts().width(card.label, ui::type::strong) + 22
                                : rect.h;
        buttons.button(rect.cut_left(width, gap), command, enabled);
    };
    add(EditorCommand::Leave, group_gap);
    add(EditorCommand::New, button_gap);
    add(EditorCommand::Open, button_gap);
    add(EditorCommand::Save, button_gap);
    add(EditorCommand::SaveAs, group_gap);
    add(EditorCommand::Undo, button_gap, project.bench().document().can_undo());
    add(EditorCommand::Redo, group_gap, project.bench().document().can_redo());
    add(EditorCommand::Generate, button_gap);
    add(EditorCommand::Resize, group_gap);
    buttons.primary(rect.cut_right(120, group_gap), EditorCommand::Playtest);
    title_button(buttons, rect, project);
}

void tool_box(CommandButtons& buttons, Rect rect, const editor::Workbench& bench,
              editor::Brush& brush) {
    ui::Form& form = buttons.form();
    constexpr float below_tools = 254;
    const float row_height = std::min(38.F, (rect.h - below_tools) / tool_count);
    for (int place = 0; place < tool_count; ++place) {
        const auto tool = static_cast<editor::Tool>(place);
        tool_row(buttons, rect.cut_top(row_height), command_for(tool), tool == brush.tool);
    }
    group_caption(form.list(), rect, "Wall colour");
    colour_swatches(form, rect.cut_top(52), brush);
    group_caption(form.list(), rect, "Symmetry");
    symmetry_buttons(form, rect.cut_top(56), brush.symmetry);

    const bool selected = bench.selection().has_value();
    group_caption(form.list(), rect, selected ? "Selection" : "Arrange");
    const Rect clipboard = rect.cut_top(32, button_gap);
    buttons.button(clipboard.column(0, 4, button_gap), EditorCommand::Cut, selected);
    buttons.button(clipboard.column(1, 4, button_gap), EditorCommand::Copy);
    buttons.button(clipboard.column(2, 4, button_gap), EditorCommand::Paste, bench.can_paste());
    buttons.button(clipboard.column(3, 4, button_gap), EditorCommand::Delete, selected);
    const Rect turns = rect.cut_top(32);
    buttons.button(turns.column(0, 4, button_gap), EditorCommand::FlipLeftRight);
    buttons.button(turns.column(1, 4, button_gap), EditorCommand::FlipTopBottom);
    buttons.button(turns.column(2, 4, button_gap), EditorCommand::RotateLeft);
    buttons.button(turns.column(3, 4, button_gap), EditorCommand::RotateRight);
}

void status_bar(CommandButtons& buttons, Rect rect, std::string_view hint,
                std::optional<Cell> cursor) {
    buttons.button(rect.cut_right(rect.h, group_gap), EditorCommand::Help);
    buttons.button(rect.cut_right(rect.h, button_gap), EditorCommand::ZoomIn);
    buttons.button(rect.cut_right(rect.h, button_gap), EditorCommand::ZoomToFit);
    buttons.button(rect.cut_right(rect.h, group_gap), EditorCommand::ZoomOut);
    ui::DrawList& list = buttons.form().list();
    const Rect place = rect.cut_right(170);
    if (cursor) {
        list.text(place, fmt::format("column {}, row {}", cursor->x + 1, cursor->y + 1),
                  {ui::type::small, ui::colours::muted, ui::Align::Right});
    }
    list.text(rect, hint, {ui::type::small, ui::colours::muted});
}

} // namespace mazewars::screens::editing
