#include "mazewars/profile/stored_file.hpp"

#include "mazewars/base/encodings.hpp"
#include "profile/folder_lock.hpp"

namespace mazewars::profile {
namespace {

namespace fs = std::filesystem;

struct StoredText {
    std::string text;
    bool crlf = false;
};

bool is_absent(const Path& file) {
    std::error_code ignored;
    return fs::status(file, ignored).type() == fs::file_type::not_found;
}

/// Replacing a file needs no right to write to it, so the owner's wish has to be asked for.
bool is_write_protected(const Path& file) {
    std::error_code error;
    const fs::perms rights = fs::status(file, error).permissions();
    return !error && (rights & fs::perms::owner_write) == fs::perms::none;
}

Result<StoredText> read_existing(const Path& file, std::size_t max_bytes) {
    const Result<Bytes> bytes = read_file(file, max_bytes);
    if (!bytes) {
        return bytes.error();
    }
    const std::string raw = decode_text(*bytes);
    StoredText stored{.crlf = raw.find("\r\n") != std::string::npos};
    for (std::size_t at = 0; at < raw.size(); ++at) {
        if (raw.compare(at, 2, "\r\n") != 0) {
            stored.text += raw[at] == '\r' ? '\n' : raw[at];
        }
    }
    return stored;
}

Result<StoredText> read_text(const Path& file, std::string_view if_absent) {
    return is_absent(file) ? StoredText{std::string(if_absent)}
                           : read_existing(file, max_stored_bytes);
}

std::string with_crlf(std::string_view text) {
    std::string out;
    for (const char c : text) {
        out += c == '\n' ? "\r\n" : std::string(1, c);
    }
    return out;
}

Result<TomlDocument> parse_stored(const Path& file, const std::string& text) {
    Result<TomlDocument> document = TomlDocument::parse(text);
    if (!document) {
        return fail("{}, {}. Mend that line or delete the file; until then it is neither used nor "
                    "changed",
                    to_utf8(file), document.error().message);
    }
    const TomlEntry* format = document->find("", "format");
    if (format != nullptr && format->value != Value(stored_format)) {
        const auto* version = std::get_if<std::int64_t>(&format->value);
        return fail("{}, line {}: format {} {}; until then the file is neither used nor changed",
                    to_utf8(file), format->line, document->excerpt(*format),
                    version != nullptr && *version > stored_format
                        ? "is from a newer version. Update the game"
                        : fmt::format("is not known. Write 'format = {}'", stored_format));
    }
    return document;
}

} // namespace

void Problems::read_each(const TomlDocument& document,
                         const std::function<Status(const TomlEntry&)>& read) {
    for (const TomlEntry& entry : document.entries()) {
        const Status taken = is_format_line(entry) ? Status{} : read(entry);
        if (!taken && ++count_ <= most) {
            const Path named = listed_.empty() ? file_ : file_.filename();
            listed_.push_back(
                fail("{}, line {}: {}", to_utf8(named), entry.line, taken.error().message));
        }
    }
}

std::vector<Error> Problems::errors() const {
    std::vector<Error> all = listed_;
    if (count_ > most) {
        all.push_back(fail("{} has {} more wrong {}", to_utf8(file_.filename()), count_ - most,
                           count_ - most == 1 ? "line" : "lines"));
    }
    return all;
}

Result<TomlDocument> read_stored(const Path& file) {
    const Result<StoredText> stored = read_text(file, "");
    return stored ? parse_stored(file, stored->text) : stored.error();
}

Result<TomlDocument> read_versioned(const Path& file, std::size_t max_bytes) {
    const Result<StoredText> stored = read_existing(file, max_bytes);
    return stored ? parse_stored(file, stored->text) : stored.error();
}

Status edit_stored(const Path& file, std::string_view fresh_text,
                   const std::function<Status(TomlDocument&)>& edit) {
    const FolderLock lock(file.parent_path());
    if (lock.timed_out()) {
        return fail("cannot write {}: another copy of the game is holding it; try again",
                    to_utf8(file));
    }
    const Result<StoredText> stored = read_text(file, fresh_text);
    Result<TomlDocument> document = stored ? parse_stored(file, stored->text) : stored.error();
    if (!document) {
        return document.error();
    }
    const std::string unedited = document->text();
    if (Status edited = edit(*document); !edited || document->text() == unedited) {
        return edited;
    }
    if (is_write_protected(file)) {
        return fail("cannot write {}: it is read-only", to_utf8(file));
    }
    if (Status versioned = document->set("", "format", stored_format); !versioned) {
        return versioned;
    }
    const std::string text = stored->crlf ? with_crlf(document->text()) : document->text();
    if (text.size() > max_stored_bytes) {
        return fail("cannot write {}: it would pass the limit of {} bytes", to_utf8(file),
                    max_stored_bytes);
    }
    return write_file(file, bytes_of(text));
}

} // namespace mazewars::profile
