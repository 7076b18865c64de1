#include "gateway/page.hpp"

#include "mazewars/base/installation.hpp"
#include "mazewars/gateway/gateway.hpp"

namespace mazewars::gateway {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> content_types{{
    {"index.html", "text/html; charset=utf-8"},
    {"mazewars.js", "text/javascript; charset=utf-8"},
    {"mazewars.wasm", "application/wasm"},
    {"page.js", "text/javascript; charset=utf-8"},
    {"page.css", "text/css; charset=utf-8"},
    {"icon.svg", "image/svg+xml"},
}};

/// The compressed file if there is one, else the plain one.
std::optional<Path> stored_form(const Path& folder, std::string_view name) {
    for (const std::string_view suffix : {".gz", ""}) {
        Path file = folder / fmt::format("{}{}", name, suffix);
        if (std::error_code missing; std::filesystem::is_regular_file(file, missing)) {
            return file;
        }
    }
    return std::nullopt;
}

} // namespace

Path shipped_page_folder() {
    return resource_folder() / "web";
}

Status check_page([[maybe_unused]] const Path& folder) {
#ifdef MAZEWARS_HAS_LIBWEBSOCKETS
    if (!stored_form(folder, "index.html")) {
        return fail("the page for browsers has not been built: run scripts/web.sh to make it");
    }
    return {};
#else
    return fail("this copy was built without libwebsockets, so browsers cannot join it");
#endif
}

std::string page_url(const net::Address& address) {
    return "http://" + to_string(address);
}

Result<WebPage> WebPage::load(const Path& folder) {
    if (const Status present = check_page(folder); !present) {
        return present.error();
    }
    WebPage page;
    for (const auto& [name, type] : content_types) {
        const std::optional<Path> file = stored_form(folder, name);
        if (!file) {
            continue;
        }
        Result<Bytes> body = read_file(*file, max_file_bytes);
        if (!body) {
            return body.error();
        }
        std::string etag = fmt::format("\"{:x}\"", std::hash<std::string_view>{}(text_of(*body)));
        page.files_[fmt::format("/{}", name)] = {std::string(type), std::move(*body),
                                                 has_extension(*file, ".gz"), std::move(etag)};
    }
    return page;
}

const PageFile* WebPage::find(std::string_view path) const {
    const auto found = files_.find(path == "/" ? "/index.html" : path);
    return found != files_.end() ? &found->second : nullptr;
}

} // namespace mazewars::gateway
