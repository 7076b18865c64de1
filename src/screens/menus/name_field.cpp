#include "mazewars/screens/name_field.hpp"

#include "mazewars/protocol/words.hpp"

namespace mazewars::screens {

bool NameField::show(ui::Form& form, ui::Rect rect, FieldError& error, Intents& intents,
                     const ui::FieldOptions& options) {
    if (name_ != *stored_) {
        name_ = *stored_;
        typed_.set(name_);
        // So that typing replaces a name that was made up for a newcomer.
        typed_.select_all();
        error = error.field == label ? FieldError{} : error;
    }
    const ui::FieldEvents events = error.text_field(form, rect, label, typed_, options);
    if (events.changed) {
        if (const Result<std::string> name = protocol::clean_name(typed_.text())) {
            name_ = *name;
            intents.emplace_back(StoreSettings{StoreSettings::PlayerName{name_}});
        }
    }
    return events.submitted;
}

bool NameField::check(ui::Form& form, FieldError& error) const {
    const Result<std::string> name = protocol::clean_name(typed_.text());
    if (!name) {
        error.report(form, label, name.error());
    }
    return name.ok();
}

} // namespace mazewars::screens
