#include "screens/editor/file_actions.hpp"

#include "mazewars/base/overloaded.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens::editing {
namespace {

std::string quoted_name(const Path& file) {
    return fmt::format("“{}”", printable(to_utf8(file.filename())));
}

/// A level's name without what some file system would refuse or take for a folder.
std::string file_name_for(std::string name) {
    constexpr std::string_view reserved = "/\\:*?\"<>|";
    std::replace_if(
        name.begin(), name.end(),
        [&](char c) { return reserved.find(c) != std::string_view::npos; }, '-');
    return name;
}

} // namespace

FileActions::FileActions(editor::Project& project, const Path& data_folder)
    : project_(&project), places_{personal_levels_folder(data_folder), shipped_levels_folder()},
      drafts_to_offer_(editor::draft_files(data_folder)) {}

void FileActions::request(DiscardingAction action) {
    project_->bench().release();
    if (const auto* const wanted = std::get_if<OpenFile>(&action)) {
        pending_.reset();
        if (!project_->unsaved()) {
            open(wanted->file);
            return;
        }
        // Nobody should be asked to give up their work for a file that then does not open. It is
        // read again afterwards, since the answer may be to save over it.
        if (const auto loaded = load_level(wanted->file); !loaded) {
            refuse_to_open(loaded.error());
            return;
        }
    }
    pending_ = std::move(action);
    if (project_->unsaved()) {
        question_ = SaveFirst{};
    } else {
        carry_on();
    }
}

void FileActions::browse() {
    const bool none_yet = list_folder(places_.personal).files.empty();
    const Path folder = project_->file() ? project_->file()->parent_path()
                        : none_yet       ? places_.shipped
                                         : places_.personal;
    question_ = FileDialog(FileDialog::Purpose::Open, places_, folder, {});
}

void FileActions::save() {
    if (const std::optional<Path> file = project_->file()) {
        save_in(*file, std::nullopt);
    } else {
        save_as();
    }
}

void FileActions::save_as() {
    const std::optional<Path>& file = project_->file();
    question_ = FileDialog(FileDialog::Purpose::Save, places_,
                           file ? file->parent_path() : places_.personal,
                           file ? to_utf8(file->stem()) : file_name_for(project_->title()));
}

void FileActions::save_in(const Path& file, std::optional<FileDialog> dialog) {
    if (project_->would_replace(file)) {
        question_ = Replace{file, std::move(dialog)};
    } else {
        write(file, std::move(dialog));
    }
}

void FileActions::write(const Path& file, std::optional<FileDialog> dialog) {
    const Maze& maze = project_->level().maze;
    const bool as_picture = has_extension(file, picture_extension);
    if (const Status written = as_picture ? save_picture(file, maze) : project_->save(file);
        !written) {
        const std::string reason =
            printable(written.error().message) + ". Your work is still open.";
        if (dialog) {
            dialog->refuse(reason);
            question_ = std::move(*dialog);
        } else {
            question_ = Failure{"Cannot save the maze", reason, true};
        }
        return;
    }
    if (as_picture) {
        outbox_.emplace_back(Notify{"Saved the picture " + quoted_name(file)});
        give_up();
        return;
    }
    const Status playable = check_playable(maze);
    outbox_.emplace_back(playable ? Notify{"Saved " + quoted_name(file)}
                                  : Notify{fmt::format("Saved {}, but it cannot be hosted yet: {}",
                                                       quoted_name(file), playable.error().message),
                                           ui::Tone::Trouble});
    carry_on();
}

void FileActions::open(const Path& file) {
    Result<LevelFile> reading = project_->open(file);
    if (!reading) {
        refuse_to_open(reading.error());
    } else if (reading->format != native_format) {
        question_ = ImportDialog(file, std::move(*reading));
    } else {
        question_ = Idle{};
    }
}

void FileActions::refuse_to_open(const Error& error) {
    if (auto* const dialog = std::get_if<FileDialog>(&question_);
        dialog != nullptr && dialog->purpose() == FileDialog::Purpose::Open) {
        dialog->refuse(error.message);
    } else {
        question_ = Failure{"Cannot open the maze", error.message};
    }
}

void FileActions::carry_on() {
    question_ = Idle{};
    if (const std::optional<DiscardingAction> action = std::exchange(pending_, std::nullopt)) {
        std::visit(
            Overloaded{[&](StartNew blank) { project_->start_new({}, blank.size); },
                       [&](const OpenFile& wanted) { open(wanted.file); },
                       [&](const editor::Draft& draft) { complain(project_->recover(draft)); },
                       [&](auto leaving) {
                           project_->abandon();
                           outbox_.emplace_back(leaving);
                       }},
            *action);
    }
}

void FileActions::give_up() {
    question_ = Idle{};
    pending_.reset();
}

void FileActions::complain(const Status& status) {
    if (!status) {
        outbox_.emplace_back(Notify{status.error().message, ui::Tone::Trouble});
    }
}

void FileActions::respond(ui::Form& form, Intents& intents) {
    std::visit([&](auto& question) { ask(form, question); }, question_);
    if (const std::optional<Status> drafted = project_->autosave(form.now())) {
        if (!*drafted && !autosave_failing_) {
            complain(fail("Autosave is not working, so save often: {}", drafted->error().message));
        }
        autosave_failing_ = !*drafted;
    }
    std::move(outbox_.begin(), outbox_.end(), std::back_inserter(intents));
    outbox_.clear();
}

void FileActions::ask(ui::Form& /*form*/, Idle /*idle*/) {
    if (drafts_to_offer_.empty()) {
        return;
    }
    auto draft = editor::load_draft(drafts_to_offer_.front());
    drafts_to_offer_.erase(drafts_to_offer_.begin());
    if (draft) {
        question_ = std::move(*draft);
    } else {
        complain(fail("Some unsaved work cannot be recovered, and is left as it is: {}",
                      draft.error().message));
    }
}

void FileActions::ask(ui::Form& form, const editor::Draft& draft) {
    const Level& level = draft.level;
    const auto answer = ui::ask(form, "Recover unsaved work?",
                                fmt::format("“{}” ({}×{}) has changes that were never saved.",
                                            level.name.empty() ? "Untitled" : level.name,
                                            level.maze.width(), level.maze.height()),
                                {"Recover", "Discard", "Later"});
    if (answer == 0) {
        drafts_to_offer_.clear();
        request(draft);
    } else if (answer) {
        if (answer == 1) {
            editor::remove_draft(draft.file);
        }
        give_up();
    }
}

void FileActions::ask(ui::Form& form, SaveFirst /*question*/) {
    const auto answer =
        ui::ask(form, "Save your changes?",
                fmt::format("“{}” has changes that are not saved.", project_->title()),
                {"Save", "Discard", "Cancel"});
    if (answer == 0) {
        save();
    } else if (answer == 1) {
        carry_on();
    } else if (answer) {
        give_up();
    }
}

void FileActions::ask(ui::Form& form, FileDialog& dialog) {
    const ui::Answer answer = dialog.respond(form);
    const Path file = dialog.chosen();
    if (answer == ui::Answer::No) {
        give_up();
    } else if (answer == ui::Answer::Yes && dialog.purpose() == FileDialog::Purpose::Open) {
        request(OpenFile{file});
    } else if (answer == ui::Answer::Yes) {
        save_in(file, std::move(dialog));
    }
}

void FileActions::ask(ui::Form& form, ImportDialog& dialog) {
    if (!dialog.respond(form, *project_)) {
        give_up();
    }
}

void FileActions::ask(ui::Form& form, Replace& question) {
    const std::string_view history =
        question.dialog ? "already exists" : "has been changed by something else";
    const auto answer = ui::ask(
        form, "Replace the file?",
        fmt::format("{} {}. What it holds now will be lost.", quoted_name(question.file), history),
        {"Choose another name", "Replace", "Cancel"});
    if (!answer) {
        return;
    }
    Replace answered = std::move(question);
    if (answer == 0 && answered.dialog) {
        question_ = std::move(*answered.dialog);
    } else if (answer == 0) {
        save_as();
    } else if (answer == 1) {
        write(answered.file, std::move(answered.dialog));
    } else {
        give_up();
    }
}

void FileActions::ask(ui::Form& form, const Failure& failure) {
    const ui::Names answers =
        failure.offers_save_as ? ui::Names{"Save As", "Cancel"} : ui::Names{"OK"};
    const auto answer = ui::ask(form, failure.title, printable(failure.reason), answers);
    if (answer == 0 && failure.offers_save_as) {
        save_as();
    } else if (answer) {
        give_up();
    }
}

} // namespace mazewars::screens::editing
