// New, Open, Save, leaving and recovery: the questions on the way that keep work from being lost.
#pragma once

#include "mazewars/editor/project.hpp"
#include "mazewars/screens/intent.hpp"
#include "screens/editor/file_dialog.hpp"
#include "screens/editor/import_dialog.hpp"

#include <variant>

namespace mazewars::screens::editing {

class FileActions {
public:
    /// Offers any drafts that earlier editors left.
    FileActions(editor::Project& project, const Path& data_folder);

    struct StartNew {
        Cell size;
    };
    struct OpenFile {
        Path file;
    };
    /// Whatever would lose the work in hand.
    using DiscardingAction = std::variant<StartNew, OpenFile, editor::Draft, Back, Quit>;

    /// Each begins something, in place of any question that is open. `respond` carries it on.
    void request(DiscardingAction action);
    void browse();
    void save();
    void save_as();

    /// Call it last in each update, since it may declare a dialog.
    void respond(ui::Form& form, Intents& intents);

private:
    struct Idle {};
    struct SaveFirst {};
    struct Replace {
        Path file;
        /// To go back to, if the file was chosen there.
        std::optional<FileDialog> dialog;
    };
    struct Failure {
        std::string title;
        std::string reason;
        bool offers_save_as = false;
    };

    void ask(ui::Form& form, Idle idle);
    void ask(ui::Form& form, SaveFirst question);
    void ask(ui::Form& form, FileDialog& dialog);
    void ask(ui::Form& form, ImportDialog& dialog);
    void ask(ui::Form& form, Replace& question);
    void ask(ui::Form& form, const Failure& failure);
    void ask(ui::Form& form, const editor::Draft& draft);

    void save_in(const Path& file, std::optional<FileDialog> dialog);
    void write(const Path& file, std::optional<FileDialog> dialog);
    void open(const Path& file);
    void refuse_to_open(const Error& error);
    void carry_on();
    void give_up();
    void complain(const Status& status);

    editor::Project* project_;
    FileDialog::Places places_;
    std::vector<Path> drafts_to_offer_;
    std::variant<Idle, SaveFirst, FileDialog, ImportDialog, Replace, Failure, editor::Draft>
        question_;
    /// What waits for the work to be saved or abandoned.
    std::optional<DiscardingAction> pending_;
    Intents outbox_;
    /// A failing autosave is reported once, until it has worked again.
    bool autosave_failing_ = false;
};

} // namespace mazewars::screens::editing
